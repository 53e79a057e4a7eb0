//! Writes a b-file or a shard, for `bfile` and `merge`, and reports on it.

mod order;
mod resuming;

use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use self::order::{Destination, Order};
use self::resuming::Resuming;
use super::audit::Audit;
use super::watch::{self, Output, Watched};
use super::{Status, console, findings, report};
use arith::error::{Error, Result};
use terms::compare::{Pair, Tally};
use terms::format::checkpoint::Label;
use terms::sequence::{Id, Indices, Length, RunState, Settings, Shard, Split};
use terms::text::counted;
use workbench::catalog::{File, Protected, Witnesses};
use workbench::run::{Outcome, Run, Sink, Stop};

/// A run that has taken this long keeps its terms even when it ends in a mismatch.
const WORTH_KEEPING: Duration = Duration::from_secs(3);

/// Why a run did not finish.
enum Halt {
    /// A witness disagrees with the sequence.
    Mismatch,
    /// A witness has a term that the search has passed by.
    Missed(String),
    Failure(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failure(error)
    }
}

impl Order<'_> {
    /// `label` is asked for only if the terms go to a file.
    pub fn run(&self, label: impl FnOnce() -> Result<Label>) -> Result<Status> {
        let wanted = self.extent.indices(&self.subject.sequence.shape())?;
        let mut witnesses = self.witnesses(&wanted)?;
        let output = self.output_path()?;
        let protected = self.protected(output.as_deref())?;
        protected.iter().try_for_each(|file| file.check_covered_by(&wanted))?;
        let sink = Watched::new(self.sink(output.as_deref(), label)?);
        let settings =
            Settings { is_kept: sink.lock().partial.is_some(), ..self.catalog.settings.clone() };
        let shard = self.share.map_or(Shard::WHOLE, |share| share.shard);
        let mut run = Run::new(&*self.subject.sequence, self.extent, shard, settings)?;
        let started = Instant::now();
        let written = self.write(&mut run, &sink, &wanted, &mut witnesses, protected);
        let mut sink = sink.release();
        let halt = match written {
            Ok(summary) => {
                output.into_iter().for_each(|path| self.tell_written(path));
                summary.iter().for_each(console::tell);
                return Ok(Status::Done);
            }
            Err(halt) => halt,
        };
        // What was copied from a wrong file must go. What agreed with a witness is in that witness.
        match &halt {
            Halt::Failure(error) if error.is_mismatch() => sink.retract(),
            Halt::Mismatch | Halt::Missed(_) if started.elapsed() < WORTH_KEEPING => sink.retract(),
            _ => {}
        }
        let kept = sink.abandon_run(watch::PROGRESS.run_state().as_ref());
        let status = report(&match halt {
            Halt::Failure(error) => error,
            Halt::Missed(finding) => {
                console::tell(finding);
                self.disagreement(output)
            }
            Halt::Mismatch => {
                let audit =
                    Audit::new(self.subject, witnesses, &wanted, self.catalog.settings.clone())?;
                audit.lines().iter().for_each(console::tell);
                self.disagreement(output)
            }
        });
        kept.iter().for_each(console::note);
        Ok(status)
    }

    fn disagreement(&self, output: Option<PathBuf>) -> Error {
        let kept =
            output.map_or(String::new(), |path| format!("; {} was not written", path.display()));
        let error = Error::mismatch(format!("the terms disagree with a witness{kept}"));
        if self.destination.no_check {
            error
        } else {
            error.with_help("--no-check writes them all the same")
        }
    }

    /// Returns the last lines of the report.
    fn write(
        &self,
        run: &mut Run<'_>,
        sink: &Watched<Sink>,
        wanted: &Indices,
        witnesses: &mut Witnesses,
        protected: Option<Protected>,
    ) -> Result<Vec<String>, Halt> {
        let (sequence, settings) = (&*self.subject.sequence, self.catalog.settings.clone());
        let found = sink.lock().partial.as_ref().map(|partial| partial.found.clone());
        let resuming =
            found.map(|found| Resuming::new(self, &found, run.can_skip(), wanted, witnesses));
        let mut resuming = resuming.transpose()?.unwrap_or_default();
        let mut tally = Tally::new(&witnesses.found, wanted, settings.clone())?;
        resuming.copy(run, &mut tally, sink)?;
        run.compute(|first, terms, is_probable| {
            if !resuming.agrees(&mut tally, first, terms)? {
                return Err(Halt::Mismatch);
            }
            Ok(sink.lock().take(first, terms, is_probable)?)
        })?;
        // A shard may well have no term.
        let outcome = self.share.is_none().then(|| run.outcome()).transpose()?;
        if let Some(outcome) = &outcome {
            if self.is_contradicted(outcome, witnesses) {
                return Err(Halt::Mismatch);
            }
            for witness in &witnesses.found {
                if let Some((index, term)) = outcome.missed(&*witness.sequence, settings.clone()) {
                    let (name, term) = (findings::named(witness), findings::abridged(&term));
                    return Err(Halt::Missed(format!(
                        "{name} has a({index}) = {term}, which the search did not find"
                    )));
                }
            }
            protected.iter().try_for_each(|file| file.check_covered_by(&outcome.indices))?;
        }
        resuming.before_replacing(run.count, sink)?;
        let searched =
            self.extent.max_value.as_ref().filter(|_| sequence.split() == Split::ByCandidate);
        let mut sink = sink.release();
        let first_long = sink.finish(&self.extent.ends(&sequence.shape())?, searched)?;
        match outcome {
            Some(outcome) => console::explain_stop(sequence, &outcome),
            None if run.rests_on_probable_primes => console::note_probable_primes(),
            None => {}
        }
        first_long.into_iter().for_each(|index| console::warn_of_long_term(index.into()));
        if let Some(partial) = &sink.partial {
            console::note(format_args!("{} reaches further, and stays", partial.path().display()));
        }
        Ok(self.summary(run.count, resuming.copied, &tally))
    }

    /// Whether a witness disagrees in a way that no term shows.
    fn is_contradicted(&self, outcome: &Outcome, witnesses: &Witnesses) -> bool {
        let (left, settings) = (&*self.subject.sequence, self.catalog.settings.clone());
        witnesses.found.iter().any(|witness| {
            let (right, indices) = (&*witness.sequence, outcome.tried());
            let ends_early = outcome.stop == Stop::Ended
                && left.length() == Length::MayEnd
                && right.indices().contains(indices.end());
            ends_early
                || Pair { left, right, indices, settings: settings.clone() }.differ_in_range()
        })
    }

    fn summary(&self, count: u64, copied: u64, tally: &Tally) -> Vec<String> {
        let agreement =
            |(name, count)| format!("note: {name} agrees on {}", counted(count, "term"));
        let mut parts = Vec::from_iter(self.is_resumed.then(|| format!("{copied} copied")));
        let checked = tally
            .confirmations(false)
            .map(|(name, count)| format!("{count} checked against {name}"));
        parts.extend(checked);
        let (rest, kind) = (
            count - copied - tally.confirmed(),
            if self.subject.is_defined() { "new" } else { "copied unchecked" },
        );
        match (self.is_checked(), tally.confirmed()) {
            (false, 0) if !self.is_resumed => parts.push("not checked".into()),
            (_, 0) => parts.push(format!("0 checked, {rest} {kind}")),
            _ => parts.push(format!("{rest} {kind}")),
        }
        let shard = self.share.map_or(String::new(), |share| format!("shard {share} has "));
        let total = format!("{shard}{}: {}", counted(count, "term"), parts.join(", "));
        tally.confirmations(true).map(agreement).chain([total]).collect()
    }

    fn tell_written(&self, path: PathBuf) {
        let file = File::Disk(path);
        console::note(format_args!("wrote {file}"));
        if let Some((named, ours)) = Id::of_bfile(&file.name()).zip(self.subject.head.id)
            && named != ours
        {
            console::warning(format_args!("{file} is named for {named}, but holds {ours}"));
        }
        if self.subject.is_defined() && self.catalog.is_witness(self.subject, &file) {
            console::warning(format_args!("later runs will take {file} for published terms"));
        }
    }
}

impl Output for Sink {
    /// A failure is kept for the next write, which reports it.
    fn flush(&mut self, run_state: Option<&RunState>) {
        let _ = self.write_out(run_state);
    }

    fn abandon_run(&mut self, run_state: Option<&RunState>) -> Option<String> {
        let kept = self
            .abandon(run_state)
            .ok()
            .filter(|kept| kept.terms > 0 || kept.none_up_to.is_some())?;
        let (path, terms) = (self.partial.as_ref()?.path().display(), counted(kept.terms, "term"));
        let probable = if kept.is_probable { ", some resting on probable primes" } else { "" };
        Some(format!("{path} has {terms}{probable}; --resume goes on from there"))
    }
}
