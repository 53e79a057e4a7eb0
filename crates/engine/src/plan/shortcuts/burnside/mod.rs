//! Sums over necklaces and bracelets, by Burnside's lemma: the sum over the orbits is the mean, over
//! the rotations and reflections, of the sum over the words that each leaves fixed.
//!
//! The condition and the summand may see the word only through [`statistics`] that no rotation or
//! reflection changes. The fixed words are then counted by those statistics: with multinomial
//! coefficients in [`contents`], or letter by letter in [`transfer`]. Where the period matters,
//! Moebius inversion leads from the words whose period divides p to those whose period is p.
//!
//! # Complexity
//! One such count for each divisor of the length; with a period, for each divisor of each divisor.

mod contents;
mod reader;
mod statistics;
mod tally;
#[cfg(test)]
mod tests;
mod transfer;

use arith::failure::{Failure, Result};
use arith::math::arithmetic;
use arith::math::classes::Class;
use arith::num::Int;
use arith::real::Number;

use self::contents::Contents;
use self::statistics::{Statistic, Summand};
use self::tally::{Cycle, Weigh};
use self::transfer::Transfer;
use super::parts::fraction;
use super::{Outcome, Way};
use crate::eval::{Folding, Interpreter, Items, Value};
use crate::library::ListFunction;
use crate::statement::{Expr, Fold, Statement};

pub struct Burnside {
    summand: Summand,
    /// Kept for as long as the letters and their tallies stay the same.
    transfer: Option<Transfer>,
}

/// The words that some symmetries fix, taken as if they had this period, and so many times.
struct Share {
    cycle: Cycle,
    period: i64,
    times: i64,
}

impl Burnside {
    pub fn of(statement: &Statement, folding: Folding<'_>) -> Option<Self> {
        let (Fold::Sum, [words]) = (folding.fold, folding.domain) else { return None };
        let (ListFunction::Necklaces | ListFunction::Bracelets, [length, _]) =
            words.list.class()?
        else {
            return None;
        };
        let summand = Summand::of(statement, words, folding.body)?;
        // With few beads and ever more colours, the ends and the totals of a word are nearly all of it.
        let is_wide = |statistic: &Statistic| {
            let Statistic::Local(local) = statistic else { return false };
            let sizes = local.width.as_ref().and_then(Expr::literal).zip(length.literal());
            sizes.is_some_and(|(width, length)| *length <= &(width - 1) * 4)
        };
        (!summand.statistics.iter().any(is_wide)).then_some(Self { summand, transfer: None })
    }
}

impl Way for Burnside {
    fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome> {
        let Some(objects) = interpreter.objects(&of.domain[0].list)? else {
            return Ok(Outcome::Never);
        };
        let Class::Necklaces { length: length @ 1.., letters: letters @ 1.., turn_over } =
            objects.class
        else {
            return Ok(Outcome::NotNow);
        };
        let Self { summand, transfer } = self;
        let tallies = summand.tallies(interpreter, &objects.alphabet, letters.unsigned_abs())?;
        let contents = Contents::of(&tallies);
        // Both ends of a short word are all of it, so its states would be as many as the words.
        let is_short = tallies.widest() > 1 && length <= 2 * tallies.widest() as i64;
        if is_short || turn_over && !tallies.are_symmetric() {
            return Ok(Outcome::NotNow);
        }
        if contents.is_none() && !transfer.as_ref().is_some_and(|it| it.is_for(&tallies)) {
            *transfer = Some(Transfer::new(tallies, turn_over)?);
        }
        let (budget, mut total) = (interpreter.budget().clone(), Number::ZERO);
        let has_period = summand.statistics.iter().any(|it| matches!(it, Statistic::Period));
        for Share { cycle, period, times } in shares(interpreter, length, turn_over, has_period)? {
            let weigh: Weigh<'_> = &mut |totals, distinct| {
                let mut totals = totals.iter().copied();
                let values = summand.statistics.iter().map(|statistic| match statistic {
                    Statistic::Length => length,
                    Statistic::Period => period,
                    Statistic::Distinct => distinct,
                    Statistic::Local(_) => totals.next().unwrap_or_default(),
                });
                let values = Items::new(values.map(Value::small).collect(), &budget)?;
                if !interpreter.passes(&summand.selection, Value::List(values))? {
                    return Ok(Number::ZERO);
                }
                let value = fraction(interpreter.value(&summand.body)?);
                value.ok_or_else(|| Failure::unable("the summand is no fraction"))
            };
            let fixed = match (&contents, &mut *transfer) {
                (Some(contents), _) => contents.total(cycle, weigh, &budget)?,
                (None, Some(transfer)) => transfer.total(cycle, weigh, &budget)?,
                (None, None) => return Ok(Outcome::Never),
            };
            total = total.plus(&fixed.times(&Number::small(times))?)?;
        }
        Ok(Outcome::Total(total.over(&Number::small(length * if turn_over { 4 } else { 2 }))?))
    }

    fn method(&self) -> Option<&'static str> {
        Some("necklaces and bracelets by Burnside's lemma")
    }
}

/// Each symmetry counts twice, so that the halves of the reflections are whole.
///
/// A word of period p is fixed by n/p rotations. On the words whose period divides d, the n
/// reflections act as those of a ring of d beads: all through one bead if d is odd, and otherwise
/// half through two and half through none.
fn shares(
    interpreter: &mut Interpreter<'_>,
    n: i64,
    turn_over: bool,
    has_period: bool,
) -> Result<Vec<Share>> {
    let factors = interpreter.factors(&Int::Small(n))?;
    let primes = Vec::from_iter(factors.iter().map(|(prime, _)| prime.clamped()));
    let mut shares = Vec::<Share>::new();
    for p in arithmetic::divisors(&factors, interpreter.budget())?.iter().map(Int::clamped) {
        interpreter.budget().check()?;
        // Each d with mu(p/d).
        let mut signed = vec![(p, 1)];
        for prime in primes.iter().filter(|&prime| p % prime == 0) {
            signed.extend(signed.clone().into_iter().map(|(d, sign)| (d / prime, -sign)));
        }
        for (d, sign) in signed {
            let (beads, copies, period) = (d.unsigned_abs(), n / d, if has_period { p } else { n });
            let reflections: &[(u64, i64)] = match (turn_over, d % 2) {
                (false, _) => &[],
                (true, 0) => &[(0, n), (2, n)],
                (true, _) => &[(1, 2 * n)],
            };
            let mirrored = reflections.iter().map(|&(centres, times)| {
                (Cycle { free: (beads - centres) / 2, centres: Some(centres), copies }, times)
            });
            let turned = (Cycle { free: beads, centres: None, copies }, 2 * (n / p));
            for (cycle, times) in mirrored.chain([turned]) {
                match shares.iter_mut().find(|it| (it.cycle, it.period) == (cycle, period)) {
                    Some(share) => {
                        share.times = tally::checked(share.times.checked_add(sign * times))?
                    }
                    None => shares.push(Share { cycle, period, times: sign * times }),
                }
            }
        }
    }
    shares.retain(|share| share.times != 0);
    Ok(shares)
}
