//! `seqgen completions`, `man` and `schema`: files that teach other programs about seqgen.

use std::io::Write;
use std::path::PathBuf;

use arith::error::Result;
use clap::{Args, Command};
use clap_complete::Shell;
use terms::format::write_failed;
use workbench::catalog::File;
use workbench::run::Target;

use super::bar::StandardOutput;
use super::{Status, console, watch};

/// Print the script that lets a shell complete commands and flags
#[derive(Args)]
#[command(
    after_help = "Examples:\n  source <(seqgen completions bash)\n  seqgen completions fish > ~/.config/fish/completions/seqgen.fish"
)]
pub struct Completions {
    shell: Shell,
}

/// Print the man page, or write the pages of all commands
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen man | man -l -\n  seqgen man -o ~/.local/share/man/man1"
)]
pub struct Man {
    /// Write seqgen.1, seqgen-bfile.1 and the others into this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

/// Print the JSON Schema with which editors complete and check definitions
#[derive(Args)]
#[command(
    after_help = "Example:\n  seqgen schema > sequences/schema.json\nand start a definition with the line\n  #:schema ./schema.json"
)]
pub struct Schema;

impl Completions {
    pub fn run(self, mut command: Command) -> Result<Status> {
        // The crate panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "seqgen", &mut script);
        print(&script)
    }
}

impl Man {
    pub fn run(self, mut command: Command) -> Result<Status> {
        command.build();
        let Some(folder) = self.output else { return print(page(&command)?.1.as_bytes()) };
        for command in command.get_subcommands().chain([&command]) {
            let (name, text) = page(command)?;
            Target::in_new_folder(&folder.join(name))?
                .with_all(text.as_bytes())?
                .commit(&watch::CONTEXT)?;
        }
        console::note(format_args!("wrote the pages into {}", File::Disk(folder)));
        Ok(Status::Done)
    }
}

/// The name of its file, and its text.
fn page(command: &Command) -> Result<(String, String)> {
    let (page, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
    page.render(&mut text).map_err(write_failed)?;
    // All that follows the flags in a help is examples, whose lines must stay as they are.
    let text = String::from_utf8_lossy(&text).replace(".SH EXTRA\n", ".SH EXAMPLES\n.nf\n");
    Ok((page.get_filename(), text))
}

impl Schema {
    pub fn run(self) -> Result<Status> {
        print(workbench::definition::schema().as_bytes())
    }
}

fn print(text: &[u8]) -> Result<Status> {
    StandardOutput::new().write_all(text).map(|()| Status::Done).map_err(write_failed)
}
