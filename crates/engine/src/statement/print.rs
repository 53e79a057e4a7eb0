//! A statement as text again, fully bracketed. It reads back as the same sequence.

use std::cmp::Ordering;
use std::fmt;

use arith::real::Number;

use super::binder::Binder;
use super::*;
use crate::notation::with_stack;

struct Printer<'a> {
    /// Each with whether it is written with no arguments.
    functions: Vec<(&'a str, bool)>,
    references: &'a [Reference],
}

impl Binder<'_> {
    pub(super) fn text_of(&self, expr: &Expr) -> String {
        let functions = self.functions.iter().map(|f| (&*f.name, f.arity == 0)).collect();
        Printer { functions, references: self.references }.number(expr)
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let functions = self.functions.iter().map(|f| (&*f.name, f.arity == 0)).collect();
        let printer = Printer { functions, references: &self.references };
        let in_head = solved(&self.kind, &self.functions).map(|(function, _)| function);
        let mut order = Vec::from_iter(self.functions.iter().enumerate());
        order.sort_by_key(|(_, function)| !function.is_sequence);
        let clauses = order.into_iter().flat_map(|(id, function)| {
            printer.function(function).into_iter().skip(usize::from(in_head == Some(id)))
        });
        let clauses = Vec::from_iter(clauses).join("; ");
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

impl Printer<'_> {
    fn head(&self, statement_kind: &Kind, functions: &[Function]) -> String {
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
            Kind::ContinuedFraction(all) => format!("Continued fraction for {}", values(all)),
        }
    }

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

    fn callee(&self, callee: Callee) -> &str {
        match callee {
            Callee::Function(function) => self.functions[function].0,
            Callee::Reference(reference) => &self.references[reference].name,
        }
    }

    fn numbers(&self, all: &[Expr]) -> String {
        joined(all, |expr| self.number(expr), ", ")
    }

    /// In brackets, unless it is one symbol or call.
    fn operand(&self, expr: &Expr) -> String {
        match &expr.node {
            Node::Number(Number::Int(n)) if !n.is_negative() => n.to_string(),
            Node::Variable(_)
            | Node::Builtin(..)
            | Node::Call(..)
            | Node::Solution { .. }
            | Node::Length(_)
            | Node::Last(_)
            | Node::If(..)
            | Node::Search { .. } => self.number(expr),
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

    fn number(&self, expr: &Expr) -> String {
        with_stack(|| match &expr.node {
            Node::Number(number) => {
                number.rational().map(|ratio| ratio.to_string()).unwrap_or_default()
            }
            Node::Variable(variable) => variable.name.clone(),
            Node::Sum(terms) => self.operands(terms, [" + ", " - "], "-"),
            Node::Product(factors) => self.operands(factors, ["*", "/"], "1/"),
            Node::Power(parts) => joined(&**parts, |part| self.operand(part), "^"),
            Node::Mod(parts) => joined(&**parts, |part| self.operand(part), " mod "),
            Node::Builtin(builtin, arguments) => match (builtin.name(), &arguments[..]) {
                (name, []) => name.into(),
                (name, [subscript, rest @ ..]) if name.ends_with('_') => {
                    format!("{name}{{{}}}({})", self.number(subscript), self.numbers(rest))
                }
                (name, _) => format!("{name}({})", self.numbers(arguments)),
            },
            &Node::Call(Callee::Function(function), _) if self.functions[function].1 => {
                self.functions[function].0.into()
            }
            Node::Call(callee, arguments) => {
                format!("{}({})", self.callee(*callee), self.numbers(arguments))
            }
            Node::Solution { function, derivatives, argument } => format!(
                "{}{}({})",
                self.functions[*function].0,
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
            Node::Length(list) => format!("length({})", self.list(list)),
            Node::Last(list) => format!("last({})", self.list(list)),
            Node::Coefficient { variable, power, series } => {
                format!("[{}^{}] {}", variable.name, self.operand(power), self.operand(series))
            }
        })
    }

    fn step(&self, Selection { variable, list, condition, .. }: &Selection) -> String {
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

    fn selection(&self, Selection { variable, list, condition, .. }: &Selection) -> String {
        let test = if condition.is_trivial() {
            String::new()
        } else {
            format!(" such that {}", self.condition(condition))
        };
        format!("{} in {}{test}", variable.name, self.list(list))
    }

    fn list(&self, list: &List) -> String {
        match list {
            List::Range { low, high, .. } => {
                let end = |end: &Option<Expr>, open: &str| {
                    end.as_ref().map_or(open.into(), |end| self.operand(end))
                };
                format!("{}..{}", end(low, "-oo"), end(high, "oo"))
            }
            List::Members(members) => format!("{{{}}}", self.numbers(members)),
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

    fn bracketed(&self, condition: &Condition) -> String {
        format!("({})", self.condition(condition))
    }

    fn condition(&self, condition: &Condition) -> String {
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
            Condition::Compare(Ordering::Less, parts) => pair(parts, either("<", ">=")),
            Condition::Compare(Ordering::Equal, parts) => pair(parts, either("=", "!=")),
            Condition::Compare(Ordering::Greater, parts) => pair(parts, either(">", "<=")),
            Condition::SameList(lists) => {
                joined(&**lists, |list| self.list(list), either(" = ", " != "))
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
            Condition::Is(property, arguments) => {
                let wording = property.record().wording();
                let (words, link) = (wording.name(), wording.link.unwrap_or_default());
                let second =
                    arguments.get(1).map(|second| format!(" {link} {}", self.operand(second)));
                format!(
                    "{} {is} {words}{}",
                    self.operand(&arguments[0]),
                    second.unwrap_or_default()
                )
            }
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
