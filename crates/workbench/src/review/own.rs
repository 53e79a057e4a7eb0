//! The places where a formula speaks of the sequence itself.

use engine::notation::ast::{Claim, Content, Expr, Guard, Tree};

/// What the sequence is cited as, where its own A-number is not used. No entry has this number.
pub const OWN: &str = "A999999";

/// Whether it is a term or a cell of the sequence itself.
pub fn is_own(call: &Expr) -> bool {
    matches!((call.callee(), call.arguments().len()), (Some("a"), 1 | 2) | (Some("T" | "A"), 2))
}

pub fn uses_own(tree: &Tree<impl Content>) -> bool {
    tree.exprs().any(is_own)
}

/// A copy that cites the sequence by this name wherever the original uses it.
pub fn cited_in(expr: &Expr, name: &str) -> Expr {
    expr.rewritten(&mut |node| {
        let arguments = || Vec::from_iter(node.arguments().iter().map(|it| cited_in(it, name)));
        is_own(node).then(|| Expr::call(name, arguments()).spanning(node.span))
    })
}

pub fn cited_in_claim(claim: &Claim, name: &str) -> Claim {
    claim.rewritten(&mut |operand| Some(cited_in(operand, name)))
}

pub fn cited_in_guards(guards: &[Guard], name: &str) -> Vec<Guard> {
    let cited = |it: &Guard| Guard { condition: cited_in_claim(&it.condition, name), ..it.clone() };
    guards.iter().map(cited).collect()
}
