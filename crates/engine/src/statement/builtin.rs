//! The table of built-in functions. `eval` gives each its meaning.

use std::ops::RangeInclusive;

pub use crate::library::{
    Builtin, Counting, Elementary, ListFunction, OfFactors, OfIntegers, OfSeries, Rounding,
};

/// Its names with the usual one first, how many arguments it takes, and what it is. A name that
/// ends in `_` takes its first argument as a subscript.
pub(super) type Entry<T> = (&'static str, RangeInclusive<usize>, T);

const MANY: usize = usize::MAX;

#[rustfmt::skip]
pub(super) static BUILTINS: &[Entry<Builtin>] = {
    use Builtin::{Counting as C, Elementary as E, Factors as F, Integers as I, Rounding as R, Series as S};
    use {Counting::*, Elementary::*, OfFactors::*, OfIntegers::*, OfSeries::*, Rounding::*};
    &[
        ("floor", 1..=1, R(Floor)),
        ("ceiling ceil", 1..=1, R(Ceiling)),
        ("round", 1..=1, R(Round)),
        ("frac", 1..=1, R(Frac)),
        ("abs", 1..=1, R(Abs)),
        ("sign sgn signum", 1..=1, R(Sign)),
        ("min", 1..=MANY, R(Min)),
        ("max", 1..=MANY, R(Max)),
        ("numerator numer", 1..=1, R(Numerator)),
        ("denominator denom", 1..=1, R(Denominator)),
        ("Pi", 0..=0, E(Pi)),
        ("EulerGamma", 0..=0, E(EulerGamma)),
        ("Gamma", 1..=1, E(Gamma)),
        ("zeta", 1..=1, E(Zeta)),
        ("sqrt", 1..=1, E(Sqrt)),
        ("exp", 1..=1, E(Exp)),
        ("log ln", 1..=1, E(Log)),
        ("log_", 2..=2, E(LogToBase)),
        ("sin", 1..=1, E(Sin)),
        ("cos", 1..=1, E(Cos)),
        ("tan", 1..=1, E(Tan)),
        ("cot", 1..=1, E(Cot)),
        ("sec", 1..=1, E(Sec)),
        ("csc cosec", 1..=1, E(Csc)),
        ("sinh", 1..=1, E(Sinh)),
        ("cosh", 1..=1, E(Cosh)),
        ("tanh", 1..=1, E(Tanh)),
        ("coth", 1..=1, E(Coth)),
        ("sech", 1..=1, E(Sech)),
        ("csch cosech", 1..=1, E(Csch)),
        ("arcsin asin", 1..=1, E(Arcsin)),
        ("arccos acos", 1..=1, E(Arccos)),
        ("arctan atan", 1..=1, E(Arctan)),
        ("arcsinh asinh arsinh", 1..=1, E(Arcsinh)),
        ("arccosh acosh arcosh", 1..=1, E(Arccosh)),
        ("arctanh atanh artanh", 1..=1, E(Arctanh)),
        ("LambertW", 1..=1, S(LambertW)),
        ("Series_Reversion serreverse", 1..=1, S(Reversion)),
        ("eta", 1..=1, S(Eta)),
        ("theta_", 2..=2, S(Theta)),
        ("E_", 2..=2, S(Eisenstein)),
        ("factorial", 1..=1, C(Factorial)),
        ("multifactorial", 2..=2, C(Multifactorial)),
        ("primorial", 1..=1, C(Primorial)),
        ("binomial binom C", 2..=2, C(Binomial)),
        ("Pochhammer", 2..=2, C(Pochhammer)),
        ("Fibonacci Fib F", 1..=1, C(Fibonacci)),
        ("Lucas L", 1..=1, C(Lucas)),
        ("Catalan C", 1..=1, C(Catalan)),
        ("Bell", 1..=1, C(Bell)),
        ("Bernoulli", 1..=1, C(Bernoulli)),
        ("Harmonic H", 1..=1, C(Harmonic)),
        ("numbpart PartitionsP", 1..=1, C(Partitions)),
        ("Stirling1 StirlingS1 Stirling_1", 2..=2, C(Stirling1)),
        ("Stirling2 StirlingS2 Stirling_2 S2", 2..=2, C(Stirling2)),
        ("tau numdiv d", 1..=1, F(Tau)),
        ("sigma", 1..=1, F(Sigma)),
        ("sigma_", 2..=2, F(SigmaK)),
        ("phi eulerphi totient", 1..=1, F(Phi)),
        ("J_", 2..=2, F(Jordan)),
        ("mu moebius mobius", 1..=1, F(Mu)),
        ("omega", 1..=1, F(Omega)),
        ("bigomega Omega", 1..=1, F(BigOmega)),
        ("rad", 1..=1, F(Rad)),
        ("core", 1..=1, F(Core)),
        ("gpf", 1..=1, F(Gpf)),
        ("sopf", 1..=1, F(Sopf)),
        ("sopfr", 1..=1, F(Sopfr)),
        ("gcd", 1..=MANY, I(Gcd)),
        ("lcm", 1..=MANY, I(Lcm)),
        ("prime", 1..=1, I(Prime)),
        ("primepi pi", 1..=1, I(PrimePi)),
        ("nextprime", 1..=1, I(NextPrime)),
        ("prevprime", 1..=1, I(PrevPrime)),
        ("lpf spf", 1..=1, I(Lpf)),
        ("valuation", 2..=2, I(Valuation)),
        ("kronecker jacobi legendre", 2..=2, I(Kronecker)),
        ("digitsum sumdigits", 1..=2, I(DigitSum)),
        ("reverse", 1..=2, I(Reverse)),
        ("hammingweight wt", 1..=1, I(HammingWeight)),
        ("concat", 2..=MANY, I(Concat)),
        ("bitand AND", 2..=2, I(BitAnd)),
        ("bitor OR", 2..=2, I(BitOr)),
        ("bitxor XOR", 2..=2, I(BitXor)),
        ("bitandnot", 2..=2, I(BitAndNot)),
    ]
};

pub(super) static LIST_FUNCTIONS: &[Entry<ListFunction>] = &[
    ("digits", 1..=2, ListFunction::Digits),
    ("divisors", 1..=1, ListFunction::Divisors),
    ("primedivisors", 1..=1, ListFunction::PrimeDivisors),
    ("factors", 1..=1, ListFunction::Factors),
    ("exponents", 1..=1, ListFunction::Exponents),
    ("signature", 1..=1, ListFunction::Signature),
];

/// The entries with this name. Capitals matter only where they tell two names apart, and in a
/// single letter.
pub(super) fn named<T>(table: &'static [Entry<T>], name: &str) -> Vec<&'static Entry<T>> {
    let with = |is_same: &dyn Fn(&str) -> bool| {
        Vec::from_iter(table.iter().filter(|(names, ..)| names.split(' ').any(is_same)))
    };
    let exact = with(&|known| known == name);
    if exact.is_empty() && name.len() > 2 {
        with(&|known| known.eq_ignore_ascii_case(name))
    } else {
        exact
    }
}

pub(super) fn all_names<T>(table: &'static [Entry<T>]) -> impl Iterator<Item = &'static str> {
    table.iter().flat_map(|(names, ..)| names.split(' '))
}
