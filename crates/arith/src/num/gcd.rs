//! The greatest common divisor of big integers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

/// Lehmer's method (Knuth, TAOCP 2, Algorithm 4.5.2 L). num-bigint's own removes one bit a step,
/// which is what makes its ratios slow.
pub fn big_gcd(a: &BigInt, b: &BigInt) -> BigInt {
    let (mut large, mut small) = (a.abs(), b.abs());
    if large < small {
        (large, small) = (small, large);
    }
    while small.bits() > 64 {
        let cut = large.bits() - 62;
        let head = |number: &BigInt| (number >> cut).to_i64().unwrap_or(0);
        (large, small) = match euclid_steps(head(&large), head(&small)) {
            [_, 0, _, _] => (small.clone(), large % small),
            [a, b, c, d] => (&large * a + &small * b, large * c + small * d),
        };
    }
    if small.is_zero() {
        return large;
    }
    let word = |number: &BigInt| number.to_u64().unwrap_or(0);
    word(&small).gcd(&word(&(large % &small))).into()
}

/// The matrix of those steps of Euclid's algorithm that the leading bits decide.
fn euclid_steps(mut x: i64, mut y: i64) -> [i64; 4] {
    let [mut a, mut b, mut c, mut d] = [1, 0, 0, 1];
    while y + c > 0 && y + d > 0 {
        let quotient = (x + a) / (y + c);
        if quotient != (x + b) / (y + d) {
            break;
        }
        [a, b, c, d] = [c, d, a - quotient * c, b - quotient * d];
        (x, y) = (y, x - quotient * y);
    }
    [a, b, c, d]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use test_support::{edgy_i64, seeded};

    use super::*;

    fn product() -> impl Strategy<Value = BigInt> {
        prop::collection::vec(edgy_i64(), 0..12)
            .prop_map(|words| words.iter().fold(BigInt::from(1), |all, word| all * word + 1))
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn agrees_with_num_bigint(a in product(), b in product(), common in product()) {
            let (a, b) = (a * &common, b * &common);
            prop_assert_eq!(big_gcd(&a, &b), a.gcd(&b));
        }
    }
}
