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

/// `x^k` or `x^(2*k - 1)`, for an exponent that is already written.
pub fn exponent(base: &str, exponent: &str) -> String {
    match &*unbracketed(exponent.into()) {
        "0" => String::new(),
        "1" => base.into(),
        plain if plain.chars().all(char::is_alphanumeric) => format!("{base}^{plain}"),
        other => format!("{base}^({other})"),
    }
}

/// A polynomial in the variable of a series is written rising, and any other falling.
fn is_series(variable: &str) -> bool {
    !["n", "k", "e", "p"].contains(&variable)
}

/// The coefficients start with the constant term.
pub fn polynomial(coefficients: &[Int], variable: &str) -> String {
    let terms = coefficients.iter().enumerate().map(|(i, c)| (c.clone(), power(variable, i)));
    if is_series(variable) { sum(terms) } else { sum(terms.rev()) }
}

pub fn bracketed(text: String) -> String {
    if outside_brackets(&text).contains(' ') { format!("({text})") } else { text }
}

/// The letters of the text that are not inside brackets.
fn outside_brackets(text: &str) -> String {
    let mut depth = 0;
    let is_outside = |letter: &char| {
        depth += i32::from(*letter == '(') - i32::from(*letter == ')');
        depth == 0
    };
    text.chars().filter(is_outside).collect()
}

/// `n + 1` for `(n + 1)`.
pub fn unbracketed(text: String) -> String {
    let inner = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    inner.filter(|_| outside_brackets(&text) == ")").map_or_else(|| text.clone(), String::from)
}

/// `2*x*y`, without the factors that are empty.
pub fn product(factors: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(factors.into_iter().filter(|factor| !factor.is_empty())).join("*")
}

/// A polynomial times a factor, as a term of a `sum`: its content, and the rest in factors.
pub fn multiple(coefficients: &[Int], variable: &str, factor: &str) -> (Int, String) {
    let (whole, is_series) = (Polynomial::new(coefficients.to_vec()), is_series(variable));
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

/// A sum as one term of another: its content, and the rest in brackets, with a positive term first.
pub fn grouped(mut terms: Vec<(Int, String)>) -> (Int, String) {
    terms.retain(|(multiple, _)| !multiple.is(0));
    if terms.len() < 2 {
        return terms.pop().unwrap_or((Int::ZERO, String::new()));
    }
    if let Some(positive) = terms.iter().position(|(multiple, _)| !multiple.is_negative()) {
        terms[..=positive].rotate_right(1);
    }
    let content =
        &terms.iter().fold(Int::ZERO, |gcd, it| gcd.gcd(&it.0)) * terms[0].0.sign() as i64;
    let rest =
        sum(terms.into_iter().map(|(multiple, factor)| (multiple.div_floor(&content), factor)));
    (content, format!("({rest})"))
}

/// The sum of polynomials in x, each times a factor, as one term.
pub fn combination<'a>(parts: impl Iterator<Item = (&'a [Int], String)>) -> (Int, String) {
    let parts = Vec::from_iter(parts.filter(|(it, _)| it.iter().any(|c| !c.is(0))));
    let terms = parts.iter().flat_map(|(coefficients, factor)| {
        if factor.is_empty() && parts.len() > 1 {
            coefficients.iter().enumerate().map(|(i, c)| (c.clone(), power("x", i))).collect()
        } else {
            vec![multiple(coefficients, "x", factor)]
        }
    });
    grouped(terms.collect())
}

/// The numerator and the denominator of a product of powers.
pub fn quotient(factors: impl IntoIterator<Item = (String, Int)>) -> (String, String) {
    let mut sides = [Vec::new(), Vec::new()];
    for (base, exponent) in factors {
        sides[usize::from(exponent.is_negative())].push(power(&base, exponent.abs()));
    }
    sides.map(product).into()
}

/// One term of a `sum` over another, such as `-x/((1 - x)*(1 - 2*x))`.
pub fn fraction(top: (Int, String), bottom: (Int, String)) -> String {
    let top = sum([(&top.0 * bottom.0.sign() as i64, top.1)]);
    let bottom = sum([(bottom.0.abs(), bottom.1)]);
    match &*bottom {
        "1" => top,
        _ if outside_brackets(&bottom).contains('*') => format!("{top}/({bottom})"),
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
