//! A sequence, and which of its terms are wanted.

use arith::error::{Error, Result};

use crate::catalog::Subject;
use crate::run::Extent;

pub struct Selection {
    pub(super) subject: Subject,
    /// As the user gave it. Each job has its own default for one that has no end.
    pub(super) extent: Extent,
}

impl Selection {
    pub fn new(subject: Subject, extent: Extent) -> Result<Self> {
        subject.check_rows(&extent).map(|()| Self { subject, extent })
    }

    pub(super) fn extent_or(&self, usual: impl FnOnce(Extent) -> Extent) -> Extent {
        self.subject.extent_or(&self.extent, usual)
    }
}

impl Subject {
    /// The given extent. If that has no end, a file is read whole, and a definition gets `usual`.
    pub(super) fn extent_or(&self, given: &Extent, usual: impl FnOnce(Extent) -> Extent) -> Extent {
        match given.clone() {
            given if given.has_end() => given,
            given if self.is_defined() => usual(given),
            given => given.whole(&*self.sequence),
        }
    }

    /// Refuses to count the rows of a list.
    pub(super) fn check_rows(&self, extent: &Extent) -> Result<()> {
        if extent.rows.is_none() || self.sequence.shape().has_rows() {
            return Ok(());
        }
        Err(Error::new(format!("--rows is for a triangle, and {} is a list", self.label()))
            .with_help("--terms gives a number of terms"))
    }
}
