//! The ways in which the rest of a permutation could complete a pattern.

use crate::num::ToIndex;

/// The most letters of a pattern.
pub(super) const LONGEST: usize = 8;

/// The end of a pattern, whose beginning has been matched. The unused values are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Occurrence {
    /// Its place among the [`Shapes`], where the shorter come first.
    shape: u16,
    /// For each letter of the shape, from the least up, the values that it may have: from `low` to
    /// below `high`.
    low: [u8; LONGEST],
    high: [u8; LONGEST],
}

/// The patterns and their ends, each as a permutation of the numbers from 0.
pub(super) struct Shapes {
    all: Vec<Vec<u8>>,
    /// Each without its first letter.
    tails: Vec<u16>,
    /// For each shape and each other, the ways in which the first occurs in the other: the letters
    /// that it takes there, from the least up.
    embeddings: Vec<Vec<Vec<[u8; LONGEST]>>>,
}

/// The numbers from 0, in the same relative order.
pub(super) fn standardized<T: Ord>(pattern: &[T]) -> Vec<u8> {
    pattern.iter().map(|it| pattern.iter().filter(|&other| other < it).count() as u8).collect()
}

impl Occurrence {
    /// With the values above this one renumbered.
    fn without(mut self, value: u8) -> Self {
        for letter in 0..LONGEST {
            self.low[letter] -= u8::from(self.low[letter] > value);
            self.high[letter] -= u8::from(self.high[letter] > value);
        }
        self
    }
}

impl Shapes {
    pub fn of(patterns: &[Vec<u8>]) -> Self {
        let ends = patterns.iter().flat_map(|it| (0..it.len()).map(|at| standardized(&it[at..])));
        let mut all = Vec::from_iter(ends);
        all.sort_by_key(|shape| (shape.len(), shape.clone()));
        all.dedup();
        let tails = all.iter().map(|shape| place_of(&standardized(&shape[1..]), &all)).collect();
        let within = |short: &Vec<u8>| all.iter().map(|long| embeddings(short, long)).collect();
        Self { tails, embeddings: all.iter().map(within).collect(), all }
    }

    /// A whole pattern among so many values, unless they are too few.
    pub fn whole(&self, pattern: &[u8], values: u8) -> Option<Occurrence> {
        let shape = place_of(pattern, &self.all);
        self.tightened(Occurrence { shape, low: [0; LONGEST], high: [values; LONGEST] })
    }

    /// Puts in `next` what is left of the occurrences once `value` is used. `false` if one of them then
    /// lacks only a single value, which has to come some time.
    pub fn after(&self, value: u8, occurrences: &[Occurrence], next: &mut Vec<Occurrence>) -> bool {
        next.clear();
        for old in occurrences {
            let kept = old.without(value);
            next.extend(self.tightened(kept));
            let first = self.all[old.shape.index()][0].index();
            if (old.low[first]..old.high[first]).contains(&value) {
                let mut matched = Occurrence { shape: self.tails[old.shape.index()], ..kept };
                matched.high[..first].iter_mut().for_each(|high| *high = value.min(*high));
                for letter in first..LONGEST - 1 {
                    matched.low[letter] = kept.low[letter + 1].max(value);
                    matched.high[letter] = kept.high[letter + 1];
                }
                match self.tightened(matched) {
                    Some(matched) if self.length(&matched) == 1 => return false,
                    matched => next.extend(matched),
                }
            }
        }
        self.reduce(next);
        true
    }

    /// Puts in `next` what is left of the occurrences if `value` is taken away, and not used.
    pub fn without(&self, value: u8, occurrences: &[Occurrence], next: &mut Vec<Occurrence>) {
        next.clear();
        next.extend(occurrences.iter().filter_map(|old| self.tightened(old.without(value))));
        self.reduce(next);
    }

    /// Sorts them, and drops each that cannot be completed without completing another.
    pub fn reduce(&self, occurrences: &mut Vec<Occurrence>) {
        occurrences.sort_unstable();
        occurrences.dedup();
        let mut place = 0;
        while let Some(it) = occurrences.get(place) {
            let is_covered = |other: &Occurrence| other != it && self.covers(other, it);
            let mut others = occurrences.iter().take_while(|other| other.shape <= it.shape);
            if others.any(is_covered) {
                occurrences.remove(place);
            } else {
                place += 1;
            }
        }
    }

    fn covers(&self, short: &Occurrence, long: &Occurrence) -> bool {
        self.embeddings[short.shape.index()][long.shape.index()].iter().any(|letters| {
            (0..self.length(short)).all(|letter| {
                let other = letters[letter].index();
                short.low[letter] <= long.low[other] && long.high[other] <= short.high[letter]
            })
        })
    }

    fn length(&self, occurrence: &Occurrence) -> usize {
        self.all[occurrence.shape.index()].len()
    }

    /// With room for the other letters below and above each. `None` if there is none.
    fn tightened(&self, mut it: Occurrence) -> Option<Occurrence> {
        let length = self.length(&it);
        for letter in 1..length {
            it.low[letter] = it.low[letter].max(it.low[letter - 1].saturating_add(1));
            let mirrored = length - 1 - letter;
            it.high[mirrored] = it.high[mirrored].min(it.high[mirrored + 1].saturating_sub(1));
        }
        (length..LONGEST).for_each(|unused| (it.low[unused], it.high[unused]) = (0, 0));
        (0..length).all(|letter| it.low[letter] < it.high[letter]).then_some(it)
    }
}

fn place_of(shape: &[u8], all: &[Vec<u8>]) -> u16 {
    all.iter().position(|it| it == shape).unwrap_or(0) as u16
}

fn embeddings(short: &[u8], long: &[u8]) -> Vec<[u8; LONGEST]> {
    let choices = (0..1u32 << long.len()).filter(|it| it.count_ones().index() == short.len());
    let embedding = |choice: u32| {
        let mut chosen = Vec::from_iter(long.iter().copied().filter(|it| choice >> it & 1 == 1));
        (standardized(&chosen) == short).then(|| {
            chosen.sort_unstable();
            std::array::from_fn(|letter| chosen.get(letter).copied().unwrap_or(0))
        })
    };
    choices.filter_map(embedding).collect()
}
