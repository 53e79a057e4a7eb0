//! Powers modulo any number.

use num_modular::Normalized3by2Divisor;

use super::divide::divide_normalized;
use super::{bits, multiply_within, shift_left, shift_right, window};
use crate::num::{Budget, Limits, ToIndex};

/// The products of two limbs between two checks of a budget.
const CHECKED_EVERY: usize = 1 << 16;

/// The modulus is trimmed and above 1, and the base is below it.
///
/// # Complexity
/// A square and a division for each bit of the exponent.
pub fn power_modulo<L: Limits>(
    base: &[u64],
    exponent: &[u64],
    modulus: &[u64],
    limits: L,
) -> Result<Vec<u64>, L::Stop> {
    limits.admit(exponent.len().max(2 * modulus.len()))?;
    // Residues are shifted as the divisor is, so a product has to lose one of its two shifts.
    if modulus.len() <= 2 {
        let shift = window(modulus, 0).leading_zeros();
        let divisor = Normalized3by2Divisor::<u64, u128>::new(window(modulus, 0) << shift);
        let power =
            by_windows(1 << shift, window(base, 0) << shift, exponent, |a: &mut u128, b| {
                let (low, high) = (*a >> shift).carrying_mul(*b.unwrap_or(a), 0);
                *a = divisor.div_rem_4by2(low, high).1;
                Ok::<_, L::Stop>(())
            })?;
        return Ok(vec![(power >> shift) as u64, (power >> shift >> 64) as u64]);
    }
    let (n, shift) = (modulus.len(), modulus[modulus.len() - 1].leading_zeros());
    let [one, base, divisor] = [&[1], base, modulus].map(|limbs| {
        let mut shifted = vec![0; n + 1];
        shift_left(&mut shifted, limbs, shift);
        shifted.truncate(n);
        shifted
    });
    let (mut product, mut quotient) = (vec![0; 2 * n], vec![0; n]);
    let mut work = 0;
    let mut power = by_windows(one, base, exponent, |a: &mut Vec<u64>, b| {
        work = n.saturating_mul(n).saturating_add(work);
        if work >= CHECKED_EVERY {
            work = 0;
            limits.run(|budget| budget.map_or(Ok(()), Budget::check))?;
        }
        product.fill(0);
        multiply_within(&mut product, a, b.unwrap_or(a), limits)?;
        shift_right(&mut product, shift);
        divide_normalized(&mut quotient, &mut product, &divisor, limits)?;
        a.copy_from_slice(&product[..n]);
        Ok(())
    })?;
    shift_right(&mut power, shift);
    Ok(power)
}

/// Several bits of the exponent share one product. `times` squares if it gets no factor.
fn by_windows<T: Clone, E>(
    one: T,
    base: T,
    exponent: &[u64],
    mut times: impl FnMut(&mut T, Option<&T>) -> Result<(), E>,
) -> Result<T, E> {
    let width = u64::from(bits(exponent).max(1).ilog2() / 2).clamp(1, 5);
    let mut powers = vec![one, base];
    while powers.len() < 1 << width {
        let mut next = powers[powers.len() - 1].clone();
        times(&mut next, Some(&powers[1]))?;
        powers.push(next);
    }
    let digit = |place: u64| (window(exponent, place * width) % (1 << width)).index();
    let top = bits(exponent).saturating_sub(1) / width;
    let mut power = powers[digit(top)].clone();
    for digit in (0..top).rev().map(digit) {
        (0..width).try_for_each(|_| times(&mut power, None))?;
        if digit != 0 {
            times(&mut power, Some(&powers[digit]))?;
        }
    }
    Ok(power)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::testing::{edgy, value};
    use super::*;

    proptest! {
        #![proptest_config(test_support::seeded(500))]

        #[test]
        fn agrees_with_num_bigint(base in edgy(0..25), exponent in edgy(0..4), modulus in prop_oneof![edgy(0..4), edgy(0..20)]) {
            let (modulus, exponent) = (value(&modulus) + 2u8, value(&exponent));
            let base = value(&base) % &modulus;
            let [a, b, c] = [&base, &exponent, &modulus].map(|it| it.to_u64_digits());
            let Ok(power) = power_modulo(&a, &b, &c, crate::num::Unlimited);
            prop_assert_eq!(value(&power), base.modpow(&exponent, &modulus));
        }
    }
}
