//! Keeps the terms of a run as the lines of a b-file, on disk once they are many. Only the first
//! page of them stays in memory.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use arith::error::{Error, Result};
use arith::num::{Term, ToIndex};
use tempfile::SpooledTempFile;
use terms::format::{FEWEST_IN_DATA, SOFT_MAX_DIGITS, Writer, write_failed};
use terms::sequence::{Listed, Shape, Store};

/// The memory that the terms of a page take. A usual b-file of small terms is one page.
const PAGE_BYTES: usize = 512 << 10;

/// Less text than this needs no temporary file. A browser has none, and holds it all.
const HELD_BYTES: usize = if cfg!(target_family = "wasm") { usize::MAX } else { 4 << 20 };

pub struct Spool {
    shape: Shape,
    text: Mutex<SpooledTempFile>,
    pages: Vec<Page>,
    first_page: Vec<Term>,
    /// The terms after the last page, and the memory that they take.
    pending: Vec<Term>,
    pending_bytes: usize,
    count: u64,
    landmarks: Landmarks,
}

struct Page {
    /// The position of its first term.
    first: u64,
    bytes: Range<u64>,
}

/// The position of the first term of each kind. They are noted as the terms go by, since finding
/// that there is none would take another pass.
#[derive(Clone, Copy, Default)]
pub struct Landmarks {
    pub negative: Option<u64>,
    /// In absolute value.
    pub above_one: Option<u64>,
    /// Longer than the OEIS likes.
    pub overlong: Option<u64>,
}

/// A spool that takes no more terms.
pub struct Spooled {
    pub terms: Listed,
    pub landmarks: Landmarks,
    spool: Arc<Spool>,
}

impl Spool {
    pub fn new(shape: Shape) -> Self {
        let (pages, first_page, pending, pending_bytes, count, landmarks) = Default::default();
        let text = Mutex::new(SpooledTempFile::new(HELD_BYTES));
        Self { shape, text, pages, first_page, pending, pending_bytes, count, landmarks }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// The length of its text, but for the last terms.
    pub fn bytes(&self) -> u64 {
        self.pages.last().map_or(0, |page| page.bytes.end)
    }

    pub fn extend(&mut self, terms: &[Term]) -> Result<()> {
        let find = |is_one: fn(&Term) -> bool| {
            terms.iter().position(is_one).map(|place| self.count + place as u64)
        };
        let is_above_one = |term: &Term| term.to_i64().is_none_or(|it| it.unsigned_abs() > 1);
        let Landmarks { negative, above_one, overlong } = self.landmarks;
        self.landmarks = Landmarks {
            negative: negative.or_else(|| find(Term::is_negative)),
            above_one: above_one.or_else(|| find(is_above_one)),
            overlong: overlong.or_else(|| find(|term| term.is_longer_than(SOFT_MAX_DIGITS))),
        };
        self.count += terms.len() as u64;
        self.pending.extend_from_slice(terms);
        self.pending_bytes += size_of_val(terms) + terms.iter().map(Term::bytes).sum::<usize>();
        let is_full = self.pending_bytes >= PAGE_BYTES && self.count >= FEWEST_IN_DATA;
        if is_full { self.end_page() } else { Ok(()) }
    }

    /// Keeps the first `count` terms, which is at least one.
    pub fn finish(mut self, count: u64) -> Result<Spooled> {
        self.end_page()?;
        self.count = count;
        self.pages.retain(|page| page.first < count);
        if let Some(last) = self.pages.pop() {
            let text = self.read(&last)?;
            let end = memchr::memchr_iter(b'\n', &text).nth((count - last.first - 1).index());
            let end = last.bytes.start + end.map_or(0, |at| at as u64 + 1);
            self.pages.push(Page { bytes: last.bytes.start..end, ..last });
        }
        let mut first_page = std::mem::take(&mut self.first_page);
        first_page.truncate(count.index());
        let Landmarks { negative, above_one, overlong } = self.landmarks;
        let [negative, above_one, overlong] =
            [negative, above_one, overlong].map(|position| position.filter(|&it| it < count));
        let spool = Arc::new(self);
        let terms = Listed::stored(spool.shape.clone(), count, spool.clone()).holding(first_page);
        Ok(Spooled { terms, landmarks: Landmarks { negative, above_one, overlong }, spool })
    }

    fn end_page(&mut self) -> Result<()> {
        let (first, start) = (self.count - self.pending.len() as u64, self.bytes());
        let text = self.text.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut writer = Writer::new(&mut *text);
        (writer.bfile_lines(self.shape.offset.wrapping_add_unsigned(first), &self.pending))
            .and_then(|()| writer.finish())
            .map_err(|error| error.within(place()))?;
        let end = text.stream_position().map_err(read_failed)?;
        self.pages.push(Page { first, bytes: start..end });
        if first == 0 {
            self.first_page = std::mem::take(&mut self.pending);
        }
        self.pending.clear();
        self.pending_bytes = 0;
        Ok(())
    }

    fn read(&self, page: &Page) -> Result<Vec<u8>> {
        let mut bytes = vec![0; (page.bytes.end - page.bytes.start).index()];
        let mut text = self.text.lock().unwrap_or_else(PoisonError::into_inner);
        let found = text.seek(SeekFrom::Start(page.bytes.start));
        found.and_then(|_| text.read_exact(&mut bytes)).map(|()| bytes).map_err(read_failed)
    }
}

impl Store for Spool {
    fn page(&self, position: u64) -> Result<(u64, Vec<Term>)> {
        let page = &self.pages[self.pages.partition_point(|page| page.first <= position) - 1];
        let term = |line: &str| line.split_once(' ')?.1.parse().ok();
        let text = String::from_utf8(self.read(page)?).ok();
        let terms = text.and_then(|text| text.lines().map(term).collect());
        terms.map(|terms| (page.first, terms)).ok_or_else(|| Error::new("damaged").within(place()))
    }
}

impl Spooled {
    pub fn write_bfile(&self, out: &mut dyn Write) -> Result<()> {
        let mut texts = self.spool.pages.iter().map(|page| self.spool.read(page));
        texts.try_for_each(|text| out.write_all(&text?).map_err(write_failed))
    }

    /// Whether its b-file starts with all of this.
    pub fn starts_with(&self, mut other: impl Read) -> Result<bool> {
        for page in &self.spool.pages {
            let (ours, mut theirs) = (self.spool.read(page)?, Vec::new());
            let read = other.by_ref().take(ours.len() as u64).read_to_end(&mut theirs);
            if read.is_err() || theirs != ours {
                return Ok(read.is_ok() && ours.starts_with(&theirs));
            }
        }
        Ok(other.read(&mut [0]).is_ok_and(|more| more == 0))
    }
}

fn place() -> String {
    format!("the temporary file in {}", std::env::temp_dir().display())
}

fn read_failed(cause: io::Error) -> Error {
    Error::io(format_args!("read {}", place()), &cause)
}
