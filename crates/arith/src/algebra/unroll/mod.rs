//! Runs a recurrence in decimal limbs, whatever the size of its coefficients.
//!
//! # Complexity
//! A pass over the digits for each word in the coefficients, and one for the division. It retains as
//! many terms as the order.

mod division;

use std::collections::VecDeque;

use super::{Polynomial, Recurrence};
use crate::num::{Decimal, Int, Term};

/// So many products of limbs can be added before the division overflows.
const MOST_ADDENDS: usize = 1 << 16;

/// Up to so many earlier terms with short coefficients, it is quicker to carry after each.
const FEW_PARENTS: usize = 3;

pub struct Unrolled {
    /// They take turns: the one for n is at n modulo their number.
    recurrences: Vec<(Recurrence, Option<Values>)>,
    order: usize,
    /// The terms before `next`, the latest first.
    window: VecDeque<Decimal>,
    next: i64,
    /// These three are kept only so that their memory is used again.
    sums: Vec<i128>,
    spare: Decimal,
    product: Decimal,
}

/// The coefficients of a recurrence at one n. Each has its differences, so that it moves on by
/// additions alone.
struct Values {
    n: i64,
    /// Whether all signs are changed, so that the divisor comes to be positive.
    is_negated: bool,
    divisor: Vec<Decimal>,
    /// Each after its place in the window, and negated.
    parents: Vec<(usize, Vec<Decimal>)>,
}

impl Values {
    fn new(recurrence: &Recurrence, n: i64, step: i64) -> Self {
        let differences = |polynomial: &Polynomial| {
            let points = (0..=polynomial.degree() as i64).map(|i| &Int::Small(n) + i * step);
            let mut all = Vec::from_iter(points.map(|point| polynomial.at(&point)));
            for low in 1..all.len() {
                (low..all.len()).rev().for_each(|i| all[i] = &all[i] - &all[i - 1]);
            }
            all.iter().map(decimal).collect()
        };
        let coefficients = recurrence.coefficients();
        let sign = Int::Small(coefficients[0].leading().sign() as i64);
        let parents = coefficients[1..].iter().enumerate().filter(|(_, it)| !it.is_zero());
        let parents =
            parents.map(|(place, it)| (place, differences(&it.scaled(&-&sign)))).collect();
        Self {
            n,
            is_negated: sign.is_negative(),
            divisor: differences(&coefficients[0].scaled(&sign)),
            parents,
        }
    }

    fn advance(&mut self, step: i64) {
        self.n += step;
        for all in self.parents.iter_mut().map(|(_, all)| all).chain([&mut self.divisor]) {
            for i in 1..all.len() {
                let (low, high) = all.split_at_mut(i);
                low[i - 1].add(&high[0]);
            }
        }
    }
}

impl Unrolled {
    /// There is at least one.
    pub fn new(recurrences: Vec<Recurrence>) -> Self {
        Self {
            order: recurrences.iter().map(Recurrence::order).max().unwrap_or(0),
            recurrences: recurrences.into_iter().map(|it| (it, None)).collect(),
            window: VecDeque::new(),
            next: 0,
            sums: Vec::new(),
            spare: Decimal::default(),
            product: Decimal::default(),
        }
    }

    /// How many terms it keeps.
    pub fn order(&self) -> usize {
        self.order
    }

    /// Takes a(n) from elsewhere. Unless it knows a(n-1), it forgets the earlier terms.
    pub fn learn(&mut self, n: i64, term: &Int) {
        if n != self.next {
            self.window.clear();
        }
        self.keep(n, decimal(term));
    }

    fn keep(&mut self, n: i64, term: Decimal) {
        self.window.push_front(term);
        if self.window.len() > self.order {
            self.spare = self.window.pop_back().unwrap_or_default();
        }
        self.next = n + 1;
    }

    /// a(n), where the recurrence has `right` on its right side. `None` if it lacks an earlier term,
    /// if the recurrence does not hold yet or has a leading coefficient of 0, or at a fraction.
    pub fn term(&mut self, n: i64, right: Option<&Int>) -> Option<Term> {
        let (count, window) = (self.recurrences.len(), &self.window);
        let (recurrence, values) = &mut self.recurrences[Recurrence::turn(count, n)];
        if n != self.next || n < recurrence.from || window.len() < recurrence.order() {
            return None;
        }
        values.take_if(|values| values.n + count as i64 != n);
        let Values { divisor, parents, is_negated, .. } = match values {
            Some(values) => {
                values.advance(count as i64);
                values
            }
            None => values.insert(Values::new(recurrence, n, count as i64)),
        };
        let factors = parents.iter().map(|(place, factor)| (&factor[0], &window[*place]));
        let is_short = |(factor, _): (&Decimal, _)| factor.to_small().is_some();
        let mut term = std::mem::take(&mut self.spare);
        match divisor[0].to_small() {
            Some(divisor @ 1..)
                if right.is_none()
                    && parents.len() <= FEW_PARENTS
                    && factors.clone().all(is_short) =>
            {
                combine(&mut term, factors, &mut self.product)?;
                (divisor == 1 || term.divide(divisor.unsigned_abs()) == 0).then_some(())?;
            }
            _ => {
                self.sums.clear();
                let right = right.map(|it| decimal(&if *is_negated { -it } else { it.clone() }));
                self.sums.extend(right.iter().flat_map(Decimal::signed_limbs).map(i128::from));
                let mut addends = 0;
                for (factor, parent) in factors {
                    addends += factor.heap_bytes() / size_of::<u64>();
                    (addends < MOST_ADDENDS).then_some(())?;
                    add_product(&mut self.sums, factor, parent);
                }
                term = division::quotient(&mut self.sums, &divisor[0])?;
            }
        }
        let given = term.to_small().map_or_else(|| Term::from_decimal(term.clone()), Term::from);
        self.keep(n, term);
        Some(given)
    }
}

/// Makes `sum` the sum of the products. `None` unless each factor is short.
fn combine<'a>(
    sum: &mut Decimal,
    parts: impl Iterator<Item = (&'a Decimal, &'a Decimal)>,
    product: &mut Decimal,
) -> Option<()> {
    sum.copy_from(&Decimal::default());
    for (position, (factor, parent)) in parts.enumerate() {
        match (position, factor.to_small()?) {
            (0, 1) => sum.copy_from(parent),
            (_, 1) => sum.add(parent),
            (0, factor) => {
                sum.copy_from(parent);
                sum.scale(factor);
            }
            (_, -1) => sum.subtract(parent),
            (_, factor) => {
                product.copy_from(parent);
                product.scale(factor);
                sum.add(product);
            }
        }
    }
    Some(())
}

fn decimal(value: &Int) -> Decimal {
    value.small().map_or_else(|| Decimal::from(value), |small| i128::from(small).into())
}

#[inline]
fn add_product(sums: &mut Vec<i128>, short: &Decimal, long: &Decimal) {
    let length = (short.heap_bytes() + long.heap_bytes()) / size_of::<u64>();
    sums.resize(sums.len().max(length), 0);
    for (place, factor) in short.signed_limbs().enumerate() {
        for (sum, limb) in sums[place..].iter_mut().zip(long.signed_limbs()) {
            *sum += i128::from(factor) * i128::from(limb);
        }
    }
}
