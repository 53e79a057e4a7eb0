//! Infinite sums and products that converge. The interpreter gives their first terms, and the
//! expansion of their general term gives the rest.

use std::cmp::Ordering;

use arith::failure::Result;
use arith::num::Int;
use arith::real::Number;
use arith::real::analysis::{self, Function, Indices};
use terms::sequence::Paths;

use super::reader::{Reader, Role};
use super::undecided;
use crate::eval::Interpreter;
use crate::statement::{
    Builtin, Condition, Expr, Fold, Node, OfIntegers, Property, Selection, Slots,
};

/// The most terms of a sum that is past hope. Those of Liouville's constant are few.
const FEW_TERMS: i64 = 500;

/// The tail starts here or later, so a condition such as `k != 0` holds on all of it.
const FIRST_OF_TAIL: i64 = 3;

/// The terms from `first` on, at `sign*k`.
#[derive(Clone, Copy)]
struct Side {
    first: i64,
    sign: i64,
}

impl Interpreter<'_> {
    /// Over a range that lacks at least one of these ends.
    pub(super) fn convergent(
        &mut self,
        fold: Fold,
        range: &Selection,
        body: &Expr,
        [low, high]: [Option<&Int>; 2],
    ) -> Result<Number> {
        let mut side = |first, sign| self.side(fold, range, body, Side { first, sign });
        match (low, high) {
            (Some(low), _) => side(low.clamped(), 1),
            (None, Some(high)) => side((-high).clamped(), -1),
            (None, None) if fold == Fold::Sum => side(0, 1)?.plus(&side(1, -1)?),
            (None, None) => side(0, 1)?.times(&side(1, -1)?),
        }
    }

    fn side(&mut self, fold: Fold, range: &Selection, body: &Expr, side: Side) -> Result<Number> {
        let (slot, neutral) = (range.variable.slot, i64::from(fold == Fold::Product));
        let mut claims = range.condition.conjuncts();
        let by_place = claims.is_empty() && side.sign > 0 && is_of_nth_prime(body, slot);
        let only_primes =
            by_place || side.sign > 0 && claims.extract_if(.., |it| is_prime(it, slot)).count() > 0;
        let mut reader =
            Reader::new(self, slot, if by_place { Role::Prime } else { Role::Integer });
        let mut change = reader.function(body)?.plus_small(-neutral)?;
        claims.retain(|claim| !holds_on_tail(claim, slot, only_primes));
        for claim in &claims {
            change = change.times(&reader.indicator(claim)?)?;
        }
        let function =
            if claims.is_empty() { reader.function(body) } else { change.plus_small(neutral) }?;
        let function = if side.sign < 0 { function.mirrored()? } else { function };

        let (budget, is_past_hope) = (self.budget().clone(), self.is_past_hope());
        let first = if by_place { self.nth_prime(side.first)? } else { side.first };
        let is_plain = self.memory.settings.paths == Paths::Plain;
        let most = if is_past_hope { FEW_TERMS } else { i64::MAX };
        let (indices, mut places) = (Indices { first, only_primes, most, is_plain }, side.first..);
        let term = |k: i64| {
            let index = if by_place { places.next().unwrap_or(k) } else { side.sign * k };
            match self.passes(range, Number::small(index))? {
                true => self.number(body),
                false => Ok(Number::small(neutral)),
            }
        };
        total(fold, &function, indices, &budget, term).map_err(|failure| {
            let is_too_long = is_past_hope && failure.is_limit() && failure.need().is_none();
            if is_too_long { undecided() } else { failure }
        })
    }

    fn nth_prime(&mut self, n: i64) -> Result<i64> {
        let constant =
            |node| Expr { node, span: Default::default(), uses: Slots::default(), depth: 0 };
        let place = constant(Node::Number(Number::small(n)));
        let prime = self.builtin(Builtin::Integers(OfIntegers::Prime), &[place])?;
        Ok(prime.into_number()?.floor()?.clamped())
    }
}

fn total(
    fold: Fold,
    function: &Function,
    indices: Indices,
    budget: &arith::num::Budget,
    term: impl FnMut(i64) -> Result<Number>,
) -> Result<Number> {
    match fold {
        Fold::Sum => analysis::sum(function, indices, budget, term),
        _ => analysis::product(function, indices, budget, term),
    }
}

fn is_prime(claim: &Condition, slot: usize) -> bool {
    matches!(claim, Condition::Is(Property::Prime, value) if value[0].is_variable(slot))
}

/// For `k != 0`, and for `p odd`.
fn holds_on_tail(claim: &Condition, slot: usize, only_primes: bool) -> bool {
    match claim {
        Condition::Not(claim) if let Condition::Compare(Ordering::Equal, sides) = &**claim => {
            let is_early = |value: &Int| value.abs() < Int::Small(FIRST_OF_TAIL);
            sides[0].is_variable(slot) && sides[1].literal().is_some_and(is_early)
        }
        Condition::Is(Property::Odd, value) => only_primes && value[0].is_variable(slot),
        _ => false,
    }
}

/// Whether k stands only in `prime(k)`.
fn is_of_nth_prime(body: &Expr, slot: usize) -> bool {
    let is_nth_prime = |part: &&Expr| match &part.node {
        Node::Builtin(Builtin::Integers(OfIntegers::Prime), place) => place[0].is_variable(slot),
        _ => false,
    };
    let count = body.nodes().filter(is_nth_prime).count();
    count > 0 && count == body.nodes().filter(|part| part.is_variable(slot)).count()
}
