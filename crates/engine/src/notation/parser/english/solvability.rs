//! "x^3 = 2 has a solution mod p".

use arith::error::Result;

use crate::notation::ast::{Claim, Expr, ExprKind};
use crate::notation::parser::Parser;

const VERB: &str = "has ?a|no solution|solutions mod|modulo";

impl Parser {
    pub(super) fn sees_solvability(&self) -> bool {
        self.solvability_verb().is_some()
    }

    /// How far ahead it is, if an equation leads up to it.
    fn solvability_verb(&self) -> Option<usize> {
        let clause = self.level(0).take(30);
        let mut clause = clause.take_while(|(_, it)| !it.is_any(&[",", ";", "and", "or", "but"]));
        clause.find(|(_, it)| it.is_any(&["=", "=="]))?;
        clause.map(|(at, _)| at).find(|&at| self.reach(at, VERB).is_some())
    }

    /// The unknown is the one letter that the statement has not used, unless in such an equation.
    pub(super) fn solvability(&mut self) -> Result<Claim> {
        let (start, verb) = (self.at, self.solvability_verb());
        let [left, right] = self.up_to(verb, |parser| {
            let left = parser.number()?;
            parser.demand("=|==").and_then(|()| Ok([left, parser.number()?]))
        })?;
        let is_denied = self.hears("has no");
        self.demand(VERB)?;
        let (modulus, both) = (self.operand()?, Expr::sum([left.clone(), right.clone()]));
        let is_new = |name: &&str| {
            self.additions.form_letters.iter().any(|it| it == name)
                || *name != "n" && self.tokens[..start].iter().all(|it| it.text != *name)
        };
        let [unknown] = Vec::from_iter(both.free_names().into_iter().filter(is_new))[..] else {
            return Err(self.unexpected("an equation with one unknown"));
        };
        self.require(unknown.len() == 1 && !modulus.mentions(unknown), "a letter")?;
        self.require(is_polynomial(&both, unknown), "a polynomial equation")?;
        self.additions.form_letters.push(unknown.into());
        let x = Expr::named(unknown, both.span);
        let values = [("x", &x), ("y", &left), ("z", &right), ("m", &modulus)];
        let claim = self.claim("y == z (mod m) for some x in 0..reached(1, m) - 1", &values)?;
        Ok(if is_denied { claim.denied() } else { claim })
    }
}

/// Only then do the residues of the unknown stand for all its values.
pub(super) fn is_polynomial(value: &Expr, unknown: &str) -> bool {
    match value.kind() {
        ExprKind::Sum(parts) | ExprKind::Product(parts) => {
            parts.iter().all(|part| is_polynomial(part, unknown))
        }
        ExprKind::Negative(inner) => is_polynomial(inner, unknown),
        ExprKind::Power { base, exponent } => {
            is_polynomial(base, unknown) && !exponent.mentions(unknown)
        }
        ExprKind::Reciprocal(_) => false,
        kind => matches!(kind, ExprKind::Name(_)) || !value.mentions(unknown),
    }
}
