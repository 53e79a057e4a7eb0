//! Tables whose row n has the coefficients of a polynomial or a series.

use arith::error::Result;

use super::Parser;
use super::attach::{Clause, Link};
use super::table::Clauses;
use super::table_lines::Axis;
use crate::library::functions_named;
use crate::notation::ast::{
    Expr, ExprKind, Head, List, Ranges, Relation, SERIES_VARIABLES, Scaling,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Powers {
    Increasing,
    Decreasing,
}

const ORDERS: [(&str, Powers); 7] = [
    ("increasing", Powers::Increasing),
    ("ascending", Powers::Increasing),
    ("rising", Powers::Increasing),
    ("decreasing", Powers::Decreasing),
    ("descending", Powers::Decreasing),
    ("falling", Powers::Decreasing),
    ("highest", Powers::Decreasing),
];

const POWERS: [&str; 4] = ["powers", "exponents", "degrees", "degree"];

/// The rule for the rows, which later remarks may still change.
pub(super) struct Polynomial {
    /// Its place among the clauses.
    place: usize,
    series: Expr,
    scaling: Scaling,
}

impl Parser {
    /// "the coefficients of P(n,x)", where no row is named.
    pub(super) fn coefficient_rows(&mut self, clauses: &mut Clauses, link: Link) -> Result<bool> {
        let start = self.at;
        let is_announced =
            self.table.is_of_coefficients && clauses.is_empty() && self.eat_words_before_series();
        if !(is_announced
            || self.eat_coefficients()
            || self.eat_any(&["expansion of", "the expansion of"]))
        {
            return Ok(false);
        }
        let row = self.table.indices.as_ref().map_or("n", |[row, _]| row);
        let row = Expr::named(row, self.since(start));
        self.polynomial_row(row, Scaling::Ordinary, clauses, link).map(|()| true)
    }

    /// "the (2n+1) coefficients in the expansion of".
    pub(super) fn eat_coefficients(&mut self) -> bool {
        let start = self.at;
        self.eat("the");
        let has_length = self.sees("(") && self.ahead(self.past_brackets(0)).is("coefficients");
        let length = has_length.then(|| self.enclosed(Self::number).ok()).flatten();
        let has_noun = !self.sees_coefficients_of_power() && self.eat("coefficients");
        if has_noun {
            self.declaration();
        }
        if !(has_noun && self.eat_words_before_series()) {
            self.at = start;
        } else if length.is_some() {
            self.table.row_length = length;
        }
        self.at > start
    }

    /// Whether "coefficients of x^k in" or "coefficients [x^k]" comes next, which is about one cell.
    pub(super) fn sees_coefficients_of_power(&self) -> bool {
        let is_power = self.ahead(2).is_any(&SERIES_VARIABLES)
            && self.ahead(3).is("^")
            && self.ahead(4).is_letter();
        let is_order = ORDERS.iter().any(|(word, _)| self.ahead(6).is(word))
            || self.ahead(6).is_any(&["order", "powers"]);
        is_power
            && (self.sees("coefficients [")
                || self.sees("coefficients of") && self.ahead(5).is("in") && !is_order)
    }

    /// From the polynomial on. If its definition follows, that is left for the next clause.
    pub(super) fn polynomial_row(
        &mut self,
        row: Expr,
        scaling: Scaling,
        clauses: &mut Clauses,
        link: Link,
    ) -> Result<()> {
        let start = self.at;
        let series = self.series_in_words()?;
        let has_row = row.name().is_some_and(|n| series.mentions(n));
        if !has_row
            && self.series_variables(&series).len() == 2
            && self.table.row_length.is_none()
            && !self.tokens[..start].iter().any(|it| it.is("row"))
        {
            clauses.push((link, self.rule_from_two_variables(series, scaling)?));
            return Ok(());
        }
        if self.table.polynomial.is_some() || !has_row {
            return Err(series
                .span
                .error("one polynomial that depends on its row is expected here"));
        }
        if self.sees("=") && series.callee().is_some() {
            self.at = (start..self.at)
                .find(|&at| self.tokens[at].span.start == series.span.start)
                .unwrap_or(start);
        }
        let cell = self.cell_in(Axis::Row, &row)?;
        let value = self.coefficient_of(series.clone(), cell.arguments()[1].clone(), scaling);
        self.table.polynomial = Some(Polynomial { place: clauses.len(), series, scaling });
        clauses.push((link, Clause::Equation { left: cell, rest: vec![value] }));
        Ok(())
    }

    /// "in decreasing powers of x", "(exponents in increasing order)" and the like.
    pub(super) fn order_of_powers(&mut self) -> bool {
        let start = self.at;
        let is_bracketed = self.eat("(");
        let powers = self.table.polynomial.is_some().then(|| self.powers_in_order()).flatten();
        if powers.is_none() || is_bracketed && !self.eat(")") {
            self.at = start;
            return false;
        }
        self.table.powers = powers;
        true
    }

    fn powers_in_order(&mut self) -> Option<Powers> {
        self.eat_any(&["in order of", "in", "with", "by"]);
        let comes_first = self.eat_powers();
        if comes_first {
            self.eat("in");
        }
        let powers = self.choose(&ORDERS)?;
        let has_order = self.eat("order") && !self.eat("of");
        let is_complete = comes_first || self.eat_powers() || has_order;
        self.eat("first");
        is_complete.then_some(powers)
    }

    fn eat_powers(&mut self) -> bool {
        let has_noun = self.eat_any(&POWERS);
        if has_noun && self.sees("of") && self.ahead(1).is_any(&SERIES_VARIABLES) {
            self.at += 2;
        }
        has_noun
    }

    /// In a triangle with no range for k, row n runs up to the degree of its polynomial.
    pub(super) fn finish_polynomial(&mut self, head: &Head, clauses: &mut Clauses) -> Result<()> {
        let Some(Polynomial { place, series, scaling }) = self.table.polynomial.take() else {
            return Ok(());
        };
        let Clause::Equation { left, .. } = &clauses[place].1 else { return Ok(()) };
        let (n, k) = (left.arguments()[0].clone(), left.arguments()[1].clone());
        let has_range = clauses.iter().any(|(_, clause)| match clause {
            Clause::Guard { condition, .. } => k.name().is_some_and(|k| condition.mentions(k)),
            Clause::Equation { .. } | Clause::Value(_) => false,
        });
        let is_decreasing = self.table.powers == Some(Powers::Decreasing);
        if has_range || matches!(head, Head::Array(_)) {
            return match is_decreasing {
                true => Err(series.span.error("with decreasing powers, the rows need no range")),
                false => Ok(()),
            };
        }
        if self.table.powers.is_none() {
            if self.is_named_polynomial(&series) {
                let error = series.span.error("the powers may increase along a row, or decrease");
                return Err(
                    error.with_help("add `in increasing powers`, or `in decreasing powers`")
                );
            }
            self.conventions.push("the powers increase along a row");
        }
        let zero = Expr::number(0, series.span);
        let degree = match self.table.row_length.take() {
            Some(length) => Expr::sum([length, Expr::number(-1, series.span)]),
            None => self.coefficient_of(
                Expr::call("degree", [series.clone()]),
                zero.clone(),
                Scaling::Ordinary,
            ),
        };
        let range = k.clone().related(Relation::Equal, zero.up_to(degree));
        let row = self.coefficient_of(series, k, scaling).for_each(Ranges(vec![range]));
        let row = if is_decreasing { Expr::call("reverse", [row]) } else { row };
        let left = Expr::of(ExprKind::List(List::Row { number: n, table: None }));
        clauses[place].1 = Clause::Equation { left, rest: vec![row] };
        Ok(())
    }

    /// Whether it is one such as ChebyshevT(n, x), whose text shows no order of its powers.
    fn is_named_polynomial(&self, series: &Expr) -> bool {
        let is_built_in = |part: &Expr| {
            part.callee().is_some_and(|name| !functions_named(name).is_empty() && name.len() > 1)
                && part.arguments().len() > 1
                && SERIES_VARIABLES.iter().any(|variable| part.mentions(variable))
        };
        self.with_built_in_names(series, &[]).exprs().any(is_built_in)
    }

    /// A series that has a free n is one polynomial for each row.
    pub(super) fn series_as_rows(&mut self, head: &mut Head, clauses: &mut Clauses) -> Result<()> {
        let Head::Series { scaling: None, sides, .. } = head else { return Ok(()) };
        let [series] = &sides[..] else { return Ok(()) };
        if !series.mentions("n") || self.helpers.contains_key("n") {
            return Ok(());
        }
        let (series, scaling) = (series.clone(), Scaling::Ordinary);
        let left = self.cell_in(Axis::Row, &Expr::named("n", series.span))?;
        let value = self.coefficient_of(series.clone(), left.arguments()[1].clone(), scaling);
        clauses.insert(0, (Link::None, Clause::Equation { left, rest: vec![value] }));
        self.conventions.push("row n of a triangle has the coefficients for that n");
        (self.table.polynomial, *head) =
            (Some(Polynomial { place: 0, series, scaling }), Head::Triangle);
        Ok(())
    }
}
