//! The printer for PARI/GP. This file has names, definitions and layout.

mod expressions;
mod games;
mod helpers;
mod operations;
#[cfg(test)]
mod tests;

use terms::text::one_line;

use self::expressions::{listed, text};
use super::Language;
use super::program::{
    Block, Definition, Expression, Function, Instruction, Memo, Operation, Order, Program, name,
};
use crate::notation::with_stack;

pub const LANGUAGE: Language =
    Language { name: "PARI/GP", identifier, print: |program| Ok(print(program)) };

/// A function with several statements goes on one line if that is no longer than this.
const LINE_WIDTH: usize = 120;

/// GP reserves hundreds of names. Of those of one letter, only I and O.
fn identifier(wanted: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
    super::short_identifier(wanted, ["I", "O"], is_taken)
}

fn print(program: &Program) -> String {
    let title = program.title.as_deref().map(comment);
    let helpers = helpers::needed_by(program).into_iter().map(String::from);
    let definitions = program.definitions.iter().map(definition);
    Vec::from_iter(title.into_iter().chain(helpers).chain(definitions)).join("\n")
}

fn comment(remark: &str) -> String {
    format!("\\\\ {}", one_line(remark))
}

fn definition(definition: &Definition) -> String {
    match definition {
        Definition::Comment(remark) => comment(remark),
        Definition::Globals(variables) => {
            let each = variables.iter().map(|(name, value)| format!("{name} = {};", text(value)));
            Vec::from_iter(each).join(" ")
        }
        Definition::Function(function) => match &function.memo {
            Some(memo) => memoized(function, memo),
            None => laid_out(function, &statements(&function.body)),
        },
        Definition::Game(game) => games::program(game),
    }
}

fn laid_out(function: &Function, statements: &[String]) -> String {
    let head = format!("{}({})", function.name, function.parameters.join(", "));
    let line = format!("{head} = {};", statements.join("; "));
    if line.len() <= LINE_WIDTH && !line.contains('\n') || statements.len() == 1 {
        return line;
    }
    format!("{head} = {{\n  {};\n}}", statements.join(";\n  "))
}

/// A function of GP returns the value of its last statement.
fn statements(block: &Block) -> Vec<String> {
    block.instructions.iter().map(instruction).chain(block.result.iter().map(text)).collect()
}

fn memoized(function: &Function, Memo { variable: v, in_order, .. }: &Memo) -> String {
    let (f, memo) = (&function.name, format!("{}_memo", function.name));
    let key = match &function.parameters[..] {
        [only] => only.clone(),
        all => format!("[{}]", all.join(", ")),
    };
    let mut lines =
        vec![format!("my({v})"), format!("if(mapisdefined({memo}, {key}, &{v}), return({v}))")];
    if let Some((i, first)) = in_order {
        let next = text(&name(&memo).length().plus((*first).into()));
        lines.push(format!("for({i} = {next}, {key} - 1, {f}({i}))"));
    }
    lines.extend(function.body.instructions.iter().map(instruction));
    lines.extend(function.body.result.iter().map(|value| format!("{v} = {}", text(value))));
    lines.extend([format!("mapput({memo}, {key}, {v})"), v.clone()]);
    format!("{memo} = Map();\n{}", laid_out(function, &lines))
}

fn instruction(step: &Instruction) -> String {
    with_stack(|| match step {
        Instruction::Declare(variables) => {
            let each = variables.iter().map(|(name, value)| match value {
                Some(value) => format!("{name} = {}", text(value)),
                None => name.clone(),
            });
            format!("my({})", Vec::from_iter(each).join(", "))
        }
        Instruction::Assign(target, value) => format!("{} = {}", text(target), text(value)),
        Instruction::Increment(target) => format!("{}++", text(target)),
        Instruction::Decrease(target, value) => format!("{} -= {}", text(target), text(value)),
        Instruction::Append { list, value } => format!("listput({})", listed([list, value])),
        Instruction::Insert { map, key, value } => format!("mapput({})", listed([map, key, value])),
        Instruction::If(test, body) => format!("if({},{})", text(test), nested(body)),
        Instruction::While(test, body) => format!("while({},{})", text(test), nested(body)),
        Instruction::For { variable, values, order, body } => {
            format!("{},{})", loop_opening(variable, values, *order), nested(body))
        }
        Instruction::Return(value) => format!("return({})", text(value)),
        Instruction::Digits(count) => format!("localprec({})", text(count)),
        Instruction::Line(steps) => Vec::from_iter(steps.iter().map(instruction)).join("; "),
    })
}

/// The body of a loop or an `if`, with the space or the line break before it.
fn nested(body: &[Instruction]) -> String {
    let each = body.iter().map(|step| {
        let gap = if matches!(step, Instruction::Line(_)) { "\n    " } else { " " };
        format!("{gap}{}", instruction(step))
    });
    Vec::from_iter(each).join(";")
}

fn loop_opening(k: &str, values: &Expression, order: Order) -> String {
    if let Expression::Range(ends) = values {
        let [low, high] = ends.each_ref().map(text);
        return match order {
            Order::AsListed | Order::Ascending => format!("for({k} = {low}, {high}"),
            Order::Descending => format!("forstep({k} = {high}, {low}, -1"),
        };
    }
    let list = match order {
        Order::AsListed => values.clone(),
        Order::Ascending => Expression::call(Operation::Sorted, [values.clone()]),
        Order::Descending => Expression::SortedDescending(values.clone().into()),
    };
    format!("foreach({}, {k}", text(&list))
}
