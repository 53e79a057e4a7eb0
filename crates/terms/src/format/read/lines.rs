//! The lines of a file of terms, and the tokens on them.

use std::iter::Zip;
use std::ops::RangeFrom;

use arith::error::{Error, Result};
use arith::num::Term;

use super::labelled;
use crate::text::{is_code_fence, quoted};

/// What a program or spreadsheet writes in place of a number. Skipping one would shift the rest.
const FAILED_VALUES: [&str; 10] =
    ["#n/a", "#nv", "nan", "inf", "infinity", "na", "n/a", "none", "null", "overflow"];

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// The lines with something on them, less comments.
#[derive(Clone)]
pub struct Lines<'a>(Zip<RangeFrom<usize>, std::str::Lines<'a>>);

/// A file as its headings and the lines below them.
pub struct Sections<'a> {
    pub headings: Vec<Line<'a>>,
    pub body: Lines<'a>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str, first_number: usize) -> Self {
        Self((first_number..).zip(text.lines()))
    }

    /// The next line as it is, even if it is blank or a comment.
    pub fn next_raw(&mut self) -> Option<Line<'a>> {
        self.0.next().map(|(number, text)| Line { number, text })
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        std::iter::from_fn(|| self.next_raw()).find_map(Line::content)
    }
}

impl<'a> Sections<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut body = Lines::of(text, 1);
        let is_worded = |line: &Line<'_>| line.words() > 0 && labelled::terms(line.text).is_none();
        let mut headings: Vec<_> = body.clone().take_while(is_worded).collect();
        // Above a header row anything goes. Otherwise a line like `1 4x` is a damaged term.
        let sure = headings.iter().rposition(|line| !line.has_integer()).map_or(0, |last| last + 1);
        let titles = headings[sure..].iter().take_while(|line| line.is_title()).count();
        headings.truncate(sure + titles);
        body.by_ref().take(headings.len()).for_each(drop);
        Self { headings, body }
    }
}

/// Says which lines were passed over.
pub fn skipped(headings: &[Line<'_>]) -> Option<String> {
    let (first, last) = (headings.first()?, headings.last()?);
    Some(match headings.len() {
        1 => format!("line {} ({}) was taken for a heading", first.number, quoted(first.text)),
        _ => format!("lines {} to {} were taken for headings", first.number, last.number),
    })
}

impl<'a> Line<'a> {
    /// Without its comment and its padding; `None` if nothing is left.
    pub fn content(self) -> Option<Self> {
        let text = match self.text.split_once('#') {
            Some((text, _)) if !starts_with_failed_value(&self.text[text.len()..]) => text,
            _ => self.text,
        };
        // A lone `""` is how CSV writes an empty cell, which is a missing term.
        let empty = text.chars().all(|c| is_separator(c) || c == '"') && text.trim() != "\"\"";
        (!empty && !is_code_fence(text)).then(|| Self { text: text.trim(), ..self })
    }

    pub fn tokens(self) -> impl Iterator<Item = &'a str> + Clone {
        self.text.split(is_separator).map(unquoted).filter(|token| !token.is_empty())
    }

    pub fn first_integer(self) -> Option<i64> {
        self.tokens().next()?.parse().ok()
    }

    pub fn has_integer(self) -> bool {
        self.tokens().any(|token| is_integer(token.trim_matches(['[', ']', '{', '}'])))
    }

    fn words(self) -> usize {
        let is_word = |token: &&str| token.starts_with(char::is_alphabetic);
        self.tokens().filter(is_word).filter(|token| !is_failed_value(token)).count()
    }

    fn is_title(self) -> bool {
        self.words() > 1 && self.first_integer().is_none()
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        Error::new(message).on_line(self.number)
    }

    pub fn term(self, token: &str) -> Result<Term> {
        token.parse().map_err(|error: Error| {
            let is_float = token.parse::<f64>().is_ok() && !is_failed_value(token);
            let error = match token {
                "" => Error::new("a term is missing"),
                _ if is_in_thousands(token, '.') => {
                    error.with_help("write it in full, with no point and no thousands separators")
                }
                _ if is_float && !error.is_limit() => error.with_help(
                    "a spreadsheet or program wrote it in floating point and may have lost digits; \
                     write the terms out in full",
                ),
                _ => error,
            };
            error.on_line(self.number)
        })
    }

    /// Nobody writes a term as `007`, so after a bare comma that is a group of thousands.
    pub fn refuse_padded_group(self) -> Result<()> {
        let digits = |item: &str| item.bytes().take_while(u8::is_ascii_digit).count();
        if self.text.split(',').skip(1).any(|item| item.starts_with('0') && digits(item) == 3) {
            let error = self.error("a comma here seems to separate thousands, not terms");
            return Err(error.with_help("remove the thousands separators"));
        }
        Ok(())
    }

    pub fn index(self, token: &str) -> Result<i64> {
        if token.is_empty() {
            return Err(self.error("the index is missing"));
        }
        let too_large = || self.error(format!("the index {} is past 2^63 - 1", quoted(token)));
        self.term(token)?.to_i64().ok_or_else(too_large)
    }
}

/// An index, one space and a term, and nothing else.
pub fn spaced_pair(text: &str) -> Option<(i64, Term)> {
    let (index, term) = text.split_at(text.bytes().position(|byte| byte == b' ')?);
    Some((index.parse().ok()?, term[1..].parse().ok()?))
}

pub fn is_separator(character: char) -> bool {
    character.is_ascii_whitespace() || matches!(character, ',' | ';')
}

pub fn unquoted(token: &str) -> &str {
    let inside = |quote| token.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(token).trim()
}

/// Whether it looks like `12,345,678`, with `separator` for the comma.
pub fn is_in_thousands(text: &str, separator: char) -> bool {
    let mut groups = text.strip_prefix('-').unwrap_or(text).split(separator);
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let head = groups.next().unwrap_or_default();
    text.contains(separator)
        && (1..=3).contains(&head.len())
        && is_digits(head)
        && !head.starts_with('0')
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

pub fn is_integer(token: &str) -> bool {
    let digits = token.strip_prefix(['+', '-']).unwrap_or(token);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_failed_value(token: &str) -> bool {
    // `#NUM!` and `#NAME?`, in any language.
    let code = token.strip_prefix('#').and_then(|rest| rest.strip_suffix(['!', '?']));
    code.is_some_and(|code| code.len() > 1 && !code.contains(char::is_lowercase))
        || FAILED_VALUES.iter().any(|value| token.eq_ignore_ascii_case(value))
}

pub fn starts_with_failed_value(text: &str) -> bool {
    text.split(|c| is_separator(c) || c == '"').next().is_some_and(is_failed_value)
}
