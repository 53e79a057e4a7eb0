//! Puts one node in place of a common loop over a list, so that no tree is walked in its rounds. This
//! comes last, since the other steps would not see through such a node.

use std::cmp::Ordering;
use std::mem::replace;

use super::simplify::TRUE;
use crate::plan::machine::{IntExpr, Loop, Members, Part, PartMut, PartRef, Test, pair};
use crate::statement::Fold;

pub fn tighten(part: PartMut<'_>) {
    let Part::Expr(expr) = part else { return part.children().into_iter().for_each(tighten) };
    PartMut::Expr(expr).children().into_iter().for_each(tighten);
    *expr = match replace(expr, IntExpr::Pass) {
        IntExpr::Let(slot, parts) if parts[1] == IntExpr::Variable(slot) => parts[0].clone(),
        IntExpr::Fold(fold, each, body) => of_members(fold, &each, &body)
            .or_else(|| count(fold, &each, &body))
            .unwrap_or(IntExpr::Fold(fold, each, body)),
        other => other,
    };
}

/// `sum(L)` and the like.
fn of_members(fold: Fold, each: &Loop, body: &IntExpr) -> Option<IntExpr> {
    let Members::List { list, .. } = &each.members else { return None };
    let function: fn(&[i64], i64) -> Option<i64> = match fold {
        _ if each.filter != TRUE || *body != IntExpr::Variable(each.slot) => return None,
        Fold::Sum => |list, _| list.iter().try_fold(0i64, |total, &it| total.checked_add(it)),
        Fold::Product => |list, _| list.iter().try_fold(1i64, |total, &it| total.checked_mul(it)),
        Fold::Min => |list, _| list.iter().min().copied(),
        Fold::Max => |list, _| list.iter().max().copied(),
        Fold::Gcd | Fold::Lcm => return None,
    };
    // The loop may yet give a total of 128 bits.
    let looped = IntExpr::Fold(fold, each.clone().into(), body.clone().into());
    let tight =
        IntExpr::Releasing(IntExpr::OfList(function, pair(list.clone(), IntExpr::ZERO)).into());
    Some(IntExpr::OrElse(pair(tight, looped)))
}

/// The number of places i in a range at which `L[i]` compares in some way to a value without i.
fn count(fold: Fold, each: &Loop, body: &IntExpr) -> Option<IntExpr> {
    let (Members::Range(first, Some(last), 1), Test::Compare(ordering, sides)) =
        (&each.members, &each.filter)
    else {
        return None;
    };
    let is_fixed = |expr: &IntExpr| PartRef::Expr(expr).reads() >> each.slot == 0;
    let counted = |ordering: Ordering, member: &IntExpr, value: &IntExpr| {
        let IntExpr::Member(parts) = member else { return None };
        let [list @ IntExpr::Variable(_), IntExpr::Variable(place)] = &**parts else { return None };
        let parts = || Box::new([list, first, last, value].map(IntExpr::clone));
        (*place == each.slot && is_fixed(value)).then(|| IntExpr::Count(ordering, parts()))
    };
    (fold == Fold::Sum && *body == IntExpr::ONE).then_some(())?;
    counted(*ordering, &sides[0], &sides[1])
        .or_else(|| counted(ordering.reverse(), &sides[1], &sides[0]))
}
