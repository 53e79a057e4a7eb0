//! The terms that earlier runs left: in the partial file, and in the file that is to be extended.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Run;
use super::partial::{Found, LedgerFile, open_ledger, own_contents};
use crate::error::{Error, Result};
use crate::format::ledger::{Contents, Label};
use crate::num::{Int, Interruption, Term};
use crate::sequence::{Indices, Listed, Part, Reader, Sequence, Settings, Split};

/// How long the first terms of a b-file are computed again, and then its last.
const SAMPLE_TIME: Duration = Duration::from_millis(300);

/// The file that a run extends.
pub struct Finished {
    path: PathBuf,
    /// Of a b-file. A shard is read as it is needed.
    terms: Option<Listed>,
    pub contents: Contents,
}

impl Finished {
    pub fn bfile(path: &Path, terms: Listed) -> Self {
        Self {
            path: path.into(),
            contents: Contents { terms: terms.count(), ..Contents::default() },
            terms: Some(terms),
        }
    }

    pub fn shard(path: &Path, label: &Label) -> Result<Self> {
        Ok(Self { path: path.into(), terms: None, contents: own_contents(path, label)? })
    }

    pub fn bfile_terms(&self) -> Option<&Listed> {
        self.terms.as_ref()
    }

    /// A b-file does not say whose terms it has, so those that are quick are computed again.
    /// Returns how many.
    pub fn sample(&mut self, sequence: &dyn Sequence, settings: Settings) -> Result<u64> {
        let Some(terms) = self.terms.clone() else { return Ok(0) };
        let first =
            self.recompute(sequence, &terms, terms.indices(), &Part::default(), settings)?;
        let last = *terms.indices().end();
        let Some(term) = Reader::open(&terms, last..=last, settings)?.next().transpose()? else {
            return Ok(first);
        };
        let part = match sequence.split() {
            _ if first == terms.count() => return Ok(first),
            Split::ByIndex | Split::OnlyJumps => Part::default(),
            Split::ByCandidate => {
                let above = Some(Term::from_int(&(&Int::from(&term) + -1)));
                Part { above, at_most: Some(term), ..Part::default() }
            }
            Split::AfterEarlier | Split::Never(_) => return Ok(first),
        };
        Ok(first + self.recompute(sequence, &terms, last..=last, &part, settings)?)
    }

    fn recompute(
        &mut self,
        sequence: &dyn Sequence,
        terms: &Listed,
        indices: Indices,
        part: &Part,
        settings: Settings,
    ) -> Result<u64> {
        let (settings, mut count) =
            (Settings { progress: None, ..settings }.within(SAMPLE_TIME), 0);
        let mut compare = || {
            let mut ours = Reader::watched(sequence, indices.clone(), part, settings)?;
            for (index, theirs) in
                indices.clone().zip(Reader::open(terms, indices.clone(), settings)?)
            {
                settings.budget.check_time()?;
                if ours.next_term()? != Some(&theirs?) {
                    return Err(wrong_term(&self.path, index, "the definition"));
                }
                self.contents.is_probable |= ours.rests_on_probable_primes();
                count += 1;
            }
            Ok(())
        };
        match compare() {
            // The file may well reach further than seqgen does in the time, or at all.
            Err(error) if error.is_out_of_time() || error.is_limit() => Interruption::check(),
            compared => compared,
        }
        .map(|()| count)
    }
}

pub struct Stored {
    partial: Option<(PathBuf, LedgerFile)>,
    finished: Option<(PathBuf, Source)>,
    /// What each of them has in all.
    contents: Vec<Contents>,
}

enum Source {
    BFile(i64, Box<Reader>),
    Shard(Box<LedgerFile>),
}

impl Stored {
    pub fn open(partial: &Found, finished: Option<&Finished>) -> Result<Self> {
        let contents =
            [partial.contents.clone()].into_iter().chain(finished.map(|it| it.contents.clone()));
        let source = |Finished { path, terms, .. }: &Finished| match terms {
            Some(terms) => {
                let reader = Reader::open(terms, terms.indices(), Settings::default())?;
                Ok(Some((path.clone(), Source::BFile(terms.shape().offset, reader.into()))))
            }
            None => Ok(open_ledger(path, u64::MAX)?
                .map(|ledger| (path.clone(), Source::Shard(ledger.into())))),
        };
        let ledger = open_ledger(&partial.path, partial.contents.bytes)?;
        Ok(Self {
            contents: contents.collect(),
            partial: ledger.map(|ledger| (partial.path.clone(), ledger)),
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
            Interruption::check()?;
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
        let Some((path, ledger)) = &mut self.partial else { return Ok(0) };
        for (count, ours) in terms.iter().enumerate() {
            match ledger.next_term()? {
                Some((_, theirs)) if theirs == *ours => {}
                Some((index, _)) => return Err(wrong_term(path, index, "the definition")),
                None => {
                    self.partial = None;
                    return Ok(count);
                }
            }
        }
        Ok(terms.len())
    }

    fn next(&mut self) -> Result<Option<(i64, Term)>> {
        let ours = self.partial.as_mut().map_or(Ok(None), |(_, ledger)| ledger.next_term())?;
        let Some((path, source)) = &mut self.finished else { return Ok(ours) };
        let theirs = match source {
            Source::BFile(next, reader) => {
                let index = std::mem::replace(next, next.wrapping_add(1));
                reader.next_term()?.map(|term| (index, term.clone()))
            }
            Source::Shard(ledger) => ledger.next_term()?,
        };
        match (ours, theirs) {
            (Some(ours), Some(theirs)) if ours != theirs => {
                Err(wrong_term(path, ours.0, "its partial file"))
            }
            (ours, theirs) => Ok(ours.or(theirs)),
        }
    }
}

fn wrong_term(path: &Path, index: i64, other: &str) -> Error {
    Error::mismatch(format!(
        "{} and {other} disagree at a({index}); nothing was changed",
        path.display()
    ))
    .with_help("remove the file that is wrong")
}
