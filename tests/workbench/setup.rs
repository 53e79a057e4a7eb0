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

#[test]
fn help_on_a_command_is_that_of_its_flag() {
    assert_eq!(run("help").expect(0, &[]).out, run("--help").out);
    assert_eq!(run("help terms --data nowhere").expect(0, &[]).out, run("terms --help").out);
    run("help trems").expect(2, &["terms"]);
}

#[test]
fn a_word_of_the_notation_is_looked_up() {
    run("help notation").expect(0, &["Conventions", "Vocabulary: kinds"]);
    run("help notation BINOM").expect(0, &["`binomial(n, k)`", "example: "]);
    run("help notation sigma_2(n)").expect(0, &["`sigma_k(n)`"]);
    run("help notation prime powers").expect(0, &["`n is a prime power`"]);
    run("help notation partial sums").expect(0, &["`Partial sums of "]);
    run("help notation antidiagonal").expect(0, &["ascending"]);
    run("help notation conventions").expect(0, &["the offset"]);
    run("help notation !!").expect(0, &["multifactorial"]);
    run("help notation binomal").expect(1, &["did you mean `binomial`"]);
}
