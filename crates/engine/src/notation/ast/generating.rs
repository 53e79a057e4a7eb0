//! Matrices and generating functions, as calls with names that no text can have. The binder writes
//! them out in the core notation.

use super::{Expr, ExprKind, Part};
use crate::notation::is_oeis_id;

/// The letters that a series may be in, the likeliest first.
pub const SERIES_VARIABLES: [&str; 8] = ["x", "q", "z", "t", "y", "u", "w", "v"];

/// Of an entry, a variable, and 1 if it is exponential or else 0.
pub const GENERATING_FUNCTION: &str = "the generating function";

/// The coefficient of n^(-s) in its argument.
pub const DIRICHLET: &str = "the Dirichlet series";

#[derive(Clone, Copy, PartialEq)]
pub enum Matrix {
    /// Of sums, products and powers of matrices.
    Whole,
    /// Of a formula in n and k.
    Cells,
    Riordan,
    ExponentialRiordan,
    /// Of two lists, whose last members repeat.
    Delta,
    /// Of a table, with each row reversed. That of an array is its transpose.
    Mirror,
}

/// A sequence that is taken from a table. Its arguments are the table, a number, and n.
#[derive(Clone, Copy, PartialEq)]
pub enum Slice {
    /// The number counts the lines before it.
    Row,
    Column,
    Diagonal,
    /// The number is its n or k.
    NumberedRow,
    NumberedColumn,
    Central,
    RowSums,
    AlternatingRowSums,
    RowProducts,
    AntidiagonalSums,
}

const SLICES: [(Slice, &str); 10] = [
    (Slice::Row, "the row"),
    (Slice::Column, "the column"),
    (Slice::Diagonal, "the diagonal"),
    (Slice::NumberedRow, "the numbered row"),
    (Slice::NumberedColumn, "the numbered column"),
    (Slice::Central, "the central terms"),
    (Slice::RowSums, "the row sums"),
    (Slice::AlternatingRowSums, "the alternating row sums"),
    (Slice::RowProducts, "the row products"),
    (Slice::AntidiagonalSums, "the antidiagonal sums"),
];

impl Slice {
    pub fn of(self, arguments: [Expr; 3]) -> Expr {
        Expr::call(
            SLICES.iter().find(|(it, _)| *it == self).map_or("", |(_, name)| name),
            arguments,
        )
    }

    pub fn named(name: &str) -> Option<Self> {
        SLICES.iter().find(|(_, known)| *known == name).map(|&(slice, _)| slice)
    }
}

const MATRICES: [(Matrix, &str); 6] = [
    (Matrix::Mirror, "the mirror image"),
    (Matrix::Whole, "the matrix"),
    (Matrix::Cells, "the triangle"),
    (Matrix::Riordan, "the Riordan array"),
    (Matrix::ExponentialRiordan, "the exponential Riordan array"),
    (Matrix::Delta, "the operator DELTA"),
];

impl Matrix {
    pub fn of(self, arguments: impl Into<Vec<Expr>>) -> Expr {
        let name = MATRICES.iter().find(|(matrix, _)| *matrix == self).map_or("", |(_, name)| name);
        Expr::call(name, arguments)
    }
}

impl Expr {
    /// `[variable^exponent] series`.
    pub fn coefficient(variable: &str, exponent: Self, series: Self) -> Self {
        Self::of(ExprKind::Coefficient { variable: variable.into(), exponent, series })
    }

    pub fn matrix(&self) -> Option<Matrix> {
        MATRICES.iter().find(|(_, name)| self.callee() == Some(name)).map(|&(matrix, _)| matrix)
    }

    /// The operands of its arithmetic that are words for a matrix, or A-numbers with no arguments.
    pub fn matrices(&self) -> Vec<&Self> {
        let is_arithmetic = |part: &Self| {
            use ExprKind::{Mod, Negative, Power, Product, Sum};
            matches!(part.kind(), Sum(_) | Product(_) | Negative(_) | Power { .. } | Mod { .. })
        };
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(part) = pending.pop() {
            if part.matrix().is_some() || part.name().is_some_and(is_oeis_id) {
                found.push(part);
            } else if is_arithmetic(part) {
                let children = Part::from(part).children().into_iter().rev();
                pending.extend(children.filter_map(|child| child.exprs().next()));
            }
        }
        found
    }

    pub fn is_matrix(&self) -> bool {
        !self.matrices().is_empty()
    }
}
