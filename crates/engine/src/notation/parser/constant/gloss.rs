//! Words that only describe a constant, before or after its formula. They are passed over only in
//! forms that cannot change the number, and the user is told.

use crate::library::function_phrases;
use crate::notation::ast::{Expr, ExprKind};
use crate::notation::parser::Parser;
use crate::notation::token::{Token, TokenKind};

/// With one of these, the words may say what to do with the formula.
const OPERATIVE: &str = "following below above divided multiplied times plus minus rounded truncated \
    omitting omitted without excluding except ignoring reversed degrees degree base digits digit \
    part negative negated reciprocal inverse squared cubed half twice if";

/// A title that starts with one of these may be a function of the formula after it.
const FUNCTIONS: &str = "square cube root logarithm log natural absolute negative reciprocal inverse \
    real imaginary fractional half twice sine cosine tangent exponential";

fn is_plain_word(token: &Token) -> bool {
    (token.kind == TokenKind::Word || token.is_any(&["'", "-"]))
        && !token.is_any(&["between", "from"])
}

/// A bare number is more likely a measure in the title. After a comma, so is any short formula.
pub(super) fn may_follow_title(side: &Expr, needs_limit: bool) -> bool {
    let is_limit =
        |part: &Expr| matches!(part.kind(), ExprKind::Fold { .. } | ExprKind::Analytic { .. });
    match needs_limit {
        true => side.exprs().any(is_limit),
        false => !matches!(side.kind(), ExprKind::Number(_)),
    }
}

impl Parser {
    /// Whether what comes next is no factor of a product, though it looks like one.
    pub(in crate::notation::parser) fn sees_end_of_real(&self) -> bool {
        self.sees_differential()
            || self.sees_degrees()
            || self.follows_named_constant() && self.peek().follows_space
            || self.reals.is_constant
                && self.peek().follows_space
                && (self.is_prose(0) || self.is_real_remark(0))
    }

    /// Whether brackets open `distance` ahead that hold words, an A-number or first digits.
    pub(in crate::notation::parser) fn is_real_remark(&self, distance: usize) -> bool {
        let inside = || self.level(distance + 1);
        let is_value = || inside().any(|(_, token)| token.is_any(&["if", "such"]));
        let is_entry =
            self.ahead(distance + 1).is_oeis_id() && self.ahead(distance + 2).is_any(&[")", ","]);
        let bracket = self.ahead(distance);
        self.reals.is_constant
            && bracket.is("(")
            && bracket.follows_space
            && !is_value()
            && (is_entry
                || self.ahead(distance + 1).is_any(&["=", "cf"])
                || inside().any(|(at, _)| self.is_prose(at)))
    }

    /// Takes a title and the sign after it. Says whether only a sum or an integral may follow.
    pub(super) fn pass_title(&mut self) -> Option<bool> {
        let ends = |&(at, token): &(usize, &Token)| {
            token.is_any(&["=", "where", ";"])
                || token.is_any(&[":", ","])
                    && (self.ahead(at + 1).follows_space || self.ahead(at + 1).is("="))
        };
        let colon = self
            .level(0)
            .filter(ends)
            .find(|(_, token)| !token.is(","))
            .filter(|(_, it)| it.is(":"));
        let (length, sign) = colon.or_else(|| self.level(0).find(ends))?;
        let title = &self.tokens[self.at..self.at + length];
        let first = title.iter().find(|word| !word.is("the"))?;
        let has_function = first.is_among(FUNCTIONS)
            || function_phrases().any(|(phrase, _)| self.hears(&format!("?the {phrase}")));
        let leads_on = title.iter().any(|word| {
            word.is_any(&["following", "below", "series", "equation", "polynomial", "function"])
        }) || title.last()?.is_keyword()
            // "the area of a circle of radius r: r = 2".
            || title.last()?.is_letter() && title.last()?.text == self.ahead(length + 1).text && title.iter().filter(|it| it.is("of")).count() > 1;
        // "Foo's constant K" is a name and no more.
        let is_noun = |word: &Token| word.is_any(&["constant", "number", "ratio"]);
        let is_name = title.iter().rev().take(2).any(is_noun)
            && title.iter().all(|word| !word.is_keyword() && is_plain_word(word));
        let is_title = (0..length).any(|at| self.is_prose(at)) && !has_function && !leads_on;
        // In "the area of a disk of radius r = 2", the sign belongs to the r.
        let ends_in_word = length > 1
            && self.is_prose(length - 1)
            && !title.iter().any(|it| it.is_any(&["with", "having", "whose", "for", "when", "at"]));
        let needs_limit = match &*sign.text {
            _ if !is_title => return None,
            ":" => false,
            "=" | "," if is_name => false,
            "=" if ends_in_word => true,
            "," => !ends_in_word || !title.iter().all(is_plain_word),
            _ => return None,
        };
        self.pass_over(length + 1);
        self.eat("=");
        Some(needs_limit)
    }

    /// Takes one gloss after a formula.
    pub(super) fn pass_gloss(&mut self) -> bool {
        let entry = (self.follows_named_constant() && self.peek().is_oeis_id()).then_some(1);
        let length = entry
            .or_else(|| self.bracketed_gloss())
            .or_else(|| self.other_way())
            .or_else(|| self.apposition());
        length.map(|length| self.pass_over(length)).is_some()
    }

    /// "(see A000796)", "(the area of a unit disk)", "(Gelfond's constant)".
    fn bracketed_gloss(&self) -> Option<usize> {
        let end = self.past_brackets(0);
        let is_other_name = self.ahead(1).is("or") && self.follows_named_constant();
        let is_pointer = self.ahead(1).is_oeis_id() || self.ahead(1).is_any(&["see", "cf"]);
        let is_gloss = || is_pointer && end <= 6 || self.describes(1, end - 1);
        (self.is_real_remark(0) && is_gloss() || self.sees("(") && is_other_name)
            .then_some(end)
            .filter(|end| self.ahead(end - 1).is(")"))
    }

    /// `= 1.6180...`, `= 1 + 1/2 + ...` or `= A001622`.
    fn other_way(&self) -> Option<usize> {
        let start = ["=", ", approximately|about"].iter().find_map(|it| self.reach(0, it))?;
        let end = self.end_of_gloss(start, &["=", ",", ";", "where"]);
        let tokens = &self.tokens[self.at + start..self.at + end];
        let is_cut =
            |pair: &[Token]| pair[1].is("..") && pair[0].is_any(&["+", "-", "*", "/", "(", "+-"]);
        let is_vague = match tokens {
            [entry, word, ..] if entry.is_oeis_id() && word.is("is") => return Some(start + 1),
            [digits, dots, ..] if digits.kind == TokenKind::Number && dots.is("..") => {
                return Some(start + 2);
            }
            [only] => only.is_oeis_id() || !self.sees("=") && only.kind == TokenKind::Number,
            _ if tokens.windows(2).any(|it| it[0].is("a") && it[1].is("(")) => true,
            [.., last] => last.is("..") || tokens.windows(2).any(is_cut),
            [] => false,
        };
        (is_vague || self.sees("=") && self.describes(start, end)).then_some(end)
    }

    /// ", the area of a unit disk".
    fn apposition(&self) -> Option<usize> {
        let start = self.reach(0, ",|:|; ?which ?is ?also ?known|called ?as")?;
        let end = self.end_of_gloss(start, &[";", "where"]);
        let end = end - usize::from(self.ahead(end - 1).is(","));
        let is_entry = end == start + 1 && self.ahead(start).is_oeis_id();
        (is_entry || self.describes(start, end)).then_some(end)
    }

    /// Where the sentence ends, or one of `ends` stands.
    fn end_of_gloss(&self, start: usize, ends: &[&str]) -> usize {
        let is_end = |&(at, token): &(usize, &Token)| {
            let is_stop = token.is(".") && !self.ahead(at - 1).is_letter()
                || self.ahead(at + 1).kind == TokenKind::End && token.is(".");
            token.kind == TokenKind::End || token.is_any(ends) || is_stop
        };
        self.level(start).find(is_end).map_or(start, |(at, _)| at)
    }

    /// Whether these tokens are a noun phrase that says what the number is, and not what to do with it.
    fn describes(&self, start: usize, end: usize) -> bool {
        let Some(words @ [first, .., last]) = self.tokens.get(self.at + start..self.at + end)
        else {
            return false;
        };
        let head = words.split(|word| word.is("of")).next().unwrap_or_default();
        let is_noun_phrase = first.is_any(&["the", "a", "an", "one"])
            || self.is_prose(start)
                && !first.is_keyword()
                && (last.is("constant")
                    || (1..=3).contains(&head.len()) && head.len() < words.len());
        // "the real part" and "the square root of this" speak of the formula.
        let points_back = words.iter().any(|word| word.is_any(&["this", "it", "thereof", "that"]))
            && !words.iter().any(|it| it.is("such"))
            || head.len() == words.len()
                && !head.iter().take(3).any(|word| word.is("constant"))
                && !last.is_any(&["constant", "number", "ratio", "mean", "angle", "constants"]);
        is_noun_phrase && !points_back && !head.iter().any(|word| word.is_among(OPERATIVE))
    }
}
