//! What an inequality such as `x^2 + 2^k + p*q <= n` says of each of its unknowns.
//!
//! The other terms are replaced by their least values, and the function around the unknown is undone.
//! A limit may be loose, since the inequality stays as a test, but it misses no solution.

use std::cell::Cell;
use std::collections::HashMap;

use arith::error::Span;
use arith::num::Ratio;

use super::linear::Linear;
use super::quadratic::Quadratic;
use crate::notation::ast::{Expr, ExprKind};

/// Functions that are at least this much on the natural numbers, and at least their argument less 1.
const GROWING: [(&str, i64); 5] =
    [("prime", 2), ("factorial", 1), ("Fibonacci", 0), ("Lucas", 1), ("Catalan", 1)];

/// A higher power of a lower limit is not worked out.
const MOST_EXPONENT: i64 = 64;

/// A limit of an unknown, which uses no open unknown.
#[derive(Clone, PartialEq)]
pub(super) struct Limit {
    pub is_upper: bool,
    pub value: Linear,
}

/// What is known at one depth of the loops.
pub(super) struct Scope<'a> {
    /// The unknowns that have no loop yet.
    pub open: Vec<&'a str>,
    /// The names that stand for integers.
    pub integers: Vec<&'a str>,
    /// A limit for each unknown and side that has one so far.
    pub known: HashMap<(&'a str, bool), Linear>,
    /// Whether an unknown is negative too, where only its square is limited.
    pub is_signed: bool,
    pub span: Span,
    /// How many more inequalities may be looked at. Each nested `abs` doubles their number.
    pub steps_left: Cell<usize>,
}

impl Scope<'_> {
    pub fn is_open(&self, expr: &Expr) -> bool {
        expr.free_names().iter().any(|name| self.open.contains(name))
    }

    /// The limits of `name` that follow from `form <= 0`. They are integers.
    pub fn limits(&self, form: &Linear, name: &str) -> Vec<Limit> {
        if self.steps_left.replace(self.steps_left.get().saturating_sub(1)) == 0 {
            return Vec::new();
        }
        let (own, others) = form.split(|atom| atom.mentions(name));
        if own.terms.is_empty() {
            return Vec::new();
        }
        let is_alone = |atom: &Expr| matches!(atom.kind(), ExprKind::Power { base, .. } if base.name().is_some());
        if !matches!(&own.terms[..], [(_, atom)] if is_alone(atom))
            && let Some(limits) = self.of_parabola(form, name)
        {
            return limits;
        }
        let of_term = |(scale, atom): &(Ratio, Expr)| {
            let rest = self.lowest(&own.split(|it| it != atom).0.plus(&others))?;
            let value = rest.negated().times(&scale.inverse().ok()?);
            self.undone(atom, Limit { is_upper: scale.sign().is_gt(), value }, name)
        };
        own.terms.iter().filter_map(of_term).flatten().collect()
    }

    fn of_parabola(&self, form: &Linear, name: &str) -> Option<Vec<Limit>> {
        let Quadratic { parabolas, rest } = Quadratic::within(form, &self.open)?;
        let parabola = parabolas.iter().find(|it| it.variable == name)?;
        let room = self.lowest(&rest)?.negated().times(&parabola.weight.inverse().ok()?);
        let radius = self.root(&room, 2).plus(&1.into());
        let centre = Linear::from(parabola.centre.clone());
        let ends = [(true, centre.plus(&radius)), (false, centre.minus(&radius))];
        let ends = ends.into_iter().filter(|(is_upper, _)| *is_upper || self.is_signed);
        Some(ends.map(|(is_upper, value)| self.rounded(Limit { is_upper, value })).collect())
    }

    fn rounded(&self, Limit { is_upper, value }: Limit) -> Limit {
        Limit { is_upper, value: value.rounded(is_upper, &self.integers, self.span) }
    }

    /// The limits of `name` that follow from this limit of `atom`.
    fn undone(&self, atom: &Expr, limit: Limit, name: &str) -> Option<Vec<Limit>> {
        let below = |expr: &Expr, most: &Linear| self.limits(&Linear::of(expr).minus(most), name);
        let above =
            |expr: &Expr, least: &Linear| self.limits(&least.minus(&Linear::of(expr)), name);
        let is_at_least = |expr: &Expr, least: i64| {
            self.least(&Linear::of(expr)).is_some_and(|it| it >= Ratio::whole(least))
        };
        let (is_upper, value) = (limit.is_upper, &limit.value);
        Some(match atom.kind() {
            ExprKind::Name(_) => vec![self.rounded(limit)],
            ExprKind::Product(factors) => {
                let place = factors.iter().position(|it| it.mentions(name))?;
                let others = Expr::product([&factors[..place], &factors[place + 1..]].concat());
                let least = self.least(&Linear::of(&others)).filter(|it| it.sign().is_gt())?;
                if self.is_open(&others) {
                    let most = self.natural(value).times(&least.inverse().ok()?);
                    return is_upper.then(|| below(&factors[place], &most));
                }
                let share =
                    Linear::of(&Expr::product([value.expr(self.span), others.reciprocal()]));
                if is_upper {
                    below(&factors[place], &share)
                } else {
                    above(&factors[place], &share)
                }
            }
            ExprKind::Power { base, exponent } if let Some(degree) = small_exponent(exponent) => {
                Some(()).filter(|()| Linear::of(base).is_whole(&self.integers))?;
                let root = self.root(value, degree);
                match is_upper {
                    false => is_at_least(base, 0).then(|| above(base, &root))?,
                    true if degree % 2 == 1 || !self.is_signed || is_at_least(base, 0) => {
                        below(base, &root)
                    }
                    true => [below(base, &root), above(base, &root.negated())].concat(),
                }
            }
            _ if !is_upper => return None,
            ExprKind::Power { base, exponent } if base.mentions(name) => (is_at_least(base, 0)
                && is_at_least(exponent, 1))
            .then(|| below(base, &self.natural(value)))?,
            ExprKind::Power { base, exponent } if is_at_least(base, 2) => {
                let most = self.natural(&value.rounded(true, &self.integers, self.span));
                let bits = Expr::call("digits", [most.expr(self.span), Expr::number(2, self.span)]);
                below(exponent, &Linear::atom(Expr::call("length", [bits])))
            }
            ExprKind::Call { name: function, arguments } => match (&**function, &arguments[..]) {
                ("abs", [x]) => [below(x, value), above(x, &value.negated())].concat(),
                ("floor" | "ceiling", [x]) => below(x, &value.plus(&1.into())),
                ("max", all @ [_, _, ..]) => all.iter().flat_map(|x| below(x, value)).collect(),
                ("binomial", [x, k]) => {
                    below(x, &self.natural(value).plus(&small_exponent(k)?.into()))
                }
                (_, [x]) if GROWING.iter().any(|it| it.0 == function) => {
                    below(x, &self.natural(value).plus(&1.into()))
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    /// `max(value, 0)`.
    fn natural(&self, value: &Linear) -> Linear {
        Linear::atom(Expr::call("max", [value.expr(self.span), Expr::number(0, self.span)]))
    }

    /// The floor of a root, and 0 for that of a negative number.
    fn root(&self, value: &Linear, degree: i64) -> Linear {
        let value = self.natural(&value.rounded(true, &self.integers, self.span)).expr(self.span);
        let root = match degree {
            2 => Expr::call("sqrt", [value]),
            _ => value.power(Expr::product([
                Expr::number(1, self.span),
                Expr::number(degree, self.span).reciprocal(),
            ])),
        };
        Linear::atom(Expr::call("floor", [root]))
    }

    /// A formula with no open unknown that is never above `form`.
    fn lowest(&self, form: &Linear) -> Option<Linear> {
        let by_terms = |form: &Linear| {
            let (open, fixed) = form.split(|atom| self.is_open(atom));
            open.terms.iter().try_fold(fixed, |sum, (scale, atom)| {
                let end = match atom.name() {
                    Some(name) => self.known.get(&(name, scale.sign().is_lt()))?.clone(),
                    None => self.least_of_atom(atom).filter(|_| scale.sign().is_gt())?.into(),
                };
                Some(sum.plus(&end.times(scale)))
            })
        };
        by_terms(form).or_else(|| by_terms(&Quadratic::within(form, &self.open)?.rest))
    }

    /// A number that is never above `form`.
    pub fn least(&self, form: &Linear) -> Option<Ratio> {
        form.terms.iter().try_fold(form.constant.clone(), |sum, (scale, atom)| {
            Some(&sum + &(scale * &self.least_of_atom(atom).filter(|_| scale.sign().is_gt())?))
        })
    }

    fn least_of_atom(&self, atom: &Expr) -> Option<Ratio> {
        let least = |expr: &Expr| self.least(&Linear::of(expr));
        let natural = |expr: &Expr| least(expr).filter(|it| it.sign().is_ge());
        let (zero, one) = (Ratio::whole(0), Ratio::whole(1));
        match atom.kind() {
            ExprKind::Name(name) => self.known.get(&(&**name, false))?.value().cloned(),
            ExprKind::Product(all) => {
                all.iter().try_fold(one, |so_far, it| Some(&so_far * &natural(it)?))
            }
            ExprKind::Power { base, exponent } => match (natural(base), small_exponent(exponent)) {
                (Some(base), Some(_)) => Some(if base < one { zero } else { base }),
                (Some(base), None) => {
                    Some(if base >= one && natural(exponent).is_some() { one } else { zero })
                }
                (None, degree) => (degree? % 2 == 0).then_some(zero),
            },
            ExprKind::Call { name, arguments } => match (&**name, &arguments[..]) {
                ("abs", _) => Some(zero),
                ("floor" | "ceiling", [x]) => Some(least(x)?.floor().into()),
                ("binomial", [x, _]) => natural(x).map(|_| zero),
                (_, [x]) => {
                    let (_, least) = GROWING.iter().find(|it| it.0 == name)?;
                    natural(x).map(|_| Ratio::whole(*least))
                }
                _ => None,
            },
            _ => None,
        }
    }
}

fn small_exponent(exponent: &Expr) -> Option<i64> {
    exponent.literal()?.small().filter(|it| (1..=MOST_EXPONENT).contains(it))
}
