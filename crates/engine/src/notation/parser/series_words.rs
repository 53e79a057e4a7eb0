//! Series in words: their coefficients, the generating functions of entries, and the logarithmic and
//! Dirichlet kinds.

use arith::error::Result;

use super::Parser;
use super::attach::{Clause, Link};
use super::series::{GENERATING_FUNCTIONS, SERIES};
use super::table::Clauses;
use super::table_lines::Axis;
use crate::notation::ast::{
    DIRICHLET, Expr, ExprKind, Fold, GENERATING_FUNCTION, Head, SERIES_VARIABLES, Scaling,
};
use crate::notation::token::{Token, TokenKind};

/// Words that end a polynomial, where they would otherwise be factors.
const AFTER_SERIES: [&str; 15] = [
    "( highest",
    "polynomials",
    "polynomial",
    "defined",
    "given",
    "as",
    "( exponents",
    "( powers",
    "( increasing",
    "( decreasing",
    "( ascending",
    "( descending",
    "( rising",
    "( falling",
    "( in",
];

/// In tokens outside brackets. Looking further at every level of a long text would take too long.
const FURTHEST_STOP: usize = 200;

/// What divides a(n)*x^n in the sum that defines a generating function.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Weight {
    One,
    Index,
    Factorial,
}

impl Parser {
    /// `None`, with nothing taken, if no phrase about a series or a matrix starts here.
    pub(super) fn series_phrase(&mut self) -> Result<Option<Expr>> {
        let (start, first) = (self.at, self.peek());
        let is_word = first.kind == TokenKind::Word
            && !first.is_letter()
            && !self.helpers.contains_key(&first.text);
        let may_be_name = self.previous().is_any(&["of", "in"]) && start > 0;
        if !(is_word
            || may_be_name
            || self.sees("q - binomial")
            || self.sees("( gaussian")
            || self.sees_at(1, "- th")
            || self.ahead(1).is_any(&["st", "nd", "rd", "th"]))
        {
            return self.delta();
        }
        let phrases = [
            Self::slice,
            Self::cited_row,
            Self::matrix_phrase,
            Self::named_polynomial,
            Self::coefficient_phrase,
        ];
        for phrase in phrases {
            if let Some(value) = phrase(self)? {
                return self.checked(value).map(Some);
            }
            self.at = start;
        }
        self.delta()
    }

    /// Where `p(n)` starts, if that comes next and x stands in its definition and not before `start`.
    pub(super) fn polynomial_in(&self, x: &str, start: usize) -> Option<usize> {
        let has_x = |tokens: &[Token]| tokens.iter().any(|token| token.is(x));
        let is_call = self.peek().is_letter() && self.ahead(1).is("(");
        let is_later = has_x(&self.tokens[self.at..]) && !has_x(&self.tokens[..start]);
        (is_call && is_later && !self.helpers.contains_key(x)).then_some(self.at)
    }

    /// "the coefficient of x^n*y^k in E", or "the constant term of E".
    fn coefficient_phrase(&mut self) -> Result<Option<Expr>> {
        let start = self.at;
        self.eat("the");
        let is_plural = self.sees_coefficients_of_power();
        let monomial = if self.eat_any(&["constant term", "constant coefficient"]) {
            None
        } else if self.sees("coefficient [") || is_plural && self.ahead(1).is("[") {
            self.take();
            Some(self.enclosed(Self::number)?)
        } else if self.eat("coefficient of") || is_plural && self.eat("coefficients of") {
            Some(if self.sees("[") { self.enclosed(Self::number)? } else { self.number()? })
        } else {
            return Ok(None);
        };
        if !self.eat_words_before_series() {
            return Err(self.expected("`in`"));
        }
        let series = self.series_or_its_definition()?;
        let value = match monomial {
            Some(monomial) => coefficient_at(&monomial, series)?,
            None => {
                let zero = Expr::number(0, series.span);
                let letters = self.series_variables(&series);
                letters.iter().fold(series, |inner, x| Expr::coefficient(x, zero.clone(), inner))
            }
        };
        Ok(Some(value.spanning(self.since(start))))
    }

    /// The right side of `p(n,x) = E`, if nothing else speaks of p.
    fn series_or_its_definition(&mut self) -> Result<Expr> {
        let series = self.series_in_words()?;
        let uses = |name| self.tokens.iter().filter(|token| token.text == name).count();
        let has_letters = series.arguments().iter().all(|argument| argument.name().is_some());
        let is_label = has_letters && series.callee().is_some_and(|p| p.len() == 1 && uses(p) == 1);
        if is_label && self.eat("=") { self.series_in_words() } else { Ok(series) }
    }

    /// "in the expansion of the polynomial", or at least its first word.
    pub(super) fn eat_words_before_series(&mut self) -> bool {
        if !(self.eat_any(&["in", "of"]) || self.table.is_of_coefficients && self.eat("for")) {
            return false;
        }
        loop {
            let start = self.at;
            self.eat("the");
            let has_series = self.eat_any(&SERIES);
            let has_noun = self.eat("expansion") || has_series;
            if !(has_noun && self.eat_any(&["of", "for"])
                || self.eat_any(&["polynomials", "polynomial"]))
            {
                self.at = start;
                return true;
            }
        }
    }

    pub(super) fn series_in_words(&mut self) -> Result<Expr> {
        let series = match self.nested(Self::named_polynomial)? {
            Some(polynomial) => polynomial,
            None => self.before(&AFTER_SERIES, Self::number)?,
        };
        if self.sees("in powers of")
            && self.ahead(3).is_any(&SERIES_VARIABLES)
            && !self.ahead(4).is("^")
        {
            self.at += 4;
        }
        Ok(series)
    }

    /// Parses as if the text ended at the first of these phrases outside any brackets.
    pub(super) fn before<T>(
        &mut self,
        phrases: &[&str],
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let is_stop = |at: &usize| phrases.iter().any(|phrase| self.sees_at(*at, phrase));
        let Some(distance) =
            self.level(0).map(|(at, _)| at).skip(1).take(FURTHEST_STOP).find(is_stop)
        else {
            return parse(self);
        };
        let stop = self.at + distance;
        let end = Token { kind: TokenKind::End, text: String::new(), ..self.tokens[stop].clone() };
        let hidden = std::mem::replace(&mut self.tokens[stop], end);
        let parsed = parse(self);
        self.tokens[stop] = hidden;
        parsed
    }

    /// Those that it mentions. With none, its helpers have the first that the statement has.
    pub(super) fn series_variables(&self, series: &Expr) -> Vec<&'static str> {
        let letters = SERIES_VARIABLES.into_iter().filter(|x| !self.helpers.contains_key(*x));
        let own = Vec::from_iter(letters.clone().filter(|x| series.mentions(x)));
        let mut written = letters.filter(|x| self.tokens.iter().any(|token| token.is(x)));
        if own.is_empty() { vec![written.next().unwrap_or("x")] } else { own }
    }

    /// The term with this index, of the sequence that the series generates.
    pub(super) fn coefficient_of(&self, series: Expr, index: Expr, scaling: Scaling) -> Expr {
        let coefficient =
            Expr::coefficient(self.series_variables(&series)[0], index.clone(), series);
        match scaling {
            Scaling::Ordinary => coefficient,
            Scaling::Exponential => Expr::product([Expr::call("factorial", [index]), coefficient]),
        }
    }

    /// In a table, "g.f.: E" with no row or column named.
    pub(super) fn table_series(&mut self, clauses: &mut Clauses, link: Link) -> Result<bool> {
        let start = self.at;
        self.eat("the");
        self.eat("bivariate");
        let Some(scaling) = self.choose(&GENERATING_FUNCTIONS) else {
            self.at = start;
            return Ok(false);
        };
        while self.eat_any(&[":", "is", "="]) {}
        if self.index_pair(1).is_some() && self.ahead(6).is("=") {
            self.at += 7;
        }
        let series = self.number()?;
        clauses.push((link, self.rule_from_two_variables(series, scaling)?));
        Ok(true)
    }

    pub(super) fn rule_from_two_variables(
        &mut self,
        series: Expr,
        scaling: Scaling,
    ) -> Result<Clause> {
        let (x, y, convention) = match self.series_variables(&series)[..] {
            ["x", "y"] => ("x", "y", "T(n,k) is at x^n*y^k"),
            ["x", "q"] => ("x", "q", "T(n,k) is at x^n*q^k"),
            ["z", "t"] => ("z", "t", "T(n,k) is at z^n*t^k"),
            _ => {
                let error = series.span.error("it is not clear which variable counts the rows");
                return Err(error.with_help("write T(n,k) = [x^n*y^k] E"));
            }
        };
        self.conventions.push(convention);
        let row = self.table.indices.as_ref().map_or("n", |[row, _]| row);
        let left = self.cell_in(Axis::Row, &Expr::named(row, series.span))?;
        let (n, k) = (left.arguments()[0].clone(), left.arguments()[1].clone());
        let mut value = Expr::coefficient(y, k, Expr::coefficient(x, n.clone(), series));
        if scaling == Scaling::Exponential {
            value = Expr::product([Expr::call("factorial", [n]), value]);
        }
        Ok(Clause::Equation { left, rest: vec![value] })
    }

    /// Adds the clause about a series that comes next, if one does.
    pub(super) fn series_clause(
        &mut self,
        head: &Head,
        clauses: &mut Clauses,
        link: Link,
    ) -> Result<bool> {
        let start = self.at;
        let clause = match head {
            Head::Formula if clauses.is_empty() => self.other_generating_function()?,
            _ => self.table_alias().or_else(|| {
                self.at = start;
                self.generating_function_of_entry()
            }),
        };
        match clause {
            Some(clause) => clauses.push((link, clause)),
            None => self.at = start,
        }
        Ok(self.at > start)
    }

    /// "L.g.f.: E" or "Dirichlet g.f.: E", as a rule for a(n).
    fn other_generating_function(&mut self) -> Result<Option<Clause>> {
        let start = self.at;
        let kinds = [("L .", false), ("logarithmic", false), ("D .", true), ("dirichlet", true)];
        let kind = self.choose(&kinds);
        let Some(is_dirichlet) = kind.filter(|_| self.eat_any(&["g.f.", "generating function"]))
        else {
            return Ok(None);
        };
        while self.eat_any(&[":", "is", "="]) {}
        if self.peek().is_letter() && self.ahead(2).is_letter() && self.sees_at(3, ") =") {
            self.at += 5;
        }
        let mut sides = self.sides()?;
        sides.retain(|side| is_dirichlet || defining_sum(side) != Some(Weight::Index));
        let n = Expr::named("n", self.since(start));
        let term = |series: Expr| match is_dirichlet {
            true => Expr::call(DIRICHLET, [series]),
            false => Expr::product([
                n.clone(),
                self.coefficient_of(series, n.clone(), Scaling::Ordinary),
            ]),
        };
        let rest = Vec::from_iter(sides.into_iter().map(term));
        Ok((!rest.is_empty()).then(|| Clause::Equation { left: Expr::call("a", [n]), rest }))
    }

    /// "c(x) is the g.f. of A000108". After `c(x) = E`, those words only explain.
    fn generating_function_of_entry(&mut self) -> Option<Clause> {
        let is_named = |token: &Token| {
            GENERATING_FUNCTIONS.iter().any(|(it, _)| token.is(it) || token.is("generating"))
        };
        let mut clause =
            self.level(0).take_while(|(_, token)| !token.is_any(&[",", ";", "and", "where"]));
        if !self.peek().is_letter() || !clause.any(|(_, token)| is_named(token)) {
            return None;
        }
        drop(clause);
        let name = self.take();
        let is_called =
            self.tokens.windows(2).any(|pair| pair[0].text == name.text && pair[1].is("("));
        let has_variable = self.sees("(") && self.ahead(1).is_letter() && self.ahead(2).is(")");
        let x = Expr::named(if has_variable { &self.ahead(1).text } else { "x" }, name.span);
        self.at += if has_variable { 3 } else { 0 };
        let plain = Expr::named(&name.text, name.span);
        let call = Expr::call(&name.text, [x.clone()]).spanning(name.span);
        let start = self.at;
        if let Some((entry, scaling)) = self.entry_generated() {
            let factorial = Expr::number((scaling == Scaling::Exponential).into(), entry.span);
            let series = Expr::call(GENERATING_FUNCTION, [entry, x, factorial]);
            return Some(Clause::Equation {
                left: if is_called { call } else { plain },
                rest: vec![series],
            });
        }
        self.at = start;
        let value = self.eat("=").then(|| self.number().ok())??;
        self.entry_generated()?;
        Some(Clause::Equation { left: if has_variable { call } else { plain }, rest: vec![value] })
    }

    /// "is the g.f. of the Catalan numbers (A000108)".
    fn entry_generated(&mut self) -> Option<(Expr, Scaling)> {
        self.eat_any(&["is", "="]);
        self.eat("the");
        let scaling =
            self.choose(&GENERATING_FUNCTIONS).filter(|_| self.eat_any(&["of", "for"]))?;
        self.eat("the");
        let is_name = |token: &Token| token.kind == TokenKind::Word && !token.is_keyword();
        if is_name(self.peek()) && self.ahead(1).is_any(&["numbers", "sequence"]) {
            self.at += 2;
            self.eat(",");
        }
        let is_bracketed = self.eat("(");
        let entry = self.peek().is_oeis_id().then(|| self.take())?;
        let ends = |parser: &Self| {
            parser.peek().kind == TokenKind::End || parser.sees_any(&[",", ".", ";", "and", ")"])
        };
        let is_whole = (!is_bracketed || self.eat(")")) && ends(self);
        is_whole.then(|| (Expr::named(&entry.text, entry.span), scaling))
    }
}

/// The coefficient of `x^n*y^k/n!`.
pub(super) fn coefficient_at(monomial: &Expr, series: Expr) -> Result<Expr> {
    let factors = match monomial.kind() {
        ExprKind::Product(factors) => &factors[..],
        _ => std::slice::from_ref(monomial),
    };
    let (mut value, mut weights, mut seen) = (series, Vec::new(), Vec::new());
    for factor in factors {
        let (base, exponent) = match factor.kind() {
            ExprKind::Reciprocal(weight)
                if !seen.is_empty() && SERIES_VARIABLES.iter().all(|x| !weight.mentions(x)) =>
            {
                weights.push(weight.clone());
                continue;
            }
            ExprKind::Power { base, exponent } => (base, exponent.clone()),
            _ => (factor, Expr::number(1, factor.span)),
        };
        let variable = base.name().filter(|x| SERIES_VARIABLES.contains(x) && !seen.contains(x));
        let variable =
            variable.ok_or_else(|| factor.span.error("a power such as x^n is expected here"))?;
        seen.push(variable);
        value = Expr::coefficient(variable, exponent, value);
    }
    weights.push(value);
    Ok(Expr::product(weights))
}

/// Whether it is `Sum_{n>=0} a(n)*x^n`, perhaps over n or n!.
pub(super) fn defining_sum(side: &Expr) -> Option<Weight> {
    let ExprKind::Fold { fold: Fold::Sum, ranges, body } = side.kind() else { return None };
    let ([range], ExprKind::Product(factors)) = (&ranges.0[..], body.kind()) else { return None };
    let n = Expr::named(range.subject()?, side.span);
    let is_endless = [0, 1].map(|first| n.clone().at_least(first)).contains(range);
    let is_power = |factor: &Expr| {
        matches!(factor.kind(), ExprKind::Power { base, exponent }
        if *exponent == n && base.name().is_some_and(|x| SERIES_VARIABLES.contains(&x)))
    };
    let term = Expr::call("a", [n.clone()]);
    let (own, others): (Vec<_>, Vec<_>) =
        factors.iter().partition(|it| **it == term || is_power(it));
    let weight = match others[..] {
        [] => Weight::One,
        [it] if *it == n.clone().reciprocal() => Weight::Index,
        [it] if *it == Expr::call("factorial", [n.clone()]).reciprocal() => Weight::Factorial,
        _ => return None,
    };
    (is_endless && own.len() == 2 && own.contains(&&term) && own[0] != own[1]).then_some(weight)
}
