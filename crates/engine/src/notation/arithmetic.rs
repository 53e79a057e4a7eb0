//! The operators on numbers, from the loosest to the tightest.

use arith::error::{Error, Result, Span};

use super::parser::Parser;
use super::syntax::{Expr, Form};
use super::token::Kind;

const MOD_IN_A_SUM: &str = "`mod` applies to the product before it, not to the whole sum";

impl Parser {
    pub(super) fn number(&mut self) -> Result<Expr> {
        let start = self.at;
        let mut left = self.bitwise_and()?;
        while let Some(name) = self.choose(&[("OR", "bitor"), ("XOR", "bitxor")]) {
            let right = self.bitwise_and()?;
            left = self.node(Form::Call(name.into()), [left, right], start)?;
        }
        if !self.context.in_residue && self.sees_bracketed_modulus() {
            let modulus = self.modulus()?;
            left = self.node(Form::Mod, [left, modulus], start)?;
        }
        Ok(left)
    }

    pub(super) fn sees_bracketed_modulus(&self) -> bool {
        self.sees_any(&["( mod", "( modulo"])
            && !(self.sees("( mod (") && self.sees_two_arguments(2))
    }

    /// Whether the brackets that open `distance` ahead hold a comma.
    pub(super) fn sees_two_arguments(&self, distance: usize) -> bool {
        self.level(distance + 1).any(|(_, token)| token.is(","))
    }

    /// `mod m` or `(mod m)`.
    pub(super) fn modulus(&mut self) -> Result<Expr> {
        let is_bracketed = self.eat("(");
        if !self.eat_any(&["mod", "modulo"]) {
            return Err(self.expected("`mod`"));
        }
        let modulus = self.nested(if is_bracketed { Self::sum } else { Self::product })?;
        if is_bracketed {
            self.expect(")")?;
        }
        Ok(modulus)
    }

    fn bitwise_and(&mut self) -> Result<Expr> {
        let start = self.at;
        let mut left = self.sum()?;
        while self.eat("AND") {
            let name = if self.eat("NOT") { "bitandnot" } else { "bitand" };
            let right = self.sum()?;
            left = self.node(Form::Call(name.into()), [left, right], start)?;
        }
        Ok(left)
    }

    pub(super) fn sum(&mut self) -> Result<Expr> {
        self.sum_up_to(usize::MAX)
    }

    /// Takes no summand that starts after the token at `last`, but for the first.
    pub(super) fn sum_up_to(&mut self, last: usize) -> Result<Expr> {
        let (start, mut terms, mut sign) = (self.at, Vec::new(), None);
        loop {
            let term_start = self.at;
            let mut term = self.product()?;
            // In `n - 1 mod 3`, nobody means the remainder of the 1.
            if self.sees_mod() && !terms.is_empty() && term.literal().is_some() {
                terms.push(signed(sign.take(), term));
                term = self.node(Form::Sum, std::mem::take(&mut terms), start)?;
            } else if self.sees_mod() && !terms.is_empty() {
                self.conventions.push(MOD_IN_A_SUM);
            }
            while self.sees_mod() {
                self.take();
                let modulus = self.product()?;
                if self.sees_any(&["+", "-"])
                    && !self.peek().follows_space
                    && self.tokens()[self.at - 1].follows_space
                {
                    return Err(self.unclear(modulus.span, "modulus"));
                }
                term = self.node(Form::Mod, [term, modulus], term_start)?;
            }
            terms.push(signed(sign, term));
            sign = match &*self.peek().text {
                _ if self.at > last => break,
                "+" => None,
                "-" => Some(Form::Negative),
                "+-" => Some(Form::PlusOrMinus),
                _ => break,
            };
            self.take();
        }
        self.checked(Expr::joined(Form::Sum, terms))
    }

    fn sees_mod(&self) -> bool {
        !self.context.in_residue && self.sees_any(&["mod", "modulo", "%"])
    }

    pub(super) fn product(&mut self) -> Result<Expr> {
        let mut factors = vec![self.signed()?];
        loop {
            if self.eat("*") {
                factors.push(self.signed()?);
            } else if self.eat("/") {
                factors.push(Expr::of(Form::Reciprocal, [self.signed()?]));
            } else if self.sees_factor() {
                let (last, next) = (&factors[factors.len() - 1], self.signed()?);
                if last.form == Form::Reciprocal
                    && !matches!(next.form, Form::Over(_) | Form::Coefficient)
                {
                    return Err(unclear(last.span.to(next.span), "divisor"));
                }
                factors.push(next);
            } else {
                return self.checked(Expr::joined(Form::Product, factors));
            }
        }
    }

    /// Whether a factor follows with no `*` before it.
    fn sees_factor(&self) -> bool {
        let token = self.peek();
        match token.kind {
            Kind::Number => self.tokens()[self.at - 1].kind != Kind::Number,
            Kind::Word => !self.sees_keyword() && !self.sees_unannounced_clause(),
            Kind::Symbol => {
                token.is("[")
                    || token.is("(") && !self.sees_bracketed_modulus() && !self.sees_aside()
            }
            Kind::End => false,
        }
    }

    /// `k=0..n` or `a(2)=1`, which some write after no more than a space.
    pub(super) fn sees_unannounced_clause(&self) -> bool {
        let is_range = self.ahead(1).is("=") && self.ahead(3).is("..");
        self.peek().follows_space
            && (is_range || self.sees("a (") && self.ahead(3).is(")") && self.ahead(4).is("="))
    }

    /// Brackets around a remark or a condition, such as `(n > 0)`.
    pub(super) fn sees_aside(&self) -> bool {
        let is_remark =
            ["and", "or", "for", "with", "where", "read", "even", "odd", "e.g.f.", "o.g.f."]
                .iter()
                .any(|word| self.ahead(1).is(word));
        let is_value = || {
            self.level(1).any(|(_, token)| ["if", "the", "that"].iter().any(|word| token.is(word)))
        };
        self.sees("(")
            && (is_remark || self.level(1).any(|(_, token)| token.is_comparison()) && !is_value())
    }

    pub(super) fn signed(&mut self) -> Result<Expr> {
        self.nested(|parser| {
            let start = parser.at;
            match parser.choose(&[("-", Some(true)), ("+-", Some(false)), ("+", None)]) {
                Some(Some(is_minus)) => {
                    let size = parser.signed()?;
                    parser.node(
                        if is_minus { Form::Negative } else { Form::PlusOrMinus },
                        [size],
                        start,
                    )
                }
                Some(None) => parser.signed(),
                None => parser.power(),
            }
        })
    }

    fn power(&mut self) -> Result<Expr> {
        let start = self.at;
        let base = self.postfix()?;
        if !self.eat("^") {
            return Ok(base);
        }
        let exponent = self.signed()?;
        if self.tokens()[self.at - 1].kind == Kind::Number
            && self.peek().is_letter()
            && !self.peek().follows_space
        {
            return Err(self.unclear(exponent.span, "exponent"));
        }
        self.node(Form::Power, [base, exponent], start)
    }

    fn postfix(&mut self) -> Result<Expr> {
        let start = self.at;
        let mut value = self.atom()?;
        loop {
            let (marks_start, mut marks) = (self.at, 0);
            while let Some(count) = self.choose(&[("!", 1), ("!!", 2)]) {
                marks += count;
            }
            let (name, arguments) = match marks {
                0 if self.eat("#") => ("primorial", vec![value]),
                0 => return Ok(value),
                1 => ("factorial", vec![value]),
                _ => ("multifactorial", vec![value, Expr::number(marks, self.since(marks_start))]),
            };
            value = self.node(Form::Call(name.into()), arguments, start)?;
        }
    }

    /// For something that may or may not go on with the next token.
    pub(super) fn unclear(&self, span: Span, what: &str) -> Error {
        unclear(span.to(self.peek().span), what)
    }
}

fn unclear(span: Span, what: &str) -> Error {
    span.error(format!("it is not clear how much of this is the {what}")).with_help("add brackets")
}

fn signed(sign: Option<Form>, term: Expr) -> Expr {
    match sign {
        Some(sign) => Expr::of(sign, [term]),
        None => term,
    }
}
