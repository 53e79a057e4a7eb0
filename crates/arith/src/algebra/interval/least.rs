//! The least value of a polynomial whose variables are never negative.

use crate::algebra::RationalPolynomial;
use crate::algebra::rational::{Powers, VARIABLES};
use crate::num::Ratio;

impl RationalPolynomial {
    /// The least value, if that is plain to see.
    pub(super) fn least(&self) -> Option<Ratio> {
        let constant = self.coefficient(&[]);
        let only_rises =
            self.terms().all(|(powers, c)| c.sign().is_gt() || powers == Powers::default());
        Some(if only_rises { constant } else { &constant + &self.dip()? })
    }

    /// The least value of ax^2 + bxy + cy^2 + dx + ey, if that is positive definite.
    fn dip(&self) -> Option<Ratio> {
        let degrees = self.degrees();
        let used = Vec::from_iter((0..VARIABLES).filter(|&i| degrees[i] > 0));
        let is_quadratic = self.degree() <= 2;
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
}
