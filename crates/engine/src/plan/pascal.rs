//! Triangles of one binomial coefficient or Stirling number times constants and their powers, such
//! as 2^k*C(n+k,k). Pascal's rule and its like make them additive, and a sum is quicker than a ratio.
//! A cell whose parents are not both in the triangle is left to the interpreter.

use std::cmp::Ordering;

use super::guard::Guard;
use super::hypergeometric::{factors_of, small_slope};
use super::linear::{self, Case, Combination, Parent};
use super::machine::{Compiler, IntExpr, Test};
use super::{Plan, Task};
use crate::statement::{Builtin, Counting, Expr, FunctionId, Kind, Node, Operand, Pattern};

/// From a later position, stepping along one row by ratios beats adding up all the rows above.
const LATEST_BINOMIAL_START: u64 = 10_000;

/// Stirling numbers have no ratio to fall back on.
const LATEST_STIRLING_START: u64 = 500_000;

/// A counting function with f(top, bottom) = weight*f(top - 1, bottom) + f(top - 1, bottom - 1).
struct Counted {
    top: IntExpr,
    weight: IntExpr,
    /// Of the top and of the bottom.
    slopes: [Slopes; 2],
}

/// How much a value grows with n, and with k.
type Slopes = [i64; 2];

fn slopes(expr: &Expr) -> Option<Slopes> {
    Some([small_slope(expr, 0)?, small_slope(expr, 1)?])
}

pub(super) fn plan(task: Task<'_>, main: FunctionId) -> Option<Plan> {
    let (Kind::Triangle { .. }, [rule]) =
        (&task.statement.kind, task.statement.functions[main].rules())
    else {
        return None;
    };
    let ([value], [Pattern::Any(_), Pattern::Any(_)]) = (&rule.values[..], &rule.patterns[..])
    else {
        return None;
    };
    let mut compiler = Compiler::new(task.statement, None, 2);
    let (mut counted, mut powers) = (None, Vec::new());
    for Operand { is_inverse, expr } in factors_of(value) {
        match &expr.node {
            Node::Number(_) => {}
            _ if is_inverse => return None,
            Node::Power(parts) => {
                let IntExpr::Constant(base @ (..=-1 | 1..)) = compiler.integer(&parts[0])? else {
                    return None;
                };
                powers.push((base, slopes(&parts[1])?));
            }
            Node::Builtin(Builtin::Counting(function), arguments) if counted.is_none() => {
                counted = Some(Counted::of(*function, arguments, task.start, &mut compiler)?);
            }
            _ => return None,
        }
    }
    let counted = counted?;
    let parents = vec![
        counted.parent(0, counted.weight.clone(), &powers)?,
        counted.parent(1, IntExpr::ONE, &powers)?,
    ];
    let has_parents = Test::Compare(Ordering::Greater, Box::new([counted.top, IntExpr::ZERO]));
    let applies = Guard::new(Test::All(vec![compiler.applies(rule)?.0, has_parents]), task.shape);
    let case = Case { applies, solved: None, value: Some(Combination::sum(parents)) };
    linear::of_cases(task, vec![case], None)
}

impl Counted {
    fn of(
        function: Counting,
        arguments: &[Expr],
        start: u64,
        compiler: &mut Compiler<'_>,
    ) -> Option<Self> {
        let [top, bottom] = arguments else { return None };
        let slopes = [slopes(top)?, slopes(bottom)?];
        let (top, bottom) = (compiler.integer(top)?, compiler.integer(bottom)?);
        let weight = match (function, start) {
            (Counting::Binomial, ..=LATEST_BINOMIAL_START) => IntExpr::ONE,
            (Counting::Stirling1, ..=LATEST_STIRLING_START) => IntExpr::ONE.plus(top.clone(), true),
            (Counting::Stirling2, ..=LATEST_STIRLING_START) => bottom,
            _ => return None,
        };
        Some(Self { top, weight, slopes })
    }

    /// The earlier cell whose top is less by 1, and whose bottom is less by `drop`. Its coefficient
    /// also makes up for the change in the powers, each given as a base and the slopes of its exponent.
    fn parent(&self, drop: i64, weight: IntExpr, powers: &[(i64, Slopes)]) -> Option<Parent> {
        // The lags solve a*x + b*y = 1 and c*x + d*y = drop. They are integers if the determinant
        // is 1 or -1.
        let [[a, b], [c, d]] = self.slopes;
        let sign = Some(a * d - b * c).filter(|determinant| determinant.abs() == 1)?;
        let lags = [(d - b * drop) * sign, (a * drop - c) * sign];
        let factor = powers.iter().try_fold(1i64, |product, &(base, [per_n, per_k])| {
            let exponent = (per_n * lags[0] + per_k * lags[1]).try_into().ok()?;
            product.checked_mul(base.checked_pow(exponent)?)
        })?;
        (lags > [0, 0])
            .then(|| Parent { lags, coefficient: weight.times(IntExpr::Constant(factor)) })
    }
}

#[cfg(test)]
mod tests {
    use arith::num::Budget;

    use crate::plan::testing::{assert_none_has_plan, formula, passes};

    const METHOD: &str = "an additive triangle";

    #[test]
    fn it_gives_every_cell_but_those_on_the_edges() {
        for cell in [
            "binomial(n, k)",
            "3*(-2)^k*binomial(n + k, k)",
            "2^(n - k)*binomial(n, k)",
            "Stirling1(n + 1, k + 1)",
            "Stirling2(n, n - k)",
        ] {
            // Rows 0 to 29.
            let passed = passes(&format!("T(n,k) = {cell}, 0 <= k <= n"), METHOD, 0..465);
            let edges = (0..30).flat_map(|n| [n * (n + 1) / 2, n * (n + 3) / 2]);
            assert_eq!(passed, Vec::from_iter(edges.skip(1)), "{cell}");
        }
    }

    #[test]
    fn it_leaves_a_cell_whose_parents_are_not_earlier_cells() {
        let near_misses = [
            "T(n,k) = binomial(n + k, 2*k), 0 <= k <= n",
            "T(n,k) = binomial(n, k)^2, 0 <= k <= n",
            "T(n,k) = k*binomial(n, k), 0 <= k <= n",
            "T(n,k) = binomial(n, k)*Stirling2(n, k), 0 <= k <= n",
            "T(n,k) = 2^(k^2)*binomial(n, k), 0 <= k <= n",
            "T(n,k) = 0^k*binomial(n, k), 0 <= k <= n",
        ];
        assert_none_has_plan(&near_misses, METHOD);
    }

    #[test]
    fn a_run_that_starts_late_goes_by_ratios() {
        let pascal = formula("T(n,k) = binomial(n, k), 0 <= k <= n");
        let plan = pascal.plan(&Budget::default(), 1_000_000).unwrap();
        assert!(plan.method.contains("by its ratio"));
    }
}
