//! Sums, products and searches.

use std::cmp::Ordering;

use arith::failure::{Failure, Result};
use arith::num::{Budget, Int};
use arith::real::Number;
use terms::sequence::{MAX_WALK, SearchProgress};

use super::analysis::OpenEnd;
use super::lists::Stream;
use super::residues::may_be_long;
use super::{Folding, Interpreter, Members, Shortcut, Value};
use crate::notation::with_stack;
use crate::statement::{Expr, Fold, List, Selection};

impl Interpreter<'_> {
    /// Gives the variable this value, and tests it.
    #[inline]
    pub fn passes(&mut self, selection: &Selection, member: impl Into<Value>) -> Result<bool> {
        self.memory.budget().check()?;
        self.set(selection.variable.slot, member);
        self.holds(&selection.condition)
    }

    /// The members of a list that will be gone through whole.
    pub fn finite(&mut self, selection: &Selection) -> Result<Stream> {
        let List::Range { .. } = selection.list else { return self.streamed(&selection.list) };
        Ok(Box::new(whole(self.members(&selection.list)?, selection)?.map(|it| Ok(it.into()))))
    }

    pub(super) fn exists(&mut self, selection: &Selection) -> Result<bool> {
        if selection.variable.depth == 0 {
            return Ok(self.search(selection, Ordering::Equal)?.is_some());
        }
        if let Some((_, [size, ..])) = selection.list.class()
            && let Some(exists) = self.by_shortcut(size, |it, this| it.exists(this, selection))?
        {
            return Ok(exists);
        }
        let mut tests = self.finite(selection)?.map(|member| self.passes(selection, member?));
        tests.find(|passes| !matches!(passes, Ok(false))).unwrap_or(Ok(false))
    }

    /// The members from the least up if `toward` is `Less`, from the greatest down if it is
    /// `Greater`, and otherwise as they come.
    pub fn ordered(&mut self, selection: &Selection, toward: Ordering) -> Result<Members> {
        match self.members(&selection.list)? {
            Members::Range { low, high, .. } => {
                let falling = toward.is_gt() || toward.is_eq() && low.is_none();
                if if falling { high.is_none() } else { low.is_none() } {
                    let side = if toward.is_gt() { "an upper" } else { "a lower" };
                    return Err(Failure::unable(format!(
                        "{} needs {side} bound here",
                        selection.variable.name
                    ))
                    .spanning(selection.span));
                }
                Ok(Members::Range { low, high, falling })
            }
            members if toward.is_eq() => Ok(members),
            members => {
                let mut keyed = members
                    .map(|member| member.rational())
                    .collect::<Option<Vec<_>>>()
                    .ok_or_else(|| {
                        Failure::unable("only a list of fractions can be searched")
                            .spanning(selection.span)
                    })?;
                keyed.sort_unstable_by(|a, b| if toward.is_lt() { a.cmp(b) } else { b.cmp(a) });
                Ok(Members::Listed(Vec::from_iter(keyed.into_iter().map(Number::from)).into_iter()))
            }
        }
    }

    pub(super) fn search(
        &mut self,
        selection: &Selection,
        toward: Ordering,
    ) -> Result<Option<Number>> {
        let mut progress = self.memory.progress.take();
        let found = self.first_passing(selection, toward, &mut progress);
        self.memory.progress = progress;
        found
    }

    fn first_passing(
        &mut self,
        selection: &Selection,
        toward: Ordering,
        progress: &mut Option<SearchProgress>,
    ) -> Result<Option<Number>> {
        let mut members = self.ordered(selection, toward)?;
        let n = progress
            .clone()
            .and_then(|_| self.get(0).clone().into_number().ok()?.into_integer().ok()?.small());
        let mut progress = progress.as_mut().zip(n);
        if let Members::Range { low: Some(low), .. } = &mut members
            && let Some(untried) =
                progress.as_ref().and_then(|(progress, n)| progress.first_untried(*n))
        {
            *low = untried.max(low.clone());
        }
        for (tried, member) in (1..).zip(members) {
            if self.passes(selection, member.clone())? {
                return Ok(Some(member));
            }
            if let (Some((progress, n)), Number::Int(member)) = (&mut progress, &member)
                && (progress.is_asked() || tried >= self.budget().search)
            {
                progress.report(*n, member);
            }
            if tried >= self.budget().search {
                return Err(self.budget().search_exceeded(&format!(
                    "there is none up to {} = {member}",
                    selection.variable.name
                )));
            }
        }
        Ok(None)
    }

    /// Its value times `scale`.
    pub(super) fn fold(&mut self, folding: Folding<'_>, scale: &Int) -> Result<Value> {
        if self.length == 0
            && let Some(total) =
                self.by_shortcut(folding.body, |it, this| it.fold(this, folding, scale))?
        {
            return Ok(total.into());
        }
        let total = self.plain_fold(folding)?;
        if scale.is(1) {
            Ok(total)
        } else {
            total.product_within(&scale.clone().into(), false, self.budget())
        }
    }

    /// Member by member. The folds within it still take their shortcuts.
    pub fn plain_fold(&mut self, Folding { fold, domain, body, .. }: Folding<'_>) -> Result<Value> {
        let mut total = empty_fold(fold);
        self.fold_into(&mut total, fold, domain, body)?;
        whole_fold(total, fold)
    }

    pub(super) fn by_shortcut<T>(
        &mut self,
        body: &Expr,
        take: impl FnOnce(&mut dyn Shortcut, &mut Self) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let Some(new) = self.memory.new_shortcut else { return Ok(None) };
        let place = [std::ptr::from_ref(body).addr(), body.span.start, body.span.end];
        let mut shortcut = self.memory.shortcuts.remove(&place).unwrap_or_else(new);
        let taken = take(&mut *shortcut, self);
        self.memory.shortcuts.insert(place, shortcut);
        taken
    }

    /// Takes the value of the body in each round of the loops into the total.
    pub fn fold_into(
        &mut self,
        total: &mut Option<Value>,
        fold: Fold,
        domain: &[Selection],
        body: &Expr,
    ) -> Result<()> {
        let Some(outer) = domain.first() else {
            return match (fold, &*total) {
                (Fold::Gcd, Some(Value::Number(Number::Int(known)))) if may_be_long(body) => {
                    self.gcd_with(known, body).map(|gcd| *total = Some(gcd.into()))
                }
                _ => include(total, fold, self.value(body)?, self.budget()),
            };
        };
        if outer.variable.depth > 0 {
            let lists = self.finite(outer)?;
            return self.fold_over(lists, total, fold, domain, body);
        }
        let mut members = self.members(&outer.list)?;
        if let Members::Range { low, high, .. } = &mut members
            && matches!(fold, Fold::Sum | Fold::Product)
        {
            for step in [1, -1] {
                if if step == 1 { high.is_some() } else { low.is_some() } {
                    continue;
                }
                match self.open_end(fold, domain, body, [low.as_ref(), high.as_ref()], step)? {
                    OpenEnd::Limit(limit) => {
                        return include(total, fold, limit.into(), self.budget());
                    }
                    OpenEnd::Cut(first_idle, rest) => {
                        *if step == 1 { &mut *high } else { &mut *low } = Some(&first_idle - step);
                        include(total, fold, rest, self.budget())?;
                    }
                }
            }
        }
        self.fold_over(whole(members, outer)?.map(Ok), total, fold, domain, body)
    }

    /// The outermost loop of the domain runs over these members.
    #[inline]
    fn fold_over(
        &mut self,
        members: impl Iterator<Item = Result<impl Into<Value>>>,
        total: &mut Option<Value>,
        fold: Fold,
        domain: &[Selection],
        body: &Expr,
    ) -> Result<()> {
        for member in members {
            if self.passes(&domain[0], member?)? {
                with_stack(|| self.fold_into(total, fold, &domain[1..], body))?;
            }
        }
        Ok(())
    }
}

fn whole(members: Members, selection: &Selection) -> Result<Members> {
    match members.left() {
        Some(..=MAX_WALK) => Ok(members),
        Some(_) => Err(Failure::limit("this range has more members than the limit of 10^12")
            .spanning(selection.span)),
        None => Err(Failure::unable(format!("{} needs both bounds here", selection.variable.name))
            .spanning(selection.span)),
    }
}

/// Its value over no members, if it has one.
pub fn empty_fold(fold: Fold) -> Option<Value> {
    match fold {
        Fold::Sum | Fold::Gcd => Some(Value::small(0)),
        Fold::Product | Fold::Lcm => Some(Value::small(1)),
        Fold::Min | Fold::Max => None,
    }
}

/// The value of a fold whose members have all been included.
pub fn whole_fold(total: Option<Value>, fold: Fold) -> Result<Value> {
    total.ok_or_else(|| Failure::undefined(format!("{fold:?} over an empty range has no value")))
}

#[inline]
pub fn include(total: &mut Option<Value>, fold: Fold, value: Value, budget: &Budget) -> Result<()> {
    *total = Some(match (total.take(), fold) {
        (None, _) => value,
        (Some(total), Fold::Sum) => total.sum_within(&value, false, budget)?,
        (Some(total), Fold::Product) => total.product_within(&value, false, budget)?,
        (Some(total), Fold::Min | Fold::Max) => {
            let (total, value) = (total.into_number()?, value.into_number()?);
            if value.compare(&total)?.is_lt() == (fold == Fold::Min) { value } else { total }.into()
        }
        (Some(total), Fold::Gcd | Fold::Lcm) => {
            let [total, value] = [total, value].map(|value| value.into_number()?.into_integer());
            if fold == Fold::Gcd {
                total?.gcd_within(&value?, budget)?
            } else {
                total?.lcm_within(&value?, budget)?
            }
            .into()
        }
    });
    Ok(())
}
