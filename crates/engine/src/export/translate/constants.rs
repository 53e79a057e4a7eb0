//! The digits and the continued fraction of a constant.

use arith::error::Result;
use arith::math::digits::digits;
use arith::num::Int;
use arith::real::{Number, Precision};

use super::code::Code;
use super::surds::as_quadratic;
use super::translator::Translator;
use super::types::{Type, at_least};
use super::{position, unsupported};
use crate::export::program::{Block, Definition, Expression, Instruction, Operation, name, number};
use crate::statement::{Development, Expr};

/// A tame constant has no `LONGEST_RUN` equal digits in a row among its first `CHECKED_DIGITS`,
/// and loses at most `MOST_LOST_BITS` as it is computed.
const CHECKED_DIGITS: i64 = 200;
const LONGEST_RUN: usize = 16;
const MOST_LOST_BITS: u64 = 48;

/// The digit at place k of a tame constant is computed with 2*k digits, and at least this many more.
const GUARD_DIGITS: i128 = 40;

impl Translator<'_> {
    /// The offset is the number of digits before the point, and the first digit is a(offset).
    pub fn digits(&mut self, base: i64, constant: &Expr) -> Result<Definition> {
        let (offset, n) = (self.statement.offset, self.local("n"));
        let exponent = Code::variable(&n, at_least(offset)).plus(1 - 2 * i128::from(offset));
        let (scale, mut size) = (Code::integer(base).power(exponent), self.number(constant)?);
        let is_positive =
            self.interpret(|it| it.number(constant)?.sign()).is_ok_and(|it| it.is_gt());
        if !is_positive {
            let of = Type::of(size.of.field);
            size = Code::call(Operation::Abs, [size], of);
        }
        let scaled = match size.of.constant().filter(|_| !size.of.is_real()) {
            Some(value) => Code::integer(value.numerator().clone())
                .times(scale)
                .over(Code::integer(value.denominator().clone())),
            None => size.times(scale),
        };
        let is_guarded = scaled.of.is_real() && base <= 10 && self.is_tame(base, constant);
        let (mut instructions, mut floor) = (Vec::new(), scaled.clone().rounded(Operation::Floor));
        if is_guarded {
            let added = (GUARD_DIGITS - 2 * i128::from(offset) + 9).div_euclid(10) * 10;
            instructions.push(Instruction::Digits((number(2i64) * name(&n)).plus(added)));
            floor = Code::call(Operation::Floor, [scaled], at_least(0));
        }
        let body = Block::new(instructions, floor.expression % number(base));
        Ok(Definition::function(&self.names.term, &[&n], body))
    }

    /// Whether guard digits will do for it. They will not for `sqrt(10^120 + 1) - 10^60`, nor for a
    /// fraction in disguise.
    fn is_tame(&self, base: i64, constant: &Expr) -> bool {
        let (base, mut memory) = (Int::Small(base), self.memory());
        let precision = Precision((CHECKED_DIGITS as f64 * base.log2()) as u64 + MOST_LOST_BITS);
        memory.raise_precision(precision);
        let verdict = memory.run(self.statement, |interpreter| {
            // The interpreter keeps a surd exact, so it loses nothing where a program does.
            let reach = Number::small(1 << (MOST_LOST_BITS / 2));
            for part in constant.nodes().filter(|it| it.depth == 0 && it.uses.is_empty()) {
                let size = interpreter.number(part)?.abs()?;
                let is_moderate = size.compare(&reach)?.is_lt()
                    && (size.is(0) || size.times(&reach)?.compare(&Number::ONE)?.is_gt());
                if !is_moderate {
                    return Ok(false);
                }
            }
            let places = &Int::Small(CHECKED_DIGITS) - self.statement.offset;
            let scale = Number::Int(base.clone()).pow(&places)?;
            let first =
                digits(&interpreter.number(constant)?.abs()?.times(&scale)?.floor()?, &base);
            let has_run = first.chunk_by(Int::eq).any(|run| run.len() >= LONGEST_RUN);
            Ok(!has_run && interpreter.precision() == precision)
        });
        verdict.unwrap_or(false)
    }

    pub fn development(&mut self, development: Development, constant: &Expr) -> Result<Definition> {
        let (offset, n) = (self.statement.offset, self.local("n"));
        let (operation, first) = match development {
            Development::ContinuedFraction => (Operation::PartialQuotient, offset),
            Development::Numerators => (Operation::ConvergentNumerator, offset.max(0)),
            Development::Denominators => (Operation::ConvergentDenominator, offset.max(0)),
            Development::Engel | Development::Pierce | Development::Factorial => {
                return Err(unsupported("an Engel, Pierce or factorial expansion"));
            }
        };
        let (constant, place) = (self.number(constant)?.expression, position(&n, first));
        let term = match as_quadratic(&constant) {
            Some(surd) if operation == Operation::PartialQuotient => {
                Expression::call(Operation::QuadraticQuotient, [surd, place])
            }
            _ => Expression::call(operation, [Expression::Lambda(None, constant.into()), place]),
        };
        Ok(Definition::function(&self.names.term, &[&n], term))
    }
}
