//! Writes a b-file or a shard, and compares each term with the witnesses before it is written.

mod destination;
mod merge;
mod resuming;
mod writing;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use arith::error::{Error, Result};
use engine::family::as_formula;
use serde::Serialize;
use terms::format::checkpoint::{Label, Share};
use terms::sequence::{Shard, Split};

pub use self::merge::MergeRequest;
use super::{Saved, Selection, Workbench};
use crate::catalog::Subject;
use crate::run::Extent;

pub struct Request {
    pub selection: Selection,
    /// What the user called the sequence. A shard records it, and `merge` loads it to find witnesses.
    pub name: Option<String>,
    /// The first index to give the sequence.
    pub renumber: Option<i64>,
    pub destination: Destination,
    /// Whether to go on from the partial file, or to extend the finished one.
    pub resume: bool,
    pub shard: Option<Shard>,
}

pub struct Destination {
    /// A file, or a folder to write into.
    pub path: Option<PathBuf>,
    /// Takes the lines if there is no path.
    pub stream: Box<dyn Write + Send>,
    pub comments: Vec<String>,
    /// Whether to compare the terms with the witnesses.
    pub check: bool,
}

#[derive(Serialize)]
pub struct Report {
    pub path: Option<PathBuf>,
    /// Such as "2/4 of the indices".
    pub shard: Option<String>,
    pub terms: u64,
    /// The terms that were taken from earlier runs; `None` unless this one was resumed.
    pub copied: Option<u64>,
    /// The terms that a list of terms has confirmed; `None` if none was looked for.
    pub checked: Option<u64>,
    /// All the other terms.
    pub unchecked: u64,
    /// If not, the terms come from a file, and so the unchecked ones are not new.
    pub is_computed: bool,
    pub witnesses: Vec<Confirmation>,
    /// The definition's `checks`. A term that only they confirm is still unchecked.
    pub statements: Vec<Confirmation>,
}

#[derive(Serialize)]
pub struct Confirmation {
    pub name: String,
    pub terms: u64,
}

/// Why a run did not finish, and what it has left for the next.
pub struct Unfinished {
    pub error: Error,
    pub saved: Option<Saved>,
}

impl From<Error> for Unfinished {
    fn from(error: Error) -> Self {
        Self { error, saved: None }
    }
}

/// What is to be written, by `bfile` or by `merge`.
struct Order<'a> {
    bench: Workbench<'a>,
    subject: &'a Subject,
    extent: &'a Extent,
    comments: Vec<String>,
    check: bool,
    share: Option<Share>,
    is_resumed: bool,
}

impl Workbench<'_> {
    /// By default 10000 terms.
    pub fn bfile(&self, request: Request) -> Result<Report, Unfinished> {
        let Request { mut selection, name, renumber, destination, resume, shard } = request;
        let share = shard.map(|shard| split(&mut selection, shard)).transpose()?;
        let subject = &self.renumber(selection.subject, renumber)?;
        let sequence = &*subject.sequence;
        let extent = &subject.extent_or(&selection.extent, |extent| {
            // Shards have to end at the same place, so a deadline is no end for them.
            if self.deadline.is_some() && share.is_none() {
                extent.whole(sequence)
            } else {
                extent.usual_bfile(sequence)
            }
        });
        // The name alone would lead `merge` to the unchanged sequence.
        let name = name.filter(|_| subject.unchanged.is_none());
        let label = || {
            Ok(Label {
                sequence: name.unwrap_or_else(|| subject.label()),
                fingerprint: subject.fingerprint(self.settings())?,
                offset: sequence.shape().offset,
                first: *extent.indices(&sequence.shape())?.start(),
                share,
            })
        };
        let Destination { path, stream, comments, check } = destination;
        Order { bench: *self, subject, extent, comments, check, share, is_resumed: resume }
            .run(path, stream, label)
    }
}

/// Gives the selection a generator that can compute one shard, or refuses.
fn split(Selection { subject, extent }: &mut Selection, shard: Shard) -> Result<Share> {
    let refuse =
        |reason: &str| Error::new(format!("{} cannot be split: {reason}", subject.label()));
    let split = subject.sequence.split();
    split.obstacle().map_or(Ok(()), |reason| Err(refuse(reason)))?;
    let formula = subject.is_defined().then(|| as_formula(&*subject.sequence)).flatten();
    let formula = formula.ok_or_else(|| refuse("its terms are only copied"))?;
    let is_of_candidates = split == Split::ByCandidate;
    let has_other_end =
        Extent { max_value: None, ..extent.clone() }.has_end() || extent.from.is_some();
    if is_of_candidates && (extent.max_value.is_none() || has_other_end) {
        return Err(refuse("a shard of a search does not know the indices of its terms")
            .with_help("bound the search with --max-value, and with nothing else"));
    }
    subject.sequence = Arc::new(formula);
    Ok(Share { shard, is_of_candidates })
}
