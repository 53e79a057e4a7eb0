//! What is said of one row, one column or one cell of a table.
//!
//! ```text
//! line    = subject [guard] verb (coefficients | expansion | list | number {"," number})
//!         | "g.f." "of" subject ("is" | ":") number
//!         | cell "is" number
//! subject = ("row" | "column") index | ["the"] letter "-th" ("row" | "column")
//! cell    = "(i,j)-th entry" | "entry in row n and column k" | "j-th entry in the i-th row"
//! ```

use arith::error::Result;

use super::Parser;
use super::attach::{Clause, Link};
use super::condition::Setting;
use super::listed_rows::RUNS;
use super::series::GENERATING_FUNCTIONS;
use super::table::Clauses;
use crate::notation::ast::{Expr, Scaling};
use crate::notation::offsets;

const VERBS: [&str; 14] = [
    "is given by",
    "given by",
    "is defined by",
    "is formed by",
    "consists of",
    "contains",
    "equals",
    "gives",
    "has",
    "is",
    "lists",
    "shows",
    "=",
    ":",
];

/// In tokens before its dots.
const LONGEST_LIST: usize = 60;

const ENTRY: [&str; 4] = ["entry", "element", "term", "number"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axis {
    Row,
    Column,
}

const AXES: [(&str, Axis); 2] = [("row", Axis::Row), ("column", Axis::Column)];

impl Parser {
    /// Adds the clauses of a line, if one comes next.
    pub(super) fn line(&mut self, clauses: &mut Clauses, link: Link) -> Result<bool> {
        let start = self.at;
        let is_triangle = self.tokens[0].is("triangle");
        let is_entry = self.peek().is_oeis_id();
        if is_triangle
            && (is_entry || self.sees_endless_list())
            && self.sees_at(if is_entry { 1 } else { self.past_brackets(0) }, "in every column")
        {
            let [n, k] = ["n", "k"].map(|name| Expr::named(name, self.peek().span));
            let rest = vec![self.term_below_diagonal(&n, &k)?];
            clauses.push((link, Clause::Equation { left: Expr::call("T", [n, k]), rest }));
            self.conventions.push("each column starts at the diagonal");
            return Ok(self.eat("in every column"));
        }
        self.eat("the");
        let named = self.choose(&GENERATING_FUNCTIONS).filter(|_| self.eat_any(&["of", "for"]));
        if named.is_none() {
            self.at = start;
        }
        let Some((axis, index)) = self.line_subject() else {
            self.at = start;
            let mut clause =
                self.level(0).take_while(|(_, token)| !token.is_any(&[",", ":", ";", "."]));
            let is_row = self.previous().is_any(&[",", ":"])
                && clause.any(|(at, _)| self.sees_any_at(at, &RUNS));
            drop(clause);
            let rest = self.tokens.len() - self.at;
            let is_placed = (4..=5)
                .any(|back| rest > back && self.sees_at(rest - back, "in row n"))
                && self.level(0).take(LONGEST_LIST).any(|(at, _)| self.sees_at(at, ", .."));
            if is_placed
                && clauses.is_empty()
                && self.previous().is_any(&[",", ":"])
                && !self.sees("read")
            {
                let n = Expr::named("n", self.peek().span);
                self.before(&["in row n"], |parser| parser.listed_row(n, clauses, link))?;
                self.expect("in row n")?;
            } else if is_row && clauses.is_empty() && !self.sees_long_word() {
                self.listed_row(Expr::named("n", self.peek().span), clauses, link)?;
            }
            return Ok(self.at > start);
        };
        let guard = self.guard_before_verb()?;
        if !self.eat_any(&VERBS) {
            self.give_up(start, "`lists` or `is`");
            return Ok(false);
        }
        if clauses.iter().all(|(_, clause)| matches!(clause, Clause::Guard { .. })) {
            self.part_of_cells();
        }
        match (named.or_else(|| self.kind_of_expansion()), axis) {
            (Some(scaling), Axis::Row) => self.polynomial_row(index, scaling, clauses, link)?,
            (Some(scaling), Axis::Column) => {
                let (cell, series) = (self.cell_in(axis, &index)?, self.number()?);
                let value = self.coefficient_of(series, cell.arguments()[0].clone(), scaling);
                clauses.push((link, Clause::Equation { left: cell, rest: vec![value] }));
            }
            (None, Axis::Row) if self.eat_coefficients() => {
                self.polynomial_row(index, Scaling::Ordinary, clauses, link)?
            }
            (None, Axis::Row) => self.listed_row(index, clauses, link)?,
            (None, Axis::Column) => return Err(self.expected("`the expansion of`")),
        }
        clauses.extend(guard.map(|guard| (Link::None, guard)));
        Ok(true)
    }

    /// The term of the entry or the list that comes next, if its first stands where n = k.
    fn term_below_diagonal(&mut self, n: &Expr, k: &Expr) -> Result<Expr> {
        let entry = self.peek().is_oeis_id().then(|| self.take());
        let first = entry.as_ref().map(|it| offsets::first_index(Expr::named(&it.text, it.span)));
        let first = first.unwrap_or(Expr::number(1, n.span));
        let place = self.formula("n - k + f", &[("n", n), ("k", k), ("f", &first)])?;
        match entry {
            Some(entry) => Ok(Expr::call(&entry.text, [place]).spanning(entry.span)),
            None => self.endless_list(&place),
        }
    }

    /// "row n", "(row n)" or "the n-th row".
    fn line_subject(&mut self) -> Option<(Axis, Expr)> {
        let is_bracketed = self.eat("(");
        self.eat("the");
        let subject = match self.choose(&AXES) {
            Some(axis) => (axis, self.plain_index()?),
            None => {
                let index = self.plain_index().filter(|_| self.eat("- th"))?;
                (self.choose(&AXES)?, index)
            }
        };
        (!is_bracketed || self.eat(")")).then_some(subject)
    }

    fn plain_index(&mut self) -> Option<Expr> {
        let token = self.peek();
        let index = match token.text.parse() {
            Ok(number) => Expr::number(number, token.span),
            Err(_) => token.is_letter().then(|| Expr::named(&token.text, token.span))?,
        };
        self.take();
        Some(index)
    }

    /// The `n > 0` of "row n, for n > 0, lists" or "row n (n > 0) lists".
    fn guard_before_verb(&mut self) -> Result<Option<Clause>> {
        let is_bracketed = self.sees_aside() && self.eat("(");
        if !self.eat_any(&["for", ", for"]) && !is_bracketed {
            return Ok(None);
        }
        let condition = self.before(&VERBS[..12], |parser| parser.condition_in(Setting::Plain))?;
        if is_bracketed {
            self.expect(")")?;
        }
        self.eat(",");
        Ok(Some(Clause::Guard { condition, is_case: false, is_introduced: true }))
    }

    /// Words for one cell, up to its value.
    pub(super) fn cell_subject(&mut self) -> Result<bool> {
        let Some(indices) = self.indices_of_cell() else { return Ok(false) };
        self.table.indices = Some(indices);
        if self.eat_any(&VERBS) { Ok(true) } else { Err(self.expected("`is`")) }
    }

    fn indices_of_cell(&mut self) -> Option<[String; 2]> {
        let start = self.at;
        self.eat("the");
        let pair = self.index_pair(0);
        let indices = if pair.is_some() {
            self.at += 5;
            self.eat("- th");
            self.eat("-");
            pair.filter(|_| self.eat_any(&ENTRY))
        } else if self.eat_any(&ENTRY) {
            self.row_and_column()
        } else {
            self.place_in_row()
        };
        if indices.is_none() {
            self.at = start;
        }
        indices
    }

    /// "in row n and column k".
    fn row_and_column(&mut self) -> Option<[String; 2]> {
        let row = self.eat("in").then(|| self.index_on(Axis::Row))??;
        let column = self.eat_any(&["and", ","]).then(|| self.index_on(Axis::Column))??;
        Some([row, column])
    }

    /// "k-th entry in row n".
    fn place_in_row(&mut self) -> Option<[String; 2]> {
        let column = self.plain_index()?.name()?.to_owned();
        let is_place = self.eat("- th") && self.eat_any(&ENTRY) && self.eat_any(&["in", "of"]);
        Some([is_place.then(|| self.index_on(Axis::Row))??, column])
    }

    fn index_on(&mut self, axis: Axis) -> Option<String> {
        let (_, index) = self.line_subject().filter(|(found, _)| *found == axis)?;
        index.name().map(str::to_owned)
    }

    /// "in row n, column k" after a value, "in column" before a range, or "(row n; column k)".
    pub(super) fn place_of_cell(&mut self) -> bool {
        let start = self.at;
        let [row, column] = [2, 5].map(|at| self.ahead(at).text.clone());
        let is_key = self.sees("( row")
            && self.ahead(3).is_any(&[",", ";"])
            && self.sees_at(4, "column")
            && self.sees_at(6, ")");
        if is_key && self.table.indices == Some([row, column]) {
            self.at += 7;
        } else if self.sees("in column") && self.ahead(3).is_any(&["<", "<="]) {
            self.at += 2;
        } else if let Some(indices) = self.row_and_column() {
            self.table.indices = Some(indices);
        } else {
            self.at = start;
        }
        self.at > start
    }

    /// "the expansion of", "e.g.f." or both.
    fn kind_of_expansion(&mut self) -> Option<Scaling> {
        let start = self.at;
        self.eat("the");
        let is_expansion = self.eat("expansion of");
        self.eat("the");
        let scaling =
            self.choose(&GENERATING_FUNCTIONS).or(is_expansion.then_some(Scaling::Ordinary));
        match scaling {
            Some(_) => drop(self.eat_any(&[":", "="])),
            None => self.at = start,
        }
        scaling
    }

    /// `T(n,k)`, with this name for one of its indices.
    pub(super) fn cell_in(&self, axis: Axis, index: &Expr) -> Result<Expr> {
        let name = index.name().ok_or_else(|| index.span.error("a letter is expected here"))?;
        let usual = self.table.indices.clone().unwrap_or(["n".into(), "k".into()]);
        let (own, other) = if axis == Axis::Row { (0, 1) } else { (1, 0) };
        let mut indices = [name; 2];
        indices[other] = &usual[if usual[other] == name { own } else { other }];
        let indices = indices.map(|name| Expr::named(name, index.span));
        Ok(Expr::call(self.table.name.as_deref().unwrap_or("T"), indices))
    }
}
