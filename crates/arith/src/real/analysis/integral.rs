//! Definite integrals, in steps from each end to the middle. Each step integrates an expansion at its
//! outer end, so an end may be singular, as 0 is for log(x) and 1/sqrt(x).

use std::cmp::Ordering;

use super::frame::{FIRST_START, Frame};
use super::function::{Function, Node, Operation};
use super::size::Size;
use super::tail::{FURTHEST_START, Over, Tail, within_limit};
use super::{Ends, tried};
use crate::failure::{Failure, Result};
use crate::num::{Budget, Int, ToIndex};
use crate::real::{Number, Precision};

/// The bits of a first pass, which shows that the integral exists and how large it is.
const ROUGH_BITS: u64 = 24;

/// A shorter model needs more steps. The work is least near this number of bits for each term.
const BITS_PER_TERM: u64 = 3;

/// A walk is cut into 2^this equal units, and a step is a power of 2 of them.
const FINEST: u32 = 40;

const MOST_STEPS: u32 = 3000;

/// Where a long model of the rest of an infinite interval is first tried.
const LONG_FROM: i64 = 64;

/// After so many halvings, a first step is tried for a function of the square root of x too.
const HALVINGS: u32 = 5;

/// The N of each step.
const START: i64 = 4;

/// From the first end to the second, which may be the lower one if both are finite.
pub fn integral(function: &Function, ends: &Ends, budget: &Budget) -> Result<Number> {
    let precision = within_limit(function.precision)?;
    let rough = function.rounded(Precision::FIRST)?;
    let pass =
        |bits, size| Pass { bits, tolerance: size * Size::power_of_two(-(bits as i64)), budget };
    let rough_ends = ends.clone().map(|end| end.map(|end| end.rounded(Precision::FIRST)));
    let estimate = pass(ROUGH_BITS, Size::ONE).integral(&rough, &rough_ends)?;
    pass(precision.0, Size::of(&estimate)?.max(Size::ONE)).integral(function, ends)
}

struct Pass<'a> {
    bits: u64,
    /// For each step.
    tolerance: Size,
    budget: &'a Budget,
}

impl Pass<'_> {
    fn integral(&self, function: &Function, ends: &Ends) -> Result<Number> {
        match ends {
            [Some(from), Some(to)] => {
                let half = to.minus(from)?.over(&Number::small(2))?;
                self.walk(function, from, &half)?.minus(&self.walk(
                    function,
                    to,
                    &half.negated()?,
                )?)
            }
            [Some(from), None] => self.to_infinity(function, from),
            [None, Some(to)] => self.to_infinity(&function.mirrored()?, &to.negated()?),
            [None, None] => (self.to_infinity(function, &Number::ZERO)?)
                .plus(&self.to_infinity(&function.mirrored()?, &Number::ZERO)?),
        }
    }

    fn to_infinity(&self, function: &Function, from: &Number) -> Result<Number> {
        let moved = function.leaf(Node::Variable).plus(&function.constant(from.clone()))?;
        let moved = function.of(&moved)?;
        let rough = moved.rounded(Precision::FIRST)?;
        let tail = |frame: &Frame| {
            let function = if frame.is_rough() { &rough } else { &moved };
            Tail::of(&function.expansion(frame)?, Over::Reals, self.tolerance, frame)
        };
        if tried(tail(&Frame::rough(FURTHEST_START, self.budget)?))?.is_none() {
            return Err(Failure::limit("cannot prove that this integral converges"));
        }
        let (far, rest) = Tail::settled(
            FIRST_START..=FURTHEST_START,
            LONG_FROM,
            self.tolerance,
            function.precision,
            self.budget,
            tail,
        )?;
        let function = tried(self.with_tame_divisors(&moved))?.unwrap_or(moved);
        self.walk(&function, &Number::ZERO, &Number::small(far))?.plus(&rest)
    }

    /// Takes the exponential out of a sum such as e^x - 1 before dividing by it. A model is inverted
    /// only where it changes little, so the steps would otherwise stay short.
    fn with_tame_divisors(&self, function: &Function) -> Result<Function> {
        let frame = Frame::rough(FURTHEST_START, self.budget)?;
        function.rebuilt(&|part| {
            let Node::Power(base, exponent) = part.node() else { return Ok(part) };
            let (Node::Sum(..), Some(_)) = (base.node(), exponent.as_constant()) else {
                return Ok(part);
            };
            let Some(leading) = tried(base.expansion(&frame).and_then(|it| it.leading(&frame)))?
            else {
                return Ok(part);
            };
            if !leading.scale.growth.sign().is_ok_and(Ordering::is_gt) {
                return Ok(part);
            }
            let power = part.leaf(Node::Variable).times(&part.constant(leading.scale.growth))?;
            let power = power.apply(Operation::Exp)?;
            base.each_term_over(&power)?.pow(exponent)?.times(&power.pow(exponent)?)
        })
    }

    /// The integral from `from` to `from + length`.
    fn walk(&self, function: &Function, from: &Number, length: &Number) -> Result<Number> {
        let terms = (self.bits / BITS_PER_TERM).index() + 6;
        let frame = Frame::new(START, terms, function.precision, self.budget)?;
        let unit = length.over(&Int::Small(1 << FINEST).into())?;
        let (mut total, mut done, mut step) = (Number::ZERO, 0, 1i64 << (FINEST - 1));
        for _ in 0..MOST_STEPS {
            step = step.min((1 << FINEST) - done);
            if step == 0 {
                break;
            }
            let [offset, width] = [done, step].map(|units| unit.times(&Number::small(units)));
            let (point, width) = (from.plus(&offset?)?, width?);
            let piece = |degree| {
                let piece = tried(self.step(function, &point, &width, degree, &frame))?;
                Ok(piece.filter(|piece| piece.error <= self.tolerance))
            };
            let piece: Result<_> = match piece(1)? {
                None if done == 0 && step.ilog2() + HALVINGS < FINEST => piece(2),
                piece => Ok(piece),
            };
            match piece? {
                None => step /= 2,
                Some(Tail { value, error, .. }) => {
                    total = total.plus(&error.around(&value, frame.precision)?)?;
                    done += step;
                    // Twice the step has about 2^terms times the error.
                    let has_room = error * Size::power_of_two(terms as i64) <= self.tolerance;
                    step *= if has_room { 2 } else { 1 };
                }
            }
        }
        match done == 1 << FINEST {
            true => Ok(total),
            false => Err(Failure::limit(format!(
                "cannot bound this integrand near {}",
                from.plus(&unit.times(&Number::small(done))?)?
            ))),
        }
    }

    /// With x = point + width*(N/k)^degree.
    fn step(
        &self,
        function: &Function,
        point: &Number,
        width: &Number,
        degree: i64,
        frame: &Frame,
    ) -> Result<Tail> {
        let reach = function.constant(width.times(&frame.n().pow(&degree.into())?)?);
        let offset = reach.times(&function.leaf(Node::Variable).raised(-degree, 1)?)?;
        let x = function.constant(point.clone()).plus(&offset)?;
        let integrand = function.of(&x)?.times(&offset.derivative()?.negated()?)?;
        Tail::of(&integrand.expansion(frame)?, Over::Reals, self.tolerance, frame)
    }
}
