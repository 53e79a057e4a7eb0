//! The primes in order, by a segmented sieve that keeps only a window of them.

use num_prime::nt_funcs::nth_prime;

use super::primes_up_to;
use crate::num::ToIndex;

/// Odd numbers in a segment, one byte each: the L1 cache.
const SEGMENT: usize = 1 << 15;

/// Multiples of these are copied from a pattern instead of being crossed off.
const PRESIEVED: [usize; 5] = [3, 5, 7, 11, 13];
const PERIOD: usize = 3 * 5 * 7 * 11 * 13;

/// A prime this many places on is found by counting.
const LONGEST_WALK: u64 = 20_000_000;

/// The most primes that are kept: of a run through them, and when earlier ones are asked for too.
const SHORT_WINDOW: usize = 1 << 16;
const LONG_WINDOW: usize = 1 << 22;

#[derive(Default)]
pub struct PrimeWindow {
    primes: Vec<u64>,
    /// How many primes come before the window.
    skipped: u64,
    /// The next segment starts at 2*next + 1.
    next: u64,
    /// Each sieving prime, with the place of its next multiple.
    sieving: Vec<(u64, u64)>,
    pattern: Vec<u8>,
    looks_back: bool,
}

impl PrimeWindow {
    /// The n-th prime, from n = 1; `None` if that is not worth sieving for.
    #[inline]
    pub fn nth(&mut self, n: u64) -> Option<u64> {
        self.primes
            .get(n.wrapping_sub(self.skipped + 1).index())
            .copied()
            .or_else(|| self.advance_to(n))
    }

    #[inline(never)]
    fn advance_to(&mut self, n: u64) -> Option<u64> {
        if n == 0 || n > 10u64.pow(11) || n <= self.skipped && self.looks_back {
            return None;
        }
        if n <= self.skipped {
            *self = Self { looks_back: true, ..Self::default() };
        }
        if n > self.skipped + self.primes.len() as u64 + LONGEST_WALK {
            let skipped = n - 1000;
            *self = Self {
                skipped,
                next: nth_prime(skipped).div_ceil(2),
                looks_back: self.looks_back,
                ..Self::default()
            };
        }
        while self.skipped + (self.primes.len() as u64) < n {
            let window = if self.looks_back { LONG_WINDOW } else { SHORT_WINDOW };
            if self.primes.len() > window {
                let dropped = self.primes.len() - window / 8;
                self.primes.drain(..dropped);
                self.skipped += dropped as u64;
            }
            self.sieve_segment();
        }
        self.primes.get((n - self.skipped - 1).index()).copied()
    }

    fn sieve_segment(&mut self) {
        let (start, end) = (self.next, self.next + SEGMENT as u64);
        if self.pattern.is_empty() {
            self.pattern = vec![1; PERIOD + SEGMENT];
            for prime in PRESIEVED {
                self.pattern[prime / 2..]
                    .iter_mut()
                    .step_by(prime)
                    .for_each(|multiple| *multiple = 0);
            }
        }
        let largest = self.sieving.last().map_or(13, |&(prime, _)| prime);
        if largest * largest < 2 * end {
            let more =
                primes_up_to((2 * (2 * end).isqrt()).index()).filter(|&prime| prime > largest);
            self.sieving.extend(more.map(|prime| {
                (prime, ((2 * start + 1).div_ceil(prime).max(prime) | 1) * prime / 2)
            }));
        }
        let mut is_prime = [0; SEGMENT];
        is_prime.copy_from_slice(&self.pattern[(start % PERIOD as u64).index()..][..SEGMENT]);
        for (prime, next) in
            self.sieving.iter_mut().take_while(|(prime, _)| prime * prime <= 2 * end)
        {
            let mut place = (*next - start).index();
            while place < SEGMENT {
                is_prime[place] = 0;
                place += prime.index();
            }
            *next = start + place as u64;
        }
        if start == 0 {
            is_prime[0] = 0;
            self.primes.extend([2].into_iter().chain(PRESIEVED.map(|prime| prime as u64)));
        }
        for (first, bytes) in (start..).step_by(64).zip(is_prime.as_chunks::<64>().0) {
            // The multiplication gathers the low bits of eight bytes into one.
            let gathered =
                bytes.as_chunks().0.iter().map(|&eight| {
                    u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
                });
            let mut mask = gathered.rev().fold(0, |mask, byte| mask << 8 | byte);
            self.primes.extend((0..mask.count_ones()).map(|_| {
                let place = mask.trailing_zeros();
                mask &= mask - 1;
                2 * (first + u64::from(place)) + 1
            }));
        }
        self.next = end;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The far ones are from A006988.
    #[test]
    fn agrees_with_a_plain_sieve_and_with_published_primes() {
        let mut window = PrimeWindow::default();
        for (n, prime) in (1..).zip(primes_up_to(3_000_000)) {
            assert_eq!(window.nth(n), Some(prime));
        }
        assert_eq!(window.nth(10), Some(29));
        assert_eq!(window.nth(10u64.pow(8)), Some(2_038_074_743));
    }
}
