//! The length of a list, and its members by their places.

use arith::num::ToIndex;

use super::Translator;
use super::values::{Item, Kind, Members, Repeat, Sequence, Value, items, with_items};
use crate::plan::counting::residual::Residual::{Known, Undefined, Unknown};
use crate::plan::counting::residual::{FALSE, Monoid, Op, Residual, TRUE};

/// No condition looks further along the word than so many rows.
const FURTHEST_ROW: i64 = 1 << 16;

/// A place may go so far round the end of a circular word.
const FURTHEST_WRAP: u64 = 32;

impl<'a> Translator<'a, '_> {
    /// The letter of the word in this row, from 1, and this column, from 0.
    pub(super) fn letter(&mut self, row: Residual, column: i64) -> Option<Residual> {
        if let Some([holds, then, otherwise]) = self.as_choice(row) {
            let mut letter = |row| self.step(|this| this.letter(row, column));
            let (then, otherwise) = (letter(then)?, letter(otherwise)?);
            return Some(self.residuals.choose(holds, then, otherwise));
        }
        let (width, it) = (self.residuals.width(), &mut *self.residuals);
        let own = it.row();
        let place =
            |row: i64| (row.unsigned_abs() <= FURTHEST_ROW as u64).then(|| row * width + column);
        match (row, it.minus(row, own)) {
            (Known(..1) | Undefined, _) => Some(Undefined),
            (Unknown, _) => Some(Unknown),
            (Known(row), _) => Some(it.leaf(Op::Cell(place(row)?))),
            (_, Known(ahead)) => Some(it.leaf(Op::Near(place(ahead)?))),
            _ if it.facts(row).is_local => None,
            (_, ahead) => {
                let (is_it, here, left) =
                    (it.is_zero(ahead), it.leaf(Op::Near(column)), it.leaf(Op::Left));
                let found = it.choose(is_it, here, FALSE);
                let (letter, is_row) =
                    (it.total(Monoid::Sum, found)?, self.is_between(TRUE, row, left));
                Some(self.residuals.choose(is_row, letter, Undefined))
            }
        }
    }

    /// The condition and the two values of a number that is one or the other.
    fn as_choice(&mut self, value: Residual) -> Option<[Residual; 3]> {
        let it = &mut *self.residuals;
        let (shift, factor, atom) = it.as_multiple(value)?;
        let [holds, then, otherwise] = match it.parts_of(Op::If, atom) {
            Some(&[holds, then, otherwise]) => [holds, then, otherwise],
            _ => it.bounds(atom).is_truth().then_some([atom, TRUE, FALSE])?,
        };
        let [then, otherwise] = [then, otherwise].map(|way| it.linear(shift, [(factor, way)]));
        Some([holds, then, otherwise])
    }

    /// A place near the loop's row, modulo the length of the word.
    pub(super) fn wrapped(&mut self, place: Residual, modulus: Residual) -> Option<Residual> {
        let it = &mut *self.residuals;
        let (left, row) = (it.leaf(Op::Left), it.row());
        let ahead = it.minus(place, row).known().filter(|it| it.unsigned_abs() <= FURTHEST_WRAP)?;
        let mut wrapped = (modulus == left).then_some(place)?;
        for past in (0..=ahead).chain(ahead + 1..0) {
            let [from, to] = if past < 0 { [FALSE, left] } else { [left, FALSE] };
            let [from, to] = [from, to].map(|end| it.plus(end, past));
            // In a short word the place goes round more than once.
            let to = (1..if past < 0 { -past } else { past + 1 }).rfold(to, |longer, rows| {
                let is_longer = it.at_least(left, rows + 1);
                it.choose(is_longer, longer, Known(past.rem_euclid(rows)))
            });
            let is_it = it.equal(place, from);
            wrapped = it.choose(is_it, to, wrapped);
        }
        Some(wrapped)
    }

    pub(super) fn length(&mut self, list: &Sequence<'a>) -> Option<Residual> {
        match list.members {
            Members::Indexed { count, .. } => {
                Some(self.residuals.join(Monoid::Max, &[FALSE, count]))
            }
            _ => {
                let ones = self.mapped(list, &|_, _| Some(Sequence::of([Value::Number(TRUE)])))?;
                self.reduce(Monoid::Sum, &ones)
            }
        }
    }

    /// The members of a list whose length is known.
    pub(super) fn fixed(&mut self, list: &Sequence<'a>) -> Option<Vec<Value<'a>>> {
        let (stretches, is_in_order) = self.stretches(list)?;
        (is_in_order && stretches.iter().all(|it| it.repeat == Repeat::Once)).then_some(())?;
        let present = items(&stretches).filter(|item| item.guard != FALSE);
        present.map(|item| (item.guard == TRUE).then(|| item.value.clone())).collect()
    }

    pub(super) fn fixed_numbers(&mut self, list: &Sequence<'a>) -> Option<Vec<Residual>> {
        let numbers = self.fixed(list)?.iter().map(Value::number).collect::<Option<Vec<_>>>()?;
        self.are_whole(&numbers).then_some(numbers)
    }

    pub(super) fn member(&mut self, list: &Sequence<'a>, place: Residual) -> Option<Value<'a>> {
        let Members::Indexed { count, at } = &list.members else {
            return self.counted_to(list, place);
        };
        let member = self.step(|this| at(this, place))?;
        if list.kind == Kind::Letters {
            return Some(member);
        }
        let is_there = self.is_between(TRUE, place, *count);
        self.or_undefined(is_there, member)
    }

    pub(super) fn last(&mut self, list: &Sequence<'a>) -> Option<Value<'a>> {
        if let Members::Indexed { count, .. } = list.members {
            return self.member(list, count);
        }
        let (last, length) = (self.last_number(list)?, self.length(list)?);
        let is_there = self.residuals.at_least(length, 1);
        self.or_undefined(is_there, Value::Number(last))
    }

    /// The member that so many come before, in a list that has no places of its own.
    fn counted_to(&mut self, list: &Sequence<'a>, place: Residual) -> Option<Value<'a>> {
        if let Some(members) = self.fixed(list) {
            if let Known(place @ 1..) = place
                && let Some(member) = members.get((place - 1).index())
            {
                return Some(member.clone());
            }
            let none = self.or_undefined(FALSE, members.first()?.clone())?;
            return (1..).zip(members).try_fold(none, |others, (own, member)| {
                let is_it = self.residuals.equal(place, Known(own));
                self.either(is_it, [member, others])
            });
        }
        let (stretches, true) = self.stretches(list)? else { return None };
        let is_unrolled = stretches.iter().all(|it| it.repeat == Repeat::Once);
        (is_unrolled || !self.residuals.facts(place).is_local).then_some(())?;
        let wanted = self.residuals.plus(place, -1);
        let picked =
            items(&stretches).zip(self.counts_before(&stretches)?).map(|(item, before)| {
                let is_it = self.residuals.equal(before, wanted);
                Item { guard: self.residuals.all(&[item.guard, is_it]), value: item.value.clone() }
            });
        let picked = Sequence::of_stretches(with_items(&stretches, Vec::from_iter(picked)), true);
        let (member, length) = (self.reduce(Monoid::Sum, &picked)?, self.length(list)?);
        let is_there = self.is_between(TRUE, place, length);
        self.or_undefined(is_there, Value::Number(member))
    }

    fn or_undefined(&mut self, is_there: Residual, value: Value<'a>) -> Option<Value<'a>> {
        Some(match value {
            Value::OfParts(_) => return None,
            _ if is_there == TRUE => value,
            Value::Number(number) | Value::Counted { number, .. } => {
                Value::Number(self.residuals.choose(is_there, number, Undefined))
            }
            Value::List(list) => {
                let members =
                    self.fixed(&list)?.into_iter().map(|it| self.or_undefined(is_there, it));
                Value::List(Sequence::of(members.collect::<Option<Vec<_>>>()?))
            }
        })
    }

    /// The first if the condition holds, and otherwise the second.
    pub(super) fn either(&mut self, holds: Residual, ways: [Value<'a>; 2]) -> Option<Value<'a>> {
        let [then, otherwise] = match ways {
            [Value::List(a), Value::List(b)] => [a, b],
            [a, b] => {
                return Some(Value::Number(self.residuals.choose(holds, a.number()?, b.number()?)));
            }
        };
        if let Some((a, b)) = self.fixed(&then).zip(self.fixed(&otherwise))
            && a.len() == b.len()
        {
            let members = a.into_iter().zip(b).map(|(a, b)| self.either(holds, [a, b]));
            return Some(Value::List(Sequence::of(members.collect::<Option<Vec<_>>>()?)));
        }
        let fails = self.residuals.not(holds);
        let lists = [self.guarded(holds, &then)?, self.guarded(fails, &otherwise)?];
        self.flattened_once(&Sequence::of(lists.map(Value::List))).map(Value::List)
    }
}
