//! Arithmetic modulo an odd number without division, by Montgomery's method (Math. Comp. 44, 1985).
//!
//! An element stands for its value divided by a power of 2. Tests of primality and methods of
//! factoring only compare elements and take gcds, so nothing is ever converted back.

mod fixed;
mod long;

pub(super) use self::fixed::Fixed;
pub(super) use self::long::Long;
use crate::num::Int;

/// The residues modulo an odd number above 1.
pub(super) trait Ring {
    type Element: Clone;

    fn modulus(&self) -> &Int;

    fn one(&self) -> Self::Element;

    fn plus(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;

    fn minus(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;

    fn times(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;

    #[inline(always)]
    fn square(&self, a: &Self::Element) -> Self::Element {
        self.times(a, a)
    }

    fn are_equal(&self, a: &Self::Element, b: &Self::Element) -> bool;

    /// The gcd of the element and the modulus.
    fn common_factor(&self, a: &Self::Element) -> Int;

    fn element(&self, n: u64) -> Self::Element {
        let one = self.one();
        (0..u64::BITS - n.leading_zeros()).rev().fold(self.minus(&one, &one), |sum, bit| {
            let double = self.plus(&sum, &sum);
            if n >> bit & 1 == 1 { self.plus(&double, &one) } else { double }
        })
    }
}

/// Evaluates the body with the quickest ring for a modulus of this length.
macro_rules! with_ring {
    ($modulus:expr, |$ring:ident| $body:expr) => {
        $crate::math::montgomery::with_ring!($modulus, $ring, $body, 1 2 3 4 5 6 8)
    };
    ($modulus:expr, $ring:ident, $body:expr, $($limbs:literal)*) => {
        match $modulus.bits().div_ceil(64) {
            $(limbs if limbs <= $limbs => {
                let $ring = &$crate::math::montgomery::Fixed::<$limbs>::new($modulus);
                $body
            })*
            _ => {
                let $ring = &$crate::math::montgomery::Long::new($modulus);
                $body
            }
        }
    };
}
pub(super) use with_ring;

#[cfg(test)]
mod tests {
    use super::*;

    /// Follows a walk through all the operations beside the same walk on integers.
    fn check(ring: &impl Ring) {
        let n = ring.modulus();
        let element_of = |value: &Int| {
            let base = ring.square(&ring.element(1 << 32));
            value.magnitude().iter().rev().fold(ring.element(0), |sum, &limb| {
                ring.plus(&ring.times(&sum, &base), &ring.element(limb))
            })
        };
        let (mut x, mut y) = (ring.minus(&ring.element(0), &ring.one()), ring.element(u64::MAX));
        let (mut a, mut b) = (n - 1, Int::from(u64::MAX));
        for _ in 0..14 {
            (x, y) = (ring.minus(&ring.times(&x, &y), &x), ring.plus(&ring.square(&y), &x));
            (a, b) = ((&(&a * &b) - &a).modulo(n), (&(&b * &b) + &a).modulo(n));
        }
        assert!(ring.are_equal(&x, &element_of(&a)) && ring.are_equal(&y, &element_of(&b)), "{n}");
        assert!(!ring.are_equal(&x, &ring.plus(&x, &ring.one())), "{n}");
        assert_eq!(ring.common_factor(&x), a.gcd(n));
    }

    #[test]
    fn every_width_and_shape_of_modulus_agrees_with_division() {
        let power = |base: i64, exponent: i64| Int::Small(base).pow(&exponent.into()).unwrap();
        for bits in (1..=10).flat_map(|limbs| 64 * limbs - 2..64 * limbs + 2).chain([2111, 8200]) {
            let (two, ten) = (power(2, bits), power(10, bits * 3 / 10));
            let shapes = [
                &two - 1,
                &two + 1,
                &(&two * 3) - i64::MAX,
                &(&two * 5) + i64::MAX,
                power(3, bits * 5 / 8),
                &(&ten * 7) + 3,
                (&ten - 1).div_floor(&Int::Small(9)),
                (&power(2, bits | 1) + 1).div_floor(&Int::Small(3)),
            ];
            for n in shapes.iter().filter(|n| **n > Int::ONE) {
                with_ring!(n, |ring| check(ring));
                check(&Long::new(n));
            }
        }
    }
}
