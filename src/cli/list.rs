//! `seqgen list`

use arith::error::Result;
use clap::Args;
use terms::text::{one_line, quoted};
use unicode_width::UnicodeWidthStr;
use workbench::catalog::Catalog;

use super::{Status, console};

/// List the sequences that have a definition
#[derive(Args)]
#[command(after_help = "Example:\n  seqgen list josephus")]
pub struct List {
    /// Only those with this in their number, aliases, name or keywords
    word: Option<String>,
}

impl List {
    pub fn run(self, catalog: &Catalog) -> Result<Status> {
        let word = self.word.unwrap_or_default();
        let (mut status, mut lines) = (Status::Done, Vec::new());
        for file in catalog.definitions()? {
            let head = match catalog.load_file(file, None) {
                Ok(subject) => subject.head,
                Err(error) => {
                    console::error(&error);
                    status = Status::Failed;
                    continue;
                }
            };
            let names: Vec<_> =
                head.id.iter().map(|id| id.to_string()).chain(head.aliases.clone()).collect();
            let (names, name) = (names.join(", "), one_line(head.name.as_deref().unwrap_or("")));
            let text = format!("{names}\n{name}\n{}", head.keywords.join("\n")).to_lowercase();
            if text.contains(&word.to_lowercase()) || head.answers_to(&word) {
                lines.push((names, name));
            }
        }
        let Some(width) = lines.iter().map(|(names, _)| names.width()).max() else {
            console::tell(format_args!("no sequence matches {}", quoted(&word)));
            return Ok(status.max(Status::Negative));
        };
        for (names, name) in lines {
            let padding = " ".repeat(width - names.width());
            console::print(format!("{names}{padding}  {name}").trim_end())?;
        }
        Ok(status)
    }
}
