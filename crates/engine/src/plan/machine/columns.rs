//! Many terms at a time, of a long sum or of a sequence. Each node then runs one tight loop, and is
//! looked at only once.

use super::division::{Divisor, divide};
use super::{Frame, IntExpr, Pair, SLOTS};

/// A column and those of the nodes above it stay in the L1 cache.
pub(super) const LANES: usize = 64;

/// A shorter sum is not worth setting up.
pub(super) const FEWEST_TERMS: i64 = 12;

/// The slots of the variables that differ from lane to lane, each with its values.
pub(super) type Lanes<'a> = &'a [(usize, &'a [i64])];

impl IntExpr {
    /// Its sum as the variable goes from `first` to `last`, if every term fits in 64 bits.
    pub(super) fn sum_by_columns(
        &self,
        slot: usize,
        [first, last]: [i64; 2],
        frame: &mut Frame,
    ) -> Option<i128> {
        let (mut total, mut column) = (0, [0; LANES]);
        for first in (first..=last).step_by(LANES) {
            let length = usize::try_from(last - first).map_or(LANES, |it| it.min(LANES - 1) + 1);
            let members: [i64; LANES] = std::array::from_fn(|lane| first + lane as i64);
            self.column(&[(slot, &members)], &mut column[..length], frame)?;
            total += column[..length].iter().map(|&term| i128::from(term)).sum::<i128>();
            frame.budget.context.spend(1).ok()?;
        }
        Some(total)
    }

    pub(super) fn column(
        &self,
        lanes: Lanes<'_>,
        out: &mut [i64],
        frame: &mut Frame,
    ) -> Option<()> {
        match self {
            Self::Variable(slot)
                if let Some((_, values)) = lanes.iter().find(|it| it.0 == *slot) =>
            {
                out.copy_from_slice(&values[..out.len()]);
            }
            Self::Constant(_) | Self::Variable(_) => out.fill(self.value(frame)?),
            Self::Add(parts) => combine(parts, lanes, out, frame, i64::checked_add)?,
            Self::Subtract(parts) => combine(parts, lanes, out, frame, i64::checked_sub)?,
            Self::Multiply(parts) => combine(parts, lanes, out, frame, i64::checked_mul)?,
            Self::Floor(parts) if let Some(divisor) = Divisor::of(&parts[1]) => {
                parts[0].changed(lanes, out, frame, |a, _| Some(divisor.divide(a).0))?;
            }
            Self::Divide(parts) if let Some(divisor) = Divisor::of(&parts[1]) => {
                parts[0].changed(lanes, out, frame, |a, _| exact(divisor.divide(a)))?;
            }
            Self::Floor(parts) => combine(parts, lanes, out, frame, |a, b| Some(divide(a, b)?.0))?,
            Self::Divide(parts) => combine(parts, lanes, out, frame, |a, b| exact(divide(a, b)?))?,
            Self::Mod(parts) if !parts[0].has_growing_power() => match Divisor::of(&parts[1]) {
                Some(by) => parts[0].changed(lanes, out, frame, |a, _| Some(by.divide(a).1))?,
                None => combine(parts, lanes, out, frame, |a, b| Some(divide(a, b)?.1))?,
            },
            Self::Power(parts) if parts[1] == Self::Constant(2) => {
                parts[0].changed(lanes, out, frame, |a, _| a.checked_mul(a))?;
            }
            Self::Power(parts) => combine(parts, lanes, out, frame, arith::math::machine::power)?,
            Self::Min(parts) => combine(parts, lanes, out, frame, |a, b| Some(a.min(b)))?,
            Self::Max(parts) => combine(parts, lanes, out, frame, |a, b| Some(a.max(b)))?,
            Self::Narrow(function, parts) => combine(parts, lanes, out, frame, function)?,
            Self::Wide(function, parts) => {
                combine(parts, lanes, out, frame, |a, b| (function.narrow)([a, b]))?;
            }
            Self::Abs(inner) => inner.changed(lanes, out, frame, |a, _| a.checked_abs())?,
            Self::NonZero(inner) => {
                inner.changed(lanes, out, frame, |a, _| (a != 0).then_some(a))?
            }
            Self::Tabled(tabled) => {
                tabled.argument.changed(lanes, out, frame, |n, frame| frame.tabled(tabled, n))?;
            }
            Self::Sieved(sieved) => {
                sieved.argument.changed(lanes, out, frame, |n, frame| frame.sieved(sieved, n))?;
            }
            Self::Prime(n) => n.changed(lanes, out, frame, |n, frame| {
                frame.primes.nth(n.cast_unsigned()).map(u64::cast_signed)
            })?,
            Self::Own(index) => index.changed(lanes, out, frame, |n, frame| frame.earlier(n))?,
            _ => {
                for (lane, out) in out.iter_mut().enumerate() {
                    lanes
                        .iter()
                        .for_each(|(slot, values)| frame.variables[slot % SLOTS] = values[lane]);
                    *out = self.value(frame)?;
                }
            }
        }
        Some(())
    }

    /// The column of a function of its value.
    #[inline(never)]
    fn changed(
        &self,
        lanes: Lanes<'_>,
        out: &mut [i64],
        frame: &mut Frame,
        function: impl Fn(i64, &mut Frame) -> Option<i64>,
    ) -> Option<()> {
        self.column(lanes, out, frame)?;
        for out in out {
            *out = function(*out, frame)?;
        }
        Some(())
    }
}

#[inline(never)]
fn combine(
    parts: &Pair,
    lanes: Lanes<'_>,
    out: &mut [i64],
    frame: &mut Frame,
    operation: impl Fn(i64, i64) -> Option<i64>,
) -> Option<()> {
    let second = &mut [0; LANES][..out.len()];
    parts[0].column(lanes, out, frame)?;
    parts[1].column(lanes, second, frame)?;
    for (out, &second) in out.iter_mut().zip(&*second) {
        *out = operation(*out, second)?;
    }
    Some(())
}

#[inline(always)]
fn exact((quotient, rest): (i64, i64)) -> Option<i64> {
    (rest == 0).then_some(quotient)
}

#[cfg(test)]
mod tests {
    use crate::plan::testing::{assert_gives_all, passes};

    #[test]
    fn columns_of_every_length_give_the_plain_sum() {
        for sum in [
            "Sum_{k=1..n} (k^2 mod (n + 1))",
            "Sum_{k=-n..n} floor((k^3 - n)/(2*k + 1))*(-1)^k + ((k - n) mod (2*k - 9))",
            "Sum_{k=1..n} (floor((2^52 - 70 + k + n)/(2^26 + k)) + (2^53 + k*n) mod (k + 2))",
            "Sum_{k=1..n} sigma(k)*phi(n + 1 - k)*prime(k) + max(k, gcd(k, n))",
            "Sum_{k=1..n} (n^k mod (k + 5)) + gcd(n^k + 1, k)",
            "Sum_{k=1..n} (Sum_{j=1..k} (j*n mod k))*tau(k) - k",
            "Sum_{k=1..n} ((k + n)^9 mod (n + 2))",
        ] {
            assert_gives_all(&format!("a(n) = {sum}"), "machine", 0..140);
        }
        let pole = "a(n) = Sum_{k=1..n} (n mod (k - 70))";
        assert_eq!(passes(pole, "machine", 0..99), [70]);
    }

    #[test]
    fn columns_of_a_sequence_give_the_plain_terms() {
        for text in [
            "a(n) = floor((n - 500)^3/7) + ((400 - n)^2*(n - 300) mod 1009) + abs(n - 99)",
            "a(0) = 5; a(n) = sigma(n)*(prime(n + 1) - prime(n))/gcd(sigma(n), 2) + binomial(n, 3)",
            "a(n) = phi(n + 3)/2 + floor(1000/(1 + 1/(n + 1)))",
            // These outgrow 64 bits on the way.
            "a(n) = floor(n^8/3) + tau(n + 1)",
            "a(n) = (n^8 mod 1009) + tau(n + 1)",
            "T(n,k) = floor((n - 2*k)^2/3) + gcd(n, k), 0 <= k <= n",
        ] {
            assert_gives_all(text, "machine", 0..900);
        }
        assert_eq!(passes("a(n) = (n mod (n - 170))", "machine", 0..300), [170]);
    }
}
