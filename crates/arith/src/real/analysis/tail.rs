//! The sum or the integral of an expansion from N on, and the search for an N that is far enough.

use std::ops::RangeInclusive;

use super::expansion::{Expansion, Part};
use super::frame::Frame;
use super::model::Model;
use super::size::Size;
use super::{primes, require, tried, unproved};
use crate::failure::{Failure, Result};
use crate::num::{Budget, Int, Ratio, ToIndex};
use crate::real::{Number, Precision, functions};

/// The furthest N, and so the most terms that are added up.
pub const FURTHEST_START: i64 = 1_000_000;

/// The cost of a long model is cubic in the bits. These are 2000 digits, and some to spare.
const MOST_BITS: u64 = 8192;

/// How often a long model is tried, each time with four times the N.
const MOST_TRIES: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Over {
    Integers,
    Primes,
    Reals,
}

pub struct Tail {
    pub value: Number,
    /// What the method leaves out. Rounding is in the value.
    pub error: Size,
    /// Whether it has powers of k, of which a longer model would give more.
    is_slow: bool,
}

impl Tail {
    pub fn of(expansion: &Expansion, over: Over, tolerance: Size, frame: &Frame) -> Result<Self> {
        let mut tail = Self { value: Number::ZERO, error: Size::ZERO, is_slow: false };
        for part in &expansion.0 {
            let Some(powers) = Powers::of(part, over, frame)? else {
                tail.error = tail.error + bound(part, frame)?;
                continue;
            };
            let (value, error) = match over {
                Over::Integers => powers.sum(tolerance, frame)?,
                Over::Primes if frame.is_rough() => (Number::ZERO, bound(part, frame)?),
                Over::Primes => primes::sum(&powers, tolerance, frame)?,
                Over::Reals => (powers.integral(frame)?, Size::ZERO),
            };
            let model = Model::unknown(part.model.error, part.model.order);
            let left_out = bound(&Part { scale: part.scale.clone(), model }, frame)?;
            tail.value = tail.value.plus(&value)?;
            (tail.error, tail.is_slow) = (tail.error + error + left_out, true);
        }
        Ok(tail)
    }

    /// An N whose tail is known to within the tolerance, and that tail. A long model is tried from
    /// `long_from` on, which is at least 64.
    pub fn settled(
        starts: RangeInclusive<i64>,
        long_from: i64,
        tolerance: Size,
        precision: Precision,
        budget: &Budget,
        tail: impl Fn(&Frame) -> Result<Self>,
    ) -> Result<(i64, Number)> {
        let (bits, (mut start, furthest)) = (precision.0, starts.into_inner());
        let (mut far_enough, mut tries) = (long_from, 0);
        while start <= furthest && tries < MOST_TRIES {
            let rough = tried(tail(&Frame::rough(start, budget)?))?;
            let is_slow = rough.as_ref().is_some_and(|rough| rough.is_slow);
            let mut found = rough.filter(|it| it.error + Size::radius(&it.value) <= tolerance);
            if found.is_none() && is_slow && start >= far_enough {
                // Each term gains the bits of N, less a few for the constants of the function.
                let length = bits / u64::from(start.ilog2() - 3) + 16;
                let frame = Frame::new(start, length.index(), within_limit(precision)?, budget)?;
                found = tried(tail(&frame))?.filter(|it| it.error <= tolerance);
                (far_enough, tries) = (4 * start, tries + 1);
            }
            if let Some(Self { value, error, .. }) = found {
                return Ok((start, error.around(&value, precision)?));
            }
            start = if is_slow {
                far_enough.clamp(start + 1, 2 * start)
            } else {
                start + start / 8 + 1
            };
        }
        Err(Failure::limit("it converges too slowly for the bounds that seqgen can prove"))
    }
}

pub fn within_limit(precision: Precision) -> Result<Precision> {
    if precision.0 <= MOST_BITS {
        return Ok(precision);
    }
    Err(Failure::limit(
        "an integral, or a sum or product that converges like a power, is limited to 2000 digits",
    )
    .with_help("if fewer were asked for, the value may be a fraction, which no interval can show"))
}

/// Bounds the sum and the integral of the part's size. That of (N/k)^e is at most 1 + N/(e - 1).
fn bound(Part { scale, model }: &Part, frame: &Frame) -> Result<Size> {
    let size = model.size()?;
    if size.is_zero() {
        return Ok(size);
    }
    let order = if model.terms.is_empty() { model.order as i64 } else { 0 };
    let excess = &scale.decay(frame)? + &Ratio::whole(order - 1);
    require(excess.sign().is_gt())?;
    let count = Size::ONE + Size::whole(frame.start) * Size::of_inverse(&excess.into())?;
    Ok(size * scale.size(frame)? * count)
}

/// The sum of `rows[l][i] * log(k)^l * (k/N)^(power - i)`, perhaps times (-1)^k.
pub struct Powers {
    pub rows: Vec<Vec<Number>>,
    pub power: Number,
    alternates: bool,
}

impl Powers {
    /// `terms` are those with log(k)^logs.
    pub fn new(terms: Vec<Number>, power: Number, logs: usize) -> Self {
        let mut rows = vec![vec![Number::ZERO; terms.len()]; logs];
        rows.push(terms);
        Self { rows, power, alternates: false }
    }

    /// The polynomial of a part, if its tail has a closed form. It fails if that diverges.
    fn of(Part { scale, model }: &Part, over: Over, frame: &Frame) -> Result<Option<Self>> {
        let most_logs = if over == Over::Primes { 1 } else { 20 };
        let logs = (0..=most_logs).find(|&logs| scale.logs.is(logs));
        let has_method = !scale.alternates || over == Over::Integers;
        let Some(logs) = logs.filter(|_| has_method && scale.is_slow() && !model.terms.is_empty())
        else {
            return Ok(None);
        };
        require(scale.power.compare(&Number::small(i64::from(scale.alternates) - 1))?.is_lt())?;
        let unit = frame.inexact(&functions::power(&frame.n(), &scale.power, frame.precision)?)?;
        let terms = model.terms.iter().map(|term| term.times(&unit)).collect::<Result<_>>()?;
        let powers = Self::new(terms, scale.power.clone(), logs.index());
        Ok(Some(Self { alternates: scale.alternates, ..powers }))
    }

    pub fn power_at(&self, i: usize) -> Result<Number> {
        self.power.minus(&Int::from(i).into())
    }

    fn log(&self, frame: &Frame) -> Result<Number> {
        if self.rows.len() > 1 {
            functions::log(&frame.n(), frame.precision)
        } else {
            Ok(Number::ONE)
        }
    }

    /// By parts: with I(l) for the integral of `log(k)^l*(k/N)^p`, that is
    /// `-(N*log(N)^l + l*I(l - 1))/(p + 1)`.
    fn integral(&self, frame: &Frame) -> Result<Number> {
        let (log, mut total) = (self.log(frame)?, Number::ZERO);
        for i in 0..self.rows[0].len() {
            let divisor = Number::small(-1).minus(&self.power_at(i)?)?;
            let (mut boundary, mut integral) = (frame.inexact(&frame.n())?, Number::ZERO);
            for (l, row) in (0..).zip(&self.rows) {
                integral = boundary.plus(&integral.times(&Number::small(l))?)?.over(&divisor)?;
                total = total.plus(&row[i].times(&integral)?)?;
                boundary = boundary.times(&log)?;
            }
        }
        Ok(total)
    }

    /// By the Euler-Maclaurin formula. After j of its terms, the error is at most |B(2j)|/(2j)! times
    /// the integral of the size of the derivative of order 2j. An alternating sum is twice that in
    /// steps of 2 less that in steps of 1, which multiplies the j-th term by 4^j - 1.
    pub fn sum(mut self, tolerance: Size, frame: &Frame) -> Result<(Number, Size)> {
        let log = self.log(frame)?;
        let mut total = self.at_start(&log)?.over(&Number::small(2))?;
        if !self.alternates {
            total = total.plus(&self.integral(frame)?)?;
        }
        let (mut weight, mut error) = (frame.inexact(&frame.n())?, None);
        for (j, bernoulli) in (1..).zip(frame.bernoulli()?) {
            frame.budget.check()?;
            // N/((2j)!*N^(2j)), for `differentiate` leaves out the division by N.
            let divisor =
                &Int::Small(2 * j * (2 * j - 1)) * &(&Int::Small(frame.start) * frame.start);
            weight = weight.over(&divisor.into())?;
            let excess = Int::Small(4).pow(&Int::Small(if self.alternates { j } else { 0 }))?;
            let times = if self.alternates { &excess - 1 } else { Int::ONE };
            let factor = weight.times(bernoulli)?;
            self.differentiate()?;
            total = total.minus(&self.at_start(&log)?.times(&factor)?.times(&times.into())?)?;
            self.differentiate()?;
            // The integral of log(k)^l*(k/N)^p is at most N*log(N)^l if p + l <= -2.
            if 2 * j > self.rows.len() as i64 {
                let left_out = self.size(&log)? * Size::of(&factor.times(&(&excess + 1).into())?)?;
                error = Some(left_out);
                if left_out * Size::power_of_two(8) <= tolerance {
                    break;
                }
            }
        }
        let is_negated = self.alternates && frame.start % 2 == 1;
        Ok((if is_negated { total.negated()? } else { total }, error.ok_or_else(unproved)?))
    }

    /// To N times its derivative.
    fn differentiate(&mut self) -> Result<()> {
        for i in 0..self.rows[0].len() {
            let power = self.power_at(i)?;
            for l in 0..self.rows.len() {
                let above = self.rows.get(l + 1).map_or(Number::ZERO, |row| row[i].clone());
                let from_above = above.times(&Int::from(l + 1).into())?;
                self.rows[l][i] = self.rows[l][i].times(&power)?.plus(&from_above)?;
            }
        }
        self.power = self.power_at(1)?;
        Ok(())
    }

    fn at_start(&self, log: &Number) -> Result<Number> {
        self.rows.iter().rev().try_fold(Number::ZERO, |total, row| {
            row.iter().try_fold(total.times(log)?, |total, term| total.plus(term))
        })
    }

    /// As `at_start`, with the size of each term.
    fn size(&self, log: &Number) -> Result<Size> {
        self.rows.iter().rev().try_fold(Size::ZERO, |total, row| {
            Ok(total * Size::of(log)? + row.iter().map(Size::of).sum::<Result<Size>>()?)
        })
    }
}
