//! Brings terms into a batch. Where they are long and come quickly, their conversion to decimal is
//! a good part of the work, so another core converts one load while the next is computed.

use std::collections::VecDeque;

use arith::failure::Result;
use arith::num::{Budget, Int, Term};
use arith::series::graph::declined;
use terms::sequence::Batch;

use crate::plan::BatchClock;

/// A load is this share of the bytes so far, so that little is computed in vain if the run ends.
const SHARE: usize = 12;

/// A smaller load does not repay the start of a thread.
const LEAST_BYTES: usize = 24 << 10;
const MOST_BYTES: usize = 1 << 20;

/// The terms in `ready` come before those in `load`.
#[derive(Default)]
pub struct Conveyor {
    ready: VecDeque<Term>,
    load: Vec<Int>,
    /// Whether the load came soon enough to wait for another.
    is_full: bool,
    /// Of all the terms so far.
    bytes: usize,
    /// Whether the term after these has failed.
    has_failed: bool,
}

impl Conveyor {
    /// It asks for no term past the batch's horizon.
    pub fn fill(
        &mut self,
        batch: &mut Batch,
        budget: &Budget,
        mut next: impl FnMut() -> Result<Int>,
    ) -> Result<()> {
        let context = &budget.context;
        let mut clock = BatchClock::start(batch, context);
        while batch.has_room() {
            let left = batch.horizon.saturating_sub((batch.terms().len() + self.load.len()) as u64);
            let load =
                if self.ready.is_empty() { std::mem::take(&mut self.load) } else { Vec::new() };
            let convert = || load.iter().map(|it| Term::from_int_within(it, budget)).collect();
            if let Some(term) = self.ready.pop_front() {
                batch.push(&term)?;
            } else if !load.is_empty() && self.is_full {
                let reload = || {
                    self.reload(left, batch, budget, &mut next);
                    Ok(())
                };
                self.ready = context.join(reload, convert)?.1;
            } else if !load.is_empty() {
                self.ready = convert()?;
            } else if self.has_failed {
                return Err(declined());
            } else if self.bytes >= SHARE * LEAST_BYTES && left > 1 && context.threads(None) > 1 {
                self.reload(left, batch, budget, &mut next);
            } else {
                let term = next()?;
                self.bytes = self.bytes.saturating_add(term.heap_bytes());
                batch.push_int_within(&term, budget)?;
            }
            if !batch.terms().is_empty() && clock.is_late(context) {
                break;
            }
        }
        Ok(())
    }

    /// Computes at most `count` terms.
    fn reload(
        &mut self,
        count: u64,
        batch: &Batch,
        budget: &Budget,
        next: &mut impl FnMut() -> Result<Int>,
    ) {
        let enough = self.bytes.saturating_add((self.bytes / SHARE).min(MOST_BYTES));
        let mut clock = BatchClock::start(batch, &budget.context);
        for _ in 0..count {
            match next() {
                Ok(term) => {
                    self.bytes = self.bytes.saturating_add(size_of::<Int>() + term.heap_bytes());
                    self.load.push(term);
                }
                Err(_) => self.has_failed = true,
            }
            if self.has_failed || self.bytes >= enough || clock.is_late(&budget.context) {
                break;
            }
        }
        self.is_full = self.bytes >= enough && !self.has_failed;
    }
}

#[cfg(test)]
mod tests {
    use arith::context::Context;
    use arith::context::testing::Cores;

    use super::*;

    #[test]
    fn terms_keep_their_order_up_to_the_horizon_or_a_failure() {
        let budget = Budget { context: Context::on(Cores(2)), ..Budget::default() };
        let term = |n: u64| &Int::from(n + 1) << 4000;
        for (horizon, failing) in [(1500, u64::MAX), (1500, 1100), (700, 700)] {
            let (mut conveyor, mut batch) = (Conveyor::default(), Batch::default());
            let (mut asked, mut given, mut has_gone_ahead) = (0, 0, false);
            let mut has_failed = false;
            while given < horizon && !has_failed {
                batch.reset(7.min(usize::try_from(horizon - given).unwrap()));
                batch.horizon = horizon - given;
                let next = || {
                    asked += 1;
                    if asked > failing { Err(declined()) } else { Ok(term(asked - 1)) }
                };
                has_failed = conveyor.fill(&mut batch, &budget, next).is_err();
                for found in batch.terms() {
                    assert_eq!(Int::from(found), term(given));
                    given += 1;
                }
                has_gone_ahead |= asked > given + 1;
            }
            assert_eq!((given, has_failed), (horizon.min(failing), failing < horizon));
            assert!(has_gone_ahead && asked <= horizon);
        }
    }
}
