//! A series that an equation defines.
//!
//! Its next coefficient t goes through the graph as an unknown. The first coefficient of the
//! difference of the two sides that depends on t fixes it. Each node checks that it is linear in t
//! and needs no later coefficient, so no other value of t can solve the equation.

use super::{Affine, NodeId, Operation, Step, Wait};
use crate::real::Number;
use crate::series::graph::{Graph, declined};

/// The difference is given up once so many of its coefficients in a row have not depended on t.
const LONGEST_LAG: usize = 4096;

pub struct Unknown {
    difference: NodeId,
    /// So many of the difference's coefficients are known to be 0.
    checked: usize,
    /// Where `checked` and the graph's list of unsettled nodes stood, when t came in.
    since: (usize, usize),
}

impl Unknown {
    pub fn new(difference: NodeId) -> Self {
        Self { difference, checked: 0, since: (0, 0) }
    }
}

impl Graph {
    pub(super) fn is_solving(&self, id: NodeId) -> bool {
        !self.terms[id].slope.is(0) && matches!(self.operations[id], Operation::Unknown(_))
    }

    /// One step toward the next coefficient.
    pub(super) fn solve(&mut self, id: NodeId) -> Step<()> {
        let is_solving = self.is_solving(id);
        let Operation::Unknown(unknown) = &mut self.operations[id] else {
            return Err(declined().into());
        };
        if !is_solving {
            unknown.since = (unknown.checked, self.unsettled.len());
            self.depth += 1;
            return Ok(self.push(id, Affine { slope: Number::ONE, ..Affine::default() })?);
        }
        let (difference, index) = (&self.terms[unknown.difference], unknown.checked);
        if index >= difference.values.len() {
            return Err(Wait::Terms(unknown.difference, index + 1));
        }
        let Affine { value, slope } = difference.affine(index);
        if slope.is(0) && (!value.is(0) || index - unknown.since.0 > LONGEST_LAG) {
            return Err(declined().into());
        }
        if !slope.is(0) {
            let solution = value.into_number()?.over(&slope.negated()?)?;
            for node in &self.unsettled[unknown.since.1..] {
                self.terms[*node].settle(&solution)?;
            }
            self.unsettled.truncate(unknown.since.1);
            self.depth -= 1;
            self.bytes += solution.heap_bytes() as u64;
        }
        unknown.checked += 1;
        Ok(())
    }
}
