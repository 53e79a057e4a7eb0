//! The degree of a polynomial that is written with sums over ranges.
//!
//! A sum of a polynomial from `low` to `high` is a polynomial in those ends wherever
//! high >= low - 1. That is proved by putting in the worse end of each index in turn.

use arith::algebra::RationalPolynomial;
use arith::num::Ratio;

use crate::notation::with_stack;
use crate::plan::normal::linear_of;
use crate::statement::{Builtin, Expr, Fold, List, Node, Rounding, Selection, Slots};

/// Beyond this the differences cost more than most sums.
const HIGHEST_DEGREE: u32 = 64;

/// Its ends are linear in the indices before it, each of which is the variable of its place.
#[derive(Clone)]
struct Index {
    slot: usize,
    low: Option<RationalPolynomial>,
    high: Option<RationalPolynomial>,
}

/// A bound on the degree, if it is a polynomial at the integers from `least` on in this slot.
pub fn degree_from(least: i64, slot: usize, expr: &Expr) -> Option<u32> {
    degree(expr, &[Index { slot, low: Some(RationalPolynomial::whole(least)), high: None }])
}

/// The same if it is one polynomial in these two slots where k <= j, and one where k > j.
pub fn degree_on_both_sides([j, k]: [usize; 2], expr: &Expr) -> Option<u32> {
    let side = |low, high| {
        degree(expr, &[Index { slot: j, low: None, high: None }, Index { slot: k, low, high }])
    };
    let next = RationalPolynomial::x().plus(&RationalPolynomial::whole(1));
    Some(side(None, Some(RationalPolynomial::x()))?.max(side(Some(next), None)?))
}

fn degree(expr: &Expr, indices: &[Index]) -> Option<u32> {
    if indices.iter().all(|index| !expr.uses.meets(Slots::of(index.slot))) {
        return Some(0);
    }
    let of = |part: &Expr| with_stack(|| degree(part, indices));
    let bound = match &expr.node {
        Node::Variable(_) => 1,
        Node::Sum(terms) => {
            terms.iter().try_fold(0, |most, term| Some(of(&term.expr)?.max(most)))?
        }
        Node::Product(factors) => factors.iter().try_fold(0, |total: u32, factor| {
            total.checked_add(of(&factor.expr).filter(|&it| it == 0 || !factor.is_inverse)?)
        })?,
        Node::Power(parts) => {
            of(&parts[0])?.checked_mul(parts[1].literal()?.small()?.try_into().ok()?)?
        }
        Node::Fold(Fold::Sum, domain, body) => {
            let mut indices = indices.to_vec();
            for range in domain {
                indices.push(index_of(range, &indices)?);
            }
            with_stack(|| degree(body, &indices))?.checked_add(domain.len().try_into().ok()?)?
        }
        Node::Builtin(Builtin::Rounding(Rounding::Abs), inner) => {
            keeps_its_sign(linear(inner.first()?, indices)?, indices).then_some(1)?
        }
        Node::Builtin(Builtin::Rounding(Rounding::Min | Rounding::Max), pair)
            if let [a, b] = &pair[..] =>
        {
            keeps_its_sign(linear(a, indices)?.minus(&linear(b, indices)?), indices).then_some(1)?
        }
        _ => return None,
    };
    Some(bound).filter(|&it| it <= HIGHEST_DEGREE)
}

/// `None` unless the range is known never to run backward.
fn index_of(range: &Selection, outer: &[Index]) -> Option<Index> {
    let List::Range { low: Some(low), high: Some(high), .. } = &range.list else { return None };
    let (low, high) = (linear(low, outer)?, linear(high, outer)?);
    let fits = range.condition.is_trivial() && least(high.minus(&low), outer)? >= Ratio::whole(-1);
    fits.then_some(Index { slot: range.variable.slot, low: Some(low), high: Some(high) })
}

/// With integer coefficients.
fn linear(expr: &Expr, indices: &[Index]) -> Option<RationalPolynomial> {
    linear_of(expr, &|slot| indices.iter().position(|it| it.slot == slot))
        .filter(|it| it.denominator().is(1))
}

fn keeps_its_sign(form: RationalPolynomial, indices: &[Index]) -> bool {
    [form.negated(), form]
        .into_iter()
        .any(|it| least(it, indices).is_some_and(|it| it >= Ratio::ZERO))
}

/// A lower bound of a linear form.
fn least(mut form: RationalPolynomial, indices: &[Index]) -> Option<Ratio> {
    for (place, Index { low, high, .. }) in indices.iter().enumerate().rev() {
        let (variable, slope) = (RationalPolynomial::variable(place)?, form.coefficient(&[place]));
        if !slope.is_zero() {
            let end = if slope.sign().is_lt() { high } else { low }.as_ref()?;
            form = form.plus(&end.minus(&variable).scaled(&slope));
        }
    }
    form.as_constant()
}
