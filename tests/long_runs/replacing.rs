//! What becomes of a file that `-o` replaces, and what a killed run leaves.

use pretty_assertions::assert_eq;

use super::squares;
use crate::common::Sandbox;

const SQUARES: &str = "bfile --formula 'a(n) = n^2' --offset 1 -o b.txt";

fn names(sandbox: &Sandbox) -> Vec<String> {
    let entries = sandbox.path("").read_dir().unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_file_that_has_more_is_kept() {
    for old in [squares(6), "1 1\n2 5\n".into(), "0 0\n1 1\n".into(), "my notes".into()] {
        let sandbox = Sandbox::with(&[("b.txt", &old)]);
        sandbox.run(&format!("{SQUARES} --terms 5")).expect(0, &["kept as b.txt.old1"]);
        assert_eq!((sandbox.read("b.txt"), sandbox.read("b.txt.old1")), (squares(5), old));
    }
    for old in [squares(5), "# Mine\r\n2  4\r\n3 9".into(), String::new()] {
        let sandbox = Sandbox::with(&[("b.txt", &old)]);
        sandbox.run(&format!("{SQUARES} --terms 5")).expect(0, &[]);
        assert_eq!(names(&sandbox), ["b.txt"]);
    }
}

#[test]
fn a_shard_is_kept_unless_its_own_run_covers_it() {
    let sandbox = Sandbox::new();
    for count in [8, 8, 12] {
        sandbox.run(&format!("{SQUARES} --terms {count} --shard 1/2")).expect(0, &[]);
        assert_eq!(names(&sandbox), ["b.txt"]);
    }
    let shard = sandbox.read("b.txt");
    sandbox.run(&format!("{SQUARES} --terms 20")).expect(0, &["is a shard", "kept as b.txt.old1"]);
    assert_eq!((sandbox.read("b.txt"), sandbox.read("b.txt.old1")), (squares(20), shard));
    sandbox.run(&format!("{SQUARES} --terms 20 --shard 1/2")).expect(0, &["kept as b.txt.old2"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_run_leaves_no_temporary_file() {
    let sandbox = Sandbox::new();
    let arguments = format!("plot {} --terms 3 --max-search 10^15 -o p.svg", super::WIEFERICH);
    let mut running = super::Running(Some(sandbox.command(&arguments).spawn().unwrap()));
    let threads = std::path::PathBuf::from(format!("/proc/{}/task", running.child().id()));
    // A third thread starts only once the run is under way.
    while threads.read_dir().unwrap().count() < 3 {
        assert!(running.child().try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    running.stop("KILL");
    assert_eq!(names(&sandbox), [""; 0]);
}
