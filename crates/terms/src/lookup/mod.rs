//! Finds terms in an index of known sequences, as they are or after a simple transform.
//!
//! The index is text in the form of the server's `stripped`: lines of `A000045 ,0,1,1,2,`. One pass
//! compares modulo 2^64, and only the matches that will be shown are then checked exactly.

mod scan;

use std::cmp::Reverse;

use arith::error::{Error, Result};
use arith::num::{Int, Ratio, Term};

use self::scan::{Hit, Probe};
use crate::text::counted;

/// The server's files of all terms and of all names, as the cache has them.
pub const INDEX_FILES: [&str; 2] = ["stripped", "names"];

const FEWEST_TERMS: usize = 3;

/// No entry has many more.
pub const MOST_TERMS: usize = 200;

/// In the ranking, shifts count in steps of this size.
const SHIFT_STEP: usize = 4;

/// Past so many terms, a longer entry is no better a match than an older one.
const CONVINCING_TERMS: usize = 24;

/// How the terms come from a known sequence, the most telling first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    Same,
    Unsigned,
    Plus,
    Times,
    /// The known terms are the differences of these.
    Summed,
    Differenced,
    /// These are every other known term.
    Bisected,
    /// The known terms are every other one of these, from the first or the second.
    Spread(usize),
}

const WAYS: [Way; 9] = {
    use Way::*;
    [Same, Unsigned, Plus, Times, Summed, Differenced, Bisected, Spread(0), Spread(1)]
};

pub struct Match {
    pub label: String,
    pub way: Way,
    /// In words, with the shift and any constant.
    pub how: String,
    /// How many terms agree.
    pub count: usize,
}

/// The best match in each entry, the best first, and whether there are more than `limit`.
pub fn search(
    terms: &[Term],
    indexes: &[&[u8]],
    limit: usize,
    threads: usize,
) -> Result<(Vec<Match>, bool)> {
    if terms.len() < FEWEST_TERMS {
        return Err(Error::new(format!("too few terms: a look-up takes at least {FEWEST_TERMS}")));
    }
    let terms = Vec::from_iter(terms.iter().take(MOST_TERMS).map(Int::from));
    let probes = Vec::from_iter(WAYS.into_iter().filter_map(|way| Probe::new(way, &terms)));
    let mut hits =
        Vec::from_iter(indexes.iter().flat_map(|index| scan::scan(index, &probes, threads)));
    hits.sort_by_key(|hit| {
        (
            probes[hit.probe].way,
            hit.shift.unsigned_abs().div_ceil(SHIFT_STEP),
            Reverse(hit.count.min(CONVINCING_TERMS)),
            hit.label(),
        )
    });
    let mut matches = Vec::<Match>::new();
    for hit in hits {
        let is_new = matches.iter().all(|found| found.label.as_bytes() != hit.label());
        matches.extend(is_new.then(|| confirm(&hit, &probes[hit.probe])).flatten());
        if matches.len() > limit {
            matches.pop();
            return Ok((matches, true));
        }
    }
    Ok((matches, false))
}

fn confirm(hit: &Hit<'_>, probe: &Probe) -> Option<Match> {
    let known =
        std::str::from_utf8(hit.terms()).ok()?.split(',').filter(|item| !item.trim().is_empty());
    let known = known
        .map(|item| item.trim().parse().ok().map(|term: Term| Int::from(&term)))
        .collect::<Option<Vec<_>>>()?;
    let ours = probe.terms.iter().skip(hit.skipped());
    let theirs = known.iter().skip(hit.start()).step_by(probe.stride());
    let pairs = Vec::from_iter(ours.zip(theirs));
    let all =
        |holds: &dyn Fn(&Int, &Int) -> bool| pairs.iter().all(|(ours, theirs)| holds(ours, theirs));
    let added = pairs.first().map(|&(ours, theirs)| ours - theirs)?;
    let (holds, how) = match probe.way {
        Way::Same => (all(&|a, b| a == b), "the same terms".into()),
        Way::Unsigned => (all(&|a, b| a.abs() == b.abs()), "the same terms without signs".into()),
        Way::Plus => (
            all(&|a, b| a - b == added),
            format!(
                "its terms {} {:#}",
                if added.is_negative() { "minus" } else { "plus" },
                added.abs()
            ),
        ),
        Way::Times => {
            let (top, bottom) = pairs.iter().find(|(_, theirs)| !theirs.is(0))?;
            let factor = Ratio::new(top, bottom).ok()?;
            (
                !top.is(0) && all(&|a, b| a * *bottom == b * *top),
                format!("its terms times {factor:#}"),
            )
        }
        Way::Summed => (all(&|a, b| a == b), "its partial sums".into()),
        Way::Differenced => (all(&|a, b| a - b == added), "its first differences".into()),
        Way::Bisected => (all(&|a, b| a == b), "a bisection of it".into()),
        Way::Spread(from) => (
            all(&|a, b| a == b),
            format!("it is a bisection, from the {} term", ["first", "second"][from]),
        ),
    };
    let shift = match (hit.start() as u64, hit.skipped() as u64) {
        (0, 0) => String::new(),
        (0, skipped) => format!("; it starts {} later", counted(skipped, "term")),
        (start, _) => format!("; it starts {} earlier", counted(start, "term")),
    };
    let ending = if hit.skipped() + pairs.len() < probe.terms.len() {
        ", as far as its terms go"
    } else {
        ""
    };
    let label = String::from_utf8_lossy(hit.label()).into_owned();
    holds.then(|| Match { label, way: probe.way, how: how + ending + &shift, count: pairs.len() })
}

/// One line of an index.
pub fn index_line(label: &str, terms: &[Term]) -> String {
    let terms = Vec::from_iter(terms.iter().take(MOST_TERMS).map(Term::to_string)).join(",");
    format!("{} ,{terms},\n", label.replace(char::is_whitespace, "_"))
}

/// From text in the form of the server's `names`.
pub fn name_in(names: &[u8], label: &str) -> Option<String> {
    let opening = format!("\n{label} ");
    let start = match names.starts_with(&opening.as_bytes()[1..]) {
        true => opening.len() - 1,
        false => memchr::memmem::find(names, opening.as_bytes())? + opening.len(),
    };
    let line = names[start..].split(|&byte| byte == b'\n').next()?;
    Some(String::from_utf8_lossy(line).trim().into())
}

/// Whether the first line after the comments is an entry's.
pub fn is_index(text: &[u8]) -> bool {
    let first = text
        .split(|&byte| byte == b'\n')
        .find(|line| !line.starts_with(b"#") && !line.trim_ascii().is_empty());
    let Some([b'A', number @ ..]) = first else { return false };
    number.iter().take_while(|byte| byte.is_ascii_digit()).count() >= 6
}
