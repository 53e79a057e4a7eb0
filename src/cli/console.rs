//! Data to standard output; notes, warnings and errors to standard error.

use std::fmt::Display;
use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use arith::error::{Error, Result};
use terms::format::{SOFT_MAX_DIGITS, write_failed};
use terms::sequence::{Length, Sequence};
use terms::text::counted;
use workbench::catalog::Subject;
use workbench::run::{Outcome, Stop};

use super::bar;

pub fn print(line: impl Display) -> Result<()> {
    writeln!(bar::StandardOutput::new(), "{line}").map_err(write_failed)
}

/// For a report whose status matters: `| head` must not turn a mismatch into a success.
pub fn print_all(lines: impl IntoIterator<Item = impl Display>) -> Result<()> {
    let printed = lines.into_iter().try_for_each(print);
    printed.or_else(|error| if error.is_closed_pipe() { Ok(()) } else { Err(error) })
}

/// If standard error is closed, there is nowhere to say so.
pub fn tell(line: impl Display) {
    let _ = bar::without_bar(|| writeln!(anstream::stderr(), "{line}"));
}

pub fn note(text: impl Display) {
    tell(format_args!("note: {text}"));
}

pub fn warning(text: impl Display) {
    tell(format_args!("warning: {text}"));
}

pub fn error(error: &Error) {
    let mut report = Group::with_title(Level::ERROR.primary_title(error.message()));
    if let Some(place) = error.place() {
        let underline = AnnotationKind::Primary.span(place.span.clone());
        report =
            report.element(Snippet::source(&*place.text).path(&place.file).annotation(underline));
    }
    tell(Renderer::styled().render(&[report]));
    if let Some(help) = error.help() {
        tell(format_args!("help: {help}"));
    }
}

/// `is_one_of_several` adds whose conventions they are.
pub fn explain_reading(subject: &Subject, is_one_of_several: bool) {
    let whose = if is_one_of_several { format!("{}: ", subject.label()) } else { String::new() };
    subject.notes.iter().for_each(note);
    if !subject.remarks.conventions.is_empty() {
        note(format_args!("{whose}by convention, {}", subject.remarks.conventions.join("; ")));
    }
    subject.remarks.warnings.iter().for_each(|text| warning(format_args!("{whose}{text}")));
}

/// Says why a run stopped, where that is not simply what was asked for, and what it rests on.
pub fn explain_stop(sequence: &dyn Sequence, outcome: &Outcome) {
    if outcome.rests_on_probable_primes {
        note_probable_primes();
    }
    let (last, next) = (*outcome.indices.end(), i128::from(*outcome.indices.end()) + 1);
    match (outcome.stop, sequence.length()) {
        (Stop::Ended, Length::Known(_)) => {
            warning(format_args!("the terms that were given end at a({last})"))
        }
        (Stop::Ended, _) => {
            let count = last.abs_diff(sequence.shape().offset).saturating_add(1);
            note(format_args!("the sequence ends at a({last}), after {}", counted(count, "term")));
        }
        (Stop::Time, _) => note(format_args!(
            "stopped at a({last}), because a({next}) is slow; --terms asks for more"
        )),
        (Stop::Digits { limit }, _) => {
            let limit = counted(limit, "digit");
            note(format_args!("stopped at a({last}), because a({next}) has more than {limit}"));
        }
        (Stop::Reached | Stop::Value | Stop::Width, _) => {}
    }
    if let (Stop::Value, Some(index)) = (outcome.stop, outcome.fell_at) {
        warning(format_args!(
            "the terms fall at a({index}), so some after a({next}) may be within --max-value too"
        ));
    }
}

pub fn note_probable_primes() {
    note("some terms rest on probable primes: numbers above 2^64 that pass the BPSW test");
}

pub fn warn_of_long_term(index: i128) {
    warning(format_args!(
        "a({index}) is the first term past the {SOFT_MAX_DIGITS} digits that the OEIS asks for"
    ));
}
