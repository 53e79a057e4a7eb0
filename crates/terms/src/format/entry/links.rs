//! The links by which an entry points to its b-file, and to the index of linear recurrences.

use arith::num::{Int, parse_literal};

use crate::sequence::{Indices, Shape};
use crate::text::one_line;

pub struct BFileLink {
    /// As the entry has it, in HTML.
    pub author: String,
    /// The terms, or the rows if `counts_rows`.
    pub range: Option<Indices>,
    pub counts_rows: bool,
    /// What follows the link, such as credit to still earlier authors.
    pub remark: String,
}

impl BFileLink {
    pub(super) fn read(line: &str, file_name: &str) -> Option<Self> {
        let (author, rest) = line.split_once("<a ")?;
        let (attributes, rest) = rest.split_once('>')?;
        let (title, remark) = rest.split_once("</a>")?;
        let lowercase = title.split("..").next()?.to_lowercase();
        attributes.contains(file_name).then(|| Self {
            author: one_line(author.trim().trim_end_matches(',')).replace('_', ""),
            range: range_in(title),
            counts_rows: lowercase.contains("rows") || lowercase.contains("diagonals"),
            remark: one_line(remark.trim().trim_start_matches(['.', ',', ' '])),
        })
    }

    /// The number of terms, if the link tells.
    pub fn count(&self, shape: &Shape) -> Option<u64> {
        let range = self.range.as_ref()?;
        let count = range.end().abs_diff(*range.start()).checked_add(1)?;
        if self.counts_rows {
            shape.layout.row_start(count).ok().filter(|_| shape.has_rows())
        } else {
            Some(count)
        }
    }
}

/// The `0..1000` of "Table of n, a(n) for n = 0..1000".
fn range_in(title: &str) -> Option<Indices> {
    let (before, after) = title.split_once("..")?;
    let number = |word: &str| parse_literal(word.trim_end_matches([',', '.'])).ok()?.small();
    let first = number(before.trim_end().rsplit([' ', '=']).next()?)?;
    let last = number(after.trim_start_matches(['.', ' ']).split([' ', ')']).next()?)?;
    Some(first..=last).filter(|range| !range.is_empty())
}

/// The `(2, -1)` of "Index entries for linear recurrences with constant coefficients, signature (2, -1)".
pub(super) fn signature_in(line: &str) -> Option<Vec<Int>> {
    let (title, rest) = line.split_once("signature")?;
    let (list, _) = rest.trim_start_matches([' ', ':']).strip_prefix('(')?.split_once(')')?;
    let is_index = title.contains("/index/Rec") || title.contains("linear recurrence");
    list.split(',').map(|item| parse_literal(item.trim()).ok().filter(|_| is_index)).collect()
}

pub fn escape_html(text: &str) -> String {
    let escapes = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;")];
    escapes.into_iter().fold(one_line(text), |text, (plain, escaped)| text.replace(plain, escaped))
}
