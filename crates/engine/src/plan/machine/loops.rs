//! Sums, searches and trajectories on machine integers.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;
use terms::sequence::{MAX_WALK, SearchProgress};

use super::columns::FEWEST_TERMS;
use super::lists::places_of;
use super::{Frame, IntExpr, Loop, Members, Pair, SLOTS, Test};
use crate::library::machine::Width;
use crate::statement::Fold;

/// A longer trajectory may be a cycle, which the interpreter detects.
const LONGEST_ORBIT: i64 = 100_000;

/// The first place of each value that a shared scan has passed.
#[derive(Default)]
pub(super) struct Scan {
    places: FxHashMap<i64, i64>,
    scanned: i64,
}

impl Loop {
    /// Shows `visit` each member that passes, until it breaks. Trying over `most` is a failure.
    #[inline(always)]
    pub(super) fn each<T: Width>(
        &self,
        frame: &mut Frame,
        most: u64,
        progress: &mut Option<SearchProgress>,
        mut visit: impl FnMut(&mut Frame) -> Option<ControlFlow<()>>,
    ) -> Option<Option<i64>> {
        let mut try_member = |frame: &mut Frame, member: i64| {
            frame.variables[self.slot % SLOTS] = member;
            Some(self.filter.holds::<T>(frame)? && visit(frame)?.is_break())
        };
        let (first, last, step) = match &self.members {
            _ if frame.has_given_up => return None,
            Members::Range(first, last, step) => (first, last.as_ref(), *step),
            Members::Dividing { low, high, multiple } => {
                let members = frame.members.len();
                match frame.divisors_between([low, high], multiple) {
                    Some(list) => {
                        let found = frame.each_listed(list, false, most, try_member);
                        frame.members.truncate(members);
                        return found;
                    }
                    None => (low, Some(high), 1),
                }
            }
            Members::List { list, is_reversed, keeps_lists } => {
                let kept = if *keeps_lists { usize::MAX } else { frame.members.len() };
                let list = list.value::<T>(frame).and_then(|list| list.to_i64());
                let found =
                    list.and_then(|it| frame.each_listed(it, *is_reversed, most, try_member));
                frame.members.truncate(kept);
                return found;
            }
        };
        let (first, far) = (first.value::<i64>(frame)?, i64::MAX * step);
        let first = frame.resumed(first, progress)?;
        let last = last.map_or(Some(far), |last| last.value::<i64>(frame))?;
        let count = ((i128::from(last) - i128::from(first)) * i128::from(step) + 1)
            .clamp(0, u64::MAX.into()) as u64;
        // A fold would need them all, so it fails at once.
        for tried in 0..if count > most && most == MAX_WALK { return None } else { count.min(most) }
        {
            let member = first.wrapping_add((tried as i64).wrapping_mul(step));
            if try_member(frame, member)? {
                return Some(Some(member));
            }
            frame.tell(progress, member);
            frame.tick()?;
        }
        frame.has_given_up |= count >= most;
        (count < most && last != far).then_some(None)
    }

    pub(super) fn find<T: Width>(&self, frame: &mut Frame) -> Option<Option<i64>> {
        let mut progress = frame.progress.take();
        let found = self
            .each::<T>(frame, frame.budget.search, &mut progress, |_| Some(ControlFlow::Break(())));
        frame.progress = progress;
        found
    }

    /// Its ends, if it takes every member of a range that is worth going through by columns.
    fn long_range(&self, frame: &mut Frame) -> Option<[i64; 2]> {
        let (Members::Range(first, Some(last), 1), Test::All(tests)) =
            (&self.members, &self.filter)
        else {
            return None;
        };
        let is_whole = tests.is_empty() && !frame.has_given_up;
        let ends = is_whole.then(|| Some([first.value::<i64>(frame)?, last.value(frame)?]))??;
        let fits = ends[1] < i64::MAX / 2;
        (fits && (FEWEST_TERMS..MAX_WALK as i64).contains(&ends[1].checked_sub(ends[0])?))
            .then_some(ends)
    }

    pub(super) fn fold<T: Width>(
        &self,
        fold: Fold,
        body: &IntExpr,
        frame: &mut Frame,
    ) -> Option<T> {
        if fold == Fold::Sum
            && size_of::<T>() == size_of::<i64>()
            && let Some(ends) = self.long_range(frame)
        {
            return T::from(body.sum_by_columns(self.slot, ends, frame)?);
        }
        let mut total = match fold {
            Fold::Sum | Fold::Gcd => Some(T::zero()),
            Fold::Product | Fold::Lcm => Some(T::one()),
            Fold::Min | Fold::Max => None,
        };
        self.each::<T>(frame, MAX_WALK, &mut None, |frame| {
            let value = body.value::<T>(frame).filter(|&value| value != T::min_value())?;
            total = Some(match (total, fold) {
                (None, _) => value,
                (Some(total), Fold::Sum) => total.checked_add(&value)?,
                (Some(total), Fold::Product) => total.checked_mul(&value)?,
                (Some(total), Fold::Min) => total.min(value),
                (Some(total), Fold::Max) => total.max(value),
                (Some(total), Fold::Gcd) => total.gcd(&value),
                (Some(total), Fold::Lcm) => {
                    total.checked_div(&total.gcd(&value))?.checked_mul(&value.abs())?
                }
            });
            Some(ControlFlow::Continue(()))
        })?;
        total
    }
}

/// Calls `visit` in each round of these nested loops.
pub fn for_each_round(
    loops: &[Loop],
    frame: &mut Frame,
    visit: &mut impl FnMut(&mut Frame) -> Option<()>,
) -> Option<()> {
    let Some((outer, inner)) = loops.split_first() else { return visit(frame) };
    let round = |frame: &mut Frame| {
        if inner.is_empty() { visit(frame) } else { for_each_round(inner, frame, visit) }
            .map(ControlFlow::Continue)
    };
    outer.each::<i64>(frame, MAX_WALK, &mut None, round).map(drop)
}

impl Frame {
    /// The first member of the list that is accepted.
    #[inline(always)]
    fn each_listed(
        &mut self,
        list: i64,
        is_reversed: bool,
        most: u64,
        mut accepts: impl FnMut(&mut Self, i64) -> Option<bool>,
    ) -> Option<Option<i64>> {
        let places = places_of(list);
        for tried in 0..Some(places.len()).filter(|&count| (count as u64) < most)? {
            let place = if is_reversed { places.end - 1 - tried } else { places.start + tried };
            let member = *self.members.get(place)?;
            if accepts(self, member)? {
                return Some(Some(member));
            }
            self.tick()?;
        }
        Some(None)
    }

    /// Where a search from `first` starts: later, if an earlier run has tried the first candidates.
    fn resumed(&self, first: i64, progress: &Option<SearchProgress>) -> Option<i64> {
        match progress.as_ref().and_then(|progress| progress.first_untried(self.variables[0])) {
            Some(untried) => untried.small().map(|untried| untried.max(first)),
            None => Some(first),
        }
    }

    pub(super) fn first_with(
        &mut self,
        id: usize,
        slot: usize,
        first: i64,
        sides: &Pair,
    ) -> Option<i64> {
        let mut progress = self.progress.take();
        let sought = sides[1].value::<i64>(self)?;
        let start = self.resumed(first, &progress)?;
        // A scan that starts late would not have the first place of each value, so it is not kept.
        let is_kept = start == first;
        let mut scan = self.scans.remove(&id).filter(|_| is_kept).unwrap_or_default();
        let mut search = || {
            while !scan.places.contains_key(&sought) {
                let place = start
                    .checked_add(scan.scanned)
                    .filter(|_| (scan.scanned as u64) < self.budget.search)?;
                self.variables[slot % SLOTS] = place;
                let value = sides[0].value(self)?;
                if is_kept || value == sought {
                    scan.places.entry(value).or_insert(place);
                }
                if value != sought {
                    self.tell(&mut progress, place);
                }
                scan.scanned += 1;
                self.budget
                    .hold("the scan", scan.places.len() as u64, 48)
                    .ok()
                    .and_then(|()| self.tick())?;
            }
            scan.places.get(&sought).copied()
        };
        let found = search();
        self.scans.extend(is_kept.then_some((id, scan)));
        self.progress = progress;
        found
    }

    /// The last value, and the length.
    pub(super) fn orbit(&mut self, slot: usize, rule: &Pair, until: &Test) -> Option<(i64, i64)> {
        let mut value = rule[0].value(self)?;
        for length in 1..LONGEST_ORBIT.min(self.budget.search.try_into().unwrap_or(i64::MAX)) {
            self.variables[slot % SLOTS] = value;
            if until.holds::<i64>(self)? {
                return Some((value, length));
            }
            value = rule[1].value(self)?;
        }
        None
    }
}
