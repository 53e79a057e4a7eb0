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
use super::{Kernel, Pass, Plan, Task};
use crate::statement::Expr;

/// Powers of x stay below this, so that their products fit in a word.
const FURTHEST: i64 = 1 << 26;

pub(super) fn plan(task: Task<'_>, series: &Expr, first: &Ratio) -> Option<Plan> {
    let Factors { families, frame, lead } = Factors::of(task, series)?;
    let wanted = (first - &lead).word()?;
    if wanted.unsigned_abs() >= FURTHEST as u64 || families.is_empty() {
        return None;
    }
    let (method, way) = match sparse::stages(&families) {
        Some(stages) => {
            ("an eta quotient, by the pentagonal recurrence in decimal limbs", Way::Sparse(stages))
        }
        None => (
            "an Euler transform, in decimal limbs",
            Way::Dense(Box::new(Dense::new(families, frame))),
        ),
    };
    let kernel = Euler { way, computed: 0, wanted, budget: task.budget.clone(), sums: Vec::new() };
    Some(Plan::in_order(method, kernel))
}

enum Way {
    Sparse(Vec<Stage>),
    Dense(Box<Dense>),
}

struct Euler {
    way: Way,
    computed: i64,
    /// The power of the next term.
    wanted: i64,
    budget: Budget,
    /// Room for the limbs of one term, before their carries.
    sums: Vec<i128>,
}

impl Euler {
    fn next(&mut self) -> Option<Decimal> {
        let mut term = Decimal::default();
        while self.computed <= self.wanted {
            let bytes = match &mut self.way {
                Way::Sparse(stages) => {
                    // The series 1 goes through each stage in turn.
                    term = Decimal::from(i128::from(self.computed == 0));
                    for stage in stages.iter_mut() {
                        term = stage.next(&term, &mut self.sums);
                    }
                    stages.iter().map(|stage| stage.kept.bytes()).sum()
                }
                Way::Dense(dense) => {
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
            self.wanted.checked_add_unsigned(position).filter(|&wanted| wanted < FURTHEST)?;
        Some(position)
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<(), Pass> {
        while batch.has_room() {
            batch.push(&Term::from_decimal(self.next().ok_or(Pass)?)).map_err(|_| Pass)?;
        }
        Ok(())
    }
}
