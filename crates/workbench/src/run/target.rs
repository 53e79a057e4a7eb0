//! Where output goes. A file is replaced in one step, and only by a finished run.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use arith::context::Context;
use arith::error::{Error, Result};
use same_file::Handle;
use terms::format::write_failed;

use super::draft::Draft;

/// A name is cut here before anything is added to it, since few systems take over 255 bytes.
const LONGEST_STEM: usize = 230;

const RANDOM_LETTERS: usize = 6;

pub enum Target {
    Stream(Box<dyn Write + Send>),
    /// Dropping it removes the draft, and leaves the file at `path` as it was.
    Replacement {
        draft: Draft,
        path: PathBuf,
    },
}

impl Target {
    /// Fails now, before any term is computed, if the file cannot be replaced. It holds no draft.
    pub fn check(path: &Path) -> Result<()> {
        match Self::replaced_by(path)? {
            None if !path.is_dir() => Ok(()),
            _ => Self::file(path).map(drop),
        }
    }

    pub fn file(path: &Path) -> Result<Self> {
        match Self::replaced_by(path)? {
            Some(real) => Self::drafted(real, ".", RANDOM_LETTERS),
            None => Self::stream(path).map(Self::Stream),
        }
    }

    /// The file that writing to `path` replaces; `None` for a device or a pipe, which never is.
    pub fn replaced_by(path: &Path) -> Result<Option<PathBuf>> {
        let existing = match fs::metadata(path) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                return Err(cannot_write(path, &cause));
            }
            found => found.ok(),
        };
        if existing.as_ref().is_some_and(|found| !found.is_file()) || is_standard_output(path) {
            return Ok(None);
        }
        if existing.is_some_and(|found| found.permissions().readonly()) {
            return Err(cannot_write(path, &io::Error::other("the file is read-only")));
        }
        // A link stays a link: the file that it leads to is the one replaced.
        let mut path = path.to_owned();
        while let Ok(linked) = path.read_link() {
            path.set_file_name(linked);
        }
        Ok(Some(path))
    }

    pub fn stream(path: &Path) -> Result<Box<dyn Write + Send>> {
        if is_standard_output(path) {
            return Ok(Box::new(io::stdout()));
        }
        let opened = File::options().write(true).open(path);
        Ok(Box::new(opened.map_err(|cause| cannot_write(path, &cause))?))
    }

    /// For the holder of the file's lock. A draft's name is fixed, so the next run removes it.
    pub(super) fn locked(path: &Path) -> Result<Self> {
        let _ = fs::remove_file(beside(path, ".partial.tmp"));
        Self::drafted(path.into(), ".partial", 0)
    }

    fn drafted(path: PathBuf, infix: &str, random_letters: usize) -> Result<Self> {
        let draft = Draft::new(beside(&path, infix), random_letters)
            .and_then(|draft| copy_permissions(&path, &draft.file).map(|()| draft))
            .map_err(|cause| cannot_write(&path, &cause))?;
        Ok(Self::Replacement { draft, path })
    }

    /// Also makes the folder that the file is in.
    pub fn in_new_folder(path: &Path) -> Result<Self> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)
            .map_err(|cause| Error::io(format_args!("create {}", folder.display()), &cause))?;
        Self::file(path)
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(stream) => stream,
            Self::Replacement { draft, .. } => &mut draft.file,
        }
    }

    /// Writes these bytes.
    pub fn with_all(mut self, bytes: &[u8]) -> Result<Self> {
        self.writer().write_all(bytes).map_err(write_failed).map(|()| self)
    }

    pub fn commit(self, context: &Context) -> Result<()> {
        let Self::Replacement { draft, path } = self else { return Ok(()) };
        // What was computed after an interruption may have been cut short.
        context.check()?;
        draft.put_at(&path).map_err(|cause| cannot_write(&path, &cause))
    }
}

/// Copies a file to the first free one of `FILE.old1`, `FILE.old2`, ...
pub fn keep_copy(path: &Path) -> Result<PathBuf> {
    keep_copy_of(path, File::open(path).map_err(|cause| cannot_keep(path, &cause))?)
}

/// The same for a file that is open.
pub(super) fn keep_copy_of(path: &Path, mut contents: impl Read) -> Result<PathBuf> {
    let mut copies = (1u64..).map(|number| beside(path, &format!(".old{number}")));
    let copy = copies.find(|copy| copy.symlink_metadata().is_err()).unwrap_or_default();
    let copied = Draft::new(beside(path, "."), RANDOM_LETTERS).and_then(|mut draft| {
        copy_permissions(path, &draft.file)?;
        io::copy(&mut contents, &mut draft.file)?;
        draft.put_at(&copy)
    });
    copied.map(|()| copy).map_err(|cause| cannot_keep(path, &cause))
}

fn cannot_keep(path: &Path, cause: &io::Error) -> Error {
    Error::io(format_args!("keep a copy of {}", path.display()), cause)
}

/// The path with this added to its name.
pub(super) fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.file_name().unwrap_or_default().to_owned();
    if name.len() > LONGEST_STEM {
        let text = name.to_string_lossy();
        name = text[..text.floor_char_boundary(LONGEST_STEM)].into();
    }
    name.push(ending);
    path.with_file_name(name)
}

pub(super) fn copy_permissions(from: &Path, to: &File) -> io::Result<()> {
    fs::metadata(from).map_or(Ok(()), |existing| to.set_permissions(existing.permissions()))
}

/// `-o /dev/stdout >> log` must add to the log.
fn is_standard_output(path: &Path) -> bool {
    // Opening anything else, such as a named pipe, could block.
    path.is_file()
        && Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|out| out == file))
}

pub(super) fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    Error::io(format_args!("write {}", path.display()), cause)
}
