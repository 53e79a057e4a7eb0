//! The syntax of what has a value: a number, a series or a list.

use std::cmp::Ordering;

use arith::error::Span;
use arith::num::{Int, Ratio};

use super::constant::Analysis;
use super::{Claim, ClaimKind, Property, Ranges, Relation, Tree};
use crate::library::Home;

pub type Expr = Tree<ExprKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Number(Ratio),
    Name(String),
    /// A subscript in brackets is the first argument, and then the name ends in `_`.
    Call {
        name: String,
        arguments: Vec<Expr>,
    },
    /// `A'(x)` is the derivative of the call `A(x)`.
    Derivative(Expr),
    /// The terms that are subtracted are `Negative`.
    Sum(Vec<Expr>),
    Negative(Expr),
    /// To be taken with each sign.
    PlusOrMinus(Expr),
    /// The divisors are `Reciprocal`.
    Product(Vec<Expr>),
    Reciprocal(Expr),
    Power {
        base: Expr,
        exponent: Expr,
    },
    Mod {
        value: Expr,
        modulus: Expr,
    },
    /// `[E]`: the floor of a number, or just brackets around a series.
    SquareBrackets(Expr),
    /// `[C]`: 1 if the claim holds, and otherwise 0.
    Iverson(Claim),
    If {
        condition: Claim,
        then: Expr,
        otherwise: Expr,
    },
    /// `[variable^exponent] series`.
    Coefficient {
        variable: String,
        exponent: Expr,
        series: Expr,
    },
    /// `Sum_{ranges} body` and the like.
    Fold {
        fold: Fold,
        ranges: Ranges,
        body: Expr,
    },
    /// "the least k such that C, or E if none". `Less` seeks the least.
    Search {
        toward: Ordering,
        ranges: Ranges,
        if_none: Option<Expr>,
    },
    /// An integral or the like of `body`. The `arguments` lie outside the scope of the variable.
    Analytic {
        analysis: Analysis,
        variable: String,
        arguments: Vec<Expr>,
        body: Expr,
    },
    /// `list[place]`, counted from 1.
    Member {
        list: Expr,
        place: Expr,
    },
    List(List),
}

/// What is a list by its form alone.
#[derive(Clone, Debug, PartialEq)]
pub enum List {
    Members(Vec<Expr>),
    Range {
        first: Expr,
        last: Expr,
    },
    /// `[body : ranges]`. The last range runs fastest.
    Comprehension {
        body: Expr,
        ranges: Ranges,
    },
    /// What has to be a list, though only its meaning can show that: the `f(n)` of `k in f(n)`.
    Required(Expr),
    /// "all k such that C".
    All(Ranges),
    /// "the trajectory of `start` under `variable` -> `next` until C".
    Trajectory {
        start: Expr,
        variable: String,
        next: Expr,
        until: Claim,
    },
    /// With no `table`, a row of the table that the statement defines.
    Row {
        number: Expr,
        table: Option<Expr>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fold {
    Sum,
    Product,
    Min,
    Max,
    Gcd,
    Lcm,
}

/// Builders. Each node spans its children, unless it is given a span.
impl Expr {
    pub fn number(value: i64, span: Span) -> Self {
        Self::new(ExprKind::Number(Ratio::whole(value)), span)
    }

    pub fn named(name: &str, span: Span) -> Self {
        Self::new(ExprKind::Name(name.into()), span)
    }

    pub fn call(name: &str, arguments: impl Into<Vec<Self>>) -> Self {
        Self::of(ExprKind::call(name, arguments))
    }

    pub fn sum(terms: impl Into<Vec<Self>>) -> Self {
        Self::joined(ExprKind::Sum, terms.into())
    }

    pub fn product(factors: impl Into<Vec<Self>>) -> Self {
        Self::joined(ExprKind::Product, factors.into())
    }

    pub fn negative(self) -> Self {
        Self::of(ExprKind::Negative(self))
    }

    pub fn reciprocal(self) -> Self {
        Self::of(ExprKind::Reciprocal(self))
    }

    pub fn power(self, exponent: Self) -> Self {
        Self::of(ExprKind::Power { base: self, exponent })
    }

    /// `self..last`.
    pub fn up_to(self, last: Self) -> Self {
        Self::of(ExprKind::List(List::Range { first: self, last }))
    }

    /// `[self : ranges]`.
    pub fn for_each(self, ranges: Ranges) -> Self {
        Self::of(ExprKind::List(List::Comprehension { body: self, ranges }))
    }

    /// That this call of a test, such as `contains(L, K)`, gives 1.
    pub fn holds(self) -> Claim {
        let one = Self::number(1, self.span);
        self.related(Relation::Equal, one)
    }

    pub fn related(self, relation: Relation, right: Self) -> Claim {
        Claim::of(ClaimKind::Relation { left: self, relation, right })
    }

    pub fn at_least(self, least: i64) -> Claim {
        let least = Self::number(least, self.span);
        self.related(Relation::AtLeast, least)
    }

    pub fn is(self, property: Property) -> Claim {
        Claim::of(ClaimKind::Is {
            value: self,
            property: Home::Primitive(property),
            parameter: None,
        })
    }

    pub fn bare(self) -> Claim {
        Claim::of(ClaimKind::Bare(self))
    }
}

impl ExprKind {
    pub fn call(name: &str, arguments: impl Into<Vec<Expr>>) -> Self {
        Self::Call { name: name.into(), arguments: arguments.into() }
    }
}

/// Questions.
impl Expr {
    pub fn name(&self) -> Option<&str> {
        if let ExprKind::Name(name) = self.kind() { Some(name) } else { None }
    }

    pub fn callee(&self) -> Option<&str> {
        if let ExprKind::Call { name, .. } = self.kind() { Some(name) } else { None }
    }

    /// Those of a call; anything else has none.
    pub fn arguments(&self) -> &[Self] {
        if let ExprKind::Call { arguments, .. } = self.kind() { arguments } else { &[] }
    }

    /// The argument of a call that has just one.
    pub fn argument(&self) -> Option<&Self> {
        if let [only] = self.arguments() { Some(only) } else { None }
    }

    pub fn list(&self) -> Option<&List> {
        if let ExprKind::List(list) = self.kind() { Some(list) } else { None }
    }

    pub fn is_range(&self) -> bool {
        matches!(self.list(), Some(List::Range { .. }))
    }

    /// Whether it is `a..b` or `{a, b}`, after which `=` means "is in".
    pub fn is_range_or_members(&self) -> bool {
        matches!(self.list(), Some(List::Range { .. } | List::Members(_)))
    }

    /// The value of an integer that is written out, perhaps with a sign.
    pub fn literal(&self) -> Option<Int> {
        match self.kind() {
            ExprKind::Number(ratio) => ratio.integer().cloned(),
            ExprKind::Negative(size) => Some(-&size.literal()?),
            _ => None,
        }
    }

    pub fn is_literal(&self, value: i64) -> bool {
        self.literal().is_some_and(|literal| literal.is(value))
    }

    pub fn calls(&self, name: &str) -> bool {
        self.exprs().any(|expr| expr.callee() == Some(name))
    }
}
