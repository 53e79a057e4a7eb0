//! Where output goes. A file is replaced in one step, and only by a finished run.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::error::{Error, Result};
use crate::format::write_failed;

pub enum Target {
    Stream(Box<dyn Write>),
    /// Dropping it removes the draft, and leaves the file at `path` as it was.
    Replacement {
        draft: NamedTempFile,
        path: PathBuf,
    },
}

impl Target {
    pub fn standard_output() -> Self {
        Self::Stream(Box::new(io::stdout().lock()))
    }

    /// Fails now, before any term is computed, if the file cannot be written.
    pub fn file(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|cause| cannot_write(path, &cause))
    }

    /// Also makes the folder that the file is in.
    pub fn in_new_folder(path: &Path) -> Result<Self> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)
            .map_err(|cause| Error::io(format_args!("create {}", folder.display()), &cause))?;
        Self::file(path)
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = match fs::metadata(path) {
            Ok(metadata) => Some(metadata),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            Err(cause) => return Err(cause),
        };
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            // A device or a pipe is written to, never replaced.
            return Ok(Self::Stream(Box::new(File::options().write(true).open(path)?)));
        }
        // `-o /dev/stdout >> log` must add to the log.
        if Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|out| out == file)) {
            return Ok(Self::standard_output());
        }
        if existing.as_ref().is_some_and(|metadata| metadata.permissions().readonly()) {
            return Err(io::Error::other("the file is read-only"));
        }
        // A link stays a link: the file that it leads to is the one replaced.
        let mut path = path.to_owned();
        while let Ok(linked) = path.read_link() {
            path.set_file_name(linked);
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let prefix = format!("{}.", &name[..name.floor_char_boundary(100)]);
        // Unlike the crate's private files, this one gets the permissions of any new file.
        let draft = (tempfile::Builder::new().prefix(&prefix).suffix(".tmp"))
            .make_in(path.parent().unwrap_or(&path), |draft| File::create_new(draft))?;
        if let Some(metadata) = existing {
            draft.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Self::Replacement { draft, path })
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(stream) => stream,
            Self::Replacement { draft, .. } => draft.as_file_mut(),
        }
    }

    /// Writes these bytes.
    pub fn with_all(mut self, bytes: &[u8]) -> Result<Self> {
        self.writer().write_all(bytes).map_err(write_failed).map(|()| self)
    }

    pub fn commit(self) -> Result<()> {
        let Self::Replacement { draft, path } = self else { return Ok(()) };
        // Without the sync, a power cut could leave the new name on an empty file.
        let synced = draft.as_file().sync_all();
        let renamed = synced.and_then(|()| draft.persist(&path).map_err(|failure| failure.error));
        renamed.map(drop).map_err(|cause| cannot_write(&path, &cause))
    }
}

fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    Error::io(format_args!("write {}", path.display()), cause)
}
