//! `L[i]` is a member of a list, but `n[k/2]` is a product with a floor. Only the whole statement
//! shows which names are lists, so a statement that has such brackets is parsed more than once.

use arith::error::Result;

use super::ast::{ExprKind, Part, Syntax};
use super::depth::Depths;
use super::token::{Token, TokenKind};
use crate::library::{functions_named, lists_named};

/// The text of the token that is put before brackets which hold a place in a list.
pub(super) const AT_PLACE: &str = "[]";

pub(super) fn parse_with_places(
    tokens: Vec<Token>,
    parse: impl Fn(Vec<Token>) -> Result<Syntax>,
) -> Result<Syntax> {
    let all = with_places(&tokens, |_| true);
    if all.len() == tokens.len() {
        return parse(tokens);
    }
    let Ok(syntax) = parse(all) else { return parse(tokens) };
    let depths = Depths::of(&syntax);
    let parts = syntax.roots().into_iter().flat_map(Part::exprs);
    let starts = Vec::from_iter(parts.filter_map(|part| match part.kind() {
        ExprKind::Member { place, .. } if depths.follows_a_list(place) => Some(place.span.start),
        _ => None,
    }));
    parse(with_places(&tokens, |bracket| starts.contains(&bracket.span.start)))
}

/// Marks each `[` that stands hard against an operand, and passes the test.
pub(super) fn with_places(tokens: &[Token], is_place: impl Fn(&Token) -> bool) -> Vec<Token> {
    let is_bound = |word: &Token| {
        let binds = |next: &Token| next.is_any(&["=", "in", "->", ",", ")"]);
        tokens.windows(2).any(|pair| pair[0].text == word.text && binds(&pair[1]))
    };
    let may_end_list = |token: &Token| may_end_list(token, is_bound);
    let mut marked = Vec::<Token>::new();
    for token in tokens {
        let is_attached = token.is("[") && !token.follows_space;
        if is_attached && marked.last().is_some_and(may_end_list) && is_place(token) {
            marked.push(Token { text: AT_PLACE.into(), ..token.clone() });
        }
        marked.push(token.clone());
    }
    marked
}

/// A function does not: `Floor[x]` is a call. But a statement may bind its name to a list.
fn may_end_list(token: &Token, is_bound: impl Fn(&Token) -> bool) -> bool {
    let is_function = || {
        let is_built_in =
            !functions_named(&token.text).is_empty() || !lists_named(&token.text).is_empty();
        is_built_in && !is_bound(token)
    };
    token.is_any(&[")", "]"])
        || token.kind == TokenKind::Word && (token.is_letter() || !is_function())
}
