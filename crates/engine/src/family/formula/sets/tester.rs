//! Tests a run of candidates, but for those that a screen rules out.

use arith::context::Context;
use terms::sequence::{Paths, Settings, Shard};

use super::candidates::Candidates;
use super::membership::{Membership, condition_of, predicate_for};
use super::screen::Screen;
use crate::family::formula::Formula;
use crate::family::formula::pool::{SHARE_TIME, Share, Worker};
use crate::plan::Predicate;

pub(super) struct Tester {
    membership: Membership,
    screen: Option<Screen>,
    /// What is left of the condition where the screen is a proof.
    unproved: Option<Predicate>,
    candidates: Candidates,
    shard: Shard,
}

impl Tester {
    pub fn new(
        formula: &Formula,
        candidates: Candidates,
        shard: Shard,
        settings: Settings,
    ) -> Self {
        let condition = condition_of(&formula.statement).filter(|_| settings.paths == Paths::Fast);
        let (screen, rest) =
            condition.and_then(|it| Screen::of(it, &candidates.polynomial())).unzip();
        let unproved = rest.and_then(|rest| predicate_for(formula, rest, &settings));
        Self { membership: Membership::new(formula, settings), screen, unproved, candidates, shard }
    }

    /// Whether it keeps tables that each thread would make for itself.
    pub fn sieves(&self) -> bool {
        self.membership.sieves()
    }

    fn context(&self) -> &Context {
        &self.membership.evaluator.memory.budget().context
    }

    #[inline]
    fn on_words(&mut self, argument: i64) -> Option<bool> {
        let candidate = self.candidates.at_word(argument)?;
        match &mut self.unproved {
            Some(rest) if self.screen.as_ref().is_some_and(Screen::is_proof) => {
                rest.holds(candidate)
            }
            _ => self.membership.on_words(candidate),
        }
    }
}

impl Worker for Tester {
    /// The rank of a member among the candidates of the shard.
    type Item = u64;

    /// It hands over the members that it has before the interpreter starts on a candidate, which may take hours.
    fn work(&mut self, first: u64, count: u64) -> Share<u64> {
        let (start, count) = (self.shard.position(first), count.min(self.shard.unbroken(first)));
        let (started, mut items, mut done) = (self.context().now(), Vec::new(), 0);
        let mut error = self.context().check().err();
        while done < count && error.is_none() {
            let argument = self.candidates.argument(start + done);
            if let Some((screen, argument)) = self.screen.as_mut().zip(argument)
                && let skipped @ 1.. = screen.skip(argument, count - done)
            {
                done += skipped;
                continue;
            }
            let passes = match argument.and_then(|argument| self.on_words(argument)) {
                Some(passes) => Ok(passes),
                None if !items.is_empty()
                    || done > 0 && self.context().since(started) > SHARE_TIME =>
                {
                    break;
                }
                None => self.membership.interpret(&self.candidates.get(start + done)),
            };
            items.extend(matches!(passes, Ok(true)).then_some(first + done));
            (done, error) = (done + u64::from(passes.is_ok()), passes.err());
        }
        let is_probable = self.membership.evaluator.memory.rests_on_probable_primes();
        Share {
            bytes: size_of_val(&items[..]),
            items,
            done,
            error: error.map(Into::into),
            is_probable,
        }
    }
}
