//! The statement with the other choice written in, wherever a convention has made one: a start at 0
//! or 1, or the direction of antidiagonals. Only published terms can tell which was meant.

use std::sync::Arc;

use arith::context::Context;
use arith::error::{Error, Quotation, Result};

use super::Formula;
use crate::family::{Defined, Resolver};
use crate::notation::{Token, TokenKind, tokens};
use crate::statement::Kind;

/// Each doubles the number of readings.
const MOST_CHOICES: usize = 4;

/// What a convention has decided against.
enum Choice {
    Ascending,
    /// The range is like `k >= 1` or `1 <= k <= n`.
    Start {
        variable: String,
        range: String,
    },
}

impl Formula {
    /// Those that change the fewest conventions come first.
    pub fn other_readings(&self, context: &Context) -> Vec<Self> {
        let resolver = SameReferences { formula: self, context };
        let read = |text: String| {
            let quotation = Quotation::of(&self.quotation.file, &text);
            Self::read(&text, quotation, Some(self.shape.offset), &resolver).ok()
        };
        let open = self.conventions.iter().filter_map(|it| Some((it, self.other_choice(it)?)));
        let mut readings = vec![self.clone()];
        for (convention, choice) in open.take(MOST_CHOICES) {
            let changed = Vec::from_iter(readings.iter().filter_map(|reading| {
                let mut written = choice.written_into(&reading.text).into_iter().filter_map(read);
                written.find(|it| {
                    !it.conventions.contains(convention)
                        && it.conventions.len() < reading.conventions.len()
                })
            }));
            readings.extend(changed);
        }
        readings.remove(0);
        readings.sort_by_key(|reading| std::cmp::Reverse(reading.conventions.len()));
        readings
    }

    /// A convention on a start names its variable first, as "k starts at 1" and "x >= 0" do.
    fn other_choice(&self, convention: &str) -> Option<Choice> {
        let words = Vec::from_iter(convention.split(' '));
        let variable = match (&words[..], &self.statement.kind) {
            (["the", "antidiagonals", ..], _) => return Some(Choice::Ascending),
            (["the", "numbers", ..], Kind::Set { members, .. }) => &*members.variable.name,
            ([variable, "starts" | "runs" | ">=", ..], _) => variable,
            _ => return None,
        };
        let at = 1u8.checked_sub(words.iter().find_map(|word| word.parse::<u8>().ok())?)?;
        let range = match convention.split_once(" to ") {
            Some((_, last)) => format!("{at} <= {variable} <= {last}"),
            None => format!("{variable} >= {at}"),
        };
        Some(Choice::Start { variable: variable.into(), range })
    }
}

impl Choice {
    /// The texts that may say it, the most natural first.
    fn written_into(&self, text: &str) -> Vec<String> {
        let tokens = tokens(text).unwrap_or_default();
        let with = |at: usize, words: &str| format!("{}{words}{}", &text[..at], &text[at..]);
        let Self::Start { variable, range } = self else {
            let words = tokens.iter().filter(|token| token.is("antidiagonals"));
            return words.map(|word| with(word.span.start, "ascending ")).collect();
        };
        let is_word = |token: &Token| token.kind == TokenKind::Word && !token.is_letter();
        let introduction = tokens.array_windows().find(|[_, token, _]| token.text == *variable);
        let after_introduction = introduction
            .filter(|[before, _, after]| is_word(before) && (is_word(after) || after.is(",")))
            .map(|[_, token, _]| {
                format!("{}{range}{}", &text[..token.span.start], &text[token.span.end..])
            });
        let ends = tokens.iter().filter(|it| it.is_any(&[".", ";"]) || it.kind == TokenKind::End);
        let at_an_end = ends.flat_map(|end| {
            [",", " with"].map(|joint| with(end.span.start, &format!("{joint} {range}")))
        });
        after_introduction.into_iter().chain(at_an_end.take(2 * MOST_CHOICES)).collect()
    }
}

/// Spares loading them again.
struct SameReferences<'a> {
    formula: &'a Formula,
    context: &'a Context,
}

impl Resolver for SameReferences<'_> {
    fn resolve(&self, name: &str) -> Result<Arc<dyn Defined>> {
        let found = self.formula.references.iter().find(|(own, _)| own == name);
        found.map(|(_, it)| it.clone()).ok_or_else(|| Error::new(format!("it refers to {name}")))
    }

    fn context(&self) -> Context {
        self.context.clone()
    }
}

#[cfg(test)]
mod tests {
    use crate::family::standalone;

    #[test]
    fn each_open_convention_is_written_the_other_way() {
        let cases: [(&str, &[&str]); 7] = [
            ("a(n) = n^2.", &[]),
            (
                "Numbers k such that k^2 + 2 is even.",
                &["Numbers k >= 1 such that k^2 + 2 is even."],
            ),
            ("Numbers that are even.", &["Numbers that are even, N >= 1."]),
            (
                "a(n) is the least k such that k + n is prime.",
                &["a(n) is the least k >= 0 such that k + n is prime."],
            ),
            (
                "Numbers of the form x^3 + 5*y^2.",
                &[
                    "Numbers of the form x^3 + 5*y^2, x >= 1.",
                    "Numbers of the form x^3 + 5*y^2, y >= 1.",
                    "Numbers of the form x^3 + 5*y^2, x >= 1, y >= 1.",
                ],
            ),
            (
                "Array read by antidiagonals: A(n,k) = 2*n + k, n >= 0, k >= 0.",
                &["Array read by ascending antidiagonals: A(n,k) = 2*n + k, n >= 0, k >= 0."],
            ),
            (
                "Triangle read by rows: T(n,k) = 2*n + k.",
                &["Triangle read by rows: T(n,k) = 2*n + k, 1 <= k <= n."],
            ),
        ];
        for (text, wanted) in cases {
            let others = standalone(text, 0).unwrap().other_readings(&Default::default());
            assert_eq!(Vec::from_iter(others.iter().map(|it| &*it.text)), wanted);
        }
    }
}
