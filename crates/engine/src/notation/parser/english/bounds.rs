//! Words that bound a class: "up to n", "from 1 to n", "in the interval [x, y]".

use arith::error::Result;

use super::class::Class;
use crate::notation::ast::{Claim, ClaimKind, Expr, List, Relation};
use crate::notation::parser::{Enclosing, Parser};
use crate::notation::token::TokenKind;

const BOUNDS: [(&str, Relation); 5] = [
    ("up to ?and ?including", Relation::AtMost),
    ("not exceeding", Relation::AtMost),
    ("below|before|preceding", Relation::Less),
    ("above|after|following|exceeding", Relation::Greater),
    ("no|not more than", Relation::AtMost),
];

impl Parser {
    /// "<= n", "== 1 mod 4", "from 1 to n", "in 1..n".
    pub(super) fn bounds(&mut self, class: &mut Class) -> Result<bool> {
        let member = class.member();
        let claim = if let Some(relation) = self.pick(&BOUNDS) {
            member.related(relation, self.bound_value()?)
        } else if self.say("in the ?closed|open interval|range") {
            self.in_interval(&member)?
        } else if self.say("from") {
            let first = self.operand()?;
            self.demand("to|through")?;
            let last = self.operand()?;
            self.require(!last.is_literal(1) && !last.is_literal(0), "a rising range")?;
            self.between(&member, first, last, false)
        } else if self.hears("in")
            && !self.ahead(1).is_oeis_id()
            && self.ahead(1).kind != TokenKind::Word
        {
            self.take();
            let list = self.collection()?;
            match list.list() {
                Some(List::Range { first, last }) => {
                    self.between(&member, first.clone(), last.clone(), false)
                }
                _ => member.related(Relation::In, list),
            }
        } else if self.peek().is_comparison() {
            // In a condition, "the sum of divisors of k > 10" compares the sum.
            let is_complete = class.is_finite() || !class.is_plural && !self.enclosing.needs_bound;
            self.require(!self.enclosing.in_subject || !is_complete, "a verb")?;
            self.comparison(member)?
        } else {
            return Ok(false);
        };
        self.narrow(class, claim);
        Ok(true)
    }

    /// `[x, y]`, `(x, y]` and the like, whose brackets say which ends count.
    fn in_interval(&mut self, value: &Expr) -> Result<Claim> {
        let above = self.pick(&[("[", Relation::AtLeast), ("(", Relation::Greater)]);
        let above = above.ok_or_else(|| self.unexpected("`[`"))?;
        let enclosing = Enclosing { in_brackets: true, ..Enclosing::default() };
        let low = self.within(enclosing, Self::number)?;
        self.demand(",|..")?;
        let high = self.within(enclosing, Self::number)?;
        let below = self.pick(&[("]", Relation::AtMost), (")", Relation::Less)]);
        let below = below.ok_or_else(|| self.unexpected("`]`"))?;
        Ok(Claim::all([value.clone().related(above, low), value.clone().related(below, high)]))
    }

    pub(super) fn between(&self, value: &Expr, low: Expr, high: Expr, is_strict: bool) -> Claim {
        let (above, below) = match is_strict {
            true => (Relation::Greater, Relation::Less),
            false => (Relation::AtLeast, Relation::AtMost),
        };
        Claim::all([value.clone().related(above, low), value.clone().related(below, high)])
    }

    /// A comparison in symbols whose left side is understood.
    pub(super) fn comparison(&mut self, left: Expr) -> Result<Claim> {
        if self.sees_any(&["=", "==", "!="]) {
            let claim = self.chain(left)?;
            let is_congruence =
                claim.claims().any(|it| matches!(it.kind(), ClaimKind::Congruent { .. }));
            return self
                .require(is_congruence || claim.sides(Relation::Unequal).is_some(), "`mod`")
                .map(|()| claim);
        }
        let relation = self.choose(&[
            ("<", Relation::Less),
            ("<=", Relation::AtMost),
            (">", Relation::Greater),
            (">=", Relation::AtLeast),
        ]);
        let relation = relation.ok_or_else(|| self.unexpected("a comparison"))?;
        Ok(left.related(relation, self.bound_value()?))
    }
}
