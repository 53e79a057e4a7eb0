//! What a job works on: a definition, a file of terms, or an A-number's published terms.

use std::sync::Arc;

use arith::error::{Error, Result};
use arith::num::Term;
use engine::family::{Defined, Formula};
use terms::compare::{Role, Witness};
use terms::format::entry::Entry;
use terms::format::read::Kind;
use terms::format::table::Style;
use terms::sequence::{Indices, Length, Listed, Renumbered, Sequence, Shape, overlap};

use super::File;
use crate::definition::{Assignment, Head, Remarks};

#[derive(Clone)]
pub struct Subject {
    pub head: Head,
    pub sequence: Arc<dyn Defined>,
    pub file: File,
    pub origin: Origin,
    /// What the user should know about how it was read.
    pub notes: Vec<String>,
    pub remarks: Remarks,
    /// Every sequence that it refers to, directly or through others.
    pub inputs: Vec<Input>,
    /// The entry, if the subject's own file is one.
    pub entry: Option<Entry>,
    /// What renumbering has added to its indices.
    pub shift: i128,
    /// Where the indices of its file jump ahead. It has only the terms before that.
    pub gap: Option<Error>,
    /// What `--set` has given it.
    pub assignments: Vec<Assignment>,
    /// If that has changed its definition, the head that is no longer its own.
    pub unchanged: Option<Head>,
}

#[derive(Clone)]
pub struct Input {
    /// As the reference spells it.
    pub name: String,
    pub subject: Subject,
    /// Whether only the `checks` refer to it, so that no term depends on it.
    pub is_for_check: bool,
}

#[derive(Clone)]
pub enum Origin {
    Definition {
        text: String,
        known: Option<Listed>,
        checks: Vec<Formula>,
        style: Style,
    },
    /// A file of terms that the user named.
    File(Kind),
    /// The terms of an A-number that has no definition.
    Published(Role),
}

impl Subject {
    pub fn new(head: Head, sequence: Arc<dyn Defined>, file: File, origin: Origin) -> Self {
        let (notes, remarks, inputs, assignments, unchanged) = Default::default();
        Self {
            head,
            sequence,
            file,
            origin,
            notes,
            remarks,
            inputs,
            entry: None,
            shift: 0,
            gap: None,
            assignments,
            unchanged,
        }
    }

    /// Terms that a program has handed over. Like any plain list, they start at 1 by default.
    pub fn of_terms(terms: Vec<Term>, offset: Option<i64>) -> Result<Self> {
        if terms.is_empty() {
            return Err(Error::new("no terms were given"));
        }
        let terms = Arc::new(Listed::new(Shape::list(offset.unwrap_or(1)), terms)?);
        let file = File::held("the given terms", "");
        Ok(Self::new(Head::default(), terms, file, Origin::File(Kind::List)))
    }

    /// Refuses a file with a gap.
    pub fn whole(self) -> Result<Self> {
        self.gap.clone().map_or(Ok(self), Err)
    }

    /// The same values from this index on.
    pub fn renumbered(self, offset: i64) -> Result<Self> {
        let shift = i128::from(offset) - i128::from(self.sequence.shape().offset);
        let sequence = if shift == 0 {
            self.sequence
        } else {
            Arc::new(Renumbered::by(shift, self.sequence)?)
        };
        Ok(Self { sequence, shift, ..self })
    }

    /// Renumbers a witness as the subject was, unless the witness has the new offset already.
    pub(super) fn align(&self, other: Arc<dyn Sequence>) -> Result<Arc<dyn Sequence>> {
        let is_aligned = self.shift == 0 || other.shape().offset == self.sequence.shape().offset;
        Ok(if is_aligned { other } else { Arc::new(Renumbered::by(self.shift, other)?) })
    }

    /// Its A-number, or else its first alias or its file; and what `--set` has given it.
    pub fn label(&self) -> String {
        let head = self.unchanged.as_ref().unwrap_or(&self.head);
        let name = match (&self.origin, head.id, head.aliases.first()) {
            (Origin::File(_), ..) | (_, None, None) => self.file.to_string(),
            (_, Some(id), _) => id.to_string(),
            (_, None, Some(alias)) => alias.clone(),
        };
        let assignments = Vec::from_iter(self.assignments.iter().map(Assignment::to_string));
        if assignments.is_empty() { name } else { format!("{name} ({})", assignments.join(" ")) }
    }

    /// What to call its b-file, even if it has neither a number nor an alias.
    pub fn bfile_name(&self) -> String {
        let is_named = self.head.id.is_some() || self.is_defined();
        self.head.bfile_name().filter(|_| is_named).unwrap_or("bxxxxxx.txt".into())
    }

    pub fn is_defined(&self) -> bool {
        matches!(self.origin, Origin::Definition { .. })
    }

    /// Those of these indices that lie past its published terms, and so come from its name.
    pub fn past_published(&self, indices: &Indices) -> Option<Indices> {
        let (Origin::Published(_), Length::Known(_)) = (&self.origin, self.sequence.length())
        else {
            return None;
        };
        overlap(indices, &(self.sequence.indices().end().checked_add(1)?..=i64::MAX))
    }

    /// Itself as one of the parties to a comparison.
    pub fn as_witness(&self) -> Witness {
        let role = match self.origin {
            Origin::Definition { .. } => Role::Definition,
            Origin::File(_) => Role::File,
            Origin::Published(role) => role,
        };
        self.file.witness(role, self.sequence.clone())
    }
}
