//! Which names a node binds, and which it leaves free.

use super::{
    Claim, ClaimKind, Content, Expr, ExprKind, List, Part, Ranges, Relation, Syntax, Tree,
};
use crate::notation::{is_word, with_stack};

impl<K: Content> Tree<K> {
    /// The names that it uses and does not bind itself, in order, each once.
    pub fn free_names(&self) -> Vec<&str> {
        with_stack(|| Part::from(self).free_names())
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.free_names().contains(&name)
    }
}

impl<'a> Part<'a> {
    /// As [`Tree::free_names`].
    pub fn free_names(self) -> Vec<&'a str> {
        let (bound, mut names) = (self.bound_names(), Vec::from_iter(self.own_name()));
        for name in self.children().into_iter().flat_map(Self::free_names) {
            if !bound.contains(&name) && !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// The name in the node itself: a variable, or the k of `sigma_k(n)`.
    fn own_name(self) -> Option<&'a str> {
        let Self::Expr(expr) = self else { return None };
        let is_letter =
            |text: &&str| matches!(text.as_bytes(), [letter] if letter.is_ascii_alphabetic());
        expr.name().or_else(|| Some(expr.callee()?.split_once('_')?.1).filter(is_letter))
    }

    fn bound_names(self) -> Vec<&'a str> {
        match self {
            Self::Expr(expr) => match expr.kind() {
                ExprKind::Fold { ranges, .. }
                | ExprKind::List(List::Comprehension { ranges, .. }) => ranges.variables(),
                ExprKind::Search { ranges, .. } | ExprKind::List(List::All(ranges)) => {
                    Vec::from_iter(ranges.subject())
                }
                ExprKind::Coefficient { variable, .. }
                | ExprKind::Analytic { variable, .. }
                | ExprKind::List(List::Trajectory { variable, .. }) => vec![variable],
                _ => Vec::new(),
            },
            Self::Claim(claim) => match claim.kind() {
                ClaimKind::Quantified { ranges, .. } => ranges.variables(),
                _ => Vec::new(),
            },
        }
    }
}

impl Syntax {
    /// Whether the name is that of a helper, or of a variable on the left side of a rule.
    pub fn defines(&self, name: &str) -> bool {
        let mut left_sides = self.definitions.iter().flat_map(|rule| rule.left.exprs());
        left_sides.any(|part| part.name().or(part.callee()) == Some(name))
    }

    /// Whether the name, by itself, is an operand of a claim. Each variable of a range is.
    pub fn speaks_of(&self, name: &str) -> bool {
        let is_name = |part: &Part<'_>| matches!(part, Part::Expr(it) if it.name() == Some(name));
        let mut nodes = self.roots().into_iter().flat_map(Part::nodes);
        nodes.any(|node| matches!(node, Part::Claim(_)) && node.children().iter().any(is_name))
    }
}

impl Ranges {
    /// The variable of the first range.
    pub fn subject(&self) -> Option<&str> {
        self.0.first()?.subject()
    }

    /// Those that its ranges are about.
    pub fn variables(&self) -> Vec<&str> {
        let of_each = self.0.iter().map(|range| range.subject().into_iter().chain(range.middles()));
        match self.unknowns() {
            unknowns if unknowns.is_empty() => of_each.flatten().collect(),
            unknowns => unknowns.into_iter().chain(of_each.skip(1).flatten()).collect(),
        }
    }

    /// The letters that a first range such as `i + j = n`, `d^2|n` or `p^k <= n` is to be solved for,
    /// unless they have a meaning already. `2*k <= j` and `2*k|j, j < n` are ranges of j.
    pub fn unknowns(&self) -> Vec<&str> {
        let Some(ClaimKind::Relation { left, relation, right }) = self.0.first().map(Claim::kind)
        else {
            return Vec::new();
        };
        let is_constraint = match relation {
            Relation::Equal | Relation::Divides => true,
            Relation::Less | Relation::AtMost => right.name().is_none_or(|name| name == "n"),
            Relation::Unequal | Relation::Greater | Relation::AtLeast | Relation::In => false,
        };
        let is_compound =
            matches!(left.kind(), ExprKind::Sum(_) | ExprKind::Product(_) | ExprKind::Power { .. });
        let is_bounded = |name| {
            let sides = self.0[1..].iter().flat_map(Claim::conjuncts).map(Claim::kind);
            name != "n" && { sides }.any(
                |it| matches!(it, ClaimKind::Relation { left, .. } if left.name() == Some(name)),
            )
        };
        let is_range_of_right = right.name().is_some_and(is_bounded);
        let mut names = if is_constraint && is_compound && !is_range_of_right {
            left.free_names()
        } else {
            Vec::new()
        };
        names.retain(|&name| name != "n" && !is_word(name) && !right.mentions(name));
        names
    }
}

impl Claim {
    /// The variable that a range is about: k in `k=1..n`, `k|n`, `k > 0`, `0 < k <= n`, `k prime`.
    pub fn subject(&self) -> Option<&str> {
        match self.kind() {
            ClaimKind::And(claims) => self.middles().next().or_else(|| claims.first()?.subject()),
            ClaimKind::Relation { left, right, .. } => left.name().or(right.name()),
            ClaimKind::Bare(value)
            | ClaimKind::Is { value, .. }
            | ClaimKind::AlreadyInSequence(value) => value.name(),
            _ => None,
        }
    }

    /// The i and j of `1 <= i < j <= n`.
    fn middles(&self) -> impl Iterator<Item = &str> {
        let links = if let ClaimKind::And(links) = self.kind() { &links[..] } else { &[] };
        links.iter().zip(links.iter().skip(1)).map_while(|(link, next)| {
            let ClaimKind::Relation { right, .. } = link.kind() else { return None };
            right.name().filter(|_| next.starts_with(right))
        })
    }

    /// Whether its first operand is this very piece of the text.
    fn starts_with(&self, operand: &Expr) -> bool {
        matches!(self.kind().children().first(),
            Some(Part::Expr(first)) if first.span == operand.span && *first == operand)
    }
}
