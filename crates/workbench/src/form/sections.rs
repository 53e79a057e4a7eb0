//! The lists within a table that have entries of their own: columns, rows, diagonals and sums.

use arith::num::{Int, Term, ToIndex};
use terms::lookup::MOST_TERMS;
use terms::sequence::{Layout, Listed, Sequence};

/// Of the columns, and of the rows of an array.
const MOST_OF_A_KIND: i64 = 6;

/// Fewer terms single out no entry.
pub const FEWEST_IN_SECTION: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Column(i64),
    Row(i64),
    MainDiagonal,
    /// T(n,n-1).
    Subdiagonal,
    /// Of rows whose lengths are not 1, 2, 3, ...
    RightBorder,
    RowSums,
    AntidiagonalSums,
}

impl Section {
    /// As a line of CROSSREFS starts.
    pub fn title(self) -> String {
        match self {
            Self::Column(k) => format!("Column k={k}"),
            Self::Row(n) => format!("Row n={n}"),
            Self::MainDiagonal => "Main diagonal".into(),
            Self::Subdiagonal => "First subdiagonal".into(),
            Self::RightBorder => "Right border".into(),
            Self::RowSums => "Row sums".into(),
            Self::AntidiagonalSums => "Antidiagonal sums".into(),
        }
    }

    /// Those of a table, as far as its terms are in memory. A list has none.
    pub fn all_of(table: &Listed) -> Vec<(Self, Vec<Term>)> {
        let (shape, rows) = (table.shape(), whole_rows(table));
        let from = |first: i64| (0..MOST_OF_A_KIND).filter_map(move |more| first.checked_add(more));
        let mut sections = Vec::from_iter(from(shape.corner[1]).map(Self::Column));
        match shape.layout {
            Layout::List => return Vec::new(),
            Layout::Antidiagonals(_) => {
                sections.extend(from(shape.corner[0]).map(Self::Row));
                sections.extend([Self::MainDiagonal, Self::AntidiagonalSums]);
            }
            Layout::Triangle if shape.corner[0] == shape.corner[1] => {
                sections.extend([Self::MainDiagonal, Self::Subdiagonal, Self::RowSums])
            }
            _ => sections.extend([Self::RightBorder, Self::RowSums]),
        }
        let all = sections.into_iter().map(|section| (section, section.terms(&rows)));
        all.filter(|(_, terms)| terms.len() >= FEWEST_IN_SECTION).collect()
    }

    /// Nothing if a row lacks its term after an earlier row has had one.
    fn terms(self, rows: &[Vec<Cell<'_>>]) -> Vec<Term> {
        let of_row = |row: &Vec<Cell<'_>>| {
            let find = |is_own: &dyn Fn(i128, i128) -> bool| {
                row.iter().find(|&&((n, k), _)| is_own(n, k)).map(|&(_, term)| term.clone())
            };
            match self {
                Self::Column(own) => find(&|_, k| k == own.into()),
                Self::Row(own) => find(&|n, _| n == own.into()),
                Self::MainDiagonal => find(&|n, k| n == k),
                Self::Subdiagonal => find(&|n, k| n == k + 1),
                Self::RightBorder => row.last().map(|&(_, term)| term.clone()),
                Self::RowSums | Self::AntidiagonalSums => Some(Term::from_int(
                    &row.iter().fold(Int::ZERO, |sum, &(_, term)| &sum + &Int::from(term)),
                )),
            }
        };
        let terms = rows.iter().map(of_row).skip_while(Option::is_none);
        match self {
            // Every other antidiagonal misses it.
            Self::MainDiagonal => terms.flatten().collect(),
            _ => terms.collect::<Option<_>>().unwrap_or_default(),
        }
    }
}

/// Its n and k, and its term.
type Cell<'a> = ((i128, i128), &'a Term);

/// The first rows, or antidiagonals.
fn whole_rows(table: &Listed) -> Vec<Vec<Cell<'_>>> {
    let shape = table.shape();
    let cells = |row: u64| {
        // The row after the last is not measured, since that may be slow.
        let start = shape.layout.row_start(row).ok()?.index();
        let rest = table.terms().get(start..).filter(|rest| !rest.is_empty())?;
        let terms = rest.get(..shape.layout.row_length(row).ok()?.index())?;
        (0..).zip(terms).map(|(at, term)| Some((shape.cell_at(row, at).ok()?, term))).collect()
    };
    (0..MOST_TERMS as u64).map_while(cells).collect()
}
