//! "If n = Product p^e, then a(n) = Sum p*e": sums and products over the prime powers of a number.

use arith::error::Result;

use crate::notation::ast::{Expr, ExprKind, Fold, Ranges, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::fold::fold_named;
use crate::notation::token::TokenKind;

/// `owner = Product prime^exponent`.
#[derive(Clone)]
pub struct Factorization {
    owner: Expr,
    prime: Expr,
    exponent: Expr,
    /// The token at which the words that declare it start, and the one after them.
    pub(super) tokens: (usize, usize),
}

impl Parser {
    /// Looks for the declaration, which may follow its use.
    pub fn find_factorization(&mut self) -> Result<()> {
        let start = self.at;
        let declares = |at: &usize| {
            self.reach(*at, "if|for|where|when|let|write|given n = ?the")
                .is_some_and(|end| fold_named(&self.ahead(end).text) == Some(Fold::Product))
        };
        if let Some(at) = (0..self.tokens.len() - start).find(declares) {
            self.at += at;
            self.discourse.factorization = self.attempt(Self::factorization)?;
            self.at = start;
        }
        Ok(())
    }

    fn factorization(&mut self) -> Result<Factorization> {
        let start = self.at;
        self.take();
        let owner = Expr::named("n", self.take().span);
        self.say("= ?the");
        self.skip_operator();
        let power = self.signed()?.value()?;
        let ExprKind::Power { base, exponent } = power.kind() else {
            return Err(self.unexpected("`^`"));
        };
        let is_symbol = |part: &Expr| {
            part.name().is_some() || part.argument().is_some_and(|it| it.name().is_some())
        };
        self.require(is_symbol(base) && is_symbol(exponent) && base != exponent, "`p^e`")?;
        self.say("?, is ?the ?canonical ?prime ?power factorization of n");
        self.require(self.sees_end_of_claim(), "the end of the clause")?;
        self.say("?, ?then");
        Ok(Factorization {
            owner,
            prime: base.clone(),
            exponent: exponent.clone(),
            tokens: (start, self.at),
        })
    }

    /// `Product`, `Product_i` or `Product_{i=1..k}`.
    fn skip_operator(&mut self) {
        if self.take().text.ends_with('_') && self.sees_any(&["{", "("]) {
            self.at = (self.at + self.past_brackets(0)).min(self.tokens.len() - 1);
        }
    }

    /// Takes the declaration, if it comes next.
    pub fn skip_factorization(&mut self) -> bool {
        let end = self
            .discourse
            .factorization
            .as_ref()
            .filter(|it| it.tokens.0 == self.at)
            .map(|it| it.tokens.1);
        end.map(|end| self.at = end).is_some()
    }

    pub(super) fn sees_factorization_fold(&self) -> bool {
        self.discourse.factorization.is_some()
            && self.peek().kind == TokenKind::Word
            && self.fold_here().is_some()
    }

    fn fold_here(&self) -> Option<Fold> {
        fold_named(self.peek().text.split('_').next().unwrap_or_default())
    }

    pub(super) fn over_prime_powers(&mut self) -> Result<Expr> {
        let start = self.at;
        let (Some(Factorization { owner, prime, exponent, .. }), Some(fold)) =
            (self.discourse.factorization.clone(), self.fold_here())
        else {
            return Err(self.unexpected("a sum"));
        };
        // A range with a condition, as in `Sum_{i, e_i > 1}`, would be lost.
        let ranges = [
            "{ i|j|k|p }",
            "{ i|j|k = 1 .. k|m|r|s|t }",
            "{ i|j|k = 1 .. omega ( n ) }",
            "{ i|j|k >= 1 }",
        ];
        let is_whole = ranges.iter().any(|range| self.reach(1, range).is_some());
        self.require(!self.peek().text.ends_with('_') || is_whole, "a plain range")?;
        self.skip_operator();
        let is_bracketed = self.sees("(")
            && !self.previous().text.contains('_')
            && !self.previous().is("}")
            && !self.peek().follows_space;
        let body = if is_bracketed { self.atom()? } else { self.product()? }.value()?;
        let p = self.fresh("p");
        let valuation = Expr::call("valuation", [owner.clone(), p.clone()]);
        // In prime(i)^e(i), the index is that of the prime.
        let index = prime.argument().filter(|it| {
            prime.callee() == Some("prime") && !exponent.mentions(it.name().unwrap_or_default())
                || prime.callee() == Some("prime") && it.name().is_some_and(|it| it.contains('_'))
        });
        let rewritten = body.rewritten(&mut |part| match part {
            _ if *part == prime => Some(p.clone()),
            _ if *part == exponent => Some(valuation.clone()),
            _ if Some(part) == index => Some(Expr::call("primepi", [p.clone()])),
            _ => None,
        });
        let is_known = |name: &&str| *name == "n" || Some(*name) == p.name();
        let goes_on = self.sees_any(&["+", "-"])
            && !is_bracketed
            && self.level(0).take_while(|(_, it)| !it.is_any(&[",", ";", "if", "where"])).any(
                |(_, it)| {
                    [&prime, &exponent]
                        .iter()
                        .any(|part| part.name().or(part.callee()) == Some(&it.text))
                },
            );
        self.require(
            rewritten != body && rewritten.free_names().iter().all(is_known) && !goes_on,
            "a formula in the primes and their exponents",
        )?;
        let ranges = Ranges(vec![p.related(Relation::In, Expr::call("primedivisors", [owner]))]);
        self.node(ExprKind::Fold { fold, ranges, body: rewritten }, start)
    }
}
