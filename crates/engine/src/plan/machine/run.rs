//! Evaluates a tree on words of 64 or of 128 bits.

use arith::math::is_prime_word;
use arith::num::Int;
use num_integer::Integer;
use num_traits::{CheckedNeg, CheckedRem, PrimInt, Signed};

use super::{Frame, Pair, SLOTS, Test, Word};
use crate::statement::{Counting, OfFactors, OfIntegers, Property};

/// Bit r is set if r is a square modulo 64, which most numbers are not.
const SQUARES_MODULO_64: u64 = 0x0202_0212_0203_0213;

pub trait Width: PrimInt + Signed + CheckedNeg + CheckedRem + Integer + Into<i128> {
    fn of(word: i64) -> Self;
}

impl Width for i64 {
    #[inline(always)]
    fn of(word: i64) -> Self {
        word
    }
}

impl Width for i128 {
    #[inline(always)]
    fn of(word: i64) -> Self {
        word.into()
    }
}

#[inline(always)]
fn both<T: Width>(parts: &Pair, frame: &mut Frame) -> Option<(T, T)> {
    Some((parts[0].value(frame)?, parts[1].value(frame)?))
}

/// The quotient rounded down, and the remainder.
#[inline(always)]
fn div_mod<T: Width>(a: T, divisor: &Word, frame: &mut Frame) -> Option<(T, T)> {
    if let (Some(a @ 0..), &Word::Constant(b @ 1..)) = (a.to_i64(), divisor) {
        let (quotient, rest) = frame.divide_by_constant(a as u64, b as u64);
        return Some((T::of(quotient as i64), T::of(rest as i64)));
    }
    let b = divisor.value::<T>(frame)?;
    let quotient = a.checked_div(&b)?;
    let rest = a - quotient * b;
    Some(if !rest.is_zero() && rest.is_negative() != b.is_negative() {
        (quotient - T::one(), rest + b)
    } else {
        (quotient, rest)
    })
}

#[inline(always)]
pub(super) fn power<T: Width>(base: T, exponent: T) -> Option<T> {
    match exponent.to_i64()? {
        1 => Some(base),
        2 => base.checked_mul(&base),
        _ if base == T::of(-1) => Some(if exponent.is_odd() { base } else { T::one() }),
        exponent => long_power(base, exponent),
    }
}

#[inline(never)]
fn long_power<T: Width>(base: T, exponent: i64) -> Option<T> {
    num_traits::checked_pow(base, exponent.try_into().ok()?)
}

impl Word {
    #[inline(always)]
    pub fn value<T: Width>(&self, frame: &mut Frame) -> Option<T> {
        match self {
            Self::Constant(word) => Some(T::of(*word)),
            Self::Variable(slot) => Some(T::of(frame.variables[slot % SLOTS])),
            Self::Back(lag) => frame.earlier(frame.variables[0].wrapping_sub(*lag)).map(T::of),
            _ => self.arithmetic(frame),
        }
    }

    /// The common nodes, kept apart so that their call is short.
    fn arithmetic<T: Width>(&self, frame: &mut Frame) -> Option<T> {
        match self {
            Self::Add(parts) => both::<T>(parts, frame).and_then(|(a, b)| a.checked_add(&b)),
            Self::Subtract(parts) => both::<T>(parts, frame).and_then(|(a, b)| a.checked_sub(&b)),
            Self::Multiply(parts) => both::<T>(parts, frame).and_then(|(a, b)| a.checked_mul(&b)),
            Self::Divide(parts) => div_mod::<T>(parts[0].value(frame)?, &parts[1], frame)
                .filter(|(_, rest)| rest.is_zero())
                .map(|(quotient, _)| quotient),
            Self::Floor(parts) => Some(div_mod(parts[0].value(frame)?, &parts[1], frame)?.0),
            Self::Mod(parts) => parts[0].modulo(&parts[1], frame),
            Self::Power(parts) => {
                both::<T>(parts, frame).and_then(|(base, exponent)| power(base, exponent))
            }
            Self::If(test, parts) => parts[usize::from(!test.holds::<T>(frame)?)].value(frame),
            Self::Own(index) => {
                index.value::<i64>(frame).and_then(|index| frame.earlier(index)).map(T::of)
            }
            Self::Prime(n) => n
                .value::<i64>(frame)
                .and_then(|n| frame.primes.nth(n as u64))
                .map(|prime| T::of(prime as i64)),
            Self::Sieved(sieved) => {
                sieved.argument.value::<i64>(frame).and_then(|n| frame.sieved(sieved, n))
            }
            Self::Let(slot, parts) => {
                frame.variables[slot % SLOTS] = parts[0].value::<T>(frame)?.to_i64()?;
                parts[1].value(frame)
            }
            _ => self.function(frame),
        }
    }

    #[inline(never)]
    fn function<T: Width>(&self, frame: &mut Frame) -> Option<T> {
        match self {
            Self::Min(parts) => both::<T>(parts, frame).map(|(a, b)| a.min(b)),
            Self::Max(parts) => both::<T>(parts, frame).map(|(a, b)| a.max(b)),
            Self::Abs(inner) => inner.value::<T>(frame).and_then(|x| Some(x.max(x.checked_neg()?))),
            Self::Root(inner) => T::from(inner.value::<T>(frame)?.to_u64()?.isqrt()),
            Self::NonZero(inner) => inner.value::<T>(frame).filter(|x| !x.is_zero()),
            Self::Counting(function, parts) => {
                both::<T>(parts, frame).and_then(|(n, k)| counting(*function, n, k))
            }
            Self::Integers(function, parts) => both::<T>(parts, frame)
                .and_then(|(a, b)| of_integers(*function, a.to_i64()?, b.to_i64()?, frame))
                .map(T::of),
            Self::Factors(function, parts) => both::<i64>(parts, frame)
                .and_then(|(index, n)| frame.factorer.function(*function, index, n)),
            Self::Fold(fold, members, body) => members.fold(*fold, body, frame),
            Self::Search(members, otherwise) => members
                .find::<T>(frame)?
                .map_or_else(|| otherwise.value(frame), |found| Some(T::of(found))),
            Self::FirstWith { id, slot, first, sides } => {
                frame.first_with(*id, *slot, *first, sides).map(T::of)
            }
            Self::Orbit { slot, rule, until, gives_length } => frame
                .orbit(*slot, rule, until)
                .map(|(last, length)| T::of(if *gives_length { length } else { last })),
            _ => None,
        }
    }

    #[inline(always)]
    fn modulo<T: Width>(&self, modulus: &Self, frame: &mut Frame) -> Option<T> {
        match self.value::<T>(frame) {
            Some(value) => Some(div_mod(value, modulus, frame)?.1),
            None => {
                T::from(self.residue(modulus.value(frame).filter(|&modulus| modulus > 0)?, frame)?)
            }
        }
    }

    /// Reduces as it goes, for a sum, product or power that is too large as a whole.
    #[inline(never)]
    fn residue(&self, modulus: i64, frame: &mut Frame) -> Option<i128> {
        let mut residues = |parts: &Pair| {
            Some((parts[0].residue(modulus, frame)?, parts[1].residue(modulus, frame)?))
        };
        let value = match self {
            Self::Add(parts) => residues(parts).map(|(a, b)| a + b)?,
            Self::Subtract(parts) => residues(parts).map(|(a, b)| a - b)?,
            Self::Multiply(parts) => residues(parts).map(|(a, b)| a * b)?,
            Self::Power(parts) => {
                let (base, exponent) = (
                    parts[0].residue(modulus, frame)?,
                    parts[1].value::<i64>(frame).filter(|&exponent| exponent >= 0)?,
                );
                Int::from(base).pow_mod(&exponent.into(), &modulus.into()).word()?.into()
            }
            Self::Constant(_)
            | Self::Variable(_)
            | Self::Own(_)
            | Self::Back(_)
            | Self::Divide(_)
            | Self::Floor(_) => self.value::<i128>(frame)?,
            _ => return None,
        };
        Some(value.rem_euclid(modulus.into()))
    }
}

impl Test {
    #[inline(always)]
    pub fn holds<T: Width>(&self, frame: &mut Frame) -> Option<bool> {
        match self {
            Self::Compare(ordering, sides) => {
                both::<T>(sides, frame).map(|(a, b)| a.cmp(&b) == *ordering)
            }
            Self::All(tests) if tests.is_empty() => Some(true),
            _ => self.compound::<T>(frame),
        }
    }

    fn compound<T: Width>(&self, frame: &mut Frame) -> Option<bool> {
        Some(match self {
            Self::Compare(..) => self.holds::<T>(frame)?,
            Self::Divides(sides) => sides[1].modulo::<T>(&sides[0], frame)?.is_zero(),
            Self::Is(property, value) => has(*property, value.value::<T>(frame)?.into(), frame)?,
            Self::Seen(value) => {
                let (value, count) =
                    (value.value::<i64>(frame)?, frame.variables[0] - frame.first_kept);
                frame.has_seen(value, count as usize)
            }
            Self::Not(test) => !test.holds::<T>(frame)?,
            Self::All(tests) => {
                for test in tests {
                    if !test.holds::<T>(frame)? {
                        return Some(false);
                    }
                }
                true
            }
            Self::Exists(members) => members.find::<T>(frame)?.is_some(),
        })
    }
}

#[inline]
fn has(property: Property, n: i128, frame: &mut Frame) -> Option<bool> {
    let word = || i64::try_from(n).ok();
    let mut of_factors = |function| frame.factorer.function::<i64>(function, 1, word()?);
    Some(match property {
        Property::Prime => n > 1 && is_prime_word(n.try_into().ok()?),
        Property::Composite => n > 1 && !is_prime_word(n.try_into().ok()?),
        Property::Semiprime => n > 1 && of_factors(OfFactors::BigOmega)? == 2,
        Property::PrimePower => n > 1 && of_factors(OfFactors::Omega)? == 1,
        Property::Squarefree => of_factors(OfFactors::Mu)? != 0,
        Property::Even => n & 1 == 0,
        Property::Odd => n & 1 == 1,
        Property::Integer => true,
        Property::Square => {
            n >= 0 && SQUARES_MODULO_64 >> (n & 63) & 1 == 1 && n.isqrt().pow(2) == n
        }
        Property::Palindrome => {
            n >= 0 && of_integers(OfIntegers::Reverse, word()?, 10, frame)? == word()?
        }
        _ => return None,
    })
}

fn counting<T: Width>(function: Counting, n: T, k: T) -> Option<T> {
    let n = Some(n).filter(|n| !n.is_negative())?;
    if function == Counting::Factorial {
        return (1..=n.to_i64()?)
            .try_fold(T::one(), |product, factor| product.checked_mul(&T::of(factor)));
    }
    if k.is_negative() || k > n {
        return Some(T::zero());
    }
    let falling =
        |count| (0..count).try_fold(T::one(), |product, i| product.checked_mul(&(n - T::of(i))));
    match k.min(n - k).to_i64()? {
        2 if let Some(product) = falling(2) => Some(product / T::of(2)),
        3 if let Some(product) = falling(3) => Some(product / T::of(6)),
        k => (0..k).try_fold(T::one(), |product, i| {
            Some(product.checked_mul(&(n - T::of(i)))? / T::of(i + 1))
        }),
    }
}

/// Least significant first.
pub(super) fn digits(mut n: i64, base: i64) -> Option<impl Iterator<Item = i64>> {
    let mut is_first = true;
    (n >= 0 && base > 1).then_some(std::iter::from_fn(move || {
        let (rest, digit) = if base == 10 { (n / 10, n % 10) } else { (n / base, n % base) };
        // Even 0 has one digit.
        let has_digit = is_first | (n > 0);
        (is_first, n) = (false, rest);
        has_digit.then_some(digit)
    }))
}

#[inline]
fn of_integers(function: OfIntegers, a: i64, b: i64, frame: &mut Frame) -> Option<i64> {
    use OfIntegers::*;
    let gcd = || {
        let (small, large) =
            (a.unsigned_abs().min(b.unsigned_abs()), a.unsigned_abs().max(b.unsigned_abs()));
        i64::try_from(large.checked_rem(small).map_or(large, |rest| small.gcd(&rest))).ok()
    };
    match function {
        Gcd => gcd(),
        Lcm => a.checked_div(gcd()?)?.checked_mul(b)?.checked_abs(),
        NextPrime => (a.max(1).checked_add(1)?..i64::MAX).find(|&n| is_prime_word(n as u64)),
        PrevPrime => (2..a).rev().find(|&n| is_prime_word(n as u64)),
        Lpf => {
            frame.factorer.factors(a).map(|factors| factors.first().map_or(1, |&(prime, _)| prime))
        }
        Valuation => Some(
            digits(a.checked_abs().filter(|&a| a > 0)?, b)?.take_while(|&digit| digit == 0).count()
                as i64,
        ),
        DigitSum => Some(digits(a, b)?.sum()),
        Reverse => {
            digits(a, b)?.try_fold(0i64, |value, digit| value.checked_mul(b)?.checked_add(digit))
        }
        HammingWeight => (a >= 0).then_some(a.count_ones().into()),
        BitAnd => Some(a & b),
        BitOr => Some(a | b),
        BitXor => Some(a ^ b),
        BitAndNot => Some(a & !b),
        Prime | PrimePi | Kronecker | Concat => None,
    }
}
