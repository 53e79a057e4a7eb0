//! Exponential generating functions whose parts all have integer terms. A product is a binomial
//! convolution, a derivative is a shift, and each function is its differential equation. So there
//! are no fractions, and no term is computed twice.
//!
//! # Complexity
//! Up to n products for the n-th term of each product and quotient.

mod graph;
mod read;

use terms::sequence::Batch;

use self::graph::{Graph, PartId};
use crate::plan::{Kernel, Pass, Plan, Task};
use crate::statement::Expr;

/// A run that starts at this power or later is left to the interpreter.
const LATEST_START: usize = 1 << 20;

/// The terms are those of x^first, x^(first + step), and so on.
pub(super) fn plan(task: Task<'_>, series: &Expr, first: usize, step: usize) -> Option<Plan> {
    let mut graph = Graph::new(task.budget.clone());
    let whole = graph.read(series)?;
    Some(Plan::in_order(
        "binomial convolutions of integers, each function by its differential equation",
        Egf { graph, whole, power: first, step },
    ))
}

struct Egf {
    graph: Graph,
    whole: PartId,
    /// Of the next term.
    power: usize,
    step: usize,
}

impl Kernel for Egf {
    fn seek(&mut self, position: u64) -> Option<u64> {
        let distance = self.step.checked_mul(position.try_into().ok()?)?;
        self.power = self.power.checked_add(distance).filter(|&power| power < LATEST_START)?;
        Some(position)
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<(), Pass> {
        while batch.has_room() {
            let term = self.graph.term(self.whole, self.power).ok_or(Pass)?;
            batch.push_int(&term).map_err(|_| Pass)?;
            self.power = self.power.saturating_add(self.step);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::plan::testing::{assert_gives_all, assert_none_has_plan, passes};

    const METHOD: &str = "binomial convolutions";

    #[test]
    fn it_takes_each_function_that_has_a_differential_equation() {
        for series in [
            "exp(exp(x) - 1)",
            "exp(-x)/(1 - x)",
            "exp(x + x^2/2! + x^3/3!)",
            "-log(2 - exp(x))",
            "tan(x) + sec(x)",
            "sin(x)*cosh(2*x) - cos(sinh(x))",
            "tanh(x)*sech(x)^3",
            "1/sqrt(1 - 2*x)",
            "(1 - 3*x)^(-2/3)",
            "(1 + x)^20",
        ] {
            assert_gives_all(&format!("E.g.f.: {series}"), METHOD, 0..30);
        }
    }

    #[test]
    fn it_starts_at_any_term() {
        assert_gives_all("E.g.f.: 1/(2 - exp(x))", METHOD, 25..30);
    }

    #[test]
    fn it_leaves_a_function_at_a_point_where_its_value_is_no_integer() {
        let near_misses = [
            "E.g.f.: exp(exp(x))",
            "E.g.f.: log(2 + x)",
            "E.g.f.: sqrt(4 + x)",
            "E.g.f.: arctan(x)",
            "E.g.f.: (1 + x)^x",
            "G.f.: exp(x)",
        ];
        assert_none_has_plan(&near_misses, METHOD);
    }

    #[test]
    fn it_passes_where_a_part_has_a_fraction_or_a_divisor_starts_with_0() {
        assert_eq!(passes("E.g.f.: exp(x/2)^2", METHOD, 0..9), [1]);
        assert_eq!(passes("E.g.f.: (exp(x) - 1)/x", METHOD, 0..9), [0]);
    }
}
