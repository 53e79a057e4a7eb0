//! Power series, as polynomials that SymPy's `ring_series` cuts off at a given power.

use arith::error::Result;

use super::expressions::{Level, Printed, bracketed};
use super::operations::OPEN_SERIES;
use super::{Printer, unsupported};
use crate::export::program::{Callee, Expression, Factor, Mark, Operation, Sign, name, number};
use crate::notation::with_stack;

/// A polynomial is raised to at most this power without being cut off.
const LARGEST_PLAIN_POWER: i64 = 12;

/// `rs_pow` has no 0^0.
const POWER: &str = "def power(p, k, x, m): return rs_pow(p, k, x, m) if k else x**0";

impl Printer {
    pub fn is_series(&self, expression: &Expression) -> bool {
        let is_open = self.scope.ring.is_some() || !self.scope.series.is_empty();
        match expression {
            Expression::BigO(_) => true,
            Expression::Name(name) => self.scope.series.contains(name),
            Expression::Call(Callee::Operation(Operation::Coefficient), _) => false,
            Expression::Sum(terms) if !is_open => {
                matches!(terms.last(), Some((_, Expression::BigO(_))))
            }
            _ => {
                is_open
                    && with_stack(|| expression.children().into_iter().any(|it| self.is_series(it)))
            }
        }
    }

    /// Whether it is a polynomial of the ring for all values of its variables, and never a number.
    fn is_in_ring(&self, series: &Expression) -> bool {
        with_stack(|| match series {
            Expression::Cases(..) => false,
            Expression::Sum(terms) => {
                terms.iter().any(|(_, it)| self.is_in_ring(it) && !is_rest(it))
            }
            Expression::Product(factors) => factors.iter().any(|(_, it)| self.is_in_ring(it)),
            other => self.is_series(other),
        })
    }

    pub fn in_ring(&mut self, series: &Expression) -> Printed {
        match self.is_in_ring(series) {
            true => self.printed(series),
            false => Ok((Level::Atom, format!("R({})", self.text(series)?))),
        }
    }

    /// The variable and the power to cut at, as the last arguments of a function of series.
    pub fn cut(&self) -> Result<String> {
        let (x, m) = self.scope.ring.as_ref().ok_or_else(|| unsupported(OPEN_SERIES))?;
        Ok(format!("{x}, {m}"))
    }

    pub fn variable(&self) -> Result<String> {
        self.scope.ring.as_ref().map(|(x, _)| x.clone()).ok_or_else(|| unsupported(OPEN_SERIES))
    }

    fn applied(&mut self, function: &str, series: &Expression) -> Result<String> {
        Ok(format!("{function}({}, {})", self.in_ring(series)?.1, self.cut()?))
    }

    pub fn truncated(&mut self, series: &Expression) -> Result<String> {
        self.applied("rs_trunc", series)
    }

    pub fn inverse(&mut self, series: &Expression) -> Result<String> {
        self.applied("rs_series_inversion", series)
    }

    pub fn series(&mut self, series: &Expression) -> Printed {
        let atom = |text| Ok((Level::Atom, text));
        match series {
            Expression::BigO(_) => atom("R(0)".into()),
            Expression::Sum(terms) => {
                let known = Vec::from_iter(terms.iter().filter(|(_, it)| !is_rest(it)).cloned());
                match &known[..] {
                    [(Sign::Plus, only)] => self.in_ring(only),
                    _ => self.sum(&known),
                }
            }
            Expression::Power(pair) => self.power(&pair[0], &pair[1]),
            Expression::Fold(fold) if fold.is_sum => {
                atom(format!("sum(({}), R(0))", self.members(fold)?))
            }
            Expression::Fold(fold) => {
                self.need("def product(factors, x, m): return reduce(lambda p, q: rs_trunc(p*q, x, m), factors, x**0)");
                atom(format!("product(({}), {})", self.members(fold)?, self.cut()?))
            }
            Expression::Marked(Mark::Cancelling(power), quotient)
                if let Expression::Product(factors) = &**quotient =>
            {
                self.cancelled(factors, *power)
            }
            Expression::Marked(Mark::Fraction | Mark::Radicand, inner) => self.in_ring(inner),
            Expression::Name(_)
            | Expression::Product(_)
            | Expression::Cases(..)
            | Expression::Call(..) => self.plain(series),
            _ => Err(unsupported("this use of a series")),
        }
    }

    fn power(&mut self, base: &Expression, exponent: &Expression) -> Printed {
        let is_natural = !matches!(base, Expression::Marked(Mark::Fraction | Mark::Radicand, _));
        let (x, cut) = (self.variable()?, self.cut()?);
        let small = exponent.value_at(&[]);
        let is_polynomial = |it: &Expression| match it {
            Expression::Name(name) => *name == x,
            Expression::Power(pair) => pair[0].is_name(&x),
            _ => matches!(it, Expression::Number(_) | Expression::Sum(_) | Expression::Product(_)),
        };
        let is_short = small.is_some_and(|it| (1..=LARGEST_PLAIN_POWER).contains(&it))
            && base.nodes().all(is_polynomial);
        if is_natural && (base.is_name(&x) || is_short) {
            return Ok((
                Level::Power,
                format!("{}**{}", self.at(Level::Atom, base)?, self.at(Level::Atom, exponent)?),
            ));
        }
        let text = if self.is_series(exponent) {
            let log = self.applied("rs_log", base)?;
            format!("rs_exp({}*{log}, {cut})", self.at(Level::Product, exponent)?)
        } else {
            let may_be_zero = small.is_none_or(|it| it == 0) && is_natural;
            if may_be_zero {
                self.need(POWER);
            }
            let function = if may_be_zero { "power" } else { "rs_pow" };
            format!("{function}({}, {}, {cut})", self.in_ring(base)?.1, self.text(exponent)?)
        };
        Ok((Level::Atom, text))
    }

    /// A divisor has an inverse only once its first power is taken out of both sides.
    fn cancelled(&mut self, factors: &[(Factor, Expression)], power: i64) -> Printed {
        let x = name(&self.variable()?);
        let x =
            self.text(&if power == 1 { x } else { Expression::Power([x, number(power)].into()) })?;
        let mut side = |wanted: Factor| {
            let own = factors.iter().filter(|(role, it)| *role == wanted && !it.is_one());
            let product = own.map(|(_, it)| it.clone()).reduce(|product, next| product * next);
            self.in_ring(&product.unwrap_or(number(1i64))).map(|it| bracketed(Level::Atom, it))
        };
        let (dividend, divisor) = (side(Factor::Times)?, side(Factor::Over)?);
        if divisor
            == bracketed(
                Level::Atom,
                (if power == 1 { Level::Atom } else { Level::Power }, x.clone()),
            )
        {
            return Ok((Level::Atom, format!("{dividend}.exquo({x})")));
        }
        let inverse = format!("rs_series_inversion({divisor}.exquo({x}), {})", self.cut()?);
        Ok((Level::Product, format!("{dividend}.exquo({x})*{inverse}")))
    }
}

fn is_rest(term: &Expression) -> bool {
    matches!(term, Expression::BigO(_))
}
