//! Numbers that a phrase needs and only the binder knows: where the statement and its sequences start.
//!
//! They are calls whose names have a space, so no statement can write or define them.

use arith::error::Span;

use super::ast::{Expr, ExprKind};

const FIRST_INDEX: &str = "first index";
const TERM_IN_LINE: &str = "term in line";
const AFTER_OFFSET: &str = "after offset";

pub(super) fn first_index(sequence: Expr) -> Expr {
    Expr::call(FIRST_INDEX, [sequence])
}

/// The term of `sequence` that is as far from its start as `index` is from the statement's.
pub fn term_in_line(sequence: Expr, index: Expr) -> Expr {
    Expr::call(TERM_IN_LINE, [sequence, index])
}

/// The statement's offset, plus `count`.
pub(super) fn after_offset(count: i64, span: Span) -> Expr {
    Expr::call(AFTER_OFFSET, [Expr::number(count, span)])
}

/// The sequence of a term that `term_in_line` made.
pub fn sequence_in_line(term: &Expr) -> Option<&str> {
    term.arguments().first().filter(|_| term.callee() == Some(TERM_IN_LINE))?.name()
}

/// What such a call stands for, given the statement's offset and that of each sequence.
pub fn settled(call: &Expr, offset: i64, offset_of: &dyn Fn(&str) -> Option<i64>) -> Option<Expr> {
    let number = |value: i64| Expr::number(value, call.span);
    Some(match (call.callee()?, call.arguments()) {
        (FIRST_INDEX, [sequence]) => number(offset_of(sequence.name()?)?),
        (AFTER_OFFSET, [count]) => number(offset.checked_add(count.literal()?.small()?)?),
        (TERM_IN_LINE, [sequence, index]) => {
            let name = sequence.name()?;
            let index = match offset_of(name)?.checked_sub(offset)? {
                0 => index.clone(),
                shift @ 1.. => Expr::sum([index.clone(), number(shift)]),
                shift => Expr::sum([index.clone(), number(shift.checked_neg()?).negative()]),
            };
            Expr::new(ExprKind::call(name, [index]), call.span)
        }
        _ => return None,
    })
}
