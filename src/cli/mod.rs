//! The command line: arguments in, messages out, and no mathematics.

mod arguments;
mod audit;
mod bfile;
mod checks;
mod console;
mod diff;
#[cfg(feature = "fetch")]
mod fetch;
mod findings;
mod guess;
mod lint;
mod list;
mod lookup;
mod new;
mod plot;
mod show;
mod submit;
mod table;
mod terms;
mod verdicts;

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
    Submit(submit::Submit),
    New(new::New),
    #[cfg(feature = "fetch")]
    Fetch(fetch::Fetch),
    Guess(guess::GuessCommand),
    Lookup(lookup::Lookup),
    Plot(plot::Plot),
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
    let own_sequences = arguments.places.own_sequences();
    let catalog = arguments.places.catalog()?;
    match arguments.command {
        Command::List(command) => command.run(&catalog),
        Command::Show(command) => command.run(&catalog),
        Command::Terms(command) => command.run(&catalog),
        Command::Bfile(command) => command.run(&catalog),
        Command::Table(command) => command.run(&catalog),
        Command::Diff(command) => command.run(&catalog),
        Command::Submit(command) => command.run(&catalog),
        Command::New(command) => command.run(&catalog, &own_sequences),
        #[cfg(feature = "fetch")]
        Command::Fetch(command) => command.run(&catalog),
        Command::Plot(command) => command.run(&catalog),
        Command::Guess(command) => command.run(&catalog),
        Command::Lookup(command) => command.run(&catalog),
        Command::Lint(command) => command.run(catalog.settings.budget),
    }
}
