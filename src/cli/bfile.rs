//! `seqgen bfile` and `seqgen merge`

use std::path::PathBuf;

use arith::error::Result;
use clap::Args;
use terms::sequence::Shard;
use workbench::jobs::Workbench;
use workbench::jobs::bfile::{self, MergeRequest, Report, Request, Unfinished};

use super::arguments::{Renumbering, SelectionArguments};
use super::bar::StandardOutput;
use super::{Status, console, report_error};

/// Write a b-file, checking it against published terms; by default 10000 terms
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen bfile A102849 --terms 10000\n  seqgen bfile pascal --rows 141 -o .\n  seqgen bfile A000043 --terms 30 -o b000043.txt --time-limit 8h --resume\n  seqgen bfile A000043 --max-value 20000 --shard 1/4 -o 1.shard"
)]
pub struct Bfile {
    #[command(flatten)]
    destination: Destination,
    /// Go on from FILE.partial, or extend the b-file FILE
    #[arg(long, requires = "output")]
    resume: bool,
    /// Compute only share I of N, for `seqgen merge`
    #[arg(long, value_name = "I/N", requires = "output")]
    shard: Option<Shard>,
    #[command(flatten)]
    renumbering: Renumbering,
    #[command(flatten)]
    selection: SelectionArguments,
}

/// Join the shards that `bfile --shard` wrote into one b-file
#[derive(Args)]
#[command(after_help = "Example:\n  seqgen merge 1.shard 2.shard 3.shard 4.shard -o b000043.txt")]
pub struct Merge {
    /// All the shards, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    destination: Destination,
}

#[derive(Args)]
struct Destination {
    /// Write to this file, or into this folder; until the run has finished, the terms are in FILE.partial
    #[arg(short, long, value_name = "FILE|DIR")]
    output: Option<PathBuf>,
    /// Start the file with this comment; may be repeated
    #[arg(long, value_name = "TEXT")]
    comment: Vec<String>,
    /// Do not compare with published terms
    #[arg(long)]
    no_check: bool,
}

impl Bfile {
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let request = Request {
            selection: self.selection.load(bench)?,
            name: self.selection.sequence.name.map(|name| name.to_string_lossy().into()),
            renumber: self.renumbering.renumber,
            destination: self.destination.into(),
            resume: self.resume,
            shard: self.shard,
        };
        Ok(conclude(bench.bfile(request)))
    }
}

impl Merge {
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let request = MergeRequest { shards: self.files, destination: self.destination.into() };
        Ok(conclude(bench.merge(request)))
    }
}

impl From<Destination> for bfile::Destination {
    fn from(Destination { output, comment, no_check }: Destination) -> Self {
        Self {
            path: output.filter(|path| path.as_os_str() != "-"),
            stream: Box::new(StandardOutput::new()),
            comments: comment,
            check: !no_check,
        }
    }
}

fn conclude(result: Result<Report, Unfinished>) -> Status {
    match result {
        Ok(report) => {
            console::tell(report.summary());
            Status::Done
        }
        Err(Unfinished { error, saved }) => {
            let status = report_error(&error);
            saved.iter().for_each(console::note_saved);
            status
        }
    }
}
