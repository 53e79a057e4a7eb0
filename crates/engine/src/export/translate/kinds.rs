//! The function a(n) of each kind of statement.

use arith::error::Result;

use super::code::Code;
use super::translator::Translator;
use super::types::at_least;
use crate::export::program::Definition;
use crate::statement::{Expr, Kind};

impl Translator<'_> {
    /// The definitions that the statement has beside those of its own functions.
    pub fn kind(&mut self) -> Result<Vec<Definition>> {
        let statement = self.statement;
        self.in_function(|this| match &statement.kind {
            Kind::Terms(id) => {
                this.call(*id, vec![Code::variable("n", at_least(statement.offset))]);
                Ok(Vec::new())
            }
            Kind::Greedy(greedy) => this.greedy(greedy),
            Kind::Series(expansion) => this.expansion(expansion),
            Kind::Set { members, .. } => this.set_of(members),
            Kind::Forms(forms) => this.forms(forms),
            Kind::Triangle { cell, first_row, row, columns } => {
                this.triangle(*cell, *first_row, row, columns)
            }
            Kind::Array { cell, corner, direction } => Ok(this.array(*cell, *corner, *direction)),
            Kind::Rows { first_row, row, lists } => this.rows(*first_row, row, lists),
            Kind::Digits { base, values } => Ok(vec![this.digits(*base, closed_form(values))?]),
            Kind::Constant { development, values } => {
                Ok(vec![this.development(*development, closed_form(values))?])
            }
        })
    }
}

fn closed_form(values: &[Expr]) -> &Expr {
    values.iter().find(|value| !value.takes_limit()).unwrap_or(&values[0])
}
