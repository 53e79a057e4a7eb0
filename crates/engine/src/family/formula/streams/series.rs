//! The coefficients of a generating function. The series is computed again, twice as long, each
//! time that it runs out.

use arith::failure::{Failure, Result};
use arith::math::combinatorics::factorial;
use arith::num::{Int, Ratio};

use super::{Evaluator, Stream, other_kind};
use crate::eval::Expanded;
use crate::statement::{Expansion, Kind, Scaling};

const FIRST_TERMS: u64 = 32;

pub(super) struct Coefficients {
    index: i64,
    expanded: Option<Expanded>,
}

impl Coefficients {
    pub fn new(index: i64) -> Self {
        Self { index, expanded: None }
    }

    fn expand(
        &self,
        evaluator: &mut Evaluator,
        expansion: &Expansion,
        horizon: u64,
    ) -> Result<Expanded> {
        // A reference asks for one term at a time, and should not pay for a new series each time.
        let done = self.index.max(0) as u64;
        let least = if self.expanded.is_some() { done / 4 } else { 0 };
        let ahead = done.max(FIRST_TERMS).min(horizon - 1).max(least);
        let mut expand = |last: i64| {
            evaluator.run(|interpreter, _| {
                interpreter.expand(&expansion.variable, &expansion.values, &expansion.power(last))
            })
        };
        // A failure in the terms ahead must not end the run before it gets there.
        expand(self.index.saturating_add_unsigned(ahead)).or_else(|error| {
            if ahead == 0 || error.is_cancelled() { Err(error) } else { expand(self.index) }
        })
    }
}

impl Stream for Coefficients {
    fn next(&mut self, evaluator: &mut Evaluator, horizon: u64) -> Result<Option<Int>> {
        let statement = evaluator.statement.clone();
        let Kind::Series(expansion) = &statement.kind else { return Err(other_kind()) };
        let power = expansion.power(self.index);
        if self.expanded.as_ref().is_none_or(|expanded| expanded.coefficient(&power).is_none()) {
            self.expanded = Some(self.expand(evaluator, expansion, horizon)?);
        }
        let term = |expanded: &Expanded| {
            check_powers(expanded, expansion, &expansion.power(self.index.saturating_add(1)))?;
            if expansion.skips_zeros {
                check_skipped(expanded, expansion, &power)?;
            }
            let coefficient = expanded
                .coefficient(&power)
                .ok_or_else(|| Failure::limit("the series cannot be computed this far"))?;
            match (expansion.scaling, power.small().map(u64::try_from)) {
                (Scaling::Ordinary, _) => coefficient.into_integer(),
                (Scaling::Exponential, Some(Ok(n))) => {
                    coefficient.times(&factorial(n, 1)?.into())?.into_integer()
                }
                (Scaling::Exponential, _) => {
                    Err(Failure::undefined(format!("an e.g.f. has no term for the power {power}")))
                }
            }
        };
        let term = match self.expanded.as_ref().map(term).transpose() {
            Err(error) if error.need().is_some() => {
                let finer = evaluator.memory.precision.doubled().map_err(|_| error.given_up())?;
                evaluator.memory.raise_precision(finer);
                self.expanded = None;
                return self.next(evaluator, 1);
            }
            term => term?,
        };
        self.index = self.index.saturating_add(1);
        Ok(term)
    }
}

/// A fractional power that the terms skip is more likely an oversight than meant.
fn check_powers(expanded: &Expanded, expansion: &Expansion, below: &Ratio) -> Result<()> {
    if expanded.root == 1 && expanded.series.fraction().is_zero() {
        return Ok(());
    }
    let is_listed = |power: &Ratio| {
        (power - &expansion.shift).over(&expansion.step).is_ok_and(|n| n.integer().is_some())
    };
    let is_skipped = |power: &Ratio| power.integer().is_none() && !is_listed(power);
    let first = expanded.powers().next().filter(|_| expanded.root == 1);
    let Some(power) = first
        .into_iter()
        .chain(expanded.powers().take_while(|power| power < below))
        .find(is_skipped)
    else {
        return Ok(());
    };
    let x = &expansion.variable.name;
    let help = match expanded.root {
        1 => format!("multiply it by {x}^({})", -expanded.series.fraction()),
        _ => format!("add `in powers of {x}^(1/{})`", power.denominator()),
    };
    Err(Failure::unable(format!("the series has a term in {x}^({power})")).with_help(help))
}

/// The form of `sqrt(1 - cos(x)^2)` is even, but its series is odd.
fn check_skipped(expanded: &Expanded, expansion: &Expansion, listed: &Ratio) -> Result<()> {
    let neighbours = [listed - &Ratio::ONE, listed + &Ratio::ONE];
    let mut powers = expanded.powers().take_while(|power| *power <= neighbours[1]);
    let Some(power) = powers.find(|power| neighbours.contains(power)) else { return Ok(()) };
    let x = &expansion.variable.name;
    Err(Failure::unable(format!("the series has a term in {x}^{power}, which would be left out"))
        .with_help(format!("add `odd powers only`, `even powers only` or `in powers of {x}`")))
}
