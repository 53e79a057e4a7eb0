//! The first linear relation among columns of numbers, taken from the simplest on.

use arith::math::modular::{Field, cleared, lift};
use arith::num::Int;

use super::FEWEST_SPARE;

/// Enough for coefficients of 60 digits.
const MOST_PRIMES: usize = 8;

pub type Column = Vec<u64>;

pub struct Relation {
    /// One for each column. The first that is not 0 is positive.
    pub coefficients: Vec<Int>,
    /// How many rows it takes to determine it.
    pub cost: usize,
    /// The further rows that confirm it. One in which all its columns are 0 does not, unless the
    /// whole second half is so.
    pub spare: usize,
}

impl Relation {
    /// One in which some of the first `targets` columns take part. A column that
    /// depends on earlier ones in another way is passed over. The shortest column sets the length.
    pub fn find(
        field: Field,
        targets: usize,
        columns: &dyn Fn(Field) -> Vec<Column>,
    ) -> Option<Self> {
        let all = columns(field);
        let height = all.iter().map(Vec::len).min()?;
        let (tried, support) = first_dependence(field, &all, height, targets)?;
        let is_involved = |row: &usize| support.iter().any(|&at| all[at][*row] != 0);
        let rows = Vec::from_iter((0..height).filter(is_involved));
        let is_free = |at: &&usize| rows.iter().any(|&row| all[**at][row] != 0);
        let cost = tried.iter().filter(is_free).count().saturating_sub(1);
        let last_zeros = height - rows.last().map_or(0, |last| last + 1);
        let zeros = if 2 * last_zeros >= height { last_zeros } else { 0 };
        let spare = (rows.len() + zeros).saturating_sub(cost);
        let image = |field: Field| {
            let all = columns(field);
            let mut rows = rows.iter().map(|&row| support.iter().map(|&at| all[at][row]).collect());
            Some(field.longest_kernel(support.len(), &mut rows)?.0)
        };
        let mut coefficients = vec![Int::ZERO; all.len()];
        let (values, _) = cleared(&lift(MOST_PRIMES, image)?);
        support.iter().zip(values).for_each(|(&at, value)| coefficients[at] = value);
        Some(Self { coefficients, cost, spare })
    }

    /// For one among many that are tried on terms that may be small.
    pub fn is_well_confirmed(&self) -> bool {
        self.spare >= self.cost.max(FEWEST_SPARE)
    }
}

/// The columns that were needed to reach it, and those among them that take part.
fn first_dependence(
    field: Field,
    columns: &[Column],
    height: usize,
    targets: usize,
) -> Option<(Vec<usize>, Vec<usize>)> {
    // Below each reduced column stand the multiples of the given ones that make it.
    let (mut reduced, mut tried) = (Vec::<(usize, Column)>::new(), Vec::new());
    for (at, column) in columns.iter().enumerate() {
        let mut column = [&column[..height], &vec![0; at], &[field.element(&Int::ONE)]].concat();
        for (pivot, earlier) in &reduced {
            let (factor, scale) = (column[*pivot], earlier[*pivot]);
            if factor != 0 {
                column.iter_mut().for_each(|own| *own = field.times(*own, scale));
                for (own, other) in column.iter_mut().zip(earlier) {
                    *own = field.minus(*own, field.times(factor, *other));
                }
            }
        }
        match column.iter().position(|&element| element != 0)? {
            pivot if pivot < height => reduced.push((pivot, column)),
            first if first - height < targets => {
                tried.push(at);
                return Some((tried, (0..=at).filter(|i| column[height + i] != 0).collect()));
            }
            _ => continue,
        }
        tried.push(at);
        if tried.len() + FEWEST_SPARE > height + 1 {
            break;
        }
    }
    None
}
