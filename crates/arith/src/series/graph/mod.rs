//! Power series, as a graph that computes each coefficient once, when it is first wanted. It is the
//! fast twin of [`Series`](super::Series). A coefficient is an exact number, or a series in a second variable.
//!
//! A [`Part`] is a series that the graph can expand. Short ones stay formulas; each of the others is
//! a node, whose next coefficient follows from those of its operands. The graph may have cycles, as
//! a quotient or an equation has, so long as no coefficient needs itself.
//!
//! The graph gives no errors of its own: whatever it cannot do is left to the plain series.

mod arithmetic;
mod coefficient;
mod endless;
mod etas;
mod functions;
mod nodes;
mod part;
mod powers;
mod sparse;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use self::coefficient::Coefficient;
pub use self::endless::Endless;
use self::nodes::{Binomials, Combination, NodeId, Operation, Terms};
pub use self::part::Part;
use crate::failure::{Failure, Result};
use crate::math::combinatorics::falling;
use crate::num::{Budget, Int, Ratio};
use crate::real::Number;

/// What the nodes store for x^n.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    /// Its coefficient.
    Ordinary,
    /// n! times its coefficient, which for most exponentials is an integer.
    Exponential,
}

pub struct Graph {
    basis: Basis,
    /// Both by node.
    operations: Vec<Operation>,
    terms: Vec<Terms>,
    /// The nodes whose last coefficient depends on one that is being solved for.
    unsettled: Vec<NodeId>,
    /// How many equations are being solved, one within another.
    depth: usize,
    /// By base and exponent.
    powers: BTreeMap<(NodeId, i64), NodeId>,
    /// By numerator and denominator, so that the summands of a Lambert series share one.
    fractions: BTreeMap<[Vec<(i64, Int)>; 2], NodeId>,
    /// By their place in the table of theta series.
    thetas: BTreeMap<usize, NodeId>,
    /// Both are only room to work in.
    waiting: Vec<(NodeId, usize)>,
    sum: Combination,
    binomials: Binomials,
    wanted: Option<(Endless, i64)>,
    budget: Budget,
    bytes: u64,
}

impl Graph {
    pub fn new(basis: Basis, budget: Budget) -> Self {
        Self {
            basis,
            operations: Vec::new(),
            terms: Vec::new(),
            unsettled: Vec::new(),
            depth: 0,
            powers: BTreeMap::new(),
            fractions: BTreeMap::new(),
            thetas: BTreeMap::new(),
            waiting: Vec::new(),
            sum: Combination::default(),
            binomials: Binomials::default(),
            wanted: None,
            budget,
            bytes: 0,
        }
    }

    /// After a failure: the series to [extend](Self::extend), and to what order, if that was its cause.
    pub fn take_wanted(&mut self) -> Option<(Endless, i64)> {
        self.wanted.take()
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }
}

impl Basis {
    /// What a node stores for x^n, divided by the coefficient of x^n.
    fn weight(self, n: i64) -> i64 {
        if self == Self::Exponential { n } else { 0 }
    }
}

/// top!/bottom!, where neither is negative.
fn factorial_ratio(top: i64, bottom: i64) -> Result<Number> {
    match top - bottom {
        0 => Ok(Number::ONE),
        1 => Ok(Number::small(top)),
        ..0 => factorial_ratio(bottom, top)?.inverse(),
        count => falling(&Ratio::whole(top), count.unsigned_abs()).map(Number::from),
    }
}

/// The failure for all that is left to the plain series.
pub fn declined() -> Failure {
    Failure::unable("the graph of series does not take this")
}
