//! An entry does not say how long its irregular rows are, but symmetric ones show it.

use std::collections::HashSet;
use std::sync::Arc;

use arith::error::{Error, Result};
use arith::num::{Term, ToIndex};
use terms::format::entry::Entry;
use terms::sequence::{Layout, Rows, Sequence, Shape};

/// Rows of three or more different terms. Fewer may be symmetric by chance, or by a short period.
const LEAST_TELLING_ROWS: usize = 3;

/// Rows of 1, 3, 5, ... terms, each from this column on.
struct OddRows(i64);

impl Rows for OddRows {
    fn start(&self, row: u64) -> Result<u64> {
        row.checked_mul(row).ok_or_else(|| Error::limit("an index is at most 2^63 - 1"))
    }

    fn row_of(&self, position: u64) -> Result<u64> {
        Ok(position.isqrt())
    }

    fn first_column(&self, _: u64) -> Result<i64> {
        Ok(self.0)
    }
}

/// If the entry is a triangle whose terms are symmetric in rows of 1, 3, 5, ..., and not in regular ones.
pub(super) fn shape_of(entry: &Entry) -> Option<Shape> {
    let (offset, terms) = (entry.terms.shape().offset, entry.terms.terms());
    let layout = Layout::Irregular(Arc::new(OddRows(offset)));
    let is_symmetric = |layout| rows(terms, layout).all(|row| row.iter().eq(row.iter().rev()));
    let is_telling = |row: &&[Term]| HashSet::<_>::from_iter(row.iter()).len() >= 3;
    let is_shown = (entry.has_keyword("tabf") || entry.has_keyword("tabl"))
        && rows(terms, &layout).filter(is_telling).count() >= LEAST_TELLING_ROWS
        && is_symmetric(&layout)
        && !is_symmetric(&Layout::Triangle);
    is_shown.then(|| Shape::new(offset, layout.clone()))
}

/// The whole ones.
fn rows<'a>(terms: &'a [Term], layout: &'a Layout) -> impl Iterator<Item = &'a [Term]> {
    (0..).map_while(|row| {
        terms.get(layout.row_start(row).ok()?.index()..layout.row_start(row + 1).ok()?.index())
    })
}
