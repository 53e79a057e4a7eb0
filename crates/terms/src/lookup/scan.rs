//! The pass over an index.

use std::array;

use arith::context::Context;
use arith::failure::Result;

use super::Way;
use super::block::Block;
use super::probe::{NEAR, Place, Probe};
use crate::sequence::Settings;

/// The low bytes of the first terms of a match. Few places pass on those by chance.
type Window = [u8; 4];

pub struct Hit<'a> {
    line: &'a [u8],
    pub probe: usize,
    pub place: Place,
    pub count: usize,
}

impl<'a> Hit<'a> {
    pub fn label(&self) -> &'a [u8] {
        self.line.split(|&byte| byte == b' ').next().unwrap_or_default()
    }

    pub fn terms(&self) -> &'a [u8] {
        &self.line[self.label().len()..]
    }
}

pub fn scan<'a>(
    indexes: &[&'a [u8]],
    probes: &[Probe],
    settings: &Settings,
) -> Result<Vec<Hit<'a>>> {
    let mut hits = Vec::new();
    for index in indexes {
        hits.extend(scan_on(settings.threads(), index, probes, settings.context())?);
    }
    Ok(hits)
}

/// Each thread has a part of the text, cut at the end of a line.
fn scan_on<'a>(
    threads: usize,
    text: &'a [u8],
    probes: &[Probe],
    context: &Context,
) -> Result<Vec<Hit<'a>>> {
    let half = threads / 2;
    let at = text.len() / threads * half;
    let Some(more) = memchr::memchr(b'\n', &text[at..]).filter(|_| half > 0) else {
        return Ok(scan_part(text, probes));
    };
    let (first, second) = text.split_at(at + more);
    let (mut hits, later) = context.join(
        || scan_on(half, first, probes, context),
        || scan_on(threads - half, second, probes, context),
    )?;
    hits.extend(later);
    Ok(hits)
}

fn scan_part<'a>(mut text: &'a [u8], probes: &[Probe]) -> Vec<Hit<'a>> {
    let mut pass = Pass::default();
    while !text.is_empty() {
        text = pass.block.read(text);
        probes.iter().enumerate().for_each(|(number, probe)| pass.look_for(number, probe));
    }
    pass.hits
}

#[derive(Default)]
struct Pass<'a> {
    block: Block<'a>,
    hits: Vec<Hit<'a>>,
    /// Where the probe may match: the number of a line, and the place. The nearest come first.
    candidates: Vec<(usize, Place)>,
    /// For each line or each term of the block, 0 if the probe may start there.
    misfits: Vec<u8>,
}

impl Pass<'_> {
    /// Notes one hit for each line that has any.
    fn look_for(&mut self, number: usize, probe: &Probe) {
        match probe.way {
            Way::Unsigned => {
                self.sift(probe, |a, b| any(|i| (a[i] ^ b[i]).min(a[i].wrapping_add(b[i]))))
            }
            Way::Times => self.sift(probe, |a, b| {
                any(|i| a[i].wrapping_mul(b[(i + 1) % 4]) ^ b[i].wrapping_mul(a[(i + 1) % 4]))
            }),
            Way::Mistyped => self.sift(probe, |a, b| {
                let differs = |i: usize| u8::from(a[i] != b[i]);
                (differs(0) + differs(1) + differs(2) + differs(3)).saturating_sub(1)
            }),
            Way::Residues | Way::Reduced => self.sift_residues(probe),
            // The steps agree, and for most ways the first terms too.
            way => {
                let first = if matches!(way, Way::Plus | Way::Differenced) { 0 } else { u8::MAX };
                self.sift(probe, |a, b| {
                    let added = a[0].wrapping_sub(b[0]);
                    any(|i| a[i].wrapping_sub(b[i]) ^ added) | added & first
                })
            }
        }
        let mut has_hit = vec![false; self.block.lines.len()];
        for (at, place) in self.candidates.drain(..) {
            let line = &self.block.lines[at];
            if !has_hit[at]
                && let Some(count) = probe.compare(self.block.words(line), place)
            {
                has_hit[at] = true;
                self.hits.push(Hit { line: line.text, probe: number, place, count });
            }
        }
    }

    /// The candidates are the places where the `misfit` of the probe's window and the entry's is 0.
    fn sift(&mut self, probe: &Probe, misfit: impl Fn(Window, Window) -> u8) {
        let Self { block, candidates, misfits, .. } = self;
        // The shortest probes have a term too few for a window, and their last stands in for it.
        let last = probe.words.len() - 1;
        let ours = |skipped: usize| array::from_fn(|i| probe.words[last.min(skipped + i)] as u8);
        let steps: [usize; 4] = array::from_fn(|i| last.min(i) * probe.stride());
        // With no branch in it, this loop takes 16 places at a time.
        let measure = |misfits: &mut Vec<u8>, ours: Window, [a, b, c, d]: [&[u8]; 4]| {
            let windows = a.iter().zip(b).zip(c.iter().zip(d));
            misfits.clear();
            misfits.extend(windows.map(|((&a, &b), (&c, &d))| misfit(ours, [a, b, c, d])));
        };
        for place in probe.near_places() {
            measure(misfits, ours(place.skipped), steps.map(|it| block.column(place.start + it)));
            candidates.extend(memchr::memchr_iter(0, misfits).map(|at| (at, place)));
        }
        if !probe.may_start_far {
            return;
        }
        measure(misfits, ours(0), steps.map(|it| block.shifted(it)));
        let mut at = 0;
        for first in memchr::memchr_iter(0, misfits) {
            while block.lines[at].terms.end <= first {
                at += 1;
            }
            let start = first - block.lines[at].terms.start;
            if start > NEAR {
                candidates.push((at, Place { skipped: 0, start }));
            }
        }
    }

    /// Low bytes say nothing of residues.
    fn sift_residues(&mut self, probe: &Probe) {
        for (at, line) in self.block.lines.iter().enumerate() {
            let Some(bound) = probe.greatest_residue(line) else { continue };
            let known = self.block.words(line);
            let places = probe.near_places().filter(|&it| probe.modulus_exceeds(bound, known, it));
            self.candidates.extend(places.map(|place| (at, place)));
        }
    }
}

/// The bits that any place of a window has.
fn any(bits: impl Fn(usize) -> u8) -> u8 {
    bits(0) | bits(1) | bits(2) | bits(3)
}
