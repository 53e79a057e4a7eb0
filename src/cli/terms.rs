//! `seqgen terms`

use arith::error::Result;
use clap::Args;
use terms::format::Writer;
use terms::sequence::RunState;
use workbench::catalog::Catalog;
use workbench::run;

use super::arguments::Selection;
use super::bar::StandardOutput;
use super::watch::{self, Output, Watched};
use super::{Status, console};

/// Print terms on one line; by default, as many as fill an entry's DATA field
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen terms five-boom\n  seqgen terms modular-square --at 10^18"
)]
pub struct Terms {
    #[command(flatten)]
    selection: Selection,
}

impl Terms {
    pub fn run(self, catalog: &Catalog) -> Result<Status> {
        let subject = self.selection.load(catalog)?;
        let sequence = &*subject.sequence;

        let extent = self.selection.extent.or(&subject, |extent| match watch::time_left() {
            Some(_) => extent.whole(sequence),
            None => extent.data_field(sequence),
        });
        let line = Watched::new(Line { writer: Writer::new(StandardOutput::new()) });
        let outcome = run::drive(sequence, &extent, catalog.settings.clone(), |_, terms| {
            line.lock().writer.list_items(terms)
        });
        // The terms before a failure are right, and may have taken long.
        let finished = line.release().writer.finish();
        console::explain_stop(sequence, &outcome?);
        finished.map(|()| Status::Done)
    }
}

struct Line {
    writer: Writer<StandardOutput>,
}

impl Output for Line {
    /// On a terminal the bar would write over half a line.
    fn flush(&mut self, _: Option<&RunState>) {
        if !StandardOutput::new().is_terminal {
            let _ = self.writer.flush();
        }
    }

    fn abandon_run(&mut self, _: Option<&RunState>) -> Option<String> {
        let _ = self.writer.finish();
        None
    }
}
