//! The opening words of a statement, which say what kind it is.

use arith::error::Result;

use super::Parser;
use super::attach::{Attached, attach};
use super::ranges::SUCH_THAT;
use crate::notation::ast::{Expr, Head, Scaling, Syntax};

const GENERATING_FUNCTIONS: [(&str, Scaling); 6] = [
    ("g.f.", Scaling::Ordinary),
    ("o.g.f.", Scaling::Ordinary),
    ("generating function", Scaling::Ordinary),
    ("ordinary generating function", Scaling::Ordinary),
    ("e.g.f.", Scaling::Exponential),
    ("exponential generating function", Scaling::Exponential),
];

const BASES: [(&str, i64); 6] = [
    ("decimal expansion of", 10),
    ("decimal digits of", 10),
    ("binary expansion of", 2),
    ("ternary expansion of", 3),
    ("octal expansion of", 8),
    ("hexadecimal expansion of", 16),
];

/// Gives `None` if the statement is of another kind.
type HeadParser = fn(&mut Parser) -> Result<Option<Head>>;

/// Each with the words that it needs, once it has taken any.
const HEADS: [(HeadParser, &str); 7] = [
    (Parser::series, "`g.f.`"),
    (Parser::constant, "`continued fraction`"),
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
        let clauses = self.clauses(&mut head)?;
        let span = self.since(start);
        let implied =
            matches!(head, Head::Formula).then(|| Expr::call("a", [Expr::named("n", span)]));
        let Attached { definitions, loose, .. } =
            attach(clauses, implied, matches!(head, Head::Greedy { .. } | Head::Set(_)))?;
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

    fn sees_rule_for_cells(&self) -> bool {
        let defines_cell = self.sees_any(&["T (", "A ("])
            && self.sees_two_arguments(1)
            && self.ahead(self.past_brackets(1)).is("=");
        defines_cell && !self.tokens.windows(2).any(|pair| pair[0].is("a") && pair[1].is("("))
    }

    fn series(&mut self) -> Result<Option<Head>> {
        let is_expansion =
            self.eat_any(&["expansion of", "coefficients in expansion of", "coefficients of"]);
        self.eat("the");
        let scaling = self.choose(&GENERATING_FUNCTIONS);
        if !is_expansion && scaling.is_none() {
            return Ok(None);
        }
        self.eat(":");
        self.eat("expansion of");
        self.skip_declaration(&["satisfies", "satisfying", ":", ", where", "where", "such that"]);
        while self.eat_any(&[
            "satisfies",
            "satisfying",
            "such that",
            "where",
            ",",
            ":",
            "=",
            "is",
            "of",
        ]) {}
        Ok(Some(Head::Series { scaling, sides: self.sides()?, powers: None, parity: None }))
    }

    /// Skips the `A(x)`, `T(n,k)` or `T` that only names the series or table, if a follower comes next.
    fn skip_declaration(&mut self, followers: &[&str]) {
        let start = self.at;
        if self.peek().is_letter() {
            self.at += if self.ahead(1).is("(") { self.past_brackets(1) } else { 1 };
            self.at = self.at.min(self.tokens.len() - 1);
        }
        if !self.sees_any(followers) {
            self.at = start;
        }
    }

    fn constant(&mut self) -> Result<Option<Head>> {
        if let Some(base) = self.choose(&BASES) {
            return Ok(Some(Head::Digits { base, values: self.sides()? }));
        }
        if self.eat("expansion in base") {
            let base = self.signed()?.value()?;
            let value = base.literal().and_then(|base| base.small()).filter(|&base| base > 1);
            let base = value.ok_or_else(|| base.span.error("a base is a number from 2 on"))?;
            self.expect("of")?;
            return Ok(Some(Head::Digits { base, values: self.sides()? }));
        }
        self.eat("simple");
        if !self.eat("continued fraction") {
            return Ok(None);
        }
        self.eat("expansion");
        self.eat_any(&["for", "of"]);
        Ok(Some(Head::ContinuedFraction(self.sides()?)))
    }

    fn sides(&mut self) -> Result<Vec<Expr>> {
        let mut sides = vec![self.number()?];
        while self.eat("=") {
            sides.push(self.number()?);
        }
        Ok(sides)
    }

    fn table(&mut self) -> Result<Option<Head>> {
        let is_triangular = self.sees_any(&["triangular", "irregular"]);
        while self.eat_any(&[
            "irregular",
            "regular",
            "number",
            "square",
            "rectangular",
            "triangular",
        ]) {}
        let Some(is_triangle) =
            self.choose(&[("triangle", true), ("array", is_triangular), ("table", is_triangular)])
        else {
            return Ok(None);
        };
        self.eat(",");
        self.skip_declaration(&["read", "by", ",", ":", "(", "for", "with", "where", "."]);
        Ok(Some(if is_triangle { Head::Triangle } else { Head::Array(None) }))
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
