//! Recurrences that are linear in earlier terms, with coefficients that are words: those with
//! constant or polynomial coefficients, and additive triangles. The sums are in decimal limbs.
//!
//! # Complexity
//! A pass over the digits for each coefficient; retains as many terms or rows as it looks back.

use std::collections::VecDeque;

use arith::math;
use arith::num::{Int, Term};
use num_bigint::BigInt;
use terms::sequence::{Batch, Layout};

use super::affine::offset_from;
use super::machine::{Compiler, Fraction, Frame, Test, Word};
use super::place::{Place, Stretch};
use super::{INDEX_LIMIT, Kernel, Pass, Plan, Task};
use crate::statement::*;

const LONGEST_LAG: i64 = 100_000;

/// Of sums and products around an earlier term.
const DEEPEST: usize = 6;

/// Each common denominator copies its factors, so its size is limited.
const MOST_DIVISOR_NODES: usize = 100;

/// (Sum of coefficient * earlier term + constant) / divisor.
pub(super) struct Combination {
    /// How far back each term is, in n and in k.
    pub taps: Vec<([i64; 2], Word)>,
    pub constant: Word,
    pub divisor: Word,
}

pub(super) struct Case {
    pub applies: Test,
    /// The slot and the value of the variable that its pattern solves for.
    pub solved: Option<(usize, Word)>,
    /// `None` for an initial value that is too long for a word.
    pub value: Option<Combination>,
}

struct Reader<'a, 'b> {
    compiler: &'a mut Compiler<'b>,
    main: FunctionId,
    /// For each argument, the variable of the rule and its distance from the argument.
    variables: Vec<Option<(usize, i64)>>,
}

impl Reader<'_, '_> {
    fn combination(&mut self, expr: &Expr, depth: usize) -> Option<Combination> {
        if let Some(Fraction { top, bottom }) = self.compiler.fraction(expr) {
            return Some(Combination { taps: Vec::new(), constant: top, divisor: bottom });
        }
        let depth = depth.checked_sub(1)?;
        match &expr.node {
            Node::Call(Callee::Function(id), arguments) if *id == self.main => {
                let mut lags = [0; 2];
                for ((lag, argument), variable) in
                    lags.iter_mut().zip(arguments).zip(&self.variables)
                {
                    let (slot, shift) = (*variable)?;
                    *lag = shift
                        .checked_sub(offset_from(argument, slot)?)
                        .filter(|lag| lag.unsigned_abs() <= LONGEST_LAG as u64)?;
                }
                (lags > [0, 0]).then(|| Combination {
                    taps: vec![(lags, Word::ONE)],
                    constant: Word::ZERO,
                    divisor: Word::ONE,
                })
            }
            Node::Sum(terms) => {
                let zero =
                    Combination { taps: Vec::new(), constant: Word::ZERO, divisor: Word::ONE };
                terms.iter().try_fold(zero, |sum, term| {
                    let sign = Word::Constant(if term.is_inverse { -1 } else { 1 });
                    sum.plus(self.combination(&term.expr, depth)?.scaled(&sign))
                })
            }
            Node::Product(factors) => {
                let (mut scale, mut linear) = (Fraction::whole(Word::ONE), None);
                for factor in factors {
                    match self.compiler.fraction(&factor.expr) {
                        Some(value) => {
                            scale =
                                scale.times(if factor.is_inverse { value.inverse() } else { value })
                        }
                        None if linear.is_none() && !factor.is_inverse => {
                            linear = Some(self.combination(&factor.expr, depth)?)
                        }
                        None => return None,
                    }
                }
                let linear = linear?.scaled(&scale.top);
                Some(Combination { divisor: linear.divisor.times(scale.bottom), ..linear })
            }
            _ => None,
        }
    }
}

impl Combination {
    fn plus(mut self, mut other: Self) -> Option<Self> {
        if self.divisor != other.divisor {
            let (ours, theirs) = (self.divisor.clone(), other.divisor.clone());
            (self, other) = (self.scaled(&theirs), other.scaled(&ours));
            self.divisor = ours.times(theirs);
            if self.divisor.size() >= MOST_DIVISOR_NODES {
                return None;
            }
        }
        self.taps.extend(other.taps);
        Some(Self { constant: self.constant.plus(other.constant, false), ..self })
    }

    /// Multiplies all but the divisor.
    fn scaled(self, factor: &Word) -> Self {
        let taps = self
            .taps
            .into_iter()
            .map(|(lags, coefficient)| (lags, coefficient.times(factor.clone())))
            .collect();
        let constant = if self.constant == Word::ZERO {
            self.constant
        } else {
            self.constant.times(factor.clone())
        };
        Self { taps, constant, divisor: self.divisor }
    }
}

pub(super) fn plan(task: Task<'_>, main: FunctionId) -> Option<Plan> {
    let function = &task.statement.functions[main];
    let Body::Rules(rules) = &function.body else { return None };
    if !function.is_recursive || matches!(task.shape.layout, Layout::Antidiagonals(_)) {
        return None;
    }
    let mut compiler = Compiler::new(task.statement, None, function.arity);
    let case = |rule: &Rule| {
        let [value] = &rule.values[..] else { return None };
        let (applies, solved) = compiler.applies(rule)?;
        let variable = |pattern: &Pattern| match pattern {
            Pattern::Any(variable) => Some((variable.slot, 0)),
            Pattern::Linear { variable, scale, shift } if scale.is(1) => {
                Some((variable.slot, shift.word()?))
            }
            _ => None,
        };
        let variables = rule.patterns.iter().map(variable).collect();
        let combination = compiler.in_rule(rule, |compiler| {
            Reader { compiler, main, variables }.combination(value, DEEPEST)
        });
        (combination.is_some() || value.uses.is_empty()).then_some(Case {
            applies,
            solved,
            value: combination,
        })
    };
    of_cases(task, rules.iter().map(case).collect::<Option<_>>()?, steady_from(rules))
}

pub(super) fn of_cases(task: Task<'_>, cases: Vec<Case>, steady_from: Option<i64>) -> Option<Plan> {
    let reach = cases
        .iter()
        .flat_map(|case| &case.value)
        .flat_map(|value| &value.taps)
        .map(|([lag, _], _)| *lag as usize)
        .max()?;
    let kernel = Linear {
        cases,
        current: Default::default(),
        reach,
        steady_from,
        frame: Frame::new(task.budget.clone()),
        place: Place::at(task.shape, 0)?,
        rows: VecDeque::new(),
        spare: Vec::new(),
        term: Term::ZERO,
        is_table: task.shape.has_rows(),
    };
    Some(Plan::in_order(
        if kernel.is_table {
            "an additive triangle, in decimal limbs"
        } else {
            "a linear recurrence, in decimal limbs"
        },
        kernel,
    ))
}

/// The n from which the last rule is sure to apply, if the others are single values.
fn steady_from(rules: &[Rule]) -> Option<i64> {
    let (general, given) = rules.split_last()?;
    let indices = given.iter().map(|rule| {
        if let [Pattern::Equal(index)] = &rule.patterns[..] {
            index.literal()?.word()
        } else {
            None
        }
    });
    let bound = match (&general.guard, &general.patterns[..]) {
        (None, [_]) => 0,
        (Some(Condition::Compare(std::cmp::Ordering::Greater, sides)), [Pattern::Any(_)])
            if matches!(sides[0].node, Node::Variable(_)) =>
        {
            sides[1].literal()?.word()?
        }
        (Some(Condition::Not(claim)), [Pattern::Any(_)])
            if let Condition::Compare(std::cmp::Ordering::Less, sides) = &**claim
                && matches!(sides[0].node, Node::Variable(_)) =>
        {
            sides[1].literal()?.word()?
        }
        _ => return None,
    };
    indices.collect::<Option<Vec<_>>>()?.into_iter().chain([bound]).max()?.checked_add(1)
}

/// In a list, each term is a row.
struct Row {
    n: i64,
    first_column: i64,
    terms: Vec<Term>,
}

struct Linear {
    cases: Vec<Case>,
    /// The last case that applied, and where it is sure to.
    current: (usize, Stretch),
    /// How many rows back the terms come from.
    reach: usize,
    steady_from: Option<i64>,
    is_table: bool,
    frame: Frame,
    place: Place,
    /// The last is the current one.
    rows: VecDeque<Row>,
    /// Old terms, whose memory is used again.
    spare: Vec<Term>,
    term: Term,
}

fn case_for(cases: &[Case], frame: &mut Frame) -> Option<usize> {
    for (number, case) in cases.iter().enumerate() {
        if case.applies.holds::<i64>(frame)? {
            return Some(number);
        }
    }
    None
}

impl Case {
    #[inline]
    fn enter(&self, frame: &mut Frame) -> Option<&Combination> {
        if let Some((slot, value)) = &self.solved {
            frame.variables[*slot] = value.value(frame)?;
        }
        self.value.as_ref()
    }
}

/// The value that a rule gives outright to a cell beyond the rows.
#[cold]
fn outside_cell(cases: &[Case], frame: &mut Frame, cell: [i64; 2]) -> Option<Term> {
    let variables = frame.variables;
    frame.variables[..2].copy_from_slice(&cell);
    let given = cases[case_for(cases, frame)?]
        .enter(frame)
        .filter(|given| given.taps.is_empty() && given.divisor == Word::ONE)?;
    let value = given.constant.value::<i64>(frame)?;
    frame.variables = variables;
    Some(value.into())
}

impl Linear {
    /// Into `term`.
    #[inline]
    fn compute(&mut self) -> Option<()> {
        let Self { cases, current, frame, rows, term, place, .. } = self;
        place.settle()?;
        let (n, k) = (place.n, place.k);
        frame.variables[..2].copy_from_slice(&[n, k]);
        if !current.1.has(place) {
            let number = case_for(cases, frame)?;
            let tests = cases[..=number].iter().map(|case| &case.applies);
            *current = (number, Stretch::of(place, tests, frame));
        }
        let Combination { taps, constant, divisor } = cases.get(current.0)?.enter(frame)?;
        let (constant, divisor) = (constant.value::<i64>(frame)?, divisor.value::<i64>(frame)?);
        let first_row = rows.front().map_or(n, |row| row.n);
        for (position, &([up, left], ref coefficient)) in taps.iter().enumerate() {
            let coefficient = coefficient.value::<i64>(frame)?;
            let row = rows.get((n - up - first_row) as usize).filter(|row| row.n == n - up);
            let outside;
            let earlier =
                match row.and_then(|row| row.terms.get((k - left - row.first_column) as usize)) {
                    Some(earlier) => earlier,
                    // In a list, a term below the offset has rules of its own.
                    None if !self.is_table => return None,
                    None => {
                        outside = outside_cell(cases, frame, [n - up, k - left])?;
                        &outside
                    }
                };
            if position == 0 {
                term.copy_from(earlier);
                term.scale(coefficient);
            } else {
                term.add_multiple(earlier, coefficient);
            }
        }
        if taps.is_empty() {
            *term = constant.into();
        } else if constant != 0 {
            term.add_multiple(&constant.into(), 1);
        }
        term.divide(divisor)
    }

    #[inline]
    fn keep(&mut self) -> Option<()> {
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
}

impl Kernel for Linear {
    fn seek(&mut self, _: u64) -> Option<u64> {
        Some(0)
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<(), Pass> {
        while batch.has_room() {
            self.compute().ok_or(Pass)?;
            batch.push(&self.term).map_err(|_| Pass)?;
            if self.keep().is_none() {
                // Its memory is spent. With no cases it passes, and cannot learn.
                self.cases.clear();
            }
        }
        Ok(())
    }

    fn learn(&mut self, term: &Int) -> Option<()> {
        self.term = Term::from_int(term);
        self.place.settle().filter(|()| !self.cases.is_empty()).and_then(|()| self.keep())
    }

    /// With constant coefficients, by fast powering.
    fn leap(&mut self, distance: u64) -> Option<()> {
        let Combination { taps, constant: Word::Constant(0), divisor: Word::Constant(1) } =
            self.cases.last().filter(|_| !self.is_table)?.value.as_ref()?
        else {
            return None;
        };
        let mut signature = vec![BigInt::ZERO; self.reach];
        for ([lag, _], coefficient) in taps {
            let Word::Constant(coefficient) = coefficient else { return None };
            signature[*lag as usize - 1] += *coefficient;
        }
        let first = self
            .rows
            .len()
            .checked_sub(self.reach)
            .filter(|_| self.steady_from.is_some_and(|n| self.place.n >= n))?;
        let window = Vec::from_iter(self.rows.range(first..).map(|row| row.terms[0].to_bigint()));
        let window = math::jump_if_shorter(&signature, &window, distance, &self.frame.budget)?;
        self.place.n = self.place.n.checked_add_unsigned(distance).filter(|&n| n < INDEX_LIMIT)?;
        self.current = Default::default();
        let rows = (self.place.n - self.reach as i64..).zip(window);
        self.rows = rows
            .map(|(n, term)| Row { n, first_column: 0, terms: vec![Term::from_bigint(&term)] })
            .collect();
        Some(())
    }
}
