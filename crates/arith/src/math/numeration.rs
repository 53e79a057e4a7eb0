//! Systems of digits other than the powers of a positive base. Each list starts with the most
//! significant digit, and 0 has one digit.

use super::combinatorics::fibonacci;
use super::is_prime_u64;
use crate::failure::Result;
use crate::num::{Budget, Int};

/// In a base below -1, every integer has digits from 0 to |base| - 1.
pub fn in_negative_base(n: &Int, base: &Int, budget: &Budget) -> Result<Vec<Int>> {
    peeled(n, budget, |rest| {
        let (quotient, digit) = rest.div_mod(&-base);
        (-&quotient, digit)
    })
}

/// The digits are -1, 0 and 1.
pub fn balanced_ternary(n: &Int, budget: &Budget) -> Result<Vec<Int>> {
    peeled(n, budget, |rest| {
        let (quotient, digit) = (rest + 1).div_mod(&Int::Small(3));
        (quotient, &digit - 1)
    })
}

/// Of n >= 0, with the places ..., 3!, 2!, 1!.
pub fn in_factorials(n: &Int, budget: &Budget) -> Result<Vec<Int>> {
    in_mixed_radix(n, 2.., budget)
}

/// Of n >= 0, with the places ..., 30, 6, 2, 1.
pub fn in_primorials(n: &Int, budget: &Budget) -> Result<Vec<Int>> {
    in_mixed_radix(n, (2..).filter(|&radix| is_prime_u64(radix)), budget)
}

/// Of n >= 0, with the places ..., 5, 3, 2, 1, and no two ones in succession.
pub fn zeckendorf(n: &Int, budget: &Budget) -> Result<Vec<Int>> {
    // F(k) is about phi^k/sqrt(5), so this one is above n.
    let (mut place, mut above) = fibonacci((n.bits() as f64 * 1.4405) as i64 + 4)?;
    let (mut digits, mut rest) = (Vec::new(), n.clone());
    while place < above {
        budget.check()?;
        let fits = place <= rest;
        if fits {
            rest = &rest - &place;
        }
        if fits || !digits.is_empty() || place.is(1) {
            digits.push(Int::Small(fits.into()));
        }
        (place, above) = (&above - &place, place);
    }
    Ok(digits)
}

fn in_mixed_radix(
    n: &Int,
    mut radices: impl Iterator<Item = u64>,
    budget: &Budget,
) -> Result<Vec<Int>> {
    peeled(n, budget, |rest| rest.div_mod(&radices.next().unwrap_or(u64::MAX).into()))
}

/// `split` takes the last digit off a number, and gives what is left and that digit.
fn peeled(n: &Int, budget: &Budget, mut split: impl FnMut(&Int) -> (Int, Int)) -> Result<Vec<Int>> {
    let (mut digits, mut rest) = (Vec::new(), n.clone());
    while digits.is_empty() || !rest.is(0) {
        budget.check()?;
        let digit;
        (rest, digit) = split(&rest);
        digits.push(digit);
    }
    digits.reverse();
    Ok(digits)
}
