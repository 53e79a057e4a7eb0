//! The q-expansions of Dedekind's eta, Jacobi's theta functions and the Eisenstein series.

use super::{Room, Series};
use crate::failure::{Failure, Result};
use crate::num::{Int, Ratio, ToIndex};
use crate::real::Number;

impl Series {
    /// q^(1/24) Product_{k>=1} (1 - q^k), by the pentagonal number theorem.
    pub fn eta(room: Room) -> Result<Self> {
        let sum = Self::over_the_integers(|k| k * (3 * k - 1) / 2, -1, room);
        sum.shifted(&Ratio::whole(24).inverse()?)
    }

    /// The theta constant with this index, in the nome q.
    pub fn theta(index: &Int, room: Room) -> Result<Self> {
        match index.small() {
            Some(2) => Self::over_the_integers(|k| k * (k + 1), 1, room)
                .shifted(&Ratio::whole(4).inverse()?),
            Some(3) => Ok(Self::over_the_integers(|k| k * k, 1, room)),
            Some(4) => Ok(Self::over_the_integers(|k| k * k, -1, room)),
            _ => Err(Failure::undefined("the theta functions are theta_2, theta_3 and theta_4")),
        }
    }

    /// 1 - (2w/B_w) Sum_{n>=1} sigma_(w-1)(n) q^n, for an even weight w.
    pub fn eisenstein(weight: &Int, bernoulli: &Ratio, room: Room) -> Result<Self> {
        let length = room.length;
        let (mut sums, mut bytes) = (vec![Number::ZERO; length], 0);
        for divisor in 1..length {
            let power = Number::from(Int::from(divisor).pow(&(weight - 1))?);
            room.admit(&power, &mut bytes)?;
            for sum in sums[divisor..].iter_mut().step_by(divisor) {
                *sum = sum.plus(&power)?;
            }
        }
        let sums = Self::new(sums, 0, length as i64, room);
        sums.scaled(&Ratio::from(weight * -2).over(bernoulli)?.into())?
            .plus(&sums.constant(Number::ONE))
    }

    /// The sum of sign^k q^power(k), where power(k) >= k^2 - |k|.
    fn over_the_integers(power: fn(i64) -> i64, sign: i64, room: Room) -> Self {
        let length = room.length;
        let (mut terms, reach) = (vec![0; length], length.isqrt() as i64 + 2);
        for k in -reach..=reach {
            if let Some(term) = terms.get_mut(power(k).index()) {
                *term += if k % 2 == 0 { 1 } else { sign };
            }
        }
        Self::new(terms.into_iter().map(Number::small).collect(), 0, length as i64, room)
    }
}
