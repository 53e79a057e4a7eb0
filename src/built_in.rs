//! The files of `sequences/` and `data/` that `built-in.txt` lists, and the manual's pages on the
//! notation, embedded by `build.rs`.

use include_dir::{Dir, DirEntry, File};
use workbench::catalog::BuiltIn;
use workbench::manual::Source;

/// The definitions and published terms.
pub static BUILT_IN: BuiltIn = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The pages on the notation.
pub static MANUAL: &[Source] = &include!(concat!(env!("OUT_DIR"), "/manual.rs"));

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_listed_files_are_built_in() {
        let folders = [("data", &BUILT_IN.data), ("sequences", &BUILT_IN.sequences)];
        let mut listed = include_str!("../built-in.txt").lines().filter(|it| !it.starts_with('#'));
        for (name, folder) in folders {
            for file in folder.files() {
                assert_eq!(listed.next(), Some(&*format!("{name}/{}", file.path().display())));
                assert!(!file.contents().contains(&b'\r'));
            }
        }
        assert_eq!(listed.next(), None);
    }

    #[test]
    fn the_licence_covers_the_built_in_terms() {
        assert!(env!("CARGO_PKG_LICENSE").ends_with(" AND CC-BY-SA-4.0"));
    }
}
