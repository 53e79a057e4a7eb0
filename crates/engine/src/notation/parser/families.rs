//! Families of functions that go by single letters, once the text has named them: the T of "Chebyshev
//! polynomials T(n,x)", or the phi of "where phi() is a Ramanujan theta function".

use arith::error::Result;

use super::Parser;
use super::attach::Clause;
use super::table::{Clauses, is_table};
use crate::notation::ast::{Expr, ExprKind, Head};
use crate::notation::token::TokenKind;

pub(super) struct Family {
    name: &'static str,
    nouns: &'static [&'static str],
    /// Each customary name, with its number of arguments and the built-in name that it stands for.
    members: &'static [(&'static str, usize, &'static str)],
}

const POLYNOMIALS: &[&str] = &["polynomials", "polynomial"];
const THETAS: &[&str] = &["theta functions", "theta function"];

const fn polynomials(
    name: &'static str,
    members: &'static [(&'static str, usize, &'static str)],
) -> Family {
    Family { name, nouns: POLYNOMIALS, members }
}

const CUBIC: &[(&str, usize, &str)] = &[("a", 1, "CubicA"), ("b", 1, "CubicB"), ("c", 1, "CubicC")];

static FAMILIES: [Family; 14] = [
    Family {
        name: "binomial",
        nouns: &["coefficients", "coefficient"],
        members: &[("C", 2, "binomial")],
    },
    Family {
        name: "stirling",
        nouns: &["numbers of the second kind", "number of the second kind"],
        members: &[("S", 2, "Stirling2"), ("S2", 2, "Stirling2")],
    },
    polynomials(
        "chebyshev",
        &[("T", 2, "ChebyshevT"), ("U", 2, "ChebyshevU"), ("S", 2, "ChebyshevS")],
    ),
    polynomials("hermite", &[("H", 2, "HermiteH"), ("He", 2, "HermiteHe")]),
    polynomials("legendre", &[("P", 2, "LegendreP")]),
    polynomials("laguerre", &[("L", 2, "LaguerreL"), ("L", 3, "LaguerreL")]),
    polynomials("euler", &[("E", 2, "EulerE"), ("Euler", 2, "EulerE")]),
    polynomials("bernoulli", &[("B", 2, "Bernoulli")]),
    polynomials("fibonacci", &[("F", 2, "FibonacciPolynomial")]),
    polynomials("lucas", &[("L", 2, "LucasPolynomial")]),
    polynomials("cyclotomic", &[("Phi", 2, "cyclotomic"), ("C", 2, "cyclotomic")]),
    Family {
        name: "ramanujan",
        nouns: THETAS,
        members: &[
            ("phi", 1, "RamanujanPhi"),
            ("psi", 1, "RamanujanPsi"),
            ("chi", 1, "RamanujanChi"),
            ("f", 1, "RamanujanF"),
            ("f", 2, "RamanujanF"),
        ],
    },
    Family { name: "cubic", nouns: THETAS, members: CUBIC },
    Family {
        name: "jacobi",
        nouns: THETAS,
        members: &[("theta_2", 1, "theta_2"), ("theta_3", 1, "theta_3"), ("theta_4", 1, "theta_4")],
    },
];

impl Parser {
    /// "Chebyshev polynomials U(n,x)", "Chebyshev's U(n,x) polynomials", or a binomial coefficient.
    pub(super) fn named_polynomial(&mut self) -> Result<Option<Expr>> {
        let start = self.at;
        self.eat("the");
        self.eat_any(&["value of the", "value of", "values of the", "values of"]);
        if let Some(coefficient) = self.gaussian_binomial()? {
            return Ok(Some(coefficient));
        }
        let family = self.family_name().filter(|family| family.nouns == POLYNOMIALS);
        let has_noun = family.is_some_and(|family| self.family_noun(family));
        let is_possessive = self.previous().is("s");
        self.eat_any(&["values", "value"]);
        let is_formula = self.peek().kind == TokenKind::Number
            || self.peek().kind == TokenKind::Word && self.ahead(1).is_any(&["(", "{", "!"]);
        let Some(family) = family.filter(|_| is_formula && (has_noun || is_possessive)) else {
            self.at = start;
            return Ok(None);
        };
        self.families.push(family);
        let polynomial = self.series_in_words()?;
        if !has_noun && !self.family_noun(family) {
            return Err(self.expected("`polynomials`"));
        }
        Ok(Some(polynomial))
    }

    /// "Gaussian binomial coefficient [n, 2]". The statement goes on to give q. In a table, the
    /// indices may be left out.
    fn gaussian_binomial(&mut self) -> Result<Option<Expr>> {
        let start = self.at;
        let is_gaussian = self.eat_any(&["gaussian", "( gaussian )"]);
        if !(self.eat("q -") || is_gaussian) || !self.eat("binomial") {
            return Ok(None);
        }
        if !self.eat_any(&["coefficients", "coefficient"]) {
            return Ok(None);
        }
        let [n, k, q] = ["n", "k", "q"].map(|name| Expr::named(name, self.since(start)));
        let [n, k] = match self.sees("[") {
            false => [n, k],
            true => self.enclosed(|parser| {
                let top = parser.number()?;
                parser.expect(",")?;
                Ok([top, parser.number()?])
            })?,
        };
        Ok(Some(Expr::call("qbinomial", [n, k, q])))
    }

    /// "phi(), psi() are Ramanujan theta functions".
    pub(super) fn family_remark(&mut self, head: &Head) -> bool {
        let start = self.at;
        let has_formulas = is_table(head) || matches!(head, Head::Formula | Head::Series { .. });
        let family = (has_formulas && start > 0).then(|| self.explained_family()).flatten();
        match family {
            Some(family) => self.families.push(family),
            None => self.at = start,
        }
        family.is_some()
    }

    fn explained_family(&mut self) -> Option<&'static Family> {
        let mut names = Vec::new();
        while self.peek().kind == TokenKind::Word && !self.sees_any(&["is", "are", "the"]) {
            names.push(self.take().text);
            // The degree comes first in every family.
            if self.sees("( x , n") {
                return None;
            }
            if self.sees("(") {
                self.at = (self.at + self.past_brackets(0)).min(self.tokens.len() - 1);
            }
            if !self.eat_any(&[", and", ",", "and"]) {
                break;
            }
        }
        self.eat_any(&["is", "are", "denotes", "="]);
        self.eat_any(&["the", "a", "an"]);
        if self.peek().is_letter() && self.sees_at(1, "- th") {
            self.at += 3;
        }
        let family = self.family_name().filter(|family| self.family_noun(family))?;
        let is_member = |name: &String| {
            let plain = name.split('_').next();
            family
                .members
                .iter()
                .any(|&(it, _, own)| it == name || Some(it) == plain || own == name)
        };
        (!names.is_empty() && names.iter().all(is_member)).then_some(family)
    }

    fn family_name(&mut self) -> Option<&'static Family> {
        let family = FAMILIES.iter().find(|family| self.eat(family.name))?;
        if self.sees("' s") {
            self.at += 2;
        }
        self.eat_any(&["general", "AGM"]);
        Some(family)
    }

    /// "polynomials of the first kind", or "T-polynomial".
    fn family_noun(&mut self, family: &Family) -> bool {
        let is_member = family.members.iter().any(|(name, ..)| self.sees(name));
        if is_member && self.ahead(1).is("-") && self.ahead(2).is_any(family.nouns) {
            self.at += 2;
        }
        let has_noun = self.eat_any(family.nouns);
        for (kind, letters) in [("first", &["T"][..]), ("second", &["U", "S"])] {
            let has_letter =
                self.tokens.iter().any(|it| letters.iter().any(|x| it.text.starts_with(x)));
            if has_noun && has_letter && family.name == "chebyshev" {
                self.eat(&format!("of the {kind} kind"));
            }
        }
        has_noun
    }

    /// Gives the letters of the families that were named their built-in names.
    pub(super) fn apply_families(&self, head: &mut Head, clauses: &mut Clauses) {
        if self.families.is_empty() {
            return;
        }
        let defined = Vec::from_iter(clauses.iter().filter_map(|(_, clause)| match clause {
            Clause::Equation { left, .. } => left.callee().map(str::to_owned),
            Clause::Value(_) | Clause::Guard { .. } => None,
        }));
        let change = |expr: &Expr| self.with_built_in_names(expr, &defined);
        if let Head::Series { sides, .. } = head {
            sides.iter_mut().for_each(|side| *side = change(side));
        }
        for (_, clause) in clauses {
            match clause {
                Clause::Equation { rest, .. } => rest.iter_mut().for_each(|it| *it = change(it)),
                other => other.rewrite(&change),
            }
        }
    }

    /// A name that is `defined` keeps that meaning, but for the T(n,x) in a rule for T(n,k).
    pub(super) fn with_built_in_names(&self, expr: &Expr, defined: &[String]) -> Expr {
        expr.rewritten(&mut |part| {
            let ExprKind::Call { name, arguments } = part.kind() else { return None };
            if defined.contains(name) && !(name == "T" && part.mentions("x")) {
                return None;
            }
            let (letter, subscript) = name.split_once('_').unwrap_or((name, ""));
            let subscript = (!subscript.is_empty()).then(|| match subscript.parse() {
                Ok(number) => Expr::number(number, part.span),
                Err(_) => Expr::named(subscript, part.span),
            });
            let count = arguments.len() + usize::from(subscript.is_some());
            let mut members = self.families.iter().flat_map(|family| family.members);
            let (.., built_in) = members.find(|&&(it, arity, _)| it == letter && arity == count)?;
            let arguments = arguments.iter().map(|it| self.with_built_in_names(it, defined));
            let arguments = Vec::from_iter(subscript.into_iter().chain(arguments));
            Some(Expr::call(built_in, arguments).spanning(part.span))
        })
    }
}
