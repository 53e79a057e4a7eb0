//! A sum of products of series, which is where a series in two variables spends its time.

use std::collections::VecDeque;

use super::{Dot, EXACT, FAR, Room, Series};
use crate::failure::{Failure, Result};
use crate::num::{Int, ToIndex, polynomial_product};
use crate::real::Number;

/// A polynomial is kept whole up to so many terms, even if its room is shorter. So the rows of a
/// triangle are right however many of them are wanted.
const LONGEST_POLYNOMIAL: usize = 1024;

/// Factors with fewer terms than this are multiplied pair by pair.
const FEWEST_PACKED: usize = 12;

/// The series have no fractional powers.
pub struct SeriesDot {
    /// One for each power from `start` on.
    dots: VecDeque<Dot>,
    start: i64,
    order: i64,
    room: Room,
}

impl SeriesDot {
    pub fn new(room: Room) -> Self {
        Self { dots: VecDeque::new(), start: 0, order: EXACT, room }
    }

    pub fn add_constant(&mut self, constant: &Number) -> Result<()> {
        self.add_terms(&Number::ONE, 0, std::slice::from_ref(constant))
    }

    pub fn add_multiple(&mut self, weight: &Number, series: &Series) -> Result<()> {
        if !weight.is(0) {
            self.order = self.order.min(series.order);
        }
        self.add_terms(weight, series.start, &series.terms)
    }

    /// Neither is exactly 0.
    pub fn add_product(&mut self, a: &Series, b: &Series) -> Result<()> {
        let start = a.start + b.start;
        if start.abs() > FAR {
            return Err(Failure::limit("a power of the variable is past the limit of 2^60"));
        }
        let known = a.known().min(b.known());
        if known != EXACT {
            self.order = self.order.min(start + known);
        }
        let (a, b) = if a.terms.len() <= b.terms.len() { (a, b) } else { (b, a) };
        if a.terms.len() >= FEWEST_PACKED
            && let Some((a, b)) = integers(a).zip(integers(b))
        {
            let count =
                (a.len() + b.len() - 1).min(self.order.saturating_sub(start).max(0).index());
            let product = polynomial_product(&a, &b, count, &self.room.budget)?;
            let product = Vec::from_iter(product.into_iter().map(Number::Int));
            return self.add_terms(&Number::ONE, start, &product);
        }
        self.room.budget.check()?;
        (start..).zip(&a.terms).try_for_each(|(start, term)| self.add_terms(term, start, &b.terms))
    }

    fn add_terms(&mut self, weight: &Number, start: i64, terms: &[Number]) -> Result<()> {
        if weight.is(0) || terms.iter().all(|term| term.is(0)) {
            return Ok(());
        }
        let most = self.room.length.max(LONGEST_POLYNOMIAL) as i64;
        if self.dots.is_empty() {
            self.start = start;
        }
        let end = (start + terms.len() as i64).max(self.start + self.dots.len() as i64);
        let lowest = start.min(self.start);
        if end > lowest + most {
            self.order = self.order.min(lowest + most);
        }
        (lowest..self.start.min(lowest + most)).for_each(|_| self.dots.push_front(Dot::default()));
        self.start = lowest;
        self.dots.resize_with((end.min(self.order) - lowest).max(0).index(), Dot::default);
        let dots = self.dots.iter_mut().skip((start - lowest).index());
        dots.zip(terms).try_for_each(|(dot, term)| dot.add(weight, term))
    }

    pub fn total(mut self) -> Result<Series> {
        let terms: Vec<_> = self.dots.iter_mut().map(Dot::total).collect::<Result<_>>()?;
        let room = Room { length: self.room.length.max(terms.len()), ..self.room };
        Ok(Series::new(terms, self.start, self.order, room))
    }
}

fn integers(series: &Series) -> Option<Vec<Int>> {
    let whole = |term: &Number| if let Number::Int(it) = term { Some(it.clone()) } else { None };
    series.terms.iter().map(whole).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use test_support::{edgy_i64, seeded};

    use super::*;
    use crate::num::{Budget, Ratio};

    fn room(length: usize) -> Room {
        Room { length, budget: Budget::default() }
    }

    /// Polynomials and cut series, short and long, some of them far from the others.
    fn series() -> impl Strategy<Value = Series> {
        let term = (edgy_i64(), prop_oneof![40 => Just(1i64), 1 => 2..5i64]);
        let start = prop_oneof![9 => -3..4i64, 1 => 500..1100i64];
        (prop::collection::vec(term, 1..30), start, prop::option::of(1..40i64)).prop_map(
            |(terms, start, known)| {
                let fraction = |(top, bottom): (i64, i64)| Ratio::new(&top.into(), &bottom.into());
                let terms = terms.into_iter().map(|it| fraction(it).unwrap().into()).collect();
                Series::new(terms, start, known.map_or(EXACT, |it| start + it), room(5000))
            },
        )
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn it_agrees_with_the_plain_sum(pairs in prop::collection::vec((series(), series()), 1..4)) {
            let (mut dot, mut plain) = (SeriesDot::new(room(1)), Series::unknown(EXACT, room(5000)));
            for (a, b) in pairs.iter().filter(|(a, b)| a.start.max(b.start) != EXACT) {
                dot.add_product(a, b).unwrap();
                plain = plain.plus(&a.times(b).unwrap()).unwrap();
            }
            let total = dot.total().unwrap();
            let lowest = pairs.iter().map(|(a, b)| a.start.saturating_add(b.start)).min().unwrap();
            prop_assert!(total.order <= plain.order);
            prop_assert!(total.order >= plain.order.min(lowest.saturating_add(1024)));
            for power in -6..total.order.min(2400) {
                let [ours, theirs] = [&total, &plain].map(|it| it.get(power).unwrap().rational());
                prop_assert_eq!(ours, theirs);
            }
        }
    }
}
