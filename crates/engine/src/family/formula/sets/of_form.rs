//! The values of a form that pass a test. Every shard goes through all values, and tests its own.

use arith::error;
use arith::failure::Result;
use arith::num::{Budget, Int};
use terms::sequence::{Batch, Cursor, Flow, Generator, Part, Paths, Settings, Shard};

use super::Search;
use super::candidates::Candidates;
use super::form_values::Values;
use super::membership::Membership;
use super::progression::Progression;
use crate::family::formula::Formula;
use crate::statement::Kind;

pub enum OfForm {
    /// The values of a polynomial in one variable are candidates like any others.
    Searched(Box<Search>),
    Queued(Box<Queued>),
}

impl OfForm {
    pub fn new(formula: &Formula, at: Cursor, part: &Part, settings: Settings) -> Self {
        match Self::search(formula, at, part, &settings) {
            Some(search) => Self::Searched(Box::new(search)),
            None => Self::Queued(Box::new(Queued::new(formula, at, part, settings))),
        }
    }

    fn search(formula: &Formula, at: Cursor, part: &Part, settings: &Settings) -> Option<Search> {
        let Kind::Forms(forms) = &formula.statement.kind else { return None };
        let values = Progression::of(forms).filter(|_| settings.paths == Paths::Fast)?;
        for bound in part.above.iter().chain(&part.at_most) {
            values.count(&bound.into())?;
        }
        Search::among(Candidates::Values(values.into()), formula, at, part, settings.clone()).ok()
    }
}

impl Generator for OfForm {
    fn fill(&mut self, batch: &mut Batch, budget: &Budget) -> error::Result<Flow> {
        match self {
            Self::Searched(search) => search.fill(batch, budget),
            Self::Queued(queued) => {
                queued.push_some(batch, budget).map_err(|it| queued.formula.quotation.locate(it))
            }
        }
    }
}

pub struct Queued {
    formula: Formula,
    membership: Membership,
    values: Values,
    shard: Shard,
    above: Option<Int>,
    at_most: Option<Int>,
    /// How many values have come, whether or not they passed.
    count: u64,
    /// Of the next term.
    position: u64,
    /// How many of its own have failed since the last term.
    tried: u64,
}

impl Queued {
    fn new(formula: &Formula, at: Cursor, part: &Part, settings: Settings) -> Self {
        let [above, at_most] =
            [&part.above, &part.at_most].map(|bound| bound.as_ref().map(Int::from));
        Self {
            formula: formula.clone(),
            values: Values::new(&formula.statement, &settings),
            membership: Membership::new(formula, settings),
            shard: part.shard,
            above,
            at_most,
            count: 0,
            position: at.position,
            tried: 0,
        }
    }

    /// Once it has a term, it goes on only with small values that are at hand, since the next may take hours.
    fn push_some(&mut self, batch: &mut Batch, budget: &Budget) -> Result<Flow> {
        let mut is_quick = true;
        while batch.terms().is_empty()
            || batch.has_room() && is_quick && self.values.has_word_ready()
        {
            let Some(value) = self.values.next(&mut self.membership.evaluator)? else {
                return Ok(Flow::Ended);
            };
            if self.at_most.as_ref().is_some_and(|bound| value > *bound) {
                return Ok(Flow::Bounded);
            }
            self.count += 1;
            if self.above.as_ref().is_some_and(|passed| value <= *passed)
                || !self.shard.owns(self.count - 1)
            {
                continue;
            }
            let on_words = value.small().and_then(|value| self.membership.on_words(value));
            is_quick = on_words.is_some();
            if on_words.map_or_else(|| self.membership.interpret(&value.clone().into()), Ok)? {
                batch.rests_on_probable_primes =
                    self.membership.evaluator.memory.rests_on_probable_primes();
                (self.position, self.tried) = (self.position + 1, 0);
                batch.push_int(&value)?;
                continue;
            }
            if let Some(progress) =
                batch.search_progress.as_mut().filter(|progress| progress.is_asked())
            {
                progress.report_at(self.position, &value);
            }
            self.tried += 1;
            if self.tried >= budget.search {
                return Err(
                    budget.search_exceeded(&format!("there is no further term up to {value:#}"))
                );
            }
        }
        Ok(Flow::More)
    }
}
