//! The clauses after a statement's head, and the words that link them.

use arith::error::Result;
use terms::sequence::Direction;

use super::attach::{Clause, Link};
use super::condition::Setting;
use super::parser::Parser;
use super::syntax::{Expr, Form, Head, Scaling};
use super::token::Kind;

const LINKS: [(&str, Link); 14] = [
    (",", Link::Comma),
    ("starting with", Link::Comma),
    ("with", Link::Comma),
    ("where", Link::Comma),
    ("or", Link::Comma),
    ("and", Link::Comma),
    (";", Link::Break),
    (".", Link::Break),
    ("otherwise", Link::Break),
    ("else", Link::Break),
    ("thereafter", Link::Break),
    ("in which", Link::Comma),
    ("then", Link::Then),
    (":", Link::Then),
];

const DIRECTIONS: [(&str, Direction); 8] = [
    ("ascending", Direction::Ascending),
    ("rising", Direction::Ascending),
    ("upward", Direction::Ascending),
    ("upwards", Direction::Ascending),
    ("descending", Direction::Descending),
    ("falling", Direction::Descending),
    ("downward", Direction::Descending),
    ("downwards", Direction::Descending),
];

impl Parser {
    /// To the end of the statement. Remarks such as "read by rows" change the head.
    pub(super) fn clauses(&mut self, head: &mut Head) -> Result<Vec<(Link, Clause)>> {
        let (mut clauses, mut asides) = (Vec::new(), 0);
        let mut may_start = matches!(
            head,
            Head::Formula | Head::Multiplicative { .. } | Head::Triangle | Head::Array(_)
        );
        let (mut link, mut may_define) = (Link::None, !matches!(head, Head::Set { .. }));
        loop {
            may_define |= self.sees_any(&["where", ";"]);
            if let Some(next) = self.choose(&LINKS) {
                link = link.max(next);
            } else if self.sees_aside() {
                self.take();
                asides += 1;
            } else if asides > 0 && self.eat(")") {
                asides -= 1;
            } else if self.remark(head)? {
                link = link.max(Link::Comma);
            } else if self.peek().kind == Kind::End {
                return if asides == 0 { Ok(clauses) } else { Err(self.expected("`)`")) };
            } else if may_start
                || self.sees_any(&["for", "if", "when"])
                || self.sees_unannounced_clause()
            {
                clauses.push((link, self.clause(may_define)?));
                (link, may_start) = (Link::None, false);
                continue;
            } else {
                return Err(self.expected("an operator or the end of the clause"));
            }
            may_start = true;
        }
    }

    fn remark(&mut self, head: &mut Head) -> Result<bool> {
        match head {
            Head::Triangle | Head::Array(_) if self.eat_any(&["read by", "by"]) => {
                let before = self.choose(&DIRECTIONS);
                if before.is_none() && self.eat("rows") {
                    *head = Head::Triangle;
                } else {
                    self.expect("antidiagonals")?;
                    *head = Head::Array(before.or_else(|| self.choose(&DIRECTIONS)));
                }
            }
            Head::Series { powers, .. } if self.eat("in powers of") => {
                *powers = Some(self.signed()?)
            }
            Head::Series { parity, .. } if self.eat_any(&["even powers only", "even powers"]) => {
                *parity = Some(0)
            }
            Head::Series { parity, .. } if self.eat_any(&["odd powers only", "odd powers"]) => {
                *parity = Some(1)
            }
            Head::Series { scaling: unsaid @ None, .. }
                if self.sees_any(&["e.g.f. )", "o.g.f. )"]) =>
            {
                *unsaid = Some(if self.take().is("e.g.f.") {
                    Scaling::Exponential
                } else {
                    Scaling::Ordinary
                });
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn clause(&mut self, may_define: bool) -> Result<Clause> {
        let start = self.at;
        if let Some(is_case) =
            self.choose(&[("if", true), ("when", true), ("for all", false), ("for", false)])
        {
            let condition = match self.sees_adjective() {
                true => Expr::of(Form::And, self.range_in_words()?),
                false => {
                    self.condition_in(if is_case { Setting::Plain } else { Setting::Range })?
                }
            };
            return self.guard(condition, is_case, true);
        }
        if self.eat("row") {
            let row = Expr::of(Form::Row, [self.sum()?]);
            if !self.eat_any(&["lists", "is", "gives", "contains"]) {
                return Err(self.expected("`lists`"));
            }
            return Ok(Clause::Equation(vec![row, self.range()?]));
        }
        if self.eat("=") {
            return Ok(Clause::Value(self.number()?));
        }
        let left = self.number()?;
        let is_left_side = match left.form {
            Form::Name(_) => may_define && self.sees("="),
            Form::Call(_) => may_define && self.sees_any(&["=", "is"]),
            _ => {
                self.sees("=") && left.nodes().any(|node| matches!(node.callee(), Some("a" | "A")))
            }
        };
        if is_left_side {
            let mut sides = vec![left.clone()];
            while self.eat_any(&["=", "is"]) {
                sides.push(self.range()?);
            }
            if sides[1].form != Form::Range {
                return Ok(Clause::Equation(sides));
            }
        }
        // `0 = a(n) - ...`
        if left.literal().is_some_and(|left| left.is(0))
            && may_define
            && self.eat("=")
            && let Ok(right) = self.range()
            && right.form == Form::Sum
            && right.calls("a")
        {
            return Ok(Clause::Equation(vec![right, left]));
        }
        self.at = start;
        let item = self.condition_in(Setting::Range)?;
        if item.is_condition() { self.guard(item, false, false) } else { Ok(Clause::Value(item)) }
    }

    fn guard(&self, condition: Expr, is_case: bool, is_introduced: bool) -> Result<Clause> {
        if !condition.is_condition() {
            return Err(condition.span.error("a condition is expected here"));
        }
        Ok(Clause::Guard { condition, is_case, is_introduced })
    }
}
