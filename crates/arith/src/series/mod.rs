//! Power series that know how far they are right.

mod analytic;
mod compose;
mod dot;
pub mod graph;
mod modular;
mod series_dot;

use self::dot::Dot;
use crate::failure::{Failure, Need, Result};
use crate::num::{Budget, Int, Ratio, ToIndex};
use crate::real::Number;

/// The order of a series that has no unknown part.
pub const EXACT: i64 = i64::MAX;

/// A power this high counts as unknown, which keeps sums of exponents within a machine word.
pub const FAR: i64 = 1 << 60;

static ZERO: Number = Number::ZERO;

/// `x^fraction * (terms[0] x^start + terms[1] x^(start+1) + ... + O(x^order))`.
#[derive(Clone, Debug)]
pub struct Series {
    /// Neither the first nor the last is 0. Those after the last are 0, up to the order.
    terms: Vec<Number>,
    /// The order, if there are no terms.
    start: i64,
    order: i64,
    /// At least 0, and below 1.
    fraction: Ratio,
    room: Room,
}

#[derive(Clone, Debug)]
pub struct Room {
    /// The most terms that are kept.
    pub length: usize,
    pub budget: Budget,
}

impl Room {
    /// Checks the limits for one more term of a series that has `bytes` so far.
    #[inline]
    fn admit(&self, term: &Number, bytes: &mut usize) -> Result<()> {
        /// How many series of this size an evaluation is taken to hold at once.
        const COPIES: u64 = 4;
        *bytes += size_of::<Number>() + term.heap_bytes();
        self.budget.hold("the series", COPIES, *bytes)?;
        self.budget.check()
    }
}

impl Series {
    pub fn new(mut terms: Vec<Number>, start: i64, mut order: i64, room: Room) -> Self {
        let zeros = terms.iter().take_while(|term| term.is(0)).count();
        terms.drain(..zeros);
        let start = start.saturating_add(zeros as i64);
        if terms.len() > room.length {
            order = order.min(start.saturating_add(room.length as i64));
        }
        if start > FAR && !terms.is_empty() || order != EXACT {
            order = order.min(FAR);
        }
        terms.truncate(order.saturating_sub(start).max(0).index());
        while terms.pop_if(|term| term.is(0)).is_some() {}
        let start = if terms.is_empty() { order } else { start };
        Self { terms, start, order, fraction: Ratio::ZERO, room }
    }

    pub fn monomial(coefficient: Number, power: i64, room: Room) -> Self {
        Self::new(vec![coefficient], power, EXACT, room)
    }

    /// O(x^order).
    pub fn unknown(order: i64, room: Room) -> Self {
        Self::new(Vec::new(), order, order, room)
    }

    /// The same as a series with this room.
    pub fn with_room(&self, room: Room) -> Self {
        Self {
            fraction: self.fraction.clone(),
            ..Self::new(self.terms.clone(), self.start, self.order, room)
        }
    }

    /// Forgets the terms from x^order on.
    pub fn truncated(&self, order: i64) -> Self {
        self.like(self.terms.clone(), self.start, self.order.min(order))
    }

    /// Takes the terms from x^order on to be 0.
    pub fn polynomial(&self, order: i64) -> Self {
        self.like(self.truncated(order).terms, self.start, EXACT)
    }

    fn like(&self, terms: Vec<Number>, start: i64, order: i64) -> Self {
        Self {
            fraction: self.fraction.clone(),
            ..Self::new(terms, start, order, self.room.clone())
        }
    }

    fn constant(&self, value: Number) -> Self {
        Self::monomial(value, 0, self.room.clone())
    }

    /// No power below this one has a coefficient other than 0.
    pub fn valuation(&self) -> i64 {
        self.start
    }

    pub fn order(&self) -> i64 {
        self.order
    }

    pub fn room(&self) -> Room {
        self.room.clone()
    }

    pub fn fraction(&self) -> &Ratio {
        &self.fraction
    }

    pub fn heap_bytes(&self) -> usize {
        self.terms.iter().map(|term| size_of::<Number>() + term.heap_bytes()).sum()
    }

    /// Whether it is x itself.
    pub fn is_variable(&self) -> bool {
        let is_monomial = matches!(&self.terms[..], [only] if only.is(1));
        is_monomial && self.start == 1 && self.order == EXACT && self.fraction.is_zero()
    }

    /// The first coefficient that is not 0, if one is known.
    pub fn leading(&self) -> Option<&Number> {
        self.terms.first()
    }

    /// The coefficient of x^(power + fraction), or `None` if it is not known.
    pub fn get(&self, power: i64) -> Option<&Number> {
        let index = usize::try_from(power.saturating_sub(self.start)).ok();
        (power < self.order).then(|| index.and_then(|i| self.terms.get(i)).unwrap_or(&ZERO))
    }

    /// The powers that have a coefficient other than 0, without the fraction.
    pub fn powers(&self) -> impl Iterator<Item = i64> {
        (self.start..=EXACT)
            .zip(&self.terms)
            .filter(|(_, term)| !term.is(0))
            .map(|(power, _)| power)
    }

    /// Times x^power.
    pub fn shifted(mut self, power: &Ratio) -> Result<Self> {
        let power = &self.fraction + power;
        let whole = power.floor();
        self.fraction = &power - &whole.clone().into();
        let moved = |exponent: i64| (&whole + exponent).clamped().min(FAR + 1);
        if !self.terms.is_empty() && moved(self.start) < -FAR {
            return Err(Failure::limit("a power of the variable is below the limit of -2^60"));
        }
        let order = if self.order == EXACT { EXACT } else { moved(self.order).max(-FAR) };
        let (start, terms) = (moved(self.start), std::mem::take(&mut self.terms));
        Ok(self.like(terms, start, order))
    }

    pub fn plus(&self, other: &Self) -> Result<Self> {
        if self.fraction != other.fraction {
            let (known, vague) = if self.terms.is_empty() { (other, self) } else { (self, other) };
            if !vague.terms.is_empty() {
                return Err(fractional(&(&self.fraction - &other.fraction)));
            }
            return Ok(known.truncated(vague.order));
        }
        let (start, mut order) = (self.start.min(other.start), self.order.min(other.order));
        let end = |series: &Self| {
            if series.terms.is_empty() { start } else { series.start + series.terms.len() as i64 }
        };
        let mut count = end(self).max(end(other)).min(order).saturating_sub(start);
        if count > self.room.length as i64 {
            (count, order) = (self.room.length as i64, start + self.room.length as i64);
        }
        let sum = |power| {
            let [a, b] = [self, other].map(|series| series.get(power).unwrap_or(&ZERO));
            a.plus(b)
        };
        Ok(self.like((0..count).map(|i| sum(start + i)).collect::<Result<_>>()?, start, order))
    }

    pub fn minus(&self, other: &Self) -> Result<Self> {
        self.plus(&other.scaled(&Number::small(-1))?)
    }

    pub fn scaled(&self, factor: &Number) -> Result<Self> {
        if factor.is(0) {
            Ok(self.constant(Number::ZERO))
        } else {
            self.mapped(|term| term.times(factor))
        }
    }

    /// Changes each coefficient, by a function that keeps 0.
    pub fn mapped(&self, change: impl Fn(&Number) -> Result<Number>) -> Result<Self> {
        Ok(self.like(self.terms.iter().map(change).collect::<Result<_>>()?, self.start, self.order))
    }

    /// # Complexity
    /// The length times the number of nonzero terms in the sparser factor.
    pub fn times(&self, other: &Self) -> Result<Self> {
        if self.start == EXACT || other.start == EXACT {
            return Ok(self.constant(Number::ZERO));
        }
        let (ours, theirs) = (self.nonzero(), other.nonzero());
        let (sparse, dense) =
            if ours.len() <= theirs.len() { (ours, other) } else { (theirs, self) };
        let full = (self.terms.len() + other.terms.len()).saturating_sub(1);
        let (count, known) = self.extent(full, self.known().min(other.known()));
        let term = |m: usize| {
            let mut dot = Dot::default();
            let first = sparse.partition_point(|&(k, _)| k + dense.terms.len() <= m);
            for &(k, coefficient) in sparse[first..].iter().take_while(|&&(k, _)| k <= m) {
                dot.add(coefficient, &dense.terms[m - k])?;
            }
            dot.total()
        };
        let product = Self::new(
            self.recurrence(count, |earlier| term(earlier.len()))?,
            0,
            known,
            self.room.clone(),
        );
        product.shifted(&(&self.lowest_power() + &other.lowest_power()))
    }

    /// # Complexity
    /// The length times the number of nonzero terms in the divisor.
    pub fn over(&self, divisor: &Self) -> Result<Self> {
        let lead = divisor.require_leading()?;
        if self.start == EXACT {
            return Ok(self.clone());
        }
        let full = if divisor.terms.len() == 1 { self.terms.len() } else { usize::MAX };
        let (count, known) = self.extent(full, self.known().min(divisor.known()));
        let rest = &divisor.nonzero()[1..];
        let terms = self.recurrence(count, |earlier| {
            let m = earlier.len();
            let own = self.terms.get(m).unwrap_or(&ZERO);
            own.minus(&Dot::against(rest, earlier, |_| None)?)?.over(lead)
        })?;
        // Of two polynomials, the quotient is one too if the division leaves no remainder.
        let rest =
            terms.get((self.terms.len() + 1).saturating_sub(divisor.terms.len())..self.terms.len());
        let is_polynomial = self.order.min(divisor.order) == EXACT
            && rest.is_some_and(|rest| rest.iter().all(|term| term.is(0)));
        Self::new(terms, 0, if is_polynomial { EXACT } else { known }, self.room.clone())
            .shifted(&(&self.lowest_power() - &divisor.lowest_power()))
    }

    fn require_leading(&self) -> Result<&Number> {
        self.leading().ok_or_else(|| match self.order {
            EXACT => Failure::undefined("division by zero"),
            _ => Failure::needing(Need::Length, "cannot find a nonzero term in this series"),
        })
    }

    fn lowest_power(&self) -> Ratio {
        &Ratio::whole(self.start) + &self.fraction
    }

    /// How many terms are known, from the first.
    fn known(&self) -> i64 {
        if self.order == EXACT { EXACT } else { self.order - self.start }
    }

    /// How many of a result's `full` terms to compute, and how many are then known.
    fn extent(&self, full: usize, known: i64) -> (usize, i64) {
        let known =
            if full > self.room.length { known.min(self.room.length as i64) } else { known };
        (full.min(known.index()), known)
    }

    fn nonzero(&self) -> Vec<(usize, &Number)> {
        self.terms.iter().enumerate().filter(|(_, term)| !term.is(0)).collect()
    }

    /// Terms that each follow from the earlier ones.
    fn recurrence(
        &self,
        count: usize,
        mut next: impl FnMut(&[Number]) -> Result<Number>,
    ) -> Result<Vec<Number>> {
        let (mut terms, mut bytes) = (Vec::with_capacity(count), 0);
        while terms.len() < count {
            let term = next(&terms)?;
            self.room.admit(&term, &mut bytes)?;
            terms.push(term);
        }
        Ok(terms)
    }
}

fn fractional(power: &Ratio) -> Failure {
    Failure::needing(Need::Root(power.denominator().clamped()), "the series has fractional powers")
}

fn index(m: usize) -> Number {
    Int::from(m).into()
}
