//! Generating functions: their variable, and which coefficients are the terms.

use arith::error::Result;
use arith::num::Ratio;

use super::series_form::{has, is_odd, is_transcendental, symmetry};
use crate::library::Fact;
use crate::notation::ast::{self, Definition, ExprKind, SERIES_VARIABLES, Scaling};
use crate::statement::binder::Binder;
use crate::statement::binder::linear::Linear;
use crate::statement::{Builtin, Expansion, Expr, Kind};

impl Binder<'_> {
    pub(super) fn series(
        &mut self,
        scaling: Option<Scaling>,
        sides: &[ast::Expr],
        powers: Option<&ast::Expr>,
        parity: Option<i64>,
        definitions: &[Definition],
    ) -> Result<Kind> {
        let is_part = |side: &&ast::Expr| {
            matches!(side.callee(), Some("coefficientnumerators" | "coefficientdenominators"))
        };
        if let Some(part) = sides.iter().find(is_part)
            && self.is_worded
            && self.choices.offset > 0
        {
            let message = "with this offset, the first fractions or the zeros may be left out";
            return Err(part.span.error(message).with_help(
                "give the offset 0, or write it like a(n) = numerator([x^n] log(1 + x))",
            ));
        }
        let values =
            || sides.iter().chain(definitions.iter().flat_map(|definition| &definition.values));
        let is_helper = |letter: &str| {
            definitions.iter().any(|definition| definition.left.name() == Some(letter))
        };
        let name = SERIES_VARIABLES
            .into_iter()
            .find(|letter| !is_helper(letter) && values().any(|value| value.mentions(letter)))
            .unwrap_or("x");
        self.series_variable = Some(name.into());
        self.has_exponential_head = scaling == Some(Scaling::Exponential);
        let values = self.bind_equations(name, sides, definitions)?;
        let variable = self.declare(name);
        let values = self.numbers(&values)?;

        let scaling = scaling.unwrap_or_else(|| {
            let is_exponential = powers.is_none() && is_transcendental(&values[0]);
            if has(&values[0], &|builtin, _| {
                matches!(builtin, Builtin::Elementary(_)) && builtin.has(Fact::Transcendental)
            }) {
                self.assume(format!(
                    "the series is an {} generating function",
                    if is_exponential { "exponential" } else { "ordinary" }
                ));
            }
            if is_exponential { Scaling::Exponential } else { Scaling::Ordinary }
        });
        let stated = powers
            .map(exponents)
            .transpose()?
            .filter(|stated| *stated != (Ratio::ONE, Ratio::ZERO));
        let is_modular = has(&values[0], &|builtin, _| builtin.has(Fact::FractionalPowers));
        let has_open_powers = is_modular && stated.is_none();
        let skips_zeros = stated.is_none() && parity.is_none();
        let parity = parity.or_else(|| self.usual_parity(scaling, &values[0], powers));
        let skips_zeros = skips_zeros && parity.is_some();
        let (step, shift) = match (stated, parity) {
            (Some(stated), _) => stated,
            (None, Some(parity)) => (
                Ratio::whole(2),
                Ratio::whole(parity - 2 * parity * i64::from(self.choices.offset > 0)),
            ),
            (None, None)
                if let Some((step, shift)) = self.choices.powers.clone()
                    && (step == Ratio::ONE || powers.is_none()) =>
            {
                self.assume(match shift.is_zero() {
                    true => format!("the series is in powers of {name}^({step})"),
                    false => format!("the factor {name}^({shift}) is left out"),
                });
                (step, shift)
            }
            (None, None) => (Ratio::ONE, Ratio::ZERO),
        };
        Ok(Kind::Series(Expansion {
            variable,
            values,
            scaling,
            step,
            shift,
            has_open_powers,
            skips_zeros,
        }))
    }

    /// The OEIS leaves out the zeros of an even or odd trigonometric e.g.f.
    fn usual_parity(
        &mut self,
        scaling: Scaling,
        value: &Expr,
        powers: Option<&ast::Expr>,
    ) -> Option<i64> {
        let is_trigonometric = has(value, &|builtin, _| symmetry(builtin).is_some());
        let is_odd = is_odd(value)
            .filter(|_| scaling == Scaling::Exponential && is_trigonometric && powers.is_none())?;
        let kind = if is_odd { "odd" } else { "even" };
        self.assume(format!("only the {kind} powers are listed, as the function is {kind} (\"in powers of x\" lists all)"));
        Some(is_odd.into())
    }
}

/// The step and shift of `x`, `x^2`, `x^(1/4)` or `x^(4*n + 2)`.
fn exponents(powers: &ast::Expr) -> Result<(Ratio, Ratio)> {
    let exponent = match powers.kind() {
        ExprKind::Name(_) => Some((Ratio::ONE, Ratio::ZERO)),
        ExprKind::Power { base, exponent } if base.name().is_some() => {
            Linear::of(exponent).map(|form| match form.name {
                Some(_) => (form.slope, form.intercept),
                None => (form.intercept, Ratio::ZERO),
            })
        }
        _ => None,
    };
    exponent
        .filter(|(step, _)| step.sign().is_gt())
        .ok_or_else(|| powers.span.error("a power such as x, q^2 or x^(2*n+1) is expected here"))
}
