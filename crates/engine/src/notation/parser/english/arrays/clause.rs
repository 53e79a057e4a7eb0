//! One condition on the array. This file picks its kind, and has those about every place alike.
//!
//! ```text
//! local     = scope predicate [along] [exception] {"and" along predicate}
//!           | (value test | possession) ["in" scope]
//! exception = "with the exception of" bound "elements"
//! trend     = order value [scope] [along | "in the i direction"]
//! ```

use super::directions::{DOWN, RIGHT, each_once};
use super::grid::{Block, CELL};
use super::heading::ELEMENTS;
use super::quantity::Quantity;
use super::scope::{Places, Scope};
use super::{Reader, Rule, all, denied_if};

impl Reader {
    pub(super) fn clause(&mut self) -> Option<String> {
        let rules: &[Rule<String>] = &[
            Self::introduced_values,
            Self::appearing_before,
            Self::corner,
            Self::contained_values,
            Self::avoided_patterns,
            Self::repeated_values,
            Self::first_repeated_value,
            Self::unrepeated,
            Self::steps,
            Self::differences,
            Self::counting_elements,
            Self::more_of_subblocks,
            Self::about_lines,
            Self::total,
            Self::about_places,
            Self::rises,
            Self::alike_in_a_row,
            Self::pair_totals,
            Self::chosen_in_windows,
            Self::coloring,
            Self::trend,
            Self::windows_as_numbers,
            Self::about_statistic,
            Self::about_whole,
        ];
        rules.iter().find_map(|rule| self.maybe(|it| rule(it).filter(|_| it.sees_end_of_clause())))
    }

    /// The condition that `test` makes in the scope of this clause.
    pub(super) fn in_scope(&mut self, test: &str) -> Option<String> {
        self.later_directions();
        let Some(scope) = self.said.scope.clone() else { return self.grid.filled_whole(test) };
        let exceptions = self.following("?, with the exception of", |reader| {
            let bound = reader.bound()?;
            reader.need(ELEMENTS).map(|()| bound)
        });
        let Some(exceptions) = exceptions else { return self.throughout(&scope, test) };
        let is_every = scope.quantity == Quantity::Every;
        (matches!(scope.places, Places::Elements(_)) && (is_every || self.is_denial()))
            .then_some(())?;
        let counted = Scope { quantity: Quantity::Counted(exceptions), ..scope };
        self.throughout(&counted, &denied_if(is_every, test.into()))
    }

    fn about_places(&mut self) -> Option<String> {
        self.scope()?;
        let test = self.predicate()?;
        let mut conditions = vec![self.in_scope(&test)?];
        while let Some(condition) = self.following("?, and", Self::along_other_lines) {
            conditions.push(condition);
        }
        Some(all(conditions))
    }

    /// "... in every row having two values, and in every column not having two values".
    fn along_other_lines(&mut self) -> Option<String> {
        let other = self.along()?;
        let Places::Windows { steps, .. } = &mut self.said.scope.as_mut()?.places else {
            return None;
        };
        *steps = Some(other);
        let test = self.predicate()?;
        self.in_scope(&test)
    }

    /// "no 3 X 3 subblock diagonal sum 0 and no row sum 3": the rows are those of the subblocks.
    fn more_of_subblocks(&mut self) -> Option<String> {
        let places = self.said.last_scope.clone()?.places;
        matches!(places, Places::Subblocks(_)).then_some(())?;
        let quantity = self.quantity()?;
        let size = self.maybe(|it| {
            Some(Block::rectangle(it.short_side()?, it.following("X|x", Self::short_side)?))
        });
        let has_lines = self.tokens[..self.at].windows(2).any(|it| {
            it[0].is("subblock") && it[1].is_any(&["row", "column", "diagonal", "antidiagonal"])
        });
        size.map_or(has_lines, |size| places == Places::Subblocks(vec![size])).then_some(())?;
        self.said.scope = Some(Scope { quantity, places });
        let test = self.line_sums()?;
        self.in_scope(&test)
    }

    fn about_statistic(&mut self) -> Option<String> {
        let test = self.possession()?;
        self.later_scope();
        self.said.scope.as_ref()?;
        self.in_scope(&test)
    }

    /// "determinant = trace".
    fn about_whole(&mut self) -> Option<String> {
        let test = self.possession()?;
        self.said.scope.is_none().then(|| self.grid.filled_whole(&test))?
    }

    /// A sum of all the elements, which also bounds each.
    fn total(&mut self) -> Option<String> {
        let words = ["summing to", "?the sum of ?all ?the|its elements|entries ?equal ?to|="];
        self.say_any(&words).then_some(())?;
        let total = self.amount()?;
        self.limit_values(total.clone());
        Some(format!("sum({}) = {total}", self.grid.elements()))
    }

    /// "each element equal to the number of its neighbors that ...", which also bounds each.
    fn counting_elements(&mut self) -> Option<String> {
        self.scope()?;
        let scope = self.said.scope.clone()?;
        (scope.quantity == Quantity::Every && scope.places == Places::Elements(None))
            .then_some(())?;
        self.need("equal to the")?;
        let (count, most) = self.number_of_neighbors()?;
        (self.said.greatest.is_none() && !self.hears("?, with the exception")).then_some(())?;
        self.said.least.get_or_insert(0.into());
        self.limit_values(most.into());
        self.throughout(&scope, &format!("{CELL} = {count}"))
    }

    /// "no three equal elements in a row", "no two ones adjacent vertically", "no equal neighbors".
    fn alike_in_a_row(&mut self) -> Option<String> {
        self.need("no|without")?;
        let length = self.maybe(|it| it.short_side().filter(|_| !it.hears("?' s"))).unwrap_or(2);
        let mut is_adjacent = self.say("consecutive|adjacent");
        let (test, mut steps) = match self.pick(&[("equal", false), ("unequal", true)]) {
            Some(is_distinct) => {
                let steps = self.adjectives();
                is_adjacent |= self.say("consecutive|adjacent") || self.hears("neighbors");
                self.need(&format!("{ELEMENTS}|neighbors"))?;
                (self.likeness(is_distinct), steps)
            }
            None => (format!("count(@cells, {}) = {length}", self.digit()?), None),
        };
        is_adjacent |= self.say_any(&["in a row", "adjacent"]);
        steps = steps.or_else(|| self.along());
        let places = Places::Windows { lengths: vec![length], steps };
        is_adjacent.then(|| self.throughout(&Scope { quantity: Quantity::No, places }, &test))?
    }

    /// "some element plus some vertically adjacent neighbor totalling two exactly once".
    fn pair_totals(&mut self) -> Option<String> {
        self.need("some element plus some")?;
        let steps = self.adverbs().unwrap_or_else(|| self.usual_directions());
        self.need("adjacent neighbor|element totalling|totaling")?;
        let totals = self.amounts()?;
        let scope =
            Scope { quantity: Quantity::Counted(self.frequency()?), places: Places::pairs(steps) };
        self.throughout(&scope, &super::amount::among("@0 + @1", &totals))
    }

    /// "colored with the maximum of each 2 X 2 subblock".
    fn coloring(&mut self) -> Option<String> {
        self.need("colored with")?;
        let color = self.value()?;
        matches!(self.places()?, Places::Subblocks(_)).then_some(())?;
        self.by_convention(
            "subblocks that are adjacent horizontally or vertically differ in color",
        );
        let test = self.compared_onward(&color, "!=", &self.grid.offsets(&[RIGHT, DOWN]));
        self.in_scope(&test)
    }

    /// "consecutive windows of three bits considered as a binary number nondecreasing in every row".
    fn windows_as_numbers(&mut self) -> Option<String> {
        let length = self.following("consecutive windows of", Self::short_side)?;
        self.need("bits considered as a binary number")?;
        let relation = self.order()?;
        let places = Places::Windows { lengths: vec![length], steps: self.along() };
        let digits =
            Vec::from_iter((0..length).map(|at| format!("{}*@{at}", 1 << (length - 1 - at))));
        let test = self.compared_onward(&digits.join(" + "), relation, "@onward");
        self.throughout(&Scope { quantity: Quantity::Every, places }, &test)
    }

    /// "nondecreasing sum of every two consecutive values in every row".
    fn trend(&mut self) -> Option<String> {
        let relation = self.order()?;
        let value = self.value()?;
        if let Some(Places::Windows { .. }) = self.places() {
            let test = self.compared_onward(&value, relation, "@onward");
            return self.in_scope(&test);
        }
        let step = self.pick(&[("in the i direction", DOWN), ("in the j direction", RIGHT)])?;
        let cells = each_once(self.said.named_cells.clone());
        (self.said.scope.is_none() && !cells.is_empty() && self.grid.rows.is_some())
            .then_some(())?;
        let scope = Scope {
            quantity: Quantity::Every,
            places: Places::Subblocks(vec![Block(vec![cells])]),
        };
        let test = self.compared_onward(&value, relation, &self.grid.offsets(&[step]));
        self.throughout(&scope, &test)
    }
}
