//! Numbers and lists that are said in words: "the least k such that ...", "the number of ...".

use arith::error::Result;

use super::Parser;
use super::fragment::Fragment;
use crate::library::function_phrases;
use crate::notation::ast::{Expr, ExprKind, List};
use crate::notation::token::TokenKind;

impl Parser {
    /// `None`, with nothing taken, if no phrase starts here.
    pub(super) fn phrase(&mut self) -> Result<Option<Expr>> {
        if let Some(value) = self.automaton_value()? {
            return Ok(Some(value));
        }
        let start = self.at;
        let is_of_lists =
            ["?the number of steps from", "?the last term of"].iter().any(|it| self.hears(it));
        if !is_of_lists && let Some(value) = self.english_value()? {
            return Ok(Some(value));
        }
        if self.peek().kind != TokenKind::Word || self.peek().is_letter() {
            return Ok(None);
        }
        self.eat("the");
        let kind = if self.eat("all") {
            ExprKind::List(List::All(self.qualified_range()?))
        } else if self.eat("number of steps from") {
            let length = Expr::call("length", [self.trajectory(start)?]);
            ExprKind::Sum(vec![length, Expr::number(-1, self.since(start))])
        } else if self.eat("trajectory of") {
            return self.trajectory(start).map(Some);
        } else if self.eat("last term of") {
            ExprKind::call("last", [self.range()?.value()?])
        } else if let Some((_, name)) = function_phrases().find(|(phrase, _)| self.eat(phrase)) {
            ExprKind::call(name, [self.sum()?.value()?])
        } else if self.eat("row") {
            let number = self.sum()?.value()?;
            self.expect("of")?;
            let table = match self.attempt(Self::entry)? {
                Some(entry) => entry,
                None => self.name().map(|name| Expr::named(&name.text, name.span))?,
            };
            ExprKind::List(List::Row { number, table: Some(table) })
        } else if self.sees("if") && self.ahead(1).is("[") && !self.ahead(1).follows_space {
            self.take();
            self.enclosed(Self::three_parts_of_if)?
        } else if self.eat("if") {
            let condition = self.condition()?;
            self.eat(",");
            self.expect("then")?;
            let then = self.number()?;
            ExprKind::If { condition, then, otherwise: self.other_value(Self::number_or_claim)? }
        } else {
            self.give_up(start, "a phrase such as `least k` or `number of k`");
            return Ok(None);
        };
        self.node(kind, start).map(Some)
    }

    /// Inside Mathematica's `If[C, E, F]`.
    fn three_parts_of_if(&mut self) -> Result<ExprKind> {
        let condition = self.condition()?;
        let then = self.expect(",").and_then(|()| self.number())?;
        let otherwise = self.expect(",").and_then(|()| self.number())?;
        Ok(ExprKind::If { condition, then, otherwise })
    }

    /// Whatever may stand in brackets.
    pub(super) fn item(&mut self) -> Result<Fragment> {
        let start = self.at;
        let first = Fragment::from(self.condition()?);
        if !self.eat("if") {
            return Ok(first);
        }
        let cases = self.cases(first.value()?)?;
        self.value_node(cases, start)
    }

    /// The rest of `then if C, otherwise E`, from C on.
    fn cases(&mut self, then: Expr) -> Result<ExprKind> {
        let condition = self.condition()?;
        Ok(ExprKind::If { condition, then, otherwise: self.other_value(Self::item)? })
    }

    /// `, otherwise E` or `, E otherwise`.
    fn other_value(&mut self, value: fn(&mut Self) -> Result<Fragment>) -> Result<Expr> {
        let has_comma = self.eat_any(&[",", ";"]);
        let is_announced = self.eat_any(&["otherwise", "else"]);
        if !is_announced && !has_comma {
            return Err(self.expected("`otherwise`"));
        }
        let other = self.nested(value)?.value()?;
        if !is_announced && !matches!(other.kind(), ExprKind::If { .. }) {
            self.expect("otherwise")?;
        }
        Ok(other)
    }

    /// From its first member on. The phrase began at `phrase_start`.
    fn trajectory(&mut self, phrase_start: usize) -> Result<Expr> {
        let start = self.number()?;
        self.expect("under")?;
        let variable = self.name()?.text;
        self.expect("->")?;
        let mut next = self.number()?;
        if self.eat("if") {
            next = Expr::of(self.cases(next)?);
        }
        self.expect("until")?;
        let until = self.condition()?;
        self.node(ExprKind::List(List::Trajectory { start, variable, next, until }), phrase_start)
    }
}
