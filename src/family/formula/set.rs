//! The numbers that pass a test. The candidates are tested on words where that is possible, and on
//! all threads once the search has proved long enough.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::share::{Share, Worker, share};
use super::{Evaluator, Formula, other_kind};
use crate::error::{Error, Result};
use crate::eval::Members;
use crate::num::{Budget, Int};
use crate::plan::{Predicate, Sifter};
use crate::real::Number;
use crate::sequence::{Batch, Flow, Generator, Paths, Settings};
use crate::statement::Kind;

/// The search stays on one thread for this long.
const WARM_UP: Duration = Duration::from_millis(2);

/// The most candidates that one thread tests between two looks at the clock.
const STRIDE: u64 = 1 << 13;

#[derive(Clone)]
enum Candidates {
    From(Int),
    Listed(Arc<[Number]>),
}

impl Candidates {
    /// Of consecutive candidates only.
    #[inline]
    fn word(&self, position: u64) -> Option<i64> {
        let Self::From(Int::Word(first)) = self else { return None };
        first.checked_add_unsigned(position)
    }

    fn get(&self, position: u64) -> Number {
        match self {
            Self::From(first) => (first + &Int::from(position)).into(),
            Self::Listed(all) => all[position as usize].clone(),
        }
    }
}

struct Tester {
    evaluator: Evaluator,
    predicate: Option<Predicate>,
    sifter: Option<Sifter>,
    candidates: Candidates,
    /// How many candidates in a row the predicate has left to the interpreter.
    passes: u32,
}

impl Worker for Tester {
    /// The position of a member.
    type Item = u64;

    /// Stops after a member that the interpreter had to find, since the next may be much slower.
    fn work(&mut self, first: u64, count: u64) -> Share<u64> {
        let mut share = Share {
            items: Vec::new(),
            done: 0,
            error: self.evaluator.memory.budget().check_time().err(),
            is_probable: false,
        };
        while share.done < count && share.error.is_none() {
            let position = first + share.done;
            let word = self.candidates.word(position);
            if let Some((sifter, word)) = self.sifter.as_mut().zip(word)
                && let skipped @ 1.. = sifter.skip(word, count - share.done)
            {
                share.done += skipped;
                continue;
            }
            let quick = self
                .predicate
                .as_mut()
                .zip(word)
                .and_then(|(predicate, word)| predicate.holds(word));
            match quick.map_or_else(|| self.test(position), Ok) {
                Ok(false) => {}
                Ok(true) => share.items.push(position),
                Err(error) => {
                    share.error = Some(error);
                    break;
                }
            }
            share.done += 1;
            if quick.is_some() {
                self.passes = 0;
            } else if !share.items.is_empty() {
                break;
            }
        }
        Share { is_probable: self.evaluator.memory.rests_on_probable_primes(), ..share }
    }
}

impl Tester {
    fn test(&mut self, position: u64) -> Result<bool> {
        self.passes += 1;
        self.predicate.take_if(|_| self.passes > 1000);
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

pub(super) struct Search {
    formula: Formula,
    settings: Settings,
    testers: Vec<Tester>,
    /// How many candidates there are, and how many have been tested.
    count: u64,
    tested: u64,
    /// The positions of members, each with whether it rests on probable primes.
    ready: VecDeque<(u64, bool)>,
    failure: Option<Error>,
    /// The last member given, and the position after it.
    last: (Option<Int>, u64),
    spent: Duration,
}

impl Search {
    pub fn new(formula: &Formula, settings: Settings) -> Self {
        let (testers, ready, last, spent) = Default::default();
        Self {
            formula: formula.clone(),
            settings,
            testers,
            count: 0,
            tested: 0,
            ready,
            failure: None,
            last,
            spent,
        }
    }

    fn hire(&mut self) -> Result<()> {
        let (statement, mut evaluator) =
            (&self.formula.statement, self.formula.evaluator(self.settings));
        let Kind::Set { members, .. } = &statement.kind else { return Err(other_kind()) };
        let candidates = match self.testers.first() {
            Some(first) => first.candidates.clone(),
            None => {
                let all =
                    evaluator.run(|interpreter, _| interpreter.ordered(members, Ordering::Less))?;
                self.count = all.left().unwrap_or(u64::MAX);
                match all {
                    Members::Range { low: Some(low), .. } => Candidates::From(low),
                    listed => Candidates::Listed(listed.collect()),
                }
            }
        };
        let is_fast = self.settings.paths == Paths::Fast;
        let predicate = Predicate::of(statement, members, self.settings.budget).filter(|_| is_fast);
        let sifter = Sifter::of(&members.condition).filter(|_| is_fast);
        self.testers.push(Tester { evaluator, predicate, sifter, candidates, passes: 0 });
        Ok(())
    }

    /// Tests some more candidates, but none past the point where the search gives up.
    fn test_more(&mut self, wanted: u64) -> Result<()> {
        let budget = self.settings.budget;
        let allowed = self.last.1.saturating_add(budget.search).min(self.count) - self.tested;
        if allowed == 0 {
            let reached = self.testers[0].candidates.get(self.tested - 1);
            return Err(
                budget.search_exceeded(&format!("there is no further term up to {reached}"))
            );
        }
        let is_self_contained = self.formula.statement.references.is_empty()
            && self
                .formula
                .statement
                .functions
                .iter()
                .all(|function| !function.is_recursive || function.arity > 1);
        let sieves = self.testers[0].predicate.as_ref().is_some_and(|predicate| predicate.sieves);
        while !sieves
            && self.spent > WARM_UP
            && is_self_contained
            && self.testers.len() < self.settings.threads.map_or(0, |threads| threads.get())
        {
            self.hire()?;
        }
        let started = Instant::now();
        let shares = match &mut self.testers[..] {
            [only] => vec![only.work(self.tested, allowed.min(self.tested.clamp(1, STRIDE)))],
            all => share(all, self.tested, allowed, wanted),
        };
        for share in shares {
            self.ready.extend(share.items.iter().map(|&position| (position, share.is_probable)));
            (self.tested, self.failure) = (self.tested + share.done, share.error);
        }
        self.spent += started.elapsed();
        // Counting the cores takes system calls, so a short search never does.
        if self.spent > WARM_UP {
            self.settings.threads = std::num::NonZero::new(self.settings.threads());
        }
        Ok(())
    }

    fn take_members(&mut self, batch: &mut Batch) -> Result<Flow> {
        if self.testers.is_empty() {
            self.hire()?;
        }
        while batch.has_room() {
            if let Some((position, is_probable)) = self.ready.pop_front() {
                let member = self.testers[0].candidates.get(position).into_integer()?;
                if self.last.0.as_ref() != Some(&member) {
                    batch.push_int(&member)?;
                }
                batch.rests_on_probable_primes |= is_probable;
                self.last = (Some(member), position + 1);
            } else if let Some(error) = self.failure.take() {
                return Err(error);
            } else if self.tested == self.count {
                return Ok(Flow::Ended);
            } else if batch.terms().is_empty() {
                self.test_more(batch.horizon)?;
            } else {
                break;
            }
        }
        Ok(Flow::More)
    }
}

impl Generator for Search {
    fn fill(&mut self, batch: &mut Batch, _: &Budget) -> Result<Flow> {
        self.take_members(batch).map_err(|error| self.formula.quotation.locate(error))
    }
}
