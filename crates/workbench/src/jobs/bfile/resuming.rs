//! What a run takes from earlier ones.

use std::collections::HashMap;
use std::sync::Arc;

use arith::error::{Error, Result};
use arith::num::Term;
use terms::compare::{Role, Tally};
use terms::sequence::{Indices, Reader, Sequence, Settings};
use terms::text::counted;

use super::Order;
use crate::catalog::{File, Witnesses};
use crate::jobs::Watched;
use crate::run::{Finished, Found, Run, Sample, Sink, Stored};

/// How many first terms of a partial file are computed again, and within how many steps.
const RECOMPUTED_TERMS: u64 = 100;
const RECOMPUTING_STEPS: u64 = 1_000_000;

pub(super) struct Resuming<'a> {
    order: &'a Order<'a>,
    /// The file that the run extends.
    finished: Option<Finished>,
    stored: Option<Stored>,
    /// If not, the stored terms are computed again, and have to agree.
    skips_stored: bool,
    /// The first of the stored terms as they are computed now, by index.
    recomputed: HashMap<i64, Term>,
    pub copied: u64,
}

impl<'a> Resuming<'a> {
    /// With nothing stored, as for a run into a stream.
    pub fn new(order: &'a Order<'a>) -> Self {
        Self {
            order,
            finished: None,
            stored: None,
            skips_stored: false,
            recomputed: HashMap::new(),
            copied: 0,
        }
    }

    /// Reads what is stored at the place of this partial file. The file that is extended stops being
    /// a witness, unless its terms are computed again.
    pub fn open(
        &mut self,
        found: &Found,
        can_skip: bool,
        wanted: &Indices,
        witnesses: &mut Witnesses,
    ) -> Result<()> {
        let Order { bench, is_resumed, .. } = *self.order;
        self.skips_stored = is_resumed && can_skip;
        let extends = is_resumed && found.target.exists();
        let mut finished = extends.then(|| self.read_finished(found, wanted)).transpose()?;
        let (partial, terms) = (found.path.display(), counted(found.contents.terms, "term"));
        match (is_resumed, found.contents.bytes > 0) {
            (true, true) => bench.note(format!("going on from {partial}, which has {terms}")),
            (false, true) => bench
                .note(format!("{partial} has {terms}; without --resume they are computed again")),
            (true, false) if !extends => {
                bench.note("there is nothing to resume, so the run starts at its first term")
            }
            (_, false) => {}
        }
        if let Some(finished) = &mut finished {
            let file = File::Disk(finished.path.clone());
            let terms = counted(finished.contents.terms, "term");
            bench.note(format!("extending {file}, which has {terms}"));
            witnesses
                .found
                .retain(|witness| !File::Disk(witness.place.clone().into()).is_same(&file));
            match finished.terms.clone() {
                Some(terms) if !self.skips_stored => {
                    witnesses.found.push(file.witness(Role::BFile, Arc::new(terms)))
                }
                // If the partial file has all these terms, an earlier run has sampled them.
                Some(terms) if terms.count() > found.contents.terms => self.sample(finished)?,
                _ => {}
            }
        }
        if self.skips_stored {
            self.recomputed = self.first_terms(wanted, found.contents.terms);
        }
        self.stored = Some(Stored::open(
            found,
            finished.as_ref().filter(|_| self.skips_stored),
            bench.settings(),
        )?);
        self.finished = finished;
        Ok(())
    }

    /// A later version may correct the reading of a statement, and must not go on from terms of the
    /// old reading. The terms of a shard of a search have no indices to compare by.
    fn first_terms(&self, wanted: &Indices, stored: u64) -> HashMap<i64, Term> {
        let Order { bench, subject, share, .. } = *self.order;
        if stored == 0 || share.is_some_and(|share| share.is_of_candidates) {
            return HashMap::new();
        }
        let mut settings = Settings { progress: None, ..bench.settings().clone() };
        settings.budget.context = bench.context().within_steps(RECOMPUTING_STEPS);
        let last = wanted.start().saturating_add_unsigned(stored.min(RECOMPUTED_TERMS) - 1);
        let terms = Reader::open(&*subject.sequence, *wanted.start()..=last, settings);
        wanted.clone().zip(terms.into_iter().flatten().map_while(Result::ok)).collect()
    }

    /// Takes over the stored terms, if the run can go on after them.
    pub fn copy(
        &mut self,
        run: &mut Run<'_>,
        tally: &mut Tally,
        sink: &Watched<'_, Sink>,
    ) -> Result<()> {
        let Some(stored) = self.stored.take_if(|_| self.skips_stored) else { return Ok(()) };
        stored.copy_into(run, |index, term, is_probable| {
            if self.recomputed.get(&index).is_some_and(|now| now != term) {
                let message = format!("the stored a({index}) is not what the definition gives; nothing was changed");
                return Err(Error::mismatch(message).with_help("an earlier version may have misread it; move the partial file away to start again"));
            }
            let term = std::slice::from_ref(term);
            if let Some(witness) = tally.dissenter(index, term)? {
                return Err(Error::mismatch(format!(
                    "the stored a({index}) disagrees with {witness}; nothing was changed"
                )));
            }
            sink.lock().take(index, term, is_probable)
        })?;
        self.copied = run.count;
        // Copied terms are never counted as checked: a witness may be where they came from.
        for (name, count) in tally.confirmations(false) {
            self.order.bench.note(format!("{name} agrees on {}", counted(count, "copied term")));
        }
        tally.restart();
        Ok(())
    }

    /// Whether the witnesses agree with these, the next terms that were computed. A partial file
    /// that does not is an error.
    pub fn agrees(&mut self, tally: &mut Tally, first: i64, terms: &[Term]) -> Result<bool> {
        let old = self.stored.as_mut().map_or(Ok(0), |stored| stored.compare(terms))?;
        if old == 0 || !self.order.is_resumed {
            return tally.agrees(first, terms);
        }
        // The partial file had the first `old` of them, so those count as copied and not as checked.
        let agrees = tally.agrees(first, &terms[..old])?;
        self.copied += old as u64;
        tally.restart();
        Ok(agrees && (old == terms.len() || tally.agrees(first + old as i64, &terms[old..])?))
    }

    /// Makes sure that nothing is lost if a file of `count` terms replaces the one that is extended.
    pub fn before_replacing(&self, count: u64, sink: &Watched<'_, Sink>) -> Result<()> {
        let Some(finished) = &self.finished else { return Ok(()) };
        // If the old file is longer, it has all the terms, and the partial file is of no use.
        finished.check_covered_by(count).inspect_err(|_| sink.lock().retract())?;
        if let Some((rest, copy)) = finished.preserve()? {
            let copy = copy.display();
            self.order.bench.note(format!("the old file has {rest}, and is kept as {copy}"));
        }
        Ok(())
    }

    fn read_finished(&self, found: &Found, wanted: &Indices) -> Result<Finished> {
        let Order { bench, extent, comments, .. } = self.order;
        if found.label.share.is_some() {
            let finished = Finished::shard(&found.target, &found.label, bench.catalog)?;
            return finished.check_searched_by(extent.max_value.as_ref()).map(|()| finished);
        }
        let (file, (first, last)) = (File::Disk(found.target.clone()), wanted.clone().into_inner());
        let terms = bench.catalog.read_to_extend(&file)?;
        if let Some(theirs) =
            terms.as_ref().map(|terms| terms.shape().offset).filter(|&theirs| theirs != first)
        {
            return Err(Error::new(format!(
                "{file} starts at n = {theirs}, not {first}, so it cannot be extended"
            )));
        }
        let finished = Finished::bfile(&found.target, terms, comments)?;
        finished.check_covered_by(last.abs_diff(first).saturating_add(1)).map(|()| finished)
    }

    /// Computes some terms of the file again, to see that it is of this sequence.
    fn sample(&self, finished: &mut Finished) -> Result<()> {
        let Order { bench, subject, check, .. } = *self.order;
        let mut sample =
            Sample { finished, sequence: subject.sequence.clone(), settings: bench.settings() };
        let (mut count, has_last) = sample.quick_terms()?;
        if count == 0 && check {
            bench.note(
                "its first term is computed again, to see whose the file is; --no-check skips that",
            );
            count = sample.first_term()?;
        }
        if count == 0 {
            bench.warn("none of its terms was computed again, so they may be another sequence's");
        } else if has_last || count == finished.contents.terms {
            bench.note(format!("{count} of them, computed again, agree"));
        } else {
            bench.note(format!("{count} of them, computed again, agree; the last would take long"));
        }
        Ok(())
    }
}
