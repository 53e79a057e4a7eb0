//! The numbers that a search for the members of a set goes through.

use std::cmp::Ordering;
use std::sync::Arc;

use arith::algebra::RationalPolynomial;
use arith::failure::{Failure, Result};
use arith::num::{Int, Ratio, ToIndex};
use arith::real::Number;
use terms::sequence::Settings;

use super::progression::Progression;
use crate::eval::Members;
use crate::family::formula::{Formula, other_kind};
use crate::statement::{Condition, Expr, Kind, Node};

/// In increasing order, each once.
#[derive(Clone)]
pub(super) enum Candidates {
    /// The first, and the last if there is one.
    Range(Int, Option<Int>),
    Listed(Arc<[Ratio]>),
    Values(Arc<Progression>),
}

impl Candidates {
    pub fn of(formula: &Formula, settings: Settings) -> Result<Self> {
        let all = formula.evaluator(settings).run(|interpreter, kind| {
            let Kind::Set { members, .. } = kind else { return Err(other_kind()) };
            interpreter.ordered(members, Ordering::Less)
        })?;
        if let Members::Range { low: Some(low), high, .. } = all {
            return Ok(Self::Range(low, high));
        }
        let listed: Option<Vec<_>> = all.map(|candidate| candidate.rational()).collect();
        let mut listed =
            listed.ok_or_else(|| Failure::unable("only a list of fractions can be searched"))?;
        listed.dedup();
        Ok(Self::Listed(listed.into()))
    }

    /// How many there are, or how many up to a value; at most 2^64 - 1.
    pub fn count(&self, up_to: Option<&Int>) -> u64 {
        match self {
            Self::Range(first, last) => match last.iter().chain(up_to).min() {
                Some(last) if last < first => 0,
                Some(last) => (&(last - first) + 1).to_u64().unwrap_or(u64::MAX),
                None => u64::MAX,
            },
            Self::Listed(all) => all.partition_point(|candidate| {
                up_to.is_none_or(|bound| candidate.ceiling() <= *bound)
            }) as u64,
            Self::Values(values) => up_to.and_then(|it| values.count(it)).unwrap_or(u64::MAX),
        }
    }

    /// A candidate as a polynomial in its argument, which goes up by 1 from each to the next.
    pub fn polynomial(&self) -> RationalPolynomial {
        match self {
            Self::Values(values) => values.polynomial.clone(),
            Self::Range(..) | Self::Listed(_) => RationalPolynomial::x(),
        }
    }

    /// Of the candidate at this position, if it has one and that fits.
    #[inline]
    pub fn argument(&self, position: u64) -> Option<i64> {
        match self {
            Self::Range(first, _) => first.small()?.checked_add_unsigned(position),
            Self::Listed(_) => None,
            Self::Values(values) => values.argument(position),
        }
    }

    /// The candidate with this argument, if it fits.
    #[inline]
    pub fn at_word(&self, argument: i64) -> Option<i64> {
        match self {
            Self::Values(values) => values.words.at_word(argument),
            Self::Range(..) | Self::Listed(_) => Some(argument),
        }
    }

    pub fn get(&self, position: u64) -> Number {
        match self {
            Self::Range(first, _) => (first + &Int::from(position)).into(),
            Self::Listed(all) => all[position.index()].clone().into(),
            Self::Values(values) => values.get(position).into(),
        }
    }
}

/// The last candidate that a condition such as `k > 10^9` rules out, so that none up to it is tested.
/// If the bound cannot be computed, the tests will say why.
pub(super) fn ruled_out_up_to(formula: &Formula, settings: Settings) -> Option<Int> {
    let Kind::Set { members, .. } = &formula.statement.kind else { return None };
    let mut evaluator = formula.evaluator(settings);
    let bounds = members.condition.conjuncts().into_iter().filter_map(lower_bound);
    let least = bounds
        .filter_map(|it| evaluator.run(|interpreter, _| interpreter.number(it)?.ceiling()).ok());
    least.max().map(|least| &least - 1)
}

/// The constant c of `k > c` or `k >= c`, either way round.
fn lower_bound(condition: &Condition) -> Option<&Expr> {
    let (ordering, sides) = match condition {
        Condition::Compare(ordering, sides) => (*ordering, sides),
        Condition::Not(denied) if let Condition::Compare(ordering, sides) = &**denied => {
            (ordering.reverse(), sides)
        }
        _ => return None,
    };
    let (large, small) = match ordering {
        Ordering::Greater => (&sides[0], &sides[1]),
        Ordering::Less => (&sides[1], &sides[0]),
        Ordering::Equal => return None,
    };
    (matches!(large.node, Node::Variable(_)) && small.uses.is_empty()).then_some(small)
}
