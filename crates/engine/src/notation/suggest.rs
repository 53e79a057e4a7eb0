//! Names the phrase that could not be read, and shows the nearest that can.

use std::cmp::Reverse;

use arith::error::Error;
use terms::text::quoted;

use super::token::{Token, TokenKind, tokens};
use super::transform::TRANSFORMS;

const MOST_SHOWN: usize = 3;

/// One statement for each phrase. A test reads them all.
const MODELS: &[&str] = &[
    "a(n) is the least k > 0 such that k*n + 1 is prime",
    "a(n) is the smallest prime greater than n^2",
    "a(n) is the largest odd divisor of n",
    "a(n) is the greatest prime factor of the n-th triangular number",
    "a(n) is the number of k in 1..n such that k is a square",
    "a(n) is the number of distinct prime factors of n",
    "a(n) is the sum of the squares of the proper divisors of n",
    "a(n) is the product of the first n odd primes",
    "a(n) is the number of steps from n under x -> floor(x/2) until x = 0",
    "a(n) is the sum of the digits of n in base 3",
    "a(n) is the number of 1's in the binary expansion of n",
    "a(n) is the concatenation of n and its reversal",
    "a(n) is the n-th digit after the decimal point of sqrt(n + 1)",
    "a(n) is the largest exponent in the prime factorization of n",
    "a(1) = 1; a(n) is the sum of all previous terms",
    "a(n) = 1^2 + 2^2 + ... + n^2",
    "Period 3: repeat [1, 5, 2]",
    "Numbers k such that k is a multiple of 3 and k is coprime to 10",
    "Numbers whose base-3 representation contains exactly two 1's",
    "Numbers with exactly three distinct prime factors",
    "Numbers divisible by each of their nonzero digits",
    "Numbers that are the sum of two positive squares in exactly two ways",
    "Numbers that are congruent to {1, 3} mod 8",
    "Primes p such that p and p + 6 are consecutive primes",
    "Numbers of the form x^2 + y^2",
    "Indices of prime Fibonacci numbers",
    "Triangle read by rows: T(n,k) = n + k, 0 <= k <= n",
    "Array read by antidiagonals: A(n,k) = n*k",
    "Expansion of 1/(1 - x - x^2)",
    "Decimal expansion of Pi",
    "Continued fraction for sqrt(2)",
    "Lexicographically earliest sequence of distinct positive integers such that a(n) + n is prime",
];

/// Adds to an error about unread words of `text`, if they stand among other words.
pub fn explained(error: Error, text: &str) -> Error {
    let (Some(span), Ok(tokens)) = (error.unread_span(), tokens(text)) else { return error };
    let Some(phrase) = tokens
        .chunk_by(|a, b| is_english(a) && is_english(b))
        .find(|run| run.len() > 1 && run.iter().any(|token| token.span.start == span.start))
    else {
        return error;
    };
    let written = &text[phrase[0].span.start..phrase[phrase.len() - 1].span.end];
    let error = error.within(format_args!("the phrase {} is not known", quoted(written)));
    match &nearest_models(phrase)[..] {
        [] => error.with_help("the manual's page on notation lists the phrases that are read"),
        models => error.with_help(format!("the nearest that are read:\n  {}", models.join("\n  "))),
    }
}

fn is_english(token: &Token) -> bool {
    token.kind == TokenKind::Word && !token.is_letter() && !token.is_oeis_id()
}

/// Those that share words with the phrase. A word counts for more, the fewer models have it.
fn nearest_models(phrase: &[Token]) -> Vec<String> {
    let derived = TRANSFORMS.iter().filter_map(|transform| {
        let second = if transform.is_binary { " and A000005" } else { "" };
        let slots = transform.phrases.first()?.split(' ').filter(|it| !it.starts_with('?'));
        let words = Vec::from_iter(slots.filter_map(|it| it.split('|').next()));
        Some(format!("{} A000040{second}", words.join(" ")))
    });
    let models = Vec::from_iter(MODELS.iter().copied().map(String::from).chain(derived));
    let stem = |word: &str| word.to_lowercase().trim_end_matches('s').to_owned();
    let has = |model: &str, word: &Token| {
        model.split(|it: char| !it.is_alphabetic()).any(|known| stem(known) == stem(&word.text))
    };
    let telling =
        phrase.iter().filter(|word| !word.is_any(&["of", "the", "is", "in", "and", "that"]));
    let weights =
        Vec::from_iter(telling.take(20).map(|word| {
            (word, 100 / models.iter().filter(|model| has(model, word)).count().max(1))
        }));
    let score = |model: &String| -> usize {
        weights.iter().filter(|(word, _)| has(model, word)).map(|(_, weight)| weight).sum()
    };
    let mut near = Vec::from_iter(models.iter().filter(|model| score(model) > 0).cloned());
    near.sort_by_key(|model| Reverse(score(model)));
    near.truncate(MOST_SHOWN);
    near
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::family::standalone;

    #[test]
    fn every_model_is_read() {
        for model in MODELS {
            standalone(model, 2).unwrap_or_else(|error| panic!("{model}: {error}"));
        }
    }

    #[test]
    fn an_unknown_phrase_is_named_with_the_nearest_that_is_read() {
        for (text, phrase, model) in [
            ("Sum of lovely digits of n.", "`Sum of lovely digits of`", "sum of the digits of n"),
            (
                "Numbers with three lovely factors.",
                "`Numbers with three lovely factors`",
                "three distinct prime factors",
            ),
        ] {
            let error = standalone(text, 1).err().unwrap();
            assert!(error.message().contains(phrase), "{error}");
            assert!(error.help().unwrap().lines().nth(1).unwrap().contains(model), "{text}");
        }
    }
}
