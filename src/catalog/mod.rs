//! Finds definitions and published terms, on disk and built in.

mod file;
mod fingerprint;
mod index;
mod names;
mod protected;
mod subject;
mod terms;
mod witnesses;

use std::path::PathBuf;

pub use file::File;
pub use index::Search;
pub use protected::Protected;
pub use subject::{Origin, Subject};
pub use witnesses::Witnesses;

use self::file::Folder;
use crate::sequence::Settings;

/// The folders to look in, each list in order. The built-in files come last.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub sequences: Vec<PathBuf>,
    pub data: Vec<PathBuf>,
    pub settings: Settings,
}

impl Catalog {
    fn sequence_folders(&self) -> impl Iterator<Item = Folder<'_>> {
        self.sequences.iter().map(|path| Folder::Disk(path)).chain([Folder::SEQUENCES])
    }

    fn data_folders(&self) -> impl Iterator<Item = Folder<'_>> {
        self.data.iter().map(|path| Folder::Disk(path)).chain([Folder::DATA])
    }
}
