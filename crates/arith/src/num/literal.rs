//! Integers as people type them: `10000`, `10_000`, `10,000`, `1e4`, `10^4`, `3*10^6`, `2^61-1`.

use num_bigint::BigInt;

use super::{Int, Term};
use crate::error::{Error, Result, quoted};

pub fn parse_literal(text: &str) -> Result<Int> {
    let not_integer = || {
        Error::new(format!("{} is not an integer", quoted(text)))
            .with_help("write it like 10000, 10_000, 10,000, 1e4 or 10^4")
    };
    let literal = Literal::parse(text.trim()).ok_or_else(not_integer)?;
    let power = literal.base.pow(&literal.exponent)?;
    let divisor = Int::Small(10).pow(&literal.decimals.into())?;
    let (product, fraction) = (&literal.factor * &power).div_mod(&divisor);
    if fraction.is(0) { Ok(&product + &literal.addend) } else { Err(not_integer()) }
}

/// Digits in a base from 2 to 36, with or without a sign.
pub fn parse_in_base(text: &str, base: u32) -> Option<Int> {
    BigInt::parse_bytes(text.as_bytes(), base).map(Int::from)
}

/// `factor / 10^decimals * base^exponent + addend`.
struct Literal {
    factor: Int,
    decimals: usize,
    base: Int,
    exponent: Int,
    addend: Int,
}

impl Literal {
    fn parse(text: &str) -> Option<Self> {
        let sign = if text.starts_with('-') { -1 } else { 1 };
        let text = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (mut decimals, mut addend) = (0, Int::ZERO);
        let (factor, base, exponent) = if let Some((product, rest)) = text.split_once('^') {
            let (factor, base) = product.split_once('*').unwrap_or(("1", product));
            let (exponent, tail) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
            if let Some((sign, digits)) = tail.split_at_checked(1) {
                addend = &natural(digits)? * if sign == "-" { -1 } else { 1 };
            }
            (natural(factor)?, natural(base)?, natural(exponent)?)
        } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
            let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
            decimals = fraction.len();
            let exponent = natural(exponent.strip_prefix('+').unwrap_or(exponent))?;
            (digits(&format!("{whole}{fraction}"))?, Int::Small(10), exponent)
        } else {
            (natural(text)?, Int::ONE, Int::ZERO)
        };
        Some(Self { factor: &factor * sign, decimals, base, exponent, addend })
    }
}

/// Digits, with underscores anywhere between them or commas between thousands.
fn natural(text: &str) -> Option<Int> {
    let text = text.trim();
    let mut groups = text.split(',');
    let first = groups.next()?;
    let in_thousands = (1..=3).contains(&first.len()) && groups.all(|group| group.len() == 3);
    let sound = if text.contains(',') { in_thousands } else { !text.split('_').any(str::is_empty) };
    sound.then(|| digits(&text.replace([',', '_'], "")))?
}

fn digits(text: &str) -> Option<Int> {
    let term: Term = text.parse().ok().filter(|_| !text.starts_with(['+', '-']))?;
    Some(term.to_int())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_read() {
        for text in ["10000", "10_000", "10,000", "1e4", "1E+4", "0.1e5", "10^4", "4*50^2", "+1e4"]
        {
            assert_eq!(parse_literal(text).unwrap(), Int::Small(10_000), "{text}");
        }
        assert_eq!(parse_literal("2^63 - 1").unwrap(), Int::Small(i64::MAX));
        assert_eq!(parse_literal("-2^2+1").unwrap(), Int::Small(-3));
    }

    #[test]
    fn doubtful_spellings_are_refused() {
        let texts =
            ["", "1,00", "1,0000", "10.000", "1.25e1", "1e-2", "2^-1", "2^3^2", "_1", "--1"];
        for text in texts {
            assert!(parse_literal(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_huge_power_is_refused_before_it_is_computed() {
        assert!(parse_literal("10^10000001").unwrap_err().is_limit());
        assert!(parse_literal("1e99999999999999999999999").unwrap_err().is_limit());
    }
}
