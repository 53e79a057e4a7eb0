//! Triangles of one binomial coefficient or Stirling number times constants and their powers, such
//! as 2^k*C(n+k,k). Pascal's rule and its like make them additive, and a sum is quicker than a ratio.
//! The cells on the edges have no parents, and are left to the interpreter.

use std::cmp::Ordering;

use super::affine::slope;
use super::hypergeometric::factors_of;
use super::linear::{self, Case, Combination};
use super::machine::{Compiler, Test, Word};
use super::{Plan, Task};
use crate::statement::*;

/// A run that starts later is better off without the rows above it.
const LATEST_START: u64 = 10_000;

/// Stirling numbers have no ratio to fall back on.
const LATEST_STIRLING_START: u64 = 500_000;

/// Keeps the arithmetic on slopes far from an overflow.
const STEEPEST: u64 = 64;

/// In n and in k.
fn slopes(expr: &Expr) -> Option<[i64; 2]> {
    let small = |slot| slope(expr, slot).filter(|slope| slope.unsigned_abs() <= STEEPEST);
    Some([small(0)?, small(1)?])
}

pub(super) fn plan(task: Task<'_>, main: FunctionId) -> Option<Plan> {
    let function = &task.statement.functions[main];
    let (Kind::Triangle { .. }, Body::Rules(rules), ..=LATEST_STIRLING_START) =
        (&task.statement.kind, &function.body, task.start)
    else {
        return None;
    };
    let [rule] = &rules[..] else { return None };
    let ([value], [Pattern::Any(_), Pattern::Any(_)]) = (&rule.values[..], &rule.patterns[..])
    else {
        return None;
    };
    let mut compiler = Compiler::new(task.statement, None, 2);
    let (mut counting, mut powers) = (None, Vec::new());
    for Operand { is_inverse, expr } in factors_of(value) {
        match &expr.node {
            Node::Number(_) => {}
            Node::Power(parts)
                if !is_inverse
                    && let Word::Constant(base @ (..=-1 | 1..)) = compiler.word(&parts[0])? =>
            {
                powers.push((base, slopes(&parts[1])?));
            }
            Node::Builtin(Builtin::Counting(function), arguments)
                if !is_inverse
                    && counting.is_none()
                    && let [top, bottom] = &arguments[..] =>
            {
                let (top_word, bottom_word) = (compiler.word(top)?, compiler.word(bottom)?);
                let weight = match function {
                    Counting::Binomial if task.start <= LATEST_START => Word::ONE,
                    Counting::Stirling1 => Word::ONE.plus(top_word.clone(), true),
                    Counting::Stirling2 => bottom_word,
                    _ => return None,
                };
                counting = Some((top_word, weight, slopes(top)?, slopes(bottom)?));
            }
            _ => return None,
        }
    }
    // The cell has C(top, bottom), where top = a*n + b*k + ... and bottom = c*n + d*k + ....
    let (top, weight, [a, b], [c, d]) = counting?;
    let sign = Some(a * d - b * c).filter(|determinant| determinant.abs() == 1)?;
    // Its parents have top less by 1, and bottom less by 0 or by 1. The first has the weight.
    let parent = |less: i64, weight: Word| {
        let lags =
            Some([(d - b * less) * sign, (a * less - c) * sign]).filter(|&lags| lags > [0, 0])?;
        let coefficient = powers.iter().try_fold(1i64, |product, &(base, [per_n, per_k])| {
            product.checked_mul(
                base.checked_pow((per_n * lags[0] + per_k * lags[1]).try_into().ok()?)?,
            )
        });
        Some((lags, weight.times(Word::Constant(coefficient?))))
    };
    let value = Combination {
        taps: vec![parent(0, weight)?, parent(1, Word::ONE)?],
        constant: Word::ZERO,
        divisor: Word::ONE,
    };
    let has_parents = Test::Compare(Ordering::Greater, Box::new([top, Word::ZERO]));
    let applies = Test::All(vec![compiler.applies(rule)?.0, has_parents]);
    linear::of_cases(task, vec![Case { applies, solved: None, value: Some(value) }], None)
}
