//! Finds the ranges of n and k in the rules and the guards of a table.

use arith::error::{Result, Span};

use crate::notation::ast::{self, Claim, ClaimKind, Definition, Guard, Relation};
use crate::statement::binder::bounds::{Side, ends_of};
use crate::statement::binder::linear::Linear;

/// The n or the k of T(n,k).
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axis {
    Row,
    Column,
}

impl Axis {
    /// The argument of a rule for T on this axis.
    pub fn of(self, rule: &Definition) -> &ast::Expr {
        &rule.left.arguments()[usize::from(self == Self::Column)]
    }
}

/// The rules of a table, by how many of their arguments are free.
pub(super) struct Rules<'a> {
    /// Those for any n and k, but for `T(n,k) = 0`, which says only what lies outside.
    general: Vec<&'a Definition>,
    /// Such as T(n,0) and T(n,n).
    pub edges: Vec<&'a Definition>,
    pub cells: Vec<&'a Definition>,
    /// The ranges that are about the whole table.
    overall: Vec<&'a Claim>,
    /// The names of n and k.
    pub names: [&'a str; 2],
}

impl<'a> Rules<'a> {
    pub fn of(definitions: &'a [Definition], loose: &'a [Guard], span: Span) -> Result<Self> {
        let is_zero = |rule: &Definition| rule.values[0].is_literal(0);
        let is_recursive = definitions.iter().any(|rule| {
            rule.left.callee().is_some_and(|name| rule.values.iter().any(|value| value.calls(name)))
        });
        let with_free = |count: usize| {
            Vec::from_iter(definitions.iter().filter(|rule| {
                // Only a recurrence looks outside the table, so in any other a 0 cell is inside.
                let is_inside =
                    !is_zero(rule) || definitions.len() == 1 || count == 0 && !is_recursive;
                rule.left.free_names().len() == count && is_inside
            }))
        };
        let (general, edges, cells) = (with_free(2), with_free(1), with_free(0));
        let model = definitions
            .iter()
            .find(|rule| rule.left.free_names().len() == 2)
            .map(|rule| rule.left.free_names());
        let names = model.ok_or_else(|| span.error("the statement has no rule for T(n,k)"))?;
        let guards =
            definitions.iter().flat_map(|rule| rule.guards.iter().filter(move |_| !is_zero(rule)));
        let overall = guards
            .filter(|guard| guard.stands_alone && !guard.is_case)
            .chain(loose)
            .map(|guard| &guard.condition);
        Ok(Self { general, edges, cells, overall: overall.collect(), names: [names[0], names[1]] })
    }

    pub fn name(&self, axis: Axis) -> &'a str {
        let [n, k] = self.names;
        if axis == Axis::Row { n } else { k }
    }

    /// The bounds on one side of n or k that do not use k.
    fn bounds(
        &self,
        claims: impl IntoIterator<Item = &'a Claim>,
        axis: Axis,
        side: Side,
    ) -> Vec<ast::Expr> {
        let ends = claims
            .into_iter()
            .flat_map(Claim::conjuncts)
            .flat_map(|claim| ends_of(self.name(axis), claim));
        ends.filter(|(found, end)| *found == side && !end.mentions(self.name(Axis::Column)))
            .map(|(_, end)| end)
            .collect()
    }

    /// A bound for the whole table and `true`, or else one from each general rule.
    fn stated(&self, axis: Axis, side: Side) -> (Vec<ast::Expr>, bool) {
        let mut overall = self.bounds(self.overall.iter().copied(), axis, side);
        if !overall.is_empty() {
            return (vec![overall.remove(0)], true);
        }
        let own = |rule: &&'a Definition| {
            let ranges =
                rule.guards.iter().filter(|guard| !guard.is_case).map(|guard| &guard.condition);
            self.bounds(ranges, axis, side).into_iter().next()
        };
        // A range after the last of several cases is about them all.
        let ranged = self
            .general
            .iter()
            .filter(|rule| own(rule).is_some() || rule.guards.iter().all(|guard| !guard.is_case));
        (ranged.map(own).collect::<Option<_>>().unwrap_or_default(), false)
    }

    /// The lowest n or k, where that is a number; `None` if nothing says.
    pub fn first(&self, axis: Axis, offset: i64) -> Option<i64> {
        let integer = |syntax: &ast::Expr| syntax.literal()?.small();
        let (stated, is_overall) = self.stated(axis, Side::Low);
        let stated = stated.iter().filter_map(integer).min()?;
        let given = self.edges.iter().chain(&self.cells).filter_map(|rule| integer(axis.of(rule)));
        let has_free_edge =
            self.edges.iter().any(|rule| axis.of(rule).name().is_some() && rule.guards.is_empty());
        if is_overall {
            Some(stated)
        } else {
            let of_edges = self.edges.iter().flat_map(|rule| {
                self.bounds(rule.guards.iter().map(|guard| &guard.condition), axis, Side::Low)
            });
            given
                .chain([stated])
                .chain(of_edges.filter_map(|low| integer(&low)))
                .chain((has_free_edge && axis == Axis::Row).then_some(offset))
                .min()
        }
    }

    /// The 0 and the n of `T(n,k) = 1 if k = 0 or n`, which is a rule for two edges.
    fn guarded_columns(&self) -> impl Iterator<Item = &'a ast::Expr> {
        let guards = self.general.iter().flat_map(|rule| &rule.guards);
        let alternatives = guards.flat_map(|guard| match guard.condition.kind() {
            ClaimKind::Or(alternatives) => &alternatives[..],
            _ => std::slice::from_ref(&guard.condition),
        });
        let k = self.name(Axis::Column);
        alternatives.filter_map(move |claim| {
            let (left, right) = claim.sides(Relation::Equal)?;
            let (_, column) =
                [(left, right), (right, left)].into_iter().find(|(it, _)| it.name() == Some(k))?;
            (column.list().is_none() && !column.mentions(k)).then_some(column)
        })
    }

    /// The first or last k of row n, and whether the text states it.
    pub fn column_end(&self, side: Side, usual: ast::Expr) -> (ast::Expr, bool) {
        let (mut ends, is_overall) = self.stated(Axis::Column, side);
        let is_stated = !ends.is_empty();
        ends.extend((!is_stated).then_some(usual));
        let edges = self
            .edges
            .iter()
            .filter(|rule| Axis::Row.of(rule).name() == Some(self.name(Axis::Row)) && !is_overall);
        let columns = edges
            .map(|rule| Axis::Column.of(rule))
            .chain(self.guarded_columns().filter(|_| is_stated && !is_overall))
            .filter(|column| column.literal().is_some() == (side == Side::Low));
        ends.extend(columns.cloned());
        (outermost(ends, side), is_stated)
    }
}

/// The least or the greatest, worked out where they differ by a constant.
fn outermost(ends: Vec<ast::Expr>, side: Side) -> ast::Expr {
    let mut kept: Vec<ast::Expr> = Vec::new();
    for end in ends.iter().map(without_rounding) {
        let excess = |other: &ast::Expr| {
            Linear::of(&end)
                .zip(Linear::of(other))
                .filter(|(a, b)| a.slope == b.slope)
                .map(|(a, b)| a.intercept > b.intercept)
        };
        match kept.iter().enumerate().find_map(|(place, other)| Some((place, excess(other)?))) {
            Some((place, is_above)) if is_above == (side == Side::High) => kept[place] = end,
            Some(_) => {}
            None => kept.push(end),
        }
    }
    if kept.len() == 1 {
        kept.remove(0)
    } else {
        ast::Expr::call(if side == Side::Low { "min" } else { "max" }, kept)
    }
}

/// The row's number is an integer, so `ceiling(n)` is n.
fn without_rounding(end: &ast::Expr) -> ast::Expr {
    end.rewritten(&mut |node| {
        let inner = node.argument()?;
        let is_whole = Linear::of(inner)
            .is_some_and(|form| form.slope.integer().and(form.intercept.integer()).is_some());
        (is_whole && matches!(node.callee(), Some("floor" | "ceiling"))).then(|| inner.clone())
    })
}
