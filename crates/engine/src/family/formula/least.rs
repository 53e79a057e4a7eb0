//! Recognises "a(n) is the least k such that ...". There, how far the search for k has got is how
//! far the run has, and a later run can go on from it.

use std::cmp::Ordering;

use crate::statement::{Body, Condition, Expr, Kind, Node, Statement};

/// Whether each term is given outright, or is the least number that passes a test.
pub(super) fn is_search(statement: &Statement) -> bool {
    let Kind::Terms(main) = statement.kind else {
        return matches!(statement.kind, Kind::Greedy(_));
    };
    let Body::Rules(rules) = &statement.functions[main].body else { return false };
    let values = || rules.iter().flat_map(|rule| &rule.values);
    // A deep call of another function is made outside the search, and would pass for it.
    let mut functions = statement.functions.iter().enumerate();
    functions.all(|(id, function)| id == main || !function.is_recursive)
        && values().any(is_least)
        && values().all(|value| is_least(value) || value.literal().is_some())
        && rules.iter().flat_map(|rule| &rule.guard).all(is_plain)
}

fn is_least(value: &Expr) -> bool {
    let Node::Search { toward: Ordering::Less, otherwise, .. } = &value.node else { return false };
    otherwise.iter().all(|value| value.literal().is_some())
}

/// Then it has no search of its own.
fn is_plain(guard: &Condition) -> bool {
    let is_atom = |side: &Expr| matches!(side.node, Node::Number(_) | Node::Variable(_));
    match guard {
        Condition::Compare(_, sides) => sides.iter().all(is_atom),
        Condition::Not(claim) => is_plain(claim),
        Condition::All(claims) => claims.iter().all(is_plain),
        _ => false,
    }
}
