//! The fast paths. A plan recognizes one class of statements, and gives a kernel for their terms.
//!
//! A kernel gives only the terms that it is sure of. At anything else (an overflow, a zero, a
//! fraction, a pole) it passes, and the plain interpreter gives that term or its error. So a
//! kernel has no errors of its own, and a plan that gives up costs speed, never a term.

// The plans.
mod closed_form;
mod holonomic;
mod linear;
mod machine;
mod pascal;
mod series;

// What speeds up a part of a statement that has no plan.
mod counting;
mod enumeration;
mod presieve;
mod shortcuts;

// What several plans share.
mod batch_clock;
mod derivation;
pub mod derived;
mod guard;
mod hypergeometric;
mod normal;
mod place;
mod symbolic;
#[cfg(test)]
pub mod testing;

use std::sync::Arc;

use arith::num::{Budget, Int};
use terms::sequence::{Batch, Settings, Shape};

pub use self::batch_clock::BatchClock;
pub use self::machine::{Predicate, WordForm};
pub use self::normal::polynomial_at;
pub use self::presieve::Presieve;
pub use self::shortcuts::{Shortcuts, has_ratio_sum};
use crate::eval::Memory;
use crate::statement::{Kind, Statement};

/// Kernels keep their indices below this, so that adding a step to one cannot overflow.
const INDEX_LIMIT: i64 = 1 << 62;

/// Computes terms in order. A position counts the terms before it, whatever the offset.
pub trait Kernel: Send {
    /// Moves to this position, or as near before it as it can, and returns where it is. `None` if
    /// the interpreter is the better way there.
    fn seek(&mut self, position: u64) -> Option<u64>;

    /// Appends terms until the batch is full, or until it comes to one that it is not sure of.
    fn fill(&mut self, batch: &mut Batch) -> Result<(), Pass>;

    /// Takes the interpreter's value of the term that it passed on, and moves past that term.
    /// `None` if it cannot go on, which leaves all further terms to the interpreter.
    fn learn(&mut self, _term: &Int) -> Option<()> {
        None
    }

    /// Whether it passes on every term that outgrows 128 bits.
    fn gives_only_words(&self) -> bool {
        false
    }

    /// Skips this many terms, if it has a quicker way than to compute them.
    fn leap(&mut self, _distance: u64) -> Option<()> {
        None
    }
}

/// The next term is left to the interpreter.
///
/// A kernel turns every failure into this, and none is lost by that: the interpreter computes the
/// term afresh, and first asks the context whether the work has been cancelled.
pub struct Pass;

pub struct Plan {
    pub kernel: Box<dyn Kernel>,
    /// How `show` describes it.
    pub method: &'static str,
    /// Whether a term can be had without the earlier ones, at about the same cost.
    pub is_independent: bool,
}

impl Plan {
    /// For a kernel that computes each term from earlier ones.
    fn in_order(method: &'static str, kernel: impl Kernel + 'static) -> Self {
        Self { kernel: Box::new(kernel), method, is_independent: false }
    }
}

/// What a plan is asked for.
#[derive(Clone, Copy)]
struct Task<'a> {
    /// In its normal form.
    statement: &'a Arc<Statement>,
    shape: &'a Shape,
    budget: &'a Budget,
    /// The position of the first term that is wanted.
    start: u64,
}

impl Task<'_> {
    /// For a kernel that leaves parts of the statement to an interpreter of its own.
    fn memory(self) -> Memory {
        let settings = Settings { budget: self.budget.clone(), ..Settings::default() };
        let mut memory = Memory::new(self.statement, settings);
        memory.new_shortcut = Some(|| Box::new(Shortcuts::default()));
        memory
    }
}

/// The plan of the first class that the statement is in, if it is in any.
pub fn plan(
    statement: &Arc<Statement>,
    shape: &Shape,
    budget: &Budget,
    start: u64,
) -> Option<Plan> {
    let statement = &Arc::new(normal::normal_form(statement, budget));
    let task = Task { statement, shape, budget, start };
    match &statement.kind {
        &(Kind::Terms(main)
        | Kind::Triangle { cell: main, .. }
        | Kind::Array { cell: main, .. }) => linear::plan(task, main)
            .or_else(|| pascal::plan(task, main))
            .or_else(|| derivation::plan(task, closed_form::plan, || machine::plan(task, main))),
        Kind::Greedy(greedy) => machine::plan_greedy(task, greedy),
        Kind::Series(expansion) => {
            derivation::plan(task, holonomic::plan, || series::plan(task, expansion))
        }
        Kind::Set { .. }
        | Kind::Forms(_)
        | Kind::Rows { .. }
        | Kind::Digits { .. }
        | Kind::Constant { .. } => None,
    }
}
