//! The custom that p and q stand for primes.

use super::bounds::{Side, bound_on};
use crate::library::{Fact, Home, Property};
use crate::notation::ast::{self, Claim, ClaimKind, ExprKind, Relation};

/// The variables of a sum, a product or a quantifier that are primes by custom: p, and q beside or under it.
/// A range that may start below 2, as `1 <= p <= n` and `k <= p <= n` may, shows that any integer is
/// meant; `n < p <= 2n` does not.
pub(super) fn in_ranges<'a>(
    variables: &[&'a str],
    claims: &[&Claim],
    is_under_p: bool,
) -> Vec<&'a str> {
    let end = |name: &str, side| {
        claims.iter().filter_map(|claim| bound_on(name, claim)).find(|it| it.side == side)
    };
    let may_start_low = |name: &str| {
        end(name, Side::Low).is_some_and(|low| match low.inclusive().literal() {
            Some(least) => least.clamped() < 2,
            None => {
                let high = end(name, Side::High);
                let is_shared =
                    |it: &&str| high.as_ref().is_some_and(|high| high.limit.mentions(it));
                matches!(low.limit.kind(), ExprKind::Negative(_))
                    || low.limit.name() != Some("p")
                        && !low.limit.free_names().iter().any(is_shared)
            }
        })
    };
    let divides = |name: &str, claim: &Claim| {
        claim.sides(Relation::Divides).is_some_and(|(divisor, _)| divisor.name() == Some(name))
    };
    let is_prime = |name: &&str| {
        variables.contains(name)
            && (claims.iter().any(|claim| divides(name, claim)) || !may_start_low(name))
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
    let follows = |before| form.mentions(before) && is_in_form(before, form);
    match name {
        "p" | "q" => true,
        "r" => follows("p") && follows("q") && !is_exponent(name, form),
        "s" => follows("r") && !is_exponent(name, form),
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

pub(super) fn is_exponent(name: &str, form: &ast::Expr) -> bool {
    form.exprs().any(
        |part| matches!(part.kind(), ExprKind::Power { exponent, .. } if exponent.mentions(name)),
    )
}
