//! Triangles and arrays: which cells there are, and in what order.

use arith::error::Result;
use arith::num::Ratio;
use terms::sequence::Direction;

use super::refuse_guards;
use super::rows::row_number;
use super::table_ranges::{Axis, Rules};
use crate::notation::ast::{self, Claim, Definition, ExprKind, Guard, Relation, Syntax};
use crate::statement::binder::Binder;
use crate::statement::binder::bounds::{Side, ends_of};
use crate::statement::binder::linear::Linear;
use crate::statement::{FunctionId, Kind};

impl Binder<'_> {
    fn cell_function(&mut self, syntax: &Syntax) -> Result<FunctionId> {
        self.declare_all(&syntax.definitions)?;
        let first = self.functions.iter().position(|f| f.arity == 2 && f.implied.is_none());
        let cell = ["T", "A", "a"].iter().find_map(|name| self.function(name, 2)).or(first);
        self.main = cell;
        cell.ok_or_else(|| syntax.span.error("the statement has no rule for T(n,k)"))
    }

    pub(super) fn triangle(&mut self, syntax: &Syntax) -> Result<Kind> {
        if syntax.definitions.iter().any(|rule| row_number(rule).is_some()) {
            return self.rows(syntax);
        }
        let (cell, offset, span) = (self.cell_function(syntax)?, self.choices.offset, syntax.span);
        let definitions = self.functions[cell].definitions.clone();
        let rules = Rules::of(&definitions, &syntax.guards, span)?;
        let [n, k] = rules.names.map(|name| ast::Expr::named(name, span));
        let stated_row = rules.first(Axis::Row, offset);
        let first_row = stated_row.unwrap_or(offset);
        let (low, has_low) = rules.column_end(Side::Low, ast::Expr::number(first_row, span));
        let (high, has_high) = rules.column_end(Side::High, n.clone());
        if has_low && !has_high && low == high {
            let message = format!("{} has no last value", rules.name(Axis::Column));
            return Err(low
                .span
                .error(message)
                .with_help("the first index is the row, as in T(n,k), 0 <= k <= n"));
        }
        let lowest_cell =
            rules.cells.iter().filter_map(|rule| Axis::Row.of(rule).literal()?.small()).min();
        let full_row = first_full_row(&low, &high).filter(|_| has_low);
        let given_row = lowest_cell.filter(|&row| row <= 1 && rules.edges.is_empty());
        self.stated_offset = stated_row.or(full_row.into_iter().chain(given_row).min());
        self.check_ranges(&syntax.guards, &rules)?;
        let first_column = low.literal().and_then(|low| low.small()).unwrap_or(first_row);
        self.write_out_matrix(cell, [first_row, first_column], false)?;

        let is_recursive = self
            .functions
            .iter()
            .flat_map(|f| &f.definitions)
            .flat_map(|d| &d.values)
            .any(|value| value.calls(&self.functions[cell].name));
        if is_recursive {
            self.require_first_value(cell, first_row);
            self.pad_with_zeros(cell, [n, k], first_row, [&low, &high]);
        }
        let row = self.declare(rules.name(Axis::Row));
        let columns = [self.number(&low)?, self.number(&high)?];
        let is_left_out = |rule: &&Definition| {
            Axis::Column.of(rule).literal().zip(low.literal()).is_some_and(|(k, low)| k < low)
        };
        if !has_low || !has_high || rules.cells.iter().any(is_left_out) {
            let [low, high] = columns.each_ref().map(|end| self.text_of(end));
            self.assume(format!("{} runs from {low} to {high}", rules.name(Axis::Column)));
        }
        Ok(Kind::Triangle { cell, first_row, row, columns })
    }

    /// Makes T(n,k) zero outside the triangle, where a recurrence may look.
    fn pad_with_zeros(
        &mut self,
        cell: FunctionId,
        [n, k]: [ast::Expr; 2],
        first_row: i64,
        [low, high]: [&ast::Expr; 2],
    ) {
        let span = n.span;
        let in_a_row = |row: &ast::Expr| {
            row.clone().related(Relation::AtLeast, ast::Expr::number(first_row, span))
        };
        let inside = Claim::all([
            in_a_row(&n),
            low.clone().related(Relation::AtMost, k.clone()),
            k.clone().related(Relation::AtMost, high.clone()),
        ]);
        let left = ast::Expr::call(&self.functions[cell].name, [n, k]);
        let rules = &mut self.functions[cell].definitions;
        let is_edge = |rule: &Definition| {
            rule.left.free_names().len() == 1 && Axis::Row.of(rule).name().is_some()
        };
        for edge in rules.iter_mut().filter(|rule| is_edge(rule)) {
            edge.guards.push(Guard::case(in_a_row(Axis::Row.of(edge))));
        }
        let guards = vec![Guard::case(inside.denied())];
        rules.insert(0, Definition { left, values: vec![ast::Expr::number(0, span)], guards });
    }

    pub(super) fn array(&mut self, direction: Option<Direction>, syntax: &Syntax) -> Result<Kind> {
        let (cell, offset) = (self.cell_function(syntax)?, self.choices.offset);
        let definitions = self.functions[cell].definitions.clone();
        let rules = Rules::of(&definitions, &syntax.guards, syntax.span)?;
        self.check_ranges(&syntax.guards, &rules)?;
        let stated = [Axis::Row, Axis::Column].map(|axis| rules.first(axis, offset));
        self.stated_offset = stated[0];
        for (name, _) in rules.names.iter().zip(stated).filter(|(_, first)| first.is_none()) {
            self.assume(format!("{name} starts at {offset}"));
        }
        if direction.is_none() {
            if self.is_worded && has_series_in_rows(&definitions) {
                let message = "each antidiagonal may start at the lowest power, or at the highest";
                let help = "write `by ascending antidiagonals`, or `by descending antidiagonals`";
                return Err(syntax.span.error(message).with_help(help));
            }
            self.assume("the antidiagonals descend");
        }
        let corner = stated.map(|first| first.unwrap_or(offset));
        self.write_out_matrix(cell, corner, true)?;
        Ok(Kind::Array { cell, corner, direction: direction.unwrap_or(Direction::Descending) })
    }

    /// A condition that is in no rule has to be a range, or it would be skipped.
    fn check_ranges(&self, loose: &[Guard], rules: &Rules<'_>) -> Result<()> {
        let is_range =
            |claim: &&Claim| rules.names.iter().any(|name| !ends_of(name, claim).is_empty());
        let others = loose.iter().filter(|guard| !guard.condition.conjuncts().iter().all(is_range));
        refuse_guards(&Vec::from_iter(others.cloned()))
    }
}

/// Whether T(n,k) is a coefficient of x^k.
fn has_series_in_rows(rules: &[Definition]) -> bool {
    rules.iter().any(|rule| {
        rule.values.iter().flat_map(|value| value.exprs()).any(|part| {
            matches!(part.kind(), ExprKind::Coefficient { exponent, .. } if exponent == Axis::Column.of(rule))
        })
    })
}

/// The n at which c <= k <= n + d first has a solution.
fn first_full_row(low: &ast::Expr, high: &ast::Expr) -> Option<i64> {
    let high = Linear::of(high).filter(|high| high.slope == Ratio::ONE)?;
    (&Ratio::from(low.literal()?) - &high.intercept).small().map(|row| row.max(0))
}
