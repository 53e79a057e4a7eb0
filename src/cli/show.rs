//! `seqgen show`

use std::fmt::Display;

use arith::error::Result;
use clap::{Args, ValueEnum};
use terms::text::{counted, one_line};
use workbench::jobs::Workbench;
use workbench::jobs::show::{self, FarTerms, Preview, Report};

use super::arguments::OneSequence;
use super::{Status, console, findings};

/// Show a definition, how it was read, what computes it, and its first terms
#[derive(Args)]
#[command(after_help = "Examples:\n  seqgen show five-boom\n  seqgen show A000108 --as pari")]
pub struct Show {
    /// Print a program that computes it instead
    #[arg(long = "as", value_name = "LANGUAGE")]
    language: Option<Language>,
    #[command(flatten)]
    sequence: OneSequence,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    /// PARI/GP: it defines a(n), and for a table T(n,k) and row(n)
    Pari,
    /// Python, with SymPy where it is needed: it defines the same
    Python,
}

impl From<Language> for show::Language {
    fn from(language: Language) -> Self {
        match language {
            Language::Pari => Self::Pari,
            Language::Python => Self::Python,
        }
    }
}

impl Show {
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let subject = bench.load(&self.sequence.sources())?;
        if let Some(language) = self.language {
            let program = bench.program(&subject, language.into())?;
            return console::print(program).map(|()| Status::Done);
        }
        let report = bench.show(&subject);
        print_definition(&report)?;
        print_fields(&report)?;
        report.unreadable.iter().for_each(console::warning);
        let Preview { terms, has_more } = bench.preview(&subject)?;
        let terms = Vec::from_iter(terms.iter().map(findings::abridged)).join(", ");
        field("terms", terms + if has_more { ", ..." } else { "" })?;
        Ok(Status::Done)
    }
}

fn print_definition(report: &Report) -> Result<()> {
    match &report.name {
        Some(name) => console::print(format_args!("{}: {}", report.sequence, one_line(name))),
        None => console::print(&report.sequence),
    }?;
    if let Some(text) = &report.definition {
        console::print("")?;
        for line in text.trim().lines() {
            console::print(format!("    {}", one_line(line)).trim_end())?;
        }
    }
    console::print("")
}

fn print_fields(report: &Report) -> Result<()> {
    report.file.iter().try_for_each(|file| field("file", file))?;
    field("read as", one_line(&report.reading))?;
    report.conventions.iter().try_for_each(|convention| field("convention", convention))?;
    let length = report.length.map(|count| format!(", finite with {}", counted(count, "term")));
    let Report { layout, offset, .. } = report;
    field("shape", format_args!("{layout}, offset {offset}{}", length.unwrap_or_default()))?;
    report.generator.iter().try_for_each(|method| field("generator", method))?;
    report.far_terms.iter().try_for_each(|way| match way {
        FarTerms::Directly => field("far terms", "reached directly"),
        FarTerms::InOrder(reason) => field("far terms", format_args!("reached in order: {reason}")),
    })?;
    for witness in &report.witnesses {
        field("witness", findings::witness(witness.role, &witness.place))?;
    }
    if report.witnesses.is_empty() { field("witness", "none") } else { Ok(()) }
}

fn field(name: &str, value: impl Display) -> Result<()> {
    console::print(format_args!("{name:<11}{value}"))
}
