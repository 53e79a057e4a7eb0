//! Operators in words: "plus", "divided by", "written in base 3". They bind looser than symbols.

use crate::notation::token::Token;
use arith::error::Result;

use crate::notation::ast::{Expr, ExprKind};
use crate::notation::parser::fragment::Fragment;
use crate::notation::parser::{Enclosing, Parser};

/// Each makes a number of x and y, and is either additive or not.
const INFIXES: [(&str, (&str, bool)); 7] = [
    ("plus", ("x + y", true)),
    ("minus", ("x - y", true)),
    ("times", ("x*y", false)),
    ("multiplied by", ("x*y", false)),
    ("divided by", ("x/y", false)),
    ("read mod|modulo", ("x mod y", false)),
    ("concatenated with", ("concat(x, y)", false)),
];

const SUFFIXES: [(&str, &str); 5] = [
    ("squared", "x^2"),
    ("cubed", "x^3"),
    ("written|read backwards|backward", "reverse(x)"),
    ("reversed", "reverse(x)"),
    ("with ?its|their digits reversed", "reverse(x)"),
];

impl Parser {
    /// Parses a formula that no operator in words may extend.
    pub fn without_words<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.within(Enclosing { in_operand: true, ..self.enclosing }, parse)
    }

    /// `first`, and the operators in words that follow it.
    pub(in crate::notation::parser) fn worded(&mut self, first: Fragment) -> Result<Fragment> {
        let Fragment::Value(mut value) = first else { return Ok(first) };
        let mut last_is_additive = None;
        while !self.enclosing.in_operand {
            let start = self.at;
            // A comma closes all that stands before it.
            let has_comma =
                self.discourse.is_termwise && !self.enclosing.in_brackets && self.say(",");
            let is_closed =
                has_comma || !self.is_bare_sum(&value, start) && last_is_additive != Some(true);
            let (next, is_additive) = if let Some((text, is_additive)) = self.pick(&INFIXES) {
                let right = self.after(&value, |it| it.without_words(Self::number))?;
                if !is_additive
                    && (!is_closed
                        || self.is_bare_sum(&right, self.at) && !text.starts_with("concat"))
                {
                    return Err(self.unclear_words(&value, &right));
                }
                (self.formula(text, &[("x", &value), ("y", &right)])?, is_additive)
            } else if let Some(text) = self.pick(&SUFFIXES) {
                let is_product = matches!(value.kind(), ExprKind::Product(_)) && text.contains('^');
                if !has_comma
                    && (!is_closed
                        || is_product
                        || text.contains('^') && self.is_english_value(&value))
                {
                    return Err(self.unclear_words(&value, &value));
                }
                (self.formula(text, &[("x", &value)])?, false)
            } else if let Some(written) = self.attempt(|parser| parser.written(&value))? {
                (written, false)
            } else {
                self.at = start;
                break;
            };
            (value, last_is_additive) =
                (next.spanning(value.span.to(self.previous().span)), Some(is_additive));
        }
        Ok(Fragment::Value(value))
    }

    pub fn sees_operator_after_comma(&self) -> bool {
        let words =
            INFIXES.iter().map(|it| it.0).chain(SUFFIXES.map(|it| it.0)).chain(["written in"]);
        self.sees(",") && words.into_iter().any(|words| self.reach(1, words).is_some())
    }

    /// "written in base 3".
    fn written(&mut self, value: &Expr) -> Result<Expr> {
        self.require(
            self.hears("written|expressed in") || self.discourse.is_termwise && self.hears("in"),
            "`written in`",
        )?;
        // The parts may be meant to be written so, and not the whole.
        let is_about_digits = |it: &Token| {
            ["digit", "revers", "backward", "concat", "emirp", "palindrom"]
                .iter()
                .any(|stem| it.text.to_lowercase().starts_with(stem))
        };
        let is_open = value.callee() == Some("concat")
            || self.sees("in") && self.tokens[..self.at].iter().any(is_about_digits);
        self.require(!is_open && !self.sees_shared_base(), "the end of the phrase")?;
        let system = self.system_after()?.ok_or_else(|| self.unexpected("a base"))?;
        Ok(self.written_in(value.clone(), &system))
    }

    /// Whether it is a sum with no brackets around it, whose text ends before the token at `end`.
    fn is_bare_sum(&self, value: &Expr, end: usize) -> bool {
        let ExprKind::Sum(terms) = value.kind() else { return false };
        let is_bracketed =
            terms[0].span.start > value.span.start && self.tokens[end - 1].is_any(&[")", "]"]);
        !is_bracketed && !self.is_english_value(value)
    }

    /// Whether its text starts with a word of English.
    pub fn is_english_value(&self, value: &Expr) -> bool {
        let first = self.tokens.iter().position(|token| token.span.start == value.span.start);
        first.is_some_and(|at| {
            super::is_english_word(&self.tokens[at])
                || self.tokens.get(at + 1).is_some_and(|it| it.is("of"))
        })
    }

    fn unclear_words(&self, left: &Expr, right: &Expr) -> arith::error::Error {
        let span = left.span.to(right.span).to(self.previous().span);
        span.error("it is not clear how much of this the words apply to").with_help("add brackets")
    }
}
