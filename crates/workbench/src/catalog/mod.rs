//! Finds definitions and published terms, on disk and built in.

mod file;
mod fingerprint;
mod index;
mod names;
mod protected;
mod subject;
mod term_files;
mod witnesses;

use std::path::PathBuf;

pub use file::{BuiltIn, File};
pub use index::Search;
pub use protected::Protected;
pub use subject::{Origin, Subject};
pub use witnesses::Witnesses;

use self::file::Folder;
use crate::host::system_context;
use terms::sequence::Settings;

/// The folders to look in, each list in order. The built-in files come last.
#[derive(Clone, Debug)]
pub struct Catalog {
    pub sequences: Vec<PathBuf>,
    pub data: Vec<PathBuf>,
    pub built_in: &'static BuiltIn,
    pub settings: Settings,
}

impl Catalog {
    /// One that reads no folder.
    pub fn new(built_in: &'static BuiltIn) -> Self {
        Self {
            sequences: Vec::new(),
            data: Vec::new(),
            built_in,
            settings: Settings::of(system_context()),
        }
    }

    fn sequence_folders(&self) -> impl Iterator<Item = Folder<'_>> {
        self.sequences
            .iter()
            .map(|path| Folder::Disk(path))
            .chain([Folder::BuiltIn(&self.built_in.sequences)])
    }

    fn data_folders(&self) -> impl Iterator<Item = Folder<'_>> {
        self.data
            .iter()
            .map(|path| Folder::Disk(path))
            .chain([Folder::BuiltIn(&self.built_in.data)])
    }
}
