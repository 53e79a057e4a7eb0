//! The function a(n) of each kind of statement.

use arith::error::Result;

use super::code::Code;
use super::translator::Translator;
use super::types::at_least;
use super::{position, unsupported};
use crate::export::program::{Definition, Expression, Operation, name, number};
use crate::statement::{Development, Expr, Kind};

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

    /// The offset is the number of digits before the point, and the first digit is a(offset).
    fn digits(&mut self, base: i64, constant: &Expr) -> Result<Definition> {
        let constant = self.number(constant)?;
        let exponent = name("n").plus(1 - 2 * i128::from(self.statement.offset));
        let of = constant.of.clone();
        let size = Code::call(Operation::Abs, [constant], of);
        let scaled = size.times(Code::integer(base).power(exponent.into()));
        let digit = scaled.rounded(Operation::Floor).expression % number(base);
        Ok(Definition::function(&self.names.term, &["n"], digit))
    }

    fn development(&mut self, development: Development, constant: &Expr) -> Result<Definition> {
        let (operation, offset) = match development {
            Development::ContinuedFraction => (Operation::PartialQuotient, self.statement.offset),
            Development::Numerators => {
                (Operation::ConvergentNumerator, self.statement.offset.max(0))
            }
            Development::Denominators => {
                (Operation::ConvergentDenominator, self.statement.offset.max(0))
            }
            Development::Engel | Development::Pierce | Development::Factorial => {
                return Err(unsupported("an Engel, Pierce or factorial expansion"));
            }
        };
        let constant = Expression::Lambda(None, self.number(constant)?.expression.into());
        let term = Expression::call(operation, [constant, position(offset)]);
        Ok(Definition::function(&self.names.term, &["n"], term))
    }
}

fn closed_form(values: &[Expr]) -> &Expr {
    values.iter().find(|value| !value.takes_limit()).unwrap_or(&values[0])
}
