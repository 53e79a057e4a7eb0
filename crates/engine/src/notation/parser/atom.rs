//! Numbers that are written out, and brackets of each kind.

use arith::error::Result;
use arith::num::{Int, Ratio, Term};

use super::fragment::{Fragment, values};
use super::{Enclosing, Parser};
use crate::notation::ast::{Expr, ExprKind, List};
use crate::notation::token::TokenKind;

impl Parser {
    pub(super) fn atom(&mut self) -> Result<Fragment> {
        if self.own_words.contains(&self.peek().text) {
            return self.word().map(Fragment::Value);
        }
        let start = self.at;
        if let Some(real) = self.real_phrase()? {
            return Ok(Fragment::Value(real));
        }
        if let Some(phrase) = self.series_phrase()? {
            return Ok(Fragment::Value(phrase));
        }
        if let Some(phrase) = self.phrase()? {
            return Ok(Fragment::Value(phrase));
        }
        if let Some(column) = self.written_column()? {
            return Ok(Fragment::Value(column));
        }
        if let Some(number) = self.appended_digits()? {
            return Ok(Fragment::Value(number));
        }
        if let Some(repunit) = self.repunit()? {
            return Ok(Fragment::Value(repunit));
        }
        let is_operator_call = || self.sees_any(&["mod (", "mod [", "XOR (", "AND (", "OR ("]);
        let atom = match (self.peek().kind, &*self.peek().text) {
            _ if self.sees_hypergeometric() => self.hypergeometric(),
            (TokenKind::Number, _) => self.decimal(),
            (TokenKind::Word, _) if !self.sees_keyword() || is_operator_call() => self.word(),
            (_, "(" | "{") => match <[Fragment; 1]>::try_from(self.bracketed()?) {
                Ok([Fragment::Value(only)])
                    if self.tokens[start].is("{")
                        && self.braces_are_fractions()
                        && !self.tokens[start.saturating_sub(1)].is("^") =>
                {
                    self.node(ExprKind::call("frac", [only]), start)
                }
                Ok([only]) => {
                    self.check_braces(&only, start)?;
                    return Ok(only.spanning(self.since(start)));
                }
                Err(items) => self.members(items, start),
            },
            (_, "[") => self.square_brackets(),
            (_, "|") => self.absolute_value(),
            _ => Err(self.expected("a number or a formula")),
        };
        atom.map(Fragment::Value)
    }

    fn decimal(&mut self) -> Result<Expr> {
        let token = self.take();
        let (whole, fraction) = token.text.split_once('.').unwrap_or((&token.text, ""));
        if whole.len() > 1 && whole.starts_with('0') {
            return Err(token.span.unread("a number does not start with 0"));
        }
        let scaled = Int::from(&format!("{whole}{fraction}").parse::<Term>()?);
        let value = Ratio::new(&scaled, &Int::Small(10).pow(&fraction.len().into())?)?;
        Ok(Expr::new(ExprKind::Number(value), token.span))
    }

    fn absolute_value(&mut self) -> Result<Expr> {
        let start = self.at;
        self.take();
        let inner = self.within(
            Enclosing { in_brackets: true, in_bars: true, in_residue: false, ..self.enclosing },
            Self::number,
        )?;
        self.expect("|")?;
        self.node(ExprKind::call("abs", [inner]), start)
    }

    fn members(&self, items: Vec<Fragment>, start: usize) -> Result<Expr> {
        self.node(ExprKind::List(List::Members(values(items)?)), start)
    }

    /// The items, separated by commas, of the brackets that come next.
    pub(super) fn bracketed(&mut self) -> Result<Vec<Fragment>> {
        self.enclosed(|parser| {
            let (mut items, mut gap) = (vec![parser.item()?], None);
            while parser.eat(",") {
                if gap.is_none() && parser.eat("..") {
                    gap = Some(items.len());
                    parser.eat(",");
                }
                items.push(parser.item()?);
            }
            let Some(gap) = gap else { return Ok(items) };
            Ok(vec![Fragment::Value(parser.elided_members(&values(items)?, gap)?)])
        })
    }

    pub(super) fn enclosed<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let in_rounding = self.enclosing.in_rounding
            || self.previous().is_any(&["floor", "ceiling", "ceil", "round"]);
        let opening = self.take();
        let inner = self
            .within(Enclosing { in_brackets: true, in_rounding, ..Enclosing::default() }, parse)?;
        let closing = match &*opening.text {
            "(" => ")",
            "[" => "]",
            _ => "}",
        };
        if self.peek().kind == TokenKind::End
            || self.sees(".") && self.ahead(1).kind == TokenKind::End
        {
            return Err(opening.span.error("this bracket is never closed"));
        }
        self.expect(closing).map(|()| inner)
    }

    /// A list, an Iverson bracket, a floor, or the `[x^n]` that takes a coefficient.
    fn square_brackets(&mut self) -> Result<Expr> {
        if let Some(list) = self.bracketed_list()? {
            return Ok(list);
        }
        let start = self.at;
        let inner = match <[Fragment; 1]>::try_from(self.bracketed()?) {
            Ok([Fragment::Value(inner)])
                if self.tokens[start..self.at]
                    .windows(2)
                    .any(|it| it[0].is(",") && it[1].is(".."))
                    && inner.list().is_some() =>
            {
                return Ok(inner);
            }
            Ok([Fragment::Value(inner)]) => inner,
            Ok([Fragment::Claim(claim)]) => return self.node(ExprKind::Iverson(claim), start),
            Err(items) => return self.members(items, start),
        };
        let (base, exponent) = match inner.kind() {
            ExprKind::Power { base, exponent } => (base, exponent.clone()),
            _ => (&inner, Expr::number(1, inner.span)),
        };
        if let Some(variable) = base.name()
            && (matches!(variable, "x" | "y" | "z" | "q" | "t")
                || matches!(variable, "u" | "v" | "w") && *base != inner)
            && let Some(last) =
                self.last_use(variable).or_else(|| self.polynomial_in(variable, start))
            && !self.sees_any(&["*", "/", "+", "^"])
        {
            let enclosing = Enclosing { in_residue: true, ..self.enclosing };
            let series = self.within(enclosing, |parser| parser.sum_up_to(last))?.value()?;
            let variable = variable.into();
            return self.node(ExprKind::Coefficient { variable, exponent, series }, start);
        }
        self.node(ExprKind::SquareBrackets(inner), start)
    }

    /// Where the variable last stands in the expression that starts here, before any operator
    /// that binds it anew.
    pub(super) fn last_use(&self, variable: &str) -> Option<usize> {
        let mut last = None;
        for (distance, token, depth) in self.depths(0) {
            let binds = |distance| self.ahead(distance).is(variable);
            let is_rebound = token.text.ends_with('_') && binds(distance + 2)
                || token.is("[")
                    && binds(distance + 1)
                    && self.ahead(distance + 2).is("^")
                    && depth == 0;
            let is_end = token.is_comparison()
                || token.is_any(&[",", ";", ".", "for", "if", "with", "where", "and"]);
            if is_rebound || depth == 0 && is_end {
                break;
            }
            if token.is(variable) && !self.ahead(distance + 1).is("=") {
                last = Some(self.at + distance);
            }
        }
        last
    }
}
