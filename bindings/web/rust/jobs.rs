//! From a request of the page to a job of the workbench, and from its report to events.

use std::io::{BufWriter, Write};

use arith::error::{Error, Result};
use jiff::Timestamp;
use terms::format::write_failed;
use terms::text::quoted;
use workbench::catalog::{File, Subject};
use workbench::jobs::bfile::{self, Destination};
use workbench::jobs::{Selection, Workbench, diff, lint, submit};
use workbench::run::Extent;
use workbench::values::a_number;

use crate::events::Event;
use crate::output::Download;
use crate::request::{Details, Request, Source, filled};
use crate::{browser, search, view};

pub fn run(bench: Workbench<'_>, request: Request) -> Result<()> {
    let lines = match request {
        Request::View { source } => return view::view(bench, source.load(bench)?),
        Request::Catalog { word } => {
            Event::Listings { listings: bench.list(word.trim())?.sequences }.send();
            return Ok(());
        }
        Request::Name { file } => {
            Event::File { name: held(bench, &file)?.named_for_contents().name() }.send();
            return Ok(());
        }
        Request::Vocabulary { word } => {
            search::vocabulary(&word).send();
            return Ok(());
        }
        Request::Bfile { source, extent } => {
            write_bfile(bench, source.load(bench)?, extent.extent()?)?
        }
        Request::Submit { source, extent, details } => {
            fill_in(bench, &source, extent.extent()?, details)?
        }
        Request::Guess { source } => {
            let report = bench.guess(&Selection::new(source.load(bench)?, Extent::default())?)?;
            [report.lines_on_no_fit(), report.lines()].concat()
        }
        Request::Compare { source, file } => {
            let subject = source.load(bench)?;
            let file = bench.load_beside(&subject, file.as_ref())?;
            bench.diff(diff::Request::of(vec![subject, file], Extent::default()))?.lines()
        }
        Request::Lint { file } => {
            let file = held(bench, &file)?;
            bench.lint(&lint::Request { file, fix: false, renumber: None })?.lines()
        }
        Request::Repair { file: name } => {
            let request = lint::Request { file: held(bench, &name)?, fix: true, renumber: None };
            let mut out = BufWriter::new(Download::default());
            let report = bench.repair(&request, &mut out)?;
            out.flush().map_err(write_failed)?;
            Event::File { name }.send();
            report.lines()
        }
    };
    Event::Report { lines }.send();
    Ok(())
}

fn held(bench: Workbench<'_>, name: &str) -> Result<File> {
    let file = bench.catalog.held.iter().find(|file| file.name() == name);
    file.cloned().ok_or_else(|| Error::new(format!("there is no file {}", quoted(name))))
}

fn write_bfile(bench: Workbench<'_>, subject: Subject, extent: Extent) -> Result<Vec<String>> {
    Event::File { name: subject.bfile_name() }.send();
    let stream = Box::new(Download::default());
    let report = bench.bfile(bfile::Request {
        selection: Selection::new(subject, extent)?,
        name: None,
        renumber: None,
        destination: Destination { path: None, stream, comments: Vec::new(), check: true },
        resume: false,
        shard: None,
    });
    Ok(vec![report.map_err(|unfinished| unfinished.error)?.summary()])
}

fn fill_in(
    bench: Workbench<'_>,
    source: &Source,
    extent: Extent,
    details: Details,
) -> Result<Vec<String>> {
    let Details { author, id, name, shape, languages } = details;
    let id = filled(&id).map(a_number).transpose()?;
    let now = Timestamp::from_millisecond(browser::milliseconds_since_1970() as i64);
    let report = bench.submit(submit::Request {
        subject: source.load_for(bench, id)?,
        extent,
        renumber: None,
        folder: None,
        author: filled(&author).map(str::to_owned),
        id,
        name: filled(&name).map(str::to_owned),
        shape,
        languages,
        now: now.map_err(|cause| Error::new(cause.to_string()))?,
    })?;
    if let Some(path) = &report.bfile {
        report.terms.write_bfile(&mut Download::default())?;
        Event::File { name: path.display().to_string() }.send();
    }
    let mut lines = vec![report.summary()];
    lines.extend(report.fields.is_empty().then(|| report.text()));
    Event::Form { fields: report.fields }.send();
    Ok(lines)
}
