//! Linear forms in n and k, and products of them.

use num_integer::Integer;

use crate::algebra::multivariate::{ONE, power_of};
use crate::algebra::{Effort, Factored, Multivariate, OrUnfit, Polynomial, Result};
use crate::num::{Ratio, ToIndex};

/// Forms begin with no larger coefficients than these, so that arithmetic on them cannot overflow.
const STEEPEST_SLOPE: u64 = 64;
const LARGEST_CONSTANT: u64 = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Linear {
    pub(super) k: i64,
    pub(super) n: i64,
    pub(super) constant: i64,
}

impl From<Linear> for Multivariate {
    fn from(Linear { k, n, constant }: Linear) -> Self {
        Self::from_iter([
            (ONE, Polynomial::of(&[constant, n])),
            (power_of(0, 1), Polynomial::of(&[k])),
        ])
    }
}

impl Linear {
    /// `None` unless the polynomial is linear, with small coefficients.
    pub fn of(polynomial: &Multivariate) -> Option<Self> {
        let (rest, in_k) = (polynomial.coefficient(0), polynomial.coefficient(1));
        let [k, n, constant] = [in_k.coefficient(0), rest.coefficient(1), rest.coefficient(0)];
        let form = Self { k: k.small()?, n: n.small()?, constant: constant.small()? };
        let is_small = form.k.unsigned_abs().max(form.n.unsigned_abs()) <= STEEPEST_SLOPE
            && form.constant.unsigned_abs() <= LARGEST_CONSTANT;
        (is_small && Multivariate::from(form) == *polynomial).then_some(form)
    }

    /// In n and in k.
    pub fn slopes(self) -> [i64; 2] {
        [self.n, self.k]
    }

    pub fn intercept(self) -> i64 {
        self.constant
    }

    /// Its value, if it has neither n nor k.
    pub fn fixed(self) -> Option<i64> {
        (self.slopes() == [0, 0]).then_some(self.constant)
    }

    pub fn plus(self, more: i64) -> Self {
        Self { constant: self.constant + more, ..self }
    }

    pub fn scaled(self, factor: i64) -> Self {
        Self { k: factor * self.k, n: factor * self.n, constant: factor * self.constant }
    }

    pub fn minus(self, other: Self) -> Self {
        Self { k: self.k - other.k, n: self.n - other.n, constant: self.constant - other.constant }
    }

    /// The form at n and k that are so much greater.
    pub(super) fn moved(self, n: i64, k: i64) -> Self {
        self.plus(self.n * n + self.k * k)
    }

    /// With n and k each a slope times a new n, plus a shift.
    pub(super) fn along(self, [n, k]: [[i64; 2]; 2]) -> Self {
        Self { k: 0, n: self.n * n[0] + self.k * k[0], constant: self.moved(n[1], k[1]).constant }
    }
}

impl Factored<Linear> {
    /// Multiplies by a power of the form. `Unfit` for a division by 0.
    pub(super) fn include_form(&mut self, form: Linear, exponent: i64) -> Result<()> {
        let Linear { k, n, constant } = form;
        let scale = match (k, n) {
            (0, 0) => constant,
            _ => {
                let scale = k.gcd(&n).gcd(&constant) * if k == 0 { n.signum() } else { k.signum() };
                let primitive = Linear { k: k / scale, n: n / scale, constant: constant / scale };
                self.include(primitive, exponent);
                scale
            }
        };
        if scale != 1 {
            self.scale = &self.scale * &Ratio::whole(scale).pow(&exponent.into()).or_unfit()?;
        }
        Ok(())
    }

    /// Multiplies by a power of the factorial of `to` over that of `from`. They differ by a multiple
    /// of the step.
    pub(super) fn include_run(
        &mut self,
        from: Linear,
        to: Linear,
        step: i64,
        exponent: i64,
        effort: &Effort,
    ) -> Result<()> {
        let count = (to.constant - from.constant) / step;
        effort.spend(count.abs().index(), 4 * Effort::INT)?;
        let top = if count < 0 { from } else { to };
        (0..count.abs())
            .try_for_each(|i| self.include_form(top.plus(-i * step), exponent * count.signum()))
    }

    /// With each form changed.
    pub(super) fn mapped(&self, change: impl Fn(Linear) -> Linear) -> Result<Self> {
        let mut product = Self::constant(self.scale.clone());
        self.factors()
            .try_for_each(|(form, exponent)| product.include_form(change(*form), exponent))?;
        Ok(product)
    }
}
