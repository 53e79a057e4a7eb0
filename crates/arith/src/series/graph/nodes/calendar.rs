//! When each summand of a sum is next due.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::num::ToIndex;

const NONE: usize = usize::MAX;

/// The summands are numbered from 0, in the order in which they are entered.
#[derive(Default)]
pub struct Calendar {
    /// For each place after the present one, the first of a chain of summands.
    soon: VecDeque<usize>,
    /// By summand, the next in its chain.
    links: Vec<usize>,
    /// The others, with their places. A heap costs more than a chain, but has no gaps to fill.
    later: BinaryHeap<Reverse<(i64, usize)>>,
}

impl Calendar {
    pub fn enter(&mut self, place: i64) {
        self.later.push(Reverse((place, self.links.len())));
        self.links.push(NONE);
    }

    /// The first place, before any summand has been due.
    pub fn first(&self) -> Option<i64> {
        self.later.peek().map(|Reverse((place, _))| *place)
    }

    /// For a summand that is due at the present place. The step is positive.
    pub fn put_off(&mut self, summand: usize, present: i64, step: i64) {
        if step > present {
            return self.later.push(Reverse((present.saturating_add(step), summand)));
        }
        let slot = step.index() - 1;
        self.soon.resize(self.soon.len().max(slot + 1), NONE);
        self.links[summand] = std::mem::replace(&mut self.soon[slot], summand);
    }

    /// Moves on to this place, which is the next one if any summand has been due, and adds its summands.
    pub fn take(&mut self, place: i64, due: &mut Vec<usize>) {
        let chain = std::iter::successors(self.soon.pop_front(), |&it| self.links.get(it).copied());
        due.extend(chain.take_while(|&it| it != NONE));
        while let Some(&Reverse((at, summand))) = self.later.peek()
            && at <= place
        {
            self.later.pop();
            due.push(summand);
        }
    }
}
