//! Infinite sums and products: the first terms one by one, and the rest from their expansion.

use super::expansion::Expansion;
use super::frame::{FIRST_START, Frame};
use super::function::{Function, Operation};
use super::size::Size;
use super::stepping::Stepping;
use super::tail::{FURTHEST_START, Over, Tail};
use super::{require, tried};
use crate::failure::{Failure, Result};
use crate::math::is_prime_u64;
use crate::num::Budget;
use crate::real::{Number, Precision};

/// So many terms show how large a sum is, and so how far its tail has to be followed.
const FIRST_TERMS: usize = 4;

/// What a sum or a product runs over.
#[derive(Clone, Copy)]
pub struct Indices {
    pub first: i64,
    pub only_primes: bool,
    /// No more terms than this are computed one by one.
    pub most: i64,
    /// Whether each term has to come from the caller, and none from the one before.
    pub is_plain: bool,
}

/// The sum of `term(k)`, which is called in order, though not for every k. From some k on, `function` has to equal it.
pub fn sum(
    function: &Function,
    indices: Indices,
    budget: &Budget,
    mut term: impl FnMut(i64) -> Result<Number>,
) -> Result<Number> {
    let (series, precision) = (Convergent::prove(function, indices, budget)?, function.precision);
    let (mut total, mut size) = (Number::ZERO, Size::ZERO);
    let mut next = indices.first;
    for k in indices.up_to(i64::MAX).take(FIRST_TERMS) {
        let term = Number::from(term(k)?.enclosed(precision)?);
        (total, size, next) = (total.plus(&term)?, size.max(Size::of(&term)?), k + 1);
    }
    let rest = Indices { first: next, ..indices };
    let (end, tail) = series.tail(rest, if size.is_zero() { Size::ONE } else { size }, budget)?;
    let proved_from = next.max(series.start * series.classes.len() as i64);
    let may_step = !indices.is_plain && !indices.only_primes;
    let mut stepping = None;
    for k in rest.up_to(end) {
        budget.check()?;
        if k == proved_from && may_step {
            stepping = tried(Stepping::new(function, k))?;
        }
        let stepped = stepping.as_mut().map(|terms| tried(terms.next())).transpose()?.flatten();
        stepping = stepping.filter(|_| stepped.is_some());
        total = total.plus(&stepped.map_or_else(|| term(k), Ok)?.enclosed(precision)?.into())?;
    }
    total.plus(&tail)
}

/// As `sum`.
pub fn product(
    function: &Function,
    indices: Indices,
    budget: &Budget,
    mut factor: impl FnMut(i64) -> Result<Number>,
) -> Result<Number> {
    let prove = |logarithm: Result<Function>| Convergent::prove(&logarithm?, indices, budget);
    let series = match tried(prove(function.apply(Operation::Log)))? {
        Some(series) => series,
        None => prove(function.log_by_factors()).map_err(Failure::inconclusive)?,
    };
    let ((end, tail), precision) = (series.tail(indices, Size::ONE, budget)?, function.precision);
    let rest = Number::from(tail.enclosed(precision)?.exp()?);
    indices.up_to(end).try_fold(rest, |product, k| product.times(&factor(k)?))
}

impl Indices {
    fn up_to(self, end: i64) -> impl Iterator<Item = i64> {
        (self.first..end).filter(move |&k| !self.only_primes || k > 0 && is_prime_u64(k as u64))
    }
}

/// A series that is proved to converge. Its terms are taken in groups of one period.
struct Convergent {
    /// One for each residue.
    classes: Vec<Function>,
    rough_classes: Vec<Function>,
    over: Over,
    /// The group from which the proof holds.
    start: i64,
}

impl Convergent {
    fn prove(function: &Function, indices: Indices, budget: &Budget) -> Result<Self> {
        if indices.first.unsigned_abs() > FURTHEST_START as u64 {
            return Err(Failure::limit("an infinite sum or product starts within 10^6 of 0"));
        }
        let (over, periods) = match indices.only_primes {
            true => (Over::Primes, Some(vec![1])),
            false => (Over::Integers, tried(function.periods())?),
        };
        for period in periods.unwrap_or_default() {
            let Some(mut series) = tried(Self::new(function, period, over))? else { continue };
            while series.start * period <= FURTHEST_START {
                let frame = Frame::rough(series.start, budget)?;
                if tried(series.tail_in(&frame, Size::ZERO))?.is_some() {
                    return Ok(series);
                }
                series.start += series.start / 2;
            }
        }
        Err(Failure::limit("cannot prove that this infinite sum or product converges"))
    }

    fn new(function: &Function, period: i64, over: Over) -> Result<Self> {
        let classes = (0..period).map(|residue| function.on_class(period, residue));
        let classes = classes.collect::<Result<Vec<_>>>()?;
        let rough_classes = classes.iter().map(|class| class.rounded(Precision::FIRST));
        let rough_classes = rough_classes.collect::<Result<_>>()?;
        Ok(Self { classes, rough_classes, over, start: FIRST_START })
    }

    fn tail_in(&self, frame: &Frame, tolerance: Size) -> Result<Tail> {
        let mut group = Expansion::default();
        for class in if frame.is_rough() { &self.rough_classes } else { &self.classes } {
            let terms = class.expansion(frame)?;
            // The groups of 1 - 1 + 1 - ... have a sum, but its terms do not go to 0.
            for part in &terms.0 {
                require(part.scale.decay(frame)?.sign().is_gt())?;
            }
            group = group.plus(&terms, frame)?;
        }
        Tail::of(&group, self.over, tolerance, frame)
    }

    /// One of the indices, and the sum from there on, as exact as a term of this size.
    fn tail(&self, indices: Indices, size: Size, budget: &Budget) -> Result<(i64, Number)> {
        let (period, precision) = (self.classes.len() as i64, self.classes[0].precision);
        let tolerance = size * Size::power_of_two(-(precision.0 as i64));
        let start = self.start.max((indices.first + period - 1) / period);
        let furthest = FURTHEST_START.min(indices.most.saturating_add(start * period)) / period;
        let tail = |frame: &Frame| self.tail_in(frame, tolerance);
        let (start, tail) = Tail::settled(
            start..=furthest,
            precision.0 as i64,
            tolerance,
            precision,
            budget,
            tail,
        )?;
        Ok((start * period, tail))
    }
}
