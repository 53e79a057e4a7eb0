//! Bounds on a value that depends on variables of which only the ranges are known.

mod least;

use std::cmp::Ordering;

use super::RationalPolynomial;
use crate::num::{Int, Ratio};

/// A bound on a power is weakened to about this size.
const MOST_BITS: u64 = 1 << 17;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum End {
    Below,
    At(Ratio),
    Above,
}

use End::{Above, At, Below};

#[derive(Clone, Debug)]
pub struct Interval {
    low: End,
    high: End,
    /// If not, the value may be complex, and the ends bound its real part.
    is_real: bool,
    /// The value itself. It shows that k^2 - k grows, which the ends alone cannot.
    polynomial: Option<RationalPolynomial>,
}

impl End {
    fn sign(&self) -> Ordering {
        self.cmp(&At(Ratio::ZERO))
    }

    fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (At(a), At(b)) => At(a + b),
            (At(_), open) | (open, _) => open.clone(),
        }
    }

    fn times(&self, other: &Self) -> Self {
        match (self, other, self.sign() as i8 * other.sign() as i8) {
            (At(a), At(b), _) => At(a * b),
            (.., 0) => At(Ratio::ZERO),
            (.., 1) => Above,
            _ => Below,
        }
    }

    fn finite(&self) -> Option<&Ratio> {
        if let At(value) = self { Some(value) } else { None }
    }
}

impl Interval {
    /// Any real number.
    pub const ANY: Self = Self::unbounded(true);
    pub const COMPLEX: Self = Self::unbounded(false);

    pub const fn unbounded(is_real: bool) -> Self {
        Self { low: Below, high: Above, is_real, polynomial: None }
    }

    pub fn point(value: Ratio) -> Self {
        Self {
            polynomial: Some(RationalPolynomial::constant(&value)),
            low: At(value.clone()),
            high: At(value),
            is_real: true,
        }
    }

    /// `None` is no bound.
    pub fn between(low: Option<Ratio>, high: Option<Ratio>) -> Self {
        match (low, high) {
            (Some(low), Some(high)) if low == high => Self::point(low),
            (low, high) => {
                Self { low: low.map_or(Below, At), high: high.map_or(Above, At), ..Self::ANY }
            }
        }
    }

    /// Any value from 0 up. Each variable has its own number.
    pub fn unknown(which: usize) -> Self {
        Self { low: At(Ratio::ZERO), polynomial: RationalPolynomial::variable(which), ..Self::ANY }
    }

    fn narrowed(
        mut low: End,
        mut high: End,
        is_real: bool,
        polynomial: Option<RationalPolynomial>,
    ) -> Self {
        if let Some(polynomial) = &polynomial {
            low = low.max(polynomial.least().map_or(Below, At));
            high = high.min(polynomial.negated().least().map_or(Above, |least| At(-&least)));
        }
        Self { low, high, is_real, polynomial }
    }

    pub fn is_real(&self) -> bool {
        self.is_real
    }

    /// Whether it is known to be an integer wherever its unknowns are.
    pub fn is_integer_valued(&self) -> bool {
        self.polynomial.as_ref().is_some_and(RationalPolynomial::is_integer_valued)
    }

    /// The same value, now known to be real.
    pub fn real(self) -> Self {
        Self { is_real: true, ..self }
    }

    pub fn low(&self) -> Option<&Ratio> {
        self.low.finite()
    }

    pub fn high(&self) -> Option<&Ratio> {
        self.high.finite()
    }

    pub fn only(&self) -> Option<&Ratio> {
        self.low().filter(|_| self.low == self.high && self.is_real)
    }

    pub fn is(&self, small: i64) -> bool {
        self.only().and_then(Ratio::small) == Some(small)
    }

    pub fn is_at_least(&self, least: i64) -> bool {
        self.is_real && self.low >= At(Ratio::whole(least))
    }

    pub fn is_positive(&self) -> bool {
        self.is_real && self.low.sign().is_gt()
    }

    pub fn is_negative(&self) -> bool {
        self.is_real && self.high.sign().is_lt()
    }

    /// The same value, now known to be at most the other.
    pub fn at_most(self, other: &Self) -> Self {
        Self { high: self.high.min(other.high.clone()).max(self.low.clone()), ..self }
    }

    /// One that holds both.
    pub fn hull(&self, other: &Self) -> Self {
        Self {
            low: (&self.low).min(&other.low).clone(),
            high: (&self.high).max(&other.high).clone(),
            is_real: self.is_real && other.is_real,
            polynomial: None,
        }
    }

    /// Its image under a function of real numbers that never falls. `None` from `at` is no bound.
    pub fn rising(&self, at: impl Fn(&Ratio) -> Option<Ratio>) -> Self {
        Self::between(self.low().and_then(&at), self.high().and_then(&at))
    }

    pub fn plus(&self, other: &Self) -> Self {
        let polynomial =
            self.polynomial.as_ref().zip(other.polynomial.as_ref()).map(|(a, b)| a.plus(b));
        let is_real = self.is_real && other.is_real;
        Self::narrowed(self.low.plus(&other.low), self.high.plus(&other.high), is_real, polynomial)
    }

    pub fn negated(&self) -> Self {
        let [high, low] = [&self.low, &self.high].map(|end| end.times(&At(Ratio::whole(-1))));
        Self {
            low,
            high,
            polynomial: self.polynomial.as_ref().map(RationalPolynomial::negated),
            ..*self
        }
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    pub fn times(&self, other: &Self) -> Self {
        if !self.is_real && !other.is_real {
            return Self::COMPLEX;
        }
        let is_real = self.is_real && other.is_real || self.is(0) || other.is(0);
        let mut corners = [
            (&self.low, &other.low),
            (&self.low, &other.high),
            (&self.high, &other.low),
            (&self.high, &other.high),
        ]
        .map(|(a, b)| a.times(b));
        corners.sort();
        let [low, _, _, high] = corners;
        let polynomial =
            self.polynomial.as_ref().zip(other.polynomial.as_ref()).and_then(|(a, b)| a.times(b));
        Self::narrowed(low, high, is_real, polynomial)
    }

    pub fn inverse(&self) -> Self {
        if !self.is_positive() && !self.is_negative() {
            return Self::unbounded(self.is_real);
        }
        let inverse = |end: &End| end.finite().map_or(Some(Ratio::ZERO), |end| end.inverse().ok());
        Self::between(inverse(&self.high), inverse(&self.low))
    }

    pub fn abs(&self) -> Self {
        match self.low.sign() {
            _ if !self.is_real => Self::between(Some(Ratio::ZERO), None),
            Ordering::Less if self.high.sign().is_le() => self.negated(),
            Ordering::Less => Self { low: At(Ratio::ZERO), ..self.hull(&self.negated()) },
            _ => self.clone(),
        }
    }

    /// A negative base may give a complex power, unless the exponent is one small integer.
    pub fn pow(&self, exponent: &Self) -> Self {
        let whole = exponent.only().and_then(Ratio::small);
        match whole {
            _ if self.is(1) || exponent.is(0) => return Self::point(Ratio::ONE),
            _ if !exponent.is_real => return Self::COMPLEX,
            _ if self.is(-1) => {
                return Self { is_real: whole.is_some(), ..self.hull(&self.negated()) };
            }
            _ if exponent.high.sign().is_le() => return self.pow(&exponent.negated()).inverse(),
            Some(times @ ..=32) if self.bits() < MOST_BITS / 32 => {
                let power = (1..times).fold(self.clone(), |power, _| power.times(self));
                let low = if times % 2 == 0 && self.is_real {
                    power.low.max(At(Ratio::ZERO))
                } else {
                    power.low
                };
                return Self { low, ..power };
            }
            _ if !self.is_at_least(0) => return Self::unbounded(self.is_real && whole.is_some()),
            _ => {}
        }
        // A smaller exponent gives a weaker bound at each of the ends that it is used for.
        let power = |base: &Ratio| {
            let most = Int::from(MOST_BITS / base.bits().max(1));
            base.pow(&exponent.low()?.floor().min(most)).ok().filter(|_| exponent.is_at_least(0))
        };
        let low = self.low().filter(|_| self.is_at_least(1)).and_then(power);
        let high = self.high().filter(|high| **high <= Ratio::ONE).and_then(power);
        Self::between(low.or(Some(Ratio::ZERO)), high)
    }

    fn bits(&self) -> u64 {
        self.low().into_iter().chain(self.high()).map(Ratio::bits).max().unwrap_or(0)
    }
}
