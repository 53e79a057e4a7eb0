//! Reads the values of flags.

use std::time::Duration;

use arith::error::{Error, Result};
use arith::num::{Term, parse_literal};
use terms::text::quoted;
use workbench::values;
pub use workbench::values::a_number;

pub fn term(text: &str) -> Result<Term> {
    Ok(Term::from_int(&parse_literal(text)?))
}

pub fn index(text: &str) -> Result<i64> {
    values::index(&parse_literal(text)?)
}

pub fn count(text: &str) -> Result<u64> {
    values::count(&parse_literal(text)?)
}

/// A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration> {
    let parsed = humantime::parse_duration(text)
        .or_else(|_| humantime::parse_duration(&format!("{text} s")));
    let positive = parsed.ok().filter(|time| !time.is_zero());
    positive
        .ok_or_else(|| Error::new("a time is above 0, and is written like 90s, 45m, 2h30m or 3d"))
}

/// `500MB`, `1.5GB`, `2GiB`, or a number of bytes.
pub fn size(text: &str) -> Result<u64> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = text[number.len()..].to_ascii_uppercase();
    let unit = unit.strip_suffix('B').unwrap_or(&unit);
    let (prefix, base) = unit.strip_suffix('I').map_or((unit, 1000f64), |prefix| (prefix, 1024.0));
    let power = ["", "K", "M", "G", "T"].iter().position(|known| *known == prefix);
    let bytes = number.trim().parse::<f64>().ok().zip(power);
    let bytes = bytes.map(|(number, power)| (number * base.powi(power as i32)) as u64);
    bytes.filter(|&bytes| bytes > 0).ok_or_else(|| {
        Error::new(format!("{} is not a size", quoted(text)))
            .with_help("write it like 500MB or 4GB")
    })
}
