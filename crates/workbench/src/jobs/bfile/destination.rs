//! Where the lines of an order go, and which files they must not replace.

use std::io::Write;
use std::path::{Path, PathBuf};

use arith::error::{Error, Result};
use terms::format::checkpoint::{Label, Share};
use terms::sequence::{Id, RunState};

use super::Order;
use crate::catalog::{File, Protected};
use crate::jobs::{Output, Saved};
use crate::run::{Partial, Sink, Target};

impl Order<'_> {
    /// In a folder, the file gets the name that the OEIS would give it.
    pub(super) fn file_at(&self, path: PathBuf) -> Result<PathBuf> {
        if !path.is_dir() && !path.to_string_lossy().ends_with(std::path::is_separator) {
            return Ok(path);
        }
        let name = self.subject.head.bfile_name().ok_or_else(|| {
            Error::new(format!("{} has no A-number to name its b-file by", self.subject.label()))
                .with_help("give -o the name of a file")
        })?;
        std::fs::create_dir_all(&path)
            .map_err(|cause| Error::io(format_args!("create {}", path.display()), &cause))?;
        Ok(match self.share {
            Some(Share { shard, .. }) => {
                path.join(name).with_extension(format!("{}-of-{}.shard", shard.number, shard.of))
            }
            None => path.join(name),
        })
    }

    pub(super) fn protected(&self, path: Option<&Path>) -> Result<Option<Protected>> {
        let Some(path) = path else { return Ok(None) };
        match self.bench.catalog.protect(path, self.subject)? {
            Some(_) if self.share.is_some() => Err(Error::new(format!(
                "{} is a witness; a shard must not replace it",
                path.display()
            ))),
            protected => Ok(protected),
        }
    }

    /// Only a plain file has a partial file, and so a label.
    pub(super) fn sink(
        &self,
        path: Option<&Path>,
        stream: Box<dyn Write + Send>,
        label: impl FnOnce() -> Result<Label>,
    ) -> Result<Sink> {
        let settings = self.bench.settings();
        let Some(file) = path.map(Target::replaced_by).transpose()?.flatten() else {
            if self.is_resumed || self.share.is_some() {
                return Err(Error::new("--resume and --shard need -o to name a plain file"));
            }
            let stream = path.map_or(Ok(stream), Target::stream)?;
            return Sink::to_stream(stream, &self.comments, settings);
        };
        let partial = Partial::claim(&file, label()?, self.is_resumed, self.bench.catalog)?;
        if let Some((copy, reason)) = &partial.moved {
            self.bench.warn(format!("{reason}; it is kept as {}", copy.display()));
        }
        Sink::to_partial(partial, &self.comments, self.bench.catalog)
    }

    /// Says where the terms are, and warns if the file could later be taken for what it is not.
    pub(super) fn tell_written(&self, path: &Path, is_computed: bool) {
        let (bench, file) = (self.bench, File::Disk(path.into()));
        bench.note(format!("wrote {file}"));
        if let Some((named, ours)) = Id::of_bfile(&file.name()).zip(self.subject.head.id)
            && named != ours
        {
            bench.warn(format!("{file} is named for {named}, but holds {ours}"));
        }
        if is_computed && bench.catalog.is_witness(&self.subject.head, &file) {
            bench.warn(format!("later runs will take {file} for published terms"));
        }
    }
}

impl Output for Sink {
    /// A failure is kept for the next write, which reports it.
    fn flush(&mut self, run_state: Option<&RunState>) {
        let _ = self.write_out(run_state);
    }

    fn abandon_run(&mut self, run_state: Option<&RunState>) -> Option<Saved> {
        let kept = self.abandon(run_state).ok()?;
        let path = self.partial.as_ref()?.path().into();
        let saved = Saved { path, terms: kept.terms, rests_on_probable_primes: kept.is_probable };
        (kept.terms > 0 || kept.none_up_to.is_some()).then_some(saved)
    }
}
