//! The primes in order, by a segmented sieve that keeps only a window of them.
//!
//! A byte stands for 30 numbers, with a bit for each of the eight that are prime to 30.

use num_prime::nt_funcs::nth_prime;

use super::primes_up_to;
use crate::num::ToIndex;

/// In bytes: the first segment, and the longest, which stays in the L1 cache.
const FIRST_SEGMENT: usize = 1 << 7;
const SEGMENT: usize = 1 << 14;

const RESIDUES: [u64; 8] = [1, 7, 11, 13, 17, 19, 23, 29];

/// Multiples of these are copied from a pattern instead of being crossed off.
const PRESIEVED: [u64; 3] = [7, 11, 13];
const PERIOD: usize = 7 * 11 * 13;

/// How far each bit of eight bytes is from their start.
const DISTANCES: [u8; 64] = {
    let (mut distances, mut bit) = ([0; 64], 0);
    while bit < 64 {
        distances[bit] = (bit / 8 * 30) as u8 + RESIDUES[bit % 8] as u8;
        bit += 1;
    }
    distances
};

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
    /// The number of the next segment's first byte.
    next: u64,
    /// The primes up to this one in that byte are among those that were skipped.
    counted_to: u64,
    sieving: Vec<Multiples>,
    pattern: Vec<u8>,
    segment: Vec<u8>,
    looks_back: bool,
}

/// The multiples of a prime. Those of each residue have one bit, and are as many bytes apart as the
/// prime says.
struct Multiples {
    prime: u32,
    /// For each bit, its next byte, counted from the start of the segment.
    places: [u32; 8],
}

impl Multiples {
    /// From this multiple of the prime on, for a segment that starts at this byte.
    fn new(prime: u64, times: u64, start: u64) -> Self {
        let mut places = [0; 8];
        for multiple in (times.max((30 * start).div_ceil(prime))..).take(30).map(|it| it * prime) {
            if let Ok(bit) = RESIDUES.binary_search(&(multiple % 30)) {
                places[bit] = (multiple / 30 - start) as u32;
            }
        }
        Self { prime: prime as u32, places }
    }

    #[inline]
    fn cross_off(&mut self, segment: &mut [u8]) {
        let (step, length) = (self.prime.index(), segment.len());
        // Every bit has at least so many more, and one loop for all eight is mispredicted only once.
        let farthest = self.places.iter().max().map_or(0, |place| place.index());
        let rounds = length.saturating_sub(farthest).div_ceil(step);
        for round in 0..rounds {
            for (bit, place) in self.places.iter().enumerate() {
                segment[place.index() + round * step] &= !(1 << bit);
            }
        }
        for (bit, next) in self.places.iter_mut().enumerate() {
            let mut place = next.index() + rounds * step;
            while let Some(byte) = segment.get_mut(place) {
                (*byte, place) = (*byte & !(1 << bit), place + step);
            }
            *next = (place - length) as u32;
        }
    }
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
            let counted_to = nth_prime(skipped);
            *self = Self {
                skipped,
                next: counted_to / 30,
                counted_to,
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
        let Self { primes, sieving, pattern, segment, .. } = self;
        let (start, length) = (self.next, self.next.index().clamp(FIRST_SEGMENT, SEGMENT));
        self.next += length as u64;
        if pattern.is_empty() {
            *pattern = vec![u8::MAX; PERIOD];
            PRESIEVED.iter().for_each(|&prime| Multiples::new(prime, 1, 0).cross_off(pattern));
        }
        segment.clear();
        segment.extend(&pattern[(start % PERIOD as u64).index()..]);
        while segment.len() < length {
            segment.extend(&*pattern);
        }
        segment.truncate(length);

        let (root, largest) = ((30 * self.next).isqrt(), sieving.last().map_or(13, |it| it.prime));
        if u64::from(largest) < root {
            // A gap between primes is shorter than the margin, so this is seldom needed again.
            let more =
                primes_up_to((root + root / 8 + 300).index()).filter(|&it| it > largest.into());
            // All multiples but the prime itself.
            sieving.extend(more.map(|prime| Multiples::new(prime, 2, start)));
        }
        sieving.iter_mut().for_each(|multiples| multiples.cross_off(segment));

        if start == 0 {
            segment[0] &= !1;
            primes.extend([2, 3, 5].into_iter().chain(PRESIEVED));
        }
        let is_new = |bit: &usize| 30 * start + RESIDUES[*bit] > self.counted_to;
        segment[0] &= (0..8).filter(is_new).map(|bit| 1 << bit).sum::<u8>();
        for (first, &bytes) in (30 * start..).step_by(240).zip(segment.as_chunks().0) {
            let mut bits = u64::from_le_bytes(bytes);
            primes.extend((0..bits.count_ones()).map(|_| {
                let bit = bits.trailing_zeros();
                bits &= bits - 1;
                first + u64::from(DISTANCES[bit.index() % 64])
            }));
        }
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
        let mut walking = PrimeWindow::default();
        assert_eq!(walking.nth(10u64.pow(7)), Some(179_424_673));
    }
}
