//! The syntax tree: what a statement says, with its names still text.
//!
//! An [`Expr`] has a value and a [`Claim`] is true or false. A [`List`] is one kind of `Expr`,
//! since only the binder can tell whether a name or a call stands for a number or for a list.

mod claim;
pub mod constant;
mod expr;
mod generating;
mod positive;
mod scope;
mod tree;

use std::rc::Rc;

use arith::error::Span;
use terms::sequence::Direction;

pub use claim::{Claim, ClaimKind, Property, Quantifier, Ranges, Relation};
pub use expr::{Expr, ExprKind, Fold, List};
pub use generating::{DIRICHLET, GENERATING_FUNCTION, Matrix, SERIES_VARIABLES, Slice};
pub use tree::{Content, Part, Tree};

use super::{DeadEnds, Transform};

/// A whole statement.
#[derive(Clone)]
pub struct Syntax {
    pub head: Head,
    pub definitions: Vec<Definition>,
    /// Conditions that belong to no one definition.
    pub guards: Vec<Guard>,
    /// The statements inside it, by their names.
    pub sequences: Vec<(String, Syntax)>,
    /// The A-numbers that it treats as tables.
    pub tables: Vec<String>,
    /// The text that was passed over.
    pub glosses: Vec<String>,
    /// The readings that the parser chose where there were two.
    pub conventions: Vec<&'static str>,
    /// The readings that the parser gave up, for the binder's errors.
    pub dead_ends: DeadEnds,
    /// Whether it starts with "Conjecture:".
    pub is_conjecture: bool,
    /// Whether it has English that the core notation lacks. The OEIS is looser there, so some of
    /// its conventions differ.
    pub is_worded: bool,
    pub span: Span,
}

/// The words that say what kind of statement it is.
#[derive(Clone)]
pub enum Head {
    Formula,
    Multiplicative {
        completely: bool,
        is_additive: bool,
    },
    Greedy {
        distinct: bool,
        least: i64,
        condition: Claim,
    },
    Derived(Derivation),
    Series {
        scaling: Option<Scaling>,
        /// One expression, or the sides of an equation.
        sides: Vec<Expr>,
        /// The `q^2` of "in powers of q^2".
        powers: Option<Expr>,
        parity: Option<i64>,
    },
    Set(Set),
    Triangle,
    Array(Option<Direction>),
    Constant(constant::Constant),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scaling {
    Ordinary,
    Exponential,
}

/// "Odd numbers k > 1 of the form E such that C".
#[derive(Clone)]
pub struct Set {
    pub variable: String,
    /// Where the variable is introduced.
    pub span: Span,
    /// What is said along with the variable: "odd" and "k > 1".
    pub range: Vec<Claim>,
    pub forms: Vec<Expr>,
    pub conditions: Vec<Claim>,
}

/// "Partial sums of S", or "Dirichlet convolution of S and T".
#[derive(Clone)]
pub struct Derivation {
    pub transform: &'static Transform,
    pub source: Input,
    pub second_source: Option<Input>,
    pub span: Span,
}

#[derive(Clone)]
pub enum Input {
    /// An A-number, or an expression in n.
    Formula(Expr),
    Derived(Rc<Derivation>),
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
    pub condition: Claim,
    /// After "if": it picks a case, and never gives the range of a table.
    pub is_case: bool,
    /// In the head, or after a semicolon: it is about the whole statement.
    pub stands_alone: bool,
}

impl Syntax {
    /// With no clauses.
    pub fn of_head(head: Head, span: Span) -> Self {
        Self {
            head,
            definitions: Vec::new(),
            guards: Vec::new(),
            sequences: Vec::new(),
            tables: Vec::new(),
            glosses: Vec::new(),
            conventions: Vec::new(),
            dead_ends: DeadEnds::default(),
            is_conjecture: false,
            is_worded: true,
            span,
        }
    }

    /// The trees that it is made of.
    pub fn roots(&self) -> Vec<Part<'_>> {
        let mut roots = match &self.head {
            Head::Formula | Head::Multiplicative { .. } | Head::Triangle | Head::Array(_) => vec![],
            Head::Greedy { condition, .. } => vec![condition.into()],
            Head::Derived(derivation) => derivation.formulas().map(Part::from).collect(),
            Head::Series { sides, .. } => sides.iter().map(Part::from).collect(),
            Head::Constant(constant) => constant.roots(),
            Head::Set(Set { range, forms, conditions, .. }) => {
                let described = range.iter().map(Part::from).chain(forms.iter().map(Part::from));
                described.chain(conditions.iter().map(Part::from)).collect()
            }
        };
        let rules = || self.definitions.iter();
        let guards = rules().flat_map(|rule| &rule.guards).chain(&self.guards);
        roots.extend(guards.map(|guard| Part::from(&guard.condition)));
        let sides = rules().flat_map(|rule| rule.values.iter().chain([&rule.left]));
        roots.extend(sides.map(Part::from));
        roots
    }
}

impl Derivation {
    pub fn sources(&self) -> impl DoubleEndedIterator<Item = &Input> {
        [&self.source].into_iter().chain(&self.second_source)
    }

    /// The sources that are not derived themselves, at any depth.
    pub fn formulas(&self) -> impl Iterator<Item = &Expr> {
        let mut pending = Vec::from_iter(self.sources().rev());
        std::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    Input::Formula(formula) => return Some(formula),
                    Input::Derived(inner) => pending.extend(inner.sources().rev()),
                }
            }
        })
    }
}

impl Definition {
    /// `left = value`, with no condition.
    pub fn plain(left: Expr, value: Expr) -> Self {
        Self { left, values: vec![value], guards: Vec::new() }
    }

    /// The trees that it is made of.
    pub fn roots(&self) -> impl Iterator<Item = Part<'_>> {
        let sides = self.values.iter().chain([&self.left]).map(Part::from);
        sides.chain(self.guards.iter().map(|guard| Part::from(&guard.condition)))
    }
}

impl Guard {
    /// "if `condition`".
    pub fn case(condition: Claim) -> Self {
        Self { condition, is_case: true, stands_alone: false }
    }
}
