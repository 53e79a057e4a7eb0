//! Tests one number: on machine integers where that is possible, and else in the interpreter.

use arith::failure::Result;
use arith::real::Number;
use terms::sequence::{Paths, Settings};

use crate::family::formula::{Evaluator, Formula, other_kind};
use crate::plan::Predicate;
use crate::statement::{Condition, Kind, List, Selection, Statement};

/// A predicate that leaves this many candidates in a row to the interpreter is dropped.
const MOST_INTERPRETED: u32 = 1000;

/// Whether a number meets the condition on the members of a set or on the values of a form.
pub(super) struct Membership {
    pub evaluator: Evaluator,
    predicate: Option<Predicate>,
    /// How many candidates in a row the predicate has left to the interpreter.
    interpreted: u32,
}

impl Membership {
    pub fn new(formula: &Formula, settings: Settings) -> Self {
        let condition = condition_of(&formula.statement).filter(|_| settings.paths == Paths::Fast);
        let predicate = condition.and_then(|it| predicate_for(formula, it.clone(), &settings));
        Self { evaluator: formula.evaluator(settings), predicate, interpreted: 0 }
    }

    /// Whether it keeps tables that each thread would make for itself.
    pub fn sieves(&self) -> bool {
        self.predicate.as_ref().is_some_and(|predicate| predicate.sieves)
    }

    /// `None` if that is for the interpreter to say.
    #[inline]
    pub fn on_words(&mut self, candidate: i64) -> Option<bool> {
        self.predicate.as_mut()?.holds(candidate).inspect(|_| self.interpreted = 0)
    }

    pub fn interpret(&mut self, candidate: &Number) -> Result<bool> {
        self.interpreted += 1;
        self.predicate.take_if(|_| self.interpreted > MOST_INTERPRETED);
        self.evaluator.run(|interpreter, kind| match kind {
            Kind::Set { members, .. } => {
                interpreter.passes(members, candidate.clone()).map_err(|error| {
                    error.within(format_args!("at {} = {candidate}", members.variable.name))
                })
            }
            Kind::Forms(forms) => {
                interpreter.set(forms.member.slot, candidate.clone());
                interpreter.holds(&forms.condition)
            }
            _ => Err(other_kind()),
        })
    }
}

pub(super) fn condition_of(statement: &Statement) -> Option<&Condition> {
    match &statement.kind {
        Kind::Set { members, .. } => Some(&members.condition),
        Kind::Forms(forms) => Some(&forms.condition),
        _ => None,
    }
}

pub(super) fn predicate_for(
    formula: &Formula,
    condition: Condition,
    settings: &Settings,
) -> Option<Predicate> {
    let (variable, span) = match &formula.statement.kind {
        Kind::Set { members, .. } => (members.variable.clone(), members.span),
        Kind::Forms(forms) => (forms.member.clone(), forms.forms.first()?.1.span),
        _ => return None,
    };
    let members = Selection { variable, list: List::Members(Vec::new()), condition, span };
    Predicate::of(&formula.statement, &members, settings.budget.clone())
}
