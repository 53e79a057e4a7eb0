//! A statement with its names bound and the conventions applied. Showing it, evaluating it and
//! planning for it all start from here.

mod binder;
mod linear_form;
mod print;
mod tree;
mod walk;

use std::sync::Arc;

pub use crate::library::{
    Builtin, Counting, Elementary, ListFunction, OfFactors, OfIntegers, OfSeries, Rounding,
};
pub use binder::references_in;
pub use linear_form::LinearForm;
pub use tree::*;
pub use walk::Subtree;

pub use crate::notation::ast::constant::Development;
pub use crate::notation::ast::{Fold, Property, Scaling};
use arith::num::{Int, Ratio};
use terms::sequence::{Direction, Sequence};

#[derive(Clone)]
pub struct Statement {
    pub offset: i64,
    pub kind: Kind,
    pub functions: Vec<Function>,
    pub references: Vec<Reference>,
    /// What was taken for granted, each as a short sentence.
    pub conventions: Vec<String>,
    /// Where the text itself says that the sequence starts.
    pub stated_offset: Option<i64>,
    /// Whether each call is within 100 of its caller's index, so that old values can be forgotten.
    pub looks_only_nearby: bool,
    /// Whether it has a constant such as `I`. Without one, its functions are meant as real ones.
    pub has_imaginary_constant: bool,
    pub is_conjecture: bool,
    /// Whether the text says "Multiplicative".
    pub is_multiplicative: bool,
}

/// In each, the outermost variable (n, k or x) has slot 0.
#[derive(Clone)]
pub enum Kind {
    /// a(n) is this function.
    Terms(FunctionId),
    Greedy(Greedy),
    Series(Expansion),
    Set {
        members: Selection,
        has_usual_start: bool,
    },
    Forms(Forms),
    Triangle {
        cell: FunctionId,
        first_row: i64,
        row: Variable,
        columns: [Expr; 2],
    },
    Array {
        cell: FunctionId,
        corner: [i64; 2],
        direction: Direction,
    },
    /// Row n is the first list that has its number, or has none.
    Rows {
        first_row: i64,
        row: Variable,
        lists: Vec<(Option<Int>, List)>,
    },
    Digits {
        base: i64,
        values: Vec<Expr>,
    },
    Constant {
        development: Development,
        values: Vec<Expr>,
    },
}

#[derive(Clone)]
pub struct Greedy {
    /// The function a(n). Its rules are the terms that are given outright.
    pub terms: FunctionId,
    pub distinct: bool,
    pub least: i64,
    pub condition: Condition,
    pub guard: Option<Condition>,
}

/// a(n) is the coefficient of x^(step*n + shift).
#[derive(Clone)]
pub struct Expansion {
    pub variable: Variable,
    pub values: Vec<Expr>,
    pub scaling: Scaling,
    pub step: Ratio,
    pub shift: Ratio,
    /// Whether it has eta or theta functions, and leaves their fractional powers to custom.
    pub has_open_powers: bool,
    /// Whether every other power is left out by custom, which is right only if those have 0.
    pub skips_zeros: bool,
}

/// The values of the forms, none negative, that pass the condition.
#[derive(Clone)]
pub struct Forms {
    pub forms: Vec<(Domain, Expr)>,
    pub member: Variable,
    pub condition: Condition,
}

#[derive(Clone)]
pub struct Reference {
    pub name: String,
    pub sequence: Arc<dyn Sequence>,
}

/// What the text leaves open, and only trying can settle.
#[derive(Clone, Default)]
pub struct Choices {
    pub offset: i64,
    /// Where a bare "Numbers k" starts.
    pub first_candidate: i64,
    /// The step and the shift of a series with fractional powers.
    pub powers: Option<(Ratio, Ratio)>,
}

impl Expansion {
    pub fn power(&self, n: i64) -> Ratio {
        &(&self.step * &Ratio::whole(n)) + &self.shift
    }
}
