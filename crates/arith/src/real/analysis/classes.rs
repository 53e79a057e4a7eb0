//! A function of an integer, on each class of residues. There `floor(k/3)`, `(-1)^floor(k/2)` and
//! `sin(Pi*k/4)` are smooth.

use super::function::{Function, Node, Operation};
use crate::failure::Result;
use crate::num::{Int, Ratio};
use crate::real::Number;

const LONGEST_PERIOD: i64 = 240;

/// What stands in the way of an expansion on a class.
#[derive(Clone, Copy, Default)]
struct Left {
    /// A finer class, by this factor, would remove a floor or a sine.
    factor: Option<i64>,
    alternates: bool,
}

impl Function {
    /// The periods that are worth trying, the best first. An even one makes `1/(k + (-1)^k)` smooth.
    /// An odd one keeps the sign as a factor, so that no inexact terms have to cancel.
    pub(super) fn periods(&self) -> Result<Vec<i64>> {
        let mut period = 1;
        loop {
            let left = self.on_class(period, 0)?.left();
            match left.factor.map(|factor| factor * period) {
                Some(longer @ ..=LONGEST_PERIOD) => period = longer,
                _ if left.alternates => return Ok(vec![2 * period, period]),
                _ => return Ok(vec![period]),
            }
        }
    }

    /// At `period*j + residue`, as a function of the integer j.
    pub(super) fn on_class(&self, period: i64, residue: i64) -> Result<Self> {
        let index = self.leaf(Node::Variable).times(&self.small(period))?;
        self.of(&index.plus(&self.small(residue))?)?.rebuilt(&Self::smoothed)
    }

    /// Whether it is a polynomial with integer coefficients.
    pub fn is_integral(&self) -> bool {
        self.polynomial().is_some_and(|terms| terms.iter().all(|it| matches!(it, Number::Int(_))))
    }

    fn smoothed(self) -> Result<Self> {
        match self.node() {
            Node::Sum(..) if let Some(terms @ ([] | [_])) = self.polynomial().as_deref() => {
                Ok(self.constant(terms.first().cloned().unwrap_or(Number::ZERO)))
            }
            Node::Apply(Operation::Floor, x) if let Some((start, _)) = x.with_whole_steps() => {
                x.plus(&self.constant(Number::from(start.floor()?).minus(&start)?))
            }
            Node::Apply(Operation::SinPi, x) if let Some((start, sign)) = x.with_whole_steps() => {
                self.constant(start).apply(Operation::SinPi)?.times(&sign)
            }
            Node::Power(base, exponent)
                if let Some(base) = base.as_constant()
                    && base.sign().is_ok_and(|sign| sign.is_lt()) =>
            {
                let sign = match exponent.with_whole_steps() {
                    Some((start, sign)) => {
                        self.small(-1).pow(&self.constant(start))?.times(&sign)?
                    }
                    // The sine is 1 or -1, and a finer class may show which.
                    None => {
                        (exponent.plus(&self.constant(Ratio::HALF))?).apply(Operation::SinPi)?
                    }
                };
                sign.times(&self.constant(base.abs()?).pow(exponent)?)
            }
            _ => Ok(self),
        }
    }

    /// For a polynomial whose other coefficients are integers: its constant term c, and
    /// (-1)^(self - c).
    fn with_whole_steps(&self) -> Option<(Number, Self)> {
        let mut terms = self.polynomial()?.into_iter();
        let start = terms.next().unwrap_or(Number::ZERO);
        let is_odd = terms.try_fold(false, |is_odd, term| match term {
            Number::Int(term) => Some(is_odd != term.is_odd()),
            _ => None,
        })?;
        Some((start, if is_odd { self.leaf(Node::Alternation) } else { self.small(1) }))
    }

    fn left(&self) -> Left {
        let both = |a: Left, b: Left| Left {
            factor: a.factor.or(b.factor),
            alternates: a.alternates || b.alternates,
        };
        match self.node() {
            Node::Constant(_) | Node::Variable | Node::Between(..) => Left::default(),
            Node::Alternation => Left { factor: None, alternates: true },
            Node::Sum(a, b) | Node::Product(a, b) | Node::Power(a, b) => both(a.left(), b.left()),
            Node::Apply(Operation::Floor | Operation::SinPi, x) => {
                both(Left { factor: x.denominator(), alternates: false }, x.left())
            }
            Node::Apply(_, x) | Node::Running { last: x, .. } => x.left(),
        }
    }

    /// The common one of a polynomial's coefficients but the first, if it is small and not 1.
    fn denominator(&self) -> Option<i64> {
        let common = self
            .polynomial()?
            .iter()
            .skip(1)
            .try_fold(Int::ONE, |common, term| common.lcm(term.rational()?.denominator()).ok());
        common?.small().filter(|common| (2..=LONGEST_PERIOD).contains(common))
    }
}
