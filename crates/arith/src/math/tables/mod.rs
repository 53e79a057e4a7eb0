//! Counting numbers that are computed from all the earlier ones, and so are kept.

mod atom;
mod recent;
mod stirling;

pub use self::atom::{Atom, Step};
use self::recent::Recent;
pub use self::stirling::Stirling;
use self::stirling::StirlingTable;
use crate::failure::Result;
use crate::num::{Budget, Int, Ratio, ToIndex};

/// Rademacher's series for one partition number costs as much as so many more in the table.
const PARTITIONS_A_SERIES: u64 = 2000;

#[derive(Default)]
pub struct Tables {
    stirling: [StirlingTable; 2],
    pub recent: Recent,
    partitions: Vec<Int>,
    /// How many have been too far for the table.
    far_partitions: u64,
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
    pub fn stirling(&mut self, kind: Stirling, n: u64, k: u64, budget: &Budget) -> Result<Int> {
        let table = &mut self.stirling[usize::from(matches!(kind, Stirling::Second))];
        if k > n { Ok(Int::ZERO) } else { table.get(kind, n, k, &mut self.bytes, budget) }
    }

    /// Whether p(n) is better had alone. The table is extended once that has cost as much as extending would.
    pub fn is_partition_far(&mut self, n: u64) -> bool {
        let gap = n.saturating_sub(self.partitions.len() as u64);
        let is_far = gap / PARTITIONS_A_SERIES > self.far_partitions;
        self.far_partitions = match is_far {
            true => self.far_partitions + 1,
            false => self.far_partitions - gap / PARTITIONS_A_SERIES,
        };
        is_far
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
