//! A sequence as a PARI/GP program, which the editors of the OEIS can read and run.
//!
//! Each function of a statement becomes one of GP. Every expression carries a `Type`, which picks
//! the plainest GP that is still exact; what has no exact form is refused by name.

mod bounds;
mod builtins;
mod code;
mod conditions;
mod functions;
mod games;
mod kinds;
mod loops;
mod numbers;
mod series;
mod translator;

use arith::error::{Error, Result};
use terms::sequence::Length;
use terms::text::one_line;

use self::code::Code;
use self::translator::Translator;
use crate::family::{Defined, Source, as_formula};
use crate::notation::with_stack;

/// Helpers, with a blank line between them. A program gets those that it calls.
const LIBRARY: &str = include_str!("library.gp");

/// Defines a(n), and for a table also T(n,k) and row(n). `title` becomes a comment.
pub fn pari(sequence: &dyn Defined, title: Option<&str>) -> Result<String> {
    let mut program = Program::default();
    let names =
        Names { term: "a".into(), cell: "T".into(), row: "row".into(), prefix: String::new() };
    program.define(sequence, &names).map_err(|error| error.within("no PARI/GP program"))?;
    let body = program.definitions.join("\n");
    let title = title.map(|title| format!("\\\\ {}", one_line(title)));
    Ok(Vec::from_iter(title.into_iter().chain(helpers_of(&body)).chain([body])).join("\n"))
}

#[derive(Default)]
struct Program {
    definitions: Vec<String>,
    /// The sequences that are referred to, as the statements call them.
    references: Vec<(String, Names)>,
}

/// What a sequence's functions are called in the program.
#[derive(Clone)]
struct Names {
    term: String,
    cell: String,
    row: String,
    /// For all its other functions.
    prefix: String,
}

impl Names {
    fn after(name: String) -> Self {
        let prefix = format!("{name}_");
        Self { cell: format!("{prefix}T"), row: format!("{prefix}row"), term: name, prefix }
    }
}

impl Program {
    fn define(&mut self, sequence: &dyn Defined, names: &Names) -> Result<()> {
        let (shape, a) = (sequence.shape(), &names.term);
        let definitions = if let Some(formula) = as_formula(sequence) {
            let statement = formula.statement();
            let references = formula.references.iter();
            let references = references.map(|(name, it)| self.refer(name, &**it));
            let references = references.collect::<Result<_>>()?;
            with_stack(|| Translator::new(statement, names, references).definitions())?
        } else if let Source::Boom(boom) = sequence.source() {
            games::boom(boom, names)?
        } else if let Source::TakeEnds(game) = sequence.source() {
            games::take_ends(game, &self.refer(&game.row_name, &*game.row)?, names)
        } else if let Source::Renumbered(original) = sequence.source() {
            let old = self.refer("unshifted", original)?;
            let shift = i128::from(original.shape().offset) - i128::from(shape.offset);
            let [n, k] = ["n", "k"].map(|name| Code::name(name).plus(shift));
            let mut definitions = vec![format!("{a}(n) = {}({n});", old.term)];
            if shape.has_rows() {
                definitions.push(format!("{}(n) = {}({n});", names.row, old.row));
                let k = if shape.is_irregular() { Code::name("k") } else { k };
                definitions.push(format!("{}(n, k) = {}({n}, {k});", names.cell, old.cell));
            }
            definitions
        } else if let (Source::Listed(list), Length::Complete(_), false) =
            (sequence.source(), sequence.length(), shape.has_rows())
        {
            let terms = Vec::from_iter(list.terms().iter().map(ToString::to_string)).join(", ");
            vec![format!("{a}(n) = [{terms}][{}];", position(shape.offset))]
        } else {
            return Err(Error::new("it has only terms, and no rule"));
        };
        self.definitions.extend(definitions);
        Ok(())
    }

    fn refer(&mut self, name: &str, sequence: &dyn Defined) -> Result<Names> {
        if let Some((_, names)) = self.references.iter().find(|(known, _)| known == name) {
            return Ok(names.clone());
        }
        let names = Names::after(code::identifier(name, |taken| {
            self.references.iter().any(|(_, names)| names.term == taken) || taken.len() < 3
        }));
        self.references.push((name.into(), names.clone()));
        self.define(sequence, &names).map_err(|error| error.within(one_line(name)))?;
        Ok(names)
    }
}

/// Where a(n) is in a GP vector, which counts from 1.
fn position(offset: i64) -> Code {
    Code::name("n").plus(1 - i128::from(offset))
}

fn unsupported(what: &str) -> Error {
    Error::new(format!("{what} cannot be exported"))
}

/// The helpers that `code` calls, and those that they call.
fn helpers_of(code: &str) -> Vec<String> {
    let name_of = |helper: &'static str| {
        helper.lines().find(|line| !line.starts_with('\\'))?.split('(').next()
    };
    let calls = |code: &str, name: &str| {
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        code.match_indices(&format!("{name}(")).any(|(at, _)| !code[..at].ends_with(is_word))
    };
    let (mut unused, mut used) = (Vec::from_iter(LIBRARY.split("\n\n")), Vec::<String>::new());
    while let Some(next) = unused.iter().position(|helper| {
        name_of(helper)
            .is_some_and(|name| calls(code, name) || used.iter().any(|it| calls(it, name)))
    }) {
        used.insert(0, unused.remove(next).trim_end().into());
    }
    used
}
