//! `outer(inner)`, as the sum of `outer[k]*inner^k`.

use super::{Affine, NodeId, Operation, Step, Sum, Wait, Work};
use crate::num::{Int, Ratio, ToIndex};
use crate::real::Number;
use crate::series::graph::part::Strided;
use crate::series::graph::{Graph, Part, Result, declined, factorial_ratio};

/// Powers are made so many at a time, since that interrupts the computation.
const POWERS_AT_ONCE: usize = 16;

pub struct Composition {
    outer: NodeId,
    inner: Part,
    /// The inner series starts with `first*x^step`.
    first: Number,
    step: usize,
    /// From the first on, each with its node.
    powers: Vec<(Part, Strided)>,
    /// Of the terms for k from 1 to `included`, each without its first coefficient.
    sum: Sum,
    included: usize,
}

impl Composition {
    pub fn new(outer: NodeId, inner: Part, first: Number, step: i64) -> Self {
        let (sum, step) = (Sum::new(Ratio::ZERO, 1), step.index());
        Self { outer, inner, first, step, powers: Vec::new(), sum, included: 0 }
    }

    /// The newest coefficient of the outer series may be unsettled, so its term is kept apart.
    pub(super) fn next(&mut self, work: &mut Work<'_>) -> Step<Affine> {
        let (n, basis) = (work.index, work.basis);
        let outer = work.through(self.outer, n / self.step)?;
        while let k = self.included + 1
            && k.saturating_mul(self.step) < n
        {
            let (power, node) = self.powers.get(k - 1).ok_or(Wait::Powers)?;
            if outer.slope_at(k).is_some() {
                return Err(declined().into());
            }
            let coefficient =
                outer.values[k].number()?.over(&factorial_ratio(basis.weight(k as i64), 0)?)?;
            let start = (k * self.step) as i64 - power.shift.small().ok_or_else(declined)?;
            if !coefficient.is(0) {
                let (scale, from) = (coefficient.times(&power.scale)?, start / node.stride + 1);
                self.sum.add_node(&scale, &power.shift, *node, from.index())?;
            }
            self.included = k;
        }
        self.sum.add_up(work)?;
        if n % self.step == 0 {
            let k = n / self.step;
            let ratio = factorial_ratio(basis.weight(n as i64), basis.weight(k as i64))?;
            work.sum.add(&self.first.pow(&k.into())?.times(&ratio)?, outer, k)?;
        }
        Ok(work.sum.total()?)
    }
}

impl Graph {
    pub(super) fn add_powers(&mut self, id: NodeId) -> Result<()> {
        for _ in 0..POWERS_AT_ONCE {
            let composition = self.composition(id)?;
            let (inner, exponent) = (composition.inner.clone(), composition.powers.len() + 1);
            let power = self.power(&inner, &Int::from(exponent).into())?;
            let node = self.node(&power)?;
            let powers = &mut self.composition(id)?.powers;
            // Making it may have come back here.
            powers.extend((powers.len() < exponent).then_some((power, node)));
        }
        Ok(())
    }

    fn composition(&mut self, id: NodeId) -> Result<&mut Composition> {
        match &mut self.operations[id] {
            Operation::Composition(composition) => Ok(composition),
            _ => Err(declined()),
        }
    }
}
