//! The tests of the binary and of the public library. As one crate they are linked once, and share
//! the cores.

mod catalog;
mod common;
mod comparing;
#[cfg(unix)]
mod long_runs;
mod notation;
mod output;
mod plans;
mod published;
mod snapshots;
mod workbench;
