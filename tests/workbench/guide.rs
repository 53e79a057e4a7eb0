//! Runs the manual's walks in a shell, and compares what they show. `TRYCMD=overwrite` rewrites them.

use std::collections::VecDeque;
use std::path::Path;
use std::process::Command;

use pretty_assertions::assert_eq;

use super::server::{Server, reply};
use crate::common::{Sandbox, bfile};

/// Every fifth of n leaves. A long circle comes from the circle that is one shorter.
fn survivors() -> impl Iterator<Item = i64> {
    let play = |n: i64| {
        let mut circle = VecDeque::from_iter(1..=n);
        while circle.len() > 1 {
            circle.rotate_left(4 % circle.len());
            circle.pop_front();
        }
        circle[0]
    };
    (1..=10_000).scan(0, move |last, n| {
        *last = if n <= 200 { play(n) } else { (*last + 4) % n + 1 };
        Some(*last)
    })
}

/// A181281 in brief, and in words of our own.
fn entry() -> String {
    let lines = [
        "%N A181281 Josephus survivor among n people when every fifth one leaves.",
        "%H A181281 Michael De Vlieger, <a href=\"/A181281/b181281.txt\">Table of n, a(n) for n = 1..10000</a>",
        "%F A181281 a(1) = 1; a(n) = ((a(n-1) + 4) mod n) + 1 for n > 1.",
    ];
    format!("{}{}\n", include_str!("../../data/A181281.seq"), lines.join("\n"))
}

/// The guide shows one day's signatures.
fn undated(output: &str) -> String {
    let mut pieces = output.split("_, ");
    let first = pieces.next().unwrap().to_owned();
    pieces
        .fold(first, |text, piece| format!("{text}_, Jan 05 2027{}", &piece["Jan 05 2027".len()..]))
}

#[test]
fn every_command_prints_what_the_guide_shows() {
    walk("guide.md");
}

#[test]
fn every_command_prints_what_the_page_on_counting_shows() {
    walk("counting.md");
}

#[test]
fn every_command_prints_what_the_page_on_proving_shows() {
    walk("proving.md");
}

fn walk(page: &str) {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(page);
    let server = Server::start(false, |path, _| {
        reply(200, if path.ends_with(".txt") { bfile(1, survivors()) } else { entry() })
    });
    let (sandbox, guide) = (Sandbox::new(), std::fs::read_to_string(&page).unwrap());
    let folder = Path::new(env!("CARGO_BIN_EXE_seqgen")).parent().unwrap();
    let run = |line: &str| {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", &format!("exec 2>&1; {line}")]).current_dir(sandbox.path("")).env_clear();
        shell.env("PATH", format!("{}:/usr/bin:/bin", folder.display()));
        let output =
            shell.env("SEQGEN_CACHE", "cache").env("SEQGEN_OEIS_URL", &server.address).output();
        undated(&String::from_utf8(output.unwrap().stdout).unwrap())
    };
    let (mut actual, mut is_in_block, mut commands) = (String::new(), false, 0);
    for line in guide.lines() {
        is_in_block = line == "```shell-session" || is_in_block && line != "```";
        match line.strip_prefix("$ ").filter(|_| is_in_block) {
            Some(command) => {
                (actual, commands) = (format!("{actual}{line}\n{}", run(command)), commands + 1)
            }
            None if is_in_block && line != "```shell-session" => {}
            None => actual += &format!("{line}\n"),
        }
    }
    if std::env::var("TRYCMD").is_ok_and(|mode| mode == "overwrite") {
        std::fs::write(&page, &actual).unwrap();
    }
    assert_eq!(actual, guide);
    assert_eq!(commands, guide.matches("\n$ ").count());
}
