//! Goes through the tree of prefixes, depth first.

use std::iter::repeat_n;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use arith::failure::Result;
use arith::math::classes::{Avoiders, Prefix};
use arith::num::ToIndex;

use super::program::Program;
use super::spelling::Spelling;
use super::total::Total;
use crate::eval::Value;
use crate::plan::machine::{Frame, Running, SLOTS};

/// The budget is checked after so many prefixes, each of which takes a quarter of a step.
const CHECKED_AFTER: u64 = 256;

/// The ones that end a partition are added at once, unless they are more: they are most of its tree.
const MOST_ONES: i64 = 1 << 10;

/// The graph of the permutations that avoid the patterns of a program, and its first state.
pub type Avoiding<'a> = Option<(&'a Avoiders, u32)>;

/// What a member adds to a total, from its letters, as the interpreter has it.
pub type Interpreted<'a> = &'a mut dyn FnMut(&[i64]) -> Result<Option<Value>>;

/// A prefix, and all that a program has computed of it.
pub struct Walker<'a> {
    program: &'a Program,
    pub frame: &'a mut Frame,
    pub prefix: Prefix,
    spelling: Spelling,
    /// The length of the stack of lists without the member.
    base: usize,
    /// The tallies before each letter.
    saved: Vec<Running>,
    avoiders: Option<&'a Avoiders>,
    /// Those of the avoiders, for each length of the prefix.
    states: Vec<Option<u32>>,
    /// How many prefixes it has been at.
    pub visits: u64,
    pub share: Option<Share<'a>>,
}

/// The part of the tree that falls to one of several walkers.
pub struct Share<'a> {
    /// The prefixes of this length are dealt out in their order, each to the first walker that asks.
    pub length: usize,
    pub dealt: &'a AtomicU64,
    pub is_over: &'a AtomicBool,
    /// Whether the shorter members are its.
    pub is_first: bool,
    /// How many such prefixes it has passed, and the number of its next.
    pub passed: u64,
    pub claimed: Option<u64>,
}

#[derive(PartialEq)]
pub enum End {
    Done,
    /// It has been at as many prefixes as it may.
    Cut,
}

impl Share<'_> {
    fn claims_next(&mut self) -> bool {
        let claimed = *self.claimed.get_or_insert_with(|| self.dealt.fetch_add(1, Relaxed));
        self.passed += 1;
        self.claimed.take_if(|_| claimed == self.passed - 1).is_some()
    }
}

impl<'a> Walker<'a> {
    /// At the empty prefix.
    pub fn new(program: &'a Program, avoiding: Avoiding<'a>, frame: &'a mut Frame) -> Self {
        let (mut spelling, base) = (program.spelling.clone(), frame.members.len());
        frame.variables[program.slot] = spelling.begin(&mut frame.members);
        frame.tallies = program.tallies.iter().map(|tally| tally.start()).collect();
        let (avoiders, start) = avoiding.unzip();
        let (prefix, saved, states) = (Prefix::new(program.class.clone()), Vec::new(), vec![start]);
        let mut walker = Self {
            program,
            frame,
            prefix,
            spelling,
            base,
            saved,
            avoiders,
            states,
            visits: 0,
            share: None,
        };
        walker.advance();
        walker
    }

    /// Takes every member that passes into the total, unless that takes more than `most` prefixes.
    pub fn walk(
        &mut self,
        total: &mut Total,
        most: u64,
        interpreted: Interpreted<'_>,
    ) -> Result<End> {
        let dealt_length = self.share.as_ref().map_or(0, |share| share.length);
        let is_first = self.share.as_ref().is_none_or(|share| share.is_first);
        let (mut from, mut is_new) = (i64::MIN, true);
        loop {
            let length = self.prefix.letters().len();
            let ones = self.prefix.ones_to_come().filter(|&ones| ones <= MOST_ONES);
            if is_new
                && (ones.is_some() || self.prefix.is_member())
                && (is_first || length >= dealt_length)
            {
                self.take(ones.unwrap_or(0).index(), total, interpreted)?;
                if self.program.stops_at_first && !total.is_empty() {
                    return Ok(End::Done);
                }
            }
            if ones.is_none()
                && let Some(letter) = self.next_letter(from)
            {
                is_new = self.push(letter)
                    && (length + 1 != dealt_length
                        || self.share.as_mut().is_none_or(Share::claims_next));
                if self.visits > most
                    || self.visits.is_multiple_of(CHECKED_AFTER) && self.is_over()?
                {
                    return Ok(End::Cut);
                }
                if is_new {
                    from = i64::MIN;
                    continue;
                }
            }
            let Some(last) = self.pop() else { return Ok(End::Done) };
            (from, is_new) = (last + 1, false);
        }
    }

    /// Takes the member that is the prefix and so many ones into the total. The next `pop` drops those.
    #[inline(always)]
    fn take(&mut self, ones: usize, total: &mut Total, interpreted: Interpreted<'_>) -> Result<()> {
        let member = self.frame.variables[self.program.slot % SLOTS];
        if ones > 0 {
            self.frame.members.extend(repeat_n(1, ones));
            self.frame.variables[self.program.slot % SLOTS] += ones as i64;
            self.advance();
        }
        let value = self.value();
        self.frame.variables[self.program.slot % SLOTS] = member;
        match value {
            Some(None) => Ok(()),
            Some(Some(value)) => total.include_short(value, &self.frame.budget),
            None => {
                let letters = self.prefix.letters().iter().copied().chain(repeat_n(1, ones));
                total.include(interpreted(&Vec::from_iter(letters))?, &self.frame.budget)
            }
        }
    }

    /// Fails if the work is to stop, or the prefix has grown too long.
    #[cold]
    pub fn is_over(&self) -> Result<bool> {
        let bytes = Prefix::BYTES + 2 * size_of_val(&self.frame.tallies[..]) + size_of::<Value>();
        // A handle has 32 bits for the length.
        let length =
            u32::try_from(2 * self.prefix.letters().len()).map_or(u64::MAX, |it| u64::from(it / 2));
        self.frame.budget.hold("a member of this class", length, bytes)?;
        self.frame.budget.context.spend(CHECKED_AFTER / 4)?;
        Ok(self.share.as_ref().is_some_and(|share| share.is_over.load(Relaxed)))
    }

    /// The least letter, from `from` on, that may come next.
    #[inline(always)]
    pub fn next_letter(&self, from: i64) -> Option<i64> {
        let Some([fewest, most]) = self.program.lengths else {
            return self.prefix.next_letter(from);
        };
        let length = self.prefix.letters().len() as i64;
        let [low, high] = self.prefix.letters_within(fewest - length, most - length);
        self.prefix.next_letter(from.max(low)).filter(|&letter| letter <= high && low <= high)
    }

    /// Whether a member that passes may start so. The letter is to be popped in any case.
    #[inline(always)]
    pub fn push(&mut self, letter: i64) -> bool {
        let Frame { variables, members, tallies, .. } = &mut *self.frame;
        let place = self.prefix.letters().len();
        self.spelling.push(letter, place, &mut variables[self.program.slot % SLOTS], members);
        tallies.iter().for_each(|&running| self.saved.push(running));
        self.prefix.push(letter);
        self.visits += 1;
        if let Some(avoiders) = self.avoiders {
            let rank = self.prefix.stock()[..letter.index()].iter().sum::<i64>().index();
            let state = self.state().and_then(|state| avoiders.after(state, rank));
            self.states.push(state);
            if state.is_none() {
                return false;
            }
        }
        self.advance();
        let refutation = self.program.refutation.as_ref().filter(|_| !self.prefix.is_full());
        refutation
            .is_none_or(|test| self.frame.releasing(|frame| test.holds::<i64>(frame)) != Some(true))
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<i64> {
        let letter = self.prefix.pop()?;
        let Frame { variables, members, tallies, .. } = &mut *self.frame;
        let place = self.prefix.letters().len();
        self.spelling.pop(letter, place, &mut variables[self.program.slot % SLOTS], members);
        for running in tallies.iter_mut().rev() {
            *running = self.saved.pop()?;
        }
        self.states.truncate(place + 1);
        Some(letter)
    }

    /// That of the avoiders.
    pub fn state(&self) -> Option<u32> {
        self.states.last().copied().flatten()
    }

    #[inline(always)]
    fn advance(&mut self) {
        let length = self.prefix.letters().len();
        for (number, tally) in self.program.tallies.iter().enumerate() {
            let mut running = self.frame.tallies[number];
            self.frame.releasing(|frame| tally.advance(&mut running, length, frame));
            self.frame.tallies[number] = running;
        }
    }

    /// What the member adds to the total, if it passes. The outer `None` if the machine cannot tell.
    #[inline(always)]
    pub fn value(&mut self) -> Option<Option<i128>> {
        let Program { test, body, .. } = self.program;
        self.frame.releasing(|frame| {
            let passes = test.holds::<i64>(frame).or_else(|| test.holds::<i128>(frame))?;
            if passes { body.either_width(frame).map(Some) } else { Some(None) }
        })
    }
}

impl Drop for Walker<'_> {
    fn drop(&mut self) {
        self.frame.members.truncate(self.base);
    }
}
