//! Sequences derived from others, each defined in the notation itself.

/// In `rules`, t is the result, s and u are the sources, g and h are helpers, `s0` is the first index
/// of s, `u0` that of u, and `n0` is that of the statement.
pub struct Transform {
    /// Patterns of words, as `Parser::reach` takes them.
    pub phrases: &'static [&'static str],
    pub is_binary: bool,
    pub first_index: FirstIndex,
    pub rules: &'static str,
}

impl Transform {
    /// Whether it may take more than two sources, in any order.
    pub fn is_of_sets(&self) -> bool {
        matches!(self.phrases, ["union of" | "intersection of"])
    }

    /// Whether authors who give it a later offset mostly keep its first term, and renumber.
    pub fn is_often_renumbered(&self) -> bool {
        self.first_index == At(0) || self.is_differences() || self.starts_with("stirling")
    }

    pub fn is_differences(&self) -> bool {
        self.starts_with("first differences")
    }

    fn starts_with(&self, words: &str) -> bool {
        self.phrases.first().is_some_and(|it| it.starts_with(words))
    }
}

/// Where the result starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FirstIndex {
    OfSource,
    /// The source is taken from the same index.
    At(i64),
    /// At 0, with a 1. The source is taken from 1.
    BeforeSource,
    /// Its terms are only counted, so they are numbered from the offset.
    Offset,
    /// The same, but an offset of 1 or more leaves out index 0 of each source.
    Convolved,
}

use FirstIndex::{At, BeforeSource, Convolved, OfSource, Offset};

const fn unary(
    phrases: &'static [&'static str],
    first_index: FirstIndex,
    rules: &'static str,
) -> Transform {
    Transform { phrases, is_binary: false, first_index, rules }
}

const fn binary(
    phrases: &'static [&'static str],
    first_index: FirstIndex,
    rules: &'static str,
) -> Transform {
    Transform { phrases, is_binary: true, first_index, rules }
}

/// The terms of a formula from index 0 on, and from index 1 on.
pub static AT_ZERO: Transform = unary(&[], At(0), "t(n) = s(n)");
pub static AT_ONE: Transform = unary(&[], At(1), "t(n) = s(n)");

/// The same terms, numbered from 0, from 1, and from the offset.
pub static FROM_ZERO: Transform = unary(&[], At(0), "t(n) = s(s0 + n)");
pub static FROM_ONE: Transform = unary(&[], At(1), "t(n) = s(s0 + n - 1)");
pub static FROM_OFFSET: Transform = unary(&[], Offset, "t(n) = s(s0 + n - n0)");

/// Each value where it first appears.
pub static FIRST_APPEARANCES: Transform = unary(
    &[],
    Offset,
    "t(n) = s(h(n)); h(n0) = s0; \
     h(n) = the least k > h(n-1) such that s(k) != t(j) for every j in n0..n-1",
);

/// Each index as often as its term says.
pub static INDICES_REPEATED: Transform = unary(
    &[],
    Offset,
    "t(n) = the least k >= (t(n-1) if n > n0, otherwise s0) such that h(k) > n - n0; \
     h(n) = 0 for n < s0; h(n) = h(n-1) + reached(0, s(n))",
);

pub const CONVOLUTION: Transform =
    binary(&["convolution of"], Convolved, "t(n) = Sum_{k=0..n-n0} s(s0 + k)*u(u0 + n - n0 - k)");

pub const PARTIAL_SUMS: Transform = unary(
    &["partial sums of", "partial sum of", "cumulative sums of", "running sums of"],
    OfSource,
    "t(n) = 0 for n < s0; t(n) = t(n-1) + s(n)",
);

pub static TRANSFORMS: &[Transform] = &[
    PARTIAL_SUMS,
    unary(
        &["partial products of", "partial product of", "cumulative products of"],
        OfSource,
        "t(n) = 1 for n < s0; t(n) = t(n-1)*s(n)",
    ),
    unary(
        &[
            "first differences of",
            "differences of",
            "first difference of",
            "difference sequence of",
            "successive differences of",
            "forward differences of",
            "first difference sequence of",
            "differences between consecutive terms of",
            "differences between successive terms of",
            "gaps between ?consecutive|successive terms of|in",
        ],
        OfSource,
        "t(n) = s(n+1) - s(n)",
    ),
    unary(
        &["absolute ?first differences of", "absolute values of ?the ?first differences of"],
        OfSource,
        "t(n) = abs(s(n+1) - s(n))",
    ),
    unary(
        &["ratios|quotients of consecutive|successive terms of|in", "first quotients of"],
        OfSource,
        "t(n) = s(n+1)/s(n)",
    ),
    unary(
        &["binomial transform of", "partial binomial sums of"],
        At(0),
        "t(n) = Sum_{k=0..n} binomial(n,k)*s(k)",
    ),
    unary(
        &["inverse binomial transform of", "inverse binomial of"],
        At(0),
        "t(n) = Sum_{k=0..n} (-1)^(n-k)*binomial(n,k)*s(k)",
    ),
    unary(
        &["euler transform of"],
        BeforeSource,
        "t(0) = 1; t(n) = (Sum_{k=1..n} h(k)*t(n-k))/n; h(k) = Sum_{d|k} d*s(d)",
    ),
    unary(&["moebius transform of", "mobius transform of"], At(1), "t(n) = Sum_{d|n} mu(n/d)*s(d)"),
    unary(
        &[
            "inverse moebius transform of",
            "inverse mobius transform of",
            "divisor sums of",
            "divisor sum of",
        ],
        At(1),
        "t(n) = Sum_{d|n} s(d)",
    ),
    binary(&["dirichlet convolution of"], At(1), "t(n) = Sum_{d|n} s(d)*u(n/d)"),
    unary(
        &["dirichlet self convolution of", "dirichlet square of"],
        At(1),
        "t(n) = Sum_{d|n} s(d)*s(n/d)",
    ),
    unary(
        &["dirichlet inverse of"],
        At(1),
        "t(1) = 1/s(1); t(n) = -(Sum_{d|n, d < n} s(n/d)*t(d))/s(1)",
    ),
    unary(
        &[
            "record values of",
            "record values in",
            "records in",
            "records of",
            "record high values in|of",
            "record highs in|of",
        ],
        Offset,
        "t(n) = s(h(n)); h(n0) = s0; h(n) = the least k > h(n-1) such that s(k) > t(n-1)",
    ),
    unary(
        &[
            "indices of records in",
            "indices of records of",
            "positions of records in",
            "positions of records of",
            "indices of record values in",
            "indices of record values of",
            "positions of record values in",
            "location of records in",
            "locations of records in",
            "where records occur in",
            "where record values occur in",
            "indices|positions|locations of ?the record high|highs ?values in|of",
            "record positions|indices in|of",
        ],
        Offset,
        "t(n0) = s0; t(n) = the least k > t(n-1) such that s(k) > s(t(n-1))",
    ),
    unary(
        &["record low|lows ?values in|of"],
        Offset,
        "t(n) = s(h(n)); h(n0) = s0; h(n) = the least k > h(n-1) such that s(k) < t(n-1)",
    ),
    unary(
        &["indices|positions|locations of ?the record low|lows ?values in|of"],
        Offset,
        "t(n0) = s0; t(n) = the least k > t(n-1) such that s(k) < s(t(n-1))",
    ),
    unary(
        &["sorted ?list ?of positions of first appearances|occurrences in"],
        Offset,
        "t(n0) = s0; t(n) = the least k > t(n-1) such that s(k) != s(t(j)) for every j in n0..n-1",
    ),
    unary(
        &["row sums of ?the absolute values of"],
        OfSource,
        "t(n) = Sum_{v in row n of s} abs(v)",
    ),
    unary(&["row maxima of"], OfSource, "t(n) = Max_{v in row n of s} v"),
    unary(&["row minima of"], OfSource, "t(n) = Min_{v in row n of s} v"),
    unary(
        &["row sums of", "row sum of", "row sums for", "sums of rows of", "sums of the rows of"],
        OfSource,
        "t(n) = Sum_{v in row n of s} v",
    ),
    unary(
        &["complement of", "numbers missing from", "positive integers missing from"],
        Offset,
        "t(n) = the least k > (t(n-1) if n > n0, otherwise 0) such that k is not in s from s0",
    ),
    unary(&["numerators of", "numerator of"], OfSource, "t(n) = numerator(s(n))"),
    unary(&["denominators of", "denominator of"], OfSource, "t(n) = denominator(s(n))"),
    unary(
        &["alternating partial sums of", "partial alternating sums of"],
        OfSource,
        "t(n) = 0 for n < s0; t(n) = t(n-1) + (-1)^(n - s0)*s(n)",
    ),
    unary(
        &["partial maxima of", "running maximum of", "running maxima of"],
        OfSource,
        "t(s0) = s(s0); t(n) = max(t(n-1), s(n))",
    ),
    unary(&["even bisection of", "even indexed terms of|in"], OfSource, "t(n) = s(2*n)"),
    unary(&["odd bisection of", "odd indexed terms of|in"], OfSource, "t(n) = s(2*n + 1 - 2*s0)"),
    unary(&["first bisection of"], Offset, "t(n) = s(s0 + 2*(n - n0))"),
    unary(&["second bisection of"], Offset, "t(n) = s(s0 + 1 + 2*(n - n0))"),
    unary(
        &[
            "run lengths of",
            "run lengths in",
            "lengths of runs in",
            "lengths of runs of",
            "lengths of the runs in",
        ],
        Offset,
        "t(n) = h(n+1) - h(n); h(n0) = s0; \
         h(n) = the least k > h(n-1) such that s(k) != s(k-1)",
    ),
    unary(
        &[
            "inverse permutation of",
            "inverse permutation to",
            "inverse of permutation in",
            "inverse of permutation",
            "inverse of the permutation",
        ],
        Offset,
        "t(n) = the least k >= s0 such that s(k) = n",
    ),
    unary(&["square of ?the permutation ?defined ?in|by"], OfSource, "t(n) = s(s(n))"),
    unary(&["cube of ?the permutation ?defined ?in|by"], OfSource, "t(n) = s(s(s(n)))"),
    unary(&["floor sqrt transform of"], OfSource, "t(n) = floor(sqrt(s(n)))"),
    unary(
        &[
            "characteristic function of",
            "characteristic function for",
            "characteristic sequence of",
            "characteristic sequence for",
            "indicator function of",
        ],
        Offset,
        "t(n) = [n is in s from s0]",
    ),
    binary(
        &["union of"],
        Offset,
        "t(n0) = min(s(s0), u(u0)); t(n) = min(s(h(n)), u(g(n))); \
         h(n0) = s0; h(n) = the least k >= h(n-1) such that s(k) > t(n-1) or 1/[s(k+1) >= s(k)] = 0; \
         g(n0) = u0; g(n) = the least k >= g(n-1) such that u(k) > t(n-1) or 1/[u(k+1) >= u(k)] = 0",
    ),
    binary(
        &["intersection of"],
        Offset,
        "t(n) = s(h(n)); h(n) = the least k >= (h(n-1) + 1 if n > n0, otherwise s0) \
         such that s(k) is in u from u0 and 1/[s(k+1) >= s(k)] = 1 and (n = n0 or s(k) > t(n-1))",
    ),
    binary(
        &["setwise|set difference of|between"],
        Offset,
        "t(n) = s(h(n)); h(n) = the least k >= (h(n-1) + 1 if n > n0, otherwise s0) \
         such that s(k) is not in u from u0 and 1/[s(k+1) >= s(k)] = 1 and (n = n0 or s(k) > t(n-1))",
    ),
    binary(
        &["interleaving of", "interleave"],
        Offset,
        "t(n) = (s(s0 + (n - n0)/2) if n - n0 is even, otherwise u(u0 + (n - n0 - 1)/2))",
    ),
    unary(
        &["hyperbinomial transform of"],
        At(0),
        "t(n) = s(n) + Sum_{k=0..n-1} binomial(n,k)*(n - k + 1)^(n - k - 1)*s(k)",
    ),
    CONVOLUTION,
    unary(
        &["self convolution of", "self convolution square of", "convolution square of"],
        Convolved,
        "t(n) = Sum_{k=0..n-n0} s(s0 + k)*s(s0 + n - n0 - k)",
    ),
    unary(
        &["convolution inverse of"],
        Convolved,
        "t(n0) = 1/s(s0); t(n) = -(Sum_{k=1..n-n0} s(s0 + k)*t(n-k))/s(s0)",
    ),
    unary(
        &["?self convolution square root of"],
        Convolved,
        "t(n0) = sqrt(s(s0)); \
         t(n) = (s(s0 + n - n0) - Sum_{k=1..n-n0-1} t(n0 + k)*t(n-k))/(2*t(n0))",
    ),
    binary(
        &["exponential convolution of", "binomial convolution of"],
        At(0),
        "t(n) = Sum_{k=0..n} binomial(n,k)*s(k)*u(n-k)",
    ),
    unary(
        &["restricted growth sequence transform of", "restricted growth transform of"],
        OfSource,
        "t(n) = h(the least k >= s0 such that s(k) = s(n)); h(n) = 0 for n < s0; \
         h(n) = h(n-1) + [s(k) != s(n) for every k in s0..n-1]",
    ),
    unary(&["ordinal transform of"], OfSource, "t(n) = Sum_{k=s0..n, s(k) = s(n)} 1"),
    unary(
        &["inverse euler transform of"],
        At(1),
        "t(n) = (Sum_{d|n} mu(n/d)*h(d))/n; h(n) = n*s(n) - Sum_{k=1..n-1} h(k)*s(n-k)",
    ),
    unary(
        &["weigh transform of"],
        BeforeSource,
        "t(0) = 1; t(n) = (Sum_{k=1..n} h(k)*t(n-k))/n; h(k) = Sum_{d|k} (-1)^(k/d + 1)*d*s(d)",
    ),
    unary(&["hankel transform of"], At(0), "t(n) = det([[s(s0 + i + j) : j in 0..n] : i in 0..n])"),
    unary(
        &["stirling transform of", "stirling2 transform of", "stirling_2 transform of"],
        OfSource,
        "t(n) = Sum_{k=s0..n} Stirling2(n,k)*s(k)",
    ),
    unary(&["inverse stirling transform of"], OfSource, "t(n) = Sum_{k=s0..n} Stirling1(n,k)*s(k)"),
    unary(
        &["invert transform of"],
        Offset,
        "t(n) = h(n - n0 + 1); h(0) = 1; h(n) = Sum_{k=1..n} s(s0 + k - 1)*h(n-k)",
    ),
    unary(
        &["boustrophedon transform of"],
        At(0),
        "t(n) = Sum_{k=0..n} binomial(n,k)*s(s0 + k)*zigzag(n-k)",
    ),
    unary(
        &["inverse boustrophedon transform of"],
        At(0),
        "t(n) = Sum_{k=0..n} (-1)^(n-k)*binomial(n,k)*s(s0 + k)*zigzag(n-k)",
    ),
    unary(
        &["catalan transform of"],
        At(0),
        "t(0) = s(0); t(n) = Sum_{k=1..n} k*binomial(2*n - k, n - k)*s(k)/(2*n - k)",
    ),
    unary(&["beatty sequence for", "beatty sequence of"], At(1), "t(n) = floor(n*s(n))"),
];
