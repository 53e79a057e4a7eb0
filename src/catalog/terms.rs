//! Reads a file of terms: whole if it is short, and otherwise page by page.

use std::fs;
use std::io::{self, Read, Seek, Write};

use super::{Catalog, File};
use crate::error::{Error, Result};
use crate::format::read::{Expectation, Kind, TermsFile, read_in_pages, read_terms};
use crate::sequence::{Id, Listed};
use crate::text::{PAGE_BYTES, decode, read_failed};

/// Up to here a file is held, which spares reading it twice. Its terms may take 8 times as much.
const SHORT_BYTES: u64 = 2 << 20;

enum Contents {
    Short(Vec<u8>),
    Long(fs::File),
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

    /// A b-file that is to be made longer; `None` if it has no whole line.
    pub fn read_to_extend(&self, file: &File) -> Result<Option<Listed>> {
        let is_term =
            |line: &str| line.ends_with('\n') && !line.starts_with('#') && !line.trim().is_empty();
        if file.short_text().is_some_and(|text| !text.split_inclusive('\n').any(is_term)) {
            return Ok(None);
        }
        let read = self.read_as(
            file,
            Expectation { bfile: true, may_be_torn: true, ..Expectation::default() },
        )?;
        match read.kind {
            Kind::Columns | Kind::Synthesized => Ok(Some(read.terms)),
            Kind::Entry | Kind::List => {
                Err(Error::new(format!("{file} is no b-file, so it cannot be extended")))
            }
        }
    }

    fn read_as(&self, file: &File, expected: Expectation) -> Result<TermsFile> {
        let (id, budget) = (Id::parse(&file.stem()), self.settings.budget);
        let contents = contents(file, SHORT_BYTES.min(budget.memory / 16))
            .map_err(|cause| Error::io(format_args!("read {file}"), &cause))?;
        let read = read(contents, file, Expectation { id, budget, ..expected });
        let mut read = read.map_err(|error| error.within(file))?;
        read.notes.iter_mut().for_each(|note| *note = format!("{file}: {note}"));
        Ok(read)
    }
}

fn read(contents: Contents, file: &File, expected: Expectation) -> Result<TermsFile> {
    let mut long = match contents {
        Contents::Short(bytes) => return read_terms(&decode(&bytes)?, expected),
        Contents::Long(long) => long,
    };
    let input = long.rewind().and_then(|()| long.try_clone()).map_err(read_failed)?;
    if let Some(read) = read_in_pages(input, &file.to_string(), PAGE_BYTES, expected)? {
        return Ok(read);
    }
    // The bytes, their text and the terms are in memory together.
    expected.budget.hold("reading it", long.metadata().map_err(read_failed)?.len(), 3)?;
    let mut bytes = Vec::new();
    long.rewind().and_then(|()| long.read_to_end(&mut bytes)).map_err(read_failed)?;
    read(Contents::Short(bytes), file, expected)
}

fn contents(file: &File, short: u64) -> io::Result<Contents> {
    if let File::Disk(path) = file
        && path.metadata().is_ok_and(|found| found.is_file() && found.len() > short)
    {
        return fs::File::open(path).map(Contents::Long);
    }
    let (mut input, mut start) = (file.open()?, Vec::new());
    input.by_ref().take(SHORT_BYTES + 1).read_to_end(&mut start)?;
    // What is not text, such as /dev/zero, is refused before it fills the disk.
    if start.len() as u64 <= SHORT_BYTES || decode(&start).is_err() {
        return Ok(Contents::Short(start));
    }
    // A pipe cannot be read twice, so it goes to a file that has no name.
    let mut copy = tempfile::tempfile()?;
    copy.write_all(&start)?;
    io::copy(&mut input, &mut copy).map(|_| Contents::Long(copy))
}
