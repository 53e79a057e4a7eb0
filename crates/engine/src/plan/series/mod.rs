//! The plans for a series that no recurrence of fixed order gives.

mod egf;
mod euler;

use super::{Plan, Task};
use crate::statement::{Expansion, Scaling};

pub(super) fn plan(task: Task<'_>, expansion: &Expansion) -> Option<Plan> {
    // Only the interpreter checks that several forms of one series agree.
    let [series] = &expansion.values[..] else { return None };
    let (step, first) = (expansion.step.small()?, expansion.power(task.statement.offset));
    match expansion.scaling {
        Scaling::Ordinary if step == 1 => euler::plan(task, series, &first),
        Scaling::Ordinary => None,
        Scaling::Exponential => {
            egf::plan(task, series, first.small()?.try_into().ok()?, step.try_into().ok()?)
        }
    }
}
