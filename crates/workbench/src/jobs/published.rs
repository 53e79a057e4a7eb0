//! Chooses the published terms that the formulas of an entry are held against.

use arith::error::{Error, Result};
use terms::compare::{Pair, Role};
use terms::sequence::{Listed, Reader, Sequence};

use super::Workbench;
use crate::catalog::{EntryFile, File, Subject};
use crate::review::Reviewer;

impl<'a> Workbench<'a> {
    /// The file of the subject's whole entry, and a reviewer with the longest published terms.
    pub(super) fn reviewer(&self, subject: &Subject) -> Result<(File, Reviewer<'a>)> {
        let whole = self.catalog.entry(subject)?.filter(|found| found.entry.is_whole());
        let whole = whole.ok_or_else(|| no_whole_entry(subject))?;
        if let Some(why) = whole.entry.inactive() {
            self.warn(format!("{}: {why}", whole.file));
        }
        let mut published = self.longest_terms(subject, &whole)?;
        let EntryFile { file, entry } = whole;
        if let Some(array) = entry.array_shape() {
            published = published.shaped_like(array);
        }
        let (id, settings) = (entry.id.or(subject.head.id), self.settings().clone());
        Ok((file, Reviewer { id, published, entry, others: self.catalog, settings }))
    }

    /// The terms of the b-file if it starts where the entry does and is longer, and otherwise the
    /// entry's.
    fn longest_terms(&self, subject: &Subject, whole: &EntryFile) -> Result<Listed> {
        let witnesses = self.catalog.witnesses_given(subject, Some(whole)).found;
        let mut sources = witnesses.into_iter().chain([subject.as_witness()]);
        let (left, settings) = (&whole.entry.terms, self.settings());
        let Some(bfile) = sources.find(|witness| witness.role == Role::BFile) else {
            return Ok(left.clone());
        };
        let right = &*bfile.sequence;
        if (Pair { left, right, indices: i64::MIN..=i64::MAX, settings: settings.clone() })
            .compare()?
            .differs()
        {
            return Err(Error::new(format!("{} and {} disagree", whole.file, bfile.place)));
        }
        if right.shape().offset != left.shape().offset
            || right.indices().end() <= left.indices().end()
        {
            return Ok(left.clone());
        }
        self.note(format!("the terms are those of {}", bfile.place));
        let terms =
            Reader::open(right, right.indices(), settings.clone())?.collect::<Result<_>>()?;
        let terms = Listed::new(left.shape(), terms)?;
        Ok(if whole.entry.ends_after(terms.count()) { terms.complete() } else { terms })
    }
}

fn no_whole_entry(subject: &Subject) -> Error {
    let help = match subject.head.id {
        Some(id) => {
            format!("`seqgen fetch {id}` downloads it; or put {} in data/", id.entry_name())
        }
        None => "name an A-number, or the file of an entry".into(),
    };
    let label = subject.label();
    Error::new(format!("there is no whole entry of {label}, with its name and formulas"))
        .with_help(help)
}
