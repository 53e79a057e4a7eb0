//! `seqgen list`

use arith::error::Result;
use clap::Args;
use terms::text::quoted;
use unicode_width::UnicodeWidthStr;
use workbench::jobs::Workbench;

use super::{Status, console};

/// List the sequences that have a definition
#[derive(Args)]
#[command(after_help = "Example:\n  seqgen list josephus")]
pub struct List {
    /// Only those with this in their number, aliases, name or keywords
    word: Option<String>,
}

impl List {
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let word = self.word.unwrap_or_default();
        let report = bench.list(&word)?;
        let status = if report.unreadable == 0 { Status::Done } else { Status::Failed };
        let lines = report.sequences.into_iter().map(|it| (it.labels.join(", "), it.name));
        let lines = Vec::from_iter(lines);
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
