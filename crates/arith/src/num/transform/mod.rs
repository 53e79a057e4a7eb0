//! Long products by a number-theoretic transform, in O(n log n).
//!
//! The factors are cut into digits of about 90 bits, and those are convolved modulo four primes. Each
//! prime has one lane of a vector, so no step moves anything between lanes.

mod butterflies;
mod field;
mod residues;
mod roots;
mod truncated;

use std::cell::Cell;

use field::{Field, Point, Portable};
pub use residues::Coefficient;
use residues::{gather, shifted, spread};
use truncated::{GRAIN, Transform};

use super::limbs::join;
use super::{Budget, ToIndex};
use crate::failure::Result;

/// A thread keeps up to 32 MB between products, since fresh pages cost a third of a product's time.
const MOST_KEPT: usize = 1 << 20;

thread_local! {
    static KEPT: Cell<Vec<Point>> = const { Cell::new(Vec::new()) };
}

/// Two numbers, as polynomials in 2^`width`. The same slice twice is a square.
#[derive(Clone, Copy)]
pub struct Operands<'a> {
    factors: [&'a [u64]; 2],
    width: u64,
}

impl<'a> Operands<'a> {
    /// With the widest digits whose sums of products fit a `Coefficient`.
    pub fn binary(a: &'a [u64], b: &'a [u64]) -> Self {
        // A digit is longer than a limb, so there are no more of them.
        let summands = a.len().min(b.len()).next_power_of_two();
        Self { factors: [a, b], width: u64::from(192 - summands.ilog2()) / 2 }
    }

    pub fn of_limbs(a: &'a [u64], b: &'a [u64]) -> Self {
        Self { factors: [a, b], width: 64 }
    }

    /// Whether the transform can take them, in so many bytes.
    pub fn fit(self, bytes: u64) -> bool {
        self.points() <= roots::MOST_POINTS && transform_bytes(self.points()) as u64 <= bytes
    }

    fn digits(self) -> [usize; 2] {
        self.factors.map(|limbs| (64 * limbs.len() as u64).div_ceil(self.width).index())
    }

    fn points(self) -> usize {
        let [a, b] = self.digits();
        (a + b).saturating_sub(1).next_multiple_of(GRAIN)
    }
}

/// The scratch memory for a product of so many digits.
pub fn transform_bytes(digits: usize) -> usize {
    digits.next_power_of_two().saturating_mul(2 * size_of::<Point>())
}

/// Writes the lowest limbs of the product over zeros.
pub fn multiply(out: &mut [u64], operands: Operands, budget: Option<&Budget>) -> Result<()> {
    let wanted = (64 * out.len() as u64).div_ceil(operands.width).index();
    let mut start = 0;
    convolve(
        operands,
        wanted,
        budget,
        #[inline(always)]
        move |coefficient| {
            // The total so far is below 2^(start + 193), so no carry leaves these four limbs.
            let [low, high] = shifted(coefficient, start % 64);
            let add = |[a, b, c, d]: [u64; 4]| {
                let (low, carry) = join(a, b).overflowing_add(low);
                let high = join(c, d) + high + u128::from(carry);
                [low as u64, (low >> 64) as u64, high as u64, (high >> 64) as u64]
            };
            let above = &mut out[(start / 64).index()..];
            if let Some(four) = above.first_chunk_mut() {
                *four = add(*four);
            } else {
                let sum = add([0, 1, 2, 3].map(|i| above.get(i).copied().unwrap_or(0)));
                above.copy_from_slice(&sum[..above.len()]);
            }
            start += operands.width;
        },
    )
}

/// Hands on the coefficients of the product, up to `wanted` of them. The operands `fit`, and neither
/// is empty.
pub fn convolve(
    operands: Operands,
    wanted: usize,
    budget: Option<&Budget>,
    take: impl FnMut(Coefficient),
) -> Result<()> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = field::Avx2::detect() {
        return convolve_in(avx2, operands, wanted, budget, take);
    }
    convolve_in(Portable, operands, wanted, budget, take)
}

fn convolve_in(
    field: impl Field,
    operands: Operands,
    wanted: usize,
    budget: Option<&Budget>,
    take: impl FnMut(Coefficient),
) -> Result<()> {
    let mut memory = KEPT.take();
    let product = cyclic_product(field, operands, budget, &mut memory)?;
    gather(field, &product[..wanted.min(operands.points())], product.len(), take);
    if memory.len() <= MOST_KEPT {
        KEPT.set(memory);
    }
    Ok(())
}

fn cyclic_product<'m, F: Field>(
    field: F,
    operands: Operands,
    budget: Option<&Budget>,
    memory: &'m mut Vec<Point>,
) -> Result<&'m [Point]> {
    let (count, [a, b]) = (operands.points(), operands.factors);
    let (size, is_square) = (count.next_power_of_two(), std::ptr::eq(a, b));
    let needed = if is_square { size } else { 2 * size };
    if memory.len() < needed {
        *memory = Vec::new();
        memory.resize(needed, Point::ZERO);
    }
    let (ours, theirs) = memory[..needed].split_at_mut(size);
    let evaluate = |transform: Transform<F>, points: &mut [Point], factor: usize| {
        let digits = operands.digits()[factor];
        spread(field, &mut points[..digits], operands.factors[factor], operands.width);
        transform.forward(points, 0, digits, count)
    };
    let transform = Transform::new(field, budget, count);
    if is_square {
        evaluate(transform, ours, 0)?;
    } else {
        transform.both(2 * count, |it| evaluate(it, ours, 0), |it| evaluate(it, theirs, 1))?;
    }
    field.run(
        #[inline(always)]
        || {
            for (i, point) in ours[..count].iter_mut().enumerate() {
                *point = field.times(*point, *theirs.get(i).unwrap_or(point));
            }
        },
    );
    ours[count..].fill(Point::ZERO);
    transform.inverse(ours, 0, count)?;
    Ok(ours)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::context::Context;
    use crate::context::testing::Cores;
    use crate::num::limbs::testing::{edgy, value};

    proptest! {
        #![proptest_config(test_support::seeded(60))]

        #[test]
        fn both_fields_give_the_product(a in edgy(1..1500), b in prop_oneof![edgy(1..40), edgy(1..1500)]) {
            let operands = Operands::binary(&a, &b);
            let (mut chosen, mut portable) = (Vec::new(), Vec::new());
            convolve(operands, usize::MAX, None, |it| chosen.push(it)).unwrap();
            convolve_in(Portable, operands, usize::MAX, None, |it| portable.push(it)).unwrap();
            prop_assert_eq!(chosen, portable);
            let mut out = vec![0; a.len() + b.len()];
            multiply(&mut out, operands, None).unwrap();
            prop_assert_eq!(value(&out), value(&a) * value(&b));
        }
    }

    /// (B^m - 1)*(B^n - 1) has the largest coefficients. The longest needs all three tables of roots.
    #[test]
    fn the_largest_digits_multiply_on_any_number_of_threads() {
        let shared = Budget { context: Context::on(Cores(4)), ..Budget::default() };
        for (m, n) in
            [(1024, 1024), (4096, 7000), (16_384, 16_384), (300, 50_000), (70_000, 131_072)]
        {
            let ones = vec![u64::MAX; n];
            let mut expected = vec![u64::MAX; m + n];
            expected[..m].fill(0);
            (expected[0], expected[n]) = (1, u64::MAX - 1);
            for budget in [None, Some(&shared)] {
                let mut out = vec![0; m + n];
                multiply(&mut out, Operands::binary(&ones[..m], &ones), budget).unwrap();
                assert!(out == expected, "{m} by {n} limbs");
            }
        }
    }
}
