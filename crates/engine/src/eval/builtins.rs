//! Calls of built-in names, whose meanings are in their records.

use arith::failure::Result;

use super::{Call, Interpreter, Objects, Value};
use crate::library::{Builtin, ListFunction, ListMeaning, Meaning};
use crate::statement::{Expr, List};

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
    ) -> Result<Vec<Value>> {
        let record = function.record();
        let mut call = Call { interpreter: self, names: record.names, arguments };
        let members = match record.meaning {
            ListMeaning::Integers(meaning) => {
                meaning(&mut call).map(|members| members.into_iter().map(Value::from).collect())
            }
            ListMeaning::Values(meaning) => meaning(&mut call),
            ListMeaning::Streamed(meaning) => meaning(&mut call).and_then(|it| self.held(it)),
        };
        members.map_err(|failure| failure.spanning(arguments[0].span))
    }

    /// The class that the list is, if it is one.
    pub fn objects(&mut self, list: &List) -> Result<Option<Objects>> {
        let List::Function(function, arguments) = list else { return Ok(None) };
        let record = function.record();
        let ListMeaning::Streamed(meaning) = record.meaning else { return Ok(None) };
        let objects = meaning(&mut Call { interpreter: self, names: record.names, arguments });
        objects.map(Some).map_err(|failure| failure.spanning(arguments[0].span))
    }
}
