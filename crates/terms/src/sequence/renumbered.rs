//! The same values under other indices.

use std::sync::Arc;

use arith::error::{Error, Result};

use super::{Cursor, Description, Length, Opened, Part, Sequence, Settings, Shape, Split};

pub struct Renumbered<S: ?Sized> {
    pub original: Arc<S>,
    shape: Shape,
}

impl<S: Sequence + ?Sized> Renumbered<S> {
    /// The rows and columns of a table move along with its running index.
    pub fn by(shift: i128, original: Arc<S>) -> Result<Self> {
        let moved = |index: i64| {
            i64::try_from(i128::from(index) + shift)
                .map_err(|_| Error::limit("an index is at most 2^63 - 1"))
        };
        let Shape { offset, layout, corner: [row, column] } = original.shape();
        if matches!(original.length(), Length::Known(_) | Length::Complete(_)) {
            moved(*original.indices().end())?;
        }
        let shape = Shape { offset: moved(offset)?, layout, corner: [moved(row)?, moved(column)?] };
        Ok(Self { original, shape })
    }
}

impl<S: Sequence + ?Sized> Sequence for Renumbered<S> {
    fn shape(&self) -> Shape {
        self.shape.clone()
    }

    fn length(&self) -> Length {
        self.original.length()
    }

    fn split(&self) -> Split {
        self.original.split()
    }

    fn is_increasing(&self) -> bool {
        self.original.is_increasing()
    }

    fn describe(&self) -> Description {
        self.original.describe()
    }

    fn reading(&self) -> String {
        self.original.reading()
    }

    fn open(&self, from: Cursor, settings: Settings) -> Result<Opened> {
        self.original.open(from, settings)
    }

    fn open_part(&self, from: Cursor, part: &Part, settings: Settings) -> Result<Opened> {
        self.original.open_part(from, part, settings)
    }
}
