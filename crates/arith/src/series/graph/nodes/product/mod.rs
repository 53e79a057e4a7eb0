//! The product of two series, of which each coefficient is given as soon as the factors have theirs.
//!
//! Long ordinary factors are multiplied in square blocks of doubling size, ahead of need (van der
//! Hoeven, "Relax, but don't be too lazy", 2002).
//!
//! # Complexity
//! N coefficients take O(log N) times a product of two polynomials of that length. With a sparse
//! factor, in the exponential basis, or with other coefficients than fractions, each takes one product
//! for each term of the sparser factor.

mod columns;
mod factor;

use self::columns::DIGIT_BITS;
use self::factor::Factor;
use super::{Affine, NodeId, Step, Terms, Work};
use crate::failure::Result;
use crate::num::{Budget, Int, ProductSum, polynomial_product};
use crate::real::Number;
use crate::series::graph::{Basis, declined};

/// The side of the smallest block. The pairs with an index below it are multiplied one by one.
const BORDER: usize = 32;

/// Each size of block costs a coefficient about as much as so many products by a word.
const COST_OF_A_LEVEL: usize = 96;

/// Longer numbers are multiplied as quickly one by one as in columns.
const MOST_COLUMNS: u64 = 48;

/// Indices here count from the start of each factor, and from the sum of the two.
pub struct Product {
    factors: [Factor; 2],
    /// What the blocks have added to each coefficient, over both denominators.
    ahead: Vec<Int>,
    /// For the blocks of side BORDER*2^level, how many have been dealt with.
    levels: Vec<usize>,
}

impl Product {
    pub fn new(nodes: [NodeId; 2], starts: [usize; 2]) -> Self {
        let factors = [0, 1].map(|side| Factor::new(nodes[side], starts[side]));
        Self { factors, ahead: Vec::new(), levels: Vec::new() }
    }

    /// Only the two outermost pairs can have a coefficient that is not settled.
    pub(super) fn next(&mut self, work: &mut Work<'_>) -> Step<Affine> {
        let starts = [self.factors[0].start, self.factors[1].start];
        let m = work.index - starts[0] - starts[1];
        let first = work.through(self.factors[0].node, starts[0] + m)?;
        let second = work.through(self.factors[1].node, starts[1] + m)?;
        for i in [0, m].into_iter().take(m + 1) {
            let mut pair = [(first, starts[0] + i), (second, starts[1] + m - i)];
            if first.slope_at(starts[0] + i).is_some() {
                pair.reverse();
            }
            let [(settled, index), (other, other_index)] = pair;
            if settled.slope_at(index).is_some() {
                return Err(declined().into());
            }
            add_pair(work, (settled, index), (other, other_index))?;
        }
        if m > 1 {
            self.factors[0].read(first, m, &mut self.ahead)?;
            self.factors[1].read(second, m, &mut self.ahead)?;
            if self.factors.iter().all(Factor::is_rational) {
                let middle = Number::from(self.middle(m, work)?);
                let denominator = &self.factors[0].denominator * &self.factors[1].denominator;
                work.sum.add_constant(&match denominator {
                    Int::Small(1) => middle,
                    denominator => middle.over(&denominator.into())?,
                })?;
            } else {
                self.add_middle_pairs(m, work)?;
            }
        }
        Ok(work.sum.total()?)
    }

    /// The pairs of indices from 1 on that add up to m, for any kind of coefficient.
    fn add_middle_pairs(&self, m: usize, work: &mut Work<'_>) -> Result<()> {
        let mut factors = self.factors.each_ref();
        factors.sort_by_key(|factor| factor.nonzero.len());
        let ([sparse, dense], all) = (factors, work.all);
        work.budget.context.spend(sparse.nonzero.len() as u64)?;
        sparse.nonzero.iter().try_for_each(|i| {
            let ours = (&all[sparse.node], sparse.start + i);
            add_pair(work, ours, (&all[dense.node], dense.start + m - i))
        })
    }

    fn is_square(&self) -> bool {
        let [first, second] = &self.factors;
        (first.node, first.start) == (second.node, second.start)
    }

    /// The sum over the same pairs, of the numerators.
    fn middle(&mut self, m: usize, work: &mut Work<'_>) -> Result<Int> {
        let is_square = self.is_square();
        let [first, second] = &mut self.factors;
        let (sparse, dense) =
            if second.cost() < first.cost() { (second, first) } else { (first, second) };
        let has_columns = sparse.bits <= DIGIT_BITS && dense.bits <= MOST_COLUMNS * DIGIT_BITS;
        let levels = (m / BORDER).checked_ilog2().map_or(0, |log| usize::from(log as u8));
        // On bare words a product takes about a third of the time.
        let cost = sparse.cost() / if sparse.bits.max(dense.bits) <= DIGIT_BITS { 3 } else { 1 };
        if work.basis == Basis::Ordinary
            && levels > 0
            && cost > 2 * BORDER + COST_OF_A_LEVEL * levels
        {
            return self.by_blocks(m, levels, work.budget);
        }
        work.budget.context.spend(sparse.nonzero.len() as u64)?;
        if has_columns && work.basis == Basis::Ordinary {
            sparse.columns.catch_up(&sparse.numerators);
            dense.columns.catch_up(&dense.numerators);
            return Ok(dense.columns.convolution(&sparse.columns, &sparse.nonzero, m));
        }
        let row = (work.basis == Basis::Exponential).then(|| work.binomials.row(work.index));
        let sum_over = |indices: &[usize]| {
            let mut sum = ProductSum::default();
            for &i in indices {
                let (a, b) = (&sparse.numerators[i], &dense.numerators[m - i]);
                match row.map(|row| row.at(sparse.start + i)) {
                    None => sum.add(a, b),
                    Some(_) if b.is(0) => {}
                    Some(ways) if a.is(1) => sum.add(ways, b),
                    Some(ways) if a.bits() < b.bits() => sum.add(&(ways * a), b),
                    Some(ways) => sum.add(a, &(ways * b)),
                }
            }
            sum.total()
        };
        if !is_square {
            return Ok(sum_over(&sparse.nonzero));
        }
        let (below, rest) = sparse.nonzero.split_at(sparse.nonzero.partition_point(|i| 2 * i < m));
        let centre = &rest[..usize::from(rest.first().is_some_and(|i| 2 * i == m))];
        Ok(&(&sum_over(below) * 2) + &sum_over(centre))
    }

    /// The pairs whose lesser index is from p to 2p are in blocks of side p.
    fn by_blocks(&mut self, m: usize, levels: usize, budget: &Budget) -> Result<Int> {
        let is_square = self.is_square();
        let [a, b] = self.factors.each_ref().map(|factor| &factor.numerators[..]);
        self.levels.resize(levels, 0);
        for (level, done) in self.levels.iter_mut().enumerate() {
            let side = BORDER << level;
            // The block at q adds to the coefficients from side + q on, to fewer than 2*side of them.
            while let q = (*done + 1) * side
                && side + q <= m
            {
                let pairs = if q == side || is_square { &[(a, b)][..] } else { &[(a, b), (b, a)] };
                for (low, high) in pairs.iter().filter(|_| q + 3 * side > m) {
                    let low = &low[side..2 * side];
                    let high = if is_square && q == side { low } else { &high[q..q + side] };
                    let block = polynomial_product(low, high, 2 * side - 1, budget)?;
                    self.ahead.resize(self.ahead.len().max(q + 3 * side), Int::ZERO);
                    for (sum, term) in self.ahead[side + q..].iter_mut().zip(block) {
                        let term = if is_square && q > side { &term * 2 } else { term };
                        *sum = if sum.is(0) { term } else { &*sum + &term };
                    }
                }
                *done += 1;
            }
        }
        let mut sum = ProductSum::default();
        for i in 1..BORDER {
            sum.add(&a[i], &b[m - i]);
            sum.add(&a[m - i], &b[i]);
        }
        sum.add(&Int::ONE, &self.ahead[m]);
        self.ahead[m - 1] = Int::ZERO;
        Ok(sum.total())
    }
}

/// Adds the product of two coefficients, of which the first is settled.
#[inline]
fn add_pair(work: &mut Work<'_>, first: (&Terms, usize), second: (&Terms, usize)) -> Result<()> {
    let ((settled, index), (other, other_index)) = (first, second);
    let value = &settled.values[index];
    if value.is(0) || other.values[other_index].is(0) && other.slope_at(other_index).is_none() {
        return Ok(());
    }
    match work.basis {
        Basis::Ordinary => work.sum.add_product(value, other, other_index),
        Basis::Exponential => {
            let ways = work.binomials.row(work.index).at(index).clone();
            work.sum.add_product(&value.times(&ways.into())?, other, other_index)
        }
    }
}
