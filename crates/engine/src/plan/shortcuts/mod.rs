//! Picks the quicker way, if there is one, for a sum or a product that the interpreter meets.

mod polynomial_sums;
mod ratio_sums;
mod sparse_sums;
mod totals;

use std::ops::RangeInclusive;

use arith::failure::Result;
use arith::real::Number;
use arith::series::Series;

pub(super) use self::polynomial_sums::is_long_polynomial_sum;
use self::ratio_sums::RatioSums;
pub use self::ratio_sums::has_ratio_sum;
use self::totals::Totals;
pub(super) use self::totals::is_cumulative;
use crate::eval::{Interpreter, Shortcut};
use crate::statement::{Expr, Fold, Selection};

#[derive(Default)]
pub struct Shortcuts {
    totals: Totals,
    ratios: RatioSums,
}

impl Shortcut for Shortcuts {
    fn fold(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        fold: Fold,
        range: &Selection,
        body: &Expr,
    ) -> Result<Option<Number>> {
        match fold {
            _ if is_cumulative(interpreter.statement, range, body) => {
                self.totals.fold(interpreter, fold, range, body)
            }
            Fold::Sum if let Some(sum) = polynomial_sums::sum(interpreter, range, body)? => {
                Ok(Some(sum))
            }
            Fold::Sum => self.ratios.sum(interpreter, range, body),
            _ => Ok(None),
        }
    }

    fn series_sum(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        range: &Selection,
        members: RangeInclusive<i64>,
        body: &Expr,
    ) -> Result<Option<Series>> {
        sparse_sums::sum(interpreter, range, members, body)
    }
}
