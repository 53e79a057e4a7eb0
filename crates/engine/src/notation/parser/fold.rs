//! The big operators, such as `Sum_{k=1..n}`, in each of their spellings.

use arith::error::{Error, Result, Span};

use super::Parser;
use super::fragment::Fragment;
use crate::notation::ast::{Claim, Expr, ExprKind, Fold, List, Ranges, Relation};
use crate::notation::token::{Token, TokenKind, is_oeis_id};

const BIG_OPERATORS: [(&str, Fold); 9] = [
    ("sum", Fold::Sum),
    ("add", Fold::Sum),
    ("product", Fold::Product),
    ("prod", Fold::Product),
    ("mul", Fold::Product),
    ("min", Fold::Min),
    ("max", Fold::Max),
    ("gcd", Fold::Gcd),
    ("lcm", Fold::Lcm),
];

pub(super) fn fold_named(word: &str) -> Option<Fold> {
    let plain = word.trim_end_matches('_');
    BIG_OPERATORS.iter().find(|(known, _)| known.eq_ignore_ascii_case(plain)).map(|&(_, fold)| fold)
}

/// Whether it runs over ranges of its own.
pub(super) fn is_big_operator(expr: &Expr) -> bool {
    matches!(
        expr.kind(),
        ExprKind::Fold { .. }
            | ExprKind::Analytic { .. }
            | ExprKind::Search { .. }
            | ExprKind::List(List::All(_))
    )
}

impl Parser {
    /// What follows the operator's name, which is at `start`. `None` if that is a list of arguments.
    pub(super) fn big_operator(&mut self, fold: Fold, start: usize) -> Result<Option<Expr>> {
        let (has_subscript, has_brackets) =
            (self.previous().text.ends_with('_'), self.sees_any(&["{", "("]));
        if has_brackets && !has_subscript && self.level(1).any(|(_, token)| token.is(":")) {
            self.body_then_ranges(fold, start).map(Some)
        } else if !has_subscript && self.sees_ranges_after_body() {
            self.ranges_after_body(fold, start).map(Some)
        } else if self.sees_ranges_before_body() || has_subscript && has_brackets {
            self.ranges_then_body(fold, start).map(Some)
        } else {
            Ok(None)
        }
    }

    /// Braces as in `Sum {k=1..n} k`, but not as in `min{1, 2}` or `sum{k=1..n, k}`.
    fn sees_ranges_before_body(&self) -> bool {
        let has_range = || self.level(1).any(|(_, token)| token.is_comparison() || token.is("|"));
        let ends = |token: &Token| {
            token.kind == TokenKind::End
                || token.is_any(&[".", ",", ";", ")", "+", "*", "/", "for", "with"])
        };
        let first_item = || self.level(1).map(|(_, token)| token).take_while(|it| !it.is(","));
        let starts_with_range = || {
            first_item().any(|token| token.is_comparison() || token.is("|") || token.is_keyword())
                || first_item().all(|token| token.kind == TokenKind::Word)
        };
        self.sees("{")
            && has_range()
            && starts_with_range()
            && !ends(self.ahead(self.past_brackets(0)))
    }

    fn sees_ranges_after_body(&self) -> bool {
        let is_plain = || {
            self.level(1)
                .all(|(_, token)| !token.is_comparison() && !token.is_any(&[",", "|", ".."]))
        };
        self.sees("{")
            && self.previous().is_any(&["sum", "product"])
            && self.sees_range_after_comma(self.past_brackets(0))
            && is_plain()
    }

    /// `, 0 <= k`.
    fn sees_range_after_comma(&self, distance: usize) -> bool {
        self.ahead(distance).is(",")
            && self.ahead(distance + 1).kind == TokenKind::Number
            && self.ahead(distance + 2).is_any(&["<=", "<"])
            && self.ahead(distance + 3).is_letter()
            && !self.ahead(distance + 3).is("n")
    }

    /// `Sum{E}, 0 <= k <= n`.
    fn ranges_after_body(&mut self, fold: Fold, start: usize) -> Result<Expr> {
        let (body, mut ranges) = (self.enclosed(Self::number)?, Vec::new());
        while self.sees_range_after_comma(0) {
            self.take();
            ranges.push(self.relation()?);
        }
        self.node(ExprKind::Fold { fold, ranges: Ranges(ranges), body }, start)
    }

    /// `max{E : k=1..n}`.
    fn body_then_ranges(&mut self, fold: Fold, start: usize) -> Result<Expr> {
        let kind = self.enclosed(|parser| {
            let body = parser.number()?;
            parser.expect(":")?;
            Ok(ExprKind::Fold { fold, ranges: parser.ranges()?, body })
        })?;
        self.node(kind, start)
    }

    /// `Sum_{k=1..n} E`. The body is one summand, and more as long as they use the variable.
    fn ranges_then_body(&mut self, fold: Fold, start: usize) -> Result<Expr> {
        let ranges = self.subscript_and_superscript()?;
        let unknowns = ranges.unknowns();
        let first = unknowns.first().copied().or_else(|| ranges.0.iter().find_map(Claim::subject));
        let variable = first.unwrap_or_default();
        // Outside the body, an e would be taken for the constant.
        let others =
            ranges.variables().into_iter().filter(|it| *it == "e" || unknowns.contains(it));
        let last_use = others.chain([variable]).filter_map(|name| self.last_use(name)).max();
        let end_of_brackets = self.sees("(").then(|| self.at + self.past_brackets(0));
        let body = self.sum_up_to(last_use.unwrap_or(0))?.value()?;
        if self.sees_any(&["+", "-"]) && !self.previous().is(")") {
            let is_attached = !self.peek().follows_space && !self.ahead(1).follows_space;
            let is_bare = fold == Fold::Product && body.name().is_some();
            if is_attached && (is_bare || matches!(fold, Fold::Gcd | Fold::Lcm)) {
                self.additions.unclear_end = Some(body.span.to(self.ahead(1).span));
            }
            self.conventions.push(
                "a sum or product ends at the first + or - after the last use of its variable",
            );
        }
        let (body, outside) = match body.kind() {
            _ if end_of_brackets == Some(self.at) => (body, None),
            ExprKind::Mod { modulus, .. } if !modulus.mentions(variable) => {
                return Err(body
                    .span
                    .error("it is not clear whether `mod` applies to each term or to the total")
                    .with_help("add brackets"));
            }
            ExprKind::Product(factors) if fold == Fold::Product => {
                let mut factors = factors.clone();
                let outside = factors.pop_if(|last| stands_apart(last, &ranges));
                let is_bare_factor = |last: &Expr| !self.may_use(&last.clone().bare(), &ranges);
                if let Some(last) = factors.last().filter(|it| is_bare_factor(it)) {
                    if last.callee().is_some_and(is_oeis_id) {
                        self.additions.unclear_end = Some(last.span);
                    }
                    self.conventions.push(
                        "a product takes every factor after it, even one without its variable",
                    );
                }
                (Expr::product(factors), outside)
            }
            _ => (body, None),
        };
        let folded = self.node(ExprKind::Fold { fold, ranges, body }, start)?;
        self.checked(Expr::product(Vec::from_iter([folded].into_iter().chain(outside))))
    }

    /// `{k=1..n}`, or `{k=1}^n`.
    fn subscript_and_superscript(&mut self) -> Result<Ranges> {
        let ranges = self.enclosed(Self::ranges)?;
        if let [only] = &ranges.0[..]
            && let Some((_, value)) = only.sides(Relation::Equal)
            && matches!(value.kind(), ExprKind::Mod { .. })
            && !self.sees("^")
        {
            let message = "this is one value, unless it is a congruence with no range";
            return Err(only.span.error(message).with_help("write it like k=0..n, k == r (mod m)"));
        }
        if let [only] = &ranges.0[..]
            && let Some((variable, first)) = only.sides(Relation::Equal)
            && self.eat("^")
        {
            let range = first.clone().up_to(self.nested(Self::atom)?.value()?);
            let range = variable.clone().related(Relation::Equal, range);
            return Ok(Ranges(vec![range.spanning(only.span)]));
        }
        Ok(ranges)
    }
}

/// Core notation follows its conventions here, but authors who write in words often do not.
pub(super) fn unclear_end(span: Span) -> Error {
    let message = "it is not clear whether the last part belongs to each term or to the total";
    span.error(message).with_help("add brackets")
}

/// In `Product_{i=1..n} i / Product_{j=1..n} j`, the second is no part of the first.
fn stands_apart(factor: &Expr, ranges: &Ranges) -> bool {
    let inner = if let ExprKind::Reciprocal(divisor) = factor.kind() { divisor } else { factor };
    let subjects = ranges.0.iter().filter_map(Claim::subject);
    is_big_operator(inner) && !subjects.chain(ranges.unknowns()).any(|name| inner.mentions(name))
}

/// Maple's `sum(E, k=0..n)`, its mirror image, PARI's `sum(k=0, n, E)`, and Mathematica's
/// `Sum[E, {k, 0, n}]`.
pub(super) fn program_style(fold: Fold, arguments: &[Fragment]) -> Option<ExprKind> {
    use Fragment::{Claim, Value};
    let (range, body) = match arguments {
        [Claim(range), Value(body)] | [Value(body), Claim(range)] => (range.clone(), body),
        [Claim(start), Value(last), Value(body)] => {
            let (variable, first) = start.sides(Relation::Equal)?;
            (variable.clone().related(Relation::In, first.clone().up_to(last.clone())), body)
        }
        [Value(body), Value(range)] => {
            let List::Members(parts) = range.list()? else { return None };
            let [variable, first, last] = &parts[..] else { return None };
            let range = first.clone().up_to(last.clone());
            let is_bound =
                body.mentions(variable.name()?) && matches!(fold, Fold::Sum | Fold::Product);
            (is_bound.then(|| variable.clone().related(Relation::In, range))?, body)
        }
        _ => return None,
    };
    Some(ExprKind::Fold { fold, ranges: Ranges(vec![range]), body: body.clone() })
}
