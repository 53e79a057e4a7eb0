//! A plot in characters: Braille dots for terms, and a character a cell for a table.

use arith::num::ToIndex;

use super::{Axis, Figure, Style, cell, whole_part};

const COLUMNS: usize = 66;
const LINES: usize = 18;
const TABLE_LINES: usize = 64;

const EMPTY_BRAILLE: u32 = 0x2800;

/// The bit of each dot of a Braille character, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

const SHADES: &str = ".:-=+*#%@";
const RESIDUES: &str = ".123456789";

impl Figure {
    pub fn text(&self) -> String {
        let (lines, legend) = if self.style == Style::Heat {
            self.shades()
        } else {
            (self.dots(), self.y.name.clone())
        };
        let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(1);
        let mut labels = vec![String::new(); lines.len()];
        for tick in self.y.ticks(lines.len().div_ceil(3)) {
            labels[cell(1.0 - self.y.fraction(tick), lines.len())] = self.y.label(tick);
        }
        let margin = labels.iter().map(String::len).max().unwrap_or(0);
        let mut text = vec![self.title.clone(), legend];
        for (label, line) in labels.iter().zip(&lines) {
            text.push(format!(
                "{label:>margin$} {}{line}",
                if label.is_empty() { '│' } else { '┤' }
            ));
        }
        let [rule, numbers] = bottom(&self.x, width);
        text.extend([
            format!("{:margin$} └{rule} {}", "", self.x.name),
            format!("{:margin$}  {numbers}", ""),
        ]);
        Vec::from_iter(text.iter().map(|line| line.trim_end())).join("\n")
    }

    fn dots(&self) -> Vec<String> {
        let grid = self.grid(2 * COLUMNS, 4 * LINES);
        let rows = Vec::from_iter(grid.rows());
        let character = |rows: &[&[Option<f32>]], column: usize| {
            let bit =
                |(row, side): (usize, usize)| rows[row][2 * column + side].map(|_| DOTS[row][side]);
            let bits: u32 = (0..4).flat_map(|row| [(row, 0), (row, 1)]).filter_map(bit).sum();
            char::from_u32(EMPTY_BRAILLE + bits).filter(|_| bits > 0).unwrap_or(' ')
        };
        rows.chunks(4)
            .map(|rows| (0..COLUMNS).map(|column| character(rows, column)).collect())
            .collect()
    }

    fn shades(&self) -> (Vec<String>, String) {
        let grid = self.grid(COLUMNS, TABLE_LINES);
        let is_exact = grid.cells.len() as f64 >= self.x.length() * self.y.length();
        let count = self
            .modulus
            .as_ref()
            .map(|modulus| modulus.clamped().index())
            .filter(|&count| is_exact && count <= RESIDUES.len());
        let scale = count.map_or(SHADES, |count| &RESIDUES[..count]);
        let character = |level: &Option<f32>| {
            level.map_or(' ', |level| {
                char::from(
                    scale.as_bytes()[whole_part((level * (scale.len() - 1) as f32).round().into())],
                )
            })
        };
        let [low, high] = self.shade.ends.map(|end| self.shade.label(end));
        (
            grid.rows().map(|row| row.iter().map(character).collect()).collect(),
            format!(
                "{}: {scale} for {low} to {high}{}",
                self.shade.name,
                if is_exact { "" } else { ", each the mean of several cells" }
            ),
        )
    }
}

/// The rule with its ticks, and the numbers that have room below it.
fn bottom(axis: &Axis, width: usize) -> [String; 2] {
    let (mut rule, mut numbers) = (vec!['─'; width], String::new());
    for tick in axis.ticks(width.div_ceil(10)) {
        let (column, label) = (cell(axis.fraction(tick), width), axis.label(tick));
        let start = column.saturating_sub(label.len() / 2);
        if numbers.is_empty() || start > numbers.len() {
            rule[column] = '┬';
            numbers = format!("{numbers:start$}{label}");
        }
    }
    [rule.into_iter().collect(), numbers]
}
