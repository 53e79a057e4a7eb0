//! Sums and polynomials, as an author would write them.

use arith::num::Int;

/// A sum such as `2*x - y + 3`, from each coefficient and its factor. A constant has no factor.
pub fn sum(terms: impl IntoIterator<Item = (Int, String)>) -> String {
    let mut text = String::new();
    for (multiple, factor) in terms.into_iter().filter(|(multiple, _)| !multiple.is(0)) {
        text += match (text.is_empty(), multiple.is_negative()) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &match (multiple.abs(), factor.is_empty()) {
            (size, true) => size.to_string(),
            (size, false) if size.is(1) => factor,
            (size, false) => format!("{size}*{factor}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}

pub fn power(base: &str, exponent: impl Into<Int>) -> String {
    match exponent.into() {
        Int::Small(0) => String::new(),
        Int::Small(1) => base.into(),
        exponent if exponent.is_negative() => format!("{base}^({exponent})"),
        exponent => format!("{base}^{exponent}"),
    }
}

/// The coefficients start with the constant term. In n it is written falling, and in x rising.
pub fn polynomial(coefficients: &[Int], variable: &str) -> String {
    let terms = coefficients.iter().enumerate().map(|(i, c)| (c.clone(), power(variable, i)));
    if variable == "n" { sum(terms.rev()) } else { sum(terms) }
}

pub fn bracketed(text: String) -> String {
    if text.contains(' ') { format!("({text})") } else { text }
}

/// A polynomial times a factor, as a term of a `sum`, with the content taken out.
pub fn multiple(coefficients: &[Int], variable: &str, factor: &str) -> (Int, String) {
    let mut nonzero = coefficients.iter().filter(|c| !c.is(0));
    let first_written = if variable == "n" { nonzero.next_back() } else { nonzero.next() };
    let Some(first_written) = first_written else { return (Int::ZERO, String::new()) };
    let size = coefficients.iter().fold(Int::ZERO, |gcd, c| gcd.gcd(c));
    let content = if first_written.is_negative() { -&size } else { size };
    let rest = bracketed(polynomial(
        &Vec::from_iter(coefficients.iter().map(|c| c.div_floor(&content))),
        variable,
    ));
    let factors = [&*rest, factor].into_iter().filter(|part| !["", "1"].contains(part));
    (content, Vec::from_iter(factors).join("*"))
}

/// `a(n-2)`.
pub fn earlier(lag: usize) -> String {
    if lag == 0 { "a(n)".into() } else { format!("a(n-{lag})") }
}

/// `2*a(n-1) - a(n-2)`.
pub fn recurrence_rule(signature: &[Int]) -> String {
    sum(signature.iter().cloned().zip((1..).map(earlier)))
}
