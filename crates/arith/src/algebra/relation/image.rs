//! A relation modulo one prime: it is solved at some points, and interpolated.

use super::Column;
use super::field::Field;
use crate::algebra::{Effort, OrUnfit, Polynomial, Result};

/// The steps of a reduced product, and of an inverse.
const PRODUCT: usize = 3;
const INVERSE: usize = 500;

/// The coefficients from the lowest power that a polynomial has, after that power.
type Reduced = (usize, Vec<u64>);

pub struct Image {
    field: Field,
    /// Row by row, and then the divisors.
    entries: Vec<Reduced>,
    width: usize,
}

impl Image {
    pub fn new(field: Field, rows: &[Vec<&Polynomial>], columns: &[Column]) -> Self {
        let reduced = |it: &Polynomial| {
            let coefficients = &it.coefficients()[it.valuation()..];
            (it.valuation(), coefficients.iter().map(|n| field.of(n)).collect())
        };
        let divisors = columns.iter().map(|column| &column.divisor);
        let entries = rows.iter().flatten().copied().chain(divisors).map(reduced).collect();
        Self { field, entries, width: columns.len() }
    }

    /// The relation at one point, by Gaussian elimination without division. `None` if the last
    /// column is independent of the others there.
    fn solve_at(&self, x: u64, effort: &Effort) -> Result<Option<Vec<u64>>> {
        let Self { field, width, .. } = *self;
        let size = self.entries.iter().map(|(_, it)| it.len() + 2 * PRODUCT).sum::<usize>();
        effort.spend(1, size + self.entries.len() * width * PRODUCT / 2)?;
        let length = self.entries.iter().map(|(low, it)| low + it.len()).max().unwrap_or(0);
        let powers = field.powers(x, length);
        let values = self.entries.iter().map(|(low, it)| field.dot(it, &powers[*low..]));
        let mut values = Vec::from_iter(values);
        let mut rows = Vec::from_iter(values.chunks_mut(width));
        let (divisors, mut pivots) = (rows.pop().or_unfit()?, Vec::new());
        for column in 0..width {
            let Some(place) = rows.iter().position(|row| row[column] != 0) else { continue };
            if column + 1 == width {
                return Ok(None);
            }
            let pivot = rows.swap_remove(place);
            for row in rows.iter_mut().filter(|row| row[column] != 0) {
                let factor = row[column];
                field.eliminate(pivot[column], &mut row[column..], factor, &pivot[column..]);
            }
            pivots.push((column, pivot));
        }
        let mut solution = vec![0; width];
        solution[width - 1] = field.of_word(1);
        for (column, row) in pivots.into_iter().rev() {
            let rest = field.dot(&row[column..], &solution[column..]);
            solution[column..].iter_mut().for_each(|it| *it = field.times(*it, row[column]));
            solution[column] = field.minus(0, rest);
        }
        let mut product = field.of_word(1);
        for (unknown, divisor) in solution.iter_mut().zip(divisors) {
            product = field.times(product, *divisor);
            *unknown = field.times(*unknown, product);
        }
        Ok(Some(solution))
    }

    /// The coefficients of its polynomials, which all get the same length. The last is monic.
    pub fn relation(&self, effort: &Effort) -> Result<Option<Vec<u64>>> {
        let (field, last) = (self.field, self.width - 1);
        let mut seed = field.prime;
        let mut random = || {
            seed = seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            field.of_word(seed)
        };
        // A random combination of the unknowns has the denominator that they all share.
        let weights = Vec::from_iter((0..last).map(|_| random()));
        let (mut fraction, mut samples) = (Fraction::new(field), Vec::new());
        let denominator = loop {
            let x = random();
            let Some(solution) = self.solve_at(x, effort)? else { return Ok(None) };
            effort.spend(samples.len() + 20, 5 * PRODUCT)?;
            if let Some(found) = fraction.fit(x, field.dot(&weights, &solution), solution[last]) {
                break found;
            }
            samples.push((x, solution));
        };
        let count = denominator.len();
        let samples = samples.get(..count).unwrap_or(&samples);
        effort.spend(count, count * (self.width + 6 * PRODUCT) + INVERSE)?;
        effort.hold(count * count, size_of::<u64>())?;
        let leading = *denominator.iter().rfind(|it| **it != 0).or_unfit()?;

        // Lagrange's polynomial for each point, scaled to the value of the monic denominator.
        let mut whole = vec![field.of_word(1)];
        samples.iter().for_each(|(x, _)| field.add_root(&mut whole, *x));
        let mut basis = vec![Vec::new(); samples.len()];
        let mut values = vec![Vec::new(); self.width];
        for (x, solution) in samples {
            let (mut quotient, mut carry) = (whole[1..].to_vec(), 0);
            for (coefficient, column) in quotient.iter_mut().zip(&mut basis).rev() {
                carry = field.plus(*coefficient, field.times(carry, *x));
                *coefficient = carry;
                column.push(carry);
            }
            let powers = field.powers(*x, count);
            let below = field.times(field.dot(&quotient, &powers), solution[last]);
            let scale = field.invert(field.times(below, leading));
            let scale = field.times(scale, field.dot(&denominator, &powers));
            values.iter_mut().zip(solution).for_each(|(all, it)| all.push(field.times(*it, scale)));
        }
        let all = values.iter().flat_map(|it| basis.iter().map(|column| field.dot(column, it)));
        Ok(Some(all.collect()))
    }
}

/// Rational interpolation, a point at a time, after Welch and Berlekamp. It keeps two pairs of a
/// numerator and a denominator, from which every pair that fits the points is made.
struct Fraction {
    field: Field,
    /// The shorter first.
    pairs: [[Vec<u64>; 2]; 2],
}

impl Fraction {
    fn new(field: Field) -> Self {
        let one = field.of_word(1);
        Self { field, pairs: [[vec![one], vec![0]], [vec![0], vec![one]]] }
    }

    /// Takes the value top/bottom at x. If the earlier points have foretold it, gives the
    /// denominator, with at least the length of the numerator.
    fn fit(&mut self, x: u64, top: u64, bottom: u64) -> Option<Vec<u64>> {
        let (field, [short, long]) = (self.field, &mut self.pairs);
        let powers = field.powers(x, long[0].len());
        let [ours, theirs] = [&*short, &*long].map(|[numerator, denominator]| {
            let left = field.times(field.dot(numerator, &powers), bottom);
            field.minus(left, field.times(field.dot(denominator, &powers), top))
        });
        if ours == 0 {
            return Some(short[1].clone());
        }
        for (short, long) in short.iter_mut().zip(long) {
            let mut padded = short.clone();
            padded.resize(long.len(), 0);
            field.eliminate(ours, long, theirs, &padded);
            field.add_root(short, x);
        }
        self.pairs.sort_by_key(|pair| pair[0].len());
        None
    }
}
