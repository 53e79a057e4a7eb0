//! Sums over a class of objects, without going through its members.
//!
//! A member is spelled as a word (`spelling`). The condition and the summand are translated
//! (`translate`) into a `residual`, which says what is left of them once some letters are known.
//! The residuals are the states of an `automaton`, which `transfer` runs on all words at once, and
//! `knapsack` on all partitions. One `table` then gives the sums for every size of the class.

mod automaton;
mod effort;
mod keys;
mod knapsack;
mod minimize;
mod recurrence;
mod residual;
mod spelling;
mod table;
#[cfg(test)]
mod tests;
mod transfer;
mod translate;

use std::iter::repeat;
use std::sync::Arc;

use arith::context::Context;
use arith::failure::Result;
use arith::num::{Budget, ToIndex};
use arith::real::Number;
use rustc_hash::{FxHashMap, FxHashSet};
use terms::sequence::Settings;

use self::effort::{Effort, members};
use self::keys::{Candidates, Key, KindOfKey, candidates};
pub use self::recurrence::CountedRecurrence;
use self::table::{Start, Table};
use self::translate::Sum;
use super::shortcuts::may_keep_values;
use crate::eval::{Folding, Interpreter, Memory, Value};
use crate::statement::{Condition, Fold, Selection, Statement, Subtree};

/// Whether a sum can be translated is tried with these values of the variables outside it.
const SAMPLES: [i64; 4] = [13, 4, 3, 2];

/// The steps that the interpreter gets for those values, which the run may never come to.
const STEPS_FOR_SAMPLES: u64 = 1 << 16;

/// So few members are sooner enumerated. A condition that is undefined for some member mostly is so
/// at these sizes too, where a table might find that its value makes no difference.
const FEWEST_MEMBERS: f64 = 40.0;

/// A table that does not fit in the memory is refused if the class has more members than this.
const MOST_ENUMERATED: f64 = 1e10;

/// The tables for other terms are dropped when they take more bytes.
const MOST_KEPT: u64 = 256 << 20;

pub struct Counting {
    /// How `show` describes it.
    pub method: &'static str,
    statement: Arc<Statement>,
    /// The place of the class among the ranges of the sum.
    class: usize,
    fewest_members: f64,
    tables: FxHashMap<Key, Table>,
    untranslatable: FxHashSet<KindOfKey>,
    /// The size at which a table last lost to enumeration, and its bound on the length of a member.
    lost: Option<(u64, Option<i32>)>,
}

impl Counting {
    pub fn of(statement: &Statement, folding: Folding<'_>) -> Option<Self> {
        let class = folding.domain.iter().position(|range| range.list.class().is_some())?;
        let asks_for_terms = |part| matches!(part, Subtree::Condition(Condition::Seen { .. }));
        let is_pure = !Subtree::Expr(folding.expr).walk().any(asks_for_terms);
        (folding.fold == Fold::Sum && is_pure && may_keep_values(statement)).then_some(())?;
        let (tables, untranslatable, lost) = Default::default();
        let statement = Arc::new(statement.clone());
        let (method, fewest_members) = ("", FEWEST_MEMBERS);
        let this = Self { method, statement, class, fewest_members, tables, untranslatable, lost };
        let context = Context::default().within_steps(STEPS_FOR_SAMPLES);
        let method =
            this.sample(folding, &Budget { context, ..Budget::default() })?.0.spelling.method();
        Some(Self { method, ..this })
    }

    /// `None` leaves this term to enumeration.
    pub fn sum_of(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        folding: Folding<'_>,
    ) -> Result<Option<Number>> {
        self.over(&folding.domain[..self.class], interpreter, folding)
    }

    /// Goes through the ranges that come before the class.
    fn over(
        &mut self,
        ranges: &[Selection],
        interpreter: &mut Interpreter<'_>,
        folding: Folding<'_>,
    ) -> Result<Option<Number>> {
        let Some((outer, inner)) = ranges.split_first() else {
            let sum = self.sum(interpreter.statement, folding);
            return self.count(sum, candidates(interpreter, sum)?, interpreter.budget());
        };
        let members = (outer.variable.depth == 0).then(|| interpreter.members(&outer.list));
        let Some(members) = members.transpose()?.filter(|it| it.left().is_some()) else {
            return Ok(None);
        };
        let mut total = Number::ZERO;
        for member in members {
            if interpreter.passes(outer, member)? {
                let Some(more) = self.over(inner, interpreter, folding)? else { return Ok(None) };
                total = total.plus(&more)?;
            }
        }
        Ok(Some(total))
    }

    fn sum<'a>(&self, statement: &'a Statement, folding: Folding<'a>) -> Sum<'a> {
        let (class, inner) = (&folding.domain[self.class], &folding.domain[self.class + 1..]);
        Sum { statement, class, inner, summand: folding.body }
    }

    /// By the first of the tables that is known, or can be made.
    fn count(&mut self, sum: Sum<'_>, all: Candidates, budget: &Budget) -> Result<Option<Number>> {
        let mut tried = Vec::new();
        for (key, size) in all.keys {
            if self.untranslatable.contains(&key.kind()) {
                continue;
            }
            if members(&key.spelling, size, None) < self.fewest_members {
                return Ok(None);
            }
            let known = self.tables.remove(&key);
            let reach = known.as_ref().map_or(0, Table::reach);
            let (mut effort, longest, table);
            if let Some(known) = known.filter(|_| reach >= size) {
                (effort, longest, table) =
                    (Effort::for_size(&key, size, None, budget), None, Ok(known));
            } else if self.would_lose(&key, size) {
                return Ok(None);
            } else if let Some(start) = Start::new(sum, &self.statement, &key, budget) {
                self.untranslatable.extend(tried);
                (effort, longest) =
                    (Effort::for_size(&key, size, start.longest, budget), start.longest);
                let further = if key.is_shared() { reach + reach / 2 } else { 0 };
                table = start.table(size.max(further).index(), &mut effort);
            } else {
                tried.push(key.kind());
                continue;
            }
            let outcome = table.and_then(|mut it| Ok((it.sum(size, &all.outer, &mut effort)?, it)));
            // A function that was cancelled has left an unknown value in the table.
            budget.check()?;
            let is_vast = members(&key.spelling, size, longest) > MOST_ENUMERATED;
            return match outcome {
                Ok((total, table)) => {
                    self.keep(key, table, budget);
                    Ok(total)
                }
                Err(failure) if failure.is_limit() && is_vast => Err(failure),
                Err(_) => {
                    self.lost = Some((size, longest));
                    Ok(None)
                }
            };
        }
        Ok(None)
    }

    /// A table that has lost gets another try once the class is several times as large.
    fn would_lose(&self, key: &Key, size: u64) -> bool {
        self.lost.is_some_and(|(lost, longest)| {
            members(&key.spelling, size, longest) < 4.0 * members(&key.spelling, lost, longest)
        })
    }

    fn keep(&mut self, key: Key, table: Table, budget: &Budget) {
        let kept = self.tables.values().map(|it| it.bytes() as u64).sum::<u64>();
        if kept > MOST_KEPT.min(budget.memory / 8) {
            self.tables.clear();
        }
        self.tables.extend(key.is_shared().then_some((key, table)));
    }

    /// The most general way to translate the sum.
    fn sample(&self, folding: Folding<'_>, budget: &Budget) -> Option<(Key, Start)> {
        let sum = self.sum(&self.statement, folding);
        let settings = Settings { budget: budget.clone(), ..Settings::default() };
        let all = Memory::new(&self.statement, settings).run(&self.statement, |interpreter| {
            let outer = (0..sum.class.variable.slot).zip(SAMPLES.into_iter().chain(repeat(1)));
            outer.for_each(|(slot, value)| interpreter.set(slot, Value::small(value)));
            candidates(interpreter, sum)
        });
        all.ok()?.keys.into_iter().find_map(|(key, _)| {
            Start::new(sum, &self.statement, &key, budget).map(|start| (key, start))
        })
    }
}
