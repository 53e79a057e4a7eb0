//! `seqgen submit`

use std::path::PathBuf;

use arith::context::Interruption;
use arith::error::Result;
use clap::{Args, ValueEnum};
use jiff::Timestamp;
use terms::sequence::Id;
use workbench::jobs::submit::{self, Request};
use workbench::jobs::{Sources, Workbench};

use super::arguments::{ExtentArguments, OneSequence, Renumbering};
use super::show::Language;
use super::values::a_number;
use super::{Status, console, watch};

/// Print the fields of the OEIS form, ready to paste, and write the b-file
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen submit A102849 --author \"Your Name\"\n  gp -q prog.gp | seqgen submit - --offset 0 --name \"...\""
)]
pub struct Submit {
    /// Write the b-file into this folder [default: the current one]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Your name, as the OEIS has it
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    /// The A-number of a formula or of bare terms
    #[arg(long, value_name = "A-NUMBER", value_parser = a_number)]
    id: Option<Id>,
    /// The NAME field
    #[arg(long = "name", value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// What bare terms are
    #[arg(long, value_enum)]
    shape: Option<BareShape>,
    /// The languages of the programs in PROG
    #[arg(long, value_name = "LANGUAGES", value_delimiter = ',', default_value = "pari")]
    prog: Vec<Language>,
    #[command(flatten)]
    sequence: OneSequence,
    #[command(flatten)]
    renumbering: Renumbering,
    #[command(flatten)]
    extent: ExtentArguments,
}

#[derive(Clone, Copy, ValueEnum)]
enum BareShape {
    List,
    /// Rows of 1, 2, 3, ... terms
    #[value(alias = "tabl")]
    Triangle,
    /// Rows of other lengths
    #[value(alias = "tabf")]
    Irregular,
    /// A square array, read by descending antidiagonals
    Array,
    /// The digits of a constant
    #[value(alias = "cons")]
    Digits,
}

impl Submit {
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let report = bench.submit(Request {
            subject: bench.load(&Sources { offset_of: self.id, ..self.sequence.sources() })?,
            extent: self.extent.given(),
            renumber: self.renumbering.renumber,
            folder: Some(self.output.unwrap_or_default()),
            author: self.author,
            id: self.id,
            name: self.title,
            shape: self.shape.map(|shape| match shape {
                BareShape::List => submit::BareShape::List,
                BareShape::Triangle => submit::BareShape::Triangle,
                BareShape::Irregular => submit::BareShape::Irregular,
                BareShape::Array => submit::BareShape::Array,
                BareShape::Digits => submit::BareShape::Digits,
            }),
            languages: self.prog.into_iter().map(Into::into).collect(),
            now: Timestamp::now(),
        })?;
        let status = match report.is_cut_short {
            true => watch::tell_stop(Interruption::TimeLimit),
            false => Status::Done,
        };
        console::tell(report.summary());
        if report.fields.is_empty() {
            console::note(report.text());
            return Ok(status);
        }
        console::print(report.text()).map(|()| status)
    }
}
