//! Calls of built-in names, whose meanings are in their records.

use arith::failure::Result;
use arith::num::Int;

use super::{Call, Interpreter, Value};
use crate::library::{Builtin, ListFunction, Meaning};
use crate::statement::Expr;

impl Interpreter<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Result<Value> {
        let record = builtin.record();
        let mut call = Call { interpreter: self, names: record.names, arguments };
        match record.meaning {
            Meaning::Integer(meaning) => meaning(&mut call).map(Value::from),
            Meaning::Number(meaning) => meaning(&mut call).map(Value::from),
            Meaning::NumberOrSeries(meaning) => meaning(&mut call),
        }
    }

    pub(super) fn list_function(
        &mut self,
        function: ListFunction,
        arguments: &[Expr],
    ) -> Result<Vec<Int>> {
        let record = function.record();
        (record.meaning)(&mut Call { interpreter: self, names: record.names, arguments })
            .map_err(|failure| failure.spanning(arguments[0].span))
    }
}
