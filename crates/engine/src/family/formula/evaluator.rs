//! The interpreter as a generator holds it: a statement, with what its evaluation keeps.

use std::sync::Arc;

use arith::failure::Result;
use arith::num::Int;
use terms::sequence::{Paths, Settings};

use crate::eval::{Interpreter, Memory, Value};
use crate::plan::Shortcuts;
use crate::statement::{Callee, FunctionId, Kind, Statement};

pub struct Evaluator {
    pub statement: Arc<Statement>,
    pub memory: Memory,
}

impl Evaluator {
    pub fn new(statement: Arc<Statement>, settings: Settings) -> Self {
        let mut memory = Memory::new(&statement, settings.clone());
        if settings.paths == Paths::Fast {
            memory.new_shortcut = Some(|| Box::new(Shortcuts::default()));
        }
        Self { memory, statement }
    }

    #[inline]
    pub fn run<T>(
        &mut self,
        mut task: impl FnMut(&mut Interpreter<'_>, &Kind) -> Result<T>,
    ) -> Result<T> {
        self.memory.run(&self.statement, |interpreter| task(interpreter, &self.statement.kind))
    }

    /// The value of a function, which has to be an integer.
    #[inline]
    pub fn term(&mut self, function: FunctionId, arguments: &[Value]) -> Result<Int> {
        self.run(|interpreter, _| {
            interpreter.call(Callee::Function(function), arguments)?.into_number()?.into_integer()
        })
    }
}
