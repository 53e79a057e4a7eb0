//! Gives the coefficients of a series: the first as they were given, the others by the recurrence.

use std::collections::BTreeMap;

use arith::algebra::Unrolled;
use arith::num::{Budget, Int, Term, ToIndex};
use terms::sequence::Batch;

use super::LONGEST_WALK;
use crate::plan::{Kernel, Pass};

pub struct Coefficients {
    unrolled: Unrolled,
    /// The right sides of the recurrence that are not 0.
    forcing: BTreeMap<i64, Int>,
    /// The first coefficients, after the power of the very first. Below that, all are 0.
    head: (i64, Vec<Int>),
    /// The power that the recurrence gives next.
    reached: i64,
    /// The power of the first term, and the distance from one to the next.
    powers: [i64; 2],
    /// The power of the next term.
    wanted: i64,
    /// Whether a term counts only if the coefficients on both sides of it are 0.
    skips_zeros: bool,
    budget: Budget,
}

impl Coefficients {
    /// `None` if the first coefficients contradict the recurrence.
    pub fn new(
        mut unrolled: Unrolled,
        forcing: BTreeMap<i64, Int>,
        head: (i64, Vec<Int>),
        powers: [i64; 2],
        skips_zeros: bool,
        budget: &Budget,
    ) -> Option<Self> {
        (head.0 - unrolled.order() as i64..head.0).for_each(|n| unrolled.learn(n, &Int::ZERO));
        for (n, given) in (head.0..).zip(&head.1) {
            match unrolled.term(n, forcing.get(&n)) {
                Some(term) => (term == Term::from_int(given)).then_some(())?,
                None => unrolled.learn(n, given),
            }
        }
        let (reached, budget) = (head.0 + head.1.len() as i64, budget.clone());
        let kernel = Self {
            unrolled,
            forcing,
            head,
            reached,
            powers,
            wanted: powers[0],
            skips_zeros,
            budget,
        };
        (!skips_zeros || powers[1] > 1).then_some(kernel)
    }

    /// `None` too for one that the recurrence has already passed.
    fn coefficient(&mut self, power: i64) -> Option<Term> {
        if power < self.head.0 {
            return Some(Term::ZERO);
        }
        if let Some(given) = self.head.1.get((power - self.head.0).index()) {
            return Some(Term::from_int(given));
        }
        let mut last = None;
        while self.reached <= power {
            self.budget.check().ok()?;
            let term = self.unrolled.term(self.reached, self.forcing.get(&self.reached))?;
            self.budget
                .hold("the terms of the recurrence", self.unrolled.order() as u64, term.bytes())
                .ok()?;
            (last, self.reached) = (Some(term), self.reached + 1);
        }
        last
    }

    fn next(&mut self) -> Option<Term> {
        let power = self.wanted;
        let is_clear = |this: &mut Self, power| {
            !this.skips_zeros || this.coefficient(power) == Some(Term::ZERO)
        };
        // If the recurrence has just passed the power below, it was checked with the last term.
        let is_checked = self.reached == power && power > self.head.0 + self.head.1.len() as i64;
        (is_checked || is_clear(self, power - 1)).then_some(())?;
        self.coefficient(power).filter(|_| is_clear(self, power + 1))
    }
}

impl Kernel for Coefficients {
    fn seek(&mut self, position: u64) -> Option<u64> {
        let [first, step] = self.powers;
        let wanted = first.checked_add_unsigned(position.checked_mul(step.unsigned_abs())?)?;
        self.wanted = Some(wanted).filter(|wanted| *wanted < LONGEST_WALK)?;
        Some(position)
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<(), Pass> {
        while batch.has_room() {
            batch.push(&self.next().ok_or(Pass)?).map_err(|_| Pass)?;
            self.wanted += self.powers[1];
        }
        Ok(())
    }

    fn learn(&mut self, term: &Int) -> Option<()> {
        (self.reached == self.wanted).then_some(())?;
        self.unrolled.learn(self.reached, term);
        (self.reached, self.wanted) = (self.reached + 1, self.wanted + self.powers[1]);
        Some(())
    }
}
