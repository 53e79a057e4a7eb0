//! Carries out an order: takes over the stored terms, computes the rest, and checks them all.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use arith::error::{Error, Result};
use terms::compare::{Pair, Role, Tally};
use terms::format::checkpoint::Label;
use terms::sequence::{Indices, Length, Sequence, Settings, Shard, Split};
use terms::text::counted;

use super::resuming::Resuming;
use super::{Confirmation, Order, Report, Unfinished};
use crate::catalog::{Protected, Witnesses};
use crate::jobs::stop::PROBABLE_PRIMES;
use crate::jobs::{Notice, Output, Watched, checks};
use crate::run::{Outcome, Run, Sink, Stop};

/// A run that has taken this long keeps its terms even when it ends in a mismatch.
const WORTH_KEEPING: Duration = Duration::from_secs(3);

/// Why a run did not finish.
enum Halt {
    /// A witness disagrees with the sequence, and an audit will show where.
    Mismatch,
    /// A witness has a term that the search has passed by.
    Missed(Notice),
    Failure(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failure(error)
    }
}

impl Order<'_> {
    /// `label` is asked for only if the terms go to a file.
    pub(super) fn run(
        &self,
        path: Option<PathBuf>,
        stream: Box<dyn Write + Send>,
        label: impl FnOnce() -> Result<Label>,
    ) -> Result<Report, Unfinished> {
        let Self { bench, subject, .. } = self;
        let wanted = self.extent.indices(&subject.sequence.shape())?;
        let mut witnesses = self.witnesses(&wanted)?;
        let path = path.map(|path| self.file_at(path)).transpose()?;
        let protected = self.protected(path.as_deref())?;
        protected.iter().try_for_each(|file| file.check_covered_by(&wanted))?;
        let sink = Watched::new(self.sink(path.as_deref(), stream, label)?, bench.observer);
        let is_kept = sink.lock().partial.is_some();
        let settings = Settings { is_kept, ..bench.settings().clone() };
        let shard = self.share.map_or(Shard::WHOLE, |share| share.shard);
        let mut run = Run::new(&*subject.sequence, self.extent, shard, &settings)?;
        let started = bench.context().now();
        let written = self.write(&mut run, &sink, &wanted, &mut witnesses, protected);
        let mut sink = sink.release();
        let halt = match written {
            Ok(report) => {
                path.iter().for_each(|path| self.tell_written(path, report.is_computed));
                for Confirmation { name, terms } in &report.statements {
                    bench.note(format!("{name} agrees on {}", counted(*terms, "term")));
                }
                return Ok(Report { path, ..report });
            }
            Err(halt) => halt,
        };
        let is_worthless = match &halt {
            // The terms were copied from a file that has proved wrong.
            Halt::Failure(error) => error.is_mismatch(),
            Halt::Mismatch | Halt::Missed(_) => bench.context().since(started) < WORTH_KEEPING,
        };
        if is_worthless {
            sink.retract();
        }
        let run_state = settings.progress.as_ref().and_then(|progress| progress.run_state());
        let saved = sink.abandon_run(run_state.as_ref());
        let evidence = match halt {
            Halt::Failure(error) => return Err(Unfinished { error, saved }),
            Halt::Missed(notice) => notice,
            Halt::Mismatch => {
                bench.observer.has_met_mismatch();
                let ours = subject.as_witness();
                let audit = |indices: &_| bench.audit(subject.label(), &ours, &witnesses, indices);
                // A later term that cannot be computed must not hide the difference.
                let so_far = |error| run.outcome().and_then(|it| audit(&it.indices)).or(Err(error));
                Notice::Audit(audit(&wanted).or_else(so_far)?.into())
            }
        };
        bench.observer.notice(evidence);
        Err(Unfinished { error: self.disagreement(path.as_deref()), saved })
    }

    /// The terms of a search get their indices, and so their check, when they are merged.
    fn is_checked(&self) -> bool {
        self.check && self.share.is_none_or(|share| !share.is_of_candidates)
    }

    fn witnesses(&self, wanted: &Indices) -> Result<Witnesses> {
        if !self.is_checked() {
            return Ok(Witnesses::default());
        }
        let bench = self.bench;
        let mut witnesses = bench.catalog.witnesses(self.subject);
        bench.sample_checks(&mut witnesses, checks::USUAL_TERMS, wanted);
        bench.context().check()?;
        if let Some(error) = witnesses.unreadable.pop() {
            bench.note("a witness cannot be read; --no-check writes the b-file without it");
            return Err(error);
        }
        witnesses.notes.iter().for_each(|note| bench.note(note));
        let offset = self.subject.sequence.shape().offset;
        for witness in &witnesses.found {
            if witness.place.ends_with(&witness.name) {
                bench.note(format!("checking against {}", witness.place));
            }
            let theirs = witness.sequence.shape().offset;
            if witness.role == Role::Entry && theirs != offset {
                bench.warn(format!("the entry's offset is {theirs}, not {offset}"));
            }
        }
        Ok(witnesses)
    }

    fn write(
        &self,
        run: &mut Run<'_>,
        sink: &Watched<'_, Sink>,
        wanted: &Indices,
        witnesses: &mut Witnesses,
        protected: Option<Protected>,
    ) -> Result<Report, Halt> {
        let (bench, sequence) = (self.bench, &*self.subject.sequence);
        let found = sink.lock().partial.as_ref().map(|partial| partial.found.clone());
        let mut resuming = Resuming::new(self);
        found
            .iter()
            .try_for_each(|found| resuming.open(found, run.can_skip(), wanted, witnesses))?;
        let mut tally = Tally::new(&witnesses.found, wanted, bench.settings())?;
        resuming.copy(run, &mut tally, sink)?;
        run.compute(|first, terms, is_probable| {
            let last = first + (terms.len() as i64 - 1);
            if !resuming.agrees(&mut tally, first, terms)? || self.is_past_an_end(last, witnesses) {
                return Err(Halt::Mismatch);
            }
            if is_probable {
                bench.observer.has_met_probable_primes();
            }
            sink.lock().take(first, terms, is_probable)?;
            bench.observer.output_has_grown();
            Ok(())
        })?;
        // A shard may well have no term.
        let outcome = self.share.is_none().then(|| run.outcome()).transpose()?;
        if let Some(outcome) = &outcome {
            self.check_ends(outcome, witnesses)?;
            protected.iter().try_for_each(|file| file.check_covered_by(&outcome.indices))?;
        }
        resuming.before_replacing(run.count, sink)?;
        let searched =
            self.extent.max_value.as_ref().filter(|_| sequence.split() == Split::ByCandidate);
        let mut sink = sink.release();
        // A resumed run has taken over the old file's terms.
        if !self.is_resumed
            && let Some((what, copy)) = sink.keep_replaced(searched)?
        {
            bench.note(format!("the old file {what}, and is kept as {}", copy.display()));
        }
        let first_long = sink.finish(&self.extent.ends(&sequence.shape())?, searched)?;
        match &outcome {
            Some(outcome) => bench.explain_stop(sequence, outcome),
            None if run.rests_on_probable_primes => bench.note(PROBABLE_PRIMES),
            None => {}
        }
        first_long.into_iter().for_each(|index| bench.warn_of_long_term(index.into()));
        if let Some(partial) = &sink.partial {
            bench.note(format!("{} reaches further, and stays", partial.path().display()));
        }
        let report = self.report(run.count, resuming.copied, &tally);
        let by_name = outcome.and_then(|outcome| self.subject.past_published(&outcome.indices));
        Ok(by_name.iter().fold(report, |report, indices| self.with_name_checked(report, indices)))
    }

    /// The published terms are no longer mere copies once the name has given them all. Those at
    /// `by_name`, which come after them, are new.
    fn with_name_checked(&self, mut report: Report, by_name: &Indices) -> Report {
        let own = report.terms - report.copied.unwrap_or(0);
        let new = own.min(by_name.end().abs_diff(*by_name.start()) + 1);
        if self.check && own > new {
            report
                .witnesses
                .push(Confirmation { name: self.subject.file.name(), terms: own - new });
            report.checked = Some(own - new);
        }
        Report { unchecked: if self.check { new } else { own }, is_computed: true, ..report }
    }

    /// Whether a witness says that the sequence has ended before this index.
    fn is_past_an_end(&self, index: i64, witnesses: &Witnesses) -> bool {
        let ends_before = |list: &dyn Sequence| {
            matches!(list.length(), Length::Complete(_)) && *list.indices().end() < index
        };
        self.share.is_none() && witnesses.found.iter().any(|it| ends_before(&*it.sequence))
    }

    /// Halts if a witness disagrees in a way that no written term shows: it starts or ends elsewhere.
    fn check_ends(&self, outcome: &Outcome, witnesses: &Witnesses) -> Result<(), Halt> {
        let (left, settings) = (&*self.subject.sequence, self.bench.settings());
        for witness in &witnesses.found {
            let (right, indices) = (&*witness.sequence, outcome.tried());
            let ends_early = outcome.stop == Stop::Ended
                && left.length() == Length::MayEnd
                && right.indices().contains(indices.end());
            if ends_early
                || (Pair { left, right, indices, settings: settings.clone() }).differ_in_range()
            {
                return Err(Halt::Mismatch);
            }
        }
        for witness in &witnesses.found {
            if let Some((index, term)) = outcome.missed(&*witness.sequence, settings)? {
                return Err(Halt::Missed(Notice::Missed { witness: witness.clone(), index, term }));
            }
        }
        Ok(())
    }

    fn disagreement(&self, path: Option<&Path>) -> Error {
        let unwritten = path.map(|path| format!("; {} was not written", path.display()));
        let message = format!("the terms disagree with a witness{}", unwritten.unwrap_or_default());
        let error = Error::mismatch(message);
        if self.check { error.with_help("--no-check writes them all the same") } else { error }
    }

    fn report(&self, terms: u64, copied: u64, tally: &Tally) -> Report {
        let confirmations = |by_statements| {
            let confirmation = |(name, terms): (&str, _)| Confirmation { name: name.into(), terms };
            tally.confirmations(by_statements).map(confirmation).collect()
        };
        Report {
            path: None,
            shard: self.share.map(|share| share.to_string()),
            terms,
            copied: self.is_resumed.then_some(copied),
            // Even with `check` off, the file that a run extends may be a witness.
            checked: (self.is_checked() || self.is_resumed).then(|| tally.confirmed()),
            unchecked: terms - copied - tally.confirmed(),
            is_computed: self.subject.is_defined(),
            witnesses: confirmations(false),
            statements: confirmations(true),
        }
    }
}
