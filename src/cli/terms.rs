//! `seqgen terms`

use arith::error::Result;
use clap::Args;
use terms::format::Writer;
use terms::sequence::RunState;
use workbench::jobs::{Output, Saved, Watched, Workbench};

use super::Status;
use super::arguments::SelectionArguments;
use super::bar::StandardOutput;

/// Print terms on one line; by default, as many as fill an entry's DATA field
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen terms five-boom\n  seqgen terms modular-square --at 10^18"
)]
pub struct Terms {
    #[command(flatten)]
    selection: SelectionArguments,
}

impl Terms {
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let selection = self.selection.load(bench)?;
        let line = Watched::new(Line(Writer::new(StandardOutput::new())), bench.observer);
        let report = bench.terms(&selection, |terms| line.lock().0.list_items(terms));
        // The terms before a failure are right, and may have taken long.
        let finished = line.release().0.finish();
        report?.notices.into_iter().for_each(|notice| bench.observer.notice(notice));
        finished.map(|()| Status::Done)
    }
}

struct Line(Writer<StandardOutput>);

impl Output for Line {
    /// On a terminal the bar would write over half a line.
    fn flush(&mut self, _: Option<&RunState>) {
        if !StandardOutput::new().is_terminal {
            let _ = self.0.flush();
        }
    }

    fn abandon_run(&mut self, _: Option<&RunState>) -> Option<Saved> {
        let _ = self.0.finish();
        None
    }
}
