//! What can be proved of an expression for all the values of some variables at once.
//!
//! This is what cuts off an infinite sum, and bounds the variables of "numbers of the form". Every
//! rule here has to be sound: to know nothing is always allowed.

mod algebra;
mod builtins;
mod kinds;
#[cfg(test)]
mod tests;

use arith::algebra::Interval;
use arith::failure::Result;
use arith::num::{Int, Ratio};
use arith::real::Number;
use arith::series::{EXACT, FAR, Series};

pub(crate) use self::algebra::Estimate;
use self::algebra::enclosure;
use self::builtins::member_of;
use super::{Interpreter, Value};
use crate::notation::with_stack;
use crate::statement::*;

/// Helpers of series are looked into up to this depth.
const DEEPEST_HELPER: usize = 8;

/// For a branch, or the body of a loop, which may never be reached. If that is undefined, the whole
/// need not be, so nothing is known.
fn if_reached<T>(estimate: Result<Option<T>>) -> Result<Option<T>> {
    estimate.or_else(|failure| if failure.is_undefined() { Ok(None) } else { Err(failure) })
}

/// What is known of a variable around a sum.
pub enum Outside {
    Series,
    Number { bounds: Interval, is_integer: bool },
}

/// The variables whose values are open.
#[derive(Default)]
pub(super) struct Open {
    slots: Slots,
    /// Those that may not be integers.
    fractions: Slots,
    values: Vec<(usize, Estimate)>,
    /// How many unknowns have been used.
    unknowns: usize,
    helper_depth: usize,
}

impl Open {
    fn set(&mut self, slot: usize, value: Estimate) {
        self.slots = self.slots.with(Slots::of(slot));
        self.values.retain(|(known, _)| *known < slot);
        self.values.push((slot, value));
    }

    fn unknown(&mut self) -> Interval {
        self.unknowns += 1;
        Interval::unknown(self.unknowns - 1)
    }
}

/// Passes on the failure to prove anything.
macro_rules! proved {
    ($estimate:expr) => {
        match $estimate {
            Some(estimate) => estimate,
            None => return Ok(None),
        }
    };
}

impl Interpreter<'_> {
    /// Bounds on the body, when the variable at `depth` goes on from `from` in steps of 1 or -1.
    pub fn bounds_from(
        &mut self,
        domain: &[Selection],
        depth: usize,
        body: &Expr,
        from: &Int,
        step: i64,
    ) -> Result<Interval> {
        let estimate = self.estimate_within(Open::default(), domain, depth, body, from, step)?;
        Ok(estimate.map_or(Interval::ANY, |estimate| estimate.constant))
    }

    pub(super) fn estimate_within(
        &mut self,
        mut open: Open,
        domain: &[Selection],
        depth: usize,
        body: &Expr,
        from: &Int,
        step: i64,
    ) -> Result<Option<Estimate>> {
        self.open_all(&domain[..depth], &mut open)?;
        let distance = open.unknown().times(&Interval::point(Ratio::whole(step)));
        open.set(
            domain[depth].variable.slot,
            Estimate::number(distance.plus(&Interval::point(from.clone().into()))),
        );
        self.open_all(&domain[depth + 1..], &mut open)?;
        self.estimate(body, &mut open)
    }

    /// The lowest power that the terms of a sum or product can still change, once the variable at
    /// `depth` has reached `from`; `None` if that may be the constant term. It holds for all the
    /// values of the variables `outside`.
    pub fn idle_order(
        &mut self,
        outside: &[Outside],
        fold: Fold,
        (domain, depth): (&[Selection], usize),
        body: &Expr,
        from: &Int,
        step: i64,
    ) -> Result<Option<i64>> {
        /// Enough to show the first terms of the parts that do not depend on the variable.
        const LENGTH: usize = 32;
        let mut open = Open::default();
        for (slot, variable) in outside.iter().enumerate() {
            let Outside::Number { bounds, is_integer } = variable else {
                self.length = LENGTH;
                self.set(slot, Series::monomial(Number::ONE, 1, self.room()));
                continue;
            };
            self.set(slot, Number::ZERO);
            open.set(slot, Estimate::number(bounds.clone()));
            if !is_integer {
                open.fractions = open.fractions.with(Slots::of(slot));
            }
        }
        let estimate = self.estimate_within(open, domain, depth, body, from, step)?;
        let is_idle = |it: &Estimate| it.constant.is(i64::from(fold == Fold::Product));
        Ok(estimate.filter(is_idle).map(|estimate| estimate.order))
    }

    /// Conditions only leave members out, so they are ignored. Returns how many there are at least.
    fn open_all(&mut self, domain: &[Selection], open: &mut Open) -> Result<i64> {
        let mut fewest = 0;
        for Selection { variable, list, condition, .. } in domain {
            let member = match list {
                List::Range { low: Some(low), high, .. } => {
                    let low = self.bounds(low, open)?;
                    let high =
                        high.as_ref().map_or(Ok(Interval::ANY), |high| self.bounds(high, open))?;
                    if domain.len() == 1 && condition.is_trivial() {
                        let is_whole = low.only().is_some_and(|low| low.integer().is_some());
                        fewest = high
                            .minus(&low)
                            .low()
                            .map_or(0, |gap| (&gap.floor() + i64::from(is_whole)).clamped());
                    }
                    low.plus(&open.unknown()).at_most(&high)
                }
                List::Function(function, _) if function.gives_integers() => member_of(*function),
                List::Members(members) if let [only] = &members[..] => self.bounds(only, open)?,
                List::Range { low: None, .. } | List::Row { .. } => Interval::ANY,
                List::Members(_)
                | List::All(_)
                | List::Trajectory { .. }
                | List::Function(..)
                | List::Comprehension(..)
                | List::Value(_) => self.unbounded(Subtree::List(list), open),
            };
            if !matches!(list, List::Range { .. })
                && !matches!(list, List::Function(it, _) if it.gives_integers())
            {
                open.fractions = open.fractions.with(Slots::of(variable.slot));
            }
            open.set(variable.slot, Estimate::number(member));
        }
        Ok(fewest)
    }

    fn bounds(&mut self, expr: &Expr, open: &mut Open) -> Result<Interval> {
        Ok(self.estimate(expr, open)?.map_or(Interval::COMPLEX, |estimate| estimate.constant))
    }

    fn estimate(&mut self, expr: &Expr, open: &mut Open) -> Result<Option<Estimate>> {
        if !expr.uses.meets(open.slots) {
            return Ok(Estimate::of(&self.value(expr)?));
        }
        self.memory.budget().check()?;
        with_stack(|| self.estimate_node(expr, open))
    }

    fn estimates(&mut self, all: &[Expr], open: &mut Open) -> Result<Option<Vec<Estimate>>> {
        all.iter().map(|expr| self.estimate(expr, open)).collect()
    }

    fn estimate_node(&mut self, expr: &Expr, open: &mut Open) -> Result<Option<Estimate>> {
        Ok(match &expr.node {
            Node::Number(number) => Some(Estimate::number(enclosure(number))),
            Node::Variable(variable) => {
                match open.values.iter().find(|(slot, _)| *slot == variable.slot) {
                    Some((_, value)) => Some(value.clone()),
                    None => Estimate::of(self.get(variable.slot)),
                }
            }
            Node::Sum(terms) => {
                let mut sum = Estimate::number(Interval::point(Ratio::ZERO));
                for Operand { is_inverse, expr } in terms {
                    let term = proved!(self.estimate(expr, open)?);
                    sum = sum.plus(&if *is_inverse {
                        Estimate { constant: term.constant.negated(), ..term }
                    } else {
                        term
                    });
                }
                Some(sum)
            }
            Node::Product(factors) => self.estimate_product(factors, open)?,
            Node::Power(parts) => {
                let bounds = proved!(self.estimates(&**parts, open)?);
                let mut power = proved!(bounds[0].pow(&bounds[1]));
                if !power.constant.is_real()
                    && bounds[0].constant.is_real()
                    && self.are_integers(vec![&parts[1]], open)?
                {
                    power.constant = power.constant.real();
                }
                Some(power)
            }
            Node::Mod(parts) => {
                let value =
                    proved!(self.estimate(&parts[0], open)?.filter(|value| value.order == EXACT));
                if value.constant.is(0) {
                    return Ok(Some(value));
                }
                let modulus = self.bounds(&parts[1], open)?;
                let residue = Interval::between(Some(Ratio::ZERO), modulus.high().cloned());
                Some(Estimate::number(if modulus.is_positive() { residue } else { Interval::ANY }))
            }
            Node::Builtin(builtin, arguments) => {
                self.estimate_builtin(*builtin, arguments, open)?
            }
            Node::Call(callee, arguments) => {
                match (proved!(self.estimates(arguments, open)?), callee) {
                    (arguments, Callee::Function(id))
                        if arguments.iter().any(|argument| argument.order != EXACT) =>
                    {
                        self.estimate_helper(*id, arguments, open)?
                    }
                    (_, Callee::Reference(_)) => Some(Estimate::number(Interval::ANY)),
                    _ => Some(Estimate::number(self.unbounded(Subtree::Expr(expr), open))),
                }
            }
            Node::Solution { function, derivatives, argument } => {
                let argument = proved!(
                    self.estimate(argument, open)?
                        .filter(|argument| argument.constant.is(0) && argument.order > 0)
                );
                let series = proved!(Estimate::of(&self.solution(*function, *derivatives)?.into()));
                Some(Estimate {
                    order: series.order.saturating_mul(argument.order).min(FAR),
                    ..series
                })
            }
            Node::If(_, parts) => {
                if_reached(self.estimates(&**parts, open))?.map(|parts| Estimate {
                    constant: parts[0].constant.hull(&parts[1].constant),
                    order: parts[0].order.min(parts[1].order),
                })
            }
            Node::Fold(fold, domain, body) => self.estimate_fold(*fold, domain, body, open)?,
            Node::Length(_) => Some(Estimate::number(Interval::ANY)),
            // Its value may be a series in another variable.
            Node::Coefficient { .. } if self.uses_series(expr, open) => None,
            Node::Search { .. }
            | Node::Last(_)
            | Node::Member(..)
            | Node::List(_)
            | Node::Coefficient { .. }
            | Node::Analytic(_) => {
                Some(Estimate::number(self.unbounded(Subtree::Expr(expr), open)))
            }
        })
    }

    fn uses_series(&self, expr: &Expr, open: &Open) -> bool {
        let mut used = open.values.iter().filter(|(slot, _)| expr.uses.meets(Slots::of(*slot)));
        self.has_series(expr.uses) || used.any(|(_, value)| value.order != EXACT)
    }

    fn estimate_product(
        &mut self,
        factors: &[Operand],
        open: &mut Open,
    ) -> Result<Option<Estimate>> {
        let (mut product, mut lost) = (Estimate::number(Interval::point(Ratio::ONE)), 0i64);
        for Operand { is_inverse, expr } in factors {
            if *is_inverse
                && !expr.uses.meets(open.slots)
                && let Value::Series(divisor) = self.value(expr)?
                && divisor.leading().is_some()
                && divisor.valuation() > 0
            {
                lost = lost.saturating_add(divisor.valuation() + 1);
                continue;
            }
            let factor = proved!(self.estimate(expr, open)?);
            product = product.times(&if *is_inverse {
                proved!(factor.mapped(factor.is_unit(), factor.constant.inverse()))
            } else {
                factor
            });
        }
        if lost == 0 || product.valuation() == EXACT {
            return Ok(Some(product));
        }
        Ok((product.valuation() > lost)
            .then(|| Estimate { order: product.order - lost, ..product }))
    }

    fn estimate_fold(
        &mut self,
        fold: Fold,
        domain: &[Selection],
        body: &Expr,
        open: &mut Open,
    ) -> Result<Option<Estimate>> {
        let outer = (open.slots, open.values.clone());
        let fewest = self.open_all(domain, open)?;
        let term = if_reached(self.estimate(body, open))?;
        (open.slots, open.values) = outer;
        let Estimate { constant, order } = proved!(term);
        let from = |least: i64| Interval::between(Some(Ratio::whole(least)), None);
        Ok(Some(match fold {
            Fold::Sum if constant.is(0) => Estimate { constant, order },
            Fold::Sum if constant.is_at_least(0) => Estimate { constant: from(0), order },
            Fold::Product if constant.is(1) => Estimate { constant, order },
            Fold::Product if constant.is(0) && fewest > 0 => Estimate {
                constant,
                order: if order == EXACT { EXACT } else { order.saturating_mul(fewest).min(FAR) },
            },
            Fold::Product if constant.is_at_least(1) => Estimate { constant: from(1), order },
            _ => Estimate { constant: Interval::unbounded(constant.is_real()), order },
        }))
    }

    fn estimate_helper(
        &mut self,
        id: FunctionId,
        arguments: Vec<Estimate>,
        open: &Open,
    ) -> Result<Option<Estimate>> {
        let Body::Rules(rules) = &self.statement.functions[id].body else { return Ok(None) };
        let [rule] = &rules[..] else { return Ok(None) };
        if open.helper_depth > DEEPEST_HELPER
            || !rule.patterns.iter().all(|pattern| matches!(pattern, Pattern::Any(_)))
        {
            return Ok(None);
        }
        // Its unknowns must not be confused with later ones, so none of them leaves here.
        let mut inner = Open {
            unknowns: open.unknowns,
            helper_depth: open.helper_depth + 1,
            ..Open::default()
        };
        arguments.into_iter().enumerate().for_each(|(slot, argument)| inner.set(slot, argument));
        inner.fractions = inner.slots;
        let value = self.in_frame(|this| this.estimate(&rule.values[0], &mut inner))?;
        Ok(value.map(|value| Estimate { constant: value.constant.hull(&value.constant), ..value }))
    }
}
