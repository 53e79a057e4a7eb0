//! Sums of polynomials, from their first few values.
//!
//! By Newton's series, p(m) is Sum_j binomial(m, j) times the j-th difference of p at 0, and the sum
//! of the first m values has binomial(m, j + 1) instead. For degree d that takes d + 1 values and
//! d^2/2 subtractions.

mod degree;
mod double;

use arith::failure::Result;
use arith::num::{Accumulator, Int};
use arith::real::Number;

use self::degree::degree_from;
pub use self::double::DoubleSum;
use super::parts::{fraction, is_long, may_keep_values, small_variable};
use super::{Outcome, Way};
use crate::eval::{Folding, Interpreter, Value};
use crate::statement::Statement;

/// Inner ranges may run backward at the outer values below this.
const LATEST_START: i64 = 8;

/// Stands for a first index that is not known yet.
const FAR_START: i64 = 1 << 32;

/// A sum, with any sums within it, that is a polynomial in the one variable outside it.
pub struct ClosedSum {
    slot: usize,
    least: i64,
    degree: u32,
    series: Option<NewtonSeries>,
}

/// A sum of a polynomial in its index, whose coefficients may be anything.
pub struct NewtonSum {
    /// The degree, if it is a polynomial from the last first index on, and that index.
    known: (Option<u32>, i64),
}

/// The coefficients of m*(m - 1)*...*(m - j + 1), over one denominator.
struct NewtonSeries {
    numerators: Vec<Accumulator>,
    denominator: Int,
}

impl ClosedSum {
    pub fn of(statement: &Statement, folding: Folding<'_>) -> Option<Self> {
        let slot = folding.only_outer_slot()?;
        let from = |least| Some((least, degree_from(least, slot, folding.expr)?));
        from(LATEST_START).filter(|_| may_keep_values(statement) && is_long(folding))?;
        let (least, degree) = (0..=LATEST_START).find_map(from)?;
        Some(Self { slot, least, degree, series: None })
    }
}

impl Way for ClosedSum {
    fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome> {
        let samples = self.least..=self.least + i64::from(self.degree);
        let Some(n) = small_variable(interpreter, self.slot).filter(|n| n > samples.end()) else {
            return Ok(Outcome::NotNow);
        };
        if self.series.is_none() {
            let sample = |at| {
                interpreter.set(self.slot, Value::small(at));
                interpreter.value(of.expr).map(fraction)
            };
            let values = samples.map(sample).collect::<Result<Option<_>>>();
            interpreter.set(self.slot, Value::small(n));
            self.series = values?.map(NewtonSeries::through).transpose()?;
        }
        let Some(series) = &self.series else { return Ok(Outcome::Never) };
        series.at(n - self.least).map(Outcome::Total)
    }

    fn method(&self) -> Option<&'static str> {
        Some("a sum that is a polynomial, from its first values")
    }
}

impl NewtonSum {
    pub fn of(folding: Folding<'_>) -> Option<Self> {
        let range = folding.summed_range().filter(|range| range.condition.is_trivial())?;
        let degree = degree_from(FAR_START, range.variable.slot, folding.body)?;
        Some(Self { known: (Some(degree), FAR_START) })
    }
}

impl Way for NewtonSum {
    fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome> {
        let (slot, members) = (of.first_slot(), interpreter.members(&of.domain[0].list)?);
        let (Some((low, _)), Some(count)) = (members.small_ends(), members.left()) else {
            return Ok(Outcome::NotNow);
        };
        if self.known.1 != low {
            self.known = (degree_from(low, slot, of.body), low);
        }
        let Some(degree) = self.known.0.filter(|&it| 2 * u64::from(it + 1) < count) else {
            return Ok(Outcome::NotNow);
        };
        let mut values = Vec::new();
        for index in low..=low + i64::from(degree) {
            interpreter.set(slot, Value::small(index));
            let Some(term) = fraction(interpreter.value(of.body)?) else {
                return Ok(Outcome::Never);
            };
            values.push(term);
        }
        let (mut total, mut binomial) = (Number::ZERO, Number::ONE);
        for (order, difference) in (0..).zip(first_differences(values)?) {
            let remaining = Number::from(&Int::from(count) - order);
            binomial = binomial.times(&remaining)?.over(&Number::small(order + 1))?;
            total = total.plus(&binomial.times(&difference)?)?;
        }
        Ok(Outcome::Total(total))
    }
}

/// The first difference of each order.
fn first_differences(mut values: Vec<Number>) -> Result<Vec<Number>> {
    for order in 1..values.len() {
        for place in (order..values.len()).rev() {
            values[place] = values[place].minus(&values[place - 1])?;
        }
    }
    Ok(values)
}

impl NewtonSeries {
    /// The values are fractions, and are those at 0, 1, 2, ...
    fn through(values: Vec<Number>) -> Result<Self> {
        let (mut coefficients, mut factorial) = (Vec::new(), Number::ONE);
        for (next, difference) in (1..).zip(first_differences(values)?) {
            coefficients.extend(difference.over(&factorial)?.rational());
            factorial = factorial.times(&Number::small(next))?;
        }
        let denominator =
            coefficients.iter().try_fold(Int::ONE, |common, it| common.lcm(it.denominator()))?;
        let numerators = coefficients.iter().map(|it| {
            Accumulator::from(&(it.numerator() * &denominator.div_floor(it.denominator())))
        });
        Ok(Self { numerators: numerators.collect(), denominator })
    }

    /// By Horner's rule, for m >= 0.
    fn at(&self, m: i64) -> Result<Number> {
        let mut sum = Accumulator::default();
        for (order, numerator) in self.numerators.iter().enumerate().rev() {
            sum.scale(m - order as i64);
            sum.add_multiple(numerator, &Int::ONE)?;
        }
        Number::from(Int::from(&sum)).over(&self.denominator.clone().into())
    }
}

#[cfg(test)]
mod tests {
    use terms::sequence::{Paths, Reader, Settings};

    use super::ClosedSum;
    use crate::plan::shortcuts::testing::{assert_takes_none, gaps};
    use crate::plan::testing::{formula, terms};

    #[test]
    fn a_nested_sum_is_a_polynomial_after_its_first_values() {
        for sum in [
            "Sum_{1 <= i < j <= n} (i*j)^3",
            "Sum_{k=1..n} Sum_{j=2*k..n + k} Sum_{i=j - 1..j} (i - n)*k",
            "Sum_{k=5..n} (n - k)^9/7",
            "Sum_{k=-n..n} Sum_{j=-n..k} (j + k)^2",
        ] {
            assert!(gaps(sum, ClosedSum::of).unwrap().iter().all(|&n| n < 16), "{sum}");
        }
    }

    #[test]
    fn a_range_that_may_run_backward_makes_none() {
        let sums = [
            "Sum_{k=1..n} Sum_{j=3..k} j",
            "Sum_{k=1..n} Sum_{j=2*k..n} j",
            "Sum_{k=1..30 - n} k",
            "Sum_{k=1..n/2} k",
            "Sum_{k=1..n, k odd} k",
            "Sum_{k=1..n} k/n",
        ];
        assert_takes_none(&sums, ClosedSum::of);
    }

    #[test]
    fn both_paths_agree() {
        for text in [
            "a(n) = Sum_{k=0..n} k^3*(n - k)^2",
            "a(n) = 12*Sum_{k=-n..2*n} (k*n - 1)^2/12",
            "a(n) = Sum_{j=1..n} Sum_{i=1..j} (i*j + n)^2",
            "a(n) = Sum_{k=1..n} Sum_{j=1..k} Sum_{i=1..j} k*j*i",
            // The inner range runs backward at first.
            "a(n) = Sum_{j=-n..n} Sum_{i=3..j} (i + n)",
            "a(n) = Sum_{k=1..n} 2^n*k",
            "a(n) = floor(Sum_{k=1..n} sqrt(n + 1/2)*k)",
        ] {
            let [fast, plain] = [Paths::Fast, Paths::Plain].map(|it| terms(&formula(text), 40, it));
            assert_eq!((fast.len(), fast), (40, plain), "{text}");
        }
    }

    #[test]
    fn a_long_sum_takes_a_few_steps() {
        let context = arith::context::Context::default().within_steps(1000);
        let (sums, n) = (formula("a(n) = Sum_{k=0..n} k*(n - k)"), 1_000_000);
        let mut reader = Reader::open(&sums, n..=n, Settings::of(context)).unwrap();
        assert_eq!(reader.next().unwrap().unwrap().to_i64(), Some((n * n * n - n) / 6));
    }
}
