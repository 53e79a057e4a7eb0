//! Turns the conditions under a sum or a search into loops: which names are new, and what each
//! runs over.

use arith::error::{Error, Result};

use super::binder::Binder;
use super::conditions::is_list;
use super::linear::{Bound, Side, bound_on};
use super::names::is_constant;
use super::{Condition, Domain, Property, Selection};
use crate::notation::{Expr as Syntax, Form, Relation};

/// Finding their order takes cubic time.
const MOST_VARIABLES: usize = 200;

impl Binder<'_> {
    /// Declares the variables. One with no lower bound starts at `start`.
    pub(super) fn domain(&mut self, head: &Syntax, start: i64) -> Result<Domain> {
        let variables = self.new_variables(head);
        if variables.is_empty() {
            return Err(head
                .span
                .error("this range has no variable")
                .with_help("write it like k=1..n or d|n"));
        }
        let mut claims = head.conjuncts();
        let is_over_divisors = |claim: &&Syntax| {
            claim.form == Form::Relation(Relation::Divides) && claim.parts[0].name() == Some("p")
        };
        let says_what_it_is = |claim: &&Syntax| {
            claim
                .nodes()
                .any(|node| matches!(node.form, Form::Is(_)) && node.parts[0].name() == Some("p"))
        };
        let is_prime = Syntax::of(Form::Is(Property::Prime), [Syntax::named("p", head.span)]);
        if variables.contains(&"p")
            && claims.iter().any(is_over_divisors)
            && !claims.iter().any(says_what_it_is)
        {
            self.assume("p is a prime");
            claims.push(&is_prime);
        }
        self.loops(claims, variables, start)
    }

    pub(super) fn selection(&mut self, head: &Syntax, start: i64) -> Result<Selection> {
        let variable =
            head.subject().ok_or_else(|| head.span.error("this range has no variable"))?;
        Ok(self.loops(head.conjuncts(), vec![variable], start)?.remove(0))
    }

    fn new_variables<'s>(&self, head: &'s Syntax) -> Vec<&'s str> {
        let mut variables = Vec::new();
        for (position, item) in head.parts.iter().enumerate() {
            let operands = |claim: &'s Syntax| match claim.form {
                Form::Relation(Relation::In) | Form::Is(_) => &claim.parts[..1],
                Form::Relation(_) => &claim.parts[..],
                _ => std::slice::from_ref(claim),
            };
            let names = item.conjuncts().into_iter().flat_map(operands).filter_map(Syntax::name);
            let mut new = Vec::from_iter(names.filter(|name| {
                !self.in_scope(name) && self.helper_value(name).is_none() && !is_constant(name)
            }));
            // These hide a name that is in use.
            let first = item.conjuncts()[0];
            let is_assigned =
                first.form == Form::Relation(Relation::Equal) && is_list(&first.parts[1]);
            let subject = item.subject().filter(|name| *name == "e" && !self.in_scope(name));
            new.extend(if is_assigned || position == 0 && new.is_empty() {
                item.subject()
            } else {
                subject
            });
            for name in new {
                if !variables.contains(&name) {
                    variables.push(name);
                }
            }
        }
        variables
    }

    /// One loop for each variable, in an order in which each range uses only the loops outside it.
    pub(super) fn loops(
        &mut self,
        mut claims: Vec<&Syntax>,
        mut open: Vec<&str>,
        start: i64,
    ) -> Result<Domain> {
        if open.len() > MOST_VARIABLES {
            return Err(Error::limit(format!("loops may be nested at most {MOST_VARIABLES} deep")));
        }
        let mut domain = Vec::new();
        while !open.is_empty() {
            let is_ready = |name: &&str| {
                let list = claims.iter().find_map(|claim| list_for(name, claim));
                list.is_none_or(|list| {
                    !open.iter().any(|other| other != name && list.mentions(other))
                })
            };
            let name = open.remove(open.iter().position(is_ready).unwrap_or(0));
            let span = claims
                .iter()
                .find(|claim| claim.mentions(name))
                .map(|claim| claim.span)
                .unwrap_or_default();
            let (list, has_usual_start) =
                take_list(name, &mut claims, &open, Syntax::number(start, span));
            if has_usual_start {
                self.assume(format!("{name} starts at {start}"));
            }
            let (list, variable) = (self.list(&list)?, self.declare(name));
            let tests =
                claims.extract_if(.., |claim| !open.iter().any(|later| claim.mentions(later)));
            let condition =
                Condition::all(self.conditions(tests.filter(|claim| claim.name() != Some(name)))?);
            domain.push(Selection { variable, list, condition, span });
        }
        Ok(domain)
    }
}

/// The list that `claim` says the variable runs over.
fn list_for(name: &str, claim: &Syntax) -> Option<Syntax> {
    let (Form::Relation(relation), [variable, right]) = (&claim.form, &claim.parts[..]) else {
        return None;
    };
    match relation {
        _ if variable.name() != Some(name) => None,
        Relation::Equal => (is_list(right) || !right.mentions(name)).then(|| right.clone()),
        Relation::In => right.name().is_none_or(|name| name == "Z").then(|| right.clone()),
        Relation::Divides if !right.mentions(name) => {
            Some(Syntax::call("divisors", [right.clone()]))
        }
        _ => None,
    }
}

/// The variable's list, and whether nothing said where it starts. The claims that it makes true are removed.
fn take_list(
    name: &str,
    claims: &mut Vec<&Syntax>,
    open: &[&str],
    start: Syntax,
) -> (Syntax, bool) {
    let is_prime = |claim: &&Syntax| {
        claim.form == Form::Is(Property::Prime) && claim.parts[0].name() == Some(name)
    };
    let first = claims
        .iter()
        .position(|claim| claim.mentions(name) && claim.name().is_none() && !is_prime(claim));
    let is_bare = claims.iter().any(|claim| claim.name() == Some(name));
    let bound = |side, claims: &[&Syntax]| find_bound(name, side, claims, open);
    let is_positive = |low: &Syntax| low.literal().is_some_and(|low| low.sign().is_gt());
    let is_positive_only = bound(Side::High, claims).is_none()
        && is_positive(&bound(Side::Low, claims).map_or(start.clone(), |(low, _)| low));

    // A later list would change the order of the members, unless it is that of the divisors.
    let listed = claims.iter().enumerate().find_map(|(position, claim)| {
        let list = list_for(name, claim)?;
        let of_divisors = list.callee() == Some("divisors");
        (Some(position) == first && !is_bare || of_divisors && is_positive_only).then_some((
            position,
            list,
            of_divisors,
        ))
    });
    if let Some((position, list, of_divisors)) = listed {
        claims.remove(position);
        return match claims.iter().position(is_prime).filter(|_| of_divisors) {
            Some(position) => {
                claims.remove(position);
                (Syntax::call("primedivisors", &list.parts[..]), false)
            }
            None => (list, false),
        };
    }
    let is_of_primes = claims.iter().any(is_prime);
    let start = if is_of_primes { Syntax::number(2, start.span) } else { start };
    let mut take = |side| {
        let (limit, used) = bound(side, claims)?;
        if let Some(position) = used {
            claims.remove(position);
        }
        Some(limit)
    };
    let high = take(Side::High).unwrap_or(Syntax::named("oo", start.span));
    let low = if is_bare { None } else { take(Side::Low) };
    let has_usual_start = low.is_none() && !is_bare && !is_of_primes;
    (Syntax::of(Form::Range, [low.unwrap_or(start), high]), has_usual_start)
}

/// An integer bound that uses no `open` variable, and the claim that it replaces. In
/// `i <= j <= n`, the bound on j is one on i too.
fn find_bound(
    name: &str,
    side: Side,
    claims: &[&Syntax],
    open: &[&str],
) -> Option<(Syntax, Option<usize>)> {
    let bounds = || {
        claims
            .iter()
            .enumerate()
            .filter_map(|(position, claim)| Some((position, bound_on(name, claim)?)))
            .filter(|(_, bound)| bound.side == side)
    };
    let is_closed = |bound: &Bound<'_>| !open.iter().any(|other| bound.limit.mentions(other));
    if let Some((position, bound)) = bounds().find(|(_, bound)| is_closed(bound)) {
        return Some((bound.inclusive(), Some(position)));
    }
    let next = bounds().find_map(|(_, bound)| {
        open.iter().copied().find(|&other| bound.limit.name() == Some(other))
    })?;
    let rest = Vec::from_iter(open.iter().copied().filter(|other| *other != next));
    let others = Vec::from_iter(claims.iter().copied().filter(|claim| !claim.mentions(name)));
    find_bound(next, side, &others, &rest).map(|(limit, _)| (limit, None))
}
