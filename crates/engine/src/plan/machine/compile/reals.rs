//! The floor of a real number that is made of constants and integers by arithmetic and square roots.

use arith::context::Context;
use arith::num::{Int, Ratio};
use arith::real::Number;
use terms::sequence::Settings;

use super::Compiler;
use crate::eval::Memory;
use crate::plan::machine::IntExpr;
use crate::plan::machine::reals::{Enclosure, RealExpr};
use crate::statement::{Builtin, Elementary, Expr, Kind, Node, Operand};

/// A constant is taken to so many binary places.
const PLACES: i32 = 56;

/// A constant that takes more steps is left to the interpreter.
const MOST_STEPS: u64 = 1000;

const HIGHEST_POWER: i64 = 8;

impl Compiler<'_> {
    /// The floor of sign*expr + shift.
    pub(super) fn floor_of_real(&mut self, expr: &Expr, sign: i64, shift: f64) -> Option<IntExpr> {
        let value = self.real(expr)?;
        let value = if sign < 0 { RealExpr::Negated(Box::new(value)) } else { value };
        let shift = RealExpr::Constant(Enclosure::around(shift, shift)?);
        Some(IntExpr::RealFloor(Box::new(RealExpr::Add(Box::new([value, shift])))))
    }

    fn real(&mut self, expr: &Expr) -> Option<RealExpr> {
        self.reserving(0, |this| match &expr.node {
            _ if expr.uses.is_empty() => this.real_constant(expr).map(RealExpr::Constant),
            Node::Sum(terms) => this.real_chain(terms, RealExpr::Add, RealExpr::Negated),
            Node::Product(factors) => {
                this.real_chain(factors, RealExpr::Multiply, RealExpr::Inverse)
            }
            Node::Builtin(Builtin::Elementary(Elementary::Sqrt), inner) => {
                Some(RealExpr::Root(Box::new(this.real(inner.first()?)?)))
            }
            Node::Power(parts)
                if let Some(&Int::Small(times @ 1..=HIGHEST_POWER)) = parts[1].literal() =>
            {
                let factors = (0..times).map(|_| this.real(&parts[0]));
                factors.reduce(|a, b| Some(RealExpr::Multiply(Box::new([a?, b?]))))?
            }
            _ => this.integer(expr).map(RealExpr::Integer),
        })
    }

    fn real_chain(
        &mut self,
        operands: &[Operand],
        join: fn(Box<[RealExpr; 2]>) -> RealExpr,
        inverse: fn(Box<RealExpr>) -> RealExpr,
    ) -> Option<RealExpr> {
        let values = operands.iter().map(|operand| {
            let value = self.real(&operand.expr)?;
            Some(if operand.is_inverse { inverse(Box::new(value)) } else { value })
        });
        (operands.len() <= super::DEEPEST)
            .then(|| values.reduce(|a, b| Some(join(Box::new([a?, b?])))))??
    }

    fn real_constant(&self, expr: &Expr) -> Option<Enclosure> {
        // There it might be a term, which is only a candidate.
        if matches!(self.statement.kind, Kind::Greedy(_)) {
            return None;
        }
        let settings = Settings::of(Context::default().within_steps(MOST_STEPS));
        let scaled = Memory::new(self.statement, settings).run(self.statement, |interpreter| {
            // The half keeps a constant that happens to be an integer clear of the step in the floor.
            let scaled = interpreter.number(expr)?.times(&Number::small(1 << PLACES))?;
            scaled.plus(&Ratio::HALF.into())?.floor()
        });
        let (high, low) = scaled.ok()?.div_mod(&Int::Small(1 << PLACES));
        let (whole, part) =
            (high.small().filter(|it| it.unsigned_abs() < 1 << 52)? as f64, low.small()?);
        let unit = 1.0 / (1u64 << PLACES) as f64;
        let [below, above] = [((part - 1) as f64).next_down(), ((part + 1) as f64).next_up()];
        Enclosure::around(whole + below * unit, whole + above * unit)
    }
}
