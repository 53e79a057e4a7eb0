//! What one comparison has found.

use arith::num::Term;
use serde::Serialize;
use terms::compare::{Comparison, Difference, Explanation, Role, Side};
use terms::sequence::Shape;

use crate::jobs::json;

#[derive(Clone, Serialize)]
pub struct Finding {
    /// The right side: the place of a witness, or the label of a second sequence.
    pub against: String,
    pub compared: u64,
    pub differences: u64,
    /// A sentence, if one side is finite and the other goes on.
    pub ending: Option<String>,
    pub explanation: Option<Explanation>,
    pub first_difference: Option<FirstDifference>,
    /// With `to`, the indices that were compared.
    pub from: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    pub to: Option<i64>,
    /// The side that missing or extra terms are blamed on, and what it is called.
    #[serde(skip)]
    pub suspect: (Side, String),
    /// Turns the indices into cells.
    #[serde(skip)]
    pub shape: Shape,
    /// What else is worth knowing about two sequences.
    #[serde(skip)]
    pub hints: Vec<String>,
}

#[derive(Clone, Serialize)]
pub struct FirstDifference {
    /// Its row and column, in a table.
    pub cell: Option<(i128, i128)>,
    pub index: i64,
    #[serde(serialize_with = "json::text")]
    pub left: Term,
    #[serde(serialize_with = "json::text")]
    pub right: Term,
    /// In an audit, what each source has there.
    #[serde(skip)]
    pub all_values: Vec<(Role, Term)>,
}

/// What the two sides are called, and which of them is the more likely to be wrong.
pub(super) struct Parties {
    pub left: String,
    pub right: String,
    pub suspect: Side,
}

impl Finding {
    pub(super) fn new(against: String, found: Comparison, shape: Shape, parties: Parties) -> Self {
        let ending = found.ending.map(|(side, last)| {
            let (short, long) = parties.this_and_other(side);
            format!("{short} ends the sequence at n = {last}, but there are more terms in {long}")
        });
        let first_difference = found.first.map(|Difference { index, left, right }| {
            FirstDifference { cell: shape.cell(index), index, left, right, all_values: Vec::new() }
        });
        let (from, to) = found.indices.map(|indices| indices.into_inner()).unzip();
        Self {
            against,
            compared: found.compared,
            differences: found.differences,
            ending,
            explanation: found.explanation,
            first_difference,
            from,
            role: None,
            to,
            suspect: (parties.suspect, parties.this_and_other(parties.suspect).0.into()),
            shape,
            hints: Vec::new(),
        }
    }

    pub fn differs(&self) -> bool {
        self.differences > 0 || self.explanation.is_some() || self.ending.is_some()
    }
}

impl Parties {
    fn this_and_other(&self, side: Side) -> (&str, &str) {
        match side {
            Side::Left => (&self.left, &self.right),
            Side::Right => (&self.right, &self.left),
        }
    }
}
