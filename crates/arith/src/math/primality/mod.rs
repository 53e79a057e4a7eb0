//! Whether a number is prime: proved for a word, and by the test of Baillie, Pomerance, Selfridge
//! and Wagstaff above that.

mod bpsw;
mod table;

use super::montgomery::with_ring;
use super::trial::Dividend;
use crate::failure::Result;
use crate::num::{Budget, Int};

#[inline]
pub fn is_prime_u64(n: u64) -> bool {
    table::is_prime(n).unwrap_or_else(|| machine_prime::is_prime(n))
}

pub(super) fn is_probable_prime(n: &Int, budget: &Budget) -> Result<bool> {
    if let Some(word) = n.to_u64() {
        return Ok(is_prime_u64(word));
    }
    // Dividing by p spares one test in p, and a test of b bits costs as much as b^2/32 divisions.
    let limit = n.bits().saturating_pow(2) / 32;
    if n.is_negative() || !n.is_odd() || Dividend::new(n).next_factor(2, limit).is_some() {
        return Ok(false);
    }
    with_ring!(n, |ring| bpsw::passes(ring, budget))
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;
    use num_prime::{PrimalityTestConfig, nt_funcs};

    use super::*;
    use crate::math::primes_up_to;

    fn passes(n: impl Into<BigInt>) -> bool {
        is_probable_prime(&n.into().into(), &Budget::default()).unwrap()
    }

    #[test]
    fn words_agree_with_a_sieve_and_with_num_prime() {
        assert!((0..=2_000_000).filter(|&n| is_prime_u64(n)).eq(primes_up_to(2_000_000)));
        for end in [1 << 26, 1 << 32, 1 << 47, 1 << 63, u64::MAX - 5000] {
            for n in end - 5000..=end + 5000 {
                assert_eq!(is_prime_u64(n), nt_funcs::is_prime64(n), "{n}");
            }
        }
    }

    #[test]
    fn several_words_agree_with_num_prime() {
        for bits in [64, 65, 96, 127, 128, 192, 256, 320, 384, 512] {
            for n in (-700..700i32).map(|step| BigInt::from(2).pow(bits) + step) {
                let test = Some(PrimalityTestConfig::bpsw());
                let expected = nt_funcs::is_prime(n.magnitude(), test).probably();
                assert_eq!(passes(n.clone()), expected, "{n}");
            }
        }
    }

    /// A002253, A000043, A000978 and A004023. The composites of the middle two pass to base 2.
    #[test]
    fn primes_of_special_forms_are_the_published_ones() {
        let power = |base: u8, k: u32| BigInt::from(base).pow(k);
        let exponents = |from, form: &dyn Fn(u32) -> BigInt| {
            Vec::from_iter((from..from + 450).filter(|&k| passes(form(k))))
        };
        assert_eq!(exponents(400, &|k| power(2, k) * 3u8 + 1u8), [408, 438, 534]);
        assert_eq!(exponents(400, &|k| power(2, k) - 1u8), [521, 607]);
        assert_eq!(exponents(150, &|k| (power(2, 2 * k + 1) + 1u8) / 3u8), [156, 173, 350]);
        assert_eq!(exponents(20, &|k| (power(10, k) - 1u8) / 9u8), [23, 317]);
    }

    /// A014233: the least strong pseudoprimes to the first prime bases.
    #[test]
    fn strong_pseudoprimes_are_composite() {
        let pseudoprimes = "2047 1373653 25326001 3215031751 2152302898747 3474749660383 \
            341550071728321 3825123056546413051 318665857834031151167461 3317044064679887385961981";
        for text in pseudoprimes.split(' ') {
            assert!(!passes(text.parse::<BigInt>().unwrap()), "{text}");
        }
    }
}
