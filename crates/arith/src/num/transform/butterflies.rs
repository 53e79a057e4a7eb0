//! The passes over memory that transforms are made of.
//!
//! Forward, residues stay within 2.5*p; backward, within 2*p. See `field` for the rule.

use super::field::{Field, Point};
use super::roots::{FORWARD, INVERSE, Roots};

/// Changes pairs of points. `change` also gets the root of the node.
#[inline(always)]
pub fn pairs<F: Field>(
    field: F,
    (roots, node): (&Roots, usize),
    (left, right): (&mut [Point], &mut [Point]),
    change: impl Fn(Point, Point, Point) -> (Point, Point),
) {
    field.run(
        #[inline(always)]
        || {
            let root = roots.of(field, node);
            for (x, y) in left.iter_mut().zip(right) {
                (*x, *y) = change(*x, *y, root);
            }
        },
    );
}

/// One level forward.
pub fn split<F: Field>(f: F, node: usize, halves: (&mut [Point], &mut [Point])) {
    pairs(
        f,
        (&FORWARD, node),
        halves,
        #[inline(always)]
        |x, y, root| forward(f, f.reduced(x), y, root),
    );
}

/// One level backward, which doubles the polynomial.
pub fn merge<F: Field>(f: F, node: usize, halves: (&mut [Point], &mut [Point])) {
    pairs(
        f,
        (&INVERSE, node),
        halves,
        #[inline(always)]
        |x, y, root| {
            let (sum, difference) = backward(f, x, y, root);
            (f.reduced(sum), difference)
        },
    );
}

/// Two levels, for nodes of `size` points from `first` on. If there are several, their number is a
/// power of 2 that divides `first`, and at most half a table of roots.
pub fn quarters<F: Field, const IS_INVERSE: bool>(
    f: F,
    points: &mut [Point],
    first: usize,
    size: usize,
) {
    f.run(
        #[inline(always)]
        || {
            let roots = if IS_INVERSE { &INVERSE } else { &FORWARD };
            let (outer, inner) = (roots.of(f, first), roots.of(f, 2 * first));
            let own_roots = roots.first().iter().zip(roots.first().as_chunks().0);
            if size == 4 {
                for (four, (&w, &[u, v])) in points.as_chunks_mut().0.iter_mut().zip(own_roots) {
                    let roots = [f.times(outer, w), f.times(inner, u), f.times(inner, v)];
                    *four = four_points::<F, IS_INVERSE>(f, *four, roots);
                }
                return;
            }
            for (node, (&w, &[u, v])) in points.chunks_exact_mut(size).zip(own_roots) {
                let roots = [f.times(outer, w), f.times(inner, u), f.times(inner, v)];
                let (left, right) = node.split_at_mut(size / 2);
                let ((a, b), (c, d)) = (left.split_at_mut(size / 4), right.split_at_mut(size / 4));
                for (((a, b), c), d) in a.iter_mut().zip(b).zip(c).zip(d) {
                    [*a, *b, *c, *d] = four_points::<F, IS_INVERSE>(f, [*a, *b, *c, *d], roots);
                }
            }
        },
    );
}

#[inline(always)]
fn four_points<F: Field, const IS_INVERSE: bool>(
    f: F,
    [a, b, c, d]: [Point; 4],
    [outer, left, right]: [Point; 3],
) -> [Point; 4] {
    if IS_INVERSE {
        let ((a, b), (c, d)) = (backward(f, a, b, left), backward(f, c, d, right));
        let ((a, c), (b, d)) = (backward(f, a, c, outer), backward(f, b, d, outer));
        [f.reduced(a), b, c, d]
    } else {
        let ((a, c), (b, d)) = (forward(f, f.reduced(a), c, outer), forward(f, b, d, outer));
        let ((a, b), (c, d)) = (forward(f, a, b, left), forward(f, c, d, right));
        [a, b, c, d]
    }
}

#[inline(always)]
fn forward(f: impl Field, x: Point, y: Point, root: Point) -> (Point, Point) {
    let y = f.times(y, root);
    (f.plus(x, y), f.minus(x, y))
}

#[inline(always)]
fn backward(f: impl Field, x: Point, y: Point, root: Point) -> (Point, Point) {
    (f.plus(x, y), f.times(f.minus(x, y), root))
}
