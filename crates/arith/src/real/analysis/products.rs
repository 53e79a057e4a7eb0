//! A sum of products of intervals, which is where Taylor models spend their time. The midpoints add
//! up in fixed point, and the radii as floats.

use super::size::Size;
use crate::failure::Result;
use crate::num::Int;
use crate::real::ball::Ball;
use crate::real::{Number, Precision};

/// The sum keeps so many bits more than the precision of its largest product.
const GUARD_BITS: i64 = 16;

pub struct Products {
    /// In units of 2^`unit`.
    middle: Int,
    unit: i64,
    error: Size,
    precision: Precision,
}

impl Default for Products {
    fn default() -> Self {
        Self { middle: Int::ZERO, unit: i64::MIN / 2, error: Size::ZERO, precision: Precision(0) }
    }
}

impl Products {
    pub fn add(&mut self, a: &Ball, b: &Ball) {
        self.precision = self.precision.max(a.precision).max(b.precision);
        let unit = a.top() + b.top() - self.precision.0 as i64 - GUARD_BITS;
        if unit > self.unit {
            self.middle = &self.middle >> unit.abs_diff(self.unit);
            self.unit = unit;
        }
        let (product, exponent) = (&a.middle * &b.middle, a.exponent + b.exponent);
        let shift = exponent.abs_diff(self.unit);
        let product = if exponent < self.unit { &product >> shift } else { &product << shift };
        self.middle = &self.middle + &product;
        let sizes =
            |x: &Ball| [&x.middle, &x.radius].map(|units| Size::of_units(units, x.exponent));
        let ([a, a_radius], [b, b_radius]) = (sizes(a), sizes(b));
        let rounding = Size::power_of_two(self.unit + 1);
        self.error = self.error + (a + a_radius) * b_radius + b * a_radius + rounding;
    }

    pub fn total(self) -> Result<Number> {
        if self.error.is_zero() {
            return Ok(Number::ZERO);
        }
        let radius = self.error.in_units(self.unit);
        Ball::new(self.middle, radius, self.unit, self.precision).within_limits().map(Number::from)
    }
}
