//! Arithmetic modulo four primes at once, in the four doubles of a vector.
//!
//! A residue is a signed integer of a few times its prime p. For factors of at most A*p and B*p in
//! size, `times` gives at most (1/2 + 3*A*B/16)*p; all is exact up to 16*p. Doubles for this are van
//! der Hoeven, Lecerf and Quintin's idea (2016), which FLINT's `fft_small` also follows.

use std::array::from_fn;

/// Each is just below 2^49, and 1 modulo 2^32.
pub const PRIMES: [u64; 4] =
    [0x1_fffe_0000_0001, 0x1_fffc_0000_0001, 0x1_ffe7_0000_0001, 0x1_ffe1_0000_0001];

/// A residue for each prime.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub struct Point(pub [f64; 4]);

impl Point {
    pub const ZERO: Self = Self([0.0; 4]);
    pub const PRIMES: Self =
        Self([PRIMES[0] as f64, PRIMES[1] as f64, PRIMES[2] as f64, PRIMES[3] as f64]);
    const RECIPROCALS: Self = {
        let [a, b, c, d] = Self::PRIMES.0;
        Self([1.0 / a, 1.0 / b, 1.0 / c, 1.0 / d])
    };

    /// Each residue is taken to at most p/2 in size.
    pub const fn of(residues: [u64; 4]) -> Self {
        let (mut point, mut i) = (Self::ZERO, 0);
        while i < 4 {
            let excess = if residues[i] > PRIMES[i] / 2 { PRIMES[i] } else { 0 };
            point.0[i] = residues[i] as f64 - excess as f64;
            i += 1;
        }
        point
    }
}

pub const fn product_modulo(a: u64, b: u64, prime: u64) -> u64 {
    (a as u128 * b as u128 % prime as u128) as u64
}

pub const fn power_modulo(base: u64, exponent: u64, prime: u64) -> u64 {
    if exponent == 0 {
        return 1;
    }
    let even = power_modulo(product_modulo(base, base, prime), exponent / 2, prime);
    if exponent % 2 == 1 { product_modulo(even, base, prime) } else { even }
}

pub trait Field: Copy + Send + Sync {
    /// Runs a loop that is compiled for this field's instructions. It has to be inlined.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
    fn plus(self, a: Point, b: Point) -> Point;
    fn minus(self, a: Point, b: Point) -> Point;
    fn times(self, a: Point, b: Point) -> Point;
    /// To about p/2 in size.
    fn reduced(self, a: Point) -> Point;
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Portable {
    /// `exact` is the number modulo 2^64, and `near` is the double that is nearest to it.
    #[inline(always)]
    fn remainder(exact: i64, near: f64, lane: usize) -> f64 {
        let quotient = near * Point::RECIPROCALS.0[lane];
        let quotient = (quotient + 0.5f64.copysign(quotient)) as i64;
        exact.wrapping_sub(quotient.wrapping_mul(PRIMES[lane] as i64)) as f64
    }
}

impl Field for Portable {
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn plus(self, a: Point, b: Point) -> Point {
        Point(from_fn(|i| a.0[i] + b.0[i]))
    }

    #[inline(always)]
    fn minus(self, a: Point, b: Point) -> Point {
        Point(from_fn(|i| a.0[i] - b.0[i]))
    }

    #[inline]
    fn times(self, Point(a): Point, Point(b): Point) -> Point {
        Point(from_fn(|i| Self::remainder((a[i] as i64).wrapping_mul(b[i] as i64), a[i] * b[i], i)))
    }

    #[inline]
    fn reduced(self, Point(a): Point) -> Point {
        Point(from_fn(|i| Self::remainder(a[i] as i64, a[i], i)))
    }
}

#[cfg(target_arch = "x86_64")]
pub use x86::Avx2;

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Field, Point};

    /// Proof that the processor has the instructions that `run` enables.
    #[derive(Clone, Copy)]
    pub struct Avx2(());

    impl Avx2 {
        pub fn detect() -> Option<Self> {
            let has_all = is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("fma")
                && is_x86_feature_detected!("bmi2");
            has_all.then_some(Self(()))
        }

        /// Subtracts the nearest multiple of the prime.
        #[inline(always)]
        fn remainder(self, a: __m256d) -> __m256d {
            const NEAREST: i32 = _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC;
            // SAFETY: `self` proves that the instructions exist.
            unsafe {
                let quotient = _mm256_mul_pd(a, vector(Point::RECIPROCALS));
                _mm256_fnmadd_pd(_mm256_round_pd::<NEAREST>(quotient), vector(Point::PRIMES), a)
            }
        }
    }

    #[inline(always)]
    fn vector(point: Point) -> __m256d {
        // SAFETY: both are four doubles.
        unsafe { std::mem::transmute(point) }
    }

    #[inline(always)]
    fn point(vector: __m256d) -> Point {
        // SAFETY: both are four doubles.
        unsafe { std::mem::transmute(vector) }
    }

    impl Field for Avx2 {
        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            #[target_feature(enable = "avx2,fma,bmi2")]
            fn run<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: `self` proves that the instructions exist, here and below.
            unsafe { run(work) }
        }

        #[inline(always)]
        fn plus(self, a: Point, b: Point) -> Point {
            point(unsafe { _mm256_add_pd(vector(a), vector(b)) })
        }

        #[inline(always)]
        fn minus(self, a: Point, b: Point) -> Point {
            point(unsafe { _mm256_sub_pd(vector(a), vector(b)) })
        }

        #[inline(always)]
        fn times(self, a: Point, b: Point) -> Point {
            let (a, b) = (vector(a), vector(b));
            point(unsafe {
                let high = _mm256_mul_pd(a, b);
                _mm256_add_pd(self.remainder(high), _mm256_fmsub_pd(a, b, high))
            })
        }

        #[inline(always)]
        fn reduced(self, a: Point) -> Point {
            point(self.remainder(vector(a)))
        }
    }
}
