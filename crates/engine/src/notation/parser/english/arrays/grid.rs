//! The array, the places in it, and the blanks by which a condition speaks of a place.
//!
//! ```text
//! @(0,1)                      the element so far from the place      @0, @1    the place's own, in turn
//! @cells, @rows, @columns     lists of its elements                  @circuit  clockwise, back to the first
//! @perimeter, @diagonal, @antidiagonal, @middlerow, @middlecolumn, @determinant
//! @'cells and so on           the same for the place that lies the offset d away
//! @inside                     that this other place lies in the array
//! @onward                     the offset to the next place along a line
//! ```

use super::amount::Amount;
use super::list;

/// Down, and to the right.
pub(super) type Offset = [i64; 2];

pub(super) const CELL: &str = "@(0,0)";

pub(super) fn blank_for([down, right]: Offset) -> String {
    format!("@({down},{right})")
}

/// The matrix `M`, or with no rows the word `w`.
#[derive(Clone, Default)]
pub(super) struct Grid {
    pub rows: Option<Amount>,
    pub columns: Amount,
}

/// The elements at these offsets from (i, j), row by row, wherever all of them lie in the array.
#[derive(Clone, PartialEq)]
pub(super) struct Block(pub Vec<Vec<Offset>>);

impl Block {
    pub fn rectangle(rows: i64, columns: i64) -> Self {
        Self((0..rows).map(|i| (0..columns).map(|j| [i, j]).collect()).collect())
    }

    pub fn window(length: i64, [down, right]: Offset) -> Self {
        Self(vec![(0..length).map(|step| [step * down, step * right]).collect()])
    }

    pub fn cells(&self) -> Vec<Offset> {
        self.0.concat()
    }

    fn columns(&self) -> Vec<Vec<Offset>> {
        (0..self.0[0].len()).map(|j| self.0.iter().map(|row| row[j]).collect()).collect()
    }

    /// The elements that a blank such as `@diagonal` lists.
    fn part(&self, name: &str) -> Option<Vec<Offset>> {
        let (rows, columns) = (&self.0, self.columns());
        let (height, width) = (rows.len(), columns.len());
        let is_square = height == width && width > 1;
        Some(match name {
            "cells" => self.cells(),
            "diagonal" if is_square => (0..width).map(|i| rows[i][i]).collect(),
            "antidiagonal" if is_square => (0..width).map(|i| rows[i][width - 1 - i]).collect(),
            "middlerow" if is_square && width % 2 == 1 => rows[width / 2].clone(),
            "middlecolumn" if is_square && width % 2 == 1 => columns[width / 2].clone(),
            "circuit" if height > 1 && width > 1 => {
                let out = rows[0].iter().chain(&columns[width - 1][1..]);
                let back =
                    rows[height - 1].iter().rev().skip(1).chain(columns[0].iter().rev().skip(1));
                out.chain(back).copied().collect()
            }
            "perimeter" => self.part("circuit")?.split_last()?.1.to_vec(),
            _ => return None,
        })
    }
}

impl Grid {
    pub fn class(&self, least: &Amount, greatest: &Amount) -> String {
        match (&self.rows, &self.columns) {
            (Some(rows), columns) => {
                format!("M in matrices({rows}, {columns}, {least}..{greatest})")
            }
            (None, length) => format!("w in words({length}, {least}..{greatest})"),
        }
    }

    /// In row major order.
    pub fn elements(&self) -> &'static str {
        if self.rows.is_some() { "flatten(M)" } else { "w" }
    }

    pub fn size(&self) -> Amount {
        let columns = &self.columns;
        self.rows.as_ref().map_or(columns.clone(), |rows| Amount::of(format!("{rows}*{columns}")))
    }

    pub fn is_square(&self) -> bool {
        self.rows.as_ref() == Some(&self.columns)
    }

    pub fn element(&self, row: &str, column: &str) -> String {
        if self.rows.is_some() { format!("M[{row}][{column}]") } else { format!("w[{column}]") }
    }

    /// Offsets as a list. In a word each is one number.
    pub fn offsets(&self, offsets: &[Offset]) -> String {
        let written = |&[down, right]: &Offset| match self.rows {
            Some(_) => format!("[{down}, {right}]"),
            None => right.to_string(),
        };
        match (&self.rows, offsets) {
            // In square brackets, two numbers would be an interval.
            (None, [first, second]) => format!("{{{}, {}}}", written(first), written(second)),
            _ => list(offsets.iter().map(written)),
        }
    }

    /// The letter of each axis, its share of d, and the first and last place of the block on it.
    fn axes(&self, block: &Block) -> Vec<(&'static str, &'static str, i64, Amount)> {
        let axis = |axis: usize, letter, share, side: &Amount| {
            let offsets = || block.0.iter().flatten().map(|offset| offset[axis]);
            let (least, greatest) = (offsets().min().unwrap_or(0), offsets().max().unwrap_or(0));
            (letter, share, 1 - least, side.plus(-greatest))
        };
        match &self.rows {
            Some(rows) => vec![axis(0, "i", "d[1]", rows), axis(1, "j", "d[2]", &self.columns)],
            None => vec![axis(1, "j", "d", &self.columns)],
        }
    }

    pub fn ranges(&self, block: &Block) -> String {
        let range = |(letter, _, first, last)| format!("{letter} in {first}..{last}");
        Vec::from_iter(self.axes(block).into_iter().map(range)).join("; ")
    }

    /// `None` if the block lacks a part that the text speaks of.
    pub fn filled(&self, text: &str, block: &Block) -> Option<String> {
        fill(text, |blank| {
            let (name, is_shifted) =
                blank.strip_prefix('\'').map_or((blank, false), |it| (it, true));
            let index = |letter: &str, share: &str, offset: i64| {
                let start = if is_shifted { format!("{letter}+{share}") } else { letter.into() };
                Amount::of(start).plus(offset).bare()
            };
            let share = if self.rows.is_some() { "d[2]" } else { "d" };
            let cell = |[down, right]: Offset| {
                self.element(&index("i", "d[1]", down), &index("j", share, right))
            };
            let cells = |offsets: Vec<Offset>| list(offsets.into_iter().map(cell));
            let inside =
                |(letter, share, first, last)| format!("{first} <= {letter} + {share} <= {last}");
            Some(match (name, &block.cells()[..]) {
                ("inside", _) if !is_shifted => {
                    Vec::from_iter(self.axes(block).into_iter().map(inside)).join(", ")
                }
                ("onward", [_, next, ..]) if block.0.len() == 1 => self.offsets(&[*next]),
                ("rows", _) => list(block.0.iter().cloned().map(cells)),
                ("columns", _) => list(block.columns().into_iter().map(cells)),
                ("determinant", &[a, b, c, d]) if block.0.len() == 2 => {
                    format!("({}*{} - {}*{})", cell(a), cell(d), cell(b), cell(c))
                }
                ("determinant", _) if block.part("diagonal").is_some() => {
                    format!("det({})", list(block.0.iter().cloned().map(cells)))
                }
                (_, own) if let Ok(place) = name.parse::<usize>() => cell(*own.get(place)?),
                (_, own) if name.starts_with('(') => {
                    cell(*own.iter().find(|&&offset| blank_for(offset)[1..] == *name)?)
                }
                _ => cells(block.part(name)?),
            })
        })
    }

    /// As [`Self::filled`], for what is said of the array as a whole.
    pub fn filled_whole(&self, text: &str) -> Option<String> {
        fill(text, |blank| {
            Some(String::from(match blank {
                "cells" => self.elements(),
                _ if !self.is_square() => return None,
                "determinant" if self.columns.literal() == Some(2) => {
                    "(M[1][1]*M[2][2] - M[1][2]*M[2][1])"
                }
                "determinant" => "det(M)",
                "diagonal" => "[M[i][i] : i in 1..length(M)]",
                "rows" => "M",
                _ => return None,
            }))
        })
    }
}

fn fill(text: &str, meaning: impl Fn(&str) -> Option<String>) -> Option<String> {
    let mut pieces = text.split('@');
    let mut filled = String::from(pieces.next()?);
    for piece in pieces {
        let name = piece.trim_start_matches('\'');
        let rest = match name.strip_prefix('(') {
            Some(offset) => offset.split_once(')')?.1,
            None => name.trim_start_matches(char::is_alphanumeric),
        };
        let meaning = meaning(&piece[..piece.len() - rest.len()])?;
        // After "in", two numbers in square brackets would be an interval.
        let is_pair = meaning.starts_with('[')
            && !meaning.starts_with("[[")
            && meaning.matches(", ").count() == 1;
        if is_pair && filled.ends_with(" in ") {
            filled += &format!("{{{}}}", &meaning[1..meaning.len() - 1]);
        } else {
            filled += &meaning;
        }
        filled += rest;
    }
    Some(filled)
}
