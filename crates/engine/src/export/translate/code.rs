//! An expression with its type, and the arithmetic that keeps the type true.

use arith::num::{Int, Ratio};

use super::surds::as_quadratic;
use super::types::{Field, Type};
use crate::export::program::{Callee, Expression, Link, Mark, Operation, Relation, name};

/// A constant power is worked out, for its type, if its exponent is at most this.
const LARGEST_FOLDED_POWER: u64 = 8;

#[derive(Clone)]
pub struct Code {
    pub expression: Expression,
    /// For a list, it is the type of a member.
    pub of: Type,
    /// The value is this power of the series variable times `expression`, since the series of a
    /// program have no fractional powers.
    pub shift: Ratio,
}

impl Code {
    pub fn new(expression: Expression, of: Type) -> Self {
        Self { expression, of, shift: Ratio::ZERO }
    }

    pub fn variable(variable: &str, of: Type) -> Self {
        Self::new(name(variable), of)
    }

    pub fn call(
        callee: impl Into<Callee>,
        arguments: impl IntoIterator<Item = Self>,
        of: Type,
    ) -> Self {
        Self::new(Expression::call(callee, arguments.into_iter().map(|it| it.expression)), of)
    }

    /// A list of these, as the one argument of a function.
    pub fn list(members: Vec<Self>) -> Self {
        let of = members.iter().map(|member| member.of.clone()).reduce(|a, b| a.or(&b));
        let members = members.into_iter().map(|member| member.expression).collect();
        Self::new(Expression::List(members), Type { at_zero: None, ..of.unwrap_or_default() })
    }

    pub fn ratio(value: &Ratio) -> Self {
        let field = if value.integer().is_some() { Field::Integer } else { Field::Rational };
        let least = Some(value.floor().clamped()).filter(|&least| least > i64::MIN);
        let of = Type { field, is_series: false, least, at_zero: Some(value.clone()) };
        Self::new(Expression::Number(value.clone()), of)
    }

    pub fn integer(value: impl Into<Int>) -> Self {
        Self::ratio(&value.into().into())
    }

    pub fn typed(self, of: Type) -> Self {
        Self { of, ..self }
    }

    pub fn plus(self, addend: i128) -> Self {
        if addend == 0 {
            return self;
        }
        let least = self.of.least.and_then(|least| (i128::from(least) + addend).try_into().ok());
        let at_zero = self.of.at_zero.map(|value| &value + &Int::from(addend).into());
        Self::new(self.expression.plus(addend), Type { least, at_zero, ..self.of })
    }

    pub fn times(self, factor: Self) -> Self {
        self.scaled(factor, false)
    }

    pub fn over(self, divisor: Self) -> Self {
        self.scaled(divisor, true)
    }

    fn scaled(self, right: Self, is_divisor: bool) -> Self {
        let shift =
            if is_divisor { &self.shift - &right.shift } else { &self.shift + &right.shift };
        let of = product_type(&self.of, &right.of, is_divisor);
        let code = if right.expression.is_one() {
            self
        } else if is_divisor {
            Self::new(self.into_factor() / right.into_divisor(), of)
        } else if self.expression.is_one() {
            right
        } else {
            Self::new(self.into_factor() * right.into_factor(), of)
        };
        Self { shift, ..code }
    }

    /// Marked, if only its type shows that it may be a fraction.
    fn into_factor(self) -> Expression {
        let is_opaque = matches!(
            self.expression,
            Expression::Name(_) | Expression::Call(Callee::Defined(_), _)
        );
        match is_opaque && self.of.field == Field::Rational && !self.of.is_series {
            true => self.expression.marked(Mark::Fraction),
            false => self.expression,
        }
    }

    /// Marked, if it may be a fraction: SymPy's `//` can be wrong for such a divisor.
    fn into_divisor(self) -> Expression {
        match self.of.field == Field::Rational && !self.of.is_series {
            true => self.expression.marked(Mark::Fraction),
            false => self.expression,
        }
    }

    pub fn power(self, exponent: Self) -> Self {
        let of = power_type(&self.of, &exponent.of);
        let (base, power) = (self.expression, exponent.expression);
        let pair = match exponent.of.is_integer() {
            false => [base.marked(Mark::Radicand), power],
            true if exponent.of.is_at_least(0) => [base, power],
            true if of.is_integer() => [base, power.marked(Mark::Parity)],
            true => [base.marked(Mark::Fraction), power],
        };
        Self::new(Expression::Power(pair.into()), of)
    }

    /// Exact enough for a floor, a sign or a comparison with an integer.
    pub fn decided(self) -> Self {
        self.refined_by(Operation::Precise, Field::Real)
    }

    /// For a value that is an integer wherever the statement has a meaning.
    pub fn whole(self) -> Self {
        let of = Type { field: Field::Integer, ..self.of.clone() };
        match self.of.field {
            Field::Integer => self,
            Field::Rational => Self::new(self.expression.marked(Mark::Whole), of),
            Field::Real if let Some(surd) = self.as_surd() => {
                Self::call(Operation::QuadraticInteger, [surd], of)
            }
            Field::Real => self.refined_by(Operation::NearestInteger, Field::Integer).typed(of),
        }
    }

    fn as_surd(&self) -> Option<Self> {
        let is_real_number = self.of.is_real() && !self.of.is_series;
        is_real_number.then(|| as_quadratic(&self.expression)).flatten().map(Self::from)
    }

    /// A real value is passed as a function, which the operation calls at ever higher precision.
    fn refined_by(self, operation: Operation, field: Field) -> Self {
        if !self.of.is_real() {
            return self;
        }
        let value = Expression::Lambda(None, self.expression.into());
        Self::new(Expression::call(operation, [value]), Type::of(field))
    }

    /// With `Floor`, `Ceiling` or `Round`.
    pub fn rounded(self, rounding: Operation) -> Self {
        let of = Type::integer_from(self.of.least);
        if self.of.is_integer() {
            return self;
        }
        Self::call(rounding, [self.as_surd().unwrap_or_else(|| self.decided())], of)
    }

    /// For an integer and a positive modulus.
    pub fn has_remainder(self, modulus: Self, remainder: Self) -> Expression {
        (self.expression % modulus.expression).compared(Relation::Equal, remainder.expression)
    }

    /// The tests, after one that it is an integer if its type does not say so.
    pub fn is_integer_and(&self, tests: impl IntoIterator<Item = Expression>) -> Expression {
        let is_integer =
            (!self.of.is_integer()).then(|| Expression::IsInteger(self.expression.clone().into()));
        Expression::joined(Link::And, is_integer.into_iter().chain(tests))
    }
}

/// An integer, or a truth value.
impl From<Expression> for Code {
    fn from(expression: Expression) -> Self {
        Self::new(expression, Type::default())
    }
}

fn product_type(a: &Type, b: &Type, is_divisor: bool) -> Type {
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
    of
}

fn power_type(base: &Type, exponent: &Type) -> Type {
    let is_unit = base.starts_with(1) || base.starts_with(-1) && exponent.is_integer();
    let field = match exponent.is_integer() {
        true if exponent.is_at_least(0) || is_unit && !base.is_series => base.field,
        true => base.field.max(Field::Rational),
        false if base.is_series && is_unit => base.field.max(exponent.field),
        false => Field::Real,
    };
    let is_series = base.is_series || exponent.is_series;
    let small = exponent
        .constant()
        .and_then(Ratio::small)
        .filter(|small| small.unsigned_abs() <= LARGEST_FOLDED_POWER);
    let keeps_constant = base.starts_with(1) || base.starts_with(0) && exponent.is_at_least(1);
    let at_zero = match (&base.at_zero, small) {
        (Some(constant), Some(small)) if constant.bits() < 64 => constant.pow(&small.into()).ok(),
        _ if is_series && keeps_constant => base.at_zero.clone(),
        _ => None,
    };
    let is_square = small.is_some_and(|small| small % 2 == 0) && !base.is_real();
    let least = match base.least {
        Some(1..) if exponent.is_at_least(0) => Some(1),
        _ => (base.is_at_least(0) || is_square).then_some(0),
    };
    Type { field, is_series, least: least.filter(|_| !is_series), at_zero }
}
