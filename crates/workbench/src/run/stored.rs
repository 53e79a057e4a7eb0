//! The terms that earlier runs left: in the partial file, and in the file that is to be extended.

use std::path::{Path, PathBuf};

use arith::error::{Error, Result};
use arith::num::Term;
use terms::format::checkpoint::Contents;
use terms::sequence::{Reader, Sequence, Settings};
use terms::text::quoted;

use super::partial::{CheckpointFile, Found, open_checkpoint};
use super::{Finished, Run};

pub struct Stored {
    partial: Option<(PathBuf, CheckpointFile)>,
    finished: Option<(PathBuf, Source)>,
    /// What each of them has in all.
    contents: Vec<Contents>,
}

enum Source {
    BFile(i64, Box<Reader>),
    Shard(Box<CheckpointFile>),
}

impl Stored {
    pub fn open(partial: &Found, finished: Option<&Finished>, settings: &Settings) -> Result<Self> {
        let contents =
            [partial.contents.clone()].into_iter().chain(finished.map(|it| it.contents.clone()));
        let source = |finished: &Finished| {
            let source = match (&finished.terms, partial.label.share) {
                (Some(terms), _) => {
                    let reader = Reader::open(terms, terms.indices(), settings.clone())?;
                    Some(Source::BFile(terms.shape().offset, reader.into()))
                }
                (None, Some(_)) => open_checkpoint(&finished.path)?
                    .map(|checkpoint| Source::Shard(checkpoint.into())),
                (None, None) => None,
            };
            Ok(source.map(|source| (finished.path.clone(), source)))
        };
        let checkpoint = partial.open()?;
        Ok(Self {
            contents: contents.collect(),
            partial: checkpoint.map(|checkpoint| (partial.path.clone(), checkpoint)),
            finished: finished.map_or(Ok::<_, Error>(None), source)?,
        })
    }

    /// Hands the stored terms that are within the extent to the run, and to `sink`.
    pub fn copy_into(
        mut self,
        run: &mut Run<'_>,
        mut sink: impl FnMut(i64, &Term, bool) -> Result<()>,
    ) -> Result<()> {
        run.rests_on_probable_primes = self.contents.iter().any(|contents| contents.is_probable);
        while let Some((index, term)) = self.next()? {
            run.settings.context().check()?;
            if !run.copy(index, &term)? {
                return Ok(());
            }
            sink(index, &term, run.rests_on_probable_primes)?;
        }
        let count = run.count;
        let searches = self.contents.into_iter().filter(|contents| contents.terms == count);
        searches
            .filter_map(|contents| contents.none_up_to)
            .for_each(|candidate| run.pass_over(candidate));
        Ok(())
    }

    /// Holds the next terms of the partial file against these. Returns how many it has.
    pub fn compare(&mut self, terms: &[Term]) -> Result<usize> {
        let Some((path, checkpoint)) = &mut self.partial else { return Ok(0) };
        for (count, ours) in terms.iter().enumerate() {
            match checkpoint.next_term()? {
                Some((_, theirs)) if theirs == *ours => {}
                Some((index, theirs)) => {
                    return Err(wrong_term(path, index, &theirs, "the definition", Some(ours)));
                }
                None => {
                    self.partial = None;
                    return Ok(count);
                }
            }
        }
        Ok(terms.len())
    }

    fn next(&mut self) -> Result<Option<(i64, Term)>> {
        let ours =
            self.partial.as_mut().map_or(Ok(None), |(_, checkpoint)| checkpoint.next_term())?;
        let Some((path, source)) = &mut self.finished else { return Ok(ours) };
        let theirs = match source {
            Source::BFile(next, reader) => {
                let index = std::mem::replace(next, next.wrapping_add(1));
                reader.next_term()?.map(|term| (index, term.clone()))
            }
            Source::Shard(checkpoint) => checkpoint.next_term()?,
        };
        match (ours, theirs) {
            (Some(ours), Some(theirs)) if ours != theirs => {
                Err(wrong_term(path, ours.0, &theirs.1, "its partial file", Some(&ours.1)))
            }
            (ours, theirs) => Ok(ours.or(theirs)),
        }
    }
}

pub(super) fn wrong_term(
    path: &Path,
    index: i64,
    stored: &Term,
    other: &str,
    others: Option<&Term>,
) -> Error {
    let shown = |term: &Term| quoted(&term.to_string());
    let values = format!("{} against {}", shown(stored), others.map_or("none".into(), shown));
    Error::mismatch(format!(
        "{} and {other} disagree at a({index}): {values}; nothing was changed",
        path.display()
    ))
    .with_help("if the file is wrong, remove it, or cut it before that term")
}
