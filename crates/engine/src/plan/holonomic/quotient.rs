//! A rational generating function P/Q with short coefficients, as the linear recurrence
//! Q(x) A(x) = P(x).
//!
//! # Complexity
//! A pass over the digits for each term of Q, or for each of its factors 1 - x^k if those are fewer.
//! A far index is reached by fast powering.

use std::collections::{BTreeMap, VecDeque};

use arith::algebra::{Effort, Polynomial, Result};
use arith::math;
use arith::num::{Budget, Int, Term, ToIndex};
use terms::sequence::Batch;

use super::{FARTHEST_POWER, LONGEST_WALK};
use crate::plan::{INDEX_LIMIT, Kernel, Pass, Plan, Task};

/// A denominator with fewer terms is not searched for factors.
const FEWEST_TERMS: usize = 8;

const LONGEST_PERIOD: usize = 200;

/// From this start on, the denominator stays whole, since only then can it jump.
const FAR_START: u64 = 100_000;

/// A denominator with more terms is quicker as a product of series.
pub const MOST_TERMS: usize = 2000;

/// `first` is the power of x whose coefficient is the first term. `None` if a coefficient is long.
pub(super) fn plan(
    task: Task<'_>,
    [top, bottom]: [&Polynomial; 2],
    first: i64,
    effort: &Effort,
) -> Result<Option<Plan>> {
    let count = bottom.terms().count();
    if count >= FEWEST_TERMS && task.start < FAR_START {
        let (rest, periods) = without_periods(bottom, effort)?;
        if rest.terms().count() + periods.len() < count {
            return Ok(with_periods(task, [top, &rest], &periods, first));
        }
    }
    Ok(with_periods(task, [top, bottom], &[], first))
}

/// Takes out the factors 1 - x^k, and gives each k.
fn without_periods(whole: &Polynomial, effort: &Effort) -> Result<(Polynomial, Vec<usize>)> {
    let (mut rest, mut periods) = (whole.clone(), Vec::new());
    for k in (1..=LONGEST_PERIOD).rev() {
        // In a multiple, the coefficients of each residue class add up to 0.
        let total = |it: &Polynomial, residue| {
            it.coefficients().iter().skip(residue).step_by(k).fold(Int::ZERO, |sum, it| &sum + it)
        };
        while (0..k).all(|residue| total(&rest, residue).is(0)) {
            let factor = Polynomial::of(&[&[1][..], &vec![0; k - 1], &[-1]].concat());
            rest = rest.over(&factor, effort)?;
            periods.push(k);
        }
    }
    Ok((rest, periods))
}

fn with_periods(
    task: Task<'_>,
    fraction: [&Polynomial; 2],
    periods: &[usize],
    first: i64,
) -> Option<Plan> {
    (fraction[1].terms().count() <= MOST_TERMS).then_some(())?;
    let short = |(power, coefficient): (usize, &Int)| Some((power as i64, coefficient.small()?));
    let [top, bottom] =
        fraction.map(|it| it.terms().map(short).collect::<Option<BTreeMap<_, _>>>());
    let (top, bottom) = (top?, bottom?);
    let (&lowest, &divisor) = bottom.first_key_value()?;
    let parents = bottom
        .iter()
        .skip(1)
        .map(|(power, coefficient)| Some(((power - lowest).index(), coefficient.checked_neg()?)));
    let parents: Vec<_> = parents.collect::<Option<_>>()?;
    let window = vec![Term::ZERO; parents.last().map_or(1, |&(lag, _)| lag)].into();
    // Q has been divided by x^lowest, so the powers of the terms are that much higher.
    let kernel = Quotient {
        top,
        parents,
        divisor,
        window,
        sums: periods.iter().map(|&period| vec![Term::ZERO; period].into()).collect(),
        power: 0,
        first: first.checked_add(lowest).filter(|first| *first > -FARTHEST_POWER)?,
        spare: Term::ZERO,
        budget: task.budget.clone(),
    };
    Some(Plan::in_order("a rational function, as a linear recurrence in decimal limbs", kernel))
}

struct Quotient {
    top: BTreeMap<i64, i64>,
    /// The earlier terms that make a term: how far back each is, and its coefficient.
    parents: Vec<(usize, i64)>,
    /// The lowest coefficient of Q.
    divisor: i64,
    /// The coefficients before `power`, as far back as the longest lag.
    window: VecDeque<Term>,
    /// For each further divisor 1 - x^k, the last k coefficients of the quotient so far.
    sums: Vec<VecDeque<Term>>,
    power: i64,
    /// The power of the first term that is wanted.
    first: i64,
    /// An old term, whose memory is used again.
    spare: Term,
    budget: Budget,
}

impl Quotient {
    #[inline]
    fn step(&mut self) -> Option<&Term> {
        let (term, order) = (&mut self.spare, self.window.len());
        match self.parents.first() {
            Some(&(lag, coefficient)) => {
                term.copy_from(&self.window[order - lag]);
                term.scale(coefficient);
            }
            None => *term = Term::ZERO,
        }
        self.parents.iter().skip(1).for_each(|&(lag, coefficient)| {
            term.add_multiple(&self.window[order - lag], coefficient)
        });
        if let Some(coefficient) = self.top.remove(&self.power) {
            term.add_multiple(&coefficient.into(), 1);
        }
        term.divide(self.divisor)?;
        let oldest = self.window.pop_front()?;
        self.window.push_back(std::mem::replace(term, oldest));
        self.power += 1;
        let mut last = self.window.back()?;
        let kept = order + self.sums.iter().map(VecDeque::len).sum::<usize>();
        for sums in &mut self.sums {
            sums.rotate_left(1);
            let sum = sums.back_mut()?;
            sum.add_multiple(last, 1);
            last = sum;
        }
        self.budget.hold("the terms of the recurrence", kept as u64, last.bytes()).ok()?;
        Some(last)
    }

    /// Goes to this power by fast powering if that is possible and quicker, and otherwise stays.
    /// `None` if the jump is past a limit.
    fn jump_to(&mut self, power: i64) -> Option<()> {
        if self.divisor.unsigned_abs() != 1 || !self.sums.is_empty() {
            return Some(());
        }
        let mut signature = vec![Int::ZERO; self.window.len()];
        for &(lag, coefficient) in &self.parents {
            signature[lag - 1] = &Int::Small(coefficient) * self.divisor;
        }
        let steps = (power - self.power).max(0) as u64;
        if math::jump_is_shorter(&signature, steps) {
            let window = Vec::from_iter(self.window.iter().map(Int::from));
            let window = math::jump(&signature, &window, steps, &self.budget).ok()?;
            (self.window, self.power) = (window.iter().map(Term::from_int).collect(), power);
        }
        Some(())
    }

    fn walk_to(&mut self, power: i64) -> Option<()> {
        while self.power < power {
            self.step()?;
            self.budget.check().ok()?;
        }
        Some(())
    }
}

impl Kernel for Quotient {
    fn seek(&mut self, position: u64) -> Option<u64> {
        let wanted =
            self.first.checked_add_unsigned(position).filter(|&power| power < INDEX_LIMIT)?;
        // Past the numerator, the recurrence is homogeneous, and can jump.
        let past_top = self.top.last_key_value().map_or(0, |(power, _)| power + 1);
        self.walk_to(past_top.min(wanted))?;
        self.jump_to(wanted)?;
        if wanted - self.power > LONGEST_WALK {
            return None;
        }
        self.walk_to(wanted)?;
        self.first = wanted;
        Some(position)
    }

    fn fill(&mut self, batch: &mut Batch) -> std::result::Result<(), Pass> {
        while batch.has_room() {
            if self.first < 0 {
                self.first += 1;
                batch.push_small(0);
            } else {
                batch.push(self.step().ok_or(Pass)?).map_err(|_| Pass)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::plan::testing::{assert_gives_all, assert_none_has_plan, passes};

    const RATIONAL: &str = "a rational function";

    #[test]
    fn it_takes_a_rational_function_however_it_is_spelled() {
        for series in [
            "x/(1 - x - x^2)",
            "(1 + 2*x)^3/(x^2 - 1) + 5*x^7",
            "(x^2 + x^3)/(x^2 - 3*x^3)",
            "Product_{k=1..6} 1/(1 - x^k)",
            "(2 + 4*x)/(2 - 6*x)",
            "1 + x^30",
            "(1 + x^2)/(x^2*(1 - 3*x))*Product_{k=2..9} 1/(x^k - 1)",
            "1/f^2, where f = 1 - x - x^2",
            "g(x^2)/g(-x), where g(t) = Product_{k=1..4} (1 - k*t^k)",
        ] {
            assert_gives_all(&format!("G.f.: {series}"), RATIONAL, 0..90);
        }
    }

    #[test]
    fn it_jumps_to_a_far_term() {
        assert_gives_all("G.f.: (1 + x^9)/(-1 + x - 2*x^2)", RATIONAL, 400..410);
    }

    #[test]
    fn it_passes_at_a_fraction() {
        assert_eq!(passes("G.f.: 16/(2 - x)", RATIONAL, 0..9), [4]);
    }

    #[test]
    fn it_leaves_roots_and_long_coefficients() {
        let near_misses = ["G.f.: sqrt(1 - 4*x)", "G.f.: 1/(1 - 10^20*x)", "E.g.f.: 1/(1 - x)"];
        assert_none_has_plan(&near_misses, RATIONAL);
    }
}
