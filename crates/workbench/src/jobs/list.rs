//! Lists the sequences that have a definition.

use arith::error::Result;
use serde::Serialize;
use terms::text::one_line;

use super::{Notice, Workbench};
use crate::definition::Head;

#[derive(Default, Serialize)]
pub struct Report {
    pub sequences: Vec<Listing>,
    /// How many definitions could not be loaded. The observer has had their errors.
    pub unreadable: u64,
}

#[derive(Serialize)]
pub struct Listing {
    /// Its A-number, if it has one, and then its aliases.
    pub labels: Vec<String>,
    /// On one line; empty if it has none.
    pub name: String,
}

impl Workbench<'_> {
    /// The definitions with this word in their number, aliases, name or keywords. The empty word
    /// matches all.
    pub fn list(&self, word: &str) -> Result<Report> {
        let mut report = Report::default();
        for file in self.catalog.definitions()? {
            match self.catalog.load_file(file, None) {
                Ok(subject) => report.sequences.extend(Listing::if_it_has(word, &subject.head)),
                Err(error) => {
                    self.observer.notice(Notice::Error(error));
                    report.unreadable += 1;
                }
            }
        }
        Ok(report)
    }
}

impl Listing {
    fn if_it_has(word: &str, head: &Head) -> Option<Self> {
        let id = head.id.map(|id| id.to_string());
        let labels = Vec::from_iter(id.into_iter().chain(head.aliases.clone()));
        let name = one_line(head.name.as_deref().unwrap_or(""));
        let text = format!("{}\n{name}\n{}", labels.join(", "), head.keywords.join("\n"));
        let has_word = text.to_lowercase().contains(&word.to_lowercase()) || head.answers_to(word);
        has_word.then_some(Self { labels, name })
    }
}
