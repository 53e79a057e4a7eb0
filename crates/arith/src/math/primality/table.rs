//! The small primes as bits. A segment is sieved once it has been asked about often enough.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::math::trial::odd_primes;
use crate::num::ToIndex;

/// The odd numbers in a segment. It is sieved with a byte for each, in the L1 cache.
const SEGMENT: usize = 1 << 15;

/// They reach 2^26, and take 4 MB if all are sieved.
const SEGMENTS: usize = 1 << 10;

/// So many tests cost about as much as sieving a segment.
const TESTS_A_SEGMENT: u32 = 256;

type Bits = [u8; SEGMENT / 8];

struct Segment {
    questions: AtomicU32,
    bits: OnceLock<Box<Bits>>,
}

static TABLE: [Segment; SEGMENTS] =
    [const { Segment { questions: AtomicU32::new(0), bits: OnceLock::new() } }; SEGMENTS];

/// `None` if the table does not have it yet, or never will.
#[inline]
pub(super) fn is_prime(n: u64) -> Option<bool> {
    let (number, place) = ((n / 2).index() / SEGMENT, (n / 2).index() % SEGMENT);
    let segment = TABLE.get(number)?;
    let bits = segment.bits.get().or_else(|| {
        let is_due = segment.questions.fetch_add(1, Relaxed) > TESTS_A_SEGMENT;
        is_due.then(|| segment.bits.get_or_init(|| sieve(number)))
    })?;
    Some((bits[place / 8] >> (place % 8) & n as u8 & 1 == 1) | (n == 2))
}

#[inline(never)]
fn sieve(number: usize) -> Box<Bits> {
    let (start, mut is_prime) = (number * SEGMENT, [1; SEGMENT]);
    is_prime[0] = (start > 0).into();
    let limit = (2 * (start + SEGMENT) as u64).isqrt();
    for prime in odd_primes(limit).flatten().take_while(|prime| prime.value <= limit) {
        let prime = prime.value.index();
        let mut place = ((2 * start + 1).div_ceil(prime).max(prime) | 1) * prime / 2 - start;
        while let Some(multiple) = is_prime.get_mut(place) {
            (*multiple, place) = (0, place + prime);
        }
    }
    // The multiplication gathers the low bits of eight bytes into one.
    let gathered =
        |eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    Box::new(std::array::from_fn(|place| gathered(is_prime.as_chunks().0[place])))
}
