//! `seqgen prove`

use arith::error::{Error, Result};
use clap::{Args, ValueEnum};
use workbench::jobs::Workbench;

use super::arguments::OneSequence;
use super::{Status, console};

/// Decide whether a claim holds for all n; with no claim, derive recurrences and generating functions
#[derive(Args)]
#[command(
    after_help = "The status is 0 if the claim is proved, 1 if it is false, and 4 if neither.\n\nExamples:\n  seqgen prove A000108 --claim \"(n+1)*a(n) = 2*(2*n-1)*a(n-1)\"\n  seqgen prove --formula \"a(n) = Sum_{k=0..n} binomial(n,k)^3\" --offset 0"
)]
pub struct Prove {
    /// A recurrence, a generating function or a closed form, as the OEIS would state it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    claim: Option<String>,
    /// How to print the result
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    sequence: OneSequence,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The verdict, and an argument in sentences
    Text,
    /// The same, and the certificate
    Json,
}

impl Prove {
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let report = bench.prove(&bench.load(&self.sequence.sources())?, self.claim.as_deref())?;
        console::print_all(match self.format {
            Format::Text => report.lines(self.claim.is_some()),
            Format::Json => {
                let json = serde_json::to_string_pretty(&report);
                vec![json.map_err(|cause| Error::new(cause.to_string()))?]
            }
        })?;
        Ok(match report.holds() {
            Some(true) => Status::Done,
            Some(false) => Status::Negative,
            None => Status::Undecided,
        })
    }
}
