//! The text of a statement as a syntax tree with spans. `docs/notation.md` gives the rules.
//!
//! ```text
//! statement  = ["Conjecture:"] [head] clause {link clause}          head.rs
//! clause     = left "=" value {"=" value} | value | guard           clause.rs, attach.rs
//! value      = condition ["if" condition "," "otherwise" value]     (in brackets only)
//! condition  = relation {("and" | "or") relation} ["for every" R]   condition.rs
//! relation   = range {("=" | "<" | "|" | "in" | ...) range} | range "is" property
//! range      = number [".." number]
//! number     = sum {("OR" | "XOR" | "AND") sum} ["(mod" sum ")"]    arithmetic.rs
//! sum        = summand {("+" | "-") summand}
//! summand    = product {"mod" product}
//! product    = signed {["*" | "/"] signed}                          2n is 2*n
//! signed     = {"-"} postfix ["^" signed]                           -2^2 is -4
//! postfix    = atom {"!" | "!!" | "#"}                              n!! is not (n!)!
//! atom       = digits | name | call | brackets | Sum_{...} sum      atom.rs
//!            | "the least" R "such that" condition | ...            phrase.rs
//! ```

mod arithmetic;
mod atom;
mod attach;
mod clause;
mod condition;
mod head;
mod parser;
mod phrase;
mod size;
mod syntax;
mod token;
mod transform;

pub use condition::share_bounds;
pub use size::NodeCount;
pub use syntax::{Definition, Expr, Fold, Form, Guard, Head, Property, Relation, Scaling, Syntax};
pub use transform::{FirstIndex, Transform};

use self::parser::Parser;
use arith::error::{Error, Result, Span};

const MAX_BYTES: usize = 64 << 10;

pub fn parse(text: &str) -> Result<Syntax> {
    if text.len() > MAX_BYTES {
        return Err(Error::limit("a statement is limited to 64 KiB"));
    }
    Parser::new(token::tokens(text)?).statement()
}

/// A number in our own text, which stands for the user's text at `span`.
pub fn template(text: &str, span: Span) -> Result<Expr> {
    Ok(Parser::new(token::tokens(text)?).number()?.placed_at(span))
}

/// Runs a step of a recursion over a tree, on a new stack if this one is nearly used up.
pub fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(1 << 20, 8 << 20, step)
}
