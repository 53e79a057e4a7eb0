//! The orders of growth that an expansion tells apart.

use super::frame::Frame;
use super::size::Size;
use super::{require, unproved};
use crate::failure::Result;
use crate::num::Ratio;
use crate::real::{Number, Precision, functions};

/// `k^(tower*k) * e^(growth*k) * rate^k * k^power * log(k)^logs`, perhaps times (-1)^k. The rate
/// is positive. It is kept apart from the growth so that both can stay exact.
#[derive(Clone)]
pub struct Scale {
    pub tower: Number,
    pub growth: Number,
    pub rate: Number,
    pub power: Number,
    pub logs: Number,
    pub alternates: bool,
}

impl Scale {
    pub const ONE: Self = Self {
        tower: Number::ZERO,
        growth: Number::ZERO,
        rate: Number::ONE,
        power: Number::ZERO,
        logs: Number::ZERO,
        alternates: false,
    };

    /// k^power*log(k)^logs.
    pub fn plain(power: i64, logs: i64) -> Self {
        Self { power: Number::small(power), logs: Number::small(logs), ..Self::ONE }
    }

    pub fn times(&self, other: &Self) -> Result<Self> {
        Ok(Self {
            tower: self.tower.plus(&other.tower)?,
            growth: self.growth.plus(&other.growth)?,
            rate: self.rate.times(&other.rate)?,
            power: self.power.plus(&other.power)?,
            logs: self.logs.plus(&other.logs)?,
            alternates: self.alternates != other.alternates,
        })
    }

    /// If it alternates, the exponent is odd or only the size matters.
    pub fn pow(&self, exponent: &Number, precision: Precision) -> Result<Self> {
        Ok(Self {
            tower: self.tower.times(exponent)?,
            growth: self.growth.times(exponent)?,
            rate: functions::power(&self.rate, exponent, precision)?,
            power: self.power.times(exponent)?,
            logs: self.logs.times(exponent)?,
            alternates: self.alternates,
        })
    }

    pub fn inverse(&self) -> Result<Self> {
        self.pow(&Number::small(-1), Precision::FIRST)
    }

    pub fn over(&self, other: &Self) -> Result<Self> {
        self.times(&other.inverse()?)
    }

    /// Whether it is only a power of k and one of log(k), perhaps with a sign.
    pub fn is_slow(&self) -> bool {
        self.tower.is(0) && self.growth.is(0) && self.rate.is(1)
    }

    /// The d for which it is k^d*log(k)^logs, if there is a whole one.
    pub fn degree(&self, logs: i64) -> Option<i64> {
        let is_plain = self.is_slow() && self.logs.is(logs) && !self.alternates;
        self.power.rational().filter(|_| is_plain)?.small()
    }

    /// The logarithm of `k^tower * e^growth * rate` at N.
    fn slope(&self, frame: &Frame) -> Result<Number> {
        let rate = functions::log(&self.rate.rounded(Precision::FIRST), Precision::FIRST)?;
        self.tower.times(&frame.rough_logs[0])?.plus(&self.growth)?.plus(&rate)
    }

    /// Its size at N.
    pub fn size(&self, frame: &Frame) -> Result<Size> {
        let [log, log_log] = &frame.rough_logs;
        let slow = self.power.times(log)?.plus(&self.logs.times(log_log)?)?;
        Size::exp_of(&self.slope(frame)?.times(&frame.n())?.plus(&slow)?)
    }

    /// An e for which its size is at most that at N times (N/k)^e, for all k >= N.
    ///
    /// The derivative of its logarithm by log(k) is `k*(slope + tower) + power + logs/log(k)`,
    /// which is greatest at N if the tower and the first term are not positive.
    pub fn decay(&self, frame: &Frame) -> Result<Ratio> {
        let slope = self.slope(frame)?.plus(&self.tower)?;
        require(self.tower.sign()?.is_le() && slope.sign()?.is_le())?;
        let logs = if self.logs.sign()?.is_gt() { &self.logs } else { &Number::ZERO };
        let steepness = slope.times(&frame.n())?.plus(&self.power)?;
        let steepness = steepness.plus(&logs.over(&frame.rough_logs[0])?)?;
        let [_, (top, bottom)] = steepness.rounded(Precision::FIRST).bounds(Precision::FIRST)?;
        Ratio::new(&-&top, &bottom).map_err(|_| unproved())
    }
}
