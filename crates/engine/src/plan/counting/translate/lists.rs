//! Lists, and the functions that rearrange them.

use super::Translator;
use super::values::{Item, Kind, Members, Repeat, Sequence, Stretch, Value, items};
use crate::eval;
use crate::plan::counting::residual::Residual::{Known, Unknown};
use crate::plan::counting::residual::{Monoid, Residual};
use crate::statement::{Expr, List, ListFunction, Node, Slots, Subtree};

/// A list is sorted by a network of at most so many members, and tallied over so many values.
const LONGEST_SORTED: usize = 32;
const MOST_VALUES: u32 = 64;

impl<'a> Translator<'a, '_> {
    pub(super) fn list(&mut self, list: &'a List) -> Option<Sequence<'a>> {
        self.step(|this| this.by_members(list)).or_else(|| self.constant_list(list))
    }

    fn by_members(&mut self, list: &'a List) -> Option<Sequence<'a>> {
        match list {
            List::Range { low, high, .. } => {
                let (low, high) = (self.whole(low.as_ref()?)?, self.whole(high.as_ref()?)?);
                self.range(low, high)
            }
            List::Members(members) => members
                .iter()
                .map(|it| self.value(it))
                .collect::<Option<Vec<_>>>()
                .map(Sequence::of),
            List::Function(function, arguments) => self.list_function(*function, arguments),
            List::All(selection) => {
                let (all, slot) = (self.list(&selection.list)?, selection.variable.slot);
                let kept =
                    self.selected(selection, &all, &|this| Some(Sequence::of([this.get(slot)?])))?;
                Some(match all.kind {
                    Kind::Falling | Kind::Rising => kept.of_kind(all.kind),
                    _ => kept,
                })
            }
            List::Comprehension(domain, body) => self.comprehension(domain, body),
            List::Value(value) => self.value(value)?.list(),
            List::Trajectory { .. } | List::Row { .. } => None,
        }
    }

    /// From the interpreter, if it depends on nothing that is unknown.
    fn constant_list(&mut self, list: &List) -> Option<Sequence<'a>> {
        let (slots, values) =
            self.inputs(Subtree::List(list)).filter(|_| list.class().is_none())?;
        let uses = slots.iter().copied().map(Slots::of).fold(Slots::default(), Slots::with);
        let whole = super::plain(Node::List(Box::new(list.clone())), uses);
        let value = self.residuals.functions.run(&slots, &values, |it, _| it.value(&whole))?;
        self.constant(&value)?.list()
    }

    fn constant(&mut self, value: &eval::Value) -> Option<Value<'a>> {
        self.step(|this| match value {
            eval::Value::Number(number) => Some(this.residuals.functions.constant(number))
                .filter(|&it| it != Unknown)
                .map(Value::Number),
            eval::Value::List(members) => {
                let members =
                    members.iter().map(|it| this.constant(it)).collect::<Option<Vec<_>>>()?;
                Some(Value::List(Sequence::of(members)))
            }
            _ => None,
        })
    }

    fn list_function(&mut self, function: ListFunction, all: &'a [Expr]) -> Option<Sequence<'a>> {
        if function == ListFunction::RunLengths
            && let Node::List(sorted) = &all[0].node
            && let List::Function(ListFunction::Sort, source) = &**sorted
            && let Some(source) = self.value(&source[0])?.list().filter(|it| !it.is_monotone())
        {
            return self.tally(&source, |_, count| count);
        }
        let list = match (function, self.value(all.first()?)?) {
            (ListFunction::CycleType | ListFunction::BlockSizes, Value::OfParts(sizes)) => {
                return Some(sizes);
            }
            (_, list) => list.list()?,
        };
        match function {
            ListFunction::Reverse => self.reversed(&list),
            ListFunction::Sort => self.sorted(&list),
            ListFunction::Distinct => self.distinct(&list),
            ListFunction::Join => {
                let lists = all.iter().map(|it| self.value(it)).collect::<Option<Vec<_>>>()?;
                self.flattened_once(&Sequence::of(lists))
            }
            ListFunction::Flatten => {
                (1..all[0].depth).try_fold(list, |list, _| self.flattened_once(&list))
            }
            ListFunction::Take => {
                let (count, list) = (self.whole(&all[1])?, self.bound(Value::List(list)));
                (self.residuals.bounds(count).low >= 0.0).then(|| {
                    Sequence::indexed(count, move |this, at| {
                        this.member(&this.used(&list)?.list()?, at)
                    })
                })
            }
            ListFunction::PartialSums => self.partial_sums(&list),
            ListFunction::Runs => self.runs(&list, |length, value| {
                Value::List(Sequence::indexed(length, move |_, _| Some(Value::Number(value))))
            }),
            ListFunction::RunLengths => self.runs(&list, |length, _| Value::Number(length)),
            _ => None,
        }
    }

    pub(super) fn flattened_once(&mut self, lists: &Sequence<'a>) -> Option<Sequence<'a>> {
        self.mapped(lists, &|_, list| list.list())
    }

    pub(super) fn reversed(&mut self, list: &Sequence<'a>) -> Option<Sequence<'a>> {
        let kind = match list.kind {
            Kind::Falling => Kind::Rising,
            Kind::Rising | Kind::ChosenRows => Kind::Falling,
            Kind::Plain | Kind::Letters => Kind::Plain,
        };
        let reversed = match list.members.clone() {
            Members::Indexed { count, at } => {
                let last = self.bound(Value::Number(count));
                Sequence::indexed(count, move |this, place| {
                    let last = this.used(&last)?.number()?;
                    let place = this.residuals.linear(1, [(1, last), (-1, place)]);
                    at(this, place)
                })
            }
            Members::Stretches { stretches, is_in_order } => {
                let is_unrolled = stretches.iter().all(|it| it.repeat == Repeat::Once);
                let mut stretches = stretches.to_vec();
                if is_unrolled {
                    stretches.reverse();
                    stretches.iter_mut().for_each(|it| it.items.reverse());
                }
                Sequence::of_stretches(stretches, is_in_order && is_unrolled)
            }
        };
        Some(reversed.of_kind(kind))
    }

    fn sorted(&mut self, list: &Sequence<'a>) -> Option<Sequence<'a>> {
        match list.kind {
            Kind::Falling => return self.reversed(list),
            Kind::Rising | Kind::ChosenRows => return Some(list.clone()),
            _ => {}
        }
        let mut numbers = self.fixed_numbers(list).filter(|it| it.len() <= LONGEST_SORTED)?;
        for end in 1..numbers.len() {
            for place in (0..end).rev() {
                let pair = [numbers[place], numbers[place + 1]];
                numbers[place] = self.residuals.join(Monoid::Min, &pair);
                numbers[place + 1] = self.residuals.join(Monoid::Max, &pair);
            }
        }
        Some(Sequence::of(numbers.into_iter().map(Value::Number)).of_kind(Kind::Rising))
    }

    pub(super) fn distinct(&mut self, list: &Sequence<'a>) -> Option<Sequence<'a>> {
        if list.is_monotone() {
            let values = self.runs(list, |count, number| Value::Counted {
                number,
                count,
                list: list.clone(),
            })?;
            return Some(values.of_kind(if list.kind == Kind::Falling {
                list.kind
            } else {
                Kind::Rising
            }));
        }
        let (stretches, is_in_order) = self.stretches(list)?;
        let all = Vec::from_iter(items(&stretches));
        if all.len() > LONGEST_SORTED || stretches.iter().any(|it| it.repeat != Repeat::Once) {
            let values = self.tally(list, |value, _| value)?;
            return Some(Sequence::of_stretches(self.stretches(&values)?.0.to_vec(), false));
        }
        let mut items = Vec::new();
        for (place, item) in all.iter().enumerate() {
            let earlier = Sequence::of_items(all[..place].iter().copied().cloned().collect());
            let repeats = self.count_of(&earlier, item.value.clone())?;
            let is_new = self.residuals.is_zero(repeats);
            items
                .push(Item { guard: self.residuals.all(&[item.guard, is_new]), ..(*item).clone() });
        }
        Some(Sequence::of_stretches(vec![Stretch { repeat: Repeat::Once, items }], is_in_order))
    }

    /// A member for each value that occurs, from the least up, made of that value and its count.
    fn tally(
        &mut self,
        list: &Sequence<'a>,
        member: fn(Residual, Residual) -> Residual,
    ) -> Option<Sequence<'a>> {
        let stretches = self.stretches(list)?.0;
        let numbers = items(&stretches).map(|it| it.value.number()).collect::<Option<Vec<_>>>()?;
        let bounds =
            numbers.iter().map(|&it| self.residuals.bounds(it)).reduce(|a, b| a.hull(b))?;
        let (least, most) = bounds.within(MOST_VALUES)?;
        let item = |value| {
            let count = self.count_of(list, Value::Number(Known(value)))?;
            Some(Item::number(self.residuals.at_least(count, 1), member(Known(value), count)))
        };
        (least..=most).map(item).collect::<Option<_>>().map(Sequence::of_items)
    }
}
