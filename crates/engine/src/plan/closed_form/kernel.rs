//! Steps each summand of a closed form by its ratio, and adds them up.

use std::sync::Arc;

use arith::algebra::Unrolled;
use arith::num::{Int, Term};
use arith::real::Number;
use terms::sequence::{Batch, Shape};

use crate::eval::{Memory, Value};
use crate::plan::guard::{Guard, Stretch};
use crate::plan::hypergeometric::{Product, Step, value_of};
use crate::plan::machine::{Frame, IntExpr};
use crate::plan::place::Place;
use crate::plan::{Kernel, Pass, Task};
use crate::statement::{Expr, Statement};

/// From this size on, a term is worth the gcd that shortens its ratio.
const LONG_TERM_BYTES: usize = 300;

pub struct Summand {
    pub coefficient: i64,
    pub value: SummandValue,
}

pub enum SummandValue {
    /// It is computed afresh for each term, on machine integers.
    Short(IntExpr),
    /// With its value in the last term.
    Stepped(Product, Term),
    /// The expression times the number. The interpreter gives that where the recurrence does not.
    Recurrent(Unrolled, Expr, i64),
}

/// The sum of the summands, over the divisor.
pub struct ClosedForm {
    summands: Vec<Summand>,
    divisor: i64,
    applies: Guard,
    /// Where `applies` is known to hold.
    applies_on: Stretch,
    /// With these, the interpreter gives a summand's value where it has no ratio to the last.
    statement: Arc<Statement>,
    memory: Memory,
    shape: Shape,
    place: Place,
    frame: Frame,
    /// These two are kept only so that their memory is used again.
    step: Step,
    total: Term,
}

impl ClosedForm {
    pub(super) fn new(
        task: Task<'_>,
        applies: Guard,
        summands: Vec<Summand>,
        divisor: i64,
    ) -> Option<Self> {
        Some(Self {
            summands,
            divisor,
            applies,
            applies_on: Stretch::default(),
            statement: task.statement.clone(),
            memory: task.memory(),
            shape: task.shape.clone(),
            place: Place::at(task.shape, 0)?,
            frame: Frame::new(task.budget.clone()),
            step: Step::default(),
            total: Term::ZERO,
        })
    }

    /// For when the next term does not follow on the last one computed.
    fn restart(&mut self) {
        for summand in &mut self.summands {
            if let SummandValue::Stepped(product, _) = &mut summand.value {
                product.restart();
            }
        }
    }

    #[inline]
    fn compute(&mut self) -> Option<&Term> {
        self.place.enter_row()?;
        if self.place.column == 0 {
            self.restart();
        }
        let (n, k) = (self.place.n, self.place.k);
        let Self { frame, step, total, .. } = self;
        frame.variables[..2].copy_from_slice(&[n, k]);
        if !self.applies_on.has(&self.place) {
            self.applies.holds(frame)?.then_some(())?;
            self.applies_on = Stretch::of(&self.place, [&self.applies], frame);
        }
        // A summand that is the whole term need not be copied.
        let is_alone = self.divisor == 1
            && matches!(
                self.summands[..],
                [Summand { coefficient: 1, value: SummandValue::Stepped(..) }]
            );
        for (position, Summand { coefficient, value }) in self.summands.iter_mut().enumerate() {
            let fresh;
            let value = match value {
                SummandValue::Short(rule) => {
                    fresh = Term::from_i128(rule.value::<i128>(frame)?);
                    &fresh
                }
                SummandValue::Recurrent(unrolled, expr, scale) => {
                    fresh = unrolled.term(n, None).or_else(|| {
                        let value = self.memory.run(&self.statement, |interpreter| {
                            interpreter.set(0, Value::small(n));
                            interpreter.number(expr)?.times(&Number::small(*scale))
                        });
                        let Ok(Number::Int(value)) = value else { return None };
                        unrolled.learn(n, &value);
                        Some(Term::from_int(&value))
                    })?;
                    frame
                        .budget
                        .hold("the earlier terms", unrolled.order() as u64, fresh.bytes())
                        .ok()?;
                    &fresh
                }
                SummandValue::Stepped(product, value) => {
                    if product.step(frame, step) {
                        multiply_by_ratio(value, step)?;
                    } else {
                        let first = self.memory.run(&self.statement, |interpreter| {
                            interpreter.set(0, Value::small(n));
                            interpreter.set(1, Value::small(k));
                            value_of(&product.stepped, interpreter)
                        });
                        let Ok(Number::Int(first)) = first else { return None };
                        *value = Term::from_int(&first);
                    }
                    &*value
                }
            };
            match position {
                _ if is_alone => break,
                0 => {
                    total.copy_from(value);
                    total.scale(*coefficient);
                }
                _ => total.add_multiple(value, *coefficient),
            }
        }
        match &self.summands[0].value {
            // Only the interpreter of the run can tell the user of that.
            _ if self.memory.rests_on_probable_primes() => None,
            SummandValue::Stepped(_, value) if is_alone => Some(value),
            _ => total.divide(self.divisor).map(|()| &*total),
        }
    }
}

/// `None` unless the result is an integer.
#[inline]
fn multiply_by_ratio(value: &mut Term, Step { up, down }: &mut Step) -> Option<()> {
    if let ([top], [bottom]) = (&mut up[..], &mut down[..])
        && value.bytes() > LONG_TERM_BYTES
    {
        let common = Int::Small(*top).gcd(&Int::Small(*bottom)).small()?;
        (*top, *bottom) = (*top / common, *bottom / common);
    }
    up.iter().for_each(|&factor| value.scale(factor));
    down.iter().try_for_each(|&divisor| value.divide(divisor))
}

impl Kernel for ClosedForm {
    fn seek(&mut self, position: u64) -> Option<u64> {
        self.place = Place::at(&self.shape, position)?;
        self.restart();
        Some(position)
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<(), Pass> {
        while batch.has_room() {
            batch.push(self.compute().ok_or(Pass)?).map_err(|_| Pass)?;
            self.place.advance();
        }
        Ok(())
    }

    fn learn(&mut self, _: &Int) -> Option<()> {
        self.restart();
        self.place.enter_row().map(|()| self.place.advance())
    }
}
