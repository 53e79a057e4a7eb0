//! Tests on a prefix that prove something of every member that starts with it, and the bounds that
//! they compare.

use std::cmp::Ordering;

use super::outlook::{Growth, Outlook};
use super::simplify::{all, choice, not};
use super::tallies::Tally;
use crate::library::machine::Sought;
use crate::plan::machine::{IntExpr, Loop, Members, Part, PartRef, Reading, Test, pair};
use crate::statement::Fold;

fn known(test: Test) -> Test {
    if let Test::Known(_) = test { test } else { Test::Known(Box::new(test)) }
}

/// That one of those proofs holds that there are.
fn any(proofs: impl IntoIterator<Item = Option<Test>>) -> Option<Test> {
    let mut proofs = Vec::from_iter(proofs.into_iter().flatten());
    match proofs.len() {
        0 | 1 => proofs.pop(),
        _ => Some(not(all(proofs.into_iter().map(known).map(not)))),
    }
}

impl Outlook<'_> {
    /// A test that holds of a prefix only if this one comes out as `outcome` for all its members.
    pub fn proof(&self, test: &Test, outcome: bool) -> Option<Test> {
        let signed = |test, outcome| if outcome { test } else { not(test) };
        match test {
            Test::Not(inner) => self.proof(inner, !outcome),
            Test::All(tests) if outcome => {
                tests.iter().map(|it| self.proof(it, true)).collect::<Option<Vec<_>>>().map(all)
            }
            Test::All(tests) => any(tests.iter().map(|it| self.proof(it, false))),
            Test::Exists(each) if outcome && let Some(each) = self.sure_rounds(each) => {
                Some(Test::Exists(Box::new(each)))
            }
            Test::Compare(ordering, sides) if !self.is_exact(Part::Test(test)) => {
                let [left, right] = &**sides;
                match (ordering, outcome) {
                    (Ordering::Less, true) => self.is_below(left, right, true),
                    (Ordering::Greater, true) => self.is_below(right, left, true),
                    (Ordering::Less, false) => self.is_below(right, left, false),
                    (Ordering::Greater, false) => self.is_below(left, right, false),
                    (Ordering::Equal, true) => Some(all([
                        self.is_below(left, right, false)?,
                        self.is_below(right, left, false)?,
                    ])),
                    (Ordering::Equal, false) => {
                        any([self.is_below(left, right, true), self.is_below(right, left, true)])
                    }
                }
            }
            _ => self.is_settled(Part::Test(test)).then(|| signed(test.clone(), outcome)),
        }
    }

    /// Whether it is settled as soon as any bound could be had.
    fn is_exact(&self, part: PartRef<'_>) -> bool {
        let is_open = |it: PartRef<'_>| {
            matches!(it, Part::Expr(IntExpr::Tally(..) | IntExpr::Fold(..) | IntExpr::If(..)))
        };
        !part.walk().any(is_open) && self.is_settled(part)
    }

    fn is_below(&self, low: &IntExpr, high: &IntExpr, is_strict: bool) -> Option<Test> {
        let (least, most) = (self.range(low)[0], self.range(high)[1]);
        (least < most || least == most && !is_strict).then_some(())?;
        let sides = pair(self.bound(low, true)?, self.bound(high, false)?);
        Some(match is_strict {
            true => Test::Compare(Ordering::Less, sides),
            false => not(Test::Compare(Ordering::Greater, sides)),
        })
    }

    /// The loop over those rounds that are sure to be made.
    fn sure_rounds(&self, each: &Loop) -> Option<Loop> {
        let inner = Some(self.within(each)).filter(|inner| inner.keeps_rounds(each))?;
        Some(Loop { filter: known(inner.proof(&each.filter, true)?), ..each.clone() })
    }

    /// An upper or a lower bound on its value for all the members of a prefix.
    pub fn bound(&self, expr: &IntExpr, is_upper: bool) -> Option<IntExpr> {
        use IntExpr::*;
        if self.is_exact(Part::Expr(expr)) {
            return Some(expr.clone());
        }
        let both = |parts: &[IntExpr; 2], is_second_upper| {
            Some(pair(self.bound(&parts[0], is_upper)?, self.bound(&parts[1], is_second_upper)?))
        };
        let derived = || match expr {
            Add(parts) => both(parts, is_upper).map(Add),
            Subtract(parts) => both(parts, !is_upper).map(Subtract),
            Min(parts) => both(parts, is_upper).map(Min),
            Max(parts) => both(parts, is_upper).map(Max),
            Multiply(parts) => match &**parts {
                [Constant(scale), other] | [other, Constant(scale)] => {
                    Some(Constant(*scale).times(self.bound(other, is_upper == (*scale >= 0))?))
                }
                _ => None,
            },
            Releasing(inner) => Some(Releasing(Box::new(self.bound(inner, is_upper)?))),
            Let(slot, parts) if self.growth(&parts[0]) != Growth::Unknown => {
                let bound = self.given(*slot, &parts[0]).bound(&parts[1], is_upper)?;
                Some(Let(*slot, pair(parts[0].clone(), bound)))
            }
            If(test, parts) if let [Constant(then), Constant(otherwise)] = **parts => {
                // The way that is worse for the bound holds until the other is proved.
                let outcome = (then < otherwise) == is_upper;
                let [proved, worse] = if outcome { [then, otherwise] } else { [otherwise, then] };
                Some(choice(known(self.proof(test, outcome)?), Constant(proved), Constant(worse)))
            }
            If(test, parts) if self.is_settled(Part::Test(test)) => {
                Some(If(test.clone(), both(parts, is_upper)?))
            }
            Tally(number, _) => self.bound_of_tally(*number, is_upper),
            _ if is_upper => None,
            _ => self.rising(expr),
        };
        derived().or_else(|| self.is_settled(Part::Expr(expr)).then(|| expr.clone()))
    }

    /// A lower bound, from the members that a list has so far.
    fn rising(&self, expr: &IntExpr) -> Option<IntExpr> {
        let is_rising = match expr {
            IntExpr::Variable(_) => self.growth(expr) == Growth::Rising,
            IntExpr::Length(list) => self.growth(list) != Growth::Unknown,
            IntExpr::Finds(sought, parts) => match parts.each_ref().map(|it| self.growth(it)) {
                [Growth::Prefix, Growth::Settled] => true,
                [Growth::Part, Growth::Settled] => *sought == Sought::Member,
                _ => false,
            },
            IntExpr::Fold(fold @ (Fold::Sum | Fold::Max), each, body) => {
                let inner = self.within(each);
                let bound = inner.bound(body, false)?;
                (*fold == Fold::Max || inner.range(body)[0] >= 0.0).then_some(())?;
                return Some(IntExpr::Fold(*fold, self.sure_rounds(each)?.into(), bound.into()));
            }
            _ => false,
        };
        is_rising.then(|| expr.clone())
    }

    fn bound_of_tally(&self, number: usize, is_upper: bool) -> Option<IntExpr> {
        let Tally { fold, slot, last, round, .. } = self.tallies.get(number)?;
        let [so_far, next] = [Reading::SoFar, Reading::Next].map(|it| IntExpr::Tally(number, it));
        let step = self.with(*slot, Growth::Settled).range(round)[usize::from(is_upper)];
        match (fold, is_upper) {
            (None, false) => Some(self.looking_ahead(number).unwrap_or(so_far)),
            (Some(Fold::Max), false) | (Some(Fold::Min), true) => Some(so_far),
            (Some(Fold::Sum), _)
                if let IntExpr::Constant(_) = last
                    && step.is_finite() =>
            {
                let left = last.clone().plus(IntExpr::ONE, false).plus(next, true);
                let rest =
                    IntExpr::Max(pair(left, IntExpr::ZERO)).times(IntExpr::Constant(step as i64));
                Some(if step == 0.0 { so_far } else { so_far.plus(rest, false) })
            }
            (Some(Fold::Sum), false) if step >= 0.0 => Some(so_far),
            _ => None,
        }
    }

    /// A quantifier that waits at one round may be decided by a later one, or by a part of that one, as
    /// that over `i < j` is.
    fn looking_ahead(&self, number: usize) -> Option<IntExpr> {
        let Tally { written, places, last: IntExpr::Constant(_), .. } = &self.tallies[number]
        else {
            return None;
        };
        let is_in_order =
            places.as_ref().is_some_and(|all| all.is_sorted_by_key(|it| it.iter().max()));
        let mut each = self.sure_rounds(written.as_ref().filter(|_| !is_in_order)?)?;
        if let Members::Range(first, ..) = &mut each.members {
            *first = IntExpr::Tally(number, Reading::Next);
        }
        let so_far = IntExpr::Tally(number, Reading::SoFar);
        Some(choice(known(Test::Exists(Box::new(each))), IntExpr::ONE, so_far))
    }
}
