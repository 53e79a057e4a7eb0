//! Multiplicative and additive functions of consecutive numbers, by a segmented sieve. Other sums
//! over divisors share its blocks.
//!
//! # Complexity
//! O(log log n) operations a number, and one evaluation at its largest prime unless that is small.

use arith::math::primes_up_to;
use arith::num::ToIndex;

use super::{Frame, IntExpr, SLOTS, SieveKind, Sieved};
use crate::library::machine::Width;

/// The 24 bytes for each of these stay in the L2 cache.
const LONGEST_BLOCK: i64 = 1 << 14;

/// So many numbers are enough while the sieving primes are few, and take few pages of memory.
const SHORT_BLOCK: i64 = 1 << 10;

/// The sieve starts after this many rising arguments in a row, each close to the last.
const STREAK_BEFORE_SIEVING: i64 = 32;
const WIDEST_STEP: i64 = 16;

/// The values at the odd prime powers below twice this are kept, in up to 2 MB.
const KEPT_PARTS: usize = 1 << 18;

#[derive(Default)]
pub(super) struct Block {
    first: i64,
    values: Vec<i64>,
    /// The last argument, and the last that has been dealt with, which may be the end of the block.
    latest: i64,
    reached: i64,
    /// How many rising arguments have come in a row, counting each sieved one as such.
    streak: i64,
    /// Where the streak began, and where it ends if it is as long as the one before. A shard's
    /// streaks are, and its sieve would otherwise start small after each gap.
    start: i64,
    foreseen_end: i64,
    has_failed: bool,
    /// The value at each odd prime power, with its top bit flipped. So one that is not known is 0, and
    /// takes no memory until its page is written.
    parts: Vec<i64>,
    /// For each number, the value at its part that is made of the sieving primes, and that part.
    /// Below 2^53, a float divides exactly, and faster than an integer does.
    smooth: Vec<(i64, f64)>,
}

impl Block {
    /// Takes note of an argument outside the block. Returns how many to sieve from there, if any.
    fn length_to_sieve(&mut self, n: i64, kind: SieveKind) -> Option<i64> {
        if (1..=WIDEST_STEP).contains(&n.wrapping_sub(self.reached)) {
            self.streak += 1;
        } else {
            self.foreseen_end = n.saturating_add(self.latest.saturating_sub(self.start));
            (self.start, self.streak) = (n, 0);
        }
        (self.latest, self.reached) = (n, n);
        if self.streak < STREAK_BEFORE_SIEVING || self.has_failed || n <= 0 {
            return None;
        }
        let foreseen = Some(self.foreseen_end.saturating_sub(n - 1))
            .filter(|&rest| rest > STREAK_BEFORE_SIEVING);
        // The primes up to the root of n have to be worth going through.
        // A divisor sum costs too much to run far past the last number that is wanted.
        let ahead =
            if kind == SieveKind::DivisorSum { 64 + self.streak / 8 } else { 4 * self.streak };
        let worth = foreseen.unwrap_or(0).max(ahead).min(4 * LONGEST_BLOCK);
        let longest = (10 * n.isqrt()).clamp(SHORT_BLOCK, LONGEST_BLOCK);
        (n.isqrt() < worth).then(|| foreseen.unwrap_or(worth).min(longest))
    }
}

impl Frame {
    #[inline(always)]
    pub(super) fn sieved<T: Width>(&mut self, sieved: &Sieved, n: i64) -> Option<T> {
        if let Some(block) = self.blocks.get_mut(sieved.id)
            && let Some(&value) =
                block.values.get(n.wrapping_sub(block.first).cast_unsigned().index())
        {
            block.latest = n;
            return Some(T::of(value));
        }
        self.outside_block(sieved, n)
    }

    #[inline(never)]
    fn outside_block<T: Width>(&mut self, sieved: &Sieved, n: i64) -> Option<T> {
        let &Sieved { id, slot, kind, ref body, .. } = sieved;
        self.blocks.resize_with(self.blocks.len().max(id + 1), Block::default);
        let mut block = std::mem::take(&mut self.blocks[id]);
        if let Some(length) = block.length_to_sieve(n, kind) {
            block.has_failed = self.sieve(&mut block, n, length.index(), sieved).is_none();
            block.values.truncate(if block.has_failed { 0 } else { length.index() });
            block.first = n;
            block.streak += length;
            block.reached = n + length - 1;
        }
        self.blocks[id] = block;
        self.factorer.hint = 0;
        let total = match body {
            IntExpr::Fold(..) if kind != SieveKind::DivisorSum => self.by_prime_powers(sieved, n),
            _ => None,
        };
        self.variables[slot % SLOTS] = n;
        total.or_else(|| body.value(self))
    }

    /// A loop over the divisors of each prime power is shorter than one over those of n.
    fn by_prime_powers<T: Width>(&mut self, sieved: &Sieved, n: i64) -> Option<T> {
        // No machine integer has more primes.
        let mut powers = [1; 15];
        let factors = self.factorer.factors(n).filter(|factors| factors.len() > 1)?;
        for (power, &(prime, exponent)) in powers.iter_mut().zip(factors) {
            *power = prime.pow(exponent as u32);
        }
        let is_additive = sieved.kind == SieveKind::Additive;
        let neutral = T::of((!is_additive).into());
        powers.into_iter().take_while(|&power| power > 1).try_fold(neutral, |total, power| {
            self.variables[sieved.slot % SLOTS] = power;
            let part = sieved.body.value::<T>(self)?;
            if is_additive { total.checked_add(&part) } else { total.checked_mul(&part) }
        })
    }

    /// Fills the values of the block.
    fn sieve(
        &mut self,
        block: &mut Block,
        first: i64,
        length: usize,
        sieved: &Sieved,
    ) -> Option<()> {
        block.values.clear();
        block.values.resize(length, 0);
        match sieved.kind {
            SieveKind::DivisorSum => {
                self.sum_over_divisors(&mut block.values, first, sieved.slot, &sieved.body)
            }
            SieveKind::Additive => self.sieve_with(block, first, sieved, 0, i64::checked_add),
            SieveKind::Multiplicative => self.sieve_with(block, first, sieved, 1, i64::checked_mul),
        }
    }

    #[inline(never)]
    fn sieve_with(
        &mut self,
        Block { values, parts, smooth, .. }: &mut Block,
        first: i64,
        sieved: &Sieved,
        neutral: i64,
        combine: impl Fn(i64, i64) -> Option<i64>,
    ) -> Option<()> {
        let line = line_at_primes(&sieved.body);
        if parts.is_empty() {
            *parts = vec![0; if line.is_some() { KEPT_PARTS >> 8 } else { KEPT_PARTS }];
            parts[0] = neutral ^ i64::MIN;
        }
        let last = first + values.len() as i64 - 1;
        smooth.clear();
        smooth.resize(values.len(), (neutral, 1.0));
        for prime in primes_up_to(last.isqrt().index()).map(|prime| prime as i64) {
            let mut power = prime;
            while power <= last {
                // The multiples of this power, but not of the next.
                let multiple = (first + power - 1) / power;
                let (mut place, mut residue) =
                    ((multiple * power - first).index(), multiple % prime);
                if place >= smooth.len() {
                    break;
                }
                let part = self.at_power(sieved, [prime, power], parts)?;
                while let Some(cell) = smooth.get_mut(place) {
                    if residue != 0 {
                        *cell = (combine(cell.0, part)?, cell.1 * power as f64);
                    }
                    place = place.saturating_add(power.index());
                    residue = if residue + 1 == prime { 0 } else { residue + 1 };
                }
                power *= prime;
            }
        }
        for ((n, value), &(so_far, smooth)) in (first..).zip(values).zip(&*smooth) {
            let prime = (n as f64 / smooth) as i64;
            let part = match line {
                Some([slope, constant]) => {
                    std::hint::select_unpredictable(prime > 1, slope * prime + constant, neutral)
                }
                None => self.at_power(sieved, [prime; 2], parts)?,
            };
            *value = combine(so_far, part)?;
        }
        Some(())
    }

    #[inline(always)]
    fn at_power(
        &mut self,
        sieved: &Sieved,
        [prime, power]: [i64; 2],
        parts: &mut [i64],
    ) -> Option<i64> {
        let kept = parts.get_mut((power >> 1).index()).filter(|_| prime != 2);
        if let Some(&mut known) = kept
            && known != 0
        {
            return Some(known ^ i64::MIN);
        }
        (self.variables[sieved.slot % SLOTS], self.factorer.hint) = (power, prime);
        let part = sieved.body.value::<i64>(self)?;
        kept.into_iter().for_each(|kept| *kept = part ^ i64::MIN);
        Some(part)
    }
}

/// The a and b of a function that is a*p + b at every prime p.
fn line_at_primes(body: &IntExpr) -> Option<[i64; 2]> {
    let IntExpr::OverPrimePowers { function, .. } = body else { return None };
    function.at_primes
}
