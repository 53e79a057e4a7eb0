//! Numbers that a phrase needs and only the binder knows: where the statement and its sequences start.
//!
//! They are calls whose names have a space, so no statement can write or define them.

use arith::error::Span;
use terms::sequence::{Layout, Shape};

use super::ast::{Expr, ExprKind};
use super::is_oeis_id;

const FIRST_INDEX: &str = "first index";
const TERM_IN_LINE: &str = "term in line";
const PAST_ROW: &str = "past row";
const AFTER_OFFSET: &str = "after offset";
const COUNTED_FROM: &str = "counted from";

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

/// What `index` would be if the statement's offset were `first`.
pub(super) fn counted_from(first: i64, index: Expr) -> Expr {
    Expr::call(COUNTED_FROM, [Expr::number(first, index.span), index])
}

/// How far the column k lies past the end of row n, in a triangle. In an array it is 0.
pub(super) fn past_row(table: Expr, n: Expr, k: Expr) -> Expr {
    Expr::call(PAST_ROW, [table, n, k])
}

/// The sequence of a term that `term_in_line` made.
pub fn sequence_in_line(term: &Expr) -> Option<&str> {
    term.arguments().first().filter(|_| term.callee() == Some(TERM_IN_LINE))?.name()
}

/// Whether it numbers terms that have no indices of their own, such as those of a written list.
pub(super) fn is_counted_from_offset(formula: &Expr) -> bool {
    formula.calls(AFTER_OFFSET) || sequence_in_line(formula).is_some_and(|it| !is_oeis_id(it))
}

/// What such a call stands for, given the statement's offset and the shape of each sequence.
pub fn settled(call: &Expr, offset: i64, shape_of: &dyn Fn(&str) -> Option<Shape>) -> Option<Expr> {
    let offset_of = |name| Some(shape_of(name)?.offset);
    let number = |value: i64| Expr::number(value, call.span);
    let renumbered = |index: &Expr, first: i64| {
        Some(match first.checked_sub(offset)? {
            0 => index.clone(),
            shift @ 1.. => Expr::sum([index.clone(), number(shift)]),
            shift => Expr::sum([index.clone(), number(shift.checked_neg()?).negative()]),
        })
    };
    Some(match (call.callee()?, call.arguments()) {
        (FIRST_INDEX, [sequence]) => number(offset_of(sequence.name()?)?),
        (AFTER_OFFSET, [count]) => number(offset.checked_add(count.literal()?.small()?)?),
        (PAST_ROW, [table, n, k]) => match shape_of(table.name()?)? {
            Shape { layout: Layout::Triangle, .. } => Expr::sum([k.clone(), n.clone().negative()]),
            _ => number(0),
        },
        (TERM_IN_LINE, [sequence, index]) => {
            let name = sequence.name()?;
            Expr::new(ExprKind::call(name, [renumbered(index, offset_of(name)?)?]), call.span)
        }
        (COUNTED_FROM, [first, index]) => renumbered(index, first.literal()?.small()?)?,
        _ => return None,
    })
}
