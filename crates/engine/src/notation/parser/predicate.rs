//! What follows "is": a property, or a relation in words.

use arith::error::Result;

use super::Parser;
use super::condition::denied_if;
use crate::library::lexicon;
use crate::notation::ast::{Claim, ClaimKind, Expr, Relation};

const COMPARATIVES: [(&str, Relation); 5] = [
    ("equal to", Relation::Equal),
    ("less than", Relation::Less),
    ("greater than", Relation::Greater),
    ("at least", Relation::AtLeast),
    ("at most", Relation::AtMost),
];

impl Parser {
    /// Whether a predicate follows with no "is" before it, as in `d odd`.
    pub(super) fn sees_predicate(&self) -> bool {
        self.sees_property() || self.sees_any(&["both", "not", "congruent"]) || self.sees_article()
    }

    /// Whether the "a" that comes next is that of `k a square`, and no factor.
    pub(super) fn sees_article(&self) -> bool {
        let mut words = lexicon().iter().filter_map(|lexeme| lexeme.words.first());
        self.peek().follows_space
            && self.sees_any(&["a", "an"])
            && words.any(|word| self.ahead(1).is(word))
            && !self.own_words.contains(&self.ahead(1).text)
            && !self.ahead(2).is("(")
    }

    pub(super) fn predicate(&mut self, subject: Expr) -> Result<Claim> {
        while self.eat_any(&["both", "all", "also"]) {}
        let is_denied = self.eat("not");
        self.eat_any(&["a", "an"]);
        self.skip_perfect();
        let (span, zero) = (subject.span, Expr::number(0, subject.span));
        let claim = if let Some(relation) = self.choose(&COMPARATIVES) {
            subject.related(relation, self.number()?)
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
        let span = span.to(self.previous().span);
        self.checked(denied_if(is_denied, claim).spanning(span))
    }
}
