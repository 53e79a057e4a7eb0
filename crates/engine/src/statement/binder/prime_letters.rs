//! The custom that p and q stand for primes.

use super::bounds::{Side, bound_on};
use crate::library::{Fact, Home, Property};
use crate::notation::ast::{self, Claim, ClaimKind, ExprKind, Relation};

/// The variables of a sum, a product or a quantifier that are primes by custom: p, and q beside or under it.
/// A range from 0 or 1, as in `1 <= p <= n`, shows that any integer is meant.
pub(super) fn in_ranges<'a>(
    variables: &[&'a str],
    claims: &[&Claim],
    is_under_p: bool,
) -> Vec<&'a str> {
    let starts_below_two = |name: &str, claim: &Claim| {
        let low = bound_on(name, claim).filter(|bound| bound.side == Side::Low);
        low.and_then(|low| low.inclusive().literal()).is_some_and(|low| low.clamped() < 2)
    };
    let divides = |name: &str, claim: &Claim| {
        claim.sides(Relation::Divides).is_some_and(|(divisor, _)| divisor.name() == Some(name))
    };
    let is_prime = |name: &&str| {
        variables.contains(name)
            && (claims.iter().any(|claim| divides(name, claim))
                || !claims.iter().any(|claim| starts_below_two(name, claim)))
            && !claims.iter().any(|claim| says_what_it_is(name, claim))
    };
    ["p", "q"]
        .into_iter()
        .skip(usize::from(is_under_p && !variables.contains(&"p")))
        .take_while(is_prime)
        .collect()
}

/// Whether a variable of a form is a prime by custom: p or q, or r and s beside both unless they are
/// exponents.
pub(super) fn is_in_form(name: &str, form: &ast::Expr) -> bool {
    let is_exponent = |part: &ast::Expr| matches!(part.kind(), ExprKind::Power { exponent, .. } if exponent.mentions(name));
    let follows = |before| form.mentions(before) && is_in_form(before, form);
    match name {
        "p" | "q" => true,
        "r" => follows("p") && follows("q") && !form.exprs().any(is_exponent),
        "s" => follows("r") && !form.exprs().any(is_exponent),
        _ => false,
    }
}

/// Whether the claim settles what kind of number the variable is. `p odd` only narrows the primes.
pub(super) fn says_what_it_is(name: &str, claim: &Claim) -> bool {
    let property_of = |claim: &Claim| match claim.kind() {
        ClaimKind::Is { value, property, .. } if value.name() == Some(name) => Some(*property),
        _ => None,
    };
    let narrows = |property| matches!(property, Home::Primitive(it) if Property::record(it).has(Fact::NarrowsPrimes));
    let assigned = claim.sides(Relation::In).or(claim.sides(Relation::Equal));
    assigned.is_some_and(|(left, _)| left.name() == Some(name))
        || property_of(claim).is_some_and(|property| !narrows(property))
        || claim.claims().any(|part| {
            let is_alternative = matches!(claim.kind(), ClaimKind::Or(_));
            property_of(part).is_some_and(|property| {
                property == Home::Primitive(Property::Prime) || is_alternative && !narrows(property)
            })
        })
}
