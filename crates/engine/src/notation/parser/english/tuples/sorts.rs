//! What the terms of a tuple are, and formulas in them that are written only here.
//!
//! ```text
//! sort     = {"distinct" | "nonzero" | kind} ["integers" | "numbers" | "divisors of" number]
//! set      = ("{" | "[") number {("," | "..") number} ("}" | "]") | number ".." number
//! function = ("min" | "max" | "range" | "mean" | ...) ["of"] "{" number {"," number} "}"
//!          | digits "|" number "|"
//! ```

use arith::error::Result;

use super::linear::Linear;
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, List, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::english::class::with_value;
use crate::notation::parser::english::start::is_parity;
use crate::notation::parser::properties::{claim_of, range_claim};
use crate::notation::token::TokenKind;

/// What is said of each of several terms.
pub struct Sort {
    variable: Expr,
    claims: Vec<Claim>,
    pub is_distinct: bool,
}

impl Sort {
    pub fn of(&self, terms: &[Expr]) -> Vec<Claim> {
        let said_of = |term| self.claims.iter().map(move |it| with_value(it, &self.variable, term));
        let unequal = are_distinct(if self.is_distinct { terms } else { &[] });
        terms.iter().flat_map(said_of).chain(unequal).collect()
    }
}

pub(super) fn are_distinct(terms: &[Expr]) -> Vec<Claim> {
    let pairs = (0..terms.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
    pairs.map(|(i, j)| terms[i].clone().related(Relation::Unequal, terms[j].clone())).collect()
}

/// Functions of several terms. S is their sum, P their product, R the sum of their reciprocals, N their
/// number, L their list, and A and B the least and the greatest.
const FUNCTIONS: [(&str, &str); 7] = [
    ("min|minimum", "A"),
    ("max|maximum", "B"),
    ("range", "B - A"),
    ("?arithmetic mean|average", "S/N"),
    ("harmonic mean", "N/R"),
    ("geometric mean", "P^(1/N)"),
    ("median", "(sort(L)[floor((N + 1)/2)] + sort(L)[floor(N/2) + 1])/2"),
];

impl Parser {
    /// It may have no words.
    pub(super) fn sort(&mut self) -> Result<Sort> {
        let variable = self.fresh("k");
        let mut sort = Sort { variable: variable.clone(), claims: Vec::new(), is_distinct: false };
        loop {
            if self.say("?pairwise distinct|different") {
                sort.is_distinct = true;
            } else if self.say_any(&["nonzero", "non zero"]) {
                sort.claims.push(variable.clone().related(Relation::Unequal, self.integer(0)));
            } else if self.say("divisors|divisor of") {
                let divisors = self.sort_of_divisors()?;
                sort.claims.splice(..0, divisors.of(&[variable]));
                return Ok(sort);
            } else if let Some(kind) = self.kind()? {
                sort.claims.extend(match kind.parameter {
                    None => range_claim(kind.sighting, variable.clone()),
                    parameter => Some(claim_of(kind.sighting, variable.clone(), parameter)),
                });
                if kind.sighting.is_plural {
                    return Ok(sort);
                }
            } else {
                self.say("integers|integer|integral|numbers|number");
                return Ok(sort);
            }
        }
    }

    /// After "divisors of".
    pub(super) fn sort_of_divisors(&mut self) -> Result<Sort> {
        let end = self.level(1).find(|(_, it)| it.is("(") && it.follows_space);
        let (multiple, variable) =
            (self.up_to(end.map(|it| it.0), Self::operand)?, self.fresh("k"));
        let claims = vec![variable.clone().related(Relation::Divides, multiple)];
        Ok(Sort { variable, claims, is_distinct: false })
    }

    /// Membership of `{0,...,n}`, `{-n,...,-1,1,...,n}`, `[0..n]`, `[n]` or `{1, 2, 5}`.
    pub fn set_of_terms(&mut self) -> Result<Sort> {
        self.say("?the range|set|interval");
        let is_square = self.sees("[");
        let items = match self.sees_any(&["{", "["]) {
            true => self.enclosed(|parser| parser.items_with_dots(true))?,
            false => self.items_with_dots(false)?,
        };
        let (x, one) = (self.fresh("k"), self.integer(1));
        let between = |first: &Expr, last: &Expr| {
            let least = first.clone().related(Relation::AtMost, x.clone());
            vec![least, x.clone().related(Relation::AtMost, last.clone())]
        };
        let has_dots = items.iter().any(|(follows_dots, _)| *follows_dots);
        let claims = match &items[..] {
            [(_, last)] if is_square => between(&one, last),
            [(_, first), (_, last)] if is_square => between(first, last),
            [(_, first), .., (_, last)] if has_dots => {
                let mut claims = between(first, last);
                for pair in items.windows(2).filter(|pair| !pair[1].0) {
                    let step = Linear::of(&pair[1].1).minus(&Linear::of(&pair[0].1));
                    if pair[0].1.is_literal(-1) && pair[1].1.is_literal(1) && pair[0].0 {
                        claims.push(x.clone().related(Relation::Unequal, self.integer(0)));
                    } else {
                        self.require(step == 1.into(), "consecutive integers")?;
                    }
                }
                claims
            }
            _ => {
                self.require(self.previous().is("}") && items.len() > 1, "a set")?;
                let members = List::Members(items.into_iter().map(|it| it.1).collect());
                let members = Expr::call("distinct", [Expr::of(ExprKind::List(members))]);
                vec![x.clone().related(Relation::In, members)]
            }
        };
        Ok(Sort { variable: x, claims, is_distinct: false })
    }

    /// Numbers, each with whether dots stand before it.
    pub fn items_with_dots(&mut self, has_commas: bool) -> Result<Vec<(bool, Expr)>> {
        let mut items = vec![(false, self.number()?)];
        loop {
            let has_comma = has_commas && self.eat(",");
            let has_dots = self.eat("..");
            if !has_comma && !has_dots {
                return Ok(items);
            }
            self.at += usize::from(has_dots && has_commas && self.sees(","));
            items.push((has_dots, self.number()?));
        }
    }

    /// `range{w,x,y}`, `harmonic mean of {x,y}`, `2|w-x|`.
    pub fn function_of_terms(&mut self) -> Result<Expr> {
        if self.peek().kind == TokenKind::Number {
            return self.multiple_of_distance();
        }
        let text = FUNCTIONS.iter().find(|it| self.say(it.0) || self.eat(it.0)).map(|it| it.1);
        let text = text.ok_or_else(|| self.unexpected("a formula"))?;
        if self.peek().is_comparison() || self.sees_end_of_claim() || self.sees("is") {
            let terms = self.discourse.tuple.clone().filter(|it| it.len() > 1);
            return self.applied_to_terms(text, &terms.ok_or_else(|| self.unexpected("`{`"))?);
        }
        let is_bare = self.say("of") && !self.sees_any(&["{", "("]);
        self.require(is_bare || self.sees_any(&["{", "("]), "`{`")?;
        self.require(
            !is_bare || self.tokens[..self.at].iter().rev().take(4).any(|it| it.is("(")),
            "`{`",
        )?;
        let items = |parser: &mut Self| parser.items_with_dots(true);
        let items = if is_bare { items(self) } else { self.enclosed(items) }?;
        self.require(items.len() > 1 && items.iter().all(|it| !it.0), "several terms")?;
        self.applied_to_terms(text, &Vec::from_iter(items.into_iter().map(|it| it.1)))
    }

    /// "range", as a function of the whole tuple.
    pub(super) fn statistic_of_terms(&mut self, terms: &[Expr]) -> Result<Expr> {
        let text = self.pick(&FUNCTIONS).or_else(|| self.pick(&[("sum", "S"), ("product", "P")]));
        let text = text.filter(|_| terms.len() > 1).ok_or_else(|| self.unexpected("`range`"))?;
        self.applied_to_terms(text, terms)
    }

    fn applied_to_terms(&mut self, text: &str, terms: &[Expr]) -> Result<Expr> {
        let reciprocal = |it: &Expr| Expr::product([self.integer(1), it.clone().reciprocal()]);
        let values = [
            ("A", &Expr::call("min", terms)),
            ("B", &Expr::call("max", terms)),
            ("L", &Expr::of(ExprKind::List(List::Members(terms.into())))),
            ("N", &self.integer(i64::try_from(terms.len()).unwrap_or(i64::MAX))),
            ("P", &Expr::product(terms)),
            ("R", &Expr::sum(Vec::from_iter(terms.iter().map(reciprocal)))),
            ("S", &Expr::sum(terms)),
        ];
        self.formula(text, &values)
    }

    /// A bar after a number means "divides", unless another closes it before the clause goes on.
    fn multiple_of_distance(&mut self) -> Result<Expr> {
        let next = self
            .level(2)
            .find(|(_, it)| it.is_any(&["|", ","]) || it.is_comparison() || it.is_keyword());
        let is_product = self.ahead(1).is("|")
            && !self.enclosing.in_bars
            && !self.previous().is_any(&["^", "/"])
            && next.is_some_and(|(_, it)| it.is("|") && !it.follows_space);
        self.require(is_product, "a formula")?;
        let factor = self.up_to(Some(1), Self::number)?;
        Ok(Expr::product([factor, self.signed()?.value()?]))
    }
}

/// The start that a kind such as "prime" or "square" gives to an unknown.
pub(super) fn start_of_kind(claim: &Claim) -> Option<Claim> {
    let ClaimKind::Is { value, property, .. } = claim.kind() else { return None };
    let has_start = value.name().is_some() && !is_parity(property) && claim.integer().is_none();
    has_start.then(|| value.clone().at_least(if claim.prime().is_some() { 2 } else { 0 }))
}
