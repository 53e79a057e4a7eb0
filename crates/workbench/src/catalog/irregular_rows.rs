//! An entry does not say how long its irregular rows are, but symmetry or a constant edge shows it.

use std::collections::HashSet;
use std::sync::Arc;

use arith::error::{Error, Result};
use arith::num::{Term, ToIndex};
use terms::format::entry::Entry;
use terms::sequence::{Layout, Rows, Sequence, Shape};

/// Rows of three or more different terms. Fewer may be symmetric by chance, or by a short period.
const LEAST_TELLING_ROWS: usize = 3;

/// Rows that all start with the same term. Fewer may do so by chance.
const LEAST_EDGE: usize = 7;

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

/// If the entry is a triangle whose terms show rows of 1, 3, 5, ... or of 1, 1, 2, 2, ... terms, and
/// do not show regular ones.
pub(super) fn shape_of(entry: &Entry) -> Option<Shape> {
    let (offset, terms) = (entry.terms.shape().offset, entry.terms.terms());
    let is_symmetric =
        |layout: &Layout| rows(terms, layout).all(|row| row.iter().eq(row.iter().rev()));
    let has_edge = |layout: &Layout| {
        rows(terms, layout).count() >= LEAST_EDGE
            && rows(terms, layout).all(|row| row.first() == terms.first())
    };
    let is_telling = |row: &&[Term]| HashSet::<_>::from_iter(row.iter()).len() >= 3;
    let is_regular = is_symmetric(&Layout::Triangle);
    let is_shown = |layout: &Layout| {
        rows(terms, layout).filter(is_telling).count() >= LEAST_TELLING_ROWS
            && (is_symmetric(layout) || has_edge(layout) && !has_edge(&Layout::Triangle))
    };
    let is_table = entry.has_keyword("tabf") || entry.has_keyword("tabl");
    // Rows of 1, 3, 5, ... terms start at some of the same places, so they share a constant edge.
    let layouts = [Layout::HalfTriangle, Layout::Irregular(Arc::new(OddRows(offset)))];
    let layout = layouts.into_iter().find(|it| is_table && !is_regular && is_shown(it))?;
    Some(Shape::new(offset, layout))
}

/// The whole ones.
fn rows<'a>(terms: &'a [Term], layout: &'a Layout) -> impl Iterator<Item = &'a [Term]> {
    (0..).map_while(|row| {
        terms.get(layout.row_start(row).ok()?.index()..layout.row_start(row + 1).ok()?.index())
    })
}
