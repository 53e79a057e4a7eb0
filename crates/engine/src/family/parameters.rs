//! Named integers. A statement is read with their values written in, so it may have one wherever it
//! may have a number, and the plans see a constant.

use arith::error::{Error, Result};
use arith::num::Int;
use terms::text::quoted;

use crate::notation::{Token, TokenKind, tokens};

/// Of a value, in bits. Far more would not fit into a statement.
const MOST_BITS: u64 = 100_000;

/// Past the limit on statements, which then refuses the text.
const MOST_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub struct Parameter {
    name: String,
    value: Int,
}

impl Parameter {
    pub fn new(name: &str, value: Int) -> Result<Self> {
        let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let is_taken = |token: &Token| token.is_keyword() || token.is_oeis_id();
        let fault = match name {
            _ if !is_word => "use a letter, and then letters, digits and _",
            "a" | "n" => "a(n) is the sequence; use another letter",
            _ if tokens(name)?.iter().any(is_taken) => "the notation needs that word",
            _ if value.bits() > MOST_BITS => {
                return Err(Error::limit("a parameter is limited to 30000 digits"));
            }
            _ => return Ok(Self { name: name.into(), value }),
        };
        Err(Error::new(format!("{} cannot name a parameter", quoted(name))).with_help(fault))
    }
}

pub fn is_used_in(statement: &str, name: &str) -> bool {
    tokens(statement).unwrap_or_default().iter().any(|token| stem(&token.text, name).is_some())
}

/// What stands before the name in a word: nothing, or the `sigma_` of `sigma_m`.
fn stem<'a>(word: &'a str, name: &str) -> Option<&'a str> {
    let stem = word.strip_suffix(name)?;
    (stem.is_empty() || stem.ends_with('_') && !stem.starts_with('@')).then_some(stem)
}

/// The statement with each name replaced by its value. One that cannot be cut into words is left for
/// the parser to refuse.
pub fn with_values(statement: &str, parameters: &[Parameter]) -> Result<String> {
    let tokens = tokens(statement).unwrap_or_default();
    let named = |word: &str| {
        let whole = parameters.iter().find(|parameter| parameter.name == word);
        whole.or_else(|| parameters.iter().find(|parameter| stem(word, &parameter.name).is_some()))
    };
    let is_number = |token: &Token| token.kind == TokenKind::Number;
    let (mut text, mut end, mut follows_number) = (String::new(), 0, false);
    for [token, next] in tokens.array_windows() {
        let written = &statement[token.span.start..token.span.end];
        let parameter = named(written).filter(|_| token.span.start >= end);
        if let Some(Parameter { name, value }) = parameter {
            let stem = stem(written, name).unwrap_or_default();
            text += &statement[end..token.span.start];
            text += &match (stem, value.sign().is_lt()) {
                ("", is_negative) if is_negative || follows_number || is_number(next) => {
                    format!("({value})")
                }
                (_, true) => format!("{stem}{{{value}}}"),
                (_, false) => format!("{stem}{value}"),
            };
            end = token.span.end;
        } else if token.span.start >= end && named(&token.text).is_some() {
            let message = format!("the parameter in {} is typeset", quoted(written));
            return Err(Error::new(message).with_help("write it in plain letters"));
        }
        follows_number = parameter.is_some() || is_number(token);
        if text.len() > MOST_BYTES {
            break;
        }
    }
    Ok(text + &statement[end..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_keeps_its_place_among_the_numbers_around_it() {
        let parameters = [("m", 3i64), ("c", -2), ("my_m", 7)];
        let parameters =
            parameters.map(|(name, value)| Parameter::new(name, Int::from(value)).unwrap());
        for (statement, wanted) in [
            ("a(n) = n^m mod m!", "a(n) = n^3 mod 3!"),
            ("2m + m 5 + m m + c^2 - c", "2(3) + (3) 5 + 3 (3) + (-2)^2 - (-2)"),
            ("sigma_m(n) + sigma_c(n) + my_m", "sigma_3(n) + sigma_{-2}(n) + 7"),
            ("a_n = a_{n-m} + a_m", "a_n = a_{n-3} + a_3"),
            ("@m(n) + @of_m(n) + mu(n) + M", "@m(n) + @of_m(n) + mu(n) + M"),
        ] {
            assert_eq!(with_values(statement, &parameters).unwrap(), wanted);
        }
        assert!(with_values("n\u{1d50}", &parameters).map_or(true, |it| tokens(&it).is_err()));
    }

    #[test]
    fn a_name_that_the_notation_needs_is_refused() {
        for name in ["", "n", "a", "mod", "A000045", "2x", "x-y"] {
            assert!(Parameter::new(name, Int::ZERO).is_err(), "{name}");
        }
    }
}
