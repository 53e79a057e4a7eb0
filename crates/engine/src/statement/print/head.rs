//! Prints the opening words, which say what kind of statement it is.

use arith::num::{Int, Ratio};
use terms::sequence::Direction;

use super::{Printer, joined, solved};
use crate::statement::{
    Body, Equation, Expansion, Expr, Forms, Function, Greedy, Kind, List, Pattern, Scaling,
    Variable,
};

impl Printer<'_> {
    pub(super) fn head(&self, statement_kind: &Kind, functions: &[Function]) -> String {
        let values = |values: &[Expr]| joined(values, |value| self.number(value), " = ");
        match statement_kind {
            Kind::Terms(_) => String::new(),
            Kind::Greedy(Greedy { distinct, least, condition, guard, .. }) => format!(
                "Lexicographically earliest sequence of {}{} integers such that {}{}",
                if *distinct { "distinct " } else { "" },
                if *least == 0 { "nonnegative" } else { "positive" },
                self.bracketed(condition),
                guard
                    .as_ref()
                    .map(|guard| format!(" if {}", self.condition(guard)))
                    .unwrap_or_default(),
            ),
            Kind::Series(Expansion {
                variable: Variable { name, .. },
                values: all,
                scaling,
                step,
                shift,
                ..
            }) => {
                let kind = if *scaling == Scaling::Ordinary { "G.f." } else { "E.g.f." };
                let power = if *step == Ratio::ONE && shift.is_zero() {
                    String::new()
                } else {
                    format!("^(({step})*n + ({shift}))")
                };
                match solved(statement_kind, functions) {
                    Some((function, Equation { sides, .. })) => format!(
                        "{kind} {}({name}) satisfies {} in powers of {name}{power}",
                        functions[function].name,
                        values(sides)
                    ),
                    None => format!("{kind}: {} in powers of {name}{power}", values(all)),
                }
            }
            Kind::Set { members, .. } => format!("Numbers {}", self.selection(members)),
            Kind::Forms(Forms { forms, member, condition }) => {
                let mut ranges = Vec::new();
                for range in forms.iter().flat_map(|(domain, _)| domain).map(|step| self.step(step))
                {
                    ranges.extend((!ranges.contains(&range)).then_some(range));
                }
                ranges.extend((!condition.is_trivial()).then(|| self.bracketed(condition)));
                let forms = joined(forms, |(_, form)| self.operand(form), " or ");
                format!(
                    "Numbers {} of the form {forms}{}{}",
                    member.name,
                    if ranges.is_empty() { "" } else { " such that " },
                    ranges.join(", ")
                )
            }
            Kind::Triangle { cell, first_row, row, columns: [low, high] } => {
                let (n, k) = (&row.name, &parameters(&functions[*cell])[1]);
                let (low, high) = (self.operand(low), self.operand(high));
                format!("Triangle read by rows, for {n} >= {first_row}, {low} <= {k} <= {high}")
            }
            Kind::Array { cell, corner: [row, column], direction } => {
                let direction =
                    if *direction == Direction::Ascending { "ascending" } else { "descending" };
                let [n, k] = parameters(&functions[*cell]);
                format!(
                    "Array read by {direction} antidiagonals, for {n} >= {row}, {k} >= {column}"
                )
            }
            Kind::Rows { first_row, row, lists } => {
                let clause = |(number, list): &(Option<Int>, List)| match number {
                    Some(number) => format!("row {number} lists {}", self.list(list)),
                    None => format!(
                        "row {0} lists {1} for {0} >= {first_row}",
                        row.name,
                        self.list(list)
                    ),
                };
                format!("Irregular triangle read by rows: {}", joined(lists, clause, "; "))
            }
            Kind::Digits { base: 10, values: all } => {
                format!("Decimal expansion of {}", values(all))
            }
            Kind::Digits { base, values: all } => {
                format!("Expansion in base {base} of {}", values(all))
            }
            Kind::Constant { development, values: all } => {
                format!("{} {}", development.words(), values(all))
            }
        }
    }
}

/// The names of n and k in the first rule that has both.
fn parameters(cell: &Function) -> [String; 2] {
    let Body::Rules(rules) = &cell.body else { return Default::default() };
    let name = |pattern: &Pattern| match pattern {
        Pattern::Any(variable) | Pattern::Linear { variable, .. } => Some(variable.name.clone()),
        Pattern::Equal(_) => None,
    };
    rules
        .iter()
        .find_map(|rule| Some([name(&rule.patterns[0])?, name(&rule.patterns[1])?]))
        .unwrap_or_default()
}
