//! Closed forms that are sums of hypergeometric terms, such as C(2n,n)/(n+1), (10^n - 1)/9 and the
//! rows of C(n,k). Each summand comes from its last value by its ratio, in decimal limbs. One with a
//! Fibonacci number or a hypergeometric `Sum` comes from several, by a derived recurrence.
//!
//! # Complexity
//! A multiplication and a division by an `i64` for each summand; for a recurrence, a pass over the
//! digits for each word in its coefficients.

mod kernel;
mod recurrent;
mod summands;

use arith::algebra::{Declined, OrUnfit, Result, Unrolled};
use arith::num::{Int, Ratio, Term};
use terms::sequence::Layout;

use self::kernel::{ClosedForm, Summand, SummandValue};
pub(super) use self::recurrent::recurrences;
use self::summands::Products;
pub use self::summands::multiplied_out;
use super::derivation::Allowance;
use super::guard::Guard;
use super::hypergeometric::Product;
use super::machine::{Compiler, Test};
use super::{Plan, Task};
use crate::statement::{Expr, Function, Kind, Node, Operand, Rule};

/// The kernel takes the last rule, and passes wherever another applies.
pub(super) fn plan(task: Task<'_>, allowance: &Allowance) -> Result<Plan> {
    let (Kind::Terms(main) | Kind::Triangle { cell: main, .. } | Kind::Array { cell: main, .. }) =
        task.statement.kind
    else {
        return Err(Declined::Unfit);
    };
    let function = &task.statement.functions[main];
    (!function.is_recursive && !matches!(task.shape.layout, Layout::Antidiagonals(_)))
        .or_unfit()?;
    let rule = function.rules().last().or_unfit()?;
    let [value] = &rule.values[..] else { return Err(Declined::Unfit) };
    let products = multiplied_out(value).or_unfit()?;
    let finer = summands::with_sums_split(&products);
    match (of_products(task, function, products, allowance), finer) {
        (Err(Declined::Unfit), Some(finer)) => of_products(task, function, finer, allowance),
        (plan, _) => plan,
    }
}

/// The products add up to the value of the function's last rule.
fn of_products(
    task: Task<'_>,
    function: &Function,
    products: Products,
    allowance: &Allowance,
) -> Result<Plan> {
    let (rule, earlier_rules) = function.rules().split_last().or_unfit()?;
    let mut compiler = Compiler::new(task.statement, None, function.arity);
    let applies = Guard::new(is_chosen(rule, earlier_rules, &mut compiler).or_unfit()?, task.shape);
    let divisor =
        products.iter().try_fold(Int::ONE, |lcm, (scale, _)| lcm.lcm(scale.denominator()));
    let divisor = divisor.or_unfit()?;
    let summand = |(scale, factors): (Ratio, Vec<Operand>)| {
        let coefficient = (&scale * &divisor.clone().into()).small().or_unfit()?;
        let product = Product::of(&factors, function.arity - 1, &mut compiler);
        let is_stepped = product.grows() && product.others.is_empty();
        let derived = match function.arity > 1 || is_stepped && !product.may_overflow {
            true => Err(Declined::Unfit),
            false => recurrences(task, &factors, 0, false, &allowance.effort)
                .and_then(|all| allowance.run(&all[0]).map(|()| all)),
        };
        let expr = Expr { node: Node::Product(factors), ..rule.values[0].clone() };
        let value = match derived {
            Ok(all) => {
                // With its coefficient, it is more often an integer.
                let value = SummandValue::Recurrent(Unrolled::new(all), expr, coefficient);
                return Ok(Summand { coefficient: 1, value });
            }
            Err(Declined::Costly) => return Err(Declined::Costly),
            Err(Declined::Unfit) if is_stepped => SummandValue::Stepped(product, Term::ZERO),
            Err(Declined::Unfit) => SummandValue::Short(compiler.integer(&expr).or_unfit()?),
        };
        Ok(Summand { coefficient, value })
    };
    let summands: Vec<_> = products.into_iter().map(summand).collect::<Result<_>>()?;
    let values = || summands.iter().map(|summand| &summand.value);
    let method = if values().any(|value| matches!(value, SummandValue::Recurrent(..))) {
        "a recurrence that is derived from the formula, in decimal limbs"
    } else {
        values().any(|value| matches!(value, SummandValue::Stepped(..))).or_unfit()?;
        "hypergeometric terms, each from the last by its ratio, in decimal limbs"
    };
    let kernel = ClosedForm::new(task, applies, summands, divisor.small().or_unfit()?);
    Ok(Plan::in_order(method, kernel.or_unfit()?))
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
            "a(n) = (3^n - 2)^3*(n! + (-1)^n)",
            "a(n) = f(n)*f(2*n + 1), where f(m) = m! + 2^m",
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
