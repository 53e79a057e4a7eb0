//! Settles where a statement starts, where its text leaves that open: at the first place where it
//! has a meaning. Also warns of what an offset leaves out.

use std::time::Duration;

use arith::error::Result;
use arith::num::{Budget, Int, Ratio};
use arith::real::{Number, functions};
use terms::sequence::{Reader, Settings};

use super::{Formula, other_kind};
use crate::statement::{Body, Choices, Expansion, Kind};

/// The highest start that is tried.
const LAST_START: i64 = 3;

/// Candidates may grow dear, as in 0*2^k + 1, so their number alone does not bound a search for a(0).
const LONGEST_TRIAL: Duration = Duration::from_secs(5);

/// Finding out must not take long: a search for a(0) may well be hopeless.
fn frugal() -> Settings {
    Settings {
        budget: Budget { memory: 100_000_000, search: 10_000, deadline: None },
        ..Settings::default()
    }
}

/// For advice, which changes no term, the clock may decide too.
fn hurried() -> Settings {
    Settings { budget: Budget { search: u64::MAX, ..frugal().budget }, ..frugal() }
        .within(Duration::from_secs(1))
}

pub(super) fn settle(
    given: Option<i64>,
    bind: impl Fn(Choices) -> Result<Formula>,
) -> Result<Formula> {
    let at = |offset| bind(Choices { offset, ..Choices::default() });
    let mut formula = at(given.unwrap_or(0))?;
    let offset = match given
        .or(formula.statement.stated_offset)
        .map_or_else(|| formula.natural_offset(), |offset| Ok(Some(offset)))?
    {
        Some(offset) => offset,
        None => first_meaningful_offset(at)?,
    };
    if offset != formula.shape.offset {
        formula = at(offset)?;
    }
    if let Some(first_candidate @ 1..) = formula.first_meaningful_candidate() {
        formula = bind(Choices { offset, first_candidate, powers: None })?;
    }
    if let powers @ Some(_) = formula.fractional_powers() {
        formula = bind(Choices { offset, first_candidate: 0, powers })?;
    }
    if given.is_none() {
        formula.conventions.insert(0, format!("the offset is {offset}"));
    }
    if formula.statement.is_conjecture {
        formula
            .warnings
            .push("the formula is a conjecture, and so is every term that only it gives".into());
    }
    // If these cannot be found out, the run itself will say why.
    let _ = formula.inspect_series().and_then(|()| formula.inspect_digits());
    Ok(formula)
}

/// A search that finds nothing at 0, as for a k that does not divide 0, counts as having no
/// meaning there only if it succeeds at 1. Otherwise it may just be long.
fn first_meaningful_offset(at: impl Fn(i64) -> Result<Formula>) -> Result<i64> {
    let first_term = |offset, settings| {
        Reader::open(&at(offset)?, offset..=offset, settings)?.next_term().map(|_| ())
    };
    let patient = Settings { budget: Budget { search: 3_000_000, ..frugal().budget }, ..frugal() };
    for offset in 0..=LAST_START {
        match first_term(offset, frugal()) {
            Err(error) if error.is_undefined() => {}
            Err(_)
                if offset == 0
                    && first_term(1, frugal()).is_ok()
                    && first_term(0, patient.within(LONGEST_TRIAL)).is_err() =>
            {
                return Ok(1);
            }
            _ => return Ok(offset),
        }
    }
    Ok(0)
}

impl Formula {
    fn natural_offset(&self) -> Result<Option<i64>> {
        Ok(match &self.statement.kind {
            Kind::Series(_) => {
                let lowest = self
                    .lowest_powers(&Ratio::ZERO, Settings::default())
                    .ok()
                    .and_then(|powers| powers.first()?.word());
                Some(lowest.map_or(0, |power| power.min(0)))
            }
            Kind::Digits { .. } => match self.size(Settings::default()) {
                Err(error) if error.is_limit() => return Err(error.with_help("give the offset")),
                size => Some(size.map_or(0, |(digits, _)| digits)),
            },
            _ => None,
        })
    }

    fn first_meaningful_candidate(&self) -> Option<i64> {
        let Kind::Set { members, has_usual_start: true } = &self.statement.kind else {
            return None;
        };
        let mut evaluator = self.evaluator(frugal());
        (0..=LAST_START).find(|&candidate| {
            let tested = evaluator
                .run(|interpreter, _| interpreter.passes(members, Number::word(candidate)));
            !tested.is_err_and(|error| error.is_undefined())
        })
    }

    /// The exponents of eta and theta show at once in which powers their series is.
    fn fractional_powers(&self) -> Option<(Ratio, Ratio)> {
        let Kind::Series(expansion @ Expansion { has_open_powers: true, .. }) =
            &self.statement.kind
        else {
            return None;
        };
        let expanded = self
            .evaluator(frugal())
            .run(|interpreter, _| {
                interpreter.expand(&expansion.variable, &expansion.values, &Ratio::ONE)
            })
            .ok()?;
        let step = Ratio::whole(expanded.root).inverse().ok()?;
        let shift = expanded.series.fraction() * &step;
        (expanded.root > 1 || !shift.is_zero()).then_some((step, shift))
    }

    /// The powers up to `last` that have a coefficient other than 0.
    fn lowest_powers(&self, last: &Ratio, settings: Settings) -> Result<Vec<Ratio>> {
        let Kind::Series(expansion) = &self.statement.kind else { return Err(other_kind()) };
        let expanded = self.evaluator(settings).run(|interpreter, _| {
            interpreter.expand(&expansion.variable, &expansion.values, last)
        })?;
        Ok(expanded.powers().take_while(|power| power <= last).collect())
    }

    fn inspect_series(&mut self) -> Result<()> {
        let Kind::Series(expansion) = &self.statement.kind else { return Ok(()) };
        let (first, x) = (expansion.power(self.shape.offset), &expansion.variable.name);
        if let Some(dropped) =
            self.lowest_powers(&first, hurried())?.into_iter().find(|power| *power < first)
        {
            self.warnings.push(format!(
                "the offset leaves out the coefficient of {x}^{dropped}, which is not 0"
            ));
        }
        for (id, function) in self.statement.functions.iter().enumerate() {
            if matches!(&function.body, Body::Equation(equation) if equation.given.iter().all(|(order, _)| *order > 0))
            {
                let constant = self.evaluator(hurried()).run(|interpreter, _| {
                    interpreter.solution_at(id, 0, &Int::ZERO.into())?.into_number()
                })?;
                self.conventions
                    .push(format!("the solution has {}(0) = {constant}", function.name));
            }
        }
        Ok(())
    }

    /// The place of a constant's first digit, and whether it is negative.
    fn size(&self, settings: Settings) -> Result<(i64, bool)> {
        let Kind::Digits { base, values } = &self.statement.kind else { return Err(other_kind()) };
        self.evaluator(settings).run(|interpreter, _| {
            let value = interpreter.agreed(values)?.into_number()?;
            let exponent = functions::log_to_base(
                &Number::word(*base),
                &value.abs()?,
                interpreter.precision(),
            )?;
            Ok((exponent.floor()?.clamped() + 1, value.sign()?.is_lt()))
        })
    }

    fn inspect_digits(&mut self) -> Result<()> {
        let (digits, is_negative) = self.size(hurried())?;
        if digits > self.shape.offset {
            self.warnings.push(format!(
                "the offset leaves out leading digits; with an offset of {digits} it would not"
            ));
        }
        self.conventions.extend(is_negative.then(|| {
            "the constant is negative, and the digits are those of its absolute value".into()
        }));
        Ok(())
    }
}
