//! Sums over a class in which prefixes that the program cannot tell apart are gone through once.
//!
//! If all loops over the member are tallies that read it at known places, then all that matters of a
//! prefix is the tallies, the letters that are still to be read, and the letters that are unused. And
//! if the letters of a permutation are only compared with each other, just their ranks among the
//! unused ones matter.
//!
//! # Complexity
//! For the permutations of n, polynomial in n if only ranks matter, and otherwise 2^n times that at most.

use arith::failure::Result;
use arith::math::classes::Class;
use arith::num::{Int, ToIndex};
use rustc_hash::FxHashMap;

use super::places::places_read;
use super::program::Program;
use super::simplify::TRUE;
use super::tallies::Tally;
use super::walker::{Avoiding, Walker};
use crate::eval::Layout;
use crate::plan::machine::{Frame, IntExpr, Part, PartRef, Test};
use crate::statement::Fold;

/// The walk calls itself once for each letter.
const LONGEST: i64 = 255;

/// A prefix with no more letters to come is not worth a place in the table.
const FEWEST_TO_COME: usize = 2;

const KEY_BITS: u32 = 256;

/// What matters of a prefix, as a string of bits.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Key([u64; 4]);

#[derive(Default)]
struct KeyWriter {
    key: Key,
    bits: u32,
}

struct Merger<'a> {
    walker: Walker<'a>,
    /// For each length of a prefix, the places from 0 of the letters that are still to be read.
    live: Vec<Vec<usize>>,
    /// Each tally, with its next round at each length of a prefix.
    nexts: Vec<(&'a Tally, Vec<i64>)>,
    /// Whether only the ranks of the letters matter.
    is_ranked: bool,
    /// For each length of a prefix.
    known: Vec<FxHashMap<Key, Int>>,
    bytes: u64,
}

/// `None` if the program is not of this kind, or a member needs the interpreter.
pub fn total(program: &Program, avoiding: Avoiding<'_>, frame: &mut Frame) -> Result<Option<Int>> {
    let is_sum = program.fold == Fold::Sum && program.is_complete;
    if let (Some((avoiders, start)), IntExpr::Constant(each)) = (avoiding, &program.body)
        && is_sum
        && program.test == TRUE
    {
        return Ok(Some(avoiders.count(start) * &Int::Small(*each)));
    }
    let is_of_kind = is_sum && program.spelling.layout == Layout::Flat;
    let Some(live) = is_of_kind.then(|| live_places(program)).flatten() else { return Ok(None) };
    let (walker, known) =
        (Walker::new(program, avoiding, frame), vec![FxHashMap::default(); live.len()]);
    if walker.prefix.mark().is_none() {
        return Ok(None);
    }
    let nexts = |tally: &Tally| {
        let made = |length| tally.waits.iter().take_while(|&&waits| waits <= length).count();
        (0..live.len()).map(|length| tally.first + made(length) as i64).collect()
    };
    let nexts = program.tallies.iter().map(|tally| (tally, nexts(tally))).collect();
    Merger { walker, live, nexts, is_ranked: is_ranked(program), known, bytes: 0 }.total()
}

fn roots(program: &Program) -> [PartRef<'_>; 2] {
    [Part::Test(&program.test), Part::Expr(&program.body)]
}

/// `None` unless the places at which the member is read are known, and some letter is soon done with.
fn live_places(program: &Program) -> Option<Vec<Vec<usize>>> {
    let length = program.class.length().filter(|&length| length <= LONGEST)?.index();
    // For each place, the length of the prefix at which it is last read.
    let mut last_read = vec![0; length];
    let mut note = |place: i64, when: usize| {
        if let Some(last) = last_read.get_mut(place.wrapping_sub(1).index()) {
            *last = when.max(*last);
        }
    };
    for root in roots(program) {
        for place in places_read(root, program.slot, None)? {
            let &IntExpr::Constant(place) = place else { return None };
            note(place, length);
        }
    }
    for tally in &program.tallies {
        let mut when = 0;
        for (places, &waits) in tally.places.as_ref()?.iter().zip(&tally.waits) {
            when = waits.max(when);
            places.iter().for_each(|&place| note(place, when));
        }
    }
    let live = |now| Vec::from_iter((0..now).filter(|&place| last_read[place] > now));
    let live = Vec::from_iter((0..=length).map(live));
    (2 * live[length * 2 / 3].len() <= length * 2 / 3).then_some(live)
}

/// Whether the members are permutations whose letters are only compared with each other.
fn is_ranked(program: &Program) -> bool {
    let is_letter = |expr: &IntExpr| matches!(expr, IntExpr::Member(it) if it[0] == IntExpr::Variable(program.slot));
    let rounds = program.tallies.iter().map(|tally| Part::Expr(&tally.round));
    let uses = |part: PartRef<'_>| match part {
        Part::Test(Test::Compare(_, sides)) if sides.iter().all(is_letter) => -2,
        Part::Expr(expr) => is_letter(expr).into(),
        Part::Test(_) => 0,
    };
    matches!(&program.class, Class::Arrangements(counts) if counts.iter().all(|&it| it == 1))
        && program.tallies.iter().all(|tally| !tally.reads_used)
        && rounds.chain(roots(program)).flat_map(PartRef::walk).map(uses).sum::<i64>() == 0
}

impl KeyWriter {
    /// For a value that has no more bits than `width`, which is below 64.
    #[inline(always)]
    fn bits(&mut self, value: u64, width: u32) -> Option<()> {
        let (word, shift) = ((self.bits / 64).index(), self.bits % 64);
        self.bits += width;
        (self.bits < KEY_BITS).then_some(())?;
        self.key.0[word % 4] |= value << shift;
        if shift + width > 64 {
            self.key.0[(word + 1) % 4] |= value >> (64 - shift);
        }
        Some(())
    }

    /// Elias's gamma code, so that a small number takes few bits, and no code starts with another.
    #[inline(always)]
    fn number(&mut self, value: i64) -> Option<()> {
        let folded = (value << 1 ^ value >> 63).cast_unsigned().checked_add(1)?;
        let width = folded.ilog2();
        (width < 63).then_some(())?;
        self.bits(1 << width, width + 1)?;
        self.bits(folded ^ 1 << width, width)
    }
}

impl Merger<'_> {
    /// Over the members that start with the walker's prefix.
    fn total(&mut self) -> Result<Option<Int>> {
        if self.walker.prefix.is_member() {
            return Ok(self.walker.value().map(|value| value.unwrap_or(0).into()));
        }
        let length = self.walker.prefix.letters().len();
        let key = (length + FEWEST_TO_COME + 1 < self.live.len()).then(|| self.key()).flatten();
        if let Some(known) = key.and_then(|key| self.known[length].get(&key)) {
            return Ok(Some(known.clone()));
        }
        let (mut total, mut from) = (Int::ZERO, i64::MIN);
        self.walker.frame.budget.check()?;
        while let Some(letter) = self.walker.next_letter(from) {
            let part = if self.walker.push(letter) { self.total()? } else { Some(Int::ZERO) };
            let Some(part) = part else { return Ok(None) };
            self.walker.pop();
            (total, from) = (&total + &part, letter + 1);
            if self.walker.visits.is_multiple_of(1 << 10) {
                self.walker.is_over()?;
            }
        }
        // With a full table, the rest is slower but as right.
        let bytes = self.bytes + (4 * size_of::<(Key, Int)>() + total.heap_bytes()) as u64;
        if let Some(key) = key.filter(|_| bytes <= self.walker.frame.budget.memory / 2) {
            self.known[length].insert(key, total.clone());
            self.bytes = bytes;
        }
        Ok(Some(total))
    }

    /// `None` if it does not fit.
    fn key(&self) -> Option<Key> {
        let (prefix, mut writer) = (&self.walker.prefix, KeyWriter::default());
        let (letters, stock) = (prefix.letters(), prefix.stock());
        let live = || self.live[letters.len()].iter().map(|&place| letters[place]);
        if self.is_ranked {
            for letter in live() {
                let unused_below = stock[..letter.index()].iter().sum::<i64>();
                writer
                    .number(unused_below + live().filter(|&other| other < letter).count() as i64)?;
            }
        } else {
            stock
                .iter()
                .copied()
                .chain(live())
                .chain(prefix.mark())
                .try_for_each(|it| writer.number(it))?;
        }
        for (running, (tally, nexts)) in self.walker.frame.tallies.iter().zip(&self.nexts) {
            // A tally that has stopped early may yet read letters that are not in the key.
            (running.next == nexts[letters.len()] || tally.fold.is_none() && running.total != 0)
                .then_some(())?;
            writer.number(if running.total == tally.start().total { 0 } else { running.total })?;
            writer.bits((running.total == tally.start().total).into(), 1)?;
        }
        writer.number(self.walker.state().map_or(0, i64::from))?;
        Some(writer.key)
    }
}
