use arith::num::Budget;

use super::Predicate;
use crate::plan::testing::{assert_gives_all, assert_none_has_plan, formula, passes};
use crate::statement::Kind;

const METHOD: &str = "machine words";

#[test]
fn it_gives_formulas_recurrences_searches_and_sieved_sums() {
    for text in [
        "a(n) = floor((n - 50)^3/7) mod (n + 2) + abs(30 - n)",
        "a(0) = 1; a(1) = 1; a(n) = a(n - a(n-1)) + a(n - a(n-2))",
        "a(n) = the least k such that k*(n + 1) + 1 is prime",
        "a(n) = sigma(n + 1) - bigomega(n + 2)*mu(n + 3)",
        "a(n) = sigma(12*(n + 1)^6*(n + 2)) - phi((2*n - 9)^2) + ceiling(sqrt(n + 1/2))",
        "a(n) = Sum_{k=1..n, k|n, k > 2} floor((n/(k + 1))^3) + Sum_{k=3..n, k|n - 40} k",
        "a(n) = f(n + 1) where f(m) = Sum_{d|m} d^2*mu(m/d)",
        "a(n) = the number of steps from n + 1 under x -> x/2 if x is even, otherwise 3x + 1 until x = 1",
    ] {
        assert_gives_all(text, METHOD, 0..400);
    }
}

#[test]
fn it_gives_what_is_made_from_lists() {
    for value in [
        "fromdigits(sort(digits(n^2)), 11) + last(digits(n, 3)) + digits(n + 9, 2)[3]",
        "length(distinct([k^2 mod (n + 1) : k in 0..n, k != 3]))",
        "max(runlengths(zeckendorf(n))) + count(balancedternary(n), -1)",
        "Sum_{r in runs(digits(n, 2))} length(r)^2*first(r) + last(runs(digits(n)))[1]",
        "concat(join([n], take(partialsums(reverse(1..n + 2)), 2), [1, 0]), 3)",
        "fromdigits([sum([i*j : j|i]) : d in digits(n, 7), i in 1..2, d > i])",
        "[digits(n, 3) contains [1, 2]] + 2*[digits(n) is unimodal] + 4*[3 is in digits(n)]",
        "[digits(n, 2) = reverse(digits(n, 2))] + 2*[n is in 7/2..99] + 4*[n is a power of 3]",
        "(the greatest d in digits(n) such that d is odd, or 0 if none) + [n is a palindrome in base 3]",
        "[mean(digits(n)) > 4] + floor(9*abundancy(n + 1)) + [mean(divisors(n + 1)) is odd]",
        "sum(primeindices(n + 1)) + primepi(n - 9) + Sum_{d in digits(n)} [d divides n]",
        "f(g(n)); g(m) = (digits(m) if m odd, otherwise [m, 1]); f(L) = sum(differences(L))",
    ] {
        assert_gives_all(&format!("a(n) = {value}"), METHOD, 0..300);
    }
}

#[test]
fn it_passes_outside_a_list_and_at_a_long_one() {
    assert_eq!(passes("a(n) = length(sort(1..2^(18*[n = 3])))", METHOD, 0..9), [3]);
    assert_eq!(passes("a(n) = digits(n + 9)[2]", METHOD, 0..9), [0]);
}

#[test]
fn it_gives_up_on_a_tree_that_copies_would_blow_up() {
    let nested = |form: &str| (0..11).fold("n".to_owned(), |inner, _| form.replace('#', &inner));
    for form in ["abs(1/# + n + n + n + n)", "[# is congruent to {1, 2, 3, 4, 5, 6} mod 9]"] {
        assert_none_has_plan(&[&format!("a(n) = {}", nested(form))], METHOD);
    }
}

#[test]
fn it_compares_lists_of_lists_by_their_numbers_and_never_sorts_them() {
    assert_gives_all("a(n) = [runs(digits(n, 2)) = reverse(runs(digits(n, 2)))]", METHOD, 0..40);
    assert_gives_all("a(n) = [[1, 1] is in [reverse(r) : r in runs(digits(n, 2))]]", METHOD, 0..40);
    assert_none_has_plan(&["a(n) = length(distinct(runs(digits(n))))"], METHOD);
}

#[test]
fn it_gives_a_greedy_sequence() {
    let text = "Lexicographically earliest sequence of distinct positive integers such that \
                a(n) + a(n-1) is prime; a(0) = 1; a(1) = 2";
    assert_gives_all(text, "still unused", 0..300);
}

#[test]
fn it_widens_to_128_bits_and_passes_on_what_is_longer() {
    assert_gives_all("a(n) = (n + 2^40)^3 mod 1000", METHOD, 0..50);
    let passed = passes("a(n) = floor(2^(130*[n = 3])/(n + 1))", METHOD, 0..9);
    assert_eq!(passed, [3]);
}

#[test]
fn it_passes_at_a_pole_and_at_a_fraction() {
    assert_eq!(passes("a(n) = n*(n + 1)/2 = binomial(n + 1, 2) + [n = 6]", METHOD, 0..9), [6]);
    assert_eq!(passes("a(n) = floor(100/(n - 4))", METHOD, 0..9), [4]);
    assert_eq!(passes("a(n) = gcd(n + 6, 6)/(1 + [n = 5])", METHOD, 0..9), [5]);
}

#[test]
fn it_leaves_real_functions_to_the_interpreter() {
    assert_none_has_plan(&["a(n) = floor(sin(n))", "a(n) = floor(log(n + 1))"], METHOD);
}

#[test]
fn a_predicate_answers_only_where_it_is_sure() {
    let formula = formula("Numbers k such that floor(12/(k - 7)) > 2");
    let Kind::Set { members, .. } = &formula.statement().kind else { panic!("it is no set") };
    let mut predicate = Predicate::of(formula.statement(), members, Budget::default()).unwrap();
    let answers = [6, 7, 8, 11, 12].map(|k| predicate.holds(k));
    assert_eq!(answers, [Some(false), None, Some(true), Some(true), Some(false)]);
}
