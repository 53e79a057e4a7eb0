//! Hypergeometric terms: products of factorials, binomial coefficients, powers and short factors.
//! When the variable rises by 1, such a product changes by a ratio of machine integers.

use arith::failure::Result;
use arith::num::LIMB_BASE;
use arith::real::Number;

use super::machine::{Compiler, Fraction, Frame, IntExpr};
use crate::eval::Interpreter;
use crate::statement::{Builtin, Counting, Expr, Node, Operand, Slots};

/// A factorial whose argument grows faster than this is no cheaper by its ratio.
const STEEPEST_SLOPE: u64 = 64;

/// A ratio has a factor for each unit of an exponent.
const HIGHEST_EXPONENT: u64 = 64;

/// A binomial coefficient with a fixed k up to this is one short factor, not three factorials.
const LARGEST_SHORT_K: i64 = 8;

enum Part {
    /// With the slope of its argument.
    Factorial(IntExpr, i64),
    /// A number that is raised to the variable.
    Base(IntExpr),
    /// Any other factor that fits in an `i64`.
    Short(IntExpr),
}

#[derive(Default)]
pub struct Product {
    /// Each with its exponent, which is negative in a divisor.
    parts: Vec<(Part, i64)>,
    /// The values that the parts had at the last step; empty if the ratio does not hold there.
    last: Vec<i64>,
    /// The factors that the parts stand for.
    pub stepped: Vec<Operand>,
    /// The factors that are not hypergeometric.
    pub others: Vec<Operand>,
    /// Whether a factor that is taken to be short is likely to outgrow the machine integers.
    pub may_overflow: bool,
}

/// A ratio: the product of `up` over the product of `down`.
#[derive(Default)]
pub struct Step {
    pub up: Vec<i64>,
    pub down: Vec<i64>,
}

impl Step {
    #[inline]
    fn include(&mut self, factor: i64, exponent: i64) {
        let side = if exponent > 0 { &mut self.up } else { &mut self.down };
        for _ in 0..exponent.abs() {
            match side.last_mut() {
                // Decimal limbs are quickest with a factor that is no longer than they are.
                Some(last)
                    if let Some(product) = last.checked_mul(factor)
                        && product.unsigned_abs() < LIMB_BASE =>
                {
                    *last = product
                }
                _ => side.push(factor),
            }
        }
    }
}

impl Product {
    /// Sorts the factors by whether they are hypergeometric in the variable with this slot.
    pub fn of(factors: &[Operand], slot: usize, compiler: &mut Compiler<'_>) -> Self {
        let mut product = Self::default();
        for factor in factors {
            let (count, exponent) = (product.parts.len(), if factor.is_inverse { -1 } else { 1 });
            if product.include(&factor.expr, exponent, slot, compiler).is_some() {
                product.stepped.push(factor.clone());
            } else {
                product.parts.truncate(count);
                product.others.push(factor.clone());
            }
        }
        product
    }

    /// Whether it has a part that outgrows the machine integers.
    pub fn grows(&self) -> bool {
        self.parts.iter().any(|(part, _)| {
            matches!(part, Part::Factorial(_, slope) if *slope != 0)
                || matches!(part, Part::Base(base) if !matches!(base, IntExpr::Constant(-1..=1)))
        })
    }

    /// Adds the parts of `expr^exponent`. After `None`, some of them may have been added.
    fn include(
        &mut self,
        expr: &Expr,
        exponent: i64,
        slot: usize,
        compiler: &mut Compiler<'_>,
    ) -> Option<()> {
        let exponent =
            Some(exponent).filter(|exponent| exponent.unsigned_abs() <= HIGHEST_EXPONENT)?;
        // An argument, with its slope.
        let linear = |compiler: &mut Compiler<'_>, argument: &Expr| {
            Some((compiler.integer(argument)?, small_slope(argument, slot)?))
        };
        // Each has its argument and slope, and is a factor (1) or a divisor (-1).
        let mut factorials = |all: Vec<((IntExpr, i64), i64)>| {
            self.parts.extend(all.into_iter().map(|((argument, slope), sign)| {
                (Part::Factorial(argument, slope), sign * exponent)
            }))
        };
        match &expr.node {
            // A factor without the variable is in the first value, and cancels from every ratio.
            _ if !expr.uses.meets(Slots::of(slot)) => {}
            Node::Product(factors) => {
                return factors.iter().try_for_each(|factor| {
                    self.include(
                        &factor.expr,
                        if factor.is_inverse { -exponent } else { exponent },
                        slot,
                        compiler,
                    )
                });
            }
            Node::Power(parts) if let Some(times) = parts[1].literal() => {
                return self.include(
                    &parts[0],
                    exponent.checked_mul(times.small().filter(|&times| times != 0)?)?,
                    slot,
                    compiler,
                );
            }
            Node::Power(parts)
                if !parts[0].uses.meets(Slots::of(slot))
                    && let Some((_, slope)) = linear(compiler, &parts[1]) =>
            {
                let Fraction { top, bottom } = compiler.fraction(&parts[0])?;
                self.parts.extend([
                    (Part::Base(top), slope * exponent),
                    (Part::Base(bottom), -slope * exponent),
                ]);
            }
            Node::Builtin(Builtin::Counting(Counting::Factorial), arguments) => {
                factorials(vec![(linear(compiler, &arguments[0])?, 1)])
            }
            Node::Builtin(Builtin::Counting(Counting::Binomial), arguments) => {
                let (n, n_slope) = linear(compiler, &arguments[0])?;
                let (k, k_slope) = linear(compiler, &arguments[1])?;
                if matches!(k, IntExpr::Constant(..=LARGEST_SHORT_K)) {
                    self.parts.push((Part::Short(compiler.integer(expr)?), exponent));
                } else {
                    let rest = (n.clone().plus(k.clone(), true), n_slope - k_slope);
                    factorials(vec![((n, n_slope), 1), ((k, k_slope), -1), (rest, -1)]);
                }
            }
            Node::Builtin(Builtin::Counting(Counting::Catalan), arguments) => {
                let (n, slope) = linear(compiler, &arguments[0])?;
                factorials(vec![
                    ((n.clone().times(IntExpr::Constant(2)), 2 * slope), 1),
                    ((n.clone().plus(IntExpr::ONE, false), slope), -1),
                    ((n, slope), -1),
                ]);
            }
            _ => {
                let Fraction { top, bottom } = compiler.fraction(expr)?;
                self.may_overflow |= may_grow(expr);
                self.parts.push((Part::Short(top), exponent));
                self.parts
                    .extend((bottom != IntExpr::ONE).then_some((Part::Short(bottom), -exponent)));
            }
        }
        Some(())
    }

    /// After this, the next step starts afresh.
    pub fn restart(&mut self) {
        self.last.clear();
    }

    /// Finds the ratio of the value in this frame to that at the last call, when the variable was
    /// 1 less. Returns whether there is one: there is none at the first call, or across a zero, a
    /// pole or a negative argument.
    #[inline]
    pub fn step(&mut self, frame: &mut Frame, step: &mut Step) -> bool {
        let had_last = !self.last.is_empty();
        step.up.clear();
        step.down.clear();
        self.last.resize(self.parts.len(), 0);
        for ((part, exponent), last) in self.parts.iter().zip(&mut self.last) {
            let (Part::Factorial(small, _) | Part::Base(small) | Part::Short(small)) = part;
            let is_regular = |value: &i64| {
                if matches!(part, Part::Factorial(..)) { *value >= 0 } else { *value != 0 }
            };
            let value = match part {
                Part::Factorial(_, slope) if had_last => last.checked_add(*slope),
                _ => small.value::<i64>(frame),
            };
            let Some(value) = value.filter(is_regular) else {
                self.last.clear();
                return false;
            };
            match part {
                _ if !had_last => {}
                Part::Factorial(..) if value >= *last => {
                    (*last..value).for_each(|below| step.include(below + 1, *exponent))
                }
                Part::Factorial(..) => {
                    (value..*last).for_each(|below| step.include(below + 1, -exponent))
                }
                Part::Base(_) => step.include(value, *exponent),
                Part::Short(_) => {
                    step.include(value, *exponent);
                    step.include(*last, -exponent);
                }
            }
            *last = value;
        }
        had_last
    }
}

/// What the expression gains when the variable rises by 1, if that is a small, fixed integer.
pub fn small_slope(expr: &Expr, slot: usize) -> Option<i64> {
    expr.linear_in(slot)?.integer_slope().filter(|slope| slope.unsigned_abs() <= STEEPEST_SLOPE)
}

/// Whether it has a part that tends to outgrow the machine integers.
pub fn may_grow(expr: &Expr) -> bool {
    expr.nodes().any(|part| match &part.node {
        Node::Power(parts) => !parts[1].uses.is_empty(),
        node => matches!(node, Node::Builtin(Builtin::Counting(_), _) | Node::Fold(..)),
    })
}

/// An expression as a list of factors.
pub fn factors_of(expr: &Expr) -> Vec<Operand> {
    match &expr.node {
        Node::Product(factors) => factors.clone(),
        _ => vec![Operand { is_inverse: false, expr: expr.clone() }],
    }
}

/// The value of a product, from the interpreter.
pub fn value_of(factors: &[Operand], interpreter: &mut Interpreter<'_>) -> Result<Number> {
    factors.iter().try_fold(Number::ONE, |product, factor| {
        let value = interpreter.number(&factor.expr)?;
        if factor.is_inverse { product.over(&value) } else { product.times(&value) }
    })
}
