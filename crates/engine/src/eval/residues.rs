//! Arithmetic modulo a divisor, which spares the long numbers under `mod`, `divides` and `gcd`.

use arith::failure::Result;
use arith::math::residues;
use arith::num::Int;
use arith::real::Number;

use super::Interpreter;
use super::twins::by_either;
use crate::notation::with_stack;
use crate::statement::{Builtin, Counting, Expr, Node, Operand};

/// A power that is shorter than this is simply computed, even under a modulus.
const SHORT_POWER_BITS: u64 = 256;

const DEEPEST_REPEATED: usize = 12;

impl Interpreter<'_> {
    /// A number that is congruent to the expression. It computes no long power, nor on the
    /// fast path a long factorial.
    pub(super) fn residue(&mut self, expr: &Expr, modulus: &Number) -> Result<Number> {
        match modulus {
            Number::Int(modulus) if !modulus.is(0) => Ok(self.reduced(expr, &modulus.abs())?.0),
            _ => self.number(expr),
        }
    }

    /// Also says whether it differs from the value.
    fn reduced(&mut self, expr: &Expr, modulus: &Int) -> Result<(Number, bool)> {
        let is_integer = |number: &Number| matches!(number, Number::Int(_));
        let (operands, is_sum) = match &expr.node {
            Node::Sum(terms) => (terms, true),
            Node::Product(factors) if factors.iter().all(|factor| !factor.is_inverse) => {
                (factors, false)
            }
            Node::Power(parts) => return self.reduced_power(expr, parts, modulus),
            _ => {
                let literal = |this: &mut Self| Ok((this.number(expr)?, false));
                return by_either(
                    self.is_fast(),
                    (self, expr),
                    |it| it.reduced_whole(expr, modulus),
                    literal,
                );
            }
        };
        let (mut total, mut is_reduced, mut are_integers) =
            (Number::small((!is_sum).into()), false, true);
        for operand in operands {
            let (value, was_reduced) = with_stack(|| self.reduced(&operand.expr, modulus))?;
            (is_reduced, are_integers) =
                (is_reduced || was_reduced, are_integers && is_integer(&value));
            total = match (is_sum, operand.is_inverse) {
                (true, false) => total.plus_within(&value, self.budget()),
                (true, true) => total.minus_within(&value, self.budget()),
                (false, _) => total.times_within(&value, self.budget()),
            }?;
        }
        // A fraction times a multiple of the modulus need not be one.
        if is_reduced && !are_integers && !is_sum {
            Ok((self.number(expr)?, false))
        } else {
            Ok((total, is_reduced))
        }
    }

    /// For a factorial, a binomial coefficient or a quotient. `None` if it has to be computed in full.
    fn reduced_whole(&mut self, expr: &Expr, modulus: &Int) -> Result<Option<(Number, bool)>> {
        let residue = match &expr.node {
            Node::Builtin(
                builtin @ Builtin::Counting(Counting::Factorial | Counting::Binomial),
                arguments,
            ) if let Some(residue) = self.reduced_call(*builtin, arguments, modulus)? => residue,
            _ if let Some(word) = modulus.to_u64()
                && let Some(residue) = self.residue_by_parts(expr, word)? =>
            {
                residue
            }
            // To know m/c modulo this, it is enough to know m modulo c times this.
            Node::Product(factors)
                if let [Operand { is_inverse: false, expr: top }, bottom] = &factors[..]
                    && let Some(divisor @ Int::Small(1..)) = bottom.expr.literal() =>
            {
                let (top, is_reduced) = with_stack(|| self.reduced(top, &(modulus * divisor)))?;
                return Ok(Some((top.over(&divisor.clone().into())?, is_reduced)));
            }
            _ => return Ok(None),
        };
        Ok(Some((Int::from(residue).into(), true)))
    }

    fn reduced_power(
        &mut self,
        expr: &Expr,
        [base, exponent]: &[Expr; 2],
        modulus: &Int,
    ) -> Result<(Number, bool)> {
        let (base, is_reduced) = with_stack(|| self.reduced(base, modulus))?;
        match (&base, self.number(exponent)?) {
            (Number::Int(base), Number::Int(exponent)) if !exponent.is_negative() => {
                let is_short =
                    base.bits().saturating_mul(exponent.clamped() as u64) <= SHORT_POWER_BITS;
                let power = if is_short {
                    base.pow(&exponent)?
                } else {
                    base.pow_mod_within(&exponent, modulus, self.budget())?
                };
                Ok((power.into(), is_reduced || !is_short))
            }
            _ if is_reduced => Ok((self.number(expr)?, false)),
            (_, exponent) => {
                let power = arith::real::functions::power(&base, &exponent, self.precision());
                Ok((power.map_err(|error| error.spanning(expr.span))?, false))
            }
        }
    }

    /// `None` if it has to be computed in full.
    fn reduced_call(
        &mut self,
        builtin: Builtin,
        arguments: &[Expr],
        modulus: &Int,
    ) -> Result<Option<u64>> {
        // They are computed again if this fails.
        let is_cheap = arguments.iter().all(is_arithmetic);
        let Some(modulus) = modulus.to_u64().filter(|_| is_cheap) else { return Ok(None) };
        let mut natural = |argument| -> Result<_> {
            Ok(if let Number::Int(n) = self.number(argument)? { n.to_u64() } else { None })
        };
        match (builtin, arguments) {
            (Builtin::Counting(Counting::Factorial), [n]) if let Some(n) = natural(n)? => {
                residues::factorial(n, modulus, self.budget()).map(Some)
            }
            (Builtin::Counting(Counting::Binomial), [n, k]) if let Some(n) = natural(n)? => {
                Ok(natural(k)?.and_then(|k| residues::binomial(n, k, modulus)))
            }
            _ => Ok(None),
        }
    }

    /// The long arguments are taken modulo the gcd of the others.
    pub(super) fn gcd(&mut self, arguments: &[Expr]) -> Result<Int> {
        let (mut gcd, mut long) = (Int::ZERO, Vec::new());
        for argument in arguments {
            match may_be_long(argument) {
                true => long.push(argument),
                false => gcd = gcd.gcd_within(&self.integer(argument)?, self.budget())?,
            }
        }
        long.into_iter().try_fold(gcd, |gcd, argument| self.gcd_with(&gcd, argument))
    }

    pub(super) fn gcd_with(&mut self, known: &Int, expr: &Expr) -> Result<Int> {
        let quick = |this: &mut Self| match this.gcd_by_parts(expr, known)? {
            None if let Number::Int(residue) = this.residue(expr, &known.clone().into())? => {
                known.gcd_within(&residue, this.budget()).map(Some)
            }
            gcd => Ok(gcd),
        };
        let literal = |this: &mut Self| known.gcd_within(&this.integer(expr)?, this.budget());
        by_either(self.is_fast(), (self, expr), quick, literal)
    }
}

/// Whether it has a factorial, a binomial coefficient or a growing power that can be reduced.
pub(super) fn may_be_long(expr: &Expr) -> bool {
    match &expr.node {
        Node::Sum(parts) | Node::Product(parts) => {
            parts.iter().any(|it| with_stack(|| may_be_long(&it.expr)))
        }
        Node::Power(parts) => !parts[1].uses.is_empty() || with_stack(|| may_be_long(&parts[0])),
        node => matches!(
            node,
            Node::Builtin(Builtin::Counting(Counting::Factorial | Counting::Binomial), _)
        ),
    }
}

/// Whether it is safe to compute twice: it has no loop, calls no helper, and is too shallow for
/// second tries within second tries to add up.
pub(super) fn is_arithmetic(expr: &Expr) -> bool {
    fn is_within(depth: usize, expr: &Expr) -> bool {
        let is_fit = |part| depth > 0 && is_within(depth - 1, part);
        match &expr.node {
            Node::Sum(parts) | Node::Product(parts) => parts.iter().all(|it| is_fit(&it.expr)),
            Node::Power(parts) => parts.iter().all(is_fit),
            Node::Builtin(_, arguments) => arguments.iter().all(is_fit),
            node => matches!(node, Node::Number(_) | Node::Variable(_)),
        }
    }
    is_within(DEEPEST_REPEATED, expr)
}

#[cfg(test)]
mod tests {
    use crate::eval::tests::assert_is_as_if_computed_whole;

    #[test]
    fn a_residue_is_that_of_the_whole_number() {
        for (long, rest) in [
            ("n!", "# mod (n + 3)"),
            ("3*(2*n)! - 5^n", "# mod (n^3 + 1)"),
            ("n!", "# mod (2^62 + n)"),
            ("n!/7 + 1/2", "floor(14*(# mod (n + 1)))"),
            ("binomial(5*n + 3, n)", "# mod (n + 1)"),
            ("binomial(n - 9, n - 20)", "# mod 3"),
            ("binomial(4*n + 1, n)", "[# is odd]"),
            ("2^n + n!", "gcd(#, 6^n - 1, n + 1)"),
            ("n!", "gcd(n^2, #)"),
            ("(7^n - 1)/6", "# mod (n + 1)"),
            ("(7^n + n)/6", "6*(# mod (n + 1))"),
            ("(3^(9*n) - 1)/2", "gcd_{k=1..3} (k*# + 13^(k*n) - 1)"),
        ] {
            assert_is_as_if_computed_whole(long, rest);
        }
    }

    proptest::proptest! {
        #![proptest_config(test_support::seeded(100))]

        /// Both paths reduce a power, so no twin checks that.
        #[test]
        fn a_reduced_power_is_the_literal_one(
            base in test_support::edgy_i64(), modulus in test_support::edgy_i64(), width in 1..4u8, slope in 0..9u8
        ) {
            let long = format!("(({base}) + n)^({slope}*n + 1)*3 - 2^(5*n)");
            let modulus = format!("({})^{width}", if modulus == 0 { 1 } else { modulus });
            assert_is_as_if_computed_whole(&long, &format!("(# mod {modulus}) + [{modulus} divides #]"));
        }
    }
}
