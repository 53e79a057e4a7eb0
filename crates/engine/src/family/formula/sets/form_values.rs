//! The values of a form in several variables, in increasing order.
//!
//! A queue holds values, and regions of the variables that are still to be explored, each under a
//! proved lower bound. So when a value comes to the front, no smaller one can follow.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use arith::failure::{Failure, Result};
use arith::num::Int;
use terms::sequence::Settings;

use super::explorer::{Aids, Explorer, Found, Region};
use crate::family::formula::{Evaluator, other_kind};
use crate::statement::{Kind, Statement};

/// How much work may be done without the lower bound rising. The unit is one small value.
const MOST_WORK_AT_ONE_BOUND: u64 = 200_000;

#[derive(Default)]
pub(super) struct Values {
    values: BinaryHeap<Reverse<Int>>,
    /// By lower bound, and then by age.
    regions: BTreeMap<(Int, u64), Region>,
    regions_made: u64,
    aids: Vec<Aids>,
    /// The last value that was given.
    last: Option<Int>,
    /// The bound of the last region explored, and the work done since that rose.
    effort: Option<(Int, u64)>,
}

impl Values {
    pub fn new(statement: &Statement, settings: &Settings) -> Self {
        let Kind::Forms(forms) = &statement.kind else { return Self::default() };
        let aids =
            forms.forms.iter().map(|(domain, form)| Aids::of(statement, domain, form, settings));
        Self { aids: aids.collect(), ..Self::default() }
    }

    /// Whether the next value is small, and is known without exploring.
    pub fn has_word_ready(&self) -> bool {
        self.ready().is_some_and(|value| value.small().is_some())
    }

    /// The least value in the queue, if no region can have a smaller one.
    #[inline]
    fn ready(&self) -> Option<&Int> {
        let Reverse(value) = self.values.peek()?;
        self.regions.first_key_value().is_none_or(|((bound, _), _)| bound >= value).then_some(value)
    }

    /// The next value, whether or not it passes the condition.
    pub fn next(&mut self, evaluator: &mut Evaluator) -> Result<Option<Int>> {
        let Evaluator { statement, memory } = evaluator;
        let Kind::Forms(forms) = &statement.kind else { return Err(other_kind()) };
        if self.effort.is_none() {
            for form in 0..forms.forms.len() {
                let found = memory.run(statement, |interpreter| {
                    Explorer::new(interpreter, forms, form, &mut self.aids[form], None).all()
                })?;
                self.keep(found);
            }
            self.effort = Some((Int::ZERO, 0));
        }
        let (search, mut tried) = (memory.budget().search, 0);
        // Conditions that no values pass are a likelier mistake than a first term that is far out.
        let most_tries = if self.last.is_some() { search } else { search.div_ceil(10) };
        loop {
            if self.ready().is_none()
                && let Some(((bound, _), region)) = self.regions.pop_first()
            {
                let size =
                    4 * size_of::<Int>() + self.values.peek().map_or(0, |it| it.0.heap_bytes());
                let found = memory.run(statement, |interpreter| {
                    Explorer::new(
                        interpreter,
                        forms,
                        region.form,
                        &mut self.aids[region.form],
                        self.last.as_ref(),
                    )
                    .explore(&region, &bound)
                })?;
                let spent = self
                    .effort
                    .take()
                    .filter(|(before, _)| *before >= bound)
                    .map_or(0, |(_, spent)| spent);
                if spent > MOST_WORK_AT_ONE_BOUND {
                    let (domain, form) = &forms.forms[region.form];
                    let name = &domain[region.outer.len()].variable.name;
                    let message = format!(
                        "cannot prove that the form grows with {name}, so a smaller value might be missed"
                    );
                    return Err(Failure::limit(message)
                        .spanning(form.span)
                        .with_help(format!("give {name} a last value")));
                }
                tried = if found.values.is_empty() { tried + found.work } else { 0 };
                if tried > most_tries {
                    return Err(Failure::limit(format!("the search gave up after {most_tries} values of the variables that fail their conditions"))
                        .with_help("--max-search raises the limit"));
                }
                self.effort = Some((bound, spent + found.work));
                self.keep(found);
                memory.budget().hold(
                    "the values to come",
                    (self.values.len() + 8 * self.regions.len()) as u64,
                    size,
                )?;
                continue;
            }
            let Some(Reverse(value)) = self.values.pop() else { return Ok(None) };
            match self.last.replace(value.clone()) {
                Some(last) if last == value => continue,
                Some(last) if last > value => {
                    return Err(Failure::unable("a bound on the form did not hold")
                        .with_help("this is a fault in seqgen"));
                }
                _ => return Ok(Some(value)),
            }
        }
    }

    fn keep(&mut self, found: Found) {
        self.values.extend(found.values.into_iter().map(Reverse));
        for (bound, region) in found.regions {
            self.regions_made += 1;
            self.regions.insert((bound, self.regions_made), region);
        }
    }
}
