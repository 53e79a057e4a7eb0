//! The interpreter's own fast paths, which spare it a long number, and their literal twins.

use arith::failure::Result;
use terms::sequence::Paths;

use super::Interpreter;
use super::factored::{has_part, is_counting, is_high_power};
use super::parts::{bernoulli_among, root_of};
use super::residues::{is_arithmetic, is_reducible, may_be_long};
use crate::library::{OfIntegers, Rounding};
use crate::statement::{Builtin, Counting, Expr, Node, Statement};

impl Interpreter<'_> {
    #[inline]
    pub(super) fn is_fast(&self) -> bool {
        self.memory.settings.paths == Paths::Fast
    }
}

/// Something about `expr`, in one of two ways. The quick one may decline. The plain path takes it
/// only where the literal one is past a limit, so that both paths reach as far.
#[inline]
pub(super) fn by_either<C, T>(
    is_fast: bool,
    (caller, expr): (&mut C, &Expr),
    quick: impl FnOnce(&mut C) -> Result<Option<T>>,
    literal: impl FnOnce(&mut C) -> Result<T>,
) -> Result<T> {
    if is_fast {
        return quick(caller)?.map_or_else(|| literal(caller), Ok);
    }
    match literal(caller) {
        Err(limit) if limit.is_limit() && limit.need().is_none() && is_arithmetic(expr) => {
            quick(caller)?.ok_or(limit)
        }
        outcome => outcome,
    }
}

/// How `show` describes the first of them that the value of a rule takes.
pub fn quicker_method(statement: &Statement) -> Option<&'static str> {
    let is_arithmetic =
        |it: &Expr| matches!(it.node, Node::Sum(_) | Node::Product(_) | Node::Power(_));
    let values = statement.rules().flat_map(|rule| &rule.values);
    values.flat_map(|value| value.nodes_through(is_arithmetic)).find_map(method)
}

fn method(expr: &Expr) -> Option<&'static str> {
    const RESIDUES: &str = "factorials, binomial coefficients and the like modulo the divisor";
    let has_counting = |it: &Expr| may_be_long(it) && it.nodes().any(is_reducible);
    let (builtin, arguments) = match &expr.node {
        Node::Mod(parts) => return has_counting(&parts[0]).then_some(RESIDUES),
        Node::Builtin(builtin, arguments) => (builtin, arguments),
        _ => return None,
    };
    let last = arguments.last().filter(|it| !it.uses.is_empty());
    match builtin {
        Builtin::Integers(OfIntegers::Gcd) => {
            arguments.iter().any(has_counting).then_some(RESIDUES)
        }
        Builtin::Integers(OfIntegers::Valuation) if has_part(&arguments[0], is_counting) => {
            Some("the exponents of primes in factorials, by Legendre's formula")
        }
        Builtin::Factors(_)
            if has_part(last?, |it| is_counting(it) || is_high_power(it) && may_be_long(it)) =>
        {
            Some("the prime factors of a product, from those of its parts")
        }
        Builtin::Rounding(Rounding::Floor | Rounding::Ceiling)
            if may_be_long(root_of(last?)?.0) =>
        {
            Some("an integer root in place of a real one")
        }
        Builtin::Rounding(Rounding::Denominator) if bernoulli_among(last?).is_some() => {
            Some("denominators of Bernoulli numbers, by von Staudt and Clausen")
        }
        Builtin::Counting(Counting::Partitions) => {
            last.and(Some("partition numbers from a table, or far ones by Rademacher's series"))
        }
        Builtin::Counting(Counting::Factorial | Counting::Binomial | Counting::Fibonacci) => last
            .and(Some(
                "each factorial, binomial coefficient or Fibonacci number from a recent one",
            )),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use terms::sequence::{Paths, Sequence};

    use crate::plan::testing::{formula, terms};

    #[test]
    fn each_has_a_line() {
        for (value, words) in [
            ("(n! + 1) mod (n + 3)", "modulo the divisor"),
            ("gcd(n!, n^3 + 1)", "modulo the divisor"),
            ("tau(binomial(2*n, n))", "from those of its parts"),
            ("valuation(n!, 10)", "Legendre"),
            ("floor(sqrt(n!))", "integer root"),
            ("denominator(n*Bernoulli(n))", "von Staudt"),
            ("numbpart(n^2)", "Rademacher"),
            ("Fibonacci(prime(n + 1)) - 1", "from a recent one"),
            ("tau(n^3 + 1) + floor(sqrt(n))", "machine words"),
        ] {
            let method = formula(&format!("a(n) = {value}")).describe().method;
            assert!(method.contains(words), "{value}: {method}");
        }
    }

    /// By Wilson's and Fermat's theorems, and by counting divisors.
    #[test]
    fn both_paths_reach_past_the_limit_on_digits() {
        for (value, expected) in [
            ("3000016! mod 3000017", "3000016"),
            ("((3^(10^10 + 1) - 1)/2) mod 11", "1"),
            ("gcd(77, (10^9)!)", "77"),
            ("tau(210^(10^7 - 1))", "10000000000000000000000000000"),
        ] {
            for paths in [Paths::Fast, Paths::Plain] {
                let found = terms(&formula(&format!("a(n) = {value}")), 1, paths);
                assert_eq!(crate::testing::texts(&found), [expected], "{value}");
            }
        }
    }
}
