//! Elementary functions of intervals, by the bit-burst method: the argument is taken apart into
//! short fractions, each about the square of the last in size, and each has a quick series.

use std::cmp::Ordering;

use super::ball::Ball;
use super::constants::{arctanh, log_2, pi};
use super::splitting::series;
use crate::failure::Result;
use crate::num::{Int, check_bits};

/// The bits from which a logarithm is quicker by the AGM.
const MEANS_FROM: u64 = 1000;

/// The leading bits of an interval's midpoint.
struct Piece {
    top: Int,
    bottom: Int,
    value: Ball,
}

impl Ball {
    pub fn exp(&self) -> Result<Self> {
        self.require_narrow()?;
        check_bits(if self.top() > 27 { f64::MAX } else { 0.0 })?;
        let halvings = self.halvings();
        let (mut rest, mut value) = (self.clone().scaled(-halvings), self.small(1));
        while let Some(Piece { top, bottom, value: piece }) = rest.piece() {
            value = value.times(&series(self.precision, 0, |k| [top.clone(), &bottom * k])?)?;
            rest = rest.minus(&piece);
        }
        value = value.times(&rest.to_first_order()?.plus(&self.small(1)))?;
        (0..halvings).try_fold(value, |value, _| value.times(&value))
    }

    /// Of a positive interval.
    pub fn log(&self) -> Result<Self> {
        // That leaves a midpoint from 2/3 to 4/3.
        let twos = self.exponent + (&self.middle * 3).bits() as i64 - 2;
        let one = self.small(1);
        let mut rest = self.clone().scaled(-twos).minus(&one);
        let mut value = self.small(twos);
        if twos != 0 {
            value = value.times(&log_2(self.precision)?)?;
        }
        // Near 1 the series are short, and keep more bits.
        if self.precision.0 >= MEANS_FROM
            && rest.piece().is_some()
            && rest.top() > -64
            && rest.spread() < -64
        {
            return self.log_by_means(twos);
        }
        while let Some(Piece { top, bottom, value: piece }) = rest.piece() {
            value = value.plus(&arctanh(&top, &(&(&bottom * 2) + &top), self.precision)?.scaled(1));
            rest = rest.minus(&piece).over(&one.plus(&piece))?;
        }
        Ok(value.plus(&rest.to_first_order()?))
    }

    /// Of a number near 2^`twos`. For 0 < k <= 1, Pi/(2*AGM(1, k)) is within 4*k^2*(8 - log(k)) of
    /// log(4/k) (Borwein and Borwein, Pi and the AGM, 1987).
    fn log_by_means(&self, twos: i64) -> Result<Self> {
        let bits = self.precision.0 as i64;
        let shift = bits / 2 + 32 - twos;
        let mean = self.small(1).agm(&self.small(4).over(self)?.scaled(-shift))?;
        let large = pi(self.precision)?.over(&mean)?.scaled(-1).widened(-bits);
        Ok(large.minus(&log_2(self.precision)?.times(&self.small(shift))?))
    }

    /// The arithmetic-geometric mean of positive intervals. It lies between the two means of every step.
    pub fn agm(&self, other: &Self) -> Result<Self> {
        let (mut a, mut b) = (self.clone(), other.clone());
        while a.minus(&b).sign().is_ok_and(Ordering::is_ne) {
            let product = a.times(&b)?;
            product.sign()?;
            (a, b) = (a.plus(&b).scaled(-1), product.root(2));
        }
        Ok(a.widened(a.minus(&b).top()))
    }

    /// The sine and the cosine.
    pub fn sin_cos(&self) -> Result<[Self; 2]> {
        let mut angle = self.clone();
        if self.top() > 4 {
            self.require_narrow()?;
            let turn = pi(self.precision)?.scaled(1);
            let turns = self.over(&turn)?.in_units(0).middle;
            angle = self.minus(&turn.times(&Self::of_int(&turns, self.precision))?);
        }
        angle.require_narrow()?;
        let add = |[s, c]: &[Self; 2], [t, d]: &[Self; 2]| -> Result<_> {
            Ok([s.times(d)?.plus(&c.times(t)?), c.times(d)?.minus(&s.times(t)?)])
        };
        let halvings = angle.halvings();
        let (mut rest, mut value) = (angle.scaled(-halvings), [self.small(0), self.small(1)]);
        while let Some(Piece { top, bottom, value: piece }) = rest.piece() {
            let (up, down) = (-&(&top * &top), &bottom * &bottom);
            let sum =
                |odd| series(self.precision, 0, |k| [up.clone(), &down * (2 * k * (2 * k + odd))]);
            value = add(&value, &[sum(1)?.times(&piece)?, sum(-1)?])?;
            rest = rest.minus(&piece);
        }
        let sine = rest.to_first_order()?;
        value = add(&value, &[sine, self.small(1).plus(&rest.second_order()?)])?;
        (0..halvings).try_fold(value, |value, _| add(&value, &value))
    }

    pub fn arctan(&self) -> Result<Self> {
        let one = self.small(1);
        if self.middle.bits() == 0 || self.exponent + self.middle.bits() as i64 <= 0 {
            return self.arctan_up_to_one();
        }
        let right_angle = pi(self.precision)?.scaled(-1).times(&self.small(self.sign()? as i64))?;
        Ok(right_angle.minus(&one.over(self)?.arctan_up_to_one()?))
    }

    /// By Euler's series, whose ratios stay below x^2/(1 + x^2).
    fn arctan_up_to_one(&self) -> Result<Self> {
        let (mut rest, mut value) = (self.clone(), self.small(0));
        while let Some(Piece { top, bottom, value: piece }) = rest.piece() {
            let divisor = |other: &Self| other.times(&piece).map(|both| both.plus(&self.small(1)));
            let up = &top * &top;
            let down = &up + &(&bottom * &bottom);
            let sum = series(self.precision, 0, |k| [&up * (2 * k), &down * (2 * k + 1)])?;
            value = value.plus(&sum.times(&piece)?.over(&divisor(&piece)?)?);
            rest = rest.minus(&piece).over(&divisor(&rest)?)?;
        }
        Ok(value.plus(&rest.to_first_order()?))
    }

    /// How many bring it below 1/2.
    fn halvings(&self) -> i64 {
        (self.top() + 1).max(0)
    }

    /// Never larger in size than the midpoint. `None` once the interval is mostly radius, or its
    /// square is too small to matter.
    fn piece(&self) -> Option<Piece> {
        let places = 2 * (-self.top()).max(0) + 6;
        if self.middle.bits() <= self.radius.bits() + 6 && !self.is_exact()
            || self.middle.bits() == 0
            || places > self.precision.0 as i64
        {
            return None;
        }
        let size = self.abs().in_units(-places).middle;
        let zeros = size.trailing_zeros()?.min(places as u64);
        let top = &(&size >> zeros) * self.middle.sign() as i64;
        let places = places - zeros as i64;
        let value = Self::of_int(&top, self.precision).scaled(-places);
        Some(Piece { top, bottom: &Int::ONE << places as u64, value })
    }

    /// Encloses exp(x) - 1, log(1 + x), sin(x) and arctan(x).
    fn to_first_order(&self) -> Result<Self> {
        Ok(self.plus(&self.second_order()?))
    }

    /// From -x^2 to x^2, for an x that is at most 1/2 in size.
    fn second_order(&self) -> Result<Self> {
        match self.top() {
            _ if self.is_exact() && self.middle.bits() == 0 => Ok(self.clone()),
            top @ ..0 => Ok(self.small(0).widened(2 * top)),
            _ => Err(self.undecided("the argument of a function")),
        }
    }

    fn require_narrow(&self) -> Result<()> {
        if self.is_exact() || self.spread() <= 0 {
            return Ok(());
        }
        Err(self.undecided("the argument of a function"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::Precision;
    use super::*;
    use crate::num::Ratio;

    fn agree(a: &Ball, b: &Ball, bits: u64) -> bool {
        let gap = a.minus(b);
        gap.middle.abs() <= gap.radius
            && (gap.is_exact() || gap.spread() < a.top().max(0) + 100 - bits as i64)
    }

    proptest! {
        #![proptest_config(test_support::seeded(300))]

        /// An interval that missed its value would miss the much narrower one.
        #[test]
        fn each_function_encloses_its_value_and_has_its_inverse(
            top in -5000i64..5000, bottom in 1i64..40, scale in prop_oneof![-9i64..3, -200i64..0], bits in 128u64..1200
        ) {
            let values = |bits| {
                let x = Ratio::new(&(top | 1).into(), &bottom.into()).unwrap();
                let x = Ball::of_ratio(&x, Precision(bits)).unwrap().scaled(scale);
                let [sine, cosine] = x.sin_cos().unwrap();
                let [exp, log, arctan] = [x.exp(), x.abs().log(), x.arctan()].map(Result::unwrap);
                [x.abs().root(5), sine, cosine, exp, log, arctan, x]
            };
            let found = values(bits);
            for (wide, narrow) in found.iter().zip(values(3 * bits)) {
                prop_assert!(agree(wide, &narrow, bits), "{wide:?}");
            }
            let [root, _, _, exp, log, arctan, x] = found;
            let [sine, cosine] = arctan.sin_cos().unwrap();
            prop_assert!(agree(&sine.over(&cosine).unwrap(), &x, bits));
            prop_assert!(agree(&exp.log().unwrap(), &x, bits));
            prop_assert!(agree(&log.over(&x.small(5)).unwrap().exp().unwrap(), &root, bits));
        }
    }
}
