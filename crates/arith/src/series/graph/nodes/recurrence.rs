//! A series times a fraction, and the exponential whose slope is a fraction.
//!
//! # Complexity
//! One product by a short number for each term of the fraction.

use super::{Affine, NodeId, Step, Terms, Work};
use crate::failure::Result;
use crate::num::{Int, Ratio, ToIndex};
use crate::series::graph::sparse::{self, Sparse};
use crate::series::graph::{Basis, factorial_ratio};

/// The sum of (a + b*n)*own[n - distance] over `feedback` is that of a*input[n - distance] over `forward`.
pub struct Recurrence {
    /// `None` is the series 1.
    input: Option<NodeId>,
    forward: Vec<Tap>,
    /// The first has the distance 0.
    feedback: Vec<Tap>,
    /// If nothing else needs them, it keeps only so many of its last coefficients.
    pub memory: Option<usize>,
}

struct Tap {
    distance: usize,
    a: Int,
    b: Int,
}

impl Recurrence {
    /// input*top/bottom, all in x^stride.
    pub fn filter(input: Option<NodeId>, fraction: [&Sparse; 2], stride: i64) -> Self {
        let [forward, feedback] = fraction.map(|polynomial| {
            Vec::from_iter(polynomial.iter().map(|(exponent, a)| Tap {
                distance: (exponent / stride).index(),
                a: a.clone(),
                b: Int::ZERO,
            }))
        });
        Self { input, forward, feedback, memory: None }
    }

    /// The multiples of x^start*f, where x*f'/f = scale*x^shift*top/bottom and the shift is positive.
    /// It gives the coefficients after the first.
    pub fn exponential(
        start: i64,
        (scale, shift, [top, bottom]): (&Ratio, i64, [&Sparse; 2]),
        stride: i64,
    ) -> Self {
        let tap = |exponent: i64, a, b| Tap { distance: (exponent / stride).index(), a, b };
        let minus = -scale.numerator();
        let right = top.iter().map(|(exponent, c)| tap(exponent + shift, c * &minus, Int::ZERO));
        let left = sparse::product(bottom, &[(0, scale.denominator().clone())]);
        let left =
            left.iter().map(|(exponent, c)| tap(*exponent, c * -(exponent + start), c * stride));
        let mut feedback = Vec::from_iter(left.chain(right));
        feedback.sort_by_key(|tap| tap.distance);
        feedback.dedup_by(|tap, kept| {
            let is_same = tap.distance == kept.distance;
            if is_same {
                kept.a = &kept.a + &tap.a;
            }
            is_same
        });
        Self { input: None, forward: Vec::new(), feedback, memory: None }
    }

    pub fn has_no_input(&self) -> bool {
        self.input.is_none()
    }

    pub fn forgetful(self) -> Self {
        Self { memory: self.feedback.last().map(|tap| tap.distance.max(1)), ..self }
    }

    pub(super) fn next(&self, work: &mut Work<'_>) -> Step<Affine> {
        let n = work.index;
        match self.input {
            Some(input) => add_taps(&self.forward, 1, work.through(input, n)?, work)?,
            None if let Ok(place) = self.forward.binary_search_by_key(&n, |tap| tap.distance) => {
                let weight = factorial_ratio(work.basis.weight(n as i64), 0)?;
                work.sum.add_constant(&weight.times(&self.forward[place].a.clone().into())?)?;
            }
            None => {}
        }
        add_taps(&self.feedback[1..], -1, work.own, work)?;
        Ok(work.sum.total_over(self.feedback[0].at(n))?)
    }
}

impl Tap {
    #[inline]
    fn at(&self, n: usize) -> Int {
        if self.b.is(0) { self.a.clone() } else { &self.a + &(&self.b * n as i64) }
    }
}

/// Adds the multiples of the coefficients that the taps reach.
#[inline]
fn add_taps(taps: &[Tap], sign: i64, terms: &Terms, work: &mut Work<'_>) -> Result<()> {
    let (n, mut factor, mut reached) = (work.index, Int::Small(sign), 0);
    for tap in taps.iter().take_while(|tap| tap.distance <= n) {
        if work.basis == Basis::Exponential {
            let ratio = factorial_ratio((n - reached) as i64, (n - tap.distance) as i64)?;
            (factor, reached) = (factor.times(&ratio.into_integer()?)?, tap.distance);
        }
        work.sum.add(&(&factor * &tap.at(n)).into(), terms, n - tap.distance)?;
    }
    Ok(())
}
