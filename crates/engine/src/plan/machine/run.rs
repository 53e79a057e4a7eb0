//! Evaluates a tree on integers of 64 or of 128 bits.

use arith::math::machine::{gcd, power};
use arith::math::residues;

use super::factors::over_prime_powers;
use super::lists::length_of;
use super::{Frame, IntExpr, Pair, Reading, Running, SLOTS, Test};
use crate::library::machine::{MachineProperty, Width};

#[inline(always)]
fn both<T: Width>(parts: &Pair, frame: &mut Frame) -> Option<(T, T)> {
    Some((parts[0].value(frame)?, parts[1].value(frame)?))
}

/// The quotient rounded down, and the remainder.
#[inline(always)]
fn div_mod<T: Width>(a: T, divisor: &IntExpr, frame: &mut Frame) -> Option<(T, T)> {
    if let (Some(a @ 0..), &IntExpr::Constant(b @ 1..)) = (a.to_i64(), divisor) {
        let (quotient, rest) = frame.divide_by_constant(a as u64, b as u64);
        return Some((T::of(quotient as i64), T::of(rest as i64)));
    }
    let b = divisor.value::<T>(frame)?;
    // A short division takes a third of the time.
    if let (Some(a), Some(b @ 1..)) = (a.to_u32(), b.to_u32()) {
        return Some((T::of((a / b).into()), T::of((a % b).into())));
    }
    let quotient = a.checked_div(&b)?;
    let rest = a - quotient * b;
    Some(if !rest.is_zero() && rest.is_negative() != b.is_negative() {
        (quotient - T::one(), rest + b)
    } else {
        (quotient, rest)
    })
}

impl IntExpr {
    #[inline(always)]
    pub fn value<T: Width>(&self, frame: &mut Frame) -> Option<T> {
        match self {
            Self::Constant(small) => Some(T::of(*small)),
            Self::Variable(slot) => Some(T::of(frame.variables[slot % SLOTS])),
            Self::Back(lag) => frame.earlier(frame.variables[0].wrapping_sub(*lag)).map(T::of),
            _ => self.arithmetic(frame),
        }
    }

    /// On 64 bits if they suffice, and otherwise on 128.
    #[inline]
    pub fn either_width(&self, frame: &mut Frame) -> Option<i128> {
        self.value::<i64>(frame).map(i128::from).or_else(|| self.value(frame))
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
            Self::Member(parts) => {
                let (list, place) = both::<T>(parts, frame)?;
                frame.member(list.to_i64()?, place.to_i64()?).map(T::of)
            }
            Self::Length(list) => Some(T::of(length_of(list.value::<T>(frame)?.to_i64()?))),
            Self::Tally(tally, reading) => {
                let Running { next, total, is_whole } = *frame.tallies.get(*tally)?;
                match reading {
                    Reading::Next => Some(T::of(next)),
                    // These stand for the extreme of no values, and bound nothing past 64 bits.
                    Reading::SoFar if matches!(total, i64::MIN | i64::MAX) => None,
                    Reading::SoFar => Some(T::of(total)),
                    Reading::Whole => is_whole.then(|| T::of(total)),
                }
            }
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
            Self::Tabled(tabled) => {
                tabled.argument.value::<i64>(frame).and_then(|n| frame.tabled(tabled, n))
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
            Self::RealFloor(real) => real.floor(frame).map(T::of),
            Self::NonZero(inner) => inner.value::<T>(frame).filter(|x| !x.is_zero()),
            Self::Narrow(function, parts) => both::<T>(parts, frame)
                .and_then(|(a, b)| function(a.to_i64()?, b.to_i64()?))
                .map(T::of),
            Self::Gcd(parts) => {
                let short = parts[1].value::<i64>(frame)?;
                let rest = parts[0].value(frame).or_else(|| {
                    let modulus = short.checked_abs().filter(|&modulus| modulus > 0)?;
                    parts[0].residue(modulus, frame)?.try_into().ok()
                })?;
                gcd(rest, short).map(T::of)
            }
            Self::Wide(function, parts) => {
                both::<T>(parts, frame).and_then(|(a, b)| T::apply(function, [a, b]))
            }
            Self::OfFactors(function, n) => {
                let n = n.value::<T>(frame)?.to_i64()?;
                frame.factorer.factors(n).map(function).map(T::of)
            }
            Self::OverPrimePowers { function, is_additive, arguments } => {
                let subscript = arguments[0].value::<i64>(frame)?;
                over_prime_powers(
                    function,
                    *is_additive,
                    subscript,
                    frame.factors_of(&arguments[1])?,
                )
            }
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
            Self::PrimeCount(limit) => {
                let limit = limit.value::<T>(frame)?.to_i64()?.max(0).unsigned_abs();
                T::from(frame.counted_primes.count(limit, &frame.budget).ok()?)
            }
            Self::List(list) => frame.make::<T>(list).map(T::of),
            Self::OfList(function, parts) => {
                let (list, second) = both::<T>(parts, frame)?;
                function(frame.list(list.to_i64()?)?, second.to_i64()?).map(T::of)
            }
            Self::Finds(sought, parts) => {
                let (list, second) = both::<T>(parts, frame)?;
                Some(T::of(frame.finds(*sought, list.to_i64()?, second.to_i64()?)?.into()))
            }
            Self::Same(depth, parts) => {
                let (first, second) = both::<T>(parts, frame)?;
                Some(T::of(frame.is_same(*depth, first.to_i64()?, second.to_i64()?).into()))
            }
            Self::Count(ordering, parts) => frame.count::<T>(*ordering, parts).map(T::of),
            Self::OrElse(parts) => parts[0].value(frame).or_else(|| parts[1].value(frame)),
            Self::Releasing(inner) => frame.releasing(|frame| inner.value(frame)),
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
                residues::power(base as u64, exponent as u64, modulus as u64).into()
            }
            Self::Constant(_)
            | Self::Variable(_)
            | Self::Own(_)
            | Self::Back(_)
            | Self::Prime(_)
            | Self::Sieved(_)
            | Self::Tabled(_)
            | Self::Divide(_)
            | Self::Floor(_) => self.value::<i128>(frame)?,
            _ => return None,
        };
        let short = i64::try_from(value).map(|value| value.rem_euclid(modulus).into());
        Some(short.unwrap_or_else(|_| value.rem_euclid(modulus.into())))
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
            // A digit may be 0, which divides only itself.
            Self::Divides(sides)
                if let IntExpr::Variable(slot) = sides[0]
                    && frame.variables[slot % SLOTS] == 0 =>
            {
                sides[1].value::<T>(frame)?.is_zero()
            }
            Self::Divides(sides) => sides[1].modulo::<T>(&sides[0], frame)?.is_zero(),
            Self::Is(property, parts) => {
                let (value, second) = both::<T>(parts, frame)?;
                has(*property, value.into(), second.to_i64()?, frame)?
            }
            Self::Seen(value) => {
                let (value, count) =
                    (value.value::<i64>(frame)?, frame.variables[0] - frame.first_kept);
                frame.has_seen(value, usize::try_from(count).ok()?)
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
            Self::Known(test) => frame.releasing(|frame| test.holds::<T>(frame)).unwrap_or(false),
        })
    }
}

#[inline]
fn has(property: MachineProperty, n: i128, second: i64, frame: &mut Frame) -> Option<bool> {
    match property {
        MachineProperty::Parity(bit) => Some(n & 1 == bit.into()),
        MachineProperty::OfValue(test) => test(n),
        MachineProperty::OfPair(test) => test(n, second),
        MachineProperty::OfPositive(_) if n < 1 => Some(false),
        MachineProperty::OfMagnitude(_) if n == 0 => Some(false),
        MachineProperty::OfPositive(test) | MachineProperty::OfMagnitude(test) => {
            frame.factorer.factors(n.unsigned_abs().try_into().ok()?).map(test)
        }
    }
}
