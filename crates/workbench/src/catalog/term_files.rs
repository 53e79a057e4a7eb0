//! Reads a file of terms: whole if it is short, and otherwise page by page.

use std::fs;
use std::io::{self, Read, Seek, Write};
use std::sync::{Arc, Mutex, PoisonError};

use arith::error::{Error, Result};
use terms::format::read::{Expectation, Kind, TermsFile, read_in_pages, read_terms};
use terms::sequence::{Id, Listed};
use terms::text::{PAGE_BYTES, decode, read_failed};

use super::{Catalog, File};

/// Up to here a file is held, which spares reading it twice. Its terms may take 8 times as much.
const SHORT_BYTES: u64 = 2 << 20;

enum Contents {
    Short(Vec<u8>),
    Long(Long),
}

/// What can be read twice. A pipe is copied to a file that has no name, as far as it is read; so
/// an endless one that is no b-file is refused before it fills the disk.
#[derive(Clone)]
struct Long {
    file: Arc<fs::File>,
    pipe: Option<Arc<Mutex<dyn Read + Send>>>,
}

impl Read for Long {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match (self.file.read(buffer)?, &self.pipe) {
            (0, Some(pipe)) => {
                let length = pipe.lock().unwrap_or_else(PoisonError::into_inner).read(buffer)?;
                self.file.write_all(&buffer[..length]).map(|()| length)
            }
            (length, _) => Ok(length),
        }
    }
}

impl Seek for Long {
    fn seek(&mut self, place: io::SeekFrom) -> io::Result<u64> {
        self.file.seek(place)
    }
}

impl Catalog {
    pub(super) fn read_terms(
        &self,
        file: &File,
        offset: Option<i64>,
        bfile: bool,
    ) -> Result<TermsFile> {
        self.read_as(file, Expectation { offset, bfile, ..Expectation::default() })
    }

    /// The terms before the first gap in the indices, if there is one.
    pub(super) fn read_up_to_gap(
        &self,
        file: &File,
        offset: Option<i64>,
        bfile: bool,
    ) -> Result<TermsFile> {
        self.read_as(
            file,
            Expectation { offset, bfile, stops_at_gap: true, ..Expectation::default() },
        )
    }

    /// A b-file that is to be made longer; `None` if it has no whole line.
    pub fn read_to_extend(&self, file: &File) -> Result<Option<Listed>> {
        let no_bfile = || Error::new(format!("{file} is no b-file, so it cannot be extended"));
        if let Some(text) = file.short_text() {
            let mut lines = text.split_inclusive('\n');
            let is_in_pair = |c: char| c.is_ascii_digit() || matches!(c, '-' | ' ');
            match lines.find(|line| !line.starts_with('#') && !line.trim().is_empty()) {
                Some(line) if line.ends_with('\n') => {}
                Some(torn)
                    if !torn.chars().all(is_in_pair) || torn.split_whitespace().count() > 2 =>
                {
                    return Err(no_bfile());
                }
                _ => return Ok(None),
            }
        }
        let read = self.read_as(
            file,
            Expectation { bfile: true, may_be_torn: true, ..Expectation::default() },
        )?;
        match read.kind {
            Kind::Columns | Kind::Synthesized => Ok(Some(read.terms)),
            Kind::Entry | Kind::List => Err(no_bfile()),
        }
    }

    fn read_as(&self, file: &File, expected: Expectation) -> Result<TermsFile> {
        let (id, budget) = (Id::parse(&file.stem()), self.settings.budget.clone());
        let contents = contents(file, SHORT_BYTES.min(budget.memory / 16))
            .map_err(|cause| Error::io(format_args!("read {file}"), &cause))?;
        let read = read(contents, file, Expectation { id, budget, ..expected });
        let mut read = read.map_err(|error| error.within(file))?;
        read.notes.iter_mut().for_each(|note| *note = format!("{file}: {note}"));
        read.gap = read.gap.map(|gap| gap.within(file));
        Ok(read)
    }
}

fn read(contents: Contents, file: &File, expected: Expectation) -> Result<TermsFile> {
    let mut long = match contents {
        Contents::Short(bytes) => return read_terms(&decode(&bytes)?, expected.clone()),
        Contents::Long(long) => long,
    };
    if let Some(read) =
        read_in_pages(long.clone(), &file.to_string(), PAGE_BYTES, expected.clone())?
    {
        return Ok(read);
    }
    // The bytes, their text and the terms are in memory together.
    const COPIES: usize = 3;
    let (budget, mut bytes) = (expected.budget.clone(), Vec::new());
    budget.hold("reading it", long.file.metadata().map_err(read_failed)?.len(), COPIES)?;
    let most = budget.memory / COPIES as u64 + 1;
    long.rewind().and_then(|()| long.take(most).read_to_end(&mut bytes)).map_err(read_failed)?;
    budget.hold("reading it", bytes.len() as u64, COPIES)?;
    read(Contents::Short(bytes), file, expected)
}

fn contents(file: &File, short: u64) -> io::Result<Contents> {
    if let File::Held(_, bytes) = file {
        return Ok(Contents::Short(bytes.to_vec()));
    }
    if let File::Disk(path) = file
        && path.metadata().is_ok_and(|found| found.is_file() && found.len() > short)
    {
        return Ok(Contents::Long(Long { file: fs::File::open(path)?.into(), pipe: None }));
    }
    let (mut input, mut start) = (file.open()?, Vec::new());
    input.by_ref().take(SHORT_BYTES + 1).read_to_end(&mut start)?;
    if start.len() as u64 <= SHORT_BYTES {
        return Ok(Contents::Short(start));
    }
    let pipe = Arc::new(Mutex::new(io::Cursor::new(start).chain(input)));
    Ok(Contents::Long(Long { file: tempfile::tempfile()?.into(), pipe: Some(pipe) }))
}
