//! The kernels for terms that fit in machine integers: any formula, any recurrence on earlier
//! terms, and greedy sequences.

use arith::num::{Int, Term, ToIndex};
use terms::sequence::{Batch, SearchProgress, Shape};

use super::columns::{FEWEST_TERMS, LANES};
use super::steps::Steps;
use super::{Compiler, Frame, IntExpr, Test};
use crate::plan::place::Place;
use crate::plan::{Kernel, Pass, Plan, Task};
use crate::statement::{Body, FunctionId, Greedy};

/// A recurrence that may skip far back, as on n/2, is left to the interpreter past this position.
const LONGEST_WALK: u64 = 20_000_000;

/// The terms that a recurrence of fixed order keeps beyond those it needs, to drop them seldom.
const SLACK: usize = 1 << 12;

/// Where a column or a list of steps fails, the tree gives so many terms before it is tried again.
const PAUSE: usize = 16 * LANES;

pub(in crate::plan) fn plan(task: Task<'_>, main: FunctionId) -> Option<Plan> {
    let function = &task.statement.functions[main];
    let own = function.is_recursive.then_some(main);
    let mut compiler = Compiler::new(task.statement, own, function.arity);
    let rule = compiler.function(main)?;
    let (place, mut frame) = (Place::at(task.shape, 0)?, Frame::new(task.budget.clone()));
    if own.is_none() {
        let kernel = Box::new(Independent {
            pause: rule.eventually().0.is_quick().then_some(0),
            rule,
            position: 0,
            place,
            frame,
            shape: task.shape.clone(),
            is_wide: false,
        });
        return Some(Plan {
            kernel,
            method: "machine words where they suffice, and otherwise the rules term by term",
            is_independent: !compiler.sieves,
        });
    }
    frame.first_kept = place.n;
    let kernel = Recurrent {
        steps: Steps::of(rule.eventually().0),
        pause: 0,
        rule,
        n: place.n,
        frame,
        reach: compiler.reach.map(|reach| reach.max(0).index()),
    };
    Some(Plan::in_order("machine words, from the earlier terms", kernel))
}

struct Independent {
    rule: IntExpr,
    shape: Shape,
    position: u64,
    place: Place,
    frame: Frame,
    /// Whether the last term needed 128 bits.
    is_wide: bool,
    /// How many terms are still to come one by one; `None` if all are.
    pause: Option<usize>,
}

impl Independent {
    /// Gives the next terms of the row at once, unless they are few or it cannot.
    fn fill_column(&mut self, batch: &mut Batch) -> Option<()> {
        let count = batch.room().min(LANES).min(self.place.left_in_row().index());
        (count >= FEWEST_TERMS.index()).then_some(())?;
        let (mut n, mut k) = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            [n[lane], k[lane]] = self.place.ahead(lane);
        }
        let (rule, _) = Some(self.rule.eventually()).filter(|it| n[0].min(n[count - 1]) >= it.1)?;
        let terms = &mut [0; LANES][..count];
        let lanes = [(0, &n[..]), (1, &k[..])];
        let lanes = &lanes[..1 + usize::from(self.shape.has_rows())];
        if rule.column(lanes, terms, &mut self.frame).is_none() {
            self.pause = Some(PAUSE);
            return None;
        }
        batch.extend_small(terms);
        self.place.advance_by(count);
        self.position = self.position.wrapping_add(count as u64);
        Some(())
    }
}

impl Kernel for Independent {
    fn seek(&mut self, position: u64) -> Option<u64> {
        (self.place, self.position) = (Place::at(&self.shape, position)?, position);
        Some(position)
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<(), Pass> {
        self.frame.progress = batch.search_progress.clone();
        while batch.has_room() {
            self.place.enter_row().ok_or(Pass)?;
            if self.pause == Some(0) && !self.is_wide && self.fill_column(batch).is_some() {
                continue;
            }
            self.pause = self.pause.map(|pause| pause.saturating_sub(1));
            self.frame.variables[..2].copy_from_slice(&[self.place.n, self.place.k]);
            match (!self.is_wide).then(|| self.rule.value::<i64>(&mut self.frame)).flatten() {
                Some(small) => batch.push_small(small),
                None => {
                    let wide = self.rule.value::<i128>(&mut self.frame).ok_or(Pass)?;
                    self.is_wide = i64::try_from(wide).is_err();
                    batch.push(&Term::from_i128(wide)).map_err(|_| Pass)?;
                }
            }
            self.place.advance();
            self.position = self.position.wrapping_add(1);
        }
        Ok(())
    }

    fn leap(&mut self, distance: u64) -> Option<()> {
        self.seek(self.position.checked_add(distance)?).map(drop)
    }

    fn gives_only_words(&self) -> bool {
        true
    }

    fn learn(&mut self, _: &Int) -> Option<()> {
        self.position = self.position.wrapping_add(1);
        self.place.enter_row().map(|()| self.place.advance())
    }
}

struct Recurrent {
    rule: IntExpr,
    /// Of the rule for large n.
    steps: Option<Steps>,
    /// How many terms are still to come from the tree.
    pause: usize,
    n: i64,
    frame: Frame,
    reach: Option<usize>,
}

impl Kernel for Recurrent {
    fn seek(&mut self, position: u64) -> Option<u64> {
        (self.reach.is_some() || position <= LONGEST_WALK).then_some(0)
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<(), Pass> {
        let frame = &mut self.frame;
        frame.progress = batch.search_progress.clone();
        if let Some(dropped @ SLACK..) = self
            .reach
            .map(|reach| frame.history.len().saturating_sub(reach))
            .filter(|&dropped| 2 * dropped > frame.history.len())
        {
            frame.history.drain(..dropped);
            frame.first_kept += dropped as i64;
        }
        frame
            .budget
            .hold("the terms so far", frame.history.len() as u64, 2 * size_of::<i64>())
            .map_err(|_| Pass)?;
        let (rule, steps) = match self.rule.eventually() {
            (rule, from) if self.n >= from => (rule, self.steps.as_mut()),
            _ => (&self.rule, None),
        };
        if let Some(steps) = steps.filter(|_| self.pause == 0) {
            let known = frame.history.len();
            if steps.run(self.n, batch.room(), frame).is_none() {
                self.pause = PAUSE;
            }
            batch.extend_small(&frame.history[known..]);
            self.n += (frame.history.len() - known) as i64;
        }
        while batch.has_room() {
            frame.variables[0] = self.n;
            let term = rule
                .value::<i64>(frame)
                .or_else(|| rule.value::<i128>(frame)?.try_into().ok())
                .ok_or(Pass)?;
            frame.history.push(term);
            batch.push_small(term);
            (self.n, self.pause) = (self.n + 1, self.pause.saturating_sub(1));
        }
        Ok(())
    }

    fn gives_only_words(&self) -> bool {
        true
    }

    fn learn(&mut self, term: &Int) -> Option<()> {
        self.frame.history.push(term.small()?);
        self.n += 1;
        Some(())
    }
}

pub(in crate::plan) fn plan_greedy(task: Task<'_>, greedy: &Greedy) -> Option<Plan> {
    let mut compiler = Compiler::new(task.statement, Some(greedy.terms), 1);
    let (given, condition) = (compiler.function(greedy.terms)?, compiler.test(&greedy.condition)?);
    let guard =
        greedy.guard.as_ref().map_or(Some(Test::All(Vec::new())), |guard| compiler.test(guard))?;
    let fits = Test::Not(Box::new(Test::All(vec![guard, Test::Not(Box::new(condition))])));
    let mut frame = Frame::new(task.budget.clone());
    frame.first_kept = Place::at(task.shape, 0)?.n;
    let Body::Rules(rules) = &task.statement.functions[greedy.terms].body else { return None };
    let is_given = Test::Not(Box::new(Test::All(
        rules
            .iter()
            .map(|rule| Some(Test::Not(Box::new(compiler.applies(rule)?.0))))
            .collect::<Option<_>>()?,
    )));
    let kernel = Earliest {
        given,
        is_given,
        fits,
        frame,
        distinct: greedy.distinct,
        skipped: Vec::new(),
        frontier: greedy.least,
        has_searched: false,
    };
    Some(Plan::in_order("machine words, trying only the values that are still unused", kernel))
}

struct Earliest {
    given: IntExpr,
    is_given: Test,
    fits: Test,
    frame: Frame,
    distinct: bool,
    /// The candidates are these, and then all from the frontier on.
    skipped: Vec<i64>,
    frontier: i64,
    has_searched: bool,
}

impl Earliest {
    fn next(&mut self, progress: &mut Option<SearchProgress>) -> Option<i64> {
        self.has_searched = true;
        let (count, frame) = (self.frame.history.len(), &mut self.frame);
        frame.variables[0] = frame.first_kept + count as i64;
        if self.is_given.holds::<i64>(frame)? {
            let term = self
                .given
                .value(frame)
                .filter(|&term| !self.distinct || !frame.has_seen(term, count))?;
            self.skipped.retain(|&free| free != term);
            return Some(term);
        }
        frame
            .budget
            .hold("the terms so far", (count + self.skipped.len()) as u64, 5 * size_of::<i64>())
            .ok()?;
        let fits = |frame: &mut Frame, candidate| {
            frame.history.push(candidate);
            let fits = self.fits.holds::<i64>(frame);
            frame.history.pop();
            frame.tick().and(fits)
        };
        for place in 0..self.skipped.len() {
            if fits(frame, self.skipped[place])? {
                return Some(self.skipped.remove(place));
            }
        }
        let least = self.skipped.first().copied().unwrap_or(self.frontier);
        for candidate in
            self.frontier..least.saturating_add_unsigned(frame.budget.search.min(1 << 26))
        {
            let is_free = !self.distinct || !frame.has_seen(candidate, count);
            let is_chosen = is_free && fits(frame, candidate)?;
            if self.distinct {
                self.frontier += 1;
                self.skipped.extend((is_free && !is_chosen).then_some(candidate));
            }
            if is_chosen {
                return Some(candidate);
            }
            frame.tell(progress, candidate);
        }
        None
    }
}

impl Kernel for Earliest {
    fn seek(&mut self, _: u64) -> Option<u64> {
        Some(0)
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<(), Pass> {
        while batch.has_room() {
            let term = self.next(&mut batch.search_progress).ok_or(Pass)?;
            self.frame.history.push(term);
            batch.push_small(term);
        }
        Ok(())
    }

    fn gives_only_words(&self) -> bool {
        true
    }

    fn learn(&mut self, term: &Int) -> Option<()> {
        // Only before the first search: one that failed may have left the candidates in disorder.
        let term = term.small().filter(|_| !self.has_searched)?;
        self.frame.history.push(term);
        Some(())
    }
}
