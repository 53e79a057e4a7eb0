//! The transform and its inverse at only as many points as a product needs (van der Hoeven, 2004),
//! so that the time does not jump at powers of 2.

use super::butterflies::{merge, pairs, quarters, split};
use super::field::{Field, PRIMES, Point};
use super::roots::FORWARD;
use crate::failure::Result;
use crate::num::Budget;

/// The number of points is a multiple of this.
pub const GRAIN: usize = 16;

/// So many points stay in the first cache, and go level by level.
const LEAF: usize = 256;

/// A node of so many points checks the budget. It takes about 50 microseconds.
const CHECKED_FROM: usize = 1 << 12;

/// A node of so many points is worth starting a thread for.
const SHARED_FROM: usize = 1 << 14;

const HALF: Point =
    Point::of([PRIMES[0] / 2 + 1, PRIMES[1] / 2 + 1, PRIMES[2] / 2 + 1, PRIMES[3] / 2 + 1]);

#[derive(Clone, Copy)]
pub struct Transform<'a, F> {
    pub field: F,
    budget: Option<&'a Budget>,
    threads: usize,
}

impl<'a, F: Field> Transform<'a, F> {
    pub fn new(field: F, budget: Option<&'a Budget>, points: usize) -> Self {
        let shared = budget.filter(|_| points >= SHARED_FROM);
        Self { field, budget, threads: shared.map_or(1, |budget| budget.context.threads(None)) }
    }

    /// Does two parts of a work on `points` points, side by side if that pays.
    pub fn both(
        self,
        points: usize,
        first: impl FnOnce(Self) -> Result<()> + Send,
        second: impl FnOnce(Self) -> Result<()> + Send,
    ) -> Result<()> {
        self.budget.filter(|_| points >= CHECKED_FROM).map_or(Ok(()), Budget::check)?;
        match self.budget {
            Some(budget) if self.threads > 1 && points >= SHARED_FROM => {
                let part = Self { threads: self.threads / 2, ..self };
                budget.context.join(|| first(part), || second(part)).map(drop)
            }
            _ => first(self).and_then(|()| second(self)),
        }
    }

    /// Takes a polynomial of `filled` coefficients to its first `wanted` values. What lies beyond
    /// those does not matter before, and is lost after.
    pub fn forward(
        self,
        points: &mut [Point],
        node: usize,
        filled: usize,
        wanted: usize,
    ) -> Result<()> {
        let (size, half) = (points.len(), points.len() / 2);
        let is_short = filled <= half && size > GRAIN;
        if wanted == 0 {
            return Ok(());
        } else if !is_short {
            points[filled..].fill(Point::ZERO);
            if wanted == size {
                return self.whole::<false>(points, node);
            }
        }
        let (left, right) = points.split_at_mut(half);
        if !is_short {
            split(self.field, node, (left, right));
        } else if wanted > half {
            right[..filled].copy_from_slice(&left[..filled]);
        }
        let (filled, beyond) = (filled.min(half), wanted.saturating_sub(half));
        self.both(
            2 * beyond,
            |this| this.forward(left, 2 * node, filled, wanted - beyond),
            |this| this.forward(right, 2 * node + 1, filled, beyond),
        )
    }

    /// Takes the first `known` values of a polynomial, followed by its later coefficients, to its
    /// first coefficients. All coefficients are times the number of points.
    pub fn inverse(self, points: &mut [Point], node: usize, known: usize) -> Result<()> {
        if known == 0 {
            return Ok(());
        } else if known == points.len() {
            return self.whole::<true>(points, node);
        }
        let (f, half, root) = (self.field, points.len() / 2, (&FORWARD, node));
        let (left, right) = points.split_at_mut(half);
        if let Some(beyond) = known.checked_sub(half) {
            self.whole::<true>(left, 2 * node)?;
            pairs(
                f,
                root,
                (&mut left[beyond..], &mut right[beyond..]),
                #[inline(always)]
                |plus, high, root| {
                    let minus = f.minus(plus, f.times(high, root));
                    (f.reduced(f.plus(plus, minus)), f.reduced(minus))
                },
            );
            self.inverse(right, 2 * node + 1, beyond)?;
            merge(f, node, (&mut left[..beyond], right));
        } else {
            pairs(
                f,
                root,
                (&mut left[known..], &mut right[known..]),
                #[inline(always)]
                |low, high, root| (f.times(f.plus(low, f.times(high, root)), HALF), high),
            );
            self.inverse(left, 2 * node, known)?;
            pairs(
                f,
                root,
                (&mut left[..known], right),
                #[inline(always)]
                |plus, high, root| {
                    (f.reduced(f.minus(f.plus(plus, plus), f.times(high, root))), high)
                },
            );
        }
        Ok(())
    }

    fn whole<const IS_INVERSE: bool>(self, points: &mut [Point], node: usize) -> Result<()> {
        let (size, half) = (points.len(), points.len() / 2);
        let is_power_of_4 = size.ilog2() % 2 == 0;
        if size <= LEAF && is_power_of_4 {
            let levels = size.ilog2() / 2;
            for level in 0..levels {
                let nodes = 1 << (2 * if IS_INVERSE { levels - 1 - level } else { level });
                quarters::<F, IS_INVERSE>(self.field, points, node * nodes, size / nodes);
            }
            return Ok(());
        }
        let by_quarters = size > 2 * LEAF;
        let pass = |points: &mut [Point]| match (by_quarters, IS_INVERSE) {
            (true, _) => quarters::<F, IS_INVERSE>(self.field, points, node, size),
            (false, false) => split(self.field, node, points.split_at_mut(half)),
            (false, true) => merge(self.field, node, points.split_at_mut(half)),
        };
        let parts = |this: Self, half: &mut [Point], node: usize| {
            if !by_quarters {
                return this.whole::<IS_INVERSE>(half, node);
            }
            let (left, right) = half.split_at_mut(size / 4);
            this.both(
                size / 2,
                |this| this.whole::<IS_INVERSE>(left, 2 * node),
                |this| this.whole::<IS_INVERSE>(right, 2 * node + 1),
            )
        };
        if !IS_INVERSE {
            pass(points);
        }
        let (left, right) = points.split_at_mut(half);
        self.both(size, |it| parts(it, left, 2 * node), |it| parts(it, right, 2 * node + 1))?;
        if IS_INVERSE {
            pass(points);
        }
        Ok(())
    }
}
