//! Tests the candidates of a set: on words where that is possible, and else in the interpreter.

use std::cmp::Ordering;
use std::sync::Arc;

use arith::context::Context;
use arith::failure::Result;
use arith::num::Int;
use arith::real::Number;
use terms::sequence::{Paths, Settings, Shard};

use super::pool::{SHARE_TIME, Share, Worker};
use super::{Evaluator, Formula, other_kind};
use crate::eval::Members;
use crate::plan::{Predicate, Presieve};
use crate::statement::Kind;

/// A predicate that leaves this many candidates in a row to the interpreter is dropped.
const MOST_PASSES: u32 = 1000;

/// In increasing order, each once.
#[derive(Clone)]
pub(super) enum Candidates {
    /// The first, and the last if there is one.
    Range(Int, Option<Int>),
    Listed(Arc<[Number]>),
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
        let mut listed = Vec::from_iter(all);
        listed.dedup_by_key(|candidate| candidate.rational());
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
                up_to.is_none_or(|bound| candidate.ceiling().is_ok_and(|whole| whole <= *bound))
            }) as u64,
        }
    }

    /// Of consecutive candidates only.
    #[inline]
    fn word(&self, position: u64) -> Option<i64> {
        let Self::Range(Int::Word(first), _) = self else { return None };
        first.checked_add_unsigned(position)
    }

    pub fn get(&self, position: u64) -> Number {
        match self {
            Self::Range(first, _) => (first + &Int::from(position)).into(),
            Self::Listed(all) => all[position as usize].clone(),
        }
    }
}

pub(super) struct Tester {
    evaluator: Evaluator,
    predicate: Option<Predicate>,
    presieve: Option<Presieve>,
    candidates: Candidates,
    shard: Shard,
    /// How many candidates in a row the predicate has left to the interpreter.
    passes: u32,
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
            passes: 0,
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
        self.passes += 1;
        self.predicate.take_if(|_| self.passes > MOST_PASSES);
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

    /// Hands over what it has before the interpreter starts on a candidate, which may take hours.
    fn work(&mut self, first: u64, count: u64) -> Share<u64> {
        let (start, count) = (self.shard.position(first), count.min(self.shard.unbroken(first)));
        let (started, mut items, mut done) = (self.context().now(), Vec::new(), 0);
        let mut error = self.context().check().err();
        while done < count && error.is_none() {
            let word = self.candidates.word(start + done);
            if let Some((presieve, word)) = self.presieve.as_mut().zip(word)
                && let skipped @ 1.. = presieve.skip(word, count - done)
            {
                done += skipped;
                continue;
            }
            let passes =
                match self.predicate.as_mut().zip(word).and_then(|(test, word)| test.holds(word)) {
                    Some(passes) => {
                        self.passes = 0;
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
