//! A sequence that is given by its terms.

use std::sync::Arc;

use super::{
    Batch, Cursor, Description, Flow, Generator, Length, Opened, Sequence, Settings, Shape, Split,
};
use crate::error::{Error, Result};
use crate::num::{Budget, Term};
use crate::text::counted;

#[derive(Clone)]
pub struct Listed {
    shape: Shape,
    terms: Arc<Vec<Term>>,
    complete: bool,
    /// What to say when a term past the last is wanted, if that is an error.
    beyond: Option<Error>,
}

impl Listed {
    pub fn new(shape: Shape, terms: Vec<Term>) -> Result<Self> {
        let last = terms.len().checked_sub(1).ok_or_else(|| Error::new("no terms"))?;
        if shape.offset.checked_add_unsigned(last as u64).is_none() {
            return Err(Error::limit("the indices run past the limit of 2^63 - 1"));
        }
        Ok(Self { shape, terms: Arc::new(terms), complete: false, beyond: None })
    }

    /// Says that these are all the terms there are.
    pub fn complete(self) -> Self {
        Self { complete: true, ..self }
    }

    /// Makes running out of terms an error, unless the sequence is complete.
    pub fn failing_beyond(self, error: Error) -> Self {
        Self { beyond: (!self.complete).then_some(error), ..self }
    }

    /// Takes the rows of `shape` if it starts at the same index.
    pub fn shaped_like(self, shape: Shape) -> Self {
        if shape.offset == self.shape.offset && shape.has_rows() {
            return Self { shape, ..self };
        }
        self
    }

    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    pub fn count(&self) -> u64 {
        self.terms.len() as u64
    }
}

impl Sequence for Listed {
    fn shape(&self) -> Shape {
        self.shape.clone()
    }

    fn length(&self) -> Length {
        if self.complete { Length::Complete(self.count()) } else { Length::Known(self.count()) }
    }

    fn split(&self) -> Split {
        Split::ByIndex
    }

    fn describe(&self) -> Description {
        let reading = format!("a list of {}", counted(self.count(), "term"));
        Description { reading, method: "none: the terms are copied" }
    }

    fn open(&self, from: Cursor, _: Settings) -> Result<Opened> {
        let next = from.position.min(self.count()) as usize;
        Ok(Opened::at(from, Copier { list: self.clone(), next }))
    }
}

struct Copier {
    list: Listed,
    next: usize,
}

impl Generator for Copier {
    fn fill(&mut self, batch: &mut Batch, _: &Budget) -> Result<Flow> {
        while batch.has_room() {
            let Some(term) = self.list.terms.get(self.next) else {
                return self.list.beyond.clone().map_or(Ok(Flow::Ended), Err);
            };
            batch.push(term)?;
            self.next += 1;
        }
        Ok(Flow::More)
    }
}
