//! Turns the conditions under a sum or a search into loops: which names are new, and what each
//! runs over.

use arith::error::{Error, Result};

use super::Binder;
use super::bounds::{Bound, Side, bound_on};
use super::names::is_constant;
use super::{constraints, prime_letters};
use crate::notation::ast::{self, Claim, ClaimKind, Part, Ranges, Relation};
use crate::notation::is_word;
use crate::statement::{Condition, Domain, List, Property, Selection};

/// Putting the variables in order takes cubic time.
const MOST_VARIABLES: usize = 200;

/// Where a variable of a sum or a search starts, if it has no lower bound.
const USUAL_START: i64 = 1;

const NO_VARIABLE: &str = "this range has no variable";

impl Binder<'_> {
    /// Declares the variables of a sum or the like, whose term or condition is `body`.
    pub(super) fn domain(&mut self, ranges: &Ranges, body: Part<'_>) -> Result<Domain> {
        let variables = self.new_variables(ranges);
        if variables.is_empty() {
            return Err(ranges.span().error(NO_VARIABLE).with_help("write it like k=1..n or d|n"));
        }
        let mut claims = ranges.conjuncts();
        let is_used = |name: &str| {
            body.free_names().contains(&name)
                || claims.iter().filter(|claim| claim.mentions(name)).count() > 1
        };
        // The "three" of "k is a multiple of three" would run over the divisors of k.
        if let Some(word) = variables.iter().skip(1).find(|name| is_word(name) && !is_used(name)) {
            let span = claims
                .iter()
                .find(|claim| claim.mentions(word))
                .map_or(ranges.span(), |it| it.span);
            self.name(word, span)?;
        }
        let mut customary = Vec::new();
        let is_under_p =
            self.in_scope("p") && self.conventions.iter().any(|it| it == "p is a prime");
        for name in prime_letters::in_ranges(&variables, &claims, is_under_p) {
            self.assume(format!("{name} is a prime"));
            customary.push(ast::Expr::named(name, ranges.span()).is(Property::Prime));
        }
        claims.extend(&customary);
        let solved = constraints::solve(&claims, &variables, !self.unknowns(ranges).is_empty());
        if solved.is_none()
            && !self.unknowns(ranges).is_empty()
            && !constraints::all_have_ends(&claims, &variables)
        {
            let error = ranges.span().error("it is not clear what the variables here run over");
            return Err(
                error.with_help("give each its range first, as in x=-n..n, y=0..n, x^2 + y = n")
            );
        }
        if let Some(solved) = &solved {
            solved
                .starts
                .iter()
                .for_each(|(name, at)| self.assume(format!("{name} starts at {at}")));
            claims = solved.claims.iter().collect();
        }
        let domain = self.loops(claims, variables, USUAL_START)?;
        domain.iter().for_each(|selection| self.note_bare_start(ranges, selection));
        Ok(domain)
    }

    /// Declares the one variable of a search.
    pub(super) fn selection(&mut self, ranges: &Ranges) -> Result<Selection> {
        let selection = self.selection_of_any(ranges)?;
        if selection.variable.depth > 0 {
            return Err(selection.span.error("the members here have to be numbers, not lists"));
        }
        Ok(selection)
    }

    /// As `selection`, where the members may be lists.
    pub(super) fn selection_of_any(&mut self, ranges: &Ranges) -> Result<Selection> {
        let variable = ranges.subject().ok_or_else(|| ranges.span().error(NO_VARIABLE))?;
        let selection = self.loops(ranges.conjuncts(), vec![variable], USUAL_START)?.remove(0);
        self.note_bare_start(ranges, &selection);
        if !prime_letters::in_ranges(&[variable], &ranges.conjuncts(), false).is_empty() {
            self.assume("p is any integer (\"prime p\" asks for a prime)");
        }
        Ok(selection)
    }

    /// The k of "the least k such that" starts at 1, where some authors mean 0.
    fn note_bare_start(&mut self, ranges: &Ranges, selection: &Selection) {
        let name = &selection.variable.name;
        let is_bare = ranges.0.first().is_some_and(|range| range.bare_name() == Some(name));
        let starts_at_one = matches!(&selection.list, List::Range { low: Some(low), .. }
            if low.literal().is_some_and(|low| low.is(USUAL_START)));
        if is_bare && starts_at_one {
            self.assume(format!("{name} starts at {USUAL_START}"));
        }
    }

    fn unknowns<'s>(&self, ranges: &'s Ranges) -> Vec<&'s str> {
        let is_new = |name: &&str| !self.in_scope(name) && self.helper_value(name).is_none();
        ranges.unknowns().into_iter().filter(is_new).collect()
    }

    fn new_variables<'s>(&self, ranges: &'s Ranges) -> Vec<&'s str> {
        let mut variables = self.unknowns(ranges);
        for (position, item) in ranges.0.iter().enumerate().skip((!variables.is_empty()).into()) {
            let claims = item.conjuncts();
            let names =
                claims.iter().copied().flat_map(possible_variables).filter_map(ast::Expr::name);
            let mut new = Vec::from_iter(names.filter(|name| {
                !self.in_scope(name) && self.helper_value(name).is_none() && !is_constant(name)
            }));
            // A name that is in use is hidden by `n=1..5`, by a first range that has no other
            // variable, and, if it is the constant e, by any range.
            let assigned = claims.first().and_then(|first| first.sides(Relation::Equal));
            let hides = assigned
                .is_some_and(|(name, members)| self.depth(name) == 0 && self.depth(members) > 0)
                || position == 0 && new.is_empty();
            new.extend(item.subject().filter(|&name| hides || name == "e" && !self.in_scope(name)));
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
        mut claims: Vec<&Claim>,
        mut open: Vec<&str>,
        start: i64,
    ) -> Result<Domain> {
        if open.len() > MOST_VARIABLES {
            return Err(Error::limit(format!("loops may be nested at most {MOST_VARIABLES} deep")));
        }
        let mut domain = Vec::new();
        while !open.is_empty() {
            let is_list = |value: &ast::Expr| self.depth(value) > 0;
            let is_ready = |name: &&str| {
                let list = claims.iter().find_map(|claim| list_for(name, claim, &is_list));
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
                take_list(name, &mut claims, &open, ast::Expr::number(start, span), &is_list);
            if has_usual_start {
                self.assume(format!("{name} starts at {start}"));
            }
            let depth = self.depth(&list).saturating_sub(1);
            let (list, variable) = (self.list(&list)?, self.declare_of_depth(name, depth));
            let tests =
                claims.extract_if(.., |claim| !open.iter().any(|later| claim.mentions(later)));
            let condition = Condition::all(
                self.conditions(tests.filter(|claim| claim.bare_name() != Some(name)))?,
            );
            domain.push(Selection { variable, list, condition, span });
        }
        Ok(domain)
    }
}

/// The operands that a claim could give a range to.
fn possible_variables(claim: &Claim) -> Vec<&ast::Expr> {
    match claim.kind() {
        ClaimKind::Bare(value)
        | ClaimKind::Is { value, .. }
        | ClaimKind::AlreadyInSequence(value)
        | ClaimKind::Relation { left: value, relation: Relation::In, .. } => vec![value],
        ClaimKind::Relation { left, right, .. } => vec![left, right],
        _ => Vec::new(),
    }
}

/// The list that `claim` says the variable runs over.
fn list_for(name: &str, claim: &Claim, is_list: &dyn Fn(&ast::Expr) -> bool) -> Option<ast::Expr> {
    let ClaimKind::Relation { left: variable, relation, right } = claim.kind() else {
        return None;
    };
    match relation {
        _ if variable.name() != Some(name) => None,
        Relation::Equal => (is_list(right) || !right.mentions(name)).then(|| right.clone()),
        Relation::In => {
            right.name().is_none_or(|name| name == "Z" || is_list(right)).then(|| right.clone())
        }
        Relation::Divides if !right.mentions(name) => {
            Some(ast::Expr::call("divisors", [right.clone()]))
        }
        _ => None,
    }
}

/// The variable's list, and whether nothing said where it starts. The claims that it makes true are removed.
fn take_list(
    name: &str,
    claims: &mut Vec<&Claim>,
    open: &[&str],
    start: ast::Expr,
    is_list: &dyn Fn(&ast::Expr) -> bool,
) -> (ast::Expr, bool) {
    let is_prime = |claim: &&Claim| claim.prime().and_then(ast::Expr::name) == Some(name);
    let first = claims
        .iter()
        .position(|claim| claim.mentions(name) && claim.bare_name().is_none() && !is_prime(claim));
    let is_bare = claims.iter().any(|claim| claim.bare_name() == Some(name));
    let bound = |side, claims: &[&Claim]| find_bound(name, side, claims, open);
    let is_positive = |low: &ast::Expr| low.literal().is_some_and(|low| low.sign().is_gt());
    let is_positive_only = bound(Side::High, claims).is_none()
        && is_positive(&bound(Side::Low, claims).map_or(start.clone(), |(low, _)| low));

    // A later list would change the order of the members, unless it is that of the divisors.
    let listed = claims.iter().enumerate().find_map(|(position, claim)| {
        let list = list_for(name, claim, is_list)?;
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
                (ast::Expr::call("primedivisors", list.arguments()), false)
            }
            None => (list, false),
        };
    }
    let is_of_primes = claims.iter().any(is_prime);
    let start = if is_of_primes { ast::Expr::number(2, start.span) } else { start };
    let mut take = |side| {
        let (limit, used) = bound(side, claims)?;
        if let Some(position) = used {
            claims.remove(position);
        }
        Some(limit)
    };
    let high = take(Side::High).unwrap_or(ast::Expr::named("oo", start.span));
    let low = if is_bare { None } else { take(Side::Low) };
    if low.is_none()
        && !is_bare
        && !is_of_primes
        && high.name() == Some("oo")
        && claims.iter().any(|claim| claim.integer().and_then(ast::Expr::name) == Some(name))
    {
        return (ast::Expr::named("Z", start.span), false);
    }
    let has_usual_start = low.is_none() && !is_bare && !is_of_primes;
    (low.unwrap_or(start).up_to(high), has_usual_start)
}

/// An integer bound that uses no `open` variable, and the claim that it replaces. In
/// `i <= j <= n`, the bound on j is one on i too.
fn find_bound(
    name: &str,
    side: Side,
    claims: &[&Claim],
    open: &[&str],
) -> Option<(ast::Expr, Option<usize>)> {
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
