//! A b-file does not say whose terms it has, so some are computed again before it is extended.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use arith::error::{Error, Result};
use arith::num::{Int, Term};
use terms::sequence::{Indices, Listed, Part, Reader, Sequence, Settings, Split};

use super::stored::wrong_term;
use super::{Extent, Finished, collect};

/// The time for the first terms, and again for the last.
const SAMPLE_TIME: Duration = Duration::from_millis(300);

/// The time for the last term, if each term depends on those before it, which are loaded first.
const DEPENDENT_TERM_TIME: Duration = Duration::from_secs(1);

const POLL_INTERVAL: Duration = Duration::from_millis(10);

pub struct Sample<'a> {
    pub finished: &'a mut Finished,
    pub sequence: Arc<dyn Sequence>,
    pub settings: &'a Settings,
}

#[derive(Default)]
struct Agreement {
    count: AtomicU64,
    is_probable: AtomicBool,
}

impl Sample<'_> {
    /// Computes the first terms and the last, as far as they are quick. Returns how many, and
    /// whether the last is among them.
    pub fn quick_terms(&mut self) -> Result<(u64, bool)> {
        let Some(terms) = self.finished.terms.clone() else { return Ok((0, false)) };
        let first = self.recompute(&terms, terms.indices(), Part::default(), SAMPLE_TIME)?;
        if first == terms.count() {
            return Ok((first, true));
        }
        let time = if self.sequence.split() == Split::AfterEarlier {
            DEPENDENT_TERM_TIME
        } else {
            SAMPLE_TIME
        };
        let last = self.one(&terms, *terms.indices().end(), time)?;
        Ok((first + last, last > 0))
    }

    /// Computes the first term, however long that takes. Returns 0 if it is past a limit.
    pub fn first_term(&mut self) -> Result<u64> {
        let Some(terms) = self.finished.terms.clone() else { return Ok(0) };
        self.one(&terms, terms.shape().offset, Duration::MAX)
    }

    /// Computes one term again. In a set, only the stored term is tested, and no other candidate.
    fn one(&mut self, terms: &Listed, index: i64, time: Duration) -> Result<u64> {
        let term = Reader::open(terms, index..=index, self.settings.clone())?.next().transpose()?;
        let at_most = term.filter(|_| self.sequence.split() == Split::ByCandidate);
        let above = at_most.as_ref().map(|term| Term::from_int(&(&Int::from(term) + -1)));
        let mut part = Part { above, at_most, ..Part::default() };
        if self.sequence.split() == Split::AfterEarlier && index > terms.shape().offset {
            let before = Extent { to: Some(index - 1), ..Extent::default() };
            (part.earlier, _) =
                collect(terms, &before, &Settings { progress: None, ..self.settings.clone() })?;
        }
        self.recompute(terms, index..=index, part, time)
    }

    /// Returns how many of these terms were computed in time. The work is on a thread that can be left
    /// behind, since one prime test may take hours.
    fn recompute(
        &mut self,
        terms: &Listed,
        indices: Indices,
        part: Part,
        time: Duration,
    ) -> Result<u64> {
        let (agreement, context) = (Arc::new(Agreement::default()), self.settings.context().part());
        let (sequence, terms, path) =
            (self.sequence.clone(), terms.clone(), self.finished.path.clone());
        let (found, settings) = (
            agreement.clone(),
            Settings { progress: None, ..self.settings.in_context(context.clone()) },
        );
        let compare = move || {
            let mut ours = Reader::watched(&*sequence, indices.clone(), &part, settings.clone())?;
            for (index, theirs) in
                indices.clone().zip(Reader::open(&terms, indices, settings.clone())?)
            {
                settings.context().check()?;
                let (term, stored) = (ours.next_term()?, theirs?);
                if term != Some(&stored) {
                    return Err(wrong_term(&path, index, &stored, "the definition", term));
                }
                found.is_probable.fetch_or(ours.rests_on_probable_primes(), Relaxed);
                found.count.fetch_add(1, Relaxed);
            }
            Ok(())
        };
        let (sender, receiver) = mpsc::channel();
        if !context.spawn(move || drop(sender.send(compare()))) {
            return Err(Error::new("cannot start a thread"));
        }
        let started = context.now();
        let outcome = loop {
            let outcome = receiver.recv_timeout(POLL_INTERVAL);
            let is_waiting = matches!(outcome, Err(RecvTimeoutError::Timeout));
            if !is_waiting || context.since(started) >= time || context.interruption().is_some() {
                break outcome;
            }
        };
        context.abandon();
        self.settings.context().check()?;
        match outcome {
            // The file may well reach further than seqgen can.
            Ok(Err(error)) if !error.is_limit_or_time() => return Err(error),
            _ => self.finished.contents.is_probable |= agreement.is_probable.load(Relaxed),
        }
        Ok(agreement.count.load(Relaxed))
    }
}
