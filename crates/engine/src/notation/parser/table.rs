//! The words that name a triangle or an array, and the remarks on it. They may come in any order, before
//! the rules or after them.
//!
//! ```text
//! noun        = ["a" | "the"] {adjective} ("triangle" | "array" | ...) [declaration]
//! declaration = letter ["(" letter "," letter ")"]
//! ```

use arith::error::Result;
use terms::sequence::Direction;

use super::Parser;
use super::attach::{Clause, Link};
use super::polynomial_rows::{Polynomial, Powers};
use crate::notation::ast::{Claim, ClaimKind, Expr, Head};
use crate::notation::token::{Token, TokenKind};

/// Each with whether it makes the table a triangle.
const ADJECTIVES: [(&str, bool); 13] = [
    ("symmetrical", false),
    ("pascal - like", false),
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
const LEADS: [&str; 12] = [
    "defined by",
    "defined as",
    "given by",
    "formed by reading",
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
    /// Whether its noun is "coefficient triangle" or the like.
    pub is_of_coefficients: bool,
    /// The function, such as `numerator`, that the heading applies to each cell.
    pub part: Option<&'static str>,
    /// The value of T(n,k), if the heading gives it.
    pub cells: Option<Expr>,
}

pub(super) type Clauses = Vec<(Link, Clause)>;

pub(super) fn is_table(head: &Head) -> bool {
    matches!(head, Head::Triangle | Head::Array(_))
}

impl Parser {
    pub(super) fn table(&mut self) -> Result<Option<Head>> {
        if self.attempt(Self::operation_table)?.is_some() {
            return Ok(Some(Head::Array(Some(Direction::Descending))));
        }
        let mut head = Head::Array(None);
        let is_of_coefficients =
            self.ahead(1).is_any(&["triangle", "array", "table"]) && self.eat("coefficient");
        if self.sees_matrix_phrase() || !self.table_noun(&mut head) {
            return Ok(None);
        }
        if is_of_coefficients {
            (head, self.table.is_of_coefficients) = (Head::Triangle, true);
        }
        self.round_cell_brackets();
        Ok(Some(head))
    }

    /// "Multiplication table of the odd primes read by antidiagonals".
    fn operation_table(&mut self) -> Result<()> {
        let text = self.pick(&[("multiplication", "x*y"), ("addition", "x + y")]);
        let text = text.ok_or_else(|| self.unexpected("`triangle` or `array`"))?;
        self.demand("table of|for")?;
        let [x, y] = self.before(&["read", ", read"], Self::members_at_indices)?;
        self.demand("?, read by antidiagonals")?;
        self.table.cells = Some(self.formula(text, &[("x", &x), ("y", &y)])?);
        Ok(())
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
            return Ok(self.matrix_remark().then(|| link.max(Link::Comma)));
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
        if self.previous().is("with")
            && self.peek().kind == TokenKind::Number
            && self.sees_at(1, "columns")
        {
            self.at += 2;
            (*head, self.table.is_irregular) = (Head::Triangle, true);
            return Ok(Some(link));
        }
        let has_rule = clauses.iter().any(|(_, clause)| !matches!(clause, Clause::Guard { .. }));
        let is_remark = self.cell_subject()?
            || self.place_of_cell()
            || self.row_length()?
            || !has_rule && (self.title() || self.part_of_cells() || self.cell_and_verb())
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
        let is_counted = self.sees_at(1, "- column") && !self.peek().is_letter();
        let (mut is_triangle, is_irregular) = (is_counted, is_counted || self.sees("irregular"));
        self.at += if is_counted { 3 } else { 0 };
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

    /// Whether the table's own T(n,k) comes next. What is said of that is a rule, and never a gloss.
    pub(super) fn sees_own_cell(&self, head: &Head) -> bool {
        let is_own =
            self.table.name.as_ref().map_or(self.sees_any(&["T", "A"]), |name| self.sees(name));
        is_table(head) && is_own && self.index_pair(1).is_some()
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
            token.kind == TokenKind::Word && !token.is_any(&["read", "by", "mod", "modulo"])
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
            self.pass_over(length + 1);
        }
        is_title
    }

    /// "the numerators of".
    pub(super) fn part_of_cells(&mut self) -> bool {
        let at = usize::from(self.sees("the"));
        let parts = [("numerators of", "numerator"), ("denominators of", "denominator")];
        let part = parts
            .into_iter()
            .find(|(words, _)| self.sees_at(at, words) && self.table.part.is_none());
        if let Some((_, function)) = part {
            (self.at, self.table.part) = (self.at + at + 2, Some(function));
        }
        part.is_some()
    }

    /// The "T(n,k) is given by" before a value, or the "T(n,k) =" before "the coefficients of P".
    fn cell_and_verb(&mut self) -> bool {
        let Some(indices) = self.index_pair(1).filter(|_| self.peek().is_letter()) else {
            return false;
        };
        let noun = 7 + usize::from(self.ahead(7).is("the"));
        let is_plural = self.ahead(6).is_any(&["=", "is", "are"])
            && self.ahead(noun).is_any(&["coefficients", "numerators", "denominators"]);
        let verb = ["is given by", "is defined by", "is defined as", "equals"]
            .into_iter()
            .find(|it| self.sees_at(6, it));
        let Some(length) = verb.map(|verb| verb.split(' ').count()).or(is_plural.then_some(1))
        else {
            return false;
        };
        (self.table.name, self.table.indices) = (Some(self.take().text), Some(indices));
        self.at += 5 + length;
        true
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
            && !self.sees_coefficients_of_power()
            && self.eat_any(&CELLS)
            && (!self.sees_any(&["of", "in"]) || self.sees("in which"));
        if !is_idle {
            self.at = start;
        }
        is_idle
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
