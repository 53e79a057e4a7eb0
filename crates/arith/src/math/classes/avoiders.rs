//! The permutations that avoid some patterns, as the paths through a graph.
//!
//! A permutation is written from left to right. All that matters of a prefix is how many values are
//! unused, and in which ways they could complete a pattern. Prefixes that agree in that share one
//! state, whatever the length of the whole. Conway and Guttmann count the avoiders of 1324 in this
//! way ("On 1324-avoiding permutations", 2015).
//!
//! # Complexity
//! For each state, the number of unused values times the square of the number of its occurrences. The
//! states are far fewer than the permutations, and for many sets of patterns polynomially many.

use rustc_hash::FxHashMap;

use super::occurrences::{LONGEST, Occurrence, Shapes, standardized};
use crate::failure::Result;
use crate::num::{Budget, Int, ToIndex};

/// The state of every prefix that no avoider has.
const DEAD: u32 = 0;

pub struct Avoiders {
    patterns: Vec<Vec<u8>>,
    shapes: Shapes,
    /// By the number of unused values.
    known: Vec<FxHashMap<Box<[Occurrence]>, u32>>,
    states: Vec<State>,
    bytes: u64,
}

struct State {
    count: Int,
    /// After each of the unused values, from the least up.
    next: Box<[u32]>,
}

impl Avoiders {
    pub const MOST_PATTERNS: usize = 64;

    /// Whether it is a pattern that this can serve: from 2 to 8 distinct letters.
    pub fn takes(pattern: &[i64]) -> bool {
        let is_new = |place: usize| !pattern[..place].contains(&pattern[place]);
        (2..=LONGEST).contains(&pattern.len()) && (0..pattern.len()).all(is_new)
    }

    /// `None` if the patterns are too many, or one is not taken.
    pub fn new(patterns: &[Vec<i64>]) -> Option<Self> {
        (patterns.len() <= Self::MOST_PATTERNS && patterns.iter().all(|it| Self::takes(it))).then(
            || {
                let patterns = Vec::from_iter(patterns.iter().map(|it| standardized(it)));
                let states = vec![State { count: Int::ZERO, next: Box::default() }];
                let known = vec![FxHashMap::default(); 1 << u8::BITS];
                Self { shapes: Shapes::of(&patterns), patterns, known, states, bytes: 0 }
            },
        )
    }

    /// The state of the empty prefix of the permutations of this length.
    pub fn start(&mut self, length: u8, budget: &Budget) -> Result<u32> {
        let whole = self.patterns.iter().filter_map(|pattern| self.shapes.whole(pattern, length));
        let mut occurrences = Vec::from_iter(whole);
        self.shapes.reduce(&mut occurrences);
        self.state(length, &occurrences, budget)
    }

    /// In how many ways a prefix in this state can go on to an avoider.
    pub fn count(&self, state: u32) -> &Int {
        &self.states[state.index()].count
    }

    /// The state after the unused value that has `rank` others below it, if an avoider goes on so.
    #[inline]
    pub fn after(&self, state: u32, rank: usize) -> Option<u32> {
        self.states[state.index()].next.get(rank).copied().filter(|&next| next != DEAD)
    }

    fn state(&mut self, unused: u8, occurrences: &[Occurrence], budget: &Budget) -> Result<u32> {
        if let Some(&state) = self.known[unused.index()].get(occurrences) {
            return Ok(state);
        }
        let (mut count, mut next, mut rest) =
            (Int::Small((unused == 0).into()), Vec::new(), Vec::new());
        // What is left of an avoider without one value is an avoider. So a dead end among the shorter
        // permutations, which mostly have been counted before, shows one here.
        let is_dead = (0..unused).any(|value| {
            self.shapes.without(value, occurrences, &mut rest);
            self.known[unused.index() - 1].get(&rest[..]) == Some(&DEAD)
        });
        for value in 0..if is_dead { 0 } else { unused } {
            budget.context.spend(1 + occurrences.len() as u64)?;
            let is_alive = self.shapes.after(value, occurrences, &mut rest);
            let state = if is_alive { self.state(unused - 1, &rest, budget)? } else { DEAD };
            count = &count + self.count(state);
            next.push(state);
        }
        let bytes = size_of_val(occurrences) + size_of_val(&next[..]) + 4 * size_of::<State>();
        self.bytes += (bytes + count.heap_bytes()) as u64;
        budget.hold("the states of the permutations that avoid these patterns", self.bytes, 1)?;
        let fresh = u32::try_from(self.states.len()).map_err(|_| budget.exceeded("the states"))?;
        let state = if count.is(0) { DEAD } else { fresh };
        self.states.extend((state != DEAD).then(|| State { count, next: next.into() }));
        self.known[unused.index()].insert(occurrences.into(), state);
        Ok(state)
    }
}
