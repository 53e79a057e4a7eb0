//! A rational generating function P/Q, as the linear recurrence Q(x) A(x) = P(x).
//!
//! # Complexity
//! A pass over the digits for each term of Q. A far index is reached by fast powering.

use std::collections::{BTreeMap, VecDeque};

use num_bigint::BigInt;

use super::{Kernel, Pass, Plan, Task};
use crate::math;
use crate::num::{Budget, Term};
use crate::sequence::Batch;
use crate::statement::{Expr, Node};

const HIGHEST_DEGREE: i64 = 1_000_000;
const MOST_TERMS: usize = 2000;

/// The coefficient of each power that has one.
type Polynomial = BTreeMap<i64, i64>;

fn product(a: &Polynomial, b: &Polynomial) -> Option<Polynomial> {
    let pairs =
        a.iter().flat_map(|(i, x)| b.iter().map(move |(j, y)| Some((i + j, x.checked_mul(*y)?))));
    collected(pairs).filter(|product| {
        product.len() <= MOST_TERMS && product.keys().all(|&power| power <= HIGHEST_DEGREE)
    })
}

fn collected(terms: impl Iterator<Item = Option<(i64, i64)>>) -> Option<Polynomial> {
    let mut sum = Polynomial::new();
    for term in terms {
        let (power, coefficient) = term?;
        sum.insert(power, sum.get(&power).unwrap_or(&0).checked_add(coefficient)?);
    }
    sum.retain(|_, coefficient| *coefficient != 0);
    Some(sum)
}

/// The numerator and the denominator, which is not 0.
fn fraction(expr: &Expr, depth: usize) -> Option<[Polynomial; 2]> {
    let (depth, constant) =
        (depth.checked_sub(1)?, |value: i64| collected([Some((0, value))].into_iter()));
    let times = |[p, q]: [Polynomial; 2], [r, s]: &[Polynomial; 2], is_inverse: bool| {
        let (r, s) = if is_inverse { (s, r) } else { (r, s) };
        Some([product(&p, r)?, product(&q, s).filter(|bottom| !bottom.is_empty())?])
    };
    match &expr.node {
        Node::Number(number) => number.rational().and_then(|ratio| {
            Some([constant(ratio.numerator().word()?)?, constant(ratio.denominator().word()?)?])
        }),
        Node::Variable(_) => Some([Polynomial::from([(1, 1)]), constant(1)?]),
        Node::Sum(terms) => terms.iter().try_fold([constant(0)?, constant(1)?], |[p, q], term| {
            let ([r, s], sign) =
                (fraction(&term.expr, depth)?, constant(if term.is_inverse { -1 } else { 1 })?);
            let (p, r, bottom) = if q == s {
                (p, r, q)
            } else {
                (product(&p, &s)?, product(&r, &q)?, product(&q, &s)?)
            };
            Some([collected(p.into_iter().chain(product(&r, &sign)?).map(Some))?, bottom])
        }),
        Node::Product(factors) => {
            factors.iter().try_fold([constant(1)?, constant(1)?], |total, factor| {
                times(total, &fraction(&factor.expr, depth)?, factor.is_inverse)
            })
        }
        Node::Power(parts) => match (&parts[0].node, parts[1].literal()?.word()?) {
            (Node::Variable(_), power @ 0..=HIGHEST_DEGREE) => {
                Some([Polynomial::from([(power, 1)]), constant(1)?])
            }
            (_, power @ -200..=200) => {
                let base = fraction(&parts[0], depth)?;
                (0..power.abs()).try_fold([constant(1)?, constant(1)?], |total, _| {
                    times(total, &base, power < 0)
                })
            }
            _ => None,
        },
        _ => None,
    }
}

pub(super) fn plan(task: Task<'_>, series: &Expr, first: i64) -> Option<Plan> {
    let [top, bottom] = fraction(series, 40)?;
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
        taps,
        divisor,
        window,
        power: 0,
        first: first.checked_add(lowest).filter(|first| *first > -HIGHEST_DEGREE)?,
        spare: Term::ZERO,
        budget: task.budget,
    };
    Some(Plan::in_order("a rational function, as a linear recurrence in decimal limbs", kernel))
}

struct Quotient {
    top: Polynomial,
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
            self.budget.check_time().ok()?;
        }
        Some(())
    }
}

impl Kernel for Quotient {
    fn seek(&mut self, position: u64) -> Option<u64> {
        let wanted = self.first.checked_add_unsigned(position).filter(|&power| power < 1 << 62)?;
        self.walk_to(self.top.last_key_value().map_or(0, |(power, _)| power + 1).min(wanted))?;
        let mut signature = vec![BigInt::ZERO; self.window.len()];
        self.taps.iter().for_each(|&(lag, coefficient)| {
            signature[lag - 1] = BigInt::from(coefficient) * self.divisor
        });
        let steps = (wanted - self.power).max(0) as u64;
        if self.divisor.unsigned_abs() == 1 && math::jump_is_shorter(&signature, steps) {
            let window = math::jump(
                &signature,
                &Vec::from_iter(self.window.iter().map(Term::to_bigint)),
                steps,
                &self.budget,
            )
            .ok()?;
            (self.window, self.power) = (window.iter().map(Term::from_bigint).collect(), wanted);
        }
        (wanted - self.power <= 1 << 32).then(|| self.walk_to(wanted))??;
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
