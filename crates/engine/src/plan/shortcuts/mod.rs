//! Picks the quicker ways, if there are any, for a sum or a product that the interpreter meets.

// The ways.
mod burnside;
mod convolutions;
mod gcd_sums;
mod long_products;
mod long_sums;
mod multiplicative;
mod polynomial_sums;
mod power_sums;
mod quotient_sums;
mod ratio_sums;
mod shells;
mod totals;
mod word_folds;

// What they share.
mod parts;
#[cfg(test)]
mod testing;

use arith::failure::{Failure, Result};
use arith::num::{Int, Ratio};
use arith::real::Number;

use self::burnside::Burnside;
use self::convolutions::Convolution;
use self::gcd_sums::GcdSum;
use self::long_products::LongProduct;
use self::long_sums::LongSum;
use self::multiplicative::Multiplicative;
use self::parts::is_long;
pub(super) use self::parts::{may_keep_values, small_variable};
use self::polynomial_sums::{ClosedSum, DoubleSum, NewtonSum};
use self::power_sums::PowerSum;
use self::quotient_sums::QuotientSum;
use self::ratio_sums::RatioSums;
pub use self::ratio_sums::has_ratio_sum;
use self::shells::Shells;
use self::totals::Totals;
pub(super) use self::totals::is_cumulative;
use self::word_folds::WordFold;
use super::counting::Counting;
use super::enumeration::{self, Enumeration};
use super::series::Coefficients;
use crate::eval::{Folding, Interpreter, Shortcut, Value};
use crate::statement::{Expr, Node, Selection, Statement, Variable};

/// One way to the value of one fold. It keeps no copy of the tree, so that the folds within that
/// keep their own shortcuts.
trait Way: Send {
    /// A failure ends the way, and the interpreter then finds the fault in its own order.
    fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome>;

    /// How `show` describes it, if it is worth a word.
    fn method(&self) -> Option<&'static str> {
        None
    }
}

enum Outcome {
    Total(Number),
    /// Not in lowest terms, which would take a gcd.
    Quotient(Number, Int),
    NotNow,
    /// No other way would come to an end.
    Refused(Failure),
    /// It is not worth trying again.
    Never,
}

#[derive(Default)]
pub struct Shortcuts {
    /// Once the fold has been looked at.
    ways: Option<Vec<Box<dyn Way>>>,
    /// For a fold over a class that no way gives.
    enumeration: Enumeration,
    coefficients: Coefficients,
}

impl Shortcuts {
    /// The warning for a statement that goes through the members of a class.
    pub fn enumeration(statement: &Statement) -> Option<&'static str> {
        let has_way =
            |fold: Folding<'_>| ways(statement, fold).iter().any(|it| it.method().is_some());
        enumeration::method(statement, has_way)
    }

    /// That of a sum which is the value of a rule, or a term or a factor of it; or else that of a coefficient.
    pub fn method(statement: &Statement) -> Option<&'static str> {
        let is_arithmetic = |expr: &Expr| matches!(expr.node, Node::Sum(_) | Node::Product(_));
        let values = || statement.rules().flat_map(|rule| &rule.values);
        let parts = values().flat_map(|value| value.nodes_through(is_arithmetic));
        let mut folds = parts.filter_map(Folding::of);
        folds
            .find_map(|folding| ways(statement, folding).iter().find_map(|way| way.method()))
            .or_else(|| {
                values()
                    .flat_map(Expr::nodes)
                    .find_map(|part| Coefficients::method(statement, part))
            })
    }
}

/// Whether the fold has a way that beats any loop over its members, even one on machine integers.
pub(super) fn spares_the_loop(statement: &Statement, folding: Folding<'_>) -> bool {
    Totals::of(statement, folding).is_some_and(|it| it.is_lasting() || is_long(folding))
        || NewtonSum::of(folding).is_some() && is_long(folding)
        || Burnside::of(statement, folding).is_some()
        || ClosedSum::of(statement, folding).is_some()
        || Shells::of(statement, folding).is_some() && is_long(folding)
        || DoubleSum::of(statement, folding).is_some() && is_long(folding)
        || GcdSum::of(statement, folding).is_some() && is_long(folding)
        || quotient_sums::quotients(statement, folding).is_some()
}

fn boxed(way: Option<impl Way + 'static>) -> Option<Box<dyn Way>> {
    Some(Box::new(way?))
}

fn ways(statement: &Statement, folding: Folding<'_>) -> Vec<Box<dyn Way>> {
    if folding.domain.is_empty() || folding.domain.iter().any(|range| range.variable.depth > 0) {
        let ways =
            [boxed(Burnside::of(statement, folding)), boxed(Counting::of(statement, folding))];
        return ways.into_iter().flatten().collect();
    }
    let long = LongSum::of(statement, folding);
    let ratios = || boxed(folding.summed_range().map(|_| RatioSums::default()));
    let sums = match long.as_ref().is_some_and(LongSum::is_quotient_of_factorials) {
        true => [ratios(), boxed(long)],
        false => [boxed(long), ratios()],
    };
    let ways = [
        boxed(ClosedSum::of(statement, folding)),
        boxed(Totals::of(statement, folding)),
        boxed(NewtonSum::of(folding)),
        boxed(Shells::of(statement, folding)),
        boxed(DoubleSum::of(statement, folding)),
        boxed(GcdSum::of(statement, folding)),
        boxed(QuotientSum::of(statement, folding)),
        boxed(WordFold::of(statement, folding)),
        boxed(Multiplicative::of(statement, folding)),
        boxed(Convolution::of(statement, folding)),
        boxed(LongProduct::of(statement, folding)),
        boxed(PowerSum::of(statement, folding)),
    ];
    ways.into_iter().chain(sums).flatten().collect()
}

/// The value times `scale`, by the first way that gives it. A way that fails is dropped.
fn first_total(
    ways: &mut Vec<Box<dyn Way>>,
    interpreter: &mut Interpreter<'_>,
    folding: Folding<'_>,
    scale: &Int,
) -> Result<Option<Number>> {
    let mut place = 0;
    while let Some(way) = ways.get_mut(place) {
        match way.total(interpreter, folding) {
            Ok(Outcome::Total(total)) => return total.times(&scale.clone().into()).map(Some),
            Ok(Outcome::Quotient(top, bottom)) => return scaled(scale, &top, bottom).map(Some),
            Ok(Outcome::NotNow) => place += 1,
            Ok(Outcome::Refused(failure)) => return Err(failure),
            Err(failure) if failure.need().is_some() || failure.is_cancelled() => {
                return Err(failure);
            }
            Ok(Outcome::Never) | Err(_) => drop(ways.remove(place)),
        }
    }
    Ok(None)
}

/// scale*top/bottom.
fn scaled(scale: &Int, top: &Number, bottom: Int) -> Result<Number> {
    match scale.div_mod(&bottom) {
        (quotient, Int::Small(0)) => top.times(&quotient.into()),
        _ => top.times(&scale.clone().into())?.over(&bottom.into()),
    }
}

impl Way for RatioSums {
    fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome> {
        Ok(self.sum(interpreter, &of.domain[0], of.body)?.map_or(Outcome::NotNow, Outcome::Total))
    }
}

impl Way for Counting {
    fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome> {
        match self.sum_of(interpreter, of) {
            Ok(total) => Ok(total.map_or(Outcome::NotNow, Outcome::Total)),
            Err(failure) if failure.is_limit() => Ok(Outcome::Refused(failure)),
            Err(failure) => Err(failure),
        }
    }

    fn method(&self) -> Option<&'static str> {
        Some(self.method)
    }
}

impl Shortcut for Shortcuts {
    fn fold(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        folding: Folding<'_>,
        scale: &Int,
    ) -> Result<Option<Number>> {
        let ways = self.ways.get_or_insert_with(|| ways(interpreter.statement, folding));
        if let Some(total) = first_total(ways, interpreter, folding, scale)? {
            return Ok(Some(total));
        }
        let total = self.enumeration.fold(interpreter, folding)?;
        total.map(|total| total.times(&scale.clone().into())).transpose()
    }

    fn exists(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        among: &Selection,
    ) -> Result<Option<bool>> {
        self.enumeration.exists(interpreter, among)
    }

    fn coefficient(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        variable: &Variable,
        series: &Expr,
        power: &Ratio,
    ) -> Result<Option<Value>> {
        self.coefficients.get(interpreter, variable, series, power)
    }
}
