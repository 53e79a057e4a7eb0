//! Closed forms that are sums of hypergeometric terms, such as C(2n,n)/(n+1), (10^n - 1)/9 and the
//! rows of C(n,k). Each term steps by its ratio, in decimal limbs.
//!
//! # Complexity
//! A multiplication and a division by a word for each term of the sum.

use std::sync::Arc;

use arith::num::{Int, Ratio, Term};
use arith::real::Number;
use num_integer::Integer;
use terms::sequence::{Batch, Layout, Settings, Shape};

use super::hypergeometric::{Product, Step, factors_of, value_of};
use super::machine::{Compiler, Frame, Test, Word};
use super::place::{Place, Stretch};
use super::{Kernel, Pass, Plan, Task};
use crate::eval::{Memory, Value};
use crate::statement::*;

/// From this size on, a term is worth the gcd that shortens its ratio.
const LONG_BYTES: usize = 300;

const MOST_SUMMANDS: usize = 32;

/// Of sums and products within each other.
const DEEPEST: usize = 8;

struct Summand {
    coefficient: i64,
    form: Form,
}

enum Form {
    Word(Word),
    /// With its last value.
    Stepped(Product, Term),
}

/// The expression as constants times products.
fn summands(
    expr: &Expr,
    scale: &Ratio,
    depth: usize,
    all: &mut Vec<(Ratio, Vec<Operand>)>,
) -> Option<()> {
    if let Node::Sum(terms) = &expr.node {
        return terms.iter().try_for_each(|term| {
            summands(
                &term.expr,
                &if term.is_inverse { -scale } else { scale.clone() },
                depth.checked_sub(1)?,
                all,
            )
        });
    }
    let (mut scale, mut factors) = (scale.clone(), Vec::new());
    for factor in factors_of(expr) {
        match &factor.expr.node {
            Node::Number(number) if factor.is_inverse => {
                scale = scale.over(&number.rational()?).ok()?
            }
            Node::Number(number) => scale = &scale * &number.rational()?,
            _ => factors.push(factor),
        }
    }
    match &factors[..] {
        [Operand { is_inverse: false, expr }]
            if matches!(expr.node, Node::Sum(_) | Node::Product(_)) =>
        {
            summands(expr, &scale, depth.checked_sub(1)?, all)
        }
        _ => {
            all.push((scale, factors));
            (all.len() <= MOST_SUMMANDS).then_some(())
        }
    }
}

pub(super) fn plan(task: Task<'_>, main: FunctionId) -> Option<Plan> {
    let function = &task.statement.functions[main];
    let Body::Rules(rules) = &function.body else { return None };
    if function.is_recursive || matches!(task.shape.layout, Layout::Antidiagonals(_)) {
        return None;
    }
    let (rule, special) = rules.split_last()?;
    let mut compiler = Compiler::new(task.statement, None, function.arity);
    let (fits, None) = compiler.applies(rule)? else { return None };
    // The last rule applies where it fits and no earlier one does.
    let mut tests = Vec::new();
    for earlier in special {
        tests.push(Test::Not(Box::new(compiler.applies(earlier)?.0)));
    }
    if fits != Test::All(Vec::new()) {
        tests.push(fits);
    }
    let [value] = &rule.values[..] else { return None };
    let mut parts = Vec::new();
    summands(value, &Ratio::ONE, DEEPEST, &mut parts)?;
    let divisor =
        parts.iter().try_fold(Int::ONE, |lcm, (scale, _)| lcm.lcm(scale.denominator()).ok())?;
    let summand = |(scale, factors): (Ratio, Vec<Operand>)| {
        let product = Product::of(&factors, function.arity - 1, &mut compiler);
        let form = match product.grows() && product.others.is_empty() {
            true => Form::Stepped(product, Term::ZERO),
            false => {
                Form::Word(compiler.word(&Expr { node: Node::Product(factors), ..value.clone() })?)
            }
        };
        Some(Summand { coefficient: (&scale * &divisor.clone().into()).word()?, form })
    };
    let summands: Vec<_> = parts.into_iter().map(summand).collect::<Option<_>>()?;
    if !summands.iter().any(|summand| matches!(summand.form, Form::Stepped(..))) {
        return None;
    }
    let memory = Memory::new(
        task.statement,
        Settings { budget: task.budget.clone(), ..Settings::default() },
    );
    let kernel = Closed {
        statement: task.statement.clone(),
        memory,
        shape: task.shape.clone(),
        place: Place::at(task.shape, 0)?,
        frame: Frame::new(task.budget.clone()),
        applies: Test::All(tests),
        applies_on: Stretch::default(),
        summands,
        divisor: divisor.word()?,
        step: Step::default(),
        total: Term::ZERO,
    };
    Some(Plan::in_order(
        "hypergeometric terms, each from the last by its ratio, in decimal limbs",
        kernel,
    ))
}

struct Closed {
    statement: Arc<Statement>,
    /// For the first value of each term.
    memory: Memory,
    shape: Shape,
    place: Place,
    frame: Frame,
    applies: Test,
    applies_on: Stretch,
    summands: Vec<Summand>,
    divisor: i64,
    step: Step,
    total: Term,
}

impl Closed {
    fn restart(&mut self) {
        for summand in &mut self.summands {
            if let Form::Stepped(product, _) = &mut summand.form {
                product.restart();
            }
        }
    }

    #[inline]
    fn compute(&mut self) -> Option<&Term> {
        self.place.settle()?;
        if self.place.column == 0 {
            self.restart();
        }
        let (n, k) = (self.place.n, self.place.k);
        let Self { frame, step, total, .. } = self;
        frame.variables[..2].copy_from_slice(&[n, k]);
        if !self.applies_on.has(&self.place) {
            self.applies.holds::<i64>(frame)?.then_some(())?;
            self.applies_on = Stretch::of(&self.place, [&self.applies].into_iter(), frame);
        }
        let is_alone =
            self.divisor == 1 && matches!(self.summands[..], [Summand { coefficient: 1, .. }]);
        for (position, Summand { coefficient, form }) in self.summands.iter_mut().enumerate() {
            let word;
            let value = match form {
                Form::Word(rule) => {
                    word = Term::from_i128(rule.value::<i128>(frame)?);
                    &word
                }
                Form::Stepped(product, value) => {
                    if product.step(frame, step) {
                        advance(value, step).map(|()| &*value)?
                    } else {
                        let first = self.memory.run(&self.statement, |interpreter| {
                            interpreter.set(0, Value::word(n));
                            interpreter.set(1, Value::word(k));
                            value_of(&product.stepped, interpreter)
                        });
                        let Ok(Number::Int(first)) = first else { return None };
                        *value = Term::from_int(&first);
                        &*value
                    }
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
        match &self.summands[0].form {
            _ if self.memory.rests_on_probable_primes() => None,
            Form::Stepped(_, value) if is_alone => Some(value),
            _ => total.divide(self.divisor).map(|()| &*total),
        }
    }
}

#[inline]
fn advance(value: &mut Term, Step { up, down }: &mut Step) -> Option<()> {
    if let ([top], [bottom]) = (&mut up[..], &mut down[..])
        && value.bytes() > LONG_BYTES
    {
        let common = i64::try_from(top.unsigned_abs().gcd(&bottom.unsigned_abs())).ok()?;
        (*top, *bottom) = (*top / common, *bottom / common);
    }
    up.iter().for_each(|&factor| value.scale(factor));
    down.iter().try_for_each(|&divisor| value.divide(divisor))
}

impl Kernel for Closed {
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
        self.place.settle().map(|()| self.place.advance())
    }
}
