//! Solves an equation for a power series.
//!
//! With the coefficients below x^m known, changing that of x^m first changes the difference of the
//! two sides at some x^j, and linearly; that fixes it. Each step is then proved by evaluating the
//! equation with all the later coefficients unknown.

use std::sync::Arc;

use arith::failure::{Failure, Need, Result};
use arith::math::combinatorics::factorial;
use arith::num::Int;
use arith::real::Number;
use arith::series::{EXACT, Series};

use super::{Interpreter, Value};
use crate::statement::{Body, Equation, FunctionId, Node};

/// A way to begin is accepted if it leads to this many coefficients.
const TRIED_COEFFICIENTS: usize = 5;

/// A coefficient that changes nothing within this many powers is taken to be undetermined.
const LONGEST_LAG: i64 = 64;

#[derive(Clone)]
pub(super) struct Solution {
    coefficients: Vec<Number>,
    /// The j - m of the last step.
    lag: i64,
    /// Whether the series is only ever taken at x and at higher powers. Then the step for x^m also
    /// serves the next m or so, which is Newton's method.
    is_pointwise: bool,
    /// Whether it is to be used only as far as it is known.
    is_held: bool,
}

/// What stands for a series while its equation is evaluated.
pub(super) struct Trial {
    function: FunctionId,
    series: Series,
    call_depth: usize,
    is_pointwise: bool,
}

impl<'a> Interpreter<'a> {
    pub fn solution_at(
        &mut self,
        function: FunctionId,
        derivatives: usize,
        argument: &Value,
    ) -> Result<Value> {
        if let Some(trial) = &mut self.trial {
            let is_simple = |inner: &Series| {
                inner.valuation() > 1
                    || inner.order() == EXACT
                        && inner.powers().eq([1])
                        && inner.leading().is_some_and(|c| c.is(1))
            };
            trial.is_pointwise &=
                derivatives == 0 && matches!(argument, Value::Series(inner) if is_simple(inner));
        }
        match argument {
            Value::Series(inner) => {
                Ok(self.solution(function, derivatives)?.at(inner, self.precision())?.into())
            }
            Value::Number(zero) if zero.is(0) => {
                let series = match self.trial {
                    Some(_) => Arc::new(self.solution(function, derivatives)?),
                    None => self.known_below(1, |this| {
                        this.solution(function, derivatives).map(Arc::new)
                    })?,
                };
                Ok(series
                    .get(0)
                    .cloned()
                    .ok_or_else(|| {
                        Failure::needing(Need::Length, "its value at 0 is not known yet")
                    })?
                    .into())
            }
            Value::Nested(_) => Err(super::nested::unable("the series of an equation")),
            Value::Number(_) | Value::List(_) => Err(Failure::unable(
                "the series of an equation can be taken only at 0 or at a series",
            )),
        }
    }

    pub fn first_coefficients(
        &mut self,
        function: FunctionId,
        count: usize,
    ) -> Result<Vec<Number>> {
        let mut coefficients = self.solve(function, count)?.coefficients;
        coefficients.truncate(count);
        Ok(coefficients)
    }

    /// The coefficients that settle which solution is meant.
    pub fn beginning(&mut self, function: FunctionId) -> Result<Vec<Number>> {
        let count = self.equation(function)?.given.iter().map(|(order, _)| *order).max();
        self.first_coefficients(function, count.unwrap_or(0) + TRIED_COEFFICIENTS)
    }

    /// Runs `task` without solving any equation further than it has been.
    pub fn holding_solutions<T>(&mut self, task: impl FnOnce(&mut Self) -> T) -> T {
        let hold = |this: &mut Self, is_held| {
            this.memory.solutions.iter_mut().flatten().for_each(|it| it.is_held = is_held);
        };
        hold(self, true);
        let result = task(self);
        hold(self, false);
        result
    }

    /// To the current length.
    pub(super) fn solution(&mut self, function: FunctionId, derivatives: usize) -> Result<Series> {
        let series = match &self.trial {
            Some(trial) if trial.function == function && trial.call_depth == self.calls.depth => {
                trial.series.with_room(self.room())
            }
            Some(trial) if trial.function >= function => {
                return Err(Failure::limit(
                    "an equation may use only its own series, directly, and those that are defined after it",
                ));
            }
            _ => {
                let outer = self.trial.take();
                let solved = self.solve(function, self.length);
                self.trial = outer;
                let coefficients = solved?.coefficients;
                let order = coefficients.len() as i64;
                Series::new(coefficients, 0, order, self.room())
            }
        };
        (0..derivatives).try_fold(series, |series, _| series.derivative())
    }

    fn equation(&self, function: FunctionId) -> Result<&'a Equation> {
        match &self.statement.functions[function].body {
            Body::Equation(equation) => Ok(equation),
            Body::Rules(_) => Err(Failure::unable("this function has no equation")),
        }
    }

    fn solve(&mut self, function: FunctionId, count: usize) -> Result<Solution> {
        let mut solution = match self.memory.solutions[function].take() {
            Some(solution) if solution.is_held => {
                return Ok(self.memory.solutions[function].insert(solution).clone());
            }
            Some(solution) => solution,
            None => self.begin(function)?,
        };
        let extended = self.extend(function, &mut solution, count);
        self.memory.solutions[function] = Some(solution.clone());
        extended.map(|()| solution).map_err(Failure::inconclusive)
    }

    /// Tries 0, 1 and x for the first terms, and takes the first that is proved to lead to more than
    /// a constant. That is a convention, and a note gives the constant term that it chose.
    fn begin(&mut self, function: FunctionId) -> Result<Solution> {
        let equation = self.equation(function)?;
        let mut beginnings = vec![vec![0], vec![1], vec![0, 1], vec![1, 1]];
        if self.statement.offset > 0 {
            beginnings.swap(1, 2);
        }
        let mut beginnings = Vec::from_iter(
            beginnings
                .into_iter()
                .map(|words| Vec::from_iter(words.into_iter().map(Number::small))),
        );
        if let Some(constant) = self.given(equation, 0)? {
            beginnings = vec![vec![constant.clone()], vec![constant, Number::ONE]];
        } else if matches!(equation.sides[0].node, Node::Solution { .. })
            && let Some(at_one) =
                passing_over(self.difference(function, &[Number::ONE], EXACT, 1, &mut false))?
        {
            beginnings.extend(
                at_one
                    .get(0)
                    .and_then(|excess| Number::ONE.minus(excess).ok())
                    .map(|constant| vec![constant]),
            );
        }
        let has_slope = self.given(equation, 1)?.is_some();
        beginnings.retain(|beginning| beginning.len() == 1 || !has_slope);
        let mut first_failure = None;
        for coefficients in beginnings {
            let is_trivial = coefficients.len() == 1
                && equation.given.is_empty()
                && passing_over(self.difference(
                    function,
                    &coefficients,
                    EXACT,
                    LONGEST_LAG,
                    &mut false,
                ))?
                .is_some_and(|rest| rest.leading().is_none());
            let mut solution =
                Solution { coefficients, lag: 0, is_pointwise: true, is_held: false };
            let count = equation.given.iter().map(|(order, _)| *order).max().unwrap_or(0)
                + TRIED_COEFFICIENTS;
            match if is_trivial { continue } else { self.extend(function, &mut solution, count) } {
                Ok(()) => return Ok(solution),
                Err(error) if is_final(&error) => return Err(error),
                Err(error) => {
                    first_failure =
                        first_failure.filter(|first: &Failure| first.is_limit()).or(Some(error))
                }
            }
        }
        let name = &self.statement.functions[function].name;
        let error = first_failure.filter(Failure::is_limit).unwrap_or_else(|| {
            Failure::unable("cannot find a power series that this equation determines")
        });
        Err(error.with_help(format!(
            "give its first coefficients, as in `with {name}(0) = 2, {name}'(0) = 1`"
        )))
    }

    /// The coefficient of x^m, if the statement gives it.
    fn given(&mut self, equation: &Equation, m: usize) -> Result<Option<Number>> {
        let ways = Vec::from_iter(
            equation.given.iter().filter(|(order, _)| *order == m).map(|(_, value)| value.clone()),
        );
        if ways.is_empty() {
            return Ok(None);
        }
        self.in_frame(|this| this.agreed(&ways))?
            .into_number()?
            .over(&factorial(m as u64, 1)?.into())
            .map(Some)
    }

    fn extend(
        &mut self,
        function: FunctionId,
        solution: &mut Solution,
        count: usize,
    ) -> Result<()> {
        while let m = solution.coefficients.len()
            && m < count
        {
            if let Some(given) = self.given(self.equation(function)?, m)? {
                solution.coefficients.push(given);
                continue;
            }
            let reach = (2 * m as i64 - solution.lag.abs() - 2).min(count as i64);
            let is_newton = solution.is_pointwise
                && m > TRIED_COEFFICIENTS + 2
                && reach > m as i64 + 1
                && self.equation(function)?.given.iter().all(|(order, _)| *order < m);
            if !(is_newton && self.step(function, solution, reach)?
                || self.step(function, solution, m as i64 + 1)?)
            {
                return Err(Failure::undefined(format!(
                    "the equation does not determine the coefficient of x^{m}"
                )));
            }
        }
        Ok(())
    }

    /// Finds the coefficients below x^reach, and says whether that could be proved.
    fn step(&mut self, function: FunctionId, solution: &mut Solution, reach: i64) -> Result<bool> {
        let Solution { coefficients, lag, is_pointwise, .. } = solution;
        let m = coefficients.len() as i64;
        let mut with_next = |this: &mut Self, next: i64, order: i64| {
            this.difference(
                function,
                &[&coefficients[..], &[Number::small(next)]].concat(),
                EXACT,
                order,
                is_pointwise,
            )
        };
        let mut margin = *lag;
        let (excess, change) = loop {
            let excess = with_next(self, 0, reach + margin)?;
            let change = with_next(self, 1, reach + margin)?.minus(&excess)?;
            match change.leading() {
                Some(_) if change.order() - change.valuation() >= reach - m => {
                    break (excess, change);
                }
                _ if margin > LONGEST_LAG => return Ok(false),
                _ => margin = 2 * margin.max(0) + 1,
            }
        };
        let j = change.valuation();
        if j >= 2 * m - 2 {
            let bend = with_next(self, 2, j + 1)?
                .minus(&excess)?
                .minus(&change.scaled(&Number::small(2))?)?;
            if bend.valuation() <= j {
                return Ok(false);
            }
        }
        let correction = excess.over(&change)?;
        let found = (0..reach - m)
            .map(|power| correction.get(power).and_then(|c| c.negated().ok()))
            .collect::<Option<Vec<_>>>();
        let Some(found) = found.filter(|_| correction.valuation() >= 0) else { return Ok(false) };
        let longer = [coefficients.clone(), found].concat();
        let rest =
            passing_over(self.difference(function, &longer, reach, reach + j - m, is_pointwise))?;
        let is_proved = rest.is_some_and(|rest| rest.valuation() >= reach + j - m);
        if is_proved {
            (*coefficients, *lag) = (longer, j - m);
        }
        Ok(is_proved)
    }

    /// The left side minus the right, below x^order, for a series that is known below x^known.
    fn difference(
        &mut self,
        function: FunctionId,
        coefficients: &[Number],
        known: i64,
        order: i64,
        is_pointwise: &mut bool,
    ) -> Result<Arc<Series>> {
        let Equation { variable, sides: [left, right], .. } = self.equation(function)?;
        let mut reached = None;
        self.known_below(order, |this| {
            let series = Series::new(coefficients.to_vec(), 0, known, this.room());
            this.trial =
                Some(Trial { function, series, call_depth: this.calls.depth, is_pointwise: true });
            let difference = this.in_frame(|this| {
                this.set(variable.slot, Series::monomial(Int::ONE.into(), 1, this.room()));
                this.value(left)?.minus(&this.value(right)?)
            });
            *is_pointwise &= this.trial.take().is_some_and(|trial| trial.is_pointwise);
            let difference = difference
                .map_err(|error| match error.need() {
                    Some(Need::Root(_)) => error.given_up(),
                    // Longer series do not help when it is the trial that is not known far enough.
                    Some(Need::Length) if this.length as i64 > 2 * (order + LONGEST_LAG) => {
                        Failure::undefined("the later coefficients matter too")
                    }
                    _ => error,
                })?
                .to_series(this.room())?;
            match reached.replace(difference.order()) {
                _ if !difference.fraction().is_zero() => {
                    Err(Failure::undefined("the equation has fractional powers"))
                }
                Some(before) if before == difference.order() && before < order => {
                    Err(Failure::undefined("the later coefficients matter too"))
                }
                _ => Ok(difference),
            }
        })
    }
}

/// Whether it is about the run, and not about the series that was tried. A trial that fails in any
/// other way has only proved nothing: a solution is used once it is proved, a note says which one it
/// is, and `solve` reports the lack of one as `Unable`.
fn is_final(error: &Failure) -> bool {
    error.need().is_some() || error.is_cancelled()
}

/// `None` if the series that was tried gives the equation no meaning.
fn passing_over<T>(result: Result<T>) -> Result<Option<T>> {
    result.map(Some).or_else(|error| if is_final(&error) { Err(error) } else { Ok(None) })
}
