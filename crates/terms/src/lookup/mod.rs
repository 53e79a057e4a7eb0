//! Finds terms in an index of known sequences, as they are or after a simple transform.
//!
//! The index is text in the form of the server's `stripped`: lines of `A000045 ,0,1,1,2,`. Each way
//! of matching makes a probe of the given terms. One pass over the index compares the probes
//! modulo 2^8, and where that agrees modulo 2^64. Only the matches that will be shown are then
//! checked exactly.

mod block;
mod chance;
mod confirm;
mod probe;
mod scan;
mod transform;

use std::cmp::Reverse;

use arith::error::{Error, Result};
use arith::num::{Int, Term};

use self::confirm::confirm;
use self::probe::Probe;
use self::scan::scan;
pub use self::transform::Transform;
use crate::sequence::Settings;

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
    /// From the first or the second on, these are a transform of the known terms.
    Transformed(usize, Transform),
    /// All terms but one are the same.
    Mistyped,
    /// These are the known terms modulo some number.
    Residues,
    /// The known terms are these modulo some number.
    Reduced,
}

impl Way {
    fn all() -> impl Iterator<Item = Self> {
        use Way::*;
        let transformed = |from| Transform::ALL.map(|transform| Transformed(from, transform));
        [Same, Unsigned, Plus, Times, Summed, Differenced, Bisected, Mistyped, Residues, Reduced]
            .into_iter()
            .chain([0, 1].map(Spread))
            .chain([0, 1].into_iter().flat_map(transformed))
    }
}

pub struct Match {
    pub label: String,
    pub way: Way,
    /// In words, with the shift and any constant.
    pub how: String,
    /// How many terms were compared.
    pub count: usize,
}

/// The best match in each entry, the best first, and whether there are more than `limit`.
pub fn search(
    terms: &[Term],
    indexes: &[&[u8]],
    limit: usize,
    settings: &Settings,
) -> Result<(Vec<Match>, bool)> {
    if terms.len() < FEWEST_TERMS {
        return Err(Error::new(format!("too few terms: a look-up takes at least {FEWEST_TERMS}")));
    }
    let terms = first_terms(terms);
    let probes = Vec::from_iter(Way::all().filter_map(|way| Probe::new(way, &terms)));
    let mut hits = scan(indexes, &probes, settings)?;
    hits.sort_by_cached_key(|hit| {
        (
            probes[hit.probe].way,
            (hit.place.start + hit.place.skipped).div_ceil(SHIFT_STEP),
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

/// For each list, the oldest entry that has its terms, after at most a few others. One pass
/// serves them all. Only the labels that pass `is_wanted` count.
pub fn identify(
    lists: &[&[Term]],
    indexes: &[&[u8]],
    is_wanted: &dyn Fn(&str) -> bool,
    settings: &Settings,
) -> Result<Vec<Option<Match>>> {
    let probe = |(list, terms): (usize, &&[Term])| {
        Some((list, Probe::new(Way::Same, &first_terms(terms))?))
    };
    let (owners, probes): (Vec<_>, Vec<_>) = lists.iter().enumerate().filter_map(probe).unzip();
    let probes = Vec::from_iter(probes.into_iter().map(Probe::whole_and_near));
    let hits = scan(indexes, &probes, settings)?;
    let best = |list: usize| {
        let own = hits.iter().filter(|hit| owners[hit.probe] == list);
        own.filter(|hit| std::str::from_utf8(hit.label()).is_ok_and(is_wanted))
            .filter_map(|hit| confirm(hit, &probes[hit.probe]))
            .min_by_key(|found| (Reverse(found.count.min(CONVINCING_TERMS)), found.label.clone()))
    };
    Ok((0..lists.len()).map(best).collect())
}

fn first_terms(terms: &[Term]) -> Vec<Int> {
    terms.iter().take(MOST_TERMS).map(Int::from).collect()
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
