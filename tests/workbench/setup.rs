//! Help, completions and man pages.

use crate::common::{Sandbox, run};

fn commands() -> Vec<String> {
    let help = run("--help").out;
    let lines = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = lines
        .filter(|line| !line.starts_with("   "))
        .map(|line| line.split_whitespace().next().unwrap());
    let names = Vec::from_iter(names.filter(|&name| name != "help").map(str::to_owned));
    assert!(names.iter().any(|name| name == "merge"), "{names:?}");
    names
}

#[test]
fn every_command_has_an_example_and_a_man_page() {
    let sandbox = Sandbox::new();
    sandbox.run("man -o man1").expect(0, &[]);
    assert_eq!(sandbox.read("man1/seqgen.1"), run("man").out);
    for name in commands() {
        let help = run(&format!("{name} --help")).out;
        assert!(
            help.split_once("\nExample").unwrap().1.contains(&format!("seqgen {name}")),
            "{name}"
        );
        assert!(sandbox.read(&format!("man1/seqgen-{name}.1")).contains(".SH EXAMPLES"), "{name}");
    }
}

#[test]
fn each_shell_completes_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        run(&format!("completions {shell}")).expect(0, &["merge", "time-limit"]);
    }
}
