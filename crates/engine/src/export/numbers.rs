//! Arithmetic.

use arith::error::Result;
use arith::num::{Int, Ratio};

use super::code::{Code, Field, Level, Type};
use super::translator::Translator;
use super::unsupported;
use crate::notation::with_stack;
use crate::statement::{Expr, Node, Operand};

/// A constant power is worked out, for its type, if its exponent is at most this.
const LARGEST_FOLDED_POWER: u64 = 8;

/// A power with a longer exponent, or one that varies, is reduced as it is computed.
const SHORT_EXPONENT_BITS: u64 = 8;

impl Translator<'_> {
    pub fn number(&mut self, expr: &Expr) -> Result<Code> {
        let code = self.shifted(expr)?;
        self.settled(code)
    }

    pub fn numbers(&mut self, all: &[Expr]) -> Result<Vec<Code>> {
        all.iter().map(|expr| self.number(expr)).collect()
    }

    pub fn integers(&mut self, all: &[Expr]) -> Result<Vec<Code>> {
        Ok(self.numbers(all)?.into_iter().map(Code::whole).collect())
    }

    /// For a place where a rounded number would not do.
    pub fn exact(&mut self, expr: &Expr) -> Result<Code> {
        Some(self.number(expr)?)
            .filter(|code| !code.of.is_real())
            .ok_or_else(|| unsupported("an exact use of a real number"))
    }

    /// It may leave a fractional power of the series variable in `Code::shift`.
    pub fn shifted(&mut self, expr: &Expr) -> Result<Code> {
        with_stack(|| match &expr.node {
            Node::Number(number) => number
                .rational()
                .map(|ratio| Code::ratio(&ratio))
                .ok_or_else(|| unsupported("this number")),
            Node::Variable(variable) => self
                .frame
                .slots
                .get(variable.slot)
                .cloned()
                .ok_or_else(|| unsupported("this variable")),
            Node::Sum(terms) => self.sum(terms),
            Node::Product(factors) => {
                let codes = factors.iter().map(|factor| self.shifted(&factor.expr));
                Ok(product(factors, codes.collect::<Result<_>>()?))
            }
            Node::Power(parts) => self.power(parts),
            Node::Mod(parts) => self.modulo(parts),
            Node::Builtin(builtin, arguments) => self.builtin(*builtin, arguments),
            Node::Call(callee, arguments) => self.callee(*callee, arguments),
            Node::Solution { function, derivatives, argument } => {
                self.solution(*function, *derivatives, argument)
            }
            Node::If(condition, parts) => {
                let test = self.condition(condition)?;
                let (yes, no) = (self.number(&parts[0])?, self.number(&parts[1])?);
                let of = yes.of.or(&no.of);
                Ok(Code::call("if", &[test, yes, no], of))
            }
            Node::Fold(fold, domain, body) => self.fold(*fold, domain, body),
            Node::Search { toward, among, otherwise } => {
                let (statements, of) = self.search(*toward, among, otherwise.as_deref())?;
                Ok(self.hoist("search", &statements, of))
            }
            Node::Length(list) => Ok(Code::new(
                format!("#{}", self.list(list)?),
                Level::Product,
                Type::integer_from(Some(0)),
            )),
            Node::Last(list) => self
                .list(list)
                .map(|list| Code::call("last", std::slice::from_ref(&list), list.of.clone())),
            Node::Coefficient { variable, power, series } => {
                let power = self.number(power)?.whole();
                self.coefficient(variable, series, &power)
            }
        })
    }

    fn sum(&mut self, terms: &[Operand]) -> Result<Code> {
        let codes =
            terms.iter().map(|term| self.shifted(&term.expr)).collect::<Result<Vec<_>>>()?;
        let shift = codes.iter().map(|code| code.shift.clone()).min().unwrap_or(Ratio::ZERO);
        let codes = codes
            .into_iter()
            .map(|code| self.settled(Code { shift: &code.shift - &shift, ..code }));
        Ok(Code { shift: shift.clone(), ..sum(terms, codes.collect::<Result<_>>()?) })
    }

    fn power(&mut self, [base, exponent]: &[Expr; 2]) -> Result<Code> {
        let exponent = self.number(exponent)?;
        match exponent.of.constant().cloned() {
            Some(constant) => self.constant_power(base, &constant),
            None if exponent.of.is_integer() => Ok(power(&self.number(base)?, &exponent)),
            None => {
                let code = self.number(base)?;
                let plain = power(&self.kept_a_series(base, code.clone()), &exponent);
                let may_be_zeros = exponent.of.is_real()
                    && !plain.of.is_series
                    && !code.of.is_real()
                    && !code.of.is_at_least(1);
                Ok(if may_be_zeros {
                    Code::call("realpower", &[code, exponent], plain.of)
                } else {
                    plain
                })
            }
        }
    }

    pub fn constant_power(&mut self, base: &Expr, exponent: &Ratio) -> Result<Code> {
        let is_fraction = exponent.integer().is_none();
        if let Some(degree) = self.monomial(base).filter(|_| is_fraction) {
            let shift = &degree * exponent;
            return match shift.integer() {
                Some(_) => self.settled(Code { shift, ..Code::integer(1i64) }),
                None => Ok(Code { shift, ..Code::integer(1i64) }),
            };
        }
        let code = self.shifted(base)?;
        let base = if is_fraction { self.kept_a_series(base, code) } else { code };
        if is_fraction && base.of.is_series && base.of.starts_with(0) {
            return Err(unsupported("a root of a series that starts with 0"));
        }
        let shift = &base.shift * exponent;
        let mut code = power(&base, &Code::ratio(exponent));
        if *exponent == Ratio::HALF {
            code = Code::call("sqrt", &[base], code.of);
        }
        Ok(Code { shift, ..code })
    }

    fn modulo(&mut self, [value, modulus]: &[Expr; 2]) -> Result<Code> {
        let (plain, modulus) = (self.number(value)?, self.number(modulus)?);
        let of = Type {
            least: modulus.of.is_at_least(0).then_some(0),
            at_zero: None,
            ..plain.of.or(&modulus.of)
        };
        if of.is_series {
            return Err(unsupported("`mod` of a series"));
        }
        Ok(if of.is_real() {
            let quotient = plain.infix("/", &modulus, Level::Product, of.clone()).rounded("floor");
            plain.infix(
                " - ",
                &modulus.infix("*", &quotient, Level::Product, of.clone()),
                Level::Sum,
                of,
            )
        } else if let Some(residue) = self.residue(value, &modulus)? {
            residue
        } else if of.is_integer() && modulus.of.is_at_least(0) {
            plain.infix("%", &modulus, Level::Product, of)
        } else {
            Code::call("modulo", &[plain, modulus], of)
        })
    }

    /// The least residue of an integer that has long powers, without computing them.
    pub fn residue(&mut self, value: &Expr, modulus: &Code) -> Result<Option<Code>> {
        fn has_long_power(expr: &Expr) -> bool {
            match &expr.node {
                Node::Sum(all) | Node::Product(all) => {
                    all.iter().any(|it| has_long_power(&it.expr))
                }
                Node::Power(parts) => {
                    parts[1].literal().is_none_or(|exponent| exponent.bits() > SHORT_EXPONENT_BITS)
                }
                _ => false,
            }
        }
        if !has_long_power(value)
            || !modulus.of.is_integer()
            || !modulus.of.is_at_least(1)
            || !self.number(value)?.of.is_integer()
        {
            return Ok(None);
        }
        Ok(Some(Code::call("lift", &[self.in_ring(value, modulus)?], Type::integer_from(Some(0)))))
    }

    fn in_ring(&mut self, expr: &Expr, modulus: &Code) -> Result<Code> {
        let mut each = |all: &[Operand]| {
            all.iter().map(|it| self.in_ring(&it.expr, modulus)).collect::<Result<Vec<_>>>()
        };
        match &expr.node {
            Node::Sum(terms) => Ok(sum(terms, each(terms)?)),
            Node::Product(factors) => Ok(product(factors, each(factors)?)),
            Node::Power(parts) => {
                let base =
                    Code::call("Mod", &[self.number(&parts[0])?, modulus.clone()], Type::default());
                Ok(power(&base, &self.number(&parts[1])?))
            }
            _ => self.number(expr),
        }
    }
}

fn sum(terms: &[Operand], codes: Vec<Code>) -> Code {
    let mut total: Option<Code> = None;
    for (Operand { is_inverse, expr }, code) in terms.iter().zip(codes) {
        let signed = |value: &Ratio| if *is_inverse { -value } else { value.clone() };
        let at_zero = code.of.at_zero.as_ref().map(signed);
        let word = expr.literal().and_then(Int::word).map(i128::from);
        let least = if *is_inverse {
            code.of.constant().and_then(|it| (-it).word())
        } else {
            code.of.least
        };
        total = Some(match (total, word.filter(|_| !code.of.is_series)) {
            (None, _) if !is_inverse => code,
            (None, _) => code.negated(Type { least, at_zero, ..code.of.clone() }),
            (Some(total), Some(word)) => total.plus(if *is_inverse { -word } else { word }),
            (Some(total), None) => {
                let least = total.of.least.zip(least).and_then(|(a, b)| a.checked_add(b));
                let at_zero = total.of.at_zero.as_ref().zip(at_zero).map(|(a, b)| a + &b);
                let of = Type { least, at_zero, ..total.of.or(&code.of) };
                total.infix(if *is_inverse { " - " } else { " + " }, &code, Level::Sum, of)
            }
        });
    }
    total.unwrap_or(Code::integer(0i64))
}

fn product(factors: &[Operand], codes: Vec<Code>) -> Code {
    let steps = factors.iter().map(|factor| factor.is_inverse).zip(codes);
    steps.fold(Code::integer(1i64), |total, (is_divisor, code)| times(&total, &code, is_divisor))
}

pub fn times(left: &Code, right: &Code, is_divisor: bool) -> Code {
    let (a, b) = (&left.of, &right.of);
    let mut of = a.or(b);
    let are_natural = a.is_at_least(0) && b.is_at_least(0);
    of.least = a
        .least
        .zip(b.least)
        .filter(|_| are_natural)
        .map(|(a, b)| if is_divisor { 0 } else { a.saturating_mul(b) });
    of.at_zero = match (&a.at_zero, &b.at_zero, is_divisor) {
        (Some(a), Some(b), true) => a.over(b).ok(),
        (Some(a), Some(b), false) => Some(a * b),
        _ if of.is_series && (a.starts_with(0) || b.starts_with(0) && !is_divisor) => {
            Some(Ratio::ZERO)
        }
        _ => None,
    };
    if is_divisor {
        of.field = of.field.max(Field::Rational);
    }
    let code = match (&*left.text, &*right.text, is_divisor) {
        (_, "1", _) => left.clone(),
        ("1", _, false) => right.clone(),
        _ => left.infix(if is_divisor { "/" } else { "*" }, right, Level::Product, of),
    };
    Code {
        shift: if is_divisor { &left.shift - &right.shift } else { &left.shift + &right.shift },
        ..code
    }
}

pub fn power(base: &Code, exponent: &Code) -> Code {
    let (b, e) = (&base.of, &exponent.of);
    let is_unit = b.starts_with(1) || b.starts_with(-1) && e.is_integer();
    let field = match () {
        _ if e.is_integer() && (e.is_at_least(0) || is_unit && !b.is_series) => b.field,
        _ if e.is_integer() => b.field.max(Field::Rational),
        _ if b.is_series && is_unit => b.field.max(e.field),
        _ => Field::Real,
    };
    let is_series = b.is_series || e.is_series;
    let small = e
        .constant()
        .and_then(Ratio::word)
        .filter(|word| word.unsigned_abs() <= LARGEST_FOLDED_POWER);
    let at_zero = match (&b.at_zero, small) {
        (Some(base), Some(word)) if base.bits() < 64 => base.pow(&word.into()).ok(),
        _ if is_series && (b.starts_with(1) || b.starts_with(0) && e.is_at_least(1)) => {
            b.at_zero.clone()
        }
        _ => None,
    };
    let is_square = small.is_some_and(|word| word % 2 == 0) && !b.is_real();
    let least = match b.least {
        Some(1..) if e.is_at_least(0) => Some(1),
        _ => (b.is_at_least(0) || is_square).then_some(0),
    };
    let of = Type { field, is_series, least: least.filter(|_| !is_series), at_zero };
    base.infix("^", exponent, Level::Power, of)
}
