//! The b-file or the shard that a run extends, and what must not be lost of it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use arith::error::{Error, Result};
use arith::num::Term;
use terms::format::checkpoint::{Contents, Label};
use terms::sequence::Listed;
use terms::text::{counted, read_failed};

use super::keep_copy;
use super::partial::own_contents;
use crate::catalog::Catalog;

pub struct Finished {
    pub path: PathBuf,
    /// The terms on the whole lines of a b-file. `None` for a shard, which is read as it is needed.
    pub terms: Option<Listed>,
    pub contents: Contents,
    /// Whether a b-file ends in a line that may be torn, and so is not among the terms.
    has_tail: bool,
    has_other_comments: bool,
}

impl Finished {
    /// The new file will have only `comments`.
    pub fn bfile(path: &Path, terms: Option<Listed>, comments: &[String]) -> Result<Self> {
        let (mut input, mut line) =
            (BufReader::new(File::open(path).map_err(read_failed)?), Vec::new());
        let (mut has_tail, mut has_other_comments) = (false, false);
        let is_kept =
            |text: &str| comments.iter().flat_map(|own| own.lines()).any(|own| own.trim() == text);
        while input.read_until(b'\n', &mut line).map_err(read_failed)? > 0 {
            let (data, comment) = line.split_at(memchr::memchr(b'#', &line).unwrap_or(line.len()));
            if let Some(text) =
                comment.get(1..).map(<[u8]>::trim_ascii).filter(|text| !text.is_empty())
            {
                has_other_comments |= !is_kept(&String::from_utf8_lossy(text));
            }
            has_tail =
                !matches!(line.last(), Some(b'\n' | b'\r')) && data.iter().any(u8::is_ascii_digit);
            line.clear();
        }
        let contents =
            Contents { terms: terms.as_ref().map_or(0, Listed::count), ..Contents::default() };
        Ok(Self { path: path.into(), terms, contents, has_tail, has_other_comments })
    }

    pub fn shard(path: &Path, label: &Label, catalog: &Catalog) -> Result<Self> {
        let contents = own_contents(path, label, catalog)?;
        Ok(Self {
            path: path.into(),
            terms: None,
            contents,
            has_tail: false,
            has_other_comments: false,
        })
    }

    /// Refuses a run of fewer terms than it has.
    pub fn check_covered_by(&self, count: u64) -> Result<()> {
        let own = self.contents.terms + u64::from(self.has_tail);
        if count >= own {
            return Ok(());
        }
        let (path, own) = (self.path.display(), counted(own, "term"));
        Err(Error::new(format!("{path} has {own}; replacing it would lose some"))
            .with_help("ask for at least those terms"))
    }

    /// Refuses a bound below the one that the shard was searched to.
    pub fn check_searched_by(&self, bound: Option<&Term>) -> Result<()> {
        let Some(own) = self.contents.none_up_to.as_ref().filter(|&own| Some(own) > bound) else {
            return Ok(());
        };
        Err(Error::new(format!(
            "{} was searched up to {own}; replacing it would lose some",
            self.path.display()
        )))
    }

    /// Keeps a copy of a file that has more than the terms which were taken over. Returns what it
    /// has, and where the copy is.
    pub fn preserve(&self) -> Result<Option<(&'static str, PathBuf)>> {
        let rest = match (self.has_other_comments, self.has_tail) {
            (true, _) => "comments",
            (_, true) => "a last line with no line feed",
            _ => return Ok(None),
        };
        keep_copy(&self.path).map(|copy| Some((rest, copy)))
    }
}
