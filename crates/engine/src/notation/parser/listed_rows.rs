//! What a row of a table lists: "the first n primes", "n - 1 zeros followed by 2*n, 1".

use arith::error::Result;

use super::Parser;
use super::attach::{Clause, Link};
use super::english::Place;
use super::table::Clauses;
use super::table_lines::Axis;
use crate::library::lists_named;
use crate::notation::ast::{Expr, ExprKind, Fold, List, Ranges, Relation};
use crate::notation::token::TokenKind;

/// What follows the length of a run. The first three are runs of 0.
pub(super) const RUNS: [&str; 6] = ["zeros", "zeroes", "0 ' s", "ones", "1 ' s", "copies of"];

/// Each with the functions that put a row in that order.
const ORDERS: [(&str, &[&str]); 5] = [
    ("in increasing order", &["sort"]),
    ("in ascending order", &["sort"]),
    ("in decreasing order", &["sort", "reverse"]),
    ("in descending order", &["sort", "reverse"]),
    ("in reverse order", &["reverse"]),
];

impl Parser {
    /// What row n lists: a list, its members, or a formula for its k-th term.
    pub(super) fn listed_row(
        &mut self,
        number: Expr,
        clauses: &mut Clauses,
        link: Link,
    ) -> Result<()> {
        if let Some(value) = self.convolution(&number)? {
            let left = self.cell_in(Axis::Row, &number)?;
            let condition = left.arguments()[1].clone().at_least(1);
            clauses.push((link, Clause::Equation { left, rest: vec![value] }));
            clauses.push((
                Link::None,
                Clause::Guard { condition, is_case: false, is_introduced: true },
            ));
            return Ok(());
        }
        let list = self.before(&ORDERS.map(|(words, _)| words), Self::row_in_parts)?;
        let steps = self.choose(&ORDERS).unwrap_or_default();
        let list = steps.iter().fold(list, |list, step| {
            Expr::call(step, [Expr::of(ExprKind::List(List::Required(list)))])
        });
        let left = Expr::of(ExprKind::List(List::Row { number, table: None }));
        clauses.push((link, Clause::Equation { left, rest: vec![list] }));
        Ok(())
    }

    /// "n - 1 zeros followed by 2*n, 1".
    fn row_in_parts(&mut self) -> Result<Expr> {
        let mut parts = vec![self.run_or_members()?];
        while self.eat_any(&["followed by", ", followed by"]) {
            parts.push(self.run_or_members()?);
        }
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        let as_list =
            |part: Expr| match part.callee().is_some_and(|name| !lists_named(name).is_empty())
                || part.list().is_some()
            {
                true => part,
                false => Expr::of(ExprKind::List(List::Members(vec![part]))),
            };
        let parts =
            Expr::of(ExprKind::List(List::Members(parts.into_iter().map(as_list).collect())));
        Ok(Expr::call("flatten", [parts]))
    }

    fn run_or_members(&mut self) -> Result<Expr> {
        let start = self.at;
        let stops = [&RUNS[..], &["followed by", ", followed by", "repeated"]].concat();
        let mut count = self.before(&stops, Self::row_members)?;
        let member = if self.eat("repeated") {
            let member = std::mem::replace(&mut count, self.before(&["times"], Self::number)?);
            self.expect("times").map(|()| member)?
        } else if self.eat("copies of") {
            self.before(&stops, Self::number)?
        } else if self.eat_any(&RUNS[..3]) {
            Expr::number(0, self.since(start))
        } else if self.eat_any(&RUNS) {
            Expr::number(1, self.since(start))
        } else {
            return Ok(count);
        };
        let places = Expr::number(1, count.span).up_to(count.clone());
        let run = member
            .for_each(Ranges(vec![Expr::named("j_1", places.span).related(Relation::In, places)]));
        // A run cannot have a negative length, where a range would just be empty.
        Ok(Expr::call("take", [run, count]))
    }

    fn row_members(&mut self) -> Result<Expr> {
        // `{E, 0 <= k <= n}`.
        if self.sees("{") && self.level(1).any(|(_, token)| token.is_comparison()) {
            return self.enclosed(|parser| {
                let body = parser.number()?;
                if !parser.eat_any(&[",", ":", "for"]) {
                    return Err(parser.expected("`,`"));
                }
                Ok(body.for_each(parser.ranges()?))
            });
        }
        if let Some(list) = self.attempt(Self::members_in_words)? {
            return Ok(list);
        }
        if self.sees("the numbers") && !self.ahead(2).is_keyword() {
            self.at += 2;
        }
        let mut members = vec![self.range()?.value()?];
        while let Some(member) = self.further_member() {
            members.push(member);
        }
        Ok(Expr::joined(|all| ExprKind::List(List::Members(all)), members))
    }

    /// "the first n primes", or "n, n + 1, ..., 2*n".
    fn members_in_words(&mut self) -> Result<Expr> {
        let mut clause =
            self.level(0).take_while(|(_, it)| !it.is_any(&[";", "=", "for", "where"]));
        let has_dots = clause.any(|(at, _)| self.sees_at(at, ", .."));
        drop(clause);
        let list = if has_dots {
            self.elided_list()?
        } else {
            let is_stretch = self.level(0).take(8).any(|(_, it)| it.is("consecutive"));
            self.require(self.sees_english() || self.is_kind(0) || is_stretch, "a plural")?;
            let class = self.class(Place::Inner)?;
            self.require(class.is_plural && class.is_finite(), "a bound")?;
            class.as_list()
        };
        self.require(self.sees_end_of_claim() || self.sees("read"), "the end of the row")
            .map(|()| list)
    }

    fn further_member(&mut self) -> Option<Expr> {
        let start = self.at;
        let is_english = |parser: &Self| parser.sees_long_word() && !parser.ahead(1).is("(");
        let member = (self.eat(",") && !is_english(self)).then(|| self.number().ok()).flatten();
        let ends = self.peek().kind == TokenKind::End
            || self.sees_any(&[",", ".", ";", "for", "where", "with"]);
        if member.is_none() || !ends {
            self.at = start;
        }
        member.filter(|_| ends)
    }

    pub(super) fn sees_long_word(&self) -> bool {
        self.peek().kind == TokenKind::Word && !self.peek().is_letter()
    }

    /// The k-th term of `b**c`, in a statement that says `** = convolution`. Both count from 1.
    fn convolution(&mut self, row: &Expr) -> Result<Option<Expr>> {
        let is_explained = (0..self.tokens.len() - self.at).any(|at| self.sees_convolution_key(at));
        let [left, operator, right] = [0, 1, 2].map(|at| self.ahead(at).clone());
        if !(is_explained && left.is_letter() && operator.is("^") && right.is_letter()) {
            return Ok(None);
        }
        // A letter that stands alone is not read as a function anywhere.
        self.tokens[self.at..self.at + 3].iter_mut().for_each(|token| token.text.push('*'));
        self.at += 3;
        let span = left.span.to(right.span);
        let k = self.cell_in(Axis::Row, row)?.arguments()[1].clone();
        let (j, one) = (Expr::named("j_1", span), Expr::number(1, span));
        let rest = Expr::sum([k.clone(), one.clone(), j.clone().negative()]);
        let body = [Expr::call(&left.text, [j.clone()]), Expr::call(&right.text, [rest])];
        let ranges = Ranges(vec![j.related(Relation::Equal, one.up_to(k))]);
        Ok(Some(Expr::of(ExprKind::Fold { fold: Fold::Sum, ranges, body: Expr::product(body) })))
    }

    pub(super) fn sees_convolution_key(&self, distance: usize) -> bool {
        self.sees_at(distance, "^ = convolution")
    }
}
