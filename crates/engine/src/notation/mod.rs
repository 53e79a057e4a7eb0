//! The text of a statement as a syntax tree with spans. The grammar heads `parser`, and
//! `docs/notation.md` gives the rules for users.

mod abridge;
pub mod ast;
mod dead_ends;
mod depth;
mod indexing;
mod inner;
pub(crate) mod offsets;
mod parser;
mod size;
mod spellings;
mod suggest;
mod token;
mod transform;
mod typeset;

pub use ast::{Head, Syntax};
pub use dead_ends::DeadEnds;
pub(crate) use depth::Depths;
#[cfg(test)]
pub(crate) use parser::english_words;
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
    parse_tokens(token::tokens(text)?)
}

/// The readings that leave out a title or a closing remark, for a statement that is refused whole.
pub(crate) fn abridged(text: &str) -> Vec<Syntax> {
    let Some(tokens) = token::tokens(text).ok().filter(|it| it.len() <= abridge::MOST_TOKENS)
    else {
        return Vec::new();
    };
    let read = |(tokens, glosses): (_, Vec<String>)| {
        let is_entries = glosses.iter().all(|it| {
            it.split(|it: char| !it.is_alphanumeric())
                .all(|word| is_oeis_id(word) || !word.starts_with(char::is_alphabetic))
        });
        // A constant has glosses of its own, and any other words may change it.
        let mut syntax = parse_tokens(tokens)
            .ok()
            .filter(|it| !matches!(it.head, Head::Constant(_)) || is_entries)?;
        syntax.glosses.extend(glosses);
        syntax.is_worded = true;
        Some(syntax)
    };
    abridge::abridgements(&tokens).filter_map(read).collect()
}

fn parse_tokens(tokens: Vec<token::Token>) -> Result<Syntax> {
    indexing::parse_with_places(tokens, |tokens| Parser::new(tokens).statement())
}

/// Parses a formula that seqgen itself supplies. Its errors underline the user's text at `span`.
pub(crate) fn template(text: &str, span: Span) -> Result<ast::Expr> {
    supplied(text, span, false)
}

/// In one that `has_holes`, a name may stand for any formula.
fn supplied(text: &str, span: Span, has_holes: bool) -> Result<ast::Expr> {
    let tokens = indexing::with_places(&token::tokens_as_spelled(text)?, |_| true);
    let formula = Parser::of_template(tokens, has_holes).number();
    Ok(formula.map_err(|error| Error::limit(error.message()).spanning(span))?.placed_at(span))
}

/// Runs a step of a recursion over a tree, on a new stack if this one is nearly used up.
pub fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    cfg_select! {
        // A browser's stack cannot grow. The page catches its overflow.
        target_family = "wasm" => step(),
        _ => stacker::maybe_grow(1 << 20, 8 << 20, step),
    }
}
