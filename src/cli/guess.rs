//! `seqgen guess`

use arith::error::Result;
use clap::Args;
use terms::text::counted;
use workbench::catalog::Catalog;
use workbench::guess::{Guess, guess};
use workbench::run;

use super::arguments::Selection;
use super::{Status, console};

/// Enough for a linear recurrence of order 140, and for every other search to its bounds.
const USUAL_TERMS: u64 = 300;

/// Conjecture formulas from terms; by default from 300 terms, or a whole file
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen guess A000108\n  echo 1, 4, 11, 30, 85, 248, 735, 2194, 6569, 19692 | seqgen guess - --offset 0"
)]
pub struct GuessCommand {
    #[command(flatten)]
    selection: Selection,
}

impl GuessCommand {
    pub fn run(self, catalog: &Catalog) -> Result<Status> {
        let subject = self.selection.load(catalog)?;
        let sequence = &*subject.sequence;

        let extent =
            self.selection.extent.or(&subject, |extent| extent.sample(sequence, USUAL_TERMS));
        let (terms, outcome) = run::collect(sequence, &extent, catalog.settings.clone())?;
        console::explain_stop(sequence, &outcome);
        let (offset, count) = (*outcome.indices.start(), counted(outcome.count(), "term"));
        let findings = guess(offset, &terms, catalog.settings.clone())?;
        for kind in &findings.unchecked {
            console::warning(format_args!(
                "left out, as too slow to check on {count}: a statement of this {kind}; try fewer with --terms"
            ));
        }
        if findings.guesses.is_empty() {
            console::tell(format_args!("no guess fits the {count} with some to spare. Searched:"));
            findings.searched.iter().for_each(|bounds| console::tell(format_args!("  {bounds}")));
            return Ok(Status::Negative);
        }
        for Guess { kind, statements, spare } in findings.guesses {
            let spare = counted(spare as u64, "spare term");
            console::print(format_args!(
                "# {kind}; fits all {count} from offset {offset}, confirmed by {spare}"
            ))?;
            statements.iter().try_for_each(|statement| {
                console::print(format_args!("Conjecture: {statement}"))
            })?;
        }
        Ok(Status::Done)
    }
}
