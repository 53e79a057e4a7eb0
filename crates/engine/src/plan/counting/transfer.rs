//! Runs an automaton on all words at once, a letter at a time: a transfer matrix, cell by cell.
//!
//! # Complexity
//! An addition for each edge and each unit of size; a far size takes a jump by the recurrence.

use std::collections::VecDeque;

use arith::failure::{Failure, Result};
use arith::math;
use arith::num::{Counts, Int, ToIndex};
use rustc_hash::FxHashMap;

use super::automaton::Automaton;
use super::effort::Effort;
use super::minimize::minimize;
use super::residual::{Residual, State, TRUE};

/// The recurrence takes over so far past the sizes that determine it.
const SIZES_BEFORE_A_JUMP: usize = 1000;

/// The sum for one size, as counts of what still depends on the parameters.
pub type Totals = Vec<(Residual, Int)>;

pub struct Transfer {
    pub automaton: Automaton,
    /// The largest size that it is right for, if longer letters were left out.
    pub reach: Option<usize>,
    /// How many words are in each state, for the size of the last totals and those after it.
    counts: VecDeque<Counts>,
    totals: Vec<Totals>,
    bytes: usize,
    is_minimal: bool,
    order_bound: Option<usize>,
    recurrence: Option<Recurrence>,
}

struct Recurrence {
    signature: Vec<Int>,
    /// As many sums as its order, from the size 0 on, and from `start` on.
    first: Vec<Int>,
    window: Vec<Int>,
    start: u64,
}

impl Transfer {
    pub fn new(mut automaton: Automaton, start: State, reach: Option<usize>) -> Self {
        let (mut states, mut counts) = (Vec::new(), Counts::default());
        automaton.residuals.split(1, start, &mut states);
        for (weight, state) in states {
            counts.add(u64::from(automaton.state(0, state)).index(), &weight.into());
        }
        let (counts, totals) = ([counts].into(), Vec::new());
        let mut this = Self {
            automaton,
            reach,
            counts,
            totals,
            bytes: 0,
            is_minimal: false,
            order_bound: None,
            recurrence: None,
        };
        this.add_up();
        this
    }

    pub fn bytes(&self) -> usize {
        self.automaton.bytes() + self.counts.iter().map(Counts::bytes).sum::<usize>() + self.bytes
    }

    pub fn totals(&mut self, size: u64, effort: &mut Effort) -> Result<Totals> {
        while self.totals.len() <= size.index() {
            let is_far =
                self.order_bound.is_some_and(|it| size.index() > 2 * it + SIZES_BEFORE_A_JUMP);
            if is_far && self.signature(effort)?.is_some() {
                return self.by_recurrence(size, effort);
            }
            self.step(effort)?;
        }
        Ok(self.totals[size.index()].clone())
    }

    /// By the theorem of Cayley and Hamilton, the sums have a recurrence of at most this order. The
    /// empty word may have no value, as when a condition reads the first letter.
    fn bound_on_order(&self) -> Option<usize> {
        let endings = &self.automaton.endings;
        let mut edges = self.automaton.columns.last()?.edges.iter().flatten().flatten();
        let is_known =
            |state: u32| endings.get(u64::from(state).index()).is_some_and(|it| it.1 == TRUE);
        edges.all(|edge| is_known(edge.to)).then(|| endings.len() * self.automaton.longest_letter())
    }

    /// Goes on until the automaton is complete, but not past this size.
    pub fn complete(&mut self, most: usize, effort: &mut Effort) -> Result<()> {
        while !self.is_minimal && self.reach.is_none() && self.totals.len() <= most {
            self.step(effort)?;
        }
        Ok(())
    }

    /// Of the shortest recurrence, which holds for the sizes from 1 on. Twice as many sums as the bound
    /// on its order prove it.
    pub fn signature(&mut self, effort: &mut Effort) -> Result<Option<&[Int]>> {
        if let (None, Some(bound)) = (&self.recurrence, self.order_bound) {
            while self.totals.len() < 2 * bound {
                self.step(effort)?;
            }
            let sum = |totals: &Totals| totals.iter().fold(Int::ZERO, |sum, it| &sum + &it.1);
            let sums = Vec::from_iter(self.totals.iter().take(2 * bound.max(1)).map(sum));
            let signature = math::shortest_signature(&sums, &effort.budget);
            effort.budget.check()?;
            let signature = signature.ok_or_else(|| Failure::unable("no recurrence was found"))?;
            let first = sums[..signature.len()].to_vec();
            self.recurrence =
                Some(Recurrence { signature, window: first.clone(), first, start: 0 });
        }
        Ok(self.recurrence.as_ref().map(|it| &it.signature[..]))
    }

    fn by_recurrence(&mut self, size: u64, effort: &Effort) -> Result<Totals> {
        let Some(Recurrence { signature, first, start, window }) = &mut self.recurrence else {
            return Ok(Vec::new());
        };
        if *start > size {
            (*start, *window) = (0, first.clone());
        }
        if !signature.is_empty() && math::jump_is_shorter(signature, size - *start) {
            *window = math::jump(signature, window, size - *start, &effort.budget)?;
            *start = size;
        }
        while !signature.is_empty() && *start + window.len() as u64 <= size {
            effort.budget.check()?;
            window.push(math::next_term(signature, window.iter()));
            window.remove(0);
            *start += 1;
        }
        Ok(Vec::from_iter(window.get((size - *start).index()).map(|sum| (TRUE, sum.clone()))))
    }

    /// Moves the words of the latest size on by a row.
    fn step(&mut self, effort: &mut Effort) -> Result<()> {
        let room = self.reach.map_or(usize::MAX, |reach| reach - (self.totals.len() - 1));
        let (last, mut within, mut reached) = (self.automaton.columns.len() - 1, None, Vec::new());
        for column in 0..=last {
            let from = within.take().unwrap_or_else(|| self.counts[0].clone());
            let states = Vec::from_iter(from.window().filter(|&state| !from.is_zero_at(state)));
            reached.push(states.len());
            self.automaton.check_growth(&reached, effort)?;
            for &state in &states {
                if self.automaton.columns[column].edges[state].is_none() {
                    self.automaton.follow(column, state, room, effort)?;
                }
            }
            let bytes =
                self.automaton.bytes() + self.bytes + (self.counts.len() + 2) * from.bytes();
            effort.hold(self.automaton.states() as f64, bytes as f64)?;
            effort.budget.check()?;
            let edges = &self.automaton.columns[column].edges;
            let mut next = Counts::default();
            for state in states {
                for edge in edges[state].iter().flatten() {
                    let size = u64::from(edge.size).index();
                    if size > room {
                        continue;
                    }
                    if size >= self.counts.len() {
                        self.counts.resize(size + 1, Counts::default());
                    }
                    let to = if column == last { &mut self.counts[size] } else { &mut next };
                    to.add_from(u64::from(edge.to).index(), &from, state, edge.weight);
                }
            }
            within = Some(next);
        }
        self.counts.pop_front();
        self.counts.resize(self.counts.len().max(1), Counts::default());
        self.add_up();
        if !self.is_minimal && self.reach.is_none() && self.automaton.is_complete() {
            let earlier = self.totals.iter_mut().flatten().map(|total| &mut total.0);
            let merged = minimize(&mut self.automaton, &effort.budget)?;
            self.automaton.forget_states(earlier);
            self.rename(&merged);
        }
        Ok(())
    }

    fn rename(&mut self, states: &[Option<usize>]) {
        for counts in &mut self.counts {
            let old = std::mem::take(counts);
            for (from, to) in old.window().filter_map(|from| Some((from, (*states.get(from)?)?))) {
                counts.add_from(to, &old, from, 1);
            }
        }
        (self.is_minimal, self.order_bound) = (true, self.bound_on_order());
    }

    /// Records the totals of the words that end at the latest size.
    fn add_up(&mut self) {
        let (from, mut sums) = (&self.counts[0], Counts::default());
        let mut places = FxHashMap::default();
        for state in from.window().filter(|&state| !from.is_zero_at(state)) {
            if let (weight @ (..=-1 | 1..), ending) = self.automaton.endings[state] {
                let next = places.len();
                sums.add_from(*places.entry(ending).or_insert(next), from, state, weight);
            }
        }
        self.bytes += 2 * sums.bytes();
        self.totals.push(places.into_iter().map(|(it, place)| (it, sums.get(place))).collect());
    }
}
