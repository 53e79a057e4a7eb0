//! Forbidden runs of values along lines.
//!
//! ```text
//! clause  = ("avoiding" | "without") group {("," | "and") group}
//! group   = ["the pattern"] pattern {("," | "and" | "or") pattern} along
//! pattern = digits | digit digit {digit} | digit ".." digit | "z" [shift] "z" [shift] {...}
//! ```

use super::directions::RIGHT;
use super::quantity::Quantity;
use super::scope::{Places, Scope};
use super::{Reader, all};
use crate::notation::token::TokenKind;

const LONGEST_PATTERN: usize = 16;

/// The values in turn, or how far each is from some number z.
struct Pattern {
    values: Vec<i64>,
    is_relative: bool,
}

impl Pattern {
    fn test(&self) -> String {
        let first = self.values[0];
        let test = |(at, value): (usize, &i64)| match self.is_relative {
            true => format!("@{at} - @0 = {}", value - first),
            false => format!("@{at} = {value}"),
        };
        all(self.values.iter().enumerate().skip(self.is_relative.into()).map(test))
    }
}

impl Reader {
    pub(super) fn avoided_patterns(&mut self) -> Option<String> {
        self.need("avoiding|without")?;
        self.several("?, ?and", Self::patterns_along_lines).map(all)
    }

    fn patterns_along_lines(&mut self) -> Option<String> {
        self.say("the");
        let is_consecutive = self.say("consecutive");
        self.say("pattern|patterns");
        let patterns = self.several("?, ?and|or", Self::pattern)?;
        // In a word, a bare "pattern" may be a subsequence.
        let steps =
            self.along().or((is_consecutive && self.grid.rows.is_none()).then(|| vec![RIGHT]))?;
        let avoided = |pattern: &Pattern| {
            let lengths = vec![pattern.values.len().try_into().ok()?];
            let places = Places::Windows { lengths, steps: Some(steps.clone()) };
            self.throughout(&Scope { quantity: Quantity::No, places }, &pattern.test())
        };
        patterns.iter().map(avoided).collect::<Option<Vec<_>>>().map(all)
    }

    fn pattern(&mut self) -> Option<Pattern> {
        let is_relative = self.sees("z");
        let mut values = Vec::new();
        if is_relative {
            while self.say("z") {
                values.push(if self.hears("+|-") { self.signed_numeral()? } else { 0 });
            }
        } else if let Some([first, last]) = self.interval() {
            values.extend((first.literal()?..=last.literal()?).take(LONGEST_PATTERN + 1));
        } else if self.peek().kind == TokenKind::Number && self.peek().text.len() > 1 {
            self.said.greatest.as_ref()?.literal().filter(|&greatest| greatest < 10)?;
            let digits = self.take().text;
            values =
                digits.chars().map(|it| it.to_digit(10).map(i64::from)).collect::<Option<_>>()?;
        } else {
            while self.peek().kind == TokenKind::Number {
                values.push(self.numeral()?);
            }
        }
        (2..=LONGEST_PATTERN).contains(&values.len()).then_some(Pattern { values, is_relative })
    }
}
