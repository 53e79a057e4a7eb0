//! The functions of a list that carry something from each member to the next.

use super::Translator;
use super::values::{Item, Kind, Members, Repeat, Sequence, Stretch, Value, items, with_items};
use crate::plan::counting::residual::{FALSE, Monoid, Op, Register, Residual, TRUE};

/// The stretches of a list of integers, with the guard and the value of each item.
struct Numbers<'a> {
    stretches: Vec<Stretch<'a>>,
    guards: Vec<Residual>,
    values: Vec<Residual>,
    is_in_order: bool,
}

impl<'a> Translator<'a, '_> {
    fn integers(&mut self, list: &Sequence<'a>) -> Option<Numbers<'a>> {
        let list = self.mapped(list, &|_, member| Some(Sequence::of([member])))?;
        let (stretches, is_in_order) = self.stretches(&list)?;
        let values = items(&stretches).map(|it| it.value.number()).collect::<Option<Vec<_>>>()?;
        let guards = items(&stretches).map(|item| item.guard).collect();
        let stretches = stretches.to_vec();
        self.are_whole(&values).then_some(Numbers { stretches, guards, values, is_in_order })
    }

    /// What a register that starts at 0 has before each item, if each item makes one of the steps.
    fn run(
        &mut self,
        kind: Register,
        stretches: &[Stretch<'a>],
        steps: &[[Residual; 2]],
    ) -> Option<Vec<Residual>> {
        let (it, mut befores, mut value) = (&mut *self.residuals, Vec::new(), FALSE);
        for (place, Stretch { repeat, items }) in stretches.iter().enumerate() {
            let (steps, first) = (&steps[befores.len()..][..items.len()], value);
            let mut round = [TRUE, FALSE];
            if *repeat != Repeat::Once {
                (!it.facts(first).is_local).then_some(())?;
                for (place, &step) in steps.iter().enumerate() {
                    let change =
                        if place == 0 { step[1] } else { it.stepped(kind, round[1], step) };
                    round = [it.all(&[round[0], step[0]]), change];
                }
                value = it.register(kind, round, first);
            }
            let register = value;
            for &step in steps {
                befores.push(value);
                value = it.stepped(kind, value, step);
            }
            value = match repeat {
                Repeat::EachEarlierRow => register,
                Repeat::EachRow if place + 1 == stretches.len() => value,
                Repeat::EachRow if (kind, round[0]) == (Register::Counter, TRUE) => {
                    let gain = it.total(Monoid::Sum, round[1])?;
                    it.join(Monoid::Sum, &[first, gain])
                }
                Repeat::EachRow => {
                    let (left, after) = (it.leaf(Op::Left), it.rows_after());
                    let (is_empty, is_last) = (it.is_zero(left), it.is_zero(after));
                    let at_end = it.choose(is_last, value, FALSE);
                    let at_end = it.total(Monoid::Sum, at_end)?;
                    it.choose(is_empty, first, at_end)
                }
                Repeat::Once => value,
            };
        }
        Some(befores)
    }

    /// How many members come before each item.
    pub(super) fn counts_before(&mut self, stretches: &[Stretch<'a>]) -> Option<Vec<Residual>> {
        let steps = Vec::from_iter(items(stretches).map(|item| [TRUE, item.guard]));
        self.run(Register::Counter, stretches, &steps)
    }

    /// For each item, which of these values goes with the last member before it; 0 if there is none.
    fn previous(&mut self, list: &Numbers<'a>, values: &[Residual]) -> Option<Vec<Residual>> {
        let step = |(&guard, &value)| [self.residuals.not(guard), value];
        let steps = Vec::from_iter(list.guards.iter().zip(values).map(step));
        self.run(Register::Held, &list.stretches, &steps)
    }

    /// For each item, whether a member comes before it.
    fn follows(&mut self, list: &Numbers<'a>) -> Option<Vec<Residual>> {
        let counts = self.counts_before(&list.stretches)?;
        Some(counts.into_iter().map(|count| self.residuals.at_least(count, 1)).collect())
    }

    /// With one more item at the end, which is no member, to see what the registers have there.
    fn with_end(&mut self, list: &Sequence<'a>) -> Option<(Numbers<'a>, Residual)> {
        let mut list = self.integers(list)?;
        let mut is_end = TRUE;
        match list.stretches.last_mut() {
            Some(Stretch { repeat: Repeat::EachRow, items })
                if list.values.len() == items.len() =>
            {
                let after = self.residuals.rows_after();
                is_end = self.residuals.is_zero(after);
                items.push(Item::number(FALSE, FALSE));
            }
            _ => list
                .stretches
                .push(Stretch { repeat: Repeat::Once, items: vec![Item::number(FALSE, FALSE)] }),
        }
        list.guards.push(FALSE);
        list.values.push(FALSE);
        Some((list, is_end))
    }

    /// The last member, or 0 if there is none.
    pub(super) fn last_number(&mut self, list: &Sequence<'a>) -> Option<Residual> {
        let (list, is_end) = self.with_end(list).filter(|it| it.0.is_in_order)?;
        let last = *self.previous(&list, &list.values)?.last()?;
        let mut items = vec![Item::number(FALSE, FALSE); list.values.len() - 1];
        items.push(Item::number(is_end, last));
        self.reduce(Monoid::Sum, &Sequence::of_stretches(with_items(&list.stretches, items), true))
    }

    /// `None` for a list with places, which needs no register.
    pub(super) fn differences(&mut self, of: &Sequence<'a>) -> Option<Sequence<'a>> {
        let Members::Stretches { is_in_order: true, .. } = of.members else { return None };
        let list = self.integers(of)?;
        let differences = if of.kind == Kind::ChosenRows {
            // The rows since the last member, which unlike its own row do not grow with the word.
            let steps = [[self.residuals.not(*list.guards.first()?), TRUE]];
            self.run(Register::Counter, &list.stretches, &steps)?
        } else {
            let pairs = list.values.iter().zip(self.previous(&list, &list.values)?);
            pairs.map(|(&value, previous)| self.residuals.minus(value, previous)).collect()
        };
        let guards = list.guards.iter().zip(self.follows(&list)?);
        let item =
            |((&guard, follows), it)| Item::number(self.residuals.all(&[guard, follows]), it);
        let items = Vec::from_iter(guards.zip(differences).map(item));
        Some(Sequence::of_stretches(with_items(&list.stretches, items), true))
    }

    pub(super) fn partial_sums(&mut self, list: &Sequence<'a>) -> Option<Sequence<'a>> {
        if let Members::Indexed { count, at } = list.members.clone() {
            return Some(Sequence::indexed(count, move |this, count| {
                let members = Members::Indexed { count, at: at.clone() };
                this.reduce(Monoid::Sum, &Sequence { members, kind: Kind::Plain })
                    .map(Value::Number)
            }));
        }
        let list = self.integers(list).filter(|it| it.is_in_order)?;
        let pairs = || list.guards.iter().copied().zip(list.values.iter().copied());
        let step = |(guard, value)| [TRUE, self.residuals.choose(guard, value, FALSE)];
        let steps = Vec::from_iter(pairs().map(step));
        let befores = self.run(Register::Counter, &list.stretches, &steps)?;
        let item = |((guard, value), before)| {
            Item::number(guard, self.residuals.join(Monoid::Sum, &[before, value]))
        };
        let items = Vec::from_iter(pairs().zip(befores).map(item));
        Some(Sequence::of_stretches(with_items(&list.stretches, items), true))
    }

    /// A member for each run, made of its length and its value. It comes as the run is over.
    pub(super) fn runs(
        &mut self,
        of: &Sequence<'a>,
        member: impl Fn(Residual, Residual) -> Value<'a>,
    ) -> Option<Sequence<'a>> {
        let (list, is_end) = self.with_end(of).filter(|it| it.0.is_in_order || of.is_monotone())?;
        let (previous, follows) = (self.previous(&list, &list.values)?, self.follows(&list)?);
        let (mut ends, mut steps) = (Vec::new(), Vec::new());
        for (place, &guard) in list.guards.iter().enumerate() {
            let is_same = self.residuals.equal(list.values[place], previous[place]);
            let differs = self.residuals.not(is_same);
            let starts = self.residuals.all(&[guard, differs, follows[place]]);
            steps.push([self.residuals.not(starts), guard]);
            ends.push(starts);
        }
        *ends.last_mut()? = self.residuals.all(&[is_end, *follows.last()?]);
        let lengths = self.run(Register::Counter, &list.stretches, &steps)?;
        let item = |((guard, length), value)| Item { guard, value: member(length, value) };
        let items = ends.into_iter().zip(lengths).zip(previous).map(item);
        Some(Sequence::of_stretches(with_items(&list.stretches, items), list.is_in_order))
    }

    /// For each beginning of the block, a register has whether the members so far end with it.
    pub(super) fn contains(
        &mut self,
        list: &Sequence<'a>,
        block: &Sequence<'a>,
    ) -> Option<Residual> {
        let (list, block) = (self.integers(list)?, self.fixed_numbers(block)?);
        let is_unrolled = list.stretches.iter().all(|it| it.repeat == Repeat::Once);
        let is_fixed = block.iter().all(|&it| is_unrolled || !self.residuals.facts(it).is_local);
        (list.is_in_order && is_fixed && !block.is_empty()).then_some(())?;
        let mut ends = vec![TRUE; list.values.len()];
        for (place, &wanted) in block.iter().enumerate() {
            if place > 0 {
                ends = self.previous(&list, &ends)?;
            }
            for (end, &value) in ends.iter_mut().zip(&list.values) {
                let is_wanted = self.residuals.equal(value, wanted);
                *end = self.residuals.all(&[*end, is_wanted]);
            }
        }
        let item = |(&guard, end)| Item::number(guard, self.residuals.not(end));
        let items = Vec::from_iter(list.guards.iter().zip(ends).map(item));
        let misses = Sequence::of_stretches(with_items(&list.stretches, items), true);
        self.reduce(Monoid::All, &misses).map(|none| self.residuals.not(none))
    }
}
