//! Tests the candidates of a set: on machine integers where that is possible, and else in the interpreter.

use arith::context::Context;
use arith::failure::Result;
use terms::sequence::{Paths, Settings, Shard};

use super::candidates::Candidates;
use crate::family::formula::pool::{SHARE_TIME, Share, Worker};
use crate::family::formula::{Evaluator, Formula, other_kind};
use crate::plan::{Predicate, Presieve};
use crate::statement::Kind;

/// A predicate that leaves this many candidates in a row to the interpreter is dropped.
const MOST_INTERPRETED: u32 = 1000;

pub(super) struct Tester {
    evaluator: Evaluator,
    predicate: Option<Predicate>,
    presieve: Option<Presieve>,
    candidates: Candidates,
    shard: Shard,
    /// How many candidates in a row the predicate has left to the interpreter.
    interpreted: u32,
}

impl Tester {
    pub fn new(
        formula: &Formula,
        candidates: Candidates,
        shard: Shard,
        settings: Settings,
    ) -> Self {
        let members = match &formula.statement.kind {
            Kind::Set { members, .. } if settings.paths == Paths::Fast => Some(members),
            _ => None,
        };
        let predicate = members.and_then(|members| {
            Predicate::of(&formula.statement, members, settings.budget.clone())
        });
        let presieve = members.and_then(|members| Presieve::of(&members.condition));
        Self {
            evaluator: formula.evaluator(settings),
            predicate,
            presieve,
            candidates,
            shard,
            interpreted: 0,
        }
    }

    /// Whether it keeps tables that each thread would make for itself.
    pub fn sieves(&self) -> bool {
        self.predicate.as_ref().is_some_and(|predicate| predicate.sieves)
    }

    fn context(&self) -> &Context {
        &self.evaluator.memory.budget().context
    }

    fn interpret(&mut self, position: u64) -> Result<bool> {
        self.interpreted += 1;
        self.predicate.take_if(|_| self.interpreted > MOST_INTERPRETED);
        let candidate = self.candidates.get(position);
        self.evaluator.run(|interpreter, kind| {
            let Kind::Set { members, .. } = kind else { return Err(other_kind()) };
            let passes = interpreter.passes(members, candidate.clone());
            passes.map_err(|error| {
                error.within(format_args!("at {} = {candidate}", members.variable.name))
            })
        })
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
            let short = self.candidates.get_i64(start + done);
            if let Some((presieve, short)) = self.presieve.as_mut().zip(short)
                && let skipped @ 1.. = presieve.skip(short, count - done)
            {
                done += skipped;
                continue;
            }
            let passes = match self
                .predicate
                .as_mut()
                .zip(short)
                .and_then(|(test, short)| test.holds(short))
            {
                Some(passes) => {
                    self.interpreted = 0;
                    Ok(passes)
                }
                None if !items.is_empty()
                    || done > 0 && self.context().since(started) > SHARE_TIME =>
                {
                    break;
                }
                None => self.interpret(start + done),
            };
            items.extend(matches!(passes, Ok(true)).then_some(first + done));
            (done, error) = (done + u64::from(passes.is_ok()), passes.err());
        }
        let is_probable = self.evaluator.memory.rests_on_probable_primes();
        Share {
            bytes: size_of_val(&items[..]),
            items,
            done,
            error: error.map(Into::into),
            is_probable,
        }
    }
}
