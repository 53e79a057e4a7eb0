//! `FILE.partial`: the terms of a run so far. It only grows, so a kill can tear only its last line.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use arith::error::{Error, Result};
use arith::num::{Term, ToIndex};
use flate2::CrcWriter;
use terms::format::checkpoint::{Checkpoint, Contents, Label, Note, Share};
use terms::text::{PAGE_BYTES, Pages, read_failed};

use super::lock::{Lock, Locked};
use super::replaced;
use super::target::{Target, cannot_write, keep_copy, keep_copy_of};
use crate::catalog::Catalog;

pub type CheckpointFile = Checkpoint<BufReader<Box<dyn Read + Send>>>;

pub struct Partial {
    lock: Lock,
    catalog: Catalog,
    pub found: Found,
    /// Where another run's file of this name went, and how it differed.
    pub moved: Option<(PathBuf, String)>,
}

/// A partial file as it was before this run.
#[derive(Clone)]
pub struct Found {
    pub path: PathBuf,
    pub target: PathBuf,
    pub label: Label,
    pub contents: Contents,
    file: Locked,
}

impl Found {
    /// Without what this run adds.
    pub(super) fn open(&self) -> Result<Option<CheckpointFile>> {
        checkpoint(self.file.clone().take(self.contents.bytes), &self.path)
    }
}

impl Partial {
    /// Locks the partial file of `target`, or starts one. A foreign one is refused if the run is to
    /// go on from it, and otherwise moved aside.
    pub fn claim(target: &Path, label: Label, is_resumed: bool, catalog: &Catalog) -> Result<Self> {
        let lock = Lock::take(target)?;
        refuse_sibling(target, &label)?;
        let opened = checkpoint(lock.file.clone(), &lock.path);
        let (contents, moved) =
            match opened.and_then(|it| contents_of(it, &lock.path, &label, catalog)) {
                Ok(found) => (found, None),
                Err(error) if is_resumed || error.is_out_of_time() => {
                    return Err(error.with_help(
                        "without --resume, it is moved aside and the run starts again",
                    ));
                }
                Err(error) => {
                    let copy = keep_copy_of(&lock.path, lock.file.clone())?;
                    (Contents::default(), Some((copy, error.message().into())))
                }
            };
        let found = Found {
            path: lock.path.clone(),
            target: target.into(),
            label,
            contents,
            file: lock.file.clone(),
        };
        let partial = Self { lock, catalog: catalog.clone(), found, moved };
        partial.roll_back().map_err(|cause| cannot_write(partial.path(), &cause))?;
        Ok(partial)
    }

    pub fn path(&self) -> &Path {
        &self.lock.path
    }

    /// Drops all that this run has added.
    pub fn roll_back(&self) -> io::Result<()> {
        self.lock.file.set_len(self.found.contents.bytes)
    }

    /// A writer that appends lines. In an empty file, it writes the label before the first.
    pub(super) fn appender(&self) -> impl Write + Send + 'static {
        let label = (self.found.contents.bytes == 0).then(|| self.found.label.text(false));
        Appender { file: self.lock.file.clone(), label, path: self.path().into() }
    }

    /// Puts the first `count` terms in place of the target: in a shard between its label and its
    /// end, and otherwise alone. `header` and `notes` are whole lines.
    pub(super) fn publish(&self, count: u64, header: &[u8], notes: &[Note<'_>]) -> Result<()> {
        let mut target = Target::locked(&self.found.target)?;
        let failed = |cause| cannot_write(&self.found.target, &cause);
        let mut out = BufWriter::new(target.writer());
        out.write_all(header).map_err(failed)?;
        if self.found.label.share.is_some() {
            let mut summed = CrcWriter::new(&mut out);
            self.copy_terms(count, &mut summed)?;
            notes.iter().try_for_each(|note| writeln!(summed, "# {note}")).map_err(failed)?;
            let end = Note::End { terms: count, checksum: summed.crc().sum() };
            writeln!(out, "# {end}").map_err(failed)?;
        } else {
            self.copy_terms(count, &mut out)?;
        }
        out.flush().map_err(failed)?;
        drop(out);
        target.commit(self.catalog.settings.context())
    }

    fn copy_terms(&self, mut left: u64, out: &mut impl Write) -> Result<()> {
        let failed = |cause| cannot_write(&self.found.target, &cause);
        let mut pages = Pages::new(self.lock.file.clone(), PAGE_BYTES)?;
        while left > 0 {
            self.catalog.settings.context().check()?;
            let lost =
                || Error::new(format!("{} was cut while the run wrote it", self.path().display()));
            let page = pages.next(1)?.filter(|page| page.ends_with(b"\n")).ok_or_else(lost)?;
            let lines = memchr::memchr_iter(b'\n', &page).count() as u64;
            if lines <= left && memchr::memchr2(b'#', b'\r', &page).is_none() {
                out.write_all(&page).map_err(failed)?;
                left -= lines;
                continue;
            }
            let terms = page
                .split_inclusive(|&byte| byte == b'\n')
                .filter(|line| matches!(line[0], b'-' | b'0'..=b'9'));
            for line in terms.take(left.index()) {
                out.write_all(line.trim_ascii_end())
                    .and_then(|()| out.write_all(b"\n"))
                    .map_err(failed)?;
                left -= 1;
            }
        }
        Ok(())
    }

    /// Keeps a copy of the target, if this run's first `count` terms would replace more than they
    /// give. Returns what the target is, and where the copy is.
    pub(super) fn keep_target(
        &self,
        count: u64,
        searched: Option<&Term>,
    ) -> Result<Option<(&'static str, PathBuf)>> {
        let lines = self.lock.file.clone();
        let loss = replaced::loss(&self.found, lines, count, searched, &self.catalog)?;
        loss.map(|loss| Ok((loss, keep_copy(&self.found.target)?))).transpose()
    }

    /// Removes the file. All its terms must be safe elsewhere.
    pub(super) fn discard(&self) {
        let _ = std::fs::remove_file(self.path());
    }

    /// Drops the line that a failed write has torn, and returns what is left.
    pub(super) fn mend(&self) -> Result<Contents> {
        let Some(mut checkpoint) = checkpoint(self.lock.file.clone(), self.path())? else {
            return self.lock.file.set_len(0).map(|()| Contents::default()).map_err(read_failed);
        };
        checkpoint.read_to_end(&Default::default())?;
        self.lock
            .file
            .set_len(checkpoint.contents.bytes)
            .map(|()| checkpoint.contents)
            .map_err(read_failed)
    }
}

/// Two shards of one run that are given one name are a slip, and the first may have taken days.
fn refuse_sibling(target: &Path, label: &Label) -> Result<()> {
    let theirs = open_checkpoint(target).ok().flatten().map(|checkpoint| checkpoint.label);
    let theirs =
        theirs.filter(|theirs| theirs.difference(label).is_none()).and_then(|theirs| theirs.share);
    match theirs.zip(label.share) {
        Some((Share { shard, .. }, ours)) if shard.of == ours.shard.of && shard != ours.shard => {
            Err(Error::new(format!("{} is shard {shard} of the same run", target.display()))
                .with_help("give each shard a file of its own"))
        }
        _ => Ok(()),
    }
}

/// Not for the partial file that this run has locked.
pub(super) fn open_checkpoint(path: &Path) -> Result<Option<CheckpointFile>> {
    checkpoint(File::open(path).map_err(|cause| read_failed(cause).within(path.display()))?, path)
}

fn checkpoint(input: impl Read + Send + 'static, path: &Path) -> Result<Option<CheckpointFile>> {
    CheckpointFile::open(BufReader::new(Box::new(input)))
        .map_err(|error| error.within(path.display()))
}

/// Checks that the file has terms of the run with this label, and only such.
pub(super) fn own_contents(path: &Path, label: &Label, catalog: &Catalog) -> Result<Contents> {
    contents_of(open_checkpoint(path)?, path, label, catalog)
}

fn contents_of(
    checkpoint: Option<CheckpointFile>,
    path: &Path,
    label: &Label,
    catalog: &Catalog,
) -> Result<Contents> {
    let Some(mut checkpoint) = checkpoint else { return Ok(Contents::default()) };
    let shown = |label: &Label| {
        label.share.map_or("a whole b-file".into(), |share| format!("shard {}", share.shard))
    };
    let other_share = || {
        (checkpoint.label.share != label.share)
            .then(|| format!("is of {}, not {}", shown(&checkpoint.label), shown(label)))
    };
    if let Some(difference) = checkpoint.label.difference(label).or_else(other_share) {
        return Err(Error::new(format!("{} {difference}", path.display())));
    }
    let read = checkpoint.read_to_end(catalog.settings.context());
    read.map_err(|error| {
        error.within(path.display()).with_help("remove that line and those after it")
    })?;
    let names = &checkpoint.contents.names;
    catalog.require_same_names(names).map_err(|error| error.within(path.display()))?;
    Ok(checkpoint.contents)
}

struct Appender {
    file: Locked,
    label: Option<String>,
    path: PathBuf,
}

impl Write for Appender {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let label = self.label.take().unwrap_or_default();
        let written = self.file.write_all(label.as_bytes()).and_then(|()| self.file.write(bytes));
        written.map_err(|cause| {
            io::Error::new(cause.kind(), format!("{}: {cause}", self.path.display()))
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// A file that has lost its name stands in for one that a mandatory lock keeps from being opened.
    #[test]
    fn a_locked_file_is_read_only_through_its_handle() {
        let folder = tempfile::tempdir().unwrap();
        let (target, path) = (folder.path().join("b.txt"), folder.path().join("b.txt.partial"));
        let (sequence, fingerprint) = Default::default();
        let label = Label { sequence, fingerprint, offset: 1, first: 1, share: None };
        std::fs::write(&path, label.text(false) + "1 4\n").unwrap();
        let catalog = Catalog::new(&crate::catalog::BuiltIn::NOTHING, Default::default());
        let partial = Partial::claim(&target, label, true, &catalog).unwrap();
        std::fs::remove_file(&path).unwrap();

        let mut stored = partial.found.open().unwrap().unwrap();
        partial.appender().write_all(b"2 9\n3 1").unwrap();
        assert_eq!(stored.next_term().unwrap(), Some((1, 4.into())));
        assert_eq!(stored.next_term().unwrap(), None);
        assert_eq!(partial.mend().unwrap().terms, 2);
        partial.publish(2, b"", &[]).unwrap();
        assert_eq!(std::fs::read_to_string(target).unwrap(), "1 4\n2 9\n");
    }
}
