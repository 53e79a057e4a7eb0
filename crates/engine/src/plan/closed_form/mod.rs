//! Closed forms that are sums of hypergeometric terms, such as C(2n,n)/(n+1), (10^n - 1)/9 and the
//! rows of C(n,k). Each summand comes from its last value by its ratio, in decimal limbs.
//!
//! # Complexity
//! A multiplication and a division by an `i64` for each summand.

mod kernel;

use arith::num::{Int, Ratio, Term};
use terms::sequence::Layout;

use self::kernel::{ClosedForm, Summand, SummandValue};
use super::guard::Guard;
use super::hypergeometric::{Product, factors_of};
use super::machine::{Compiler, Test};
use super::{Plan, Task};
use crate::statement::{Expr, FunctionId, Node, Operand, Rule};

const MOST_SUMMANDS: usize = 32;

/// How many sums and products may be nested in each other.
const DEEPEST_NESTING: usize = 8;

/// The kernel takes the last rule, and passes wherever another applies.
pub(super) fn plan(task: Task<'_>, main: FunctionId) -> Option<Plan> {
    let function = &task.statement.functions[main];
    if function.is_recursive || matches!(task.shape.layout, Layout::Antidiagonals(_)) {
        return None;
    }
    let (rule, earlier_rules) = function.rules().split_last()?;
    let [value] = &rule.values[..] else { return None };
    let mut compiler = Compiler::new(task.statement, None, function.arity);
    let applies = Guard::new(is_chosen(rule, earlier_rules, &mut compiler)?, task.shape);

    let mut products = Vec::new();
    multiply_out(value, &Ratio::ONE, DEEPEST_NESTING, &mut products)?;
    let divisor =
        products.iter().try_fold(Int::ONE, |lcm, (scale, _)| lcm.lcm(scale.denominator()).ok())?;
    let summand = |(scale, factors): (Ratio, Vec<Operand>)| {
        let product = Product::of(&factors, function.arity - 1, &mut compiler);
        let value = if product.grows() && product.others.is_empty() {
            SummandValue::Stepped(product, Term::ZERO)
        } else {
            let product = Expr { node: Node::Product(factors), ..value.clone() };
            SummandValue::Short(compiler.integer(&product)?)
        };
        Some(Summand { coefficient: (&scale * &divisor.clone().into()).small()?, value })
    };
    let summands: Vec<_> = products.into_iter().map(summand).collect::<Option<_>>()?;
    if summands.iter().all(|summand| matches!(summand.value, SummandValue::Short(_))) {
        return None;
    }
    Some(Plan::in_order(
        "hypergeometric terms, each from the last by its ratio, in decimal limbs",
        ClosedForm::new(task, applies, summands, divisor.small()?)?,
    ))
}

/// Whether the rule fits and no earlier one does. `None` for a pattern such as a(2*n).
fn is_chosen(rule: &Rule, earlier_rules: &[Rule], compiler: &mut Compiler<'_>) -> Option<Test> {
    let (fits, None) = compiler.applies(rule)? else { return None };
    let mut tests = Vec::new();
    for earlier in earlier_rules {
        tests.push(Test::Not(Box::new(compiler.applies(earlier)?.0)));
    }
    tests.push(fits);
    Some(Test::All(tests))
}

/// Appends `scale*expr` to `products`, as a sum of constants times lists of factors.
fn multiply_out(
    expr: &Expr,
    scale: &Ratio,
    depth: usize,
    products: &mut Vec<(Ratio, Vec<Operand>)>,
) -> Option<()> {
    if let Node::Sum(terms) = &expr.node {
        return terms.iter().try_for_each(|term| {
            let scale = if term.is_inverse { -scale } else { scale.clone() };
            multiply_out(&term.expr, &scale, depth.checked_sub(1)?, products)
        });
    }
    let (mut scale, mut factors) = (scale.clone(), Vec::new());
    for factor in factors_of(expr) {
        match &factor.expr.node {
            Node::Number(number) if factor.is_inverse => {
                scale = scale.over(&number.rational()?).ok()?
            }
            Node::Number(number) => scale = &scale * &number.rational()?,
            _ => factors.push(factor),
        }
    }
    match &factors[..] {
        [Operand { is_inverse: false, expr }]
            if matches!(expr.node, Node::Sum(_) | Node::Product(_)) =>
        {
            multiply_out(expr, &scale, depth.checked_sub(1)?, products)
        }
        _ => {
            products.push((scale, factors));
            (products.len() <= MOST_SUMMANDS).then_some(())
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::plan::testing::{assert_gives_all, assert_none_has_plan, passes};

    const METHOD: &str = "hypergeometric terms";

    #[test]
    fn it_takes_sums_of_factorials_binomial_coefficients_and_powers() {
        for text in [
            "a(n) = binomial(3*n, n)/(2*n + 1)",
            "a(n) = (10^n - 1)/9 + n^2",
            "a(n) = (4*n)!/(n!)^4 - 2*Catalan(n)",
            "a(n) = (-3)^(2*n + 1)*binomial(n + 3, 3)",
            "a(n) = (2*n)!*(1/2)^n",
            "T(n,k) = binomial(n + k, 2*k)*k!, 0 <= k <= n",
        ] {
            assert_gives_all(text, METHOD, 0..120);
            assert_gives_all(text, METHOD, 100..120);
        }
    }

    #[test]
    fn it_cancels_the_ratio_of_long_terms() {
        assert_gives_all("a(n) = binomial(2*n, n)", METHOD, 1500..1530);
    }

    #[test]
    fn it_starts_afresh_after_a_zero() {
        assert_gives_all("a(n) = (n - 5)*(n - 6)*3^n", METHOD, 0..60);
        assert_gives_all("a(n) = binomial(2*n, n + 12)", METHOD, 0..60);
    }

    #[test]
    fn it_passes_at_an_earlier_rule_a_pole_and_a_fraction() {
        assert_eq!(passes("a(0) = 5; a(7) = 0; a(n) = n!", METHOD, 0..30), [0, 7]);
        assert_eq!(passes("a(n) = (n + 4)!/(4 - n)", METHOD, 0..30), [4]);
        assert_eq!(passes("a(n) = (3^n - 1)/4", METHOD, 0..30), [1]);
    }

    #[test]
    fn it_leaves_what_has_no_fixed_ratio_or_stays_short() {
        let near_misses = [
            "a(n) = 2^(n^2)",
            "a(n) = (n^2)!",
            "a(n) = n!*Fibonacci(n^2)*floor(n*Pi)",
            "a(n) = 2^floor(n/2)",
            "a(n) = (-1)^n*binomial(n, 3)",
            "a(2*n) = n!; a(2*n + 1) = 2^n",
        ];
        assert_none_has_plan(&near_misses, METHOD);
    }
}
