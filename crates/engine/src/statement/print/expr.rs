//! Prints numbers.

use arith::real::Number;

use super::{Printer, joined};
use crate::notation::with_stack;
use crate::statement::{Callee, Expr, Node, Operand};

impl Printer<'_> {
    pub(super) fn callee(&self, callee: Callee) -> &str {
        match callee {
            Callee::Function(function) => self.functions[function].name,
            Callee::Reference(reference) => &self.references[reference].name,
        }
    }

    pub(super) fn numbers(&self, all: &[Expr]) -> String {
        joined(all, |expr| self.number(expr), ", ")
    }

    fn call(&self, name: &str, arguments: &[Expr]) -> String {
        match arguments {
            [] => name.into(),
            [subscript, rest @ ..] if name.ends_with('_') && !rest.is_empty() => {
                format!("{name}{{{}}}({})", self.number(subscript), self.numbers(rest))
            }
            _ => format!("{name}({})", self.numbers(arguments)),
        }
    }

    /// In brackets, unless it is one symbol or call.
    pub(super) fn operand(&self, expr: &Expr) -> String {
        match &expr.node {
            Node::Number(Number::Int(n)) if !n.is_negative() => n.to_string(),
            Node::Variable(_)
            | Node::Builtin(..)
            | Node::Call(..)
            | Node::Solution { .. }
            | Node::Length(_)
            | Node::Last(_)
            | Node::Member(..)
            | Node::If(..)
            | Node::Search { .. } => self.number(expr),
            Node::List(list) => self.list_operand(list),
            _ => format!("({})", self.number(expr)),
        }
    }

    fn operands(
        &self,
        operands: &[Operand],
        [plain, inverse]: [&str; 2],
        leading_inverse: &str,
    ) -> String {
        let sign = |position, operand: &Operand| match (position, operand.is_inverse) {
            (0, false) => "",
            (0, true) => leading_inverse,
            (_, false) => plain,
            (_, true) => inverse,
        };
        joined(
            operands.iter().enumerate(),
            |(position, operand)| {
                format!("{}{}", sign(position, operand), self.operand(&operand.expr))
            },
            "",
        )
    }

    pub fn number(&self, expr: &Expr) -> String {
        with_stack(|| match &expr.node {
            Node::Number(number) => {
                number.rational().map(|ratio| ratio.to_string()).unwrap_or_default()
            }
            Node::Variable(variable) => variable.name.clone(),
            Node::Sum(terms) => self.operands(terms, [" + ", " - "], "-"),
            Node::Product(factors) => self.operands(factors, ["*", "/"], "1/"),
            Node::Power(parts) => joined(&**parts, |part| self.operand(part), "^"),
            Node::Mod(parts) => joined(&**parts, |part| self.operand(part), " mod "),
            Node::Builtin(builtin, arguments) => self.call(builtin.name(), arguments),
            Node::Call(callee, arguments) => self.call(self.callee(*callee), arguments),
            Node::Solution { function, derivatives, argument } => format!(
                "{}{}({})",
                self.functions[*function].name,
                "'".repeat(*derivatives),
                self.number(argument)
            ),
            Node::If(condition, parts) => format!(
                "({} if {}, otherwise {})",
                self.operand(&parts[0]),
                self.condition(condition),
                self.operand(&parts[1])
            ),
            Node::Fold(fold, domain, body) => format!(
                "{fold:?}_{{{}}} {}",
                joined(domain, |step| self.step(step), ", "),
                self.operand(body)
            ),
            Node::Search { toward, among, otherwise } => {
                let otherwise =
                    otherwise.as_ref().map(|value| format!(", or {} if none", self.operand(value)));
                let extreme = if toward.is_lt() { "least" } else { "greatest" };
                format!(
                    "(the {extreme} {}{})",
                    self.selection(among),
                    otherwise.unwrap_or_default()
                )
            }
            Node::Analytic(analytic) => self.analytic(analytic),
            Node::Length(list) => format!("length({})", self.list_value(list)),
            Node::Last(list) => format!("last({})", self.list_value(list)),
            Node::Member(list, place) => {
                format!("{}[{}]", self.list_operand(list), self.number(place))
            }
            Node::List(list) => self.list_value(list),
            Node::Coefficient { variable, power, series, .. } => {
                format!("[{}^{}] {}", variable.name, self.operand(power), self.operand(series))
            }
        })
    }
}
