//! `seqgen terms`

use arith::error::{Error, Result};
use arith::num::{Int, Term, parse_literal};
use clap::{Args, ValueEnum};
use terms::format::Writer;
use terms::sequence::RunState;
use workbench::jobs::terms::Request;
use workbench::jobs::{Output, Saved, Watched, Workbench};

use super::Status;
use super::arguments::SelectionArguments;
use super::bar::StandardOutput;

/// Print terms on one line; by default, as many as fill an entry's DATA field
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen terms five-boom --set word=7\n  seqgen terms modular-square --at 10^18\n  seqgen terms fibonacci --mod 10 --format json"
)]
pub struct Terms {
    /// Print the terms modulo M, from 0 to M - 1
    #[arg(long = "mod", value_name = "M", value_parser = modulus, allow_hyphen_values = true)]
    modulus: Option<Int>,
    /// How to write them
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    selection: SelectionArguments,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Terms {
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let request = Request { selection: self.selection.load(bench)?, modulus: self.modulus };
        let json_heading = (self.format == Format::Json)
            .then(|| serde_json::to_string(&request.heading()).unwrap_or_default());
        let line = Line { writer: Writer::new(StandardOutput::new()), json_heading };
        let line = Watched::new(line, bench.observer);
        let report = bench.terms(&request, |terms| line.lock().add(terms));
        // The terms before a failure are right, and may have taken long.
        let finished = line.release().writer.finish();
        report?.notices.into_iter().for_each(|notice| bench.observer.notice(notice));
        finished.map(|()| Status::Done)
    }
}

fn modulus(text: &str) -> Result<Int> {
    let modulus = parse_literal(text)?;
    if modulus.sign().is_gt() { Ok(modulus) } else { Err(Error::new("it must be at least 1")) }
}

struct Line {
    writer: Writer<StandardOutput>,
    /// The object that the terms are added to.
    json_heading: Option<String>,
}

impl Line {
    fn add(&mut self, terms: &[Term]) -> Result<()> {
        match &self.json_heading {
            Some(object) => self.writer.json_items(object, terms),
            None => self.writer.list_items(terms),
        }
    }
}

impl Output for Line {
    /// On a terminal the bar would write over half a line.
    fn flush(&mut self, _: Option<&RunState>) {
        if !StandardOutput::new().is_terminal {
            let _ = self.writer.flush();
        }
    }

    fn abandon_run(&mut self, _: Option<&RunState>) -> Option<Saved> {
        let _ = self.writer.finish();
        None
    }
}
