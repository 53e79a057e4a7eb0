//! Runs the binary in a folder of its own.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Arc, Once};

use tempfile::TempDir;

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::new();
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are split at spaces, except inside 'single quotes'.
    pub fn command(&self, arguments: &str) -> Command {
        heed_ctrl_c();
        let mut command = Command::new(env!("CARGO_BIN_EXE_seqgen"));
        for (part, text) in arguments.split('\'').enumerate() {
            match part % 2 {
                0 => command.args(text.split_whitespace()),
                _ => command.arg(text),
            };
        }
        command.current_dir(self.0.path()).env_clear().env("SEQGEN_CACHE", self.path("cache"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments), "")
    }
}

/// Tests that run in the background ignore SIGINT, and so would their children. A child does not
/// inherit a handler.
fn heed_ctrl_c() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let always = Arc::new(true.into());
        signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always)
            .unwrap();
    });
}

impl Run {
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Asserts the status, and that each phrase was said on one stream or the other.
    #[track_caller]
    pub fn expect(self, status: i32, phrases: &[&str]) -> Self {
        let out = &self.out[..self.out.floor_char_boundary(3000)];
        assert_eq!(self.status, status, "{out}{}", self.err);
        for phrase in phrases {
            let said = self.out.contains(phrase) || self.err.contains(phrase);
            assert!(said, "expected {phrase:?} in:\n{out}{}", self.err);
        }
        self
    }
}

pub fn run(arguments: &str) -> Run {
    Sandbox::new().run(arguments)
}

/// The one line that a successful `terms` prints.
#[track_caller]
pub fn terms(arguments: &str) -> String {
    run(&format!("terms {arguments}")).expect(0, &[]).out.trim_end().to_owned()
}

pub fn bfile(offset: i64, terms: impl IntoIterator<Item = i64>) -> String {
    (offset..).zip(terms).map(|(n, term)| format!("{n} {term}\n")).collect()
}

/// An entry of the dummy number A999901.
pub fn entry(offset: i64, terms: &str) -> String {
    format!("%I A999901\n%S A999901 {terms}\n%K A999901 nonn\n%O A999901 {offset},1\n")
}

pub fn recurrence(offset: i64, signature: &str, initial: &str) -> String {
    format!("offset = {offset}\n[recurrence]\nsignature = [{signature}]\ninitial = [{initial}]\n")
}
