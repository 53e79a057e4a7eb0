//! What a run takes from earlier ones, and what it says of that.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::console;
use super::watch::Watched;
use super::writing::Writing;
use crate::catalog::{File, Protected, Witnesses};
use crate::compare::{Role, Tally};
use crate::error::{Error, Result};
use crate::format::ledger::Label;
use crate::num::Term;
use crate::run::{self, Finished, Run, Sink, Stored};
use crate::sequence::{Indices, Sequence};
use crate::text::counted;

#[derive(Default)]
pub struct Resuming {
    /// The file that is extended.
    finished: Option<(PathBuf, Finished)>,
    stored: Option<Stored>,
    is_resumed: bool,
    /// If not, the stored terms are computed again, and have to agree.
    skips: bool,
    /// The `--comment`s of the run.
    comments: Vec<String>,
    pub copied: u64,
}

impl Resuming {
    pub fn find(
        writing: &Writing<'_>,
        sink: &Watched<Sink>,
        can_skip: bool,
        wanted: &Indices,
    ) -> Result<Self> {
        let Some(found) = sink.lock().partial.as_ref().map(|partial| partial.found.clone()) else {
            return Ok(Self::default());
        };
        let (is_resumed, skips) = (writing.is_resumed, writing.is_resumed && can_skip);
        let is_there = is_resumed && found.target.exists();
        let mut finished = is_there
            .then(|| finished(writing, &found.target, &found.label, wanted))
            .transpose()?
            .flatten();
        let (partial, terms) = (found.path.display(), counted(found.contents.terms, "term"));
        match (is_resumed, found.contents.bytes > 0) {
            (true, true) => {
                console::note(format_args!("going on from {partial}, which has {terms}"))
            }
            (false, true) => console::note(format_args!(
                "{partial} has {terms}; without --resume they are computed again"
            )),
            (true, false) if finished.is_none() => {
                console::note("there is nothing to resume, so the run starts at its first term")
            }
            _ => {}
        }
        if let Some(finished) = &mut finished {
            let (file, terms) = (found.target.display(), counted(finished.contents.terms, "term"));
            match skips
                .then(|| finished.sample(&*writing.subject.sequence, writing.catalog.settings))
                .transpose()?
            {
                Some(count @ 1..) => console::note(format_args!(
                    "extending {file}; {count} of its {terms} were computed again, and agree"
                )),
                _ => console::note(format_args!("extending {file}, which has {terms}")),
            }
        }
        let stored = Some(Stored::open(&found, finished.as_ref().filter(|_| skips))?);
        let (finished, comments) =
            (finished.map(|it| (found.target, it)), writing.destination.comment.clone());
        Ok(Self { finished, stored, is_resumed, skips, comments, copied: 0 })
    }

    pub fn protected(&self) -> Option<Protected> {
        let (path, finished) = self.finished.as_ref()?;
        Some(Protected::new(File::Disk(path.clone()), finished.bfile_terms()?.indices()))
    }

    /// The file that is extended is no witness of what is copied from it, but it is one of what is
    /// computed again.
    pub fn adjust(&self, witnesses: &mut Witnesses) {
        let Some((path, finished)) = &self.finished else { return };
        let file = File::Disk(path.clone());
        witnesses.found.retain(|witness| !File::Disk(witness.place.clone().into()).is_same(&file));
        let terms = finished.bfile_terms().filter(|_| !self.skips);
        witnesses
            .found
            .extend(terms.map(|terms| file.witness(Role::BFile, Arc::new(terms.clone()))));
    }

    /// Takes over the stored terms, if the run can go on after them.
    pub fn copy(
        &mut self,
        run: &mut Run<'_>,
        tally: &mut Tally,
        sink: &Watched<Sink>,
    ) -> Result<()> {
        let Some(stored) = self.stored.take_if(|_| self.skips) else { return Ok(()) };
        stored.copy_into(run, |index, term, is_probable| {
            let term = std::slice::from_ref(term);
            if let Some(witness) = tally.dissenter(index, term)? {
                return Err(Error::mismatch(format!(
                    "the stored a({index}) disagrees with {witness}; nothing was changed"
                )));
            }
            sink.lock().take(index, term, is_probable)
        })?;
        self.copied = run.count;
        tell_agreement(tally);
        Ok(())
    }

    /// Whether the witnesses agree with these, the next terms that were computed. A partial file
    /// that does not is an error.
    pub fn agrees(&mut self, tally: &mut Tally, first: i64, terms: &[Term]) -> Result<bool> {
        let old = self.stored.as_mut().map_or(Ok(0), |stored| stored.compare(terms))?;
        if old == 0 || !self.is_resumed {
            return tally.agrees(first, terms);
        }
        // They are this run's own, so they count as copied whoever agrees.
        let agrees = tally.agrees(first, &terms[..old])?;
        self.copied += old as u64;
        tally.restart();
        Ok(agrees && (old == terms.len() || tally.agrees(first + old as i64, &terms[old..])?))
    }

    /// Sees to it that a file of `count` terms can take the place of the one that is extended.
    pub fn before_replacing(&self, count: u64) -> Result<()> {
        let Some((path, finished)) = &self.finished else { return Ok(()) };
        if count < finished.contents.terms {
            return Err(Error::new(format!(
                "{} has more terms; replacing it would lose some",
                path.display()
            )));
        }
        if finished.bfile_terms().is_some() && self.drops_comments(path) {
            let copy = run::keep_copy(path)?;
            console::note(format_args!(
                "the old file has comments, and is kept as {}",
                copy.display()
            ));
        }
        Ok(())
    }

    fn drops_comments(&self, path: &Path) -> bool {
        let is_kept = |text: &str| {
            self.comments.iter().flat_map(|own| own.lines()).any(|own| own.trim() == text.trim())
        };
        let lines = std::fs::File::open(path)
            .into_iter()
            .flat_map(|file| BufReader::new(file).split(b'\n'));
        lines.map_while(Result::ok).any(|line| {
            let comment =
                memchr::memchr(b'#', &line).map(|hash| String::from_utf8_lossy(&line[hash + 1..]));
            comment.is_some_and(|text| !text.trim().is_empty() && !is_kept(&text))
        })
    }
}

fn finished(
    writing: &Writing<'_>,
    path: &Path,
    label: &Label,
    wanted: &Indices,
) -> Result<Option<Finished>> {
    if label.share.is_some() {
        return Finished::shard(path, label).map(Some);
    }
    let file = File::Disk(path.into());
    let Some(read) = writing.catalog.read_to_extend(&file)? else { return Ok(None) };
    match (read.terms.shape().offset, *wanted.start()) {
        (theirs, ours) if theirs == ours => Ok(Some(Finished::bfile(path, read.terms))),
        (theirs, ours) => Err(Error::new(format!(
            "{file} starts at n = {theirs}, not {ours}, so it cannot be extended"
        ))),
    }
}

/// Copied terms are never counted as checked: a witness may be where they came from.
fn tell_agreement(tally: &mut Tally) {
    for (name, count) in tally.confirmations(false) {
        console::note(format_args!("{name} agrees on {}", counted(count, "copied term")));
    }
    tally.restart();
}
