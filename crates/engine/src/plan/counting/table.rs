//! The sums over one spelling of a class, for every size.

use std::sync::Arc;

use arith::failure::Result;
use arith::num::{Budget, ToIndex};
use arith::real::Number;

use super::automaton::Automaton;
use super::effort::Effort;
use super::keys::Key;
use super::knapsack::Knapsack;
use super::residual::{FALSE, Functions, Residuals, State};
use super::spelling::{Labels, Letter, Spelling, bounded_moves};
use super::transfer::Transfer;
use super::translate::{Sum, translate};
use crate::statement::Statement;

/// The largest part that a condition is tested for ruling out.
const LARGEST_BOUNDED_PART: i64 = 1000;

/// Partitions with at most so many parts are few enough to reckon apart.
const MOST_FEW_PARTS: i32 = 6;

/// A sum that has been translated.
pub struct Start {
    residuals: Residuals,
    state: State,
    /// `None` if any part may be used.
    letters: Option<Vec<Letter>>,
    /// `None` unless the members are partitions.
    labels: Option<Labels>,
    /// No member has more letters.
    pub longest: Option<i32>,
}

#[allow(clippy::large_enum_variant, reason = "a sum has few tables")]
pub enum Table {
    Words(Transfer),
    Partitions(Knapsack),
}

impl Start {
    pub fn new(
        sum: Sum<'_>,
        statement: &Arc<Statement>,
        key: &Key,
        budget: &Budget,
    ) -> Option<Self> {
        let Key { spelling, fixed } = key;
        let functions = Functions::new(statement, budget);
        let mut residuals = Residuals::new(spelling.width(), spelling.bounds(), functions);
        let mut state = translate(sum, spelling, fixed, &mut residuals)?;
        let letters = match spelling {
            Spelling::Parts(_) => None,
            Spelling::Compositions => {
                residuals.furthest_letter(state.condition, 1, LARGEST_BOUNDED_PART).map(parts_up_to)
            }
            Spelling::Moves => Some(bounded_moves(&mut residuals, &mut state)?),
            _ => Some(spelling.letters()?),
        };
        let mut rest = state.condition;
        let is_last = |_: &i32| {
            rest = residuals.open(rest);
            rest == FALSE
        };
        let is_of_parts = matches!(spelling, Spelling::Parts(_) | Spelling::Compositions);
        let longest = (0..=MOST_FEW_PARTS).take_while(|_| is_of_parts).find(is_last);
        let labels = if let Spelling::Parts(labels) = *spelling { Some(labels) } else { None };
        Some(Self { residuals, state, letters, labels, longest })
    }

    /// A table that may be right only up to the size `reach`.
    pub fn table(self, reach: usize, effort: &mut Effort) -> Result<Table> {
        let Self { residuals, state, letters, labels, .. } = self;
        if let Some(labels) = labels {
            return Knapsack::new(residuals, state, labels, reach, effort).map(Table::Partitions);
        }
        let reach = letters.is_none().then_some(reach);
        effort.budget.hold("the table of compositions", reach.unwrap_or(0) as u64, 256)?;
        let letters = letters.unwrap_or_else(|| parts_up_to(reach.unwrap_or(0) as i64));
        Ok(Table::Words(Transfer::new(Automaton::new(residuals, letters), state, reach)))
    }
}

fn parts_up_to(most: i64) -> Vec<Letter> {
    (1..=u32::try_from(most).unwrap_or(u32::MAX))
        .map(|size| Letter { value: size.into(), size })
        .collect()
}

impl Table {
    /// The largest size that it is right for.
    pub fn reach(&self) -> u64 {
        match self {
            Self::Words(transfer) => transfer.reach.map_or(u64::MAX, |reach| reach as u64),
            Self::Partitions(knapsack) => knapsack.reach as u64,
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Words(transfer) => transfer.bytes(),
            Self::Partitions(knapsack) => knapsack.bytes(),
        }
    }

    /// `None` if some member leaves it undefined, or needs the interpreter.
    pub fn sum(
        &mut self,
        size: u64,
        parameters: &[i64],
        effort: &mut Effort,
    ) -> Result<Option<Number>> {
        let (totals, residuals) = match self {
            Self::Words(it) => (it.totals(size, effort)?, &mut it.automaton.residuals),
            Self::Partitions(it) => (it.totals(size.index(), effort)?, &mut it.residuals),
        };
        if residuals.may_have_lost_unknown() {
            return Ok(None);
        }
        let mut sum = Number::ZERO;
        for (ending, count) in totals {
            let value = residuals.evaluated(ending, parameters);
            let Some(value) = residuals.functions.number(value) else { return Ok(None) };
            if !value.is(0) {
                sum = sum.plus(&value.times(&count.into())?)?;
            }
        }
        Ok(Some(sum))
    }
}
