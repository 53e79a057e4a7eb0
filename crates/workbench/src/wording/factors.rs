//! Splits a polynomial for print. A factor that is missed only makes the text longer.

use arith::algebra::{Effort, Polynomial, Result};
use arith::num::{Budget, Int};

/// A few hundredths of a second.
const MOST_STEPS: u64 = 1 << 27;

/// Of the roots of unity that are sought.
const HIGHEST_ORDER: usize = 120;

/// Rational roots are lifted from their residues. Two with the same residue are missed.
const PRIME: i64 = 211;

/// Each factor with its exponent.
type Factors = Vec<(Polynomial, usize)>;

/// Factors whose product is the primitive polynomial or its negative: the linear and the repeated
/// ones, and in a series also 1 - x^k and its divisors.
pub fn factors(polynomial: &Polynomial, is_series: bool) -> Factors {
    let zeros = polynomial.valuation();
    let rest = Polynomial::new(polynomial.coefficients()[zeros..].to_vec());
    let effort = Effort::new(MOST_STEPS, &Budget::default());
    let mut all = split(rest.clone(), is_series, &effort).unwrap_or_else(|_| vec![(rest, 1)]);
    all.push((Polynomial::of(&[0, 1]), zeros));
    all.retain(|(factor, exponent)| factor.degree() > 0 && *exponent > 0);
    all
}

fn split(mut rest: Polynomial, is_series: bool, effort: &Effort) -> Result<Factors> {
    let mut all = if is_series { cyclotomic(&mut rest, effort)? } else { Vec::new() };
    let mut simple = rest.over(&rest.gcd(&rest.derivative(), effort)?, effort)?;
    for factor in linear_candidates(&simple, effort)? {
        divide_out(&mut simple, &factor, effort);
        let exponent = divide_out(&mut rest, &factor, effort);
        all.push((factor, exponent));
    }
    // Each round takes `simple` out of `rest` once, and what is then used up is a factor.
    let mut exponent = 0;
    while simple.degree() > 0 {
        rest = rest.over(&simple, effort)?;
        let repeated = simple.gcd(&rest, effort)?;
        exponent += 1;
        all.push((simple.over(&repeated, effort)?, exponent));
        simple = repeated;
    }
    all.push((rest, 1));
    Ok(all)
}

/// How often the factor went in.
fn divide_out(rest: &mut Polynomial, factor: &Polynomial, effort: &Effort) -> usize {
    let mut count = 0;
    while let Ok(quotient) = rest.over(factor, effort) {
        (*rest, count) = (quotient, count + 1);
    }
    count
}

/// Takes out each 1 - x^k, the longest first, and then the cyclotomic polynomials that are left.
fn cyclotomic(rest: &mut Polynomial, effort: &Effort) -> Result<Factors> {
    let binomial = |k: usize| Polynomial::of(&[&[1], &vec![0; k - 1][..], &[-1]].concat());
    let take = |rest: &mut Polynomial, factor: Polynomial| {
        let may_divide = factor.at(&Int::Small(2)).divides(&rest.at(&Int::Small(2)));
        let exponent = if may_divide { divide_out(rest, &factor, effort) } else { 0 };
        (factor, exponent)
    };
    let highest = rest.degree().min(HIGHEST_ORDER);
    let mut all = Vec::from_iter((1..=highest).rev().map(|k| take(rest, binomial(k))));
    let mut irreducible = Vec::new();
    for k in 1..=(3 * rest.degree()).min(HIGHEST_ORDER) {
        let mut lower = (1..k).filter(|d| k % d == 0).map(|d| &irreducible[d - 1]);
        let factor = lower.try_fold(binomial(k), |left, divisor| left.over(divisor, effort))?;
        irreducible.push(factor.clone());
        all.push(take(rest, factor));
    }
    Ok(all)
}

/// Linear polynomials, among which are the factors of a squarefree one. A rational root times the
/// leading coefficient is an integer, which Hensel lifting finds.
fn linear_candidates(simple: &Polynomial, effort: &Effort) -> Result<Vec<Polynomial>> {
    let (prime, leading, slope) = (Int::from(PRIME), simple.leading(), simple.derivative());
    let at = |polynomial: &Polynomial, x: &Int, modulus: &Int| {
        effort.spend(polynomial.degree(), 200)?;
        let step = |sum: Int, c: &Int| (&(&sum * x) + c).modulo(modulus);
        Ok(polynomial.coefficients().iter().rev().fold(Int::ZERO, step))
    };
    let mut candidates = Vec::new();
    for mut root in (0..PRIME).map(Int::from) {
        if !at(simple, &root, &prime)?.is(0) {
            continue;
        }
        let inverse = at(&slope, &root, &prime)?.pow_mod(&(PRIME - 2).into(), &prime);
        let mut modulus = prime.clone();
        while modulus.bits() <= simple.bits() + 2 {
            modulus = &modulus * PRIME;
            root = (&root - &(&at(simple, &root, &modulus)? * &inverse)).modulo(&modulus);
        }
        let half = &modulus >> 1;
        let top = &(&(&root * &leading) + &half).modulo(&modulus) - &half;
        let common = top.gcd(&leading);
        candidates
            .push(Polynomial::new(vec![-&top.div_floor(&common), leading.div_floor(&common)]));
    }
    Ok(candidates)
}
