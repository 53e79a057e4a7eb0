//! The digits of a constant. A term is given only when both ends of an
//! interval around the constant agree on it.

use arith::failure::{Failure, Need, Result};
use arith::math::digits::digits;
use arith::num::{Int, Ratio, ToIndex};
use arith::real::Precision;
use terms::sequence::Cursor;

use super::{Evaluator, Stream, other_kind};
use crate::eval::Memory;
use crate::notation::ast::constant::Analysis;
use crate::statement::{Expr, Kind, Node, Statement};

const FIRST_TERMS: u64 = 128;

/// Up to so many terms are computed in one go. A longer run may be stopped early, so it starts with
/// `FIRST_TERMS` and doubles.
const ALL_AT_ONCE: u64 = 1_000_000;

/// A term that is still undecided with this many bits to spare is given up. They are 10000 digits.
const SPARE_BITS: u64 = 33_220;

/// How many terms to compute when the one at `position` is not at hand.
pub(super) fn goal(position: u64, horizon: u64, is_first: bool) -> u64 {
    let ahead = if horizon <= ALL_AT_ONCE { horizon } else { position.max(FIRST_TERMS) }
        .max(if is_first { 1 } else { position / 4 + 1 });
    position.saturating_add(ahead)
}

pub(super) fn undecided(precision: Precision, needed_bits: u64) -> Failure {
    let error = Failure::needing(
        Need::Precision,
        "cannot decide this term: the constant may be a fraction in disguise",
    );
    if precision.0 > 2 * needed_bits + SPARE_BITS { error.given_up() } else { error }
}

pub(super) struct Digits {
    position: u64,
    known: Known,
}

enum Known {
    Fraction(Ratio),
    /// The digits from the first on.
    Digits(Vec<Int>),
}

impl Digits {
    pub fn new(from: Cursor) -> Self {
        Self { position: from.position, known: Known::Digits(Vec::new()) }
    }
}

impl Stream for Digits {
    fn next(&mut self, evaluator: &mut Evaluator, horizon: u64) -> Result<Option<Int>> {
        let Evaluator { statement, memory } = evaluator;
        let Kind::Digits { base, values } = &statement.kind else { return Err(other_kind()) };
        let (base, position) = (Int::Small(*base), self.position);
        // The digit at a position is the last of floor(x*base^scale).
        let scale = |position: u64| &(&Int::from(position) - statement.offset) + 1;
        loop {
            let is_first = match &self.known {
                Known::Fraction(fraction) => {
                    self.position = position.saturating_add(1);
                    return digit_of(fraction, &base, &scale(position)).map(Some);
                }
                Known::Digits(digits) if let Some(digit) = digits.get(position.index()) => {
                    self.position += 1;
                    return Ok(Some(digit.clone()));
                }
                Known::Digits(digits) => digits.is_empty(),
            };
            let count = goal(position, horizon, is_first);
            let bits = (count as f64 * base.log2()) as u64;
            let may_be_fraction =
                is_first && !values.iter().all(|it| matches!(&it.node, Node::Analytic(it) if it.analysis == Analysis::Integral));
            if may_be_fraction && let Some(fraction) = exact_value(memory, statement, values)? {
                self.known = Known::Fraction(fraction);
                continue;
            }
            Precision::check((position as f64 * base.log2()) as u64)?;
            memory.raise_precision(memory.precision.at_least(bits.saturating_add(64))?);
            self.known = Known::Digits(memory.run(statement, |interpreter| {
                let precision = interpreter.precision();
                let ends = interpreter.constant(values)?.abs()?.bounds(precision)?;
                let certain = shared_digits(ends, &base, &scale(count - 1), count)?;
                if certain.len() as u64 > position {
                    Ok(certain)
                } else {
                    Err(undecided(precision, bits))
                }
            })?);
        }
    }
}

/// The absolute value of the constant, if it is known to be a fraction.
fn exact_value(
    memory: &mut Memory,
    statement: &Statement,
    values: &[Expr],
) -> Result<Option<Ratio>> {
    match memory.run(statement, |interpreter| interpreter.constant(values)) {
        Ok(value) => Ok(value.rational().map(|it| if it.sign().is_lt() { -&it } else { it })),
        // The caller computes the constant again at a higher precision, and reports what fails then.
        Err(Failure::Unable(_)) => Ok(None),
        Err(failure @ (Failure::Undefined(_) | Failure::Cancelled)) => Err(failure),
    }
}

/// The last digit of floor(fraction*base^scale).
fn digit_of(fraction: &Ratio, base: &Int, scale: &Int) -> Result<Int> {
    if scale.sign().is_le() {
        return Ok((fraction * &Ratio::from(base.clone()).pow(scale)?).floor().modulo(base));
    }
    let denominator = fraction.denominator();
    let rest =
        (fraction.numerator() * &base.pow_mod(&(scale - 1), denominator)).modulo(denominator);
    Ok((&rest * base).div_floor(denominator))
}

/// Of the last `count` digits of the ends times base^scale, those before the first that differs.
fn shared_digits(ends: [(Int, Int); 2], base: &Int, scale: &Int, count: u64) -> Result<Vec<Int>> {
    let (power, unit) = (Ratio::from(base.clone()).pow(scale)?, base.pow(&count.into())?);
    let [low, high] = ends.map(|(top, bottom)| {
        (&top.max(Int::ZERO) * power.numerator())
            .div_floor(&(&bottom * power.denominator()))
            .div_mod(&unit)
    });
    if low.0 != high.0 {
        return Ok(Vec::new());
    }
    // The added unit keeps leading zeros.
    let [low, high] = [low.1, high.1].map(|rest| digits(&(&rest + &unit), base));
    Ok(low
        .into_iter()
        .zip(high)
        .skip(1)
        .take_while(|(low, high)| low == high)
        .map(|(digit, _)| digit)
        .collect())
}
