//! Counts words by how many letters they have of each kind, where letters of one kind add the same
//! to every tally.
//!
//! # Complexity
//! For g kinds and d free letters, O(d^(g-1)) tests of the condition; times the ways to choose how
//! many letters of each kind occur, if that matters. Only a content that passes is counted.

use arith::failure::Result;
use arith::math::binomial;
use arith::num::{Budget, Int, ToIndex};
use arith::real::Number;

use super::tally::{Cycle, Gather, Tallies, Weigh};

/// With more, the contents are usually far more than the totals that they lead to.
const MOST_KINDS: usize = 4;

pub struct Contents {
    gathers: Vec<Gather>,
    kinds: Vec<Kind>,
    has_distinct: bool,
}

struct Kind {
    letters: u64,
    /// One for each tally.
    values: Vec<i64>,
}

/// What a word has of one kind.
#[derive(Clone, Copy, Default)]
struct Part {
    free: u64,
    centres: u64,
    /// How many different letters, if that matters.
    distinct: Option<u64>,
}

/// One walk through the contents of a cycle.
struct Walk<'a, 'w> {
    contents: &'a Contents,
    cycle: Cycle,
    weigh: Weigh<'w>,
    budget: &'a Budget,
    parts: Vec<Part>,
    total: Number,
}

impl Contents {
    pub fn of(tallies: &Tallies) -> Option<Self> {
        (tallies.widest() == 1).then_some(())?;
        let mut kinds = Vec::<Kind>::new();
        // With no tally there may be any number of letters, and all are alike.
        let alike = if tallies.all.is_empty() { tallies.letters } else { 1 };
        for letter in 0..tallies.letters / alike {
            let values = Vec::from_iter(tallies.all.iter().map(|it| it.values[letter.index()]));
            match kinds.iter_mut().find(|kind| kind.values == values) {
                Some(kind) => kind.letters += alike,
                None => kinds.push(Kind { letters: alike, values }),
            }
            (kinds.len() <= MOST_KINDS).then_some(())?;
        }
        let gathers = tallies.all.iter().map(|tally| tally.gather).collect();
        Some(Self { gathers, kinds, has_distinct: tallies.has_distinct })
    }

    pub fn total(&self, cycle: Cycle, weigh: Weigh<'_>, budget: &Budget) -> Result<Number> {
        let (parts, total) = (Vec::new(), Number::ZERO);
        let mut walk = Walk { contents: self, cycle, weigh, budget, parts, total };
        walk.deal(cycle.free, cycle.centres.unwrap_or(0)).map(|()| walk.total)
    }
}

impl Walk<'_, '_> {
    /// Shares these places out among the kinds that have no part yet.
    fn deal(&mut self, all_free: u64, all_centres: u64) -> Result<()> {
        let [kind, later @ ..] = &self.contents.kinds[self.parts.len()..] else {
            return self.add();
        };
        let shares = |all: u64| if later.is_empty() { all } else { 0 }..=all;
        for (free, centres) in
            shares(all_free).flat_map(|it| shares(all_centres).map(move |c| (it, c)))
        {
            let (has_distinct, places) = (self.contents.has_distinct, free + centres);
            let choices =
                if has_distinct { places.min(1)..=places.min(kind.letters) } else { 0..=0 };
            for distinct in choices {
                self.parts.push(Part { free, centres, distinct: has_distinct.then_some(distinct) });
                self.deal(all_free - free, all_centres - centres)?;
                self.parts.pop();
            }
        }
        Ok(())
    }

    fn add(&mut self) -> Result<()> {
        let Self { contents, cycle, budget, .. } = *self;
        let (sides, kinds) = (1 + u64::from(cycle.centres.is_some()), &contents.kinds);
        let mut totals = Vec::from_iter(contents.gathers.iter().map(|it| it.of_none()));
        for (part, kind) in self.parts.iter().zip(kinds) {
            let times = (sides * part.free + part.centres) as i64 * cycle.copies;
            for ((total, gather), &value) in
                totals.iter_mut().zip(&contents.gathers).zip(&kind.values)
            {
                *total = gather.with(*total, value, times)?;
            }
        }
        let distinct: u64 = self.parts.iter().filter_map(|part| part.distinct).sum();
        let mut weight = (self.weigh)(&totals, distinct as i64)?;
        if weight.is(0) {
            return Ok(());
        }
        let (mut free, mut centres) = (0, 0);
        for (part, kind) in self.parts.iter().zip(kinds) {
            (free, centres) = (free + part.free, centres + part.centres);
            let fillings = fillings(part.free + part.centres, kind.letters, part.distinct, budget)?;
            for factor in [
                binomial(free, part.free, budget)?,
                binomial(centres, part.centres, budget)?,
                fillings,
            ] {
                weight = weight.times(&factor.into())?;
            }
        }
        self.total = self.total.plus(&weight)?;
        Ok(())
    }
}

/// The ways to fill the places with letters. Those that use just so many are counted by inclusion
/// and exclusion.
fn fillings(places: u64, letters: u64, distinct: Option<u64>, budget: &Budget) -> Result<Int> {
    let words = |letters: u64| Int::from(letters).pow(&places.into());
    let Some(distinct) = distinct else { return words(letters) };
    let mut onto = Int::ZERO;
    for used in 0..=distinct {
        budget.check()?;
        onto = &binomial(distinct, used, budget)?.times(&words(used)?)? - &onto;
    }
    onto.times(&binomial(letters, distinct, budget)?)
}
