//! Finds definitions and published terms, held in memory, on disk and built in.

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
pub mod places;
mod protected;
mod subject;
mod term_files;
mod witnesses;

use std::path::PathBuf;
use std::sync::Arc;

use arith::context::Context;
use include_dir::Dir;
use terms::sequence::{Progress, Settings};

pub use by_name::NameLog;
pub use file::{BuiltIn, File};
pub use index::{Known, Search};
pub use protected::Protected;
pub use subject::{Origin, Subject};
pub use witnesses::{EntryFile, Witnesses};

use self::by_name::Citations;
use self::file::Folder;

/// Where to look, in order: the held files, the folders, and last the built-in files.
#[derive(Clone)]
pub struct Catalog {
    pub held: Vec<File>,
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
        let (held, sequences, data, name_log, citations) = Default::default();
        let settings = Settings::of(context);
        Self { held, sequences, data, built_in, settings, name_log, citations }
    }

    /// The same, for work that is stopped by itself and shows its own progress.
    pub fn in_context(&self, context: Context) -> Self {
        let progress = Some(Arc::new(Progress::new(context.clone())));
        Self {
            settings: Settings { progress, ..self.settings.in_context(context) },
            ..self.clone()
        }
    }

    fn sequence_folders(&self) -> impl Iterator<Item = Folder<'_>> {
        self.folders(&self.sequences, &self.built_in.sequences)
    }

    fn data_folders(&self) -> impl Iterator<Item = Folder<'_>> {
        self.folders(&self.data, &self.built_in.data)
    }

    fn folders<'a>(
        &'a self,
        on_disk: &'a [PathBuf],
        built_in: &'static Dir<'static>,
    ) -> impl Iterator<Item = Folder<'a>> {
        let held = (!self.held.is_empty()).then_some(Folder::Held(&self.held));
        let on_disk = on_disk.iter().map(|path| Folder::Disk(path));
        held.into_iter().chain(on_disk).chain([Folder::BuiltIn(built_in)])
    }
}
