//! Runs a linear recurrence, keeping only the rows that later terms can need.

use std::collections::VecDeque;

use arith::math;
use arith::num::{Int, Term, ToIndex};
use terms::sequence::Batch;

use super::{Case, Combination, Parent};
use crate::plan::guard::Stretch;
use crate::plan::machine::{Frame, IntExpr};
use crate::plan::place::Place;
use crate::plan::{INDEX_LIMIT, Kernel, Pass, Task};

pub(super) struct Recurrence {
    /// Emptied when the rows outgrow the memory limit. The kernel then passes, and cannot learn.
    cases: Vec<Case>,
    /// The number of the case that applied last, and where that case is sure to apply.
    current: (usize, Stretch),
    last_case_from: Option<i64>,
    /// How many rows back the parents can be.
    reach: usize,
    is_table: bool,
    frame: Frame,
    place: Place,
    /// The last is the current one.
    rows: VecDeque<Row>,
    /// Old terms, whose memory is used again.
    spare: Vec<Term>,
    /// The one at `place`, once it is computed.
    term: Term,
}

/// In a sequence that is no table, each term is a row.
struct Row {
    n: i64,
    first_column: i64,
    terms: Vec<Term>,
}

impl Recurrence {
    /// `None` if no case has a parent.
    pub fn new(task: Task<'_>, cases: Vec<Case>, last_case_from: Option<i64>) -> Option<Self> {
        let parents = cases.iter().flat_map(|case| &case.value).flat_map(|value| &value.parents);
        Some(Self {
            reach: parents.map(|parent| parent.lags[0].index()).max()?,
            cases,
            current: Default::default(),
            last_case_from,
            is_table: task.shape.has_rows(),
            frame: Frame::new(task.budget.clone()),
            place: Place::at(task.shape, 0)?,
            rows: VecDeque::new(),
            spare: Vec::new(),
            term: Term::ZERO,
        })
    }

    #[inline]
    fn compute_term(&mut self) -> Option<()> {
        let Self { cases, current, frame, rows, term, place, .. } = self;
        place.enter_row()?;
        let (n, k) = (place.n, place.k);
        frame.variables[..2].copy_from_slice(&[n, k]);
        if !current.1.has(place) {
            let number = first_that_applies(cases, frame)?;
            let guards = cases[..=number].iter().map(|case| &case.applies);
            *current = (number, Stretch::of(place, guards, frame));
        }
        let Combination { parents, constant, divisor } = cases.get(current.0)?.enter(frame)?;
        let (constant, divisor) = (constant.value::<i64>(frame)?, divisor.value::<i64>(frame)?);
        let first_row = rows.front().map_or(n, |row| row.n);
        for (position, Parent { lags: [up, left], coefficient }) in parents.iter().enumerate() {
            let coefficient = coefficient.value::<i64>(frame)?;
            let row = rows.get((n - up - first_row).index()).filter(|row| row.n == n - up);
            let outside;
            let parent =
                match row.and_then(|row| row.terms.get((k - left - row.first_column).index())) {
                    Some(parent) => parent,
                    // The parent is below the offset, where only the interpreter knows the rules.
                    None if !self.is_table => return None,
                    None => {
                        outside = outside_cell(cases, frame, [n - up, k - left])?;
                        &outside
                    }
                };
            if position == 0 {
                term.copy_from(parent);
                term.scale(coefficient);
            } else {
                term.add_multiple(parent, coefficient);
            }
        }
        if parents.is_empty() {
            *term = constant.into();
        } else if constant != 0 {
            term.add_multiple(&constant.into(), 1);
        }
        term.divide(divisor)
    }

    /// Stores the term in its row, and moves on. `None` past the memory limit.
    #[inline]
    fn keep_term(&mut self) -> Option<()> {
        if self.rows.back().is_none_or(|row| row.n != self.place.n) {
            self.start_row()?;
        }
        let term = std::mem::replace(&mut self.term, self.spare.pop().unwrap_or(Term::ZERO));
        self.rows.back_mut()?.terms.push(term);
        self.place.advance();
        Some(())
    }

    fn start_row(&mut self) -> Option<()> {
        let Place { n, k, .. } = self.place;
        let oldest = self.rows.pop_front_if(|row| n - row.n > self.reach as i64);
        let mut terms = oldest.map(|row| row.terms).unwrap_or_default();
        let bytes = terms.iter().map(Term::bytes).sum::<usize>().max(self.term.bytes());
        self.frame.budget.hold("the earlier terms", 2 * self.reach as u64, bytes).ok()?;
        self.spare.extend(terms.drain(..).rev());
        self.rows.push_back(Row { n, first_column: k, terms });
        Some(())
    }

    /// The coefficients of a(n-1), a(n-2), ..., if from here on they are constant and nothing is added.
    fn signature(&self) -> Option<Vec<Int>> {
        if self.is_table || self.place.n < self.last_case_from? {
            return None;
        }
        let Combination { parents, constant: IntExpr::Constant(0), divisor: IntExpr::Constant(1) } =
            self.cases.last()?.value.as_ref()?
        else {
            return None;
        };
        let mut signature = vec![Int::ZERO; self.reach];
        for Parent { lags: [lag, _], coefficient } in parents {
            let IntExpr::Constant(coefficient) = coefficient else { return None };
            let sum = signature.get_mut((lag - 1).index())?;
            *sum = &*sum + *coefficient;
        }
        Some(signature)
    }
}

fn first_that_applies(cases: &[Case], frame: &mut Frame) -> Option<usize> {
    for (number, case) in cases.iter().enumerate() {
        if case.applies.holds(frame)? {
            return Some(number);
        }
    }
    None
}

impl Case {
    /// Its value, with the variable of its pattern set in the frame.
    #[inline]
    fn enter(&self, frame: &mut Frame) -> Option<&Combination> {
        if let Some((slot, value)) = &self.solved {
            frame.variables[*slot] = value.value(frame)?;
        }
        self.value.as_ref()
    }
}

/// The value that a rule gives outright to a cell beyond the rows, such as T(n,-1) = 0.
#[cold]
fn outside_cell(cases: &[Case], frame: &mut Frame, cell: [i64; 2]) -> Option<Term> {
    let variables = frame.variables;
    frame.variables[..2].copy_from_slice(&cell);
    let given = cases[first_that_applies(cases, frame)?]
        .enter(frame)
        .filter(|given| given.parents.is_empty() && given.divisor == IntExpr::ONE)?;
    let value = given.constant.value::<i64>(frame)?;
    frame.variables = variables;
    Some(value.into())
}

impl Kernel for Recurrence {
    fn seek(&mut self, _: u64) -> Option<u64> {
        Some(0)
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<(), Pass> {
        while batch.has_room() {
            self.compute_term().ok_or(Pass)?;
            batch.push(&self.term).map_err(|_| Pass)?;
            if self.keep_term().is_none() {
                self.cases.clear();
            }
        }
        Ok(())
    }

    fn learn(&mut self, term: &Int) -> Option<()> {
        self.term = Term::from_int(term);
        self.place.enter_row().filter(|()| !self.cases.is_empty())?;
        self.keep_term()
    }

    /// With constant coefficients, by fast powering.
    fn leap(&mut self, distance: u64) -> Option<()> {
        let signature = self.signature().filter(|it| math::jump_is_shorter(it, distance))?;
        let latest = self.rows.range(self.rows.len().checked_sub(self.reach)?..);
        let window = Vec::from_iter(latest.map(|row| Int::from(&row.terms[0])));
        let window = math::jump(&signature, &window, distance, &self.frame.budget).ok()?;
        self.place.n = self.place.n.checked_add_unsigned(distance).filter(|&n| n < INDEX_LIMIT)?;
        self.current = Default::default();
        let row = |(n, term)| Row { n, first_column: 0, terms: vec![Term::from_int(term)] };
        self.rows = (self.place.n - self.reach as i64..).zip(&window).map(row).collect();
        Some(())
    }
}
