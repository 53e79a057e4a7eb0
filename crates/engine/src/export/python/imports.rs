//! The imports of a program, from the names that its text uses.

/// Each gives one of SymPy's numbers, whatever it is given.
const REAL_FUNCTIONS: &str = "Pow acos acosh asin asinh atan atanh cos cosh cot coth exp gamma log \
    sin sinh sqrt tan tanh zeta LambertW bernoulli harmonic";

const MODULES: [(&str, &str); 11] = [
    ("functools", "cache reduce"),
    ("itertools", "accumulate combinations count groupby"),
    ("math", "comb factorial gcd inf isqrt lcm prod"),
    (
        "sympy",
        "EulerGamma Function Matrix QQ Rational S andre bell binomial catalan ceiling composite \
         continued_fraction cyclotomic_poly divisor_count divisor_sigma divisors factorint fibonacci \
         floor im integer_log integer_nthroot is_quad_residue isprime kronecker_symbol lucas mobius \
         multiplicity n_order nextprime partition perfect_power pi prevprime prime primefactors primenu \
         primeomega primepi primerange re reduced_totient ring sign totient",
    ),
    ("sympy", REAL_FUNCTIONS),
    ("sympy.combinatorics", "Permutation"),
    ("sympy.functions.combinatorial.numbers", "stirling udivisor_sigma"),
    ("sympy.ntheory.factor_", "core digits"),
    ("sympy.ntheory.primetest", "is_square"),
    (
        "sympy.polys.ring_series",
        "rs_LambertW rs_asin rs_asinh rs_atan rs_atanh rs_cos rs_cosh rs_exp rs_log rs_nth_root rs_pow \
         rs_series_inversion rs_series_reversion rs_sin rs_sinh rs_subs rs_tan rs_tanh rs_trunc",
    ),
    ("sympy.utilities.iterables", "multiset_permutations partitions variations"),
];

pub fn is_real_function(name: &str) -> bool {
    REAL_FUNCTIONS.split(' ').any(|known| known == name)
}

pub fn needed_by(code: &str) -> Vec<String> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with('#'));
    let words =
        lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.'));
    let words = Vec::from_iter(words.flat_map(|word| word.split('.').next()));
    let statements = MODULES.chunk_by(|a, b| a.0 == b.0).filter_map(|parts| {
        let names = parts.iter().flat_map(|(_, names)| names.split(' '));
        let mut used = Vec::from_iter(names.filter(|name| words.contains(name)));
        used.sort_unstable();
        (!used.is_empty()).then(|| format!("from {} import {}", parts[0].0, used.join(", ")))
    });
    statements.collect()
}
