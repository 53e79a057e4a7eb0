//! The square root, by Zimmermann's method (1999): the root of the leading half, and one division for
//! the rest.

use super::divide::divide_normalized;
use super::{
    add, add_word, join, multiply_within, shift_left, shift_right, subtract, subtract_word,
    with_scratch,
};
use crate::num::Limits;

/// Writes the root of a trimmed number other than 0, rounded down, into half as many limbs.
///
/// # Complexity
/// That of a division.
pub fn square_root<L: Limits>(root: &mut [u64], a: &[u64], limits: L) -> Result<(), L::Stop> {
    limits.admit(a.len())?;
    let (padding, pairs) = (a.len() % 2, a[a.len() - 1].leading_zeros() / 2);
    with_scratch(3 * root.len() + 1, |scratch| {
        shift_left(&mut scratch[padding..], a, 2 * pairs);
        let (square, scratch) = scratch.split_at_mut(2 * root.len());
        of_normalized(root, square, scratch, limits)
    })?;
    shift_right(root, pairs + 32 * padding as u32);
    Ok(())
}

/// One of the top two bits of `rest` is set. It is left with what exceeds the square of the root.
fn of_normalized<L: Limits>(
    root: &mut [u64],
    rest: &mut [u64],
    scratch: &mut [u64],
    limits: L,
) -> Result<(), L::Stop> {
    let (n, half) = (root.len(), root.len() / 2);
    if n == 1 {
        let square = join(rest[0], rest[1]);
        root[0] = of_two_limbs(square);
        let left = square - u128::from(root[0]).pow(2);
        rest.copy_from_slice(&[left as u64, (left >> 64) as u64]);
        return Ok(());
    }
    let (low, high) = root.split_at_mut(half);
    of_normalized(high, &mut rest[2 * half..], scratch, limits)?;

    // The divisor is twice `high`, and the quotient is held to the limbs of `low`.
    let (quotient, above) = (&mut scratch[..=half], &mut rest[half..=half + n]);
    divide_normalized(quotient, above, high, limits)?;
    while quotient[0] % 2 == 1 || quotient[half] > 1 {
        subtract_word(quotient, 1);
        add(above, high);
    }
    shift_right(quotient, 1);
    low.copy_from_slice(&quotient[..half]);

    let (square, rest) = (&mut scratch[..2 * half], &mut rest[..=n]);
    square.fill(0);
    multiply_within(square, low, low, limits)?;
    let mut is_negative = subtract(rest, square);
    while is_negative {
        subtract_word(root, 1);
        is_negative = !(add(rest, root) | add(rest, root) | add_word(rest, 1));
    }
    Ok(())
}

/// Of at least 2^126. A double has 52 bits of it, and one Newton step nearly all the rest.
fn of_two_limbs(square: u128) -> u64 {
    let near = ((square >> 66) as i64 as f64).sqrt() * (1u64 << 33) as f64;
    let squared = |root: u64| u128::from(root).pow(2);
    let excess = (square.wrapping_sub(squared(near as u64)) >> 32) as i64;
    let step = excess as f64 * (1u64 << 31) as f64 / near;
    let mut root = (near as u64).saturating_add_signed(step as i64 + 1);
    while squared(root) > square {
        root -= 1;
    }
    root
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::testing::{edgy, value};
    use super::*;

    proptest! {
        #![proptest_config(test_support::seeded(1500))]

        #[test]
        fn it_rounds_down_at_and_between_squares(a in prop_oneof![edgy(1..4), edgy(1..90)], cut in 0..64u32) {
            let a = (value(&a) >> cut) + 2u8;
            for square in [&a * &a, &a * &a - 1u8, a] {
                let limbs = square.to_u64_digits();
                let mut root = vec![0; limbs.len().div_ceil(2)];
                let Ok(()) = square_root(&mut root, &limbs, crate::num::Unlimited);
                prop_assert!(value(&root).pow(2) <= square && square < (value(&root) + 1u8).pow(2));
            }
        }
    }
}
