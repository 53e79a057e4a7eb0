//! Exact algebra can swell without warning, so a derivation has an allowance of steps.

use std::cell::Cell;

use crate::num::Budget;

/// Why a derivation has no result. Neither says anything about the mathematics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declined {
    /// The method does not apply.
    Unfit,
    /// It has used up its steps or its memory, or was cancelled.
    Costly,
}

pub type Result<T> = std::result::Result<T, Declined>;

pub trait OrUnfit<T> {
    fn or_unfit(self) -> Result<T>;
}

impl<T> OrUnfit<T> for Option<T> {
    fn or_unfit(self) -> Result<T> {
        self.ok_or(Declined::Unfit)
    }
}

impl<T> OrUnfit<T> for crate::failure::Result<T> {
    fn or_unfit(self) -> Result<T> {
        self.map_err(|_| Declined::Unfit)
    }
}

impl OrUnfit<()> for bool {
    fn or_unfit(self) -> Result<()> {
        self.then_some(()).or_unfit()
    }
}

/// A step is about one multiplication of machine words.
pub struct Effort {
    left: Cell<u64>,
    budget: Budget,
}

impl Effort {
    /// The steps of one operation on an `Int` of a few words.
    pub(super) const INT: usize = 40;

    pub fn new(steps: u64, budget: &Budget) -> Self {
        Self { left: Cell::new(steps), budget: budget.clone() }
    }

    /// Call this before the work. It takes `count` times `each` steps.
    pub fn spend(&self, count: usize, each: usize) -> Result<()> {
        let left = self.left.get().checked_sub((count as u64).saturating_mul(each as u64));
        self.left.set(left.unwrap_or(0));
        left.and(self.budget.check().ok()).ok_or(Declined::Costly)
    }

    pub(super) fn hold(&self, count: usize, size: usize) -> Result<()> {
        self.budget.hold("a derivation", count as u64, size).map_err(|_| Declined::Costly)
    }

    #[cfg(test)]
    pub(super) fn ample() -> Self {
        Self::new(1 << 34, &Budget::default())
    }
}
