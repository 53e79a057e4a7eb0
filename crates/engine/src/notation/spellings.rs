//! Spellings from programs, which are turned into the usual tokens: `a[n]`, and `a(0..2) = 1, 3, 7`.

use super::token::{Token, TokenKind};

pub(super) fn usual(mut tokens: Vec<Token>) -> Vec<Token> {
    round_brackets_of_indices(&mut tokens);
    with_values_dealt(&tokens)
}

/// A letter takes its index in square brackets if it never stands without them, and is defined so.
fn round_brackets_of_indices(tokens: &mut [Token]) {
    let (mut open, mut pairs) = (Vec::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        if token.is("[") {
            open.push(at);
        } else if token.is("]") {
            pairs.extend(open.pop().filter(|&start| start > 0).map(|start| (start, at)));
        }
    }
    let letter_of = |&(start, _): &(usize, usize)| {
        let before = &tokens[start - 1];
        (before.is_letter() && !tokens[start].follows_space).then(|| before.text.clone())
    };
    let is_defined =
        |&&(_, end): &&(usize, usize)| tokens.get(end + 1).is_some_and(|it| it.is("="));
    let mut letters = Vec::from_iter(pairs.iter().filter(is_defined).filter_map(letter_of));
    letters.sort();
    letters.dedup();
    letters.retain(|letter| {
        tokens.windows(2).all(|pair| pair[0].text != *letter || pair[1].is_any(&["[", "("]))
    });
    pairs.retain(|pair| letter_of(pair).is_some_and(|letter| letters.contains(&letter)));
    for (start, end) in pairs {
        (tokens[start].text, tokens[end].text) = ("(".into(), ")".into());
    }
}

/// `a(0..2) = 1, 3, 7` becomes `a(0) = 1, a(1) = 3, a(2) = 7`.
fn with_values_dealt(mut tokens: &[Token]) -> Vec<Token> {
    let mut usual = Vec::new();
    while let Some(first) = tokens.first() {
        let (dealt, length) = dealt_values(tokens).unwrap_or_else(|| (vec![first.clone()], 1));
        usual.extend(dealt);
        tokens = &tokens[length..];
    }
    usual
}

/// The new tokens, and how many they replace. There has to be one number for each index.
fn dealt_values(tokens: &[Token]) -> Option<(Vec<Token>, usize)> {
    let ([name, open, low, dots, high, close, equals], rest) = tokens.split_first_chunk()?;
    if !(name.is_letter() && open.is("(") && dots.is("..") && close.is(")") && equals.is("=")) {
        return None;
    }
    let (first, last) = (low.text.parse::<u32>().ok()?, high.text.parse::<u32>().ok()?);
    let closing = [("(", ")"), ("[", "]"), ("{", "}")]
        .into_iter()
        .find(|it| rest.first().is_some_and(|next| next.is(it.0)));
    let (mut dealt, mut at) = (Vec::new(), usize::from(closing.is_some()));
    for index in first..=Some(last).filter(|&last| last > first)? {
        if index > first {
            dealt.push(rest.get(at).filter(|it| it.is(","))?.clone());
            at += 1;
        }
        let end = at + 1 + usize::from(rest.get(at)?.is("-"));
        rest.get(end - 1).filter(|it| it.kind == TokenKind::Number)?;
        let index = Token { text: index.to_string(), ..low.clone() };
        dealt
            .extend([name, open, &index, close, equals].into_iter().chain(&rest[at..end]).cloned());
        at = end;
    }
    if let Some((_, closing)) = closing {
        rest.get(at).filter(|it| it.is(closing))?;
        at += 1;
    }
    let (next, after) = (rest.get(at)?, rest.get(at + 1));
    let has_more =
        next.is(",") && after.is_some_and(|it| it.kind == TokenKind::Number || it.is("-"));
    let has_ended =
        next.kind == TokenKind::End || next.is_keyword() || next.is_any(&[",", ";", "."]);
    (has_ended && !has_more).then_some((dealt, tokens.len() - rest.len() + at))
}
