//! Calls of built-in functions, from the machine forms in their records.

use arith::num::Int;

use super::Compiler;
use super::lists::{flat, releasing};
use super::surds::Surd;
use crate::library::machine::{AtPrimePowers, MachineFunction, Operation, Sought};
use crate::plan::machine::algebra::{Fraction, pair};
use crate::plan::machine::{IntExpr, Pair, SLOTS, SieveKind};
use crate::statement::{Builtin, Elementary, Expr, Node, OfIntegers};

impl Compiler<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Option<IntExpr> {
        let record = builtin.record();
        Some(match record.machine.as_ref()? {
            &MachineFunction::Inline(operation) => self.inline(operation, arguments)?,
            &MachineFunction::Narrow(function) => {
                IntExpr::Narrow(function, self.arguments(arguments, record.wording().default(1))?)
            }
            &MachineFunction::Wide(function) => {
                IntExpr::Wide(function, self.arguments(arguments, record.wording().default(1))?)
            }
            &MachineFunction::Folded(function) => {
                let is_gcd = builtin == Builtin::Integers(OfIntegers::Gcd);
                self.folded(arguments, |mut parts| {
                    match parts.each_ref().map(IntExpr::has_growing_power) {
                        [true, false] if is_gcd => IntExpr::Gcd(parts),
                        [false, true] if is_gcd => {
                            parts.reverse();
                            IntExpr::Gcd(parts)
                        }
                        _ => IntExpr::Narrow(function, parts),
                    }
                })?
            }
            &MachineFunction::OfFactors(function) => {
                IntExpr::OfFactors(function, Box::new(self.integer(arguments.first()?)?))
            }
            &MachineFunction::OfList(function) => {
                let arguments = self.arguments(flat(arguments)?, record.wording().default(1))?;
                releasing(IntExpr::OfList(function, arguments))
            }
            MachineFunction::Multiplicative(function) => {
                self.over_prime_powers(function, false, arguments)?
            }
            MachineFunction::Additive(function) => {
                self.over_prime_powers(function, true, arguments)?
            }
        })
    }

    fn inline(&mut self, operation: Operation, arguments: &[Expr]) -> Option<IntExpr> {
        let first = arguments.first()?;
        Some(match operation {
            Operation::Floor => self.floor(first)?,
            Operation::Ceiling if let Some(fraction) = self.fraction(first) => fraction.ceiling(),
            // The root of m - 1 is just below, if m is positive.
            Operation::Ceiling
                if let Node::Builtin(Builtin::Elementary(Elementary::Sqrt), inner) =
                    &first.node
                    && let Some(radicand) = self.fraction(&inner[0]) =>
            {
                let below = IntExpr::Root(Box::new(radicand.ceiling().plus(IntExpr::ONE, true)));
                below.plus(IntExpr::ONE, false)
            }
            Operation::Ceiling => {
                let negated = |it| Surd::of(Fraction::whole(IntExpr::ZERO)).plus(it, true);
                let floor = self.floor_of_surd(first, negated);
                IntExpr::ZERO.plus(floor.or_else(|| self.floor_of_real(first, -1, 0.0))?, true)
            }
            Operation::Round => {
                let half = Fraction { top: IntExpr::ONE, bottom: IntExpr::Constant(2) };
                match self.fraction(first) {
                    Some(fraction) => fraction.plus(half, false)?.rounded(IntExpr::Floor),
                    None => self
                        .floor_of_surd(first, |it| it.plus(Surd::of(half), false))
                        .or_else(|| self.floor_of_real(first, 1, 0.5))?,
                }
            }
            Operation::Abs => IntExpr::Abs(Box::new(self.integer(first)?)),
            Operation::Min => self.folded(arguments, IntExpr::Min)?,
            Operation::Max => self.folded(arguments, IntExpr::Max)?,
            Operation::PrimeCount => IntExpr::PrimeCount(Box::new(self.integer(first)?)),
            Operation::Contains => self.finding(Sought::Block, arguments)?,
            Operation::Avoids => IntExpr::ONE.plus(self.finding(Sought::Pattern, arguments)?, true),
            Operation::NthPrime => {
                self.sieves = true;
                IntExpr::Prime(Box::new(self.integer(first)?))
            }
        })
    }

    fn finding(&mut self, sought: Sought, arguments: &[Expr]) -> Option<IntExpr> {
        Some(releasing(IntExpr::Finds(sought, self.arguments(flat(arguments)?, None)?)))
    }

    pub(super) fn folded(
        &mut self,
        arguments: &[Expr],
        join: impl Fn(Pair) -> IntExpr,
    ) -> Option<IntExpr> {
        arguments
            .iter()
            .map(|argument| self.integer(argument))
            .reduce(|a, b| Some(join(pair(a?, b?))))?
    }

    fn over_prime_powers(
        &mut self,
        function: &'static AtPrimePowers,
        is_additive: bool,
        arguments: &[Expr],
    ) -> Option<IntExpr> {
        let (n, subscript) = arguments.split_last()?;
        let subscript = subscript.first().map_or(Some(IntExpr::ONE), |it| self.integer(it))?;
        let can_sieve =
            !self.is_in_sieve && matches!(subscript, IntExpr::Constant(_)) && self.free < SLOTS;
        let (slot, n) = (self.free, self.integer(n)?);
        let at =
            |n| IntExpr::OverPrimePowers { function, is_additive, arguments: pair(subscript, n) };
        if !can_sieve || n.is_high_product() {
            return Some(at(n));
        }
        let kind = if is_additive { SieveKind::Additive } else { SieveKind::Multiplicative };
        self.sieved(n, slot, kind, |_| Some(at(IntExpr::Variable(slot))))
    }

    pub(super) fn floor(&mut self, expr: &Expr) -> Option<IntExpr> {
        Some(match &expr.node {
            Node::Builtin(Builtin::Elementary(Elementary::Sqrt), inner)
                if let Some(radicand) = self.fraction(&inner[0]) =>
            {
                IntExpr::Root(Box::new(radicand.rounded(IntExpr::Floor)))
            }
            Node::Power(parts)
                if let Some(&Int::Small(exponent @ 1..)) = parts[1].literal()
                    && let Some(Fraction { top, bottom }) = self.fraction(&parts[0]) =>
            {
                let [top, bottom] = [top, bottom].map(|part| part.raised(exponent));
                Fraction { top, bottom }.rounded(IntExpr::Floor)
            }
            _ if let Some(fraction) = self.fraction(expr) => fraction.rounded(IntExpr::Floor),
            _ => self.floor_of_surd(expr, Some).or_else(|| self.floor_of_real(expr, 1, 0.0))?,
        })
    }
}
