//! Division of machine words, without the processor's slow instruction where that can be avoided.

use arith::num::divide_by_reciprocal;

use super::IntExpr;

/// Below this, the quotient of two doubles has the floor of the exact one.
const EXACT_DIVISION: u64 = 1 << 52;

/// A positive constant, with its reciprocal.
#[derive(Clone, Copy)]
pub(super) struct Divisor(u64, u64);

impl Divisor {
    pub fn of(expr: &IntExpr) -> Option<Self> {
        let &IntExpr::Constant(divisor @ 1..) = expr else { return None };
        Some(Self(divisor.cast_unsigned(), u64::MAX / divisor.cast_unsigned()))
    }

    /// The quotient rounded down, and the remainder.
    #[inline(always)]
    pub fn divide(self, a: i64) -> (i64, i64) {
        let of = |a: i64| {
            let (quotient, rest) = divide_by_reciprocal(a.cast_unsigned(), self.0, self.1);
            (quotient.cast_signed(), rest.cast_signed())
        };
        if a >= 0 {
            return of(a);
        }
        // !a is -1 - a.
        let (quotient, rest) = of(!a);
        (!quotient, self.0.cast_signed() + !rest)
    }
}

/// The quotient rounded down, and the remainder.
#[inline(always)]
pub(super) fn divide(a: i64, b: i64) -> Option<(i64, i64)> {
    if (a | b).cast_unsigned() < EXACT_DIVISION && b != 0 {
        let quotient = (a as f64 / b as f64) as i64;
        return Some((quotient, a - quotient * b));
    }
    let (quotient, rest) = (a.checked_div(b)?, a % b);
    Some(if rest != 0 && (rest < 0) != (b < 0) {
        (quotient - 1, rest + b)
    } else {
        (quotient, rest)
    })
}
