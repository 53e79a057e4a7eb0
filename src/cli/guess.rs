//! `seqgen guess`

use arith::error::Result;
use clap::Args;
use terms::text::counted;
use workbench::guess::{Column, Guess};
use workbench::jobs::Workbench;
use workbench::jobs::guess::Report;

use super::arguments::SelectionArguments;
use super::{Status, console};

/// Conjecture formulas from terms; by default from 300 terms, or a whole file
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen guess A000108\n  echo 1, 4, 11, 30, 85, 248, 735, 2194, 6569, 19692 | seqgen guess - --offset 0"
)]
pub struct GuessCommand {
    #[command(flatten)]
    selection: SelectionArguments,
}

impl GuessCommand {
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let Report { offset, terms, findings, proved } =
            bench.guess(&self.selection.load(bench)?)?;
        let count = counted(terms, "term");
        for kind in &findings.unchecked {
            console::warning(format_args!(
                "left out, as too slow to check on {count}: a statement of this {kind}; try fewer with --terms"
            ));
        }
        let status = if findings.guesses.is_empty() { Status::Negative } else { Status::Done };
        if status == Status::Negative {
            console::tell(format_args!("no guess fits the {count} with some to spare. Searched:"));
            findings.searched.iter().for_each(|bounds| console::tell(format_args!("  {bounds}")));
        }
        for Guess { kind, statements, spare } in findings.guesses {
            let spare = counted(spare as u64, "spare term");
            console::print(format_args!(
                "# {kind}; fits all {count} from offset {offset}, confirmed by {spare}"
            ))?;
            statements.iter().try_for_each(|statement| {
                console::print(format_args!("Conjecture: {statement}"))?;
                let remark = proved.contains(statement).then_some("# proved from the definition");
                remark.into_iter().try_for_each(console::print)
            })?;
        }
        for Column { k, offset, guess } in findings.columns {
            let spare = counted(guess.spare as u64, "spare term");
            for statement in guess.statements {
                console::print(format_args!(
                    "# column {k} from offset {offset}, conjectured with {spare}: {statement}"
                ))?;
            }
        }
        Ok(status)
    }
}
