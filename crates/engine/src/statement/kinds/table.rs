//! Triangles and arrays: which cells there are, and in what order.

use arith::error::{Result, Span};
use arith::num::Ratio;
use terms::sequence::Direction;

use super::refuse_guards;
use crate::notation::{self, Definition, Expr as Syntax, Form, Guard, Relation};
use crate::statement::binder::Binder;
use crate::statement::linear::{Linear, Side, ends_of};
use crate::statement::{FunctionId, Kind};

/// The rules of a table, by how many of their arguments are free.
struct Rules<'a> {
    /// Those for any n and k, but for `T(n,k) = 0`, which says only what lies outside.
    general: Vec<&'a Definition>,
    /// Such as T(n,0) and T(n,n).
    edges: Vec<&'a Definition>,
    cells: Vec<&'a Definition>,
    /// The ranges that are about the whole table.
    overall: Vec<&'a Syntax>,
    /// The names of n and k.
    names: [&'a str; 2],
}

impl<'a> Rules<'a> {
    fn of(definitions: &'a [Definition], loose: &'a [Guard], span: Span) -> Result<Self> {
        let is_zero = |rule: &Definition| rule.values[0].literal().is_some_and(|value| value.is(0));
        let with_free = |count: usize| {
            Vec::from_iter(definitions.iter().filter(|rule| {
                rule.left.free_names().len() == count && (!is_zero(rule) || definitions.len() == 1)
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

    /// The bounds on one side of n (0) or k (1) that use no later variable.
    fn bounds(
        &self,
        claims: impl IntoIterator<Item = &'a Syntax>,
        axis: usize,
        side: Side,
    ) -> Vec<Syntax> {
        let ends = claims
            .into_iter()
            .flat_map(Syntax::conjuncts)
            .flat_map(|claim| ends_of(self.names[axis], claim));
        ends.filter(|(found, end)| *found == side && !end.mentions(self.names[1]))
            .map(|(_, end)| end)
            .collect()
    }

    /// A bound for the whole table, or one from each general rule.
    fn stated(&self, axis: usize, side: Side) -> (Vec<Syntax>, bool) {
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
    fn first(&self, axis: usize, offset: i64) -> Option<i64> {
        let word = |syntax: &Syntax| syntax.literal()?.word();
        let (stated, is_overall) = self.stated(axis, Side::Low);
        let stated = stated.iter().filter_map(word).min()?;
        let given =
            self.edges.iter().chain(&self.cells).filter_map(|rule| word(&rule.left.parts[axis]));
        let has_free_edge = self
            .edges
            .iter()
            .any(|rule| rule.left.parts[axis].name().is_some() && rule.guards.is_empty());
        if is_overall {
            Some(stated)
        } else {
            given.chain([stated]).chain((has_free_edge && axis == 0).then_some(offset)).min()
        }
    }

    /// The first or last k of row n.
    fn column_end(&self, side: Side, usual: Syntax) -> (Syntax, bool) {
        let (mut ends, is_overall) = self.stated(1, side);
        let is_stated = !ends.is_empty();
        ends.extend((!is_stated).then_some(usual));
        let edges = self
            .edges
            .iter()
            .filter(|rule| rule.left.parts[0].name() == Some(self.names[0]) && !is_overall);
        let columns = edges
            .map(|rule| &rule.left.parts[1])
            .filter(|column| column.literal().is_some() == (side == Side::Low));
        ends.extend(columns.cloned());
        (outermost(ends, side), is_stated)
    }
}

/// The least or the greatest, worked out where they differ by a constant.
fn outermost(ends: Vec<Syntax>, side: Side) -> Syntax {
    let mut kept: Vec<Syntax> = Vec::new();
    for end in ends.iter().map(without_rounding) {
        let excess = |other: &Syntax| {
            Linear::of(&end)
                .zip(Linear::of(other))
                .filter(|(a, b)| a.scale == b.scale)
                .map(|(a, b)| a.shift > b.shift)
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
        Syntax::call(if side == Side::Low { "min" } else { "max" }, kept)
    }
}

/// The row's number is an integer, so `ceiling(n)` is n.
fn without_rounding(end: &Syntax) -> Syntax {
    end.rewritten(&mut |node| {
        let [inner] = &node.parts[..] else { return None };
        let is_whole = Linear::of(inner)
            .is_some_and(|form| form.scale.integer().and(form.shift.integer()).is_some());
        (is_whole && matches!(node.callee(), Some("floor" | "ceiling"))).then(|| inner.clone())
    })
}

impl Binder<'_> {
    fn cell_function(&mut self, syntax: &notation::Syntax) -> Result<FunctionId> {
        self.declare_all(&syntax.definitions)?;
        let first = self.functions.iter().position(|f| f.arity == 2 && f.implied.is_none());
        let cell = ["T", "A", "a"].iter().find_map(|name| self.function(name, 2)).or(first);
        self.main = cell;
        cell.ok_or_else(|| syntax.span.error("the statement has no rule for T(n,k)"))
    }

    pub(super) fn triangle(&mut self, syntax: &notation::Syntax) -> Result<Kind> {
        if syntax.definitions.iter().any(|definition| definition.left.form == Form::Row) {
            return self.rows(syntax);
        }
        let (cell, offset, span) = (self.cell_function(syntax)?, self.choices.offset, syntax.span);
        let definitions = self.functions[cell].definitions.clone();
        let rules = Rules::of(&definitions, &syntax.guards, span)?;
        let [n, k] = rules.names.map(|name| Syntax::named(name, span));
        let stated_row = rules.first(0, offset);
        let first_row = stated_row.unwrap_or(offset);
        let (low, has_low) = rules.column_end(Side::Low, Syntax::number(first_row, span));
        let (high, has_high) = rules.column_end(Side::High, n.clone());
        let lowest_cell =
            rules.cells.iter().filter_map(|rule| rule.left.parts[0].literal()?.word()).min();
        let full_row = first_full_row(&low, &high).filter(|_| has_low);
        let given_row = lowest_cell.filter(|&row| row <= 1 && rules.edges.is_empty());
        self.stated_offset = stated_row.or(full_row.into_iter().chain(given_row).min());
        self.check_ranges(&syntax.guards, &rules)?;

        let is_recursive = self
            .functions
            .iter()
            .flat_map(|f| &f.definitions)
            .flat_map(|d| &d.values)
            .any(|value| value.calls(&self.functions[cell].name));
        if is_recursive {
            let in_a_row = |row: &Syntax| {
                row.clone().related(Relation::AtLeast, Syntax::number(first_row, span))
            };
            let inside = [
                in_a_row(&n),
                low.clone().related(Relation::AtMost, k.clone()),
                k.clone().related(Relation::AtMost, high.clone()),
            ];
            let case = |condition| Guard { condition, is_case: true, stands_alone: false };
            let left = Syntax::call(&self.functions[cell].name, [n, k]);
            let own = &mut self.functions[cell].definitions;
            let edges = own.iter_mut().filter(|rule| {
                rule.left.free_names().len() == 1 && rule.left.parts[0].name().is_some()
            });
            edges.for_each(|rule| rule.guards.push(case(in_a_row(&rule.left.parts[0]))));
            let guards = vec![case(Syntax::of(Form::Not, [Syntax::of(Form::And, inside)]))];
            own.insert(0, Definition { left, values: vec![Syntax::number(0, span)], guards });
        }
        let row = self.declare(rules.names[0]);
        let columns = [self.number(&low)?, self.number(&high)?];
        if !has_low || !has_high {
            let [low, high] = columns.each_ref().map(|end| self.text_of(end));
            self.assume(format!("{} runs from {low} to {high}", rules.names[1]));
        }
        Ok(Kind::Triangle { cell, first_row, row, columns })
    }

    pub(super) fn array(
        &mut self,
        direction: Option<Direction>,
        syntax: &notation::Syntax,
    ) -> Result<Kind> {
        let (cell, offset) = (self.cell_function(syntax)?, self.choices.offset);
        let definitions = self.functions[cell].definitions.clone();
        let rules = Rules::of(&definitions, &syntax.guards, syntax.span)?;
        self.check_ranges(&syntax.guards, &rules)?;
        let stated = [0, 1].map(|axis| rules.first(axis, offset));
        self.stated_offset = stated[0];
        for (name, _) in rules.names.iter().zip(stated).filter(|(_, first)| first.is_none()) {
            self.assume(format!("{name} starts at {offset}"));
        }
        if direction.is_none() {
            self.assume("the antidiagonals descend");
        }
        let corner = stated.map(|first| first.unwrap_or(offset));
        Ok(Kind::Array { cell, corner, direction: direction.unwrap_or(Direction::Descending) })
    }

    /// A condition that is in no rule has to be a range, or it would be skipped.
    fn check_ranges(&self, loose: &[Guard], rules: &Rules<'_>) -> Result<()> {
        let is_range =
            |claim: &&Syntax| rules.names.iter().any(|name| !ends_of(name, claim).is_empty());
        let others = loose.iter().filter(|guard| !guard.condition.conjuncts().iter().all(is_range));
        refuse_guards(&Vec::from_iter(others.cloned()))
    }

    /// "row n lists L".
    fn rows(&mut self, syntax: &notation::Syntax) -> Result<Kind> {
        let (rows, helpers): (Vec<_>, Vec<_>) =
            syntax.definitions.iter().cloned().partition(|rule| rule.left.form == Form::Row);
        self.declare_all(&helpers)?;
        refuse_guards(&syntax.guards)?;
        let general = rows.iter().find(|rule| rule.left.parts[0].literal().is_none());
        let name = general
            .and_then(|rule| rule.left.parts[0].name())
            .ok_or_else(|| syntax.span.error("the statement has no rule for row n"))?;
        let (row, mut lists) = (self.declare(name), Vec::new());
        for rule in &rows {
            let number = rule.left.parts[0].literal();
            if lists.iter().any(|(earlier, _)| *earlier == number) {
                return Err(rule.left.span.error("this row is given twice"));
            }
            for guard in &rule.guards {
                match &ends_of(name, &guard.condition)[..] {
                    [(Side::Low, first)]
                        if let Some(first) = first.literal()
                            && number.is_none() =>
                    {
                        self.stated_offset = first.word()
                    }
                    _ => {
                        return Err(guard
                            .condition
                            .span
                            .error("only the first row can be stated here, as in `n >= 1`"));
                    }
                }
            }
            lists.push((number, self.list(&rule.values[0])?));
        }
        lists.sort_by_key(|(number, _)| number.is_none());
        let given = lists.iter().filter_map(|(number, _)| number.as_ref()?.word());
        if let Some(stated) = self.stated_offset {
            let earlier = Vec::from_iter(given.filter(|&row| row < stated));
            self.stated_offset = Some(stated - earlier.len() as i64);
            if earlier.iter().any(|&row| row < stated - earlier.len() as i64) {
                return Err(syntax
                    .span
                    .error(format!("not every row before row {stated} is given")));
            }
        }
        Ok(Kind::Rows { first_row: self.stated_offset.unwrap_or(self.choices.offset), row, lists })
    }
}

/// The n at which c <= k <= n + d first has a solution.
fn first_full_row(low: &Syntax, high: &Syntax) -> Option<i64> {
    let high = Linear::of(high).filter(|high| high.scale == Ratio::ONE)?;
    (&Ratio::from(low.literal()?) - &high.shift).word().map(|row| row.max(0))
}
