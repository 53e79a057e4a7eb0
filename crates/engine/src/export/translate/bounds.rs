//! Ends for endless ranges.
//!
//! The interpreter proves for one size at a time where a variable stops mattering. A program needs
//! a formula for all sizes, so this takes the slowest-growing of a few that those proofs confirm at
//! every size of a sample.

use arith::algebra::Interval;
use arith::context::Context;
use arith::error::Result;
use arith::failure;
use arith::num::{Int, Ratio};
use terms::sequence::Settings;

use super::code::Code;
use super::series::precision_of;
use super::translator::{Frame, Translator};
use super::unsupported;
use crate::eval::{Interpreter, Memory, Outside};
use crate::export::program::{Expression, Operation, number};
use crate::statement::{Expr, Fold, Selection, Slots};

/// What one question to the interpreter may take: a few seconds.
const MOST_STEPS: u64 = 20_000_000;

/// The most that is added to a formula to make it hold at small sizes.
const MOST_ADDED: i64 = 24;

/// The sample has every size up to 20, and the last sizes of the first steps of a formula and of those
/// at these powers of 10.
const EXPONENTS: [i64; 9] = [60, 30, 15, 9, 6, 5, 4, 3, 2];

/// Orders of series stop at 2^60, so their sample stops at this power of 10.
const LARGEST_ORDER: i64 = 15;

/// The formulas that are tried after the logarithm: these multiples of each root up to this one.
const HIGHEST_ROOT: u32 = 12;
const MULTIPLES: [i64; 5] = [1, 2, 3, 5, 12];

#[derive(Clone, Copy, PartialEq)]
pub enum Growth {
    Logarithm,
    /// A multiple of a root; the first root is the size itself.
    Root {
        degree: u32,
        multiple: i64,
    },
}

pub struct Bound {
    pub growth: Growth,
    added: i64,
}

impl Bound {
    /// `is_past(size, from)` says whether nothing from `from` on matters.
    fn find(largest_exponent: i64, mut is_past: impl FnMut(&Int, &Int) -> bool) -> Option<Self> {
        let large = EXPONENTS.into_iter().filter(|&exponent| exponent <= largest_exponent);
        let large = large.filter_map(|exponent| Int::Small(10).pow(&exponent.into()).ok());
        let large = Vec::from_iter(large);
        let roots = (1..=HIGHEST_ROOT)
            .rev()
            .flat_map(|degree| MULTIPLES.map(|multiple| Growth::Root { degree, multiple }));
        [Growth::Logarithm].into_iter().chain(roots).find_map(|growth| {
            // A formula is weakest just before it steps up.
            let steps = large
                .iter()
                .map(|size| growth.step_of(size))
                .chain(growth.first_steps().rev().map(Int::Small));
            let sizes = steps
                .filter_map(|step| growth.last_size(&step))
                .chain((1..=20).rev().map(Int::Small));
            let added = Vec::from_iter(sizes).iter().try_fold(0, |added, size| {
                let mut holds = |added: i64| is_past(size, &(&growth.at(size) + (added + 1)));
                if holds(added) {
                    Some(added)
                } else {
                    holds(MOST_ADDED).then(|| {
                        (added..MOST_ADDED).find(|&more| holds(more)).unwrap_or(MOST_ADDED)
                    })
                }
            })?;
            Some(Self { growth, added })
        })
    }

    /// The last value that matters, for a size of at least 1.
    pub fn at(&self, size: Expression) -> Expression {
        let grown = match self.growth {
            Growth::Logarithm => Expression::call(Operation::IntegerLog, [size, number(2i64)]),
            Growth::Root { degree, multiple } => {
                let root = match degree {
                    1 => size,
                    2 => Expression::call(Operation::IntegerSquareRoot, [size]),
                    _ => {
                        Expression::call(Operation::IntegerRoot, [size, number(i64::from(degree))])
                    }
                };
                Code::integer(multiple).times(root.into()).expression
            }
        };
        grown.plus(self.added.into())
    }
}

impl Growth {
    fn at(self, size: &Int) -> Int {
        match self {
            Self::Logarithm => self.step_of(size),
            Self::Root { multiple, .. } => &self.step_of(size) * multiple,
        }
    }

    fn step_of(self, size: &Int) -> Int {
        match self {
            Self::Logarithm => (size.bits() - 1).into(),
            Self::Root { degree, .. } => size.root(degree),
        }
    }

    fn first_steps(self) -> std::ops::RangeInclusive<i64> {
        if self == Self::Logarithm { 1..=24 } else { 1..=8 }
    }

    fn last_size(self, step: &Int) -> Option<Int> {
        let next = match self {
            Self::Logarithm => Int::Small(2).pow(&(step + 1)),
            Self::Root { degree, .. } => (step + 1).pow(&i64::from(degree).into()),
        };
        Some(&next.ok()? + -1)
    }
}

impl Translator<'_> {
    pub fn memory(&self) -> Memory {
        Memory::new(self.statement, Settings::of(Context::default().within_steps(MOST_STEPS)))
    }

    pub fn interpret<T>(
        &self,
        task: impl FnMut(&mut Interpreter<'_>) -> failure::Result<T>,
    ) -> failure::Result<T> {
        self.memory().run(self.statement, task)
    }

    /// The last value of a variable of an endless sum or product that changes it, going up (`way`
    /// is 1) or down (-1). For a series, also the `O(x^m)` that stands for the rest.
    pub fn last_contribution(
        &self,
        fold: Fold,
        domain: &[Selection],
        depth: usize,
        body: &Expr,
        way: i64,
        outer: &Frame,
    ) -> Result<(Expression, Option<Expression>)> {
        let variable = outer.series.as_ref();
        let outer = outer.slots.iter().enumerate().take(domain[0].variable.slot);
        let used = outer.clone().filter(|(slot, _)| body.uses.meets(Slots::of(*slot)));
        let (series, numbers): (Vec<_>, Vec<_>) = used.partition(|(_, code)| code.of.is_series);
        let mut memory = self.memory();
        // The order of what is left out, for all the values up to `most` of the numbers outside.
        let mut order = |most: Option<&Int>, from: &Int| {
            let known = |(_, code): (usize, &Code)| match code.of.is_series {
                true => Outside::Series,
                false => Outside::Number {
                    bounds: Interval::between(
                        code.of.least.map(Ratio::whole),
                        most.cloned().map(Ratio::from),
                    ),
                    is_integer: code.of.is_integer(),
                },
            };
            let outside = Vec::from_iter(outer.clone().map(known));
            let idle = memory.run(self.statement, |it| {
                it.idle_order(&outside, fold, (domain, depth), body, &(from * way), way)
            });
            // A failure proves nothing, and with no proof the program is refused.
            idle.ok().flatten()
        };
        let refusal = || unsupported("an endless sum or product with no simple bound");
        let (end, rest) = match (&series[..], &numbers[..]) {
            ([(slot, x)], _) if x.of.starts_with(0) => {
                let bound = Bound::find(LARGEST_ORDER, |size, from| {
                    order(None, from).is_some_and(|order| Int::Small(order) >= *size)
                });
                let size = match variable {
                    Some(variable) if variable.slot == *slot => variable.precision.clone(),
                    _ => precision_of(x.expression.clone()),
                };
                (bound.ok_or_else(refusal)?.at(size.clone()), Some(Expression::BigO(size.into())))
            }
            ([], [(_, n)]) if n.of.is_integer() && n.of.is_at_least(0) => {
                let bound = Bound::find(LARGEST_ORDER, |size, from| {
                    n.of.is_at_least(size.clamped()) || order(Some(&(size - 1)), from).is_some()
                });
                (bound.ok_or_else(refusal)?.at(n.expression.clone().plus(1)), None)
            }
            _ => return Err(refusal()),
        };
        Ok((if way < 0 { -end } else { end }, rest))
    }

    /// How far a variable of a form goes before every value is past a size, or negative.
    pub fn form_bound(
        &self,
        domain: &[Selection],
        depth: usize,
        form: &Expr,
        way: i64,
    ) -> Result<Bound> {
        let mut memory = self.memory();
        let bound = Bound::find(i64::MAX, |size, from| {
            let values = memory
                .run(self.statement, |it| it.bounds_from(domain, depth, form, &(from * way), way));
            values.is_ok_and(|values| {
                values.is_negative()
                    || values.low().is_some_and(|low| *low > Ratio::from(size.clone()))
            })
        });
        bound.ok_or_else(|| unsupported("a form with no simple bound on its variables"))
    }
}
