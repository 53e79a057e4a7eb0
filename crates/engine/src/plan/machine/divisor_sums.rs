//! Any sum over the divisors, for a block of consecutive numbers. Each number up to the root is paired
//! with its multiples, so nothing is factored, and the terms are computed by columns.
//!
//! # Complexity
//! One term for each divisor, and a division for each number up to the root of the last.

use arith::num::ToIndex;

use super::columns::LANES;
use super::{Frame, IntExpr, SLOTS};

impl Frame {
    /// `sum` is a loop over the divisors of the variable in this slot. The values start as zeros.
    pub(super) fn sum_over_divisors(
        &mut self,
        values: &mut [i64],
        first: i64,
        slot: usize,
        sum: &IntExpr,
    ) -> Option<()> {
        let IntExpr::Fold(_, each, term) = sum else { return None };
        let last = first + values.len() as i64 - 1;
        let (mut numbers, mut divisors) = (Vec::new(), Vec::new());
        for small in 1..=last.isqrt() {
            for large in small.max((first + small - 1) / small)..=last / small {
                for divisor in [small, large].into_iter().take(1 + usize::from(small != large)) {
                    self.variables[slot % SLOTS] = small * large;
                    self.variables[each.slot % SLOTS] = divisor;
                    if each.filter.holds::<i64>(self)? {
                        numbers.push(small * large);
                        divisors.push(divisor);
                    }
                }
            }
            for (numbers, divisors) in numbers.chunks(LANES).zip(divisors.chunks(LANES)) {
                let terms = &mut [0; LANES][..numbers.len()];
                term.column(&[(slot, numbers), (each.slot, divisors)], terms, self)?;
                for (n, &term) in numbers.iter().zip(&*terms) {
                    let value = &mut values[(n - first).index()];
                    *value = value.checked_add(term)?;
                }
                self.budget.context.spend(1).ok()?;
            }
            numbers.clear();
            divisors.clear();
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use crate::plan::testing::{assert_gives_all, passes};

    #[test]
    fn a_block_has_the_sums_of_its_numbers() {
        for sum in [
            "Sum_{d|m} (d^2 mod m) + max(d, m/d)",
            "Sum_{d|m, d < m, d + m/d is odd} phi(m/d)*prime(d)*(-1)^d",
            // It outgrows 64 bits on the way.
            "Sum_{d|m} (d + 1)^7",
        ] {
            assert_gives_all(&format!("a(n) = f(n + 1); f(m) = {sum}"), "machine", 0..900);
        }
        let pole = "a(n) = f(n + 1); f(m) = Sum_{d|m} floor(m/(d - 200))";
        assert_eq!(passes(pole, "machine", 0..300), [199]);
    }
}
