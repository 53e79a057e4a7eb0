//! Passes over decimal limbs, four at a time with AVX2.
//!
//! Each does as much as it can, which without AVX2 is nothing, and says how far it got. The portable
//! loop does the rest. A carry is taken to go no further than the next limb, so a pass also stops
//! at a long run of 9s or 0s.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::BASE;

/// Up to here, 32 bits of a limb tell its share of the carry to within 1.
const LARGEST_FACTOR: u64 = 1 << 28;

/// Writes the limbs, most significant first. Returns whether it has.
#[inline]
pub fn put(text: &mut [[u8; 16]], limbs: &[u64]) -> bool {
    let can = limbs.len() >= 4 && is_x86_feature_detected!("avx2");
    if can {
        // SAFETY: the processor has AVX2.
        unsafe { put_fours(text, limbs) };
    }
    can
}

/// Returns how many limbs it has added or subtracted, and the carry or borrow out of them.
#[inline]
pub fn add<const SUBTRACTS: bool>(sum: &mut [u64], other: &[u64]) -> (usize, bool) {
    if other.len() < 4 || !is_x86_feature_detected!("avx2") {
        return (0, false);
    }
    // SAFETY: the processor has AVX2.
    unsafe { add_fours::<SUBTRACTS>(sum, other) }
}

/// Returns how many limbs it has multiplied, and the carry out of them, which is below the factor.
#[inline]
pub fn scale(limbs: &mut [u64], factor: u64) -> (usize, u64) {
    if limbs.len() < 4 || factor > LARGEST_FACTOR || !is_x86_feature_detected!("avx2") {
        return (0, 0);
    }
    // SAFETY: the processor has AVX2.
    unsafe { scale_fours(limbs, factor) }
}

#[target_feature(enable = "avx2")]
fn put_fours(text: &mut [[u8; 16]], limbs: &[u64]) {
    for (text, four) in text.as_chunks_mut().0.iter_mut().zip(limbs.as_rchunks().1.iter().rev()) {
        *text = digits(four);
    }
    // The last four overlap those before them.
    if let (1.., Some(text), Some(four)) =
        (limbs.len() % 4, text.last_chunk_mut(), limbs.first_chunk())
    {
        *text = digits(four);
    }
}

/// Halves the limbs into 8, 4, 2 and 1 digits. Each quotient is a product with a reciprocal.
#[inline]
#[target_feature(enable = "avx2")]
fn digits(four: &[u64; 4]) -> [[u8; 16]; 4] {
    const E8: u64 = 100_000_000;
    let shorts = |short| _mm256_set1_epi16(short);
    let joined = |low, high| _mm256_or_si256(low, _mm256_slli_epi64::<32>(high));
    // In this order, the unpacking below puts the most significant first.
    let limbs = _mm256_permute4x64_epi64::<0b00_10_01_11>(load(four));
    let top = _mm256_mul_epu32(_mm256_srli_epi64::<22>(limbs), each((1 << 58) / E8));
    let high = _mm256_srli_epi64::<36>(top);
    let (high, low) = settled(high, _mm256_sub_epi64(limbs, _mm256_mul_epu32(high, each(E8))), E8);

    let over_e4 = |eight| _mm256_srli_epi64::<45>(_mm256_mul_epu32(eight, each(0xd1b7_1759)));
    let firsts = joined(over_e4(high), over_e4(low));
    let seconds = _mm256_sub_epi16(joined(high, low), _mm256_mullo_epi16(firsts, shorts(10_000)));
    let groups = _mm256_or_si256(firsts, _mm256_slli_epi32::<16>(seconds));

    let hundreds = _mm256_srli_epi16::<3>(_mm256_mulhi_epu16(groups, shorts(5243)));
    let rests = _mm256_sub_epi16(groups, _mm256_mullo_epi16(hundreds, shorts(100)));
    let ascii = |pairs| {
        let tens = _mm256_mulhi_epu16(pairs, shorts(6554));
        // Takes the tens out of the second byte, and puts them in the first.
        let moved = _mm256_mullo_epi16(tens, shorts(10 * 256 - 1));
        _mm256_or_si256(_mm256_sub_epi16(_mm256_slli_epi16::<8>(pairs), moved), shorts(0x3030))
    };
    let (first, second) =
        (_mm256_unpacklo_epi16(hundreds, rests), _mm256_unpackhi_epi16(hundreds, rests));
    // SAFETY: both types are 64 bytes, of which any pattern is a value.
    unsafe { transmute([ascii(first), ascii(second)]) }
}

#[target_feature(enable = "avx2")]
fn add_fours<const SUBTRACTS: bool>(sum: &mut [u64], other: &[u64]) -> (usize, bool) {
    let (mut done, mut last, zero) = (0, each(0), each(0));
    for (four, other) in sum.as_chunks_mut().0.iter_mut().zip(other.as_chunks().0) {
        let (a, b) = (load(four), load(other));
        let (carries, rests) = if SUBTRACTS {
            let difference = _mm256_sub_epi64(a, b);
            let borrows = _mm256_cmpgt_epi64(zero, difference);
            (borrows, _mm256_add_epi64(difference, _mm256_and_si256(borrows, each(BASE))))
        } else {
            settled(zero, _mm256_add_epi64(a, b), BASE)
        };
        let Some(limbs) = with_carries(rests, carries, &mut last) else { break };
        (*four, done) = (limbs, done + 4);
    }
    (done, _mm256_extract_epi64::<0>(last) != 0)
}

#[target_feature(enable = "avx2")]
fn scale_fours(limbs: &mut [u64], factor: u64) -> (usize, u64) {
    // The factor times 2^56/BASE, rounded down.
    let share = each(((u128::from(factor) * ((1 << 116) / u128::from(BASE))) >> 60) as u64);
    let times = |long, short| {
        let high = _mm256_mul_epu32(_mm256_srli_epi64::<32>(long), short);
        _mm256_add_epi64(_mm256_mul_epu32(long, short), _mm256_slli_epi64::<32>(high))
    };
    let (mut done, mut last) = (0, each(0));
    for four in limbs.as_chunks_mut().0 {
        let a = load(four);
        let high = _mm256_srli_epi64::<34>(_mm256_mul_epu32(_mm256_srli_epi64::<22>(a), share));
        let low = _mm256_sub_epi64(times(a, each(factor)), times(each(BASE), high));
        let (carries, rests) = settled(high, low, BASE);
        let Some(limbs) = with_carries(rests, carries, &mut last) else { break };
        (*four, done) = (limbs, done + 4);
    }
    (done, _mm256_extract_epi64::<0>(last).cast_unsigned())
}

/// Mends quotients that may be 1 too small, and their remainders.
#[inline]
#[target_feature(enable = "avx2")]
fn settled(quotients: __m256i, rests: __m256i, divisor: u64) -> (__m256i, __m256i) {
    let is_short = _mm256_cmpgt_epi64(rests, each(divisor - 1));
    let excess = _mm256_and_si256(is_short, each(divisor));
    (_mm256_sub_epi64(quotients, is_short), _mm256_sub_epi64(rests, excess))
}

/// Adds to each rest the carry of the one before. The first lane of `last` has the carry into these
/// four, and then that out of them. `None`, and no change, if a sum is no limb.
#[inline]
#[target_feature(enable = "avx2")]
fn with_carries(rests: __m256i, carries: __m256i, last: &mut __m256i) -> Option<[u64; 4]> {
    let moved = _mm256_permute4x64_epi64::<0b10_01_00_11>(carries);
    let sums = _mm256_add_epi64(rests, _mm256_blend_epi32::<0b11>(moved, *last));
    let signs = _mm256_or_si256(sums, _mm256_sub_epi64(each(BASE - 1), sums));
    if _mm256_movemask_pd(_mm256_castsi256_pd(signs)) != 0 {
        return None;
    }
    *last = moved;
    // SAFETY: both types are 32 bytes, of which any pattern is a value.
    Some(unsafe { transmute::<__m256i, [u64; 4]>(sums) })
}

#[inline]
#[target_feature(enable = "avx2")]
fn each(word: u64) -> __m256i {
    _mm256_set1_epi64x(word.cast_signed())
}

#[inline]
fn load(four: &[u64; 4]) -> __m256i {
    // SAFETY: both types are 32 bytes, of which any pattern is a value.
    unsafe { transmute(*four) }
}
