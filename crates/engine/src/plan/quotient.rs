//! A generating function P/Q, as the linear recurrence Q(x) A(x) = P(x). Q is a polynomial. So is
//! P, but for one square root, which has a recurrence of its own.
//!
//! # Complexity
//! A pass over the digits for each term of Q and of the root. Without a root, a far index is reached
//! by fast powering.

use std::collections::VecDeque;

use arith::math;
use arith::num::{Budget, Int, Term, ToIndex};
use terms::sequence::Batch;

use super::algebraic::{Algebraic, HIGHEST_DEGREE, Polynomial};
use super::{INDEX_LIMIT, Kernel, Pass, Plan, Task};
use crate::statement::Expr;

/// A start that is more steps away than this is left to the interpreter.
const LONGEST_WALK: i64 = 1 << 32;

/// `first` is the power of x whose coefficient is the first term.
pub(super) fn plan(task: Task<'_>, series: &Expr, first: i64) -> Option<Plan> {
    let Algebraic { top, factor, radicand, bottom } = Algebraic::of(series)?;
    let root = (!factor.is_empty()).then(|| Root::new(factor, radicand));
    let method = match root {
        Some(_) => "a square root by its differential equation, in decimal limbs",
        None => "a rational function, as a linear recurrence in decimal limbs",
    };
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
        root,
        parents,
        divisor,
        window,
        power: 0,
        first: first.checked_add(lowest).filter(|first| *first > -HIGHEST_DEGREE)?,
        spare: Term::ZERO,
        budget: task.budget.clone(),
    };
    Some(Plan::in_order(method, kernel))
}

/// factor*S, where S^2 = radicand. The equation 2*radicand*S' = radicand'*S gives S a recurrence.
struct Root {
    factor: Polynomial,
    radicand: Polynomial,
    /// The coefficients of S so far, the latest first.
    window: VecDeque<Term>,
}

impl Root {
    fn new(factor: Polynomial, radicand: Polynomial) -> Self {
        let longest_lag = factor.keys().chain(radicand.keys()).max().map_or(0, |lag| lag.index());
        Self { factor, radicand, window: vec![Term::ZERO; longest_lag + 1].into() }
    }

    /// Adds its next coefficient, which is that of x^n, to the sum.
    fn add_to(&mut self, sum: &mut Term, n: i64) -> Option<()> {
        let mut next = self.window.pop_back()?;
        next.copy_from(&i64::from(n == 0).into());
        for (&lag, coefficient) in self.radicand.range(1..).take_while(|(lag, _)| **lag <= n) {
            next.add_multiple(
                &self.window[lag.index() - 1],
                coefficient.checked_mul(3 * lag - 2 * n)?,
            );
        }
        next.divide((2 * n).max(1))?;
        self.window.push_front(next);
        for (&lag, &coefficient) in &self.factor {
            sum.add_multiple(&self.window[lag.index()], coefficient);
        }
        Some(())
    }
}

struct Quotient {
    top: Polynomial,
    root: Option<Root>,
    /// The earlier terms that make a term: how far back each is, and its coefficient.
    parents: Vec<(usize, i64)>,
    /// The lowest coefficient of Q.
    divisor: i64,
    /// The coefficients before `power`, as far back as the longest lag.
    window: VecDeque<Term>,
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
        if let Some(root) = &mut self.root {
            root.add_to(term, self.power)?;
            self.budget
                .hold("the terms of the root", root.window.len() as u64, root.window[0].bytes())
                .ok()?;
        }
        term.divide(self.divisor)?;
        self.budget.hold("the terms of the recurrence", order as u64, term.bytes()).ok()?;
        let oldest = self.window.pop_front()?;
        self.window.push_back(std::mem::replace(term, oldest));
        self.power += 1;
        self.window.back()
    }

    /// Goes to this power by fast powering if that is possible and quicker, and otherwise stays.
    /// `None` if the jump is past a limit.
    fn jump_to(&mut self, power: i64) -> Option<()> {
        if self.root.is_some() || self.divisor.unsigned_abs() != 1 {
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

    fn fill(&mut self, batch: &mut Batch) -> Result<(), Pass> {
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
    const ROOT: &str = "a square root";

    #[test]
    fn it_takes_a_rational_function_however_it_is_spelled() {
        for series in [
            "x/(1 - x - x^2)",
            "(1 + 2*x)^3/(x^2 - 1) + 5*x^7",
            "(x^2 + x^3)/(x^2 - 3*x^3)",
            "Product_{k=1..6} 1/(1 - x^k)",
            "(2 + 4*x)/(2 - 6*x)",
            "1 + x^30",
        ] {
            assert_gives_all(&format!("G.f.: {series}"), RATIONAL, 0..90);
        }
    }

    #[test]
    fn it_jumps_to_a_far_term() {
        assert_gives_all("G.f.: (1 + x^9)/(-1 + x - 2*x^2)", RATIONAL, 400..410);
    }

    #[test]
    fn it_takes_one_square_root() {
        for series in [
            "(1 - sqrt(1 - 4*x))/(2*x)",
            "2/(1 - x + sqrt(1 - 6*x + x^2))",
            "(1 - 4*x^3)^(-3/2)",
            "sqrt((1 + x)/(1 - 3*x))",
            "sqrt(1 - 4*x)*sqrt(1 + 8*x)",
        ] {
            assert_gives_all(&format!("G.f.: {series}"), ROOT, 0..45);
            assert_gives_all(&format!("G.f.: {series}"), ROOT, 40..45);
        }
    }

    #[test]
    fn it_passes_at_a_fraction() {
        assert_eq!(passes("G.f.: 16/(2 - x)", RATIONAL, 0..9), [4]);
    }

    #[test]
    fn it_leaves_other_roots_and_two_different_ones() {
        let near_misses = [
            "G.f.: sqrt(1 - 4*x) + sqrt(1 - 8*x)",
            "G.f.: (1 - 9*x)^(-1/3)",
            "G.f.: sqrt(4 + 16*x)",
            "G.f.: sqrt(sqrt(1 - 16*x))",
            "G.f.: 1/(1 - 10^20*x)",
            "E.g.f.: 1/(1 - x)",
        ];
        assert_none_has_plan(&near_misses, ROOT);
        assert_none_has_plan(&near_misses, RATIONAL);
    }
}
