//! Adds up one product over the rows.

use std::cmp::Ordering;

use arith::failure::Result;
use arith::math::{Atom, Step};
use arith::num::{Accumulator, Budget, Int, ToIndex};
use arith::real::Number;
use rustc_hash::FxHashMap;

use super::layout::{AtomKind, Layout};
use super::rows::{Obstacle, Rows};
use super::strand::{Source, Strand};
use crate::eval::{Folding, Interpreter, Value, room_to_keep};
use crate::plan::machine::Frame;
use crate::plan::shortcuts::Outcome;
use crate::plan::shortcuts::parts::{Factor, factors, may_keep_values, product};
use crate::statement::Statement;

#[derive(Default)]
pub struct Summand {
    layout: Layout,
    /// The places of the factors that have outgrown the machine integers.
    too_long: Vec<usize>,
    frame: Frame,
    rows: Rows,
    step: Step,
    kept: Kept,
}

/// The product of the interpreted factors that have only the index, at each value of that.
#[derive(Default)]
struct Kept {
    values: FxHashMap<i64, Number>,
    bytes: usize,
}

/// A sum whose terms leave out the first strand, if `unit` has its atoms. By Horner's rule, it is
/// scaled as those shrink.
#[derive(Default)]
struct Sum<'a> {
    unit: &'a [Atom],
    scaled: Accumulator,
    /// The terms that are not in `scaled`.
    settled: Option<Int>,
}

impl Summand {
    pub fn of(statement: &Statement, folding: Folding<'_>) -> Option<Self> {
        let layout = Layout::of(statement, folding, &factors(folding.body), &[])?;
        Some(Self { layout, ..Self::default() })
    }

    pub fn is_quotient_of_factorials(&self) -> bool {
        let Layout { shorts, atoms, strands, kept, others, .. } = &self.layout;
        let has_divisor = shorts.iter().any(|short| short.exponent < 0)
            || atoms.iter().any(|atom| atom.kind == AtomKind::Factorial && atom.exponent < 0);
        has_divisor
            && strands.iter().all(|strand| strand.source == Source::LastTerm)
            && kept.len() + others.len() == 0
    }

    pub fn reuses_earlier_sums(&self) -> bool {
        let mut atoms = self.layout.atoms.iter();
        atoms.any(|atom| atom.kind == AtomKind::Power)
    }

    pub fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome> {
        let factors = factors(of.body);
        self.frame.budget.clone_from(interpreter.budget());
        if of.fill(&mut self.frame, interpreter).is_none() {
            return Ok(Outcome::NotNow);
        }
        match self.rows.fill(&self.layout, &mut self.frame, of.first_slot()) {
            Ok(()) if self.rows.coefficients.is_empty() => {
                Ok(Outcome::Quotient(Number::ZERO, Int::ONE))
            }
            Ok(()) => Ok(self.add_up(interpreter, of, &factors)?.unwrap_or(Outcome::Never)),
            Err(Obstacle::Loops) => Ok(Outcome::Never),
            Err(Obstacle::Factor(place)) => {
                let too_long = [&self.too_long[..], &[place]].concat();
                let Some(layout) = Layout::of(interpreter.statement, of, &factors, &too_long)
                else {
                    return Ok(Outcome::Never);
                };
                *self = Self { layout, too_long, ..Self::default() };
                self.total(interpreter, of)
            }
        }
    }

    /// `None` if a factor is no fraction.
    fn add_up(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        of: Folding<'_>,
        factors: &[Factor<'_>],
    ) -> Result<Option<Outcome>> {
        let Self { layout, frame, rows, step, kept, .. } = self;
        let denominator = rows.clear_denominators(layout, frame)?;
        let (budget, one) = (&frame.budget, Accumulator::from(&Int::ONE));
        let (count, width, depth) = (rows.coefficients.len(), layout.atoms.len(), of.domain.len());
        let growth = growth_of_first_strand(layout, rows);
        let (carried, strands) = layout.strands.split_at_mut(growth.is_some().into());
        let carried = carried.first().map_or(&[][..], |strand| &strand.exponents);
        let n = of.outer_slots().next().map_or(0, |slot| frame.variables[slot]);
        let is_interpreted = layout.kept.len() + layout.others.len() > 0;
        // The terms with a fraction from the interpreter, and those that it computes whole.
        let (mut sum, mut fractions, mut irregular) = (Sum::default(), Number::ZERO, Number::ZERO);
        for round in 0..count {
            budget.check()?;
            let row = if growth == Some(Ordering::Greater) { count - 1 - round } else { round };
            let indices = &rows.indices[row * depth..][..depth];
            if is_interpreted || rows.coefficients[row].is_none() {
                for (slot, &index) in (of.first_slot()..).zip(indices) {
                    interpreter.set(slot, Value::small(index));
                }
            }
            let Some(mut coefficient) = rows.coefficients[row].take() else {
                let varying = factors.iter().filter(|factor| of.has_own_variable(factor.expr));
                let Some(term) = product(interpreter, varying.copied())? else { return Ok(None) };
                irregular = irregular.plus(&term)?;
                continue;
            };
            let (unit, mut atoms) = rows.atoms[row * width..][..width].split_at(carried.len());
            let mut fraction = None;
            if is_interpreted {
                let known = kept.product(interpreter, at(&layout.kept, factors), indices)?;
                let others = product(interpreter, at(&layout.others, factors))?;
                let Some((known, others)) = known.zip(others) else { return Ok(None) };
                for part in [known, others] {
                    match part {
                        Number::Int(part) => coefficient = times(coefficient, part)?,
                        part => {
                            fraction = Some(part.times(fraction.as_ref().unwrap_or(&Number::ONE))?)
                        }
                    }
                }
            }
            if coefficient.is(0) {
                continue;
            }
            let index = indices.iter().fold(0i64, |key, &it| key.rotate_left(21) ^ it);
            let mut long = None;
            for strand in strands.iter_mut() {
                let own;
                (own, atoms) = atoms.split_at(strand.exponents.len());
                if let ([atom], [1]) = (own, &strand.exponents[..])
                    && let Some(small) = atom.small()
                {
                    coefficient = times(coefficient, small.into())?;
                } else if let Some(other) =
                    long.replace(strand.value(own, [index, n], step, budget)?)
                {
                    coefficient = times(coefficient, other.into())?;
                }
            }
            if let Some(fraction) = fraction {
                let whole = coefficient.times(&long.unwrap_or(&one).into())?;
                let whole = whole.times(&Strand::afresh(carried, unit, budget)?)?;
                fractions = fractions.plus(&fraction.times(&whole.into())?)?;
            } else {
                sum.move_to(unit, carried, step, budget)?;
                sum.scaled.add_multiple(long.unwrap_or(&one), &coefficient)?;
            }
        }
        let Some(fixed) = product(interpreter, at(&layout.fixed, factors))? else {
            return Ok(None);
        };
        let regular = fractions.plus(&sum.settle(carried, budget)?.into())?;
        let total = regular.plus(&irregular.times(&denominator.clone().into())?)?;
        Ok(Some(Outcome::Quotient(total.times(&fixed)?, denominator)))
    }
}

fn at<'a>(places: &[usize], factors: &[Factor<'a>]) -> impl Iterator<Item = Factor<'a>> {
    places.iter().map(|&place| factors[place])
}

#[inline]
fn times(a: Int, b: Int) -> Result<Int> {
    match (a, b) {
        (Int::Small(1), only) | (only, Int::Small(1)) => Ok(only),
        (a, b) => a.times(&b),
    }
}

/// Whether the first strand rises or falls from the first term to the last, if Horner's rule suits it.
fn growth_of_first_strand(layout: &Layout, rows: &Rows) -> Option<Ordering> {
    let strand = layout.strands.first().filter(|it| it.source == Source::LastTerm)?;
    let regular = |row: &usize| rows.coefficients[*row].is_some();
    let rows_in_order = || (0..rows.coefficients.len()).filter(regular);
    let atoms = |row: usize| &rows.atoms[row * layout.atoms.len()..][..strand.exponents.len()];
    let (first, last) = (atoms(rows_in_order().next()?), atoms(rows_in_order().next_back()?));
    last.iter().zip(first).try_fold(Ordering::Equal, |so_far, (last, &first)| {
        last.growth_from(first)
            .filter(|it| so_far.is_eq() || *it != so_far.reverse())
            .map(|it| it.then(so_far))
    })
}

impl Kept {
    fn product<'a>(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        factors: impl Iterator<Item = Factor<'a>>,
        indices: &[i64],
    ) -> Result<Option<Number>> {
        let (&[index], Some(1..)) = (indices, factors.size_hint().1) else {
            return product(interpreter, factors);
        };
        if let Some(known) = self.values.get(&index) {
            return Ok(Some(known.clone()));
        }
        let value = product(interpreter, factors)?;
        let has_room = self.bytes < room_to_keep(interpreter.budget()).index();
        if let Some(value) = &value
            && has_room
            && may_keep_values(interpreter.statement)
        {
            self.bytes += 64 + value.heap_bytes();
            self.values.insert(index, value.clone());
        }
        Ok(value)
    }
}

impl<'a> Sum<'a> {
    #[inline]
    fn move_to(
        &mut self,
        unit: &'a [Atom],
        exponents: &[i64],
        step: &mut Step,
        budget: &Budget,
    ) -> Result<()> {
        if self.unit != unit && !self.unit.is_empty() {
            match step.between([unit, self.unit], exponents, Step::longest(self.scaled.bits())) {
                Some(step) if step.down.is_empty() => _ = step.apply(&mut self.scaled),
                _ => self.settled = Some(self.settle(exponents, budget)?),
            }
        }
        self.unit = unit;
        Ok(())
    }

    /// The whole sum, which leaves this one empty.
    fn settle(&mut self, exponents: &[i64], budget: &Budget) -> Result<Int> {
        let scaled = Int::from(&std::mem::take(&mut self.scaled));
        let latest = times(scaled, Strand::afresh(exponents, self.unit, budget)?)?;
        Ok(self.settled.take().map_or(latest.clone(), |settled| &settled + &latest))
    }
}
