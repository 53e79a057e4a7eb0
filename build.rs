//! Rebuilds when a built-in file changes: `include_dir!` cannot tell Cargo so itself.

fn main() {
    println!("cargo::rerun-if-changed=sequences");
    println!("cargo::rerun-if-changed=data");
}
