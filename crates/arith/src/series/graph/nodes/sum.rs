//! A sum of monomials and of other nodes, each scaled, shifted and spread.
//!
//! # Complexity
//! A summand is visited only at the powers that it has. So N coefficients of a Lambert series take
//! about N log N steps.

use super::ahead::{Ahead, LEAST_STEP};
use super::calendar::Calendar;
use super::{Affine, NodeId, Step, Wait, Work};
use crate::failure::Result;
use crate::num::{Int, Ratio, ToIndex};
use crate::real::Number;
use crate::series::graph::part::{Strided, steps_between};
use crate::series::graph::sparse::Sparse;
use crate::series::graph::{Basis, declined, factorial_ratio};

/// The summands add up to x^shift times this node at x^stride.
pub struct Sum {
    shift: Ratio,
    stride: i64,
    summands: Vec<Summand>,
    calendar: Calendar,
    due: Vec<usize>,
    due_at: i64,
    /// So many of those that are due have been seen to have their coefficient.
    ready: usize,
    /// Where summands are still to come, they may change the coefficients from this index on.
    known: Option<i64>,
    pub ahead: Ahead,
    /// What that adds to the present coefficient.
    constant: Number,
}

pub(super) struct Summand {
    /// Once it has been due, this includes what the basis asks for.
    pub weight: Number,
    has_been_due: bool,
    /// `None` is the series 1.
    pub source: Option<NodeId>,
    /// Of its next coefficient.
    pub index: i64,
    pub step: i64,
}

impl Sum {
    pub const SUMMAND_BYTES: usize = 3 * size_of::<Summand>();

    pub fn new(shift: Ratio, stride: i64) -> Self {
        let (summands, calendar, due, ahead) = Default::default();
        Self {
            shift,
            stride,
            summands,
            calendar,
            due,
            due_at: -1,
            ready: 0,
            known: None,
            ahead,
            constant: Number::ZERO,
        }
    }

    /// Whether the powers of its own variable are those of x.
    pub fn is_plain(&self) -> bool {
        self.shift.is_zero() && self.stride == 1
    }

    pub fn valuation(&self) -> usize {
        let first = self.calendar.first().unwrap_or(i64::MAX);
        first.min(self.known.unwrap_or(i64::MAX)).index()
    }

    /// Returns the places that this adds, as the first and the one after the last.
    pub fn know_below(&mut self, order: i64) -> [i64; 2] {
        let distance = order.saturating_sub(self.shift.floor().clamped()).max(0);
        let known = distance.unsigned_abs().div_ceil(self.stride.unsigned_abs()) as i64;
        [self.known.replace(known).unwrap_or(0), known]
    }

    /// How many of the node's own steps there are in this power of x.
    fn steps(&self, power: Option<i64>) -> Result<i64> {
        power.filter(|it| it % self.stride == 0).map(|it| it / self.stride).ok_or_else(declined)
    }

    fn place(&self, shift: &Ratio) -> Result<i64> {
        self.steps(steps_between(&self.shift, shift))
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
            self.add(place, summand);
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
        let (place, summand) = self.summand(scale, shift, node, from)?;
        self.add(place, summand);
        Ok(())
    }

    /// The same for a node that waits for no other.
    pub fn add_free_node(
        &mut self,
        scale: &Number,
        shift: &Ratio,
        node: Strided,
        from: usize,
    ) -> Result<()> {
        let (place, summand) = self.summand(scale, shift, node, from)?;
        match self.known {
            Some(_) if summand.step >= LEAST_STEP => self.ahead.enter(place, summand),
            _ => self.add(place, summand),
        }
        Ok(())
    }

    /// With the place at which it is first due.
    fn summand(
        &self,
        scale: &Number,
        shift: &Ratio,
        node: Strided,
        from: usize,
    ) -> Result<(i64, Summand)> {
        let (start, step) = (self.place(shift)?, self.steps(Some(node.stride))?);
        let skipped =
            (self.known.unwrap_or(0) - start).max(0).unsigned_abs().div_ceil(step.unsigned_abs());
        let index = i64::try_from(from).unwrap_or(i64::MAX).max(skipped as i64);
        let (weight, source) = (scale.clone(), Some(node.id));
        let summand = Summand { weight, has_been_due: false, source, index, step };
        Ok((index.saturating_mul(step).saturating_add(start), summand))
    }

    fn add(&mut self, place: i64, summand: Summand) {
        self.calendar.enter(place);
        self.summands.push(summand);
    }

    pub(super) fn next(&mut self, work: &mut Work<'_>) -> Step<Affine> {
        self.add_up(work)?;
        Ok(work.sum.total()?)
    }

    /// It adds nothing to the work's sum until it can add all.
    pub(super) fn add_up(&mut self, work: &mut Work<'_>) -> Step<()> {
        let n = work.index as i64;
        if self.known.is_some_and(|known| n >= known) {
            let power = &(&Int::Small(n) * self.stride) + &self.shift.floor();
            return Err(Wait::Summands(power.clamped().saturating_add(1)));
        }
        if self.due_at != n {
            self.move_to(n, work.basis)?;
        }
        // Those that were ready before may have been retracted since, so all are looked at again.
        let count = self.due.len();
        for place in (self.ready..count).chain(0..self.ready) {
            let Summand { source, index, .. } = self.summands[self.due[place]];
            if let Some(Err(wait)) = source.map(|node| work.through(node, index.index())) {
                self.ready = place;
                return Err(wait);
            }
        }
        for Summand { weight, source, index, .. } in self.due.iter().map(|&it| &self.summands[it]) {
            match *source {
                Some(node) => work.sum.add(weight, &work.all[node], index.index())?,
                None => work.sum.add_constant(weight)?,
            }
        }
        if !self.constant.is(0) {
            work.sum.add_constant(&self.constant)?;
        }
        Ok(())
    }

    /// Puts off the summands that were due, and takes up those that are.
    fn move_to(&mut self, n: i64, basis: Basis) -> Result<()> {
        let last = std::mem::replace(&mut self.due_at, n);
        self.due.retain(|&which| {
            let summand = &mut self.summands[which];
            summand.index += 1;
            match summand.step {
                0 => summand.weight = Number::ZERO,
                1 => return true,
                step => self.calendar.put_off(which, last, step),
            }
            false
        });
        self.calendar.take(n, &mut self.due);
        (self.ready, self.constant) = (0, self.ahead.take(n)?);
        match basis {
            Basis::Ordinary => Ok(()),
            Basis::Exponential => self.due.iter().try_for_each(|&it| self.summands[it].reweigh(n)),
        }
    }
}

impl Summand {
    /// In the exponential basis, its weight at this place has the factor place!/index!.
    pub fn reweigh(&mut self, place: i64) -> Result<()> {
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
