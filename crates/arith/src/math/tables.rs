//! Counting numbers that are computed from all the earlier ones, and so are kept.

use crate::failure::Result;
use crate::num::{Budget, Int, Ratio, ToIndex};

#[derive(Clone, Copy)]
pub enum Stirling {
    /// Signed.
    First,
    Second,
}

#[derive(Default)]
pub struct Tables {
    stirling: [Vec<Vec<Int>>; 2],
    partitions: Vec<Int>,
    bell: Edge,
    zigzag: Edge,
    bytes: u64,
}

/// One side of a triangle of which only the last row is kept.
#[derive(Default)]
struct Edge {
    terms: Vec<Int>,
    row: Vec<Int>,
}

impl Tables {
    /// Keeps only the columns up to k, so that a far row is cheap for a small k.
    pub fn stirling(&mut self, kind: Stirling, n: u64, k: u64, budget: &Budget) -> Result<Int> {
        if k > n {
            return Ok(Int::ZERO);
        }
        // Column k holds T(k,k), T(k+1,k), ...
        let (columns, depth) =
            (&mut self.stirling[usize::from(matches!(kind, Stirling::Second))], (n - k).index());
        if let Some(known) = columns.get(k.index()).and_then(|column| column.get(depth)) {
            return Ok(known.clone());
        }
        budget.hold("the Stirling numbers", (k + 1).saturating_mul(n - k + 1), size_of::<Int>())?;
        columns.resize(columns.len().max(k.index() + 1), vec![Int::ONE]);
        for column in 0..=k.index() {
            for down in columns[column].len()..=depth {
                let weight = match kind {
                    Stirling::First => 1 - (column + down) as i64,
                    Stirling::Second => column as i64,
                };
                let left = column.checked_sub(1).map_or(&Int::ZERO, |left| &columns[left][down]);
                let cell = &(&columns[column][down - 1] * weight) + left;
                charge(&mut self.bytes, &cell, budget)?;
                columns[column].push(cell);
            }
        }
        Ok(columns[k.index()][depth].clone())
    }

    /// By Euler's pentagonal recurrence.
    pub fn partitions(&mut self, n: u64, budget: &Budget) -> Result<Int> {
        budget.hold("the partition numbers", n, n.isqrt().index() / 4)?;
        for m in self.partitions.len()..=n.index() {
            let mut sum = Int::Small((m == 0).into());
            let pentagonal =
                (1..).flat_map(|k| [(k, k * (3 * k - 1) / 2), (k, k * (3 * k + 1) / 2)]);
            for (k, back) in pentagonal.take_while(|&(_, back)| back <= m) {
                let earlier = &self.partitions[m - back];
                sum = if k % 2 == 1 { &sum + earlier } else { &sum - earlier };
            }
            charge(&mut self.bytes, &sum, budget)?;
            self.partitions.push(sum);
        }
        Ok(self.partitions[n.index()].clone())
    }

    /// By Aitken's array: a row starts with the end of the last, and adds that row up.
    pub fn bell(&mut self, n: u64, budget: &Budget) -> Result<Int> {
        self.bell.term(n, budget, |last| {
            let first = last[last.len() - 1].clone();
            (first.clone(), running_sums(first, last.iter()))
        })
    }

    /// The coefficient of x^n/n! in sec(x) + tan(x), by Seidel's triangle.
    pub fn zigzag(&mut self, n: u64, budget: &Budget) -> Result<Int> {
        self.zigzag.term(n, budget, |last| {
            let row = running_sums(Int::ZERO, last.iter().rev());
            (row[last.len()].clone(), row)
        })
    }

    /// For n >= 0, with B(1) = -1/2. The even ones come from the tangent numbers.
    pub fn bernoulli(&mut self, n: &Int, budget: &Budget) -> Result<Ratio> {
        match n.clamped() as u64 {
            0 => Ok(Ratio::ONE),
            1 => Ok(-&Ratio::HALF),
            _ if n.is_odd() => Ok(Ratio::ZERO),
            index => {
                let size = &self.zigzag(index - 1, budget)? * n;
                let power = Int::Small(2).pow(n)?;
                let sign = if index % 4 == 2 { 1 } else { -1 };
                Ratio::new(&(&size * sign), &(&power * &(&power - 1)))
            }
        }
    }
}

impl Edge {
    fn term(
        &mut self,
        n: u64,
        budget: &Budget,
        next: fn(&[Int]) -> (Int, Vec<Int>),
    ) -> Result<Int> {
        // Three rows' worth of n numbers, each below n^n.
        let bytes = n.saturating_mul(n.max(1).ilog2().into()) / 8;
        budget.hold("this table of numbers", n.saturating_mul(3), bytes.index())?;
        if self.terms.is_empty() {
            (self.terms, self.row) = (vec![Int::ONE], vec![Int::ONE]);
        }
        while self.terms.len() as u64 <= n {
            budget.check()?;
            let term;
            (term, self.row) = next(&self.row);
            self.terms.push(term);
        }
        Ok(self.terms[n.index()].clone())
    }
}

fn running_sums<'a>(first: Int, addends: impl Iterator<Item = &'a Int>) -> Vec<Int> {
    let mut sums = vec![first];
    addends.for_each(|addend| sums.push(&sums[sums.len() - 1] + addend));
    sums
}

fn charge(bytes: &mut u64, kept: &Int, budget: &Budget) -> Result<()> {
    *bytes += (size_of::<Int>() + kept.heap_bytes()) as u64;
    budget.check()?;
    budget.hold("this table of numbers", *bytes, 1)
}
