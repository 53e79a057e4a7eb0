//! `seqgen diff`

use std::path::PathBuf;

use arith::error::{Error, Result};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use terms::compare::{Pair, Side};
use terms::format::read::Kind;
use terms::sequence::{Indices, Length, Sequence};
use terms::text::counted;
use workbench::catalog::{Catalog, Origin, Subject};
use workbench::run::{self, Extent};

use super::arguments::{ExtentArguments, Input, Renumbering};
use super::audit::Audit;
use super::findings::Parties;
use super::{Status, checks, console, findings, verdicts};

/// Compare a sequence with its published terms, or with another sequence
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen diff A102849\n  seqgen diff A102849 b102849.txt\n  seqgen diff A000108 --formulas\n  seqgen diff --all"
)]
pub struct Diff {
    /// One or two of: an A-number, an alias, a .toml file, a file of terms, - for standard input
    #[arg(value_name = "SEQ", num_args = 1..=2, required_unless_present_any = ["all", "formula"])]
    names: Vec<PathBuf>,
    /// Compare every definition with its published terms
    #[arg(long, conflicts_with_all = ["names", "formula", "offset", "renumber"])]
    all: bool,
    /// Judge each formula line of the entry on its published terms
    #[arg(long, conflicts_with_all = ["all", "formula", "renumber", "ExtentArguments"])]
    formulas: bool,
    /// How to write the report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    renumbering: Renumbering,
    #[command(flatten)]
    extent: ExtentArguments,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

/// What was found for one sequence.
struct Report {
    status: Status,
    lines: Vec<String>,
    json: Value,
}

impl Diff {
    pub fn run(self, catalog: &Catalog) -> Result<Status> {
        let subjects = self.input.load_all(catalog, &self.names)?.into_iter();
        let subjects = subjects.map(|subject| self.renumbering.apply(subject));
        let reports = match &subjects.collect::<Result<Vec<_>>>()?[..] {
            [] => self.audit_all(catalog)?,
            [subject] if self.formulas => {
                let (status, lines, json) = verdicts::report(catalog, subject)?;
                vec![Report { status, lines, json }]
            }
            _ if self.formulas => return Err(Error::new("--formulas takes one sequence")),
            [subject] => vec![self.audit_one(catalog, subject)?],
            [left, right] => vec![self.compare(catalog, left, right)?],
            _ => return Err(Error::new("diff takes one or two sequences")),
        };
        let status = reports.iter().map(|report| report.status).max().unwrap_or(Status::Done);
        match self.format {
            Format::Text => console::print_all(reports.iter().flat_map(|report| &report.lines))?,
            Format::Json => {
                let sequences = Vec::from_iter(reports.iter().map(|report| &report.json));
                let document = json!({ "status": status as u8, "sequences": sequences });
                console::print_all([format_args!("{document:#}")])?
            }
        }
        Ok(status)
    }

    fn audit_one(&self, catalog: &Catalog, subject: &Subject) -> Result<Report> {
        self.extent.check_rows(subject)?;
        let (audit, mut report) = self.audit(catalog, subject, self.extent.given())?;
        if audit.compared_nothing() && report.status == Status::Done {
            report.lines.drain(..).for_each(console::tell);
            let error = Error::new(format!("there is nothing to compare {} with", subject.label()));
            let error = error.with_help(match audit.absent() {
                [] => "name a second sequence or file".into(),
                names => format!(
                    "put {} in data/, or name a second sequence or file",
                    names.join(" or ")
                ),
            });
            console::error(&error);
            (report.status, report.json["errors"]) = (Status::Failed, json!([error.to_string()]));
        }
        Ok(report)
    }

    /// One bad file does not stop the others from being compared.
    fn audit_all(&self, catalog: &Catalog) -> Result<Vec<Report>> {
        let (mut reports, mut unchecked) = (Vec::new(), 0);
        for file in catalog.definitions()? {
            let audited = catalog.load_file(file.clone(), None).and_then(|subject| {
                let (mut extent, offset) = (self.extent.given(), subject.sequence.shape().offset);
                // One extent serves many offsets.
                extent.from = extent.from.map(|from| from.max(offset));
                extent.to = extent.to.map(|to| to.max(offset));
                let (audit, mut report) = self.audit(catalog, &subject, extent)?;
                if audit.compared_nothing() && report.status == Status::Done {
                    report.lines = vec![format!("{}: nothing to compare with", subject.label())];
                    unchecked += 1;
                }
                Ok(report)
            });
            reports.push(audited.unwrap_or_else(|error| {
                console::error(&error);
                let json = json!({ "sequence": file.stem(), "comparisons": [], "errors": [error.to_string()] });
                Report { status: Status::Failed, lines: Vec::new(), json }
            }));
        }
        let count = |status| reports.iter().filter(|report| report.status == status).count();
        let summary = format!(
            "{}: {} without a difference, {} differing, {} with errors, {unchecked} with nothing to compare",
            counted(reports.len() as u64, "sequence"),
            count(Status::Done) - unchecked,
            count(Status::Negative),
            count(Status::Failed),
        );
        if unchecked == reports.len() {
            return Err(Error::new("no sequence has published terms within the extent"));
        }
        reports.last_mut().into_iter().for_each(|last| last.lines.push(summary.clone()));
        Ok(reports)
    }

    fn audit(
        &self,
        catalog: &Catalog,
        subject: &Subject,
        extent: Extent,
    ) -> Result<(Audit, Report)> {
        let mut witnesses = catalog.witnesses(subject);
        witnesses.notes.iter().for_each(console::note);
        if !extent.has_end() {
            checks::sample(
                &mut witnesses,
                &extent.indices(&subject.sequence.shape())?,
                catalog.settings.clone(),
            );
        }
        let unreadable = std::mem::take(&mut witnesses.unreadable);
        unreadable.iter().for_each(console::error);
        let others = Vec::from_iter(witnesses.found.iter().map(|witness| &*witness.sequence));
        let indices = indices(catalog, &*subject.sequence, extent, &others)?;
        let audit = Audit::new(subject, witnesses, &indices, catalog.settings.clone())?;
        let mut json = audit.to_json();
        json["errors"] = unreadable.iter().map(Error::to_string).collect();
        let status = if unreadable.is_empty() { audit.status() } else { Status::Failed };
        let report = Report { status, lines: audit.lines(), json };
        Ok((audit, report))
    }

    fn compare(&self, catalog: &Catalog, left: &Subject, right: &Subject) -> Result<Report> {
        if left.file.is_same(&right.file) {
            console::warning(format_args!(
                "both sides come from {}, so this checks nothing",
                left.file
            ));
        }
        let shaped = if right.sequence.shape().has_rows() && !left.sequence.shape().has_rows() {
            right
        } else {
            left
        };
        self.extent.check_rows(shaped)?;
        let (shape, mut extent) = (shaped.sequence.shape(), self.extent.given());
        // The extent counts from the first index that both have.
        let first = left.sequence.shape().offset.max(right.sequence.shape().offset);
        let chosen_start = extent.from.is_some();
        extent.from.get_or_insert(first);
        if !extent.has_end()
            && [left, right]
                .iter()
                .all(|s| matches!(s.sequence.length(), Length::Endless | Length::MayEnd))
        {
            extent = extent.usual_bfile(&*shaped.sequence).impatient();
        }
        let (first, last) =
            indices(catalog, &*shaped.sequence, extent, &[&*right.sequence])?.into_inner();
        let indices = if chosen_start { first } else { i64::MIN }..=last;
        let (ours, theirs) = (&*left.sequence, &*right.sequence);
        let comparison =
            Pair { left: ours, right: theirs, indices, settings: catalog.settings.clone() }
                .compare()?;
        let (left_label, right_label) = (left.label(), right.label());
        if comparison.compared == 0 && !comparison.differs() {
            let cause = format!("{left_label} and {right_label} have no index in common");
            return Err(Error::new(format!("nothing to compare: {cause}")));
        }

        let suspect =
            if right.is_defined() && !left.is_defined() { Side::Left } else { Side::Right };
        let parties = Parties { left: left.label(), right: right.label(), suspect };
        let (verdict, mut details) = findings::describe(&comparison, &shape, &parties, |first| {
            format!(
                "{} against {}",
                findings::abridged(&first.left),
                findings::abridged(&first.right)
            )
        });
        for (one, other) in [(left, right), (right, left)] {
            let (end, offset) = (*one.sequence.indices().end(), other.sequence.shape().offset);
            if end < last.min(*other.sequence.indices().end())
                && other.sequence.length() != Length::Endless
                && !comparison.differs()
            {
                details.push(format!("{} is shorter: it ends at n = {end}", one.label()));
            }
            let is_list = matches!(one.origin, Origin::File(Kind::List));
            if is_list && self.input.offset.is_none() && offset != 1 && comparison.differs() {
                details.push(format!(
                    "--offset {offset} would start the list where {} starts",
                    other.label()
                ));
            }
        }
        let mut json = findings::to_json(&comparison, &shape, &parties);
        json["against"] = right_label.as_str().into();
        let mut lines = vec![format!("{left_label} against {right_label}: {verdict}")];
        lines.extend(details.iter().map(|detail| format!("  {detail}")));
        Ok(Report {
            status: if comparison.differs() { Status::Negative } else { Status::Done },
            lines,
            json: json!({ "sequence": left_label, "comparisons": [json], "errors": [] }),
        })
    }
}

/// The indices of the extent. If its end depends on terms, only those that `others` have are
/// looked at.
fn indices(
    catalog: &Catalog,
    sequence: &dyn Sequence,
    extent: Extent,
    others: &[&dyn Sequence],
) -> Result<Indices> {
    let allowed = extent.indices(&sequence.shape())?;
    if !extent.depends_on_terms() {
        return Ok(allowed);
    }
    // One index past them, to see whether a finite one ends too early.
    let ends = others.iter().map(|other| *other.indices().end());
    let useful = ends.max().unwrap_or(i64::MIN).saturating_add(1);
    let past_end = i64::from(matches!(sequence.length(), Length::Complete(_)));
    let last = useful
        .min(sequence.indices().end().saturating_add(past_end))
        .clamp(*allowed.start(), *allowed.end());
    let extent = Extent { to: (last < i64::MAX).then_some(last), ..extent };
    let outcome = run::drive(sequence, &extent, catalog.settings.clone(), |_, _| Ok(()))?;
    console::explain_stop(sequence, &outcome);
    let missed = others.iter().find_map(|other| outcome.missed(*other, catalog.settings.clone()));
    Ok(missed.map_or(outcome.tried(), |(index, _)| *outcome.indices.start()..=index))
}
