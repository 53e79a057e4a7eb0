//! The command line: arguments in, messages out, and no policy. Each command is a job of the
//! workbench.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod arenas;
mod arguments;
mod bar;
mod bfile;
mod console;
mod diff;
#[cfg(feature = "fetch")]
mod fetch;
mod guess;
mod help;
mod lint;
mod list;
mod lookup;
mod new;
mod observer;
mod places;
mod plot;
mod prove;
mod setup;
mod show;
mod submit;
mod table;
mod terms;
mod values;
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;

use arith::context::Interruption;
use arith::error::{Error, Result};
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use workbench::jobs::Workbench;

use self::observer::Console;
use self::places::Places;

/// Exact, checked and fast b-files and tables for the OEIS
#[derive(Parser)]
#[command(version, disable_help_subcommand = true)]
#[command(after_help = "Example:\n  seqgen bfile A102849 --terms 10000")]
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
    Prove(prove::Prove),
    Lookup(lookup::Lookup),
    Plot(plot::Plot),
    Merge(bfile::Merge),
    Completions(setup::Completions),
    Man(setup::Man),
    Schema(setup::Schema),
    Help(help::Help),
}

/// The exit statuses. When a command has several results, the highest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    /// A mismatch, or no match.
    Negative = 1,
    Failed = 2,
    OutOfTime = 3,
    /// A claim is neither proved nor refuted.
    Undecided = 4,
    Interrupted = 130,
    Terminated = 143,
}

impl From<Interruption> for Status {
    fn from(cause: Interruption) -> Self {
        match cause {
            Interruption::TimeLimit => Self::OutOfTime,
            Interruption::CtrlC => Self::Interrupted,
            Interruption::Terminate => Self::Terminated,
        }
    }
}

/// Runs the `seqgen` binary. It is public only because the binary is a crate of its own.
#[doc(hidden)]
pub fn command_line() -> ExitCode {
    run_command(Vec::from_iter(std::env::args_os()))
}

/// Runs the command with these arguments, of which the first is its name, and ends the process.
pub fn run_command(words: Vec<OsString>) -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    arenas::fit_to_cap();
    let arguments = parse_usual(&words).unwrap_or_else(|| Arguments::parse_from(words));
    watch::start(arguments.places.time_limit);
    let status = match (run(arguments), watch::CONTEXT.heeded_interruption()) {
        (Err(error), _) => report_error(&error),
        // A success may rest on work that was cut short, but a mismatch that was found stands.
        (Ok(Status::Done | Status::Failed), Some(cause)) => watch::tell_stop(cause),
        (Ok(status), _) => status,
    };
    bar::without_bar(|| std::process::exit(status as i32))
}

/// To build the arguments of all commands takes a tenth of a short run. So the two commands that
/// scripts run most are first tried alone. Help and mistakes are left to the whole parser.
fn parse_usual(words: &[OsString]) -> Option<Arguments> {
    let command = match words.get(1)?.to_str()? {
        "bfile" => bfile::Bfile::augment_args(clap::Command::new("bfile")),
        "terms" => terms::Terms::augment_args(clap::Command::new("terms")),
        _ => return None,
    };
    let root = Places::augment_args(clap::Command::new("seqgen")).subcommand(command);
    Arguments::from_arg_matches_mut(&mut root.try_get_matches_from(words).ok()?).ok()
}

/// Says why a command has failed.
fn report_error(error: &Error) -> Status {
    match watch::CONTEXT.heeded_interruption() {
        _ if error.is_closed_pipe() => Status::Done,
        Some(cause) if !error.is_mismatch() => watch::tell_stop(cause),
        _ => {
            console::error(error);
            if error.is_mismatch() { Status::Negative } else { Status::Failed }
        }
    }
}

fn run(arguments: Arguments) -> Result<Status> {
    // Help needs no folder, so a missing one must not stop it.
    if let Command::Help(command) = &arguments.command {
        return command.run();
    }
    let own_sequences = arguments.places.own_sequences();
    let catalog = arguments.places.catalog()?;
    let bench = Workbench { catalog: &catalog, observer: &Console, deadline: watch::deadline() };
    match arguments.command {
        Command::List(command) => command.run(bench),
        Command::Show(command) => command.run(bench),
        Command::Terms(command) => command.run(bench),
        Command::Bfile(command) => command.run(bench),
        Command::Table(command) => command.run(bench),
        Command::Diff(command) => command.run(bench),
        Command::Submit(command) => command.run(bench),
        Command::New(command) => command.run(bench, own_sequences),
        #[cfg(feature = "fetch")]
        Command::Fetch(command) => command.run(bench),
        Command::Plot(command) => command.run(bench),
        Command::Guess(command) => command.run(bench),
        Command::Prove(command) => command.run(bench),
        Command::Lookup(command) => command.run(bench),
        Command::Merge(command) => command.run(bench),
        Command::Completions(command) => command.run(Arguments::command()),
        Command::Man(command) => command.run(Arguments::command()),
        Command::Schema(command) => command.run(),
        Command::Help(command) => command.run(),
        Command::Lint(command) => command.run(bench),
    }
}
