//! Sequences that are taken from a table, and the ways to cite a table.
//!
//! ```text
//! slice  = ("row sums" | "central terms" | ordinal "column" | "column" number | ...) "of" matrix
//! cited  = {name} noun ["in" | "defined in" | ...] A-number
//! alias  = letter ("is" | "=") cited | noun letter ("as in" | "given by") A-number
//! ```

use arith::error::Result;

use super::Parser;
use super::attach::Clause;
use crate::notation::ast::{Expr, ExprKind, List, Slice};
use crate::notation::token::{Token, TokenKind};

const WHOLE: [(&str, Slice); 30] = [
    ("row sums", Slice::RowSums),
    ("alternating row sums", Slice::AlternatingRowSums),
    ("row products", Slice::RowProducts),
    ("antidiagonal sums", Slice::AntidiagonalSums),
    ("antidiagonal sum", Slice::AntidiagonalSums),
    ("diagonal sums", Slice::AntidiagonalSums),
    ("diagonal sum", Slice::AntidiagonalSums),
    ("shallow diagonal sums", Slice::AntidiagonalSums),
    ("sums of antidiagonals", Slice::AntidiagonalSums),
    ("sums of the antidiagonals", Slice::AntidiagonalSums),
    ("central terms in rows", Slice::Central),
    ("central terms", Slice::Central),
    ("central coefficients", Slice::Central),
    ("central elements", Slice::Central),
    ("central column", Slice::Central),
    ("main diagonal", Slice::Diagonal),
    ("leading diagonal", Slice::Diagonal),
    ("last column", Slice::Diagonal),
    ("central entries", Slice::Central),
    ("central numbers", Slice::Central),
    ("principal diagonal", Slice::Diagonal),
    ("right diagonal", Slice::Diagonal),
    ("right border", Slice::Diagonal),
    ("right edge", Slice::Diagonal),
    ("rightmost column", Slice::Diagonal),
    ("left border", Slice::Column),
    ("left edge", Slice::Column),
    ("left column", Slice::Column),
    ("leftmost column", Slice::Column),
    ("top row", Slice::Row),
];

/// Each with the number of lines before the "first" one.
const COUNTED: [(&str, (Slice, i64)); 8] = [
    ("row", (Slice::Row, 0)),
    ("column", (Slice::Column, 0)),
    ("left hand column", (Slice::Column, 0)),
    ("left - hand column", (Slice::Column, 0)),
    ("right hand column", (Slice::Diagonal, 0)),
    ("right - hand column", (Slice::Diagonal, 0)),
    ("diagonal", (Slice::Diagonal, 0)),
    ("subdiagonal", (Slice::Diagonal, 1)),
];

const OF_A_TABLE: [&str; 6] = ["triangle", "matrix", "array", "row", "column", "diagonal"];

const NOUNS: [&str; 4] = ["triangle", "array", "table", "matrix"];

/// They describe a table, where a word such as "inverse" or "unsigned" would make another of it.
const DESCRIPTIONS: [&str; 12] = [
    "binomial",
    "convolution",
    "difference",
    "factorial",
    "generalized",
    "irregular",
    "number",
    "rectangular",
    "related",
    "square",
    "symmetric",
    "triangular",
];

const CITING: [&str; 8] = [
    "as defined in",
    "as in",
    "defined in",
    "defined by",
    "described in",
    "given by",
    "given in",
    "in",
];

/// The most words and signs in the name of a table.
const LONGEST_NAME: usize = 10;

impl Parser {
    pub(super) fn sees_slice(&mut self) -> bool {
        let (start, conventions) = (self.at, self.conventions.len());
        let is_seen = self.slice_words().is_some();
        self.at = start;
        self.conventions.truncate(conventions);
        is_seen
    }

    pub(super) fn slice(&mut self) -> Result<Option<Expr>> {
        let start = self.at;
        let Some((slice, number)) = self.slice_words() else { return Ok(None) };
        let table = self.nested(Self::matrix)?;
        let span = self.since(start);
        Ok(Some(slice.of([table, Expr::number(number, span), Expr::named("n", span)])))
    }

    /// Up to its table.
    fn slice_words(&mut self) -> Option<(Slice, i64)> {
        let first_word = self.at;
        self.eat("the");
        let (slice, number) = match WHOLE.iter().find(|(words, _)| self.sees(words)) {
            Some(&(words, slice)) => self.eat(words).then_some((slice, 0))?,
            None => self.counted_line().or_else(|| self.numbered_line())?,
        };
        self.eat("sequence");
        self.eat_any(&["of", "in", "for"]).then_some(())?;
        // The row sums of an entry are a transform, which takes rows of any lengths.
        let start = self.at;
        let is_entry = self.peek().is_oeis_id() || self.cited_table().is_some();
        self.at = start;
        // Within a statement, "row 3 of" is a list.
        let is_list = slice == Slice::NumberedRow && first_word > 0;
        (!is_list && (slice != Slice::RowSums || !is_entry && self.sees_matrix()))
            .then_some((slice, number))
    }

    /// "third column", perhaps with its index in brackets.
    fn counted_line(&mut self) -> Option<(Slice, i64)> {
        let place = self.rank()?;
        let (slice, before) = self.choose(&COUNTED)?;
        let has_index = self.ahead(1).is_letter() && self.ahead(3).kind == TokenKind::Number;
        if has_index && self.sees("(") && self.sees_at(2, "=") && self.sees_at(4, ")") {
            // Columns are counted from 0 or from 1.
            let index: i64 = self.ahead(3).text.parse().ok()?;
            (place - 1..=place).contains(&index).then_some(())?;
            self.at += 5;
        }
        if slice == Slice::Diagonal {
            self.conventions.push("the diagonals of a triangle are counted from its right edge");
        }
        Some((slice, (place - 1).saturating_add(before)))
    }

    /// "column 3" or "column k = 3".
    fn numbered_line(&mut self) -> Option<(Slice, i64)> {
        let slice =
            self.choose(&[("row", Slice::NumberedRow), ("column", Slice::NumberedColumn)])?;
        if self.peek().is_letter() && self.ahead(1).is("=") {
            self.at += 2;
        }
        let number = self.peek().text.parse().ok()?;
        self.take();
        Some((slice, number))
    }

    /// "the Catalan triangle A009766", or "triangle (A009766)". Nothing is taken if it is not there.
    pub(super) fn cited_table(&mut self) -> Option<Expr> {
        let start = self.at;
        // At the start of a statement every word has a capital, so none is known to be a name.
        let may_be_named = start > 0 && self.previous().is_any(&["of", "in", "is", "=", "for"]);
        self.eat("the");
        let length = self.length_of_name(may_be_named);
        // In "2 Pascal's triangle" or "- triangle", the first is no part of a name.
        let starts_well = length == 0
            || !self.sees("-") && (self.peek().kind != TokenKind::Number || self.ahead(1).is("-"));
        self.at += length;
        let entry = if may_be_named && self.peek().is_oeis_id() && self.ahead(1).is_any(&NOUNS) {
            self.citation().filter(|_| self.eat_any(&NOUNS))
        } else {
            (starts_well && self.eat_any(&NOUNS)).then(|| self.citation()).flatten()
        };
        if entry.is_none() {
            self.at = start;
        }
        entry
    }

    /// The entries that stand beside a word for a table, or for a part of one.
    pub(super) fn cited_tables(&self) -> Vec<String> {
        let is_table = |&at: &usize| {
            // The first word may head the statement itself.
            let before = &self.tokens[at.saturating_sub(4).max(usize::from(at == 1))..at];
            self.tokens[at].is_oeis_id()
                && !before.last().is_some_and(|it| it.is_any(&["(", "*"]))
                && before.iter().chain([&self.tokens[at + 1]]).any(|it| it.is_any(&OF_A_TABLE))
        };
        (0..self.tokens.len() - 1).filter(is_table).map(|at| self.tokens[at].text.clone()).collect()
    }

    /// Of the words before a noun for a table, such as "(1,2)-Pascal".
    fn length_of_name(&self, has_capitals: bool) -> usize {
        let in_name = |token: &Token| {
            let is_name =
                token.text.starts_with(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit());
            let is_sign = token.is_any(&["-", "'", "s", "(", ",", ")"]);
            token.is_any(&DESCRIPTIONS)
                || has_capitals && !token.is_oeis_id() && (is_name || is_sign)
        };
        (0..LONGEST_NAME)
            .take_while(|&at| !self.ahead(at).is_any(&NOUNS) && in_name(self.ahead(at)))
            .count()
    }

    /// The "Fibonacci-Pascal" of "A Fibonacci-Pascal triangle".
    pub(super) fn skip_proper_name(&mut self) {
        let length = self.length_of_name(true);
        if length > 0 && self.ahead(length).is("triangle") {
            self.pass_over(length);
        }
    }

    /// "A009766", "in A009766" or "(A009766)".
    fn citation(&mut self) -> Option<Expr> {
        let is_bracketed = !self.eat_any(&CITING) && self.eat("(");
        let has_arguments = self.ahead(1).is("(") && !self.ahead(1).follows_space;
        let entry = (self.peek().is_oeis_id() && !has_arguments).then(|| self.take())?;
        (!is_bracketed || self.eat(")")).then(|| Expr::named(&entry.text, entry.span))
    }

    /// "the n-th row of triangle A007318", as a list.
    pub(super) fn cited_row(&mut self) -> Result<Option<Expr>> {
        self.eat("the");
        let number = if self.peek().is_letter() && self.sees_at(1, "- th row") {
            let n = self.take();
            self.at += 3;
            Expr::named(&n.text, n.span)
        } else if self.sees("row") && self.ahead(1).is_letter() {
            self.take();
            let n = self.take();
            Expr::named(&n.text, n.span)
        } else {
            return Ok(None);
        };
        let table =
            self.eat_any(&["of", "in"]).then(|| self.cited_table().or_else(|| self.citation()));
        Ok(table
            .flatten()
            .map(|table| Expr::of(ExprKind::List(List::Row { number, table: Some(table) }))))
    }

    /// "T is the array in A026300", or "array T as in A026300".
    pub(super) fn table_alias(&mut self) -> Option<Clause> {
        let has_noun = self.eat_any(&NOUNS);
        let name = self.peek().is_letter().then(|| self.take())?;
        self.at += if self.index_pair(0).is_some() { 5 } else { 0 };
        let entry = match has_noun {
            true => self.citation()?,
            false => self.eat_any(&["is", "="]).then(|| self.cited_table())??,
        };
        let is_called = |pair: &[Token]| {
            pair[0].text == name.text && pair[1].is("(") && pair[0].span.end < name.span.start
        };
        let ends =
            self.peek().kind == TokenKind::End || self.sees_any(&[",", ".", ";", "and", "("]);
        let indices = ["n", "k"].map(|index| Expr::named(index, name.span));
        let value = Expr::call(entry.name()?, indices.clone()).spanning(entry.span);
        (ends && self.tokens.windows(2).any(is_called))
            .then(|| Clause::Equation { left: Expr::call(&name.text, indices), rest: vec![value] })
    }
}
