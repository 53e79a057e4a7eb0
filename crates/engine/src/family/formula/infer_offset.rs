//! Settles where a statement starts, where its text leaves that open: at the first place where it
//! has a meaning.

use arith::context::Context;
use arith::error::Result;
use arith::failure::{self, Failure};
use arith::num::{Budget, Ratio};
use arith::real::{Number, functions};
use terms::sequence::{Reader, Settings};

use super::{Formula, other_kind};
use crate::statement::{Choices, Expansion, Kind};

/// The highest start that is tried.
const LAST_START: i64 = 3;

/// The candidates of a first look at a search, and of a second look at a search for a(0).
const SHORT_SEARCH: u64 = 10_000;
const LONG_SEARCH: u64 = 3_000_000;

/// Candidates may grow costly, as in 0*2^k + 1, so the second look counts its steps too. These take
/// a few seconds.
pub(super) const LONG_SEARCH_STEPS: u64 = 50_000_000;

/// Limits for a trial, which must not take long: a search for a(0) may well be hopeless.
pub(super) fn trial(context: &Context, search: u64) -> Settings {
    let budget = Budget { memory: 100_000_000, search, context: context.clone() };
    Settings { budget, ..Settings::default() }
}

/// `given` is the user's offset, and `bind` makes the formula for any choice.
pub(super) fn settle(
    given: Option<i64>,
    context: &Context,
    bind: impl Fn(Choices) -> Result<Formula>,
) -> Result<Formula> {
    let at = |offset| bind(Choices { offset, ..Choices::default() });
    let mut formula = at(given.unwrap_or(0))?;
    let (offset, remark) = match given
        .or(formula.statement.stated_offset)
        .map_or_else(|| formula.natural_offset(context), |offset| Ok(Some(offset)))?
    {
        Some(offset) => (offset, ""),
        None => first_meaningful_offset(context, at)?,
    };
    if offset != formula.shape.offset {
        formula = at(offset)?;
    }
    if let Some(first_candidate @ 1..) = formula.first_meaningful_candidate(context) {
        formula = bind(Choices { offset, first_candidate, powers: None })?;
    }
    if let powers @ Some(_) = formula.fractional_powers(context) {
        formula = bind(Choices { offset, first_candidate: 0, powers })?;
    }
    // A trial that was interrupted has settled nothing.
    context.check()?;
    if given.is_none() {
        formula.conventions.insert(0, format!("the offset is {offset}{remark}"));
    }
    if formula.statement.is_conjecture {
        formula
            .warnings
            .push("the formula is a conjecture, and so is every term that only it gives".into());
    }
    formula.add_remarks(context);
    Ok(formula)
}

/// The first offset whose term is not undefined, and a remark on why it is not lower.
///
/// A search may have nothing to find at 0, as for a k that does not divide 0. No trial can prove
/// that, so the offset is then 1 only if a(1) is found at once, and the user is told.
fn first_meaningful_offset(
    context: &Context,
    at: impl Fn(i64) -> Result<Formula>,
) -> Result<(i64, &'static str)> {
    let first_term = |offset, settings| {
        Reader::open(&at(offset)?, offset..=offset, settings)?.next_term().map(|_| ())
    };
    let (short, long) = (
        trial(context, SHORT_SEARCH),
        trial(&context.within_steps(LONG_SEARCH_STEPS), LONG_SEARCH),
    );
    for offset in (0..=LAST_START).filter(|&offset| at(offset).is_ok()) {
        match first_term(offset, short.clone()) {
            Err(error) if error.is_undefined() => {}
            Err(error)
                if offset == 0
                    && error.is_search_limit()
                    && first_term(1, short.clone()).is_ok()
                    && first_term(0, long.clone()).is_err() =>
            {
                return Ok((1, ", since a long search found no a(0)"));
            }
            _ => return Ok((offset, "")),
        }
    }
    Ok((0, ""))
}

/// `None` for a failure that a run would meet too, and report at its first term. A limit is an error
/// at once, since a run with higher limits would go on from an offset that leaves out terms.
fn unless_the_run_fails<T>(result: failure::Result<T>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(failure) if failure.is_limit() => Err(failure.with_help("give the offset").into()),
        Err(Failure::Undefined(_) | Failure::Unable(_)) => Ok(None),
        Err(failure @ Failure::Cancelled) => Err(failure.into()),
    }
}

impl Formula {
    /// For a series, its lowest negative power or else 0. For a constant, its digits before the point.
    fn natural_offset(&self, context: &Context) -> Result<Option<i64>> {
        Ok(match &self.statement.kind {
            Kind::Series(_) => {
                let powers = self.lowest_powers(&Ratio::ZERO, Settings::of(context.clone()));
                let lowest = unless_the_run_fails(powers)?.and_then(|it| it.first()?.small());
                Some(lowest.map_or(0, |power| power.min(0)))
            }
            Kind::Digits { .. } => {
                let size = unless_the_run_fails(self.size(Settings::of(context.clone())))?;
                Some(size.map_or(0, |(digits, _)| digits))
            }
            _ => None,
        })
    }

    /// Where a bare "Numbers k" starts. Only a candidate whose test is undefined is left out.
    fn first_meaningful_candidate(&self, context: &Context) -> Option<i64> {
        let Kind::Set { members, has_usual_start: true } = &self.statement.kind else {
            return None;
        };
        let mut evaluator = self.evaluator(trial(context, SHORT_SEARCH));
        (0..=LAST_START).find(|&candidate| {
            let tested = evaluator
                .run(|interpreter, _| interpreter.passes(members, Number::small(candidate)));
            !tested.is_err_and(|error| error.is_undefined())
        })
    }

    /// The step and the shift of the powers in a series with eta or theta functions, if those powers
    /// are not integers. Should this trial fail, the run still refuses to skip a fractional power.
    fn fractional_powers(&self, context: &Context) -> Option<(Ratio, Ratio)> {
        let Kind::Series(expansion @ Expansion { has_open_powers: true, .. }) =
            &self.statement.kind
        else {
            return None;
        };
        let expanded = self
            .evaluator(trial(context, SHORT_SEARCH))
            .run(|interpreter, _| {
                interpreter.expand(&expansion.variable, &expansion.values, &Ratio::ONE)
            })
            .ok()?;
        let step = Ratio::whole(expanded.root).inverse().ok()?;
        let mut shift = expanded.series.fraction() * &step;
        if !shift.is_zero() && expanded.series.leading().is_some() {
            // The first term is the leading one, whatever whole powers the factor has besides.
            let places = expanded.series.valuation();
            let first = if self.shape.offset > 0 {
                places.clamp(0, self.shape.offset)
            } else {
                self.shape.offset
            };
            shift = &shift + &(&step * &Ratio::whole(places.saturating_sub(first)));
        }
        (expanded.root > 1 || !shift.is_zero()).then_some((step, shift))
    }

    /// The powers up to `last` that have a coefficient other than 0.
    pub(super) fn lowest_powers(
        &self,
        last: &Ratio,
        settings: Settings,
    ) -> failure::Result<Vec<Ratio>> {
        let Kind::Series(expansion) = &self.statement.kind else { return Err(other_kind()) };
        let expanded = self.evaluator(settings).run(|interpreter, _| {
            interpreter.expand(&expansion.variable, &expansion.values, last)
        })?;
        Ok(expanded.powers().take_while(|power| power <= last).collect())
    }

    /// The place of a constant's first digit, and whether it is negative.
    pub(super) fn size(&self, settings: Settings) -> failure::Result<(i64, bool)> {
        let Kind::Digits { base, values } = &self.statement.kind else { return Err(other_kind()) };
        self.evaluator(settings).run(|interpreter, _| {
            let value = interpreter.constant(values)?;
            let exponent = functions::log_to_base(
                &Number::small(*base),
                &value.abs()?,
                interpreter.precision(),
            )?;
            Ok((exponent.floor()?.clamped() + 1, value.sign()?.is_lt()))
        })
    }
}
