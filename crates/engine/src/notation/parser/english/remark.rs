//! Remarks that add nothing to a statement: "(A000045)", "(cf. ...)", "(in base 10)", "[ ] = floor".

use super::owned::{WITH_REPEATS, WITHOUT_REPEATS};
use crate::library::functions_named;
use crate::notation::abridge::{may_change_meaning, text_of};
use crate::notation::parser::Parser;
use crate::notation::token::{Token, TokenKind};
use arith::error::Result;
use std::ops::Range;

const FLOOR: [&str; 2] =
    ["[ x ] =|is|denotes floor ( x )", "[ ?x|. ] =|is|denotes ?the floor ?function"];

const CUSTOMARY: [&str; 2] =
    ["by convention", "?the blocks are ordered with|by increasing least|smallest elements"];

const BITWISE: [&str; 3] = [
    "OR is|denotes ?the bitwise or|OR ?operator|operation",
    "AND is|denotes ?the bitwise and|AND ?operator|operation",
    "XOR is|denotes ?the bitwise xor|XOR ?operator|operation",
];

const FRACTIONAL_PART: [&str; 3] = [
    "{ x } = x - [ x ]",
    "{ x } = x - floor ( x )",
    "{ ?x|. } =|is|denotes ?the fractional part ?of ?x",
];

impl Parser {
    /// Takes the brackets that come next, if they hold a remark.
    pub fn remark(&mut self) {
        if self.is_remark(0) {
            let end = self.at + self.past_brackets(0);
            self.note_gloss(self.at..end);
            self.at = end;
        }
    }

    pub fn is_remark(&self, distance: usize) -> bool {
        let opening = self.ahead(distance);
        if !opening.is_any(&["(", "["]) || !opening.follows_space || self.at + distance == 0 {
            return false;
        }
        let (start, end) = (self.at + distance, self.at + self.past_brackets(distance) - 1);
        let Some(inner @ [first, ..]) = self.tokens.get(start + 1..end) else { return false };
        let is_entry_call = first.is_oeis_id()
            && self.ahead(distance + 2).is("(")
            && self.at + self.past_brackets(distance + 2) == end;
        // With no phrase before it, such a call is a factor.
        let follows_phrase = || {
            let before = &self.tokens[start - 1];
            let is_noun = super::is_english_word(before)
                || before.text.len() > 3 && before.text.ends_with('s');
            self.enclosing.in_phrase || is_noun && !self.own_words.contains(&before.text)
        };
        self.tokens.get(end).is_some_and(|it| it.is_any(&[")", "]"]))
            && (self.sees_reference_word(distance + 1)
                && !inner.iter().take(6).any(|it| it.is_any(&["mod", "modulo", "only", "except"]))
                || inner.iter().all(|it| it.is_oeis_id() || it.is(",")) && opening.is("(")
                || first.is("or")
                    && inner.get(1).is_some_and(Token::is_oeis_id)
                    && !inner.iter().any(|it| it.is_any(&["if", "when"]))
                    && self.tokens[end + 1..].len() <= 2
                || first.is("where")
                    && opening.is("[")
                    && inner.get(1).is_some_and(Token::is_oeis_id)
                    && !inner.iter().any(|it| it.is("a"))
                || first.is("=") && inner.iter().any(Token::is_oeis_id)
                || is_entry_call && opening.is("(") && follows_phrase()
                || self.follows_entry(start) && self.is_description(distance + 1, inner))
    }

    /// Whether an A-number ends before the token at `at`, with its index if it has one.
    pub(super) fn follows_entry(&self, at: usize) -> bool {
        let before = &self.tokens[..at];
        let opening = before.iter().rposition(|it| it.is("(")).filter(|_| before[at - 1].is(")"));
        let is_plain = |opening: &usize| before[*opening..at - 1].iter().all(|it| !it.is(")"));
        before[..opening.filter(is_plain).unwrap_or(at)].last().is_some_and(Token::is_oeis_id)
    }

    /// Whether these tokens, which start `distance` ahead, only say what the entry before them is.
    pub(super) fn is_description(&self, distance: usize, tokens: &[Token]) -> bool {
        let is_word = |at: usize| {
            let (word, next) = (self.ahead(at), self.ahead(at + 1));
            word.kind == TokenKind::Word
                && word.text.len() > 3
                && !word.is_oeis_id()
                && (!next.is_any(&["(", "[", "{"])
                    || next.follows_space && functions_named(&word.text).is_empty())
        };
        let is_square =
            self.ahead(distance - 1).is("[") && self.tokens[self.at + distance - 2].is_oeis_id();
        (is_square || (distance..distance + tokens.len()).any(is_word))
            && !tokens.iter().take(2).any(may_change_meaning)
            && !tokens.iter().take(1).any(|it| it.is_any(&["in", "each", "every"]))
            && !tokens
                .last()
                .is_some_and(|it| may_change_meaning(it) || it.is_any(&["ones", "twice"]))
            && tokens.iter().take(1).all(|it| {
                !it.is_letter() || self.sees_ordinal() || tokens.iter().any(|it| it.is("th"))
            })
    }

    /// Takes a remark that the reading agrees with: "(in base 10)", "(counted with multiplicity)".
    pub fn needless_remark(&mut self) -> Result<bool> {
        let is_needless = |parser: &mut Self| {
            let is_shared = parser.sees_shared_base();
            let is_so = match parser.multiplicity() {
                Some(repeats) => {
                    repeats
                        && parser.conventions.contains(&WITH_REPEATS)
                        && !parser.conventions.contains(&WITHOUT_REPEATS)
                }
                None => parser.system_after()?.is_some_and(|system| {
                    is_shared || parser.system_or_decimal(None, false).is_ok_and(|it| it == system)
                }),
            };
            parser.require(is_so, "the end of the clause")
        };
        if self.say_any(&CUSTOMARY)
            || self.say_any(&FLOOR)
            || self.say_any(&BITWISE)
            || self.say_any(&FRACTIONAL_PART)
        {
            return Ok(true);
        }
        Ok(self.hears("(|in|with|counted") && self.attempt(is_needless)?.is_some())
    }

    /// Whether the statement says that `{x}` is the fractional part.
    pub fn braces_are_fractions(&self) -> bool {
        let says = |at: usize, words: &&str| {
            let mut rest = self.tokens[at..].iter().peekable();
            words.split(' ').all(|slot| {
                let choices = slot.trim_start_matches('?');
                rest.next_if(|token| choices.split('|').any(|word| token.is(word))).is_some()
                    || slot.starts_with('?')
            })
        };
        (0..self.tokens.len()).any(|at| {
            self.tokens[at].is("{") && FRACTIONAL_PART.iter().any(|words| says(at, words))
        })
    }

    pub(super) fn sees_reference_word(&self, distance: usize) -> bool {
        ["cf", "see", "i . e", "also|sometimes called|known", "that is ,", "or both )"]
            .iter()
            .any(|it| self.reach(distance, it).is_some())
    }

    pub(super) fn note_gloss(&mut self, tokens: Range<usize>) {
        let tokens = self.tokens.get(tokens).unwrap_or_default();
        if tokens.iter().any(|it| it.kind == TokenKind::Word && !it.is_oeis_id() && !it.is("the")) {
            self.additions.glosses.push(text_of(tokens));
        }
    }
}
