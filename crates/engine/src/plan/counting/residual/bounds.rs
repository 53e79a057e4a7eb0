//! What is known of the size of a residual.

/// Every integer up to this is an `f64`. A bound past it is moved outward, so none is ever rounded.
const EXACT: f64 = (1u64 << 52) as f64;

/// Two integers that a value lies between; either may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: f64,
    pub high: f64,
}

impl Bounds {
    pub const ANY: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };
    pub const NATURAL: Self = Self { low: 0.0, high: f64::INFINITY };
    pub const TRUTH: Self = Self { low: 0.0, high: 1.0 };

    pub fn new(low: f64, high: f64) -> Self {
        Self {
            low: if low < -EXACT { f64::NEG_INFINITY } else { low.min(EXACT) },
            high: if high > EXACT { f64::INFINITY } else { high.max(-EXACT) },
        }
    }

    pub fn between(low: i64, high: i64) -> Self {
        Self::new(low as f64, high as f64)
    }

    pub fn only_value(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low as i64)
    }

    /// Both ends, if they are no further apart than this.
    pub fn within(self, spread: u32) -> Option<(i64, i64)> {
        (self.high - self.low <= spread.into()).then_some((self.low as i64, self.high as i64))
    }

    pub fn is_finite(self) -> bool {
        (self.high - self.low).is_finite()
    }

    pub fn is_truth(self) -> bool {
        self.low >= 0.0 && self.high <= 1.0
    }

    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high)
    }

    pub fn times(self, other: Self) -> Self {
        // An infinite bound is never reached, so 0 times it is 0.
        let product = |a: f64, b: f64| if a == 0.0 || b == 0.0 { 0.0 } else { a * b };
        let [a, b] = [other.low, other.high].map(|end| product(self.low, end));
        let [c, d] = [other.low, other.high].map(|end| product(self.high, end));
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }
}
