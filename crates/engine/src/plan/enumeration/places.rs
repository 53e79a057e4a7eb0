//! The places at which a tree reads the member.

use super::simplify::substitute;
use crate::plan::machine::{IntExpr, Members, Part, PartMut, PartRef, pair};
use crate::statement::Fold;

/// Takes the letter out of each sum over the places before the `counter` that reads nothing else of a place.
pub fn blank_earlier_letters(part: PartMut<'_>, member: usize, counter: usize) {
    let before = IntExpr::Variable(counter).plus(IntExpr::ONE, true);
    let earlier = Members::Range(IntExpr::ONE, Some(before), 1);
    let within = |part: PartMut<'_>| {
        part.children().into_iter().for_each(|it| blank_earlier_letters(it, member, counter));
    };
    let Part::Expr(expr) = part else { return within(part) };
    match &*expr {
        IntExpr::Let(slot, _) if *slot <= counter => {}
        IntExpr::Fold(Fold::Sum, each, _) if each.slot > counter && each.members == earlier => {
            let (place, mut blank) = (IntExpr::Variable(each.slot), expr.clone());
            let letter = IntExpr::Member(pair(IntExpr::Variable(member), place.clone()));
            substitute(Part::Expr(&mut blank), &letter, &IntExpr::ZERO);
            let is_in_the_way = |it: &IntExpr| *it == place || matches!(it, IntExpr::Let(..));
            if !PartRef::Expr(&blank).exprs().any(is_in_the_way) {
                *expr = blank;
            }
        }
        _ => within(Part::Expr(expr)),
    }
}

/// The places at which the member is read, if nothing else is done with it and they depend on no
/// variable but the `counter`.
pub fn places_read(
    part: PartRef<'_>,
    member: usize,
    counter: Option<usize>,
) -> Option<Vec<&IntExpr>> {
    let within = |parts: Vec<_>, counter| {
        let places = parts.into_iter().map(|part| places_read(part, member, counter));
        Some(places.collect::<Option<Vec<_>>>()?.concat())
    };
    match part {
        Part::Expr(IntExpr::Member(parts)) if parts[0] == IntExpr::Variable(member) => {
            let place: PartRef<'_> = Part::Expr(&parts[1]);
            let is_plain =
                place.exprs().all(|it| !matches!(it, IntExpr::Tally(..) | IntExpr::Search(..)));
            let others = place.reads() & !counter.map_or(0, |slot| 1 << slot);
            (is_plain && others == 0).then(|| vec![&parts[1]])
        }
        Part::Expr(IntExpr::Variable(slot)) if *slot == member => None,
        // From here on, the counter's slot has other values.
        Part::Expr(IntExpr::Let(slot, parts)) if Some(*slot) <= counter => Some(
            [
                within(vec![Part::Expr(&parts[0])], counter)?,
                within(vec![Part::Expr(&parts[1])], None)?,
            ]
            .concat(),
        ),
        _ => within(part.children(), counter),
    }
}
