//! Sums of long products, such as Sum_{k=0..n} binomial(n,k)*k^(n - k)/k!.
//!
//! The loops and the short factors run on machine integers, and give the `rows`. The powers,
//! factorials and binomial coefficients are [`arith::math::Atom`]s. A `strand` is a product of atoms that comes by a
//! few short factors from its value in the last term, or in an earlier sum. The interpreter computes
//! the other factors, once each if they have only the index or only outer variables.
//!
//! # Complexity
//! With one strand, a few passes over the digits for each term. It keeps a value for each index.

mod layout;
mod rows;
mod strand;
mod summand;
#[cfg(test)]
mod tests;

use arith::failure::Result;
use arith::num::Int;
use arith::real::Number;

use self::summand::Summand;
use super::{Outcome, Way};
use crate::eval::{Folding, Interpreter};
use crate::statement::{Expr, Fold, Node, Statement};

/// The terms of the body, each summed by itself.
pub struct LongSum(Vec<Summand>);

/// Each with whether it is subtracted.
fn terms_of(body: &Expr) -> Vec<(&Expr, bool)> {
    match &body.node {
        Node::Sum(terms) => terms.iter().map(|term| (&term.expr, term.is_inverse)).collect(),
        _ => vec![(body, false)],
    }
}

impl LongSum {
    pub fn of(statement: &Statement, folding: Folding<'_>) -> Option<Self> {
        let terms = (folding.fold == Fold::Sum).then(|| terms_of(folding.body))?.into_iter();
        let summands = terms.map(|(body, _)| Summand::of(statement, Folding { body, ..folding }));
        summands.collect::<Option<_>>().map(Self)
    }

    /// Whether its terms may well be integers that are shorter without a common denominator.
    pub fn is_quotient_of_factorials(&self) -> bool {
        matches!(&self.0[..], [only] if only.is_quotient_of_factorials())
    }
}

impl Way for LongSum {
    fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome> {
        let (mut top, mut bottom) = (Number::ZERO, Int::ONE);
        for (summand, (body, is_subtracted)) in self.0.iter_mut().zip(terms_of(of.body)) {
            let (part, divisor) = match summand.total(interpreter, Folding { body, ..of })? {
                Outcome::Quotient(part, divisor) => (part, divisor),
                declined => return Ok(declined),
            };
            let (old, new) =
                (top.times(&divisor.clone().into())?, part.times(&bottom.clone().into())?);
            top = if is_subtracted { old.minus(&new) } else { new.plus(&old) }?;
            bottom = bottom.times(&divisor)?;
        }
        Ok(Outcome::Quotient(top, bottom))
    }

    fn method(&self) -> Option<&'static str> {
        let reuses = self.0.iter().any(Summand::reuses_earlier_sums);
        reuses.then_some("sums whose powers and factorials come from those of an earlier sum")
    }
}
