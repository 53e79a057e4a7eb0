//! Kills runs at seeded random moments, and resumes them. `KILLS=100` asks for more of each kind.

use std::time::Instant;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::Running;
use crate::common::Sandbox;

fn survives_kills(arguments: &str) {
    let wanted: u32 = std::env::var("KILLS").map_or(8, |count| count.parse().unwrap());
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let (sandbox, started) = (Sandbox::new(), Instant::now());
    let unbroken = sandbox.run(&format!("bfile {arguments} -o whole.txt")).expect(0, &[]);
    let (time, whole) = (started.elapsed(), sandbox.read("whole.txt"));
    let resume = format!("bfile {arguments} -o b.txt --resume");
    for round in 1..=wanted.div_ceil(4) {
        for _ in 0..4 {
            let running = Running(Some(sandbox.command(&resume).spawn().unwrap()));
            std::thread::sleep(time * (random.next_u32() % 1000) / 2000);
            let stopped =
                running.stop(["KILL", "KILL", "TERM", "INT"][random.next_u32() as usize % 4]);
            assert!([-1, 0, 130, 143].contains(&stopped.status), "{stopped:?}");
            assert!(!sandbox.has("b.txt") || sandbox.read("b.txt") == whole, "round {round}");
            // As a power cut may do.
            if let Ok(partial) =
                std::fs::File::options().write(true).open(sandbox.path("b.txt.partial"))
            {
                let length = partial.metadata().unwrap().len();
                partial.set_len(length.saturating_sub(random.next_u64() % 30)).unwrap();
            }
            println!("killed: {}", stopped.status != 0);
        }
        let resumed = sandbox.run(&resume).expect(0, &[]);
        assert!(sandbox.read("b.txt") == whole, "round {round}");
        assert_eq!(resumed.err.contains("probable"), unbroken.err.contains("probable"));
        assert!(!sandbox.has("b.txt.partial") && !sandbox.has("b.txt.partial.tmp"));
        std::fs::remove_file(sandbox.path("b.txt")).unwrap();
    }
}

#[test]
fn terms_that_are_computed_again() {
    survives_kills("A102849 --terms 400000 --comment 'By me'");
}

#[test]
fn long_terms() {
    survives_kills("fibonacci --terms 9000");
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
         gcd(a(n), a(n-1)) > 1; a(1) = 1; a(2) = 2.' --terms 3000",
    );
}

#[test]
fn a_shard_of_a_search() {
    survives_kills(
        "--formula 'Numbers k such that k^2 + 1 is prime.' --max-value 10^6 --shard 2/3",
    );
}

#[test]
fn a_shard_of_indices() {
    survives_kills("--formula 'a(n) = sigma(n)' --terms 500000 --shard 1/2");
}
