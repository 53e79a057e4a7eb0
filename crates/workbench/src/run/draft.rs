//! A file that takes its place only when it is whole. Where the system allows, it has no name until
//! then, so that not even `kill -9` leaves it behind.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile, TempPath};

pub struct Draft {
    pub(super) file: File,
    /// Dropping it removes the file.
    name: Option<TempPath>,
    /// How its name starts, when it needs one, and how many random letters follow.
    stem: PathBuf,
    random_letters: usize,
}

impl Draft {
    pub(super) fn new(stem: PathBuf, random_letters: usize) -> io::Result<Self> {
        let (file, name) = match nameless::create(folder(&stem)) {
            Some(file) => (file, None),
            None => {
                // Unlike the crate's private files, this one gets the permissions of any new file.
                let (file, name) =
                    named(&stem, random_letters, |it| File::create_new(it))?.into_parts();
                (file, Some(name))
            }
        };
        Ok(Self { file, name, stem, random_letters })
    }

    pub(super) fn put_at(self, path: &Path) -> io::Result<()> {
        let Self { file, name, stem, random_letters } = self;
        // Without the sync, a power cut could leave the new name on an empty file.
        file.sync_all()?;
        let name = match name {
            Some(name) => name,
            None if nameless::link(&file, path).is_ok() => return Ok(()),
            // Only a renaming can replace a file.
            None => named(&stem, random_letters, |it| nameless::link(&file, it))?.into_temp_path(),
        };
        name.persist(path).map_err(|failure| failure.error)
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn named<T>(
    stem: &Path,
    random_letters: usize,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    (Builder::new().prefix(stem.file_name().unwrap_or_default()))
        .rand_bytes(random_letters)
        .suffix(".tmp")
        .make_in(folder(stem), make)
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    use super::{File, Path, PathBuf, io};

    /// `None` if the file system has no such files, or there is no /proc to link one through.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        in_proc(&file).exists().then_some(file)
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(linkat(CWD, in_proc(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn in_proc(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, io};

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
