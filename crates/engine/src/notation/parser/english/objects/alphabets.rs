//! The alphabet of a word.
//!
//! ```text
//! alphabet = ["the alphabet"] "{" letters "}" | "a" k "-letter alphabet" | k "letters" | ...
//! ```

use arith::error::Result;

use crate::notation::ast::{Expr, ExprKind, List};
use crate::notation::parser::Parser;

pub const ARITIES: [(&str, i64); 6] = [
    ("binary", 2),
    ("ternary", 3),
    ("quaternary", 4),
    ("quinary", 5),
    ("octal", 8),
    ("hexadecimal", 16),
];

/// The second argument of `words`, and whether the letters are the numbers that it gives.
#[derive(Clone)]
pub struct Alphabet {
    pub letters: Expr,
    pub is_numeric: bool,
}

impl Parser {
    /// "the alphabet {0,1,2}", "a 4-letter alphabet", "an alphabet of size k", "3 letters".
    pub(super) fn named_alphabet(&mut self) -> Result<Alphabet> {
        self.say("the|a|an");
        let unnamed = |letters| Alphabet { letters, is_numeric: false };
        let count = match self.pick(&ARITIES) {
            Some(count) => Some(self.integer(count)),
            None => self.prefix("ary|letter|symbol|element")?,
        };
        let has_noun = self.say("alphabet");
        self.require(has_noun || count.is_none(), "`alphabet`")?;
        if self.sees("{") || self.sees("[") {
            return self.listed_alphabet();
        }
        if let Some(count) = count {
            return Ok(unnamed(count));
        }
        if has_noun && self.say("of size") {
            return self.operand().map(unnamed);
        }
        self.demand_if(has_noun, "of|with")?;
        let count = self.count()?;
        self.demand("letters|symbols").map(|()| unnamed(count))
    }

    /// `{0,1,2}`, `{1,...,n}`, `(0,1)`, `[k]`, `{a,b,c}`, `{a_1,a_2,...,a_5}`.
    pub(super) fn listed_alphabet(&mut self) -> Result<Alphabet> {
        self.require(self.sees_any(&["{", "(", "["]), "an alphabet")?;
        if self.say("{ a_1 , ?a_2 ?, .. ,") {
            let count = self.take().text.strip_prefix("a_").and_then(|it| it.parse().ok());
            let letters = self.integer(count.ok_or_else(|| self.unexpected("a number"))?);
            return self.demand("}").map(|()| Alphabet { letters, is_numeric: false });
        }
        if self.eat("{ a ( 1 ) , a ( 2 ) , .. , a (") {
            let letters = self.number()?;
            return self.expect(") }").map(|()| Alphabet { letters, is_numeric: false });
        }
        let is_square = self.sees("[");
        let items = self.enclosed(|parser| parser.items_with_dots(true))?;
        let is_from = |first: i64, items: &[(bool, Expr)]| {
            (first..).zip(items).all(|(letter, item)| !item.0 && item.1.is_literal(letter))
        };
        let is_lettered =
            ('a'..='e').zip(&items).all(|(letter, it)| it.1.name() == Some(&letter.to_string()));
        let count = self.integer(i64::try_from(items.len()).unwrap_or(i64::MAX));
        let letters = match &items[..] {
            [(_, last)] if is_square => self.integer(1).up_to(last.clone()),
            [_, _, ..] if is_from(0, &items) || is_lettered && items.len() <= 5 => count,
            [before @ .., (true, last)]
                if let Some(first) = before[0].1.literal().and_then(|it| it.small())
                    && is_from(first, before) =>
            {
                before[0].1.clone().up_to(last.clone())
            }
            _ => {
                let is_new = |at: usize| items[..at].iter().all(|it| it.1 != items[at].1);
                let is_plain =
                    |at: usize| !items[at].0 && items[at].1.literal().is_some() && is_new(at);
                self.require(items.len() > 1 && (0..items.len()).all(is_plain), "an alphabet")?;
                Expr::of(ExprKind::List(List::Members(items.into_iter().map(|it| it.1).collect())))
            }
        };
        Ok(Alphabet { letters, is_numeric: !is_lettered })
    }
}
