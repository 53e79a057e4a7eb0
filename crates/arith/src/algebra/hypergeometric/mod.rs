//! Hypergeometric terms in n and k, and the recurrences of their sums over k.

mod boundary;
mod line;
mod linear;
mod telescoping;

pub use self::linear::Linear;

use self::line::Line;
use super::{Effort, Factored, Multivariate, OrUnfit, Polynomial, Recurrence, Result};
use crate::num::Ratio;

#[derive(Clone, Debug)]
pub enum Factor {
    /// m*(m - step)*(m - 2*step)*..., where the step divides both slopes of m. It has no value below
    /// 1 - step.
    Factorial {
        argument: Linear,
        step: i64,
    },
    /// For arguments of any sign, as [`crate::math::combinatorics::binomial`] has it.
    Binomial(Linear, Linear),
    /// The base is not 0.
    Power(Ratio, Linear),
    Linear(Linear),
}

/// A polynomial, with x for n and variable 0 for k, times each factor to its exponent.
#[derive(Clone, Debug)]
pub struct Hypergeometric {
    pub polynomial: Multivariate,
    pub factors: Vec<(Factor, i64)>,
}

/// The sum of a term over the integers k at which neither limit is negative.
#[derive(Clone, Debug)]
pub struct HypergeometricSum {
    pub term: Hypergeometric,
    /// The first rises with k, and the second falls.
    pub limits: [Linear; 2],
}

impl Factor {
    /// The factorials that it has or acts like: each argument, step and exponent.
    fn factorials(&self) -> Vec<(Linear, i64, i64)> {
        match *self {
            Self::Factorial { argument, step } => vec![(argument, step, 1)],
            Self::Binomial(top, bottom) => {
                vec![(top, 1, 1), (bottom, 1, -1), (top.minus(bottom), 1, -1)]
            }
            Self::Power(..) | Self::Linear(_) => Vec::new(),
        }
    }

    /// Forms that are never 0 where it has a value. While none changes its sign, it keeps its ratio.
    fn borders(&self) -> Vec<Linear> {
        let edge = |(argument, step, _): (Linear, i64, i64)| argument.scaled(2).plus(2 * step - 1);
        match self {
            Self::Linear(form) => vec![*form],
            _ => self.factorials().into_iter().map(edge).collect(),
        }
    }
}

impl Hypergeometric {
    /// What the factors are multiplied by when n and k move by so much. By the reflection formula,
    /// it is the same on all sides of their borders.
    fn ratio(&self, [n, k]: [i64; 2], effort: &Effort) -> Result<Factored<Linear>> {
        let mut product = Factored::one();
        for (factor, exponent) in &self.factors {
            let mut ratio = Factored::one();
            for (argument, step, sign) in factor.factorials() {
                ratio.include_run(argument, argument.moved(n, k), step, sign, effort)?;
            }
            match factor {
                Factor::Power(base, form) => {
                    let times = form.moved(n, k).constant - form.constant;
                    ratio = ratio.times(&Factored::constant(base.clone()), times, effort)?;
                }
                Factor::Linear(form) => {
                    ratio.include_form(form.moved(n, k), 1)?;
                    ratio.include_form(*form, -1)?;
                }
                Factor::Factorial { .. } | Factor::Binomial(..) => {}
            }
            product = product.times(&ratio, *exponent, effort)?;
        }
        Ok(product)
    }

    /// For a term without k: polynomials with bottom(n)*t(n) = top(n)*t(n-1), and an n from which
    /// that holds and the term has a value.
    pub fn ratio_in_n(&self, effort: &Effort) -> Result<([Polynomial; 2], i64)> {
        let mut line = Line::new(1, 0);
        line.value(self, [[1, -1], [0, 0]], effort)?;
        line.value(self, [[1, 0], [0, 0]], effort)?;
        let [bottom, top] = self.ratio([-1, 0], effort)?.fraction(effort)?;
        let polynomial = self.polynomial.in_x().or_unfit()?;
        let bottom = bottom.times(&polynomial.at_line(1, -1, effort)?, effort)?;
        Ok(([top.times(polynomial, effort)?, bottom], line.first_n()))
    }
}

impl HypergeometricSum {
    /// Recurrences that take turns: the one for n is at n modulo their number. From its start on,
    /// every term of the sum has a value.
    pub fn recurrences(&self, effort: &Effort) -> Result<Vec<Recurrence>> {
        let slopes = boundary::slopes(self)?;
        let telescoper = telescoping::telescoper(&self.term, effort)?;
        boundary::recurrences(self, &telescoper, &slopes, effort)
    }
}
