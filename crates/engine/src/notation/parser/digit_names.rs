//! Names that stand for digits: the repunits `R_k` and `R_{2n}`, and the `k01` of "k01 is prime".

use arith::error::Result;

use super::Parser;
use crate::notation::ast::{Expr, ExprKind};
use crate::notation::token::{Token, TokenKind};

impl Parser {
    /// `None`, with nothing taken, if none comes next, or the statement has its own use for the name.
    pub(super) fn repunit(&mut self) -> Result<Option<Expr>> {
        let (start, word) = (self.at, self.peek().clone());
        // Among subscripts in braces, the tokens have `R(k)` where the text has `R_k`.
        let is_rewritten =
            word.text == "R" && word.span.end > word.span.start + 1 && self.ahead(1).is("(");
        let subscript = word.text.strip_prefix("R_").filter(|_| !self.ahead(1).is("("));
        let length = match subscript {
            _ if !is_rewritten && subscript.is_none() || self.is_defined(&word) => return Ok(None),
            Some(digits) if let Ok(length) = digits.parse() => {
                Expr::number(length, self.take().span)
            }
            Some(letter) if letter.len() == 1 => Expr::named(letter, self.take().span),
            Some(_) => return Ok(None),
            None => {
                self.take();
                self.enclosed(Self::number)?
            }
        };
        self.conventions.push("R_k is the repunit (10^k - 1)/9");
        self.node(ExprKind::call("repunit", [length]), start).map(Some)
    }

    /// Only before "is prime" is it sure that `k3` is neither a product nor a power that has lost its `^`.
    pub(super) fn appended_digits(&mut self) -> Result<Option<Expr>> {
        let (start, word) = (self.at, self.peek().clone());
        let is_subject = self.ahead(1).is("is")
            && self.ahead(2).is("prime")
            && self.previous().kind == TokenKind::Word;
        let Some((letter, digits)) =
            word.text.split_at_checked(1).filter(|_| is_subject && word.kind == TokenKind::Word)
        else {
            return Ok(None);
        };
        let uses = |name: &str| self.tokens.iter().filter(|token| token.text == name).count();
        let (Ok(value), Ok(length)) = (digits.parse(), digits.len().try_into()) else {
            return Ok(None);
        };
        if !matches!(letter, "k" | "m" | "n") || uses(letter) == 0 || uses(&word.text) > 1 {
            return Ok(None);
        }
        let number = |value| Expr::number(value, word.span);
        let shifted = Expr::product([
            number(10).power(number(length)),
            Expr::named(letter, self.take().span),
        ]);
        self.conventions.push("digits after a letter are appended to its own");
        self.node(ExprKind::Sum(vec![shifted, number(value)]), start).map(Some)
    }

    /// Whether the name, perhaps with an argument, stands anywhere before `=`, `in` or `->`.
    fn is_defined(&self, name: &Token) -> bool {
        let mut uses = self.tokens.split(|token| token.text == name.text).skip(1);
        uses.any(|after| {
            let is_called = after.first().is_some_and(|next| next.is("("));
            let mut rest = after.iter().skip_while(|token| is_called && !token.is(")"));
            rest.nth(is_called.into()).is_some_and(|next| next.is_any(&["=", "in", "->"]))
        })
    }
}
