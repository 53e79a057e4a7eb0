//! Where a polynomial is 0 or changes its sign, among the integers.

use super::Polynomial;
use crate::algebra::{Declined, Effort, Result};
use crate::num::Int;

impl Polynomial {
    /// The least n from `low` on such that it has no integer root from n on. It is not 0.
    pub fn past_roots(&self, low: i64, effort: &Effort) -> Result<i64> {
        self.past(low, &|value| value.is(0), effort)
    }

    /// The least n from `low` on from which its values at integers have the sign of the last ones.
    pub fn past_sign_changes(&self, low: i64, effort: &Effort) -> Result<i64> {
        self.past(low, &|value| value.sign() != self.leading().sign(), effort)
    }

    fn past(&self, low: i64, is_bad: &dyn Fn(Int) -> bool, effort: &Effort) -> Result<i64> {
        let last = self.landmarks(low, effort)?.into_iter().rfind(|&n| is_bad(self.at(&n.into())));
        Ok(last.map_or(low, |n| n + 1))
    }

    /// Increasing integers from `low` on, among which are the two around each real root there. Between
    /// those of the derivative it is monotone, so bisection finds its own.
    fn landmarks(&self, low: i64, effort: &Effort) -> Result<Vec<i64>> {
        let (mut derivatives, mut next) = (Vec::new(), self.clone());
        while next.degree() > 0 && !next.has_no_root_from(low, effort)? {
            let derivative = next.derivative();
            derivatives.push(std::mem::replace(&mut next, derivative));
        }
        let mut high = low.max(1);
        while !derivatives.is_empty() && !self.has_no_root_from(high, effort)? {
            high = high.checked_mul(16).filter(|it| *it < 1 << 62).ok_or(Declined::Costly)?;
        }
        let mut points = vec![low, high];
        for polynomial in derivatives.iter().rev() {
            let each = (polynomial.degree() + 1) * Effort::INT;
            let sign = |n: i64| effort.spend(1, each).map(|()| polynomial.at(&n.into()).sign());
            for place in 1..points.len() {
                let (mut left, mut right) = (points[place - 1], points[place]);
                let start = sign(left)?;
                if start != sign(right)? {
                    while left + 1 < right {
                        let middle = left.midpoint(right);
                        *if sign(middle)? == start { &mut left } else { &mut right } = middle;
                    }
                    points.extend([left, right]);
                }
            }
            points.sort_unstable();
            points.dedup();
        }
        Ok(points)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::num::Budget;

    #[test]
    fn roots_and_signs_are_those_of_the_factors() {
        let effort = Effort::new(u64::MAX, &Budget::default());
        // Each factor is b*n - a.
        let cases: [(&[[i64; 2]], i64, i64); 6] = [
            (&[[7, 1], [1_000_000, 1], [-3, 1]], 1_000_001, 1_000_001),
            (&[[855, 1], [855, 1]], 856, 856),
            (&[[5, 1], [2001, 2]], 6, 1001),
            (&[[301, 3], [302, 3]], 0, 0),
            (&[[301, 3], [302, 3], [100, 1], [0, 1]], 101, 101),
            (&[[-1, 1], [-1, 2]], 0, 0),
        ];
        for (factors, past_roots, past_changes) in cases {
            let times = |product: Polynomial, [a, b]: &[i64; 2]| {
                product.times(&Polynomial::of(&[-a, *b]), &effort).unwrap()
            };
            let product = factors.iter().fold(Polynomial::one(), times);
            assert_eq!(product.past_roots(0, &effort), Ok(past_roots), "{factors:?}");
            assert_eq!(product.past_sign_changes(0, &effort), Ok(past_changes), "{factors:?}");
        }
    }
}
