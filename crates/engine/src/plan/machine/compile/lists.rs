//! Lists, and the numbers and tests that are made from them.

use std::cmp::Ordering;

use super::Compiler;
use crate::library::machine::{MachineList, Sought};
use crate::plan::machine::algebra::pair;
use crate::plan::machine::{IntExpr, ListExpr, Loop, Members, Part, Test};
use crate::statement::{Expr, List, ListFunction};

/// `value` is that of `expr`. If it is a number, no list that was made for it is needed afterwards.
pub(super) fn released(expr: &Expr, value: IntExpr) -> IntExpr {
    if expr.depth == 0 { releasing(value) } else { value }
}

/// A number, after which the lists that were made for it are dropped.
pub(super) fn releasing(value: IntExpr) -> IntExpr {
    let makes_list = Part::Expr(&value).exprs().any(|it| matches!(it, IntExpr::List(_)));
    if makes_list { IntExpr::Releasing(Box::new(value)) } else { value }
}

/// The arguments, unless one is a list of lists, whose handles must not be taken for numbers.
pub(super) fn flat(arguments: &[Expr]) -> Option<&[Expr]> {
    arguments.iter().all(|argument| argument.depth <= 1).then_some(arguments)
}

/// That a function of lists gives 1.
fn holding(value: IntExpr) -> Test {
    Test::Compare(Ordering::Equal, pair(releasing(value), IntExpr::ONE))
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
            List::All(selection) => {
                let each = vec![this.finite(selection)?];
                gathered(each, IntExpr::Variable(this.free), selection.variable.depth)
            }
            List::Comprehension(domain, body) => {
                let (loops, member) = this.in_loops(domain, |this| this.integer(body))?;
                gathered(loops, member, body.depth)
            }
            List::Value(value) => this.integer(value),
        })
    }

    /// What a loop goes through, in the order of [`Self::selection`].
    pub(super) fn listed(&mut self, list: &List, toward: Ordering) -> Option<Members> {
        let is_sorted = matches!(list, List::Function(function, _) if function.is_increasing());
        let mut list = self.list(list)?;
        if toward.is_ne() && !is_sorted {
            let sort = ListFunction::Sort.record().machine?;
            list = made(ListExpr::Function(ListFunction::Sort, sort, pair(list, IntExpr::ZERO)));
        }
        Some(Members::List { list, is_reversed: toward.is_gt(), keeps_lists: false })
    }

    pub(super) fn length(&mut self, list: &List) -> Option<IntExpr> {
        Some(IntExpr::Length(Box::new(self.list(list)?)))
    }

    pub(super) fn last(&mut self, list: &List) -> Option<IntExpr> {
        Some(IntExpr::OfList(|list, _| list.last().copied(), pair(self.list(list)?, IntExpr::ZERO)))
    }

    pub(super) fn member(&mut self, list: &List, place: &Expr) -> Option<IntExpr> {
        Some(IntExpr::Member(pair(self.list(list)?, self.integer(place)?)))
    }

    pub(super) fn membership(&mut self, value: &Expr, list: &List) -> Option<Test> {
        match list {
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
            _ => {
                let sought =
                    if value.depth > 0 { Sought::Row(value.depth) } else { Sought::Member };
                Some(holding(IntExpr::Finds(sought, pair(self.list(list)?, self.integer(value)?))))
            }
        }
    }

    pub(super) fn same_list(&mut self, [first, second]: &[List; 2]) -> Option<Test> {
        let depth = first.depth().max(second.depth());
        Some(holding(IntExpr::Same(depth, pair(self.list(first)?, self.list(second)?))))
    }

    fn list_function(&mut self, function: ListFunction, arguments: &[Expr]) -> Option<IntExpr> {
        let (record, machine) = (function.record(), function.record().machine?);
        let depth = arguments.first()?.depth;
        let fits = match (function, machine) {
            // These only move handles.
            (ListFunction::Reverse | ListFunction::Take | ListFunction::Join, _) => true,
            (_, MachineList::OfRows(_)) => depth == 2,
            _ => flat(arguments).is_some(),
        };
        let call = |arguments| made(ListExpr::Function(function, machine, arguments));
        match machine {
            _ if !fits => None,
            MachineList::Joined => self.folded(arguments, call),
            _ => self.arguments(arguments, record.wording().default(1)).map(call),
        }
    }
}

/// The list of a member of this depth from each round of the loops.
fn gathered(mut loops: Vec<Loop>, member: IntExpr, depth: usize) -> Option<IntExpr> {
    for each in loops.iter_mut().filter(|_| depth > 0) {
        match &mut each.members {
            Members::Range(..) => {}
            Members::Dividing { .. } => return None,
            Members::List { keeps_lists, .. } => *keeps_lists = true,
        }
    }
    Some(made(ListExpr::Gathered(loops, member)))
}
