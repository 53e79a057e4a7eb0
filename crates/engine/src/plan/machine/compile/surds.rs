//! The floor of a + b*sqrt(c), from the integer square root of b^2*c.

use std::cmp::Ordering;

use arith::real::Number;

use super::Compiler;
use crate::plan::machine::algebra::{Fraction, pair};
use crate::plan::machine::{IntExpr, Test};
use crate::statement::{Body, Builtin, Callee, Elementary, Expr, Node, Rule};

/// `rational + factor*sqrt(c)`.
#[derive(Clone)]
pub(super) struct Surd {
    rational: Fraction,
    factor: Fraction,
}

/// Products copy their factors.
const MOST_SURD_NODES: usize = 200;

impl Surd {
    pub fn of(rational: Fraction) -> Self {
        Self { rational, factor: Fraction::whole(IntExpr::ZERO) }
    }

    fn is_rational(&self) -> bool {
        self.factor.top == IntExpr::ZERO
    }

    pub fn plus(self, other: Self, is_subtracted: bool) -> Option<Self> {
        let factor = if other.is_rational() {
            self.factor
        } else {
            self.factor.plus(other.factor, is_subtracted)?
        };
        Some(Self { rational: self.rational.plus(other.rational, is_subtracted)?, factor })
    }

    fn scaled(self, by: Fraction) -> Self {
        let factor = if self.is_rational() { self.factor } else { self.factor.times(by.clone()) };
        Self { rational: self.rational.times(by), factor }
    }

    fn times(self, other: Self, radicand: i64) -> Option<Self> {
        let product = match (self.is_rational(), other.is_rational()) {
            (true, _) => other.scaled(self.rational),
            (_, true) => self.scaled(other.rational),
            _ => {
                let radicand = Fraction::whole(IntExpr::Constant(radicand));
                let times_root = Self {
                    rational: self.factor.clone().times(radicand),
                    factor: self.rational.clone(),
                };
                self.scaled(other.rational).plus(times_root.scaled(other.factor), false)?
            }
        };
        Some(product).filter(|it| it.rational.top.size() + it.factor.top.size() < MOST_SURD_NODES)
    }

    /// By its conjugate.
    fn inverse(self, radicand: i64) -> Option<Self> {
        if self.is_rational() {
            return Some(Self::of(self.rational.inverse()));
        }
        let Self { rational, factor } = self;
        let square = |it: &Fraction| it.clone().times(it.clone());
        let surd_part = square(&factor).times(Fraction::whole(IntExpr::Constant(radicand)));
        let norm = square(&rational).plus(surd_part, true)?;
        let factor = Fraction::whole(IntExpr::ZERO).plus(factor, true)?;
        Some(Self { rational, factor }.scaled(norm.inverse()))
    }

    /// With a common denominator d > 0, it is floor((a + floor(b*sqrt(c)))/d).
    fn floor(self, radicand: i64) -> IntExpr {
        let Self { rational, factor } = self;
        let bottom = rational.bottom.clone().times(factor.bottom.clone());
        let is_negative =
            |it: &IntExpr| Box::new(Test::Compare(Ordering::Less, pair(it.clone(), IntExpr::ZERO)));
        let (sign, size) = match bottom {
            IntExpr::Constant(1..) => (IntExpr::ONE, bottom),
            _ => (
                IntExpr::If(is_negative(&bottom), pair(IntExpr::Constant(-1), IntExpr::ONE)),
                IntExpr::Abs(Box::new(bottom)),
            ),
        };
        let a = rational.top.times(factor.bottom).times(sign.clone());
        let b = factor.top.times(rational.bottom).times(sign);
        let root =
            IntExpr::Root(Box::new(b.clone().times(b.clone()).times(IntExpr::Constant(radicand))));
        // The root is irrational unless b is 0.
        let below_zero = IntExpr::Constant(-1).plus(root.clone(), true);
        let whole = IntExpr::If(is_negative(&b), pair(below_zero, root));
        Fraction { top: a.plus(whole, false), bottom: size }.rounded(IntExpr::Floor)
    }
}

impl<'a> Compiler<'a> {
    /// The floor of what `change` makes of the expression, if that has one square root of an integer.
    pub(super) fn floor_of_surd(
        &mut self,
        expr: &Expr,
        change: impl FnOnce(Surd) -> Option<Surd>,
    ) -> Option<IntExpr> {
        let (before, mut radicand) = (self.nodes, None);
        let surd = change(self.surd(expr, &mut radicand)?)?;
        self.count_copies(before, 8);
        Some(surd.floor(radicand?))
    }

    fn surd(&mut self, expr: &Expr, radicand: &mut Option<i64>) -> Option<Surd> {
        let whole = |value| Surd::of(Fraction::whole(value));
        self.reserving(0, |this| match &expr.node {
            Node::Sum(terms) => terms.iter().try_fold(whole(IntExpr::ZERO), |sum, term| {
                sum.plus(this.surd(&term.expr, radicand)?, term.is_inverse)
            }),
            Node::Product(factors) => {
                factors.iter().try_fold(whole(IntExpr::ONE), |product, factor| {
                    let (value, radicand) =
                        (this.surd(&factor.expr, radicand)?, radicand.unwrap_or(0));
                    product.times(
                        if factor.is_inverse { value.inverse(radicand)? } else { value },
                        radicand,
                    )
                })
            }
            _ if let Some(own) = radicand_of(expr) => {
                let root = Surd { factor: Fraction::whole(IntExpr::ONE), ..whole(IntExpr::ZERO) };
                (*radicand.get_or_insert(own) == own).then_some(root)
            }
            Node::Power(parts)
                if parts[0].uses.is_empty() && parts[1].literal().is_some_and(|it| it.is(2)) =>
            {
                let base = this.surd(&parts[0], radicand)?;
                base.clone().times(base, radicand.unwrap_or(0))
            }
            _ if let Some(value) = this.named_constant(expr) => this.surd(value, radicand),
            _ => this.fraction(expr).map(Surd::of),
        })
    }

    /// The value of a helper with no arguments, such as the golden ratio.
    fn named_constant(&self, expr: &Expr) -> Option<&'a Expr> {
        let Node::Call(Callee::Function(id), _) = &expr.node else { return None };
        let Body::Rules(rules) = &self.statement.functions[*id].body else { return None };
        let [Rule { patterns, guard: None, values }] = &rules[..] else { return None };
        let ([], [value]) = (&patterns[..], &values[..]) else { return None };
        Some(value)
    }
}

/// The c of `sqrt(c)` or `c^(1/2)`, if that is a positive integer and no square.
fn radicand_of(expr: &Expr) -> Option<i64> {
    let is_half = |it: &Expr| match &it.node {
        Node::Number(number) => number.times(&Number::small(2)).is_ok_and(|it| it.is(1)),
        Node::Product(factors) => matches!(&factors[..], [one, two]
            if one.expr.literal().is_some_and(|it| it.is(1)) && two.is_inverse && two.expr.literal().is_some_and(|it| it.is(2))),
        _ => false,
    };
    let radicand = match &expr.node {
        Node::Builtin(Builtin::Elementary(Elementary::Sqrt), inner) => inner.first()?,
        Node::Power(parts) if is_half(&parts[1]) => &parts[0],
        _ => return None,
    };
    radicand.literal()?.small().filter(|&it| it > 0 && it.isqrt().pow(2) != it)
}

#[cfg(test)]
mod tests {
    use crate::plan::testing::assert_gives_all;

    const METHOD: &str = "machine";

    #[test]
    fn the_floor_of_a_surd_is_exact_for_every_sign() {
        for text in [
            "floor(n*sqrt(2))",
            "floor((n - 20)*sqrt(3) + n/7)",
            "floor((n - 1/2)*(2 + 2^(1/2)) + 1/2)",
            "floor(n*phi^2) - floor(n/phi)",
            "floor(n/(1 - sqrt(7)))",
            "floor((n + sqrt(5))/(2*n - 21))",
            "floor(n*r) where r = (3 + sqrt(13))/2",
            "ceiling((9 - n)*sqrt(6)/5)",
            "round((n - 30)*sqrt(11))",
        ] {
            assert_gives_all(&format!("a(n) = {text}"), METHOD, 0..60);
        }
    }
}
