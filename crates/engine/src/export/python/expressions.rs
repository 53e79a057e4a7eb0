//! Expressions in Python, with brackets only where its precedence needs them.

use arith::error::Result;
use arith::num::Int;

use super::operations::spelling;
use super::{Printer, unsupported};
use crate::export::program::{
    Callee, Expression, Factor, Fold, Generator, Link, Mark, Operation, Order, Sign, number,
};
use crate::notation::with_stack;

/// How tightly an expression binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Also a lambda.
    Conditional,
    /// `and` and `or`, which are bracketed whenever they meet.
    Logic,
    Not,
    Comparison,
    Sum,
    Product,
    Power,
    Atom,
}

pub type Printed = Result<(Level, String)>;

pub fn bracketed(least: Level, (level, text): (Level, String)) -> String {
    if level >= least { text } else { format!("({text})") }
}

/// Whether its value is surely SymPy's, so that `/` and `**` on it are exact.
fn is_symbolic(value: &Expression) -> bool {
    with_stack(|| match value {
        Expression::Constant(_) | Expression::Marked(Mark::Fraction | Mark::Radicand, _) => true,
        Expression::Number(value) => value.integer().is_none(),
        Expression::Call(callee, _) => {
            spelling(callee).is_some_and(super::imports::is_real_function)
        }
        Expression::Product(factors) => {
            factors.iter().any(|(role, factor)| *role == Factor::Over || is_symbolic(factor))
        }
        Expression::Sum(terms) => terms.iter().any(|(_, term)| is_symbolic(term)),
        Expression::Power(pair) => is_symbolic(&pair[0]),
        _ => false,
    })
}

/// Whether it has a fraction or a real number in it, other than within an integer.
fn may_be_symbolic(value: &Expression) -> bool {
    match value {
        Expression::Marked(Mark::Whole, _) => false,
        Expression::Call(Callee::Operation(Operation::Floor | Operation::Ceiling), _) => false,
        Expression::Call(Callee::Operation(Operation::Coefficient), _) => true,
        Expression::Call(Callee::Defined(_), _) => false,
        Expression::Call(callee, _)
            if spelling(callee).is_some_and(|it| it.starts_with("int(")) =>
        {
            false
        }
        _ => is_symbolic(value) || with_stack(|| value.children().into_iter().any(may_be_symbolic)),
    }
}

impl Printer {
    pub fn text(&mut self, expression: &Expression) -> Result<String> {
        self.at(Level::Conditional, expression)
    }

    /// In brackets, unless it binds at least this tightly.
    pub fn at(&mut self, least: Level, expression: &Expression) -> Result<String> {
        Ok(bracketed(least, self.printed(expression)?))
    }

    pub fn listed(&mut self, all: &[Expression]) -> Result<String> {
        self.joined(all, Level::Conditional, ", ")
    }

    fn joined(&mut self, all: &[Expression], least: Level, between: &str) -> Result<String> {
        Ok(all.iter().map(|it| self.at(least, it)).collect::<Result<Vec<_>>>()?.join(between))
    }

    /// The integer plus a step.
    pub fn moved(&mut self, integer: &Expression, step: i64) -> Result<String> {
        match integer.value_at(&[]).filter(|_| matches!(integer, Expression::Number(_))) {
            Some(value) => self.text(&number(&Int::Small(value) + step)),
            None => self.text(&integer.clone().plus(step.into())),
        }
    }

    pub fn printed(&mut self, expression: &Expression) -> Printed {
        with_stack(|| match self.is_series(expression) {
            true => self.series(expression),
            false => self.plain(expression),
        })
    }

    pub fn plain(&mut self, expression: &Expression) -> Printed {
        let atom = |text| Ok((Level::Atom, text));
        match expression {
            Expression::Number(value) if value.integer().is_none() => {
                atom(format!("Rational({}, {})", value.numerator(), value.denominator()))
            }
            Expression::Number(value) if value.sign().is_lt() => {
                Ok((Level::Sum, value.to_string()))
            }
            Expression::Number(value) => atom(value.to_string()),
            Expression::Name(name) => atom(name.clone()),
            Expression::Constant(constant) => atom(constant.python.into()),
            Expression::Infinity => atom("inf".into()),
            Expression::Fail(message) => {
                self.need("def fail(message): raise ValueError(message)");
                atom(format!("fail(\"{message}\")"))
            }

            Expression::Sum(terms) => self.sum(terms),
            Expression::Product(factors) => self.product(factors),
            Expression::Power(pair) => {
                let (base, exponent) =
                    (self.at(Level::Atom, &pair[0])?, self.at(Level::Atom, &pair[1])?);
                Ok((Level::Power, format!("{base}**{exponent}")))
            }
            Expression::Factorial(n) => atom(format!("factorial({})", self.text(n)?)),
            Expression::Extreme(toward, all) => atom(format!(
                "{}({})",
                if toward.is_lt() { "min" } else { "max" },
                self.listed(all)?
            )),
            Expression::Fold(fold) => atom(format!(
                "{}({})",
                if fold.is_sum { "sum" } else { "prod" },
                self.members(fold)?
            )),
            Expression::Marked(mark, inner) => self.marked(*mark, inner),
            Expression::Call(callee, arguments) => self.call(callee, arguments),
            Expression::Lambda(None, value) => self.printed(value),
            Expression::Lambda(Some(variable), value) => {
                Ok((Level::Conditional, format!("lambda {variable}: {}", self.text(value)?)))
            }

            Expression::Compare(relation, sides) => Ok((
                Level::Comparison,
                self.joined(&**sides, Level::Sum, &format!(" {} ", relation.symbol()))?,
            )),
            Expression::IsInteger(value) => {
                Ok((Level::Comparison, format!("{} % 1 == 0", self.at(Level::Product, value)?)))
            }
            Expression::Not(claim) => {
                Ok((Level::Not, format!("not {}", self.at(Level::Not, claim)?)))
            }
            Expression::Logic(link, claims) => {
                let link = if *link == Link::And { " and " } else { " or " };
                Ok((Level::Logic, self.joined(claims, Level::Not, link)?))
            }
            Expression::Cases(cases, otherwise) => {
                let mut text = String::new();
                for [test, value] in cases {
                    let (value, test) =
                        (self.at(Level::Logic, value)?, self.at(Level::Logic, test)?);
                    text += &format!("{value} if {test} else ");
                }
                let last = otherwise.as_deref().unwrap_or(&Expression::Fail("no rule applies"));
                Ok((Level::Conditional, text + &self.text(last)?))
            }
            Expression::OrIfUndefined(_) => Err(unsupported("a form that is undefined in places")),

            Expression::List(members) => atom(format!("[{}]", self.listed(members)?)),
            Expression::Range(_) => {
                atom(format!("list({})", self.iterated(expression, Order::AsListed)?))
            }
            Expression::Comprehension(value, loops) => {
                let mut text = self.text(value)?;
                for Generator { variable, values, test } in loops {
                    text += &self.generator(variable, values, test.as_ref())?;
                }
                atom(format!("[{text}]"))
            }
            Expression::Tabulated { variable, length, value } => {
                let places = Expression::range(number(1i64), (**length).clone());
                atom(format!("[{}{}]", self.text(value)?, self.generator(variable, &places, None)?))
            }
            Expression::Length(list) => atom(format!("len({})", self.text(list)?)),
            Expression::Element(pair) => {
                let is_last = matches!(&pair[1], Expression::Length(list) if **list == pair[0]);
                let place = if is_last { "-1".into() } else { self.moved(&pair[1], -1)? };
                atom(format!("{}[{place}]", self.at(Level::Atom, &pair[0])?))
            }
            Expression::Prefix(pair) => {
                atom(format!("{}[:{}]", self.at(Level::Atom, &pair[0])?, self.text(&pair[1])?))
            }
            Expression::SortedDescending(list) => {
                atom(format!("sorted({}, reverse=True)", self.text(list)?))
            }

            Expression::Indeterminate | Expression::BigO(_) | Expression::Derivative(..) => {
                Err(unsupported(super::operations::OPEN_SERIES))
            }
        }
    }

    pub fn sum(&mut self, terms: &[(Sign, Expression)]) -> Printed {
        let mut text = String::new();
        for (sign, term) in terms {
            let term = self.printed(term)?;
            let (least, symbol) = match (text.is_empty(), sign) {
                (true, Sign::Plus) => (Level::Sum, ""),
                // Python reads -n//2 as (-n)//2.
                (true, Sign::Minus) if term.1.contains("//") || term.1.contains('%') => {
                    (Level::Power, "-")
                }
                (true, Sign::Minus) => (Level::Product, "-"),
                (false, Sign::Plus) => (Level::Product, " + "),
                (false, Sign::Minus) => (Level::Product, " - "),
            };
            text = text + symbol + &bracketed(least, term);
        }
        Ok((Level::Sum, text))
    }

    /// A divisor is made SymPy's, unless one side of the `/` already is.
    pub fn product(&mut self, factors: &[(Factor, Expression)]) -> Printed {
        let (mut text, mut is_exact) = (String::new(), false);
        for (role, factor) in factors {
            is_exact |= is_symbolic(factor) && !self.is_series(factor);
            let next = match role {
                _ if text.is_empty() => self.at(Level::Product, factor)?,
                Factor::Times => format!("*{}", self.at(Level::Power, factor)?),
                Factor::Remainder => format!(" % {}", self.at(Level::Power, factor)?),
                Factor::Over if self.is_series(factor) => format!("*{}", self.inverse(factor)?),
                Factor::Over if is_exact => format!("/{}", self.at(Level::Power, factor)?),
                Factor::Over => format!("/S({})", self.text(factor)?),
            };
            is_exact |= *role == Factor::Over && !self.is_series(factor);
            text += &next;
        }
        Ok((Level::Product, text))
    }

    /// The floor of a quotient of integers, with `//`.
    pub fn floor_division(&mut self, value: &Expression) -> Result<Option<(Level, String)>> {
        let Expression::Product(factors) = value else { return Ok(None) };
        if has_remainder(factors) || factors.iter().any(|(_, factor)| may_be_symbolic(factor)) {
            return Ok(None);
        }
        let mut side = |wanted: Factor, least: Level| {
            let own = factors.iter().filter(|(role, it)| *role == wanted && !it.is_one());
            let product = own.map(|(_, it)| it.clone()).reduce(|product, next| product * next);
            self.at(least, &product.unwrap_or(number(1i64)))
        };
        let (dividend, divisor) =
            (side(Factor::Times, Level::Product)?, side(Factor::Over, Level::Power)?);
        Ok((divisor != "1").then(|| (Level::Product, format!("{dividend}//{divisor}"))))
    }

    fn marked(&mut self, mark: Mark, inner: &Expression) -> Printed {
        match mark {
            Mark::Whole if let Some(quotient) = self.floor_division(inner)? => Ok(quotient),
            Mark::Whole => Ok((Level::Atom, format!("int({})", self.text(inner)?))),
            Mark::Fraction | Mark::Radicand if !is_symbolic(inner) => {
                Ok((Level::Atom, format!("S({})", self.text(inner)?)))
            }
            Mark::Parity => {
                Ok((Level::Product, format!("{} % 2", self.at(Level::Product, inner)?)))
            }
            Mark::Fraction | Mark::Radicand | Mark::Cancelling(_) => self.printed(inner),
        }
    }

    /// What a sum or a product is of, as a generator with no brackets.
    pub fn members(
        &mut self,
        Fold { is_sum, variable, values, body, .. }: &Fold,
    ) -> Result<String> {
        let (value, test) = match body {
            Expression::Cases(cases, Some(last))
                if let [[test, value]] = &cases[..]
                    && **last == number(i64::from(!is_sum)) =>
            {
                (value, Some(test))
            }
            _ => (body, None),
        };
        Ok(self.text(value)? + &self.generator(variable, values, test)?)
    }

    fn generator(
        &mut self,
        variable: &str,
        values: &Expression,
        test: Option<&Expression>,
    ) -> Result<String> {
        let values = match values {
            Expression::Range(_) => self.iterated(values, Order::AsListed)?,
            list => self.at(Level::Logic, list)?,
        };
        let test = test.map(|test| self.at(Level::Logic, test)).transpose()?;
        Ok(format!(
            " for {variable} in {values}{}",
            test.map_or_else(String::new, |it| format!(" if {it}"))
        ))
    }
}

fn has_remainder(factors: &[(Factor, Expression)]) -> bool {
    factors.iter().any(|(role, _)| *role == Factor::Remainder)
}
