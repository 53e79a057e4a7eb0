//! Infinite products of factors (1 +- x^(a*k + b))^e(k), and eta quotients, as Euler transforms.
//!
//! # Complexity
//! A product of a few eta functions is multiplied and divided by Euler's pentagonal series: O(sqrt n)
//! additions a term. Any other takes the n products of n*a(n) = Sum s(k)*a(n-k).

mod columns;
mod dense;
mod factors;
mod sparse;

use arith::num::{Budget, Decimal, Ratio, Term};
use terms::sequence::Batch;

use self::dense::Dense;
use self::factors::Factors;
use self::sparse::Stage;
use crate::plan::{Kernel, Pass, Plan, Task};
use crate::statement::{Expr, Statement};

/// Powers of x stay below this, so that their products fit in an `i64`.
const POWER_LIMIT: i64 = 1 << 26;

/// `first` is the power of x whose coefficient is the first term.
pub(super) fn plan(task: Task<'_>, series: &Expr, first: &Ratio) -> Option<Plan> {
    let Factors { families, frame, lead } = Factors::of(task.statement, task.budget, series)?;
    let wanted = (first - &lead).small()?;
    if wanted.unsigned_abs() >= POWER_LIMIT as u64 || families.is_empty() {
        return None;
    }
    let (description, method) = match sparse::stages(&families) {
        Some(stages) => (
            "an eta quotient, by the pentagonal recurrence in decimal limbs",
            Method::Sparse(stages),
        ),
        None => (
            "an Euler transform, in decimal limbs",
            Method::Dense(Box::new(Dense::new(families, frame))),
        ),
    };
    let kernel =
        Euler { method, computed: 0, wanted, budget: task.budget.clone(), sums: Vec::new() };
    Some(Plan::in_order(description, kernel))
}

/// The scales and exponents of an endless product that is made of eta functions. Its variable has slot 0.
pub(super) fn etas(
    statement: &Statement,
    budget: &Budget,
    product: &Expr,
) -> Option<Vec<(usize, i64)>> {
    let factors = Factors::of(statement, budget, product).filter(|it| it.lead.is_zero())?;
    sparse::etas(&factors.families)
}

enum Method {
    Sparse(Vec<Stage>),
    Dense(Box<Dense>),
}

struct Euler {
    method: Method,
    /// How many coefficients of the product, without its leading power of x, have been computed.
    computed: i64,
    /// The power of the next term in that product.
    wanted: i64,
    budget: Budget,
    /// Room for the limbs of one term, before their carries.
    sums: Vec<i128>,
}

impl Euler {
    fn next(&mut self) -> Option<Decimal> {
        let mut term = Decimal::default();
        while self.computed <= self.wanted {
            let bytes = match &mut self.method {
                Method::Sparse(stages) => {
                    // The series 1 goes through each stage in turn.
                    term = Decimal::from(i128::from(self.computed == 0));
                    for stage in stages.iter_mut() {
                        term = stage.next(&term, &mut self.sums);
                    }
                    stages.iter().map(|stage| stage.kept.bytes()).sum()
                }
                Method::Dense(dense) => {
                    term = dense.next(&mut self.sums)?;
                    dense.kept.bytes()
                }
            };
            self.budget.hold("the series", 1, bytes).and_then(|()| self.budget.check()).ok()?;
            self.computed += 1;
        }
        self.wanted += 1;
        Some(term)
    }
}

impl Kernel for Euler {
    fn seek(&mut self, position: u64) -> Option<u64> {
        self.wanted =
            self.wanted.checked_add_unsigned(position).filter(|&wanted| wanted < POWER_LIMIT)?;
        Some(position)
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<(), Pass> {
        while batch.has_room() {
            batch.push(&Term::from_decimal(self.next().ok_or(Pass)?)).map_err(|_| Pass)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use terms::sequence::Paths;

    use crate::plan::testing::{assert_gives_all, assert_none_has_plan, formula, passes, terms};

    const SPARSE: &str = "an eta quotient";
    const DENSE: &str = "an Euler transform";

    #[test]
    fn an_eta_quotient_takes_the_pentagonal_recurrence() {
        for text in [
            "G.f.: Product_{k>=1} 1/(1 - x^k)",
            "G.f.: x*Product_{k>=1} (1 - x^k)^24",
            "G.f.: Product_{k>=0} (1 + x^(3*k + 3))^2",
            "Expansion of eta(q^2)^2/eta(q)^4",
        ] {
            // Past the first block of 64 terms.
            assert_gives_all(text, SPARSE, 0..70);
        }
    }

    #[test]
    fn any_other_product_of_binomials_is_an_euler_transform() {
        for product in [
            "Product_{k>=1} 1/(1 - x^k)^k",
            "x^3*Product_{k>=0} (1 + x^(5*k + 2))/(1 - x^(2*k + 1))",
            "Product_{k>=2} 1/(1 - x^k)",
            "Product_{k>=1} (1 - x^k)^60",
        ] {
            assert_gives_all(&format!("G.f.: {product}"), DENSE, 0..40);
            assert_gives_all(&format!("G.f.: {product}"), DENSE, 35..40);
        }
    }

    /// Euler's theorem, far enough for terms of several limbs.
    #[test]
    fn partitions_into_distinct_parts_are_as_many_as_those_into_odd_parts() {
        let [distinct, odd] = ["(1 + x^k)", "1/(1 - x^(2*k - 1))"]
            .map(|it| terms(&formula(&format!("G.f.: Product_{{k>=1}} {it}")), 900, Paths::Fast));
        assert_eq!((distinct.len(), distinct), (900, odd));
    }

    #[test]
    fn it_passes_before_an_exponent_that_has_no_value() {
        let passed = passes("G.f.: Product_{k>=1} (1 - x^k)^floor(9/(20 - k))", DENSE, 0..30);
        assert!(matches!(passed[..], [..=20]), "{passed:?}");
    }

    #[test]
    fn it_leaves_other_factors() {
        let near_misses = [
            "G.f.: Product_{k>=1} 1/(1 - x^(k^2))",
            "G.f.: Product_{k>=1} (1 - 2*x^k)",
            "G.f.: Product_{k>=1} (1 + x^k + x^(2*k))",
            "G.f.: Product_{k>=1, k is odd} (1 + x^k)",
            "G.f.: -1 + Product_{k>=1} 1/(1 - x^k)",
        ];
        assert_none_has_plan(&near_misses, SPARSE);
        assert_none_has_plan(&near_misses, DENSE);
    }
}
