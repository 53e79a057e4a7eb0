//! The opening words of a statement, which say what kind it is.

use arith::error::Result;

use super::attach::{Attached, attach};
use super::condition::Setting;
use super::parser::Parser;
use super::phrase::SUCH_THAT;
use super::syntax::{Expr, Fold, Form, Head, Scaling, Syntax};
use super::token::Kind;
use super::transform::TRANSFORMS;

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

type HeadParser = fn(&mut Parser) -> Result<Option<Head>>;

impl Parser {
    pub(super) fn statement(mut self) -> Result<Syntax> {
        let heads: [HeadParser; 7] = [
            Self::series,
            Self::constant,
            Self::table,
            Self::greedy,
            Self::multiplicative,
            Self::derived,
            Self::set,
        ];
        let (mut head, is_conjecture) = (Head::Formula, self.eat("conjecture :"));
        let start = self.at;
        for parse in heads {
            self.eat("the");
            if let Some(found) = parse(&mut self)? {
                head = found;
                break;
            }
            self.at = start;
        }
        let clauses = self.clauses(&mut head)?;
        let span = self.since(start);
        let implied =
            matches!(head, Head::Formula).then(|| Expr::call("a", [Expr::named("n", span)]));
        let Attached { definitions, loose, .. } =
            attach(clauses, implied, matches!(head, Head::Greedy { .. } | Head::Set { .. }))?;
        Ok(Syntax {
            head,
            definitions,
            guards: loose,
            conventions: self.conventions,
            is_conjecture,
            span,
        })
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

    /// `A(x)` or `T(n,k)` or `T` on its own, if one of these follows it.
    fn skip_declaration(&mut self, followers: &[&str]) {
        let start = self.at;
        if self.peek().is_letter() {
            self.at += if self.ahead(1).is("(") { self.past_brackets(1) } else { 1 };
            self.at = self.at.min(self.tokens().len() - 1);
        }
        if !self.sees_any(followers) {
            self.at = start;
        }
    }

    fn constant(&mut self) -> Result<Option<Head>> {
        if let Some(base) = self.choose(&BASES) {
            return Ok(Some(Head::Digits { base, value: self.equal_values()? }));
        }
        if self.eat("expansion in base") {
            let base = self.signed()?;
            let word = base.literal().and_then(|base| base.word()).filter(|&base| base > 1);
            let base = word.ok_or_else(|| base.span.error("a base is a number from 2 on"))?;
            self.expect("of")?;
            return Ok(Some(Head::Digits { base, value: self.equal_values()? }));
        }
        self.eat("simple");
        if !self.eat("continued fraction") {
            return Ok(None);
        }
        self.eat("expansion");
        self.eat_any(&["for", "of"]);
        Ok(Some(Head::ContinuedFraction(self.equal_values()?)))
    }

    /// `X`, or `X = Y` as `Members`.
    fn equal_values(&mut self) -> Result<Expr> {
        Ok(Expr::joined(Form::Members, self.sides()?))
    }

    fn sides(&mut self) -> Result<Vec<Expr>> {
        let mut sides = vec![self.number()?];
        while self.eat("=") {
            sides.push(self.number()?);
        }
        Ok(sides)
    }

    fn table(&mut self) -> Result<Option<Head>> {
        let (start, is_triangular) = (self.at, self.sees_any(&["triangular", "irregular"]));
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
            // `T(n,k) = ...` needs no heading.
            self.at = start;
            let defines_cell = self.sees_any(&["T (", "A ("])
                && self.sees_two_arguments(1)
                && self.ahead(self.past_brackets(1)).is("=");
            let defines_term =
                self.tokens().windows(2).any(|pair| pair[0].is("a") && pair[1].is("("));
            return Ok((defines_cell && !defines_term).then_some(Head::Triangle));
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
        let fold = self.choose(&[("multiplicative", Fold::Product), ("additive", Fold::Sum)]);
        self.eat_any(&["function", "sequence"]);
        Ok(fold.map(|fold| Head::Multiplicative { completely, fold }))
    }

    fn derived(&mut self) -> Result<Option<Head>> {
        Ok(self.transform()?.map(Head::Derived))
    }

    fn transform(&mut self) -> Result<Option<Expr>> {
        let start = self.at;
        self.eat("the");
        let Some(transform) = TRANSFORMS.iter().find(|transform| self.eat_any(transform.phrases))
        else {
            self.at = start;
            return Ok(None);
        };
        let source = |parser: &mut Self| parser.transform()?.map_or_else(|| parser.number(), Ok);
        let mut sources = vec![self.nested(source)?];
        if transform.is_binary {
            if !self.eat_any(&["and", "with"]) {
                return Err(self.expected("`and`"));
            }
            sources.push(if self.eat("itself") {
                self.copies.add(&sources[0])?;
                sources[0].clone()
            } else {
                self.nested(source)?
            });
        }
        self.node(Form::Transform(transform), sources, start).map(Some)
    }

    fn set(&mut self) -> Result<Option<Head>> {
        let (start, adjectives) = (self.at, self.adjectives());
        let is_plural = self.at > start && self.tokens()[self.at - 1].text.ends_with('s');
        if !self.eat_any(&["numbers", "integers"]) && !is_plural {
            return Ok(None);
        }
        let named = (self.peek().kind == Kind::Word && !self.sees_keyword()
            || self.peek().kind == Kind::Number)
            && !self.sees("divisible");
        let mut range = Vec::from_iter(named.then(|| self.relation()).transpose()?);
        let variable = match range.first() {
            Some(first) => Expr::named(
                first.subject().ok_or_else(|| first.span.error("a variable is expected here"))?,
                first.span,
            ),
            None => Expr::named("N", self.since(start)),
        };
        range.extend(adjectives.iter().map(|adjective| adjective.of(&variable)));
        let (mut forms, mut conditions) = (Vec::new(), Vec::new());
        loop {
            if self.eat_any(&["of the form", "of form"]) {
                self.eat(":");
                forms.push(self.number()?);
                while self.sees_another_form() {
                    self.eat(",");
                    self.eat_any(&["or", "and"]);
                    forms.push(self.number()?);
                }
            } else if self.eat_any(&SUCH_THAT)
                || forms.is_empty() && conditions.is_empty() && self.eat("with")
            {
                conditions.push(self.condition_in(Setting::List)?);
            } else if self.eat_any(&["that are", "which are"])
                || self.sees_any(&["congruent", "divisible", "not"])
            {
                if !self.sees("of") {
                    conditions.push(self.predicate(variable.clone())?);
                }
            } else {
                return Ok(Some(Head::Set { variable, range, forms, conditions }));
            }
        }
    }

    /// "or E", or ", E" in a list that ends with "or".
    fn sees_another_form(&self) -> bool {
        let rest = self.level(1).take_while(|(_, token)| {
            !token.is_comparison() && !token.is("prime") && !token.is("with")
        });
        self.sees("or") || self.sees(",") && rest.into_iter().any(|(_, token)| token.is("or"))
    }
}
