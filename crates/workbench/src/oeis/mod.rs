//! Downloads from the OEIS. A reply counts only once it has been read as what was asked for.

mod client;

use std::io::Read;

use flate2::read::MultiGzDecoder;

pub use self::client::Client;
use arith::error::{Error, Result};
use terms::format::entry::Entry;
use terms::format::read::{
    Expectation, Kind, TermsFile, in_internal_format, inactive, is_entry, read_terms,
};
use terms::lookup::is_index;
use terms::sequence::{Id, Sequence};
use terms::text::{counted, decode};

pub const SERVER: &str = "https://oeis.org";

/// In bytes. The longest entry has about 130 kB, and the index about 80 MB once unpacked.
const LONGEST_ENTRY: usize = 10_000_000;
const LONGEST_BFILE: usize = 100_000_000;
const LONGEST_INDEX: usize = 500_000_000;

/// A file for the cache.
pub struct Download {
    pub name: String,
    pub bytes: Vec<u8>,
    /// What it has, in a few words.
    pub summary: String,
    pub warning: Option<String>,
}

impl Client<'_> {
    /// The entry, and its b-file if that can be read; nothing if there is no such entry.
    pub fn sequence(&mut self, id: Id) -> Result<Vec<Download>> {
        // The server's robots.txt keeps programs off /search.
        let path = format!("/{id}?fmt=json");
        let Some(reply) = self.get(&path, LONGEST_ENTRY)? else { return Ok(Vec::new()) };
        let Some(text) =
            entry_text(&reply, id).map_err(|error| error.within(self.address(&path)))?
        else {
            return Ok(Vec::new());
        };
        let download = |summary| Download {
            name: id.entry_name(),
            bytes: text.clone().into_bytes(),
            summary,
            warning: None,
        };
        if let Some(why) = inactive(&text, Some(id)) {
            return Ok(vec![download(why.to_string())]);
        }
        let entry = read_terms(&text, Expectation::default())
            .map_err(|error| error.within(self.address(&path)))?;
        let path = format!("/{id}/{}", id.bfile_name());
        let reply = self.get(&path, LONGEST_BFILE)?;
        if let Some(fault) = reply.as_deref().and_then(published_fault) {
            let warning = format!("its b-file is not cached: {}: {fault}", self.address(&path));
            return Ok(vec![Download { warning: Some(warning), ..download(extent(&entry)) }]);
        }
        let bfile = reply.map(|bytes| bfile(bytes, id, entry.entry.as_ref()));
        let bfile = bfile.transpose().map_err(|error| error.within(self.address(&path)))?;
        Ok([download(extent(&entry))].into_iter().chain(bfile).collect())
    }

    /// `stripped` or `names`, unpacked: a search then takes no time for that.
    pub fn index(&mut self, name: &str) -> Result<Download> {
        let path = format!("/{name}.gz");
        let reply = self.get(&path, LONGEST_INDEX)?;
        let bytes = reply
            .ok_or_else(|| Error::new("the server has no such file (status 404)"))
            .and_then(|reply| unpack_index(&reply))
            .map_err(|error| error.within(self.address(&path)))?;
        let count =
            memchr::memmem::find_iter(&bytes, b"\nA").count() + usize::from(bytes[0] == b'A');
        let summary = counted(count as u64, "sequence");
        Ok(Download { name: name.into(), bytes, summary, warning: None })
    }
}

fn unpack_index(reply: &[u8]) -> Result<Vec<u8>> {
    const GZIP_MARK: &[u8] = b"\x1f\x8b";
    let mut bytes = Vec::new();
    if reply.starts_with(GZIP_MARK) {
        let unpacked =
            MultiGzDecoder::new(reply).take(LONGEST_INDEX as u64).read_to_end(&mut bytes);
        unpacked
            .map_err(|cause| Error::new(format!("the archive is damaged or cut short: {cause}")))?;
    }
    match bytes.len() {
        LONGEST_INDEX => Err(Error::limit("it unpacks to over the limit of 500 MB")),
        _ if !is_index(&bytes) => Err(Error::new("the reply is not an index of the OEIS")),
        _ => Ok(bytes),
    }
}

/// In the internal format; `None` if the reply says that there is none.
fn entry_text(reply: &[u8], id: Id) -> Result<Option<String>> {
    let text = decode(reply)?;
    if text.trim() == "[]"
        || text.starts_with('#') && text.lines().any(|line| line.starts_with("No results"))
    {
        return Ok(None);
    }
    if !is_entry(&text) {
        let what = if text.contains("bad query") {
            "the server took it for a bad query"
        } else {
            "the reply is not an entry"
        };
        return Err(Error::new(what));
    }
    let text = in_internal_format(&text, Some(id))?;
    let numbered = text.lines().filter(|line| line.starts_with("%I ") || line.starts_with("%S "));
    match numbered
        .filter_map(|line| Id::parse(line.split_whitespace().nth(1)?))
        .find(|&other| other != id)
    {
        Some(other) => Err(Error::new(format!("the server sent the entry {other}, not {id}"))),
        None => Ok(Some(text.into_owned()).filter(|text| !text.is_empty())),
    }
}

/// What is wrong with a whole line of a reply that is a b-file otherwise. That is its author's
/// fault and not the server's, so asking again would not help.
fn published_fault(reply: &[u8]) -> Option<Error> {
    let text = decode(reply).ok()?;
    let text = &text[..=text.rfind('\n')?];
    let fault = read_terms(text, Expectation { bfile: true, ..Expectation::default() }).err()?;
    let lines = text.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('#'));
    let is_numbered =
        |line: &&str| line.split_whitespace().next().is_some_and(|n| n.parse::<i64>().is_ok());
    (2 * lines.clone().filter(is_numbered).count() > lines.count()).then_some(fault)
}

fn bfile(bytes: Vec<u8>, id: Id, entry: Option<&Entry>) -> Result<Download> {
    let read = read_terms(&decode(&bytes)?, Expectation { bfile: true, ..Expectation::default() })?;
    if let Some(other) = read.id.filter(|&other| other != id) {
        return Err(Error::new(format!("the server sent the terms of {other}, not {id}")));
    }
    if !matches!(read.kind, Kind::Columns | Kind::Synthesized) {
        return Err(Error::new("the reply is not a b-file"));
    }
    // A reply that does not give its length can be cut without a trace, but for these.
    let promised = entry
        .and_then(Entry::bfile_link)
        .filter(|link| !link.counts_rows)
        .and_then(|link| link.range);
    let is_short = promised.is_some_and(|range| range.end() > read.terms.indices().end());
    let differs =
        |entry: &Entry| entry.terms.terms().iter().zip(read.terms.terms()).any(|(a, b)| a != b);
    let warning = match (is_short, bytes.ends_with(b"\n")) {
        (true, false) => {
            return Err(Error::new(
                "the reply was cut short: it ends inside a line, before the last term that the entry links to",
            ));
        }
        _ if entry.is_some_and(differs) => Some("it disagrees with the entry"),
        (true, true) => Some("it has fewer terms than the entry links to, so it may be cut short"),
        (false, false) => Some("it has no last line feed, so its last term may be cut short"),
        (false, true) => None,
    };
    let made_up = if read.kind == Kind::Synthesized {
        ", made up from the entry, which has no b-file"
    } else {
        ""
    };
    let warning = warning.map(str::to_owned);
    Ok(Download { name: id.bfile_name(), summary: extent(&read) + made_up, bytes, warning })
}

fn extent(read: &TermsFile) -> String {
    let indices = read.terms.indices();
    format!("n = {}..{}", indices.start(), indices.end())
}
