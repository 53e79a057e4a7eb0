//! A phrase calls built-in functions, and a helper of the same name would take their place.

use arith::error::Result;

use crate::library::{functions_named, lists_named};
use crate::notation::ast::{Definition, Part};
use crate::notation::parser::Parser;
use crate::notation::token::TokenKind;

impl Parser {
    pub fn refuse_captured(&self, roots: Vec<Part<'_>>, definitions: &[Definition]) -> Result<()> {
        let is_defined = |name: &&str| definitions.iter().any(|it| it.left.callee() == Some(name));
        let is_built_in = |name: &&str| {
            name.len() > 1 && !functions_named(name).is_empty() || !lists_named(name).is_empty()
        };
        for call in roots.into_iter().flat_map(Part::exprs) {
            let Some(name) = call.callee().filter(is_defined).filter(is_built_in) else {
                continue;
            };
            let written = self
                .tokens
                .iter()
                .filter(|it| (call.span.start..call.span.end).contains(&it.span.start));
            let mut words = written.filter(|it| it.kind == TokenKind::Word).peekable();
            if words.peek().is_some_and(|it| it.text != name)
                && words.any(|it| it.is("of") || super::is_english_word(it))
            {
                let message = format!(
                    "this phrase needs the built-in `{name}`, which the statement defines anew"
                );
                return Err(call.span.error(message).with_help("give the helper another name"));
            }
        }
        Ok(())
    }
}
