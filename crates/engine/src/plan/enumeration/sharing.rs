//! Deals the members of one class out to threads.
//!
//! Each thread goes through the top of the tree by itself, and below one length enters only the
//! prefixes that it is the first to ask for. So nothing is stored, and no thread is idle for long.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use arith::failure::{Failure, Result};

use super::program::Program;
use super::total::Total;
use super::walker::{Avoiding, Share, Walker};
use crate::plan::machine::Frame;

/// The parts differ much in size, so each thread should get many.
const PARTS_A_THREAD: usize = 128;

/// The top of the tree, which every thread goes through, is no deeper.
const LONGEST_DEALT: usize = 64;

struct Work<'a> {
    program: &'a Program,
    avoiding: Avoiding<'a>,
    frame: &'a Frame,
    length: usize,
    dealt: AtomicU64,
    is_over: AtomicBool,
    needs_interpreter: AtomicBool,
}

/// The total, and how many prefixes that took. `None` if a member needs the interpreter.
pub fn total(
    program: &Program,
    avoiding: Avoiding<'_>,
    frame: &mut Frame,
) -> Result<Option<(Total, u64)>> {
    let threads = frame.budget.context.threads(None);
    let (mut length, wanted) = (1, threads.saturating_mul(PARTS_A_THREAD));
    while length < LONGEST_DEALT
        && (1..wanted).contains(&prefixes(
            &mut Walker::new(program, avoiding, frame),
            length,
            wanted,
        )?)
    {
        length += 1;
    }
    let (dealt, is_over, needs_interpreter) = Default::default();
    let work = Work { program, avoiding, frame, length, dealt, is_over, needs_interpreter };
    let total = work.on(0..threads)?;
    let is_found = program.stops_at_first && !total.0.is_empty();
    Ok((is_found || !work.needs_interpreter.into_inner()).then_some(total))
}

/// How many prefixes have so many more letters, up to `most`.
fn prefixes(walker: &mut Walker<'_>, letters: usize, most: usize) -> Result<usize> {
    let (mut count, mut from) = (usize::from(letters == 0), i64::MIN);
    while let Some(letter) = walker.next_letter(from).filter(|_| letters > 0 && count < most) {
        walker.frame.budget.check()?;
        if walker.push(letter) {
            count += prefixes(walker, letters - 1, most - count)?;
        }
        walker.pop();
        from = letter + 1;
    }
    Ok(count)
}

impl Work<'_> {
    fn on(&self, threads: std::ops::Range<usize>) -> Result<(Total, u64)> {
        let budget = &self.frame.budget;
        if threads.len() <= 1 {
            return self.share(threads.start == 0);
        }
        let middle = threads.start.midpoint(threads.end);
        let ((mut total, visits), (other, more)) = budget
            .context
            .join(|| self.on(threads.start..middle), || self.on(middle..threads.end))?;
        total.include(other.value(budget)?, budget)?;
        Ok((total, visits + more))
    }

    fn share(&self, is_first: bool) -> Result<(Total, u64)> {
        let Self { program, length, dealt, is_over, .. } = self;
        let mut frame = Frame::new(self.frame.budget.clone());
        (frame.variables, frame.members) = (self.frame.variables, self.frame.members.clone());
        let mut walker = Walker::new(program, self.avoiding, &mut frame);
        walker.share =
            Some(Share { length: *length, dealt, is_over, is_first, passed: 0, claimed: None });
        let (mut total, mut is_stuck) = (Total::new(program.fold), false);
        let end = walker.walk(&mut total, u64::MAX, &mut |_| {
            is_stuck = true;
            Err(Failure::unable("a member needs the interpreter"))
        });
        self.needs_interpreter.fetch_or(is_stuck, Relaxed);
        is_over.fetch_or(end.is_err() || program.stops_at_first && !total.is_empty(), Relaxed);
        end.map(drop).or_else(|failure| if is_stuck { Ok(()) } else { Err(failure) })?;
        Ok((total, walker.visits))
    }
}
