//! From a sequence to the definitions of a program. This file picks the method for each source.
//!
//! Each function of a statement becomes one of the program. Every expression carries a [`Type`], which
//! picks the plainest form that is still exact.

mod bounds;
mod call;
mod code;
mod conditions;
mod constants;
mod equations;
mod functions;
mod guards;
mod kinds;
mod loops;
mod margin;
mod numbers;
mod ranges;
mod recursion;
mod series;
mod sets;
mod surds;
mod tables;
#[cfg(test)]
mod tests;
mod translator;
mod types;

use arith::error::{Error, Result};
use terms::sequence::{Length, Shape};
use terms::text::one_line;

pub use self::call::{Call, Export, Translation};
pub use self::code::Code;
use self::translator::Translator;
pub use self::types::{Field, Type, at_least};
use super::Naming;
use super::program::{Block, Definition, Expression, Game, Instruction, name, number};
use crate::family::{Boom, Defined, Formula, Source, TakeEnds, as_formula};
use crate::notation::with_stack;

/// The program for Boom holds a square matrix of this size, which fits on the usual stack of GP.
const LARGEST_BOOM_WORD: u64 = 300;

/// Those of the sequences that it refers to come first.
pub fn definitions(sequence: &dyn Defined, naming: Naming) -> Result<Vec<Definition>> {
    let mut sequences = Sequences { naming, definitions: Vec::new(), references: Vec::new() };
    let names =
        Names { term: "a".into(), cell: "T".into(), row: "row".into(), prefix: String::new() };
    sequences.define(sequence, &names)?;
    Ok(sequences.definitions)
}

/// The sequences of one program.
struct Sequences {
    naming: Naming,
    definitions: Vec<Definition>,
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

impl Sequences {
    fn define(&mut self, sequence: &dyn Defined, names: &Names) -> Result<()> {
        let (shape, no_rule) = (sequence.shape(), || Error::new("it has only terms, and no rule"));
        let definitions = match sequence.source() {
            Source::Formula(_) | Source::Stated(_) => {
                self.formula(&as_formula(sequence).ok_or_else(no_rule)?, names)?
            }
            Source::Boom(game) => vec![boom(game, names)?],
            Source::TakeEnds(game) => vec![self.take_ends(game, names)?],
            Source::Renumbered(original) => self.renumbered(original, &shape, names)?,
            Source::Listed(list)
                if matches!(sequence.length(), Length::Complete(_)) && !shape.has_rows() =>
            {
                let terms = Expression::List(list.terms().iter().map(number).collect());
                vec![Definition::function(
                    &names.term,
                    &["n"],
                    terms.element(position("n", shape.offset)),
                )]
            }
            Source::Listed(_) | Source::Files => return Err(no_rule()),
        };
        self.definitions.extend(definitions);
        Ok(())
    }

    /// Defines a sequence that a statement refers to, unless the program has it already.
    fn refer(&mut self, name: &str, sequence: &dyn Defined) -> Result<Names> {
        if let Some((_, names)) = self.references.iter().find(|(known, _)| known == name) {
            return Ok(names.clone());
        }
        // Short names are left for variables.
        let names = Names::after((self.naming)(name, &|taken| {
            self.references.iter().any(|(_, names)| names.term == taken) || taken.len() < 3
        }));
        self.references.push((name.into(), names.clone()));
        self.define(sequence, &names).map_err(|error| error.within(one_line(name)))?;
        Ok(names)
    }

    fn formula(&mut self, formula: &Formula, names: &Names) -> Result<Vec<Definition>> {
        let references = formula.references.iter().map(|(name, it)| self.refer(name, &**it));
        let references = references.collect::<Result<_>>()?;
        let translator = Translator::new(formula.statement(), names, references, self.naming);
        with_stack(|| translator.definitions())
    }

    fn take_ends(&mut self, game: &TakeEnds, names: &Names) -> Result<Definition> {
        let row = self.refer(&game.row_name, &*game.row)?;
        let index = name("i").plus(i128::from(game.row.shape().offset) - 1);
        Ok(Definition::Game(Game::TakeEnds {
            term: names.term.clone(),
            length: position("n", game.offset),
            value: Expression::call(&row.term, [index]),
        }))
    }

    fn renumbered(
        &mut self,
        original: &dyn Defined,
        shape: &Shape,
        names: &Names,
    ) -> Result<Vec<Definition>> {
        let old = self.refer("unshifted", original)?;
        let shift = i128::from(original.shape().offset) - i128::from(shape.offset);
        let n = || name("n").plus(shift);
        let mut definitions =
            vec![Definition::function(&names.term, &["n"], Expression::call(&old.term, [n()]))];
        if shape.has_rows() {
            let k = name("k").plus(if shape.is_irregular() { 0 } else { shift });
            definitions.extend([
                Definition::function(&names.row, &["n"], Expression::call(&old.row, [n()])),
                Definition::function(
                    &names.cell,
                    &["n", "k"],
                    Expression::call(&old.cell, [n(), k]),
                ),
            ]);
        }
        Ok(definitions)
    }
}

fn boom(game: &Boom, Names { term, prefix, .. }: &Names) -> Result<Definition> {
    let (word, max_step) = game.word_and_max_step();
    if max_step == 1 {
        // With no choices, it is the problem of Josephus.
        let step = Instruction::Assign(name("s"), (name("s") + number(word)) % name("p"));
        let instructions = vec![
            Instruction::declare([("s", Some(number(0i64)))]),
            Instruction::for_each("p", Expression::range(number(2i64), name("n")), vec![step]),
        ];
        return Ok(Definition::function(term, &["n"], Block::new(instructions, name("s").plus(1))));
    }
    if word > LARGEST_BOOM_WORD {
        return Err(unsupported("a game with choices and a `word` of over 300"));
    }
    Ok(Definition::Game(Game::Boom { term: term.clone(), prefix: prefix.clone(), word, max_step }))
}

/// Where a(n) is in a list of the terms.
fn position(n: &str, offset: i64) -> Expression {
    name(n).plus(1 - i128::from(offset))
}

pub fn unsupported(what: &str) -> Error {
    Error::new(format!("{what} cannot be exported"))
}
