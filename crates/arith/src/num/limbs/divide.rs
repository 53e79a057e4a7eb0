//! Division. Quotient limbs come from a reciprocal (Möller and Granlund, 2011).

use num_modular::{Normalized2by1Divisor, Normalized3by2Divisor};

use super::{
    add, add_multiple, add_word, compare, join, multiply_within, negate, shift_left, shift_right,
    subtract, subtract_word, trimmed, with_scratch,
};
use crate::num::Limits;

/// The limbs of the quotient from which halving it pays.
const HALVING_FROM: usize = 16;

/// The limbs of the divisor from which a long reciprocal pays.
const RECIPROCAL_FROM: usize = 3000;

/// Lends the quotient and the remainder. The divisor is trimmed, and not 0.
///
/// # Complexity
/// O(M(n)) for n limbs.
pub fn divide<R, L: Limits>(
    a: &[u64],
    divisor: &[u64],
    limits: L,
    then: impl FnOnce(&mut [u64], &mut [u64]) -> R,
) -> Result<R, L::Stop> {
    let length = a.len().max(divisor.len());
    limits.admit(length)?;
    with_scratch(2 * length + 3, |scratch| {
        let (rest, scratch) = scratch.split_at_mut(length + 1);
        let (shifted, quotient) = scratch.split_at_mut(divisor.len() + 1);
        let shift = divisor[divisor.len() - 1].leading_zeros();
        shift_left(rest, a, shift);
        shift_left(shifted, divisor, shift);
        // Low limbs of 0 take no part, so a power of 2 divides in linear time.
        let zeros = divisor.iter().take_while(|&&limb| limb == 0).count();
        divide_normalized(quotient, &mut rest[zeros..], &shifted[zeros..divisor.len()], limits)?;
        shift_right(&mut rest[..divisor.len()], shift);
        Ok(then(quotient, &mut rest[..divisor.len()]))
    })
}

/// The divisor is from 1 to 2^63.
pub fn remainder_by_word(limbs: &[u64], divisor: u64) -> u64 {
    let divisor = u128::from(divisor);
    let folded = match *limbs {
        [low, high] => join(low, high),
        _ => {
            let once = ((1 << 64) % divisor) as u64;
            let twice = (join(0, once) % divisor) as u64;
            let times = |a: u64, b: u64| u128::from(a) * u128::from(b);
            limbs.iter().rev().fold(0, |sum: u128, &limb| {
                times((sum >> 64) as u64, twice) + times(sum as u64, once) + u128::from(limb)
            })
        }
    };
    (folded % divisor) as u64
}

/// Says whether the divisor, which is not 0, divides the number; if not, the number is lost. It
/// works upward with the inverse modulo 2^64 (Jebelean, 1993), which is quicker than `divide`.
pub fn divide_exactly(limbs: &mut [u64], divisor: u64) -> bool {
    let twos = divisor.trailing_zeros();
    let is_even_enough = limbs.first().is_none_or(|low| low.trailing_zeros() >= twos);
    let (odd, mut owed) = (divisor >> twos, 0);
    let inverse = inverse_of_odd(odd);
    for i in 0..limbs.len() {
        let above = limbs.get(i + 1).copied().unwrap_or(0);
        let (limb, borrow) = ((join(limbs[i], above) >> twos) as u64).overflowing_sub(owed);
        limbs[i] = limb.wrapping_mul(inverse);
        owed = limbs[i].carrying_mul(odd, 0).1 + u64::from(borrow);
    }
    is_even_enough && owed == 0
}

/// Modulo 2^64. The start is right to 5 bits, and each of Newton's steps doubles that.
#[inline]
pub fn inverse_of_odd(odd: u64) -> u64 {
    let step = |x: u64, _| x.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(x)));
    (0..4).fold(odd.wrapping_mul(3) ^ 2, step)
}

/// Leaves the remainder in `rest`, which is as long as the other two together and whose leading
/// limbs are below the divisor. That has its top bit set. The method is Burnikel and Ziegler's (1998).
pub(super) fn divide_normalized<L: Limits>(
    quotient: &mut [u64],
    rest: &mut [u64],
    divisor: &[u64],
    limits: L,
) -> Result<(), L::Stop> {
    let (m, n) = (quotient.len(), divisor.len());
    if let [word] = *divisor {
        divide_by_word(quotient, rest, word);
        return Ok(());
    } else if m.min(n) < HALVING_FROM {
        divide_limb_by_limb(quotient, rest, divisor);
        return Ok(());
    }
    if m >= n && n >= RECIPROCAL_FROM {
        return divide_by_reciprocal(quotient, rest, divisor, limits);
    } else if m >= n {
        let (low, high) = quotient.split_at_mut(m / 2);
        limits.admit(m)?;
        divide_normalized(high, &mut rest[m / 2..], divisor, limits)?;
        return divide_normalized(low, &mut rest[..m / 2 + n], divisor, limits);
    }
    // The leading limbs of the divisor give a quotient that is at most 2 too large.
    let (tail, head) = divisor.split_at(n - m);
    if compare(&rest[n..], head).is_lt() {
        divide_normalized(quotient, &mut rest[n - m..], head, limits)?;
    } else {
        quotient.fill(u64::MAX);
        rest[n..].fill(0);
        add(&mut rest[n - m..], head);
    }
    let is_negative = with_scratch(n, |product| {
        multiply_within(product, quotient, tail, limits).map(|()| subtract(rest, product))
    })?;
    give_back(is_negative, quotient, rest, divisor);
    Ok(())
}

/// Barrett's method (1986). The reciprocal of the divisor's leading half gives as many limbs of the
/// quotient at a time, to within a few units.
fn divide_by_reciprocal<L: Limits>(
    quotient: &mut [u64],
    rest: &mut [u64],
    divisor: &[u64],
    limits: L,
) -> Result<(), L::Stop> {
    let (n, k) = (divisor.len(), divisor.len() / 2 + 1);
    // Its leading 1 is left out.
    let (mut reciprocal, mut ones) = (vec![0; k], vec![u64::MAX; 2 * k]);
    subtract(&mut ones[k..], &divisor[n - k..]);
    divide_normalized(&mut reciprocal, &mut ones, &divisor[n - k..], limits)?;
    let product = |a: &[u64], b: &[u64]| {
        let mut out = vec![0; a.len() + b.len()];
        multiply_within(&mut out, a, b, limits).map(|()| out)
    };
    for (i, block) in quotient.chunks_mut(k).enumerate().rev() {
        let part = &mut rest[i * k..][..n + block.len()];
        block.copy_from_slice(&product(&part[n..], &reciprocal)?[k..]);
        add(block, &part[n..]);
        let is_negative = subtract(part, &product(block, divisor)?);
        give_back(is_negative, block, part, divisor);
        while compare(trimmed(part), divisor).is_ge() {
            add_word(block, 1);
            subtract(part, divisor);
        }
    }
    Ok(())
}

/// Lowers a quotient until the rest is not negative.
fn give_back(mut is_negative: bool, quotient: &mut [u64], rest: &mut [u64], divisor: &[u64]) {
    while is_negative {
        subtract_word(quotient, 1);
        is_negative = !add(rest, divisor);
    }
}

fn divide_by_word(quotient: &mut [u64], rest: &mut [u64], divisor: u64) {
    let divisor = Normalized2by1Divisor::<u64>::new(divisor);
    let mut left = rest[quotient.len()];
    for (limb, &next) in quotient.iter_mut().zip(&*rest).rev() {
        (*limb, left) = divisor.div_rem_2by1(join(next, left));
    }
    rest.fill(0);
    rest[0] = left;
}

/// Knuth, TAOCP 2, Algorithm 4.3.1 D. It adds multiples of the divisor's complement, since only
/// additions have two chains of carries.
fn divide_limb_by_limb(quotient: &mut [u64], rest: &mut [u64], divisor: &[u64]) {
    let n = divisor.len();
    let head = join(divisor[n - 2], divisor[n - 1]);
    let by_head = Normalized3by2Divisor::<u64, u128>::new(head);
    with_scratch(n, |complement| {
        complement.copy_from_slice(divisor);
        negate(complement);
        for (i, limb) in quotient.iter_mut().enumerate().rev() {
            let top = std::mem::take(&mut rest[i + n]);
            let part = &mut rest[i..i + n];
            let leading = join(part[n - 1], top);
            *limb = if leading < head {
                by_head.div_rem_3by2(part[n - 2], leading).0
            } else {
                u64::MAX
            };
            if top.wrapping_add(add_multiple(part, complement, *limb)) != *limb {
                add(part, divisor);
                *limb -= 1;
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;
    use proptest::prelude::*;

    use super::super::testing::{edgy, value};
    use super::*;
    use crate::num::Unlimited;

    fn number() -> impl Strategy<Value = Vec<u64>> {
        prop_oneof![edgy(0..5), edgy(0..70), edgy(0..250)]
    }

    proptest! {
        #![proptest_config(test_support::seeded(1000))]

        #[test]
        fn agrees_with_num_bigint(a in number(), divisor in number()) {
            let (divisor, by) = (trimmed(&divisor), value(&divisor));
            prop_assume!(!divisor.is_empty());
            let multiple = (value(&a) + 1u8) * &by;
            for a in [value(&a), &multiple - 1u8, multiple] {
                let Ok(found) = divide(&a.to_u64_digits(), divisor, Unlimited, |q, r| (value(q), value(r)));
                prop_assert_eq!(found, (&a / &by, &a % &by));
            }
        }

        #[test]
        fn a_reciprocal_gives_the_quotient(expected in edgy(1..40), mut divisor in edgy(2..20), gap in 0..3u8) {
            let n = divisor.len();
            divisor[n - 1] |= 1 << 63;
            let left = (value(&divisor) - 1u8) * gap / 2u8;
            let mut rest = (value(&expected) * value(&divisor) + &left).to_u64_digits();
            rest.resize(n + expected.len(), 0);
            let mut quotient = vec![0; expected.len()];
            let Ok(()) = divide_by_reciprocal(&mut quotient, &mut rest, &divisor, Unlimited);
            prop_assert_eq!((quotient, value(&rest)), (expected, left));
        }

        #[test]
        fn a_word_divides_its_multiples(a in edgy(0..9), word in test_support::edgy_i64()) {
            let word = word.unsigned_abs().max(1);
            for a in [value(&a), value(&a) * word] {
                let mut limbs = a.to_u64_digits();
                prop_assert_eq!(BigUint::from(remainder_by_word(&limbs, word)), &a % word);
                let quotient = divide_exactly(&mut limbs, word).then(|| value(&limbs));
                prop_assert_eq!(quotient, (&a % word == BigUint::ZERO).then(|| &a / word));
            }
        }
    }
}
