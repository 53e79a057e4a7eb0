//! The transforms that a look-up tries. Each has an inverse, so it is the given terms that are
//! transformed, once, and not every entry.

use arith::math::{inverse_euler_transform, moebius_transform};
use arith::num::Int;

/// An entry has no term of this size, and the Euler transform of such terms would be slow.
const MOST_BITS: u64 = 1024;

/// The binomial ones number the terms from 0, and the others from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Transform {
    Binomial,
    InverseBinomial,
    Euler,
    InverseEuler,
    Moebius,
    InverseMoebius,
}

use Transform::*;

impl Transform {
    pub(super) const ALL: [Self; 6] =
        [Binomial, InverseBinomial, Euler, InverseEuler, Moebius, InverseMoebius];

    pub(super) fn name(self) -> &'static str {
        match self {
            Binomial => "binomial",
            InverseBinomial => "inverse binomial",
            Euler => "Euler",
            InverseEuler => "inverse Euler",
            Moebius => "Moebius",
            InverseMoebius => "inverse Moebius",
        }
    }

    /// The terms whose transform these are, as far as they are short.
    pub(super) fn undo(self, terms: &[Int]) -> Vec<Int> {
        let terms = &terms[..terms.iter().take_while(|term| term.bits() <= MOST_BITS).count()];
        match self {
            Binomial => binomial(terms, -1),
            InverseBinomial => binomial(terms, 1),
            Euler => inverse_euler_transform(terms, MOST_BITS),
            InverseEuler => euler(terms),
            Moebius => divisor_sums(terms),
            InverseMoebius => moebius_transform(terms.to_vec()),
        }
    }
}

/// The first column of the table of sums, or with `sign` -1 of differences.
fn binomial(terms: &[Int], sign: i64) -> Vec<Int> {
    let next = |row: &Vec<Int>| {
        Some(Vec::from_iter(row.windows(2).map(|pair| &pair[1] + &(&pair[0] * sign))))
    };
    std::iter::successors(Some(terms.to_vec()), next)
        .map_while(|row| row.first().cloned())
        .collect()
}

fn divisor_sums(terms: &[Int]) -> Vec<Int> {
    let sum = |n: usize| {
        (1..=n).filter(|&d| n.is_multiple_of(d)).fold(Int::ZERO, |sum, d| &sum + &terms[d - 1])
    };
    (1..=terms.len()).map(sum).collect()
}

/// By the recurrence of [`inverse_euler_transform`], solved for b(n).
fn euler(a: &[Int]) -> Vec<Int> {
    let (c, mut b) = (divisor_sums(&Vec::from_iter((1..).zip(a).map(|(d, a)| a * d))), Vec::new());
    for (n, last) in (1i64..).zip(&c) {
        let sum = c.iter().zip(b.iter().rev()).fold(last.clone(), |sum, (c, b)| &sum + &(c * b));
        match sum.div_floor(&n.into()) {
            long if long.bits() > MOST_BITS => break,
            term => b.push(term),
        }
    }
    b
}
