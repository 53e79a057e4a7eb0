//! The text of a statement as a syntax tree with spans. The grammar heads `parser`, and
//! `docs/notation.md` gives the rules for users.

pub mod ast;
mod dead_ends;
mod depth;
mod indexing;
mod parser;
mod size;
mod suggest;
mod token;
mod transform;
mod typeset;

pub use ast::{Head, Syntax};
pub use dead_ends::DeadEnds;
pub(crate) use depth::Depths;
pub(crate) use parser::{is_word, share_bounds};
pub(crate) use size::NodeCount;
pub(crate) use suggest::explained;
pub(crate) use token::{Token, TokenKind, is_oeis_id, tokens};
pub use transform::{FirstIndex, Transform};

use self::parser::Parser;
use arith::error::{Error, Result, Span};

const MAX_BYTES: usize = 64 << 10;

pub fn parse(text: &str) -> Result<Syntax> {
    if text.len() > MAX_BYTES {
        return Err(Error::limit("a statement is limited to 64 KiB"));
    }
    indexing::parse_with_places(token::tokens(text)?, |tokens| Parser::new(tokens).statement())
}

/// Parses a formula that seqgen itself supplies. Its errors underline the user's text at `span`.
pub(crate) fn template(text: &str, span: Span) -> Result<ast::Expr> {
    let tokens = indexing::with_places(&token::tokens(text)?, |_| true);
    Ok(Parser::new(tokens).number()?.placed_at(span))
}

/// Runs a step of a recursion over a tree, on a new stack if this one is nearly used up.
pub fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(1 << 20, 8 << 20, step)
}
