//! The inner loops, each in portable Rust and for x86-64.
//!
//! The compiler cannot keep two chains of carries in the flags, as `adcx` and `adox` do, so those
//! loops are assembly. They are chosen at run time.

#[cfg(target_arch = "x86_64")]
mod x86;

use super::add_word;

/// The limbs of a factor whose partial sums fit the registers.
const STRIP: usize = 8;

trait Kernel: Copy {
    /// Adds `a * factor + low` to the window, and shifts out its lowest limb.
    #[inline(always)]
    fn row<const N: usize>(
        self,
        window: &mut [u64; STRIP],
        a: &[u64; N],
        factor: u64,
        low: u64,
    ) -> u64 {
        let (low, mut carry) = a[0].carrying_mul_add(factor, window[0], low);
        for i in 1..N {
            (window[i - 1], carry) = a[i].carrying_mul_add(factor, window[i], carry);
        }
        window[N - 1] = carry;
        low
    }

    /// Adds `a * factor + carry`, and returns the new carry.
    #[inline(always)]
    fn add_four(self, sum: &mut [u64; 4], a: &[u64; 4], factor: u64, carry: u64) -> u64 {
        add_each(sum, a, factor, carry)
    }
}

#[derive(Clone, Copy)]
struct Portable;

impl Kernel for Portable {}

/// Adds `a * factor` to a number of the same length, and returns the limb that does not fit.
#[inline]
pub fn add_multiple(sum: &mut [u64], a: &[u64], factor: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(adx) = x86::Adx::detect() {
        return add_multiple_by(adx, sum, a, factor);
    }
    add_multiple_by(Portable, sum, a, factor)
}

/// Adds `a * b` to a number with room for the result, in `a.len() * b.len()` steps. It is quickest
/// if `a` is the shorter.
#[inline]
pub fn add_schoolbook(sum: &mut [u64], a: &[u64], b: &[u64]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(adx) = x86::Adx::detect() {
        return add_strips(adx, sum, a, b);
    }
    std::hint::cold_path();
    add_strips(Portable, sum, a, b);
}

/// Writes the square over zeros, in half the steps of a product.
pub fn square_schoolbook(out: &mut [u64], a: &[u64]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(adx) = x86::Adx::detect() {
        return square_by(adx, out, a);
    }
    square_by(Portable, out, a);
}

/// For numbers of the same length. Returns the carry or the borrow.
#[inline]
pub fn add_or_subtract<const SUBTRACT: bool>(a: &mut [u64], b: &[u64]) -> bool {
    #[cfg(target_arch = "x86_64")]
    let (a, b, carry) = {
        let ((fours, a), (others, b)) = (a.as_chunks_mut(), b.as_chunks());
        (a, b, x86::add_or_subtract::<SUBTRACT>(fours, others))
    };
    #[cfg(not(target_arch = "x86_64"))]
    let carry = false;
    a.iter_mut().zip(b).fold(carry, |mut carry, (a, &b)| {
        (*a, carry) = if SUBTRACT { a.borrowing_sub(b, carry) } else { a.carrying_add(b, carry) };
        carry
    })
}

#[inline(always)]
fn add_each(sum: &mut [u64], a: &[u64], factor: u64, mut carry: u64) -> u64 {
    for (sum, limb) in sum.iter_mut().zip(a) {
        (*sum, carry) = limb.carrying_mul_add(factor, *sum, carry);
    }
    carry
}

#[inline(always)]
fn add_multiple_by(kernel: impl Kernel, sum: &mut [u64], a: &[u64], factor: u64) -> u64 {
    let ((sums, last_sums), (fours, last)) = (sum.as_chunks_mut(), a.as_chunks());
    let pairs = sums.iter_mut().zip(fours);
    let carry = pairs.fold(0, |carry, (sum, four)| kernel.add_four(sum, four, factor, carry));
    add_each(last_sums, last, factor, carry)
}

#[inline(always)]
fn add_strips(kernel: impl Kernel, mut sum: &mut [u64], mut a: &[u64], b: &[u64]) {
    while a.len() > STRIP {
        add_strip::<STRIP>(kernel, sum, a, b);
        (sum, a) = (&mut sum[STRIP..], &a[STRIP..]);
    }
    match a.len() {
        0 => {}
        1 => add_row(kernel, sum, a[0], b),
        2 => add_strip::<2>(kernel, sum, a, b),
        3 => add_strip::<3>(kernel, sum, a, b),
        4 => add_strip::<4>(kernel, sum, a, b),
        5 => add_strip::<5>(kernel, sum, a, b),
        6 => add_strip::<6>(kernel, sum, a, b),
        7 => add_strip::<7>(kernel, sum, a, b),
        _ => add_strip::<STRIP>(kernel, sum, a, b),
    }
}

#[inline(never)]
fn add_row(kernel: impl Kernel, sum: &mut [u64], factor: u64, b: &[u64]) {
    let (low, high) = sum.split_at_mut(b.len());
    add_word(high, add_multiple_by(kernel, low, b, factor));
}

/// A window of N limbs slides along the sum, so each limb of it is loaded and stored once.
#[inline(never)]
fn add_strip<const N: usize>(kernel: impl Kernel, sum: &mut [u64], a: &[u64], b: &[u64]) {
    let Some(a) = a.first_chunk::<N>() else { return };
    let (low, high) = sum.split_at_mut(b.len());
    let mut window = [0; STRIP];
    for (sum, &factor) in low.iter_mut().zip(b) {
        *sum = kernel.row(&mut window, a, factor, *sum);
    }
    let (next, above) = high.split_at_mut(N);
    let mut carry = false;
    for i in 0..N {
        (next[i], carry) = next[i].carrying_add(window[i], carry);
    }
    add_word(above, carry.into());
}

/// The product of two different limbs is computed once, and doubled.
fn square_by(kernel: impl Kernel, out: &mut [u64], a: &[u64]) {
    for start in (0..a.len()).step_by(STRIP) {
        add_triangle(kernel, &mut out[2 * start..], &a[start..]);
    }
    let (mut spilled, mut carry) = (0, false);
    for (pair, &limb) in out.as_chunks_mut().0.iter_mut().zip(a) {
        let [low, high] = *pair;
        let (square_low, square_high) = limb.carrying_mul(limb, spilled);
        (pair[0], carry) = square_low.carrying_add(low << 1, carry);
        (pair[1], carry) = square_high.carrying_add(high << 1 | low >> 63, carry);
        spilled = high >> 63;
    }
}

/// Adds the products of each limb of the first strip with all later limbs. The sum has no limbs yet
/// beyond as many as `a`.
#[inline(always)]
fn add_triangle(kernel: impl Kernel, sum: &mut [u64], a: &[u64]) {
    let (low, high) = sum.split_at_mut(a.len());
    let mut window = [0; STRIP];
    macro_rules! widening_rows {
        ($($width:literal)*) => {$(
            if let Some((earlier, [factor, ..])) = a.split_first_chunk::<$width>() {
                low[$width] = kernel.row(&mut window, earlier, *factor, low[$width]);
            }
        )*};
    }
    widening_rows!(1 2 3 4 5 6 7);
    if let Some((strip, later)) = a.split_first_chunk::<STRIP>() {
        for (sum, &factor) in low[STRIP..].iter_mut().zip(later) {
            *sum = kernel.row(&mut window, strip, factor, *sum);
        }
    }
    high.iter_mut().zip(window).for_each(|(sum, limb)| *sum = limb);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::testing::{edgy, value};
    use super::*;

    proptest! {
        #![proptest_config(test_support::seeded(2000))]

        #[test]
        fn both_kernels_agree_with_num_bigint(a in edgy(1..27), b in edgy(1..20), start in edgy(0..47)) {
            let mut chosen = start.clone();
            chosen.resize(48, 0);
            let mut portable = chosen.clone();
            add_schoolbook(&mut chosen, &a, &b);
            add_strips(Portable, &mut portable, &a, &b);
            prop_assert_eq!(value(&chosen), value(&start) + value(&a) * value(&b));
            prop_assert_eq!(chosen, portable);

            let [mut chosen, mut portable] = [(); 2].map(|()| vec![0; 2 * a.len()]);
            square_schoolbook(&mut chosen, &a);
            square_by(Portable, &mut portable, &a);
            prop_assert_eq!(value(&chosen), value(&a).pow(2));
            prop_assert_eq!(chosen, portable);
        }
    }
}
