//! The inverse of summing over divisors.

use crate::num::Int;

/// The b with a(n) = Sum_{d|n} b(d). Both start at 1.
pub fn moebius_transform(mut values: Vec<Int>) -> Vec<Int> {
    for d in 1..=values.len() {
        for multiple in (2 * d..=values.len()).step_by(d) {
            values[multiple - 1] = &values[multiple - 1] - &values[d - 1];
        }
    }
    values
}
