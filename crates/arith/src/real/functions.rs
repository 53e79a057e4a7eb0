//! Functions of a real number. Each gives an exact value where it knows one.

use std::cmp::Ordering;

use super::ball::{Ball, Precision};
use super::surd::Surd;
use super::{Number, constants, special};
use crate::failure::{Failure, Result};
use crate::math::arithmetic::valuation;
use crate::math::combinatorics::{factorial, falling};
use crate::num::{Int, Ratio, ToIndex};

/// A root of higher degree is quicker by its logarithm.
const HIGHEST_ROOT: i64 = 12;

pub fn pi(precision: Precision) -> Result<Number> {
    constants::pi(precision).map(Number::from)
}

pub fn euler_gamma(precision: Precision) -> Result<Number> {
    special::euler_gamma(precision).map(Number::from)
}

pub fn sqrt(x: &Number, precision: Precision) -> Result<Number> {
    if x.is(0) {
        return Ok(Number::ZERO);
    }
    if let Some(surd) = x.rational().and_then(|ratio| Surd::sqrt(&ratio, precision)) {
        return Ok(surd.into());
    }
    Ok(positive(x, "a square root", precision)?.root(2).into())
}

pub fn power(base: &Number, exponent: &Number, precision: Precision) -> Result<Number> {
    match exponent {
        Number::Int(exponent) => return base.pow(exponent),
        _ if base.is(1) || base.is(0) && exponent.sign()?.is_gt() => return Ok(base.clone()),
        Number::Ratio(ratio) if ratio.denominator().is(2) => {
            return sqrt(base, precision)?.pow(ratio.numerator());
        }
        Number::Ratio(ratio) => {
            // An even degree leaves a square root, which is exact too.
            let degree = ratio.denominator().to_u64().and_then(|degree| u32::try_from(degree).ok());
            let degree = degree.map(|degree| if degree % 2 == 0 { degree / 2 } else { degree });
            let radicand = base.rational().filter(|base| base.sign().is_gt());
            if let Some((radicand, degree)) = radicand.zip(degree)
                && let Some(root) = radicand.exact_root(degree)
            {
                let rest = exponent.times(&Number::small(degree.into()))?;
                return power(&root.into(), &rest, precision);
            }
            if let &Int::Small(degree @ ..=HIGHEST_ROOT) = ratio.denominator() {
                let root = positive(base, "a fractional power", precision)?.root(degree as u32);
                return Number::from(root).pow(ratio.numerator());
            }
        }
        Number::Surd(_) | Number::Real(_) => {}
    }
    let logarithm = positive(base, "a fractional power", precision)?.log()?;
    exp(&exponent.times(&logarithm.into())?, precision)
}

pub fn exp(x: &Number, precision: Precision) -> Result<Number> {
    if x.is(0) { Ok(Number::ONE) } else { Ok(x.enclosed(precision)?.exp()?.into()) }
}

pub fn log(x: &Number, precision: Precision) -> Result<Number> {
    if x.is(1) {
        Ok(Number::ZERO)
    } else {
        Ok(positive(x, "a logarithm", precision)?.log()?.into())
    }
}

pub fn log_to_base(base: &Number, x: &Number, precision: Precision) -> Result<Number> {
    if let Some(exact) =
        base.rational().zip(x.rational()).and_then(|(base, x)| exact_log(&base, &x))
    {
        return Ok(exact.into());
    }
    let near = log(x, precision)?.over(&log(base, precision)?)?;
    let has_root = [base, x].iter().any(|it| matches!(it, Number::Surd(_)));
    let is_exact = [base, x].iter().all(|it| !matches!(it, Number::Real(_)));
    // Among square roots, only a whole power of the base or of its root is looked for.
    if has_root
        && is_exact
        && let Number::Real(_) = near
    {
        let halves = nearby_integer(&near.times(&Number::small(2))?)?;
        if halves.bits() < 16 && base.pow(&halves)?.minus(&x.times(x)?)?.is(0) {
            return Number::from(halves).over(&Number::small(2));
        }
    }
    Ok(near)
}

/// An integer that is next to x, and is x if that is one.
fn nearby_integer(x: &Number) -> Result<Int> {
    // Unlike a half, this is no value at which an exact number is likely to lie.
    x.plus(&Ratio::new(&Int::Small(37), &Int::Small(79))?.into())?.floor()
}

/// `angle/Pi` exactly, if it is a simple fraction. `holds` confirms the angle from its exact sine and
/// cosine.
pub fn exact_multiple_of_pi(
    angle: &Number,
    holds: impl Fn([Number; 2]) -> Result<bool>,
    precision: Precision,
) -> Result<Option<Number>> {
    let sixtieths = nearby_integer(&angle.times(&Number::small(60))?.over(&pi(precision)?)?)?;
    let turns = Number::from(sixtieths).over(&Number::small(60))?;
    Ok(holds(sin_cos_of_pi_times(&turns, precision)?)?.then_some(turns))
}

/// The fraction r with base^r = x, if there is one.
fn exact_log(base: &Ratio, x: &Ratio) -> Option<Ratio> {
    /// Euclid's algorithm on the exponents, for integers above 1.
    fn of_integers(base: &Int, x: &Int) -> Option<Ratio> {
        if x < base {
            return of_integers(x, base)?.inverse().ok();
        }
        match valuation(x, base) {
            (0, _) => None,
            (times, Int::Small(1)) => Some(Int::from(times).into()),
            (times, left) => Some(&Ratio::from(Int::from(times)) + &of_integers(base, &left)?),
        }
    }
    let above_one = |ratio: &Ratio| match (ratio.sign(), ratio.cmp(&Ratio::ONE)) {
        (Ordering::Greater, Ordering::Greater) => Some((ratio.clone(), 1)),
        (Ordering::Greater, Ordering::Less) => Some((ratio.inverse().ok()?, -1)),
        _ => None,
    };
    let ((base, base_sign), (x, x_sign)) = (above_one(base)?, above_one(x)?);
    let exponent = of_integers(base.numerator(), x.numerator())?;
    let denominators_agree = match (base.denominator(), x.denominator()) {
        (Int::Small(1), other) | (other, Int::Small(1)) => other.is(1),
        (base, x) => of_integers(base, x)? == exponent,
    };
    denominators_agree.then(|| &exponent * &Ratio::whole(base_sign * x_sign))
}

/// The sine and the cosine.
pub fn sin_cos(x: &Number, precision: Precision) -> Result<[Number; 2]> {
    if x.is(0) {
        return Ok([Number::ZERO, Number::ONE]);
    }
    Ok(x.enclosed(precision)?.sin_cos()?.map(Number::from))
}

/// The sine and the cosine of `turns` times Pi: exact at the multiples of 15 and of 18 degrees
/// where square roots suffice.
pub fn sin_cos_of_pi_times(turns: &Number, precision: Precision) -> Result<[Number; 2]> {
    let sine = |turns: &Number| {
        let sixtieths = turns.times(&Number::small(60))?;
        let Number::Int(sixtieths) = sixtieths else { return Ok(None) };
        let angle = sixtieths.modulo(&Int::Small(120)).clamped();
        // Four times the sine is a sum of these signed roots.
        let roots: &[i64] = match (angle % 60).min(60 - angle % 60) {
            0 => &[],
            5 => &[6, -2],
            6 => &[5, -1],
            10 => &[4],
            15 => &[8],
            18 => &[5, 1],
            20 => &[12],
            25 => &[6, 2],
            30 => &[16],
            _ => return Ok(None),
        };
        let sum = roots.iter().try_fold(Number::ZERO, |sum, root| {
            sum.plus(
                &sqrt(&Number::small(root.abs()), precision)?
                    .times(&Number::small(root.signum()))?,
            )
        });
        sum?.over(&Number::small(if angle < 60 { 4 } else { -4 })).map(Some)
    };
    match [sine(turns)?, sine(&turns.plus(&Ratio::HALF.into())?)?] {
        [Some(sine), Some(cosine)] => Ok([sine, cosine]),
        [exact_sine, exact_cosine] => {
            let [sine, cosine] = sin_cos(&turns.times(&pi(precision)?)?, precision)?;
            Ok([exact_sine.unwrap_or(sine), exact_cosine.unwrap_or(cosine)])
        }
    }
}

pub fn arctan(x: &Number, precision: Precision) -> Result<Number> {
    if x.is(0) { Ok(Number::ZERO) } else { Ok(x.enclosed(precision)?.arctan()?.into()) }
}

pub fn gamma(x: &Number, precision: Precision) -> Result<Number> {
    let Some(x) = x.rational() else { return gamma_of_irrational(x, precision) };
    if let Some(n) = x.integer() {
        let below = u64::try_from((n - 1).clamped());
        return Ok(factorial(
            below.map_err(|_| Failure::undefined(format!("Gamma has a pole at {n:#}")))?,
            1,
        )?
        .into());
    }
    let steps = &x.floor() - 1;
    let reduced = &x - &steps.clone().into();
    let count = steps.clamped().unsigned_abs();
    let factor = match steps.is_negative() {
        true => falling(&(&reduced - &Ratio::ONE), count)?.inverse()?,
        false => falling(&(&x - &Ratio::ONE), count)?,
    };
    Number::from(special::gamma(&reduced, precision)?).times(&factor.into())
}

fn gamma_of_irrational(x: &Number, precision: Precision) -> Result<Number> {
    const MOST_STEPS: i64 = 10_000;
    let (x, steps) = (Number::from(x.enclosed(precision)?), nearby_integer(x)?.clamped());
    if steps.abs_diff(0) > MOST_STEPS.unsigned_abs() {
        return Err(Failure::limit("Gamma of an irrational number is computed only up to 10000"));
    }
    let reduced = x.minus(&Number::small(steps - 2))?;
    let factors = |from: &Number, count: i64| {
        (0..count).try_fold(Number::ONE, |product, i| product.times(&from.plus(&Number::small(i))?))
    };
    let value = Number::from(special::gamma_of_interval(&reduced.enclosed(precision)?, precision)?);
    value.times(&factors(&reduced, steps - 2)?)?.over(&factors(&x, 2 - steps)?)
}

/// The arithmetic-geometric mean.
pub fn agm(a: &Number, b: &Number, precision: Precision) -> Result<Number> {
    if a.is(0) || b.is(0) || a.minus(b)?.is(0) {
        return Ok(if b.is(0) { b } else { a }.clone());
    }
    let mean = |x| positive(x, "the AGM", precision).map_err(Failure::inconclusive);
    Ok(mean(a)?.agm(&mean(b)?)?.into())
}

pub fn zeta(s: &Number, precision: Precision) -> Result<Number> {
    if s.is(1) {
        return Err(Failure::undefined("zeta has a pole at 1"));
    }
    if s.sign()?.is_le() {
        // The functional equation.
        let (mirror, pi) = (Number::ONE.minus(s)?, pi(precision)?);
        let [sine, _] = sin_cos_of_pi_times(&s.over(&Number::small(2))?, precision)?;
        let factor = power(&pi.plus(&pi)?, s, precision)?.over(&pi)?.times(&sine)?;
        return factor.times(&gamma(&mirror, precision)?)?.times(&zeta(&mirror, precision)?);
    }
    if s.is(3) {
        return super::zeta::apery(precision).map(Number::from);
    }
    let mut known = Vec::new();
    super::zeta::zeta(&mut |k| whole_to_power(k, s, precision, &mut known), precision)
        .map(Number::from)
}

/// k^s. The first powers are kept in `known`, so that of those only the primes need a logarithm.
fn whole_to_power(k: i64, s: &Number, precision: Precision, known: &mut Vec<Ball>) -> Result<Ball> {
    const MOST_KEPT: usize = 4096;
    if let Number::Int(s) = s {
        return Number::from(Ball::of_int(&Int::Small(k), precision)).pow(s)?.enclosed(precision);
    }
    let kept = |k: i64| known.get((k - 1).index());
    let factors = (2..=k.isqrt()).filter(|d| k % d == 0).find_map(|d| kept(d).zip(kept(k / d)));
    let value = match factors {
        Some((a, b)) => a.times(b)?,
        None => power(&Number::small(k), s, precision)?.enclosed(precision)?,
    };
    if known.len() < MOST_KEPT && known.len() + 1 == k.index() {
        known.push(value.clone());
    }
    Ok(value)
}

fn positive(x: &Number, operation: &str, precision: Precision) -> Result<Ball> {
    if x.sign()?.is_le() {
        return Err(Failure::undefined(format!("{operation} of {x} is not a real number")));
    }
    // The exact value is positive, but cancellation may have left its interval across 0.
    let ball = x.enclosed(precision)?;
    ball.sign().map(|_| ball)
}
