//! The words of constants: their names, ordinals, and what tells prose from a formula.

use arith::error::Result;

use crate::library::{constant_named, functions_named};
use crate::notation::ast::Expr;
use crate::notation::is_word;
use crate::notation::parser::Parser;
use crate::notation::parser::fold::fold_named;
use crate::notation::token::{Token, TokenKind};

/// Any other word of two or three letters may be a product of variables.
const SHORT_WORDS: [&str; 10] = ["an", "as", "at", "be", "its", "of", "on", "one", "see", "the"];

impl Parser {
    /// How far ahead a name such as "Euler's constant" ends, if it starts `distance` ahead. Capitals,
    /// hyphens and possessives do not matter.
    pub(super) fn reach_of_name(&self, start: usize, name: &str) -> Option<usize> {
        name.split([' ', '-']).try_fold(start, |distance, word| {
            let place = if distance > start { self.past_joint(distance) } else { distance };
            let (text, word) = (&self.ahead(place).text, word.trim_end_matches("'s"));
            (text == word || word.len() > 1 && text.eq_ignore_ascii_case(word)).then_some(place + 1)
        })
    }

    /// Past a hyphen or a possessive, if one stands `distance` ahead.
    pub(super) fn past_joint(&self, distance: usize) -> usize {
        let (token, next) = (self.ahead(distance), self.ahead(distance + 1));
        match &*token.text {
            _ if token.follows_space => distance,
            "'" => distance + 1 + usize::from(next.is("s") && !next.follows_space),
            "-" if !next.follows_space => distance + 1,
            _ => distance,
        }
    }

    pub(super) fn integer_ahead(&self, distance: usize) -> Option<i64> {
        Some(self.ahead(distance)).filter(|it| it.kind == TokenKind::Number)?.text.parse().ok()
    }

    /// Whether a word of English stands `distance` ahead, and not a name.
    pub(super) fn is_prose(&self, distance: usize) -> bool {
        let (word, next) = (self.ahead(distance), self.ahead(distance + 1));
        let is_called = next.is_any(&["(", "[", "{"]) && !next.follows_space;
        let is_name = || {
            constant_named(&word.text).is_some()
                || !functions_named(&word.text).is_empty()
                || fold_named(&word.text).is_some()
        };
        let leads_prose = next.is_any(&["of", "'", "constant", "number", "function"]);
        is_long(word)
            && !is_called
            && !self.helpers.contains_key(&word.text)
            && (leads_prose || !is_name())
    }

    /// Runs a reading, and goes back if it fails or finds nothing.
    pub(super) fn if_read<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Option<T>>,
    ) -> Option<T> {
        let mark = self.mark();
        let found = self.nested(read).ok().flatten();
        if found.is_none() {
            self.go_back(mark);
        }
        found
    }

    /// The unknown of an equation or an integrand: its x, or else its only free letter.
    pub(super) fn unknown_in(&self, formula: &Expr) -> Result<String> {
        let is_unknown = |name: &&str| {
            !is_word(name)
                && (constant_named(name).is_none() || *name == "i")
                && !self.helpers.contains_key(*name)
                && (self.reals.is_constant || *name != "n")
        };
        match &Vec::from_iter(formula.free_names().into_iter().filter(is_unknown))[..] {
            [only] => Ok((*only).to_owned()),
            names if names.contains(&"x") => Ok("x".to_owned()),
            _ => Err(formula
                .span
                .error("it is not clear what the variable is")
                .with_help("call it x")),
        }
    }
}

fn is_long(word: &Token) -> bool {
    word.kind == TokenKind::Word
        && is_word(&word.text)
        && (word.text.len() > 3 || word.is_any(&SHORT_WORDS))
}
