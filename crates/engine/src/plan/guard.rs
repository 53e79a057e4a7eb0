//! Tests that choose a rule, such as `k < n`. Their outcome seldom changes from one term to the
//! next, so a kernel finds how long it will last, and does not test again until then.

use std::ops::Range;

use terms::sequence::Shape;

use super::machine::{Frame, IntExpr, Test};
use super::place::Place;

pub struct Guard {
    test: Test,
    /// `None` unless the test is made only of comparisons of linear forms.
    comparisons: Option<Vec<Comparison>>,
}

struct Comparison {
    sides: [IntExpr; 2],
    /// What each term adds to the left side minus the right.
    slope: i64,
}

impl Guard {
    /// Not for antidiagonals, along which both n and k change.
    pub fn new(test: Test, shape: &Shape) -> Self {
        Self { comparisons: comparisons(&test, usize::from(shape.has_rows())), test }
    }

    #[inline]
    pub fn holds(&self, frame: &mut Frame) -> Option<bool> {
        self.test.holds::<i64>(frame)
    }

    /// For how many terms of a row, from the one in the frame on, the outcome is sure to be the
    /// same. At least 1.
    fn lasts(&self, frame: &mut Frame) -> u64 {
        let Some(comparisons) = &self.comparisons else { return 1 };
        let lengths = comparisons.iter().map(|it| it.lasts(frame).unwrap_or(1).max(1));
        lengths.min().unwrap_or(u64::MAX)
    }
}

/// `slot` has the variable that changes along a row.
fn comparisons(test: &Test, slot: usize) -> Option<Vec<Comparison>> {
    match test {
        Test::Compare(_, sides) => {
            let difference = sides[0].linear_in(slot)?.plus(&sides[1].linear_in(slot)?.negated());
            Some(vec![Comparison { sides: (**sides).clone(), slope: difference.integer_slope()? }])
        }
        Test::Not(test) => comparisons(test, slot),
        Test::All(tests) => tests.iter().try_fold(Vec::new(), |mut all, test| {
            all.extend(comparisons(test, slot)?);
            Some(all)
        }),
        _ => None,
    }
}

impl Comparison {
    /// The number of terms until its sides meet or cross.
    fn lasts(&self, frame: &mut Frame) -> Option<u64> {
        let [left, right] = &self.sides;
        let gap = left.value::<i64>(frame)?.checked_sub(right.value(frame)?)?;
        Some(match self.slope == 0 || self.slope.signum() == gap.signum() {
            true => u64::MAX,
            false => gap.unsigned_abs().div_ceil(self.slope.unsigned_abs()),
        })
    }
}

/// Some consecutive places of one row. The default has none.
#[derive(Default)]
pub struct Stretch {
    row: u64,
    columns: Range<u64>,
}

impl Stretch {
    /// From this place on, while no guard changes its outcome. The frame has the place's n and k.
    pub fn of<'a>(
        place: &Place,
        guards: impl IntoIterator<Item = &'a Guard>,
        frame: &mut Frame,
    ) -> Self {
        let length = guards.into_iter().map(|guard| guard.lasts(frame)).min().unwrap_or(1);
        Self { row: place.row, columns: place.column..place.column.saturating_add(length) }
    }

    #[inline]
    pub fn has(&self, place: &Place) -> bool {
        self.row == place.row && self.columns.contains(&place.column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::family::standalone;
    use crate::plan::machine::Compiler;
    use terms::sequence::Sequence;

    /// For each n from 0 to 59, the outcome of the condition and how long that is said to last.
    fn outcomes(condition: &str) -> Vec<(bool, u64)> {
        let formula = standalone(&format!("a(n) = 1 for {condition}; a(n) = 0"), 0).unwrap();
        let rule = formula.statement().rules().find(|rule| rule.guard.is_some()).unwrap();
        let (test, _) = Compiler::new(formula.statement(), None, 1).applies(rule).unwrap();
        let (guard, mut frame) = (Guard::new(test, &formula.shape()), Frame::default());
        Vec::from_iter((0..60).map(|n| {
            frame.variables[0] = n;
            (guard.holds(&mut frame).unwrap(), guard.lasts(&mut frame))
        }))
    }

    #[test]
    fn an_outcome_lasts_as_long_as_it_is_said_to() {
        for condition in
            ["n > 7", "3*n <= 40 - n", "5 < n < 20", "2*(n - 9) != 4", "n*n > 50", "n mod 7 > 2"]
        {
            let outcomes = outcomes(condition);
            for (n, &(outcome, length)) in outcomes.iter().enumerate() {
                let mut later = outcomes[n..].iter().zip(0..length);
                assert!(later.all(|(later, _)| later.0 == outcome), "{condition} at {n}");
            }
        }
    }

    #[test]
    fn a_linear_comparison_is_tested_again_only_where_its_sides_meet() {
        let lengths = outcomes("2*n > 14");
        assert_eq!([0, 6, 7, 8].map(|n| lengths[n].1), [7, 1, 1, u64::MAX]);
    }
}
