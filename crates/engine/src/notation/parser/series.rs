//! The head of a generating function: "Expansion of E in powers of q".

use arith::error::Result;

use super::Parser;
use super::series_words::{Weight, defining_sum};
use crate::notation::ast::{Expr, Head, Scaling};

pub(super) const GENERATING_FUNCTIONS: [(&str, Scaling); 6] = [
    ("g.f.", Scaling::Ordinary),
    ("o.g.f.", Scaling::Ordinary),
    ("generating function", Scaling::Ordinary),
    ("ordinary generating function", Scaling::Ordinary),
    ("e.g.f.", Scaling::Exponential),
    ("exponential generating function", Scaling::Exponential),
];

/// What announces a series, with or without one of the generating functions.
const EXPANSIONS: [&str; 2] = ["expansion of", "expansion for"];

pub(super) const SERIES: [&str; 4] =
    ["taylor series", "maclaurin series", "power series", "series"];

/// Each with the function that takes that part of every coefficient.
const PARTS: [(&str, &str); 4] = [
    ("numerators", "coefficientnumerators"),
    ("numerator", "coefficientnumerators"),
    ("denominators", "coefficientdenominators"),
    ("denominator", "coefficientdenominators"),
];

impl Parser {
    pub(super) fn series(&mut self) -> Result<Option<Head>> {
        if let Some(head) = self.parts_of_coefficients()? {
            return Ok(Some(head));
        }
        if let Some(series) = self.numbered_polynomial() {
            let scaling = Some(Scaling::Ordinary);
            return Ok(Some(Head::Series {
                scaling,
                sides: vec![series],
                powers: None,
                parity: None,
            }));
        }
        let start = self.at;
        let is_expansion = self.eat_expansion();
        if !is_expansion && !self.eat_any(&["sequence with", "sequence whose", "sequence has"]) {
            self.at = start;
        }
        self.eat("the");
        let scaling = self.choose(&GENERATING_FUNCTIONS);
        if !is_expansion && scaling.is_none() {
            return Ok(None);
        }
        self.eat(":");
        self.eat("expansion of");
        if !self.ahead(1).is("(") || self.ahead(3).is(")") {
            self.skip_declaration(&[
                "satisfies",
                "satisfying",
                ":",
                ", where",
                "where",
                "such that",
            ]);
        }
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
        self.eat_any(&["the polynomial", "polynomial", "polynomials", "the polynomials"]);
        let mut sides = self.sides()?;
        let scaling = take_defining_sum(&mut sides, scaling)?;
        Ok(Some(Head::Series { scaling, sides, powers: None, parity: None }))
    }

    /// "expansion of", "coefficients in the Taylor series for" and the like.
    fn eat_expansion(&mut self) -> bool {
        let start = self.at;
        if self.eat_any(&["coefficients in", "coefficients of"]) {
            self.eat("the");
        }
        let has_series = self.eat_any(&SERIES);
        if self.eat_any(&EXPANSIONS) || has_series && self.eat_any(&["for", "of"]) {
            return true;
        }
        self.at = start;
        self.eat("coefficients of")
    }

    /// "Numerators of the coefficients in the expansion of E".
    fn parts_of_coefficients(&mut self) -> Result<Option<Head>> {
        let start = self.at;
        let part = self.choose(&PARTS).filter(|_| self.eat_any(&["of", "in"]));
        self.eat("the");
        let is_series = part.is_some()
            && (self.eat_expansion() || self.eat_any(&["coefficients in", "coefficients of"]));
        let Some(part) = part.filter(|_| is_series) else {
            self.at = start;
            return Ok(None);
        };
        let series = self.before(&["power series"], Self::number)?;
        self.eat("power series");
        self.additions.is_worded = true;
        let (scaling, sides) = (Some(Scaling::Ordinary), vec![Expr::call(part, [series])]);
        Ok(Some(Head::Series { scaling, sides, powers: None, parity: None }))
    }

    /// "84th cyclotomic polynomial", or "Inverse of" that, as the whole statement.
    fn numbered_polynomial(&mut self) -> Option<Expr> {
        let start = self.at;
        self.eat("coefficients of");
        let is_inverse = self.eat_any(&["inverse of", "reciprocal of"]);
        self.eat("the");
        let Some(number) = self.rank().filter(|_| self.eat("cyclotomic polynomial")) else {
            self.at = start;
            return None;
        };
        let span = self.since(start);
        let polynomial =
            Expr::call("cyclotomic", [Expr::number(number, span), Expr::named("x", span)]);
        Some(if is_inverse { polynomial.reciprocal() } else { polynomial })
    }

    pub(super) fn series_remark(&mut self, head: &mut Head) -> Result<bool> {
        match head {
            Head::Series { powers, .. } if self.eat_any(&["in powers of", "in power of"]) => {
                *powers = Some(self.signed()?.value()?)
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
}

/// Removes the side `Sum_{n>=0} a(n)*x^n/n!`, which only says what the terms are.
fn take_defining_sum(sides: &mut Vec<Expr>, stated: Option<Scaling>) -> Result<Option<Scaling>> {
    let found = sides.iter().enumerate().find_map(|(at, side)| Some((at, defining_sum(side)?)));
    let Some((place, weight)) = found.filter(|_| sides.len() > 1) else { return Ok(stated) };
    let sum = sides.remove(place);
    match (weight, stated) {
        (Weight::One, None | Some(Scaling::Ordinary)) => Ok(Some(Scaling::Ordinary)),
        (Weight::Factorial, None | Some(Scaling::Exponential)) => Ok(Some(Scaling::Exponential)),
        _ => Err(sum.span.error("this sum is of another kind than the generating function")),
    }
}
