//! An object that has no largest part is not one "whose largest part is odd".

use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Quantifier, Relation};

/// The claim, with what it needs of the pieces that it picks.
pub fn guarded(claim: Claim) -> Claim {
    Claim::all(Vec::from_iter(claim.conjuncts().into_iter().map(guarded_part)))
}

/// The denial of a claim, which holds too where a piece that the claim picks is not there.
pub fn lacking_if(is_denied: bool, claim: Claim) -> Claim {
    if is_denied { guarded(claim).denied() } else { claim }
}

fn guarded_part(claim: &Claim) -> Claim {
    // Each alternative needs only its own pieces.
    match claim.kind() {
        ClaimKind::Or(all) => {
            return Claim::of(ClaimKind::Or(all.iter().cloned().map(guarded).collect()));
        }
        ClaimKind::Not(denied) if matches!(denied.kind(), ClaimKind::And(_) | ClaimKind::Or(_)) => {
            return guarded(denied.clone()).denied();
        }
        _ => {}
    }
    let is_empty = |list: &Expr| {
        Expr::call("length", [list.clone()]).related(Relation::Equal, Expr::number(0, list.span))
    };
    if let Some(list) = bounded_list(claim).or_else(|| list_of_every(claim)) {
        return Claim::of(ClaimKind::Or(vec![is_empty(list), claim.clone()]));
    }
    let whole = Expr::of(ExprKind::Iverson(claim.clone()));
    let guards = guards_of(claim.exprs(), &whole.free_names());
    let is_one_guard = guards.len() == 1;
    let guarded = Claim::all([guards, vec![claim.clone()]].concat());
    match picked_from(claim).filter(|_| is_one_guard) {
        Some(list) => {
            let zero =
                |part: &Expr| (list_of_end(part) == Some(list)).then(|| Expr::number(0, part.span));
            let of_nothing = Claim::all([is_empty(list), claim.rewritten(&mut |part| zero(part))]);
            Claim::of(ClaimKind::Or(vec![of_nothing, guarded]))
        }
        None => guarded,
    }
}

/// The L of `max(L)`, `min(L)`, `first(L)` or `last(L)`.
fn list_of_end(value: &Expr) -> Option<&Expr> {
    value.argument().filter(|_| matches!(value.callee(), Some("max" | "min" | "first" | "last")))
}

/// The L of `max(L) = n` or `count(L, max(L)) > 1`. There the OEIS takes 0 for the piece of an empty L.
fn picked_from(claim: &Claim) -> Option<&Expr> {
    let ClaimKind::Relation { left, relation, right } = claim.kind() else { return None };
    if let (Some("count"), [_, part]) = (left.callee(), left.arguments()) {
        return list_of_end(part);
    }
    let list = list_of_end(left).filter(|_| *relation == Relation::Equal)?;
    let is_index =
        right.literal().is_none() && list.free_names().iter().all(|it| !right.mentions(it));
    is_index.then_some(list)
}

/// The L of `max(L) <= 5` or `min(L) > 1`. Such a bound is on every piece, so it holds if there is none.
fn bounded_list(claim: &Claim) -> Option<&Expr> {
    let ClaimKind::Relation { left, relation, right } = claim.kind() else { return None };
    let is_bound = matches!(
        (left.callee()?, relation),
        ("max", Relation::Less | Relation::AtMost) | ("min", Relation::Greater | Relation::AtLeast)
    );
    let list = left.argument().filter(|_| is_bound)?;
    (!right.exprs().any(|part| part == list)).then_some(list)
}

/// The L of "x divides max(L) for every x in L", which holds if there is no x.
fn list_of_every(claim: &Claim) -> Option<&Expr> {
    let ClaimKind::Quantified { quantifier: Quantifier::Every, ranges, claim } = claim.kind()
    else {
        return None;
    };
    let (_, list) = ranges.0.first()?.sides(Relation::In)?;
    let needs = guards_of(claim.exprs(), &list.free_names());
    (needs == [Expr::call("length", [list.clone()]).at_least(1)]).then_some(list)
}

/// What these expressions need, as far as that can be said with the `names`. Inner ones come first.
pub fn guards_of<'a>(parts: impl Iterator<Item = &'a Expr>, names: &[&str]) -> Vec<Claim> {
    let mut guards = Vec::new();
    for part in parts {
        let length = |list: &Expr| Expr::call("length", [list.clone()]);
        let guard = match (part.kind(), part.callee(), part.argument()) {
            (_, Some("max" | "min" | "first" | "last" | "mean" | "median"), Some(list)) => {
                length(list).at_least(1)
            }
            (ExprKind::Member { list, place }, ..) => {
                let list =
                    list.argument().filter(|_| list.callee() == Some("sort")).unwrap_or(list);
                match place.literal() {
                    Some(_) => length(list).related(Relation::AtLeast, place.clone()),
                    None => Claim::all([
                        place.clone().at_least(1),
                        place.clone().related(Relation::AtMost, length(list)),
                    ]),
                }
            }
            _ => continue,
        };
        if part.free_names().iter().all(|name| names.contains(name)) && !guards.contains(&guard) {
            guards.insert(0, guard);
        }
    }
    guards
}
