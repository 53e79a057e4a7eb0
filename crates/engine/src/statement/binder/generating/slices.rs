//! The columns, diagonals and sums of a table. Each starts at its first cell, whatever the offset.

use arith::error::Result;
use terms::sequence::{Direction, Layout, Length};

use super::{filled, shifted};
use crate::notation::ast::{Expr, Slice};
use crate::statement::binder::Binder;

impl Binder<'_> {
    pub(super) fn slice(
        &mut self,
        slice: Slice,
        matrix: &Expr,
        number: i64,
        n: &Expr,
    ) -> Result<Expr> {
        let (table, span) = (self.table(matrix)?, matrix.span);
        let [first_row, first_column] = table.corner;
        let place = match slice {
            Slice::NumberedRow => number.saturating_sub(first_row),
            Slice::NumberedColumn => number.saturating_sub(first_column),
            _ => number,
        };
        if place < 0 {
            return Err(span
                .error(format!("this table starts at row {first_row} and column {first_column}")));
        }
        let is_line = matches!(
            slice,
            Slice::Row | Slice::NumberedRow | Slice::Column | Slice::NumberedColumn
        );
        if is_line && self.has_doubtful_direction(matrix) {
            let error =
                span.error("the terms of this entry do not show which way its antidiagonals run");
            return Err(
                error.with_help("name the cells, as in A003991(3, n), or give it a definition")
            );
        }
        // In these, m counts the terms from 0, and p is the place of the line. Each comes with the
        // row of its first cell.
        let (term, start) = match (slice, table.direction.is_some()) {
            (Slice::Row | Slice::NumberedRow, true) => ("c(p, m)", first_column),
            (Slice::Column | Slice::NumberedColumn, true) => ("c(m, p)", first_row),
            (Slice::Diagonal | Slice::Central, true) if place == 0 => ("c(m, m)", first_row),
            (Slice::AntidiagonalSums, true) => ("Sum_{j=0..m} c(j, m - j)", first_row),
            (_, true) => {
                return Err(span.error("this is an array, whose rows and diagonals have no end"));
            }
            (Slice::Row | Slice::NumberedRow, false) => {
                let error = span.error("this is a triangle, so each of its rows has an end");
                return Err(
                    error.with_help("an entry is an array if its name speaks of antidiagonals")
                );
            }
            (Slice::Column | Slice::NumberedColumn, false) => {
                ("c(m + p, p)", first_row.saturating_add(place))
            }
            (Slice::Diagonal, false) => ("c(m + p, m)", first_row.saturating_add(place)),
            (Slice::Central, false) => ("c(2*m, m)", first_row),
            (Slice::RowSums, false) => ("Sum_{j=0..m} c(m, j)", first_row),
            (Slice::AlternatingRowSums, false) => ("Sum_{j=0..m} (-1)^j*c(m, j)", first_row),
            (Slice::RowProducts, false) => ("Product_{j=0..m} c(m, j)", first_row),
            (Slice::AntidiagonalSums, false) => ("Sum_{j=0..floor(m/2)} c(m - j, j)", first_row),
        };
        if self.current == self.main {
            self.stated_offset.get_or_insert(start);
        }
        let offset = self.choices.offset;
        if offset != start {
            self.assume(format!("the terms from the table are numbered from {offset}"));
        }
        let (count, place) = (shifted(n, offset.saturating_neg()), Expr::number(place, span));
        filled(
            term,
            &[("c", &|at| table.cell(at)), ("m", &|_| count.clone()), ("p", &|_| place.clone())],
            span,
        )
    }

    /// An entry descends unless its name says otherwise, and many that do not say ascend.
    fn has_doubtful_direction(&self, matrix: &Expr) -> bool {
        matrix.exprs().filter_map(|part| self.reference(part.name()?)).any(|id| {
            let sequence = &self.references[id].sequence;
            matches!(sequence.shape().layout, Layout::Antidiagonals(Direction::Descending))
                && matches!(sequence.length(), Length::Known(_))
        })
    }
}
