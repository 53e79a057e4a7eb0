//! The numbers that pass a test.

use std::cmp::Ordering;

use super::{Evaluator, Stream, other_kind};
use crate::error::Result;
use crate::eval::Members;
use crate::num::Int;
use crate::statement::Kind;

#[derive(Default)]
pub(super) struct Candidates {
    left: Option<Members>,
    last: Option<Int>,
}

impl Stream for Candidates {
    fn next(&mut self, evaluator: &mut Evaluator, _: u64) -> Result<Option<Int>> {
        let Evaluator { statement, memory } = evaluator;
        let Kind::Set { members, .. } = &statement.kind else { return Err(other_kind()) };
        let left = match &mut self.left {
            Some(left) => left,
            none => none.insert(
                memory
                    .run(statement, |interpreter| interpreter.ordered(members, Ordering::Less))?,
            ),
        };
        let (budget, name) = (*memory.budget(), &members.variable.name);
        for (tried, candidate) in (1..).zip(left) {
            let passes =
                memory.run(statement, |interpreter| interpreter.passes(members, candidate.clone()));
            if passes.map_err(|error| error.within(format_args!("at {name} = {candidate}")))? {
                let member = Some(candidate.into_integer()?);
                if std::mem::replace(&mut self.last, member.clone()) != member {
                    return Ok(member);
                }
            } else if tried >= budget.search {
                return Err(
                    budget.search_exceeded(&format!("there is no further term up to {candidate}"))
                );
            }
        }
        Ok(None)
    }
}
