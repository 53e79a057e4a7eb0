//! Counts rings by the totals of their windows. A word grows letter by letter, and of each only its
//! two ends and its totals are kept. At every length it is closed: into a ring, and with its
//! mirror image.
//!
//! # Complexity
//! For k letters and windows of m, each length takes k additions for each of at most k^(2m-2) pairs of
//! ends and each list of totals. The closed counts of every length are kept.

use arith::failure::{Failure, Result};
use arith::num::{Budget, Int, ToIndex};
use arith::real::Number;
use rustc_hash::FxHashMap;

use super::tally::{Cycle, Gather, Tallies, Tally, Weigh};

/// What a count takes in a table, apart from its digits and its totals.
const ENTRY_BYTES: usize = 200;

/// How many words have each list of totals.
type Counts = FxHashMap<Vec<i64>, Int>;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Open {
    /// As many letters as the widest window less one; or the whole word, if it is shorter.
    head: Vec<u64>,
    tail: Vec<u64>,
    /// Of the windows that lie within it.
    totals: Vec<i64>,
}

pub struct Transfer {
    /// If the distinct letters are wanted, a last tally gathers the set of them.
    tallies: Tallies,
    has_mirrors: bool,
    /// The words of the length that is to be closed next.
    open: FxHashMap<Open, Int>,
    /// For each length: the rings, and then those with 0, 1 and 2 letters on a mirror.
    closed: Vec<[Counts; 4]>,
    bytes: u64,
}

impl Transfer {
    pub fn new(mut tallies: Tallies, has_mirrors: bool) -> Result<Self> {
        if tallies.has_distinct {
            if tallies.letters > 62 {
                return Err(Failure::limit("a set has at most 62 letters"));
            }
            let values = (0..tallies.letters).map(|letter| 1 << letter).collect();
            tallies.all.push(Tally { gather: Gather::Union, width: 1, values });
        }
        let totals = tallies.all.iter().map(|tally| tally.gather.of_none()).collect();
        let open = FxHashMap::from_iter([(Open { head: vec![], tail: vec![], totals }, Int::ONE)]);
        Ok(Self { tallies, has_mirrors, open, closed: Vec::new(), bytes: 0 })
    }

    pub fn is_for(&self, tallies: &Tallies) -> bool {
        self.tallies.letters == tallies.letters && self.tallies.all.starts_with(&tallies.all)
    }

    pub fn total(&mut self, cycle: Cycle, weigh: Weigh<'_>, budget: &Budget) -> Result<Number> {
        while self.closed.len() as u64 <= cycle.free {
            self.advance(budget)?;
        }
        let counts = &self.closed[cycle.free.index()][cycle.centres.map_or(0, |it| it.index() + 1)];
        let mut sum = Number::ZERO;
        for (totals, count) in counts {
            let mut totals = self.repeated(totals, cycle.copies)?;
            let letters = if self.tallies.has_distinct { totals.pop() } else { None };
            let weight = weigh(&totals, letters.unwrap_or(0).count_ones().into())?;
            sum = sum.plus(&weight.times(&count.clone().into())?)?;
        }
        Ok(sum)
    }

    /// Nothing changes unless it succeeds.
    fn advance(&mut self, budget: &Budget) -> Result<()> {
        let mut longer = FxHashMap::default();
        let longest = self.open.values().map(Int::heap_bytes).max().unwrap_or(0);
        let size = ENTRY_BYTES + longest + 8 * (self.tallies.all.len() + 2 * self.tallies.widest());
        let hold = |entries: usize| {
            budget.check()?;
            budget.hold("the counts of words", self.bytes + (entries * size) as u64, 1)
        };
        if !self.closed.is_empty() {
            for (word, count) in &self.open {
                for letter in 0..self.tallies.letters {
                    hold(self.open.len() + longer.len())?;
                    add(&mut longer, self.extended(word, letter)?, count);
                }
            }
        }
        let open = if self.closed.is_empty() { self.open.clone() } else { longer };
        let mut closed: [Counts; 4] = Default::default();
        for (word, count) in &open {
            for centres in self.closings() {
                hold(open.len() + closed.iter().map(Counts::len).sum::<usize>())?;
                let place = centres.as_ref().map_or(0, |it| it.len() + 1);
                add(&mut closed[place], self.closed_totals(word, centres.as_deref())?, count);
            }
        }
        self.bytes += (closed.iter().map(Counts::len).sum::<usize>() * size) as u64;
        self.open = open;
        self.closed.push(closed);
        Ok(())
    }

    fn extended(&self, word: &Open, letter: u64) -> Result<Open> {
        let (mut word, kept) = (word.clone(), self.tallies.widest() - 1);
        word.tail.push(letter);
        for (total, tally) in word.totals.iter_mut().zip(&self.tallies.all) {
            if let Some(start) = word.tail.len().checked_sub(tally.width) {
                *total = self.gathered(tally, *total, &word.tail[start..])?;
            }
        }
        word.head.extend((word.head.len() < kept).then_some(letter));
        word.tail.drain(..word.tail.len().saturating_sub(kept));
        Ok(word)
    }

    /// `None` for the ring, and each choice of the letters on a mirror.
    fn closings(&self) -> impl Iterator<Item = Option<Vec<u64>>> {
        let letters = 0..if self.has_mirrors { self.tallies.letters } else { 0 };
        let on_mirror = letters.clone().flat_map(move |first| {
            letters.clone().map(move |second| vec![first, second]).chain([vec![first]])
        });
        on_mirror.chain(self.has_mirrors.then(Vec::new)).map(Some).chain([None])
    }

    /// Of the ring u, or of u c u' d for the reverse u' and up to two `centres`.
    fn closed_totals(&self, word: &Open, centres: Option<&[u64]>) -> Result<Vec<i64>> {
        let reversed = |letters: &[u64]| Vec::from_iter(letters.iter().rev().copied());
        let (after, before) = centres.map_or((&[][..], &[][..]), |it| it.split_at(it.len().min(1)));
        let close = |(&inside, tally): (&i64, &Tally)| {
            let overlap = tally.width - 1;
            if word.head.len() < overlap {
                let mirrored = centres.map(|_| reversed(&word.head)).unwrap_or_default();
                let ring = [&word.head, after, &mirrored, before].concat();
                let unrolled = ring.iter().copied().cycle().take(ring.len() + overlap);
                return self.gathered(tally, tally.gather.of_none(), &Vec::from_iter(unrolled));
            }
            let (head, tail) = (&word.head[..overlap], &word.tail[word.tail.len() - overlap..]);
            if centres.is_none() {
                return self.gathered(tally, inside, &[tail, head].concat());
            }
            let both_sides = tally.gather.repeated(inside, 2)?;
            let total =
                self.gathered(tally, both_sides, &[tail, after, &reversed(tail)].concat())?;
            self.gathered(tally, total, &[&reversed(head), before, head].concat())
        };
        word.totals.iter().zip(&self.tallies.all).map(close).collect()
    }

    /// `total` with every window of these letters.
    fn gathered(&self, tally: &Tally, total: i64, letters: &[u64]) -> Result<i64> {
        letters.windows(tally.width).try_fold(total, |total, window| {
            tally.gather.with(total, self.tallies.value(tally, window.iter().copied()), 1)
        })
    }

    fn repeated(&self, totals: &[i64], times: i64) -> Result<Vec<i64>> {
        let tallies = totals.iter().zip(&self.tallies.all);
        tallies.map(|(&total, tally)| tally.gather.repeated(total, times)).collect()
    }
}

fn add<K: Eq + std::hash::Hash>(counts: &mut FxHashMap<K, Int>, key: K, count: &Int) {
    let total = counts.entry(key).or_insert(Int::ZERO);
    *total = &*total + count;
}
