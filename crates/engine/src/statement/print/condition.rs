//! Prints conditions, and the ranges of variables.

use std::cmp::Ordering;

use super::{Printer, joined};
use crate::library::{EntryKind, Primitive, Wording};
use crate::notation::with_stack;
use crate::statement::{Callee, Condition, Expr, List, Node, Selection};

impl Printer<'_> {
    /// One loop of a sum or the like.
    pub(super) fn step(&self, Selection { variable, list, condition, .. }: &Selection) -> String {
        let test = if condition.is_trivial() {
            String::new()
        } else {
            format!(" and {}", self.bracketed(condition))
        };
        let is_single = matches!(list, List::Members(members) if members.len() == 1);
        format!(
            "{} {} {}{test}",
            variable.name,
            if is_single { "in" } else { "=" },
            self.list(list)
        )
    }

    pub(super) fn selection(
        &self,
        Selection { variable, list, condition, .. }: &Selection,
    ) -> String {
        let test = if condition.is_trivial() {
            String::new()
        } else {
            format!(" such that {}", self.condition(condition))
        };
        format!("{} in {}{test}", variable.name, self.list(list))
    }

    pub(super) fn bracketed(&self, condition: &Condition) -> String {
        format!("({})", self.condition(condition))
    }

    fn property(&self, is: &str, wording: Wording, arguments: &[Expr]) -> String {
        let second = wording.link.zip(arguments.get(1));
        let second = second.map(|(link, second)| format!(" {link} {}", self.operand(second)));
        let (first, name) = (self.operand(&arguments[0]), wording.name());
        format!("{first} {is} {name}{}", second.unwrap_or_default())
    }

    pub(super) fn condition(&self, condition: &Condition) -> String {
        let (claim, is_denied) = if let Condition::Not(claim) = condition {
            (&**claim, true)
        } else {
            (condition, false)
        };
        let either = |plain: &'static str, denied| if is_denied { denied } else { plain };
        let (is, pair) = (either("is", "is not"), |parts: &[Expr; 2], link: &str| {
            joined(parts, |part| self.operand(part), &format!(" {link} "))
        });
        with_stack(|| match claim {
            Condition::Compare(_, parts)
                if let Node::Call(Callee::Function(function), arguments) = &parts[0].node
                    && let Some(entry) = self.functions[*function].entry
                    && entry.kind == EntryKind::Property =>
            {
                self.property(is, entry.wording, arguments)
            }
            Condition::Compare(Ordering::Less, parts) => pair(parts, either("<", ">=")),
            Condition::Compare(Ordering::Equal, parts) => pair(parts, either("=", "!=")),
            Condition::Compare(Ordering::Greater, parts) => pair(parts, either(">", "<=")),
            Condition::SameList(lists) => {
                joined(&**lists, |list| self.list_value(list), either(" = ", " != "))
            }
            Condition::Divides(parts) => pair(parts, either("divides", "does not divide")),
            Condition::Congruent { value, residues, modulus } => {
                format!(
                    "{} {is} congruent to {{{}}} (mod {})",
                    self.operand(value),
                    self.numbers(residues),
                    self.operand(modulus)
                )
            }
            Condition::Is(property, arguments) => self.property(is, property.wording(), arguments),
            Condition::In(value, list) => {
                format!("{} {is} in {}", self.operand(value), self.list(list))
            }
            Condition::Among { value, sequence, first } => {
                format!("{} {is} in {} from {first}", self.operand(value), self.callee(*sequence))
            }
            Condition::Seen { value, .. } => {
                format!("{} {is} already in the sequence", self.operand(value))
            }
            Condition::Exists(selection) => {
                let test = if is_denied {
                    selection.condition.clone().denied()
                } else {
                    selection.condition.clone()
                };
                format!(
                    "({} for {} {} in {})",
                    self.bracketed(&test),
                    either("some", "every"),
                    selection.variable.name,
                    self.list(&selection.list)
                )
            }
            _ if is_denied => format!("not {}", self.bracketed(claim)),
            Condition::All(parts) if parts.is_empty() => "0 = 0".into(),
            Condition::All(parts) => joined(parts, |part| self.bracketed(part), " and "),
            Condition::Any(parts) => joined(parts, |part| self.bracketed(part), " or "),
            Condition::Not(_) => self.condition(claim),
        })
    }
}
