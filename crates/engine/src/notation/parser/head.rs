//! The opening words of a statement, which say what kind it is.

use arith::error::Result;

use super::Parser;
use super::attach::{Attached, attach};
use super::ranges::SUCH_THAT;
use crate::notation::ast::{Expr, Head, Syntax};

/// Gives `None` if the statement is of another kind.
type HeadParser = fn(&mut Parser) -> Result<Option<Head>>;

/// Each with the words that it needs, once it has taken any.
const HEADS: [(HeadParser, &str); 7] = [
    (Parser::constant, "`continued fraction`"),
    (Parser::series, "`g.f.`"),
    (Parser::table, "`triangle` or `array`"),
    (Parser::greedy, "`lexicographically earliest`"),
    (Parser::multiplicative, "`multiplicative` or `additive`"),
    (Parser::derived, "a transform"),
    (Parser::set, "`numbers`"),
];

impl Parser {
    pub fn statement(mut self) -> Result<Syntax> {
        let is_conjecture = self.eat("conjecture :");
        let start = self.at;
        let mut head = self.head()?;
        let mut clauses = self.clauses(&mut head)?;
        self.finish_table(&mut head, &mut clauses)?;
        self.apply_families(&mut head, &mut clauses);
        let span = self.since(start);
        let implied =
            matches!(head, Head::Formula).then(|| Expr::call("a", [Expr::named("n", span)]));
        let Attached { mut definitions, loose, .. } =
            attach(clauses, implied, matches!(head, Head::Greedy { .. } | Head::Set(_)))?;
        super::series_helpers::hand_on_variables(&mut head, &mut definitions);
        definitions.append(&mut self.reals.helpers);
        Ok(Syntax {
            head,
            definitions,
            guards: loose,
            conventions: self.conventions,
            dead_ends: self.dead_ends,
            is_conjecture,
            span,
        })
    }

    fn head(&mut self) -> Result<Head> {
        let start = self.at;
        if self.sees_slice() || self.sees_matrix_phrase() {
            return Ok(Head::Formula);
        }
        self.eat("the");
        let first_word = self.at;
        for (parse, expected) in HEADS {
            match parse(self)? {
                Some(head) => return Ok(head),
                None => self.give_up(first_word, expected),
            }
        }
        // `T(n,k) = ...` needs no heading.
        if self.sees_rule_for_cells() {
            return Ok(Head::Triangle);
        }
        self.at = start;
        Ok(Head::Formula)
    }

    /// Skips the `A(x)`, `T(n,k)` or `T` that only names the series or table, if a follower comes next.
    pub(super) fn skip_declaration(&mut self, followers: &[&str]) {
        let start = self.at;
        if self.peek().is_letter() {
            self.at += if self.ahead(1).is("(") { self.past_brackets(1) } else { 1 };
            self.at = self.at.min(self.tokens.len() - 1);
        }
        if !self.sees_any(followers) {
            self.at = start;
        }
    }

    pub(super) fn sides(&mut self) -> Result<Vec<Expr>> {
        let mut sides = vec![self.number()?];
        while self.eat("=") {
            sides.push(self.number()?);
        }
        Ok(sides)
    }

    fn greedy(&mut self) -> Result<Option<Head>> {
        if !self.eat_any(&[
            "lexicographically earliest",
            "lexicographically first",
            "lexicographically least",
        ]) {
            return Ok(None);
        }
        self.eat("infinite");
        self.expect("sequence of")?;
        let distinct = self.eat("distinct");
        let least = self
            .choose(&[("positive", 1), ("nonnegative", 0)])
            .ok_or_else(|| self.expected("`positive` or `nonnegative`"))?;
        if !self.eat_any(&["integers", "numbers", "terms"]) || !self.eat_any(&SUCH_THAT) {
            return Err(self.expected("`integers such that`"));
        }
        Ok(Some(Head::Greedy { distinct, least, condition: self.condition()? }))
    }

    fn multiplicative(&mut self) -> Result<Option<Head>> {
        let completely = self.eat_any(&["completely", "totally", "fully"]);
        let Some(is_additive) = self.choose(&[("multiplicative", false), ("additive", true)])
        else {
            return Ok(None);
        };
        self.eat_any(&["function", "sequence"]);
        Ok(Some(Head::Multiplicative { completely, is_additive }))
    }
}
