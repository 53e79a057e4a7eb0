//! The `seqgen` command.

fn main() -> std::process::ExitCode {
    seqgen::command_line()
}
