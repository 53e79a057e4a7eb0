//! A sequence as a program that the editors of the OEIS can read and run.
//!
//! ```text
//! sequence --translate--> program (a tree) --pari--> text
//! ```
//!
//! `translate` decides what to compute, and refuses by name what has no exact form. A printer such
//! as `pari` decides how to write it: precedence, brackets, layout and which names are free.
//! Another target is another `Language`, with its spelling in each `Routine`.

mod pari;
mod program;
mod translate;

use arith::error::Result;

use self::program::Program;
pub(crate) use self::program::{Expression, Operation, Routine, gp};
pub(crate) use self::translate::{Call, Code, Export, Field, Translation, Type, at_least};
use crate::family::Defined;

struct Language {
    name: &'static str,
    identifier: Naming,
    print: fn(&Program) -> String,
}

/// Gives a name like the wanted one that the language does not reserve, and that is not taken.
type Naming = fn(wanted: &str, is_taken: &dyn Fn(&str) -> bool) -> String;

/// Defines a(n) in PARI/GP, and for a table also T(n,k) and row(n). `title` becomes a comment.
pub fn pari(sequence: &dyn Defined, title: Option<&str>) -> Result<String> {
    export(sequence, title, &pari::LANGUAGE)
}

fn export(sequence: &dyn Defined, title: Option<&str>, language: &Language) -> Result<String> {
    let definitions = translate::definitions(sequence, language.identifier)
        .map_err(|error| error.within(format!("no {} program", language.name)))?;
    Ok((language.print)(&Program { title: title.map(String::from), definitions }))
}
