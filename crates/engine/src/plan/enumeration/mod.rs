//! Goes through the members of a class on machine words, letter by letter.
//!
//! The condition and the summand are compiled once. For each class that is not tiny, they are then
//! fitted to it in these steps:
//!
//! | module | step |
//! |---|---|
//! | `simplify` | computes what is the same for all members |
//! | `tallies` | takes out the loops that can run as the letters come, and so serve all members with a prefix |
//! | `pruning` | derives the test by which a prefix fails, from what `outlook` says of each value |
//! | `tight_loops` | makes the commonest of the other loops single nodes |
//! | `merging` | finds out whether prefixes that differ can be counted as one |
//!
//! A `Walker` then goes through the tree of prefixes, and `sharing` deals that out to threads. A member
//! on which the machine has no value is left to the interpreter.
//!
//! A pruned member is never looked at, so an error that only it would raise is not raised. A tiny class
//! is not pruned, and such errors mostly show there.

mod merging;
mod outlook;
mod places;
mod program;
mod pruning;
mod sharing;
mod simplify;
mod spelling;
mod tallies;
#[cfg(test)]
mod tests;
mod tight_loops;
mod total;
mod walker;

use arith::failure::Result;
use arith::math::classes::Avoiders;
use arith::real::Number;

use self::program::{Compiled, Program};
use self::spelling::{Spelling, stored};
use self::total::Total;
use self::walker::{End, Walker};
use super::machine::Frame;
use crate::eval::{Folding, Interpreter, Objects, Value, empty_fold, include, whole_fold};
use crate::statement::{Condition, Expr, Fold, Selection, Statement, Subtree};

/// A class with no more prefixes is gone through in less time than it takes to fit a program to it.
const TINY: u64 = 300;

/// So many prefixes take about as long as it takes to start a few threads.
const BRIEF: u64 = 20_000;

/// A fold or a quantifier, from its loop over a class on.
#[derive(Clone, Copy)]
struct Question<'a> {
    fold: Fold,
    class: &'a Selection,
    /// The loops within that one.
    inner: &'a [Selection],
    /// `None` if it asks only whether a member passes.
    body: Option<&'a Expr>,
}

/// What is kept from one class to the next, for one question.
#[derive(Default)]
pub struct Enumeration {
    compiled: Option<Box<(Compiled, Frame)>>,
    /// The last patterns, with their graph.
    avoiders: Option<(Vec<Vec<i64>>, Avoiders)>,
    /// Whether the last class was worth threads.
    was_long: bool,
    /// Whether a tiny class is treated as any other, as tests want.
    prunes_all: bool,
}

impl Enumeration {
    /// `None` if no loop of the fold is over a class.
    pub fn fold(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        of: Folding<'_>,
    ) -> Result<Option<Number>> {
        let place = of.domain.iter().position(|range| range.list.class().is_some());
        let Some((outer, [class, inner @ ..])) = place.map(|place| of.domain.split_at(place))
        else {
            return Ok(None);
        };
        let question = Question { fold: of.fold, class, inner, body: Some(of.body) };
        let mut total = empty_fold(of.fold);
        self.fold_into(&mut total, interpreter, outer, question)?;
        whole_fold(total, of.fold)?.into_number().map(Some)
    }

    pub fn exists(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        class: &Selection,
    ) -> Result<Option<bool>> {
        let question = Question { fold: Fold::Max, class, inner: &[], body: None };
        Ok(self.answer(interpreter, question)?.map(|total| total.is_some()))
    }

    /// The `outer` loops are the interpreter's.
    fn fold_into(
        &mut self,
        total: &mut Option<Value>,
        interpreter: &mut Interpreter<'_>,
        outer: &[Selection],
        question: Question<'_>,
    ) -> Result<()> {
        let Some((range, outer)) = outer.split_first() else {
            let part = self.answer(interpreter, question)?;
            return match part {
                Some(part) => part
                    .map_or(Ok(()), |it| include(total, question.fold, it, interpreter.budget())),
                None => interpreter
                    .finite(question.class)?
                    .try_for_each(|member| question.take(total, interpreter, member?)),
            };
        };
        for member in interpreter.finite(range)? {
            if interpreter.passes(range, member?)? {
                self.fold_into(total, interpreter, outer, question)?;
            }
        }
        Ok(())
    }

    /// The total, if a member has a part in it. The outer `None` if the letters or the variables around
    /// the question are no machine integers.
    fn answer(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        question: Question<'_>,
    ) -> Result<Option<Option<Value>>> {
        let Some(objects) = interpreter.objects(&question.class.list)? else { return Ok(None) };
        let new = || Box::new((Compiled::of(interpreter.statement, question), Frame::default()));
        let mut kept = self.compiled.take().unwrap_or_else(new);
        let (compiled, frame) = &mut *kept;
        frame.budget.clone_from(interpreter.budget());
        frame.members.clear();
        let is_filled = compiled.outer_slots.iter().all(|&slot| {
            let value = stored(interpreter.get(slot), frame);
            value.zip(frame.variables.get_mut(slot)).map(|(value, place)| *place = value).is_some()
        });
        let total = Spelling::of(&objects, frame).filter(|_| is_filled).map(|spelling| {
            self.total(
                interpreter,
                question,
                &objects,
                &compiled.program(&objects, spelling),
                frame,
            )
        });
        self.compiled = Some(kept);
        total.transpose()
    }

    /// By the first method that gives it.
    fn total(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        question: Question<'_>,
        objects: &Objects,
        program: &Program,
        frame: &mut Frame,
    ) -> Result<Option<Value>> {
        let budget = interpreter.budget().clone();
        let mut interpreted = |letters: &[i64]| {
            let mut total = None;
            question
                .take(&mut total, interpreter, objects.member(letters, &budget)?)
                .map(|()| total)
        };
        let mut alone = |program: &Program,
                         avoiders: Option<(&Avoiders, u32)>,
                         frame: &mut Frame,
                         most| {
            let mut total = Total::new(program.fold);
            let end =
                Walker::new(program, avoiders, frame).walk(&mut total, most, &mut interpreted)?;
            (end == End::Done).then(|| total.value(&budget)).transpose()
        };
        if !self.prunes_all
            && let Some(total) = alone(program, None, frame, TINY)?
        {
            return Ok(total);
        }
        let program = program.fitted(frame);
        if self.avoiders.as_ref().is_none_or(|(known, _)| *known != program.patterns) {
            let avoiders = (!program.patterns.is_empty()).then(|| Avoiders::new(&program.patterns));
            self.avoiders = avoiders.flatten().map(|it| (program.patterns.clone(), it));
        }
        let length = program.class.longest().try_into().unwrap_or(0);
        let avoiders = match &mut self.avoiders {
            Some((_, avoiders)) => {
                Some(avoiders.start(length, &budget).map(|it| (&*avoiders, it))?)
            }
            None => None,
        };
        if let Some(total) = merging::total(&program, avoiders, frame)? {
            return Ok(Some(total.into()));
        }
        if program.is_complete && budget.context.threads(None) > 1 {
            if !self.was_long
                && let Some(total) = alone(&program, avoiders, frame, BRIEF)?
            {
                return Ok(total);
            }
            if let Some((total, prefixes)) = sharing::total(&program, avoiders, frame)? {
                self.was_long = prefixes > BRIEF;
                return total.value(&budget);
            }
        }
        Ok(alone(&program, avoiders, frame, u64::MAX)?.flatten())
    }
}

impl Question<'_> {
    /// Has the interpreter take this member into the total.
    fn take(
        self,
        total: &mut Option<Value>,
        interpreter: &mut Interpreter<'_>,
        member: Value,
    ) -> Result<()> {
        match self.body {
            _ if !interpreter.passes(self.class, member)? => Ok(()),
            Some(body) => interpreter.fold_into(total, self.fold, self.inner, body),
            None => include(total, self.fold, Value::small(1), interpreter.budget()),
        }
    }
}

/// How `show` warns of a class that is gone through, if there is one in no fold that `has_way`.
pub fn method(
    statement: &Statement,
    has_way: impl Fn(Folding<'_>) -> bool,
) -> Option<&'static str> {
    let is_class =
        |part: Subtree<'_>| matches!(part, Subtree::List(list) if list.class().is_some());
    let is_entered = |part: Subtree<'_>| {
        let is_over_class =
            |fold: &Folding<'_>| fold.domain.iter().any(|it| it.list.class().is_some());
        !part.as_expr().and_then(Folding::of).filter(is_over_class).is_some_and(&has_way)
    };
    let parts = || statement.roots().flat_map(|root| root.walk_through(is_entered));
    let is_compiled = |part: Subtree<'_>| {
        let question = match part {
            Subtree::Condition(Condition::Exists(class)) if class.list.class().is_some() => {
                Question { fold: Fold::Max, class, inner: &[], body: None }
            }
            _ if let Some(of) = part.as_expr().and_then(Folding::of)
                && let Some(place) = of.domain.iter().position(|it| it.list.class().is_some()) =>
            {
                let (class, inner) = (&of.domain[place], &of.domain[place + 1..]);
                Question { fold: of.fold, class, inner, body: Some(of.body) }
            }
            _ => return false,
        };
        is_entered(part) && Compiled::of(statement, question).is_complete
    };
    match parts().filter(|&part| is_class(part)).count() {
        0 => None,
        classes if parts().filter(|&part| is_compiled(part)).count() == classes => Some(
            "enumeration on machine words, with pruning. Warning: the time grows with the number of members",
        ),
        _ => Some(
            "enumeration by the interpreter. Warning: the time grows with the number of members",
        ),
    }
}
