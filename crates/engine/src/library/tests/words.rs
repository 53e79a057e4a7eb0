//! Every word in every place, as a built-in word and as a name of the statement's own.

use super::{check, terms};
use crate::library::{Sense, constant_named, function_names, functions_named, lexicon, listing_of};
use crate::notation::english_words;

/// The words that are never a variable.
const RESERVED: [&str; 7] =
    ["prime", "primes", "integers", "odd", "even", "composite", "squarefree"];

fn capitalized(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

#[test]
fn every_property_reads_in_every_place() {
    for lexeme in
        lexicon().iter().filter(|it| !it.needs_link && constant_named(it.words[0]).is_none())
    {
        let word = lexeme.words.join(" ");
        let title = capitalized(&word);
        // Such a sequence as the Lucas numbers keeps its own order, which may differ at its start.
        let least = 3
            * u8::from(
                matches!(lexeme.sense, Sense::Has(it) if listing_of(it).is_some_and(|(term, _)| !term.contains(['*', '^']))),
            );
        let members = terms(&format!("Numbers k > {least} such that k is {word}"), 3);
        for statement in [
            format!("Numbers k > {least} such that k is a {word} number"),
            format!("Numbers k > {least} such that k {word}"),
            format!("Numbers k > {least} such that not k is not {word}"),
            format!("Numbers k > {least} such that k and 2*k - k are both {word}s"),
            format!("Numbers k > {least} that are {word}"),
            format!("{title} numbers k > {least}"),
            format!("{title}s k such that k > {least}"),
            format!("Positive {word}s > {least}"),
            format!("Numbers of the form k with k > {least}, k {word}"),
            format!("a(0) = {least}; a(n) is the least {word} k > a(n-1)"),
        ] {
            check(&statement, &members);
        }
        let counts = terms(&format!("a(n) = Sum_{{d|12*n}} [d is {word}]"), 6);
        for statement in [
            format!("a(n) = Sum_{{d|12*n, d {word}}} 1"),
            format!("a(n) = Sum_{{{word} d|12*n}} 1"),
            format!("a(n) = the number of {word} divisors d of 12*n"),
            format!("a(n) = the number of {word}s d dividing 12*n"),
            format!("a(n) = Sum_{{d|12*n}} f(d); f(d) = 1 for d {word}, otherwise 0"),
        ] {
            // That phrase has two senses.
            if !statement.contains("perfect divisors") {
                check(&statement, &counts);
            }
        }
    }
}

#[test]
fn every_second_argument_reads_with_and_without_is() {
    for lexeme in lexicon() {
        let Some(link) = lexeme.link else { continue };
        let words = format!("{} {link} 3", lexeme.words.join(" "));
        let sums = terms(&format!("a(n) = Sum_{{k=1..9*n}} k*[k is a {words}]"), 4);
        check(&format!("a(n) = Sum_{{k=1..9*n, k {words}}} k"), &sums);
    }
}

/// A000578, A002385 and A086971.
#[test]
fn the_words_mean_what_the_oeis_means() {
    check("Cubes k such that k > 0", "1, 8, 27, 64, 125");
    check("Palindromic primes", "2, 3, 5, 7, 11, 101, 131, 151");
    check("a(n) = Sum_{d|n, d semiprime} 1", "0, 0, 0, 1, 0, 1, 0, 1, 1, 1, 0, 2");
    check("Numbers k such that k/2 is a natural number", "2, 4, 6");
    check("Numbers k such that k is a perfect power of 3", "1, 3, 9");
}

/// So a word that is added to the library changes no statement that binds it.
#[test]
fn a_statement_may_use_any_built_in_word_as_its_own_name() {
    let words = lexicon().iter().flat_map(|lexeme| &lexeme.words).filter(|word| **word != "of");
    let words = words.flat_map(|word| [word.to_string(), format!("{word}s")]);
    let is_convention = |name: &&str| {
        let functions = functions_named(name);
        !name.ends_with('_') && functions.iter().any(|it| it.wording().convention.is_some())
    };
    let functions = function_names()
        .filter(is_convention)
        .chain(["log2", "Pell", "tau_3", "r_2"])
        .map(String::from);
    // The statements below need these themselves.
    let english = english_words()
        .filter(|it| !["the", "least", "number", "numbers"].contains(it))
        .map(String::from);
    for w in words.chain(functions).chain(english).filter(|word| !RESERVED.contains(&&**word)) {
        // After an adjective, "integer" is the noun.
        let noun = if w == "integer" { "number" } else { "" };
        for (statement, expected) in [
            (format!("{w}(n) = n^2; a(n) = 2 {w}(n)"), "2, 8, 18"),
            (format!("a(n) = {w}(n) where {w}(n) is n + 1"), "2, 3, 4"),
            (format!("a(n) = n {w} where {w} = 3"), "3, 6, 9"),
            (format!("a(n) is {w} where {w} = 3*n"), "3, 6, 9"),
            (
                format!("a(n) = (((1 + sqrt(5))/2)^n - {w}^n)/sqrt(5) where {w} = (1-sqrt(5))/2"),
                "1, 1, 2, 3",
            ),
            (format!("a({w}) = 2 {w}"), "2, 4, 6"),
            (format!("a(n) = f(n, 0) where f(n, {w}) = n"), "1, 2, 3"),
            (format!("a(n) = Sum_{{{w}=1..n}} 1"), "1, 2, 3"),
            (format!("a(n) = Sum_{{{w}|n}} 2 {w}"), "2, 6, 8"),
            (format!("a(n) = Sum_{{1 <= {w} <= n}} {w}"), "1, 3, 6"),
            (format!("a(n) = the least odd {noun} {w} such that {w}^2 > 4*n"), "3, 3, 5"),
            (
                format!("a(n) = the number of steps from n under {w} -> {w} - 1 until {w} < 1"),
                "1, 2, 3",
            ),
            (format!("Numbers {w} such that {w} is a square"), "0, 1, 4"),
            (format!("Odd numbers {w} such that {w} + 2 is prime and {w} prime"), "3, 5, 11"),
        ] {
            check(&statement, expected);
        }
    }
}

#[test]
fn one_word_may_be_a_name_while_another_is_a_property() {
    check("Semiprimes cube such that cube + 1 is a semiprime", "9, 14, 21");
    check("a(n) = Sum_{cube|n, cube semiprime} cube", "0, 0, 0, 4, 0, 6");
    check("a(n) = [square(n) is a square] where square(n) = n", "1, 0, 0, 1");
}

#[test]
fn a_word_that_stands_once_is_not_taken_for_a_variable() {
    check("a(n) = the number of semiprimes <= 4*n", "1, 2, 4, 6, 6, 8, 10");
    check("a(n) is the least square > n", "4, 4, 4, 9");
}
