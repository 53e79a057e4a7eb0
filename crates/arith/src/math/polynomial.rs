//! Small polynomials in unknowns that are never negative, and their least values.

use std::collections::BTreeMap;

use crate::num::Ratio;

const UNKNOWNS: usize = 8;

/// A polynomial that grows past these is dropped, and only its bounds are kept.
const MOST_DEGREE: u8 = 64;
const MOST_TERMS: usize = 100;

type Powers = [u8; UNKNOWNS];

#[derive(Clone, Debug, Default)]
pub struct Polynomial(BTreeMap<Powers, Ratio>);

impl Polynomial {
    pub fn constant(value: &Ratio) -> Self {
        Self::default().with(Powers::default(), value)
    }

    pub fn unknown(which: usize) -> Option<Self> {
        (which < UNKNOWNS).then(|| Self::default().with(powers_of(&[which]), &Ratio::ONE))
    }

    fn with(mut self, powers: Powers, coefficient: &Ratio) -> Self {
        let sum = &self.0.remove(&powers).unwrap_or(Ratio::ZERO) + coefficient;
        self.0.extend((!sum.is_zero()).then_some((powers, sum)));
        self
    }

    pub fn plus(&self, other: &Self) -> Self {
        other
            .0
            .iter()
            .fold(self.clone(), |sum, (powers, coefficient)| sum.with(*powers, coefficient))
    }

    pub fn negated(&self) -> Self {
        Self(self.0.iter().map(|(powers, coefficient)| (*powers, -coefficient)).collect())
    }

    pub fn times(&self, other: &Self) -> Option<Self> {
        let mut product = Self::default();
        for (ours, a) in &self.0 {
            for (theirs, b) in &other.0 {
                let powers: Powers = std::array::from_fn(|i| ours[i] + theirs[i]);
                if powers.iter().any(|&power| power > MOST_DEGREE) || product.0.len() > MOST_TERMS {
                    return None;
                }
                product = product.with(powers, &(a * b));
            }
        }
        Some(product)
    }

    /// Whether it is an integer wherever its unknowns are, as k*(k+1)/2 is. It is if it is so on a
    /// grid with one more point on each axis than the degree there.
    pub fn is_integer_valued(&self) -> bool {
        const MOST_POINTS: u64 = 1000;
        let sides: [u64; UNKNOWNS] = std::array::from_fn(|i| {
            self.0.keys().map(|powers| u64::from(powers[i])).max().unwrap_or(0) + 1
        });
        let value = |point: u64| {
            self.0.iter().fold(Ratio::ZERO, |sum, (powers, coefficient)| {
                let (mut term, mut rest) = (coefficient.clone(), point);
                for (&power, side) in powers.iter().zip(sides) {
                    let x = Ratio::whole((rest % side) as i64);
                    (term, rest) = ((0..power).fold(term, |term, _| &term * &x), rest / side);
                }
                &sum + &term
            })
        };
        let points = sides.iter().product();
        points <= MOST_POINTS && (0..points).all(|point| value(point).integer().is_some())
    }

    /// The least value, if that is plain to see.
    pub fn least(&self) -> Option<Ratio> {
        let constant = self.coefficient(&[]);
        let only_rises =
            self.0.iter().all(|(powers, c)| c.sign().is_gt() || *powers == Powers::default());
        Some(if only_rises { constant } else { &constant + &self.dip()? })
    }

    /// The least value of ax^2 + bxy + cy^2 + dx + ey, if that is positive definite.
    fn dip(&self) -> Option<Ratio> {
        let used =
            Vec::from_iter((0..UNKNOWNS).filter(|&i| self.0.keys().any(|powers| powers[i] > 0)));
        let is_quadratic =
            self.0.keys().all(|powers| powers.iter().map(|&p| u32::from(p)).sum::<u32>() <= 2);
        let along = |x: usize| {
            let (a, d) = (self.coefficient(&[x, x]), self.coefficient(&[x]).min(Ratio::ZERO));
            (&d * &d)
                .over(&(&a * &Ratio::whole(-4)))
                .ok()
                .filter(|_| is_quadratic && a.sign().is_gt())
        };
        let (x, y) = match used[..] {
            [x] => return along(x),
            [x, y] => (x, y),
            _ => return None,
        };
        let on_edges = along(x)?.min(along(y)?);
        let [a, b, c, d, e] =
            [&[x, x][..], &[x, y], &[y, y], &[x], &[y]].map(|unknowns| self.coefficient(unknowns));
        let twice = |product: Ratio| &product + &product;
        let determinant =
            Some(&twice(twice(&a * &c)) - &(&b * &b)).filter(|value| value.sign().is_gt())?;
        let at_x = (&(&b * &e) - &twice(&c * &d)).over(&determinant).ok()?;
        let at_y = (&(&b * &d) - &twice(&a * &e)).over(&determinant).ok()?;
        let is_inside = at_x.sign().is_gt() && at_y.sign().is_gt();
        Some(if is_inside { &(&(&d * &at_x) + &(&e * &at_y)) * &Ratio::HALF } else { on_edges })
    }

    /// Of the product of these unknowns.
    fn coefficient(&self, unknowns: &[usize]) -> Ratio {
        self.0.get(&powers_of(unknowns)).cloned().unwrap_or(Ratio::ZERO)
    }
}

fn powers_of(unknowns: &[usize]) -> Powers {
    std::array::from_fn(|which| unknowns.iter().filter(|&&unknown| unknown == which).count() as u8)
}
