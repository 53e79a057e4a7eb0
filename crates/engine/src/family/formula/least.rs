//! Recognizes "a(n) is the least k such that ...". The candidate that such a search has reached
//! measures the progress of the whole run, and a later run can go on from it.

use std::cmp::Ordering;

use crate::statement::{Condition, Expr, Kind, Node, Statement, Subtree};

/// Whether each term is given outright, or is the least number that passes a test.
pub(super) fn is_search(statement: &Statement) -> bool {
    let Kind::Terms(main) = statement.kind else {
        return matches!(statement.kind, Kind::Greedy(_));
    };
    let rules = statement.functions[main].rules();
    let values = || rules.iter().flat_map(|rule| &rule.values);
    // The interpreter makes a deeply recursive call first, outside the search for the term. A search
    // within that call would then report its progress as the run's.
    let mut functions = statement.functions.iter().enumerate();
    functions.all(|(id, function)| id == main || !function.is_recursive)
        && values().any(is_least)
        && values().all(|value| is_least(value) || value.literal().is_some())
        && rules.iter().flat_map(|rule| &rule.guard).all(has_only_comparisons)
}

fn is_least(value: &Expr) -> bool {
    let Node::Search { toward: Ordering::Less, otherwise, .. } = &value.node else { return false };
    otherwise.iter().all(|value| value.literal().is_some())
}

/// A guard that only compares variables and numbers has no search in it to be taken for the term's.
fn has_only_comparisons(guard: &Condition) -> bool {
    use Condition::{All, Compare, Not};
    Subtree::Condition(guard).walk().all(|part| {
        matches!(
            part,
            Subtree::Condition(Compare(..) | Not(_) | All(_))
                | Subtree::Expr(Expr { node: Node::Number(_) | Node::Variable(_), .. })
        )
    })
}
