//! The degree of a polynomial that is written with sums over ranges.
//!
//! A sum of a polynomial from `low` to `high` is a polynomial in those ends wherever
//! high >= low - 1. That is proved by putting in the worse end of each index in turn.

use crate::notation::with_stack;
use crate::statement::{Builtin, Expr, Fold, List, Node, Rounding, Selection, Slots};

/// Beyond this the differences cost more than most sums.
const HIGHEST_DEGREE: u32 = 64;

/// A constant plus a multiple of each index, the outermost first.
#[derive(Clone, Default)]
struct Affine {
    constant: i64,
    slopes: Vec<i64>,
}

#[derive(Clone)]
struct Index {
    slot: usize,
    low: Affine,
    high: Option<Affine>,
}

/// A bound on the degree, if it is a polynomial at the integers from `least` on in this slot.
pub fn degree_from(least: i64, slot: usize, expr: &Expr) -> Option<u32> {
    let low = Affine { constant: least, slopes: Vec::new() };
    degree(expr, &[Index { slot, low, high: None }])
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
        _ => return None,
    };
    Some(bound).filter(|&it| it <= HIGHEST_DEGREE)
}

/// `None` unless the range is known never to run backward.
fn index_of(range: &Selection, outer: &[Index]) -> Option<Index> {
    let List::Range { low: Some(low), high: Some(high), .. } = &range.list else { return None };
    let (low, high) = (Affine::of(low, outer)?, Affine::of(high, outer)?);
    let least_gap = high.clone().plus(&low, -1)?.least(outer)?;
    (range.condition.is_trivial() && least_gap >= -1).then_some(Index {
        slot: range.variable.slot,
        low,
        high: Some(high),
    })
}

impl Affine {
    fn of(expr: &Expr, indices: &[Index]) -> Option<Self> {
        let of = |part: &Expr| with_stack(|| Self::of(part, indices));
        match &expr.node {
            Node::Variable(variable) => {
                let mut slopes = vec![0; indices.iter().position(|it| it.slot == variable.slot)?];
                slopes.push(1);
                Some(Self { constant: 0, slopes })
            }
            Node::Sum(terms) => terms.iter().try_fold(Self::default(), |sum, term| {
                sum.plus(&of(&term.expr)?, if term.is_inverse { -1 } else { 1 })
            }),
            Node::Product(factors)
                if let [scale, rest] = &factors[..]
                    && !(scale.is_inverse || rest.is_inverse) =>
            {
                Self::default().plus(&of(&rest.expr)?, scale.expr.literal()?.small()?)
            }
            Node::Builtin(Builtin::Rounding(Rounding::Floor | Rounding::Ceiling), inner) => {
                of(inner.first()?)
            }
            _ => Some(Self { constant: expr.literal()?.small()?, slopes: Vec::new() }),
        }
    }

    fn plus(mut self, other: &Self, times: i64) -> Option<Self> {
        let add = |sum: i64, part: i64| sum.checked_add(part.checked_mul(times)?);
        self.slopes.resize(self.slopes.len().max(other.slopes.len()), 0);
        for (sum, &part) in self.slopes.iter_mut().zip(&other.slopes) {
            *sum = add(*sum, part)?;
        }
        Some(Self { constant: add(self.constant, other.constant)?, ..self })
    }

    /// A lower bound.
    fn least(mut self, indices: &[Index]) -> Option<i64> {
        while let Some(slope) = self.slopes.pop() {
            let Index { low, high, .. } = &indices[self.slopes.len()];
            self = self.plus(if slope < 0 { high.as_ref()? } else { low }, slope)?;
        }
        Some(self.constant)
    }
}
