//! A statement as text again, fully bracketed. It reads back as the same sequence.

mod analytic;
mod condition;
mod expr;
mod head;
mod list;
#[cfg(test)]
mod tests;

use std::fmt;

use super::{
    Body, Equation, Expansion, Expr, Function, FunctionId, Kind, Node, Pattern, Reference, Rule,
    Statement,
};
use crate::library::Entry;
use crate::notation::is_oeis_id;

pub(super) struct Printer<'a> {
    functions: Vec<Heading<'a>>,
    references: &'a [Reference],
}

/// What a call shows of its function.
pub(super) struct Heading<'a> {
    pub name: &'a str,
    pub entry: Option<&'static Entry>,
}

impl Statement {
    fn printer(&self) -> Printer<'_> {
        let functions =
            self.functions.iter().map(|&Function { ref name, entry, .. }| Heading { name, entry });
        Printer::new(functions, &self.references)
    }

    /// Of one of its parts.
    pub fn text_of(&self, expr: &Expr) -> String {
        self.printer().number(expr)
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let printer = self.printer();
        let in_head = solved(&self.kind, &self.functions).map(|(function, _)| function);
        let mut order = Vec::from_iter(self.functions.iter().enumerate());
        order.retain(|(_, function)| function.entry.is_none());
        order.sort_by_key(|(_, function)| !function.is_sequence);
        let clauses = order.into_iter().flat_map(|(id, function)| {
            printer.function(function).into_iter().skip(usize::from(in_head == Some(id)))
        });
        let inner = self.references.iter().filter(|it| !is_oeis_id(&it.name)).map(|it| {
            format!(
                "{} = sequence({})",
                it.name,
                it.sequence.describe().reading.trim_end_matches('.')
            )
        });
        let clauses = Vec::from_iter(clauses.chain(inner)).join("; ");
        let head = printer.head(&self.kind, &self.functions);
        let link = if head.is_empty() || clauses.is_empty() { "" } else { "; " };
        write!(f, "{head}{link}{clauses}.")
    }
}

/// The equation whose solution is the whole series.
fn solved<'a>(kind: &Kind, functions: &'a [Function]) -> Option<(FunctionId, &'a Equation)> {
    let Kind::Series(Expansion { values, .. }) = kind else { return None };
    let [Expr { node: Node::Solution { function, derivatives: 0, argument }, .. }] = &values[..]
    else {
        return None;
    };
    match (&functions[*function].body, &argument.node) {
        (Body::Equation(equation), Node::Variable(_)) => Some((*function, equation)),
        _ => None,
    }
}

fn joined<T>(
    items: impl IntoIterator<Item = T>,
    text: impl Fn(T) -> String,
    separator: &str,
) -> String {
    Vec::from_iter(items.into_iter().map(text)).join(separator)
}

impl<'a> Printer<'a> {
    pub fn new(functions: impl Iterator<Item = Heading<'a>>, references: &'a [Reference]) -> Self {
        Self { functions: functions.collect(), references }
    }

    /// One clause for each rule.
    fn function(&self, function: &Function) -> Vec<String> {
        let name = &function.name;
        let rule = |rule: &Rule| {
            let pattern = |pattern: &Pattern| match pattern {
                Pattern::Any(variable) => variable.name.clone(),
                Pattern::Linear { variable, scale, shift } => {
                    let scale = if scale.is(1) { String::new() } else { format!("{scale}*") };
                    let shift = if shift.is(0) {
                        String::new()
                    } else {
                        format!(" {} {}", if shift.is_negative() { '-' } else { '+' }, shift.abs())
                    };
                    format!("{scale}{}{shift}", variable.name)
                }
                Pattern::Equal(value) => self.number(value),
            };
            let left = if function.arity == 0 {
                name.clone()
            } else if let ([first, others @ ..], true) = (&rule.patterns[..], name.ends_with('_')) {
                format!("{name}{{{}}}({})", pattern(first), joined(others, pattern, ", "))
            } else {
                format!("{name}({})", joined(&rule.patterns, pattern, ", "))
            };
            let guard = rule.guard.as_ref().map(|guard| format!(" if {}", self.condition(guard)));
            format!(
                "{left} = {}{}",
                joined(&rule.values, |value| self.number(value), " = "),
                guard.unwrap_or_default()
            )
        };
        match &function.body {
            Body::Rules(rules) => rules.iter().map(rule).collect(),
            Body::Equation(Equation { sides, given, .. }) => {
                let given = given.iter().map(|(order, value)| {
                    format!("{name}{}(0) = {}", "'".repeat(*order), self.number(value))
                });
                [joined(sides, |side| self.number(side), " = ")].into_iter().chain(given).collect()
            }
        }
    }
}
