//! Pictures of terms. They are reduced to a grid first, so a picture's size does not grow with
//! their number.

mod axis;
mod picture;
mod terminal;

use arith::error::{Error, Result};
use arith::num::{Int, Term, ToIndex};
use serde::Deserialize;

use self::axis::{Axis, logarithmic};
use crate::sequence::Shape;
use crate::text::one_line;

/// Past this, even the height of the plot is no `f64`.
const LONGEST_LINEAR: u64 = 300;

/// Left to itself, the scale is logarithmic if the largest term is this many times the median.
const LOPSIDED: f64 = 1e3;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Scatter,
    #[serde(rename = "pin")]
    Pins,
    /// A table, with a shade for each term.
    Heat,
}

/// Takes terms in, and keeps only their sizes.
pub struct Collector {
    modulus: Option<Int>,
    /// Each is infinite if it is too long for a linear scale.
    linear: Vec<f64>,
    logarithmic: Vec<f64>,
}

pub struct Figure {
    title: String,
    style: Style,
    /// Each with its level, from 0 to 1, on the `shade` axis.
    points: Vec<([f64; 2], f32)>,
    x: Axis,
    y: Axis,
    shade: Axis,
    modulus: Option<Int>,
}

/// By rows from the top: the mean level of the points in each cell that has any.
struct Grid {
    width: usize,
    cells: Vec<Option<f32>>,
}

impl Collector {
    /// An estimate of all that is kept for a term until the figure is drawn.
    pub const BYTES_A_TERM: usize = 48;

    pub fn new(modulus: Option<u64>) -> Self {
        Self { modulus: modulus.map(Int::from), linear: Vec::new(), logarithmic: Vec::new() }
    }

    pub fn count(&self) -> u64 {
        self.linear.len() as u64
    }

    pub fn add(&mut self, term: &Term) {
        let residue =
            self.modulus.as_ref().map(|modulus| Term::from_int(&Int::from(term).modulo(modulus)));
        let term = residue.as_ref().unwrap_or(term);
        self.logarithmic.push(logarithmic(term));
        self.linear.push(match term.to_i64() {
            Some(word) => word as f64,
            None if term.is_longer_than(LONGEST_LINEAR) => f64::INFINITY,
            None => term.to_string().parse().unwrap_or(f64::INFINITY),
        });
    }

    pub fn wants_logarithms(&self) -> bool {
        let mut sizes =
            Vec::from_iter(self.linear.iter().map(|value| value.abs()).filter(|&size| size > 0.0));
        sizes.sort_unstable_by(f64::total_cmp);
        sizes.last().is_some_and(|&largest| {
            largest.is_infinite() || largest > LOPSIDED * sizes[sizes.len() / 2]
        })
    }

    /// The terms start at index `first` of a sequence of this shape.
    pub fn figure(
        self,
        title: &str,
        style: Style,
        is_logarithmic: bool,
        shape: &Shape,
        first: i64,
    ) -> Result<Figure> {
        let values = if is_logarithmic { self.logarithmic } else { self.linear };
        if values.iter().any(|value| value.is_infinite()) {
            return Err(Error::new(format!(
                "a term has over {LONGEST_LINEAR} digits, which no linear scale can show"
            ))
            .with_help("--log shows it"));
        }
        let modulo =
            self.modulus.as_ref().map(|modulus| format!(" mod {modulus}")).unwrap_or_default();
        let name = format!("{}{modulo}", if style == Style::Heat { "T(n,k)" } else { "a(n)" });
        // Pins start at 0, and residues get their whole range, whether or not a term is there.
        let mut ends = Vec::from_iter((style == Style::Pins).then_some(0.0));
        if let Some(modulus) = self.modulus.as_ref().filter(|_| !is_logarithmic) {
            ends.extend([0.0, (modulus - 1).clamped() as f64]);
        }
        let mut shade = Axis::of_values(&name, values.iter().chain(&ends).copied(), is_logarithmic);
        let (points, x, y);
        if style == Style::Heat {
            shade.centre_on_zero();
            let cell = |position: usize| shape.cell(first.saturating_add_unsigned(position as u64));
            let cells = (0..values.len())
                .map(cell)
                .collect::<Option<Vec<_>>>()
                .ok_or_else(|| Error::new("a heat map is for a triangle or an array"))?;
            x = Axis::of_indices("k", cells.iter().map(|cell| cell.1));
            y = Axis::of_indices("n", cells.iter().map(|cell| cell.0)).downward();
            points = cells
                .iter()
                .zip(values)
                .map(|(&(n, k), value)| ([x.place(k), y.place(n)], shade.fraction(value) as f32))
                .collect();
        } else {
            let last = i128::from(first) + values.len() as i128 - 1;
            x = Axis::of_indices("n", [first.into(), last].into_iter());
            y = shade.padded();
            points = values
                .into_iter()
                .enumerate()
                .map(|(position, value)| ([position as f64, value], 1.0))
                .collect();
        }
        Ok(Figure { title: one_line(title), style, points, x, y, shade, modulus: self.modulus })
    }
}

impl Figure {
    /// For a table, a cell is never smaller than a term.
    fn grid(&self, width: usize, height: usize) -> Grid {
        let fit = |most: usize, axis: &Axis| {
            if self.style == Style::Heat { most.min(whole_part(axis.length())) } else { most }
        };
        let (width, height) = (fit(width, &self.x), fit(height, &self.y));

        let row_of = |y: f64| cell(1.0 - self.y.fraction(y), height);
        let mut totals = vec![(0f64, 0u64); width * height];
        for &([x, y], level) in &self.points {
            let (total, count) = &mut totals[row_of(y) * width + cell(self.x.fraction(x), width)];
            (*total, *count) = (*total + f64::from(level), *count + 1);
        }
        let mut cells = Vec::from_iter(
            totals
                .into_iter()
                .map(|(total, count)| (count > 0).then(|| (total / count as f64) as f32)),
        );
        for column in (0..width).filter(|_| self.style == Style::Pins) {
            let heads =
                Vec::from_iter((0..height).filter(|row| cells[row * width + column].is_some()));
            if let Some((&top, &bottom)) = heads.first().zip(heads.last()) {
                (top.min(row_of(0.0))..=bottom.max(row_of(0.0)))
                    .for_each(|row| cells[row * width + column] = Some(1.0));
            }
        }
        Grid { width, cells }
    }
}

impl Grid {
    fn rows(&self) -> std::slice::Chunks<'_, Option<f32>> {
        self.cells.chunks(self.width)
    }
}

/// Which of `count` equal parts a fraction of the whole falls in.
fn cell(fraction: f64, count: usize) -> usize {
    whole_part(fraction * count as f64).min(count - 1)
}

/// 0 for a negative number.
fn whole_part(number: f64) -> usize {
    (number as u64).index()
}
