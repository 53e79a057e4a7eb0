//! `seqgen show`

use std::fmt::Display;
use std::path::PathBuf;
use std::time::Duration;

use arith::error::Result;
use clap::{Args, ValueEnum};
use engine::export;
use terms::sequence::{Direction, Layout, Length, Paths, Split};
use terms::text::{counted, one_line};
use workbench::catalog::{Catalog, File, Origin, Subject};
use workbench::run::{self, Extent, Stop};

use super::arguments::{Input, SEQ_HELP};
use super::{Status, console, findings};

/// Show a definition, how it was read, what computes it, and its first terms
#[derive(Args)]
#[command(after_help = "Examples:\n  seqgen show five-boom\n  seqgen show A000108 --as pari")]
pub struct Show {
    #[arg(value_name = "SEQ", help = SEQ_HELP, required_unless_present = "formula")]
    name: Option<PathBuf>,
    /// Print a program that computes it instead
    #[arg(long = "as", value_name = "LANGUAGE")]
    language: Option<Language>,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    /// PARI/GP: it defines a(n), and for a table T(n,k) and row(n)
    Pari,
}

impl Show {
    pub fn run(self, catalog: &Catalog) -> Result<Status> {
        let subject = self.input.load(catalog, self.name.as_ref())?;
        if let Some(Language::Pari) = self.language {
            let program = export::pari(&*subject.sequence, subject.head.name.as_deref())?;
            return console::print(program).map(|()| Status::Done);
        }
        match &subject.head.name {
            Some(name) => console::print(format_args!("{}: {}", subject.label(), one_line(name))),
            None => console::print(subject.label()),
        }?;
        if let Origin::Definition { text, .. } = &subject.origin {
            console::print("")?;
            for line in text.trim().lines() {
                console::print(format!("    {}", one_line(line)).trim_end())?;
            }
        }
        console::print("")?;
        show_reading(catalog, &subject)?;

        let witnesses = catalog.witnesses(&subject);
        for witness in &witnesses.found {
            field("witness", findings::named(witness))?;
        }
        if witnesses.found.is_empty() {
            field("witness", "none")?;
        }
        witnesses.unreadable.iter().for_each(console::warning);

        let (sequence, mut terms) = (&*subject.sequence, Vec::new());
        let extent = Extent {
            max_width: Some(66),
            patience: Some(Duration::from_secs(2)),
            ..Extent::default().whole(sequence)
        };
        let outcome =
            run::drive(sequence, &extent, catalog.settings.clone(), |_, batch| -> Result<()> {
                terms.extend(batch.iter().map(findings::abridged));
                Ok(())
            })?;
        let more = outcome.stop != Stop::Ended && outcome.indices.end() < sequence.indices().end();
        field("terms", terms.join(", ") + if more { ", ..." } else { "" })?;
        Ok(Status::Done)
    }
}

fn show_reading(catalog: &Catalog, subject: &Subject) -> Result<()> {
    let sequence = &subject.sequence;
    let (shape, description) = (sequence.shape(), sequence.describe());
    if !matches!(subject.file, File::Formula(_)) {
        field("file", &subject.file)?;
    }
    field("read as", one_line(&description.reading))?;
    subject
        .remarks
        .conventions
        .iter()
        .try_for_each(|convention| field("convention", convention))?;
    let layout = match shape.layout {
        Layout::List => "list",
        Layout::Triangle => "triangle read by rows",
        Layout::HalfTriangle | Layout::Irregular(_) => "irregular triangle read by rows",
        Layout::Antidiagonals(Direction::Ascending) => "array read by ascending antidiagonals",
        Layout::Antidiagonals(Direction::Descending) => "array read by descending antidiagonals",
    };
    let length = match sequence.length() {
        Length::Complete(count) => format!(", finite with {}", counted(count, "term")),
        Length::Known(_) | Length::MayEnd | Length::Endless => String::new(),
    };
    field("shape", format_args!("{layout}, offset {}{length}", shape.offset))?;
    if !subject.is_defined() {
        return Ok(());
    }
    if catalog.settings.paths == Paths::Plain {
        return field("generator", "the plain twin, which follows the rules literally");
    }
    field("generator", description.method)?;
    match sequence.split() {
        Split::ByIndex | Split::OnlyJumps => field("far terms", "reached directly"),
        Split::ByCandidate => {
            field("far terms", "reached in order: the terms before it have to be counted")
        }
        Split::AfterEarlier => field("far terms", "reached in order: a term needs earlier ones"),
        Split::Never(reason) => field("far terms", format_args!("reached in order: {reason}")),
    }
}

fn field(name: &str, value: impl Display) -> Result<()> {
    console::print(format_args!("{name:<11}{value}"))
}
