//! Prints lists.

use super::{Printer, joined};
use crate::statement::{Expr, List};

impl Printer<'_> {
    /// Where a number could stand too, so that `{x}` would be read as x.
    pub(super) fn list_value(&self, list: &List) -> String {
        match list {
            List::Members(members) if let [only] = &members[..] => {
                format!("[{},]", self.number(only))
            }
            List::Members(members) => format!("[{}]", self.numbers(members)),
            _ => self.list(list),
        }
    }

    pub(super) fn list_operand(&self, list: &List) -> String {
        let text = self.list_value(list);
        if matches!(list, List::Range { .. }) { format!("({text})") } else { text }
    }

    /// As the members that a variable runs over.
    pub(super) fn list(&self, list: &List) -> String {
        match list {
            List::Range { low, high, .. } => {
                let end = |end: &Option<Expr>, open: &str| {
                    end.as_ref().map_or(open.into(), |end| self.operand(end))
                };
                format!("{}..{}", end(low, "-oo"), end(high, "oo"))
            }
            List::Members(members) if members.is_empty() => "[]".into(),
            List::Members(members) if matches!(&members[..], [only] if only.depth > 0) => {
                self.list_value(list)
            }
            List::Members(members) => format!("{{{}}}", self.numbers(members)),
            List::Comprehension(domain, body) => {
                format!(
                    "[{} : {}]",
                    self.number(body),
                    joined(domain, |step| self.step(step), ", ")
                )
            }
            List::Value(value) => self.number(value),
            List::Function(function, arguments) => {
                format!("{}({})", function.name(), self.numbers(arguments))
            }
            List::All(selection) => format!("(all {})", self.selection(selection)),
            List::Trajectory { start, variable, next, until } => {
                format!(
                    "(the trajectory of {} under {} -> {} until {})",
                    self.operand(start),
                    variable.name,
                    self.operand(next),
                    self.condition(until)
                )
            }
            List::Row { reference, row } => {
                format!("(row {} of {})", self.operand(row), self.references[*reference].name)
            }
        }
    }
}
