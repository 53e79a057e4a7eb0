//! The members of a list.

use arith::failure::{Failure, Result};
use arith::num::Int;
use arith::real::Number;

use super::Interpreter;
use crate::notation::with_stack;
use crate::statement::{Condition, Expr, List, Variable};

pub enum Members {
    /// `None` is no end. They are taken from the low end, unless `falling`.
    Range {
        low: Option<Int>,
        high: Option<Int>,
        falling: bool,
    },
    Listed(std::vec::IntoIter<Number>),
}

impl Members {
    /// The two ends of a range of small integers, unless it is too long to go through.
    pub fn small_ends(&self) -> Option<(i64, i64)> {
        let Self::Range { low, high, .. } = self else { return None };
        let ends = (low.as_ref()?.small()?, high.as_ref()?.small()?);
        (self.left()? <= 1_000_000_000).then_some(ends)
    }

    /// `None` if they are endless.
    pub fn left(&self) -> Option<u64> {
        match self {
            Self::Range { low, high, .. } => {
                Some((&(high.as_ref()? - low.as_ref()?) + 1).clamped().max(0) as u64)
            }
            Self::Listed(members) => Some(members.len() as u64),
        }
    }
}

/// A range that has no end to start from gives nothing; the caller rules that out.
impl Iterator for Members {
    type Item = Number;

    #[inline]
    fn next(&mut self) -> Option<Number> {
        match self {
            Self::Range { low: Some(low), high: Some(high), .. } if *low > *high => None,
            Self::Range { low, high, falling } => {
                let (end, step) = if *falling { (high.as_mut()?, -1) } else { (low.as_mut()?, 1) };
                Some(std::mem::replace(end, &*end + step).into())
            }
            Self::Listed(members) => members.next(),
        }
    }
}

impl Interpreter<'_> {
    pub fn members(&mut self, list: &List) -> Result<Members> {
        let List::Range { low, high, .. } = list else {
            return Ok(Members::Listed(self.listed(list)?.into_iter()));
        };
        let mut end = |end: &Option<Expr>, round: fn(&Number) -> Result<Int>| {
            end.as_ref()
                .map(|end| round(&self.number(end)?).map_err(|error| error.spanning(end.span)))
                .transpose()
        };
        Ok(Members::Range {
            low: end(low, Number::ceiling)?,
            high: end(high, Number::floor)?,
            falling: false,
        })
    }

    /// All at once.
    pub fn listed(&mut self, list: &List) -> Result<Vec<Number>> {
        with_stack(|| match list {
            List::Range { span, .. } => {
                let members = self.members(list)?;
                let count = members
                    .left()
                    .ok_or_else(|| Failure::unable("this list has no end").spanning(*span))?;
                let longest = match &members {
                    Members::Range { low, high, .. } => {
                        low.iter().chain(high).map(Int::heap_bytes).max()
                    }
                    Members::Listed(_) => None,
                };
                self.budget()
                    .hold("this list", count, size_of::<Number>() + longest.unwrap_or(0))
                    .map(|()| members.collect())
            }
            List::Members(members) => members.iter().map(|member| self.number(member)).collect(),
            List::Function(function, arguments) => {
                Ok(self.list_function(*function, arguments)?.into_iter().map(Number::Int).collect())
            }
            List::All(selection) => {
                let mut kept = Vec::new();
                for member in self.finite(selection)? {
                    if self.passes(selection, member.clone())? {
                        self.budget().hold(
                            "this list",
                            kept.len() as u64,
                            2 * size_of::<Number>() + member.heap_bytes(),
                        )?;
                        kept.push(member);
                    }
                }
                Ok(kept)
            }
            List::Trajectory { start, variable, next, until } => {
                self.trajectory(start, variable, next, until)
            }
            List::Row { reference, row } => {
                let n = self.integer(row)?.clamped();
                let indices = self.statement.references[*reference]
                    .sequence
                    .shape()
                    .row_indices(n)
                    .map_err(Failure::relying_on)?;
                indices.map(|index| self.term_of(*reference, index).map(Number::Int)).collect()
            }
        })
    }

    fn trajectory(
        &mut self,
        start: &Expr,
        variable: &Variable,
        next: &Expr,
        until: &Condition,
    ) -> Result<Vec<Number>> {
        let (mut values, mut value, mut bytes) = (Vec::new(), self.number(start)?, 0);
        loop {
            self.set(variable.slot, value.clone());
            bytes += 2 * size_of::<Number>() + value.heap_bytes();
            values.push(value);
            if self.holds(until)? {
                return Ok(values);
            }
            value = self.number(next)?;
            // Floyd's test for a cycle.
            if let (Number::Int(latest), Number::Int(earlier)) =
                (&value, &values[(values.len() - 1) / 2])
                && latest == earlier
            {
                return Err(Failure::undefined(format!(
                    "the trajectory never stops: it comes back to {latest:#}"
                )));
            }
            if values.len() as u64 >= self.budget().search {
                return Err(self
                    .budget()
                    .search_exceeded(&format!("the trajectory has reached {value}")));
            }
            self.budget().hold("the trajectory", 1, bytes)?;
            self.budget().check()?;
        }
    }
}
