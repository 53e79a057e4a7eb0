//! The order in which the cells of a table are read.
//!
//! ```text
//! order = ["read"] "by" ("rows" | [direction] "antidiagonals" [direction])
//!       | "(" letter "," letter ")" "=" pair {"," pair} "," "..."
//!       | ["as"] letter pair {"," letter pair} "," "..."
//! ```

use arith::error::Result;
use terms::sequence::Direction;

use super::Parser;
use crate::notation::ast::{Claim, Expr, Head};
use crate::notation::token::TokenKind;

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

impl Parser {
    pub(super) fn reading_order(&mut self, head: &mut Head) -> Result<bool> {
        // Such a triangle is made by columns, and read by rows.
        let is_filled = self.tokens.windows(2).any(|it| it[0].is("every") && it[1].is("column"));
        if is_filled && matches!(head, Head::Triangle) && self.say("by columns") {
            return Ok(true);
        }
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
    pub(super) fn listed_cells(&mut self, head: &mut Head) -> Result<Option<Claim>> {
        let start = self.at;
        let Some(indices) = self.indices_of_listed_cells() else { return Ok(None) };
        let (mut cells, stated) = (Vec::new(), head.clone());
        while !self.eat("..") {
            self.at += usize::from(self.peek().is_letter());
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
        if matches!((stated, &*head), (Head::Array(Some(said)), Head::Array(Some(listed))) if said != *listed)
        {
            return Err(span.error("these cells run the other way"));
        }
        let starts = [0, 1].map(|axis| Expr::named(&indices[axis], span).at_least(corner[axis]));
        self.table.indices = Some(indices);
        Ok(Some(Claim::all(starts)))
    }

    /// Takes what comes before the first cell.
    fn indices_of_listed_cells(&mut self) -> Option<[String; 2]> {
        if let Some(indices) = self.index_pair(0).filter(|_| self.sees_at(5, "= (")) {
            self.at += 6;
            return Some(indices);
        }
        let at = usize::from(self.sees("as"));
        let name = &self.ahead(at).text;
        let is_listed = self.ahead(at + 2).kind == TokenKind::Number
            && self.ahead(at).is_letter()
            && self.sees_at(at + 5, &format!(") , {name} ("));
        let named = self.tokens.array_windows().filter(|_| is_listed).find_map(
            |[own, open, n, comma, k]| {
                let is_cell =
                    own.text == *name && open.is("(") && comma.is(",") && n.text != k.text;
                (is_cell && n.is_letter() && k.is_letter())
                    .then(|| [n.text.clone(), k.text.clone()])
            },
        )?;
        self.at += at;
        Some(named)
    }

    /// `n, k = 0, 1, 2, ...`.
    pub(super) fn counted_indices(&mut self) -> Option<Claim> {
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
}
