//! The little algebra that reading a statement takes: linear indices, and solving for a term.

use arith::num::{Int, Ratio};

use crate::notation::ast::{self, ExprKind};
use crate::statement::LinearForm;

/// An expression such as `2*n + 1`, with at most one name in it.
pub(super) struct Linear<'a> {
    pub name: Option<&'a str>,
    pub slope: Ratio,
    pub intercept: Ratio,
}

impl<'a> Linear<'a> {
    pub fn of(syntax: &'a ast::Expr) -> Option<Self> {
        let LinearForm { slope, intercept } = linear_form(syntax)?;
        let names = syntax.free_names();
        (names.len() <= 1).then_some(Self {
            name: names.first().copied(),
            slope,
            intercept: intercept?,
        })
    }
}

/// Takes every name for the variable.
fn linear_form(syntax: &ast::Expr) -> Option<LinearForm> {
    let (zero, one) = (LinearForm::constant(Ratio::ZERO), LinearForm::constant(Ratio::ONE));
    match syntax.kind() {
        ExprKind::Number(value) => Some(LinearForm::constant(value.clone())),
        ExprKind::Name(_) => Some(LinearForm::VARIABLE),
        ExprKind::Negative(size) => Some(linear_form(size)?.negated()),
        ExprKind::Reciprocal(divisor) => one.over(&linear_form(divisor)?),
        ExprKind::Sum(terms) => {
            terms.iter().try_fold(zero, |sum, term| Some(sum.plus(&linear_form(term)?)))
        }
        ExprKind::Product(factors) => {
            factors.iter().try_fold(one, |product, factor| product.times(&linear_form(factor)?))
        }
        _ => None,
    }
}

/// Solves `left = right` for its latest term, as in `n*a(n) - a(n-1) = 0`. Gives that term and its value.
pub(super) fn solve_for_latest(
    left: &ast::Expr,
    right: &ast::Expr,
    name: &str,
) -> Option<(ast::Expr, ast::Expr)> {
    let equation = ast::Expr::sum([left.clone(), right.clone().negative()]);
    let shift_of = |term: &ast::Expr| {
        let index = Linear::of(term.argument().filter(|_| term.callee() == Some(name))?)?;
        let is_shift = index.name == Some("n") && index.slope == Ratio::ONE;
        index.intercept.integer().filter(|_| is_shift).cloned()
    };
    let (shift, latest): (Int, _) = equation
        .exprs()
        .filter_map(|term| Some((shift_of(term)?, term)))
        .max_by_key(|(shift, _)| shift.clone())?;
    let is_latest = |term: &ast::Expr| shift_of(term).as_ref() == Some(&shift);
    if degree(&equation, &is_latest)? != 1 {
        return None;
    }
    // The equation is c*latest + rest = 0, so its values at 0 and at 1 give both.
    let at = |value| {
        equation.rewritten(&mut |term| is_latest(term).then(|| ast::Expr::number(value, term.span)))
    };
    let divisor = ast::Expr::sum([at(0), at(1).negative()]);
    Some((latest.clone(), ast::Expr::product([at(0), divisor.reciprocal()])))
}

/// As a polynomial in the chosen expressions, if it is written as one.
fn degree(syntax: &ast::Expr, is_chosen: &impl Fn(&ast::Expr) -> bool) -> Option<usize> {
    let of = |part| degree(part, is_chosen);
    match syntax.kind() {
        _ if is_chosen(syntax) => Some(1),
        ExprKind::Negative(size) => of(size),
        ExprKind::Sum(terms) => terms.iter().try_fold(0, |most, term| Some(of(term)?.max(most))),
        ExprKind::Product(factors) => factors.iter().map(of).sum(),
        _ => (!syntax.exprs().any(is_chosen)).then_some(0),
    }
}
