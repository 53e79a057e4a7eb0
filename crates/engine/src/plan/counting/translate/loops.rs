//! Loops. One of bounded length is unrolled, and one as long as the word becomes a loop over its rows.

use std::rc::Rc;

use super::Translator;
use super::values::{Item, MemberAt, Members, Repeat, Sequence, Stretch, Value, items};
use crate::plan::counting::residual::Residual::Known;
use crate::plan::counting::residual::{FALSE, Monoid, Op, Residual, TRUE};
use crate::statement::{Expr, Selection};

/// The most rounds of a loop that is unrolled, if their number is known, and if it is only bounded.
const MOST_ROUNDS: [u32; 2] = [4096, 64];

/// Gives the members that one member of a list leads to.
pub(super) type Mapping<'m, 'a> =
    &'m dyn Fn(&mut Translator<'a, '_>, Value<'a>) -> Option<Sequence<'a>>;

impl<'a> Translator<'a, '_> {
    pub(super) fn fold(
        &mut self,
        monoid: Monoid,
        domain: &'a [Selection],
        body: &dyn Fn(&mut Translator<'a, '_>) -> Option<Residual>,
    ) -> Option<Residual> {
        let Some((outer, inner)) = domain.split_first() else { return body(self) };
        let list = self.list(&outer.list)?;
        let totals = self.selected(outer, &list, &|this| {
            Some(Sequence::of([Value::Number(this.fold(monoid, inner, body)?)]))
        });
        // Run by run, the body may ask how often its member occurs.
        let totals = totals.or_else(|| {
            (list.is_monotone() && monoid != Monoid::Product).then_some(())?;
            let values = self.distinct(&list)?;
            self.selected(outer, &values, &|this| {
                let length = this.get(outer.variable.slot)?.count_in(&list)?;
                let total = this.fold(monoid, inner, body)?;
                let copies = if monoid == Monoid::Sum { length } else { TRUE };
                Some(Sequence::of([Value::Number(
                    this.residuals.join(Monoid::Product, &[copies, total]),
                )]))
            })
        })?;
        self.reduce(monoid, &totals)
    }

    pub(super) fn comprehension(
        &mut self,
        domain: &'a [Selection],
        body: &'a Expr,
    ) -> Option<Sequence<'a>> {
        let Some((outer, inner)) = domain.split_first() else {
            return Some(Sequence::of([self.value(body)?]));
        };
        let list = self.list(&outer.list)?;
        match list.members {
            Members::Indexed { count, at } if inner.is_empty() && outer.condition.is_trivial() => {
                let scope = self.scope.clone();
                Some(Sequence::indexed(count, move |this, place| {
                    let member = at(this, place)?;
                    this.within(scope.clone(), |this| {
                        this.set(outer.variable.slot, member);
                        this.value(body)
                    })
                }))
            }
            _ => self.selected(outer, &list, &|this| this.comprehension(inner, body)),
        }
    }

    /// What `body` gives for each member of the list that passes the selection.
    pub(super) fn selected(
        &mut self,
        selection: &'a Selection,
        list: &Sequence<'a>,
        body: &dyn Fn(&mut Translator<'a, '_>) -> Option<Sequence<'a>>,
    ) -> Option<Sequence<'a>> {
        self.mapped(list, &|this, member| {
            this.set(selection.variable.slot, member);
            match this.condition(&selection.condition)? {
                FALSE => Some(Sequence::of([])),
                passes => body(this).and_then(|it| this.guarded(passes, &it)),
            }
        })
    }

    /// The list if the guard holds, and otherwise an empty one.
    pub(super) fn guarded(&mut self, guard: Residual, list: &Sequence<'a>) -> Option<Sequence<'a>> {
        if guard == TRUE {
            return Some(list.clone());
        }
        let (stretches, is_in_order) = self.stretches(list)?;
        let mut stretches = stretches.to_vec();
        for stretch in &mut stretches {
            (stretch.repeat == Repeat::Once || !self.residuals.facts(guard).is_local)
                .then_some(())?;
            for item in &mut stretch.items {
                item.guard = self.residuals.all(&[guard, item.guard]);
            }
        }
        Some(Sequence::of_stretches(stretches, is_in_order))
    }

    /// All that the members lead to, one after another. A list whose places run against the rows is
    /// gone through backward, and its order is then lost.
    pub(super) fn mapped(
        &mut self,
        list: &Sequence<'a>,
        map: Mapping<'_, 'a>,
    ) -> Option<Sequence<'a>> {
        let forward = self.stretches(list).and_then(|(all, order)| self.map(&all, order, map));
        forward.or_else(|| {
            let Members::Indexed { count, .. } = list.members else { return None };
            let backward = count.known().is_none().then(|| self.reversed(list))??;
            self.stretches(&backward).and_then(|(all, _)| self.map(&all, false, map))
        })
    }

    fn map(
        &mut self,
        stretches: &[Stretch<'a>],
        mut is_in_order: bool,
        map: Mapping<'_, 'a>,
    ) -> Option<Sequence<'a>> {
        let mut all = Vec::new();
        for Stretch { repeat, items: own } in stretches {
            let mut results = Vec::new();
            let mut go_through = |this: &mut Self| {
                for Item { guard, value } in own.iter().filter(|item| item.guard != FALSE) {
                    let result =
                        map(this, value.clone()).and_then(|it| this.guarded(*guard, &it))?;
                    let (stretches, order) = this.stretches(&result)?;
                    results.extend_from_slice(&stretches);
                    is_in_order &= order;
                }
                Some(())
            };
            if *repeat == Repeat::Once {
                go_through(self)?;
                all.append(&mut results);
            } else {
                self.in_loop(go_through)?;
                results.iter().all(|it| it.repeat == Repeat::Once).then_some(())?;
                all.push(Stretch { repeat: *repeat, items: items(&results).cloned().collect() });
            }
        }
        Some(Sequence::of_stretches(all, is_in_order))
    }

    pub(super) fn reduce(&mut self, monoid: Monoid, list: &Sequence<'a>) -> Option<Residual> {
        let list = self.mapped(list, &|_, member| Some(Sequence::of([member])))?;
        let mut totals = Vec::new();
        for stretch in self.stretches(&list)?.0.iter() {
            let term = |item: &Item| {
                Some(self.residuals.choose(item.guard, item.value.number()?, monoid.identity()))
            };
            let terms = stretch.items.iter().map(term).collect::<Option<Vec<_>>>()?;
            let round = self.residuals.join(monoid, &terms);
            totals.push(match stretch.repeat {
                Repeat::Once => round,
                Repeat::EachRow => self.residuals.total(monoid, round)?,
                Repeat::EachEarlierRow => self.residuals.before(monoid, round),
            });
        }
        Some(self.residuals.join(monoid, &totals))
    }

    /// The members as stretches, and whether they are in order.
    pub(super) fn stretches(&mut self, list: &Sequence<'a>) -> Option<(Rc<[Stretch<'a>]>, bool)> {
        match &list.members {
            Members::Stretches { stretches, is_in_order } => {
                Some((stretches.clone(), *is_in_order))
            }
            Members::Indexed { count, at } => Some((self.laid_out(*count, at)?.into(), true)),
        }
    }

    fn laid_out(&mut self, count: Residual, at: &MemberAt<'a>) -> Option<Vec<Stretch<'a>>> {
        let most = self.residuals.bounds(count).high;
        if most <= MOST_ROUNDS[usize::from(count.known().is_none())].into() {
            return Some(vec![self.once((1..=most as i64).map(Known), count, at)?]);
        }
        let (left, row) = (self.residuals.leaf(Op::Left), self.residuals.row());
        let [past_end, past_row] = [left, row].map(|it| self.residuals.minus(count, it));
        let is_near = |excess: &i64| excess.unsigned_abs() <= MOST_ROUNDS[1].into();
        if let Some(excess) = past_row.known().filter(is_near) {
            let earlier = self.repeated(Repeat::EachEarlierRow, (excess + 1).min(0), None, at)?;
            let places = Vec::from_iter((0..=excess).map(|ahead| self.residuals.plus(row, ahead)));
            return Some(vec![earlier, self.once(places.into_iter(), count, at)?]);
        }
        if let Some(excess) = past_end.known().filter(is_near) {
            let first = self.once((1..=excess).map(Known), count, at)?;
            return Some(vec![first, self.repeated(Repeat::EachRow, excess, None, at)?]);
        }
        let is_within = self.residuals.bounds(past_end).high <= 0.0;
        (is_within && !self.residuals.facts(count).is_local)
            .then(|| Some(vec![self.repeated(Repeat::EachRow, 0, Some(count), at)?]))?
    }

    /// The members at those of these places that the list has.
    fn once(
        &mut self,
        places: impl Iterator<Item = Residual>,
        count: Residual,
        at: &MemberAt<'a>,
    ) -> Option<Stretch<'a>> {
        let item = |place| {
            let guard = self.residuals.in_order(place, count);
            Some(Item { guard, value: self.step(|this| at(this, place))? })
        };
        Some(Stretch { repeat: Repeat::Once, items: places.map(item).collect::<Option<_>>()? })
    }

    /// For each row, the member whose place is so far after the number of that row.
    fn repeated(
        &mut self,
        repeat: Repeat,
        shift: i64,
        last: Option<Residual>,
        at: &MemberAt<'a>,
    ) -> Option<Stretch<'a>> {
        let row = self.residuals.row();
        let place = self.residuals.plus(row, shift);
        let guard = self.is_between(TRUE, place, last.unwrap_or(place));
        let value = self.in_loop(|this| at(this, place))?;
        Some(Stretch { repeat, items: vec![Item { guard, value }] })
    }

    pub(super) fn range(&mut self, low: Residual, high: Residual) -> Option<Sequence<'a>> {
        // An end that is below the start makes no difference, as in 1..max(0, n).
        let mut ends = self.alternatives(Monoid::Max, high);
        let least = self.residuals.bounds(low).low;
        ends.retain(|&end| self.residuals.bounds(end).high >= least);
        let high = if let [only] = ends[..] { only } else { high };
        let (lows, highs) =
            (self.alternatives(Monoid::Max, low), self.alternatives(Monoid::Min, high));
        if lows.len() == 1 && highs.len() == 1 {
            let count = self.residuals.linear(1, [(1, high), (-1, low)]);
            let low = self.bound(Value::Number(low));
            return Some(Sequence::indexed(count, move |this, place| {
                let low = this.used(&low)?.number()?;
                Some(Value::Number(this.residuals.linear(-1, [(1, low), (1, place)])))
            }));
        }
        let pairs = lows.iter().flat_map(|&low| highs.iter().map(move |&high| (low, high)));
        let spread = |(low, high)| Some((self.residuals.minus(high, low).known()?, low));
        let (spread, first) = pairs.filter_map(spread).min()?;
        let item = |place| {
            let value = self.residuals.plus(first, place);
            let after = lows.iter().map(|&low| (low, value));
            let ends = after.chain(highs.iter().map(|&high| (value, high)));
            let ends = Vec::from_iter(ends.map(|(low, high)| self.residuals.in_order(low, high)));
            Item::number(self.residuals.all(&ends), value)
        };
        (spread < MOST_ROUNDS[1].into())
            .then(|| Sequence::of_items((0..=spread).map(item).collect()))
    }

    /// The values of which this one is the least, or the greatest.
    fn alternatives(&mut self, monoid: Monoid, value: Residual) -> Vec<Residual> {
        match self.residuals.as_multiple(value) {
            Some((shift, 1, atom))
                if let Some(all) = self.residuals.parts_of(Op::Join(monoid), atom) =>
            {
                let mut all = all.to_vec();
                all.iter_mut().for_each(|it| *it = self.residuals.plus(*it, shift));
                all
            }
            _ => vec![value],
        }
    }
}
