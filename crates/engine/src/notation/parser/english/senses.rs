//! Phrases that the OEIS uses in two senses about equally often. Each is refused with both.

use arith::error::{Result, Span};

use super::class::Class;
use crate::library::{Home, Property};
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, List, Relation};
use crate::notation::parser::Parser;
use crate::notation::token::TokenKind;

/// The two senses, and how to say each.
pub(super) struct Senses(pub &'static str, pub &'static str);

pub(super) const PERFECT_DIVISORS: Senses = Senses(
    "a perfect divisor may be a perfect number, or a divisor d of which the number is a power",
    "write `divisors that are perfect`, or give the condition on d",
);

pub(super) const HIGHEST_POWER: Senses = Senses(
    "this may be the power, or its exponent",
    "write `the largest power of`, or `the exponent of the highest power of`",
);

const REPEATS: Senses = Senses(
    "a sum of prime factors may take each prime once, or as often as it divides",
    "add `distinct`, or `with multiplicity`",
);

const ZERO_COUNTS: Senses = Senses(
    "the count may start with the member at index 0, or after it",
    "add `positive`, or `nonnegative`",
);

const FIRST_PRIME_POWER: Senses =
    Senses("the first prime power may be 1 or 2", "add `> 1`, or write `power of a prime`");

const FIRST_LUCAS: Senses =
    Senses("the Lucas numbers may start with 2 or with 1", "cite A000032 or A000204");

const ONE_TERM: Senses = Senses(
    "the dots may stand for a single term, or need a second",
    "start the variable, as in `k >= 0` or `k > 0`",
);

const DENIED_CLAUSE: Senses = Senses(
    "this clause may be about the denied noun, or about the number itself",
    "write `not (A and B)`, or put `and` before the clause",
);

const COUNTED_REPEATS: Senses = Senses(
    "a count of some prime factors may take each prime once, or as often as it divides",
    "add `distinct`, or `with multiplicity`",
);

const FIRST_FIBONACCI: Senses = Senses(
    "the Fibonacci numbers may start with 0, 1, 1, with 1, 1, or with a single 1",
    "add `> 1`, or write `terms of A000045`",
);

impl Senses {
    pub fn refuse_if(&self, is_open: bool, span: Span) -> Result<()> {
        if is_open { Err(span.error(self.0).with_help(self.1)) } else { Ok(()) }
    }
}

impl Parser {
    /// Ends a reading at a phrase with two senses, which runs from the token `start` to the end of its
    /// clause. Other readings are still tried. If none fits, the statement is refused with the senses.
    pub(super) fn doubt_if(&mut self, is_open: bool, senses: &Senses, start: usize) -> Result<()> {
        if !is_open {
            return Ok(());
        }
        let rest = self.depths(0).take_while(|(_, it, depth)| {
            let is_link = it.is_any(&[".", ",", ";", "with", "that", "such", "where", "whose"]);
            it.kind != TokenKind::End && (*depth > 0 || !is_link)
        });
        let span = rest.last().map_or(self.since(start), |it| self.since(start).to(it.1.span));
        let error = span.error(senses.0).with_help(senses.1);
        self.dead_ends.add_doubt(self.next_byte(), error);
        Err(self.unexpected("a phrase with one sense"))
    }

    /// The words from the token `start` on have been read, so no doubt about them stands.
    pub(super) fn settle_doubts(&mut self, start: usize) {
        self.dead_ends.settle(self.tokens[start].span.start..=self.next_byte());
    }

    /// Where the next token starts, even if it is out of sight.
    fn next_byte(&self) -> usize {
        self.tokens.get(self.at).unwrap_or(self.peek()).span.start
    }

    /// Before a sum or a count over the class.
    pub(super) fn check_aggregate(&self, name: &str, class: &Class) -> Result<()> {
        let span = class.variable.span.to(self.previous().span);
        let is_said = class.is_distinct
            || class.counts_repeats
            || class.is_named
            || self.tokens[self.at..]
                .iter()
                .any(|it| it.text.starts_with("multiplicit") || it.text.starts_with("repetition"));
        let is_of_factors = class.owner_of("factors").is_some();
        REPEATS.refuse_if(name == "sum" && is_of_factors && !is_said, span)?;
        let is_narrowed = is_of_factors
            && (!class.conditions.is_empty()
                || [false, true].iter().any(|&it| class.bound(it).is_some()));
        COUNTED_REPEATS.refuse_if(name == "number" && is_narrowed && !is_said, span)?;
        let has_zeroth = class
            .listing
            .as_ref()
            .is_some_and(|it| it.first.is_literal(0) && (it.is_sparse() || it.is_named_sequence()));
        let is_plain =
            class.list.is_none() && class.conditions.is_empty() && class.range.len() <= 2;
        let is_up_to = class.bound(false).is_none() && class.bound(true).is_some();
        let is_open = has_zeroth && is_plain && is_up_to;
        ZERO_COUNTS
            .refuse_if(name == "number" && is_open && !is_kind(class, Property::PowerOf), span)
    }

    /// After "not" and the words from `start` on, as in "not a prime power that is odd".
    pub(super) fn check_denied_noun(&self, start: usize) -> Result<()> {
        let [article, rest @ ..] = &self.tokens[start..self.at] else { return Ok(()) };
        let mut words = rest.windows(2).take_while(|it| !it[0].is_any(&["of", "("]));
        match words.find(|it| it[0].is_any(&["that", "which"]) && it[1].is_any(&["is", "has"])) {
            Some(clause) => DENIED_CLAUSE.refuse_if(article.is_any(&["a", "an"]), clause[0].span),
            None => Ok(()),
        }
    }

    /// Before the class is listed. A condition on digits nearly always holds of 0 or of 1.
    pub fn check_listed(&self, class: &Class) -> Result<()> {
        let is_fibonacci = class.listing.as_ref().is_some_and(|it| it.term.calls("Fibonacci"));
        let is_on_digits = self.tokens.iter().any(|it| it.is("digits"))
            && class.conditions.iter().any(|it| it.mentions(class.name()));
        let kinds = class.range.iter().filter(|it| matches!(it.kind(), ClaimKind::Is { .. }));
        let is_open = kinds.count() == 1
            && !self
                .tokens
                .iter()
                .any(|it| it.is_oeis_id() || it.is_any(&[">", ">=", "greater", "positive"]));
        FIRST_FIBONACCI.refuse_if(is_fibonacci && is_on_digits && is_open, class.variable.span)
    }

    /// Before the members of the class are counted off, other than by their own index.
    pub(super) fn check_first_member(&self, class: &Class) -> Result<()> {
        let is_lucas = |claim: &Claim| matches!(claim.kind(), ClaimKind::Is { property, .. } if property.wording().names == "a Lucas number");
        let is_cited = self.tokens.iter().any(|it| it.is_oeis_id());
        let is_open = !is_cited && class.list.is_none() && class.bound(false).is_none();
        let has_lucas = class.claims().flat_map(Claim::claims).any(is_lucas);
        FIRST_LUCAS.refuse_if(is_open && has_lucas, self.previous().span)
    }

    /// Before the n-th member of the class is taken.
    pub(super) fn check_ordinal(&self, class: &Class) -> Result<()> {
        if class
            .conditions
            .iter()
            .flat_map(Claim::claims)
            .any(|it| matches!(it.kind(), ClaimKind::Not(_)))
        {
            self.check_first_member(class)?;
        }
        let is_open = class.list.is_none() && class.bound(false).is_none();
        let is_cited = self.tokens.iter().any(|it| it.is_oeis_id());
        let is_plain = class.range.len() == 1 && class.conditions.is_empty();
        FIRST_PRIME_POWER.refuse_if(
            is_open && is_plain && !is_cited && is_kind(class, Property::PrimePower),
            self.previous().span,
        )
    }

    /// Before a search for the least k, if `n + (n+1) + ... + (n+k)` has a term at k = 0.
    pub(super) fn check_least(&self, class: &Class) -> Result<()> {
        let zero = Expr::number(0, class.variable.span);
        let last = Expr::call("reached", [zero, class.variable.clone()]);
        let runs_to_it = |claim: &Claim| {
            let range = claim.sides(Relation::In).or(claim.sides(Relation::Equal));
            matches!(range.map(|(_, it)| it.kind()), Some(ExprKind::List(List::Range { last: end, .. })) if *end == last)
        };
        let is_open = class.is_named && class.list.is_none() && class.bound(false).is_none();
        let has_dots = class.conditions.iter().flat_map(Claim::claims).any(runs_to_it);
        ONE_TERM.refuse_if(is_open && has_dots, class.variable.span)
    }
}

fn is_kind(class: &Class, sought: Property) -> bool {
    class.range.iter().any(
        |it| matches!(it.kind(), ClaimKind::Is { property, .. } if *property == Home::Primitive(sought)),
    )
}
