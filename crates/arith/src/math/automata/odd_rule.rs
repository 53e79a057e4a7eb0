//! Odd-rule automata, in which a cell comes on if an odd number of its neighbours were on. Stage n is
//! the n-th power of the neighbourhood as a polynomial P(x, y) modulo 2.
//!
//! Since P(x, y)^2 = P(x^2, y^2), the terms of Q*P^n fall into four classes by the parities of their
//! exponents, and each class is some Q'*P^floor(n/2) (Ekhad, Sloane and Zeilberger).
//!
//! # Complexity
//! At most 512 polynomials Q for each binary digit of n.

use std::collections::BTreeMap;

use crate::failure::Result;
use crate::num::{Budget, Int};

/// The cells that are on at stage n. Bit 3*y + x of `rule` is the coefficient of that term in P.
pub fn odd_rule_count(rule: u16, n: &Int, budget: &Budget) -> Result<Int> {
    let mut factors = BTreeMap::from([(1u16, Int::ONE)]);
    for place in 0..n.bits() {
        budget.check()?;
        let power = if n.bit(place) { rule } else { 1 };
        for (factor, times) in std::mem::take(&mut factors) {
            for class in classes_of_product(factor, power).into_iter().filter(|&it| it != 0) {
                let total = factors.entry(class).or_insert(Int::ZERO);
                *total = &*total + &times;
            }
        }
    }
    let cells =
        |sum, (factor, times): (&u16, &Int)| &sum + &(times * i64::from(factor.count_ones()));
    Ok(factors.iter().fold(Int::ZERO, cells))
}

fn classes_of_product(a: u16, b: u16) -> [u16; 4] {
    let terms = |of: u16| (0..9).filter(move |at| of >> at & 1 == 1).map(|at| (at % 3, at / 3));
    let mut classes = [0; 4];
    for (x, y) in terms(a).flat_map(|(x, y)| terms(b).map(move |it| (x + it.0, y + it.1))) {
        classes[x % 2 + 2 * (y % 2)] ^= 1 << (x / 2 + 3 * (y / 2));
    }
    classes
}
