//! "where Sum_{i=0..m} d(i)*3^i is the base-3 representation of n", which defines d and m.

use arith::error::Result;

use super::digits::{Numeral, System};
use crate::notation::ast::{Claim, ClaimKind, Definition, Expr, ExprKind, Fold, List};
use crate::notation::parser::Parser;
use crate::notation::parser::attach::{Clause, Link};
use crate::notation::token::Token;

impl Parser {
    /// Takes such words if they come next, and writes out the digits in the earlier clauses.
    pub(super) fn digit_letters(
        &mut self,
        clauses: &mut [(Link, Clause)],
    ) -> Result<Option<Definition>> {
        if !self.previous().is("where") || !self.peek().text.to_lowercase().starts_with("sum") {
            return Ok(None);
        }
        self.attempt(|parser| {
            let sum = parser.termwise(false, Self::number)?;
            parser.demand("is")?;
            let Numeral { owner, system } = parser.numeral()?;
            let (digit, last) = letters(&sum, &system)
                .ok_or_else(|| parser.unexpected("a sum of digits times powers"))?;
            let digits = system.digits(owner.value);
            let list = Expr::call("reverse", [digits.clone()]);
            let is_rebound =
                |it: &[Token]| it[0].is_any(&["{", ":", ","]) && it[1].is("n") && it[2].is("=");
            parser.require(!parser.tokens.windows(3).any(is_rebound), "another letter than n")?;
            for (_, clause) in clauses {
                clause.rewrite(&|expr| written_out(expr, digit, &list));
            }
            Ok(Definition::plain(last.clone(), parser.formula("length(L) - 1", &[("L", &digits)])?))
        })
    }
}

/// With the members of `list` for the calls of `digit`, which counts from 0.
fn written_out(expr: &Expr, digit: &str, list: &Expr) -> Expr {
    expr.rewritten(&mut |part| {
        let index = part.argument().filter(|_| part.callee() == Some(digit))?;
        let place = Expr::sum([written_out(index, digit, list), Expr::number(1, part.span)]);
        Some(Expr::new(ExprKind::Member { list: list.clone(), place }, part.span))
    })
}

/// The d and the m of `Sum_{i=0..m} d(i)*b^i`, if b is the base.
fn letters<'a>(sum: &'a Expr, system: &System) -> Option<(&'a str, &'a Expr)> {
    let ExprKind::Fold { fold: Fold::Sum, ranges, body } = sum.kind() else { return None };
    let ([range], ExprKind::Product(factors), System::Base(base)) =
        (&ranges.0[..], body.kind(), system)
    else {
        return None;
    };
    let (index, List::Range { first, last }) = range_of(range)? else { return None };
    let [digit, power] = &factors[..] else { return None };
    let is_whole = first.is_literal(0) && last.name().is_some_and(|it| it != "n");
    let is_term = digit.argument() == Some(index) && *power == base.clone().power(index.clone());
    (is_whole && is_term).then_some((digit.callee()?, last))
}

fn range_of(claim: &Claim) -> Option<(&Expr, &List)> {
    let ClaimKind::Relation { left, right, .. } = claim.kind() else { return None };
    Some((left, right.list()?))
}
