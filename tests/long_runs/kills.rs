//! Kills runs at seeded random moments, and resumes them. `KILLS=100` asks for more of each kind.

use std::fs::{self, File};
use std::time::{Duration, Instant};

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::Running;
use crate::common::Sandbox;

const PARTIAL: &str = "b.txt.partial";

/// A run is resumed to its end after so many signals.
const SIGNALS_A_ROUND: u32 = 4;

/// About every second signal lands, so this many misses for each one are no accident.
const MOST_SIGNALS_A_LANDING: u32 = 50;

/// Sends signals at random moments, within a time that it fits to the speed of the machine.
struct Killer {
    random: TestRng,
    longest_delay: Duration,
    sent: u32,
    /// The signals that ended a run after it had added to the partial file, and before it was done.
    landed: u32,
    /// Whether SIGKILL, which allows no tidying up, has ended a run and left a partial file.
    has_crashed: bool,
}

impl Killer {
    fn interrupt(&mut self, sandbox: &Sandbox, arguments: &str) {
        let saved_bytes = || fs::metadata(sandbox.path(PARTIAL)).map_or(0, |file| file.len());
        let before = saved_bytes();
        let signal = [["KILL", "KILL"], ["TERM", "INT"]][self.coin()][self.coin()];
        let running = Running(Some(sandbox.command(arguments).spawn().unwrap()));
        std::thread::sleep(self.longest_delay * (self.random.next_u32() % 1000) / 1000);
        let stopped = running.stop(signal);
        assert!([-1, 0, 130, 143].contains(&stopped.status), "{stopped:?}");
        self.sent += 1;
        if sandbox.has("b.txt") {
            self.longest_delay /= 2;
            return;
        }
        assert_ne!(stopped.status, 0, "{stopped:?}");
        self.has_crashed |= signal == "KILL" && sandbox.has(PARTIAL);
        if saved_bytes() > before {
            self.landed += 1;
        } else {
            self.longest_delay += self.longest_delay / 4;
        }
    }

    /// Drops the last few bytes, as a power cut may do.
    fn tear_partial_file(&mut self, sandbox: &Sandbox) {
        if let Ok(partial) = File::options().write(true).open(sandbox.path(PARTIAL)) {
            let length = partial.metadata().unwrap().len();
            partial.set_len(length.saturating_sub(self.random.next_u64() % 30)).unwrap();
        }
    }

    fn coin(&mut self) -> usize {
        usize::from(self.random.next_u32().is_multiple_of(2))
    }
}

/// A run should take tens of milliseconds, since it takes a few to send a signal.
fn survives_kills(arguments: &str) {
    let wanted: u32 = std::env::var("KILLS").map_or(5, |count| count.parse().unwrap());
    let (sandbox, started) = (Sandbox::new(), Instant::now());
    let unbroken = sandbox.run(&format!("bfile {arguments} -o whole.txt")).expect(0, &[]);
    let mut killer = Killer {
        random: TestRng::deterministic_rng(RngAlgorithm::ChaCha),
        longest_delay: started.elapsed() / 2,
        sent: 0,
        landed: 0,
        has_crashed: false,
    };
    let whole = sandbox.read("whole.txt");
    let resume = format!("bfile {arguments} -o b.txt --resume");
    while killer.landed < wanted || !killer.has_crashed {
        let Killer { sent, landed, .. } = killer;
        assert!(sent < wanted * MOST_SIGNALS_A_LANDING, "only {landed} of {sent} signals landed");
        for _ in 0..SIGNALS_A_ROUND {
            killer.interrupt(&sandbox, &resume);
            killer.tear_partial_file(&sandbox);
            if sandbox.has("b.txt") {
                assert!(sandbox.read("b.txt") == whole, "after {} signals", killer.sent);
                break;
            }
        }
        let resumed = sandbox.run(&resume).expect(0, &[]);
        assert!(sandbox.read("b.txt") == whole, "after {} signals", killer.sent);
        assert_eq!(resumed.err.contains("probable"), unbroken.err.contains("probable"));
        assert!(!sandbox.has(PARTIAL) && !sandbox.has("b.txt.partial.tmp"));
        fs::remove_file(sandbox.path("b.txt")).unwrap();
    }
    println!("{} of {} signals landed", killer.landed, killer.sent);
}

#[test]
fn terms_that_are_computed_again() {
    survives_kills("A102849 --terms 400000 --comment 'By me'");
}

#[test]
fn long_terms() {
    survives_kills("fibonacci --terms 15000");
}

#[test]
fn independent_terms() {
    survives_kills("--formula 'a(n) = Sum_{k=1..n} (k^2 mod n)' --offset 1 --terms 3000");
}

#[test]
fn a_search_with_probable_primes() {
    survives_kills("--formula 'Numbers k such that 10^30 + k is prime.' --max-value 60000");
}

#[test]
fn a_greedy_sequence() {
    survives_kills(
        "--formula 'Lexicographically earliest sequence of distinct positive integers such that \
         gcd(a(n), a(n-1)) > 1; a(1) = 1; a(2) = 2.' --terms 100000",
    );
}

#[test]
fn a_shard_of_a_search() {
    survives_kills(
        "--formula 'Numbers k such that k^2 + 1 is prime.' --max-value 3000000 --shard 2/3",
    );
}

#[test]
fn a_shard_of_indices() {
    survives_kills("--formula 'a(n) = sigma(n)' --terms 1500000 --shard 1/2");
}
