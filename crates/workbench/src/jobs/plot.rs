//! Draws a sequence, as text or as a picture.

use std::path::{Path, PathBuf};

use arith::error::{Error, Result};
use serde::Serialize;
use terms::format::plot::{Collector, Figure, Style};

use super::{Selection, Workbench};
use crate::catalog::{File, Origin, Subject};
use crate::run::{self, Outcome, Target};

const USUAL_TERMS: u64 = 1000;
const USUAL_PINS: u64 = 100;
const USUAL_ROWS_IN_PICTURE: u64 = 128;
const USUAL_ROWS_IN_TEXT: u64 = 32;

/// Each takes 960 by 600 pixels.
const MOST_FIGURES_IN_PICTURE: usize = 25;

pub struct Request {
    /// Each gets a figure of its own.
    pub selections: Vec<Selection>,
    /// By default a heat map for a table, and otherwise a scatter plot.
    pub style: Option<Style>,
    /// By default logarithmic if the terms call for it.
    pub scale: Option<Scale>,
    pub modulus: Option<u64>,
    pub medium: Medium,
}

/// What the figures are for.
pub enum Medium {
    Text,
    Picture,
    /// A picture to write. Its name ends in `.svg` or `.png`.
    File(PathBuf),
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    Linear,
    Logarithmic,
}

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub outcome: Outcome,
    pub scale: Scale,
    #[serde(skip)]
    pub figure: Figure,
}

type Encoder = fn(&[&Figure]) -> Result<Vec<u8>>;

impl Workbench<'_> {
    pub fn plot(&self, request: &Request) -> Result<Vec<Report>> {
        let picture = match &request.medium {
            Medium::File(_) if request.selections.len() > MOST_FIGURES_IN_PICTURE => {
                let message = format!("a picture has at most {MOST_FIGURES_IN_PICTURE} figures");
                return Err(Error::limit(message));
            }
            Medium::File(path) => Some((encoder(path)?, Target::check(path).map(|()| path)?)),
            Medium::Text | Medium::Picture => None,
        };
        let reports = request.selections.iter().map(|selection| self.figure(selection, request));
        let reports = reports.collect::<Result<Vec<_>>>()?;
        if let Some((encode, path)) = picture {
            let bytes = encode(&Vec::from_iter(reports.iter().map(|report| &report.figure)))?;
            Target::file(path)?.with_all(&bytes)?.commit(self.context())?;
        }
        Ok(reports)
    }

    fn figure(&self, selection: &Selection, request: &Request) -> Result<Report> {
        let Request { modulus, medium, .. } = request;
        let (subject, sequence) = (&selection.subject, &*selection.subject.sequence);
        if modulus.is_some_and(|modulus| modulus < 2) {
            return Err(Error::new("the modulus of a plot is at least 2"));
        }
        let style = style(subject, request.style)?;
        let rows = match medium {
            Medium::Text => USUAL_ROWS_IN_TEXT,
            Medium::Picture | Medium::File(_) => USUAL_ROWS_IN_PICTURE,
        };
        let extent = selection.extent_or(|extent| match style {
            Style::Heat => extent.first_rows(sequence, rows).while_quick(),
            Style::Pins => extent.sample(sequence, USUAL_PINS),
            Style::Scatter => extent.sample(sequence, USUAL_TERMS),
        });
        let mut collector = Collector::new(*modulus);
        let outcome = run::drive(sequence, &extent, self.settings(), |_, terms| {
            terms.iter().for_each(|term| collector.add(term));
            let budget = &self.settings().budget;
            Ok(budget.hold("the points", collector.count(), Collector::BYTES_A_TERM)?)
        })?;
        self.explain_stop(sequence, &outcome);
        let scale = match request.scale {
            Some(scale) => scale,
            None if modulus.is_none() && collector.wants_logarithms() => {
                self.note("the scale is logarithmic, since a few terms dwarf the rest; --linear overrides that");
                Scale::Logarithmic
            }
            None => Scale::Linear,
        };
        let (is_logarithmic, first) = (scale == Scale::Logarithmic, *outcome.indices.start());
        let figure =
            collector.figure(&title(subject), style, is_logarithmic, &sequence.shape(), first)?;
        Ok(Report { outcome, scale, figure })
    }
}

fn style(subject: &Subject, asked: Option<Style>) -> Result<Style> {
    match (asked, subject.sequence.shape().has_rows()) {
        (Some(Style::Heat), false) => Err(Error::new(format!(
            "a heat map is for a triangle or an array, and {} is a list",
            subject.label()
        ))),
        (Some(style), _) => Ok(style),
        (None, true) => Ok(Style::Heat),
        (None, false) => Ok(Style::Scatter),
    }
}

fn title(subject: &Subject) -> String {
    match (&subject.head.name, &subject.origin, &subject.file) {
        (Some(name), ..) if subject.assignments.is_empty() => {
            format!("{}: {name}", subject.label())
        }
        (_, Origin::Definition { text, .. }, File::Formula(_)) => text.clone(),
        _ => subject.label(),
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
