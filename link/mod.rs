//! Asks the linker for a binary that starts quickly. Most b-files take a few milliseconds, and most
//! of those go to loading the program.
//!
//! Nothing depends on these options. Each is used only if a trial program that has it links and runs.

use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

/// The functions that a short run calls, in groups that the same runs call. `scripts/list_start_up.py`
/// finds them. A name that has gone stale does no harm.
const START_UP: &str = include_str!("start-up.txt");

pub fn for_a_quick_start(out: &Path) -> io::Result<()> {
    let setting = |name| env::var(name).unwrap_or_default();
    let is_native =
        setting("TARGET") == setting("HOST") && setting("TARGET").ends_with("linux-gnu");
    // A packager's own choice of hardening stands.
    let flags = setting("CARGO_ENCODED_RUSTFLAGS");
    if !is_native || setting("PROFILE") != "release" || flags.contains("relocation-model") {
        return Ok(());
    }
    let script = out.join("start-up.ld");
    fs::write(&script, linker_script())?;
    fs::write(out.join("trial.rs"), "fn main() {}")?;
    let options = [
        // At a fixed address, the loader has no 24000 pointers to adjust.
        "-no-pie".into(),
        // One shared library fewer.
        "-Wl,--whole-archive,-lgcc_eh,--no-whole-archive".into(),
        format!("-T{}", script.display()),
    ];
    let mut accepted = Vec::new();
    for option in options {
        accepted.push(option);
        if !trial_runs(out, &flags, &accepted) {
            accepted.pop();
        }
    }
    accepted.iter().for_each(|option| println!("cargo::rustc-link-arg-bins={option}"));
    Ok(())
}

/// Puts those functions side by side. Scattered, they take a page fault for each 64 KB of all the code.
fn linker_script() -> String {
    let group = |names: &str| {
        format!("*({})\n", String::from_iter(names.lines().map(|name| format!(" .text.{name}*"))))
    };
    let patterns = String::from_iter(START_UP.replace('\r', "").split("\n\n").map(group));
    format!("SECTIONS {{ .text.start : {{\n{patterns}}} }} INSERT BEFORE .text;\n")
}

fn trial_runs(out: &Path, flags: &str, options: &[String]) -> bool {
    let mut compiler = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    compiler.arg(out.join("trial.rs")).arg("--out-dir").arg(out);
    compiler.args(flags.split('\x1f').filter(|flag| !flag.is_empty()));
    compiler.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    compiler.args(options.iter().map(|option| format!("-Clink-arg={option}")));
    let succeeds = |mut command: Command| command.output().is_ok_and(|it| it.status.success());
    succeeds(compiler) && succeeds(Command::new(out.join("trial")))
}
