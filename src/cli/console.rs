//! Data to standard output; notes, warnings and errors to standard error.

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;

use arith::error::{Error, Result};
use terms::format::write_failed;
use workbench::catalog::File;
use workbench::jobs::Saved;
use workbench::messages::underlined;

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
    tell(underlined(error, true));
}

pub fn note_written(path: PathBuf) {
    note(format_args!("wrote {}", File::Disk(path)));
}

pub fn note_saved(saved: &Saved) {
    note(saved.text());
}
