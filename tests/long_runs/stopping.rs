//! Time limits, signals and failures.

use pretty_assertions::assert_eq;

use super::{WIEFERICH, squares};
use crate::common::{Sandbox, bfile, run};

/// a(20) tests a number of 900000 digits, in one step that cannot be interrupted.
const STUCK: &str =
    "--formula 'a(n) = n^2 for n < 20; a(n) = [2^3021377 - 1 is prime] for n >= 20.' --offset 1";

/// k^2 + k + 1 is odd, so a(2) has no value.
const HOPELESS: &str =
    "--formula 'a(n) is the least k > 0 such that (k^2 + k + 1) mod n = 0.' --offset 1";

#[test]
fn each_stop_has_its_status_and_says_how_far_the_search_got() {
    for (signal, status, cause) in [("INT", 130, "Ctrl-C"), ("TERM", 143, "SIGTERM")] {
        let sandbox = Sandbox::with(&[("b.txt", "precious")]);
        let arguments = format!("bfile {WIEFERICH} --max-search 10^15 -o b.txt");
        let running = sandbox.start_until(&arguments, "b.txt.partial", "3511\n# searched");
        running
            .stop(signal)
            .expect(status, &[cause, "a(3): none up to ", "b.txt.partial has 2 terms"]);
        assert_eq!(sandbox.terms_in("b.txt.partial"), bfile(1, [1093, 3511]));
        assert_eq!(sandbox.read("b.txt"), "precious");
        sandbox.run("lint b.txt.partial").expect(0, &["2 terms, no errors"]);
    }
}

#[test]
fn the_search_for_one_term_says_how_far_it_got() {
    for flags in ["--threads 1", "--threads 3", "--no-fast-paths"] {
        let sandbox = Sandbox::new();
        let arguments = format!("bfile {HOPELESS} {flags} --max-search 10^15 -o b.txt");
        let running = sandbox.start_until(&arguments, "b.txt.partial", "\n1 1\n");
        running.stop("INT").expect(130, &["a(2): none up to "]);
    }
}

#[test]
fn a_step_that_cannot_be_interrupted_is_left_behind() {
    for (signal, status) in [("TERM", 143), ("KILL", -1)] {
        let sandbox = Sandbox::new();
        let running =
            sandbox.start_until(&format!("bfile {STUCK} -o b.txt"), "b.txt.partial", "19 361\n");
        running.stop(signal).expect(status, &[]);
        assert_eq!(sandbox.terms_in("b.txt.partial"), squares(19));
        assert!(!sandbox.has("b.txt"));
    }
}

#[test]
fn a_time_limit_stops_each_command() {
    let stopped = |arguments: String| {
        run(&format!("{arguments} --time-limit 2s")).expect(3, &["stopped by --time-limit"])
    };
    assert_eq!(stopped(format!("bfile {STUCK}")).out, squares(19));
    assert_eq!(stopped(format!("terms {WIEFERICH}")).out, "1093, 3511\n");
    assert!(stopped(format!("table {WIEFERICH}")).out.contains("3511"));
    assert!(
        stopped(format!("diff {WIEFERICH} --formula 'a(n) = 2418*n - 1325' --terms 3"))
            .out
            .contains("2 terms compared")
    );
    run("bfile A45 --terms 10 --time-limit 1h").expect(0, &["10 terms"]);
    run("bfile A45 --time-limit soon").expect(2, &["90s"]);
}

#[test]
fn a_term_that_fails_leaves_those_before_it() {
    let sandbox = Sandbox::new();
    sandbox
        .run("bfile --formula 'a(n) = 12/(5-n)' --offset 1 -o b.txt")
        .expect(2, &["a(5)", "has 4 terms"]);
    assert_eq!(sandbox.terms_in("b.txt.partial"), bfile(1, [3, 4, 6, 12]));
    assert!(!sandbox.has("b.txt"));
}

#[test]
fn two_runs_cannot_write_one_file() {
    let sandbox = Sandbox::new();
    let first =
        sandbox.start_until(&format!("bfile {STUCK} -o b.txt"), "b.txt.partial", "19 361\n");
    for second in [
        "bfile A45 -o b.txt",
        "bfile A45 -o b.txt.partial",
        &format!("bfile {STUCK} -o ./b.txt --resume"),
    ] {
        sandbox.run(second).expect(2, &["another run is writing"]);
    }
    first.stop("KILL");
    sandbox.run(&format!("bfile {STUCK} -o b.txt --resume --terms 19")).expect(0, &["19 copied"]);
}

#[test]
fn a_bound_on_values_ends_a_search_that_finds_no_more() {
    run(&format!("terms {WIEFERICH} --max-value 10^5")).expect(0, &["1093, 3511\n"]);
    run("terms --formula 'Primes of the form 2^(2^k) + 1.' --max-value 10^30")
        .expect(0, &["3, 5, 17, 257, 65537\n"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    let sandbox = Sandbox::new();
    let script = format!("trap '' INT; exec \"$0\" bfile {WIEFERICH} --max-search 10^15 -o b.txt");
    let mut shell = std::process::Command::new("/bin/sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_seqgen")]).current_dir(sandbox.path(""));
    shell.env("SEQGEN_CACHE", "none").stderr(std::process::Stdio::piped());
    let mut running = sandbox.spawn_until(&mut shell, "b.txt.partial", "3511");
    let status = std::fs::read_to_string(format!("/proc/{}/status", running.child().id())).unwrap();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:\t")).unwrap();
    assert_eq!(u128::from_str_radix(ignored, 16).unwrap() & 2, 2, "SIGINT is signal 2");
    running.stop("TERM").expect(143, &["SIGTERM"]);
}
