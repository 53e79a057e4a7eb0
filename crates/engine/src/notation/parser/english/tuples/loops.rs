//! Turns unknowns and the claims about them into nested sums over ranges.
//!
//! Each loop gets the tightest limits that the outer ones allow. An unknown in which an equation is
//! linear goes last, where its range has at most one member.

use std::collections::HashMap;

use arith::error::Span;

use super::limits::{Limit, Scope};
use super::linear::Linear;
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Fold, Ranges, Relation};

/// Ten unknowns with a few bounds each take a tenth of this.
const MOST_STEPS: usize = 50_000;

/// A limit with more nodes is not handed on to other unknowns, whose limits would hold copies of it.
const LARGEST_LIMIT: usize = 200;

/// A claim, and the formulas that it says are at most 0.
struct Constraint {
    claim: Claim,
    forms: Vec<Linear>,
    /// Whether the claim says no more than that.
    is_exact: bool,
}

pub(super) struct Loops<'a> {
    scope: Scope<'a>,
    /// Those that no loop has taken yet.
    constraints: Vec<Constraint>,
}

impl<'a> Loops<'a> {
    pub fn new(unknowns: &[&'a str], claims: &[Claim], is_signed: bool, span: Span) -> Self {
        let integers = [unknowns, &["n"]].concat();
        let claims = claims.iter().flat_map(Claim::conjuncts);
        let constraints = claims.map(|claim| Constraint::of(claim, &integers)).collect();
        let scope = Scope {
            open: unknowns.into(),
            integers,
            known: HashMap::new(),
            is_signed,
            span,
            steps_left: MOST_STEPS.into(),
        };
        let mut loops = Self { scope, constraints };
        loops.propagate();
        loops
    }

    /// Whether the claims limit the unknown from above, or else from below.
    pub fn has_limit(&self, name: &'a str, is_upper: bool) -> bool {
        self.scope.known.contains_key(&(name, is_upper))
    }

    /// The number of solutions, or else an unknown for which no range is found.
    pub fn count(mut self) -> Result<Expr, &'a str> {
        let mut levels = Vec::new();
        while let Some(&first) = self.scope.open.first() {
            let is_ready = |name: &&'a str| {
                self.list_of(name).is_some()
                    || [false, true].iter().all(|&it| self.has_limit(name, it))
            };
            let ready = self.scope.open.iter().copied().filter(is_ready);
            let name = ready.min_by_key(|name| self.is_solved_for(name)).ok_or(first)?;
            let variable = Expr::named(name, self.scope.span);
            let range = match self.list_of(name) {
                Some(place) => self.constraints.remove(place).claim,
                None => variable.related(Relation::Equal, self.range_of(name)),
            };
            if self.scope.steps_left.get() == 0 {
                return Err(name);
            }
            self.scope.open.retain(|other| *other != name);
            let open = &self.scope.open;
            let tests = self
                .constraints
                .extract_if(.., |it| !open.iter().any(|name| it.claim.mentions(name)));
            levels.push(Claim::all(Vec::from_iter(
                [range].into_iter().chain(tests.map(|it| it.claim)),
            )));
            self.propagate();
        }
        Ok(levels.into_iter().rev().fold(Expr::number(1, self.scope.span), |body, level| {
            Expr::of(ExprKind::Fold { fold: Fold::Sum, ranges: Ranges(vec![level]), body })
        }))
    }

    /// Lets the limits of each open unknown give limits to the others.
    fn propagate(&mut self) {
        for _ in 0..=self.scope.open.len() {
            let mut has_changed = false;
            for name in self.scope.open.clone() {
                let forms = self.constraints.iter().flat_map(|it| &it.forms);
                let limits = Vec::from_iter(forms.flat_map(|form| self.scope.limits(form, name)));
                for Limit { is_upper, value } in limits {
                    // A constant lower limit is what products and powers need.
                    let is_better = self.scope.known.get(&(name, is_upper)).is_none_or(|old| {
                        !is_upper
                            && value
                                .value()
                                .is_some_and(|new| old.value().is_none_or(|old| new > old))
                    });
                    if is_better && value.expr(self.scope.span).size() <= LARGEST_LIMIT {
                        self.scope.known.insert((name, is_upper), value);
                        has_changed = true;
                    }
                }
            }
            if !has_changed {
                break;
            }
        }
    }

    /// The place of a claim such as `d|n` or `x in {1, 4}`, which lists the values of the unknown.
    fn list_of(&self, name: &str) -> Option<usize> {
        self.constraints.iter().position(|Constraint { claim, .. }| {
            let written =
                claim.sides(Relation::In).filter(|(_, list)| list.callee() == Some("distinct"));
            let sides = claim.sides(Relation::Divides).or(written);
            sides.is_some_and(|(left, right)| {
                left.name() == Some(name) && !self.scope.is_open(right)
            })
        })
    }

    fn is_solved_for(&self, name: &str) -> bool {
        let is_equation = |it: &&Constraint| it.claim.sides(Relation::Equal).is_some();
        self.constraints.iter().filter(is_equation).any(|it| it.is_linear_in(name))
    }

    /// The claims that the range makes true are dropped.
    fn range_of(&mut self, name: &'a str) -> Expr {
        let scope = &self.scope;
        let is_closed = |it: &Constraint| {
            scope.open.iter().all(|other| *other == name || !it.claim.mentions(other))
        };
        let [low, high] = [false, true].map(|is_upper| {
            let limits = |is_wanted: &dyn Fn(&Constraint) -> bool| {
                let forms =
                    self.constraints.iter().filter(|it| is_wanted(it)).flat_map(|it| &it.forms);
                let all = forms.flat_map(|form| scope.limits(form, name));
                Vec::from_iter(all.filter(|it| it.is_upper == is_upper).map(|it| it.value))
            };
            // A linear claim about inner unknowns saves only a constant factor.
            let mut ends = limits(&|it| is_closed(it) || !it.is_linear_in(name));
            if ends.is_empty() {
                ends = limits(&|_| true);
            }
            let known = scope.known.get(&(name, is_upper));
            ends.extend(known.filter(|it| ends.is_empty() || it.value().is_some()).cloned());
            tightest(ends, is_upper, scope)
        });
        self.constraints.retain(|it| !(it.is_exact && is_closed(it) && it.is_linear_in(name)));
        low.up_to(high)
    }
}

/// The least of upper limits, or the greatest of lower ones.
fn tightest(ends: Vec<Linear>, is_upper: bool, scope: &Scope<'_>) -> Expr {
    let implies = |end: &Linear, other: &Linear| {
        let slack = if is_upper { other.minus(end) } else { end.minus(other) };
        scope.least(&slack).is_some_and(|it| it.sign().is_ge())
    };
    let mut kept: Vec<Linear> = Vec::new();
    for end in ends {
        if !kept.iter().any(|other| implies(other, &end)) {
            kept.retain(|other| !implies(&end, other));
            kept.push(end);
        }
    }
    let name = if is_upper { "min" } else { "max" };
    Expr::joined(
        |all| ExprKind::call(name, all),
        kept.iter().map(|it| it.expr(scope.span)).collect(),
    )
}

impl Constraint {
    fn of(claim: &Claim, integers: &[&str]) -> Self {
        let mut constraint = Self { claim: claim.clone(), forms: Vec::new(), is_exact: false };
        let ClaimKind::Relation { left, relation, right } = claim.kind() else { return constraint };
        let excess = Linear::of(left).minus(&Linear::of(right));
        let is_whole = excess.is_whole(integers);
        let step = Linear::from(i64::from(is_whole));
        (constraint.forms, constraint.is_exact) = match relation {
            _ if left.list().is_some() || right.list().is_some() => return constraint,
            Relation::Equal => (vec![excess.negated(), excess], true),
            Relation::AtMost => (vec![excess], true),
            Relation::AtLeast => (vec![excess.negated()], true),
            Relation::Less => (vec![excess.plus(&step)], is_whole),
            Relation::Greater => (vec![step.minus(&excess)], is_whole),
            // Every number divides 0, so that is an error.
            Relation::Divides if right.free_names() == ["n"] => {
                let most = Expr::call("reached", [Expr::number(1, right.span), right.clone()]);
                let divisor = Linear::of(left);
                let positive = left.name().map(|_| Linear::from(1).minus(&divisor));
                (positive.into_iter().chain([divisor.minus(&Linear::atom(most))]).collect(), false)
            }
            _ => return constraint,
        };
        constraint
    }

    fn is_linear_in(&self, name: &str) -> bool {
        self.forms.first().is_some_and(|form| {
            matches!(&form.split(|atom| atom.mentions(name)).0.terms[..], [(_, it)] if it.name().is_some())
        })
    }
}
