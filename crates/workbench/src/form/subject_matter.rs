//! The keywords `base`, `walk` and `easy`. Each is given only where the statement shows it, so its
//! absence says nothing.

use engine::family::Formula;
use engine::library::OfLists;
use engine::statement::{
    Builtin, Condition, Expr, Kind, List, ListFunction, Node, OfIntegers, Property, Statement,
    Subtree,
};

/// The names of the prelude that are about digits. Others, such as a logarithm, only use them.
const ABOUT_DIGITS: [&str; 12] = [
    "a Niven number",
    "a repdigit",
    "a repunit",
    "additivepersistence",
    "digitalroot",
    "digitproduct",
    "evil",
    "multiplicativeroot",
    "odious",
    "persistence",
    "repunit",
    "zeroless",
];

/// A sum up to a higher power of n soon takes long.
const HIGHEST_POWER: i64 = 3;

pub fn depends_on_base(statement: &Statement) -> bool {
    use ListFunction::{BalancedTernary, Digits, FactorialDigits, PrimorialDigits, Zeckendorf};
    use OfIntegers::{BitAnd, BitAndNot, BitOr, BitXor, Concat, DigitSum, HammingWeight, Reverse};
    let takes_digits = |part: Subtree<'_>| match part {
        Subtree::Expr(Expr { node: Node::Builtin(builtin, _), .. }) => matches!(
            builtin,
            Builtin::Integers(DigitSum | Reverse | HammingWeight | Concat)
                | Builtin::Integers(BitAnd | BitOr | BitXor | BitAndNot)
                | Builtin::Lists(OfLists::FromDigits | OfLists::Concat)
        ),
        Subtree::List(List::Function(function, _)) => matches!(
            function,
            Digits | FactorialDigits | PrimorialDigits | Zeckendorf | BalancedTernary
        ),
        Subtree::Condition(Condition::Is(property, _)) => *property == Property::Palindrome,
        _ => false,
    };
    let mut names = statement.functions.iter().filter_map(|it| Some(it.entry?.wording.name()));
    names.any(|name| ABOUT_DIGITS.contains(&name)) || own_parts(statement).any(takes_digits)
}

/// A walk with given steps is read as a word, so only the text tells it from other words. Dyck
/// paths and their kin go without the keyword in the OEIS.
pub fn counts_walks(formula: &Formula) -> bool {
    let says_walk = formula.text.to_lowercase().contains("walk");
    own_parts(formula.statement()).any(|part| match part {
        Subtree::List(list) => {
            list.class().is_some_and(|(class, _)| says_walk || class == ListFunction::Paths)
        }
        _ => false,
    })
}

/// Whether it is a formula, a recurrence or a series that searches for nothing, goes through no
/// class of objects, and neither factors a large number nor sums up to one.
pub fn is_easy(statement: &Statement) -> bool {
    let is_series = matches!(statement.kind, Kind::Series(_));
    let all_small = |arguments: &[Expr]| arguments.iter().all(is_small);
    let is_quick = |part: Subtree<'_>| match part {
        Subtree::Expr(expr) => match &expr.node {
            Node::Search { .. } | Node::Analytic(_) => false,
            Node::Builtin(Builtin::Rounding(_) | Builtin::Elementary(_), _) => true,
            Node::Builtin(Builtin::Series(_), _) => true,
            Node::Builtin(_, arguments) | Node::Call(_, arguments) => all_small(arguments),
            Node::Power(parts) => is_small(&parts[1]),
            Node::Coefficient { power, .. } => is_small(power),
            _ => true,
        },
        Subtree::List(list) => match list {
            List::Range { low: Some(low), high: Some(high), .. } => is_small(low) && is_small(high),
            List::Range { .. } => is_series,
            List::Function(function, arguments) => !function.is_class() && all_small(arguments),
            List::Members(members) => all_small(members),
            List::All(_) | List::Value(_) => true,
            List::Comprehension(..) | List::Trajectory { .. } | List::Row { .. } => false,
        },
        Subtree::Condition(condition) => match condition {
            Condition::Is(Property::Even | Property::Odd, _) => true,
            Condition::Is(_, arguments) => all_small(arguments),
            Condition::Among { .. } | Condition::Seen { .. } => false,
            _ => true,
        },
        Subtree::Selection(_) | Subtree::Rule(_) => true,
    };
    // The members of a set may be ever so rare.
    let is_search = matches!(statement.kind, Kind::Set { .. } | Kind::Forms(_) | Kind::Greedy(_));
    !is_search
        && !statement.is_conjecture
        && statement.references.is_empty()
        && statement.roots().flat_map(Subtree::walk).all(is_quick)
}

/// Whether it is at most a low power of its variables.
fn is_small(expr: &Expr) -> bool {
    expr.nodes().all(|part| match &part.node {
        Node::Number(_) | Node::Variable(_) | Node::Sum(_) | Node::Product(_) | Node::Mod(_) => {
            true
        }
        Node::Builtin(builtin, _) => {
            matches!(builtin, Builtin::Rounding(_) | Builtin::Integers(OfIntegers::Gcd))
        }
        Node::Power(parts) => parts[1].literal().is_some_and(|it| it.clamped() <= HIGHEST_POWER),
        _ => false,
    })
}

/// Its parts, without those that the prelude has brought.
fn own_parts(statement: &Statement) -> impl Iterator<Item = Subtree<'_>> {
    let is_own = |root: &Subtree<'_>| {
        let mut brought =
            statement.functions.iter().filter(|it| it.entry.is_some()).flat_map(|it| it.rules());
        !matches!(root, Subtree::Rule(rule) if brought.any(|other| std::ptr::eq(*rule, other)))
    };
    statement.roots().filter(is_own).flat_map(Subtree::walk)
}
