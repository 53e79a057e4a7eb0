//! How `show` describes the interpreter's own fast paths.

use super::factored::{has_part, is_counting, is_high_power};
use super::parts::{bernoulli_among, root_of};
use super::residues::{is_reducible, may_be_long};
use crate::library::{OfIntegers, Rounding};
use crate::statement::{Builtin, Counting, Expr, Node, Statement};

/// The first of them that the value of a rule takes.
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
    use terms::sequence::Sequence;

    use crate::plan::testing::formula;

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
}
