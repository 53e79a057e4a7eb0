//! What all nodes have in common, and the one traversal that every pass over the syntax uses.

use std::rc::Rc;

use arith::error::Span;

use super::{Claim, ClaimKind, Expr, ExprKind, List, Ranges};
use crate::notation::with_stack;

/// A node and all below it. A copy is cheap, and two trees are equal wherever they stand.
#[derive(Clone, Debug)]
pub struct Tree<K> {
    kind: Rc<K>,
    pub span: Span,
    height: usize,
    size: usize,
}

/// A node of either type.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Expr(&'a Expr),
    Claim(&'a Claim),
}

pub enum PartMut<'a> {
    Expr(&'a mut Expr),
    Claim(&'a mut Claim),
}

/// The content of a node.
pub trait Content: Clone {
    fn children(&self) -> Vec<Part<'_>>;
    fn children_mut(&mut self) -> Vec<PartMut<'_>>;
    fn part(tree: &Tree<Self>) -> Part<'_>;
}

/// Implements `Content` from one list of children, which serves for reading and for rewriting.
macro_rules! children {
    ($kind:ty, $part:path, |$node:ident| $children:expr) => {
        impl Content for $kind {
            fn children(&self) -> Vec<Part<'_>> {
                let $node = self;
                $children
            }

            fn children_mut(&mut self) -> Vec<PartMut<'_>> {
                let $node = self;
                $children
            }

            fn part(tree: &Tree<Self>) -> Part<'_> {
                $part(tree)
            }
        }
    };
}

children!(ExprKind, Part::Expr, |node| match node {
    ExprKind::Number(_) | ExprKind::Name(_) => Vec::new(),
    ExprKind::Call { arguments: all, .. }
    | ExprKind::Sum(all)
    | ExprKind::Product(all)
    | ExprKind::List(List::Members(all)) => each(all).collect(),
    ExprKind::Derivative(only)
    | ExprKind::Negative(only)
    | ExprKind::PlusOrMinus(only)
    | ExprKind::Reciprocal(only)
    | ExprKind::List(List::Required(only))
    | ExprKind::SquareBrackets(only) => vec![only.into()],
    ExprKind::Power { base, exponent } => vec![base.into(), exponent.into()],
    ExprKind::Mod { value, modulus } => vec![value.into(), modulus.into()],
    ExprKind::Iverson(claim) => vec![claim.into()],
    ExprKind::If { condition, then, otherwise } => {
        vec![condition.into(), then.into(), otherwise.into()]
    }
    ExprKind::Coefficient { exponent, series, .. } => vec![exponent.into(), series.into()],
    ExprKind::Analytic { arguments, body, .. } => each(arguments).chain([body.into()]).collect(),
    ExprKind::Member { list, place } => vec![list.into(), place.into()],
    ExprKind::Fold { ranges: Ranges(ranges), body, .. }
    | ExprKind::List(List::Comprehension { ranges: Ranges(ranges), body }) => {
        each(ranges).chain([body.into()]).collect()
    }
    ExprKind::Search { ranges: Ranges(ranges), if_none, .. } => {
        each(ranges).chain(each(if_none)).collect()
    }
    ExprKind::List(List::Range { first, last }) => vec![first.into(), last.into()],
    ExprKind::List(List::All(Ranges(ranges))) => each(ranges).collect(),
    ExprKind::List(List::Trajectory { start, next, until, .. }) => {
        vec![start.into(), next.into(), until.into()]
    }
    ExprKind::List(List::Row { number, table }) => each([number]).chain(each(table)).collect(),
});

children!(ClaimKind, Part::Claim, |node| match node {
    ClaimKind::Bare(value) | ClaimKind::AlreadyInSequence(value) => vec![value.into()],
    ClaimKind::Relation { left, right, .. } => vec![left.into(), right.into()],
    ClaimKind::Congruent { value, residues, modulus } => {
        each([value]).chain(each(residues)).chain([modulus.into()]).collect()
    }
    ClaimKind::Is { value, parameter, .. } => each([value]).chain(each(parameter)).collect(),
    ClaimKind::AmongValues { value, sequence, first_index } => {
        vec![value.into(), sequence.into(), first_index.into()]
    }
    ClaimKind::Not(claim) => vec![claim.into()],
    ClaimKind::And(all) | ClaimKind::Or(all) => each(all).collect(),
    ClaimKind::Quantified { ranges: Ranges(ranges), claim, .. } => {
        each(ranges).chain([claim.into()]).collect()
    }
});

fn each<P>(children: impl IntoIterator<Item: Into<P>>) -> impl Iterator<Item = P> {
    children.into_iter().map(Into::into)
}

impl<K: Content> Tree<K> {
    pub fn new(kind: K, span: Span) -> Self {
        let (mut height, mut size) = (1, 1);
        for child in kind.children() {
            let (below, count) = match child {
                Part::Expr(expr) => (expr.height, expr.size),
                Part::Claim(claim) => (claim.height, claim.size),
            };
            (height, size) = (height.max(1 + below), count.saturating_add(size));
        }
        Self { kind: Rc::new(kind), span, height, size }
    }

    /// A node that spans its children.
    pub fn of(kind: K) -> Self {
        let span = kind.children().into_iter().map(Part::span).reduce(Span::to);
        Self::new(kind, span.unwrap_or_default())
    }

    /// A sum, a conjunction or the like; a single item stands for itself.
    pub fn joined(join: impl FnOnce(Vec<Self>) -> K, items: Vec<Self>) -> Self {
        match <[Self; 1]>::try_from(items) {
            Ok([only]) => only,
            Err(items) => Self::of(join(items)),
        }
    }

    pub fn kind(&self) -> &K {
        &self.kind
    }

    /// In levels.
    pub(crate) fn height(&self) -> usize {
        self.height
    }

    /// In nodes, with each copy counted.
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// Whether both are copies of one node, and not merely equal.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.kind, &other.kind)
    }

    /// Every expression in it, parents first.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        K::part(self).exprs()
    }

    /// Every claim in it, parents first.
    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        let nodes = K::part(self).nodes();
        nodes.filter_map(|node| if let Part::Claim(claim) = node { Some(claim) } else { None })
    }

    /// The same node, blamed on other text.
    pub fn spanning(self, span: Span) -> Self {
        Self { span, ..self }
    }

    /// A copy that is blamed on `span` throughout.
    pub fn placed_at(&self, span: Span) -> Self {
        let placed = self.with_children(|child| match child {
            PartMut::Expr(expr) => *expr = expr.placed_at(span),
            PartMut::Claim(claim) => *claim = claim.placed_at(span),
        });
        placed.spanning(span)
    }

    fn with_children(&self, change: impl FnMut(PartMut<'_>)) -> Self {
        with_stack(|| {
            let mut kind = K::clone(&self.kind);
            kind.children_mut().into_iter().for_each(change);
            Self::new(kind, self.span)
        })
    }

    fn with_rewritten_children(&self, replace: &mut Replace<'_>) -> Self {
        self.with_children(|child| match child {
            PartMut::Expr(expr) => *expr = expr.rewritten(replace),
            PartMut::Claim(claim) => *claim = claim.rewritten(replace),
        })
    }
}

/// Gives what is to stand for an expression, or `None` to look inside it.
type Replace<'a> = dyn FnMut(&Expr) -> Option<Expr> + 'a;

impl Expr {
    /// A copy in which the outermost expressions that `replace` has an answer for are replaced.
    pub fn rewritten(&self, replace: &mut Replace<'_>) -> Self {
        replace(self).unwrap_or_else(|| self.with_rewritten_children(replace))
    }

    /// A copy with other operands. `None` if `replace` has none for one of them, or one is a claim.
    pub fn with_operands(&self, replace: &mut Replace<'_>) -> Option<Self> {
        let mut is_whole = true;
        let copy = self.with_children(|child| match child {
            PartMut::Expr(expr) if let Some(other) = replace(expr) => *expr = other,
            _ => is_whole = false,
        });
        is_whole.then_some(copy)
    }
}

impl Claim {
    /// As [`Expr::rewritten`].
    pub fn rewritten(&self, replace: &mut Replace<'_>) -> Self {
        self.with_rewritten_children(replace)
    }
}

impl<K: PartialEq> PartialEq for Tree<K> {
    fn eq(&self, other: &Self) -> bool {
        with_stack(|| self.kind == other.kind)
    }
}

impl<'a> Part<'a> {
    pub fn span(self) -> Span {
        match self {
            Self::Expr(expr) => expr.span,
            Self::Claim(claim) => claim.span,
        }
    }

    pub fn children(self) -> Vec<Self> {
        match self {
            Self::Expr(expr) => expr.kind.children(),
            Self::Claim(claim) => claim.kind.children(),
        }
    }

    /// Every expression in it, parents first.
    pub fn exprs(self) -> impl Iterator<Item = &'a Expr> {
        self.nodes().filter_map(|node| if let Self::Expr(expr) = node { Some(expr) } else { None })
    }

    pub(super) fn nodes(self) -> impl Iterator<Item = Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children().into_iter().rev());
            Some(node)
        })
    }
}

impl<'a, K: Content> From<&'a Tree<K>> for Part<'a> {
    fn from(tree: &'a Tree<K>) -> Self {
        K::part(tree)
    }
}

impl<'a> From<&'a mut Expr> for PartMut<'a> {
    fn from(expr: &'a mut Expr) -> Self {
        Self::Expr(expr)
    }
}

impl<'a> From<&'a mut Claim> for PartMut<'a> {
    fn from(claim: &'a mut Claim) -> Self {
        Self::Claim(claim)
    }
}
