//! What the form of a series shows, as far as the conventions ask: its functions, and its parity.

use crate::library::Fact;
use crate::statement::{Builtin, Elementary, Expr, Node};

/// Whether the arithmetic of the series, outside any sum, has such a function of its variable.
pub(super) fn has(series: &Expr, is_sought: &impl Fn(Builtin, &[Expr]) -> bool) -> bool {
    let is_arithmetic = |expr: &Expr| {
        matches!(expr.node, Node::Sum(_) | Node::Product(_) | Node::Power(_) | Node::Builtin(..))
    };
    series.nodes_through(is_arithmetic).any(|expr| {
        !expr.uses.is_empty() && matches!(&expr.node, Node::Builtin(builtin, arguments) if is_sought(*builtin, arguments))
    })
}

/// Whether a bare "Expansion of" means an exponential generating function: it does if it has a
/// transcendental function of x, whose coefficients have factorials below them. That reason fails
/// for `exp(Sum ...)`, which is an Euler product, and for a function of sqrt(x).
pub(super) fn is_transcendental(series: &Expr) -> bool {
    let is_plain = |argument: &Expr| {
        !matches!(argument.node, Node::Fold(..)) && !is_in_root_of_variable(argument)
    };
    has(series, &|builtin, arguments| {
        let is_only_of_series = matches!(builtin, Builtin::Series(_));
        builtin.has(Fact::Transcendental)
            && (is_only_of_series || arguments.first().is_some_and(is_plain))
    })
}

/// Whether it has the square root of x, or of a product with the factor x. Putting sqrt(x) for x
/// drops the zero coefficients of an even series, and leaves the others as they are only if the
/// series is ordinary. So whoever writes that means an ordinary one.
fn is_in_root_of_variable(series: &Expr) -> bool {
    let is_variable = |expr: &Expr| matches!(expr.node, Node::Variable(_));
    let is_multiple = |radicand: &Expr| match &radicand.node {
        Node::Product(factors) => factors.iter().any(|factor| is_variable(&factor.expr)),
        _ => is_variable(radicand),
    };
    has(series, &|builtin, arguments| {
        builtin == Builtin::Elementary(Elementary::Sqrt) && arguments.iter().any(is_multiple)
    })
}

/// Whether the function is odd, if it is odd or even.
pub(super) fn symmetry(function: Builtin) -> Option<bool> {
    (function.has(Fact::Odd) || function.has(Fact::Even)).then(|| function.has(Fact::Odd))
}

/// Whether the series is odd, if its form shows it to be odd or even.
pub(super) fn is_odd(expr: &Expr) -> Option<bool> {
    match &expr.node {
        _ if expr.uses.is_empty() => Some(false),
        Node::Variable(_) => Some(true),
        Node::Sum(terms) => {
            let first = is_odd(&terms[0].expr)?;
            terms[1..].iter().all(|term| is_odd(&term.expr) == Some(first)).then_some(first)
        }
        Node::Product(factors) => {
            factors.iter().try_fold(false, |odd, factor| Some(odd ^ is_odd(&factor.expr)?))
        }
        Node::Power(parts) => match (is_odd(&parts[0])?, is_odd(&parts[1])?) {
            (false, false) => Some(false),
            (true, _) => Some(parts[1].literal()?.is_odd()),
            (false, true) => None,
        },
        Node::Builtin(function @ Builtin::Elementary(_), arguments)
            if let [argument] = &arguments[..] =>
        {
            if is_odd(argument)? {
                symmetry(*function)
            } else {
                Some(false)
            }
        }
        _ => None,
    }
}
