//! Sequences derived from others, each defined in the notation itself.

/// In `rules`, t is the result, s and u are the sources, h is a helper, `first` is the first index
/// of s, and `offset` is that of the statement.
pub struct Transform {
    pub phrases: &'static [&'static str],
    pub is_binary: bool,
    pub first_index: FirstIndex,
    pub rules: &'static str,
}

/// Where the result starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FirstIndex {
    OfSource,
    At(i64),
    /// Its terms are only counted, so they are numbered from the offset.
    Offset,
}

use FirstIndex::{At, OfSource, Offset};

const fn unary(
    phrases: &'static [&'static str],
    first_index: FirstIndex,
    rules: &'static str,
) -> Transform {
    Transform { phrases, is_binary: false, first_index, rules }
}

pub static TRANSFORMS: [Transform; 17] = [
    unary(&["partial sums of"], OfSource, "t(n) = 0 for n < first; t(n) = t(n-1) + s(n)"),
    unary(&["partial products of"], OfSource, "t(n) = 1 for n < first; t(n) = t(n-1)*s(n)"),
    unary(&["first differences of", "differences of"], OfSource, "t(n) = s(n+1) - s(n)"),
    unary(&["binomial transform of"], At(0), "t(n) = Sum_{k=0..n} binomial(n,k)*s(k)"),
    unary(
        &["inverse binomial transform of"],
        At(0),
        "t(n) = Sum_{k=0..n} (-1)^(n-k)*binomial(n,k)*s(k)",
    ),
    unary(
        &["euler transform of"],
        At(0),
        "t(0) = 1; t(n) = (Sum_{k=1..n} h(k)*t(n-k))/n; h(k) = Sum_{d|k} d*s(d)",
    ),
    unary(&["moebius transform of", "mobius transform of"], At(1), "t(n) = Sum_{d|n} mu(n/d)*s(d)"),
    unary(
        &["inverse moebius transform of", "inverse mobius transform of"],
        At(1),
        "t(n) = Sum_{d|n} s(d)",
    ),
    Transform {
        is_binary: true,
        ..unary(&["dirichlet convolution of"], At(1), "t(n) = Sum_{d|n} s(d)*u(n/d)")
    },
    unary(
        &["dirichlet inverse of"],
        At(1),
        "t(1) = 1/s(1); t(n) = -(Sum_{d|n, d < n} s(n/d)*t(d))/s(1)",
    ),
    unary(
        &["record values of", "record values in", "records in"],
        Offset,
        "t(n) = s(h(n)); h(offset) = first; h(n) = the least k > h(n-1) such that s(k) > t(n-1)",
    ),
    unary(
        &["indices of records in", "indices of records of", "positions of records in"],
        Offset,
        "t(offset) = first; t(n) = the least k > t(n-1) such that s(k) > s(t(n-1))",
    ),
    unary(&["row sums of"], OfSource, "t(n) = Sum_{v in row n of s} v"),
    unary(
        &["complement of"],
        Offset,
        "t(n) = the least k > (t(n-1) if n > offset, otherwise 0) such that k is not in s from first",
    ),
    unary(&["numerators of", "numerator of"], OfSource, "t(n) = numerator(s(n))"),
    unary(&["denominators of", "denominator of"], OfSource, "t(n) = denominator(s(n))"),
    unary(&["beatty sequence for", "beatty sequence of"], At(1), "t(n) = floor(n*s(n))"),
];
