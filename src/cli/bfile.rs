//! `seqgen bfile`

use std::path::PathBuf;

use clap::Args;

use super::arguments::{ExtentArguments, Input, Renumbering, SEQ_HELP};
use super::audit::Audit;
use super::{Status, checks, console};
use crate::catalog::{Catalog, File, Subject, Witnesses};
use crate::compare::{Pair, Role, Tally};
use crate::error::{Error, Result};
use crate::format::{Relay, Writer};
use crate::run::{self, Extent, Outcome, Stop, Target};
use crate::sequence::{Id, Indices, Length};
use crate::text::counted;

/// Write a b-file, checking it against published terms; by default 10000 terms
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen bfile A102849 --terms 10000\n  seqgen bfile pascal --rows 141 -o ."
)]
pub struct Bfile {
    #[arg(value_name = "SEQ", help = SEQ_HELP, required_unless_present = "formula")]
    name: Option<PathBuf>,
    /// Write to this file, or into this folder; a file is replaced only by a finished run
    #[arg(short, long, value_name = "FILE|DIR")]
    output: Option<PathBuf>,
    /// Start the file with this comment; may be repeated
    #[arg(long, value_name = "TEXT")]
    comment: Vec<String>,
    /// Do not compare with published terms
    #[arg(long)]
    no_check: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    renumbering: Renumbering,
    #[command(flatten)]
    extent: ExtentArguments,
}

/// Why a run did not finish.
enum Halt {
    Mismatch,
    Failure(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failure(error)
    }
}

impl Bfile {
    pub fn run(self, catalog: &Catalog) -> Result<Status> {
        let subject = self.renumbering.apply(self.input.load(catalog, self.name.as_ref())?)?;
        let sequence = &*subject.sequence;
        self.extent.check_rows(&subject)?;
        let extent = self.extent.or(&subject, |extent| extent.usual_bfile(sequence));
        let wanted = extent.indices(&sequence.shape())?;
        let witnesses = self.witnesses(catalog, &subject, &wanted)?;
        let mut tally = Tally::new(&witnesses.found, &wanted, catalog.settings)?;
        let output = self.output_path(&subject)?;
        let protected = output.as_ref().map(|path| catalog.protect(path, &subject));
        let protected = protected.transpose()?.flatten();
        protected.iter().try_for_each(|file| file.check_covered_by(&wanted))?;

        let mut target = output.as_deref().map_or(Ok(Target::standard_output()), Target::file)?;
        let written = match self.write(catalog, &subject, &extent, &mut tally, &mut target) {
            Ok(written) => Some(written),
            Err(Halt::Mismatch) => None,
            Err(Halt::Failure(error)) => return Err(error),
        };
        let is_contradicted = |outcome: &Outcome| {
            witnesses.found.iter().any(|witness| {
                let (right, indices) = (&*witness.sequence, outcome.tried());
                let ends_early = outcome.stop == Stop::Ended
                    && sequence.length() == Length::MayEnd
                    && right.indices().contains(indices.end());
                ends_early
                    || Pair { left: sequence, right, indices, settings: catalog.settings }
                        .differ_in_range()
            })
        };
        let Some((outcome, first_long)) = written.filter(|(outcome, _)| !is_contradicted(outcome))
        else {
            let audit = Audit::new(&subject, witnesses, &wanted, catalog.settings)?;
            audit.lines().iter().for_each(console::tell);
            let kept = output
                .map_or(String::new(), |path| format!("; {} was not written", path.display()));
            console::error(
                &Error::new(format!("the terms disagree with a witness{kept}"))
                    .with_help("--no-check writes them all the same"),
            );
            return Ok(Status::Negative);
        };
        protected.iter().try_for_each(|file| file.check_covered_by(&outcome.indices))?;
        target.commit()?;

        console::explain_stop(sequence, &outcome);
        first_long.into_iter().for_each(|index| console::warn_of_long_term(index.into()));
        if let Some(path) = output {
            tell_written(catalog, &subject, path);
        }
        for (name, count) in tally.confirmations(true) {
            console::note(format_args!("{name} agrees on {}", counted(count, "term")));
        }
        console::tell(self.summary(&subject, &outcome, &tally));
        Ok(Status::Done)
    }

    /// Also returns the index of the first term that is longer than the OEIS likes.
    fn write(
        &self,
        catalog: &Catalog,
        subject: &Subject,
        extent: &Extent,
        tally: &mut Tally,
        target: &mut Target,
    ) -> Result<(Outcome, Option<i64>), Halt> {
        let mut writer = Writer::new(target.writer());
        self.comment.iter().try_for_each(|comment| writer.comment(comment))?;
        let mut relay = Relay::new(writer, catalog.settings);
        let outcome = run::drive(&*subject.sequence, extent, catalog.settings, |first, terms| {
            if !tally.agrees(first, terms)? {
                return Err(Halt::Mismatch);
            }
            Ok(relay.bfile_lines(first, terms)?)
        });
        let writer = relay.into_writer()?;
        let first_long = writer.first_overlong();
        // The terms before a failure are right, and may have taken long.
        let finished =
            if matches!(outcome, Err(Halt::Mismatch)) { Ok(()) } else { writer.finish() };
        Ok((outcome?, finished.map(|()| first_long)?))
    }

    fn witnesses(
        &self,
        catalog: &Catalog,
        subject: &Subject,
        wanted: &Indices,
    ) -> Result<Witnesses> {
        if self.no_check {
            return Ok(Witnesses::default());
        }
        let mut witnesses = catalog.witnesses(subject);
        checks::sample(&mut witnesses, wanted, catalog.settings);
        if let Some(error) = witnesses.unreadable.pop() {
            console::note("a witness cannot be read; --no-check writes the b-file without it");
            return Err(error);
        }
        witnesses.notes.iter().for_each(console::note);
        let offset = subject.sequence.shape().offset;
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

    fn output_path(&self, subject: &Subject) -> Result<Option<PathBuf>> {
        let Some(path) = self.output.as_ref().filter(|path| path.as_os_str() != "-") else {
            return Ok(None);
        };
        if !path.is_dir() && !path.to_string_lossy().ends_with(std::path::is_separator) {
            return Ok(Some(path.clone()));
        }
        let name = subject.head.bfile_name().ok_or_else(|| {
            Error::new(format!("{} has no A-number to name its b-file by", subject.label()))
                .with_help("give -o the name of a file")
        })?;
        std::fs::create_dir_all(path)
            .map_err(|cause| Error::io(format_args!("create {}", path.display()), &cause))?;
        Ok(Some(path.join(name)))
    }

    fn summary(&self, subject: &Subject, outcome: &Outcome, tally: &Tally) -> String {
        let total = counted(outcome.count(), "term");
        if self.no_check {
            return format!("{total}: not checked");
        }
        let mut parts: Vec<_> = (tally.confirmations(false))
            .map(|(name, count)| format!("{count} checked against {name}"))
            .collect();
        if parts.is_empty() {
            parts.push("0 checked".into());
        }
        let rest = if subject.is_defined() { "new" } else { "copied unchecked" };
        format!("{total}: {}, {} {rest}", parts.join(", "), outcome.count() - tally.confirmed())
    }
}

fn tell_written(catalog: &Catalog, subject: &Subject, path: PathBuf) {
    let file = File::Disk(path);
    console::note(format_args!("wrote {file}"));
    if let Some((named, ours)) = Id::of_bfile(&file.name()).zip(subject.head.id)
        && named != ours
    {
        console::warning(format_args!("{file} is named for {named}, but holds {ours}"));
    }
    if subject.is_defined() && catalog.is_witness(subject, &file) {
        console::warning(format_args!("later runs will take {file} for published terms"));
    }
}
