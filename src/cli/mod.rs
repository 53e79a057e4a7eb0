//! The command line: arguments in, messages out, and no mathematics.

mod arguments;
mod audit;
mod bfile;
mod checks;
mod console;
mod diff;
mod findings;
mod lint;
mod list;
mod show;
mod table;
mod terms;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::arguments::Places;
use crate::error::Result;

/// Exact, checked and fast b-files and tables for the OEIS
#[derive(Parser)]
#[command(version, after_help = "Example:\n  seqgen bfile A102849 --terms 10000")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    places: Places,
}

#[derive(Subcommand)]
enum Command {
    List(list::List),
    Show(show::Show),
    Terms(terms::Terms),
    Bfile(bfile::Bfile),
    Table(table::Table),
    Diff(diff::Diff),
    Lint(lint::Lint),
}

/// The exit statuses. When a command has several results, the highest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    /// A mismatch, or no match.
    Negative = 1,
    Failed = 2,
}

/// Runs the `seqgen` binary. It is public only because the binary is a crate of its own.
#[doc(hidden)]
pub fn command_line() -> ExitCode {
    let status = match run(Arguments::parse()) {
        Ok(status) => status,
        Err(error) if error.is_closed_pipe() => Status::Done,
        Err(error) => {
            console::error(&error);
            Status::Failed
        }
    };
    ExitCode::from(status as u8)
}

fn run(arguments: Arguments) -> Result<Status> {
    let catalog = arguments.places.catalog()?;
    match arguments.command {
        Command::List(command) => command.run(&catalog),
        Command::Show(command) => command.run(&catalog),
        Command::Terms(command) => command.run(&catalog),
        Command::Bfile(command) => command.run(&catalog),
        Command::Table(command) => command.run(&catalog),
        Command::Diff(command) => command.run(&catalog),
        Command::Lint(command) => command.run(catalog.settings.budget),
    }
}
