//! A sequence that is given by its terms.

use std::sync::Arc;

use arith::error::{Error, Result};
use arith::num::{Budget, Term, ToIndex};

use super::{
    Batch, Cursor, Description, Flow, Generator, Length, Opened, Sequence, Settings, Shape, Split,
};
use crate::text::counted;

/// Where terms lie that are too many to hold.
pub trait Store: Send + Sync {
    /// Some terms around this position, with the position of the first.
    fn page(&self, position: u64) -> Result<(u64, Vec<Term>)>;
}

#[derive(Clone)]
pub struct Listed {
    shape: Shape,
    count: u64,
    held: Arc<Vec<Term>>,
    store: Option<Arc<dyn Store>>,
    complete: bool,
}

impl Listed {
    pub fn new(shape: Shape, terms: Vec<Term>) -> Result<Self> {
        let last = terms.len().checked_sub(1).ok_or_else(|| Error::new("no terms"))?;
        if shape.offset.checked_add_unsigned(last as u64).is_none() {
            return Err(Error::limit("the indices run past the limit of 2^63 - 1"));
        }
        let (count, held) = (terms.len() as u64, Arc::new(terms));
        Ok(Self { shape, count, held, store: None, complete: false })
    }

    pub fn stored(shape: Shape, count: u64, store: Arc<dyn Store>) -> Self {
        Self { shape, count, held: Arc::default(), store: Some(store), complete: false }
    }

    /// Keeps the first terms of a store in memory.
    pub fn holding(self, first: Vec<Term>) -> Self {
        Self { held: Arc::new(first), ..self }
    }

    /// Says that these are all the terms there are.
    pub fn complete(self) -> Self {
        Self { complete: true, ..self }
    }

    /// Takes back that these are all the terms.
    pub fn incomplete(self) -> Self {
        Self { complete: false, ..self }
    }

    /// Takes the rows of `shape` if it starts at the same index.
    pub fn shaped_like(self, shape: Shape) -> Self {
        if shape.offset == self.shape.offset && shape.has_rows() {
            return Self { shape, ..self };
        }
        self
    }

    /// Those in memory: all that were given to `new`, and of a store only those given to `holding`.
    pub fn terms(&self) -> &[Term] {
        &self.held
    }

    pub fn count(&self) -> u64 {
        self.count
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
        let (list, page) = (self.clone(), (0, self.held.clone()));
        Ok(Opened::at(from, Copier { list, page, next: from.position }))
    }
}

struct Copier {
    list: Listed,
    /// With the position of its first term.
    page: (u64, Arc<Vec<Term>>),
    next: u64,
}

impl Generator for Copier {
    fn fill(&mut self, batch: &mut Batch, _: &Budget) -> Result<Flow> {
        while batch.has_room() {
            match (self.page.1.get((self.next - self.page.0).index()), &self.list.store) {
                (Some(term), _) => {
                    batch.push(term)?;
                    self.next += 1;
                }
                (None, Some(store)) if self.next < self.list.count => {
                    self.page.1 = Arc::default();
                    self.page =
                        store.page(self.next).map(|(first, terms)| (first, terms.into()))?;
                }
                (None, _) => return Ok(Flow::Ended),
            }
        }
        Ok(Flow::More)
    }
}
