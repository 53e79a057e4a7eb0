//! The value of a simple expression in small integers, for what can be settled by trying.

use super::{Expression, Factor, Link, Relation, Sign};
use crate::notation::with_stack;

impl Expression {
    /// With these values of its variables. A truth value is 0 or 1. `None` if it is not so simple.
    pub fn value_at(&self, point: &[(&str, i64)]) -> Option<i64> {
        with_stack(|| match self {
            Self::Number(value) => value.small(),
            Self::Name(name) => point.iter().find(|(known, _)| known == name).map(|it| it.1),
            Self::Sum(terms) => terms.iter().try_fold(0i64, |sum, (sign, term)| match sign {
                Sign::Plus => sum.checked_add(term.value_at(point)?),
                Sign::Minus => sum.checked_sub(term.value_at(point)?),
            }),
            Self::Product(factors) => {
                factors.iter().try_fold(1i64, |product, (role, factor)| match role {
                    Factor::Times => product.checked_mul(factor.value_at(point)?),
                    Factor::Remainder => product.checked_rem_euclid(factor.value_at(point)?),
                    Factor::Over => None,
                })
            }
            Self::Power(pair) => {
                pair[0].value_at(point)?.checked_pow(pair[1].value_at(point)?.try_into().ok()?)
            }
            Self::Compare(relation, sides) => {
                let order = sides[0].value_at(point)?.cmp(&sides[1].value_at(point)?);
                Some(i64::from(match relation {
                    Relation::Less => order.is_lt(),
                    Relation::AtMost => order.is_le(),
                    Relation::Equal => order.is_eq(),
                    Relation::Unequal => order.is_ne(),
                    Relation::AtLeast => order.is_ge(),
                    Relation::Greater => order.is_gt(),
                }))
            }
            Self::Not(claim) => Some(i64::from(claim.value_at(point)? == 0)),
            Self::Logic(link, claims) => {
                let truths =
                    claims.iter().map(|claim| Some(i64::from(claim.value_at(point)? != 0)));
                let truths = truths.collect::<Option<Vec<_>>>()?.into_iter();
                if *link == Link::And { truths.min() } else { truths.max() }
            }
            _ => None,
        })
    }
}
