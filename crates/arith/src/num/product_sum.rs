//! A sum of products of integers, which allocates only when it grows.

use super::Int::{self, Small};
use super::limbs;

#[derive(Clone, Debug, Default)]
pub struct ProductSum {
    words: i128,
    /// The positive products and the negative ones, so that nothing is subtracted before the end.
    /// Each has a limb more than its longest product, for the carries.
    sides: [Vec<u64>; 2],
}

impl ProductSum {
    /// Adds `a * b`.
    #[inline]
    pub fn add(&mut self, a: &Int, b: &Int) {
        if let (Small(a), Small(b)) = (a, b)
            && let Some(sum) = self.words.checked_add(i128::from(*a) * i128::from(*b))
        {
            self.words = sum;
            return;
        }
        self.add_limbs(a, b);
    }

    pub fn total(&self) -> Int {
        let ([plus, minus], words) = (&self.sides, Int::from(self.words));
        if plus.is_empty() && minus.is_empty() {
            return words;
        }
        let length = plus.len().max(minus.len());
        &Int::build(length, |out| limbs::difference(out, plus, minus)) + &words
    }

    /// The total. The sum is then 0, and keeps its memory.
    pub fn take(&mut self) -> Int {
        let total = self.total();
        self.clear();
        total
    }

    /// The same over a divisor that is not 0. `None`, with the sum as it was, if that leaves a remainder.
    pub fn take_over(&mut self, divisor: i64) -> Option<Int> {
        let [plus, minus] = &self.sides;
        if self.words != 0 {
            let (quotient, rest) = self.total().div_mod(&Small(divisor));
            return rest.is(0).then_some(quotient).inspect(|_| self.clear());
        }
        let mut is_exact = false;
        let quotient = Int::build(plus.len().max(minus.len()), |out| {
            let is_negative = limbs::difference(out, plus, minus);
            is_exact = limbs::divide_exactly(out, divisor.unsigned_abs());
            is_negative != (divisor < 0)
        });
        is_exact.then_some(quotient).inspect(|_| self.clear())
    }

    fn clear(&mut self) {
        self.words = 0;
        self.sides.iter_mut().for_each(Vec::clear);
    }

    fn add_limbs(&mut self, a: &Int, b: &Int) {
        let side = &mut self.sides[usize::from(a.is_negative() ^ b.is_negative())];
        let (a, b) = (&*a.magnitude(), &*b.magnitude());
        if side.len() <= a.len() + b.len() {
            side.resize(a.len() + b.len() + 1, 0);
        }
        limbs::add_product(side, a, b);
    }
}
