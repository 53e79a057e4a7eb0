//! Where a class starts, if its words leave that open. The OEIS leaves out a 0 or a 1 that would be a
//! member only for lack of any factors.

use arith::error::Result;

use super::class::Class;
use super::noun::Place;
use crate::library::{Home, Property};
use crate::notation::ast::{Claim, ClaimKind, Expr, Relation};
use crate::notation::parser::Parser;

impl Parser {
    /// Gives a start to a class that has no variable for a note to name.
    pub(super) fn keep_positive(&mut self, class: &mut Class) {
        let has_start = class.list.is_some()
            || class.bound(false).is_some()
            || class.claims().any(|it| it.prime().is_some());
        if !class.is_named && !has_start {
            self.conventions.push("the numbers of a kind are the positive ones");
            class.add_bound(Relation::AtLeast, self.integer(1));
        }
    }

    /// The numbers of n digits start at b^(n - 1), but a count of those with one digit has 0 too.
    pub(super) fn count_zero_as_one_digit(&mut self, class: &mut Class) -> Result<()> {
        let Some(first) = class.least_of_length.clone() else { return Ok(()) };
        let bound = class.variable.clone().related(Relation::AtLeast, first.clone());
        class.range.retain(|claim| *claim != bound);
        class.add_bound(
            Relation::AtLeast,
            self.formula("(0 if x = 1, otherwise x)", &[("x", &first)])?,
        );
        self.conventions.push("0 has one digit");
        Ok(())
    }

    /// Whoever asks for "a square divisor" does not mean 1.
    pub(super) fn leave_out_unit(&mut self, class: &mut Class) {
        let has_kind = class
            .range
            .iter()
            .any(|it| matches!(it.kind(), ClaimKind::Is { .. }) && it.prime().is_none());
        if has_kind
            && !class.is_named
            && class.conditions.is_empty()
            && class.bound(false).is_none()
        {
            self.conventions.push("a divisor of a kind is greater than 1");
            class.add_bound(Relation::Greater, self.integer(1));
        }
    }

    /// `is_positive` if a phrase among its modifiers has taken that for granted.
    pub(super) fn settle_start(&mut self, class: &mut Class, place: Place, is_positive: bool) {
        if !class.forms.is_empty() {
            return;
        }
        if is_positive {
            class.least_of_length = None;
        }
        // "Numbers that are not prime" is core notation, which starts at 0.
        let is_worded = (!class.is_named || place == Place::Range)
            && (place == Place::Inner || is_positive || class.claims().any(is_of_prelude_kind));
        let denied = if is_worded { denied_kinds(class) } else { Vec::new() };
        let is_complement = place == Place::Inner
            && self.is_termwise()
            && class.conditions.iter().any(|it| matches!(it.kind(), ClaimKind::Not(_)));
        if place == Place::Head && self.needs_prime_factor(class) {
            self.leave_out_one(class, "1 is left out, since it has no prime factor");
        } else if denied.contains(&Home::Primitive(Property::PrimePower)) {
            self.leave_out_one(class, "1 is left out with the prime powers");
        }
        if is_positive || is_complement || !denied.iter().all(is_parity) {
            self.keep_positive(class);
        }
    }

    /// Whether every member has to have a least or a greatest prime factor, or a sum or a number of
    /// them to divide by.
    fn needs_prime_factor(&self, class: &Class) -> bool {
        let claims = || class.claims().flat_map(Claim::claims);
        let is_total = |divisor: &Expr| {
            self.additions.totals.contains(divisor) && divisor.argument() == Some(&class.variable)
        };
        (self.additions.factored.contains(&class.variable)
            || claims().any(|it| it.sides(Relation::Divides).is_some_and(|(it, _)| is_total(it))))
            && !claims().any(|it| matches!(it.kind(), ClaimKind::Or(_)))
    }

    fn leave_out_one(&mut self, class: &mut Class, convention: &'static str) {
        let is_open = class.bound(false).is_none_or(|low| low.is_literal(1) && !class.is_named);
        if is_open && class.list.is_none() {
            self.conventions.push(convention);
            class.add_bound(Relation::AtLeast, self.integer(2));
        }
    }
}

pub(super) fn is_parity(kind: &Home<Property>) -> bool {
    matches!(kind, Home::Primitive(Property::Even | Property::Odd))
}

pub fn is_of_prelude_kind(claim: &Claim) -> bool {
    claim.claims().any(|it| matches!(it.kind(), ClaimKind::Is { property: Home::Prelude(_), .. }))
}

/// Those that its members are said not to be.
fn denied_kinds(class: &Class) -> Vec<Home<Property>> {
    let denied = class.claims().flat_map(Claim::conjuncts).filter_map(|claim| match claim.kind() {
        ClaimKind::Not(denied) => Some(denied),
        _ => None,
    });
    let kind = |claim: &Claim| match claim.kind() {
        ClaimKind::Is { value, property, .. } if *value == class.variable => Some(*property),
        _ => None,
    };
    denied.flat_map(|it| it.claims()).filter_map(kind).collect()
}
