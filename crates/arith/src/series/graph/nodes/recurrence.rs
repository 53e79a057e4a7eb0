//! A series times a fraction, and the exponential whose slope is a fraction.
//!
//! # Complexity
//! One product by a short number for each term of the fraction.

use super::terms::Combination;
use super::{Affine, NodeId, Step, Work};
use crate::failure::Result;
use crate::num::{Int, Ratio, ToIndex};
use crate::real::Number;
use crate::series::graph::sparse::{self, Sparse};
use crate::series::graph::{Basis, factorial_ratio};

/// The sum of (a + b*n)*own[n - distance] over `feedback` is that of a*input[n - distance] over `forward`.
pub struct Recurrence {
    /// `None` is the series 1.
    input: Option<NodeId>,
    forward: Vec<Tap>,
    /// The first has the distance 0.
    feedback: Vec<Tap>,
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
        Self { input, forward, feedback }
    }

    /// The f with bottom*x*f' = scale*x^shift*top*f, after its constant term. The shift is positive.
    pub fn exponential(
        scale: &Ratio,
        shift: i64,
        [top, bottom]: [&Sparse; 2],
        stride: i64,
    ) -> Self {
        let tap = |exponent: i64, a, b| Tap { distance: (exponent / stride).index(), a, b };
        let minus = -scale.numerator();
        let right = top.iter().map(|(exponent, c)| tap(exponent + shift, c * &minus, Int::ZERO));
        let left = sparse::product(bottom, &[(0, scale.denominator().clone())]);
        let left = left.iter().map(|(exponent, c)| tap(*exponent, c * -exponent, c * stride));
        let mut feedback = Vec::from_iter(left.chain(right));
        feedback.sort_by_key(|tap| tap.distance);
        feedback.dedup_by(|tap, kept| {
            let is_same = tap.distance == kept.distance;
            if is_same {
                kept.a = &kept.a + &tap.a;
            }
            is_same
        });
        Self { input: None, forward: Vec::new(), feedback }
    }

    pub(super) fn next(&self, work: &Work<'_>) -> Step<Affine> {
        let (n, mut sum) = (work.index, Combination::new());
        match self.input {
            Some(input) => {
                let input = work.through(input, n)?;
                each_weight(&self.forward, work, 1, |weight, index| sum.add(weight, input, index))?;
            }
            None if let Ok(place) = self.forward.binary_search_by_key(&n, |tap| tap.distance) => {
                let weight = factorial_ratio(work.basis.weight(n as i64), 0)?;
                sum.add_constant(&weight.times(&self.forward[place].a.clone().into())?)?;
            }
            None => {}
        }
        each_weight(&self.feedback[1..], work, -1, |weight, index| {
            sum.add(weight, work.own, index)
        })?;
        Ok(sum.total()?.over(self.feedback[0].at(n))?)
    }
}

impl Tap {
    #[inline]
    fn at(&self, n: usize) -> Int {
        if self.b.is(0) { self.a.clone() } else { &self.a + &(&self.b * n as i64) }
    }
}

/// Gives `add` the weight and the index of each coefficient that the taps reach.
#[inline]
fn each_weight(
    taps: &[Tap],
    work: &Work<'_>,
    sign: i64,
    mut add: impl FnMut(&Number, usize) -> Result<()>,
) -> Result<()> {
    let (n, mut factor, mut reached) = (work.index, Number::small(sign), 0);
    for tap in taps.iter().take_while(|tap| tap.distance <= n) {
        if work.basis == Basis::Exponential {
            factor =
                factor.times(&factorial_ratio((n - reached) as i64, (n - tap.distance) as i64)?)?;
            reached = tap.distance;
        }
        add(&factor.times(&tap.at(n).into())?, n - tap.distance)?;
    }
    Ok(())
}
