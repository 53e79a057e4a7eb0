//! The two constants that the elementary functions need, each kept at its last precision.

use std::cell::RefCell;
use std::thread::LocalKey;

use super::ball::{Ball, Precision};
use super::splitting::{series, split};
use crate::failure::Result;
use crate::num::Int;

thread_local! {
    static PI: RefCell<Option<Ball>> = const { RefCell::new(None) };
    static LOG_2: RefCell<Option<Ball>> = const { RefCell::new(None) };
}

fn kept(
    place: &'static LocalKey<RefCell<Option<Ball>>>,
    precision: Precision,
    compute: impl FnOnce() -> Result<Ball>,
) -> Result<Ball> {
    let known = place.take().filter(|known| known.precision == precision);
    let value = known.map_or_else(compute, Ok)?;
    place.set(Some(value.clone()));
    Ok(value)
}

/// By the Chudnovsky series, which gains 47 bits a term.
pub fn pi(precision: Precision) -> Result<Ball> {
    let step = |k: i64| {
        let top = &Int::Small((5 - 6 * k) * (2 * k - 1)) * (6 * k - 1);
        let weighted = &top * (13_591_409 + 545_140_134 * k);
        [top, &Int::Small(k.pow(3)) * (640_320i64.pow(3) / 24), weighted]
    };
    kept(&PI, precision, || {
        let mut steps = Vec::from_iter((1..precision.0 as i64 / 47 + 4).map(step));
        let [_, bottom, sum] = split(&mut steps);
        let ball = |n: Int| Ball::of_int(&n, precision);
        let sum = ball(&sum + &(&bottom * 13_591_409));
        let pi = ball(&bottom * 426_880).times(&sum.small(10_005).root(2))?.over(&sum)?;
        Ok(pi.widened(-(precision.0 as i64)))
    })
}

/// By a formula of Machin's kind.
pub fn log_2(precision: Precision) -> Result<Ball> {
    kept(&LOG_2, precision, || {
        let zero = Ball::of_int(&Int::ZERO, precision);
        [(18, 26), (-2, 4801), (8, 8749)].into_iter().try_fold(zero, |sum, (weight, bottom)| {
            let part = arctanh(&Int::ONE, &Int::Small(bottom), precision)?;
            Ok(sum.plus(&part.times(&sum.small(weight))?))
        })
    })
}

/// Of a fraction that is at most 1/2 in size.
pub fn arctanh(top: &Int, bottom: &Int, precision: Precision) -> Result<Ball> {
    let (up, down) = (top * top, bottom * bottom);
    let sum = series(precision, 0, |k| [&up * (2 * k - 1), &down * (2 * k + 1)])?;
    sum.times(&Ball::of_int(top, precision))?.over(&Ball::of_int(bottom, precision))
}
