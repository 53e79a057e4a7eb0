//! Triangles: a recurrence for the cells, the Riordan form, and the first columns.

mod recurrence;

use arith::num::{Int, Term};
use terms::sequence::{Layout, Shape};

use super::series::closed::{self, Closed, Quotient};
use super::series::ring::{Kind, Ring};
use super::{Candidate, Data};

/// A recurrence comes from so many cells.
const MOST_CELLS: usize = 300;

/// Far beyond any table, and safe to add to.
const LARGEST_CORNER: i64 = 1 << 20;

/// The terms in rows of 1, 2, 3, ... cells. Rows and columns count from 0.
pub struct Triangle<'a> {
    data: &'a Data,
    /// The n and k of the first cell.
    corner: [i64; 2],
}

impl<'a> Triangle<'a> {
    /// An array is taken by its antidiagonals, and a list may be a triangle that does not say so.
    pub(super) fn of(data: &'a Data, shape: &Shape) -> Option<Self> {
        let corner = match shape.layout {
            Layout::Triangle => shape.corner,
            Layout::List | Layout::Antidiagonals(_) => [data.offset; 2],
            Layout::HalfTriangle | Layout::Irregular(_) => return None,
        };
        let is_near = corner.iter().all(|it| (-LARGEST_CORNER..LARGEST_CORNER).contains(it));
        is_near.then_some(Self { data, corner })
    }

    /// Its position among the terms; `None` outside the triangle, and past the terms.
    fn position(&self, row: i64, column: i64) -> Option<usize> {
        let position = usize::try_from(row * (row + 1) / 2 + column).ok()?;
        ((0..=row).contains(&column) && position < self.data.len()).then_some(position)
    }

    fn cells(&self) -> impl Iterator<Item = (i64, i64)> {
        let all = (0..).flat_map(|row| (0..=row).map(move |column| (row, column)));
        all.take(self.data.len().min(MOST_CELLS))
    }

    /// From row 0, with the zeros above the diagonal.
    fn column(&self, column: i64) -> Vec<Int> {
        let cell = |row| match row < column {
            true => Some(Int::ZERO),
            false => self.position(row, column).map(|at| self.data.terms[at].clone()),
        };
        (0..).map_while(cell).collect()
    }

    /// Column k has the series g*f^k, or g*f^k/k!. The first two determine it, and the rest confirm it.
    pub(super) fn riordan(&self) -> Option<Candidate> {
        let (field, first, second) = (self.data.field, self.column(0), self.column(1));
        let third = self.column(2);
        [(Kind::Ordinary, "Riordan array"), (Kind::Exponential, "Exponential Riordan array")]
            .into_iter()
            .find_map(|(kind, name)| {
                let ring = Ring::new(field, kind);
                let [c0, c1, c2] = [&first, &second, &third].map(|column| ring.series(column));
                let scale = field.element(&Int::Small(if kind == Kind::Ordinary { 1 } else { 2 }));
                let mut pairs = ring.times(&c0, &c2).into_iter().zip(ring.times(&c1, &c1));
                pairs.all(|(a, b)| field.times(a, scale) == b).then_some(())?;
                let closed = |quotient: Quotient<'_>| {
                    closed::rational(field, kind, quotient)
                        .or_else(|| closed::radical(field, kind, quotient))
                };
                let Closed { forms: gs, cost } = closed(&|ring| [ring.series(&first), ring.one()])
                    .or_else(|| {
                        closed::exponential(field, &first).filter(|_| kind == Kind::Exponential)
                    })?;
                let f = closed(&|ring| [ring.series(&second), ring.series(&first)])?;
                let pairs = gs
                    .iter()
                    .flat_map(|g| f.forms.iter().map(move |f| format!("{name} ({g}, {f}).")));
                let (kind, cost) = (name.replace('E', "e"), cost + f.cost);
                Some(Candidate { kind, statements: vec![pairs.collect()], cost, size: cost })
            })
    }
}

/// The first n of column k of a table, and its cells among the terms, up to the first gap.
pub(super) fn column(shape: &Shape, k: i64, terms: &[Term]) -> Option<(i64, Vec<Term>)> {
    let cells = (shape.offset..=i64::MAX).zip(terms).filter_map(|(index, term)| {
        shape.cell(index).filter(|cell| cell.1 == k.into()).map(|(n, _)| (n, term))
    });
    let mut cells = cells.peekable();
    let first = cells.peek()?.0;
    let unbroken = (first..).zip(cells).map_while(|(next, (n, term))| (n == next).then_some(term));
    Some((first.try_into().ok()?, unbroken.cloned().collect()))
}
