//! The nodes whose coefficient is a multiple of one coefficient of another.

use super::{Affine, NodeId, Step, Work};
use crate::num::Int;
use crate::real::Number;
use crate::series::graph::{Basis, Coefficient, declined};

pub enum Mapping {
    Derivative,
    /// Its constant term is there from the start.
    Integral,
    /// f(c*y).
    Dilation(Number),
    /// By a constant that is no fraction.
    Quotient(Coefficient),
}

impl Mapping {
    pub(super) fn next(&self, source: NodeId, work: &Work<'_>) -> Step<Affine> {
        let term = |index: usize| work.through(source, index).map(|terms| terms.affine(index));
        let n = work.index;
        Ok(match (self, work.basis) {
            (Self::Derivative, Basis::Exponential) => term(n + 1)?,
            (Self::Derivative, Basis::Ordinary) => term(n + 1)?.times(&Int::from(n + 1).into())?,
            (Self::Integral, Basis::Exponential) => term(n - 1)?,
            (Self::Integral, Basis::Ordinary) => term(n - 1)?.over(n.into())?,
            (Self::Dilation(factor), _) => term(n)?.times(&factor.pow(&n.into())?)?,
            (Self::Quotient(Coefficient::Number(divisor)), _) => {
                term(n)?.times(&divisor.inverse()?)?
            }
            (Self::Quotient(divisor), _) => match term(n)? {
                Affine { value, slope } if slope.is(0) => {
                    Affine { value: value.quotient(divisor)?, slope }
                }
                _ => return Err(declined().into()),
            },
        })
    }
}
