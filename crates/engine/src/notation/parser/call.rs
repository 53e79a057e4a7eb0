//! What starts with a name: a variable, or a call in any of its spellings.

use arith::error::Result;
use terms::text::quoted;

use super::Parser;
use super::fold::{fold_named, program_style};
use super::fragment::{Fragment, IVERSON_HELP, values};
use crate::library::{constant_named, needs_no_brackets};
use crate::notation::ast::{Expr, ExprKind, Fold, Ranges};
use crate::notation::token::{Token, TokenKind};

impl Parser {
    pub(super) fn word(&mut self) -> Result<Expr> {
        let (start, is_call) = (self.at, self.sees_call());
        if is_call
            && self.peek().is_oeis_id()
            && self.ahead(1).follows_space
            && !self.sees_plain_index(1)
        {
            return Err(self.unclear_remark(1));
        }
        let word = self.take();
        let (name, fold) = (&*word.text, fold_named(&word.text));
        if let Some(fold) = fold
            && let Some(folded) = self.big_operator(fold, start)?
        {
            return Ok(folded);
        }
        let mut arguments = Vec::new();
        if name.ends_with('_') && self.sees_any(&["{", "("]) {
            arguments = self.bracketed()?;
            if !self.sees("(") {
                return Err(self.expected("an argument in brackets"));
            }
        }
        let is_elementary = needs_no_brackets(name);
        if is_elementary && self.sees("^") && self.ahead(1).kind == TokenKind::Number {
            return self.power_of_call(name, start);
        }
        if is_elementary && matches!(self.peek().kind, TokenKind::Number | TokenKind::Word) {
            return self.call_without_brackets(name, start);
        }
        let mut derivatives = 0;
        while self.eat("'") {
            derivatives += 1;
        }
        let is_call = is_call
            || !arguments.is_empty()
            || fold.is_some() && self.sees("{")
            || derivatives > 0 && self.sees("(");
        let kind = if is_call {
            arguments.extend(self.bracketed()?);
            let folded = fold.and_then(|fold| program_style(fold, &arguments));
            folded.map_or_else(|| plain_call(&word, arguments), Ok)?
        } else {
            ExprKind::Name(name.into())
        };
        let plain = self.node(kind, start)?;
        (0..derivatives).try_fold(plain, |inner, _| self.node(ExprKind::Derivative(inner), start))
    }

    /// Whether the brackets that open `distance` ahead hold an index such as `n + 1` or `n, k`.
    pub(super) fn sees_plain_index(&self, distance: usize) -> bool {
        self.depths(distance + 1).all(|(_, token, _)| {
            token.is_letter() || token.kind == TokenKind::Number || token.is_any(&["+", "-", ","])
        })
    }

    /// `sin^2(x)`, from its `^` on.
    fn power_of_call(&mut self, name: &str, start: usize) -> Result<Expr> {
        self.take();
        let exponent = self.atom()?.value()?;
        let argument = self.nested(Self::atom)?.value()?;
        let base = self.node(ExprKind::call(name, [argument]), start)?;
        self.node(ExprKind::Power { base, exponent }, start)
    }

    /// `sin x` and `sin 2x`, from the argument on.
    fn call_without_brackets(&mut self, name: &str, start: usize) -> Result<Expr> {
        let mut argument = self.signed()?.value()?;
        if argument.literal().is_some()
            && self.peek().is_letter()
            && !self.peek().follows_space
            && name != "sqrt"
        {
            argument = Expr::product([argument, self.signed()?.value()?]);
        }
        // `sin x cos x` has one reading, but `sin 2 pi x` and `log 2 sqrt(n)` have two.
        let goes_on = self.sees_factor()
            && (argument.literal().is_some() && name != "sqrt"
                || constant_named(&self.peek().text).is_some());
        if self.peek().is_letter() || self.sees("/") || goes_on {
            return Err(self.unclear(self.since(start), "argument"));
        }
        if self.sees("*") || self.sees_factor() {
            self.conventions
                .push("a function with no brackets applies only to the factor after it");
        }
        self.node(ExprKind::call(name, [argument]), start)
    }

    /// Whether the word ahead is a function. A small letter is not, if it also stands alone: then
    /// `k(k+1)` is a product.
    fn sees_call(&self) -> bool {
        let (word, bracket) = (self.peek(), self.ahead(1));
        if self.is_remark(1) || self.is_real_remark(1) {
            return false;
        }
        if !word.is_letter() {
            return bracket.is("(")
                && (!bracket.follows_space
                    || !self.level(2).any(|(_, token)| token.is_comparison()))
                && !self.ahead(2).is("mod")
                || !bracket.follows_space && matches!(&*bracket.text, "(" | "[" | "{");
        }
        if !bracket.is("(")
            || bracket.follows_space && self.reach(2, "counted|with|when|in|base|without").is_some()
            || self.ahead(2).is("mod") && bracket.follows_space
        {
            return false;
        }
        let has_sum = || self.level(2).any(|(_, token)| token.is("+") || token.is("-"));
        let stands_alone = || {
            self.tokens.windows(2).enumerate().any(|(at, pair)| {
                pair[0].text == word.text
                    && !matches!(&*pair[1].text, "(" | "'")
                    && !self.names_sequence(at)
                    && !self.names_permutation(at)
            })
        };
        match word.text.as_bytes() {
            [b'a' | b'A'..=b'Z'] => true,
            [b'd'] if !has_sum() => true,
            _ => !stands_alone(),
        }
    }

    /// `hypergeom`, or the `2F1` of `2F1(a, b; c; z)`.
    pub(super) fn sees_hypergeometric(&self) -> bool {
        let (first, name) = (self.peek(), self.ahead(1));
        let is_numbered = matches!(name.text.as_bytes(), [b'F', b'0'..=b'9']);
        first.text == "hypergeom"
            || first.kind == TokenKind::Number && is_numbered && !name.follows_space
    }

    /// Reads a hypergeometric function as the sum that defines it.
    pub(super) fn hypergeometric(&mut self) -> Result<Expr> {
        let start = self.at;
        self.at += if self.peek().kind == TokenKind::Number { 2 } else { 1 };
        if !self.sees("(") {
            return Err(self.expected("`(`"));
        }
        let ([upper, lower], z) = self.enclosed(|parser| {
            Ok(([parser.parameters()?, parser.parameters()?], parser.number()?))
        })?;
        let k = Expr::named("k_F", self.since(start));
        let rising = |parameter: Expr| Expr::call("Pochhammer", [parameter, k.clone()]);
        let divisors = lower.into_iter().map(rising).chain([Expr::call("factorial", [k.clone()])]);
        let first = z.power(k.clone());
        let factors = upper.into_iter().map(rising).chain(divisors.map(Expr::reciprocal));
        let body = Expr::product(Vec::from_iter([first].into_iter().chain(factors)));
        let ranges = Ranges(vec![k.at_least(0)]);
        self.node(ExprKind::Fold { fold: Fold::Sum, ranges, body }, start)
    }

    /// `a, b;` or `[a, b],`
    fn parameters(&mut self) -> Result<Vec<Expr>> {
        let follows_list = self.previous().is(",");
        let (is_bracketed, mut parameters) = (self.eat("["), Vec::new());
        while !self.sees_any(&["]", ";"]) && (parameters.is_empty() || self.eat(",")) {
            parameters.push(self.number()?);
            // In `hypergeom([a, b], c, z)`, the one lower parameter needs no brackets.
            if !is_bracketed && follows_list && self.eat(",") {
                return Ok(parameters);
            }
        }
        if is_bracketed {
            self.expect("]")?;
        }
        if self.eat(";") || is_bracketed && self.eat(",") {
            Ok(parameters)
        } else {
            Err(self.expected("`;`"))
        }
    }
}

/// A claim among the arguments is mostly the range of an operator that is not known, as in
/// `Integral_{x=0..1}(E)`. So the error blames the name.
fn plain_call(name: &Token, arguments: Vec<Fragment>) -> Result<ExprKind> {
    let arguments = values(arguments).map_err(|_| {
        let message = format!("{} cannot take a range or a condition here", quoted(&name.text));
        name.span.error(message).with_help(IVERSON_HELP)
    })?;
    Ok(ExprKind::call(&name.text, arguments))
}
