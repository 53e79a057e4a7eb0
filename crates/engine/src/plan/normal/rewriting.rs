//! Changes to an expression in place.

use crate::statement::{
    Condition, Expr, Fold, List, Node, Operand, Selection, Slots, Subtree, Variable,
};

pub fn is_arithmetic(expr: &Expr) -> bool {
    matches!(
        expr.node,
        Node::Number(_) | Node::Variable(_) | Node::Sum(_) | Node::Product(_) | Node::Power(_)
    )
}

/// Whether `parts` gives all that lies directly within it.
pub fn is_movable(expr: &Expr) -> bool {
    let is_range =
        |it: &Selection| matches!(it.list, List::Range { .. }) && it.condition.is_trivial();
    expr.depth == 0
        && match &expr.node {
            Node::Fold(Fold::Sum | Fold::Product, domain, _) => domain.iter().all(is_range),
            Node::If(condition, _) => Subtree::Condition(condition)
                .walk_through(|it| it.as_expr().is_none())
                .all(|part| {
                    matches!(
                        part,
                        Subtree::Expr(_)
                            | Subtree::Condition(
                                Condition::Compare(..)
                                    | Condition::Is(..)
                                    | Condition::Not(_)
                                    | Condition::All(_)
                                    | Condition::Any(_)
                            )
                    )
                }),
            Node::Mod(_) | Node::Builtin(..) | Node::Call(..) | Node::Solution { .. } => true,
            _ => is_arithmetic(expr),
        }
}

/// The expressions directly within it that this pass looks at.
pub fn parts(expr: &mut Expr) -> Vec<&mut Expr> {
    fn of_condition(condition: &mut Condition) -> Vec<&mut Expr> {
        match condition {
            Condition::Compare(_, sides) => sides.iter_mut().collect(),
            Condition::Is(_, arguments) => arguments.iter_mut().collect(),
            Condition::Not(claim) => of_condition(claim),
            Condition::All(claims) | Condition::Any(claims) => {
                claims.iter_mut().flat_map(of_condition).collect()
            }
            _ => Vec::new(),
        }
    }
    match &mut expr.node {
        Node::Sum(all) | Node::Product(all) => {
            all.iter_mut().map(|Operand { expr, .. }| expr).collect()
        }
        Node::Power(pair) | Node::Mod(pair) => pair.iter_mut().collect(),
        Node::Builtin(_, arguments) | Node::Call(_, arguments) => arguments.iter_mut().collect(),
        Node::Solution { argument, .. } => vec![argument],
        Node::Coefficient { power, series, .. } => vec![power, series],
        Node::If(condition, branches) => {
            of_condition(condition).into_iter().chain(branches.iter_mut()).collect()
        }
        Node::Fold(_, domain, body) => {
            let ends = domain.iter_mut().flat_map(|it| match &mut it.list {
                List::Range { low, high, .. } => [low.as_mut(), high.as_mut()],
                _ => [None, None],
            });
            ends.flatten().chain([&mut **body]).collect()
        }
        _ => Vec::new(),
    }
}

/// Puts the arguments in place of the first slots, and moves the others to begin at `scope`.
pub fn substitute(expr: &mut Expr, arguments: &[Expr], scope: usize) {
    let moved = |variable: &mut Variable| {
        variable.slot = variable.slot - arguments.len() + scope;
        variable.slot
    };
    let (mut uses, mut bound) = (Slots::default(), usize::MAX);
    match &mut expr.node {
        Node::Variable(variable) if let Some(argument) = arguments.get(variable.slot) => {
            return expr.clone_from(argument);
        }
        Node::Variable(variable) => uses = Slots::of(moved(variable)),
        Node::Fold(_, domain, _) => {
            bound = domain.iter_mut().fold(bound, |least, it| least.min(moved(&mut it.variable)));
        }
        _ => {}
    }
    for part in parts(expr) {
        substitute(part, arguments, scope);
        uses = uses.with(part.uses);
    }
    expr.uses = uses.below(bound);
}
