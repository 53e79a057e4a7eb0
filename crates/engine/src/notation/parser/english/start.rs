//! Where a class starts, if its words leave that open. The OEIS leaves out a 0 or a 1 that would be a
//! member only for lack of any factors.

use arith::error::Result;

use super::class::{Class, Listing};
use super::noun::Place;
use crate::library::{Home, Property};
use crate::notation::ast::{Claim, ClaimKind, Relation};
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

    /// `is_positive` if a phrase among its modifiers has taken that for granted.
    pub(super) fn settle_start(&mut self, class: &mut Class, place: Place, is_positive: bool) {
        let is_complement =
            class.conditions.iter().any(|it| matches!(it.kind(), ClaimKind::Not(_)));
        let is_inner = place == Place::Inner;
        let is_sparse = class.listing.as_ref().is_some_and(Listing::is_sparse);
        // "Numbers that are not prime" is core notation, which starts at 0.
        let is_worded = (!class.is_named || place == Place::Range)
            && (is_inner || is_positive || is_sparse || class.claims().any(has_prelude_kind));
        let denied = denied_kinds(class);
        let is_open = class.list.is_none()
            && class.bound(false).is_none_or(|low| low.is_literal(1) && !class.is_named);
        let is_factored = place == Place::Head && self.additions.factored.contains(&class.variable);
        if !class.forms.is_empty() {
        } else if is_open && is_factored {
            self.conventions.push("1 is left out, since it has no prime factor");
            class.add_bound(Relation::AtLeast, self.integer(2));
        } else if is_open && is_worded && denied.contains(&Home::Primitive(Property::PrimePower)) {
            self.conventions.push("1 is left out with the prime powers");
            class.add_bound(Relation::AtLeast, self.integer(2));
        } else if is_positive
            || is_worded && !denied.is_empty()
            || is_inner && is_complement && self.is_termwise()
        {
            self.keep_positive(class);
        }
    }
}

fn has_prelude_kind(claim: &Claim) -> bool {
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
