//! Expands a series far enough. Cancellation and division lose terms, so that takes some tries.

use std::sync::Arc;

use arith::failure::{Failure, Need, Result};
use arith::num::{Ratio, ToIndex};
use arith::real::Number;
use arith::series::Series;

use super::Interpreter;
use crate::statement::{Expr, Slots, Variable};

/// A series that shows no first term within this many more than are wanted is given up.
const MOST_EXTRA_TERMS: usize = 1024;

const HIGHEST_ROOT: i64 = 240;

/// A series in a root of its variable.
#[derive(Clone)]
pub struct Expanded {
    pub series: Arc<Series>,
    pub root: i64,
}

impl Expanded {
    /// `None` if it is not known.
    pub fn coefficient(&self, power: &Ratio) -> Option<Number> {
        let place = &(power * &Ratio::whole(self.root)) - self.series.fraction();
        let known = self.series.get(place.floor().clamped())?;
        Some(if place.integer().is_some() { known.clone() } else { Number::ZERO })
    }

    /// Those that have a coefficient other than 0.
    pub fn powers(&self) -> impl Iterator<Item = Ratio> {
        self.series.powers().flat_map(|place| {
            (&Ratio::whole(place) + self.series.fraction()).over(&Ratio::whole(self.root))
        })
    }
}

impl Interpreter<'_> {
    /// Known up to this power, at least.
    pub fn expand(
        &mut self,
        variable: &Variable,
        ways: &[Expr],
        power: &Ratio,
    ) -> Result<Expanded> {
        let mut root = 1;
        loop {
            let order = (&(power * &Ratio::whole(root)).floor() + 1).clamped();
            let outer = std::mem::replace(&mut self.root, root);
            let expanded = self.known_below(order, |this| {
                this.set(variable.slot, Series::monomial(Number::ONE, root, this.room()));
                this.agreed(ways)?.to_series(this.room())
            });
            self.root = outer;
            match expanded {
                Err(error) if let Some(Need::Root(more)) = error.need() => {
                    match root.checked_mul(more) {
                        Some(finer @ ..=HIGHEST_ROOT) => root = finer,
                        _ => return Err(error.given_up()),
                    }
                }
                expanded => return expanded.map(|series| Expanded { series, root }),
            }
        }
    }

    /// Runs `compute` with longer and longer series, until its result is known below x^order.
    pub(super) fn known_below(
        &mut self,
        order: i64,
        mut compute: impl FnMut(&mut Self) -> Result<Arc<Series>>,
    ) -> Result<Arc<Series>> {
        let (outer, wanted) = (self.length, order.max(0).index());
        let mut length = wanted.saturating_add(2);
        loop {
            self.budget().hold("the series", length as u64, 8 * size_of::<Number>())?;
            self.length = length;
            let calls = std::mem::take(&mut self.series_calls);
            let series = compute(self);
            (self.length, self.series_calls) = (outer, calls);
            let (missing, failure) = match series {
                Ok(series) if series.order() >= order => return Ok(series),
                Ok(series) => (
                    order.abs_diff(series.order()).index(),
                    Failure::limit("the series cannot be computed this far"),
                ),
                Err(error) if error.need() == Some(Need::Length) => (length, error.given_up()),
                Err(error) => return Err(error),
            };
            if length > wanted.saturating_mul(8).saturating_add(MOST_EXTRA_TERMS) {
                return Err(failure);
            }
            length = length.saturating_add(missing.max(length - wanted));
        }
    }

    /// Whether any of these variables is a series.
    #[inline]
    pub(super) fn has_series(&self, slots: Slots) -> bool {
        let mut variables = self.memory.stack[self.base..].iter().enumerate();
        self.length > 0
            && variables.any(|(slot, value)| slots.meets(Slots::of(slot)) && value.is_series())
    }
}
