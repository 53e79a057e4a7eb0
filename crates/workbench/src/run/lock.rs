//! Keeps two runs from writing one file. The system frees the lock however its holder ends.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arith::error::{Error, Result};
use same_file::Handle;

use super::target::{beside, cannot_write, copy_permissions};

/// `FILE.partial`, open and locked. It is removed if it is left empty.
pub(super) struct Lock {
    pub file: Locked,
    pub path: PathBuf,
}

/// The one handle of a locked file: where locks are mandatory, as on Windows and SMB, no other can
/// read it. Each clone reads from a place of its own, and writes at the end.
#[derive(Clone)]
pub(super) struct Locked {
    file: Arc<Mutex<File>>,
    place: u64,
}

impl Locked {
    fn handle(&self) -> MutexGuard<'_, File> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_len(&self, bytes: u64) -> io::Result<()> {
        self.handle().set_len(bytes)
    }
}

impl Read for Locked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.handle();
        file.seek(SeekFrom::Start(self.place))?;
        let length = file.read(buffer)?;
        drop(file);
        self.place += length as u64;
        Ok(length)
    }
}

impl Write for Locked {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut file = self.handle();
        file.seek(SeekFrom::End(0))?;
        file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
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
                Ok(Self { file: Locked { file: Arc::new(file.into()), place: 0 }, path })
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
        let file = self.file.handle();
        let is_empty = file.metadata().is_ok_and(|found| found.len() == 0);
        if is_empty && has_name(&file, &self.path).unwrap_or(false) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
