//! Real processes that are stopped, killed, resumed, split and merged.

mod counts;
mod formats;
mod kills;
mod replacing;
mod resuming;
mod shards;
mod stopping;

use std::process::{Child, Command};
use std::time::{Duration, Instant};

use crate::common::{Run, Sandbox};

/// 1093 and 3511; the next is above 10^19, if there is one.
const WIEFERICH: &str = "--formula 'Primes p such that 2^(p-1) mod p^2 = 1.' --offset 1";

/// A002253 in the OEIS. From 66 on, the primes are above 2^64.
const PROTH: &str = "--formula 'Numbers k > 0 such that 3*2^k + 1 is prime.' --offset 1";
const PROTH_TERMS: [i64; 17] =
    [1, 2, 5, 6, 8, 12, 18, 30, 36, 41, 66, 189, 201, 209, 276, 353, 408];

impl Sandbox {
    fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// Without its comments.
    fn terms_in(&self, name: &str) -> String {
        self.read(name).split_inclusive('\n').filter(|line| !line.starts_with('#')).collect()
    }

    /// Starts a run, and returns once the file has this text.
    fn start_until(&self, arguments: &str, name: &str, text: &str) -> Running {
        self.spawn_until(&mut self.command(arguments), name, text)
    }

    fn spawn_until(&self, command: &mut Command, name: &str, text: &str) -> Running {
        let (mut running, started) = (Running(Some(command.spawn().unwrap())), Instant::now());
        while !(self.has(name) && self.read(name).contains(text)) {
            assert!(running.child().try_wait().unwrap().is_none(), "{:?}", running.wait());
            assert!(started.elapsed() < Duration::from_secs(100), "{name} never had {text:?}");
            std::thread::sleep(Duration::from_millis(10));
        }
        running
    }
}

/// A process that is killed if its test fails.
struct Running(Option<Child>);

impl Running {
    fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    /// A process that a signal has ended gets the status -1.
    fn stop(mut self, signal: &str) -> Run {
        let kill = format!("kill -{signal} {}", self.child().id());
        assert!(Command::new("/bin/sh").args(["-c", &kill]).status().unwrap().success());
        self.wait()
    }

    fn wait(&mut self) -> Run {
        let output = self.0.take().unwrap().wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap_or(-1), out, err }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

fn squares(count: i64) -> String {
    crate::common::bfile(1, (1..=count).map(|n| n * n))
}
