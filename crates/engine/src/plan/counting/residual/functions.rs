//! The parts of a statement that residuals do not look into. The interpreter computes each, once
//! all its arguments are known.

use std::sync::Arc;

use arith::failure::Result;
use arith::num::{Budget, Int, Ratio, ToIndex};
use arith::real::Number;
use rustc_hash::FxHashMap;
use terms::sequence::Settings;

use super::Residual::{Exact, Known, Node, Undefined, Unknown};
use super::{Bounds, Op, Residual, Residuals};
use crate::eval::{Interpreter, Memory, Value};
use crate::statement::{Condition, Expr, Statement};

pub enum Function {
    Number { value: Expr, is_whole: bool },
    Condition(Condition),
}

pub struct Functions {
    statement: Arc<Statement>,
    memory: Memory,
    /// Each with the slots of its arguments.
    all: Vec<(Function, Vec<usize>)>,
    values: FxHashMap<(u32, Vec<Residual>), Residual>,
    exact: Vec<Ratio>,
    places: FxHashMap<Ratio, u32>,
}

impl Functions {
    pub fn new(statement: &Arc<Statement>, budget: &Budget) -> Self {
        let settings = Settings { budget: budget.clone(), ..Settings::default() };
        let (all, values, exact, places) = Default::default();
        let memory = Memory::new(statement, settings);
        Self { statement: statement.clone(), memory, all, values, exact, places }
    }

    pub fn add(&mut self, function: Function, slots: Vec<usize>) -> Option<u32> {
        self.all.push((function, slots));
        u32::try_from(self.all.len() - 1).ok()
    }

    pub fn number(&self, constant: Residual) -> Option<Number> {
        match constant {
            Known(value) => Some(Number::small(value)),
            Exact(place) => Some(self.exact[u64::from(place).index()].clone().into()),
            Undefined | Unknown | Node(_) => None,
        }
    }

    pub fn constant(&mut self, number: &Number) -> Residual {
        let (Some(ratio), Ok(next)) = (number.rational(), u32::try_from(self.exact.len())) else {
            return Unknown;
        };
        if let Some(small) = ratio.small() {
            return Known(small);
        }
        let place = *self.places.entry(ratio.clone()).or_insert(next);
        self.exact.extend((place == next).then_some(ratio));
        Exact(place)
    }

    /// Runs the interpreter with these constants in these slots. What rests on a probable prime is
    /// left to the caller's own interpreter, which reports that.
    pub fn run<T>(
        &mut self,
        slots: &[usize],
        constants: &[Residual],
        mut task: impl FnMut(&mut Interpreter<'_>, &[(Function, Vec<usize>)]) -> Result<T>,
    ) -> Option<T> {
        let values = constants.iter().map(|&it| self.number(it)).collect::<Option<Vec<_>>>()?;
        let outcome = self.memory.run(&self.statement, |interpreter| {
            for (&slot, value) in slots.iter().zip(&values) {
                interpreter.set(slot, value.clone());
            }
            task(interpreter, &self.all)
        });
        outcome.ok().filter(|_| !self.memory.rests_on_probable_primes())
    }

    pub(super) fn budget(&self) -> &Budget {
        self.memory.budget()
    }

    pub(super) fn remembered(&self) -> usize {
        2 * self.values.len()
    }

    pub(super) fn is_whole(&self, id: u32) -> bool {
        !matches!(self.all[u64::from(id).index()].0, Function::Number { is_whole: false, .. })
    }

    pub(super) fn bounds(&self, id: u32) -> Bounds {
        match self.all[u64::from(id).index()].0 {
            Function::Number { .. } => Bounds::ANY,
            Function::Condition(_) => Bounds::TRUTH,
        }
    }

    fn value(&mut self, id: u32, arguments: &[Residual]) -> Residual {
        let (key, place) = ((id, arguments.to_vec()), u64::from(id).index());
        if let Some(&value) = self.values.get(&key) {
            return value;
        }
        let slots = self.all[place].1.clone();
        let value = self.run(&slots, arguments, |interpreter, all| match &all[place].0 {
            Function::Number { value, .. } => interpreter.value(value).and_then(Value::into_number),
            Function::Condition(it) => Ok(Int::Small(interpreter.holds(it)?.into()).into()),
        });
        let value = value.map_or(Unknown, |number| self.constant(&number));
        *self.values.entry(key).or_insert(value)
    }
}

impl Residuals {
    pub fn apply(&mut self, function: u32, arguments: &[Residual]) -> Residual {
        if arguments.contains(&Unknown) || arguments.contains(&Undefined) {
            Unknown
        } else if arguments.iter().any(|it| matches!(it, Node(_))) {
            self.intern(Op::Apply(function), arguments)
        } else {
            self.functions.value(function, arguments)
        }
    }
}
