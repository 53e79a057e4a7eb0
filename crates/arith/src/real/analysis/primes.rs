//! Sums of powers of the primes from N on, from the zeta function (H. Cohen, "High precision
//! computation of Hardy-Littlewood constants").
//!
//! Let Z(s) be the logarithm of zeta(s) without its Euler factors below N. Then the sum of p^-s is
//! that of mu(n)*Z(n*s)/n, and the sum of log(p)*p^-s is that of -mu(n)*Z'(n*s).

use std::collections::BTreeMap;

use super::frame::Frame;
use super::size::Size;
use super::tail::Powers;
use super::unproved;
use crate::failure::Result;
use crate::math::is_prime_u64;
use crate::num::Ratio;
use crate::real::{Number, Precision, functions};

/// Also gives what it leaves out.
pub fn sum(powers: &Powers, tolerance: Size, frame: &Frame) -> Result<(Number, Size)> {
    let has_log = powers.rows.len() > 1;
    // How much of Z, or of -Z', at each argument.
    let (mut weights, mut error) = (BTreeMap::<Ratio, Number>::new(), Size::ZERO);
    for (i, term) in powers.rows[usize::from(has_log)].iter().enumerate() {
        let s = powers.power_at(i)?.negated()?;
        let factor = term.times(&functions::power(&frame.n(), &s, frame.precision)?)?;
        for n in 1.. {
            let argument = s.times(&Number::small(n))?;
            let left_out = Size::of(&factor)? * bound(&argument, frame)?;
            if left_out * Size::whole(4 * frame.length as i64) <= tolerance {
                error = error + left_out;
                break;
            }
            let weight = factor.times(&Number::small(moebius(n)))?;
            let weight = weight.over(&Number::small(if has_log { 1 } else { n }))?;
            let total = weights.entry(argument.rational().ok_or_else(unproved)?);
            let total = total.or_insert(Number::ZERO);
            *total = total.plus(&weight)?;
        }
    }
    // Z is found as a difference of numbers near 1, so a large weight needs more bits.
    let most = weights.values().map(Size::of).sum::<Result<Size>>()?;
    let bits = (most.bits() - tolerance.bits()).max(0) as u64 + 32;
    let precision = frame.precision.at_least(bits)?;
    let zeta =
        Zeta::new(has_log, Frame::new(frame.start, 2 * frame.length, precision, frame.budget)?)?;
    let mut total = Number::ZERO;
    for (s, weight) in weights.into_iter().filter(|(_, weight)| !weight.is(0)) {
        total = total.plus(&zeta.at(&s.into())?.times(&weight)?)?;
    }
    Ok((total, error))
}

/// Bounds Z and Z' at s, 2s, 3s, ... together, by twice the sum of log(k)*k^-s from N on.
fn bound(s: &Number, frame: &Frame) -> Result<Size> {
    let (log, inverse) = (&frame.rough_logs[0], Size::of_inverse(&s.minus(&Number::ONE)?)?);
    let count = Size::ONE + Size::whole(frame.start) * inverse;
    Ok(Size::whole(2)
        * Size::exp_of(&s.times(log)?.negated()?)?
        * (Size::of(log)? + inverse)
        * count)
}

fn moebius(n: i64) -> i64 {
    let divisors = (2..=n).filter(|&p| n % p == 0 && is_prime_u64(p as u64));
    divisors.map(|p| if n % (p * p) == 0 { 0 } else { -1 }).product()
}

struct Zeta<'a> {
    frame: Frame<'a>,
    /// log(k) for k from 1 up to N, if the derivative is wanted.
    logs: Option<Vec<Number>>,
}

impl<'a> Zeta<'a> {
    fn new(has_log: bool, frame: Frame<'a>) -> Result<Self> {
        let log = |k| functions::log(&Number::small(k), frame.precision);
        let logs = has_log.then(|| (1..frame.start).map(log).collect()).transpose()?;
        Ok(Self { frame, logs })
    }

    /// Z(s), or -Z'(s).
    fn at(&self, s: &Number) -> Result<Number> {
        let (frame, Precision(bits)) = (&self.frame, self.frame.precision);
        let power = |k: i64| {
            frame.budget.check()?;
            frame.inexact(&functions::power(&Number::small(k), s, frame.precision)?)?.inverse()
        };
        let powers = (1..frame.start).map(power).collect::<Result<Vec<_>>>()?;
        let tail = |logs| {
            let tail = Powers::new(vec![power(frame.start)?], s.negated()?, logs);
            let (value, error) = tail.sum(Size::power_of_two(-(bits as i64)), frame)?;
            error.around(&value, frame.precision)
        };
        let zeta = powers.iter().try_fold(tail(0)?, |sum, power| sum.plus(power))?;
        let Some(logs) = &self.logs else {
            let mut primes = (1..).zip(&powers).filter(|&(k, _)| is_prime_u64(k));
            let rest =
                primes.try_fold(zeta, |rest, (_, it)| rest.times(&Number::ONE.minus(it)?))?;
            return functions::log(&rest, frame.precision);
        };
        let (mut slope, mut of_primes) = (tail(1)?, Number::ZERO);
        for (k, (power, log)) in (1..).zip(powers.iter().zip(logs)) {
            let term = power.times(log)?;
            slope = slope.plus(&term)?;
            if is_prime_u64(k) {
                of_primes = of_primes.plus(&term.over(&Number::ONE.minus(power)?)?)?;
            }
        }
        slope.over(&zeta)?.minus(&of_primes)
    }
}
