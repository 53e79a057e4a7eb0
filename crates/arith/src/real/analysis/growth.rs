//! Expands a function. What grows past every scale, as 2^(2^k) does, gets only a lower bound.

use std::cmp::Ordering;

use super::expansion::{Expansion, Part};
use super::frame::{FIRST_START, Frame};
use super::function::{Function, LARGE, Node, Operation};
use super::model::Model;
use super::scale::Scale;
use super::size::Size;
use super::stirling::Line;
use super::{require, tried, unproved};
use crate::failure::{Failure, Result};
use crate::real::{Number, functions};

/// A running product is bounded only after its factors up to N are multiplied out.
const LONGEST_PRODUCT: i64 = 10_000;

/// A lower bound on an exponent is cut down to this many bits, which is plenty.
const STEEPEST: i64 = 40;

#[derive(Clone)]
enum Growth {
    Known(Expansion),
    Huge(Floor),
}

/// The size of a function is at least `1/(inverse*scale(k))`.
#[derive(Clone)]
struct Floor {
    inverse: Size,
    scale: Scale,
    sign: Option<Ordering>,
}

use Growth::{Huge, Known};

impl Floor {
    fn reciprocal(&self, frame: &Frame) -> Result<Expansion> {
        Expansion::of(self.scale.clone(), Model::unknown(self.inverse, 0), frame)
    }

    /// A c for which the size is at least c times `shape`.
    fn in_units(&self, shape: &Scale, frame: &Frame) -> Result<Number> {
        let ratio = self.scale.times(shape)?;
        require(ratio.decay(frame)?.sign().is_ge())?;
        let inverse = (self.inverse * ratio.size(frame)?).max(Size::power_of_two(-STEEPEST));
        inverse.number()?.inverse()
    }

    /// A floor for the exponential of the size.
    fn exp(&self, frame: &Frame) -> Result<Self> {
        let factor = |degree, logs| {
            tried(self.in_units(&Scale::plain(degree, logs), frame).and_then(|c| c.negated()))
        };
        let scale = if let Some(tower) = factor(1, 1)? {
            Scale { tower, ..Scale::ONE }
        } else if let Some(growth) = factor(1, 0)? {
            Scale { growth, ..Scale::ONE }
        } else {
            Scale { power: factor(0, 1)?.ok_or_else(unproved)?, ..Scale::ONE }
        };
        Ok(Self { inverse: Size::ONE, scale, sign: Some(Ordering::Greater) })
    }
}

impl Growth {
    fn known(self) -> Result<Expansion> {
        if let Known(expansion) = self { Ok(expansion) } else { Err(unproved()) }
    }

    fn floor(&self, frame: &Frame) -> Result<Floor> {
        let part: Part = match self {
            Huge(floor) => return Ok(floor.clone()),
            Known(expansion) => expansion.leading(frame)?,
        };
        let scale = Scale { alternates: false, ..part.scale.inverse()? };
        Ok(Floor { inverse: part.model.size_of_inverse()?, scale, sign: part.sign()? })
    }

    fn positive_floor(&self, frame: &Frame) -> Result<Floor> {
        let floor = self.floor(frame)?;
        require(floor.sign == Some(Ordering::Greater)).map(|()| floor)
    }

    fn plus(self, other: Self, frame: &Frame) -> Result<Self> {
        match (self, other) {
            (Known(a), Known(b)) => a.plus(&b, frame).map(Known),
            (Huge(a), Huge(b)) => require(a.sign.is_some() && a.sign == b.sign).map(|()| Huge(a)),
            (Huge(floor), Known(rest)) | (Known(rest), Huge(floor)) => {
                let share = rest.times(&floor.reciprocal(frame)?, frame)?;
                let loss = share.in_units(&Scale::ONE, frame)?.size()?.geometric()?;
                Ok(Huge(Floor { inverse: floor.inverse * loss, ..floor }))
            }
        }
    }

    fn times(self, other: Self, frame: &Frame) -> Result<Self> {
        if let (Known(a), Known(b)) = (&self, &other) {
            return a.times(b, frame).map(Known);
        }
        let (a, b) = (self.floor(frame)?, other.floor(frame)?);
        let sign = a.sign.zip(b.sign).map(|(a, b)| if b.is_lt() { a.reverse() } else { a });
        Ok(Huge(Floor { inverse: a.inverse * b.inverse, scale: a.scale.times(&b.scale)?, sign }))
    }

    fn pow(self, exponent: &Number, frame: &Frame) -> Result<Self> {
        let floor = match self {
            Known(base) => return base.pow(exponent, frame).map(Known),
            Huge(floor) => floor,
        };
        let is_positive = floor.sign == Some(Ordering::Greater);
        require(is_positive || matches!(exponent, Number::Int(_)))?;
        let (times, precision) = (exponent.abs()?, frame.precision);
        let power = Floor {
            inverse: Size::of(&functions::power(&floor.inverse.number()?, &times, precision)?)?,
            scale: floor.scale.pow(&times, precision)?,
            sign: floor.sign.filter(|_| is_positive),
        };
        if exponent.sign()?.is_gt() { Ok(Huge(power)) } else { power.reciprocal(frame).map(Known) }
    }

    fn exp(self, frame: &Frame) -> Result<Self> {
        if let Known(exponent) = &self
            && let Some(power) = tried(exponent.exp(frame))?
        {
            return Ok(Known(power));
        }
        let floor = self.floor(frame)?;
        let power = floor.exp(frame)?;
        match floor.sign.ok_or_else(unproved)?.is_gt() {
            true => Ok(Huge(power)),
            false => power.reciprocal(frame).map(Known),
        }
    }

    fn require_large(&self, frame: &Frame) -> Result<()> {
        let least = self.positive_floor(frame)?.in_units(&Scale::ONE, frame)?;
        require(least.compare(&Number::small(LARGE))?.is_ge())
    }
}

impl Function {
    pub(super) fn expansion(&self, frame: &Frame) -> Result<Expansion> {
        self.growth(frame)?.known()
    }

    /// Whether it is proved to have no zero from N on, which it has not if it is undefined there.
    pub(super) fn has_no_zero(&self, frame: &Frame) -> Result<bool> {
        match self.growth(frame).and_then(|growth| growth.floor(frame)) {
            Err(Failure::Undefined(_)) => Ok(true),
            floor => Ok(tried(floor)?.is_some()),
        }
    }

    fn growth(&self, frame: &Frame) -> Result<Growth> {
        frame.budget.check()?;
        let monomial = |scale| Expansion::monomial(Number::ONE, scale, frame).map(Known);
        match self.node() {
            Node::Constant(value) => Expansion::constant(value.clone(), frame).map(Known),
            Node::Variable => monomial(Scale::plain(1, 0)),
            Node::Alternation => monomial(Scale { alternates: true, ..Scale::ONE }),
            Node::Between(low, high) => Expansion::between(low, high, frame).map(Known),
            Node::Sum(a, b) => a.growth(frame)?.plus(b.growth(frame)?, frame),
            Node::Product(a, b) => a.growth(frame)?.times(b.growth(frame)?, frame),
            Node::Power(base, exponent) => base.power_growth(exponent, frame),
            Node::Apply(operation, x) => x.growth_under(*operation, frame),
            Node::Running { factor, first, last } => {
                factor.product_bound(*first, last, frame).map(Known)
            }
        }
    }

    fn power_growth(&self, exponent: &Self, frame: &Frame) -> Result<Growth> {
        match (self.as_constant(), exponent.as_constant(), exponent.polynomial().as_deref()) {
            (_, Some(exponent), _) => self.growth(frame)?.pow(exponent, frame),
            (Some(base), ..) if base.is(0) => {
                exponent.growth(frame)?.positive_floor(frame).map(|_| Known(Expansion::default()))
            }
            (Some(base), _, Some([b, a])) if base.sign()?.is_gt() => {
                let [factor, rate] = [b, a].map(|it| functions::power(base, it, frame.precision));
                Expansion::monomial(factor?, Scale { rate: rate?, ..Scale::ONE }, frame).map(Known)
            }
            _ => exponent.times(&self.apply(Operation::Log)?)?.growth(frame)?.exp(frame),
        }
    }

    fn growth_under(&self, operation: Operation, frame: &Frame) -> Result<Growth> {
        let (x, precision) = (self.growth(frame)?, frame.precision);
        let between =
            |low, high| Expansion::between(&Number::small(low), &Number::small(high), frame);
        // A wave that cannot be followed is still bounded.
        let wave = |unit: Number, of_constant: fn(&Number, _) -> _, which: usize| {
            let waves = x
                .clone()
                .known()
                .and_then(|x| x.sin_cos(&unit, |constant| of_constant(constant, precision), frame));
            tried(waves)?.map_or_else(|| between(-1, 1), |waves| Ok(waves[which].clone()))
        };
        let polynomial = self.polynomial();
        let line = match polynomial.as_deref() {
            Some([b, a]) => Some(Line { a, b }),
            _ => None,
        };
        Ok(Known(match operation {
            Operation::Exp => return x.exp(frame),
            Operation::Log => x.known()?.log(frame)?,
            Operation::Sin => wave(Number::ONE, functions::sin_cos, 0)?,
            Operation::Cos => wave(Number::ONE, functions::sin_cos, 1)?,
            Operation::SinPi => wave(functions::pi(precision)?, functions::sin_cos_of_pi_times, 0)?,
            Operation::Arctan => x.known()?.arctan(frame)?,
            Operation::Abs => match tried(x.floor(frame))?.and_then(|floor| floor.sign) {
                Some(sign) => return x.times(self.small(sign as i64).growth(frame)?, frame),
                None => x.known()?.times(&between(-1, 1)?, frame)?,
            },
            Operation::Floor => return x.plus(Known(between(-1, 0)?), frame),
            Operation::Gamma => match line {
                Some(line) => line.gamma(frame)?,
                // From 11 on, Gamma(x) is above e^x.
                None => {
                    x.require_large(frame)?;
                    return x.floor(frame)?.exp(frame).map(Huge);
                }
            },
            Operation::Harmonic => line.ok_or_else(unproved)?.harmonic(frame)?,
            Operation::Large => return x.require_large(frame).map(|()| x),
        }))
    }

    /// Bounds the product of its values from `first` to `last`, which is a*k + b: past those at N,
    /// each step of k brings a more factors, none larger than a bound that holds for all.
    fn product_bound(&self, first: i64, last: &Self, frame: &Frame) -> Result<Expansion> {
        let line = last.polynomial();
        let Some([_, a @ Number::Int(_)]) = line.as_deref() else { return Err(unproved()) };
        let reached = last.value(&frame.n())?.floor()?.clamped();
        require(a.sign()?.is_gt() && reached >= FIRST_START.max(first))?;
        require(reached < LONGEST_PRODUCT && first > -LONGEST_PRODUCT)?;
        let later = Frame::rough(reached + 1, frame.budget)?;
        let factor = self.on_class(1, 0)?.expansion(&later)?.in_units(&Scale::ONE, &later)?;
        let factor = factor.size()?.max(Size::power_of_two(-STEEPEST)).number()?;
        let scale = Scale { rate: functions::power(&factor, a, later.precision)?, ..Scale::ONE };
        let size = (first..=reached).try_fold(scale.inverse()?.size(frame)?, |size, i| {
            frame.budget.check()?;
            Ok(size * Size::of(&self.value(&Number::small(i))?)?)
        });
        Expansion::of(scale, Model::unknown(size?, 0), frame)
    }
}
