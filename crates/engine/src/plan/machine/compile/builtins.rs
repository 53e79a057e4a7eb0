//! Calls of built-in functions, from the machine forms in their records.

use super::Compiler;
use super::lists::flat;
use super::surds::Surd;
use crate::library::machine::{AtPrimePowers, MachineFunction, Operation};
use crate::plan::machine::algebra::{Fraction, pair};
use crate::plan::machine::{IntExpr, Pair, SLOTS};
use crate::statement::{Builtin, Elementary, Expr, Node};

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
                self.folded(arguments, |parts| IntExpr::Narrow(function, parts))?
            }
            &MachineFunction::OfFactors(function) => {
                IntExpr::OfFactors(function, Box::new(self.integer(arguments.first()?)?))
            }
            &MachineFunction::OfList(function) => {
                let arguments = self.arguments(flat(arguments)?, record.wording().default(1))?;
                IntExpr::Releasing(Box::new(IntExpr::OfList(function, arguments)))
            }
            &MachineFunction::OfTwoLists(function) => {
                let lists = self.arguments(flat(arguments)?, None)?;
                IntExpr::Releasing(Box::new(IntExpr::OfTwoLists(function, lists)))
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
            Operation::Ceiling => {
                let negated = |it| Surd::of(Fraction::whole(IntExpr::ZERO)).plus(it, true);
                IntExpr::ZERO.plus(self.floor_of_surd(first, negated)?, true)
            }
            Operation::Round => {
                let half = Fraction { top: IntExpr::ONE, bottom: IntExpr::Constant(2) };
                match self.fraction(first) {
                    Some(fraction) => fraction.plus(half, false)?.rounded(IntExpr::Floor),
                    None => self.floor_of_surd(first, |it| it.plus(Surd::of(half), false))?,
                }
            }
            Operation::Abs => IntExpr::Abs(Box::new(self.integer(first)?)),
            Operation::Min => self.folded(arguments, IntExpr::Min)?,
            Operation::Max => self.folded(arguments, IntExpr::Max)?,
            Operation::PrimeCount => IntExpr::PrimeCount(Box::new(self.integer(first)?)),
            Operation::NthPrime => {
                self.sieves = true;
                IntExpr::Prime(Box::new(self.integer(first)?))
            }
        })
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
        if !can_sieve {
            return Some(at(n));
        }
        self.sieved(n, slot, is_additive, |_| Some(at(IntExpr::Variable(slot))))
    }

    pub(super) fn floor(&mut self, expr: &Expr) -> Option<IntExpr> {
        Some(match &expr.node {
            Node::Builtin(Builtin::Elementary(Elementary::Sqrt), inner) => {
                IntExpr::Root(Box::new(self.fraction(&inner[0])?.rounded(IntExpr::Floor)))
            }
            _ if let Some(fraction) = self.fraction(expr) => fraction.rounded(IntExpr::Floor),
            _ => self.floor_of_surd(expr, Some)?,
        })
    }
}
