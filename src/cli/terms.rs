//! `seqgen terms`

use std::io;
use std::path::PathBuf;

use clap::Args;

use super::arguments::{ExtentArguments, Input, SEQ_HELP};
use super::{Status, console};
use crate::catalog::Catalog;
use crate::error::Result;
use crate::format::Writer;
use crate::run;

/// Print terms on one line; by default, as many as fill an entry's DATA field
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen terms five-boom\n  seqgen terms modular-square --at 10^18"
)]
pub struct Terms {
    #[arg(value_name = "SEQ", help = SEQ_HELP, required_unless_present = "formula")]
    name: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    extent: ExtentArguments,
}

impl Terms {
    pub fn run(self, catalog: &Catalog) -> Result<Status> {
        let subject = self.input.load(catalog, self.name.as_ref())?;
        let sequence = &*subject.sequence;
        self.extent.check_rows(&subject)?;
        let extent = self.extent.or(&subject, |extent| extent.data_field(sequence));
        let mut writer = Writer::new(io::stdout().lock());
        let outcome = run::drive(sequence, &extent, catalog.settings, |_, t| writer.list_items(t));
        // The terms before a failure are right, and may have taken long.
        let finished = writer.finish();
        console::explain_stop(sequence, &outcome?);
        finished.map(|()| Status::Done)
    }
}
