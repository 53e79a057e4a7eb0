//! The pass over an index, on terms modulo 2^64.

use std::thread;

use arith::num::Int;

use super::Way;

/// The most first terms that a known sequence may lack.
const MOST_SKIPPED: usize = 3;

/// A transform of fewer terms matches too much.
const FEWEST_TRANSFORMED: usize = 5;

/// Where terms are left over, this many have to agree; or half as many, if they have `TELLING_BITS`.
const FEWEST_OVERLAPPING: usize = 8;
const TELLING_BITS: u64 = 40;

/// Terms are plain if so few of them give the rest, by steps that repeat with a short period.
const MOST_IN_PLAIN: usize = 5;
const LONGEST_PERIOD: usize = 3;

/// What to look for, for one way of matching.
pub struct Probe {
    pub way: Way,
    pub terms: Vec<Int>,
    words: Vec<i64>,
    /// How far into an entry it may start.
    reach: usize,
}

pub struct Hit<'a> {
    line: &'a [u8],
    pub probe: usize,
    /// The position in the entry of the probe's first term.
    pub shift: isize,
    pub count: usize,
}

impl<'a> Hit<'a> {
    pub fn label(&self) -> &'a [u8] {
        self.line.split(|&byte| byte == b' ').next().unwrap_or_default()
    }

    pub fn terms(&self) -> &'a [u8] {
        &self.line[self.label().len()..]
    }

    /// How many terms of the entry come before the match.
    pub fn start(&self) -> usize {
        self.shift.max(0).unsigned_abs()
    }

    /// How many terms of the probe come before the match.
    pub fn skipped(&self) -> usize {
        self.shift.min(0).unsigned_abs()
    }
}

impl Probe {
    pub fn new(way: Way, given: &[Int]) -> Option<Self> {
        let terms: Vec<_> = match way {
            Way::Summed => given.windows(2).map(|pair| &pair[1] - &pair[0]).collect(),
            Way::Differenced => given
                .iter()
                .scan(Int::ZERO, |sum, term| {
                    *sum = &*sum + term;
                    Some(sum.clone())
                })
                .collect(),
            Way::Spread(from) => given.iter().skip(from).step_by(2).cloned().collect(),
            _ => given.to_vec(),
        };
        let unit = Int::from(1i128 << 64);
        let words =
            terms.iter().map(|term| term.modulo(&unit).to_u64().unwrap_or(0) as i64).collect();
        // Far into many sequences there is a run that is a straight line.
        let is_straight = terms.windows(3).all(|three| &three[0] + &three[2] == &three[1] * 2);
        let reach = if is_straight && way > Way::Unsigned { MOST_SKIPPED } else { usize::MAX };
        (way <= Way::Unsigned || terms.len() >= FEWEST_TRANSFORMED).then_some(Self {
            way,
            terms,
            words,
            reach,
        })
    }

    pub fn stride(&self) -> usize {
        if self.way == Way::Bisected { 2 } else { 1 }
    }

    /// The shift nearest to 0 at which it matches, and how many terms do.
    fn find(&self, known: &[i64]) -> Option<(isize, usize)> {
        match self.way {
            Way::Unsigned => self.find_by::<1>(known, |ours, theirs, i| {
                ours[i].unsigned_abs() == theirs[i].unsigned_abs()
            }),
            Way::Plus | Way::Differenced => self.find_by::<1>(known, |ours, theirs, i| {
                ours[i].wrapping_sub(theirs[i]) == ours[0].wrapping_sub(theirs[0])
            }),
            Way::Times => self.find_by::<1>(known, |ours, theirs, i| {
                let before = i.saturating_sub(1);
                let is_in_ratio =
                    ours[i].wrapping_mul(theirs[before]) == theirs[i].wrapping_mul(ours[before]);
                // Zeros are in any ratio. Further on, a word of 0 may be a multiple of 2^64.
                is_in_ratio & (i >= FEWEST_OVERLAPPING || (ours[i] == 0) == (theirs[i] == 0))
            }),
            Way::Bisected => self.find_by::<2>(known, |ours, theirs, i| ours[i] == theirs[2 * i]),
            Way::Same | Way::Summed | Way::Spread(_) => {
                self.find_by::<1>(known, |ours, theirs, i| ours[i] == theirs[i])
            }
        }
    }

    #[inline]
    fn find_by<const STRIDE: usize>(
        &self,
        known: &[i64],
        agrees: impl Fn(&[i64], &[i64], usize) -> bool,
    ) -> Option<(isize, usize)> {
        let at = |skipped: usize, start: usize| {
            let (ours, theirs) = (self.words.get(skipped..)?, known.get(start..)?);
            let count = ours.len().min(theirs.len().div_ceil(STRIDE));
            // The first terms of most sequences are alike, so the comparison starts at the end.
            let is_match = (0..count).rev().all(|i| agrees(ours, theirs, i))
                && self.is_enough(skipped, count)
                && self.could_have_differed(skipped, start, count);
            is_match.then_some((start.cast_signed() - skipped.cast_signed(), count))
        };
        // Nearly every start fails on the first three terms, which are tested without a branch.
        let first: [i64; 3] = *self.words.first_chunk()?;
        let may_start = |(_, theirs): &(usize, &[i64])| {
            agrees(&first, theirs, 0) & agrees(&first, theirs, 1) & agrees(&first, theirs, 2)
        };
        let mut starts =
            known.windows(2 * STRIDE + 1).enumerate().skip(1).take(self.reach).filter(may_start);
        (0..=MOST_SKIPPED)
            .find_map(|skipped| at(skipped, 0))
            .or_else(|| starts.find_map(|(start, _)| at(0, start)))
    }

    /// Whether `count` agreeing terms, after `skipped` of the probe, are more than chance.
    fn is_enough(&self, skipped: usize, count: usize) -> bool {
        let bits = || self.terms[skipped..skipped + count].iter().map(Int::bits).sum::<u64>();
        let is_whole =
            skipped + count == self.terms.len() && (skipped == 0 || count > FEWEST_TRANSFORMED);
        let is_long = count >= 3 * FEWEST_OVERLAPPING;
        let is_varied =
            || skipped == 0 && count >= FEWEST_OVERLAPPING && bits() >= 2 * count.min(12) as u64;
        is_whole
            || is_long
            || is_varied()
            || count >= FEWEST_OVERLAPPING / 2 && bits() >= TELLING_BITS
    }

    /// A plain run, such as 1, 1, 1, ... or 5, 6, 7, ..., starts or ends many sequences that have
    /// nothing else in common.
    fn could_have_differed(&self, skipped: usize, start: usize, count: usize) -> bool {
        let overlap = &self.terms[skipped..skipped + count];
        let given = needed(overlap);
        if given > MOST_IN_PLAIN.min(count / 2) {
            return true;
        }
        let (is_direct, is_near) = (self.way <= Way::Unsigned, start <= MOST_SKIPPED);
        if skipped + count == self.terms.len() {
            return is_direct || is_near;
        }
        let is_constant = overlap.windows(2).all(|pair| pair[0] == pair[1]);
        is_near && (is_direct && !is_constant || needed(&self.terms[skipped..]) == given)
    }
}

/// How many of the terms have to be given, if each other one repeats an earlier step. It counts no
/// further than is needed to tell that they are not plain.
fn needed(terms: &[Int]) -> usize {
    let steps = Vec::from_iter(terms.windows(2).map(|pair| &pair[1] - &pair[0]));
    let with_period = |period: usize| {
        let changes = steps.iter().zip(steps.iter().skip(period)).filter(|(a, b)| a != b);
        1 + period + changes.take(MOST_IN_PLAIN).count()
    };
    (1..=LONGEST_PERIOD).map(with_period).min().unwrap_or(terms.len())
}

/// `threads` comes from the context, which gives 1 where the platform has none.
pub fn scan<'a>(index: &'a [u8], probes: &[Probe], threads: usize) -> Vec<Hit<'a>> {
    // Each thread has a part of the index, cut at the end of a line.
    let boundary = |part: usize| {
        if part == 0 {
            return 0;
        }
        let at = index.len() / threads * part;
        match memchr::memchr(b'\n', &index[at..]) {
            Some(more) if part < threads => at + more,
            _ => index.len(),
        }
    };
    let work = |part| move || scan_part(&index[boundary(part)..boundary(part + 1)], probes);
    // The parts borrow the index, which `Context::spawn` would not allow.
    thread::scope(|scope| {
        let start = |part| (part, thread::Builder::new().spawn_scoped(scope, work(part)));
        let others = Vec::from_iter((1..threads).map(start));
        let mut hits = work(0)();
        for (part, worker) in others {
            hits.extend(match worker {
                Ok(worker) => {
                    worker.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause))
                }
                Err(_) => work(part)(),
            });
        }
        hits
    })
}

fn scan_part<'a>(text: &'a [u8], probes: &[Probe]) -> Vec<Hit<'a>> {
    let (mut hits, mut known, mut start) = (Vec::new(), Vec::new(), 0);
    for end in memchr::memchr_iter(b'\n', text).chain([text.len()]) {
        let line = &text[std::mem::replace(&mut start, end + 1)..end];
        let Some(first) = memchr::memchr(b',', line).filter(|_| !line.starts_with(b"#")) else {
            continue;
        };
        read_words(&line[first + 1..], &mut known);
        let found =
            probes.iter().enumerate().filter_map(|(probe, it)| Some((probe, it.find(&known)?)));
        // A second way is kept in case the first is only an accident of the arithmetic.
        hits.extend(found.take(2).map(|(probe, (shift, count))| Hit { line, probe, shift, count }));
    }
    hits
}

/// Each term ends in a comma.
fn read_words(text: &[u8], words: &mut Vec<i64>) {
    words.clear();
    let (mut size, mut is_negative) = (0i64, false);
    for &byte in text {
        match byte {
            b'0'..=b'9' => size = size.wrapping_mul(10).wrapping_add((byte - b'0').into()),
            b',' => {
                words.push(if is_negative { size.wrapping_neg() } else { size });
                (size, is_negative) = (0, false);
            }
            _ => is_negative |= byte == b'-',
        }
    }
}
