//! Sums, products, searches and trajectories.

use std::cmp::Ordering;

use super::Compiler;
use crate::eval::Folding;
use crate::plan::machine::algebra::pair;
use crate::plan::machine::{IntExpr, Loop, Members, kind_of_fold};
use crate::plan::shortcuts::spares_the_loop;
use crate::statement::*;

impl Compiler<'_> {
    pub(super) fn whole_fold(&mut self, folding: Folding<'_>) -> Option<IntExpr> {
        (!spares_the_loop(self.statement, folding)).then(|| self.looped(folding))?
    }

    /// The fold, whatever shortcut the interpreter has. A multiplicative or additive one is sieved.
    pub fn looped(&mut self, Folding { expr, fold, domain, body }: Folding<'_>) -> Option<IntExpr> {
        let folded = |this: &mut Self| this.nested(fold, domain, body);
        match kind_of_fold(expr).filter(|_| !self.is_in_sieve) {
            Some((variable, kind)) => {
                let slot = self.slot(variable)?;
                self.sieved(IntExpr::Variable(slot), slot, kind, folded)
            }
            None => folded(self),
        }
    }

    /// The body itself, if there are no loops.
    pub fn nested(&mut self, fold: Fold, domain: &[Selection], body: &Expr) -> Option<IntExpr> {
        let (loops, body) = self.in_loops(domain, |this| this.integer(body))?;
        let around = |body, members| IntExpr::Fold(fold, Box::new(members), Box::new(body));
        Some(loops.into_iter().rfold(body, around))
    }

    /// The loops of the domain, the outermost first, and what `compile` makes inside them.
    pub fn in_loops<T>(
        &mut self,
        domain: &[Selection],
        compile: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<(Vec<Loop>, T)> {
        let Some((outer, inner)) = domain.split_first() else {
            return Some((Vec::new(), compile(self)?));
        };
        let members = self.finite(outer)?;
        let was_in_loop = std::mem::replace(&mut self.is_in_loop, true);
        let compiled = self.binding(&outer.variable, |this| this.in_loops(inner, compile));
        self.is_in_loop = was_in_loop;
        let (mut loops, inside) = compiled?;
        loops.insert(0, members);
        Some((loops, inside))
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

    /// A loop that will be gone through whole.
    pub(super) fn finite(&mut self, selection: &Selection) -> Option<Loop> {
        let each = self.selection(selection, Ordering::Equal)?;
        let members = match (each.members, multiple_of(selection)) {
            (Members::Range(_, None, _), _) => return None,
            (Members::Range(low, Some(high), _), Some(multiple)) => {
                Members::Dividing { low, high, multiple: self.integer(multiple)? }
            }
            (members, _) => members,
        };
        Some(Loop { members, ..each })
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

/// The number that the members have to divide, if the condition starts by saying so.
fn multiple_of(selection: &Selection) -> Option<&Expr> {
    let first = match &selection.condition {
        Condition::All(parts) => parts.first()?,
        only => only,
    };
    let (slot, Condition::Divides(sides)) = (selection.variable.slot, first) else { return None };
    (sides[0].is_variable(slot) && !sides[1].uses.meets(Slots::of(slot))).then_some(&sides[1])
}
