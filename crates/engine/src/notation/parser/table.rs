//! The words that name a triangle or an array, and say how it is read. They may come in any order,
//! before the rules or after them.
//!
//! ```text
//! noun        = ["a" | "the"] {adjective} ("triangle" | "array" | ...) [declaration]
//! declaration = letter ["(" letter "," letter ")"]
//! order       = ["read"] "by" ("rows" | [direction] "antidiagonals" [direction])
//!             | "(" letter "," letter ")" "=" pair {"," pair} "," "..."
//! ```

use arith::error::Result;
use terms::sequence::Direction;

use super::Parser;
use super::attach::{Clause, Link};
use super::polynomial_rows::{Polynomial, Powers};
use crate::notation::ast::{Claim, ClaimKind, Expr, Head};
use crate::notation::token::{Token, TokenKind};

const DIRECTIONS: [(&str, Direction); 10] = [
    ("ascending", Direction::Ascending),
    ("rising", Direction::Ascending),
    ("up", Direction::Ascending),
    ("upward", Direction::Ascending),
    ("upwards", Direction::Ascending),
    ("descending", Direction::Descending),
    ("falling", Direction::Descending),
    ("down", Direction::Descending),
    ("downward", Direction::Descending),
    ("downwards", Direction::Descending),
];

/// Each with whether it makes the table a triangle.
const ADJECTIVES: [(&str, bool); 11] = [
    ("irregular", true),
    ("triangular", true),
    ("lower triangular", true),
    ("lower - triangular", true),
    ("infinite", false),
    ("integer", false),
    ("number", false),
    ("rectangular", false),
    ("regular", false),
    ("square", false),
    ("symmetric", false),
];

const NOUNS: [(&str, bool); 4] =
    [("triangle", true), ("array", false), ("table", false), ("matrix", false)];

/// What leads from the name of a table to its rules.
const LEADS: [&str; 11] = [
    "defined by",
    "defined as",
    "given by",
    "formed by",
    "formed from",
    "such that",
    "giving",
    "listing",
    "containing",
    "whose",
    "of",
];

/// What the cells are called, where that adds nothing.
const CELLS: [&str; 6] = ["numbers", "integers", "terms", "values", "entries", "coefficients"];

/// What may follow the `T(n,k)` that only names the table.
const AFTER_DECLARATION: [&str; 17] = [
    "read", "by", ",", ":", ";", "(", "for", "with", "where", ".", "in", "of", "given", "giving",
    "defined", "such", "whose",
];

/// What the text has said of its table so far.
#[derive(Default)]
pub(super) struct Table {
    pub name: Option<String>,
    /// Of the row and the column.
    pub indices: Option<[String; 2]>,
    pub polynomial: Option<Polynomial>,
    pub powers: Option<Powers>,
    pub is_irregular: bool,
    /// Whether it has spoken of antidiagonals.
    pub has_antidiagonals: bool,
    /// How many terms row n has.
    pub row_length: Option<Expr>,
}

pub(super) type Clauses = Vec<(Link, Clause)>;

pub(super) fn is_table(head: &Head) -> bool {
    matches!(head, Head::Triangle | Head::Array(_))
}

impl Parser {
    pub(super) fn table(&mut self) -> Result<Option<Head>> {
        let mut head = Head::Array(None);
        if self.sees_matrix_phrase() || !self.table_noun(&mut head) {
            return Ok(None);
        }
        self.round_cell_brackets();
        Ok(Some(head))
    }

    pub(super) fn sees_rule_for_cells(&self) -> bool {
        let defines_cell = self.sees_any(&["T (", "A ("])
            && self.sees_two_arguments(1)
            && self.ahead(self.past_brackets(1)).is_any(&["=", "is"]);
        defines_cell && !self.tokens.windows(2).any(|pair| pair[0].is("a") && pair[1].is("("))
    }

    /// Reads what is next said of a table or a series, and gives the link to the clause after it.
    /// That is `Link::None` if this was a clause itself.
    pub(super) fn table_or_series_part(
        &mut self,
        head: &mut Head,
        clauses: &mut Clauses,
        link: Link,
    ) -> Result<Option<Link>> {
        if self.series_clause(head, clauses, link)? {
            return Ok(Some(Link::None));
        }
        if self.series_remark(head)? || self.family_remark(head) {
            return Ok(Some(link.max(Link::Comma)));
        }
        self.table_part(head, clauses, link)
    }

    fn table_part(
        &mut self,
        head: &mut Head,
        clauses: &mut Clauses,
        link: Link,
    ) -> Result<Option<Link>> {
        let may_be_table = matches!(head, Head::Formula) && clauses.iter().any(has_two_indices);
        if !is_table(head) && !may_be_table {
            return Ok(None);
        }
        // The ranges that follow the name are about the whole table.
        if !self.sees_matrix_phrase() && self.table_noun(head) {
            return Ok(Some(link.max(Link::Break)));
        }
        if self.reading_order(head)? {
            return Ok(Some(link.max(Link::Comma)));
        }
        if !is_table(head) {
            return Ok(None);
        }
        if self.line(clauses, link)?
            || self.coefficient_rows(clauses, link)?
            || self.table_series(clauses, link)?
        {
            // The definition of a polynomial may follow at once.
            let is_defined = self.peek().is_letter() && self.ahead(1).is("(");
            return Ok(Some(if is_defined { Link::Comma } else { Link::None }));
        }
        if let Some(condition) = self.listed_cells(head)?.or_else(|| self.counted_indices()) {
            let guard = Clause::Guard { condition, is_case: false, is_introduced: false };
            clauses.push((Link::Break, guard));
            return Ok(Some(Link::Break));
        }
        let has_rule = clauses.iter().any(|(_, clause)| !matches!(clause, Clause::Guard { .. }));
        let is_remark = self.cell_subject()?
            || self.place_of_cell()
            || self.row_length()?
            || !has_rule && self.title()
            || self.matrix_remark()
            || self.declaration()
            || self.word_for_cells()
            || (!has_rule || link != Link::None) && self.eat_any(&LEADS);
        Ok(is_remark.then(|| link.max(Link::Comma)))
    }

    fn table_noun(&mut self, head: &mut Head) -> bool {
        let start = self.at;
        let has_article =
            self.eat_any(&["the", "an", "a", "A"]) || start > 0 && self.previous().is("the");
        let is_first = self.at <= 1;
        if is_first
            && (has_article || self.ahead(1).is_any(&["-", "'"]))
            && self.has_rule_after_colon()
        {
            self.skip_proper_name();
        }
        let (mut is_triangle, is_irregular) = (false, self.sees("irregular"));
        while let Some(is_triangular) = self.choose(&ADJECTIVES) {
            is_triangle |= is_triangular;
        }
        let first_noun = self.at;
        while let Some(is_triangular) = self.choose(&NOUNS) {
            is_triangle |= is_triangular;
        }
        // A helper may have such a name.
        let is_name = self.sees("=") || self.sees("(") && !self.peek().follows_space && start > 0;
        if !(self.at > first_noun && !is_name || is_triangle && self.sees("sequence")) {
            self.give_up(start, "`triangle` or `array`");
            return false;
        }
        self.eat("sequence");
        self.table.is_irregular |= is_irregular;
        match head {
            _ if is_triangle => *head = Head::Triangle,
            Head::Array(_) => {}
            _ => *head = Head::Array(None),
        }
        if self.sees(",") && self.ahead(1).is_letter() && self.sees_at(2, ", read") {
            self.take();
        }
        if !self.declaration()
            && self.peek().is_letter()
            && self.ahead(1).is_any(&AFTER_DECLARATION)
        {
            let is_call = self.ahead(1).is("(") && !self.ahead(1).follows_space;
            self.table.name = (!is_call).then(|| self.take().text);
        }
        true
    }

    fn has_rule_after_colon(&self) -> bool {
        self.level(0).any(|(at, token)| {
            token.is(":") && (self.defines_cell(at + 1) || self.sees_at(at + 1, "riordan"))
        })
    }

    fn defines_cell(&self, distance: usize) -> bool {
        self.ahead(distance).is_letter()
            && self.ahead(distance + 1).is("(")
            && self.sees_two_arguments(distance + 1)
            && self.ahead(self.past_brackets(distance + 1)).is("=")
    }

    /// The "of generalized Lucas numbers" of a heading whose rule for T(n,k) follows a colon.
    fn title(&mut self) -> bool {
        let is_plain = |token: &Token| {
            token.kind == TokenKind::Word && !token.is_any(&["read", "by"])
                || token.is_any(&["-", "'"])
        };
        let length = (1..).take_while(|&at| is_plain(self.ahead(at))).count();
        let ends =
            self.ahead(length + 1).is_any(&[":", "read"]) || self.sees_at(length + 1, ", read");
        let is_title = self.sees_any(&["of", "based on", "related to"])
            && length > 0
            && ends
            && self.has_rule_after_colon();
        if is_title {
            self.at += length + 1;
        }
        is_title
    }

    /// The "of 2*n + 1 terms" of "read by rows of 2*n + 1 terms".
    fn row_length(&mut self) -> Result<bool> {
        if !(self.previous().is("rows")
            && self.level(0).any(|(_, it)| it.is("terms"))
            && self.eat("of"))
        {
            return Ok(false);
        }
        self.table.row_length = Some(self.before(&["terms"], Self::number)?);
        self.expect("terms").map(|()| true)
    }

    /// Whether the "in" that comes next starts a remark on a table, and not a list.
    pub(super) fn sees_table_remark(&self) -> bool {
        let is_row = self.sees("in row")
            && self.ahead(2).is_letter()
            && self.ahead(3).is_any(&[",", ".", ";", "and"]);
        is_row || self.sees("in column")
    }

    /// Adds "or if C" to the case before it, unless it has a value of its own.
    pub(super) fn further_case(&mut self, clauses: &mut Clauses) -> Result<bool> {
        let Some((_, Clause::Guard { condition, is_case: true, .. })) = clauses.last_mut() else {
            return Ok(false);
        };
        let rest = self.level(0).map(|(_, token)| token);
        let has_value =
            || rest.take_while(|token| !token.is_any(&[";", "."])).any(|it| it.is("then"));
        if !self.sees("or if") || has_value() {
            return Ok(false);
        }
        self.at += 2;
        *condition = Claim::of(ClaimKind::Or(vec![condition.clone(), self.condition()?]));
        self.checked(condition.clone()).map(|_| true)
    }

    /// `T(n,k)`, with no value after it.
    pub(super) fn declaration(&mut self) -> bool {
        let Some(indices) = self.index_pair(1).filter(|_| self.peek().is_letter()) else {
            return false;
        };
        let is_alone =
            self.ahead(6).is_any(&AFTER_DECLARATION) || self.ahead(6).kind == TokenKind::End;
        let is_factor = self.ahead(6).is("(") && !self.ahead(6).follows_space && {
            !self.level(7).any(|(_, token)| token.is_comparison())
        };
        if !is_alone || is_factor || self.table.name.as_ref().is_some_and(|name| !self.sees(name)) {
            return false;
        }
        (self.table.name, self.table.indices) = (Some(self.take().text), Some(indices));
        self.at += 5;
        true
    }

    /// The letters of the `(n, k)` that stands `distance` ahead.
    pub(super) fn index_pair(&self, distance: usize) -> Option<[String; 2]> {
        let [open, row, comma, column, close] = std::array::from_fn(|i| self.ahead(distance + i));
        let is_pair = open.is("(") && comma.is(",") && close.is(")") && row.text != column.text;
        (is_pair && row.is_letter() && column.is_letter())
            .then(|| [row, column].map(|index| index.text.clone()))
    }

    /// The "numbers" of "Triangle of numbers T(n,k) = ...".
    fn word_for_cells(&mut self) -> bool {
        let start = self.at;
        let follows_lead = self.previous().is_any(&["of", "giving", "listing", "containing"]);
        self.eat("the");
        let is_idle = follows_lead
            && self.eat_any(&CELLS)
            && (!self.sees_any(&["of", "in"]) || self.sees("in which"));
        if !is_idle {
            self.at = start;
        }
        is_idle
    }

    fn reading_order(&mut self, head: &mut Head) -> Result<bool> {
        if !self.eat_any(&["read by", "as read by", "read along", "read across", "by"]) {
            return Ok(false);
        }
        self.eat("the");
        let before = self.choose(&DIRECTIONS);
        if before.is_none() && self.eat_any(&["rows", "row"]) {
            *head = Head::Triangle;
            return Ok(true);
        }
        if !self.eat_any(&["antidiagonals", "antidiagonal"]) {
            let ways =
                if before.is_some() { "`antidiagonals`" } else { "`rows` or `antidiagonals`" };
            return Err(self.expected(ways));
        }
        self.table.has_antidiagonals = true;
        *head = Head::Array(before.or_else(|| self.direction_after()));
        Ok(true)
    }

    /// "upwards", "(upwards)" or ", upwards".
    fn direction_after(&mut self) -> Option<Direction> {
        let start = self.at;
        let is_bracketed = !self.eat(",") && self.eat("(");
        let direction = self.choose(&DIRECTIONS).filter(|_| !is_bracketed || self.eat(")"));
        if direction.is_none() {
            self.at = start;
        }
        direction
    }

    /// `(n,k) = (0,0), (0,1), (1,0), ...`, which gives the order and the first cell.
    fn listed_cells(&mut self, head: &mut Head) -> Result<Option<Claim>> {
        let start = self.at;
        let Some(indices) = self.index_pair(0).filter(|_| self.sees_at(5, "= (")) else {
            return Ok(None);
        };
        self.at += 6;
        let mut cells = Vec::new();
        while !self.eat("..") {
            self.expect("(")?;
            let row = self.small_number()?;
            self.expect(",")?;
            cells.push([row, self.small_number()?]);
            self.expect(")")?;
            self.eat(",");
        }
        let (corner, span) = (cells.first().copied().unwrap_or_default(), self.since(start));
        let fits = |place: fn(i64, i64) -> [i64; 2]| {
            let places = (0..).flat_map(|line| (0..=line).map(move |step| place(line, step)));
            let listed = cells.iter().map(|[n, k]| [n - corner[0], k - corner[1]]);
            cells.len() >= 3 && listed.zip(places).all(|(cell, place)| cell == place)
        };
        *head = if fits(|line, step| [step, line - step]) {
            Head::Array(Some(Direction::Descending))
        } else if fits(|line, step| [line - step, step]) {
            Head::Array(Some(Direction::Ascending))
        } else if fits(|line, step| [line, step]) && corner[0] == corner[1] {
            Head::Triangle
        } else {
            return Err(span.error("these cells are not in order by rows or by antidiagonals"));
        };
        let starts = [0, 1].map(|axis| Expr::named(&indices[axis], span).at_least(corner[axis]));
        self.table.indices = Some(indices);
        Ok(Some(Claim::all(starts)))
    }

    /// `n, k = 0, 1, 2, ...`.
    fn counted_indices(&mut self) -> Option<Claim> {
        let (start, mut names, mut numbers) = (self.at, Vec::new(), Vec::new());
        while self.peek().is_letter() && (names.is_empty() || self.previous().is(",")) {
            let name = self.take();
            names.push(Expr::named(&name.text, name.span));
            self.eat(",");
        }
        if !names.is_empty() && self.eat("=") {
            while let Ok(number) = self.small_number() {
                numbers.push(number);
                self.eat(",");
            }
        }
        let counts = numbers.len() > 1 && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        let is_endless = |parser: &Self| {
            let last = parser.ahead(usize::from(parser.sees(",")));
            !last.is_letter() && last.kind != TokenKind::Number
                || parser.sees(",") && parser.ahead(2).is_comparison()
        };
        if !(counts && self.eat("..") && is_endless(self)) {
            self.at = start;
            return None;
        }
        Some(Claim::all(Vec::from_iter(names.into_iter().map(|name| name.at_least(numbers[0])))))
    }

    fn small_number(&mut self) -> Result<i64> {
        let number = self.peek().text.parse::<u32>().map_err(|_| self.expected("a number"))?;
        self.take();
        Ok(number.into())
    }

    /// Makes `T[n,k]` a call, as it is in a table.
    fn round_cell_brackets(&mut self) {
        let mut open = Vec::new();
        for at in self.at.max(1)..self.tokens.len() {
            match &*self.tokens[at].text {
                "(" | "[" | "{" => open.push((at, false)),
                "," => open.last_mut().into_iter().for_each(|(_, has_comma)| *has_comma = true),
                ")" | "]" | "}" => {
                    if let Some((first, true)) = open.pop()
                        && self.tokens[first].is("[")
                        && self.tokens[at].is("]")
                        && self.tokens[first - 1].is_letter()
                        && !self.tokens[first].follows_space
                    {
                        (self.tokens[first].text, self.tokens[at].text) = ("(".into(), ")".into());
                    }
                }
                _ => {}
            }
        }
    }
}

/// Whether a statement with this clause and no heading may turn out to be a table.
fn has_two_indices((_, clause): &(Link, Clause)) -> bool {
    match clause {
        Clause::Equation { left, .. } => left.arguments().len() >= 2,
        Clause::Value(value) => value.free_names().len() >= 2 || value.is_matrix(),
        Clause::Guard { .. } => false,
    }
}
