//! The values of a function on an interval, which may be wide.

use super::function::{Function, LARGE, Node, Operation};
use super::size::Size;
use super::{require, unproved};
use crate::failure::Result;
use crate::num::Int;
use crate::real::ball::Ball;
use crate::real::{Number, Precision, functions};

/// The elementary functions are loose on an interval with a larger radius.
const WIDE: Size = Size::power_of_two(-16);

impl Function {
    /// Encloses its values at all the members of x where it has one.
    pub(super) fn value(&self, x: &Number) -> Result<Number> {
        match self.node() {
            Node::Constant(value) => Ok(value.clone()),
            Node::Variable => Ok(x.clone()),
            Node::Sum(a, b) => a.value(x)?.plus(&b.value(x)?),
            Node::Product(a, b) => a.value(x)?.times(&b.value(x)?),
            Node::Power(base, exponent) => {
                power(&base.value(x)?, &exponent.value(x)?, self.precision)
            }
            Node::Apply(operation, inner) => {
                operation.on_interval(&inner.value(x)?, self.precision)
            }
            Node::Between(..) | Node::Alternation | Node::Running { .. } => Err(unproved()),
        }
    }
}

fn power(base: &Number, exponent: &Number, precision: Precision) -> Result<Number> {
    let of = |base: &Number| functions::power(base, exponent, precision);
    match (exponent, base.sign()) {
        (Number::Real(_), _) if is_wide(base) || is_wide(exponent) => {
            let log = Operation::Log.on_interval(base, precision)?;
            Operation::Exp.on_interval(&log.times(exponent)?, precision)
        }
        (_, Ok(_)) if is_wide(base) => monotonic(base, precision, of),
        (Number::Ratio(root), Err(_)) if root.sign().is_gt() => {
            Size::of(&of(&Size::of(base)?.number()?)?)?.around(&Number::ZERO, precision)
        }
        (Number::Int(times), Err(_)) if times.sign().is_gt() && !times.is_odd() => {
            hull(&Number::ZERO, &of(&Size::of(base)?.number()?)?, precision)
        }
        _ => of(base),
    }
}

impl Operation {
    fn on_interval(self, x: &Number, precision: Precision) -> Result<Number> {
        let wave = |steepness| {
            let change = Size::radius(x) * Size::whole(steepness);
            match change < Size::ONE {
                true => change.around(&self.value(&midpoint(x, precision)?, precision)?, precision),
                false => Size::ONE.around(&Number::ZERO, precision),
            }
        };
        match self {
            _ if !is_wide(x) => self.value(x, precision),
            // An interval that has only some members outside the domain is not undefined.
            Self::Log => {
                x.sign().and_then(|_| monotonic(x, precision, |x| self.value(x, precision)))
            }
            Self::Exp | Self::Arctan => monotonic(x, precision, |x| self.value(x, precision)),
            Self::Sin | Self::Cos => wave(1),
            Self::SinPi => wave(4),
            Self::Abs | Self::Floor | Self::Gamma | Self::Harmonic | Self::Large => {
                self.value(x, precision)
            }
        }
    }

    pub(super) fn value(self, x: &Number, precision: Precision) -> Result<Number> {
        match self {
            Self::Exp => functions::exp(x, precision),
            Self::Log => functions::log(x, precision),
            Self::Sin => functions::sin_cos(x, precision).map(|[sine, _]| sine),
            Self::Cos => functions::sin_cos(x, precision).map(|[_, cosine]| cosine),
            Self::SinPi => functions::sin_cos_of_pi_times(x, precision).map(|[sine, _]| sine),
            Self::Arctan => functions::arctan(x, precision),
            Self::Abs => x.abs(),
            Self::Floor => x.floor().map(Number::from),
            Self::Gamma => functions::gamma(x, precision),
            Self::Harmonic => Err(unproved()),
            Self::Large => require(x.compare(&Number::small(LARGE))?.is_ge()).map(|()| x.clone()),
        }
    }
}

fn is_wide(x: &Number) -> bool {
    Size::radius(x) > WIDE
}

fn monotonic(
    x: &Number,
    precision: Precision,
    f: impl Fn(&Number) -> Result<Number>,
) -> Result<Number> {
    let Ball { middle, radius, exponent, .. } = x.enclosed(precision)?;
    let at = |end| f(&Ball::new(end, Int::ZERO, exponent, precision).into());
    hull(&at(&middle - &radius)?, &at(&middle + &radius)?, precision)
}

/// An interval that holds both.
pub fn hull(a: &Number, b: &Number, precision: Precision) -> Result<Number> {
    let half = b.minus(a)?.over(&Number::small(2))?;
    Size::of(&half)?.around(&a.plus(&half)?, precision)
}

pub fn midpoint(x: &Number, precision: Precision) -> Result<Number> {
    let Ball { middle, exponent, .. } = x.enclosed(precision)?;
    Ok(Ball::new(middle, Int::ZERO, exponent, precision).into())
}
