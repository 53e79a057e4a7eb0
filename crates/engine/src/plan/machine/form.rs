//! A form in several variables, on machine integers.

use arith::num::Budget;

use super::{Compiler, Frame, IntExpr, SLOTS, Test};
use crate::statement::{Expr, Selection, Statement};

pub struct WordForm {
    /// The condition on the innermost variable.
    test: Test,
    value: IntExpr,
    frame: Frame,
}

impl WordForm {
    pub fn of(
        statement: &Statement,
        domain: &[Selection],
        form: &Expr,
        budget: &Budget,
    ) -> Option<Self> {
        let mut compiler = Compiler::new(statement, None, domain.len());
        let (test, value) = (compiler.test(&domain.last()?.condition)?, compiler.integer(form)?);
        Some(Self { test, value, frame: Frame::new(budget.clone()) })
    }

    #[inline]
    pub fn set(&mut self, slot: usize, value: i64) {
        self.frame.variables[slot % SLOTS] = value;
    }

    /// Its value if the innermost variable passes its condition.
    #[inline]
    pub fn value(&mut self) -> Option<Option<i64>> {
        match self.test.holds::<i64>(&mut self.frame)? {
            true => self.value.value(&mut self.frame).map(Some),
            false => Some(None),
        }
    }
}
