//! Splits a line of a spreadsheet or a b-file into its cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::lines::unquoted;

pub struct Splitter {
    /// `None` for cells between runs of spaces and tabs.
    csv: Option<Reader>,
    /// Room for the reader's copy of a cell.
    copy: Vec<u8>,
}

impl Splitter {
    pub fn new(delimiter: Option<u8>) -> Self {
        let csv = delimiter.map(|delimiter| ReaderBuilder::new().delimiter(delimiter).build());
        Self { csv, copy: Vec::new() }
    }

    /// Fills `cells`, without the empty ones at the end.
    ///
    /// The reader finds where a cell ends, but its copy is not used: it would turn a damaged
    /// `"12"34`, or a `"12` that was cut short, into an integer.
    pub fn split<'a>(&mut self, mut line: &'a str, cells: &mut Vec<&'a str>) {
        cells.clear();
        let Some(csv) = &mut self.csv else {
            return cells.extend(line.split_ascii_whitespace().map(unquoted));
        };
        self.copy.resize(self.copy.len().max(line.len()), 0);
        csv.reset();
        while !line.is_empty() {
            // People type a space after the comma, even before a quote.
            line = line.trim_start_matches(' ');
            let (result, length, _) = csv.read_field(line.as_bytes(), &mut self.copy);
            let has_delimiter = result == ReadFieldResult::Field { record_end: false };
            cells.push(unquoted(line[..length - usize::from(has_delimiter)].trim()));
            line = &line[length..];
        }
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    }

    pub fn cells<'a>(&mut self, line: &'a str) -> Vec<&'a str> {
        let mut cells = Vec::new();
        self.split(line, &mut cells);
        cells
    }
}
