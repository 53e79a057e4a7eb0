//! Expressions in GP, with brackets only where its precedence needs them.

use super::operations::routine;
use crate::export::program::{
    Callee, Expression, Factor, Fold, Generator, Link, Operation, Relation, Sign,
};
use crate::notation::with_stack;

/// How tightly an expression binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Lambda,
    /// GP's `&&` and `||`, which are bracketed whenever they meet.
    Logic,
    Comparison,
    Sum,
    Product,
    Power,
    Atom,
}

fn level(expression: &Expression) -> Level {
    use Expression::*;
    match expression {
        Marked(_, inner) => level(inner),
        Lambda(..) => Level::Lambda,
        Product(factors) if starts_with_minus(factors) => Level::Sum,
        Call(Callee::Operation(Operation::SeriesVariable), _) => Level::Sum,
        Call(..) if floored_quotient(expression).is_some() => Level::Product,
        Logic(..) => Level::Logic,
        Compare(..) | IsInteger(_) | Not(_) => Level::Comparison,
        Number(value) if value.sign().is_lt() => Level::Sum,
        Number(value) if value.integer().is_none() => Level::Product,
        Sum(_) => Level::Sum,
        Product(_) | Length(_) => Level::Product,
        Power(_) | Factorial(_) => Level::Power,
        Number(_) | Name(_) | Constant(_) | Infinity | Fail(_) | Indeterminate => Level::Atom,
        Extreme(..) | Fold(_) | Call(..) | Cases(..) | OrIfUndefined(_) => Level::Atom,
        List(_) | Range(_) | Comprehension(..) | Tabulated { .. } => Level::Atom,
        Element(_) | Prefix(_) | SortedDescending(_) | BigO(_) | Derivative(..) => Level::Atom,
    }
}

/// Whether the product can be written as `-2*x`, and not `(-2)*x`.
fn starts_with_minus(factors: &[(Factor, Expression)]) -> bool {
    let is_negated = match factors.first() {
        Some((_, Expression::Sum(terms))) => matches!(terms[..], [(Sign::Minus, _)]),
        Some((_, Expression::Number(value))) => value.sign().is_lt(),
        _ => false,
    };
    is_negated && factors.iter().all(|(role, _)| *role != Factor::Remainder)
}

/// The parts of the floor of a quotient by a positive integer, which is GP's `\`.
fn floored_quotient(expression: &Expression) -> Option<(&[(Factor, Expression)], i64)> {
    let Expression::Call(Callee::Operation(Operation::Floor), arguments) = expression else {
        return None;
    };
    let (factors, divisor) = arguments.first()?.as_quotient()?;
    let divisor = divisor.value_at(&[]).filter(|_| matches!(divisor, Expression::Number(_)))?;
    (divisor > 0 && !starts_with_minus(factors) && !expression.has_quadratic_root())
        .then_some((factors, divisor))
}

/// In brackets, unless it binds at least this tightly.
fn at(least: Level, expression: &Expression) -> String {
    if level(expression) >= least { text(expression) } else { format!("({})", text(expression)) }
}

pub fn listed<'a>(all: impl IntoIterator<Item = &'a Expression>) -> String {
    Vec::from_iter(all.into_iter().map(text)).join(", ")
}

pub fn text(expression: &Expression) -> String {
    let atom = |expression| at(Level::Atom, expression);
    with_stack(|| match expression {
        Expression::Number(value) => value.to_string(),
        Expression::Name(name) => name.clone(),
        Expression::Constant(constant) => constant.name().into(),
        Expression::Infinity => "oo".into(),
        Expression::Fail(message) => format!("error(\"{message}\")"),

        Expression::Sum(terms) => sum(terms),
        Expression::Product(factors) => product(factors),
        Expression::Power(pair) => format!("{}^{}", atom(&pair[0]), atom(&pair[1])),
        Expression::Factorial(n) => format!("{}!", atom(n)),
        Expression::Extreme(toward, all) => {
            // GP's min and max take exactly two.
            let opening = if toward.is_lt() { "min(" } else { "max(" };
            let rest = String::from_iter(all.iter().skip(1).map(|it| format!(", {})", text(it))));
            opening.repeat(all.len().saturating_sub(1)) + &listed(all.first()) + &rest
        }
        Expression::Fold(fold) => sum_or_product(fold),
        Expression::Marked(_, inner) => text(inner),
        Expression::Call(..) if let Some((factors, divisor)) = floored_quotient(expression) => {
            format!("{}\\{divisor}", product(factors))
        }
        Expression::Call(Callee::Operation(Operation::QuadraticRoot), square) => {
            format!("quadgen(4*{})", listed(square))
        }
        Expression::Call(Callee::Operation(Operation::SeriesVariable), order) => {
            format!("'x + O('x^{})", String::from_iter(order.iter().map(atom)))
        }
        Expression::Call(Callee::Operation(Operation::RationalVariable), _) => "'x".into(),
        Expression::Call(callee, arguments) => {
            let name = match callee {
                Callee::Defined(name) => name,
                Callee::Operation(operation) => routine(*operation).name(),
                Callee::Routine(routine) => routine.name(),
            };
            format!("{name}({})", listed(arguments))
        }
        Expression::Lambda(variable, value) => {
            format!("{} -> {}", variable.as_deref().unwrap_or("()"), text(value))
        }

        Expression::Compare(relation, sides) => comparison(*relation, sides),
        Expression::IsInteger(value) => format!("type({}) == \"t_INT\"", text(value)),
        Expression::Not(claim) => format!("!{}", atom(claim)),
        Expression::Logic(link, claims) => {
            let claims = Vec::from_iter(claims.iter().map(|claim| at(Level::Comparison, claim)));
            claims.join(if *link == Link::And { " && " } else { " || " })
        }
        Expression::Cases(cases, otherwise) => {
            format!("if({})", listed(cases.iter().flatten().chain(otherwise.as_deref())))
        }
        Expression::OrIfUndefined(pair) => {
            // A stack that overflows says nothing of whether the value exists.
            let [value, fallback] = pair.each_ref().map(text);
            format!("iferr({value}, E, {fallback}, errname(E) != \"e_STACK\")")
        }

        Expression::List(members) => format!("[{}]", listed(members)),
        Expression::Range(ends) => format!("[{}..{}]", text(&ends[0]), text(&ends[1])),
        Expression::Comprehension(value, loops) => {
            format!(
                "[{} | {}]",
                text(value),
                Vec::from_iter(loops.iter().map(generator)).join("; ")
            )
        }
        Expression::Tabulated { variable, length, value } => {
            format!("vector({}, {variable}, {})", text(length), text(value))
        }
        Expression::Length(list) => format!("#{}", atom(list)),
        Expression::Element(pair) => format!("{}[{}]", atom(&pair[0]), text(&pair[1])),
        Expression::Prefix(pair) => format!("{}[1..{}]", atom(&pair[0]), text(&pair[1])),
        Expression::SortedDescending(list) => format!("vecsort({}, , 4)", text(list)),

        Expression::Indeterminate => "'x".into(),
        Expression::BigO(order) if order.is_one() => "O('x)".into(),
        Expression::BigO(order) => format!("O('x^{})", atom(order)),
        Expression::Derivative(series, order) => {
            "deriv(".repeat(*order) + &text(series) + &", 'x)".repeat(*order)
        }
    })
}

fn sum(terms: &[(Sign, Expression)]) -> String {
    let each = terms.iter().enumerate().map(|(position, (sign, term))| match (position, sign) {
        (0, Sign::Plus) => at(Level::Sum, term),
        (0, Sign::Minus) => match at(Level::Product, term) {
            // GP reads -n%2 as (-n)%2.
            rounded if level(term) == Level::Product && rounded.contains(['%', '\\']) => {
                format!("-({rounded})")
            }
            plain => format!("-{plain}"),
        },
        (_, Sign::Plus) => format!(" + {}", at(Level::Product, term)),
        (_, Sign::Minus) => format!(" - {}", at(Level::Product, term)),
    });
    each.collect()
}

fn product(factors: &[(Factor, Expression)]) -> String {
    let each =
        factors.iter().enumerate().map(|(position, (role, factor))| match (position, role) {
            (0, _) if starts_with_minus(factors) => text(factor),
            (0, _) => at(Level::Product, factor),
            (_, Factor::Times) => format!("*{}", at(Level::Power, factor)),
            (_, Factor::Over) => format!("/{}", at(Level::Power, factor)),
            (_, Factor::Remainder) => format!("%{}", at(Level::Power, factor)),
        });
    each.collect()
}

fn comparison(relation: Relation, sides: &[Expression; 2]) -> String {
    let symbol = relation.symbol();
    let [left, right] = sides.each_ref().map(|side| at(Level::Sum, side));
    // GP drops spaces, so it would read `n! == 1` as `n != ...`.
    let left = if left.ends_with('!') { format!("({left})") } else { left };
    format!("{left} {symbol} {right}")
}

fn sum_or_product(Fold { is_sum, variable: k, values, body, start }: &Fold) -> String {
    let (name, operator) = if *is_sum { ("sum", " + ") } else { ("prod", "*") };
    let body = text(body);
    let whole = match values {
        Expression::Range(ends) => {
            let start = String::from_iter(start.iter().map(|start| format!(", {}", text(start))));
            return format!("{name}({k} = {}, {body}{start})", listed(&**ends));
        }
        Expression::Call(Callee::Operation(Operation::Divisors), n) if *is_sum => {
            format!("sumdiv({}, {k}, {body})", listed(n))
        }
        list => format!("vec{name}([{body} | {k} <- {}])", text(list)),
    };
    match start {
        Some(start) => format!("({}{operator}{whole})", at(Level::Product, start)),
        None => whole,
    }
}

fn generator(Generator { variable, values, test }: &Generator) -> String {
    format!("{variable} <- {}", listed([values].into_iter().chain(test)))
}
