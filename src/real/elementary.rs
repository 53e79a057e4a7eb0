//! Elementary functions of intervals. astro-float evaluates the midpoint; the radius follows from
//! a bound on the derivative.

use std::cell::RefCell;

use astro_float::{BigFloat, Consts, RoundingMode, Sign, Word};
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, Zero};

use super::ball::{Ball, Precision};
use crate::error::{Error, Result};
use crate::num::check_bits;

/// astro-float works with this many more bits than are trusted.
const GUARD_BITS: u64 = 64;

const WORD_BYTES: usize = size_of::<Word>();

type Function = fn(&BigFloat, usize, RoundingMode, &mut Consts) -> BigFloat;

thread_local! {
    static CONSTANTS: RefCell<Option<Consts>> = RefCell::new(Consts::new().ok());
    static PI: RefCell<Option<Ball>> = const { RefCell::new(None) };
}

impl Ball {
    /// By the Chudnovsky series, which gains 47 bits a term. At 20000 digits it measured several
    /// times as fast as astro-float's.
    pub fn pi(precision: Precision) -> Result<Self> {
        /// Binary splitting: the product of the ratios' numerators, of their denominators, and the sum.
        fn split(first: u64, end: u64) -> [BigInt; 3] {
            if end - first == 1 {
                let top = -BigInt::from(6 * first - 5) * (2 * first - 1) * (6 * first - 1);
                let sum = &top * (13_591_409 + 545_140_134 * first);
                return [top, BigInt::from(first).pow(3) * (640_320u64.pow(3) / 24), sum];
            }
            let ([p, q, t], [r, s, u]) =
                (split(first, first.midpoint(end)), split(first.midpoint(end), end));
            [&p * r, q * &s, t * s + p * u]
        }
        if let Some(known) =
            PI.with_borrow(|known| known.clone().filter(|known| known.precision == precision))
        {
            return Ok(known);
        }
        let [_, bottom, sum] = split(1, precision.0 / 47 + 4);
        let ball = |n: BigInt| Self::of_int(&n.into(), precision);
        let sum = ball(sum + &bottom * 13_591_409);
        let pi = ball(bottom * 426_880)
            .times(&sum.word(10_005).sqrt())?
            .over(&sum)?
            .widened(-(precision.0 as i64));
        PI.set(Some(pi.clone()));
        Ok(pi)
    }

    pub fn exp(&self) -> Result<Self> {
        self.require_narrow()?;
        check_bits(if self.top() > 27 { f64::MAX } else { 0.0 })?;
        let value = self.at_middle(BigFloat::exp)?;
        // e^r - 1 <= 2r for r <= 1.
        value.times(&self.word(1).plus(&self.deviation().scaled(1)))
    }

    /// Of a positive interval.
    pub fn log(&self) -> Result<Self> {
        Ok(self.at_middle(BigFloat::ln)?.plus(&self.deviation().over(self)?))
    }

    pub fn sin(&self) -> Result<Self> {
        self.require_narrow()?;
        Ok(self.at_middle(BigFloat::sin)?.plus(&self.deviation()))
    }

    pub fn cos(&self) -> Result<Self> {
        self.require_narrow()?;
        Ok(self.at_middle(BigFloat::cos)?.plus(&self.deviation()))
    }

    pub fn arctan(&self) -> Result<Self> {
        Ok(self.at_middle(BigFloat::atan)?.plus(&self.deviation()))
    }

    /// The interval moved to 0.
    fn deviation(&self) -> Self {
        Self { middle: BigInt::ZERO, ..self.clone() }
    }

    fn require_narrow(&self) -> Result<()> {
        if self.radius.is_zero() || self.spread() <= 0 {
            return Ok(());
        }
        Err(self.undecided("the argument of a function"))
    }

    fn at_middle(&self, function: Function) -> Result<Self> {
        let failed = || Error::limit("a real function could not be evaluated");
        let (argument, bits) = (self.middle_as_float(), (self.precision.0 + GUARD_BITS) as usize);
        let value = CONSTANTS.with_borrow_mut(|constants| {
            Some(function(&argument, bits, RoundingMode::ToEven, constants.as_mut()?))
        });
        let value = value.ok_or_else(failed)?;
        let (words, _, sign, top, _) = value.as_raw_parts().ok_or_else(failed)?;
        let bytes = Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
        let size = BigInt::from(BigUint::from_bytes_le(&bytes));
        let middle = if sign == Sign::Neg { -size } else { size };
        let rounded = Self::new(
            middle,
            BigInt::ZERO,
            i64::from(top) - 8 * bytes.len() as i64,
            self.precision,
        );
        Ok(rounded.widened(i64::from(top) - self.precision.0 as i64))
    }

    /// Exactly. A float's mantissa is a fraction that fills its words.
    fn middle_as_float(&self) -> BigFloat {
        let bits = self.middle.bits();
        if bits == 0 {
            return BigFloat::new(64);
        }
        let padding = bits.next_multiple_of(8 * WORD_BYTES as u64) - bits;
        let bytes = (self.middle.magnitude() << padding).to_bytes_le();
        let words =
            Vec::from_iter(bytes.as_chunks().0.iter().map(|&word| Word::from_le_bytes(word)));
        let sign = if self.middle.is_negative() { Sign::Neg } else { Sign::Pos };
        BigFloat::from_words(&words, sign, (self.exponent + bits as i64) as i32)
    }
}
