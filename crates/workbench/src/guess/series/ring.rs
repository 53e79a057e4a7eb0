//! Truncated series modulo a prime, ordinary or exponential, and the equations among them.

use arith::math::modular::Field;
use arith::num::Int;

use crate::guess::FEWEST_SPARE;
use crate::guess::relation::{Column, Relation};

/// A closed form or an equation comes from so many coefficients.
pub const MOST_TERMS: usize = 48;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Ordinary,
    /// A series is held as n! times each coefficient, so that nothing is divided.
    Exponential,
}

pub struct Ring {
    pub field: Field,
    kind: Kind,
    /// In a product: binomial coefficients, or ones.
    weights: Vec<Vec<u64>>,
}

/// A combination of series that vanishes.
pub struct Equation {
    /// The polynomial in x that goes with each series.
    pub polynomials: Vec<Vec<Int>>,
    /// The coefficients that do not confirm it.
    pub cost: usize,
}

impl Ring {
    pub fn new(field: Field, kind: Kind) -> Self {
        let mut weights = vec![vec![field.element(&Int::ONE); MOST_TERMS]; MOST_TERMS];
        for n in (2..MOST_TERMS).filter(|_| kind == Kind::Exponential) {
            for k in 1..n {
                weights[n][k] = field.plus(weights[n - 1][k - 1], weights[n - 1][k]);
            }
        }
        Self { field, kind, weights }
    }

    pub fn series(&self, terms: &[Int]) -> Column {
        terms.iter().take(MOST_TERMS).map(|term| self.field.element(term)).collect()
    }

    pub fn one(&self) -> Column {
        [&self.weights[0][..1], &[0; MOST_TERMS - 1]].concat()
    }

    fn coefficient(&self, a: &[u64], b: &[u64], n: usize) -> u64 {
        let field = self.field;
        let parts = a.iter().zip(b[..=n].iter().rev()).zip(&self.weights[n]);
        parts.fold(0, |sum, ((a, b), weight)| {
            field.plus(sum, field.times(field.times(*a, *b), *weight))
        })
    }

    pub fn times(&self, a: &[u64], b: &[u64]) -> Column {
        (0..a.len().min(b.len())).map(|n| self.coefficient(a, b, n)).collect()
    }

    /// The series, and then each times `factor` up to this power.
    pub fn with_powers(&self, series: &[Column], factor: &[u64], highest: usize) -> Vec<Column> {
        let mut all = series.to_vec();
        for at in 0..series.len() * highest {
            all.push(self.times(&all[at], factor));
        }
        all
    }

    /// Of an exponential series, whose constant term is taken to be 1.
    pub fn logarithm(&self, series: &[u64]) -> Column {
        let mut derivative = Vec::new();
        for n in 1..series.len() {
            let known = self.coefficient(&derivative, series, n - 1);
            derivative.push(self.field.minus(series[n], known));
        }
        [vec![0], derivative].concat()
    }

    fn times_x(&self, series: &[u64]) -> Column {
        let weight = |n: usize| self.weights[n][usize::from(self.kind == Kind::Exponential)];
        let moved = (1..series.len()).map(|n| self.field.times(series[n - 1], weight(n)));
        [0].into_iter().chain(moved).collect()
    }
}

impl Equation {
    /// That of the lowest degree in x.
    pub fn find(field: Field, kind: Kind, series: &dyn Fn(&Ring) -> Vec<Column>) -> Option<Self> {
        let shape = std::cell::Cell::new((0, 0));
        let columns = |field| {
            let ring = Ring::new(field, kind);
            let mut columns = series(&ring);
            let (count, height) = (columns.len(), columns.iter().map(Vec::len).min().unwrap_or(0));
            for at in 0..height.saturating_sub(count) {
                columns.push(ring.times_x(&columns[at]));
            }
            shape.set((count, height));
            columns
        };
        let Relation { coefficients, spare, .. } = Relation::find(field, usize::MAX, &columns)?;
        let (count, height) = shape.get();
        let polynomial = |at| coefficients.iter().skip(at).step_by(count).cloned().collect();
        let polynomials = (0..count).map(polynomial).collect();
        (spare >= FEWEST_SPARE).then_some(Self { polynomials, cost: height - spare })
    }
}
