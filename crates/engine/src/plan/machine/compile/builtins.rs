//! The built-in functions that have a form on words.

use super::{Compiler, DECIMAL};
use crate::plan::machine::algebra::{Fraction, pair};
use crate::plan::machine::factors::is_additive;
use crate::plan::machine::{Pair, SLOTS, Word};
use crate::statement::*;

impl Compiler<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Option<Word> {
        let (first, last) = (arguments.first()?, arguments.last()?);
        let mut chain = |join: &dyn Fn(Pair) -> Word| {
            arguments
                .iter()
                .map(|argument| self.word(argument))
                .reduce(|a, b| Some(join(pair(a?, b?))))?
        };
        Some(match builtin {
            Builtin::Rounding(Rounding::Min) => chain(&Word::Min)?,
            Builtin::Rounding(Rounding::Max) => chain(&Word::Max)?,
            Builtin::Integers(function @ (OfIntegers::Gcd | OfIntegers::Lcm)) => {
                chain(&|parts| Word::Integers(function, parts))?
            }
            Builtin::Rounding(Rounding::Floor) => self.floor(first)?,
            Builtin::Rounding(Rounding::Ceiling) => self.fraction(first)?.ceiling(),
            Builtin::Rounding(Rounding::Round) => self
                .fraction(first)?
                .plus(Fraction { top: Word::ONE, bottom: Word::Constant(2) }, false)?
                .rounded(Word::Floor),
            Builtin::Rounding(Rounding::Abs) => Word::Abs(Box::new(self.word(first)?)),
            Builtin::Counting(function @ (Counting::Binomial | Counting::Factorial)) => {
                Word::Counting(function, self.arguments(arguments, 0)?)
            }
            Builtin::Integers(OfIntegers::PrimePi | OfIntegers::Kronecker | OfIntegers::Concat) => {
                return None;
            }
            Builtin::Integers(OfIntegers::Prime) => {
                self.sieves = true;
                Word::Prime(Box::new(self.word(first)?))
            }
            Builtin::Integers(function) => {
                Word::Integers(function, self.arguments(arguments, DECIMAL)?)
            }
            Builtin::Factors(function) => {
                let index = if arguments.len() == 2 { self.word(first)? } else { Word::ONE };
                if self.is_in_sieve
                    || function == OfFactors::Gpf
                    || !matches!(index, Word::Constant(_))
                    || self.free == SLOTS
                {
                    return Some(Word::Factors(function, pair(index, self.word(last)?)));
                }
                let (slot, argument) = (self.free, self.word(last)?);
                self.sieved(argument, slot, is_additive(function), |_| {
                    Some(Word::Factors(function, pair(index, Word::Variable(slot))))
                })?
            }
            _ => return None,
        })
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
