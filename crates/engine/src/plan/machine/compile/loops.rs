//! Sums, products, searches and trajectories.

use std::cmp::Ordering;

use super::Compiler;
use crate::plan::machine::algebra::pair;
use crate::plan::machine::multiplicative::kind_of_fold;
use crate::plan::machine::{IntExpr, Loop, Members};
use crate::plan::shortcuts::{is_cumulative, is_long_polynomial_sum};
use crate::statement::*;

impl Compiler<'_> {
    /// `expr` is the fold itself. A multiplicative or additive one is sieved.
    pub(super) fn whole_fold(
        &mut self,
        expr: &Expr,
        fold: Fold,
        domain: &[Selection],
        body: &Expr,
    ) -> Option<IntExpr> {
        // The interpreter goes on from its last total, or has a formula. Either beats any loop.
        if let [range] = domain
            && (is_cumulative(self.statement, range, body)
                || fold == Fold::Sum && is_long_polynomial_sum(range, body))
        {
            return None;
        }
        match kind_of_fold(expr).filter(|_| !self.is_in_sieve) {
            Some((variable, is_additive)) => {
                let slot = self.slot(variable)?;
                self.sieved(IntExpr::Variable(slot), slot, is_additive, |this| {
                    this.fold(fold, domain, body)
                })
            }
            None => self.fold(fold, domain, body),
        }
    }

    pub(super) fn search(
        &mut self,
        toward: Ordering,
        among: &Selection,
        otherwise: Option<&Expr>,
    ) -> Option<IntExpr> {
        if let Some(scan) = self.shared_scan(toward, among) {
            return Some(scan);
        }
        let members = self.selection(among, toward)?;
        let otherwise = otherwise.map_or(Some(IntExpr::Pass), |value| self.integer(value))?;
        Some(IntExpr::Search(Box::new(members), Box::new(otherwise)))
    }

    /// The length of a trajectory, or else its last value.
    pub(super) fn orbit(&mut self, list: &List, gives_length: bool) -> Option<IntExpr> {
        let List::Trajectory { start, variable, next, until } = list else { return None };
        let (slot, start) = (self.free, self.integer(start).filter(|_| start.depth == 0)?);
        let (next, until) =
            self.binding(variable, |this| Some((this.integer(next)?, this.test(until)?)))?;
        Some(IntExpr::Orbit { slot, rule: pair(start, next), until: Box::new(until), gives_length })
    }

    fn fold(&mut self, fold: Fold, domain: &[Selection], body: &Expr) -> Option<IntExpr> {
        let Some((outer, inner)) = domain.split_first() else { return self.integer(body) };
        let members = self.finite(outer)?;
        let body = self.binding(&outer.variable, |this| this.fold(fold, inner, body))?;
        Some(IntExpr::Fold(fold, Box::new(members), Box::new(body)))
    }

    /// A loop that will be gone through whole.
    pub(super) fn finite(&mut self, selection: &Selection) -> Option<Loop> {
        let each = self.selection(selection, Ordering::Equal);
        each.filter(|each| !matches!(each.members, Members::Range(_, None, _)))
    }

    /// `toward` is `Less` for the least member first, `Greater` for the greatest, `Equal` for any order.
    pub(super) fn selection(&mut self, selection: &Selection, toward: Ordering) -> Option<Loop> {
        Some(Loop {
            slot: self.free,
            members: self.members(&selection.list, toward)?,
            filter: self.binding(&selection.variable, |this| this.test(&selection.condition))?,
        })
    }

    pub(super) fn members(&mut self, list: &List, toward: Ordering) -> Option<Members> {
        let List::Range { low, high, .. } = list else { return self.listed(list, toward) };
        let low = self.fraction(low.as_ref()?)?.ceiling();
        let high = match high {
            Some(high) => Some(self.floor(high)?),
            None => None,
        };
        Some(if toward.is_gt() {
            Members::Range(high?, Some(low), -1)
        } else {
            Members::Range(low, high, 1)
        })
    }

    /// "The least k such that f(k) = g(n)".
    fn shared_scan(&mut self, toward: Ordering, among: &Selection) -> Option<IntExpr> {
        let (
            List::Range { low: Some(low), high: None, .. },
            Condition::Compare(Ordering::Equal, sides),
            Ordering::Less,
        ) = (&among.list, &among.condition, toward)
        else {
            return None;
        };
        let (own, slot) = (among.variable.slot, self.free);
        let is_scanned = |side: &&Expr| side.uses.below(own).is_empty() && !side.uses.is_empty();
        let scanned = sides.iter().find(is_scanned)?;
        let sought = sides.iter().find(|side| !side.uses.meets(Slots::of(own)))?;
        let first = low.literal()?.small()?;
        let sides = self.binding(&among.variable, |this| {
            Some(pair(this.integer(scanned)?, this.integer(sought)?))
        })?;
        let id = self.new_cache();
        self.own.is_none().then_some(IntExpr::FirstWith { id, slot, first, sides })
    }
}
