//! Data to standard output; notes, warnings and errors to standard error.

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use arith::error::{Error, Result};
use terms::format::write_failed;
use terms::text::counted;
use workbench::catalog::File;
use workbench::jobs::Saved;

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
    // In one piece, since each piece would be a system call.
    let line = format!("{line}\n");
    let _ = bar::without_bar(|| anstream::stderr().write_all(line.as_bytes()));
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

pub fn note_written(path: PathBuf) {
    note(format_args!("wrote {}", File::Disk(path)));
}

pub fn note_saved(saved: &Saved) {
    let (path, terms) = (saved.path.display(), counted(saved.terms, "term"));
    let probable =
        if saved.rests_on_probable_primes { ", some resting on probable primes" } else { "" };
    note(format_args!("{path} has {terms}{probable}; --resume goes on from there"));
}
