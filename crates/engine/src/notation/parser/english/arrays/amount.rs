//! The short formulas among the words.
//!
//! ```text
//! amount  = ["-"] product {("+" | "-") product}
//! product = factor {("*" | "/" | "^") factor | index}
//! factor  = numeral | index | "(" amount ")" | element ["(" "i" [shift] "," "j" [shift] ")"]
//!         | ("min" | "max" | "abs") "(" amount {"," amount} ")"
//! amounts = amount [{[","] amount} [","] "or" amount]
//! ```
//!
//! Spaces matter here, as they do not in the core notation: `0 1 -1` is three amounts, and
//! `(n+1) -3..3` is a side and a range.

use std::fmt;

use super::Reader;
use super::grid::{CELL, blank_for};
use crate::notation::parser::english::words::cardinal;
use crate::notation::token::{Token, TokenKind};

const INDICES: [&str; 3] = ["n", "k", "m"];

/// A formula with its constant apart, so that the last place in n+2 but two is written `n`.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Amount {
    /// Terms with their signs.
    terms: String,
    constant: i64,
}

impl Amount {
    pub fn of(formula: impl fmt::Display) -> Self {
        Self { terms: format!("+{formula}"), constant: 0 }
    }

    pub fn literal(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn plus(&self, constant: i64) -> Self {
        Self { terms: self.terms.clone(), constant: self.constant + constant }
    }

    pub fn add(&self, other: &Self) -> Self {
        Self { terms: self.terms.clone() + &other.terms, constant: self.constant + other.constant }
    }

    pub fn negated(&self) -> Self {
        match self.literal() {
            Some(constant) => Self::from(-constant),
            None => Self { terms: format!("-{self}"), constant: 0 },
        }
    }

    /// Without its brackets.
    pub fn bare(&self) -> String {
        match (self.terms.strip_prefix('+').unwrap_or(&self.terms), self.constant) {
            ("", constant) => constant.to_string(),
            (terms, 0) => terms.into(),
            (terms, constant) => format!("{terms}{constant:+}"),
        }
    }
}

impl From<i64> for Amount {
    fn from(constant: i64) -> Self {
        Self { terms: String::new(), constant }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bare = self.bare();
        if bare.chars().all(char::is_alphanumeric) {
            f.write_str(&bare)
        } else {
            write!(f, "({bare})")
        }
    }
}

/// `nX3` as three tokens, each with the span of the whole.
pub(super) fn cut_at_times(token: &Token) -> Vec<Token> {
    let is_digits = |side: &str| side.bytes().all(|it| it.is_ascii_digit());
    let sides = token.text.split_once(['X', 'x']).filter(|(left, right)| {
        [left, right].into_iter().all(|side| is_digits(side) || INDICES.contains(side))
    });
    let Some((left, right)) = sides.filter(|_| token.text.len() > 1) else {
        return vec![token.clone()];
    };
    let pieces = [left, "X", right].into_iter().filter(|piece| !piece.is_empty());
    let piece = |(place, text): (usize, &str)| Token {
        kind: if is_digits(text) { TokenKind::Number } else { TokenKind::Word },
        text: text.into(),
        span: token.span,
        follows_space: token.follows_space && place == 0,
    };
    pieces.enumerate().map(piece).collect()
}

impl Reader {
    /// `3` or `three`.
    pub(super) fn numeral(&mut self) -> Option<i64> {
        let word = self.peek();
        let value = word.text.parse::<u32>().ok().map(i64::from).or_else(|| cardinal(word))?;
        self.at += 1;
        Some(value)
    }

    pub(super) fn signed_numeral(&mut self) -> Option<i64> {
        self.maybe(|reader| {
            let sign = reader.pick(&[("-|minus", -1), ("?+|plus", 1)])?;
            Some(sign * reader.numeral()?)
        })
    }

    pub(super) fn amount(&mut self) -> Option<Amount> {
        let mut sum = self.maybe(Self::signed_product)?;
        while self.sees_any(&["+", "-"])
            && self.peek().follows_space == self.ahead(1).follows_space
            && let Some(term) = self.maybe(Self::signed_product)
        {
            sum = sum.add(&term);
        }
        Some(sum)
    }

    fn signed_product(&mut self) -> Option<Amount> {
        let is_negative = self.pick(&[("-", true), ("?+", false)])?;
        let mut product = vec![self.factor()?];
        let mut text = product[0].to_string();
        loop {
            let is_hard_by = self.sees_any(&INDICES) && !self.peek().follows_space;
            let next = self.maybe(|reader| {
                let sign = reader.pick(&[("*", "*"), ("/", "/"), ("^", "^")]);
                Some((sign.or(is_hard_by.then_some("*"))?, reader.factor()?))
            });
            let Some((sign, factor)) = next else { break };
            product.push(factor);
            text = format!("{text}{sign}{}", product.last()?);
        }
        let product = if product.len() == 1 { product.pop()? } else { Amount::of(text) };
        Some(if is_negative { product.negated() } else { product })
    }

    fn factor(&mut self) -> Option<Amount> {
        if let Some(value) = self.numeral() {
            return Some(value.into());
        }
        if self.sees_any(&INDICES) {
            return Some(Amount::of(self.take().text));
        }
        if self.said.element.as_ref().is_some_and(|letter| self.sees(letter)) || self.sees("x (") {
            return self.named_element().map(Amount::of);
        }
        let functions = [("min (", "min"), ("max (", "max"), ("abs (", "abs"), ("(", "")];
        let function = self.pick(&functions)?;
        let mut arguments = self.several(",", Self::amount)?;
        self.need(")")?;
        if function.is_empty() {
            return arguments.pop().filter(|_| arguments.is_empty());
        }
        let arguments = Vec::from_iter(arguments.iter().map(Amount::bare));
        Some(Amount::of(format!("{function}({})", arguments.join(", "))))
    }

    /// `x`, or `x(i,j-1)`.
    fn named_element(&mut self) -> Option<String> {
        self.at += 1;
        if !self.say("( i") {
            return Some(CELL.into());
        }
        let shift = |reader: &mut Self| reader.signed_numeral().unwrap_or(0);
        let first = shift(self);
        let offset = match self.grid.rows {
            Some(_) => [first, self.need(", j").map(|()| shift(self))?],
            None => [0, first],
        };
        self.need(")")?;
        self.said.named_cells.push(offset);
        Some(blank_for(offset))
    }

    /// "0 2 or 4", "one, three or four", or just one.
    pub(super) fn amounts(&mut self) -> Option<Vec<Amount>> {
        self.alternatives_of(Self::amount)
    }

    pub(super) fn alternatives_of<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let several = self.maybe(|reader| {
            let mut items = reader.several("?,", &mut item)?;
            reader.need("?, or")?;
            items.extend(reader.several("or", &mut item)?);
            Some(items)
        });
        several.or_else(|| Some(vec![self.maybe(item)?]))
    }

    /// The m of "mod m".
    pub(super) fn modulus(&mut self) -> Option<Amount> {
        self.following("mod|modulo", Self::amount)
    }

    /// `0..3`, `{0,1,...,n}`, `{-1,0,1}` or `[-n,n]`.
    pub(super) fn interval(&mut self) -> Option<[Amount; 2]> {
        self.first_of(&[
            |reader| Some([reader.amount()?, reader.following("..", Self::amount)?]),
            |reader| {
                let ends =
                    [reader.following("[", Self::amount)?, reader.following(",|..", Self::amount)?];
                reader.need("]").map(|()| ends)
            },
            |reader| {
                let closing = reader.pick(&[("{", "}"), ("(", ")")])?;
                let ends = reader.consecutive_amounts()?;
                reader.need(closing).map(|()| ends)
            },
        ])
    }

    /// The ends of `0,1,2` or `-n,...,0,...,n`.
    pub(super) fn consecutive_amounts(&mut self) -> Option<[Amount; 2]> {
        let first = self.amount()?;
        let mut last = first.clone();
        while self.hears(",|..") {
            let has_gap = self.say("?, .. ?,") || !self.say(",");
            let next = self.amount()?;
            last = (has_gap || next == last.plus(1)).then_some(next)?;
        }
        (first != last).then_some([first, last])
    }
}

/// That `value` is one of the amounts.
pub(super) fn among(value: &str, amounts: &[Amount]) -> String {
    match amounts {
        [only] => format!("{value} = {only}"),
        _ => format!(
            "{value} in {{{}}}",
            Vec::from_iter(amounts.iter().map(Amount::bare)).join(", ")
        ),
    }
}
