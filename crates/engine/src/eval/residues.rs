//! Arithmetic modulo a divisor, which spares the long numbers under `mod`, `divides` and `gcd`.

use arith::failure::Result;
use arith::math::residues;
use arith::num::Int;
use arith::real::Number;

use super::Interpreter;
use super::conditions::divides;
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

    /// For a counting number or a quotient. `None` if it has to be computed in full.
    fn reduced_whole(&mut self, expr: &Expr, modulus: &Int) -> Result<Option<(Number, bool)>> {
        let residue = match &expr.node {
            Node::Builtin(builtin, arguments)
                if is_reducible(expr)
                    && let Some(residue) = self.reduced_call(*builtin, arguments, modulus)? =>
            {
                residue
            }
            _ if let Some(word) = modulus.to_u64()
                && let Some(residue) = self.residue_by_parts(expr, word)? =>
            {
                residue.into()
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
        Ok(Some((residue.into(), true)))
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
    ) -> Result<Option<Int>> {
        // They are computed again if this fails.
        let is_cheap = arguments.iter().all(is_arithmetic);
        let Some(modulus) = modulus.to_u64().filter(|_| is_cheap) else { return Ok(None) };
        let Some(n) = self.whole(&arguments[0])?.filter(|n| !n.is_negative()) else {
            return Ok(None);
        };
        let Builtin::Counting(function) = builtin else { return Ok(None) };
        Ok(match (function, n.to_u64()) {
            (Counting::Factorial, Some(n)) => {
                Some(residues::factorial(n, modulus, self.budget())?.into())
            }
            (Counting::Binomial, Some(n)) => {
                let k = self.whole(&arguments[1])?.and_then(|k| k.to_u64());
                k.and_then(|k| residues::binomial(n, k, modulus)).map(Int::from)
            }
            (Counting::Catalan, Some(n)) => residues::catalan(n, modulus).map(Int::from),
            (Counting::Fibonacci | Counting::Lucas, _) => {
                let [this, next] = residues::fibonacci(&n, modulus).map(Int::from);
                Some(if function == Counting::Lucas { &(&next * 2) - &this } else { this })
            }
            _ => None,
        })
    }

    /// Whether the divisor divides the difference of the value and one of the residues, or the value
    /// itself if there are none.
    pub(super) fn is_congruent(
        &mut self,
        value: &Expr,
        residues: &[Expr],
        divisor: &Number,
    ) -> Result<bool> {
        let are_literals = residues.iter().all(|it| it.literal().is_some());
        let quick =
            |this: &mut Self| Ok((are_literals && this.is_irrational(value)?).then_some(false));
        by_either(self.is_fast(), (self, value), quick, |this| {
            let value = this.residue(value, divisor)?;
            for residue in residues {
                if divides(divisor, &value.minus(&this.residue(residue, divisor)?)?, this.budget())?
                {
                    return Ok(true);
                }
            }
            Ok(residues.is_empty() && divides(divisor, &value, this.budget())?)
        })
    }

    /// Whether it is plainly so, as 2^((k - 1)/3) + 1 is for most k. Its digits would take long to show that.
    fn is_irrational(&mut self, expr: &Expr) -> Result<bool> {
        let power = match &expr.node {
            Node::Sum(terms) if terms[1..].iter().all(|it| it.expr.literal().is_some()) => {
                &terms[0].expr
            }
            _ => expr,
        };
        let Node::Power(parts) = &power.node else { return Ok(false) };
        let is_quotient =
            matches!(&parts[1].node, Node::Product(all) if all.iter().any(|it| it.is_inverse));
        if !is_quotient || !is_arithmetic(power) {
            return Ok(false);
        }
        let (Number::Int(base @ Int::Small(2..)), Number::Ratio(exponent)) =
            (self.number(&parts[0])?, self.number(&parts[1])?)
        else {
            return Ok(false);
        };
        let degree = exponent.denominator().clamped();
        Ok(degree >= 64 || base.exact_root(degree as u32).is_none())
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

/// Whether it has a counting number or a growing power that can be reduced.
pub(super) fn may_be_long(expr: &Expr) -> bool {
    match &expr.node {
        Node::Sum(parts) | Node::Product(parts) => {
            parts.iter().any(|it| with_stack(|| may_be_long(&it.expr)))
        }
        Node::Power(parts) => !parts[1].uses.is_empty() || with_stack(|| may_be_long(&parts[0])),
        _ => is_reducible(expr),
    }
}

pub(super) fn is_reducible(expr: &Expr) -> bool {
    use Counting::{Binomial, Catalan, Factorial, Fibonacci, Lucas};
    matches!(
        expr.node,
        Node::Builtin(Builtin::Counting(Factorial | Binomial | Catalan | Fibonacci | Lucas), _)
    )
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
            ("Fibonacci(n^2 - 9)", "(# mod (n + 1)) + (# mod (2^64 - n - 1))"),
            ("Lucas(7*n) - 1", "gcd(#, n + 1) + (# mod (2^63 + n))"),
            ("Catalan(3*n)", "[# is odd] + (# mod 7) + (# mod 9)"),
            ("2^((n - 1)/3)", "[# == 1 (mod n + 1)] + [3 divides # - 1]"),
            ("(n - 2)^(n/2)", "[n > 2 and # == 1 (mod 3)]"),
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
