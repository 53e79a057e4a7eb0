//! Rust's operators build expressions.

use std::ops::{Add, Div, Mul, Neg, Not, Rem, Sub};

use super::{Expression, Factor, Sign};

impl Expression {
    fn with_term(self, sign: Sign, term: Self) -> Self {
        let mut terms = if let Self::Sum(terms) = self { terms } else { vec![(Sign::Plus, self)] };
        terms.push((sign, term));
        Self::Sum(terms)
    }

    fn with_factor(self, role: Factor, factor: Self) -> Self {
        let mut factors =
            if let Self::Product(factors) = self { factors } else { vec![(Factor::Times, self)] };
        factors.push((role, factor));
        Self::Product(factors)
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident => $with:ident($role:expr),)*) => {$(
        impl $operator for Expression {
            type Output = Self;

            fn $method(self, right: Self) -> Self {
                self.$with($role, right)
            }
        }
    )*};
}

operators! {
    Add::add => with_term(Sign::Plus),
    Sub::sub => with_term(Sign::Minus),
    Mul::mul => with_factor(Factor::Times),
    Div::div => with_factor(Factor::Over),
    Rem::rem => with_factor(Factor::Remainder),
}

impl Neg for Expression {
    type Output = Self;

    fn neg(self) -> Self {
        Self::Sum(vec![(Sign::Minus, self)])
    }
}

impl Not for Expression {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(self.into())
    }
}
