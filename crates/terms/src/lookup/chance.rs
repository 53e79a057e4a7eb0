//! Tells a match from an accident. Among 400000 entries, at every shift and in every way, a few
//! small terms match by chance, and so does a plain run of any length.

use arith::num::Int;

use super::Way;
use super::probe::{FEWEST_TRANSFORMED, NEAR, Place, Probe};

/// Where terms are left over, this many have to agree; or half as many, if they have `TELLING_BITS`.
pub const FEWEST_OVERLAPPING: usize = 8;
const TELLING_BITS: u64 = 40;

const FEWEST_WITH_SLIP: usize = 7;

/// What the terms of a loose match need in all: near the start of an entry, and further on.
const NEAR_BITS: u64 = 24;
const FAR_BITS: u64 = 32;

/// The same for residues, which are as good as random: 2^22 alignments are tried.
const RESIDUE_BITS: f64 = 28.0;

/// Terms are plain if so few of them give the rest, by steps that repeat with a short period.
const MOST_IN_PLAIN: usize = 5;
const LONGEST_PERIOD: usize = 3;

/// Whether `count` matching terms at this place are more than chance.
pub fn is_telling(probe: &Probe, place: Place, count: usize) -> bool {
    let overlap = place.skipped..place.skipped + count;
    let is_unplain = |terms| could_have_differed(probe.way, terms, place, count);
    let is_near = place.start <= NEAR;
    let sizes =
        |terms: &[Int]| Vec::from_iter(terms[overlap.clone()].iter().map(|it| it.bits().max(1)));
    let has_bits = |terms, spare: u64| {
        sizes(terms).iter().sum::<u64>() >= spare + if is_near { NEAR_BITS } else { FAR_BITS }
    };
    let Probe { way, terms, given, .. } = probe;
    is_enough(terms, place.skipped, count)
        && match way {
            Way::Same | Way::Unsigned => is_unplain(terms),
            Way::Plus | Way::Times | Way::Summed | Way::Differenced | Way::Bisected => {
                (is_near || has_bits(terms, 0) && has_bits(given, 0)) && is_unplain(terms)
            }
            Way::Spread(_) => has_bits(terms, 0) && is_unplain(terms),
            Way::Transformed(..) => {
                count > FEWEST_TRANSFORMED
                    && has_bits(given, 0)
                    && is_unplain(terms)
                    && is_unplain(given)
            }
            Way::Mistyped => {
                count >= FEWEST_WITH_SLIP
                    && has_bits(terms, sizes(terms).into_iter().max().unwrap_or(0))
                    && !is_plain(&terms[overlap.clone()])
            }
            // `are_telling_residues` decides, once the modulus is known.
            Way::Residues | Way::Reduced => true,
        }
}

/// `reduced` of the terms differ from their residues, and one of those has given the modulus.
pub fn are_telling_residues(way: Way, residues: &[Int], reduced: usize, modulus: &Int) -> bool {
    let is_much = |terms: usize| terms as f64 * modulus.log2() >= RESIDUE_BITS;
    // Many sequences have periodic residues, and the OEIS has most short periods.
    let is_rare = || is_much(needed(residues, residues.len() / 2, usize::MAX));
    reduced >= FEWEST_OVERLAPPING / 2
        && is_much(reduced - 1)
        && !is_plain(residues)
        && (way == Way::Residues || is_rare())
}

pub fn is_plain(terms: &[Int]) -> bool {
    needed_if_plain(terms) <= MOST_IN_PLAIN.min(terms.len() / 2)
}

fn is_enough(terms: &[Int], skipped: usize, count: usize) -> bool {
    let bits = || terms[skipped..skipped + count].iter().map(Int::bits).sum::<u64>();
    let is_whole = skipped + count == terms.len() && (skipped == 0 || count > FEWEST_TRANSFORMED);
    let is_long = count >= 3 * FEWEST_OVERLAPPING;
    let is_varied =
        || skipped == 0 && count >= FEWEST_OVERLAPPING && bits() >= 2 * count.min(12) as u64;
    is_whole || is_long || is_varied() || count >= FEWEST_OVERLAPPING / 2 && bits() >= TELLING_BITS
}

/// A plain run, such as 1, 1, 1, ... or 5, 6, 7, ..., starts or ends many sequences that have
/// nothing else in common.
fn could_have_differed(way: Way, terms: &[Int], place: Place, count: usize) -> bool {
    let (rest, is_direct, is_near) =
        (&terms[place.skipped..], way <= Way::Unsigned, place.start <= NEAR);
    let overlap = &rest[..count];
    if count == rest.len() && (is_direct || is_near) || !is_plain(overlap) {
        return true;
    }
    let is_constant = overlap.windows(2).all(|pair| pair[0] == pair[1]);
    is_near && (is_direct && !is_constant || needed_if_plain(rest) == needed_if_plain(overlap))
}

fn needed_if_plain(terms: &[Int]) -> usize {
    needed(terms, LONGEST_PERIOD, MOST_IN_PLAIN)
}

/// How many of the terms have to be given, if each other one repeats an earlier step. It counts no
/// more than `most_changes` of those that break the pattern.
fn needed(terms: &[Int], longest_period: usize, most_changes: usize) -> usize {
    let steps = Vec::from_iter(terms.windows(2).map(|pair| &pair[1] - &pair[0]));
    let with_period = |period: usize| {
        let changes = steps.iter().zip(steps.iter().skip(period)).filter(|(a, b)| a != b);
        1 + period + changes.take(most_changes).count()
    };
    (1..=longest_period).map(with_period).min().unwrap_or(terms.len())
}
