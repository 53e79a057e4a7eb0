//! Small polynomials with fractions for coefficients, as the expressions of a statement are.

use super::multivariate::{MOST_VARIABLES, by_squaring};
use super::{Effort, Multivariate, OrUnfit, Polynomial};
use crate::num::{Budget, Int, Ratio};

/// Variable 0 is x, and the others are the further ones of a [`Multivariate`].
pub(super) const VARIABLES: usize = MOST_VARIABLES + 1;

/// A product past these is declined.
const HIGHEST_DEGREE: usize = 64;
const MOST_TERMS: usize = 100;
const MOST_STEPS: u64 = 1 << 26;

/// So is a power with coefficients that may be longer than this.
const MOST_BITS: u64 = 1 << 12;

/// The exponent of each variable.
pub(super) type Powers = [usize; VARIABLES];

/// In lowest terms, with a positive denominator.
#[derive(Clone, Debug, PartialEq)]
pub struct RationalPolynomial {
    top: Multivariate,
    bottom: Int,
}

impl RationalPolynomial {
    pub fn constant(value: &Ratio) -> Self {
        let top = Polynomial::constant(value.numerator().clone()).into();
        Self { top, bottom: value.denominator().clone() }
    }

    pub fn whole(value: i64) -> Self {
        Self::constant(&Ratio::whole(value))
    }

    pub fn x() -> Self {
        Self { top: Polynomial::of(&[0, 1]).into(), bottom: Int::ONE }
    }

    /// `None` if there are not so many.
    pub fn variable(number: usize) -> Option<Self> {
        match number {
            0 => Some(Self::x()),
            1..VARIABLES => {
                Some(Self { top: Multivariate::variable(number - 1), bottom: Int::ONE })
            }
            _ => None,
        }
    }

    fn reduced(top: Multivariate, bottom: Int) -> Self {
        let common = top.0.values().fold(bottom.clone(), |common, it| it.content(common));
        if common.is(1) {
            return Self { top, bottom };
        }
        let divided = |it: &Polynomial| {
            Polynomial::new(it.coefficients().iter().map(|c| c.div_floor(&common)).collect())
        };
        Self { top: top.mapped(divided), bottom: bottom.div_floor(&common) }
    }

    pub fn denominator(&self) -> &Int {
        &self.bottom
    }

    /// `None` if it has another variable than x.
    pub fn numerator(&self) -> Option<&Polynomial> {
        self.top.in_x()
    }

    /// Those of the numerator that are not 0.
    pub(super) fn terms(&self) -> impl Iterator<Item = (Powers, &Int)> {
        self.top.0.iter().flat_map(|(further, in_x)| {
            in_x.terms().map(|(power, coefficient)| {
                let exponent =
                    |i: usize| i.checked_sub(1).map_or(power, |i| further[i].unsigned_abs().into());
                (std::array::from_fn(exponent), coefficient)
            })
        })
    }

    /// In all its variables together.
    pub fn degree(&self) -> usize {
        self.terms().map(|(powers, _)| powers.iter().sum()).max().unwrap_or(0)
    }

    /// In each variable.
    pub(super) fn degrees(&self) -> Powers {
        self.terms().fold(Powers::default(), |most, (powers, _)| {
            std::array::from_fn(|i| most[i].max(powers[i]))
        })
    }

    /// Of the product of these variables.
    pub fn coefficient(&self, variables: &[usize]) -> Ratio {
        let wanted: Powers =
            std::array::from_fn(|i| variables.iter().filter(|&&it| it == i).count());
        let found = self.terms().find(|(powers, _)| *powers == wanted);
        found.and_then(|(_, top)| Ratio::new(top, &self.bottom).ok()).unwrap_or(Ratio::ZERO)
    }

    pub fn as_constant(&self) -> Option<Ratio> {
        let top = self.numerator().filter(|top| top.degree() == 0)?;
        Ratio::new(&top.leading(), &self.bottom).ok()
    }

    pub fn plus(&self, other: &Self) -> Self {
        if self.bottom == other.bottom {
            return Self::reduced(self.top.plus(&other.top), self.bottom.clone());
        }
        let part = |a: &Self, b: &Self| a.top.mapped(|it| it.scaled(&b.bottom));
        Self::reduced(part(self, other).plus(&part(other, self)), &self.bottom * &other.bottom)
    }

    pub fn negated(&self) -> Self {
        Self { top: self.top.negated(), bottom: self.bottom.clone() }
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    pub fn scaled(&self, factor: &Ratio) -> Self {
        let top = self.top.mapped(|it| it.scaled(factor.numerator()));
        Self::reduced(top, &self.bottom * factor.denominator())
    }

    /// `None` if it is not small.
    pub fn times(&self, other: &Self) -> Option<Self> {
        match (self.as_constant(), other.as_constant()) {
            (Some(factor), _) => return Some(other.scaled(&factor)),
            (_, Some(factor)) => return Some(self.scaled(&factor)),
            _ => {}
        }
        let top = self.top.times(&other.top, &Effort::new(MOST_STEPS, &Budget::default())).ok()?;
        let product = Self::reduced(top, &self.bottom * &other.bottom);
        let is_low = product.degrees().iter().all(|&degree| degree <= HIGHEST_DEGREE);
        (is_low && product.terms().count() <= MOST_TERMS).then_some(product)
    }

    /// `None` if it is not small.
    pub fn pow(&self, exponent: u64) -> Option<Self> {
        let bits = self.terms().map(|(_, it)| it.bits()).fold(self.bottom.bits(), u64::max);
        (bits.saturating_mul(exponent) <= MOST_BITS).then_some(())?;
        by_squaring(self, exponent, Self::whole(1), |a, b| a.times(b).or_unfit()).ok()
    }

    /// Whether it is an integer wherever its variables are, as k*(k+1)/2 is. It is if it is so on a
    /// grid with one more point on each axis than the degree there.
    pub fn is_integer_valued(&self) -> bool {
        const MOST_POINTS: u64 = 1000;
        let sides = self.degrees().map(|degree| degree as u64 + 1);
        let top = |point: u64| {
            self.terms().fold(Int::ZERO, |sum, (powers, coefficient)| {
                let (mut term, mut rest) = (coefficient.clone(), point);
                for (power, side) in powers.into_iter().zip(sides) {
                    let x = Int::from(rest % side);
                    (term, rest) = ((0..power).fold(term, |term, _| &term * &x), rest / side);
                }
                &sum + &term
            })
        };
        let points = sides.iter().product();
        self.bottom.is(1)
            || points <= MOST_POINTS && (0..points).all(|point| self.bottom.divides(&top(point)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_binomial_theorem_holds_in_lowest_terms() {
        let [x, y] = [0, 3].map(|number| RationalPolynomial::variable(number).unwrap());
        let power = x.scaled(&Ratio::HALF).minus(&y).pow(4).unwrap();
        let coefficients = [[0, 0, 0, 0], [0, 0, 0, 3], [0, 3, 0, 3], [1, 0, 0, 0]];
        assert_eq!(
            coefficients.map(|it| power.coefficient(&it).to_string()),
            ["1/16", "-1/2", "3/2", "0"]
        );
        assert_eq!(power.minus(&power), RationalPolynomial::whole(0));
        assert_eq!((power.degree(), x.pow(65)), (4, None));
    }

    #[test]
    fn a_polynomial_may_have_whole_values_and_no_whole_coefficients() {
        let x = RationalPolynomial::x();
        let is_whole = |divisor| {
            x.pow(5)
                .unwrap()
                .minus(&x)
                .scaled(&Ratio::whole(divisor).inverse().unwrap())
                .is_integer_valued()
        };
        assert_eq!([4, 7, 30, 60].map(is_whole), [false, false, true, false]);
    }
}
