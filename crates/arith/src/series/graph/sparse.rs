//! Polynomials with few terms, whose exponents may be large.

use num_integer::Integer;

use crate::num::Int;

/// The exponents rise, and no coefficient is 0.
pub type Sparse = [(i64, Int)];

pub static ONE: [(i64, Int); 1] = [(0, Int::ONE)];

/// The sum of terms that come in any order.
pub fn collected(mut terms: Vec<(i64, Int)>) -> Vec<(i64, Int)> {
    terms.sort_by_key(|(exponent, _)| *exponent);
    terms.dedup_by(|(exponent, coefficient), (earlier, sum)| {
        let is_same = exponent == earlier;
        if is_same {
            *sum = &*sum + &*coefficient;
        }
        is_same
    });
    terms.retain(|(_, coefficient)| !coefficient.is(0));
    terms
}

pub fn product(a: &Sparse, b: &Sparse) -> Vec<(i64, Int)> {
    collected(weighted_pairs(a, b, |_, _| 1).collect())
}

/// The numerator of x*(x^shift*top/bottom)' over x^shift/bottom^2.
pub fn slope(shift: i64, top: &Sparse, bottom: &Sparse) -> Vec<(i64, Int)> {
    collected(weighted_pairs(top, bottom, move |i, j| shift + i - j).collect())
}

/// The product of each term of `a` with each of `b`, times a weight for their exponents.
fn weighted_pairs<'a>(
    a: &'a Sparse,
    b: &'a Sparse,
    weight: impl Fn(i64, i64) -> i64 + Copy + 'a,
) -> impl Iterator<Item = (i64, Int)> + 'a {
    a.iter().flat_map(move |(i, c)| b.iter().map(move |(j, d)| (i + j, &(c * d) * weight(*i, *j))))
}

/// The greatest g for which it is a polynomial in x^g; 0 for a constant.
pub fn stride(polynomial: &Sparse) -> i64 {
    polynomial.iter().fold(0, |stride, (exponent, _)| stride.gcd(exponent))
}
