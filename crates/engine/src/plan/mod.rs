//! Proves a statement to be in a class, and hands it to that class's kernel.
//!
//! A kernel gives only the terms that it is sure of. On anything else (an overflow, a zero, a
//! fraction, a pole) it passes, and the plain interpreter gives that term or its error. So a
//! kernel has no errors of its own.

mod affine;
mod algebraic;
mod closed;
mod egf;
mod euler;
mod hypergeometric;
mod linear;
mod machine;
mod pascal;
mod place;
mod presieve;
mod quotient;
mod shortcuts;
mod sums;
mod totals;

use std::sync::Arc;

pub use machine::Predicate;
pub use presieve::Presieve;
pub use shortcuts::Shortcuts;
pub use sums::has_ratio_sum;

use crate::statement::{Kind, Scaling, Statement};
use arith::num::{Budget, Int};
use terms::sequence::{Batch, Shape};

/// Kernels keep their indices below this, so that stepping on cannot overflow a word.
const INDEX_LIMIT: i64 = 1 << 62;

pub trait Kernel: Send {
    /// Moves to this position, or as near before it as it can; `None` if the interpreter is the
    /// better way there.
    fn seek(&mut self, position: u64) -> Option<u64>;

    /// Appends terms until the batch is full, or returns why it stopped short.
    fn fill(&mut self, batch: &mut Batch) -> Result<(), Pass>;

    /// Takes note of the term that it passed on, and moves past it.
    fn learn(&mut self, _term: &Int) -> Option<()> {
        None
    }

    /// Skips this many terms, if it has a quicker way than to compute them.
    fn leap(&mut self, _distance: u64) -> Option<()> {
        None
    }
}

/// The next term is left to the interpreter.
pub struct Pass;

pub struct Plan {
    pub kernel: Box<dyn Kernel>,
    pub method: &'static str,
    /// Whether a term can be had without the earlier ones, at about the same cost.
    pub is_independent: bool,
}

impl Plan {
    fn in_order(method: &'static str, kernel: impl Kernel + 'static) -> Self {
        Self { kernel: Box::new(kernel), method, is_independent: false }
    }
}

/// What a planner starts from.
#[derive(Clone, Copy)]
struct Task<'a> {
    statement: &'a Arc<Statement>,
    shape: &'a Shape,
    budget: &'a Budget,
    /// The position of the first term that is wanted.
    start: u64,
}

/// The first class that the statement is in, if any.
pub fn plan(
    statement: &Arc<Statement>,
    shape: &Shape,
    budget: &Budget,
    start: u64,
) -> Option<Plan> {
    let task = Task { statement, shape, budget, start };
    match &statement.kind {
        &(Kind::Terms(main)
        | Kind::Triangle { cell: main, .. }
        | Kind::Array { cell: main, .. }) => linear::plan(task, main)
            .or_else(|| pascal::plan(task, main))
            .or_else(|| closed::plan(task, main))
            .or_else(|| machine::plan(task, main)),
        Kind::Greedy(greedy) => machine::plan_greedy(task, greedy),
        Kind::Series(expansion) => {
            let [series] = &expansion.values[..] else { return None };
            let (step, first) = (expansion.step.word()?, expansion.power(statement.offset));
            match expansion.scaling {
                Scaling::Ordinary if step == 1 => first
                    .word()
                    .and_then(|first| quotient::plan(task, series, first))
                    .or_else(|| euler::plan(task, series, &first)),
                Scaling::Ordinary => None,
                Scaling::Exponential => {
                    egf::plan(task, series, first.word()?.try_into().ok()?, step as usize)
                }
            }
        }
        _ => None,
    }
}
