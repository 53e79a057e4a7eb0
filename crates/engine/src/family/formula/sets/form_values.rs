//! The values of a form in several variables, in increasing order.
//!
//! A queue holds values, and regions of the variables that are still to be explored, each under a
//! proved lower bound. So when a value comes to the front, no smaller one can follow.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use arith::failure::{Failure, Result};
use arith::num::Int;
use arith::real::Number;

use crate::eval::{Interpreter, Members};
use crate::family::formula::{Evaluator, other_kind};
use crate::statement::{Forms, Kind};

/// How much work may be done without the lower bound rising. The unit is one small value.
const MOST_WORK_AT_ONE_BOUND: u64 = 200_000;

/// A bound costs as much as several values, so a far region gives up to this many at once.
const LONGEST_STRIDE: i64 = 256;

/// The outer variables have these values, and the next runs over the rest of its range.
struct Region {
    /// Its place among the statement's forms.
    form: usize,
    outer: Vec<Number>,
    next: Int,
    last: Option<Int>,
    /// 1 or -1.
    step: i64,
    /// How many values the variable has had.
    taken: i64,
}

#[derive(Default)]
pub(super) struct Values {
    values: BinaryHeap<Reverse<Int>>,
    /// By lower bound, and then by age.
    regions: BTreeMap<(Int, u64), Region>,
    regions_made: u64,
    /// The last value that was given.
    last: Option<Int>,
    /// The bound of the last region explored, and the work done since that rose.
    effort: Option<(Int, u64)>,
}

/// What exploring gives. It is kept only if all went well, so that it can be tried again.
#[derive(Default)]
struct Found {
    values: Vec<Int>,
    regions: Vec<(Int, Region)>,
    work: u64,
}

impl Values {
    /// The next value, whether or not it passes the condition.
    pub fn next(&mut self, evaluator: &mut Evaluator) -> Result<Option<Int>> {
        let Evaluator { statement, memory } = evaluator;
        let Kind::Forms(forms) = &statement.kind else { return Err(other_kind()) };
        if self.effort.is_none() {
            for form in 0..forms.forms.len() {
                self.keep(memory.run(statement, |interpreter| {
                    Explorer::new(interpreter, forms, form, None).all()
                })?);
            }
            self.effort = Some((Int::ZERO, 0));
        }
        let (budget, mut tried) = (memory.budget().clone(), 0);
        // Conditions that no values pass are a likelier mistake than a first term that is far out.
        let most_tries =
            if self.last.is_some() { budget.search } else { budget.search.div_ceil(10) };
        loop {
            let value = self.values.peek().map(|Reverse(value)| value.clone());
            if let Some(first) = self
                .regions
                .first_entry()
                .filter(|first| value.as_ref().is_none_or(|value| first.key().0 < *value))
            {
                let ((bound, _), region) = first.remove_entry();
                let found = memory.run(statement, |interpreter| {
                    Explorer::new(interpreter, forms, region.form, self.last.as_ref())
                        .explore(&region)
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
                let size = 4 * size_of::<Int>() + value.map_or(0, |value| value.heap_bytes());
                budget.hold(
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

struct Explorer<'a, 'b> {
    interpreter: &'a mut Interpreter<'b>,
    forms: &'a Forms,
    form: usize,
    /// Values up to this one have been dealt with.
    passed: Option<&'a Int>,
    found: Found,
}

impl<'a, 'b> Explorer<'a, 'b> {
    fn new(
        interpreter: &'a mut Interpreter<'b>,
        forms: &'a Forms,
        form: usize,
        passed: Option<&'a Int>,
    ) -> Self {
        Self { interpreter, forms, form, passed, found: Found::default() }
    }

    fn all(mut self) -> Result<Found> {
        self.descend(&[]).map(|()| self.found)
    }

    fn explore(mut self, region: &Region) -> Result<Found> {
        region
            .outer
            .iter()
            .enumerate()
            .for_each(|(slot, value)| self.interpreter.set(slot, value.clone()));
        let (mut next, stride) = (region.next.clone(), LONGEST_STRIDE.min(1 + region.taken / 16));
        for _ in 0..stride {
            if region.last.as_ref().is_some_and(|last| next > *last) {
                break;
            }
            self.visit(&region.outer, next.clone().into())?;
            next = &next + region.step;
        }
        self.postpone(Region {
            outer: region.outer.clone(),
            next,
            last: region.last.clone(),
            taken: region.taken + stride,
            ..*region
        })?;
        Ok(self.found)
    }

    /// Gives the next variable this value. A variable may start too low for the form to have a
    /// meaning, as k does in prime(k-1), so a value that is undefined there is passed over.
    fn visit(&mut self, outer: &[Number], value: Number) -> Result<()> {
        self.found.work += 1;
        let selection = &self.forms.forms[self.form].0[outer.len()];
        let visited = self.interpreter.passes(selection, value.clone()).and_then(|passes| {
            if passes {
                self.descend(&[outer, std::slice::from_ref(&value)].concat())
            } else {
                Ok(())
            }
        });
        let is_low = |value: &Number| value.is(0) || value.is(1);
        let is_early = self.interpreter.statement.functions.is_empty()
            && (is_low(&value) || outer.iter().any(is_low));
        visited.or_else(|error| if is_early && error.is_undefined() { Ok(()) } else { Err(error) })
    }

    /// With these variables set, starts on the range of the next. After the last, takes the form's value.
    fn descend(&mut self, outer: &[Number]) -> Result<()> {
        let (domain, form) = &self.forms.forms[self.form];
        let Some(selection) = domain.get(outer.len()) else {
            let value = self.interpreter.number(form)?;
            self.found.work += value.heap_bytes() as u64 / 4;
            self.found
                .values
                .extend(value.integer()?.filter(|value| !value.is_negative()).cloned());
            return Ok(());
        };
        let form = self.form;
        let region =
            |next, last, step| Region { form, outer: outer.to_vec(), next, last, step, taken: 0 };
        match self.interpreter.members(&selection.list)? {
            Members::Range { low: Some(low), high, .. } => self.postpone(region(low, high, 1)),
            Members::Range { low: None, high: Some(high), .. } => {
                self.postpone(region(high, None, -1))
            }
            Members::Range { .. } => [region(Int::ZERO, None, 1), region(Int::Small(-1), None, -1)]
                .into_iter()
                .try_for_each(|half| self.postpone(half)),
            mut listed => listed.try_for_each(|member| self.visit(outer, member)),
        }
    }

    /// Queues the region under its lower bound, unless it can have no new value.
    fn postpone(&mut self, region: Region) -> Result<()> {
        if region.last.as_ref().is_some_and(|last| region.next > *last) {
            return Ok(());
        }
        let (domain, form) = &self.forms.forms[self.form];
        let bounds = self.interpreter.bounds_from(
            &domain[region.outer.len()..],
            0,
            form,
            &region.next,
            region.step,
        )?;
        let is_spent =
            |high: Int| high.is_negative() || self.passed.is_some_and(|passed| high <= *passed);
        if !bounds.high().is_some_and(|high| is_spent(high.floor())) {
            self.found
                .regions
                .push((bounds.low().map_or(Int::ZERO, |low| low.ceiling().max(Int::ZERO)), region));
        }
        Ok(())
    }
}
