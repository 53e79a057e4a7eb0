//! The printer for Python. This file has names, definitions and statements.
//!
//! No float ever arises. An integer is an `int`, any other number is SymPy's, and a series is a
//! polynomial of SymPy's `ring_series`, right below a power that the translator has proved enough.

mod expressions;
mod games;
mod imports;
mod operations;
mod series;
#[cfg(test)]
mod tests;

use arith::error::Result;
use terms::text::one_line;

use super::Language;
use super::program::{
    Callee, Definition, Expression, Function, Instruction, Operation, Order, Program, name,
};
use super::translate::unsupported;
use crate::notation::with_stack;

pub const LANGUAGE: Language = Language { name: "Python", identifier, print };

const INDENT: &str = "    ";

/// A statement with one short statement in it goes on one line if that is no longer than this.
const LINE_WIDTH: usize = 100;

/// Keywords and imports have several letters, but for SymPy's S. R is the ring of series.
fn identifier(wanted: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
    super::short_identifier(wanted, ["R", "S"], is_taken)
}

#[derive(Default)]
struct Printer {
    /// The definitions of the helpers that are called.
    helpers: Vec<&'static str>,
    globals: Vec<String>,
    scope: Scope,
}

/// What is known of the function at hand.
#[derive(Default)]
struct Scope {
    /// The variable of its series, and the power that they are cut at.
    ring: Option<(String, String)>,
    /// The variables that hold series.
    series: Vec<String>,
    /// The number of digits for the next floor, whose argument is positive.
    digits: Option<String>,
    /// The globals that it assigns to.
    assigned: Vec<String>,
}

fn print(program: &Program) -> Result<String> {
    let mut printer = Printer::default();
    let definitions = program.definitions.iter().map(|it| printer.definition(it));
    let definitions = definitions.collect::<Result<Vec<_>>>()?;
    let code = Vec::from_iter(printer.helpers.iter().map(|&it| it.into()).chain(definitions));
    let code = code.join("\n");
    let head = program.title.as_deref().map(comment).into_iter().chain(imports::needed_by(&code));
    Ok(Vec::from_iter(head.chain([code])).join("\n"))
}

/// In its first two lines, Python takes `coding: ...` in a comment for the encoding of the file.
fn comment(remark: &str) -> String {
    format!("# {}", one_line(remark).replace("coding:", "coding :").replace("coding=", "coding ="))
}

/// `head`, and the statements that belong to it.
fn compound(head: &str, body: &[String]) -> String {
    match body {
        [only] if !only.contains(':') && head.len() + only.len() < LINE_WIDTH => {
            format!("{head}: {only}")
        }
        _ => format!("{head}:\n{INDENT}{}", body.join("\n").replace('\n', &format!("\n{INDENT}"))),
    }
}

impl Printer {
    fn definition(&mut self, definition: &Definition) -> Result<String> {
        self.scope = Scope::default();
        match definition {
            Definition::Comment(remark) => Ok(comment(remark)),
            Definition::Globals(variables) => {
                self.globals.extend(variables.iter().map(|(name, _)| name.clone()));
                self.assignment(variables.iter().map(|(name, value)| (name, value)).collect())
            }
            Definition::Function(function) => self.function(function),
            Definition::Game(game) => self.game(game),
        }
    }

    fn function(
        &mut self,
        Function { name: f, parameters, body, memo }: &Function,
    ) -> Result<String> {
        let (mut lines, parameters) = (Vec::new(), parameters.join(", "));
        // A list cannot be a key.
        let memo = memo.as_ref().filter(|memo| !memo.has_lists);
        if let Some((i, first)) = memo.and_then(|memo| memo.in_order.as_ref()) {
            let next =
                self.text(&name(&format!("{f}.cache_info().currsize")).plus((*first).into()))?;
            lines.push(format!("for {i} in range({next}, {parameters}): {f}({i})"));
        }
        lines.extend(self.instructions(&body.instructions)?);
        if let Some(result) = &body.result {
            lines.extend(self.returning(result)?);
        }
        if let Some((x, _)) = &self.scope.ring {
            lines.insert(0, format!("R, {x} = ring(\"{x}\", QQ)"));
        }
        if !self.scope.assigned.is_empty() {
            lines.insert(0, format!("global {}", self.scope.assigned.join(", ")));
        }
        let decorator = if memo.is_some() { "@cache\n" } else { "" };
        Ok(format!("{decorator}{}", compound(&format!("def {f}({parameters})"), &lines)))
    }

    /// Several cases read best as statements.
    fn returning(&mut self, value: &Expression) -> Result<Vec<String>> {
        match value {
            Expression::Fail(message) => Ok(vec![format!("raise ValueError(\"{message}\")")]),
            Expression::Cases(cases, Some(last))
                if cases.len() > 1 || matches!(**last, Expression::Fail(_)) =>
            {
                let mut lines = Vec::new();
                for [test, value] in cases {
                    lines.push(format!("if {}: return {}", self.text(test)?, self.text(value)?));
                }
                lines.extend(with_stack(|| self.returning(last))?);
                Ok(lines)
            }
            _ => Ok(vec![format!("return {}", self.text(value)?)]),
        }
    }

    fn assignment(&mut self, variables: Vec<(&String, &Expression)>) -> Result<String> {
        let mut each = Vec::new();
        for (name, value) in variables {
            if let Expression::Call(Callee::Operation(operation), length) = value
                && matches!(operation, Operation::SeriesVariable | Operation::RationalVariable)
            {
                self.scope.ring = Some((name.clone(), self.listed(length)?));
            } else {
                each.push(format!("{name} = {}", self.text(value)?));
                if !self.is_series(value) {
                    continue;
                }
            }
            self.scope.series.push(name.clone());
        }
        Ok(each.join("\n"))
    }

    fn instructions(&mut self, steps: &[Instruction]) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for step in steps {
            lines.extend(with_stack(|| self.instruction(step))?.lines().map(String::from));
        }
        Ok(lines)
    }

    /// Empty if Python needs none.
    fn instruction(&mut self, step: &Instruction) -> Result<String> {
        Ok(match step {
            Instruction::Declare(variables) => {
                let given =
                    variables.iter().flat_map(|(name, value)| Some((name, value.as_ref()?)));
                self.assignment(given.collect())?
            }
            Instruction::Assign(target, value) => {
                let value = match self.is_series(target) {
                    true => self.truncated(value)?,
                    false => self.text(value)?,
                };
                let target = self.text(target)?;
                if self.globals.contains(&target) {
                    self.scope.assigned.push(target.clone());
                }
                format!("{target} = {value}")
            }
            Instruction::Increment(target) => format!("{} += 1", self.text(target)?),
            Instruction::Decrease(target, value) => {
                format!("{} -= {}", self.text(target)?, self.text(value)?)
            }
            Instruction::Append { list, value } => {
                format!("{}.append({})", self.text(list)?, self.text(value)?)
            }
            Instruction::Insert { map, key, value } => {
                format!("{}[{}] = {}", self.text(map)?, self.text(key)?, self.text(value)?)
            }
            Instruction::If(test, body) => {
                compound(&format!("if {}", self.text(test)?), &self.instructions(body)?)
            }
            Instruction::While(test, body) => {
                compound(&format!("while {}", self.text(test)?), &self.instructions(body)?)
            }
            Instruction::For { variable, values, order, body } => {
                let head = format!("for {variable} in {}", self.iterated(values, *order)?);
                compound(&head, &self.instructions(body)?)
            }
            Instruction::Return(value) => format!("return {}", self.text(value)?),
            Instruction::Digits(count) => {
                self.scope.digits = Some(self.text(count)?);
                String::new()
            }
            Instruction::Line(steps) => self.instructions(steps)?.join("\n"),
        })
    }

    /// What a loop goes through.
    fn iterated(&mut self, values: &Expression, order: Order) -> Result<String> {
        let Expression::Range(ends) = values else {
            let list = self.text(values)?;
            return Ok(match order {
                Order::AsListed => list,
                Order::Ascending => format!("sorted({list})"),
                Order::Descending => format!("sorted({list}, reverse=True)"),
            });
        };
        let [low, high] = &**ends;
        let (from, to, way) =
            if order == Order::Descending { (high, low, -1) } else { (low, high, 1) };
        let is_endless =
            |end: &Expression| *end == Expression::Infinity || *end == -Expression::Infinity;
        if is_endless(from) {
            return Err(unsupported("a search with no first candidate"));
        }
        let (from, step) = (self.text(from)?, if way < 0 { ", -1" } else { "" });
        if is_endless(to) {
            return Ok(format!("count({from}{step})"));
        }
        let stop = self.moved(to, way)?;
        Ok(if from == "0" && way > 0 {
            format!("range({stop})")
        } else {
            format!("range({from}, {stop}{step})")
        })
    }
}
