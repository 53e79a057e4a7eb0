//! What follows "is": a property, or a relation in words.

use arith::error::Result;

use super::Parser;
use super::condition::denied_if;
use crate::notation::ast::{Claim, ClaimKind, Expr, Property, Relation};

/// Each may also be in the plural, and be followed by "number".
const PROPERTIES: [(&str, Property); 13] = [
    ("prime power", Property::PrimePower),
    ("prime", Property::Prime),
    ("composite", Property::Composite),
    ("semiprime", Property::Semiprime),
    ("squarefree", Property::Squarefree),
    ("even", Property::Even),
    ("odd", Property::Odd),
    ("integer", Property::Integer),
    ("square", Property::Square),
    ("cube", Property::Cube),
    ("triangular", Property::Triangular),
    ("palindrome", Property::Palindrome),
    ("palindromic", Property::Palindrome),
];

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
        self.sees_keyword()
            && self.sees_any(&[
                "prime",
                "primes",
                "odd",
                "even",
                "composite",
                "squarefree",
                "both",
                "not",
                "congruent",
            ])
    }

    pub(super) fn predicate(&mut self, subject: Expr) -> Result<Claim> {
        while self.eat_any(&["both", "all", "also"]) {}
        let is_denied = self.eat("not");
        self.eat_any(&["a", "an"]);
        self.eat("perfect");
        let (span, zero) = (subject.span, Expr::number(0, subject.span));
        let claim = if let Some(relation) = self.choose(&COMPARATIVES) {
            subject.related(relation, self.number()?)
        } else if let Some(relation) = self.choose(&[
            ("positive", Relation::Greater),
            ("negative", Relation::Less),
            ("zero", Relation::Equal),
        ]) {
            subject.related(relation, zero)
        } else if self.eat_any(&["divisible by", "multiple of", "multiples of"]) {
            self.number()?.related(Relation::Divides, subject)
        } else if self.eat("divisor of") {
            subject.related(Relation::Divides, self.number()?)
        } else if self.eat_any(&["coprime to", "relatively prime to", "prime to"]) {
            Expr::call("gcd", [subject, self.number()?])
                .related(Relation::Equal, Expr::number(1, span))
        } else if self.eat("congruent to") {
            let residues = self.residues()?;
            self.congruence(subject, &residues)?
        } else if self.eat_any(&["power of", "powers of"]) {
            let parameter = Some(self.product()?.value()?);
            Claim::of(ClaimKind::Is { value: subject, property: Property::PowerOf, parameter })
        } else if self.eat_any(&["already in the sequence", "yet in the sequence"]) {
            subject.is(Property::AlreadyInSequence)
        } else if self.eat("in") {
            let list = self.range()?.value()?;
            self.membership(subject, list)?
        } else if self.eat("nonprime") {
            subject.is(Property::Prime).denied()
        } else {
            self.property(subject)?
        };
        let span = span.to(self.previous().span);
        self.checked(denied_if(is_denied, claim).spanning(span))
    }

    fn property(&mut self, subject: Expr) -> Result<Claim> {
        let found =
            PROPERTIES.iter().find(|(word, _)| self.eat(word) || self.eat(&format!("{word}s")));
        let &(_, property) =
            found.ok_or_else(|| self.expected("a property such as `prime` or `a square`"))?;
        self.eat_any(&["number", "numbers"]);
        let (property, parameter) = match property {
            Property::Square if self.sees_any(&["mod", "modulo", "( mod"]) => {
                (Property::SquareModulo, Some(self.modulus()?))
            }
            Property::Palindrome if self.eat("in base") => {
                (property, Some(self.signed()?.value()?))
            }
            _ => (property, None),
        };
        Ok(Claim::of(ClaimKind::Is { value: subject, property, parameter }))
    }
}
