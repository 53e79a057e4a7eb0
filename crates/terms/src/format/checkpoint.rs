//! Partial files and shards: b-file lines, with comments that say whose terms they are and how far
//! the run got. docs/long-runs.md describes the format.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::io::{BufRead, Read};

use arith::context::Context;
use arith::error::{Error, Result};
use arith::num::Term;
use flate2::Crc;

use super::strict::strict_parts;
use crate::sequence::{Id, Shard};
use crate::text::{LONGEST_LINE, quoted, read_failed};

const VERSION: &str = "1";
const LABEL_END: &str = "# terms:";
const PROBABLE: &str = "some terms rest on probable primes";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    PartialBFile,
    PartialShard,
    Shard,
}

/// Whose terms a file holds.
#[derive(Clone, Debug)]
pub struct Label {
    /// What the user called it.
    pub sequence: String,
    pub fingerprint: Fingerprint,
    pub offset: i64,
    /// The first index of the whole run.
    pub first: i64,
    pub share: Option<Share>,
}

/// Two hashes of a definition. Either shows that it is the same.
#[derive(Clone, Debug, Default)]
pub struct Fingerprint {
    /// Of its text. This one is the same in every version.
    pub text: String,
    /// Of its text without white space, and of how that was read. Older files have none.
    pub reading: Option<String>,
}

impl Fingerprint {
    pub fn matches(&self, other: &Self) -> bool {
        self.text == other.text || self.reading.is_some() && self.reading == other.reading
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    pub shard: Shard,
    /// Then the terms are only counted, since their indices depend on the other shards.
    pub is_of_candidates: bool,
}

/// A comment among or after the terms.
pub enum Note<'a> {
    Probable,
    /// The terms from here on rest on the name of this entry, which has this hash.
    Name(Id, &'a str),
    /// The term after so many is above this candidate.
    NoneUpTo(u64, &'a Term),
    Extent(&'a str),
    /// One line of a `--comment`.
    Comment(&'a str),
    End {
        terms: u64,
        checksum: u32,
    },
}

/// The entries that were computed from their names, each with a hash of all that its name means.
pub type Names = BTreeMap<Id, String>;

/// What the lines so far have said.
#[derive(Clone, Default)]
pub struct Contents {
    pub terms: u64,
    pub is_probable: bool,
    pub names: Names,
    pub none_up_to: Option<Term>,
    pub extent: String,
    pub comments: Vec<String>,
    pub has_end: bool,
    /// Of the whole lines.
    pub bytes: u64,
}

impl Stage {
    const ALL: [Self; 3] = [Self::PartialBFile, Self::PartialShard, Self::Shard];

    /// The stage whose heading starts this text.
    pub fn of(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|stage| text.starts_with(stage.heading()))
    }

    fn heading(self) -> &'static str {
        match self {
            Self::PartialBFile => "# seqgen partial b-file, version ",
            Self::PartialShard => "# seqgen partial shard, version ",
            Self::Shard => "# seqgen shard, version ",
        }
    }
}

impl Label {
    /// The first lines of a file.
    pub fn text(&self, is_finished: bool) -> String {
        let Self { sequence, fingerprint: Fingerprint { text, reading }, offset, first, share } =
            self;
        let stage = match (share, is_finished) {
            (None, _) => Stage::PartialBFile,
            (Some(_), false) => Stage::PartialShard,
            (Some(_), true) => Stage::Shard,
        };
        let sequence = sequence.replace(|c: char| !matches!(c, ' '..='~'), "?");
        let share = share.map_or(String::new(), |share| format!("# shard: {share}\n"));
        let reading = reading.as_ref().map_or(String::new(), |hash| format!("# reading: {hash}\n"));
        format!(
            "{}{VERSION}\n# sequence: {sequence}\n# fingerprint: {text}\n{reading}# offset: {offset}\n# first: {first}\n{share}{LABEL_END}\n",
            stage.heading()
        )
    }

    /// The index on the line of the term that has so many before it.
    pub fn index(&self, count: u64) -> i128 {
        let shard = self.share.filter(|share| !share.is_of_candidates).map(|share| share.shard);
        i128::from(self.first) + i128::from(shard.unwrap_or_default().position(count))
    }

    /// How its terms differ from those of `wanted`, leaving shards aside.
    pub fn difference(&self, wanted: &Self) -> Option<String> {
        if self.offset != wanted.offset {
            return Some(format!("has the offset {}, not {}", self.offset, wanted.offset));
        }
        if !self.fingerprint.matches(&wanted.fingerprint) {
            let name = quoted(&self.sequence);
            return Some(format!(
                "was made from another definition, or with another referenced sequence ({name} as it was then)"
            ));
        }
        (self.first != wanted.first)
            .then(|| format!("starts at n = {}, not {}", self.first, wanted.first))
    }
}

impl Share {
    fn parse(text: &str) -> Option<Self> {
        let (shard, what) = text.split_once(" of the ")?;
        let is_of_candidates =
            ["indices", "candidates"].iter().position(|&known| known == what)? == 1;
        Some(Self { shard: shard.parse().ok()?, is_of_candidates })
    }
}

impl Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} of the {}",
            self.shard,
            if self.is_of_candidates { "candidates" } else { "indices" }
        )
    }
}

/// Without its `# `.
impl Display for Note<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Probable => write!(f, "note: {PROBABLE}"),
            Self::Name(id, hash) => write!(f, "name: {id} {hash}"),
            Self::NoneUpTo(terms, candidate) => {
                write!(f, "searched: after {terms} terms, none up to {candidate}")
            }
            Self::Extent(text) => write!(f, "extent: {text}"),
            Self::Comment(text) => write!(f, "comment: {text}"),
            Self::End { terms, checksum } => write!(f, "end: {terms} terms, CRC-32 {checksum:08x}"),
        }
    }
}

/// Reads a partial file or a shard. A last line that has no line feed is passed over.
pub struct Checkpoint<R> {
    pub stage: Stage,
    pub label: Label,
    pub contents: Contents,
    lines: Lines<R>,
    checksum: Crc,
}

impl<R: BufRead> Checkpoint<R> {
    /// `None` if the file ends within its label, and so has no terms.
    pub fn open(input: R) -> Result<Option<Self>> {
        let mut lines = Lines { input, line: Vec::new(), number: 0, bytes: 0 };
        let is_whole = lines.advance()?;
        let heading =
            String::from_utf8_lossy(&lines.line).trim_start_matches('\u{feff}').to_owned();
        let Some(stage) = Stage::of(&heading).filter(|_| is_whole) else {
            let start = heading.trim_end_matches('\0');
            let is_torn = Stage::of(start).is_some()
                || Stage::ALL.iter().any(|stage| stage.heading().starts_with(start));
            return if is_torn && !is_whole {
                Ok(None)
            } else {
                Err(Error::new("it is no shard or partial file of seqgen"))
            };
        };
        let version = &heading[stage.heading().len()..];
        if version != VERSION {
            let cause =
                format!("it has version {}; this seqgen reads version {VERSION}", quoted(version));
            return Err(Error::new(cause).with_help("upgrade seqgen"));
        }
        let (mut sequence, mut fingerprint, mut offset, mut first, mut share) = Default::default();
        let mut reading = None;
        loop {
            if !lines.advance()? {
                return Ok(None);
            }
            match lines.note().ok_or_else(|| lines.damaged())? {
                ("sequence", name) => sequence = name.to_owned(),
                ("fingerprint", text) => fingerprint = Some(text.to_owned()),
                ("reading", text) => reading = Some(text.to_owned()),
                ("offset", text) => offset = text.parse().ok(),
                ("first", text) => first = text.parse().ok(),
                ("shard", text) => share = Share::parse(text),
                ("terms", _) => break,
                _ => {}
            }
        }
        let label = Option::zip(fingerprint, Option::zip(offset, first))
            .map(|(text, (offset, first))| Label {
                sequence,
                fingerprint: Fingerprint { text, reading },
                offset,
                first,
                share,
            })
            .filter(|label| {
                label.offset <= label.first
                    && label.share.is_none() == (stage == Stage::PartialBFile)
            })
            .ok_or_else(|| Error::new("its first lines are damaged"))?;
        let contents = Contents { bytes: lines.bytes, ..Contents::default() };
        Ok(Some(Self { stage, label, contents, lines, checksum: Crc::new() }))
    }

    pub fn next_term(&mut self) -> Result<Option<(i64, Term)>> {
        while self.lines.advance()? {
            self.contents.bytes = self.lines.bytes;
            if self.contents.has_end {
                return Err(self.lines.error("there is more after the end of the shard"));
            }
            if self.stage == Stage::Shard && !self.lines.line.starts_with(b"# end:") {
                self.checksum.update(&self.lines.line);
                self.checksum.update(b"\n");
            }
            let Some((index, term)) = strict_parts(&self.lines.line) else {
                self.take_note()?;
                continue;
            };
            let wanted = self.label.index(self.contents.terms);
            if i128::from(index) != wanted {
                return Err(self.lines.error(format!("expected index {wanted}, found {index}")));
            }

            (self.contents.terms, self.contents.none_up_to) = (self.contents.terms + 1, None);
            return Ok(Some((index, term.parse()?)));
        }
        Ok(None)
    }

    /// Reads and checks the rest.
    pub fn read_to_end(&mut self, context: &Context) -> Result<()> {
        while self.next_term()?.is_some() {
            context.check()?;
        }
        Ok(())
    }

    fn take_note(&mut self) -> Result<()> {
        let (contents, lines) = (&mut self.contents, &self.lines);
        match lines.note() {
            Some(("note", PROBABLE)) => contents.is_probable = true,
            Some(("name", text)) => {
                let named =
                    text.split_once(' ').and_then(|(id, hash)| Some((Id::parse(id)?, hash)));
                let (id, hash) = named.ok_or_else(|| lines.damaged())?;
                contents.names.insert(id, hash.into());
            }
            Some(("searched", text)) => {
                // If a term before it was removed, going on from it would skip that term.
                let candidate =
                    text.strip_prefix(&format!("after {} terms, none up to ", contents.terms));
                contents.none_up_to = candidate.and_then(|candidate| candidate.parse().ok());
            }
            Some(("extent", text)) => contents.extent = text.into(),
            Some(("comment", text)) => contents.comments.push(text.into()),
            Some(("end", _)) => {
                let end = Note::End { terms: contents.terms, checksum: self.checksum.sum() };
                if lines.line != format!("# {end}").as_bytes() {
                    return Err(lines.error("its lines have changed since the shard was written"));
                }
                contents.has_end = true;
            }
            _ if lines.line.starts_with(b"#") => {}
            _ => return Err(lines.damaged()),
        }
        Ok(())
    }
}

struct Lines<R> {
    input: R,
    line: Vec<u8>,
    number: usize,
    bytes: u64,
}

impl<R: BufRead> Lines<R> {
    /// Whether there is another whole line.
    fn advance(&mut self) -> Result<bool> {
        self.line.clear();
        self.number += 1;
        let read = self.input.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut self.line);
        let length = read.map_err(read_failed)?;
        if self.line.pop_if(|last| *last == b'\n').is_none() {
            // A power cut can leave any number of NUL bytes at the end.
            let is_torn = length < LONGEST_LINE || self.line.ends_with(&[0]);
            return if is_torn { Ok(false) } else { Err(self.damaged()) };
        }
        self.line.pop_if(|last| *last == b'\r');
        self.bytes += length as u64;
        Ok(true)
    }

    /// The key and the value of `# key: value`.
    fn note(&self) -> Option<(&str, &str)> {
        let (key, value) = str::from_utf8(&self.line).ok()?.strip_prefix("# ")?.split_once(':')?;
        Some((key, value.strip_prefix(' ').unwrap_or(value)))
    }

    fn damaged(&self) -> Error {
        self.error(format!("{} is damaged", quoted(&String::from_utf8_lossy(&self.line))))
    }

    fn error(&self, message: impl Into<String>) -> Error {
        Error::new(message).on_line(self.number)
    }
}
