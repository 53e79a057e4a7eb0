//! Eta quotients, in decimal limbs: each eta function multiplies or divides by Euler's pentagonal series.
//!
//! # Complexity
//! O(sqrt n) additions a term, for each eta function.

mod columns;
mod factors;
mod stage;

use arith::num::{Budget, Decimal, Ratio, Term, ToIndex};
use terms::sequence::Batch;

pub(super) use self::factors::Factors;
use self::stage::Stage;
use crate::plan::{Kernel, Pass, Plan, Task};
use crate::statement::Expr;

/// Powers of x stay below this, so that their products fit in an `i64`.
const POWER_LIMIT: i64 = 1 << 26;

/// A quotient of more eta functions than this is left to the graph of series.
const MOST_ETAS: u64 = 48;

/// `first` is the power of x whose coefficient is the first term.
pub(super) fn plan(task: Task<'_>, series: &Expr, first: &Ratio) -> Option<Plan> {
    let Factors { exponents, lead } = Factors::of(series)?;
    let wanted = (first - &lead).small().filter(|it| it.unsigned_abs() < POWER_LIMIT as u64)?;
    let count: u64 = exponents.values().map(|times| u64::from(times.unsigned_abs())).sum();
    if !(1..=MOST_ETAS).contains(&count) {
        return None;
    }
    // Multiplying first keeps the numbers small for longer.
    let mut etas = Vec::from_iter(exponents);
    etas.sort_by_key(|&(_, times)| -times);
    let repeated = |(scale, times): (i64, i32)| {
        (0..times.abs()).map(move |_| Stage::new(scale.index(), times < 0))
    };
    let stages = etas.into_iter().flat_map(repeated).collect();
    Some(Plan::in_order(
        "an eta quotient, by the pentagonal recurrence in decimal limbs",
        Quotient { stages, computed: 0, wanted, budget: task.budget.clone(), sums: Vec::new() },
    ))
}

struct Quotient {
    stages: Vec<Stage>,
    /// How many coefficients of the product, without its leading power of x, have been computed.
    computed: i64,
    /// The power of the next term in that product.
    wanted: i64,
    budget: Budget,
    /// Room for the limbs of one term, before their carries.
    sums: Vec<i128>,
}

impl Quotient {
    fn next(&mut self) -> Option<Decimal> {
        let mut term = Decimal::default();
        while self.computed <= self.wanted {
            // The series 1 goes through each stage in turn.
            term = Decimal::from(i128::from(self.computed == 0));
            for stage in &mut self.stages {
                term = stage.next(&term, &mut self.sums);
            }
            let bytes = self.stages.iter().map(|stage| stage.kept.bytes()).sum();
            self.budget.hold("the series", 1, bytes).and_then(|()| self.budget.check()).ok()?;
            self.computed += 1;
        }
        self.wanted += 1;
        Some(term)
    }
}

impl Kernel for Quotient {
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

    use crate::plan::testing::{assert_gives_all, assert_none_has_plan, formula, terms};

    const METHOD: &str = "an eta quotient";

    #[test]
    fn an_eta_quotient_takes_the_pentagonal_recurrence() {
        for text in [
            "G.f.: Product_{k>=1} 1/(1 - x^k)",
            "G.f.: x*Product_{k>=1} (1 - x^k)^24",
            "G.f.: Product_{k>=0} (1 + x^(3*k + 3))^2",
            "G.f.: Product_{k>=1} (1 + x^(2*k - 1))/(1 - x^(6*k - 3))^2",
            "Expansion of eta(q^2)^2/eta(q)^4",
        ] {
            // Past the first block of 64 terms.
            assert_gives_all(text, METHOD, 0..70);
        }
    }

    /// Euler's theorem, far enough for terms of several limbs. The second product is no eta quotient
    /// as it is written, so it goes through the graph of series.
    #[test]
    fn partitions_into_distinct_parts_are_as_many_as_those_into_odd_parts() {
        let [distinct, odd] = ["(1 + x^k)", "1/((1 - x^(4*k - 1))*(1 - x^(4*k - 3)))"]
            .map(|it| terms(&formula(&format!("G.f.: Product_{{k>=1}} {it}")), 900, Paths::Fast));
        assert_eq!((distinct.len(), distinct), (900, odd));
    }

    #[test]
    fn it_leaves_other_factors() {
        let near_misses = [
            "G.f.: Product_{k>=1} 1/(1 - x^(k^2))",
            "G.f.: Product_{k>=1} (1 - 2*x^k)",
            "G.f.: Product_{k>=1} (1 + x^k + x^(2*k))",
            "G.f.: Product_{k>=1, k is odd} (1 + x^k)",
            "G.f.: Product_{k>=2} 1/(1 - x^k)",
            "G.f.: Product_{k>=1} 1/(1 - x^k)^k",
            "G.f.: -1 + Product_{k>=1} 1/(1 - x^k)",
        ];
        assert_none_has_plan(&near_misses, METHOD);
    }
}
