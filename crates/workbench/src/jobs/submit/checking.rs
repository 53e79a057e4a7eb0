//! What the terms of a submission have to pass.

use std::sync::Arc;

use arith::error::{Error, Result};
use engine::family::as_formula;
use terms::compare::{Role, Tally, Witness};
use terms::format::entry::Entry;
use terms::sequence::{Id, Length, Listed, Reader, Sequence};
use terms::text::counted;

use crate::catalog::{EntryFile, Subject};
use crate::jobs::diff::Verdict;
use crate::jobs::{Notice, Workbench};

impl Workbench<'_> {
    /// Returns the subject's witnesses, if these terms agree with them and drop no published term.
    pub(super) fn require_agreement(
        &self,
        subject: &Subject,
        terms: &Listed,
        entry: Option<&EntryFile>,
    ) -> Result<Vec<Witness>> {
        let mut witnesses = self.catalog.witnesses_given(subject, entry);
        let (first, last) = terms.indices().into_inner();
        // One index more shows whether a witness goes on after a finite sequence.
        let longer = first..=last.saturating_add(1);
        // The checks go into the form as formulas, so they are compared as far as time allows.
        self.sample_checks(&mut witnesses, u64::MAX, &longer);
        witnesses.unreadable.pop().map_or(Ok(()), Err)?;
        witnesses.notes.iter().for_each(|note| self.note(note));

        let is_complete = matches!(terms.length(), Length::Complete(_));
        let indices = if is_complete { longer } else { first..=last };
        let ours = Witness { sequence: Arc::new(terms.clone()), ..subject.as_witness() };
        let audit = self.audit(subject.label(), &ours, &witnesses, &indices)?;
        let verdict = audit.verdict;
        self.observer.notice(Notice::Audit(audit.into()));
        if verdict == Verdict::Differs {
            return Err(Error::mismatch("the terms disagree with a witness; nothing was written"));
        }
        let has_earlier_terms = |witness: &&Witness| {
            matches!(witness.role, Role::Entry | Role::BFile | Role::Synthesized)
                && witness.sequence.shape().offset < first
        };
        if let Some(Witness { place, .. }) = witnesses.found.iter().find(has_earlier_terms) {
            return Err(Error::mismatch(format!(
                "{place} has terms before a({first}), which would be lost; nothing was written"
            )));
        }
        Ok(witnesses.found)
    }

    pub(super) fn count_confirmed(&self, terms: &Listed, witnesses: &[Witness]) -> Result<u64> {
        // A term that only a check confirms is still new.
        let lists = Vec::from_iter(witnesses.iter().filter(|it| it.role != Role::Check).cloned());
        let Some(end) = lists.iter().map(|list| *list.sequence.indices().end()).max() else {
            return Ok(0);
        };
        let (first, last) = terms.indices().into_inner();
        let indices = first..=end.clamp(first, last);
        let mut tally = Tally::new(&lists, &indices, self.settings())?;
        let mut reader = Reader::open(terms, indices, self.settings().clone())?;
        while let Some((first, batch)) = reader.next_batch()? {
            tally.agrees(first, batch)?;
        }
        Ok(tally.confirmed())
    }

    /// Says what the OEIS may have that was not compared, when there is no b-file at hand.
    pub(super) fn warn_of_uncompared(&self, id: Id, entry: Option<&Entry>, witnesses: &[Witness]) {
        // The server synthesizes a b-file only for an entry that has none.
        let has_no_bfile = witnesses.iter().any(|witness| witness.role == Role::Synthesized);
        let doubt = match entry {
            Some(entry) if entry.bfile_link().is_some() => {
                "the entry has a b-file that could not be compared"
            }
            Some(entry) if entry.is_whole() || has_no_bfile => return,
            Some(_) => {
                "the entry at hand has only its terms, so it may have a b-file or formulas that were not compared"
            }
            None => "no entry with terms is at hand, so the sequence is taken to be new",
        };
        self.warn(format!("{doubt}; `seqgen fetch {id}` gets what the OEIS has"));
    }
}

/// The OEIS takes no terms that only a conjecture gives.
pub(super) fn refuse_conjectural(subject: &Subject, new_terms: u64) -> Result<()> {
    let is_conjecture =
        as_formula(&*subject.sequence).is_some_and(|it| it.statement().is_conjecture);
    if new_terms == 0 || !is_conjecture {
        return Ok(());
    }
    Err(Error::new(format!("{} would rest on a conjecture", counted(new_terms, "new term")))
        .with_help("compute them from the definition, and keep the conjecture among its `checks`"))
}
