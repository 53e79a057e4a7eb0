//! Sums of series whose terms have a rational ratio, by binary splitting.

use super::ball::{Ball, Precision};
use crate::failure::Result;
use crate::num::Int;

/// 1 + r(1) + r(1) r(2) + ..., where `ratio(k)` is the numerator and the denominator of r(k).
///
/// After k = `settled` each ratio is at most 1/2 in size, so the last term bounds all the rest.
pub fn series(precision: Precision, settled: i64, ratio: impl Fn(i64) -> [Int; 2]) -> Result<Ball> {
    let (ball, bits) = (|n: &Int| Ball::of_int(n, precision), precision.0 as f64);
    let [mut sum, mut term, mut denominator] = [&Int::ONE; 3].map(ball);
    // The size of the term and of the largest so far, in bits.
    let (mut k, mut size, mut peak) = (0, 0.0, 0.0);
    loop {
        // Exact products much longer than the precision would be wasted.
        let (mut block, mut length) = (Vec::new(), 0.0);
        while length < bits && (k < settled || size > peak - bits) {
            k += 1;
            let [top, bottom] = ratio(k);
            (size, length) = (size + top.log2() - bottom.log2(), length + bottom.log2());
            peak = size.max(peak);
            block.push([top.clone(), bottom, top]);
        }
        if block.is_empty() {
            return sum.widened(term.top()).over(&denominator);
        }
        let [tops, bottoms, part] = split(&mut block).each_ref().map(ball);
        let scale = -bottoms.top();
        sum = sum.times(&bottoms)?.plus(&term.times(&part)?).scaled(scale);
        term = term.times(&tops)?.scaled(scale);
        denominator = denominator.times(&bottoms)?.scaled(scale);
    }
}

/// Each step is the numerator and the denominator of a ratio, and that numerator times the term's
/// weight. Returns the same for all of them as one step, and leaves them spent.
pub fn split(steps: &mut [[Int; 3]]) -> [Int; 3] {
    if let [only] = steps {
        return std::mem::replace(only, [Int::ZERO; 3]);
    }
    let (first, second) = steps.split_at_mut(steps.len() / 2);
    let ([p, q, t], [r, s, u]) = (split(first), split(second));
    [&p * &r, &q * &s, &(&t * &s) + &(&p * &u)]
}
