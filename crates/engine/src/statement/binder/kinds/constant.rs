//! The statements about one real number.

use arith::error::Result;

use crate::notation::ast::constant::{Constant, Form};
use crate::notation::ast::{self, Definition};
use crate::statement::binder::Binder;
use crate::statement::{Expr, Kind};

impl Binder<'_> {
    pub(super) fn constant(&mut self, constant: &Constant, helpers: &[Definition]) -> Result<Kind> {
        let values = self.constant_values(&constant.values, helpers)?;
        Ok(match constant.form {
            Form::Digits { base } => Kind::Digits { base, values },
            Form::ContinuedFraction => {
                self.stated_offset = Some(0);
                Kind::ContinuedFraction(values)
            }
        })
    }

    fn constant_values(
        &mut self,
        values: &[ast::Expr],
        helpers: &[Definition],
    ) -> Result<Vec<Expr>> {
        self.is_in_constant = true;
        self.declare_all(helpers)?;
        // In `r = sqrt(2)`, the r only names the constant.
        match values {
            [label, values @ ..]
                if !values.is_empty()
                    && label.name().is_some()
                    && !self.variables_of([label]).is_empty() =>
            {
                self.numbers(values)
            }
            _ => self.numbers(values),
        }
    }
}
