//! A sum of monomials and of other nodes, each scaled, shifted and spread.
//!
//! # Complexity
//! A summand is visited only at the powers that it has. So N coefficients of a Lambert series take
//! about N log N steps.

use std::collections::BTreeMap;

use super::terms::Combination;
use super::{Affine, NodeId, Step, Wait, Work};
use crate::failure::Result;
use crate::num::{Int, Ratio, ToIndex};
use crate::real::Number;
use crate::series::graph::part::Strided;
use crate::series::graph::sparse::Sparse;
use crate::series::graph::{Basis, declined, factorial_ratio};

/// The summands add up to x^shift times this node at x^stride.
pub struct Sum {
    shift: Ratio,
    stride: i64,
    /// By the index at which each is next due.
    later: BTreeMap<i64, Vec<Summand>>,
    due: Vec<Summand>,
    due_at: i64,
    /// So many of those that are due have their coefficient ready.
    ready: usize,
    /// Where summands are still to come, they may change the coefficients from this index on.
    known: Option<i64>,
}

struct Summand {
    /// Once it has been due, this includes what the basis asks for.
    weight: Number,
    has_been_due: bool,
    /// `None` is the series 1.
    source: Option<NodeId>,
    /// Of its next coefficient.
    index: i64,
    step: i64,
}

impl Sum {
    pub const SUMMAND_BYTES: usize = 4 * size_of::<Summand>();

    pub fn new(shift: Ratio, stride: i64) -> Self {
        let (later, due) = (BTreeMap::new(), Vec::new());
        Self { shift, stride, later, due, due_at: -1, ready: 0, known: None }
    }

    pub fn valuation(&self) -> usize {
        let first = self.later.keys().next().copied().unwrap_or(i64::MAX);
        first.min(self.known.unwrap_or(i64::MAX)).index()
    }

    pub fn know_below(&mut self, order: i64) {
        let distance = order.saturating_sub(self.shift.floor().clamped()).max(0);
        self.known = Some(distance.unsigned_abs().div_ceil(self.stride.unsigned_abs()) as i64);
    }

    /// How many of the node's own steps there are in this power of x.
    fn steps(&self, power: Option<i64>) -> Result<i64> {
        power.filter(|it| it % self.stride == 0).map(|it| it / self.stride).ok_or_else(declined)
    }

    fn place(&self, shift: &Ratio) -> Result<i64> {
        self.steps(match (shift.small(), self.shift.small()) {
            (Some(shift), Some(own)) => Some(shift - own),
            _ => (shift - &self.shift).small(),
        })
    }

    pub fn add_polynomial(&mut self, scale: &Number, shift: &Ratio, terms: &Sparse) -> Result<()> {
        let start = self.place(shift)?;
        for (exponent, coefficient) in terms {
            let place = start + self.steps(Some(*exponent))?;
            if place < self.known.unwrap_or(0) {
                return Err(declined());
            }
            let weight = scale.times(&coefficient.clone().into())?;
            let summand = Summand { weight, has_been_due: false, source: None, index: 0, step: 0 };
            self.later.entry(place).or_default().push(summand);
        }
        Ok(())
    }

    /// The node's coefficients before `from` are left out. So are those at places that the sum does
    /// not have or knows already, which the caller has shown to be 0.
    pub fn add_node(
        &mut self,
        scale: &Number,
        shift: &Ratio,
        node: Strided,
        from: usize,
    ) -> Result<()> {
        let (start, step) = (self.place(shift)?, self.steps(Some(node.stride))?);
        let skipped =
            (self.known.unwrap_or(0) - start).max(0).unsigned_abs().div_ceil(step.unsigned_abs());
        let index = i64::try_from(from).unwrap_or(i64::MAX).max(skipped as i64);
        let (weight, source) = (scale.clone(), Some(node.id));
        let summand = Summand { weight, has_been_due: false, source, index, step };
        self.later
            .entry(index.saturating_mul(step).saturating_add(start))
            .or_default()
            .push(summand);
        Ok(())
    }

    pub(super) fn next(&mut self, work: &Work<'_>) -> Step<Affine> {
        Ok(self.combination(work)?.total()?)
    }

    pub(super) fn combination(&mut self, work: &Work<'_>) -> Step<Combination> {
        let n = work.index as i64;
        if self.known.is_some_and(|known| n >= known) {
            let power = &(&Int::Small(n) * self.stride) + &self.shift.floor();
            return Err(Wait::Summands(power.clamped().saturating_add(1)));
        }
        if self.due_at != n {
            self.move_to(n, work.basis)?;
        }
        while let Some(summand) = self.due.get(self.ready) {
            summand.source.map(|source| work.through(source, summand.index.index())).transpose()?;
            self.ready += 1;
        }
        let mut sum = Combination::new();
        for Summand { weight, source, index, .. } in &self.due {
            match *source {
                Some(node) => sum.add(weight, work.through(node, index.index())?, index.index())?,
                None => sum.add_constant(weight)?,
            }
        }
        Ok(sum)
    }

    /// Puts off the summands that were due, and takes up those that are.
    fn move_to(&mut self, n: i64, basis: Basis) -> Result<()> {
        let last = std::mem::replace(&mut self.due_at, n);
        self.due.retain(|summand| summand.source.is_some());
        self.due.iter_mut().for_each(|summand| summand.index += 1);
        for summand in self.due.extract_if(.., |summand| summand.step > 1) {
            self.later.entry(last.saturating_add(summand.step)).or_default().push(summand);
        }
        if let Some(entry) = self.later.first_entry().filter(|entry| *entry.key() == n) {
            self.due.append(&mut entry.remove());
        }
        self.ready = 0;
        match basis {
            Basis::Ordinary => Ok(()),
            Basis::Exponential => self.due.iter_mut().try_for_each(|summand| summand.reweigh(n)),
        }
    }
}

impl Summand {
    /// In the exponential basis, its weight at this place has the factor place!/index!.
    fn reweigh(&mut self, place: i64) -> Result<()> {
        self.weight = match std::mem::replace(&mut self.has_been_due, true) {
            _ if place == self.index && self.step == 1 => return Ok(()),
            false => self.weight.times(&factorial_ratio(place, self.index)?)?,
            true => {
                let raised = self.weight.times(&factorial_ratio(place, place - self.step)?)?;
                raised.over(&Number::small(self.index))?
            }
        };
        Ok(())
    }
}
