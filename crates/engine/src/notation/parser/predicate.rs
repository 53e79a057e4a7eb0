//! What follows "is": a property, or a relation in words.

use arith::error::Result;

use super::Parser;
use crate::notation::ast::{Claim, ClaimKind, Expr, Relation};

impl Parser {
    /// Whether a predicate follows with no "is" before it, as in `d odd`.
    pub(super) fn sees_predicate(&self) -> bool {
        self.sees_property()
            || self.sees("also") && self.is_kind(1)
            || self.sees_any(&["both", "not", "congruent"])
            || self.sees_article()
            || ["divisible by", "coprime|prime to", "relatively prime to"]
                .iter()
                .any(|words| self.hears(words))
    }

    /// Whether the "a" that comes next is that of `k a square`, and no factor.
    pub(super) fn sees_article(&self) -> bool {
        let is_noun = self.is_phrase(1)
            && !self.ahead(1).is_any(&["times", "plus", "minus"])
            && !self.ahead(1).is("(")
            || self.reach(1, "power|perfect|quadratic|sum|product|twin").is_some();
        (self.peek().follows_space || self.at == 0)
            && self.sees_any(&["a", "an"])
            && self.ahead(1).follows_space
            && is_noun
            && (!self.ahead(2).is("(") || self.ahead(2).follows_space)
    }

    pub(super) fn simple_predicate(&mut self, subject: Expr) -> Result<Claim> {
        self.eat_any(&["a", "an"]);
        self.skip_perfect();
        let (span, zero) = (subject.span, Expr::number(0, subject.span));
        let claim = if self.eat("nonzero") {
            subject.related(Relation::Unequal, zero)
        } else if let Some(relation) =
            self.choose(&[("negative", Relation::Less), ("zero", Relation::Equal)])
        {
            subject.related(relation, zero)
        } else if self.eat_any(&["divisible by", "multiple of", "multiples of"]) {
            let first = self.number()?;
            let divisors = self.alternatives(&subject, first, &["or"])?;
            divisors.iter().skip(1).try_for_each(|_| self.copies.add(&subject))?;
            let each =
                divisors.into_iter().map(|it| it.related(Relation::Divides, subject.clone()));
            Claim::joined(ClaimKind::Or, each.collect())
        } else if self.eat("divisor of") {
            subject.related(Relation::Divides, self.number()?)
        } else if self.eat_any(&["coprime to", "relatively prime to", "prime to"]) {
            Expr::call("gcd", [subject, self.number()?])
                .related(Relation::Equal, Expr::number(1, span))
        } else if self.eat("congruent to") {
            let residues = self.residues()?;
            self.congruence(subject, &residues)?
        } else if self.eat_any(&["already in the sequence", "yet in the sequence"]) {
            Claim::of(ClaimKind::AlreadyInSequence(subject))
        } else if let Some(order) = self.list_order(&subject) {
            order
        } else if self.eat("in") {
            let list = self.collection()?;
            self.membership(subject, list)?
        } else {
            self.property(subject)?
        };
        Ok(claim)
    }
}
