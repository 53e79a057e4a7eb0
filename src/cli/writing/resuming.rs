//! What a run takes from earlier ones, and what it says of that.

use std::sync::Arc;

use arith::error::{Error, Result};
use arith::num::Term;
use terms::compare::{Role, Tally};
use terms::sequence::{Indices, Sequence};
use terms::text::counted;
use workbench::catalog::{File, Witnesses};
use workbench::run::{Finished, Found, Run, Sample, Sink, Stored};

use super::order::Order;
use crate::cli::console;
use crate::cli::watch::Watched;

#[derive(Default)]
pub struct Resuming {
    finished: Option<Finished>,
    stored: Option<Stored>,
    is_resumed: bool,
    /// If not, the stored terms are computed again, and have to agree.
    skips: bool,
    pub copied: u64,
}

impl Resuming {
    /// The file that is extended stops being a witness, unless its terms are computed again.
    pub fn new(
        order: &Order<'_>,
        found: &Found,
        can_skip: bool,
        wanted: &Indices,
        witnesses: &mut Witnesses,
    ) -> Result<Self> {
        let (is_resumed, skips) = (order.is_resumed, order.is_resumed && can_skip);
        let is_there = is_resumed && found.target.exists();
        let mut finished = is_there.then(|| read_finished(order, found, wanted)).transpose()?;
        let (partial, terms) = (found.path.display(), counted(found.contents.terms, "term"));
        match (is_resumed, found.contents.bytes > 0) {
            (true, true) => {
                console::note(format_args!("going on from {partial}, which has {terms}"))
            }
            (false, true) => console::note(format_args!(
                "{partial} has {terms}; without --resume they are computed again"
            )),
            (true, false) if !is_there => {
                console::note("there is nothing to resume, so the run starts at its first term")
            }
            _ => {}
        }
        if let Some(finished) = &mut finished {
            let file = File::Disk(finished.path.clone());
            console::note(format_args!(
                "extending {file}, which has {}",
                counted(finished.contents.terms, "term")
            ));
            witnesses
                .found
                .retain(|witness| !File::Disk(witness.place.clone().into()).is_same(&file));
            match finished.terms.clone() {
                Some(terms) if !skips => {
                    witnesses.found.push(file.witness(Role::BFile, Arc::new(terms)))
                }
                // What the partial file has of it was sampled before, and is compared now.
                Some(terms) if terms.count() > found.contents.terms => sample(order, finished)?,
                _ => {}
            }
        }
        let stored = Some(Stored::open(found, finished.as_ref().filter(|_| skips))?);
        Ok(Self { finished, stored, is_resumed, skips, copied: 0 })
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
    pub fn before_replacing(&self, count: u64, sink: &Watched<Sink>) -> Result<()> {
        let Some(finished) = &self.finished else { return Ok(()) };
        // If it cannot, that file has all the terms, and the partial file need not.
        finished.check_covered_by(count).inspect_err(|_| sink.lock().retract())?;
        if let Some((rest, copy)) = finished.preserve()? {
            console::note(format_args!(
                "the old file has {rest}, and is kept as {}",
                copy.display()
            ));
        }
        Ok(())
    }
}

fn read_finished(order: &Order<'_>, found: &Found, wanted: &Indices) -> Result<Finished> {
    if found.label.share.is_some() {
        let finished =
            Finished::shard(&found.target, &found.label, order.catalog.settings.context())?;
        return finished.check_searched_by(order.extent.max_value.as_ref()).map(|()| finished);
    }
    let (file, (first, last)) = (File::Disk(found.target.clone()), wanted.clone().into_inner());
    let terms = order.catalog.read_to_extend(&file)?;
    if let Some(theirs) =
        terms.as_ref().map(|terms| terms.shape().offset).filter(|&theirs| theirs != first)
    {
        return Err(Error::new(format!(
            "{file} starts at n = {theirs}, not {first}, so it cannot be extended"
        )));
    }
    let finished = Finished::bfile(&found.target, terms, &order.destination.comment)?;
    finished.check_covered_by(last.abs_diff(first).saturating_add(1)).map(|()| finished)
}

fn sample(order: &Order<'_>, finished: &mut Finished) -> Result<()> {
    let mut sample = Sample {
        finished,
        sequence: &(order.subject.sequence.clone() as _),
        settings: order.catalog.settings.clone(),
    };
    let (mut count, has_last) = sample.quick_terms()?;
    if count == 0 && !order.destination.no_check {
        console::note(
            "its first term is computed again, to see whose the file is; --no-check skips that",
        );
        count = sample.first_term()?;
    }
    match count {
        0 => console::warning(
            "none of its terms was computed again, so they may be another sequence's",
        ),
        _ if has_last || count == finished.contents.terms => {
            console::note(format_args!("{count} of them, computed again, agree"))
        }
        _ => console::note(format_args!(
            "{count} of them, computed again, agree; the last would take long"
        )),
    }
    Ok(())
}

/// Copied terms are never counted as checked: a witness may be where they came from.
fn tell_agreement(tally: &mut Tally) {
    for (name, count) in tally.confirmations(false) {
        console::note(format_args!("{name} agrees on {}", counted(count, "copied term")));
    }
    tally.restart();
}
