//! What a run has written, in words.

use terms::text::counted;

use crate::jobs::Saved;
use crate::jobs::bfile::{Confirmation, Report};

impl Report {
    /// "5 terms: 3 checked against A007318.seq, 2 new".
    pub fn summary(&self) -> String {
        let mut parts = Vec::from_iter(self.copied.map(|count| format!("{count} copied")));
        for Confirmation { name, terms } in &self.witnesses {
            parts.push(format!("{terms} checked against {name}"));
        }
        let kind = if self.is_computed { "new" } else { "copied unchecked" };
        parts.push(match self.checked {
            None => "not checked".into(),
            Some(0) => format!("0 checked, {} {kind}", self.unchecked),
            Some(_) => format!("{} {kind}", self.unchecked),
        });
        let shard = self.shard.as_ref().map(|shard| format!("shard {shard} has "));
        format!(
            "{}{}: {}",
            shard.unwrap_or_default(),
            counted(self.terms, "term"),
            parts.join(", ")
        )
    }
}

impl Saved {
    pub fn text(&self) -> String {
        let (path, terms) = (self.path.display(), counted(self.terms, "term"));
        let probable =
            if self.rests_on_probable_primes { ", some resting on probable primes" } else { "" };
        format!("{path} has {terms}{probable}; --resume goes on from there")
    }
}
