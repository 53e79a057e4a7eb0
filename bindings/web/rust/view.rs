//! All that the page shows of a statement while it is typed, the quickest part first.

use std::time::Duration;

use arith::error::Result;
use arith::num::Term;
use terms::format::plot::Figure;
use workbench::catalog::Subject;
use workbench::jobs::plot::{self, Medium};
use workbench::jobs::{Selection, Workbench, table, terms as terms_job};
use workbench::messages::abridged;
use workbench::run::{Extent, Outcome, Stop};

use crate::events::Event;

/// For each part. The user has not chosen its extent, and is still typing.
const TIME_FOR_A_PART: Duration = Duration::from_secs(2);

/// With more than these, the page would be slow to lay out.
const LONGEST_TERM: u64 = 300;
const ROWS: u64 = 12;
const MOST_CELLS: u64 = 1500;

/// A plot of a regular triangle then has 128 rows. Irregular ones may grow too fast to be counted.
const CELLS_IN_PLOT: u64 = 128 * 129 / 2;

pub fn view(bench: Workbench<'_>, subject: Subject) -> Result<()> {
    let report = bench.show(&subject);
    report.warnings().for_each(|notice| bench.observer.notice(notice));
    let is_named = report.file.is_some();
    let (title, fields) = (is_named.then(|| report.title()), report.fields());
    Event::Reading { title, definition: report.definition.filter(|_| is_named), fields }.send();
    let mut extent = Extent { max_time: Some(TIME_FOR_A_PART), ..Extent::default() };
    let outcome = terms(bench, subject.clone(), extent.clone().data_field(&*subject.sequence))?;
    if outcome.stop == Stop::Time {
        extent.to = Some(*outcome.indices.end());
    }
    if subject.sequence.shape().has_rows() {
        rows(bench, subject.clone(), extent.clone())?;
        if !extent.has_end() {
            extent = extent.sample(&*subject.sequence, CELLS_IN_PLOT);
        }
    }
    picture(bench, Selection::new(subject, extent)?)
}

fn terms(bench: Workbench<'_>, subject: Subject, extent: Extent) -> Result<Outcome> {
    let request = terms_job::Request { selection: Selection::new(subject, extent)?, modulus: None };
    let text = |term: &Term| match term.is_longer_than(LONGEST_TERM) {
        true => abridged(term),
        false => term.to_string(),
    };
    let report = bench.terms(&request, |terms| {
        Event::Terms { terms: terms.iter().map(text).collect() }.send();
        Ok(())
    })?;
    report.notices.into_iter().for_each(|notice| bench.observer.notice(notice));
    Ok(report.outcome)
}

fn rows(bench: Workbench<'_>, subject: Subject, extent: Extent) -> Result<()> {
    let (rows, terms, max_digits) = (Some(ROWS), Some(MOST_CELLS), Some(LONGEST_TERM));
    let (subjects, extent) = (vec![subject], Extent { rows, terms, max_digits, ..extent });
    let table = bench.table(&table::Request { subjects, extent, sums: None, zero: None })?;
    Event::Table { cells: table.cells() }.send();
    Ok(())
}

fn picture(bench: Workbench<'_>, selection: Selection) -> Result<()> {
    Event::Plotting.send();
    let (selections, medium) = (vec![selection], Medium::Picture);
    let request = plot::Request { selections, style: None, scale: None, modulus: None, medium };
    let reports = bench.plot(&request)?;
    let svg = Figure::svg(&Vec::from_iter(reports.iter().map(|report| &report.figure)))?;
    Event::Plot { svg: String::from_utf8_lossy(&svg).into() }.send();
    Ok(())
}
