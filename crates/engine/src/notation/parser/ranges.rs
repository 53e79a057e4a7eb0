//! The ranges of variables, in symbols (`1 <= i, j <= n`) and in words ("odd primes p > 3").

use std::collections::HashMap;

use arith::error::Result;
use terms::text::quoted;

use super::Parser;
use crate::library::constant_named;
use crate::notation::ast::{Claim, ClaimKind, Expr, Property, Ranges, Relation};
use crate::notation::token::Token;

pub(super) const SUCH_THAT: [&str; 3] = ["such that", "for which", "satisfying"];

impl Parser {
    /// What stands in the braces of a sum.
    pub(super) fn ranges(&mut self) -> Result<Ranges> {
        let mut items = Vec::new();
        loop {
            if self.sees_adjective() {
                items.extend(self.described_range()?.0);
            } else if let Some(claims) = self.exact_division()? {
                items.extend(claims);
            } else {
                items.push(self.condition()?);
            }
            if !self.eat_any(&[",", ";", "with", "such that", ":"]) {
                self.count_copies(&items)?;
                return Ok(Ranges(share_bounds(items)));
            }
        }
    }

    /// "primes p and q", "positive integers x, y".
    pub(super) fn variables_of_a_kind(&mut self) -> Result<Vec<Claim>> {
        let (says_integer, adjectives) =
            (self.sees_any(&["integer", "integers"]), self.adjectives());
        self.eat_any(&["integers", "integer", "numbers", "number"]);
        let mut claims = Vec::new();
        loop {
            let range = self.symbolic_relation()?;
            let variable = range.subject().ok_or_else(|| self.unexpected("a variable"))?;
            let variable = Expr::named(variable, range.span);
            claims.extend(adjectives.of(&variable));
            if adjectives.is_empty() && range.bare().is_some() && says_integer {
                claims.push(variable.is(Property::Integer));
            }
            claims.extend(range.bare().is_none().then_some(range));
            let next = self.reach(0, ", ?and").or(self.reach(0, "and"));
            let is_variable = |&at: &usize| {
                self.ahead(at).is_letter()
                    && !self.ahead(at + 1).is_any(&["(", "is"])
                    && !self.is_kind(at + 1)
                    && (self.ahead(at + 1).is_any(&[",", "and"])
                        || !self.ahead(at + 1).is_comparison())
            };
            let Some(next) = next.filter(is_variable) else {
                return self.require(!claims.is_empty(), "a range").map(|()| claims);
            };
            self.at += next;
        }
    }

    /// A variable that its conditions never use is a sign of a misreading. So is one of several letters
    /// that has no condition, as in "the least multiple > n": that is an English word.
    pub(super) fn check_use(&self, ranges: &Ranges, conditions: &[Claim]) -> Result<()> {
        let Some(first) = ranges.subject() else { return Ok(()) };
        match conditions {
            _ if conditions.iter().any(|condition| self.may_use(condition, ranges)) => Ok(()),
            _ if is_word(first) => Err(ranges.span().unread(format!(
                "the word {} is not understood: it would be a variable, but nothing uses it",
                quoted(first)
            ))),
            [] => Ok(()),
            [condition, ..] => {
                let unused = || {
                    condition.span.error(format!("the condition does not use {}", quoted(first)))
                };
                Err(self.furthest_error(condition.span).unwrap_or_else(unused))
            }
        }
    }

    /// Whether the claim has a variable of the ranges: by itself, in `kn` or `sigma_k`, or perhaps
    /// through a helper, as in `m is prime, where m = k + 1`.
    pub(super) fn may_use(&self, claim: &Claim, ranges: &Ranges) -> bool {
        let variables = ranges.variables();
        let is_variable = |name: &str| {
            let is_run = name.len() <= 3 && constant_named(name).is_none();
            variables.iter().any(|it| name == *it || is_run && it.len() == 1 && name.contains(it))
        };
        let is_helper = |name: &str| {
            self.helpers
                .get(name)
                .is_some_and(|at| !(claim.span.start..claim.span.end).contains(at))
        };
        self.has_holes
            || claim.exprs().any(|part| {
                part.name().is_some_and(|name| is_variable(name) || is_helper(name))
                    || part
                        .callee()
                        .and_then(|name| name.split_once('_'))
                        .is_some_and(|(_, index)| is_variable(index))
            })
    }

    /// "odd primes p > 3", or "divisors d of n".
    pub(super) fn described_range(&mut self) -> Result<Ranges> {
        let adjectives = self.adjectives();
        self.eat_any(&["integers", "integer", "numbers", "number"]);
        let range = if self.eat_any(&["divisors", "divisor", "factors", "factor"]) {
            let variable = self.name()?;
            self.expect("of")?;
            Expr::named(&variable.text, variable.span).related(Relation::Divides, self.number()?)
        } else {
            self.relation()?
        };
        let variable = range.subject().ok_or_else(|| {
            range.span.unread("a variable is expected here, as in `k > 0` or `d dividing n`")
        })?;
        let variable = Expr::named(variable, range.span);
        let range = Some(range).filter(|range| range.bare().is_none() || adjectives.is_empty());
        Ok(Ranges(range.into_iter().chain(adjectives.of(&variable)).collect()))
    }
}

/// See [`Parser::helpers`].
pub(super) fn helpers_in(tokens: &[Token]) -> HashMap<String, usize> {
    let starts_clause =
        |at: usize| at == 0 || tokens[at - 1].is_any(&["where", "with", "and", ",", ";", "."]);
    let defined =
        tokens.windows(2).enumerate().filter(|(at, pair)| pair[1].is("=") && starts_clause(*at));
    defined.map(|(_, pair)| (pair[0].text.clone(), pair[0].span.start)).collect()
}

/// Whether a name looks like a word, which `k`, `k1` and `x_i` do not.
pub fn is_word(name: &str) -> bool {
    name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// `1 <= i, j, k <= n` and `i, j >= 0` bound each of their variables.
pub fn share_bounds(items: Vec<Claim>) -> Vec<Claim> {
    let (mut shared, mut waiting) = (Vec::<Claim>::new(), Vec::new());
    for item in items {
        match item.kind() {
            ClaimKind::Bare(name) if name.name().is_some() => waiting.push(name.clone()),
            ClaimKind::Relation { left: last, .. } | ClaimKind::Is { value: last, .. }
                if last.name().is_some() =>
            {
                waiting.push(last.clone());
                if let Some(lower) = shared.last().cloned()
                    && let Some(first) = opened_variable(&lower, &item)
                {
                    shared.push(item.said_of(last, first));
                    shared.extend(waiting.iter().map(|name| lower.said_of(first, name)));
                }
                shared.extend(waiting.drain(..).map(|name| item.said_of(last, &name)));
            }
            _ => shared.extend(waiting.drain(..).map(Expr::bare).chain([item])),
        }
    }
    shared.extend(waiting.into_iter().map(Expr::bare));
    shared
}

/// The i of `1 <= i`, if `upper` is like `j <= n` and closes the same run of variables.
fn opened_variable<'a>(lower: &'a Claim, upper: &Claim) -> Option<&'a Expr> {
    fn rising(claim: &Claim) -> Option<(&Expr, &Expr)> {
        claim.sides(Relation::Less).or(claim.sides(Relation::AtMost))
    }
    let ((limit, variable), _) = rising(lower).zip(rising(upper))?;
    (limit.name().is_none() && !upper.mentions(variable.name()?)).then_some(variable)
}
