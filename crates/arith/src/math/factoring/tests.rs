use num_prime::nt_funcs;

use super::*;
use crate::context::Context;
use crate::error::Error;
use crate::math::{Primes, primes_up_to};

fn power(base: &Int, exponent: u64) -> Int {
    base.pow(&exponent.into()).unwrap()
}

fn mersenne(exponent: u64) -> Int {
    &power(&Int::Small(2), exponent) - 1
}

/// A prime of about so many bits, with no special form.
fn prime(bits: u64, seed: u64) -> Int {
    let start = power(&Int::Small(2), bits - 1);
    let start = &start + &power(&Int::Small(3), 200 + seed).modulo(&start);
    Primes::default().neighbor(&start, 1, &Budget::default()).unwrap()
}

fn check(mut expected: Factors) {
    expected.sort();
    let product = expected.iter().fold(Int::ONE, |product, (p, e)| &product * &power(p, *e));
    assert_eq!(factors(&product, &Budget::default()).unwrap(), expected);
}

#[test]
fn words_agree_with_num_prime() {
    let ends = [1500, 1 << 20, 1 << 32, 1 << 40, 1 << 52, u64::MAX - 1499];
    let near_ends = ends.into_iter().flat_map(|end| end - 1499..=end + 1499);
    let large = [1031u64, 1033, 7129, 65_521, 2_642_239, 4_294_967_291];
    let powers = large.into_iter().flat_map(|p| (1..7).filter_map(move |e| p.checked_pow(e)));
    let products =
        powers.flat_map(|n| large.into_iter().chain([1]).filter_map(move |p| n.checked_mul(p)));
    for n in near_ends.chain(products) {
        let expected = nt_funcs::factorize64(n).into_iter().map(|(p, e)| (p, e as u64));
        assert_eq!(word::factors(n), Vec::from_iter(expected), "{n}");
    }
}

#[test]
fn wide_products_of_known_primes_are_factored() {
    let small = Int::Small;
    check(vec![(small(2), 1000), (small(3), 77)]);
    check(vec![(small(8191), 2), (small(131_071), 3), (mersenne(31), 1), (mersenne(521), 1)]);
    check(vec![(mersenne(127), 6)]);
    check(vec![(small(524_287), 1), (mersenne(89), 2)]);
    check(vec![(mersenne(61), 2), (prime(40, 0), 1)]);
    check(primes_up_to(20_000).map(|prime| (Int::from(prime), 1 + prime % 3)).collect());
    check((0..30).map(|seed| (prime(20 + seed / 2, seed), 1 + seed % 2)).collect());
}

#[test]
fn curves_find_a_prime_of_14_digits_at_every_width() {
    for bits in [100, 190, 250, 320, 440, 600] {
        check(vec![(prime(45, bits), 1), (prime(bits, 1), 1)]);
    }
}

#[test]
fn the_sieve_splits_two_or_three_primes_of_every_size() {
    for bits in (65..=130).chain([145]) {
        let pair = &prime(bits / 2 + 1, bits) * &prime(bits - bits / 2, bits + 300);
        let triple = (0..3).fold(Int::ONE, |n, it| &n * &prime(bits / 3 + 1 + it, bits));
        for n in [pair, triple].into_iter().take(1 + usize::from(bits % 4 == 0)) {
            let divisor = quadratic_sieve::divisor(&n, &Budget::default()).unwrap().unwrap();
            assert!(divisor.divides(&n) && Int::ONE < divisor && divisor < n, "{n}");
        }
    }
}

/// Morrison and Brillhart, Math. Comp. 29 (1975).
#[test]
fn the_seventh_fermat_number_has_its_published_factors() {
    let found = factors(&(&mersenne(128) + 2), &Budget::default()).unwrap();
    let found = Vec::from_iter(found.iter().map(|(p, _)| p.to_string()));
    assert_eq!(found, ["59649589127497217", "5704689200685129054721"]);
}

#[test]
fn a_product_of_two_primes_past_the_sieve_is_refused() {
    let n = &mersenne(127) * &prime(140, 0);
    let failure = factors(&n, &Budget::default()).unwrap_err();
    assert!(Error::from(failure).message().contains("too hard to factor"));
}

#[test]
fn the_budget_holds_inside_the_curves_and_the_sieve() {
    let n = &prime(120, 0) * &prime(120, 1);
    let hurried = || Budget { context: Context::default().within_steps(200), ..Budget::default() };
    assert!(factors(&n, &hurried()).unwrap_err().is_cancelled());
    assert!(quadratic_sieve::divisor(&n, &hurried()).unwrap_err().is_cancelled());
    let cramped = Budget { memory: 1_000_000, ..Budget::default() };
    let failure = quadratic_sieve::divisor(&n, &cramped).unwrap_err();
    assert!(Error::from(failure).message().contains("more memory"));
}
