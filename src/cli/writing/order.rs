//! What is to be written: where it goes, and what it is checked against.

use std::path::{Path, PathBuf};

use arith::error::{Error, Result};
use clap::Args;
use terms::compare::Role;
use terms::format::checkpoint::{Label, Share};
use terms::sequence::Indices;
use workbench::catalog::{Catalog, Protected, Subject, Witnesses};
use workbench::run::{Extent, Partial, Sink, Target};

use crate::cli::bar::StandardOutput;
use crate::cli::{checks, console};

#[derive(Args)]
pub struct Destination {
    /// Write to this file, or into this folder; until the run has finished, the terms are in FILE.partial
    #[arg(short, long, value_name = "FILE|DIR")]
    pub output: Option<PathBuf>,
    /// Start the file with this comment; may be repeated
    #[arg(long, value_name = "TEXT")]
    pub comment: Vec<String>,
    /// Do not compare with published terms
    #[arg(long)]
    pub no_check: bool,
}

pub struct Order<'a> {
    pub catalog: &'a Catalog,
    pub subject: &'a Subject,
    pub extent: &'a Extent,
    pub destination: &'a Destination,
    pub share: Option<Share>,
    pub is_resumed: bool,
}

impl Order<'_> {
    pub(super) fn witnesses(&self, wanted: &Indices) -> Result<Witnesses> {
        if !self.is_checked() {
            return Ok(Witnesses::default());
        }
        let mut witnesses = self.catalog.witnesses(self.subject);
        checks::sample(&mut witnesses, wanted, self.catalog.settings.clone());
        self.catalog.settings.context().check()?;
        if let Some(error) = witnesses.unreadable.pop() {
            console::note("a witness cannot be read; --no-check writes the b-file without it");
            return Err(error);
        }
        witnesses.notes.iter().for_each(console::note);
        let offset = self.subject.sequence.shape().offset;
        for witness in &witnesses.found {
            if witness.place.ends_with(&witness.name) {
                console::note(format_args!("checking against {}", witness.place));
            }
            let theirs = witness.sequence.shape().offset;
            if witness.role == Role::Entry && theirs != offset {
                console::warning(format_args!("the entry's offset is {theirs}, not {offset}"));
            }
        }
        Ok(witnesses)
    }

    /// The terms of a search get their indices, and so their check, when they are merged.
    pub(super) fn is_checked(&self) -> bool {
        !self.destination.no_check && self.share.is_none_or(|share| !share.is_of_candidates)
    }

    pub(super) fn output_path(&self) -> Result<Option<PathBuf>> {
        let Some(path) = self.destination.output.as_ref().filter(|path| path.as_os_str() != "-")
        else {
            return Ok(None);
        };
        if !path.is_dir() && !path.to_string_lossy().ends_with(std::path::is_separator) {
            return Ok(Some(path.clone()));
        }
        let name = self.subject.head.bfile_name().ok_or_else(|| {
            Error::new(format!("{} has no A-number to name its b-file by", self.subject.label()))
                .with_help("give -o the name of a file")
        })?;
        std::fs::create_dir_all(path)
            .map_err(|cause| Error::io(format_args!("create {}", path.display()), &cause))?;
        Ok(Some(match self.share {
            Some(Share { shard, .. }) => {
                path.join(name).with_extension(format!("{}-of-{}.shard", shard.number, shard.of))
            }
            None => path.join(name),
        }))
    }

    pub(super) fn protected(&self, output: Option<&Path>) -> Result<Option<Protected>> {
        let Some(path) = output else { return Ok(None) };
        match self.catalog.protect(path, self.subject)? {
            Some(_) if self.share.is_some() => Err(Error::new(format!(
                "{} is a witness; a shard must not replace it",
                path.display()
            ))),
            protected => Ok(protected),
        }
    }

    pub(super) fn sink(
        &self,
        output: Option<&Path>,
        label: impl FnOnce() -> Result<Label>,
    ) -> Result<Sink> {
        let (comments, settings) = (&self.destination.comment, self.catalog.settings.clone());
        let Some(file) = output.map(Target::replaced_by).transpose()?.flatten() else {
            if self.is_resumed || self.share.is_some() {
                return Err(Error::new("--resume and --shard need -o to name a plain file"));
            }
            let stream =
                output.map_or_else(|| Ok(Box::new(StandardOutput::new()) as _), Target::stream)?;
            return Sink::to_stream(stream, comments, settings);
        };
        let partial =
            Partial::claim(&file, label()?, self.is_resumed, self.catalog.settings.context())?;
        if let Some((copy, reason)) = &partial.moved {
            console::warning(format_args!("{reason}; it is kept as {}", copy.display()));
        }
        Sink::to_partial(partial, comments, settings)
    }
}
