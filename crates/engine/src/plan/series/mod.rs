//! The plans for a series that no recurrence of fixed order gives.

mod coefficients;
mod conveyor;
mod etas;
mod kernel;
mod read;
#[cfg(test)]
mod tests;

use arith::num::Ratio;

pub(super) use self::coefficients::Coefficients;
use super::{Plan, Task};
use crate::statement::{Expansion, Scaling};

pub(super) fn plan(task: Task<'_>, expansion: &Expansion) -> Option<Plan> {
    // Only the interpreter checks that several forms of one series agree.
    let [series] = &expansion.values[..] else { return None };
    let first = expansion.power(task.statement.offset);
    let is_plain = expansion.scaling == Scaling::Ordinary && expansion.step == Ratio::ONE;
    is_plain
        .then(|| etas::plan(task, series, &first))
        .flatten()
        .or_else(|| Some(kernel::plan(task, expansion)))
}
