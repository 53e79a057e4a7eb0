//! One partition number without the earlier ones, by Rademacher's series (1937), on intervals.
//!
//! With C = Pi*sqrt(24*n - 1)/6 and U(x) = cosh(x) - sinh(x)/x, p(n) is 4/(24*n - 1) times the sum
//! of S(k)*U(C/k) over k >= 1, where S(k) is Selberg's sum of cosines.

use std::f64::consts::{LOG2_E, PI};

use super::ball::{Ball, Precision};
use super::constants::pi;
use crate::failure::Result;
use crate::num::{Budget, Int};

/// The bits that a term has below its units. They are to spare: too few would fail, never mislead.
const GUARD_BITS: u64 = 64;

/// For n >= 2. It takes about sqrt(n)/2 terms, of which the k-th has 3.7*sqrt(n)/k bits.
pub fn partition_number(n: u64, budget: &Budget) -> Result<Int> {
    let bits = PI * (2.0 * n as f64 / 3.0).sqrt() * LOG2_E;
    Precision::check(bits as u64 + GUARD_BITS)?;
    let precision = |k: u64| Precision(bits as u64 / k + GUARD_BITS);
    let (pi, size) = (pi(precision(1))?, 24 * n as i64 - 1);
    let growth = pi.times(&pi.small(size).root(2))?.over(&pi.small(6))?;
    let mut terms = Vec::new();
    for k in 1.. {
        budget.context.spend(k)?;
        let shortened = |ball: &Ball| {
            Ball::new(ball.middle.clone(), ball.radius.clone(), ball.exponent, precision(k))
        };
        if let Some(weight) = selberg_sum(n, k, &shortened(&pi))? {
            let x = shortened(&growth).over(&weight.small(k as i64))?;
            let rising = x.exp()?;
            let falling = x.small(1).over(&rising)?;
            let doubled = rising.plus(&falling).minus(&rising.minus(&falling).over(&x)?);
            terms.push(weight.times(&doubled)?);
        }
        if remainder_bound(n as f64, k as f64) < 0.24 {
            break;
        }
    }
    // The short terms first, so that few additions are long.
    let sum = terms.iter().rfold(pi.small(0), |sum, term| sum.plus(term));
    // The interval holds p(n) + 1/2, so a floor that is the same throughout it is p(n).
    sum.scaled(1).over(&pi.small(size))?.widened(-2).plus(&pi.small(1).scaled(-1)).floor()
}

/// Rademacher's bound on what the terms after the k-th add to p(n). It is used with a margin of 4%,
/// far above its rounding error.
fn remainder_bound(n: f64, k: f64) -> f64 {
    let rise = (PI / k * (2.0 * n / 3.0).sqrt()).sinh();
    44.0 * PI * PI / (225.0 * (3.0 * k).sqrt()) + PI * (2.0 * k / (n - 1.0)).sqrt() / 75.0 * rise
}

/// The sum of (-1)^l*cos((6*l + 1)*Pi/(6*k)) over the l below 2*k for which k divides
/// n + l*(3*l + 1)/2. `None` if there is no such l.
fn selberg_sum(n: u64, k: u64, pi: &Ball) -> Result<Option<Ball>> {
    let reduced = |sum: u64| sum.min(sum.wrapping_sub(k));
    let (mut residue, mut step, three) = (n % k, 2 % k, 3 % k);
    let mut sum: Option<Ball> = None;
    for l in 0..2 * k as i64 {
        if residue == 0 {
            let angle = pi.times(&pi.small(6 * l + 1))?.over(&pi.small(6 * k as i64))?;
            let [_, cosine] = angle.sin_cos()?;
            let term = if l % 2 == 0 { cosine } else { cosine.negated() };
            sum = Some(sum.map_or(term.clone(), |sum| sum.plus(&term)));
        }
        (residue, step) = (reduced(residue + step), reduced(step + three));
    }
    Ok(sum)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Tables;

    #[test]
    fn it_agrees_with_the_pentagonal_recurrence() {
        let (mut tables, budget) = (Tables::default(), Budget::default());
        for n in (2..60).chain((60..3000).step_by(97)) {
            let expected = tables.partitions(n, &budget).unwrap();
            assert_eq!(partition_number(n, &budget).unwrap(), expected, "{n}");
        }
    }

    /// A070177.
    #[test]
    fn a_far_one_has_its_published_digits() {
        let digits = partition_number(1_000_000, &Budget::default()).unwrap().to_string();
        assert_eq!(
            (digits.len(), &digits[..12], &digits[1096..]),
            (1108, "147168498635", "467104673818")
        );
    }
}
