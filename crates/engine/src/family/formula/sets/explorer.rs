//! Takes some values from a region of a form's variables, and bounds those that are left.

use arith::failure::Result;
use arith::num::Int;
use arith::real::Number;
use terms::sequence::{Paths, Settings};

use super::rising::is_rising;
use crate::eval::{Interpreter, Members};
use crate::plan::WordForm;
use crate::statement::{Expr, Forms, List, Selection, Statement};

/// A bound costs as much as several values, so a far region gives up to this many at once.
const LONGEST_STRIDE: i64 = 256;

/// Beyond its stride, a region gives up the values that are at most this much above its bound, and half that bound.
const NEARBY: i64 = 256;

/// The outer variables have these values, and the next runs over the rest of its range.
pub(super) struct Region {
    /// Its place among the statement's forms.
    pub form: usize,
    pub outer: Vec<Number>,
    next: Int,
    last: Option<Int>,
    /// 1 or -1.
    step: i64,
    /// How many values the variable has had.
    taken: i64,
}

/// What exploring gives. It is kept only if all went well, so that it can be tried again.
#[derive(Default)]
pub(super) struct Found {
    pub values: Vec<Int>,
    pub regions: Vec<(Int, Region)>,
    pub work: u64,
}

/// What makes one form quicker to explore.
pub(super) struct Aids {
    /// Whether it has its least value at the corner of a region.
    is_rising: bool,
    words: Option<WordForm>,
}

impl Aids {
    pub fn of(
        statement: &Statement,
        domain: &[Selection],
        form: &Expr,
        settings: &Settings,
    ) -> Self {
        let words = || WordForm::of(statement, domain, form, &settings.budget);
        let is_fast = settings.paths == Paths::Fast;
        Self { is_rising: is_fast && is_rising(domain, form), words: is_fast.then(words).flatten() }
    }
}

pub(super) struct Explorer<'a, 'b> {
    interpreter: &'a mut Interpreter<'b>,
    forms: &'a Forms,
    form: usize,
    aids: &'a mut Aids,
    /// Values up to this one have been dealt with.
    passed: Option<&'a Int>,
    found: Found,
}

impl<'a, 'b> Explorer<'a, 'b> {
    pub fn new(
        interpreter: &'a mut Interpreter<'b>,
        forms: &'a Forms,
        form: usize,
        aids: &'a mut Aids,
        passed: Option<&'a Int>,
    ) -> Self {
        Self { interpreter, forms, form, aids, passed, found: Found::default() }
    }

    pub fn all(mut self) -> Result<Found> {
        self.descend(&[]).map(|()| self.found)
    }

    /// The region was queued under this bound.
    pub fn explore(mut self, region: &Region, bound: &Int) -> Result<Found> {
        region
            .outer
            .iter()
            .enumerate()
            .for_each(|(slot, value)| self.interpreter.set(slot, value.clone()));
        let (mut next, stride) = (region.next.clone(), LONGEST_STRIDE.min(1 + region.taken / 16));
        let horizon = bound.small().and_then(|bound| bound.checked_add(bound / 2 + NEARBY));
        let horizon = horizon.filter(|_| self.is_innermost(&region.outer)).map(Int::Small);
        let mut taken = 0;
        while taken < LONGEST_STRIDE && region.last.as_ref().is_none_or(|last| next <= *last) {
            let is_due = taken < stride;
            let latest = self.found.values.last().zip(horizon.as_ref());
            if !is_due && latest.is_none_or(|(value, horizon)| value > horizon) {
                break;
            }
            match self.visit(&region.outer, next.clone().into()) {
                // It will fail again in its turn, after the smaller values have been given.
                Err(_) if !is_due => break,
                visited => visited?,
            }
            (next, taken) = (&next + region.step, taken + 1);
        }
        let (outer, last) = (region.outer.clone(), region.last.clone());
        let rest = Region { outer, next, last, taken: region.taken + taken, ..*region };
        self.postpone(rest, Some(bound)).map(|()| self.found)
    }

    fn is_innermost(&self, outer: &[Number]) -> bool {
        outer.len() + 1 == self.forms.forms[self.form].0.len()
    }

    /// Gives the next variable this value. A variable may start too low for the form to have a
    /// meaning, as k does in prime(k-1), so a value that is undefined there is passed over.
    fn visit(&mut self, outer: &[Number], value: Number) -> Result<()> {
        self.found.work += 1;
        if let Some(found) = self.on_words(outer, &value) {
            self.found.values.extend(found.filter(|&value| value >= 0).map(Int::Small));
            return Ok(());
        }
        let selection = &self.forms.forms[self.form].0[outer.len()];
        let visited =
            self.interpreter.passes(selection, value.clone()).and_then(|passes| match passes {
                true if self.is_innermost(outer) => self.take_value(),
                true => self.descend(&[outer, std::slice::from_ref(&value)].concat()),
                false => Ok(()),
            });
        let is_low = |value: &Number| value.is(0) || value.is(1);
        let is_early = self.interpreter.statement.functions.is_empty()
            && (is_low(&value) || outer.iter().any(is_low));
        visited.or_else(|error| if is_early && error.is_undefined() { Ok(()) } else { Err(error) })
    }

    /// As [`WordForm::value`], if this is the value of the innermost variable.
    #[inline]
    fn on_words(&mut self, outer: &[Number], value: &Number) -> Option<Option<i64>> {
        let is_innermost = self.is_innermost(outer);
        let words = self.aids.words.as_mut().filter(|_| is_innermost)?;
        for (slot, variable) in outer.iter().chain([value]).enumerate() {
            let &Number::Int(Int::Small(small)) = variable else { return None };
            words.set(slot, small);
        }
        words.value()
    }

    /// With all the variables set.
    fn take_value(&mut self) -> Result<()> {
        let value = self.interpreter.number(&self.forms.forms[self.form].1)?;
        self.found.work += value.heap_bytes() as u64 / 4;
        self.found.values.extend(value.integer()?.filter(|value| !value.is_negative()).cloned());
        Ok(())
    }

    /// With these variables set, starts on the range of the next.
    fn descend(&mut self, outer: &[Number]) -> Result<()> {
        let Some(selection) = self.forms.forms[self.form].0.get(outer.len()) else {
            return self.take_value();
        };
        let form = self.form;
        let region =
            |next, last, step| Region { form, outer: outer.to_vec(), next, last, step, taken: 0 };
        match self.interpreter.members(&selection.list)? {
            Members::Range { low: Some(low), high, .. } => {
                self.postpone(region(low, high, 1), None)
            }
            Members::Range { low: None, high: Some(high), .. } => {
                self.postpone(region(high, None, -1), None)
            }
            Members::Range { .. } => [region(Int::ZERO, None, 1), region(Int::Small(-1), None, -1)]
                .into_iter()
                .try_for_each(|half| self.postpone(half, None)),
            mut listed => listed.try_for_each(|member| self.visit(outer, member)),
        }
    }

    /// The value with each variable of the region at its low end, rounded up.
    fn corner(&mut self, region: &Region) -> Result<Int> {
        let ((domain, form), slot) = (&self.forms.forms[self.form], region.outer.len());
        self.interpreter.set(slot, region.next.clone());
        for selection in &domain[slot + 1..] {
            if let List::Range { low: Some(low), .. } = &selection.list {
                let low = self.interpreter.number(low)?.ceiling()?;
                self.interpreter.set(selection.variable.slot, low);
            }
        }
        self.interpreter.number(form)?.ceiling()
    }

    /// Queues the region under its lower bound, unless it can have no new value. If it is the rest of
    /// a region, that had the bound `before`.
    fn postpone(&mut self, region: Region, before: Option<&Int>) -> Result<()> {
        if region.last.as_ref().is_some_and(|last| region.next > *last) {
            return Ok(());
        }
        // Where the corner does not rise, only an estimate can show that the region is spent.
        if self.aids.is_rising
            && let Ok(corner) = self.corner(&region)
            && before.is_none_or(|before| corner > *before)
        {
            self.found.regions.push((corner.max(Int::ZERO), region));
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
