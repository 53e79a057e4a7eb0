//! Numbers, conditions and lists, each with its own type.

use std::cmp::Ordering;

use arith::error::Span;
use arith::num::{Int, Ratio};
use arith::real::Number;

use super::{Builtin, Fold, ListFunction, Property};
use crate::library::{Entry, Home};
use crate::notation::ast::constant::Analysis;

pub type FunctionId = usize;

#[derive(Clone, Debug)]
pub struct Variable {
    /// The number of variables that were in scope before it.
    pub slot: usize,
    pub name: String,
    /// As [`Expr::depth`].
    pub depth: usize,
}

/// A set of slots. The last bit stands for all the high ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slots(u64);

#[derive(Clone, Debug)]
pub struct Expr {
    pub node: Node,
    pub span: Span,
    /// The variables that it depends on.
    pub uses: Slots,
    /// 0 for a number or a series, 1 for a list of numbers, 2 for a list of such lists.
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub enum Node {
    Number(Number),
    Variable(Variable),
    Sum(Vec<Operand>),
    Product(Vec<Operand>),
    Power(Box<[Expr; 2]>),
    Mod(Box<[Expr; 2]>),
    Builtin(Builtin, Vec<Expr>),
    Call(Callee, Vec<Expr>),
    /// A series that an equation defines, or a derivative of it, at this argument.
    Solution {
        function: FunctionId,
        derivatives: usize,
        argument: Box<Expr>,
    },
    If(Box<Condition>, Box<[Expr; 2]>),
    Fold(Fold, Domain, Box<Expr>),
    /// `Less` seeks the least member.
    Search {
        toward: Ordering,
        among: Box<Selection>,
        otherwise: Option<Box<Expr>>,
    },
    Length(Box<List>),
    Last(Box<List>),
    /// The member at this place, counted from 1.
    Member(Box<List>, Box<Expr>),
    List(Box<List>),
    Coefficient {
        /// Tells it from the others in its statement.
        id: usize,
        variable: Variable,
        power: Box<Expr>,
        series: Box<Expr>,
    },
    Analytic(Box<Analytic>),
}

/// An integral or the like of `body`, as a function of a real variable.
#[derive(Clone, Debug)]
pub struct Analytic {
    pub analysis: Analysis,
    /// `None` is no end.
    pub ends: [Option<Expr>; 2],
    pub variable: Variable,
    pub body: Expr,
}

/// A term that may be subtracted, or a factor that may be a divisor.
#[derive(Clone, Debug)]
pub struct Operand {
    pub is_inverse: bool,
    pub expr: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Function(FunctionId),
    Reference(usize),
}

#[derive(Clone, Debug)]
pub enum Condition {
    /// It holds if the first compares to the second in this way.
    Compare(Ordering, Box<[Expr; 2]>),
    SameList(Box<[List; 2]>),
    Divides(Box<[Expr; 2]>),
    Congruent {
        value: Box<Expr>,
        residues: Vec<Expr>,
        modulus: Box<Expr>,
    },
    Is(Property, Vec<Expr>),
    In(Box<Expr>, Box<List>),
    /// Among the values of an increasing sequence, from this index on.
    Among {
        value: Box<Expr>,
        sequence: Callee,
        first: i64,
    },
    /// Among the terms before the one whose index is in slot 0.
    Seen {
        value: Box<Expr>,
        terms: FunctionId,
    },
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Exists(Box<Selection>),
}

#[derive(Clone, Debug)]
pub enum List {
    /// The integers between two numbers; `None` is no end.
    Range {
        low: Option<Expr>,
        high: Option<Expr>,
        span: Span,
    },
    Members(Vec<Expr>),
    Function(ListFunction, Vec<Expr>),
    All(Box<Selection>),
    Comprehension(Domain, Box<Expr>),
    /// A variable, a call or the like whose value is a list.
    Value(Box<Expr>),
    Trajectory {
        start: Expr,
        variable: Variable,
        next: Expr,
        until: Condition,
    },
    Row {
        reference: usize,
        row: Expr,
    },
}

/// The members of a list that pass a condition.
#[derive(Clone, Debug)]
pub struct Selection {
    pub variable: Variable,
    pub list: List,
    pub condition: Condition,
    pub span: Span,
}

/// Nested loops, outermost first.
pub type Domain = Vec<Selection>;

#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub arity: usize,
    pub body: Body,
    /// Its arguments are indices, so they are integers.
    pub is_sequence: bool,
    /// A rule that has no condition does not reach below this argument.
    pub lowest: Option<i64>,
    pub is_recursive: bool,
    /// Whether its values are kept.
    pub is_memoized: bool,
    /// The entry of the prelude that it comes from, if the statement does not define it.
    pub entry: Option<&'static Entry>,
}

#[allow(clippy::large_enum_variant, reason = "a statement has only a few functions")]
#[derive(Clone)]
pub enum Body {
    /// The first that fits applies.
    Rules(Vec<Rule>),
    Equation(Equation),
}

/// The arguments have the first slots.
#[derive(Clone, Debug)]
pub struct Rule {
    pub patterns: Vec<Pattern>,
    pub guard: Option<Condition>,
    /// Ways to compute one value, which must agree.
    pub values: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub enum Pattern {
    Any(Variable),
    /// The argument is scale*variable + shift, for an integer variable.
    Linear {
        variable: Variable,
        scale: Int,
        shift: Int,
    },
    Equal(Expr),
}

/// An equation in a series, whose variable has slot 0.
#[derive(Clone)]
pub struct Equation {
    pub variable: Variable,
    pub sides: [Expr; 2],
    /// Derivatives at 0, each with its order.
    pub given: Vec<(usize, Expr)>,
}

impl Slots {
    pub fn of(slot: usize) -> Self {
        Self(1 << slot.min(63))
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Without the slots from `count` on.
    pub fn below(self, count: usize) -> Self {
        if count > 63 { self } else { Self(self.0 & ((1 << count) - 1)) }
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Expr {
    /// The value of an integer that is written out.
    pub fn literal(&self) -> Option<&Int> {
        if let Node::Number(Number::Int(n)) = &self.node { Some(n) } else { None }
    }

    /// The value of a fraction that is written out, or that the normal form has folded.
    pub fn rational(&self) -> Option<Ratio> {
        if let Node::Number(number) = &self.node { number.rational() } else { None }
    }

    pub fn is_variable(&self, slot: usize) -> bool {
        matches!(&self.node, Node::Variable(variable) if variable.slot == slot)
    }

    /// Whether it has an integral, a limit, a root, or a sum or product with no end.
    pub fn takes_limit(&self) -> bool {
        let is_endless = |range: &Selection| {
            matches!(range.list, List::Range { low: None, .. } | List::Range { high: None, .. })
        };
        self.nodes().any(|part| match &part.node {
            Node::Fold(_, domain, _) => domain.iter().any(is_endless),
            node => matches!(node, Node::Analytic(_)),
        })
    }
}

impl List {
    /// The class that it is, with the arguments.
    pub fn class(&self) -> Option<(ListFunction, &[Expr])> {
        let Self::Function(function, arguments) = self else { return None };
        function.is_class().then_some((*function, arguments))
    }

    /// As [`Expr::depth`]. A list that is written with no members has depth 1.
    pub fn depth(&self) -> usize {
        match self {
            Self::Range { .. } | Self::Row { .. } => 1,
            Self::Members(members) => members.first().map_or(1, |member| member.depth + 1),
            Self::Function(function, arguments) => {
                let [first, last] = [arguments.first(), arguments.last()].map(|it| Some(it?.depth));
                Home::Primitive(*function).depth(first.unwrap_or(0), || last)
            }
            Self::All(selection) => selection.variable.depth + 1,
            Self::Comprehension(_, member) => member.depth + 1,
            Self::Value(value) => value.depth,
            Self::Trajectory { start, .. } => start.depth + 1,
        }
    }
}

impl Condition {
    pub fn is_trivial(&self) -> bool {
        matches!(self, Self::All(parts) if parts.is_empty())
    }

    pub fn all(mut parts: Vec<Self>) -> Self {
        parts.retain(|part| !part.is_trivial());
        if parts.len() == 1 { parts.remove(0) } else { Self::All(parts) }
    }

    /// The claims that it joins with "and".
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::All(claims) => claims.iter().flat_map(Self::conjuncts).collect(),
            only => vec![only],
        }
    }

    /// The slot of n, and the 3, of `n > 3` or `n >= 3`.
    pub fn lower_bound(&self) -> Option<(usize, i64)> {
        let [left, bound] = match self {
            Self::Compare(Ordering::Greater, sides) => &**sides,
            Self::Not(claim) if let Self::Compare(Ordering::Less, sides) = &**claim => sides,
            _ => return None,
        };
        let Node::Variable(variable) = &left.node else { return None };
        Some((variable.slot, bound.literal()?.small()?))
    }

    pub fn denied(self) -> Self {
        if let Self::Not(claim) = self { *claim } else { Self::Not(Box::new(self)) }
    }
}
