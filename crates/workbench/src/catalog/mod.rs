//! Finds definitions and published terms, on disk and built in.

mod by_name;
mod changing;
mod continued;
mod ending;
mod file;
mod fingerprint;
mod index;
mod irregular_rows;
mod loading;
mod names;
mod protected;
mod subject;
mod term_files;
mod witnesses;

use std::path::PathBuf;

use arith::context::Context;
use terms::sequence::Settings;

pub use by_name::NameLog;
pub use file::{BuiltIn, File};
pub use index::{Known, Search};
pub use protected::Protected;
pub use subject::{Origin, Subject};
pub use witnesses::{EntryFile, Witnesses};

use self::by_name::Citations;
use self::file::Folder;

/// The folders to look in, each list in order. The built-in files come last.
#[derive(Clone, Debug)]
pub struct Catalog {
    pub sequences: Vec<PathBuf>,
    pub data: Vec<PathBuf>,
    pub built_in: &'static BuiltIn,
    pub settings: Settings,
    pub name_log: NameLog,
    citations: Citations,
}

impl Catalog {
    /// A catalog that reads no folder.
    pub fn new(built_in: &'static BuiltIn, context: Context) -> Self {
        let (sequences, data, name_log, citations) = Default::default();
        Self { sequences, data, built_in, settings: Settings::of(context), name_log, citations }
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
