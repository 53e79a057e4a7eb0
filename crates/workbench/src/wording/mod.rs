//! Sums and polynomials, as an author would write them.

mod factors;

use arith::algebra::Polynomial;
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

/// `n + 1` for `(n + 1)`. A text with further brackets stays as it is.
pub fn unbracketed(text: String) -> String {
    let inner = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    inner.filter(|inner| !inner.contains('(')).map_or_else(|| text.clone(), String::from)
}

/// `2*x*y`, without the factors that are empty.
pub fn product(factors: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(factors.into_iter().filter(|factor| !factor.is_empty())).join("*")
}

/// A polynomial times a factor, as a term of a `sum`: its content, and the rest in factors.
pub fn multiple(coefficients: &[Int], variable: &str, factor: &str) -> (Int, String) {
    let (whole, is_series) = (Polynomial::new(coefficients.to_vec()), variable != "n");
    if whole.is_zero() {
        return (Int::ZERO, String::new());
    }
    // The sign goes with the content, so that each bracket starts with a positive term.
    let content = |it: &Polynomial| {
        let first = if is_series { it.coefficient(it.valuation()) } else { it.leading() };
        &it.content(Int::ZERO) * first.sign() as i64
    };
    let primitive = |it: &Polynomial| {
        let content = content(it);
        Polynomial::new(it.coefficients().iter().map(|c| c.div_floor(&content)).collect())
    };
    let mut parts = factors::factors(&primitive(&whole), is_series);
    parts.iter_mut().for_each(|(part, _)| *part = primitive(part));
    parts.sort_by_key(|(part, _)| {
        (part.valuation() == 0, part.degree(), part.leading().abs(), part.clone())
    });
    let written = parts.iter().map(|(part, exponent)| {
        power(&bracketed(polynomial(part.coefficients(), variable)), *exponent)
    });
    (content(&whole), product(written.chain([factor.into()])))
}

/// One term of a `sum` over another, such as `-x/((1 - x)*(1 - 2*x))`.
pub fn fraction(top: (Int, String), bottom: (Int, String)) -> String {
    let top = sum([(&top.0 * bottom.0.sign() as i64, top.1)]);
    let bottom = sum([(bottom.0.abs(), bottom.1)]);
    let mut depth = 0;
    let is_product = bottom.chars().any(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0 && letter == '*'
    });
    match &*bottom {
        "1" => top,
        _ if is_product => format!("{top}/({bottom})"),
        _ => format!("{top}/{bottom}"),
    }
}

/// `a(n-2)`.
pub fn earlier(lag: usize) -> String {
    if lag == 0 { "a(n)".into() } else { format!("a(n-{lag})") }
}

/// `2*a(n-1) - a(n-2)`.
pub fn recurrence_rule(signature: &[Int]) -> String {
    sum(signature.iter().cloned().zip((1..).map(earlier)))
}
