//! Lenstra's elliptic curve method, on Montgomery's curves with Suyama's parameters and with a
//! second stage (Montgomery, Math. Comp. 48, 1987).
//!
//! A curve finds a prime p if its order modulo p has no prime above a bound B, but for one up to 50*B.
//! That takes about 25*B products. Points keep their denominators, so nothing is inverted.

use std::sync::OnceLock;

use num_integer::Integer;

use crate::failure::Result;
use crate::math::montgomery::Ring;
use crate::math::primes_up_to;
use crate::num::{Budget, Int, ToIndex};

/// Each bound B, with its number of curves. These find most primes of 7, 9, 12, 15, 17, 20, 25 and 30 digits.
const LEVELS: [(u64, u64); 8] = [
    (50, 3),
    (150, 6),
    (500, 12),
    (2000, 25),
    (5000, 40),
    (11_000, 90),
    (50_000, 300),
    (250_000, 700),
];

const SECOND_BOUND_RATIO: u64 = 50;
const PRODUCTS_A_BOUND: u64 = 25;

/// The budget is asked once in so many products of the second stage.
const PAIRS_A_STEP: usize = 1024;

/// A proper divisor of the modulus, which is no prime power. It starts with curve number `curve`,
/// and stops at the one by which all so far have cost `effort` products.
pub(super) fn divisor(
    ring: &impl Ring,
    curve: &mut u64,
    effort: u64,
    budget: &Budget,
) -> Result<Option<Int>> {
    let seed = ring.modulus().modulo(&Int::Small(1_000_003)).clamped().unsigned_abs();
    let (mut first, mut spent) = (0, 0);
    for (level, (bound, curves)) in LEVELS.into_iter().enumerate() {
        let affordable = curves.min(effort.saturating_sub(spent) / (PRODUCTS_A_BOUND * bound));
        while (first..first + affordable).contains(curve) {
            *curve += 1;
            let common = try_curve(ring, 6 + seed + *curve, Stages::of(level), budget)?;
            if !common.is(1) && common != *ring.modulus() {
                return Ok(Some(common));
            }
        }
        (first, spent) = (first + curves, spent + curves * PRODUCTS_A_BOUND * bound);
    }
    Ok(None)
}

/// What the curves of one level share.
struct Stages {
    /// Their product is that of the highest prime powers up to B.
    multipliers: Vec<u64>,
    /// Each prime of the second stage is a multiple of this stride, plus or minus a small offset.
    stride: u64,
    /// The places of that multiple and that offset, among all the offsets and then the multiples.
    pairs: Vec<[u16; 2]>,
}

impl Stages {
    fn of(level: usize) -> &'static Self {
        static ALL: [OnceLock<Stages>; LEVELS.len()] = [const { OnceLock::new() }; LEVELS.len()];
        ALL[level].get_or_init(|| Self::new(LEVELS[level].0))
    }

    fn new(bound: u64) -> Self {
        let stride = match bound {
            ..150 => 90,
            150..2000 => 210,
            2000..11_000 => 630,
            _ => 2310,
        };
        let offsets = Vec::from_iter((1..stride / 2).filter(|odd| odd.gcd(&stride) == 1));
        let (mut multipliers, mut pairs) = (Vec::<u64>::new(), Vec::new());
        // The last multiple with which each offset was paired. One pair serves both signs.
        let mut paired = vec![0; offsets.len()];
        for prime in primes_up_to((SECOND_BOUND_RATIO * bound).index()) {
            if prime <= bound {
                let power = prime.pow(bound.ilog(prime));
                let product = multipliers.pop_if(|last| last.checked_mul(power).is_some());
                multipliers.push(product.unwrap_or(1) * power);
                continue;
            }
            let multiple = (prime + stride / 2) / stride;
            let place = offsets.partition_point(|&it| it < prime.abs_diff(multiple * stride));
            if std::mem::replace(&mut paired[place], multiple) != multiple {
                pairs.push([offsets.len() + multiple.index() - 1, place].map(|it| it as u16));
            }
        }
        Self { multipliers, stride, pairs }
    }
}

/// The gcd with the modulus that a curve leads to.
fn try_curve(ring: &impl Ring, sigma: u64, stages: &Stages, budget: &Budget) -> Result<Int> {
    let (curve, mut point) = Curve::new(ring, sigma);
    for &multiplier in &stages.multipliers {
        budget.check()?;
        point = curve.multiple(&point, multiplier);
    }
    match ring.common_factor(&point.z) {
        Int::Small(1) => curve.second_stage(&point, stages, budget),
        common => Ok(common),
    }
}

/// Its abscissa is x/z, which it shares with its negative.
#[derive(Clone)]
struct Point<E> {
    x: E,
    z: E,
}

/// b*y^2 = x^3 + a*x^2 + x, where (a + 2)/4 = top/bottom.
struct Curve<'a, R: Ring> {
    ring: &'a R,
    top: R::Element,
    bottom: R::Element,
}

impl<'a, R: Ring> Curve<'a, R> {
    /// One whose order is a multiple of 12, and a point on it.
    fn new(ring: &'a R, sigma: u64) -> (Self, Point<R::Element>) {
        let (u, v) = (sigma * sigma - 5, 4 * sigma);
        let cube = |it: &R::Element| ring.times(&ring.square(it), it);
        let [x, z] = [u, v].map(|it| cube(&ring.element(it)));
        let difference = ring.minus(&ring.element(v), &ring.element(u));
        let top = ring.times(&cube(&difference), &ring.element(3 * u + v));
        (Self { ring, top, bottom: ring.times(&x, &ring.element(16 * v)) }, Point { x, z })
    }

    #[inline(always)]
    fn double(&self, Point { x, z }: &Point<R::Element>) -> Point<R::Element> {
        let ring = self.ring;
        let (sum, difference) = (ring.square(&ring.plus(x, z)), ring.square(&ring.minus(x, z)));
        let (cross, scaled) =
            (ring.minus(&sum, &difference), ring.times(&difference, &self.bottom));
        let z = ring.times(&cross, &ring.plus(&scaled, &ring.times(&cross, &self.top)));
        Point { x: ring.times(&sum, &scaled), z }
    }

    /// p + q, given p - q.
    fn sum(&self, [p, q, difference]: [&Point<R::Element>; 3]) -> Point<R::Element> {
        let ring = self.ring;
        let u = ring.times(&ring.minus(&p.x, &p.z), &ring.plus(&q.x, &q.z));
        let v = ring.times(&ring.plus(&p.x, &p.z), &ring.minus(&q.x, &q.z));
        Point {
            x: ring.times(&difference.z, &ring.square(&ring.plus(&u, &v))),
            z: ring.times(&difference.x, &ring.square(&ring.minus(&u, &v))),
        }
    }

    /// By Montgomery's ladder, for a positive multiplier.
    fn multiple(&self, point: &Point<R::Element>, multiplier: u64) -> Point<R::Element> {
        let mut rungs = [point.clone(), self.double(point)];
        for bit in (0..multiplier.ilog2()).rev().map(|place| (multiplier >> place & 1).index()) {
            rungs[1 - bit] = self.sum([&rungs[0], &rungs[1], point]);
            rungs[bit] = self.double(&rungs[bit]);
        }
        let [multiple, _] = rungs;
        multiple
    }

    /// If a prime m*stride +- j kills the point, then its multiples by m*stride and j have one abscissa.
    fn second_stage(
        &self,
        point: &Point<R::Element>,
        stages: &Stages,
        budget: &Budget,
    ) -> Result<Int> {
        let (ring, stride) = (self.ring, stages.stride);
        let count = stages.pairs.last().map_or(0, |&[last, _]| usize::from(last) + 1);
        budget.hold(
            "the points of a curve",
            count as u64,
            64 + ring.modulus().bits().index() / 2,
        )?;
        // The points `first`, `first + step` and so on, given the one before or its negative.
        let progression = |before: Point<R::Element>, first, step: Point<R::Element>| {
            std::iter::successors(Some((before, first)), move |(before, last): &(_, Point<_>)| {
                Some((last.clone(), self.sum([last, &step, before])))
            })
            .map(|(_, point)| point)
        };
        let odd = progression(point.clone(), point.clone(), self.double(point));
        let offsets = (1..stride / 2).step_by(2).zip(odd).filter(|(j, _)| j.gcd(&stride) == 1);
        let mut points = Vec::from_iter(offsets.map(|(_, point)| point));
        let step = self.multiple(point, stride);
        points.push(step.clone());
        points
            .extend(progression(step.clone(), self.double(&step), step).take(count - points.len()));
        let abscissas = over_common_denominator(ring, &points);
        let mut product = ring.one();
        for pairs in stages.pairs.chunks(PAIRS_A_STEP) {
            budget.check()?;
            for pair in pairs {
                let [multiple, offset] = pair.map(|place| &abscissas[usize::from(place)]);
                product = ring.times(&product, &ring.minus(multiple, offset));
            }
        }
        Ok(ring.common_factor(&product))
    }
}

/// Each x, times the z of all the other points.
fn over_common_denominator<R: Ring>(ring: &R, points: &[Point<R::Element>]) -> Vec<R::Element> {
    let mut abscissas = Vec::from_iter(points.iter().map(|point| point.x.clone()));
    let scale = |others: R::Element, (x, point): (&mut R::Element, &Point<R::Element>)| {
        *x = ring.times(x, &others);
        ring.times(&others, &point.z)
    };
    abscissas.iter_mut().zip(points).fold(ring.one(), scale);
    abscissas.iter_mut().zip(points).rfold(ring.one(), scale);
    abscissas
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::montgomery::Fixed;

    /// An order is a multiple of 12 near p, so a twelfth of it is below the second bound. With such a p
    /// only a high prime power in the order can make a curve fail.
    #[test]
    fn the_second_stage_reaches_every_prime_up_to_its_bound() {
        for (level, prime) in [(0, 29_009), (1, 88_001), (3, 1_190_011), (5, 6_500_003)] {
            let ring = Fixed::<1>::new(&Int::Small(prime));
            let common = |sigma| try_curve(&ring, sigma, Stages::of(level), &Budget::default());
            let failures = (6..46).filter(|&sigma| common(sigma).unwrap().is(1)).count();
            assert!(failures <= 8 >> level, "{failures} curves fail modulo {prime}");
        }
    }
}
