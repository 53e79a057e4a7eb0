//! Keeps two runs from writing one file. The system frees the lock however its holder ends.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use arith::error::{Error, Result};
use same_file::Handle;

use super::target::{beside, cannot_write, copy_permissions};

/// `FILE.partial`, open and locked. It is removed if it is left empty.
pub(super) struct Lock {
    pub file: File,
    pub path: PathBuf,
}

impl Lock {
    pub fn take(target: &Path) -> Result<Self> {
        if is_live_partial(target) {
            return Err(Error::new(format!("another run is writing {}", target.display())));
        }
        let path = beside(target, ".partial");
        match locked(&path).map_err(|cause| cannot_write(&path, &cause))? {
            Some(file) => {
                // This fails if another user owns the partial file; the run goes on.
                let _ = copy_permissions(target, &file);
                Ok(Self { file, path })
            }
            None => Err(Error::new(format!("another run is writing {}", target.display()))
                .with_help(format!("wait for it, or stop it; it has locked {}", path.display()))),
        }
    }
}

fn is_live_partial(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "partial")
        && File::open(path)
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// `None` if another process has it.
fn locked(path: &Path) -> io::Result<Option<File>> {
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("it is not a plain file"));
    }
    loop {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            // Some cluster file systems have no locks.
            Ok(()) | Err(TryLockError::Error(_)) => {}
        }
        // The last holder may have removed it since it was opened.
        if has_name(&file, path)? {
            return Ok(Some(file));
        }
    }
}

fn has_name(file: &File, path: &Path) -> io::Result<bool> {
    match Handle::from_path(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(false),
        named => Ok(named? == Handle::from_file(file.try_clone()?)?),
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // If it has been removed already, the name may be another run's by now.
        let is_empty = self.file.metadata().is_ok_and(|found| found.len() == 0);
        if is_empty && has_name(&self.file, &self.path).unwrap_or(false) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
