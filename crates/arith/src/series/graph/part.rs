//! A series of the graph, and how it becomes a node.

use std::sync::{Arc, OnceLock};

use num_integer::Integer;

use super::arithmetic::is_short_product;
use super::nodes::{NodeId, Operation, Recurrence, Sum};
use super::sparse::{self, ONE, Sparse};
use super::{Coefficient, Graph, Result, declined, factorial_ratio};
use crate::num::{Int, Ratio, ToIndex};
use crate::real::Number;
use crate::series::{EXACT, Room, Series};

/// No exponent is this far from 0, so that sums of a few of them fit in an `i64`.
pub(super) const FARTHEST: i64 = 1 << 40;

/// A series with no other coefficient than 0 among so many is taken to be 0, and declined.
const LONGEST_SEARCH: usize = 1024;

/// `scale * x^shift * body`.
#[derive(Clone, Debug)]
pub struct Part {
    /// A fraction.
    pub(super) scale: Number,
    pub(super) shift: Ratio,
    pub(super) body: Body,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    One,
    /// Both polynomials have a constant term. The second is 1 unless it has other terms too.
    Fraction(Arc<[Vec<(i64, Int)>; 2]>),
    Exponential(Arc<Exponential>),
    Node(Strided),
}

/// The f with f(0) = 1 and x*f'/f = `slope`. Products and powers of these need only sums of slopes.
#[derive(Debug)]
pub(super) struct Exponential {
    pub slope: Part,
    pub node: OnceLock<Strided>,
}

/// The series of a node, at x^stride.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strided {
    pub id: NodeId,
    pub stride: i64,
}

impl Part {
    pub const ZERO: Self = Self { scale: Number::ZERO, shift: Ratio::ZERO, body: Body::One };
    pub const ONE: Self = Self { scale: Number::ONE, shift: Ratio::ZERO, body: Body::One };
    pub const X: Self = Self { scale: Number::ONE, shift: Ratio::ONE, body: Body::One };

    pub fn monomial(coefficient: Number, power: Ratio) -> Result<Self> {
        match coefficient {
            Number::Int(_) | Number::Ratio(_) => Self::ONE.scaled(&coefficient, &power),
            Number::Surd(_) | Number::Real(_) => Err(declined()),
        }
    }

    pub(super) fn of_node(node: Strided) -> Self {
        Self { body: Body::Node(node), ..Self::ONE }
    }

    pub(super) fn exponential(slope: Self) -> Self {
        if slope.is_zero() {
            return Self::ONE;
        }
        let exponential = Exponential { slope, node: OnceLock::new() };
        Self { body: Body::Exponential(Arc::new(exponential)), ..Self::ONE }
    }

    /// The second polynomial has a constant term.
    pub(super) fn fraction(mut top: Vec<(i64, Int)>, mut bottom: Vec<(i64, Int)>) -> Result<Self> {
        let Some(&(lowest, _)) = top.first() else { return Ok(Self::ZERO) };
        top.iter_mut().for_each(|(exponent, _)| *exponent -= lowest);
        if [&top, &bottom].iter().any(|it| it.last().is_some_and(|last| last.0 > FARTHEST)) {
            return Err(declined());
        }
        let [above, below] = [&mut top, &mut bottom].map(|polynomial| match &mut polynomial[..] {
            [(_, only)] => Number::Int(std::mem::replace(only, Int::ONE)),
            _ => Number::ONE,
        });
        let body = if top == bottom { Body::One } else { Body::Fraction(Arc::new([top, bottom])) };
        Self { body, ..Self::ONE }.scaled(&above.over(&below)?, &Ratio::whole(lowest))
    }

    /// Times `factor * x^power`.
    pub(super) fn scaled(self, factor: &Number, power: &Ratio) -> Result<Self> {
        if self.is_zero() || factor.is(0) {
            return Ok(Self::ZERO);
        }
        let shift = match self.shift.small().zip(power.small()) {
            Some((own, power)) if own.saturating_add(power).saturating_abs() < FARTHEST => {
                Ratio::whole(own + power)
            }
            _ => Some(&self.shift + power).filter(is_near).ok_or_else(declined)?,
        };
        let scale = if factor.is(1) { self.scale } else { self.scale.times(factor)? };
        Ok(Self { scale, shift, body: self.body })
    }

    /// Its body alone.
    pub(super) fn unscaled(&self) -> Self {
        Self { body: self.body.clone(), ..Self::ONE }
    }

    pub fn negated(self) -> Result<Self> {
        self.scaled(&Number::small(-1), &Ratio::ZERO)
    }

    pub fn is_zero(&self) -> bool {
        self.scale.is(0)
    }

    /// The power of x, if it is a monomial.
    pub fn degree(&self) -> Option<&Ratio> {
        matches!(self.body, Body::One).then_some(&self.shift)
    }

    /// The integer g for which it is x^g.
    pub fn power_of_variable(&self) -> Option<i64> {
        self.degree().filter(|_| self.scale.is(1))?.small()
    }

    /// The same at x^(to/from), if it is a node that is known to be a series in x^from.
    pub fn at_power(&self, from: i64, to: i64) -> Option<Self> {
        let Body::Node(Strided { id, stride }) = self.body else { return None };
        let moved = |power: i64| (power % from == 0).then(|| (power / from).checked_mul(to))?;
        let stride = moved(stride).filter(|&stride| stride <= FARTHEST)?;
        let shift = Ratio::whole(moved(self.shift.small()?)?);
        Self::of_node(Strided { id, stride }).scaled(&self.scale, &shift).ok()
    }

    pub fn is_polynomial(&self) -> bool {
        self.polynomial().is_some()
    }

    pub fn is_variable(&self) -> bool {
        self.power_of_variable() == Some(1)
    }

    /// The numerator and denominator of its body, if that is a formula.
    pub(super) fn polynomials(&self) -> Option<[&Sparse; 2]> {
        match &self.body {
            Body::One => Some([&ONE; 2]),
            Body::Fraction(both) => Some([&both[0], &both[1]]),
            Body::Exponential(_) | Body::Node(_) => None,
        }
    }

    /// Whether x*f'/f is a short fraction, for its body f.
    pub(super) fn has_recurrence(&self) -> bool {
        match &self.body {
            Body::Fraction(both) => is_short_product(&both[0], &both[1]),
            Body::Exponential(exponential) => exponential.slope.polynomials().is_some(),
            Body::One | Body::Node(_) => false,
        }
    }

    /// Its body, if that is a polynomial.
    pub(super) fn polynomial(&self) -> Option<&Sparse> {
        self.polynomials().filter(|[_, bottom]| bottom.len() == 1).map(|[top, _]| top)
    }

    /// The greatest g for which its body is known to be a series in x^g; 0 for a constant.
    pub(super) fn stride(&self) -> i64 {
        match &self.body {
            Body::One => 0,
            Body::Fraction(both) => sparse::stride(&both[0]).gcd(&sparse::stride(&both[1])),
            Body::Exponential(it) => it.slope.whole_stride(),
            Body::Node(node) => node.stride,
        }
    }

    /// The same of the whole part, whose shift is an integer.
    pub(super) fn whole_stride(&self) -> i64 {
        self.stride().gcd(&self.shift.floor().clamped()).max(1)
    }

    pub(super) fn whole_shift(&self) -> Result<i64> {
        self.shift.small().ok_or_else(declined)
    }
}

fn is_near(power: &Ratio) -> bool {
    power.bits() <= FARTHEST.ilog2().into()
}

/// `None` unless it is a small integer.
#[inline]
pub(super) fn steps_between(from: &Ratio, to: &Ratio) -> Option<i64> {
    match (from.small(), to.small()) {
        (Some(from), Some(to)) => to.checked_sub(from),
        _ => (to - from).small(),
    }
}

impl Graph {
    /// A series with no other term than this constant one.
    pub fn constant(&mut self, constant: Coefficient) -> Result<Part> {
        if let Some(fraction) = constant.fraction() {
            return Part::ONE.scaled(fraction, &Ratio::ZERO);
        }
        let zeros = Operation::Sum(Box::new(Sum::new(Ratio::ZERO, 1)));
        Ok(Part::of_node(Strided { id: self.starting_with(zeros, vec![constant])?, stride: 1 }))
    }

    /// The node of its body.
    pub(super) fn node(&mut self, part: &Part) -> Result<Strided> {
        match &part.body {
            Body::Node(node) => Ok(*node),
            Body::Exponential(exponential) => {
                if let Some(node) = exponential.node.get() {
                    return Ok(*node);
                }
                let node = self.exponential_node(&exponential.slope)?;
                Ok(*exponential.node.get_or_init(|| node))
            }
            Body::One | Body::Fraction(_) => {
                let (stride, fraction) = (part.stride().max(1), part.polynomials());
                let fraction = fraction.ok_or_else(declined)?;
                let in_own_variable =
                    |it: &Sparse| Vec::from_iter(it.iter().map(|(e, c)| (e / stride, c.clone())));
                let key = [in_own_variable(fraction[0]), in_own_variable(fraction[1])];
                if let Some(&id) = self.fractions.get(&key) {
                    return Ok(Strided { id, stride });
                }
                let id =
                    self.add(Operation::Recurrence(Recurrence::filter(None, fraction, stride)), 0)?;
                self.fractions.insert(key, id);
                Ok(Strided { id, stride })
            }
        }
    }

    /// The same series, which then keeps its coefficients from one use to the next.
    pub fn stored(&mut self, part: &Part) -> Result<Part> {
        Ok(Part { body: Body::Node(self.node(part)?), ..part.clone() })
    }

    /// The same series, with a body whose constant term is not 0; and its first coefficient.
    pub(super) fn normalized(&mut self, part: &Part) -> Result<(Part, Coefficient)> {
        let (part, constant) = match &part.body {
            _ if part.is_zero() => return Err(declined()),
            Body::One | Body::Exponential(_) => (part.clone(), Coefficient::ONE),
            Body::Fraction(both) => {
                (part.clone(), Number::from(Ratio::new(&both[0][0].1, &both[1][0].1)?).into())
            }
            Body::Node(node) => {
                let valuation = self.valuation(node.id, LONGEST_SEARCH)? as i64;
                let power = Ratio::from(&Int::Small(valuation) * node.stride);
                let id = self.gathered(&[Part::of_node(*node)], &power, node.stride)?;
                let lowered = Part::of_node(Strided { id, ..*node });
                let constant = self.settled(id, 0)?.clone();
                (lowered.scaled(&part.scale, &(&part.shift + &power))?, constant)
            }
        };
        let first = constant.times(&part.scale)?;
        Ok((part, first))
    }

    /// Its first power, and the coefficient of that.
    pub fn first_term(&mut self, part: &Part) -> Result<(Ratio, Number)> {
        let (part, first) = self.normalized(part)?;
        Ok((part.shift, first.into_number()?))
    }

    /// No power below this one has a coefficient other than 0.
    pub fn lowest_power(&mut self, part: &Part) -> Ratio {
        let Body::Node(node) = part.body else { return part.shift.clone() };
        &part.shift + &(&Int::from(self.known_valuation(node.id)) * node.stride).into()
    }

    /// The coefficient of x^power in a part that is [stored](Self::stored), times `factorial`!.
    pub fn coefficient(
        &mut self,
        part: &Part,
        power: &Ratio,
        factorial: i64,
    ) -> Result<Coefficient> {
        let node = self.node(part)?;
        let distance = steps_between(&part.shift, power).ok_or_else(declined)?;
        if part.is_zero() || distance < 0 || distance % node.stride != 0 {
            return Ok(Coefficient::ZERO);
        }
        let index = distance / node.stride;
        let scaled = self.settled(node.id, index.index())?.times(&part.scale)?;
        if scaled.is(0) {
            return Ok(scaled);
        }
        Ok(match (factorial, self.basis.weight(index)) {
            (top, bottom) if top < bottom => scaled.over(&factorial_ratio(bottom, top)?)?,
            (top, bottom) => scaled.times(&factorial_ratio(top, bottom)?)?,
        })
    }

    /// As much of it as is known with no work: a polynomial whole, and otherwise its order.
    pub fn plain(&mut self, part: &Part, room: Room) -> Result<Series> {
        let Some(polynomial) = part.polynomial() else {
            let lowest = self.lowest_power(part);
            return Series::unknown(0, room).shifted(&lowest);
        };
        let mut sum = Series::unknown(EXACT, room.clone());
        for (exponent, coefficient) in polynomial {
            sum =
                sum.plus(&Series::monomial(coefficient.clone().into(), *exponent, room.clone()))?;
        }
        sum.scaled(&part.scale)?.shifted(&part.shift)
    }
}
