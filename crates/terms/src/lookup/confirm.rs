//! Checks a hit on the exact terms, and says how it matches.

use std::cmp::Ordering;

use arith::num::{Int, Ratio, Term};

use super::probe::{Place, Probe};
use super::scan::Hit;
use super::{Match, Way, chance};
use crate::text::counted;

const AFTER_FIRST: &str = "after the first term, ";

/// A term of the probe, and the entry's.
type Pair<'a> = (&'a Int, &'a Int);

pub fn confirm(hit: &Hit<'_>, probe: &Probe) -> Option<Match> {
    let known =
        std::str::from_utf8(hit.terms()).ok()?.split(',').filter(|item| !item.trim().is_empty());
    let known = known
        .map(|item| item.trim().parse().ok().map(|term: Term| Int::from(&term)))
        .collect::<Option<Vec<_>>>()?;
    let Place { skipped, start } = hit.place;
    let theirs = known.iter().skip(start).step_by(probe.stride());
    let pairs = Vec::from_iter(probe.terms.iter().skip(skipped).zip(theirs));
    let how = relation(probe, hit.place, &known, &pairs)?;
    let ending =
        if skipped + pairs.len() < probe.terms.len() { ", as far as its terms go" } else { "" };
    let earlier = start as i64 - skipped as i64;
    let earlier = match probe.way {
        Way::Transformed(..) => 0,
        // The probe has a term less than was given, or one more than it compares.
        Way::Summed => earlier - 1,
        Way::Differenced if !misses_first(probe, hit.place, &known) => earlier - 1,
        _ => earlier,
    };
    let shift = match earlier {
        0 => String::new(),
        ..0 => format!("; it starts {} later", counted(earlier.unsigned_abs(), "term")),
        _ => format!("; it starts {} earlier", counted(earlier.unsigned_abs(), "term")),
    };
    let label = String::from_utf8_lossy(hit.label()).into_owned();
    Some(Match { label, way: probe.way, how: how + ending + &shift, count: pairs.len() })
}

/// `None` if it does not hold.
fn relation(probe: &Probe, place: Place, known: &[Int], pairs: &[Pair<'_>]) -> Option<String> {
    let if_all = |holds: &dyn Fn(&Int, &Int) -> bool, how: &str| {
        pairs.iter().all(|(ours, theirs)| holds(ours, theirs)).then(|| how.to_owned())
    };
    let if_same = |how: &str| if_all(&|a, b| a == b, how);
    let added = pairs.first().map(|&(ours, theirs)| ours - theirs)?;
    match probe.way {
        Way::Same => if_same("the same terms"),
        Way::Unsigned => if_all(&|a, b| a.abs() == b.abs(), "the same terms without signs"),
        Way::Plus => if_all(&|a, b| a - b == added, &format!("its terms{}", plus(&added))),
        Way::Times => {
            let (top, bottom) = pairs.iter().find(|(_, theirs)| !theirs.is(0))?;
            let factor = Ratio::new(top, bottom).ok().filter(|factor| !factor.is_zero())?;
            if_all(&|a, b| a * *bottom == b * *top, &format!("its terms times {factor:#}"))
        }
        Way::Summed => {
            let before = known.iter().take(place.start);
            let added = before.fold(probe.given[place.skipped].clone(), |rest, term| &rest - term);
            if_same(&format!("its partial sums{}", plus(&added)))
        }
        Way::Differenced => {
            let opening = if misses_first(probe, place, known) { AFTER_FIRST } else { "" };
            if_all(&|a, b| a - b == added, &format!("{opening}its first differences"))
        }
        Way::Bisected => if_same("a bisection of it"),
        Way::Spread(from) => {
            if_same(&format!("it is a bisection, from the {} term", ["first", "second"][from]))
        }
        Way::Transformed(from, transform) => {
            // A shift would change every term of a transform, so it belongs to what is transformed.
            let operand = match (&probe.terms[..place.skipped], place.start) {
                ([], 0) => "its terms".into(),
                ([], start) => format!("its terms from the {} on", ordinal(start + 1)),
                ([first, ..], _) => format!("{first:#} followed by its terms"),
            };
            let opening = ["", AFTER_FIRST][from];
            if_same(&format!("{opening}the {} transform of {operand}", transform.name()))
        }
        Way::Mistyped => {
            let mut slips = (place.skipped + 1..).zip(pairs).filter(|(_, (a, b))| a != b);
            let (at, (ours, theirs)) = slips.next().filter(|_| slips.next().is_none())?;
            Some(format!("the same terms, if the {} is {theirs:#} and not {ours:#}", ordinal(at)))
        }
        Way::Residues => Some(format!("its terms modulo {:#}", modulus(probe.way, pairs)?)),
        Way::Reduced => Some(format!("it is these terms modulo {:#}", modulus(probe.way, pairs)?)),
    }
}

/// Whether the entry has a difference for the first given term, but another one. The partial sums of
/// the probe cannot tell.
fn misses_first(probe: &Probe, place: Place, known: &[Int]) -> bool {
    matches!(known.get(..=place.start), Some([.., a, b]) if b - a != probe.given[0])
}

fn plus(added: &Int) -> String {
    match added.sign() {
        Ordering::Less => format!(" minus {:#}", added.abs()),
        Ordering::Equal => String::new(),
        Ordering::Greater => format!(" plus {added:#}"),
    }
}

/// The greatest that fits.
fn modulus(way: Way, pairs: &[Pair<'_>]) -> Option<Int> {
    let modulus = pairs.iter().fold(Int::ZERO, |modulus, &(a, b)| modulus.gcd(&(a - b)));
    let residue =
        |&(ours, theirs): &Pair<'_>| Int::clone(if way == Way::Residues { ours } else { theirs });
    let residues = Vec::from_iter(pairs.iter().map(residue));
    let reduced = pairs.iter().filter(|(a, b)| a != b).count();
    let fits = residues.iter().all(|residue| !residue.is_negative() && *residue < modulus);
    (fits && chance::are_telling_residues(way, &residues, reduced, &modulus)).then_some(modulus)
}

fn ordinal(number: usize) -> String {
    let suffix = match (number / 10 % 10, number % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, _) => "rd",
    };
    format!("{number}{suffix}")
}
