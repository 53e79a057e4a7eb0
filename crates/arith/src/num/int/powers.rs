//! Powers and roots.

use super::Int::{self, Small};
use crate::failure::Result;
use crate::num::limbs::{self, trimmed, with_scratch};
use crate::num::{Limits, ToIndex, Unlimited, check_bits, sure};

impl Int {
    /// The exponent is not negative.
    pub fn pow(&self, exponent: &Self) -> Result<Self> {
        self.pow_within(exponent, Unlimited)
    }

    pub fn pow_within<L: Limits>(&self, exponent: &Self, limits: L) -> Result<Self> {
        let e = exponent.small().and_then(|exponent| u32::try_from(exponent).ok());
        if let Some(small) = self.small().zip(e).and_then(|(base, e)| base.checked_pow(e)) {
            return Ok(Small(small));
        }
        match self {
            Small(0 | 1) => Ok(self.clone()),
            Small(-1) => Ok(Small(if exponent.is_odd() { -1 } else { 1 })),
            _ => {
                let exponent = exponent.clamped().unsigned_abs();
                if self.bits().saturating_mul(exponent) > 1 << 24 {
                    check_bits(self.log2() * exponent as f64)?;
                }
                self.power(exponent, limits).map_err(L::failure)
            }
        }
    }

    /// Of a number other than 0. Its factors 2 are only a shift.
    fn power<L: Limits>(&self, exponent: u64, limits: L) -> Result<Self, L::Stop> {
        if exponent <= 1 {
            return Ok(if exponent == 0 { Self::ONE } else { self.clone() });
        }
        let twos = self.trailing_zeros().unwrap_or(0);
        let (odd, is_negative) = (self >> twos, self.is_negative() && exponent % 2 == 1);
        let base = &*odd.magnitude();
        if base == [1] {
            return Ok(Self::shifted_left(is_negative, base, twos * exponent));
        }
        // The leading bits of the exponent give a power that fits a word.
        let mut places = exponent.ilog2();
        while places > 0 && (exponent >> (places - 1)) * odd.bits() <= 64 {
            places -= 1;
        }
        let room = (odd.bits() * exponent / 64).index() + 2;
        limits.admit(room)?;
        with_scratch(2 * room, |scratch| {
            let (mut power, mut spare) = scratch.split_at_mut(room);
            let mut length = base.len();
            power[..length].copy_from_slice(base);
            power[0] = power[0].pow((exponent >> places) as u32);
            for place in (0..places).rev() {
                length = product(spare, &power[..length], &power[..length], limits)?;
                (power, spare) = (spare, power);
                if exponent >> place & 1 == 0 {
                    continue;
                } else if let [word] = *base {
                    power[length] = limbs::scale(&mut power[..length], word, 0);
                    length += usize::from(power[length] != 0);
                } else {
                    length = product(spare, &power[..length], base, limits)?;
                    (power, spare) = (spare, power);
                }
            }
            Ok(match twos {
                0 => Self::from_limbs(is_negative, &power[..length]),
                _ => Self::shifted_left(is_negative, &power[..length], twos * exponent),
            })
        })
    }

    /// The exponent is not negative, and the modulus is positive.
    pub fn pow_mod(&self, exponent: &Self, modulus: &Self) -> Self {
        sure(self.pow_mod_within(exponent, modulus, Unlimited))
    }

    pub fn pow_mod_within<L: Limits>(
        &self,
        exponent: &Self,
        modulus: &Self,
        limits: L,
    ) -> Result<Self, L::Stop> {
        let base = match modulus {
            Small(_) => self.modulo(modulus),
            _ => self.div_mod_within(modulus, limits)?.1,
        };
        let (Small(base), &Small(mut exponent), Small(modulus)) = (&base, exponent, modulus) else {
            if modulus.is(1) {
                return Ok(Self::ZERO);
            }
            let [base, exponent, modulus] = [&base, exponent, modulus].map(Self::magnitude);
            let power = limbs::power_modulo(&base, &exponent, &modulus, limits)?;
            return Ok(Self::from_limbs(false, &power));
        };
        let (mut base, modulus) = (*base as u128, *modulus as u128);
        let mut power = 1 % modulus;
        while exponent > 0 {
            if exponent & 1 == 1 {
                power = power * base % modulus;
            }
            (base, exponent) = (base * base % modulus, exponent >> 1);
        }
        Ok(Small(power as i64))
    }

    /// The root of a number that is not negative, rounded down. The degree is positive.
    pub fn root(&self, degree: u32) -> Self {
        sure(self.root_within(degree, Unlimited))
    }

    pub fn root_within<L: Limits>(&self, degree: u32, limits: L) -> Result<Self, L::Stop> {
        match self {
            Small(small) if degree == 2 => Ok(Small(small.unsigned_abs().isqrt() as i64)),
            _ if self.is_negative() => self.abs().root_within(degree, limits),
            _ if degree == 1 || self.is(0) => Ok(self.clone()),
            _ if degree.is_multiple_of(2) => {
                square_root(self, limits)?.root_within(degree / 2, limits)
            }
            _ => odd_root(self, degree.into(), limits),
        }
    }

    pub fn exact_root(&self, degree: u32) -> Option<Self> {
        if degree.is_multiple_of(2) && !may_be_square(self) {
            return None;
        }
        let root = self.root(degree);
        (root.pow(&Small(degree.into())).ok()? == *self).then_some(root)
    }
}

/// Under one long number in a hundred passes, and each modulus has a mask of its squares.
fn may_be_square(n: &Int) -> bool {
    const MODULI: [u64; 6] = [64, 63, 55, 59, 61, 53];
    const MASKS: [u64; 6] = {
        let (mut masks, mut entry) = ([0; 6], 0);
        while entry < 6 * 32 {
            let root = (entry % 32) as u64;
            masks[entry / 32] |= 1 << (root * root % MODULI[entry / 32]);
            entry += 1;
        }
        masks
    };
    n.small().is_some() || {
        let rest = limbs::remainder_by_word(&n.magnitude(), MODULI.iter().product());
        MODULI.iter().zip(MASKS).all(|(modulus, mask)| mask >> (rest % modulus) & 1 == 1)
    }
}

/// Returns the trimmed length.
fn product<L: Limits>(out: &mut [u64], a: &[u64], b: &[u64], limits: L) -> Result<usize, L::Stop> {
    let out = &mut out[..a.len() + b.len()];
    out.fill(0);
    limbs::multiply_within(out, a, b, limits).map(|()| trimmed(out).len())
}

fn square_root<L: Limits>(n: &Int, limits: L) -> Result<Int, L::Stop> {
    let magnitude = n.magnitude();
    with_scratch(magnitude.len().div_ceil(2), |root| {
        limbs::square_root(root, &magnitude, limits).map(|()| Int::from_limbs(false, root))
    })
}

/// The leading half of a long root is that of a shorter number, and one Newton step gives the rest.
fn odd_root<L: Limits>(n: &Int, degree: u64, limits: L) -> Result<Int, L::Stop> {
    let bits = n.bits().div_ceil(degree);
    // Each start is at least the root.
    let mut root = if bits <= 1 {
        return Ok(Int::ONE);
    } else if bits <= 40 {
        Small(((n.log2() / degree as f64).exp2() * (1.0 + 1e-12)) as i64)
    } else {
        let half = bits.saturating_sub(u64::from(degree.ilog2()) + 4).max(2) / 2;
        let above = &(&odd_root(&(n >> (half * degree)), degree, limits)? + 1) << half;
        let quotient = n.div_floor_within(&above.power(degree - 1, limits)?, limits)?;
        let sum = &quotient + &(&above * &(degree - 1).into());
        sum.div_floor(&degree.into())
    };
    while root.power(degree, limits)? > *n {
        root = &root - 1;
    }
    Ok(root)
}
