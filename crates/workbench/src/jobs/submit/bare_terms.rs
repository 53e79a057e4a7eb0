//! A file of terms does not say whether they are a list, a table or the digits of a constant.

use std::sync::Arc;

use arith::error::{Error, Result};
use engine::family::Source;
use serde::Deserialize;
use terms::format::entry::Entry;
use terms::sequence::{Direction, Layout, Listed, Sequence, Shape};

use crate::catalog::Subject;
use crate::jobs::Workbench;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BareShape {
    List,
    /// Rows of 1, 2, 3, ... terms.
    Triangle,
    /// Rows of other lengths.
    Irregular,
    /// A square array, read by descending antidiagonals.
    Array,
    /// The digits of a constant.
    Digits,
}

impl Workbench<'_> {
    /// Gives bare terms the shape that the user says, or else the one that is published.
    pub(super) fn shape_bare_terms(
        &self,
        subject: &mut Subject,
        said: Option<BareShape>,
        entry: Option<&Entry>,
    ) -> Result<()> {
        let Source::Listed(terms) = subject.sequence.source() else {
            return match said {
                Some(_) => Err(Error::new("--shape is for bare terms; a definition has its own")),
                None => Ok(()),
            };
        };
        let rows = |layout| Shape::new(terms.shape().offset, layout);
        let (shape, keyword) = match said {
            None => {
                let array = entry.and_then(Entry::direction).map(Layout::Antidiagonals).map(rows);
                (array.or_else(|| self.catalog.published_shape(subject.head.id?)), None)
            }
            Some(BareShape::List) => (None, None),
            Some(BareShape::Triangle) => (Some(rows(Layout::Triangle)), None),
            Some(BareShape::Array) => {
                (Some(rows(Layout::Antidiagonals(Direction::Descending))), None)
            }
            Some(BareShape::Irregular) => (None, Some("tabf")),
            Some(BareShape::Digits) => (None, Some("cons")),
        };
        subject.sequence = Arc::new(shape.into_iter().fold(terms.clone(), Listed::shaped_like));
        subject.head.keywords.extend(keyword);
        Ok(())
    }
}
