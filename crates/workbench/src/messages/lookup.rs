//! Known sequences that match, in words.

use terms::text::counted;

use crate::catalog::{Known, Search};
use crate::jobs::Notice;
use crate::jobs::lookup::Report;

impl Report {
    pub fn lines(&self) -> Vec<String> {
        if self.search.matches.is_empty() {
            return vec![format!("no match; the OEIS itself may know more: {}", self.address)];
        }
        let lines = |known: &Known| {
            [format!("{}  {}", known.sequence, known.name).trim_end().into(), relation(known)]
        };
        self.search.matches.iter().flat_map(lines).collect()
    }
}

impl Search {
    pub(crate) fn notes_on_scope(&self) -> impl Iterator<Item = String> {
        let searched = match &self.index {
            Some(file) => format!("searched the catalog and {file}"),
            None => "searched only the catalog; `seqgen fetch --index` adds all of the OEIS".into(),
        };
        let too_slow = |sequence| format!("{sequence} is too slow to be searched in full");
        [searched].into_iter().chain(self.too_slow.iter().map(too_slow))
    }

    /// For the author of a new sequence.
    pub(crate) fn notices_of_similar(&self) -> impl Iterator<Item = Notice> {
        let notice = |known: &Known| {
            let name = format!("{} {}", known.sequence, known.name);
            let (name, relation) = (name.trim_end(), relation(known));
            if known.may_be_duplicate {
                Notice::Warning(format!("this may be a duplicate of {name}\n{relation}"))
            } else {
                Notice::Note(format!("this is related to {name}\n{relation}"))
            }
        };
        self.matches.iter().map(notice).chain(self.notes_on_scope().map(Notice::Note))
    }
}

/// The line below the name of a match.
fn relation(known: &Known) -> String {
    format!("  {} ({} compared)", known.relation, counted(known.compared, "term"))
}
