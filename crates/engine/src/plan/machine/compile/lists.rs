//! Lists, and the numbers and tests that are made from them.

use std::cmp::Ordering;

use super::Compiler;
use crate::library::machine::MachineList;
use crate::plan::machine::algebra::pair;
use crate::plan::machine::{IntExpr, ListExpr, Loop, Members, Test};
use crate::statement::{Expr, List, ListFunction};

/// `value` is that of `expr`. If it is a number, no list that was made for it is needed afterwards.
pub(super) fn released(expr: &Expr, value: IntExpr) -> IntExpr {
    if expr.depth == 0 { IntExpr::Releasing(Box::new(value)) } else { value }
}

/// The arguments, unless one is a list of lists, whose handles must not be taken for numbers.
pub(super) fn flat(arguments: &[Expr]) -> Option<&[Expr]> {
    arguments.iter().all(|argument| argument.depth <= 1).then_some(arguments)
}

/// That a function of lists gives 1.
fn holding(value: IntExpr) -> Test {
    Test::Compare(Ordering::Equal, pair(IntExpr::Releasing(Box::new(value)), IntExpr::ONE))
}

fn made(list: ListExpr) -> IntExpr {
    IntExpr::List(Box::new(list))
}

impl Compiler<'_> {
    /// Its handle.
    pub(super) fn list(&mut self, list: &List) -> Option<IntExpr> {
        self.reserving(0, |this| match list {
            List::Range { high: None, .. } | List::Trajectory { .. } | List::Row { .. } => None,
            List::Range { .. } => {
                let (slot, members) = (this.free, this.members(list, Ordering::Equal)?);
                let each = Loop { slot, members, filter: Test::All(Vec::new()) };
                this.reserving(1, |_| {
                    Some(made(ListExpr::Gathered(vec![each], IntExpr::Variable(slot))))
                })
            }
            List::Members(members) => {
                let members = members.iter().map(|member| this.integer(member));
                Some(made(ListExpr::Members(members.collect::<Option<_>>()?)))
            }
            List::Function(function, arguments) => this.list_function(*function, arguments),
            List::All(selection) if selection.variable.depth == 0 => {
                let each = this.finite(selection)?;
                Some(made(ListExpr::Gathered(vec![each], IntExpr::Variable(this.free))))
            }
            // A loop drops the lists that its rounds make, so those cannot be members.
            List::Comprehension(domain, body) if body.depth == 0 => {
                let (loops, body) = this.in_loops(domain, |this| this.integer(body))?;
                Some(made(ListExpr::Gathered(loops, body)))
            }
            List::All(_) | List::Comprehension(..) => None,
            List::Value(value) => this.integer(value),
        })
    }

    /// What a loop goes through, in the order of [`Self::selection`].
    pub(super) fn listed(&mut self, list: &List, toward: Ordering) -> Option<Members> {
        let is_sorted = matches!(list, List::Function(function, _) if function.is_increasing());
        let mut list = self.list(list)?;
        if toward.is_ne() && !is_sorted {
            let sort = ListFunction::Sort.record().machine?;
            list = made(ListExpr::Function(sort, pair(list, IntExpr::ZERO)));
        }
        Some(Members::List { list, is_reversed: toward.is_gt() })
    }

    pub(super) fn length(&mut self, list: &List) -> Option<IntExpr> {
        self.of_list(|list, _| list.len().try_into().ok(), list, None)
    }

    pub(super) fn last(&mut self, list: &List) -> Option<IntExpr> {
        self.of_list(|list, _| list.last().copied(), list, None)
    }

    pub(super) fn member(&mut self, list: &List, place: &Expr) -> Option<IntExpr> {
        let member = |list: &[i64], place: i64| {
            list.get(usize::try_from(place).ok()?.checked_sub(1)?).copied()
        };
        self.of_list(member, list, Some(place))
    }

    pub(super) fn membership(&mut self, value: &Expr, list: &List) -> Option<Test> {
        match list {
            _ if value.depth > 0 => None,
            List::Range { low, high, .. } => {
                let is_within =
                    |low, high| IntExpr::Narrow(|a, b| Some((a <= b).into()), pair(low, high));
                let (before, value) = (self.nodes, self.integer(value)?);
                self.count_copies(before, 3);
                let low = low
                    .as_ref()
                    .map_or(Some(value.clone()), |it| Some(self.fraction(it)?.ceiling()))?;
                let high = high.as_ref().map_or(Some(value.clone()), |it| self.floor(it))?;
                Some(holding(is_within(low, value.clone()).times(is_within(value, high))))
            }
            _ => self
                .of_list(|list, x| Some(list.contains(&x).into()), list, Some(value))
                .map(holding),
        }
    }

    pub(super) fn same_list(&mut self, [first, second]: &[List; 2]) -> Option<Test> {
        let lists = pair(self.list(first)?, self.list(second)?);
        let is_flat = first.has_numbers() && second.has_numbers();
        is_flat.then(|| holding(IntExpr::OfTwoLists(|a, b| Some((a == b).into()), lists)))
    }

    fn of_list(
        &mut self,
        function: fn(&[i64], i64) -> Option<i64>,
        list: &List,
        second: Option<&Expr>,
    ) -> Option<IntExpr> {
        let second = second.map_or(Some(IntExpr::ZERO), |second| self.integer(second))?;
        Some(IntExpr::OfList(function, pair(self.list(list)?, second)))
    }

    fn list_function(&mut self, function: ListFunction, arguments: &[Expr]) -> Option<IntExpr> {
        let record = function.record();
        let (machine, arguments) = (record.machine?, flat(arguments)?);
        let call = |arguments| made(ListExpr::Function(machine, arguments));
        match machine {
            MachineList::Joined => self.folded(arguments, call),
            _ => self.arguments(arguments, record.wording().default(1)).map(call),
        }
    }
}
