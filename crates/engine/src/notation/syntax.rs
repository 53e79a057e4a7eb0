//! What the parser gives: names are still text, and nothing has a type yet.

use std::rc::Rc;

use arith::error::Span;
use arith::num::{Int, Ratio};
use terms::sequence::Direction;

pub use crate::library::Property;

use super::Transform;

#[derive(Clone)]
pub struct Syntax {
    pub head: Head,
    pub definitions: Vec<Definition>,
    /// Conditions that belong to no one definition.
    pub guards: Vec<Guard>,
    /// The readings that the parser chose where there were two.
    pub conventions: Vec<&'static str>,
    /// Whether it starts with "Conjecture:".
    pub is_conjecture: bool,
    pub span: Span,
}

/// The words that say what kind of statement it is.
#[derive(Clone)]
pub enum Head {
    Formula,
    Multiplicative {
        completely: bool,
        fold: Fold,
    },
    Greedy {
        distinct: bool,
        least: i64,
        condition: Expr,
    },
    Derived(Expr),
    /// `sides` is one expression, or an equation. `powers` is a power of the variable.
    Series {
        scaling: Option<Scaling>,
        sides: Vec<Expr>,
        powers: Option<Expr>,
        parity: Option<i64>,
    },
    /// `range` mentions the variable; the conditions are on it.
    Set {
        variable: Expr,
        range: Vec<Expr>,
        forms: Vec<Expr>,
        conditions: Vec<Expr>,
    },
    Triangle,
    Array(Option<Direction>),
    Digits {
        base: i64,
        value: Expr,
    },
    ContinuedFraction(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scaling {
    Ordinary,
    Exponential,
}

/// `left = value`, with the conditions under which it holds.
#[derive(Clone, Debug)]
pub struct Definition {
    pub left: Expr,
    /// Each of `a(n) = X = Y`.
    pub values: Vec<Expr>,
    pub guards: Vec<Guard>,
}

#[derive(Clone, Debug)]
pub struct Guard {
    pub condition: Expr,
    /// After "if": it picks a case, and never gives the range of a table.
    pub is_case: bool,
    /// In the head, or after a semicolon: it is about the whole statement.
    pub stands_alone: bool,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub form: Form,
    /// Shared, so that a copy is cheap at every level of a deep tree.
    pub parts: Rc<[Expr]>,
    pub span: Span,
    /// Of the tree, in levels and in nodes.
    pub(super) height: usize,
    pub(super) size: usize,
}

/// The comments name the parts.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Number(Ratio),
    Name(String),
    /// The arguments. A subscript in brackets comes first, and then the name ends in `_`.
    Call(String),
    /// A call.
    Derivative,
    /// Terms, of which those subtracted are `Negative`.
    Sum,
    Negative,
    /// One term, to be taken with each sign.
    PlusOrMinus,
    /// Factors, of which the divisors are `Reciprocal`.
    Product,
    Reciprocal,
    Power,
    Mod,
    /// One part in square brackets.
    Brackets,
    /// Condition, value, other value.
    If,
    /// The variable, its exponent, the series.
    Coefficient,
    /// The ranges and conditions as one `And`; then the body, or a search's value if none is found.
    Over(Fold),
    Members,
    /// First and last.
    Range,
    /// Start, variable, next value, condition to stop.
    Trajectory,
    /// The row's number, and for a list the sequence.
    Row,
    Relation(Relation),
    /// Value, residue or `Members`, modulus.
    Congruent,
    /// The value, and a second number if the property has one.
    Is(Property),
    /// Value, function, its first index.
    AmongValues,
    Not,
    And,
    Or,
    /// Its sources.
    Transform(&'static Transform),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fold {
    Sum,
    Product,
    Min,
    Max,
    Gcd,
    Lcm,
    Least,
    Greatest,
    All,
    Every,
    Some,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Divides,
    In,
}

impl Expr {
    pub fn new(form: Form, parts: Vec<Self>, span: Span) -> Self {
        let height = 1 + parts.iter().map(|part| part.height).max().unwrap_or(0);
        let size = 1 + parts.iter().map(|part| part.size).sum::<usize>();
        Self { form, parts: parts.into(), span, height, size }
    }

    /// It spans its parts.
    pub fn of(form: Form, parts: impl Into<Vec<Self>>) -> Self {
        let parts = parts.into();
        let span = parts.iter().map(|part| part.span).reduce(Span::to).unwrap_or_default();
        Self::new(form, parts, span)
    }

    /// One part stands for itself.
    pub fn joined(form: Form, mut parts: Vec<Self>) -> Self {
        match parts.pop() {
            Some(only) if parts.is_empty() && only.form != Form::Reciprocal => only,
            last => Self::of(form, Vec::from_iter(parts.into_iter().chain(last))),
        }
    }

    pub fn number(value: i64, span: Span) -> Self {
        Self::new(Form::Number(Ratio::whole(value)), Vec::new(), span)
    }

    pub fn named(name: &str, span: Span) -> Self {
        Self::new(Form::Name(name.into()), Vec::new(), span)
    }

    pub fn call(name: &str, arguments: impl Into<Vec<Self>>) -> Self {
        Self::of(Form::Call(name.into()), arguments)
    }

    pub fn related(self, relation: Relation, right: Self) -> Self {
        Self::of(Form::Relation(relation), [self, right])
    }

    pub fn name(&self) -> Option<&str> {
        if let Form::Name(name) = &self.form { Some(name) } else { None }
    }

    pub fn callee(&self) -> Option<&str> {
        if let Form::Call(name) = &self.form { Some(name) } else { None }
    }

    /// The value of a number that is written out, perhaps with a sign.
    pub fn literal(&self) -> Option<Int> {
        match (&self.form, &self.parts[..]) {
            (Form::Number(ratio), _) => ratio.integer().cloned(),
            (Form::Negative, [size]) => Some(-&size.literal()?),
            _ => None,
        }
    }

    pub fn is_condition(&self) -> bool {
        use Form::*;
        matches!(
            self.form,
            Relation(_)
                | Congruent
                | Is(_)
                | AmongValues
                | Not
                | And
                | Or
                | Over(Fold::Every | Fold::Some)
        )
    }

    /// Itself and all below it, parents first.
    pub fn nodes(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.parts.iter().rev());
            Some(node)
        })
    }

    pub fn calls(&self, name: &str) -> bool {
        self.nodes().any(|node| node.callee() == Some(name))
    }

    /// The conditions that it joins with "and".
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self.form {
            Form::And => self.parts.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }

    /// The parts of `Members`; anything else is its own one member.
    pub fn members(&self) -> &[Self] {
        if self.form == Form::Members { &self.parts } else { std::slice::from_ref(self) }
    }

    /// The variable that a range is about: k in `k=1..n`, `k|n`, `k > 0`, `0 < k <= n`, `k prime`.
    pub fn subject(&self) -> Option<&str> {
        match (&self.form, &self.parts[..]) {
            _ if let Some(middle) = self.middles().next() => Some(middle),
            (Form::And | Form::Is(_), [first, ..]) => first.subject(),
            (Form::Relation(_), [left, right]) => left.name().or(right.name()),
            _ => self.name(),
        }
    }

    /// The i and j of `1 <= i < j <= n`.
    fn middles(&self) -> impl Iterator<Item = &str> {
        let links = self.parts.windows(2).filter(|_| self.form == Form::And);
        links.map_while(|pair| match (&pair[0].form, &pair[0].parts[..], pair[1].parts.first()) {
            (Form::Relation(_), [_, middle], Some(same))
                if middle.span == same.span && middle.form == same.form =>
            {
                middle.name()
            }
            _ => None,
        })
    }

    /// The names that it uses and does not bind itself, in order, each once.
    pub fn free_names(&self) -> Vec<&str> {
        let bound: Vec<_> = match (&self.form, &self.parts[..]) {
            (Form::Name(name), _) => return vec![name],
            (Form::Over(Fold::Least | Fold::Greatest | Fold::All), [head, ..]) => {
                Vec::from_iter(head.subject())
            }
            (Form::Over(_), [head, ..]) => head
                .parts
                .iter()
                .flat_map(|range| range.subject().into_iter().chain(range.middles()))
                .collect(),
            (Form::Coefficient, [variable, ..]) | (Form::Trajectory, [_, variable, ..]) => {
                Vec::from_iter(variable.name())
            }
            _ => Vec::new(),
        };
        let mut names = Vec::from_iter(self.subscript());
        for name in self.parts.iter().flat_map(Self::free_names) {
            if !bound.contains(&name) && !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// The k of `sigma_k(n)`.
    fn subscript(&self) -> Option<&str> {
        let (_, subscript) = self.callee()?.split_once('_')?;
        matches!(subscript.as_bytes(), [letter] if letter.is_ascii_alphabetic())
            .then_some(subscript)
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.free_names().contains(&name)
    }

    /// A copy with another part in this place.
    pub fn with_part(&self, place: usize, part: Self) -> Self {
        let mut parts = self.parts.to_vec();
        parts[place] = part;
        Self::new(self.form.clone(), parts, self.span)
    }

    /// A copy that is blamed on `span` throughout.
    pub fn placed_at(&self, span: Span) -> Self {
        let parts = self.parts.iter().map(|part| part.placed_at(span)).collect();
        Self::new(self.form.clone(), parts, span)
    }

    /// A copy in which each node that `replace` has an answer for is replaced.
    pub fn rewritten(&self, replace: &mut impl FnMut(&Self) -> Option<Self>) -> Self {
        replace(self).unwrap_or_else(|| {
            let parts = self.parts.iter().map(|part| part.rewritten(replace)).collect();
            Self::new(self.form.clone(), parts, self.span)
        })
    }
}
