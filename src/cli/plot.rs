//! `seqgen plot`

use std::path::{Path, PathBuf};

use arith::error::{Error, Result};
use clap::{Args, ValueEnum};
use terms::format::plot::{Collector, Figure, Style};
use workbench::catalog::{Catalog, File, Origin};
use workbench::run::{self, Target};

use super::arguments::{Selection, count};
use super::{Status, console};

const USUAL_TERMS: u64 = 1000;
const USUAL_PINS: u64 = 100;
const USUAL_ROWS: u64 = 128;
const USUAL_ROWS_IN_TERMINAL: u64 = 32;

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
    selection: Selection,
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

type Encoder = fn(&Figure) -> Result<Vec<u8>>;

impl Plot {
    pub fn run(self, catalog: &Catalog) -> Result<Status> {
        let subject = self.selection.load(catalog)?;
        let (sequence, shape) = (&*subject.sequence, subject.sequence.shape());

        let style = match (self.style, shape.has_rows()) {
            (None, false) | (Some(StyleName::Scatter), _) => Style::Scatter,
            (Some(StyleName::Pin), _) => Style::Pins,
            (None | Some(StyleName::Heat), true) => Style::Heat,
            (Some(StyleName::Heat), false) => {
                return Err(Error::new(format!(
                    "a heat map is for a triangle or an array, and {} is a list",
                    subject.label()
                )));
            }
        };
        let picture = self
            .output
            .as_ref()
            .map(|path| Ok::<_, Error>((encoder(path)?, Target::file(path)?, path)))
            .transpose()?;
        let extent = self.selection.extent.or(&subject, |extent| match style {
            Style::Heat => extent
                .first_rows(
                    sequence,
                    if picture.is_some() { USUAL_ROWS } else { USUAL_ROWS_IN_TERMINAL },
                )
                .impatient(),
            Style::Pins => extent.sample(sequence, USUAL_PINS),
            Style::Scatter => extent.sample(sequence, USUAL_TERMS),
        });
        let mut collector = Collector::new(self.modulus);
        let outcome = run::drive(sequence, &extent, catalog.settings.clone(), |_, terms| {
            terms.iter().for_each(|term| collector.add(term));
            Ok(catalog.settings.budget.hold(
                "the points",
                collector.count(),
                Collector::BYTES_A_TERM,
            )?)
        })?;
        console::explain_stop(sequence, &outcome);
        let is_chosen =
            !self.log && !self.linear && self.modulus.is_none() && collector.wants_logarithms();
        if is_chosen {
            console::note(
                "the scale is logarithmic, since a few terms dwarf the rest; --linear overrides that",
            );
        }
        let title = match (&subject.head.name, &subject.origin) {
            (Some(name), _) => format!("{}: {name}", subject.label()),
            (None, Origin::Definition { text, .. }) if matches!(subject.file, File::Formula(_)) => {
                text.clone()
            }
            (None, _) => subject.label(),
        };
        let figure = collector.figure(
            &title,
            style,
            self.log || is_chosen,
            &shape,
            *outcome.indices.start(),
        )?;
        let Some((encode, target, path)) = picture else {
            return console::print(figure.text()).map(|()| Status::Done);
        };
        target.with_all(&encode(&figure)?)?.commit(&crate::cli::watch::CONTEXT)?;
        console::note(format_args!("wrote {}", File::Disk(path.clone())));
        Ok(Status::Done)
    }
}

fn encoder(path: &Path) -> Result<Encoder> {
    match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
        Some("svg") => Ok(Figure::svg),
        Some("png") => Ok(Figure::png),
        _ => Err(Error::new(format!("{} is no picture's name", File::Disk(path.into())))
            .with_help("end it in .svg or .png")),
    }
}

fn modulus(text: &str) -> Result<u64> {
    count(text)
        .ok()
        .filter(|&modulus| modulus > 1)
        .ok_or_else(|| Error::new("it is an integer from 2 to 2^64 - 1"))
}
