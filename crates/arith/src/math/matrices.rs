//! Determinants and permanents of square matrices of fractions.

use super::modular::cleared;
use crate::failure::{Failure, Result};
use crate::num::{Budget, Int, Ratio, ToIndex};

/// A permanent takes 2^n steps, which beyond this is days.
const LARGEST_PERMANENT: usize = 36;

/// By Bareiss's elimination, in which every division is exact.
pub fn determinant(rows: &[Vec<Ratio>], budget: &Budget) -> Result<Ratio> {
    let (mut rows, denominator) = in_integers(rows)?;
    let (mut previous, mut is_negated) = (Int::ONE, false);
    for k in 0..rows.len() {
        let Some(pivot) = (k..rows.len()).find(|&i| !rows[i][k].is(0)) else {
            return Ok(Ratio::ZERO);
        };
        rows.swap(k, pivot);
        is_negated ^= pivot != k;
        let top = std::mem::take(&mut rows[k]);
        budget.hold("the matrix", (rows.len() - k).pow(2) as u64, 2 * top[k].heap_bytes())?;
        for row in &mut rows[k + 1..] {
            budget.check()?;
            for j in k + 1..top.len() {
                row[j] = (&row[j].times(&top[k])? - &row[k].times(&top[j])?).div_floor(&previous);
            }
        }
        previous = top[k].clone();
    }
    Ratio::new(&if is_negated { -&previous } else { previous }, &denominator)
}

/// By Ryser's formula, with the sets of columns in the order of a Gray code.
pub fn permanent(rows: &[Vec<Ratio>], budget: &Budget) -> Result<Ratio> {
    if rows.len() > LARGEST_PERMANENT {
        return Err(Failure::limit(format!("a permanent is limited to {LARGEST_PERMANENT} rows")));
    }
    let (rows, denominator) = in_integers(rows)?;
    let (mut sums, mut total) = (vec![Int::ZERO; rows.len()], Int::Small(rows.is_empty().into()));
    for step in 1..1u64 << rows.len() {
        budget.check()?;
        let (columns, changed) = (step ^ (step >> 1), step.trailing_zeros());
        let is_added = columns >> changed & 1 == 1;
        for (sum, row) in sums.iter_mut().zip(&rows) {
            let entry = &row[u64::from(changed).index()];
            *sum = if is_added { &*sum + entry } else { &*sum - entry };
        }
        let product = sums.iter().try_fold(Int::ONE, |product, sum| product.times(sum))?;
        let is_positive = (step ^ rows.len() as u64) & 1 == 0;
        total = if is_positive { &total + &product } else { &total - &product };
    }
    Ratio::new(&total, &denominator)
}

/// Each row times its common denominator, and the product of those.
fn in_integers(rows: &[Vec<Ratio>]) -> Result<(Vec<Vec<Int>>, Int)> {
    let (rows, denominators): (Vec<_>, Vec<_>) = rows.iter().map(|row| cleared(row)).unzip();
    Ok((rows, denominators.iter().try_fold(Int::ONE, |product, next| product.times(next))?))
}
