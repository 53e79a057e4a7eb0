//! The continued fraction of a constant, its convergents, and its Engel, Pierce and factorial
//! expansions. The numbers that share their first terms form an interval, so a term is certain when
//! both ends of an interval around the constant agree on it.

use arith::failure::{Failure, Result};
use arith::num::{Int, ToIndex};
use arith::real::Number;
use terms::sequence::Cursor;

use super::constant::{goal, undecided};
use super::{Evaluator, Stream, other_kind};
use crate::statement::{Development, Kind};

/// A numerator and a denominator.
type Fraction = (Int, Int);

pub(super) struct Developed {
    position: u64,
    known: Vec<Int>,
    /// Whether the constant is a fraction, and `known` has all its terms.
    is_complete: bool,
    /// How many quotients are in the convergents, and their last two numerators or denominators.
    convergents: Option<(usize, [Int; 2])>,
}

impl Developed {
    pub fn new(from: Cursor) -> Self {
        Self { position: from.position, known: Vec::new(), is_complete: false, convergents: None }
    }

    fn term(
        &mut self,
        evaluator: &mut Evaluator,
        position: u64,
        horizon: u64,
    ) -> Result<Option<Int>> {
        let Evaluator { statement, memory } = evaluator;
        let Kind::Constant { development, values } = &statement.kind else {
            return Err(other_kind());
        };
        if position >= self.known.len() as u64 && !self.is_complete {
            let count = goal(position, horizon, self.known.is_empty());
            // Almost every constant takes 3.4 bits a quotient (Lochs).
            memory.raise_precision(
                memory.precision.at_least(count.saturating_mul(4).saturating_add(64))?,
            );
            (self.known, self.is_complete) = memory.run(statement, |interpreter| {
                let (precision, value) = (interpreter.precision(), interpreter.constant(values)?);
                let mut ends = value.bounds(precision)?;
                if matches!(development, Development::Engel | Development::Pierce)
                    && value.sign()?.is_le()
                {
                    return Err(Failure::undefined("only a positive number has this expansion"));
                }
                if *development == Development::Pierce && value.compare(&Number::ONE)?.is_gt() {
                    return Err(Failure::undefined("a number above 1 has no Pierce expansion"));
                }
                let (mut certain, is_exact) = (Vec::new(), ends[0] == ends[1]);
                while (certain.len() as u64) < count.saturating_mul(2) {
                    interpreter.budget().check()?;
                    let place = Int::from(certain.len() + 1);
                    match ends.each_mut().map(|end| step(*development, end, &place)) {
                        [None, None] if is_exact => return Ok((certain, true)),
                        [Some(low), Some(high)] if low == high => certain.push(low),
                        _ => break,
                    }
                }
                if certain.len() as u64 > position {
                    return Ok((certain, false));
                }
                let each = u64::from(position.max(1).ilog2()) + 2;
                Err(undecided(precision, certain.iter().map(|term| 2 * term.bits() + each).sum()))
            })?;
        }
        Ok(self.known.get(position.index()).cloned())
    }

    /// `seeds` are those at -2 and -1, with which a negative offset starts.
    fn convergent(
        &mut self,
        evaluator: &mut Evaluator,
        seeds: [i64; 2],
        horizon: u64,
    ) -> Result<Option<Int>> {
        let skipped = match evaluator.statement.offset {
            offset @ -2..0 => offset.unsigned_abs(),
            0.. => 0,
            _ => return Err(Failure::unable("convergents start at an offset of -2 or more")),
        };
        let Some(position) = self.position.checked_sub(skipped) else {
            return Ok(Some(Int::Small(seeds[(self.position + 2 - skipped).index()])));
        };
        if self.term(evaluator, position, horizon)?.is_none() {
            return Ok(None);
        }
        let (used, [before, last]) = self.convergents.get_or_insert((0, seeds.map(Int::Small)));
        while *used <= position.index() {
            evaluator.memory.budget().check()?;
            *before = &self.known[*used].times(last)? + &*before;
            std::mem::swap(before, last);
            *used += 1;
        }
        Ok(Some(last.clone()))
    }
}

impl Stream for Developed {
    fn next(&mut self, evaluator: &mut Evaluator, horizon: u64) -> Result<Option<Int>> {
        let term = match evaluator.statement.kind {
            Kind::Constant { development: Development::Numerators, .. } => {
                self.convergent(evaluator, [0, 1], horizon)
            }
            Kind::Constant { development: Development::Denominators, .. } => {
                self.convergent(evaluator, [1, 0], horizon)
            }
            _ => self.term(evaluator, self.position, horizon),
        }?;
        self.position = self.position.saturating_add(1);
        Ok(term)
    }
}

/// Takes the term at this place, counted from 1, out of a fraction. `None` if it is used up.
fn step(development: Development, (top, bottom): &mut Fraction, place: &Int) -> Option<Int> {
    match development {
        Development::ContinuedFraction | Development::Numerators | Development::Denominators => {
            let (term, rest) = (!bottom.is(0)).then(|| top.div_mod(bottom))?;
            *top = std::mem::replace(bottom, rest);
            Some(term)
        }
        Development::Engel => {
            let term = -&top.sign().is_gt().then(|| (-&*bottom).div_floor(top))?;
            *top = &(&*top * &term) - &*bottom;
            Some(term)
        }
        Development::Pierce => {
            let (term, rest) = top.sign().is_gt().then(|| bottom.div_mod(top))?;
            *top = rest;
            Some(term)
        }
        Development::Factorial => {
            let (term, rest) = (&*top * place).div_mod(bottom);
            *top = rest;
            Some(term)
        }
    }
}
