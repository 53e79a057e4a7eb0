//! Sums such as Sum_{k=1..n} f(k, floor(n/k)), whose terms have the outer variables only in rounded
//! quotients. As n rises, only the terms in which a quotient changes are computed again.
//!
//! # Complexity
//! For floor(n/k), one term for each divisor of n. It keeps all the terms of the last sum.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use arith::failure::Result;
use arith::num::{Int, ToIndex};
use arith::real::Number;

use super::parts::{differs_only_in_length, factors, fraction, may_keep_values};
use super::{Outcome, Way};
use crate::eval::{Folding, Interpreter, Value, room_to_keep};
use crate::plan::machine::{Compiler, Frame, IntExpr};
use crate::statement::{Builtin, Expr, Node, Rounding, Slots, Statement};

/// A change of one term takes about as long as so many rounds of a plain loop.
const ROUNDS_A_CHANGE: u64 = 4;

/// So many changes are allowed beyond those that have paid, and so many for each term of the longest sum.
const CREDIT: u64 = 1 << 13;
const CREDIT_A_TERM: u64 = 8;

pub struct QuotientSum {
    quotients: Vec<Quotient>,
    /// The body, if it has a form on machine integers.
    body: Option<IntExpr>,
    frame: Frame,
    last: LastSum,
    /// The terms that it has computed, those that a plain loop would have, and the most in one sum.
    changes: u64,
    rounds: u64,
    longest: u64,
}

/// floor(top/bottom). Only the top has outer variables, and only the bottom has the index.
struct Quotient {
    top: IntExpr,
    bottom: IntExpr,
}

#[derive(Default)]
struct LastSum {
    total: Option<Number>,
    terms: Vec<Number>,
    tops: Vec<i64>,
    /// For each quotient: the top at which it next changes in each term, with the term's place.
    changes: Vec<BinaryHeap<Reverse<(i64, usize)>>>,
    bytes: usize,
}

/// The floors and ceilings in the body that have outer variables, if it is such a sum.
pub fn quotients<'a>(statement: &Statement, of: Folding<'a>) -> Option<Vec<&'a Expr>> {
    let is_quotient = |expr: &Expr| {
        rounded(expr).is_some_and(|(_, quotient)| {
            factors(quotient).iter().all(|factor| match factor.exponent {
                1 => !of.has_own_variable(factor.expr),
                exponent => exponent < 0 && !of.has_outer_variable(factor.expr),
            })
        }) && of.has_own_variable(expr)
            && (of.first_slot() + 1..64).all(|inner| !expr.uses.meets(Slots::of(inner)))
    };
    of.summed_range()
        .filter(|range| may_keep_values(statement) && differs_only_in_length(range))?;
    let mut found = Vec::from_iter(of.body.nodes_through(|expr| !is_quotient(expr)));
    found.retain(|expr| {
        of.has_outer_variable(expr) && (is_quotient(expr) || matches!(expr.node, Node::Variable(_)))
    });
    (!found.is_empty() && found.iter().all(|expr| is_quotient(expr))).then_some(found)
}

/// Whether it is rounded up, and what is rounded.
fn rounded(expr: &Expr) -> Option<(bool, &Expr)> {
    let Node::Builtin(Builtin::Rounding(way @ (Rounding::Floor | Rounding::Ceiling)), inner) =
        &expr.node
    else {
        return None;
    };
    Some((*way == Rounding::Ceiling, inner.first()?))
}

impl Quotient {
    /// A ceiling of t/b changes where the floor of (t - 1)/b does.
    fn of(expr: &Expr, compiler: &mut Compiler<'_>) -> Option<Self> {
        let (is_ceiling, quotient) = rounded(expr)?;
        let (mut top, mut bottom) = (IntExpr::ONE, IntExpr::ONE);
        for factor in factors(quotient) {
            let value = compiler.integer(factor.expr)?;
            match factor.exponent {
                1 => top = top.times(value),
                exponent => bottom = bottom.times(value.raised(-exponent)),
            }
        }
        Some(Self { top: top.plus(IntExpr::Constant(is_ceiling.into()), true), bottom })
    }

    fn next_change(&self, top: i64, frame: &mut Frame) -> Option<i64> {
        let bottom = self.bottom.value::<i64>(frame).filter(|&bottom| bottom > 0)?;
        top.checked_add(bottom - top.rem_euclid(bottom))
    }
}

impl QuotientSum {
    pub fn of(statement: &Statement, folding: Folding<'_>) -> Option<Self> {
        let mut compiler = Compiler::new(statement, None, folding.first_slot() + 1);
        let found = quotients(statement, folding)?.into_iter();
        Some(Self {
            quotients: found.map(|it| Quotient::of(it, &mut compiler)).collect::<Option<_>>()?,
            body: compiler.integer(folding.body),
            frame: Frame::default(),
            last: LastSum::default(),
            changes: 0,
            rounds: 0,
            longest: 0,
        })
    }

    /// Computes the term at this place again, with its index in the frame. `None` unless it is a fraction.
    fn renew(
        &mut self,
        sum: &mut LastSum,
        place: usize,
        interpreter: &mut Interpreter<'_>,
        of: Folding<'_>,
    ) -> Result<Option<()>> {
        interpreter.budget().check()?;
        let index = self.frame.variables[of.first_slot()];
        let term = match self.body.as_ref().and_then(|body| body.either_width(&mut self.frame)) {
            Some(term) => Int::from(term).into(),
            None => {
                interpreter.set(of.first_slot(), Value::small(index));
                let Some(term) = fraction(interpreter.value(of.body)?) else { return Ok(None) };
                term
            }
        };
        let old = std::mem::replace(&mut sum.terms[place], term);
        let change = sum.terms[place].minus(&old)?;
        sum.total = Some(sum.total.as_ref().unwrap_or(&Number::ZERO).plus(&change)?);
        sum.bytes = sum.bytes + sum.terms[place].heap_bytes() - old.heap_bytes();
        self.changes += 1;
        Ok((sum.bytes <= room_to_keep(interpreter.budget()).index()).then_some(()))
    }

    /// Brings the sum up to these tops, which are not below its own, and to this many terms.
    fn advance(
        &mut self,
        sum: &mut LastSum,
        (low, count): (i64, usize),
        interpreter: &mut Interpreter<'_>,
        of: Folding<'_>,
    ) -> Result<Option<()>> {
        for place in sum.terms.len()..count {
            sum.terms.push(Number::ZERO);
            if interpreter.passes(&of.domain[0], Value::small(low + place as i64))? {
                sum.changes.iter_mut().for_each(|heap| heap.push(Reverse((i64::MIN, place))));
            }
        }
        for which in 0..self.quotients.len() {
            let top = sum.tops[which];
            while let Some(&Reverse((change, place))) = sum.changes[which].peek()
                && change <= top
            {
                self.frame.variables[of.first_slot()] = low + place as i64;
                let next = self.quotients[which].next_change(top, &mut self.frame);
                let (Some(next), Some(())) = (next, self.renew(sum, place, interpreter, of)?)
                else {
                    return Ok(None);
                };
                if let Some(mut first) = sum.changes[which].peek_mut() {
                    *first = Reverse((next, place));
                }
            }
        }
        Ok(Some(()))
    }
}

impl Way for QuotientSum {
    fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome> {
        self.frame.budget.clone_from(interpreter.budget());
        let members = interpreter.members(&of.domain[0].list)?;
        let (Some((low, _)), Some(count @ 1..), Some(())) =
            (members.small_ends(), members.left(), of.fill(&mut self.frame, interpreter))
        else {
            return Ok(Outcome::NotNow);
        };
        let is_first = self.rounds == 0;
        (self.rounds, self.longest) = (self.rounds.saturating_add(count), self.longest.max(count));
        let bytes = count.saturating_mul((size_of::<Number>() + 16 * self.quotients.len()) as u64);
        let paid = self.rounds / ROUNDS_A_CHANGE;
        if self.changes > CREDIT_A_TERM.saturating_mul(self.longest).saturating_add(CREDIT + paid) {
            return Ok(Outcome::Never);
        }
        // One sum by itself is quicker in a plain loop.
        if is_first || bytes > 2 * room_to_keep(interpreter.budget()) {
            return Ok(Outcome::NotNow);
        }
        let tops = self.quotients.iter().map(|it| it.top.value::<i64>(&mut self.frame));
        let Some(tops) = tops.collect::<Option<Vec<_>>>() else { return Ok(Outcome::NotNow) };
        // A failure leaves no sum that is half changed.
        let mut sum = std::mem::take(&mut self.last);
        if sum.terms.len() > count.index() || sum.tops.iter().zip(&tops).any(|(old, new)| old > new)
        {
            sum = LastSum::default();
        }
        sum.changes.resize_with(tops.len(), BinaryHeap::new);
        sum.tops = tops;
        if self.advance(&mut sum, (low, count.index()), interpreter, of)?.is_none() {
            return Ok(Outcome::Never);
        }
        self.last = sum;
        Ok(Outcome::Total(self.last.total.clone().unwrap_or(Number::ZERO)))
    }

    fn method(&self) -> Option<&'static str> {
        Some("a sum in which only the terms whose quotients change are computed again")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::shortcuts::testing::{assert_takes_none, gaps};

    #[test]
    fn it_gives_every_sum_after_the_first() {
        for sum in [
            "Sum_{k=1..n} floor(n/k)",
            "Sum_{k=1..n} mu(k)*(floor(3*n/k)^2 - floor((n - 40)/(2*k - 1)))",
            "Sum_{k=1..2*n, k odd} k^ceiling(n/k)/(k + 1)",
            "Sum_{k=-2..n} ceiling((n - 9)/(k + 3)^2)*2^(k + 70)",
            "Sum_{k=1..20} floor(prime(n)/prime(k))",
            "Sum_{k=1..n} Product_{j=1..floor(n/k)} (j + k)",
        ] {
            assert_eq!(gaps(sum, QuotientSum::of), Some(vec![1]), "{sum}");
        }
    }

    #[test]
    fn it_takes_no_sum_that_has_n_anywhere_else() {
        let sums = [
            "Sum_{k=1..n} floor(n/k)^n",
            "Sum_{k=1..n} floor(n/(n + k))",
            "Sum_{k=1..n} floor(n*k/7)",
            "Sum_{k=1..n, gcd(k, n) = 1} floor(n/k)",
            "Sum_{k=n..2*n} floor(n/k)",
            "Sum_{k=1..n} Product_{j=1..3} floor(n/(j*k))",
        ];
        assert_takes_none(&sums, QuotientSum::of);
    }

    #[test]
    fn a_divisor_that_is_not_positive_ends_it() {
        assert_eq!(gaps("Sum_{k=1..n} floor(n/(9 - 2*k))", QuotientSum::of).unwrap()[..2], [1, 5]);
    }
}
