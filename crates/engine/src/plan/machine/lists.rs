//! Lists of machine integers. Their members lie on one stack in the frame, and a list is a handle: one
//! integer that says where they lie. So variables, branches and calls need no second type, and a list
//! of lists is a list of handles. Whatever makes a number from lists pops them again.

use std::cmp::Ordering;
use std::ops::{ControlFlow, Range};

use arith::math::machine::append_divisors;
use arith::math::patterns;
use arith::num::ToIndex;
use terms::sequence::MAX_WALK;

use super::{Frame, IntExpr, Loop, Pair};
use crate::library::machine::{MachineList, Sought, Width};
use crate::statement::ListFunction;

/// A longer list is left to the interpreter, which checks it against the limit on memory.
const LONGEST: usize = 1 << 17;

/// Of all the lists under way.
const MOST_MEMBERS: usize = 8 * LONGEST;

/// Going through a list of this many members counts as a step.
const MEMBERS_A_STEP: usize = 64;

/// A shorter range is searched for divisors in less time than it takes to factor.
const SHORTEST_SPARED: i64 = 32;

#[derive(Clone, Debug, PartialEq)]
pub enum ListExpr {
    Members(Vec<IntExpr>),
    Function(ListFunction, MachineList, Pair),
    /// The value in each round of the loops, the outermost first.
    Gathered(Vec<Loop>, IntExpr),
}

#[inline]
pub fn handle_of(places: Range<usize>) -> i64 {
    (places.start as i64) << 32 | places.len() as i64
}

#[inline]
pub(super) fn length_of(handle: i64) -> i64 {
    handle & 0xffff_ffff
}

#[inline]
pub(super) fn places_of(handle: i64) -> Range<usize> {
    let (start, length) = ((handle >> 32).cast_unsigned().index(), length_of(handle).index());
    start..start.saturating_add(length)
}

impl Frame {
    #[inline]
    pub fn list(&self, handle: i64) -> Option<&[i64]> {
        self.members.get(places_of(handle))
    }

    #[inline(always)]
    pub(super) fn member(&self, list: i64, place: i64) -> Option<i64> {
        let offset = place.wrapping_sub(1).cast_unsigned();
        (offset < length_of(list).cast_unsigned()).then_some(())?;
        self.members.get(((list >> 32).cast_unsigned() + offset).index()).copied()
    }

    pub(super) fn count<T: Width>(
        &mut self,
        ordering: Ordering,
        parts: &[IntExpr; 4],
    ) -> Option<i64> {
        let [list, first, last, value] = parts;
        let (first, last) = (first.value::<i64>(self)?, last.value::<i64>(self)?);
        if first > last {
            return Some(0);
        }
        let (list, value) = (list.value(self)?, value.value::<T>(self)?.to_i64()?);
        let members = self.list(list)?.get(first.checked_sub(1)?.index()..last.index())?;
        let count = match ordering {
            Ordering::Less => members.iter().filter(|&&it| it < value).count(),
            Ordering::Equal => members.iter().filter(|&&it| it == value).count(),
            Ordering::Greater => members.iter().filter(|&&it| it > value).count(),
        };
        Some(count as i64)
    }

    pub(super) fn finds(&self, sought: Sought, list: i64, second: i64) -> Option<bool> {
        let list = self.list(list)?;
        match sought {
            Sought::Member => Some(list.contains(&second)),
            Sought::Row(depth) => Some(list.iter().any(|&row| self.is_same(depth, row, second))),
            // A long block could take long, and only the interpreter can be stopped.
            Sought::Block => {
                let block = self.list(second).filter(|block| (1..=64).contains(&block.len()))?;
                Some(list.windows(block.len()).any(|part| part.iter().eq(block)))
            }
            Sought::Pattern => patterns::occurs(self.list(second)?, list, &self.budget).ok(),
        }
    }

    /// For two values of this depth.
    pub(super) fn is_same(&self, depth: usize, first: i64, second: i64) -> bool {
        let Some(inner) = depth.checked_sub(1) else { return first == second };
        let [first, second] = [first, second].map(|list| self.list(list).unwrap_or_default());
        let mut pairs = first.iter().zip(second);
        first.len() == second.len()
            && pairs.all(|(&a, &b)| if inner == 0 { a == b } else { self.is_same(inner, a, b) })
    }

    /// Drops the lists that `compute` makes.
    #[inline(always)]
    pub fn releasing<T>(&mut self, compute: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.members.len();
        let value = compute(self);
        self.members.truncate(start);
        value
    }

    /// The handle of the new list. Its members are gathered apart, since other lists come and go
    /// while they are computed.
    pub(super) fn make<T: Width>(&mut self, list: &ListExpr) -> Option<i64> {
        let first = self.gathered.len();
        let is_whole = self.gather::<T>(list).is_some();
        let (start, length) = (self.members.len(), self.gathered.len() - first);
        self.members.extend_from_slice(&self.gathered[first..]);
        self.gathered.truncate(first);
        if length >= MEMBERS_A_STEP {
            self.budget.context.spend((length / MEMBERS_A_STEP) as u64).ok()?;
        }
        (is_whole && length <= LONGEST && start <= MOST_MEMBERS)
            .then(|| handle_of(start..start + length))
    }

    /// The handle of a new list. `None` if it is better or necessary to go through the range.
    pub(super) fn divisors_between(&mut self, ends: [&IntExpr; 2], n: &IntExpr) -> Option<i64> {
        let range = ends[0].value::<i64>(self).filter(|&low| low > 0)?..=ends[1].value(self)?;
        if !(SHORTEST_SPARED..MAX_WALK as i64).contains(&range.end().saturating_sub(*range.start()))
        {
            return None;
        }
        let (n, first) = (n.value(self)?, self.gathered.len());
        append_divisors(self.factorer.factors(n)?, &mut self.gathered);
        let start = self.members.len();
        self.members.extend(self.gathered.drain(first..).filter(|it| range.contains(it)));
        Some(handle_of(start..self.members.len()))
    }

    fn gather<T: Width>(&mut self, list: &ListExpr) -> Option<()> {
        match list {
            ListExpr::Members(members) => members.iter().try_for_each(|it| self.keep::<T>(it)),
            ListExpr::Gathered(loops, body) => self.gather_over::<T>(loops, body),
            ListExpr::Function(_, function, arguments) => {
                let first = arguments[0].value::<T>(self)?.to_i64()?;
                let second = arguments[1].value::<T>(self)?.to_i64()?;
                self.apply(*function, first, second)
            }
        }
    }

    fn keep<T: Width>(&mut self, member: &IntExpr) -> Option<()> {
        let member = member.value::<T>(self)?.to_i64()?;
        self.gathered.push(member);
        (self.gathered.len() <= LONGEST).then_some(())
    }

    fn gather_over<T: Width>(&mut self, loops: &[Loop], body: &IntExpr) -> Option<()> {
        let Some((outer, inner)) = loops.split_first() else { return self.keep::<T>(body) };
        let round =
            |frame: &mut Self| frame.gather_over::<T>(inner, body).map(ControlFlow::Continue);
        outer.each::<T>(self, MAX_WALK, &mut None, round).map(drop)
    }

    fn apply(&mut self, function: MachineList, first: i64, second: i64) -> Option<()> {
        let (list, gathered) = (|handle| self.members.get(places_of(handle)), &mut self.gathered);
        match function {
            MachineList::OfArguments(append) => append(first, second, gathered)?,
            MachineList::OfFactors(append) => append(self.factorer.factors(first)?, gathered),
            MachineList::OfList(append) => append(list(first)?, second, gathered)?,
            MachineList::Joined => gathered.extend(list(first)?.iter().chain(list(second)?)),
            MachineList::OfRows(append) => {
                append(&mut list(first)?.iter().filter_map(|&row| list(row)), gathered, LONGEST)?;
            }
            MachineList::Blocks(append_lengths) => {
                let count = gathered.len();
                append_lengths(list(first)?, gathered);
                cut_into_blocks(places_of(first).start, &mut gathered[count..]);
            }
            MachineList::Regrouped(append) => {
                let (count, start) = (gathered.len(), self.members.len());
                append(list(first)?, gathered)?;
                self.members.extend(gathered.drain(count..count + places_of(first).len()));
                cut_into_blocks(start, &mut gathered[count..]);
            }
        }
        Some(())
    }
}

/// Turns the lengths of blocks that lie in a row from `start` on into their handles.
fn cut_into_blocks(mut start: usize, blocks: &mut [i64]) {
    for block in blocks {
        let end = start + block.cast_unsigned().index();
        (*block, start) = (handle_of(start..end), end);
    }
}
