//! Sums over partitions, for all sizes up to a bound at once. The parts come from the largest down,
//! and each state has a polynomial that counts its prefixes by their size. As the parts still to
//! come get smaller, the states are simplified again, so that those with the same future merge.
//! Where there is one state, this multiplies out a product.
//!
//! # Complexity
//! Up to size N: about N additions for each edge and each part that may be used.

use std::iter::once;
use std::mem::take;

use arith::failure::Result;
use arith::num::{Counts, Int};
use rustc_hash::FxHashMap;

use super::effort::Effort;
use super::residual::{Bounds, FALSE, Residual, Residuals, State};
use super::spelling::Labels;
use super::transfer::Totals;

/// A prefix either goes on with another part, or has ended.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Open(State),
    Ended(Residual),
}

/// Each with a weight.
type Targets = Vec<(i64, usize)>;

pub struct Knapsack {
    pub residuals: Residuals,
    pub reach: usize,
    labels: Labels,
    places: Vec<Place>,
    ids: FxHashMap<Place, usize>,
    /// With labels, each is `reach`! times an exponential generating function.
    counts: Vec<Counts>,
    /// Where the current part leads from each place, once that is needed.
    edges: Vec<Option<Targets>>,
}

impl Knapsack {
    pub fn new(
        residuals: Residuals,
        start: State,
        labels: Labels,
        reach: usize,
        effort: &mut Effort,
    ) -> Result<Self> {
        // One addition may widen the counts of a place to all sizes.
        let hold = |each: usize| {
            effort.budget.hold(
                "the table of partitions",
                reach as u64,
                4 * (size_of::<Int>() + each),
            )
        };
        hold(0)?;
        let (places, ids, counts, edges) = Default::default();
        let mut this = Self { residuals, reach, labels, places, ids, counts, edges };
        let (unit, mut states) = (this.scale(0, effort)?, Vec::new());
        hold(unit.heap_bytes())?;
        this.residuals.split(1, start, &mut states);
        for (weight, id) in this.targets(states) {
            this.counts[id].add(0, &(&unit * &weight.into()));
        }
        let mut symmetries = unit;
        for part in (1..=reach).rev() {
            this.narrow(part, effort)?;
            match labels {
                Labels::None => this.add_parts(part, effort)?,
                Labels::Cycles => this.add_labelled(part, &part.into(), effort)?,
                Labels::Blocks => {
                    this.add_labelled(part, &symmetries, effort)?;
                    symmetries = symmetries.div_floor(&part.into());
                }
            }
            effort.hold(this.places.len() as f64, this.bytes() as f64)?;
        }
        for (place, counts) in this.places.iter().zip(&mut this.counts) {
            if matches!(place, Place::Open(_)) {
                take(counts);
            }
        }
        Ok(this)
    }

    pub fn bytes(&self) -> usize {
        let counts = self.counts.iter().map(Counts::bytes).sum::<usize>();
        self.residuals.bytes() + self.places.len() * 8 * size_of::<Place>() + counts
    }

    pub fn totals(&self, size: usize, effort: &Effort) -> Result<Totals> {
        let scale = self.scale(size, effort)?;
        let total = |(place, counts): (&Place, &Counts)| match *place {
            Place::Ended(ending) if !counts.is_zero_at(size) => {
                Some((ending, counts.get(size).div_floor(&scale)))
            }
            _ => None,
        };
        Ok(self.places.iter().zip(&self.counts).filter_map(total).collect())
    }

    /// The multiple of the sum for this size that the table has.
    fn scale(&self, size: usize, effort: &Effort) -> Result<Int> {
        let mut factors = size + 1..=self.reach;
        match self.labels {
            Labels::None => Ok(Int::ONE),
            _ => factors
                .try_fold(Int::ONE, |it, factor| it.times_within(&factor.into(), &effort.budget)),
        }
    }

    fn id(&mut self, place: Place) -> usize {
        *self.ids.entry(place).or_insert_with(|| {
            self.places.push(place);
            self.counts.push(Counts::default());
            self.edges.push(None);
            self.places.len() - 1
        })
    }

    /// The places of prefixes that have come to these states.
    fn targets(&mut self, states: Vec<(i64, State)>) -> Targets {
        let mut targets = Vec::new();
        for (weight, state) in states {
            let (ending, opened) =
                (self.residuals.ending(weight, state), self.residuals.opened(state));
            if ending.0 != 0 {
                targets.push((ending.0, self.id(Place::Ended(ending.1))));
            }
            let mut opens = Vec::new();
            self.residuals.split(weight, opened, &mut opens);
            targets
                .extend(opens.into_iter().map(|(weight, it)| (weight, self.id(Place::Open(it)))));
        }
        targets
    }

    fn edges(&mut self, id: usize, part: usize, effort: &mut Effort) -> Result<Targets> {
        if let (None, Place::Open(state)) = (&self.edges[id], self.places[id]) {
            effort.spend()?;
            let mut states = Vec::new();
            self.residuals.follow(state, 0, part as i64, &mut states);
            self.edges[id] = Some(self.targets(states));
            if id % 1024 == 1023 {
                effort.hold(self.places.len() as f64, self.bytes() as f64)?;
            }
        }
        effort.budget.check()?;
        Ok(self.edges[id].clone().unwrap_or_default())
    }

    /// From now on no part is larger than this.
    fn narrow(&mut self, part: usize, effort: &mut Effort) -> Result<()> {
        let (mut places, counts) = (take(&mut self.places), take(&mut self.counts));
        self.ids.clear();
        self.edges.clear();
        let residuals = places.iter_mut().flat_map(|place| match place {
            Place::Open(State { condition, summand }) => once(condition).chain(Some(summand)),
            Place::Ended(ending) => once(ending).chain(None),
        });
        self.residuals.narrow(Bounds::between(1, part as i64), residuals);
        for (place, counts) in places.into_iter().zip(counts) {
            effort.spend()?;
            let is_dead =
                matches!(place, Place::Open(it) if it.condition == FALSE || it.summand == FALSE);
            if !is_dead && !counts.window().is_empty() {
                let id = self.id(place);
                match self.counts[id].window().is_empty() {
                    true => self.counts[id] = counts,
                    false => self.counts[id].add_shifted(&counts, 0, 1),
                }
            }
        }
        Ok(())
    }

    /// Any number of times. The sizes go in blocks, each of which is final before it is passed on.
    fn add_parts(&mut self, part: usize, effort: &mut Effort) -> Result<()> {
        let (end, mut bytes) = (self.reach - part + 1, self.bytes());
        let mut is_live = vec![true; self.places.len()];
        for start in (0..end).step_by(part) {
            is_live.resize(self.places.len(), true);
            for (id, is_live) in is_live.iter_mut().enumerate() {
                let sizes = start..end.min(start + part);
                let window = self.counts[id].window();
                if *is_live && window.start < sizes.end && sizes.start < window.end {
                    let edges = self.edges(id, part, effort)?;
                    *is_live = !edges.is_empty();
                    let block = self.counts[id].part(if *is_live { sizes } else { 0..0 });
                    for (weight, to) in edges {
                        bytes += growth(&mut self.counts[to], &block, part, weight);
                        effort.hold(self.places.len() as f64, bytes as f64)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Any number of times. The m-th copy divides by m, and by the symmetries of one such part.
    fn add_labelled(&mut self, part: usize, symmetries: &Int, effort: &mut Effort) -> Result<()> {
        let (mut latest, end) = (self.counts.clone(), self.reach - part);
        for copies in 1..=self.reach / part {
            let (divisor, mut next) = (symmetries * &copies.into(), Vec::new());
            let mut bytes = self.bytes() + latest.iter().map(Counts::bytes).sum::<usize>();
            for (id, counts) in latest.iter().enumerate() {
                let sizes = counts.window().filter(|&it| it <= end && !counts.is_zero_at(it));
                let mut sizes = sizes.peekable();
                let edges =
                    if sizes.peek().is_some() { self.edges(id, part, effort)? } else { Vec::new() };
                let mut shares = Counts::default();
                for size in sizes.take_while(|_| !edges.is_empty()) {
                    shares.add(size, &counts.get(size).div_floor_within(&divisor, &effort.budget)?);
                }
                next.resize(self.places.len(), Counts::default());
                for (weight, to) in edges {
                    // It is held twice, once it has been added to the counts.
                    bytes += 2 * growth(&mut next[to], &shares, part, weight);
                    effort.hold(self.places.len() as f64, bytes as f64)?;
                }
            }
            for (counts, more) in self.counts.iter_mut().zip(&next) {
                counts.add_shifted(more, 0, 1);
            }
            latest = next;
        }
        Ok(())
    }
}

/// Adds a multiple of `more`, so many sizes further on. Returns the bytes that this has taken.
fn growth(counts: &mut Counts, more: &Counts, shift: usize, weight: i64) -> usize {
    let before = counts.bytes();
    counts.add_shifted(more, shift, weight);
    counts.bytes().saturating_sub(before)
}
