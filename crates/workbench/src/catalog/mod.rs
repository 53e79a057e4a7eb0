//! Finds definitions and published terms, on disk and built in.

mod ending;
mod file;
mod fingerprint;
mod index;
mod loading;
mod names;
mod protected;
mod subject;
mod term_files;
mod witnesses;

use std::path::PathBuf;

use arith::context::Context;
use terms::sequence::Settings;

pub use file::{BuiltIn, File};
pub use index::{Known, Search};
pub use protected::Protected;
pub use subject::{Origin, Subject};
pub use witnesses::{EntryFile, Witnesses};

use self::file::Folder;

/// The folders to look in, each list in order. The built-in files come last.
#[derive(Clone, Debug)]
pub struct Catalog {
    pub sequences: Vec<PathBuf>,
    pub data: Vec<PathBuf>,
    pub built_in: &'static BuiltIn,
    pub settings: Settings,
}

impl Catalog {
    /// A catalog that reads no folder.
    pub fn new(built_in: &'static BuiltIn, context: Context) -> Self {
        Self { sequences: Vec::new(), data: Vec::new(), built_in, settings: Settings::of(context) }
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
