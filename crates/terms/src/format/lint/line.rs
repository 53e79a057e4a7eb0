//! One line of a b-file, by the strict rules.

use crate::format::read::{is_integer, labelled_terms, starts_with_failed_value};
use crate::text::{decode_unmarked, plain_character, quoted};

pub struct Line<'a> {
    pub content: Content,
    /// From its `#` on.
    pub comment: Option<&'a [u8]>,
    /// The faults that writing the content again repairs.
    pub untidy: Vec<&'static str>,
}

pub enum Content {
    Nothing,
    /// The term is in its strict spelling.
    Term {
        index: i64,
        term: String,
    },
    Broken {
        index: Option<i64>,
        cause: String,
    },
}

pub fn read(bytes: &[u8]) -> Line<'_> {
    let hash = bytes.iter().position(|&byte| byte == b'#');
    // `#NUM!` is a spreadsheet's failed term.
    let hash = hash.filter(|&at| !starts_with_failed_value(&String::from_utf8_lossy(&bytes[at..])));
    let (data, comment) = (&bytes[..hash.unwrap_or(bytes.len())], hash.map(|at| &bytes[at..]));
    if data.contains(&0) {
        let content = Content::Broken { index: None, cause: "a NUL byte".into() };
        return Line { content, comment, untidy: Vec::new() };
    }
    let mut untidy = Vec::new();
    let mut text = String::from_utf8_lossy(data);
    if !data.is_ascii() || data.contains(&0x1a) {
        untidy.push("a character that is not plain ASCII");
        text = decode_unmarked(data).chars().filter_map(plain_character).collect();
    }
    let tokens = Vec::from_iter(text.split([' ', '\t']).filter(|token| !token.is_empty()));
    let has_trailing_comment = comment.is_some() && !tokens.is_empty();
    let spaced = if has_trailing_comment { text.trim_end() } else { &text };
    let checks = [
        (spaced.contains('\t'), "a tab"),
        (spaced.starts_with(' '), "a space at the start"),
        (spaced.trim().contains("  "), "more than one space"),
        (spaced.ends_with(' ') && !tokens.is_empty(), "a space at the end"),
        (has_trailing_comment, "a comment after a term"),
        (tokens.iter().any(|token| token.starts_with('+')), "a plus sign"),
        (
            tokens.iter().any(|token| matches!(unsigned(token).as_bytes(), [b'0', _, ..])),
            "a leading zero",
        ),
        (
            tokens.iter().any(|token| token.starts_with('-') && strict(token) == "0"),
            "a minus sign before 0",
        ),
    ];
    untidy.extend(checks.into_iter().filter_map(|(is_fault, fault)| is_fault.then_some(fault)));
    Line { content: content(&tokens), comment, untidy }
}

fn content(tokens: &[&str]) -> Content {
    let Some(first) = tokens.first() else { return Content::Nothing };
    if labelled_terms(&tokens.join(" ")).is_some() {
        let cause = "a label in place of the index; `seqgen bfile FILE` writes a b-file".into();
        return Content::Broken { index: None, cause };
    }
    let index = first.parse().ok();
    let cause = match (index, &tokens[1..]) {
        (Some(index), [term]) if is_integer(term) => {
            return Content::Term { index, term: strict(term) };
        }
        (Some(_), [term]) if term.parse::<f64>().is_ok_and(f64::is_finite) => {
            format!("{} is in floating point, and may have lost digits", quoted(term))
        }
        (Some(_), [term]) => format!("{} is not an integer", quoted(term)),
        (Some(_), []) => "one number, where an index and a term are expected".into(),
        (Some(_), rest) => {
            format!("{} fields, where an index and a term are expected", rest.len() + 1)
        }
        (None, _) if is_integer(first) => format!("the index {} is past 2^63 - 1", quoted(first)),
        (None, _) => format!("{} is not an index", quoted(first)),
    };
    Content::Broken { index, cause }
}

fn unsigned(token: &str) -> &str {
    token.strip_prefix(['+', '-']).unwrap_or(token)
}

fn strict(integer: &str) -> String {
    match unsigned(integer).trim_start_matches('0') {
        "" => "0".into(),
        digits if integer.starts_with('-') => format!("-{digits}"),
        digits => digits.into(),
    }
}
