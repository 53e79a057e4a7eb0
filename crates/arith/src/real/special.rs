//! Gamma and Euler's constant, for which no crate was found. Each is a series with a proved
//! bound on what is left out.

use super::ball::{Ball, Precision};
use super::splitting::series;
use crate::failure::{Failure, Result};
use crate::num::{Int, Ratio};

/// These series are slow: this is 20000 digits.
const MOST_BITS: u64 = 1 << 17;

/// Gamma(x) for 1 <= x <= 2.
///
/// The integral up to N is N^x e^-N Sum_{k>=0} N^k/(x (x+1) ... (x+k)), and the rest is below
/// (N + 1) e^-N.
pub fn gamma(x: &Ratio, precision: Precision) -> Result<Ball> {
    let bits = working_bits(precision)?;
    let cut = Ball::of_int(&Int::Small(bits), precision);
    let (numerator, denominator) = (x.numerator(), x.denominator());
    let sum =
        series(precision, 2 * bits, |k| [denominator * bits, numerator + &(denominator * k)])?;
    let x = Ball::of_ratio(x, precision)?;
    let scale = cut.log()?.times(&x)?.minus(&cut).exp()?;
    Ok(sum.over(&x)?.times(&scale)?.widened(-bits))
}

/// As `gamma`, term by term, for 1 <= x <= 3. The rest of the integral is below 2*N^2*e^-N.
pub fn gamma_of_interval(x: &Ball, precision: Precision) -> Result<Ball> {
    const MOST_BITS: u64 = 1 << 14;
    if precision.0 > MOST_BITS {
        return Err(Failure::limit("Gamma of an irrational number is limited to 4000 digits"));
    }
    let bits = precision.0 as i64;
    let cut = Ball::of_int(&Int::Small(bits), precision);
    let mut term = cut.small(1).over(x)?;
    let mut sum = term.clone();
    // After 2*N terms each is at most half the last.
    for k in 1..=3 * bits {
        term = term.times(&cut)?.over(&x.plus(&cut.small(k)))?;
        sum = sum.plus(&term);
    }
    let scale = cut.log()?.times(x)?.minus(&cut).exp()?;
    Ok(sum.widened(term.top()).times(&scale)?.widened(-bits))
}

/// Euler's constant is Sum_{k>=1} -(-N)^k/(k k!) - log(N) - E1(N), and 0 < E1(N) < e^-N (Sweeney).
pub fn euler_gamma(precision: Precision) -> Result<Ball> {
    let bits = working_bits(precision)?;
    let cut = bits * 7 / 10 + 1;
    // The terms rise to e^N before they cancel.
    let ratio = |k: i64| [-cut * k, (k + 1) * (k + 1)].map(Int::Small);
    let sum = series(Precision(precision.0 * 21 / 10 + 32), 2 * cut, ratio)?;
    let (sum, cut) = (
        Ball::new(sum.middle, sum.radius, sum.exponent, precision),
        Ball::of_int(&Int::Small(cut), precision),
    );
    Ok(sum.times(&cut)?.minus(&cut.log()?).widened(-bits))
}

pub(super) fn working_bits(precision: Precision) -> Result<i64> {
    if precision.0 > MOST_BITS {
        return Err(Failure::limit("Gamma, zeta and Euler's constant are limited to 20000 digits"));
    }
    Ok(precision.0 as i64)
}
