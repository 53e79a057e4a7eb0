//! Files and folders, wherever they are kept.

use std::fmt;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arith::error::{Error, Result};
use include_dir::Dir;
use terms::format::read::{Expectation, is_entry, read_terms};
use terms::text::{decode, one_line};

use crate::definition;

/// How the name of a definition ends once Notepad has saved it as text.
pub(super) const MISNAMED: &str = ".toml.txt";

/// The definitions and published terms that a program carries in its binary.
pub struct BuiltIn {
    pub sequences: Dir<'static>,
    pub data: Dir<'static>,
}

#[cfg(test)]
impl BuiltIn {
    pub const NOTHING: Self = Self { sequences: Dir::new("", &[]), data: Dir::new("", &[]) };
}

#[derive(Clone, Copy)]
pub enum Folder<'a> {
    Disk(&'a Path),
    BuiltIn(&'static Dir<'static>),
    Held(&'a [File]),
}

#[derive(Clone)]
pub enum File {
    Disk(PathBuf),
    BuiltIn(&'static include_dir::File<'static>),
    StandardInput,
    /// What was typed, pasted or dropped, with what to call it.
    Held(PathBuf, Arc<[u8]>),
    /// A statement on the command line, with what to call it.
    Formula(String),
}

impl Folder<'_> {
    pub fn file(self, name: impl AsRef<Path>) -> Option<File> {
        match self {
            // A dangling link is a file that cannot be read, not a file that is absent.
            Self::Disk(folder) => Some(folder.join(name))
                .filter(|path| path.symlink_metadata().is_ok())
                .map(File::Disk),
            Self::BuiltIn(folder) => folder.get_file(name).map(File::BuiltIn),
            Self::Held(files) => files.iter().find(|file| file.path() == name.as_ref()).cloned(),
        }
    }

    /// In order of name, without the hidden ones that editors leave.
    pub fn files(self) -> Result<Vec<File>> {
        let mut files: Vec<_> = match self {
            Self::Disk(folder) => (folder.read_dir())
                .and_then(|entries| entries.map(|entry| Ok(File::Disk(entry?.path()))).collect())
                .map_err(|cause| Error::io(format_args!("read {}", folder.display()), &cause))?,
            Self::BuiltIn(folder) => folder.files().map(File::BuiltIn).collect(),
            Self::Held(files) => files.to_vec(),
        };
        files.retain(|file| !file.name().starts_with('.'));
        files.sort_by_cached_key(File::name);
        Ok(files)
    }

    pub fn definitions(self) -> Result<Vec<File>> {
        Ok(self.files()?.into_iter().filter(File::is_definition).collect())
    }
}

impl File {
    pub fn held(name: &str, contents: impl AsRef<[u8]>) -> Self {
        Self::Held(name.into(), contents.as_ref().into())
    }

    pub(crate) fn of_pasted_terms(text: &str) -> Self {
        Self::held("pasted terms", text)
    }

    /// An entry gets the name under which a catalog looks for it, whatever it was saved as. A bare
    /// name gets an ending, since it could be an alias or an A-number too.
    pub fn named_for_contents(self) -> Self {
        let text = self.short_text().filter(|text| is_entry(text));
        let id = text.and_then(|text| read_terms(&text, Expectation::default()).ok()?.id);
        match (self, id) {
            (Self::Held(_, bytes), Some(id)) => Self::Held(id.entry_name().into(), bytes),
            (Self::Held(name, bytes), None) if name.extension().is_none() => {
                Self::Held(name.with_extension("dat"), bytes)
            }
            (file, _) => file,
        }
    }

    fn path(&self) -> &Path {
        match self {
            Self::Disk(path) | Self::Held(path, _) => path,
            Self::BuiltIn(file) => file.path(),
            Self::StandardInput => Path::new("standard input"),
            Self::Formula(label) => Path::new(label),
        }
    }

    pub fn name(&self) -> String {
        one_line(&self.path().file_name().unwrap_or_default().to_string_lossy())
    }

    pub fn stem(&self) -> String {
        one_line(&self.path().file_stem().unwrap_or_default().to_string_lossy())
    }

    /// The advice for one whose name is `MISNAMED`.
    pub(super) fn renaming(&self) -> String {
        format!("if {self} is a definition, remove `.txt` from its name")
    }

    pub fn is_definition(&self) -> bool {
        self.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    }

    /// The folder that a path written in this file starts from.
    pub fn folder(&self) -> &Path {
        self.path().parent().unwrap_or(Path::new(""))
    }

    /// Whether both are one file, under whatever names. `- < FILE` is that file too.
    pub fn is_same(&self, other: &Self) -> bool {
        let handle = |file: &Self| match file {
            // Opening anything else, such as a named pipe, could block.
            Self::Disk(path) if path.is_file() => same_file::Handle::from_path(path).ok(),
            Self::StandardInput => same_file::Handle::stdin().ok(),
            _ => None,
        };
        match (self, other) {
            (Self::BuiltIn(ours), Self::BuiltIn(theirs)) => ours.path() == theirs.path(),
            (Self::Held(_, ours), Self::Held(_, theirs)) => Arc::ptr_eq(ours, theirs),
            _ => handle(self).is_some_and(|ours| Some(ours) == handle(other)),
        }
    }

    pub fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::Disk(path) => Box::new(std::fs::File::open(path)?),
            Self::BuiltIn(file) => Box::new(file.contents()),
            Self::StandardInput => Box::new(io::stdin()),
            Self::Held(_, bytes) => Box::new(io::Cursor::new(bytes.clone())),
            Self::Formula(_) => Box::new(io::empty()),
        })
    }

    /// Its text, or `too_large` if it has over `limit` bytes.
    pub fn read(&self, limit: u64, too_large: impl FnOnce() -> Error) -> Result<String> {
        let mut bytes = Vec::new();
        let size = self
            .open()
            .and_then(|input| input.take(limit.saturating_add(1)).read_to_end(&mut bytes));
        let size = size.map_err(|cause| Error::io(format_args!("read {self}"), &cause))?;
        let text = if size as u64 > limit { Err(too_large()) } else { decode(&bytes) };
        text.map_err(|error| error.within(self))
    }

    /// Its text, if it is no longer than a definition or an entry.
    pub fn short_text(&self) -> Option<String> {
        self.read(definition::MAX_BYTES, || Error::new("it is long")).ok()
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&one_line(&self.path().to_string_lossy()))?;
        if matches!(self, Self::BuiltIn(_)) { f.write_str(" (built in)") } else { Ok(()) }
    }
}
