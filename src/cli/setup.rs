//! `seqgen completions`, `man` and `schema`: files that teach other programs about seqgen.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, Command};
use clap_complete::Shell;

use super::bar::StandardOutput;
use super::{Status, console};
use crate::catalog::File;
use crate::error::{Error, Result};
use crate::format::write_failed;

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
    pub fn run(self, command: Command) -> Result<Status> {
        let Some(folder) = self.output else {
            let page = clap_mangen::Man::new(command);
            return page
                .render(&mut StandardOutput::new())
                .map(|()| Status::Done)
                .map_err(write_failed);
        };
        std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(command, &folder))
            .map_err(|cause| Error::io(format_args!("write into {}", folder.display()), &cause))?;
        console::note(format_args!("wrote the pages into {}", File::Disk(folder)));
        Ok(Status::Done)
    }
}

impl Schema {
    pub fn run(self) -> Result<Status> {
        print(include_bytes!("../../schema/definition.json"))
    }
}

fn print(text: &[u8]) -> Result<Status> {
    StandardOutput::new().write_all(text).map(|()| Status::Done).map_err(write_failed)
}
