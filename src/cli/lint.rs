//! `seqgen lint`

use std::path::PathBuf;

use arith::error::Result;
use clap::Args;
use workbench::catalog::File;
use workbench::jobs::Workbench;
use workbench::jobs::lint::Request;

use super::values::index;
use super::{Status, console};

/// Check b-files against the strict rules of the OEIS
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen lint b102849.txt\n  seqgen lint b102849.txt --fix --renumber 0"
)]
pub struct Lint {
    /// The b-files, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Repair in place what has one right repair; no term is changed and no comment dropped
    #[arg(long)]
    fix: bool,
    /// Require the first index to be K; with --fix, renumber from K
    #[arg(long, value_name = "K", value_parser = index, allow_hyphen_values = true)]
    renumber: Option<i64>,
}

impl Lint {
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let mut status = Status::Done;
        for path in self.files {
            let file = if path.as_os_str() == "-" { File::StandardInput } else { File::Disk(path) };
            let request = Request { file, fix: self.fix, renumber: self.renumber };
            status = status.max(match bench.lint(&request) {
                Ok(report) => {
                    let lines = report.lines().into_iter();
                    console::print_all(lines.map(|line| format!("{}: {line}", request.file)))?;
                    if report.errors == 0 { Status::Done } else { Status::Negative }
                }
                Err(error) => {
                    console::error(&error);
                    Status::Failed
                }
            });
        }
        Ok(status)
    }
}
