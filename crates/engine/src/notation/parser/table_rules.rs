//! Makes rules for T(n,k) of what a table leaves unsaid, once all its clauses are read.

use arith::error::Result;

use super::Parser;
use super::attach::{Clause, Link};
use super::table::{Clauses, is_table};
use super::table_lines::Axis;
use crate::notation::ast::{Claim, Expr, ExprKind, Head, List, Ranges, Relation};

/// The letters for the row and the column of a formula that has no left side.
const USUAL_INDICES: [[&str; 2]; 5] = [["n", "k"], ["n", "m"], ["i", "j"], ["n", "j"], ["x", "y"]];

impl Parser {
    pub(super) fn finish_table(&mut self, head: &mut Head, clauses: &mut Clauses) -> Result<()> {
        self.series_as_rows(head, clauses)?;
        if is_table(head) {
            if let Some(value) = self.table.cells.take() {
                clauses.insert(0, (Link::None, Clause::Value(value)));
            }
            self.finish_polynomial(head, clauses)?;
            self.name_first_value(clauses);
            if matches!(head, Head::Array(None))
                && !self.table.has_antidiagonals
                && is_triangular(clauses)
            {
                *head = Head::Triangle;
            }
            self.rows_as_cells(clauses)?;
            self.table.part.map_or(Ok(()), |part| take_part(part, clauses))?;
            fix_parameters(clauses);
            detach_ranges(clauses);
            if let (Head::Triangle, Some(left)) = (&head, rule_with_no_range(clauses).cloned())
                && let Some((_, Clause::Equation { rest, .. })) =
                    clauses.iter().find(|it| guard_in(&it.1).is_none())
                && let ([cell], [n, k]) = (&rest[..], left.arguments())
                && let Some(condition) = self.range_of_statistic(cell, [n, k])?
            {
                clauses.push((
                    Link::Comma,
                    Clause::Guard { condition, is_case: false, is_introduced: false },
                ));
            }
            if let Some(length) = &self.table.row_length {
                return Err(length
                    .span
                    .error("give the ends of a row as a range, such as 0 <= k <= 2*n"));
            }
            if let Some(left) = rule_with_no_range(clauses).filter(|_| self.table.is_irregular) {
                let error = left.span.error("the rows of an irregular triangle need their ends");
                return Err(error.with_help("add a range, such as 0 <= k <= 2*n"));
            }
        }
        Ok(())
    }

    /// In "Triangle of binomial(2n,k)", the formula is that of T(n,k).
    fn name_first_value(&mut self, clauses: &mut Clauses) {
        let place = clauses.iter().position(|(_, clause)| guard_in(clause).is_none());
        let Some((place, (_, Clause::Value(value)))) = place.map(|at| (at, &clauses[at])) else {
            return;
        };
        let guards = || clauses.iter().filter_map(|(_, clause)| guard_in(clause));
        let is_used = |name: &str| value.mentions(name) || guards().any(|it| it.mentions(name));
        let usual = USUAL_INDICES.into_iter().find(|pair| pair.iter().all(|name| is_used(name)));
        let indices = match &self.table.indices {
            Some([n, k]) => {
                Some([&**n, k]).filter(|_| is_used(n) || is_used(k) || value.is_matrix())
            }
            None => usual.or(value.is_matrix().then_some(USUAL_INDICES[0])),
        };
        let Some(indices) = indices else { return };
        let indices = indices.map(|name| Expr::named(name, value.span));
        let left = Expr::call(self.table.name.as_deref().unwrap_or("T"), indices);
        clauses[place].1 = Clause::Equation { left, rest: vec![value.clone()] };
    }

    /// In "row n lists floor(n/k), k = 1..n", the formula is that of T(n,k).
    fn rows_as_cells(&mut self, clauses: &mut Clauses) -> Result<()> {
        for place in 0..clauses.len() {
            let Clause::Equation { left, rest } = &clauses[place].1 else { continue };
            let (Some(List::Row { number, .. }), [value]) = (left.list(), &rest[..]) else {
                continue;
            };
            let guards = clauses.iter().filter_map(|(_, clause)| guard_in(clause));
            let mut ranged = guards.flat_map(Claim::free_names);
            let Some(n) = number.name().filter(|_| value.list().is_none()) else { continue };
            if let Some(k) = ranged.find(|&name| name != n && value.mentions(name)) {
                self.table.indices = Some([n.into(), k.into()]);
                let left = self.cell_in(Axis::Row, number)?;
                clauses[place].1 = Clause::Equation { left, rest: vec![value.clone()] };
            }
        }
        Ok(())
    }
}

/// In "n >= 0, k >= 0, where T(0,k) = 1", the ranges are about the table and not about that rule.
fn detach_ranges(clauses: &mut Clauses) {
    let count = clauses.iter().take_while(|(_, clause)| guard_in(clause).is_some()).count();
    let (guards, rules) = clauses.split_at_mut(count);
    if let Some((link @ Link::Comma, Clause::Equation { left, .. })) = rules.first_mut() {
        let mut names =
            guards.iter().filter_map(|(_, it)| guard_in(it)).flat_map(Claim::free_names);
        if names.any(|name| !left.mentions(name)) {
            *link = Link::Break;
        }
    }
}

/// Whether its one rule for more than a cell has the range `0 <= k <= n`, or the like.
fn is_triangular(clauses: &Clauses) -> bool {
    let mut general = clauses.iter().filter_map(|(_, clause)| match clause {
        Clause::Equation { left, .. } if left.free_names().is_empty() => None,
        Clause::Equation { left, .. } => Some(left.arguments()),
        Clause::Value(_) => Some(&[][..]),
        Clause::Guard { .. } => None,
    });
    let (Some([n, k]), None) = (general.next(), general.next()) else { return false };
    let ranges =
        clauses.iter().filter(|(_, clause)| !matches!(clause, Clause::Guard { is_case: true, .. }));
    let mut bounds = ranges.filter_map(|(_, clause)| guard_in(clause)).flat_map(Claim::conjuncts);
    bounds.any(|bound| {
        bound.sides(Relation::AtMost) == Some((k, n))
            || bound.sides(Relation::AtLeast) == Some((n, k))
    })
}

/// The left side of the only rule, if that is for T(n,k) and no condition speaks of k.
fn rule_with_no_range(clauses: &Clauses) -> Option<&Expr> {
    let mut rules = clauses.iter().filter(|(_, clause)| guard_in(clause).is_none());
    let (Some((_, Clause::Equation { left, .. })), None) = (rules.next(), rules.next()) else {
        return None;
    };
    let k = left.arguments().get(1)?.name()?;
    let mut guards = clauses.iter().filter_map(|(_, clause)| guard_in(clause));
    (!guards.any(|guard| guard.mentions(k))).then_some(left)
}

/// Applies a function to each cell. One rule has to give them all, and may not use them.
fn take_part(part: &str, clauses: &mut Clauses) -> Result<()> {
    let mut rules =
        clauses.iter().enumerate().filter(|(_, (_, clause))| guard_in(clause).is_none());
    let Some((place, (_, Clause::Equation { left, rest }))) = rules.next() else { return Ok(()) };
    let is_row = left.list().is_some();
    let is_mixed = rules.any(|(_, (_, clause))| match clause {
        Clause::Equation { left: other, .. } if is_row => other.list().is_some(),
        Clause::Equation { .. } => clause.exprs().iter().any(|it| it.callee() == left.callee()),
        Clause::Value(_) | Clause::Guard { .. } => true,
    });
    if is_mixed || left.callee().is_some_and(|name| rest.iter().any(|value| value.calls(name))) {
        return Err(left
            .span
            .error(format!("it is not clear which values are to have their {part} taken")));
    }
    let member = Expr::named("j_1", left.span);
    let taken = |value: &Expr| match is_row {
        true => Expr::call(part, [member.clone()])
            .for_each(Ranges(vec![member.clone().related(Relation::In, value.clone())])),
        false => Expr::call(part, [value.clone()]),
    };
    clauses[place].1 =
        Clause::Equation { left: left.clone(), rest: rest.iter().map(taken).collect() };
    Ok(())
}

fn guard_in(clause: &Clause) -> Option<&Claim> {
    if let Clause::Guard { condition, .. } = clause { Some(condition) } else { None }
}

/// `T(n, k, q) = E with q = 2` is the table of T(n, k, 2). The rules then have two indices, and 2 in
/// place of q.
fn fix_parameters(clauses: &mut Clauses) {
    let lefts = || {
        clauses.iter().filter_map(|(_, clause)| match clause {
            Clause::Equation { left, .. } => Some(left),
            Clause::Value(_) | Clause::Guard { .. } => None,
        })
    };
    let Some(model) = lefts().next().filter(|left| left.arguments().len() > 2).cloned() else {
        return;
    };
    let is_own = |call: &&Expr| call.callee() == model.callee();
    let parameters = &model.arguments()[2..];
    let value_of = |parameter: &Expr| clauses.iter().find_map(|(_, it)| number_for(parameter, it));
    let Some(values) = parameters.iter().map(value_of).collect::<Option<Vec<_>>>() else { return };
    let calls = clauses.iter().flat_map(|(_, clause)| clause.exprs()).filter(is_own);
    let keeps_them = calls.into_iter().all(|call| call.arguments().get(2..) == Some(parameters));
    if !keeps_them || lefts().any(|left| left.callee() == Some("T") && !is_own(&left)) {
        return;
    }
    clauses.retain(|(_, clause)| parameters.iter().all(|it| number_for(it, clause).is_none()));
    // A helper with a parameter of the same name keeps it, and so do the guards that follow its rule.
    let mut shadowed = Vec::new();
    for (_, clause) in clauses {
        if let Clause::Equation { left, .. } = clause {
            shadowed = if is_own(&&*left) { Vec::new() } else { left.arguments().to_vec() };
        }
        let fixed = parameters.iter().zip(&values).filter(|(it, _)| !shadowed.contains(it));
        let fixed = Vec::from_iter(fixed);
        clause.rewrite(&|part| with_numbers(part, model.callee(), &fixed));
    }
}

/// The 2 of `q = 2`.
fn number_for(parameter: &Expr, clause: &Clause) -> Option<Expr> {
    let (left, value) = match clause {
        Clause::Equation { left, rest } if rest.len() == 1 => (left, &rest[0]),
        Clause::Guard { condition, is_case: false, .. } => condition.sides(Relation::Equal)?,
        _ => return None,
    };
    (left == parameter && left.name().is_some() && value.literal().is_some()).then(|| value.clone())
}

fn with_numbers(expr: &Expr, table: Option<&str>, fixed: &[(&Expr, &Expr)]) -> Expr {
    expr.rewritten(&mut |part| match part.kind() {
        ExprKind::Name(_) => fixed.iter().find(|(it, _)| *it == part).map(|(_, it)| (*it).clone()),
        ExprKind::Call { name, arguments } if Some(&**name) == table => {
            let indices = arguments[..2].iter().map(|index| with_numbers(index, table, fixed));
            Some(Expr::call(name, Vec::from_iter(indices)).spanning(part.span))
        }
        // A sum may have a variable of the same name.
        _ if fixed.iter().all(|(it, _)| !it.name().is_some_and(|name| part.mentions(name))) => {
            Some(part.clone())
        }
        _ => None,
    })
}

impl Clause {
    fn exprs(&self) -> Vec<&Expr> {
        match self {
            Self::Equation { left, rest } => {
                rest.iter().chain([left]).flat_map(Expr::exprs).collect()
            }
            Self::Value(value) => value.exprs().collect(),
            Self::Guard { condition, .. } => condition.exprs().collect(),
        }
    }

    /// Changes each of its outermost expressions.
    pub(super) fn rewrite(&mut self, change: &impl Fn(&Expr) -> Expr) {
        match self {
            Self::Equation { left, rest } => {
                rest.iter_mut().chain([left]).for_each(|side| *side = change(side))
            }
            Self::Value(value) => *value = change(value),
            Self::Guard { condition, .. } => {
                *condition = condition.rewritten(&mut |part| Some(change(part)))
            }
        }
    }
}
