//! Multiplies out an expression, so that no product has a sum of long terms as a factor.

use arith::num::Ratio;

use crate::plan::hypergeometric::may_grow;
use crate::statement::{Expr, Fold, Node, Operand};

const MOST_SUMMANDS: usize = 32;

/// Each takes a derivation of its own.
const MOST_SUMS: usize = 6;

/// How many sums and products may be nested in each other.
const DEEPEST_NESTING: usize = 8;

const HIGHEST_POWER: i64 = 12;

/// A constant times some factors, each with whether it is a divisor.
type Summand<'a> = (Ratio, Vec<(&'a Expr, bool)>);

/// A sum of constants times lists of factors.
pub type Products = Vec<(Ratio, Vec<Operand>)>;

/// With each `Sum` of several summands split into one for each. `None` if there is none.
pub fn with_sums_split(products: &Products) -> Option<Products> {
    let mut all = Vec::new();
    for (scale, factors) in products {
        let sum = factors.iter().enumerate().find_map(|(place, factor)| match &factor.expr.node {
            Node::Fold(Fold::Sum, domain, body) if !factor.is_inverse => {
                Some((place, domain, body))
            }
            _ => None,
        });
        let Some((place, domain, body)) = sum else {
            all.push((scale.clone(), factors.clone()));
            continue;
        };
        for (inner_scale, inner) in multiplied_out(body)? {
            let body = Box::new(Expr { node: Node::Product(inner), ..(**body).clone() });
            let mut factors = factors.clone();
            factors[place].expr.node = Node::Fold(Fold::Sum, domain.clone(), body);
            all.push((scale * &inner_scale, factors));
        }
    }
    (products.len() < all.len() && all.len() <= MOST_SUMS).then_some(all)
}

pub fn multiplied_out(expr: &Expr) -> Option<Products> {
    let operand = |(expr, is_inverse): (&Expr, bool)| Operand { is_inverse, expr: expr.clone() };
    let all = summands(expr, DEEPEST_NESTING)?.into_iter();
    Some(all.map(|(scale, factors)| (scale, factors.into_iter().map(operand).collect())).collect())
}

fn summands(expr: &Expr, depth: usize) -> Option<Vec<Summand<'_>>> {
    let one = || vec![(Ratio::ONE, Vec::new())];
    let inner = |expr| summands(expr, depth.checked_sub(1)?);
    match &expr.node {
        Node::Number(number) => Some(vec![(number.rational()?, Vec::new())]),
        Node::Sum(terms) if may_grow(expr) => terms.iter().try_fold(Vec::new(), |mut sum, term| {
            let signed =
                |(scale, factors)| (if term.is_inverse { -&scale } else { scale }, factors);
            sum.extend(inner(&term.expr)?.into_iter().map(signed));
            (sum.len() <= MOST_SUMMANDS).then_some(sum)
        }),
        Node::Product(factors) => factors.iter().try_fold(one(), |total, factor| {
            let next = match &factor.expr.node {
                _ if !factor.is_inverse => inner(&factor.expr)?,
                Node::Number(number) => vec![(number.rational()?.inverse().ok()?, Vec::new())],
                _ => vec![(Ratio::ONE, vec![(&factor.expr, true)])],
            };
            product(&total, &next)
        }),
        Node::Power(parts)
            if matches!(parts[0].node, Node::Sum(_))
                && may_grow(&parts[0])
                && let Some(times @ 1..=HIGHEST_POWER) =
                    parts[1].literal().and_then(|it| it.small()) =>
        {
            let base = inner(&parts[0])?;
            (0..times).try_fold(one(), |total, _| product(&total, &base))
        }
        _ => Some(vec![(Ratio::ONE, vec![(expr, false)])]),
    }
}

/// Summands that have the same factors are gathered.
fn product<'a>(left: &[Summand<'a>], right: &[Summand<'a>]) -> Option<Vec<Summand<'a>>> {
    let identity = |factors: &[(&Expr, bool)]| {
        let mut addresses =
            Vec::from_iter(factors.iter().map(|(expr, _)| std::ptr::from_ref(*expr)));
        addresses.sort_unstable();
        addresses
    };
    let mut all: Vec<Summand> = Vec::new();
    for (a, b) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
        let (scale, factors) = (&a.0 * &b.0, [&a.1[..], &b.1].concat());
        match all.iter_mut().find(|(_, others)| identity(others) == identity(&factors)) {
            Some((total, _)) => *total = &*total + &scale,
            None => all.push((scale, factors)),
        }
        (all.len() <= MOST_SUMMANDS).then_some(())?;
    }
    Some(all)
}
