//! The summands of an endless sum that are sparse and wait for no other node, as most of a Lambert
//! series are. Each is added ahead of need, as far as the sum is known, in one pass as in a sieve.
//! To visit thousands of them in turn for each coefficient would miss the cache at every step.

use std::collections::VecDeque;

use super::sum::Summand;
use super::{NodeId, Operation};
use crate::failure::Result;
use crate::num::ToIndex;
use crate::real::Number;
use crate::series::Dot;
use crate::series::graph::{Basis, Graph};

/// A denser summand costs too much to be computed further than it may be wanted.
pub const LEAST_STEP: i64 = 8;

#[derive(Default)]
pub struct Ahead {
    /// Each with the place of its next coefficient.
    summands: Vec<(i64, Summand)>,
    /// One for each place below `end` that has not been taken.
    sums: VecDeque<Dot>,
    end: i64,
}

impl Ahead {
    pub(super) fn enter(&mut self, place: i64, summand: Summand) {
        self.summands.push((place, summand));
    }

    /// The sum at this place, which is the one after that of the last call.
    pub fn take(&mut self, place: i64) -> Result<Number> {
        let has_sum = place >= self.end - self.sums.len() as i64;
        self.sums.pop_front_if(|_| has_sum).map_or(Ok(Number::ZERO), |mut sum| sum.total())
    }
}

impl Graph {
    pub(in crate::series::graph) fn waits_for_nothing(&self, id: NodeId) -> bool {
        matches!(&self.operations[id], Operation::Recurrence(it) if it.has_no_input())
    }

    /// Adds up the places from `start` to before `end`. No summand has an earlier one left.
    pub(in crate::series::graph) fn add_ahead(
        &mut self,
        ahead: &mut Ahead,
        [start, end]: [i64; 2],
    ) -> Result<()> {
        if ahead.summands.is_empty() || end <= start {
            return Ok(());
        }
        let first = start - ahead.sums.len() as i64;
        self.charge((end - start).index().saturating_mul(size_of::<Dot>()))?;
        ahead.sums.resize_with((end - first).index(), Dot::default);
        ahead.end = end;
        for (place, summand) in &mut ahead.summands {
            while let Some(source) = summand.source.filter(|_| *place < end) {
                if self.basis == Basis::Exponential {
                    summand.reweigh(*place)?;
                }
                let coefficient = self.settled(source, summand.index.index())?.number()?;
                ahead.sums[(*place - first).index()].add(&summand.weight, coefficient)?;
                (*place, summand.index) = (place.saturating_add(summand.step), summand.index + 1);
            }
        }
        Ok(())
    }
}
