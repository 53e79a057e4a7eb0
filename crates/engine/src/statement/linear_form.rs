//! A value as a linear function of one variable.

use arith::num::Ratio;

use super::{Expr, Node, Operand, Slots};

/// slope*variable + intercept.
#[derive(Clone, Debug, PartialEq)]
pub struct LinearForm {
    pub slope: Ratio,
    /// `None` if it is not a known fraction, as in n + k or n + Pi. It never depends on the variable.
    pub intercept: Option<Ratio>,
}

impl LinearForm {
    pub const VARIABLE: Self = Self { slope: Ratio::ONE, intercept: Some(Ratio::ZERO) };

    /// Anything that does not depend on the variable.
    pub const UNKNOWN: Self = Self { slope: Ratio::ZERO, intercept: None };

    pub const fn constant(value: Ratio) -> Self {
        Self { slope: Ratio::ZERO, intercept: Some(value) }
    }

    pub fn as_constant(&self) -> Option<&Ratio> {
        self.intercept.as_ref().filter(|_| self.slope.is_zero())
    }

    pub fn integer_slope(&self) -> Option<i64> {
        self.slope.small()
    }

    /// The integer c, if the form is variable + c.
    pub fn offset(&self) -> Option<i64> {
        self.intercept.as_ref().filter(|_| self.slope == Ratio::ONE)?.small()
    }

    pub fn plus(&self, other: &Self) -> Self {
        let intercepts = self.intercept.as_ref().zip(other.intercept.as_ref());
        Self { slope: &self.slope + &other.slope, intercept: intercepts.map(|(a, b)| a + b) }
    }

    pub fn negated(&self) -> Self {
        self.scaled(&Ratio::whole(-1))
    }

    /// `None` if the product is not linear, or its slope is not known.
    pub fn times(&self, other: &Self) -> Option<Self> {
        match (self.as_constant(), other.as_constant()) {
            (Some(factor), _) => Some(other.scaled(factor)),
            (_, Some(factor)) => Some(self.scaled(factor)),
            _ => (self.slope.is_zero() && other.slope.is_zero()).then_some(Self::UNKNOWN),
        }
    }

    /// As `times`, and `None` for a division by 0.
    pub fn over(&self, divisor: &Self) -> Option<Self> {
        match divisor.as_constant() {
            Some(divisor) => Some(self.scaled(&divisor.inverse().ok()?)),
            None => self.times(divisor).filter(|_| divisor.slope.is_zero()),
        }
    }

    fn scaled(&self, factor: &Ratio) -> Self {
        let intercept = self.intercept.as_ref().map(|intercept| intercept * factor);
        Self { slope: &self.slope * factor, intercept }
    }
}

impl Expr {
    /// The expression as a linear function of the variable in this slot, if its sums and products
    /// show it to be one.
    pub fn linear_in(&self, slot: usize) -> Option<LinearForm> {
        let form = match &self.node {
            Node::Number(number) => number.rational().map(LinearForm::constant),
            Node::Variable(variable) => (variable.slot == slot).then_some(LinearForm::VARIABLE),
            Node::Sum(terms) => terms.iter().try_fold(
                LinearForm::constant(Ratio::ZERO),
                |sum, Operand { is_inverse, expr }| {
                    let term = expr.linear_in(slot)?;
                    Some(sum.plus(&if *is_inverse { term.negated() } else { term }))
                },
            ),
            Node::Product(factors) => factors.iter().try_fold(
                LinearForm::constant(Ratio::ONE),
                |product, Operand { is_inverse, expr }| {
                    let factor = expr.linear_in(slot)?;
                    if *is_inverse { product.over(&factor) } else { product.times(&factor) }
                },
            ),
            _ => None,
        };
        form.or_else(|| (!self.uses.meets(Slots::of(slot))).then_some(LinearForm::UNKNOWN))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::family::standalone;

    fn in_n(value: &str) -> Option<LinearForm> {
        let formula = standalone(&format!("T(n,k) = {value}, 0 <= k <= n"), 0).unwrap();
        formula.statement().rules().next().unwrap().values[0].linear_in(0)
    }

    #[test]
    fn sums_and_constant_multiples_are_linear() {
        for (value, slope, intercept) in [
            ("7", "0", Some("7")),
            ("3 - 2*(n - 4)", "-2", Some("11")),
            ("(3*n + 1)/2 - n", "1/2", Some("1/2")),
            ("n - n", "0", Some("0")),
            ("2*n + k^2", "2", None),
            ("n + Pi", "1", None),
            ("n + 1/0", "1", None),
            ("n + 0*(1/k)", "1", None),
        ] {
            let form = in_n(value).unwrap();
            assert_eq!(form.slope.to_string(), slope, "{value}");
            assert_eq!(form.intercept.map(|it| it.to_string()).as_deref(), intercept, "{value}");
        }
    }

    #[test]
    fn nothing_else_is() {
        for value in ["n*n", "n*k", "n/k", "1/n", "n/0", "2^n", "floor(n/2)", "n mod 3", "Pi*n"] {
            assert_eq!(in_n(value), None, "{value}");
        }
    }

    #[test]
    fn an_offset_is_a_known_integer_added_to_the_variable() {
        let offsets = ["n", "n - 3", "2 + n - 7", "n + k", "n + 1/2", "2*n", "5 - n"];
        let offsets = offsets.map(|value| in_n(value).unwrap().offset());
        assert_eq!(offsets, [Some(0), Some(-3), Some(-5), None, None, None, None]);
    }
}
