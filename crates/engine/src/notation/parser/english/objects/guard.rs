//! An object that has no largest part is not one "whose largest part is odd".

use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Relation};

/// The claim, after the claims that each piece which it picks is there.
pub fn guarded(claim: Claim) -> Claim {
    let each = claim.conjuncts().into_iter().map(|part| match bounded_list(part) {
        Some(list) => {
            let is_empty = Expr::call("length", [list.clone()])
                .related(Relation::Equal, Expr::number(0, list.span));
            Claim::of(ClaimKind::Or(vec![is_empty, part.clone()]))
        }
        None => {
            let whole = Expr::of(ExprKind::Iverson(part.clone()));
            Claim::all([guards_of(part.exprs(), &whole.free_names()), vec![part.clone()]].concat())
        }
    });
    Claim::all(Vec::from_iter(each))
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
