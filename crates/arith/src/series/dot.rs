//! A sum of products, which is where series spend their time.

use crate::failure::Result;
use crate::num::{Int, ProductSum, check_bits};
use crate::real::Number;
use crate::real::analysis::Products;

/// Each kind of number has its own total, so that integers add in place and fractions are reduced
/// only once.
#[derive(Default)]
pub struct Dot {
    whole: ProductSum,
    fraction: Option<(Int, Int)>,
    intervals: Option<Box<Products>>,
    other: Option<Number>,
}

impl Dot {
    /// The sum of weight(k) * c * earlier[m - k] over the (k, c) of `sparse` with 0 < k <= m, where
    /// m is the number of earlier terms. No weight is a weight of 1.
    pub fn against(
        sparse: &[(usize, &Number)],
        earlier: &[Number],
        weight: impl Fn(usize) -> Option<Int>,
    ) -> Result<Number> {
        let (mut dot, m) = (Self::default(), earlier.len());
        for &(k, coefficient) in sparse.iter().take_while(|&&(k, _)| k <= m) {
            match weight(k) {
                _ if earlier[m - k].is(0) => {}
                Some(weight) => dot.add(&coefficient.times(&weight.into())?, &earlier[m - k])?,
                None => dot.add(coefficient, &earlier[m - k])?,
            }
        }
        dot.total()
    }

    #[inline]
    pub fn add(&mut self, a: &Number, b: &Number) -> Result<()> {
        match (a, b) {
            (Number::Int(a), Number::Int(b)) => {
                if a.small().is_none() && b.small().is_none() {
                    check_bits((a.bits() + b.bits()) as f64 - 2.0)?;
                }
                self.whole.add(a, b);
            }
            (Number::Real(a), Number::Real(b)) => self.intervals.get_or_insert_default().add(a, b),
            _ if a.is(0) || b.is(0) => {}
            _ => match a.rational().zip(b.rational()) {
                Some((a, b)) => self.add_fraction(
                    a.numerator().times(b.numerator())?,
                    a.denominator().times(b.denominator())?,
                )?,
                None => {
                    self.other = Some(a.times(b)?.plus(&self.other.take().unwrap_or(Number::ZERO))?)
                }
            },
        }
        Ok(())
    }

    fn add_fraction(&mut self, top: Int, bottom: Int) -> Result<()> {
        let Some((sum, common)) = self.fraction.take() else {
            self.fraction = Some((top, bottom));
            return Ok(());
        };
        self.fraction = Some(match common.div_mod(&bottom) {
            (scale, Int::Small(0)) => (&sum + &(&top * &scale), common),
            (_, rest) => {
                let shared = bottom.gcd(&rest);
                let (ours, theirs) = (bottom.div_floor(&shared), common.div_floor(&shared));
                (&(&sum * &ours) + &(&top * &theirs), common.times(&ours)?)
            }
        });
        Ok(())
    }

    /// The total over a divisor, if both are integers and so is that. Otherwise the sum stays.
    #[inline]
    pub fn exact_quotient(&mut self, divisor: &Int) -> Result<Option<Int>> {
        let is_whole = self.fraction.is_none() && self.intervals.is_none() && self.other.is_none();
        let divisor = divisor.small().filter(|&divisor| is_whole && divisor != 0);
        let Some(quotient) = divisor.and_then(|it| self.whole.take_over(it)) else {
            return Ok(None);
        };
        check_bits(quotient.bits() as f64 - 1.0)?;
        Ok(Some(quotient))
    }

    /// The sum is then 0, and keeps its memory.
    #[inline]
    pub fn total(&mut self) -> Result<Number> {
        let whole = self.whole.take();
        if whole.small().is_none() {
            check_bits(whole.bits() as f64 - 1.0)?;
        }
        let mut total = match self.fraction.take() {
            Some((top, bottom)) => Number::from(&top + &(&whole * &bottom)).over(&bottom.into())?,
            None => Number::from(whole),
        };
        if let Some(intervals) = self.intervals.take() {
            total = intervals.total()?.plus(&total)?;
        }
        match self.other.take() {
            Some(other) => other.plus(&total),
            None => Ok(total),
        }
    }
}
