//! Rewrites a tree for one class: what does not depend on the member becomes a constant.

use std::cmp::Ordering;
use std::mem::replace;

use crate::library::machine::Sought;
use crate::plan::machine::{
    Frame, IntExpr, ListExpr, Loop, Members, Part, PartMut, PartRef, Test, pair,
};
use crate::statement::Fold;

/// A loop over a constant list is written out if that takes no more nodes.
const MOST_NODES: usize = 1000;

pub const TRUE: Test = Test::All(Vec::new());

pub struct Simplifier<'a> {
    /// It has the variables around the question.
    pub frame: &'a mut Frame,
    /// The slot of the member.
    pub member: usize,
    /// That of every member, with that of every row if it has rows.
    pub length: Option<(i64, Option<i64>)>,
}

pub fn not(test: Test) -> Test {
    if let Test::Not(inner) = test { *inner } else { Test::Not(Box::new(test)) }
}

pub fn all(tests: impl IntoIterator<Item = Test>) -> Test {
    let mut tests = Vec::from_iter(tests.into_iter().flat_map(|test| conjuncts(&test)));
    if tests.len() == 1 { tests.remove(0) } else { Test::All(tests) }
}

pub fn conjuncts(test: &Test) -> Vec<Test> {
    match test {
        Test::All(tests) => tests.iter().flat_map(conjuncts).collect(),
        _ => vec![test.clone()],
    }
}

pub fn choice(test: Test, then: IntExpr, otherwise: IntExpr) -> IntExpr {
    match test {
        Test::Not(test) => choice(*test, otherwise, then),
        _ if test == TRUE => then,
        _ => IntExpr::If(Box::new(test), pair(then, otherwise)),
    }
}

pub fn substitute(part: PartMut<'_>, old: &IntExpr, new: &IntExpr) {
    match part {
        Part::Expr(expr) if expr == old => expr.clone_from(new),
        part => part.children().into_iter().for_each(|child| substitute(child, old, new)),
    }
}

fn makes_lists(part: PartRef<'_>) -> bool {
    part.exprs().any(|it| matches!(it, IntExpr::List(_)))
}

impl Simplifier<'_> {
    pub fn simplify(&mut self, part: PartMut<'_>) {
        match part {
            Part::Expr(expr) => {
                if let Some(value) = self.constant(expr) {
                    return *expr = IntExpr::Constant(value);
                }
                Part::<_, &mut Test>::Expr(&mut *expr)
                    .children()
                    .into_iter()
                    .for_each(|it| self.simplify(it));
                *expr = self.simpler(replace(expr, IntExpr::Pass));
            }
            Part::Test(test) => {
                Part::<&mut IntExpr, _>::Test(&mut *test)
                    .children()
                    .into_iter()
                    .for_each(|it| self.simplify(it));
                *test = self.simpler_test(replace(test, TRUE));
            }
        }
    }

    /// A search may have no end where a guard would have kept it from being made, so it stays.
    fn constant(&mut self, expr: &IntExpr) -> Option<i64> {
        let is_search = |part: PartRef<'_>| match part {
            Part::Test(Test::Exists(each)) => matches!(each.members, Members::Range(_, None, _)),
            Part::Expr(expr) => matches!(expr, IntExpr::Search(..) | IntExpr::FirstWith { .. }),
            Part::Test(_) => false,
        };
        let part: PartRef<'_> = Part::Expr(expr);
        (part.reads() >> self.member == 0 && !part.walk().any(is_search)).then_some(())?;
        expr.value(self.frame)
    }

    fn simpler(&mut self, expr: IntExpr) -> IntExpr {
        use IntExpr::*;
        let member = Variable(self.member);
        let expr = match expr {
            Releasing(inner) if !makes_lists(Part::Expr(&inner)) => *inner,
            Length(list) => match (*list, self.length) {
                (list, Some((length, _))) if list == member => Constant(length),
                (Member(row), Some((rows, Some(length))))
                    if row[0] == member
                        && matches!(row[1], Constant(at) if 0 < at && at <= rows) =>
                {
                    Constant(length)
                }
                (List(ref list), _) if let ListExpr::Gathered(loops, Variable(_)) = &**list => {
                    let around = |body, each: &Loop| {
                        Fold(self::Fold::Sum, each.clone().into(), Box::new(body))
                    };
                    loops.iter().rfold(IntExpr::ONE, around)
                }
                (list, _) => Length(Box::new(list)),
            },
            Let(slot, mut parts) if let Constant(_) = parts[0] => {
                let [value, body] = &mut *parts;
                substitute(Part::Expr(body), &Variable(slot), value);
                self.simplify(Part::Expr(body));
                replace(body, Pass)
            }
            If(test, parts) => {
                let [then, otherwise] = *parts;
                choice(*test, then, otherwise)
            }
            expr => expr,
        };
        self.constant(&expr).map_or(expr, Constant)
    }

    fn simpler_test(&mut self, test: Test) -> Test {
        let is_zero = |value| Test::Compare(Ordering::Equal, pair(value, IntExpr::ZERO));
        match test {
            Test::Not(inner) => not(*inner),
            Test::All(tests) => all(tests),
            Test::Compare(ordering, sides) => match *sides {
                [IntExpr::If(test, ways), IntExpr::Constant(right)]
                    if let [IntExpr::Constant(a), IntExpr::Constant(b)] = *ways
                        && let [then, otherwise] = [a, b].map(|it| it.cmp(&right) == ordering)
                        && then != otherwise =>
                {
                    if then {
                        *test
                    } else {
                        not(*test)
                    }
                }
                // The value of `avoids`.
                [IntExpr::Subtract(ref parts), IntExpr::Constant(right @ (0 | 1))]
                    if let [IntExpr::Constant(1), found @ IntExpr::Finds(Sought::Pattern, _)] =
                        &**parts
                        && ordering.is_eq() =>
                {
                    if right == 1 {
                        is_zero(found.clone())
                    } else {
                        not(is_zero(found.clone()))
                    }
                }
                sides => Test::Compare(ordering, Box::new(sides)),
            },
            Test::Exists(each) if let Some(written) = self.written_out(&each) => written,
            test => test,
        }
    }

    /// That the filter holds of some member of a short constant list.
    fn written_out(&mut self, each: &Loop) -> Option<Test> {
        let Members::List { list: IntExpr::Constant(list), is_reversed: false, .. } = each.members
        else {
            return None;
        };
        let part: PartRef<'_> = Part::Test(&each.filter);
        let most = MOST_NODES / part.walk().count();
        let members = self.frame.list(list).filter(|it| it.len() <= most)?.to_vec();
        let fails = |member| {
            let mut test = each.filter.clone();
            substitute(
                Part::Test(&mut test),
                &IntExpr::Variable(each.slot),
                &IntExpr::Constant(member),
            );
            self.simplify(Part::Test(&mut test));
            not(test)
        };
        Some(not(all(members.into_iter().map(fails))))
    }
}
