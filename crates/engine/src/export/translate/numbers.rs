//! Arithmetic.

use arith::error::Result;
use arith::num::{Int, Ratio};

use super::code::Code;
use super::translator::Translator;
use super::types::{Field, Type, at_least};
use super::unsupported;
use crate::export::program::{Expression, Operation};
use crate::notation::with_stack;
use crate::statement::{Expr, Node, Operand};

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
        let whole = |(expr, code): (&Expr, Code)| match expr.depth {
            0 => code.whole(),
            _ => Code::new(code.expression, Type { field: Field::Integer, ..code.of }),
        };
        Ok(all.iter().zip(self.numbers(all)?).map(whole).collect())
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
            Node::Product(factors) => self.product(expr, factors),
            Node::Power(parts) => self.power(parts),
            Node::Mod(parts) => self.modulo(parts),
            Node::Builtin(builtin, arguments) => {
                self.primitive(builtin.name(), builtin.record().export, arguments)
            }
            Node::Call(callee, arguments) => self.callee(*callee, arguments),
            Node::Solution { function, derivatives, argument } => {
                self.solution(*function, *derivatives, argument)
            }
            Node::If(condition, parts) => {
                let test = self.condition(condition)?;
                let (yes, no) = (self.number(&parts[0])?, self.number(&parts[1])?);
                let of = yes.of.or(&no.of);
                Ok(Code::new(Expression::conditional(test, yes.expression, no.expression), of))
            }
            Node::Fold(fold, domain, body) => self.fold(*fold, domain, body),
            Node::Search { toward, among, otherwise } => {
                let (body, of) = self.search(*toward, among, otherwise.as_deref())?;
                Ok(self.hoist("search", body, of))
            }
            Node::Analytic(_) => Err(unsupported("an integral, a limit or a root")),
            Node::Length(list) => Ok(Code::new(self.list(list)?.expression.length(), at_least(0))),
            Node::Last(list) => {
                let list = self.list(list)?;
                let of = list.of.clone();
                Ok(Code::call(Operation::Last, [list], of))
            }
            Node::Member(list, place) => {
                let (list, place) = (self.list(list)?, self.number(place)?.whole());
                Ok(Code::new(list.expression.element(place.expression), list.of))
            }
            Node::List(list) => self.list(list),
            Node::Coefficient { variable, power, series, .. } => {
                let power = self.number(power)?.whole();
                self.coefficient(variable, series, power)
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
        let mut total = sum(terms, codes.collect::<Result<_>>()?);
        if total.of.is_integer() {
            total.of.least = total.of.least.max(self.least_of(&total.expression));
        }
        Ok(Code { shift, ..total })
    }

    fn product(&mut self, whole: &Expr, factors: &[Operand]) -> Result<Code> {
        // In `(1/x)*f(x)`, only the whole has no pole.
        let factors = Vec::from_iter(factors.iter().flat_map(|factor| match &factor.expr.node {
            Node::Product(inner) if !factor.is_inverse && self.margin.is_some() => inner,
            _ => std::slice::from_ref(factor),
        }));
        let (mut total, mut doubtful) = (Code::integer(1i64), Vec::new());
        for (place, &factor) in factors.iter().enumerate() {
            let code = self.shifted(&factor.expr)?;
            doubtful.extend((factor.is_inverse && code.of.may_lack_inverse()).then_some(factor));
            total = match factor.is_inverse {
                false => total.times(code),
                true if place + 1 < factors.len() => total.over(code),
                true => self.whole_quotient(&total, &code).unwrap_or_else(|| total.over(code)),
            };
        }
        Ok(self.cancelled(whole, &doubtful, total))
    }

    fn power(&mut self, [base, exponent]: &[Expr; 2]) -> Result<Code> {
        let exponent = self.number(exponent)?;
        match exponent.of.constant().cloned() {
            Some(constant) => self.constant_power(base, &constant),
            None => {
                let code = self.number(base)?;
                self.note_power(base, &code.of, &exponent.of);
                if exponent.of.is_integer() {
                    return Ok(code.power(exponent));
                }
                let plain = self.kept_a_series(base, code.clone()).power(exponent.clone());
                let both_may_be_zero = exponent.of.is_real()
                    && !plain.of.is_series
                    && !code.of.is_real()
                    && !code.of.is_at_least(1);
                Ok(if both_may_be_zero {
                    Code::call(Operation::RealPower, [code, exponent], plain.of)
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
        self.note_power(base, &code.of, &Code::ratio(exponent).of);
        let base = if is_fraction { self.kept_a_series(base, code) } else { code };
        if is_fraction && base.of.is_series && base.of.starts_with(0) {
            return Err(unsupported("a root of a series that starts with 0"));
        }
        let shift = &base.shift * exponent;
        let mut code = base.clone().power(Code::ratio(exponent));
        if *exponent == Ratio::HALF {
            code = Code::call(Operation::SquareRoot, [base], code.of);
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
            let quotient = plain.expression.clone() / modulus.expression.clone();
            let quotient = Code::new(quotient, of.clone()).rounded(Operation::Floor);
            Code::new(plain.expression - modulus.expression * quotient.expression, of)
        } else if let Some(residue) = self.residue(value, &modulus)? {
            residue
        } else if of.is_integer() && modulus.of.is_at_least(0) {
            Code::new(plain.expression % modulus.expression, of)
        } else {
            Code::call(Operation::Modulo, [plain, modulus], of)
        })
    }

    /// The least residue of an integer that has long powers, without computing them.
    pub fn residue(&mut self, value: &Expr, modulus: &Code) -> Result<Option<Code>> {
        if !has_long_power(value)
            || !modulus.of.is_integer()
            || !modulus.of.is_at_least(1)
            || !self.number(value)?.of.is_integer()
        {
            return Ok(None);
        }
        Ok(Some(Code::call(Operation::LeastResidue, [self.in_ring(value, modulus)?], at_least(0))))
    }

    /// With the base of each power as a residue class.
    fn in_ring(&mut self, expr: &Expr, modulus: &Code) -> Result<Code> {
        let mut each = |all: &[Operand]| {
            all.iter().map(|it| self.in_ring(&it.expr, modulus)).collect::<Result<Vec<_>>>()
        };
        match &expr.node {
            _ if !has_long_power(expr) => self.number(expr),
            Node::Sum(terms) => Ok(sum(terms, each(terms)?)),
            Node::Product(factors) => Ok(product(factors, each(factors)?)),
            Node::Power(parts) => {
                let base = Code::call(
                    Operation::Residue,
                    [self.number(&parts[0])?, modulus.clone()],
                    Type::default(),
                );
                Ok(base.power(self.number(&parts[1])?))
            }
            _ => self.number(expr),
        }
    }
}

/// Whether it is a long power, or sums and products lead to one.
fn has_long_power(expr: &Expr) -> bool {
    let is_long =
        |exponent: &Expr| exponent.literal().is_none_or(|it| it.bits() > SHORT_EXPONENT_BITS);
    expr.nodes_through(|part| matches!(part.node, Node::Sum(_) | Node::Product(_)))
        .any(|part| matches!(&part.node, Node::Power(parts) if is_long(&parts[1])))
}

fn sum(terms: &[Operand], codes: Vec<Code>) -> Code {
    let mut total: Option<Code> = None;
    for (Operand { is_inverse, expr }, code) in terms.iter().zip(codes) {
        let signed = |value: &Ratio| if *is_inverse { -value } else { value.clone() };
        let at_zero = code.of.at_zero.as_ref().map(signed);
        let addend = expr.literal().and_then(Int::small).map(i128::from);
        let least = if *is_inverse {
            code.of.constant().and_then(|it| (-it).small())
        } else {
            code.of.least
        };
        total = Some(match (total, addend.filter(|_| !code.of.is_series)) {
            (None, _) if !is_inverse => code,
            (None, _) => Code::new(-code.expression, Type { least, at_zero, ..code.of }),
            (Some(total), Some(addend)) => total.plus(if *is_inverse { -addend } else { addend }),
            (Some(total), None) => {
                let least = total.of.least.zip(least).and_then(|(a, b)| a.checked_add(b));
                let at_zero = total.of.at_zero.as_ref().zip(at_zero).map(|(a, b)| a + &b);
                let of = Type { least, at_zero, ..total.of.or(&code.of) };
                let (left, right) = (total.expression, code.expression);
                Code::new(if *is_inverse { left - right } else { left + right }, of)
            }
        });
    }
    total.unwrap_or(Code::integer(0i64))
}

fn product(factors: &[Operand], codes: Vec<Code>) -> Code {
    factors.iter().zip(codes).fold(Code::integer(1i64), |total, (factor, code)| {
        if factor.is_inverse { total.over(code) } else { total.times(code) }
    })
}
