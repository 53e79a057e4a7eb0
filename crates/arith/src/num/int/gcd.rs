//! The greatest common divisor.

use super::Int::{self, Big, Small};
use crate::num::limbs::{self, gcd_of_words};
use crate::num::{Limits, Unlimited, sure};

/// The bits of the longer number from which halving is quicker than Lehmer's method.
const HALVING_FROM: u64 = 150_000;

/// `[a, b, c, d]` takes (x, y) to (a*x - b*y, d*y - c*x). Its determinant is 1, so the gcd stays.
type Steps = [Int; 4];

const NO_STEPS: Steps = [Int::ONE, Int::ZERO, Int::ZERO, Int::ONE];

impl Int {
    /// # Complexity
    /// O(M(n) log n) for n limbs.
    pub fn gcd(&self, other: &Self) -> Self {
        match (self, other) {
            (Small(1), _) | (_, Small(1)) => Self::ONE,
            (Small(a), Small(b)) => gcd_of_words(a.unsigned_abs(), b.unsigned_abs()).into(),
            (Small(0), only) | (only, Small(0)) => only.abs(),
            (Big(big), Small(small)) | (Small(small), Big(big)) => {
                let word = small.unsigned_abs();
                gcd_of_words(word, limbs::remainder_by_word(&big.magnitude(), word)).into()
            }
            _ => sure(long_gcd([self.abs(), other.abs()], HALVING_FROM, Unlimited)),
        }
    }

    pub fn gcd_within<L: Limits>(&self, other: &Self, limits: L) -> Result<Self, L::Stop> {
        match (self, other) {
            (Big(_), Big(_)) => long_gcd([self.abs(), other.abs()], HALVING_FROM, limits),
            _ => Ok(self.gcd(other)),
        }
    }
}

fn long_gcd<L: Limits>(mut pair: [Int; 2], halving_from: u64, limits: L) -> Result<Int, L::Stop> {
    while bits(&pair) >= halving_from && !pair.contains(&Int::ZERO) {
        limits.admit(pair[0].magnitude().len().max(pair[1].magnitude().len()))?;
        let floor = bits(&pair) * 2 / 3;
        reduce(&mut pair, floor, limits)?;
        pair.sort();
        pair[1] = pair[1].div_mod_within(&pair[0], limits)?.1;
    }
    Ok(limbs::gcd(&pair[0].magnitude(), &pair[1].magnitude(), |gcd| Int::from_limbs(false, gcd)))
}

fn bits([x, y]: &[Int; 2]) -> u64 {
    x.bits().max(y.bits())
}

/// Takes Euclid's steps nearly for as long as both numbers stay at 2^`floor` or above, which is past
/// half their bits. The steps that halve the leading 2k bits remove k from the whole, and keep it
/// positive (Schönhage's method, after Möller, 2008).
fn reduce<L: Limits>(pair: &mut [Int; 2], floor: u64, limits: L) -> Result<Steps, L::Stop> {
    let (mut all, most) = (NO_STEPS, bits(pair).saturating_sub(floor) / 2);
    while bits(pair) >= floor + 64 && pair.iter().all(|it| it.bits() > floor) {
        let (length, removed) = (bits(pair), most.min(bits(pair) - floor));
        let mut steps = if removed < 256 {
            let heads = pair.each_ref().map(|it| limbs::window(&it.magnitude(), length - 128));
            limbs::double_steps(heads).map(Int::from)
        } else {
            reduce(
                &mut pair.each_ref().map(|it| it >> (length - 2 * removed)),
                removed + 1,
                limits,
            )?
        };
        if steps == NO_STEPS {
            let larger = usize::from(pair[1] > pair[0]);
            let excess = &pair[larger] - &(&Int::ONE << floor);
            steps[1 + larger] = excess.div_floor_within(&pair[1 - larger], limits)?;
            if steps == NO_STEPS {
                break;
            }
        }
        let ([e, f, g, h], [a, b, c, d], [x, y]) = (&steps, &all, &*pair);
        let times = |p: &Int, q: &Int| p.product_within(q, limits);
        let sum = |p, q, r, s| Ok(&times(p, q)? + &times(r, s)?);
        all = [sum(e, a, f, c)?, sum(e, b, f, d)?, sum(g, a, h, c)?, sum(g, b, h, d)?];
        *pair = [&times(e, x)? - &times(f, y)?, &times(h, y)? - &times(g, x)?];
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::num::limbs::testing::edgy;

    proptest! {
        #![proptest_config(test_support::seeded(150))]

        #[test]
        fn halving_agrees_with_lehmer(a in edgy(60..130), b in edgy(60..130), common in edgy(0..40)) {
            let common = &Int::from_limbs(false, &common) + 1;
            let pair = [a, b].map(|it| &Int::from_limbs(false, &it) * &common);
            let (mut reduced, floor) = (pair.clone(), bits(&pair) / 2 + 64);
            let is_unchanged = reduce(&mut reduced, floor, Unlimited) == Ok(NO_STEPS);
            prop_assert!(is_unchanged || reduced.iter().all(|it| *it >= &Int::ONE << floor));
            prop_assert_eq!(long_gcd(pair.clone(), 300, Unlimited), long_gcd(pair, u64::MAX, Unlimited));
        }
    }
}
