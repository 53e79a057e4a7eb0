//! Series in several variables. In `[y^k] [x^n] F`, y is a plain series, and F is a series in x whose
//! coefficients are series in y. A third variable nests once more.

use std::sync::Arc;

use arith::failure::{Failure, Need, Result};
use arith::num::{Int, Ratio, ToIndex};
use arith::real::{Number, Precision};
use arith::series::{EXACT, Room};

use super::Value;

/// No power is this far from 0, so sums of exponents fit a machine word.
const FARTHEST: i64 = 1 << 40;

/// `terms[0] x^start + terms[1] x^(start+1) + ... + O(x^order)`.
#[derive(Clone, Debug)]
pub struct Nested {
    /// Greater than that of every series in its coefficients.
    level: usize,
    /// Neither the first nor the last is exactly 0.
    terms: Vec<Value>,
    /// The order, if there are no terms.
    start: i64,
    order: i64,
    room: Room,
}

impl Nested {
    pub fn variable(level: usize, room: Room) -> Self {
        Self { level, terms: vec![Value::small(1)], start: 1, order: EXACT, room }
    }

    /// Two values as series in the innermost variable of either; `None` if neither is nested.
    pub fn pair(first: &Value, second: &Value) -> Option<[Arc<Self>; 2]> {
        let nested = [first, second].into_iter().filter_map(|value| match value {
            Value::Nested(series) => Some(series),
            _ => None,
        });
        let model = nested.max_by_key(|series| series.level)?;
        Some([first, second].map(|value| model.lifted(value)))
    }

    /// The value as a series in the same variable.
    pub fn lifted(&self, value: &Value) -> Arc<Self> {
        match value {
            Value::Nested(series) if series.level == self.level => series.clone(),
            _ => Arc::new(self.constant(value.clone())),
        }
    }

    fn constant(&self, value: Value) -> Self {
        self.like(vec![value], 0, EXACT)
    }

    fn like(&self, mut terms: Vec<Value>, start: i64, order: i64) -> Self {
        let zeros = terms.iter().take_while(|term| is_zero(term)).count();
        terms.drain(..zeros);
        while terms.pop_if(|term| is_zero(term)).is_some() {}
        let start = if terms.is_empty() { order } else { start + zeros as i64 };
        Self { level: self.level, terms, start, order, room: self.room.clone() }
    }

    pub fn order(&self) -> i64 {
        self.order
    }

    pub fn terms(&self) -> &[Value] {
        &self.terms
    }

    /// For a power below the order.
    pub fn get(&self, power: i64) -> Value {
        let place = usize::try_from(power.saturating_sub(self.start)).ok();
        place.and_then(|place| self.terms.get(place)).cloned().unwrap_or(Value::small(0))
    }

    /// How many terms are known, from the first.
    fn known(&self) -> i64 {
        if self.order == EXACT { EXACT } else { self.order - self.start }
    }

    /// A series from x^start on that has `full` terms, of which `known` can be computed. Each term
    /// may depend on the earlier ones.
    fn computed(
        &self,
        start: i64,
        (full, known): (usize, i64),
        mut next: impl FnMut(&[Value]) -> Result<Value>,
    ) -> Result<Self> {
        if start.unsigned_abs() > FARTHEST.unsigned_abs() {
            return Err(Failure::limit("in several variables, a power is at most 2^40 in size"));
        }
        let known =
            if full > self.room.length { known.min(self.room.length as i64) } else { known };
        let (mut terms, mut bytes) = (Vec::new(), 0);
        while terms.len() < full.min(known.index()) {
            let term = next(&terms)?;
            bytes += term.bytes();
            self.room.budget.hold("the series", 4, bytes)?;
            self.room.budget.check()?;
            terms.push(term);
        }
        Ok(self.like(terms, start, if known == EXACT { EXACT } else { start + known }))
    }

    pub fn plus(&self, other: &Self) -> Result<Self> {
        let (start, order) = (self.start.min(other.start), self.order.min(other.order));
        if start >= order {
            return Ok(self.like(Vec::new(), order, order));
        }
        let filled = [self, other].into_iter().filter(|series| !series.terms.is_empty());
        let end = filled.map(|series| series.start + series.terms.len() as i64).max();
        let known = if order == EXACT { EXACT } else { order - start };
        self.computed(start, ((end.unwrap_or(start) - start).index(), known), |earlier| {
            let power = start + earlier.len() as i64;
            self.get(power).plus(&other.get(power))
        })
    }

    pub fn minus(&self, other: &Self) -> Result<Self> {
        self.plus(&other.times(&self.constant(Value::small(-1)))?)
    }

    pub fn times(&self, other: &Self) -> Result<Self> {
        if self.start == EXACT || other.start == EXACT {
            return Ok(self.constant(Value::small(0)));
        }
        let full = (self.terms.len() + other.terms.len()).saturating_sub(1);
        self.computed(
            self.start + other.start,
            (full, self.known().min(other.known())),
            |earlier| convolution(&self.terms, &other.terms, earlier.len()),
        )
    }

    pub fn over(&self, divisor: &Self) -> Result<Self> {
        let lead = divisor.leading()?;
        if self.start == EXACT {
            return Ok(self.clone());
        }
        let full = if divisor.terms.len() == 1 { self.terms.len() } else { usize::MAX };
        let extent = (full, self.known().min(divisor.known()));
        self.computed(self.start - divisor.start, extent, |earlier| {
            let own = self.get(self.start + earlier.len() as i64);
            own.minus(&convolution(&divisor.terms, earlier, earlier.len())?)?.over(lead)
        })
    }

    pub fn pow(&self, exponent: &Ratio, precision: Precision) -> Result<Self> {
        let one = self.constant(Value::small(1));
        if let Some(times) = exponent.small() {
            let (size, mut power) = (times.unsigned_abs(), one.clone());
            for bit in (0..u64::BITS - size.leading_zeros()).rev() {
                power = power.times(&power)?;
                if size >> bit & 1 == 1 {
                    power = power.times(self)?;
                }
            }
            return if times < 0 { one.over(&power) } else { Ok(power) };
        }
        let lead = self.leading()?;
        let start = (&Ratio::whole(self.start) * exponent).small();
        let start = start.ok_or_else(|| unable("a fractional power of a variable"))?;
        // J. C. P. Miller's recurrence, as for one variable.
        self.computed(start, (usize::MAX, self.known()), |earlier| {
            let m = earlier.len() as i64;
            if m == 0 {
                return lead.pow(&Number::from(exponent.clone()).into(), precision);
            }
            let weight = |k: i64| &(exponent * &Ratio::whole(k)) - &Ratio::whole(m - k);
            let weighted = weighted(self.terms.iter().take(earlier.len() + 1), weight)?;
            convolution(&weighted, earlier, earlier.len())?.over(&lead.times(&Value::small(m))?)
        })
    }

    pub fn exp(&self, precision: Precision) -> Result<Self> {
        if self.start < 0 && !self.terms.is_empty() {
            return Err(unable("a function of a series with a pole"));
        }
        let count = self.order.min(self.room.length as i64);
        let dense = Vec::from_iter((0..count).map(|power| self.get(power)));
        let slope = weighted(&dense, Ratio::whole)?;
        self.computed(0, (usize::MAX, count.max(0)), |earlier| match earlier.len() {
            0 => self.get(0).exp(precision),
            m => convolution(&slope, earlier, m)?.over(&Int::from(m).into()),
        })
    }

    pub fn log(&self, precision: Precision) -> Result<Self> {
        let lead = self.leading()?;
        if self.start != 0 {
            return Err(unable("the logarithm of a series that is 0 or has a pole at 0"));
        }
        let slope = self.like(weighted(&self.terms, Ratio::whole)?, 0, self.order).over(self)?;
        self.computed(0, (usize::MAX, slope.order), |earlier| match earlier.len() as i64 {
            0 => lead.log(precision),
            m => slope.get(m).over(&Value::small(m)),
        })
    }

    fn leading(&self) -> Result<&Value> {
        self.terms.first().ok_or_else(|| match self.order {
            EXACT => Failure::undefined("division by zero"),
            _ => Failure::needing(Need::Length, "cannot find a nonzero term in this series"),
        })
    }
}

/// Each term times the weight of its place.
fn weighted<'a>(
    terms: impl IntoIterator<Item = &'a Value>,
    weight: impl Fn(i64) -> Ratio,
) -> Result<Vec<Value>> {
    (0..).zip(terms).map(|(k, term)| term.times(&Number::from(weight(k)).into())).collect()
}

/// The sum of `first[k]*second[m-k]`, as far as they have those.
fn convolution(first: &[Value], second: &[Value], m: usize) -> Result<Value> {
    let places = (m + 1).saturating_sub(second.len())..first.len().min(m + 1);
    let mut pairs = places.map(|k| (&first[k], &second[m - k]));
    pairs.try_fold(Value::small(0), |sum, (a, b)| {
        if is_zero(a) || is_zero(b) { Ok(sum) } else { sum.plus(&a.times(b)?) }
    })
}

/// Exactly, and not just as far as it is known.
fn is_zero(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.is(0),
        Value::Series(series) => series.valuation() == EXACT,
        Value::Nested(series) => series.start == EXACT,
        Value::List(_) => false,
    }
}

pub(super) fn unable(what: &str) -> Failure {
    Failure::unable(format!("{what} cannot be expanded in several variables"))
}
