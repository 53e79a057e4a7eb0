//! A sequence as a program that the editors of the OEIS can read and run.
//!
//! ```text
//! sequence --translate--> program (a tree) --pari or python--> text
//! ```
//!
//! `translate` decides what to compute, and refuses by name what has no exact form. A printer such
//! as `pari` decides how to write it: precedence, brackets, layout and which names are free.
//! Another target is another `Language`, with its spelling in each `Routine`.

mod pari;
mod program;
mod python;
mod translate;

use arith::error::Result;

use self::program::Program;
pub(crate) use self::program::{Expression, Operation, Routine, gp};
pub(crate) use self::translate::{Call, Code, Export, Field, Translation, Type, at_least};
use crate::family::Defined;

struct Language {
    name: &'static str,
    identifier: Naming,
    print: fn(&Program) -> Result<String>,
}

/// Gives a name like the wanted one that the language does not reserve, and that is not taken.
type Naming = fn(wanted: &str, is_taken: &dyn Fn(&str) -> bool) -> String;

/// Defines a(n) in PARI/GP, and for a table also T(n,k) and row(n). `title` becomes a comment.
pub fn pari(sequence: &dyn Defined, title: Option<&str>) -> Result<String> {
    export(sequence, title, &pari::LANGUAGE)
}

/// The same in Python, with its standard library and SymPy.
pub fn python(sequence: &dyn Defined, title: Option<&str>) -> Result<String> {
    export(sequence, title, &python::LANGUAGE)
}

fn export(sequence: &dyn Defined, title: Option<&str>, language: &Language) -> Result<String> {
    translate::definitions(sequence, language.identifier)
        .and_then(|definitions| {
            (language.print)(&Program { title: title.map(String::from), definitions })
        })
        .map_err(|error| error.within(format!("no {} program", language.name)))
}

/// A name of one letter, with or without digits, stays if it is not `reserved`. Any other gets a number.
fn short_identifier(wanted: &str, reserved: [&str; 2], is_taken: &dyn Fn(&str) -> bool) -> String {
    let kept: String = wanted.chars().filter(char::is_ascii_alphanumeric).collect();
    let kept = if kept.starts_with(char::is_alphabetic) { kept } else { format!("v{kept}") };
    let is_free =
        kept[1..].bytes().all(|byte| byte.is_ascii_digit()) && !reserved.contains(&&*kept);
    let numbered = (1u64..).map(|number| format!("{kept}_{number}"));
    let mut names = is_free.then(|| kept.clone()).into_iter().chain(numbered);
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
