//! Riemann's zeta function, by binary splitting.

use std::ops::Range;

use super::ball::{Ball, Precision};
use super::special::working_bits;
use super::splitting::series;
use crate::failure::Result;
use crate::num::Int;

/// zeta(s) for s > 0 other than 1, where `power(k)` is k^s. It is asked for k = 1, 2, ... in turn.
///
/// The alternating series is summed by Algorithm 1 of Cohen, Rodriguez Villegas and Zagier (2000),
/// whose error after n terms is below 2/5.8^n.
///
/// # Complexity
/// O(M(p) log^2 p) for p bits at a small integer s; otherwise O(p) products of p bits, and the powers.
pub fn zeta(power: &mut impl FnMut(i64) -> Result<Ball>, precision: Precision) -> Result<Ball> {
    let bits = working_bits(precision)?;
    let n = bits * 2 / 5 + 2;
    let all = Steps::of(0..n, n, power, precision)?;
    // The weights add up to the Chebyshev value T_n(3).
    let total = all.bottom.plus(&all.weights).times(&all.powers)?;
    let (alternating, one) = (all.weighted.over(&total)?.widened(-bits), total.small(1));
    alternating.over(&one.minus(&one.small(2).over(&power(2)?)?))
}

/// Apéry's constant zeta(3), by a series that gains 10 bits a term (Amdeberhan and Zeilberger, 1997):
/// the sum of (-1)^k * (205*k^2 + 250*k + 77) * k!^10/(64*(2k+1)!^5).
pub fn apery(precision: Precision) -> Result<Ball> {
    working_bits(precision)?;
    let weighted = |k: i64, base: i64| {
        Int::from(i128::from(base).pow(5) * i128::from((205 * k + 250) * k + 77))
    };
    let sum = series(precision, 0, |k| [weighted(k, -k), weighted(k - 1, 4 * k + 2)])?;
    Ok(sum.times(&sum.small(77))?.scaled(-6))
}

/// Some steps k of the sum of t(k+1)*A(k+1), for binary splitting. A(k) is the sum of the first k
/// terms of the alternating series, and t(k+1)/t(k) = 2*(n+k)*(n-k)/((2k+1)*(k+1)). Both start afresh
/// here, at t = 1 and A = 0.
struct Steps {
    /// The last t, and the sum of all t, are `top` and `weights` over `bottom`.
    top: Ball,
    weights: Ball,
    bottom: Ball,
    /// The last A is `terms` over `powers`.
    terms: Ball,
    powers: Ball,
    /// The sum itself is this over `bottom` times `powers`.
    weighted: Ball,
}

impl Steps {
    fn of(
        steps: Range<i64>,
        n: i64,
        power: &mut impl FnMut(i64) -> Result<Ball>,
        precision: Precision,
    ) -> Result<Self> {
        let (k, middle) = (steps.start, steps.start.midpoint(steps.end));
        if middle == k {
            let (top, sign) = (2 * (n + k) * (n - k), 1 - 2 * (k % 2));
            let [top, weights, bottom, terms, weighted] =
                [top, top, (2 * k + 1) * (k + 1), sign, sign * top]
                    .map(|it| Ball::of_int(&Int::Small(it), precision));
            return Ok(Self { top, weights, bottom, terms, powers: power(k + 1)?, weighted });
        }
        let a = Self::of(k..middle, n, power, precision)?;
        let b = Self::of(middle..steps.end, n, power, precision)?;
        let earlier_terms = a.terms.times(&b.powers)?;
        let later = earlier_terms.times(&b.weights)?.plus(&b.weighted.times(&a.powers)?);
        let weighted = a.weighted.times(&b.bottom.times(&b.powers)?)?.plus(&a.top.times(&later)?);
        let (bottom, powers) = (a.bottom.times(&b.bottom)?, a.powers.times(&b.powers)?);
        // The denominators are kept near 1, and so within the limit on digits.
        let (first, second) = (-bottom.top(), -powers.top());
        Ok(Self {
            top: a.top.times(&b.top)?.scaled(first),
            weights: a.weights.times(&b.bottom)?.plus(&a.top.times(&b.weights)?).scaled(first),
            bottom: bottom.scaled(first),
            terms: earlier_terms.plus(&b.terms.times(&a.powers)?).scaled(second),
            powers: powers.scaled(second),
            weighted: weighted.scaled(first + second),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Number, functions};
    use super::*;

    fn assert_agree(a: &Number, b: &Number, precision: Precision) {
        let gap = a.minus(b).unwrap().enclosed(precision).unwrap();
        assert!(gap.middle.abs() <= gap.radius && gap.spread() < 40 - precision.0 as i64);
    }

    #[test]
    fn both_series_agree_at_3() {
        for precision in [128, 777, 9000].map(Precision) {
            let mut cube = |k: i64| Ok(Ball::of_int(&Int::Small(k.pow(3)), precision));
            let [a, b] =
                [apery(precision), zeta(&mut cube, precision)].map(|it| it.unwrap().into());
            assert_agree(&a, &b, precision);
        }
    }

    #[test]
    fn it_has_eulers_values() {
        for precision in [128, 129, 1000, 5000].map(Precision) {
            for (s, divisor) in [(2, 6), (4, 90), (10, 93_555)] {
                let power = functions::pi(precision).unwrap().pow(&Int::Small(s)).unwrap();
                let expected = power.over(&Number::small(divisor)).unwrap();
                let as_interval = Ball::of_int(&Int::Small(s), precision).into();
                for s in
                    [Number::small(s), as_interval].iter().take(1 + usize::from(precision.0 < 5000))
                {
                    assert_agree(&functions::zeta(s, precision).unwrap(), &expected, precision);
                }
            }
        }
    }
}
