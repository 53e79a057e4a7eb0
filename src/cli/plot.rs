//! `seqgen plot`

use std::path::PathBuf;

use arith::error::{Error, Result};
use clap::{Args, ValueEnum};
use terms::format::plot::Style;
use workbench::jobs::Workbench;
use workbench::jobs::plot::{Medium, Request, Scale};

use super::arguments::SelectionArguments;
use super::values::count;
use super::{Status, console};

/// Draw a sequence in the terminal, or as SVG or PNG; by default 1000 terms
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen plot A102849 --terms 10000 -o boom.png\n  seqgen plot pascal --mod 2"
)]
pub struct Plot {
    /// Write a picture; the name ends in .svg or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to draw the terms [default: heat for a triangle, else scatter]
    #[arg(long, value_enum)]
    style: Option<StyleName>,
    /// Use a logarithmic scale, mirrored for negative terms [default: if the terms call for it]
    #[arg(long)]
    log: bool,
    /// Use a linear scale
    #[arg(long, conflicts_with = "log")]
    linear: bool,
    /// Draw the terms modulo M
    #[arg(long = "mod", value_name = "M", value_parser = modulus, conflicts_with = "log")]
    modulus: Option<u64>,
    #[command(flatten)]
    selection: SelectionArguments,
}

#[derive(Clone, Copy, ValueEnum)]
enum StyleName {
    Scatter,
    #[value(alias = "pins")]
    Pin,
    /// A shade for each cell of a triangle or an array
    #[value(alias = "heatmap")]
    Heat,
}

impl Plot {
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let request = Request {
            selections: self.selection.load_each(bench)?,
            style: self.style.map(|name| match name {
                StyleName::Scatter => Style::Scatter,
                StyleName::Pin => Style::Pins,
                StyleName::Heat => Style::Heat,
            }),
            scale: self.log.then_some(Scale::Logarithmic).or(self.linear.then_some(Scale::Linear)),
            modulus: self.modulus,
            medium: self.output.map_or(Medium::Text, Medium::File),
        };
        let reports = bench.plot(&request)?;
        match request.medium {
            Medium::File(path) => console::note_written(path),
            Medium::Text | Medium::Picture => console::print(
                Vec::from_iter(reports.iter().map(|it| it.figure.text())).join("\n\n"),
            )?,
        }
        Ok(Status::Done)
    }
}

fn modulus(text: &str) -> Result<u64> {
    count(text)
        .ok()
        .filter(|&modulus| modulus > 1)
        .ok_or_else(|| Error::new("it is an integer from 2 to 2^64 - 1"))
}
