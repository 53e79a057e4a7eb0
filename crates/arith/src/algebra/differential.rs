//! Linear differential equations with polynomial coefficients, and the recurrences of their series.

use super::relation::{Column, relation};
use super::{Declined, Effort, Element, Extension, Multivariate, OrUnfit};
use super::{Polynomial, Recurrence, Result};
use crate::num::{Int, ToIndex};

/// The sum over k of `operator[k]` times the k-th derivative is `right`.
#[derive(Clone, Debug, PartialEq)]
pub struct DifferentialEquation {
    pub operator: Vec<Polynomial>,
    pub right: Polynomial,
}

impl DifferentialEquation {
    /// The derivatives of a function stay within the span of a few monomials, so they soon depend
    /// on each other and on 1. For algebraic functions, this is the method of Cockle and Comtet.
    pub fn of(function: &Element, extension: &Extension<'_>) -> Result<Self> {
        let effort = extension.effort;
        if let Some([top, bottom]) = function.rational() {
            return Ok(Self { operator: vec![bottom.clone()], right: top.clone() });
        }
        let images = extension.closure(&function.top, |it| extension.derivative(it))?;
        // Each derivative has at most one more factor q in its denominator than the last.
        let (first, slope) = (&function.bottom, function.bottom.derivative());
        let poles = first.over(&first.gcd(&slope, effort)?, effort)?;
        let q = images.iter().try_fold(poles, |q, (_, image)| q.lcm(&image.bottom, effort))?;
        let over_q = |it: &Element| it.top.scaled(&q.over(&it.bottom, effort)?, effort);
        let tops = images.iter().map(|(_, image)| over_q(image)).collect::<Result<Vec<_>>>()?;
        // The logarithmic derivative of the denominator so far is rate/q.
        let mut rate = q.times(&slope, effort)?.over(first, effort)?;

        let mut last = function.top.clone();
        let mut columns = vec![
            Multivariate::one().into(),
            Column { entries: last.clone(), divisor: first.clone() },
        ];
        for _ in 0..images.len() {
            let factors = images.iter().map(|(it, _)| last.0.get(it).cloned().unwrap_or_default());
            let factors = factors.chain([q.clone(), rate.negated()]).map(Multivariate::from);
            let (factors, in_x) = (Vec::from_iter(factors), last.mapped(Polynomial::derivative));
            let pairs = Vec::from_iter(factors.iter().zip(tops.iter().chain([&in_x, &last])));
            let next = Multivariate::dot(&pairs, effort)?;
            let common = next.content(&q, effort)?;
            let divisor = q.over(&common, effort)?;
            rate = rate.plus(&common.times(&divisor.derivative(), effort)?);
            last = next.over(&common, effort)?;
            columns.push(Column { entries: last.clone(), divisor });
            if let Some(mut operator) = relation(&columns, effort)? {
                return Ok(Self { right: operator.remove(0).negated(), operator });
            }
        }
        Err(Declined::Unfit)
    }

    /// By differentiating the function, with none of the search that found the equation.
    pub fn is_solved_by(&self, function: &Element, extension: &Extension<'_>) -> Result<bool> {
        let of = |polynomial: &Polynomial| Element::from(Multivariate::from(polynomial.clone()));
        let (mut sum, mut derivative) = (of(&self.right.negated()), function.clone());
        for (order, coefficient) in self.operator.iter().enumerate() {
            if order > 0 {
                derivative = extension.derivative(&derivative)?;
            }
            sum = extension.plus(&sum, &extension.times(&of(coefficient), &derivative)?)?;
        }
        Ok(sum.top.is_zero())
    }

    /// The homogeneous equation of a rational function, which is short if that is a high power.
    pub fn of_fraction([top, bottom]: [&Polynomial; 2], effort: &Effort) -> Result<Self> {
        let slopes = [top.derivative().negated(), bottom.derivative()];
        let lower = Polynomial::dot(&[(&slopes[0], bottom), (top, &slopes[1])], effort)?;
        let upper = top.times(bottom, effort)?;
        let common = upper.gcd(&lower, effort)?;
        let operator = vec![lower.over(&common, effort)?, upper.over(&common, effort)?];
        Ok(Self { operator, right: Polynomial::ZERO })
    }

    /// The least power of x by which the operator multiplies.
    fn lowest_shift(&self) -> i64 {
        let parts = (0..).zip(&self.operator).filter(|(_, it)| !it.is_zero());
        parts.map(|(order, it)| it.valuation() as i64 - order).min().unwrap_or(0)
    }

    /// The recurrence of the coefficients of any Laurent series that solves it. It holds at every n,
    /// with [`Self::forcing`] on the right.
    pub fn recurrence(&self, effort: &Effort) -> Result<Recurrence> {
        let lowest = self.lowest_shift();
        let reach = self.operator.iter().map(Polynomial::degree).max().or_unfit()? as i64;
        let lags = 0..=reach - lowest;
        effort.spend((reach - lowest + 1).index(), self.operator.len().pow(2) * Effort::INT)?;
        let coefficient = |lag: i64| {
            // Horner's rule in the falling powers of n - lag.
            let mut sum: Vec<Int> = Vec::new();
            for (order, polynomial) in self.operator.iter().enumerate().rev() {
                let (root, power) = (lag + order as i64, lag + lowest + order as i64);
                let mut below =
                    usize::try_from(power).map_or(Int::ZERO, |it| polynomial.coefficient(it));
                for coefficient in &mut sum {
                    let next = &below - &(&*coefficient * root);
                    below = std::mem::replace(coefficient, next);
                }
                sum.push(below);
            }
            Polynomial::new(sum)
        };
        Recurrence::new(lags.map(coefficient).collect(), i64::MIN)
    }

    /// The right sides of the recurrence that are not 0, each after its n.
    pub fn forcing(&self) -> impl Iterator<Item = (i64, &Int)> {
        let lowest = self.lowest_shift();
        self.right.terms().map(move |(power, value)| (power as i64 - lowest, value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_equation_of_the_catalan_numbers_gives_their_recurrence() {
        let effort = Effort::ample();
        let mut extension = Extension::new(&effort);
        let [y, x] = [Multivariate::variable(0), Polynomial::of(&[0, 1]).into()];
        let square = y.pow(2, &effort).unwrap().times(&x, &effort).unwrap();
        let catalan = extension.solution(&square.plus(&y.negated()).plus(&Multivariate::one()));
        let equation = DifferentialEquation::of(&catalan.unwrap(), &extension).unwrap();
        let expected = [Polynomial::of(&[-1, -1]), Polynomial::of(&[-2, 4])];
        assert_eq!(equation.recurrence(&effort).unwrap().coefficients(), expected);
        assert_eq!(Vec::from_iter(equation.forcing()), [(0, &Int::Small(-1))]);
    }

    #[test]
    fn a_function_with_no_such_equation_is_declined() {
        let effort = Effort::ample();
        let mut extension = Extension::new(&effort);
        let exp = extension.exp(&Element::x()).unwrap();
        assert_eq!(extension.exp(&exp), Err(Declined::Unfit));
        let sum = extension.plus(&exp, &Element::whole(1)).unwrap();
        assert_eq!(extension.pow(&sum, -1), Err(Declined::Unfit));
    }
}
