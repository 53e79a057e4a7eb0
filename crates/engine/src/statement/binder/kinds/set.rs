//! Numbers with a property: "Numbers k such that C".

use arith::error::Result;

use crate::notation::ast::{self, Claim, ExprKind, Guard, Relation, Set};
use crate::statement::binder::Binder;
use crate::statement::binder::bounds::{Side, ends_of};
use crate::statement::{Kind, List};

impl Binder<'_> {
    pub(super) fn set(&mut self, set: &Set, guards: &[Guard]) -> Result<Kind> {
        let (name, tests) = (&*set.variable, &set.conditions);
        let range = set.range.iter().chain(guards.iter().map(|guard| &guard.condition));
        let range = Vec::from_iter(
            range.flat_map(Claim::conjuncts).filter(|claim| claim.bare_name().is_none()),
        );
        let has_start = |claim: &&Claim| {
            claim.sides(Relation::In).or(claim.sides(Relation::Divides)).is_some()
                || ends_of(name, claim).iter().any(|(side, _)| *side == Side::Low)
        };
        let has_usual_start = !range.iter().any(has_start);
        let starts_above_zero =
            tests.iter().flat_map(|test| test.claims()).any(|claim| is_divisor(name, claim))
                || self.is_worded && tests.iter().any(Claim::is_meant_for_positives);
        let start = self.choices.first_candidate.max(starts_above_zero.into());
        let is_of_primes = range.iter().any(|claim| claim.prime().is_some());
        if has_usual_start && !is_of_primes {
            self.assume(format!("the numbers start at {start}"));
        }
        // The bare variable holds the start, so that a later bound can only narrow the range.
        let bare = has_usual_start.then(|| ast::Expr::named(name, set.span).bare());
        let claims = bare.iter().chain(range).chain(tests.iter().flat_map(|test| test.conjuncts()));
        let members = self.loops(claims.collect(), vec![name], start)?.remove(0);
        if matches!(members.list, List::Range { low: None, .. }) {
            return Err(members.span.error("these numbers have no least one"));
        }
        Ok(Kind::Set { members, has_usual_start })
    }
}

/// Whether the claim is that a multiple or power of the variable divides something.
fn is_divisor(name: &str, claim: &Claim) -> bool {
    fn has_factor(name: &str, divisor: &ast::Expr) -> bool {
        match divisor.kind() {
            ExprKind::Product(factors) => factors.iter().any(|factor| has_factor(name, factor)),
            ExprKind::Power { base, .. } => has_factor(name, base),
            _ => divisor.name() == Some(name),
        }
    }
    claim.sides(Relation::Divides).is_some_and(|(divisor, _)| has_factor(name, divisor))
}
