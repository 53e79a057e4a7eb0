//! Expands a series far enough. Cancellation and division lose terms, so that takes some tries.

use std::sync::Arc;

use arith::failure::{Failure, Need, Result};
use arith::num::{Int, Ratio, ToIndex};
use arith::real::Number;
use arith::series::Series;

use super::analysis::OpenEnd;
use super::{Interpreter, Members};
use crate::statement::{Expr, Fold, Selection, Slots, Variable};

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

    /// Runs `task` with variables of its own, outside any series.
    pub fn apart<T>(&mut self, task: impl FnOnce(&mut Self) -> T) -> T {
        let root = std::mem::replace(&mut self.root, 1);
        let result = self.with_length(0, |this| this.in_frame(task));
        self.root = root;
        result
    }

    /// Its series at the current length, with the variables as they are.
    pub fn expand_here(&mut self, expr: &Expr) -> Result<Arc<Series>> {
        self.budget().hold("the series", self.length as u64, 8 * size_of::<Number>())?;
        let calls = std::mem::take(&mut self.series_calls);
        let value = self.value(expr);
        self.series_calls = calls;
        value?.to_series(self.room())
    }

    /// The ends of the outermost range of a sum or a product, outside which the members change
    /// nothing that a series of the current length keeps.
    pub fn ends_that_matter(
        &mut self,
        fold: Fold,
        domain: &[Selection],
        body: &Expr,
    ) -> Result<Option<[Int; 2]>> {
        let Members::Range { low, high, .. } = self.members(&domain[0].list)? else {
            return Ok(None);
        };
        let mut ends = [low, high];
        for (side, step) in [(1, 1), (0, -1)] {
            if ends[side].is_none() {
                let known = ends.each_ref().map(Option::as_ref);
                let OpenEnd::Cut(first_idle, _) = self.open_end(fold, domain, body, known, step)?
                else {
                    return Ok(None);
                };
                ends[side] = Some(&first_idle - step);
            }
        }
        let [low, high] = ends;
        Ok(low.zip(high).map(Into::into))
    }

    /// Whether any of these variables is a series.
    #[inline]
    pub(super) fn has_series(&self, slots: Slots) -> bool {
        let mut variables = self.memory.stack[self.base..].iter().enumerate();
        self.length > 0
            && variables.any(|(slot, value)| slots.meets(Slots::of(slot)) && value.is_series())
    }
}
