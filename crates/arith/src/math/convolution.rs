//! The product of two exponential generating functions with integer terms, one term at a time.

use std::borrow::Cow;

use num_bigint::BigInt;
use num_traits::One;

use super::binomial;
use crate::failure::Result;
use crate::num::{Budget, Int};

/// A factor with no more nonzero terms than this is not worth a row of binomial coefficients.
const MOST_SPARSE_TERMS: usize = 4;

/// The first terms of a series.
#[derive(Default)]
pub struct SeriesTerms {
    terms: Vec<Int>,
    /// The indices of the terms that are not 0.
    nonzero: Vec<usize>,
}

impl SeriesTerms {
    pub fn terms(&self) -> &[Int] {
        &self.terms
    }

    pub fn push(&mut self, term: Int) {
        self.nonzero.extend((!term.is(0)).then_some(self.terms.len()));
        self.terms.push(term);
    }
}

/// Keeps the last row of Pascal's triangle that it needed, from which the next takes only sums.
#[derive(Default)]
pub struct BinomialConvolution {
    row: Vec<BigInt>,
}

impl BinomialConvolution {
    /// The sum of C(n,k)*first(k)*second(n-k). A term that is not there yet counts as 0.
    ///
    /// # Complexity
    /// Two products for each nonzero term of the sparser factor, and n sums if n rose by 1.
    pub fn term(&mut self, factors: [&SeriesTerms; 2], n: usize, budget: &Budget) -> Result<Int> {
        let [mut sparse, mut dense] = factors;
        if dense.nonzero.len() < sparse.nonzero.len() {
            (sparse, dense) = (dense, sparse);
        }
        let row = (sparse.nonzero.len() > MOST_SPARSE_TERMS).then(|| self.row(n));
        let mut sum = BigInt::ZERO;
        for &k in sparse.nonzero.iter().take_while(|&&k| k <= n) {
            let Some(other) = dense.terms.get(n - k).filter(|other| !other.is(0)) else {
                continue;
            };
            let ways = match row {
                Some(row) => Cow::Borrowed(&row[k]),
                None => Cow::Owned(binomial(n as u64, k as u64, budget)?),
            };
            sum += match &sparse.terms[k] {
                Int::Small(1) => times(&ways, other),
                own => times(&times(&ways, own), other),
            };
        }
        Ok(sum.into())
    }

    fn row(&mut self, n: usize) -> &[BigInt] {
        if self.row.len() > n + 1 {
            self.row.clear();
        }
        while self.row.len() <= n {
            for k in (1..self.row.len()).rev() {
                let (left, right) = self.row.split_at_mut(k);
                right[0] += &left[k - 1];
            }
            self.row.push(BigInt::one());
        }
        &self.row
    }
}

fn times(big: &BigInt, factor: &Int) -> BigInt {
    match factor {
        Int::Small(small) => big * small,
        Int::Big(factor) => big * &**factor,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn series(terms: impl IntoIterator<Item = Int>) -> SeriesTerms {
        let mut series = SeriesTerms::default();
        terms.into_iter().for_each(|term| series.push(term));
        series
    }

    fn power(base: i64, exponent: usize) -> Int {
        Int::Small(base).pow(&exponent.into()).unwrap()
    }

    /// The terms of exp(rate*x).
    fn exponential(rate: i64) -> SeriesTerms {
        series((0..80).map(|n| power(rate, n)))
    }

    #[test]
    fn the_rates_of_exponentials_add_in_any_order_of_terms() {
        let (factors, mut product) = ([3, -10].map(exponential), BinomialConvolution::default());
        for n in (0..80).chain([5, 60, 0]) {
            let term = product.term(factors.each_ref(), n, &Budget::default()).unwrap();
            assert_eq!(term, power(-7, n), "{n}");
        }
    }

    #[test]
    fn a_factor_x_shifts_the_terms_and_multiplies_them_by_n() {
        let (x, other) = (series([Int::ZERO, Int::ONE]), exponential(5));
        for n in 1..80 {
            let term = BinomialConvolution::default().term([&other, &x], n, &Budget::default());
            assert_eq!(term.unwrap(), &power(5, n - 1) * &Int::from(n));
        }
    }
}
