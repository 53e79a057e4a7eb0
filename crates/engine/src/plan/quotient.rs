//! A generating function P/Q, as the linear recurrence Q(x) A(x) = P(x). Q is a polynomial. So is
//! P, but for one square root, which has a recurrence of its own.
//!
//! # Complexity
//! A pass over the digits for each term of Q and of the root. Without a root, a far index is reached
//! by fast powering.

use std::collections::VecDeque;

use arith::math;
use arith::num::{Budget, Term};
use num_bigint::BigInt;
use terms::sequence::Batch;

use super::algebraic::{Algebraic, HIGHEST_DEGREE, Polynomial};
use super::{INDEX_LIMIT, Kernel, Pass, Plan, Task};
use crate::statement::Expr;

/// A start that is more steps away than this is left to the interpreter.
const LONGEST_WALK: i64 = 1 << 32;

pub(super) fn plan(task: Task<'_>, series: &Expr, first: i64) -> Option<Plan> {
    let Algebraic { top, factor, radicand, bottom } = Algebraic::of(series)?;
    let root = (!factor.is_empty()).then(|| Root::new(factor, radicand));
    let method = match root {
        Some(_) => "a square root by its differential equation, in decimal limbs",
        None => "a rational function, as a linear recurrence in decimal limbs",
    };
    let (&lowest, &divisor) = bottom.first_key_value()?;
    let taps = bottom
        .iter()
        .skip(1)
        .map(|(power, coefficient)| Some(((power - lowest) as usize, coefficient.checked_neg()?)));
    let taps: Vec<_> = taps.collect::<Option<_>>()?;
    let window = vec![Term::ZERO; taps.last().map_or(1, |&(lag, _)| lag)].into();
    // The recurrence counts powers of the numerator, from 0.
    let kernel = Quotient {
        top,
        root,
        taps,
        divisor,
        window,
        power: 0,
        first: first.checked_add(lowest).filter(|first| *first > -HIGHEST_DEGREE)?,
        spare: Term::ZERO,
        budget: task.budget.clone(),
    };
    Some(Plan::in_order(method, kernel))
}

/// The factor times the S with S^2 = radicand, which has 2 radicand S' = radicand' S.
struct Root {
    factor: Polynomial,
    radicand: Polynomial,
    /// The coefficients of S so far, the latest first.
    window: VecDeque<Term>,
}

impl Root {
    fn new(factor: Polynomial, radicand: Polynomial) -> Self {
        let longest_lag = factor.keys().chain(radicand.keys()).max().map_or(0, |&lag| lag as usize);
        Self { factor, radicand, window: vec![Term::ZERO; longest_lag + 1].into() }
    }

    /// Adds its next coefficient, which is that of x^n.
    fn add_to(&mut self, sum: &mut Term, n: i64) -> Option<()> {
        let mut next = self.window.pop_back()?;
        next.copy_from(&i64::from(n == 0).into());
        for (&lag, coefficient) in self.radicand.range(1..).take_while(|(lag, _)| **lag <= n) {
            next.add_multiple(
                &self.window[lag as usize - 1],
                coefficient.checked_mul(3 * lag - 2 * n)?,
            );
        }
        next.divide((2 * n).max(1))?;
        self.window.push_front(next);
        for (&lag, &coefficient) in &self.factor {
            sum.add_multiple(&self.window[lag as usize], coefficient);
        }
        Some(())
    }
}

struct Quotient {
    top: Polynomial,
    root: Option<Root>,
    /// Each lag with its coefficient.
    taps: Vec<(usize, i64)>,
    divisor: i64,
    /// The coefficients before `power`, as far back as the longest lag.
    window: VecDeque<Term>,
    power: i64,
    /// The power of the first term that is wanted.
    first: i64,
    spare: Term,
    budget: Budget,
}

impl Quotient {
    #[inline]
    fn step(&mut self) -> Option<&Term> {
        let (term, order) = (&mut self.spare, self.window.len());
        match self.taps.first() {
            Some(&(lag, coefficient)) => {
                term.copy_from(&self.window[order - lag]);
                term.scale(coefficient);
            }
            None => *term = Term::ZERO,
        }
        self.taps.iter().skip(1).for_each(|&(lag, coefficient)| {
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
        let mut signature = vec![BigInt::ZERO; self.window.len()];
        self.taps.iter().for_each(|&(lag, coefficient)| {
            signature[lag - 1] = BigInt::from(coefficient) * self.divisor
        });
        let steps = (wanted - self.power).max(0) as u64;
        if self.root.is_none()
            && self.divisor.unsigned_abs() == 1
            && math::jump_is_shorter(&signature, steps)
        {
            let window = math::jump(
                &signature,
                &Vec::from_iter(self.window.iter().map(Term::to_bigint)),
                steps,
                &self.budget,
            )
            .ok()?;
            (self.window, self.power) = (window.iter().map(Term::from_bigint).collect(), wanted);
        }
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
                batch.push_word(0);
            } else {
                batch.push(self.step().ok_or(Pass)?).map_err(|_| Pass)?;
            }
        }
        Ok(())
    }
}
