//! A fold of machine integers that may outgrow them.

use arith::failure::Result;
use arith::num::{Budget, Int};

use crate::eval::{Value, include};
use crate::statement::Fold;

pub struct Total {
    fold: Fold,
    /// The part of it that has been kept in 128 bits.
    short: Option<i128>,
    rest: Option<Value>,
}

impl Total {
    pub fn new(fold: Fold) -> Self {
        Self { fold, short: None, rest: None }
    }

    pub fn is_empty(&self) -> bool {
        self.short.is_none() && self.rest.is_none()
    }

    #[inline]
    pub fn include_short(&mut self, value: i128, budget: &Budget) -> Result<()> {
        let joined = self.short.map_or(Some(value), |total| match self.fold {
            Fold::Sum => total.checked_add(value),
            Fold::Product => total.checked_mul(value),
            Fold::Min => Some(total.min(value)),
            Fold::Max => Some(total.max(value)),
            Fold::Gcd | Fold::Lcm => None,
        });
        match self.short.replace(joined.unwrap_or(value)) {
            Some(full) if joined.is_none() => self.include(Some(Int::from(full).into()), budget),
            _ => Ok(()),
        }
    }

    pub fn include(&mut self, value: Option<Value>, budget: &Budget) -> Result<()> {
        value.map_or(Ok(()), |value| include(&mut self.rest, self.fold, value, budget))
    }

    /// `None` if nothing was included.
    pub fn value(mut self, budget: &Budget) -> Result<Option<Value>> {
        self.include(self.short.map(|short| Int::from(short).into()), budget)?;
        Ok(self.rest)
    }
}
