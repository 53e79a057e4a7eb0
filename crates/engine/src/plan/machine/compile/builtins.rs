//! Calls of built-in functions, from the machine forms in their records.

use super::Compiler;
use crate::library::machine::{AtPrimePowers, MachineFunction, Operation};
use crate::plan::machine::algebra::{Fraction, pair};
use crate::plan::machine::{Pair, SLOTS, Word};
use crate::statement::{Builtin, Elementary, Expr, Node};

impl Compiler<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Option<Word> {
        let record = builtin.record();
        Some(match record.machine.as_ref()? {
            &MachineFunction::Inline(operation) => self.inline(operation, arguments)?,
            &MachineFunction::Narrow(function) => {
                Word::Narrow(function, self.arguments(arguments, record.wording().default(1))?)
            }
            &MachineFunction::Wide(function) => {
                Word::Wide(function, self.arguments(arguments, record.wording().default(1))?)
            }
            &MachineFunction::Folded(function) => {
                self.folded(arguments, |parts| Word::Narrow(function, parts))?
            }
            &MachineFunction::OfFactors(function) => {
                Word::OfFactors(function, Box::new(self.word(arguments.first()?)?))
            }
            MachineFunction::Multiplicative(function) => {
                self.over_prime_powers(function, false, arguments)?
            }
            MachineFunction::Additive(function) => {
                self.over_prime_powers(function, true, arguments)?
            }
        })
    }

    fn inline(&mut self, operation: Operation, arguments: &[Expr]) -> Option<Word> {
        let first = arguments.first()?;
        Some(match operation {
            Operation::Floor => self.floor(first)?,
            Operation::Ceiling => self.fraction(first)?.ceiling(),
            Operation::Round => {
                let half = Fraction { top: Word::ONE, bottom: Word::Constant(2) };
                self.fraction(first)?.plus(half, false)?.rounded(Word::Floor)
            }
            Operation::Abs => Word::Abs(Box::new(self.word(first)?)),
            Operation::Min => self.folded(arguments, Word::Min)?,
            Operation::Max => self.folded(arguments, Word::Max)?,
            Operation::NthPrime => {
                self.sieves = true;
                Word::Prime(Box::new(self.word(first)?))
            }
        })
    }

    fn folded(&mut self, arguments: &[Expr], join: impl Fn(Pair) -> Word) -> Option<Word> {
        arguments
            .iter()
            .map(|argument| self.word(argument))
            .reduce(|a, b| Some(join(pair(a?, b?))))?
    }

    fn over_prime_powers(
        &mut self,
        function: &'static AtPrimePowers,
        is_additive: bool,
        arguments: &[Expr],
    ) -> Option<Word> {
        let (n, subscript) = arguments.split_last()?;
        let subscript = subscript.first().map_or(Some(Word::ONE), |it| self.word(it))?;
        let can_sieve =
            !self.is_in_sieve && matches!(subscript, Word::Constant(_)) && self.free < SLOTS;
        let (slot, n) = (self.free, self.word(n)?);
        let at = |n| Word::OverPrimePowers { function, is_additive, arguments: pair(subscript, n) };
        if !can_sieve {
            return Some(at(n));
        }
        self.sieved(n, slot, is_additive, |_| Some(at(Word::Variable(slot))))
    }

    pub(super) fn floor(&mut self, expr: &Expr) -> Option<Word> {
        Some(match &expr.node {
            Node::Builtin(Builtin::Elementary(Elementary::Sqrt), inner) => {
                Word::Root(Box::new(self.fraction(&inner[0])?.rounded(Word::Floor)))
            }
            _ => self.fraction(expr)?.rounded(Word::Floor),
        })
    }
}
