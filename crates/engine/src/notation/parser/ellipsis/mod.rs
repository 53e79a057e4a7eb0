//! `1^2 + 2^2 + ... + n^2`, and likewise products and lists.
//!
//! The terms on both sides of the dots have to be one formula, in which some parts rise or fall by
//! equal steps. Anything else is refused: the dots may hide any pattern.

mod endless;
mod linear;

use arith::error::{Error, Result};
use arith::num::Int;

use self::linear::{Linear, simplified};
use super::Parser;
use super::english::with_value;
use crate::notation::ast::{Expr, ExprKind, List, Part, Ranges, Relation};
use crate::notation::token::{Token, TokenKind};

/// The longest step that is tried.
const LONGEST_STEP: i64 = 100;

const MOST_HOLES: usize = 16;

/// With so many terms before the dots, they show the pattern by themselves.
const TELLING: usize = 3;

/// Items with dots among them, as a range and its term.
pub(super) struct Elided {
    /// The first items, which are no part of the pattern.
    pub before: Vec<Expr>,
    pub ranges: Ranges,
    pub term: Expr,
    pub after: Vec<Expr>,
}

/// A formula with holes, and the values that two items have there.
struct Pattern {
    template: Expr,
    holes: Vec<[Linear; 2]>,
}

impl Parser {
    /// `gap` items stand before the dots.
    pub(super) fn elided(&mut self, items: &[Expr], gap: usize) -> Result<Elided> {
        items.iter().try_for_each(|item| self.copies.add(item))?;
        let variable = self.fresh("k");
        let (leading, trailing) = items.split_at(gap);
        find(leading, trailing, &variable).ok_or_else(|| unclear(items))
    }

    /// The items of a list, as one list if they have dots.
    pub(super) fn elided_members(&mut self, items: &[Expr], gap: usize) -> Result<Expr> {
        let Elided { before, ranges, term, after } = self.elided(items, gap)?;
        if gap == items.len() {
            return Err(unclear(items));
        }
        let part = |items: Vec<Expr>| {
            (!items.is_empty()).then(|| Expr::of(ExprKind::List(List::Members(items))))
        };
        let parts = part(before).into_iter().chain([term.for_each(ranges)]).chain(part(after));
        parts.reduce(|all, next| Expr::call("join", [all, next])).ok_or_else(|| unclear(items))
    }

    /// The `0, 1, ..., m` of `i = 0, 1, ..., m`, if that comes next.
    pub(super) fn dotted_range(&mut self) -> Result<Option<Expr>> {
        let is_short = |(_, token): &(usize, &Token)| {
            token.kind == TokenKind::Number || token.is_any(&[",", "-", "+", "n"])
        };
        let length = self.level(0).take(12).take_while(is_short).count();
        if length == 0 || !self.ahead(length - 1).is(",") || !self.ahead(length).is("..") {
            return Ok(None);
        }
        let (items, gap) = self.dotted_items()?;
        let Elided { before, ranges, term, after } = self.elided(&items, gap)?;
        match ranges.0.first().and_then(|range| range.sides(Relation::In)) {
            Some((variable, range))
                if *variable == term && before.is_empty() && after.is_empty() =>
            {
                Ok(Some(range.clone()))
            }
            _ => self.elided_members(&items, gap).map(Some),
        }
    }

    /// "1, 2, ..., n", with no brackets.
    pub(super) fn elided_list(&mut self) -> Result<Expr> {
        let (items, gap) = self.dotted_items()?;
        self.elided_members(&items, gap)
    }

    /// The items, and how many stand before the dots.
    fn dotted_items(&mut self) -> Result<(Vec<Expr>, usize)> {
        let mut items = vec![self.operand()?];
        while self.say(",") && !self.sees("..") {
            items.push(self.operand()?);
        }
        self.demand(".. ?.")?;
        let gap = items.len();
        if self.say(", ?and") || !self.sees_end_of_claim() {
            items.push(self.operand()?);
        }
        Ok((items, gap))
    }
}

fn unclear(items: &[Expr]) -> Error {
    let span = Expr::of(ExprKind::Sum(items.to_vec())).span;
    span.error("the pattern of these terms is not clear")
        .with_help("write it with a range, like Sum_{k=1..n} k^2")
}

fn find(leading: &[Expr], trailing: &[Expr], variable: &Expr) -> Option<Elided> {
    let (anchor, earlier) = leading.split_last()?;
    let pattern = Pattern::of(anchor, trailing.first().or(earlier.last())?)?;
    let (distance, ratios) = pattern.direction(trailing.is_empty())?;
    let at = |step: i64, place: &Linear| pattern.filled(&ratios, step, place);
    let fits = |step: i64, place: &Linear, item: &Expr| {
        at(step, place).is_some_and(|it| simplified(&it) == simplified(item))
    };
    let step = match earlier.last() {
        Some(item) => (1..=LONGEST_STEP)
            .flat_map(|step| [step, -step])
            .find(|&step| fits(step, &Linear::constant(-1), item))?,
        None => Some(1).filter(|_| ratios.iter().all(|ratio| ratio.abs() == 1))?,
    };
    let back = (1..)
        .zip(earlier.iter().rev())
        .take_while(|&(back, item)| fits(step, &Linear::constant(-back), item))
        .count();
    let before = &earlier[..earlier.len() - back];
    // `1 + 2 + 4 + ...` has no equal steps.
    let is_odd_one = |item: &Expr| {
        Pattern::of(anchor, item).is_some_and(|it| {
            it.template.name().is_none()
                || pattern.template.name().is_some()
                    && !matches!(item.kind(), ExprKind::Reciprocal(_))
        })
    };
    // `F(2), F(3), ...` needs no third term.
    let is_shown = back + 1 >= TELLING
        || trailing.is_empty()
            && back == 1
            && step == 1
            && anchor.argument().is_some_and(|it| it.literal().is_some());
    if before.iter().any(|item| is_odd_one(item) || back == 0 && item.literal().is_some())
        || !is_shown && (trailing.is_empty() || !distance.is_plain())
    {
        return None;
    }
    // In `2 + 3 + 4 + ... + prime(n)`, the last term shows another rule.
    if pattern.template.name().is_some() && distance.has_function() {
        return None;
    }
    // Count by the first hole where that is simplest, so that `a(1) + ... + a(n)` has k = 1..n.
    let first = -i64::try_from(back).ok()?;
    let origin = pattern
        .holes
        .iter()
        .zip(&ratios)
        .find(|(_, ratio)| **ratio * step == 1)
        .and_then(|(hole, _)| hole[0].as_constant())
        .unwrap_or(-first);
    let span = anchor.span;
    let (last, after) = match trailing {
        [] => (Expr::named("oo", span), trailing),
        [_, more @ ..] => {
            let last = distance.divided(step)?;
            let further = (1..)
                .zip(more)
                .take_while(|&(on, item)| {
                    last.plus(on).is_some_and(|place| fits(step, &place, item))
                })
                .count();
            (
                last.plus(origin.checked_add(i64::try_from(further).ok()?)?)?.to_expr(span),
                &more[further..],
            )
        }
    };
    if after.iter().any(is_odd_one) {
        return None;
    }
    let term = at(step, &Linear::of(variable).plus(origin.checked_neg()?)?)?;
    let first = Linear::constant(origin.checked_add(first)?).to_expr(span);
    // `1 + ... + n` is 0 at n = 0 by custom, but there is none for an end that a helper gives.
    let is_customary = trailing.is_empty()
        || last.mentions("n")
        || last.free_names().is_empty()
        || !anchor.mentions("n");
    let last = if is_customary { last } else { Expr::call("reached", [first.clone(), last]) };
    let range = first.up_to(last);
    let ranges = Ranges(vec![variable.clone().related(Relation::In, range)]);
    Some(Elided { before: before.to_vec(), ranges, term, after: after.to_vec() })
}

impl Pattern {
    fn of(first: &Expr, second: &Expr) -> Option<Self> {
        let mut holes = Vec::new();
        let template = shared(first, second, &mut holes)?;
        (1..=MOST_HOLES).contains(&holes.len()).then_some(Self { template, holes })
    }

    /// The way from the first item to the second, and the multiple of it that each hole goes. If
    /// `is_reversed`, the second item stands before the first.
    fn direction(&self, is_reversed: bool) -> Option<(Linear, Vec<i64>)> {
        let way = |[first, second]: &[Linear; 2]| {
            if is_reversed { first.minus(second) } else { second.minus(first) }
        };
        let ways = self.holes.iter().map(way).collect::<Option<Vec<_>>>()?;
        let sizes = Vec::from_iter(ways.iter().map(Linear::leading));
        let common = sizes.iter().fold(0, |common, &size| gcd(common, size));
        let ratios =
            sizes.iter().map(|size| size.checked_div(common)).collect::<Option<Vec<_>>>()?;
        let distance = ways[0].divided(ratios[0])?;
        let is_in_step = ways
            .iter()
            .zip(&ratios)
            .all(|(way, &ratio)| distance.times(ratio).as_ref() == Some(way));
        is_in_step.then_some((distance, ratios))
    }

    /// The item that stands so many places after the first.
    fn filled(&self, ratios: &[i64], step: i64, place: &Linear) -> Option<Expr> {
        let mut item = self.template.clone();
        for (number, ([start, _], ratio)) in self.holes.iter().zip(ratios).enumerate() {
            let value = start.added(&place.times(ratio.checked_mul(step)?)?)?;
            item = with_value(&item, &hole(number, &item), &value.to_expr(item.span));
        }
        Some(item)
    }
}

fn hole(number: usize, near: &Expr) -> Expr {
    Expr::named(&format!("hole {number}"), near.span)
}

/// What two formulas have in common, with a hole for each part in which they differ.
fn shared(first: &Expr, second: &Expr, holes: &mut Vec<[Linear; 2]>) -> Option<Expr> {
    if first == second {
        return Some(first.clone());
    }
    let sides = [first, second].map(Linear::of);
    let one = || Expr::number(1, first.span);
    let (known, blank) = (holes.len(), |it: &Expr| it.with_operands(&mut |_| Some(one())));
    if !sides.iter().all(Linear::is_affine) {
        let alike = match (first.kind(), second.kind()) {
            _ if blank(first) == blank(second) => Some(first.clone()),
            // The x of `x + ... + x^n` is x^1, and the 1 of `1 + ... + 1/n` is 1/1.
            (_, ExprKind::Power { base, .. }) if first == base => Some(first.clone().power(one())),
            (_, ExprKind::Power { base, exponent })
                if first.is_literal(1)
                    && base.free_names().is_empty() != exponent.free_names().is_empty()
                    && exponent.literal().is_some()
                    && base.name() == Some("n") =>
            {
                Some(one().power(exponent.clone()))
            }
            (_, ExprKind::Product(factors))
                if first.is_literal(1)
                    && matches!(&factors[..], [unit, last] if unit.is_literal(1) && matches!(last.kind(), ExprKind::Reciprocal(_))) =>
            {
                Some(Expr::product([one(), one().reciprocal()]))
            }
            _ => None,
        };
        let mut others = Part::from(second).children().into_iter();
        let common = alike.and_then(|first| {
            first.with_operands(&mut |part| match others.next()? {
                Part::Expr(other) => crate::notation::with_stack(|| shared(part, other, holes)),
                Part::Claim(_) => None,
            })
        });
        if common.is_some() {
            return common;
        }
        holes.truncate(known);
    }
    sides[0].is_affine().then(|| {
        holes.push(sides);
        hole(known, first)
    })
}

fn gcd(first: i64, second: i64) -> i64 {
    Int::Small(first).gcd(&Int::Small(second)).clamped()
}
