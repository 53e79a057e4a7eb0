//! `R_k` and `R_{2n}`, the repunits.

use arith::error::Result;

use super::Parser;
use crate::notation::ast::{Expr, ExprKind};
use crate::notation::token::Token;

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
