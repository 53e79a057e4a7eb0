//! Recurrences that are linear in earlier terms, with coefficients that fit in an `i64`: those with
//! constant or polynomial coefficients, and additive triangles. The sums are in decimal limbs.
//!
//! # Complexity
//! A pass over the digits for each coefficient; retains as many terms or rows as it looks back.

mod combination;
mod kernel;
#[cfg(test)]
mod tests;

use terms::sequence::Layout;

pub(super) use self::combination::{Combination, Parent};
use self::kernel::Recurrence;
use super::guard::Guard;
use super::machine::{Compiler, IntExpr};
use super::{Plan, Task};
use crate::statement::{FunctionId, Pattern, Rule};

/// One rule of the recurrence.
pub(super) struct Case {
    pub applies: Guard,
    /// The slot and the value of the variable that the rule's pattern solves for, as m in a(m+2).
    pub solved: Option<(usize, IntExpr)>,
    /// `None` for an initial value that is too long for a machine integer.
    pub value: Option<Combination>,
}

pub(super) fn plan(task: Task<'_>, main: FunctionId) -> Option<Plan> {
    let function = &task.statement.functions[main];
    if !function.is_recursive || matches!(task.shape.layout, Layout::Antidiagonals(_)) {
        return None;
    }
    let mut compiler = Compiler::new(task.statement, None, function.arity);
    let case = |rule: &Rule| {
        let [value] = &rule.values[..] else { return None };
        let (test, solved) = compiler.applies(rule)?;
        let combination = Combination::of(value, rule, main, &mut compiler);
        (combination.is_some() || value.uses.is_empty()).then(|| Case {
            applies: Guard::new(test, task.shape),
            solved,
            value: combination,
        })
    };
    let rules = function.rules();
    of_cases(task, rules.iter().map(case).collect::<Option<_>>()?, last_rule_from(rules))
}

/// The first case that applies gives the term. From `last_case_from` on, that is always the last.
pub(super) fn of_cases(
    task: Task<'_>,
    cases: Vec<Case>,
    last_case_from: Option<i64>,
) -> Option<Plan> {
    let method = match task.shape.has_rows() {
        true => "an additive triangle, in decimal limbs",
        false => "a linear recurrence, in decimal limbs",
    };
    Some(Plan::in_order(method, Recurrence::new(task, cases, last_case_from)?))
}

/// An n from which the last rule is sure to apply, if each other rule is for a single index.
fn last_rule_from(rules: &[Rule]) -> Option<i64> {
    let (general, initial) = rules.split_last()?;
    let index = |rule: &Rule| match &rule.patterns[..] {
        [Pattern::Equal(index)] => index.literal()?.small(),
        _ => None,
    };
    let bound = match (&general.guard, &general.patterns[..]) {
        (None, [_]) => 0,
        (Some(guard), [Pattern::Any(_)]) => guard.lower_bound()?.1,
        _ => return None,
    };
    initial.iter().try_fold(bound, |last, rule| Some(last.max(index(rule)?)))?.checked_add(1)
}
