//! An infinite sum that is given by its first terms, as in `1/1^3 - 1/3^3 + 1/5^3 - ...`. It is read
//! only if three or more terms have one shape, in which each number stays or goes up in equal steps.

use arith::error::{Result, Span};
use arith::num::Int;

use crate::notation::ast::{Content, Expr, ExprKind, Fold, Part, Ranges, Relation};
use crate::notation::parser::Parser;
use crate::notation::with_stack;

const FEWEST_TERMS: usize = 3;

/// The variables of the sum, and of a product in its terms. No statement has such names.
const INDICES: [&str; 2] = ["k_S", "k_P"];

impl Parser {
    /// Whether a sign and the dots of an infinite sum come next.
    pub(in crate::notation::parser) fn sees_endless_terms(&self) -> bool {
        self.reals.is_constant
            && self.sees_any(&["+ ..", "- ..", "+- .."])
            && !self.ahead(2).is_any(&["+", "-"])
    }

    pub(in crate::notation::parser) fn endless_terms(
        &mut self,
        terms: &[Expr],
        start: usize,
    ) -> Result<Expr> {
        self.at += 2;
        let span = self.since(start);
        // A plain number may stand before the pattern.
        let sum = series(terms, span).or_else(|| match terms {
            [first, rest @ ..] if first.literal().is_some() => {
                Some(Expr::sum([first.clone(), series(rest, span)?]))
            }
            _ => None,
        });
        self.conventions.push("the numbers in the terms go on in equal steps");
        let unclear = || {
            span.error("it is not clear how these terms go on")
                .with_help("write it like Sum_{k>=1} 1/k^2")
        };
        self.checked(sum.ok_or_else(unclear)?.spanning(span))
    }
}

fn series(terms: &[Expr], span: Span) -> Option<Expr> {
    let split = |term: &Expr| match term.kind() {
        ExprKind::Negative(size) => (true, size.clone()),
        _ => (false, term.clone()),
    };
    let (signs, sizes): (Vec<_>, Vec<_>) = terms.iter().map(split).unzip();
    let (k, alternates) = (Expr::named(INDICES[0], span), signs.get(1)? != &signs[0]);
    if terms.len() < FEWEST_TERMS || signs.windows(2).any(|pair| (pair[0] != pair[1]) != alternates)
    {
        return None;
    }
    let size = general(&sizes, 0).filter(|size| size.mentions(INDICES[0]))?;
    let body = if alternates {
        Expr::product([Expr::number(-1, span).power(k.clone()), size])
    } else {
        size
    };
    let sum =
        Expr::of(ExprKind::Fold { fold: Fold::Sum, ranges: Ranges(vec![k.at_least(0)]), body });
    Some(if signs[0] { sum.negative() } else { sum })
}

/// The formula that gives these parts at 0, 1, 2, ..., in the index of this depth.
fn general(parts: &[Expr], depth: usize) -> Option<Expr> {
    let (last, index) = (parts.last()?, INDICES.get(depth)?);
    if parts.iter().all(|part| part == last) {
        return Some(last.clone());
    }
    with_stack(|| match last.kind() {
        ExprKind::Number(_) => in_equal_steps(parts, Expr::named(index, last.span)),
        ExprKind::Power { .. } => {
            let split = |part: &Expr| match part.kind() {
                ExprKind::Power { base, exponent } => (base.clone(), exponent.clone()),
                _ => (part.clone(), Expr::number(1, part.span)),
            };
            let (bases, exponents): (Vec<_>, Vec<_>) = parts.iter().map(split).unzip();
            Some(general(&bases, depth)?.power(general(&exponents, depth)?))
        }
        ExprKind::Product(_) if factors(&parts[0]).len() != factors(last).len() => {
            growing(parts, depth)
        }
        ExprKind::Product(_)
        | ExprKind::Sum(_)
        | ExprKind::Negative(_)
        | ExprKind::Reciprocal(_)
        | ExprKind::Call { .. } => alike(parts, depth),
        _ => None,
    })
}

/// Of parts that are the same operation.
fn alike(parts: &[Expr], depth: usize) -> Option<Expr> {
    let (last, count) = (parts.last()?, operands(parts.last()?).len());
    let is_alike = |part: &Expr| {
        std::mem::discriminant(part.kind()) == std::mem::discriminant(last.kind())
            && part.callee() == last.callee()
            && operands(part).len() == count
    };
    parts.iter().all(is_alike).then_some(())?;
    let at = |place: usize| {
        general(&Vec::from_iter(parts.iter().map(|part| operands(part)[place].clone())), depth)
    };
    let mut changed = (0..count).map(at).collect::<Option<Vec<_>>>()?.into_iter();
    Some(last.rewritten(&mut |part| if part.is_copy_of(last) { None } else { changed.next() }))
}

/// Of products that each have the factors of the one before, and one more.
fn growing(parts: &[Expr], depth: usize) -> Option<Expr> {
    let (all, first) = (factors(parts.last()?), factors(&parts[0]).len());
    let grows = (first..).zip(parts).all(|(count, part)| all.get(..count) == Some(factors(part)));
    let span = parts[0].span;
    let (k, i) = (Expr::named(INDICES[depth], span), Expr::named(INDICES.get(depth + 1)?, span));
    let body = general(all, depth + 1).filter(|_| grows && all.len() + 1 == first + parts.len())?;
    let last = Expr::sum([k, Expr::number(first as i64 - 1, span)]);
    let ranges = Ranges(vec![i.related(Relation::Equal, Expr::number(0, span).up_to(last))]);
    Some(Expr::of(ExprKind::Fold { fold: Fold::Product, ranges, body }))
}

fn in_equal_steps(parts: &[Expr], index: Expr) -> Option<Expr> {
    let values = parts.iter().map(Expr::literal).collect::<Option<Vec<_>>>()?;
    let step = values.get(1)? - &values[0];
    let is_even = values.windows(2).all(|pair| &pair[1] - &pair[0] == step);
    // 3, 5, 7 may be the odd primes.
    let is_clear = is_even && step.sign().is_gt() && values != [3, 5, 7].map(Int::Small);
    let step = Expr::new(ExprKind::Number(step.into()), index.span);
    is_clear.then(|| Expr::sum([Expr::product([step, index]), parts[0].clone()]))
}

fn factors(part: &Expr) -> &[Expr] {
    if let ExprKind::Product(factors) = part.kind() { factors } else { std::slice::from_ref(part) }
}

fn operands(part: &Expr) -> Vec<&Expr> {
    let children = part.kind().children().into_iter();
    children
        .filter_map(|child| if let Part::Expr(operand) = child { Some(operand) } else { None })
        .collect()
}
