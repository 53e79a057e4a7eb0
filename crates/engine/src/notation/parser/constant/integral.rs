//! Definite integrals and limits, in symbols and in words.

use arith::error::Result;

use super::root::Ends;
use crate::notation::ast::constant::Analysis;
use crate::notation::ast::{Expr, ExprKind, List, Relation};
use crate::notation::parser::Parser;
use crate::notation::token::{Token, TokenKind};

/// The variable, if it is named, and its two ends.
type Range = (Option<String>, [Expr; 2]);

impl Parser {
    /// `Integral_{x=0..1} f dx`, "integral from 0 to 1 of f dx", "integral of f from 0 to 1", or
    /// Maple's `int(f, x=0..1)`.
    pub(super) fn integral(&mut self) -> Result<Option<Expr>> {
        self.eat("definite");
        let has_subscript = self.peek().text.ends_with('_');
        if !self.eat_any(&["integral_", "int_", "integral", "int"]) {
            return Ok(None);
        }
        let is_call = self.sees("(") && !has_subscript && self.sees_two_arguments(0);
        let ((named, ends), (body, differential)) = if is_call {
            self.enclosed(|parser| {
                let body = parser.number()?;
                parser.expect(",")?;
                Ok((parser.range_in_symbols()?, (body, None)))
            })?
        } else if self.sees("{") || has_subscript && self.sees("(") {
            let range = self.subscript_range()?;
            let integrand = self.integrand(range.0.as_deref())?;
            (range, integrand)
        } else if let Some(range) = self.range_in_words()? {
            self.expect("of")?;
            let integrand = self.integrand(range.0.as_deref())?;
            (range, integrand)
        } else if self.eat("of") {
            let integrand = self.integrand(None)?;
            self.eat(",");
            let Some(range) = self.range_in_words()? else { return Ok(None) };
            (range, integrand)
        } else {
            return Ok(None);
        };
        let variable = match (named, differential) {
            (Some(named), Some(other)) if named != other => {
                return Err(body
                    .span
                    .error(format!("the variable is {named}, but d{other} follows")));
            }
            (named, other) => named.or(other).map_or_else(|| self.unknown_in(&body), Ok)?,
        };
        Ok(Some(analytic(Analysis::Integral, variable, ends, body)))
    }

    /// `{x=0..1}`, or `{x=0}^1`.
    fn subscript_range(&mut self) -> Result<Range> {
        if !self.ahead(self.past_brackets(0)).is("^") {
            return self.enclosed(Self::range_in_symbols);
        }
        let (variable, low) = self.enclosed(|parser| Ok((parser.assigned(), parser.number()?)))?;
        self.expect("^")?;
        Ok((variable, [low, self.nested(Self::atom)?.value()?]))
    }

    /// `x=0..1`, `0..1`, `x>=0` or `0<x<1`.
    fn range_in_symbols(&mut self) -> Result<Range> {
        let (start, variable) = (self.at, self.assigned());
        if let Some(ends) = self.if_read(|parser| {
            let low = parser.number()?;
            parser.eat_any(&["..", "to"]).then(|| Ok([low, parser.number()?])).transpose()
        }) {
            return Ok((variable, ends));
        }
        self.at = start;
        let claim = self.condition()?;
        if let Some((variable, range)) = claim.sides(Relation::In)
            && let Some(List::Members(ends)) = range.list()
            && let [low, high] = &ends[..]
        {
            return Ok((variable.name().map(str::to_owned), [low.clone(), high.clone()]));
        }
        let (variable, mut ends) = (claim.subject().unwrap_or_default(), Ends::default());
        match ends.narrow(variable, &claim) {
            true => Ok((Some(variable.to_owned()), ends.written(claim.span))),
            false => Err(claim.span.error("an integral needs a range such as x=0..1")),
        }
    }

    /// "from x = 0 to 1", "over [0, 1]", "for x = 0..1".
    fn range_in_words(&mut self) -> Result<Option<Range>> {
        if self.say("over|on ?the ?interval") {
            return Ok(self.interval()?.map(|ends| (None, ends)));
        }
        if !self.eat_any(&["from", "for"]) {
            return Ok(None);
        }
        let (variable, low) = (self.assigned(), self.number()?);
        if !self.eat_any(&["to", ".."]) {
            return Ok(None);
        }
        let again = self.assigned();
        Ok(Some((variable.or(again), [low, self.number()?])))
    }

    /// `[a, b]` or `(a, b)`.
    pub(super) fn interval(&mut self) -> Result<Option<[Expr; 2]>> {
        if !self.eat_any(&["[", "("]) {
            return Ok(None);
        }
        let low = self.number()?;
        self.expect(",")?;
        let high = self.number()?;
        if self.eat_any(&["]", ")"]) { Ok(Some([low, high])) } else { Err(self.expected("`]`")) }
    }

    /// Takes `x =`.
    fn assigned(&mut self) -> Option<String> {
        (self.peek().kind == TokenKind::Word && self.ahead(1).is("=")).then(|| {
            self.at += 2;
            self.tokens[self.at - 2].text.clone()
        })
    }

    /// It ends with its `dx`, whose variable is given too; or else as the term of a sum does.
    fn integrand(&mut self, variable: Option<&str>) -> Result<(Expr, Option<String>)> {
        let is_differential = |token: &Token| match (token.text.strip_prefix('d'), variable) {
            (Some(rest), Some(variable)) => rest == variable,
            (Some(rest), None) => rest.len() == 1 && token.kind == TokenKind::Word,
            (None, _) => false,
        };
        let goes_on = |(_, token): &(usize, &Token)| !token.is_any(&["=", ",", ";", "where"]);
        let found = self.level(0).take_while(goes_on).find(|(_, token)| is_differential(token));
        let Some((distance, name)) = found.map(|(distance, token)| (distance, token.text.clone()))
        else {
            let last = variable.map_or(Some(usize::MAX), |variable| self.last_use(variable));
            return Ok((self.nested(|parser| parser.sum_up_to(last.unwrap_or(0)))?.value()?, None));
        };
        // In `x dx/(1 + x)` it is a factor like any other.
        let is_factor = self.ahead(distance + 1).is("/");
        let (place, variable) = (self.at + distance, name[1..].to_owned());
        self.reals.differentials.push((name, (!is_factor).then_some(place)));
        let body = self.nested(|parser| parser.sum_up_to(place));
        self.reals.differentials.pop();
        if self.at == place {
            self.take();
        }
        let body = body?.value()?;
        if self.at <= place {
            return Err(self.expected(&format!("`d{variable}`")));
        }
        Ok((body, Some(variable)))
    }

    /// Whether the `dx` that closes an integral comes next.
    pub(super) fn sees_differential(&self) -> bool {
        self.reals.differentials.iter().any(|(_, place)| *place == Some(self.at))
    }

    /// `Limit_{n->oo} f`.
    pub(super) fn limit(&mut self) -> Result<Option<Expr>> {
        if !self.eat_any(&["limit_", "lim_", "limit", "lim"]) {
            return Ok(None);
        }
        if self.reals.is_constant && self.eat("of") {
            return Ok(self.if_read(Self::limit_in_words));
        }
        let is_bracketed = self.eat_any(&["{", "("]);
        if !self.ahead(1).is("->") {
            return Ok(None);
        }
        let variable = self.name()?;
        self.take();
        self.eat("+");
        if !self.eat_any(&["oo", "infinity", "inf"]) {
            return Err(self.peek().span.error("a limit is computed only at infinity"));
        }
        if is_bracketed && !self.eat_any(&["}", ")"]) {
            return Err(self.expected("`}`"));
        }
        self.eat("of");
        let last = self.last_use(&variable.text).unwrap_or(0);
        let body = self.nested(|parser| parser.sum_up_to(last))?.value()?;
        let ends = Ends::default().written(variable.span);
        Ok(Some(analytic(Analysis::Limit, variable.text, ends, body)))
    }

    /// "f as n -> infinity".
    fn limit_in_words(&mut self) -> Result<Option<Expr>> {
        let body = self.real_operand()?;
        let variable = self.say("?, as|for|when").then(|| self.take());
        let is_endless = self.say("->|approaches|tends|goes ?to oo|infinity");
        Ok(variable.filter(|it| is_endless && body.mentions(&it.text)).map(|variable| {
            let ends = Ends::default().written(variable.span);
            analytic(Analysis::Limit, variable.text, ends, body)
        }))
    }
}

pub(super) fn analytic(analysis: Analysis, variable: String, ends: [Expr; 2], body: Expr) -> Expr {
    Expr::of(ExprKind::Analytic { analysis, variable, arguments: ends.into(), body })
}
