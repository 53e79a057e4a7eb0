//! Sums and products with no last member. The caller supplies the members as they come to matter.

use super::nodes::{NodeId, Operation, Sum};
use super::part::{Body, Strided};
use super::{Graph, Part, Result, declined};
use crate::num::Ratio;
use crate::real::Number;

/// A sum or a product that is known only to some order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Endless(pub(super) NodeId);

impl Graph {
    /// A series in x^stride, times a power of x, that is the sum of these parts below x^order.
    pub fn endless_sum(
        &mut self,
        mut parts: Vec<Part>,
        order: i64,
        stride: i64,
    ) -> Result<(Part, Endless)> {
        parts.retain(|part| !part.is_zero());
        let shift = match self.common_shift(&parts) {
            Some(shift) if stride == 1 && shift > Ratio::whole(order) => {
                &(&shift - &shift.floor().into()) + &Ratio::whole(order)
            }
            Some(shift) if stride == 1 => shift,
            Some(_) => parts[0].shift.clone(),
            None if stride == 1 => Ratio::ZERO,
            None => return Err(declined()),
        };
        let mut sum = Sum::new(shift.clone(), stride);
        parts.iter().try_for_each(|part| self.include(&mut sum, part))?;
        sum.know_below(order);
        let valuation = sum.valuation();
        let id = self.add(Operation::Sum(Box::new(sum)), valuation)?;
        Ok((Part::of_node(Strided { id, stride }).scaled(&Number::ONE, &shift)?, Endless(id)))
    }

    /// The product of these powers, and of others that are 1 below x^order. The others go to
    /// [`extend`](Self::extend) as their [slopes](Self::slopes).
    pub fn endless_product(
        &mut self,
        factors: &[(Part, i64)],
        order: i64,
    ) -> Result<(Part, Endless)> {
        let (first, slopes) = self.slopes(factors)?;
        let (slope, endless) = self.endless_sum(slopes, order, 1)?;
        Ok((self.times(&first, &Part::exponential(slope))?, endless))
    }

    /// The first term of a product of powers, and the summands of x*f'/f for the rest f.
    pub fn slopes(&mut self, factors: &[(Part, i64)]) -> Result<(Part, Vec<Part>)> {
        let (mut first, mut slopes) = (Part::ONE, Vec::new());
        for (base, exponent) in factors.iter().filter(|(_, exponent)| *exponent != 0) {
            let (base, coefficient) = self.normalized(base)?;
            if !coefficient.is(1) || !base.shift.is_zero() {
                let power = Ratio::whole(*exponent);
                let constant = self.constant(coefficient.pow(&power)?)?;
                first =
                    self.times(&first, &constant)?.scaled(&Number::ONE, &(&base.shift * &power))?;
            }
            slopes.push(self.slope(&base)?.scaled(&Number::small(*exponent), &Ratio::ZERO)?);
        }
        Ok((first, slopes))
    }

    /// Adds summands that are 0 as far as the sum was known. It is then known below x^order.
    pub fn extend(&mut self, Endless(id): Endless, parts: &[Part], order: i64) -> Result<()> {
        // Making a node may look at the sum, so the nodes are made before it is taken apart.
        let mut stored = Vec::with_capacity(parts.len());
        for part in parts {
            let is_ready = !matches!(part.body, Body::Exponential(_)) || part.has_recurrence();
            stored.push(if is_ready { part.clone() } else { self.stored(part)? });
        }
        let Operation::Sum(mut sum) =
            std::mem::replace(&mut self.operations[id], Operation::Reserved)
        else {
            return Err(declined());
        };
        stored.iter().try_for_each(|part| self.include(&mut sum, part))?;
        let places = sum.know_below(order);
        self.add_ahead(&mut sum.ahead, places)?;
        self.operations[id] = Operation::Sum(sum);
        Ok(())
    }
}
