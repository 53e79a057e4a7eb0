//! How a residual changes as a row is begun, as a letter is read, and as the word ends.

use std::mem::take;

use arith::num::ToIndex;
use rustc_hash::FxHashMap;

use super::Residual::{Known, Node, Undefined, Unknown};
use super::{Bounds, Entry, FALSE, Monoid, Op, Residual, Residuals};
use crate::notation::with_stack;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Pass {
    /// There is another row, and it is begun.
    Open,
    /// The next letter is this one.
    Read { column: u32, letter: i64 },
    /// There is no other row.
    Close,
    /// Of the body of a loop: its first round.
    First,
    /// Of the body of a loop: the same, a row later.
    Shift,
    /// Of the body of a loop: the first letter of its row is this, or further from 0.
    Past(i64),
    /// Whether it is at least this, from the same of its parts.
    AtLeast(i64),
    /// Something congruent to it, for this modulus.
    Reduce(i64),
}

impl Residuals {
    pub fn open(&mut self, residual: Residual) -> Residual {
        self.after(Pass::Open, residual)
    }

    /// The letters of a row are read from left to right.
    pub fn read(&mut self, residual: Residual, column: u32, letter: i64) -> Residual {
        self.after(Pass::Read { column, letter }, residual)
    }

    /// What is left depends on the parameters alone.
    pub fn close(&mut self, residual: Residual) -> Residual {
        self.after(Pass::Close, residual)
    }

    /// Of a closed residual, with these values of the parameters, by their slots.
    pub fn evaluated(&mut self, residual: Residual, parameters: &[i64]) -> Residual {
        self.with_values(residual, parameters, &mut FxHashMap::default())
    }

    fn with_values(
        &mut self,
        it: Residual,
        values: &[i64],
        done: &mut FxHashMap<Residual, Residual>,
    ) -> Residual {
        match self.node(it) {
            None => it,
            Some((Op::Parameter(slot), _)) => values.get(slot).copied().map_or(Unknown, Known),
            Some(_) if let Some(&value) = done.get(&it) => value,
            Some((op, parts)) => {
                let (parts, part) =
                    (parts.to_vec(), |this: &mut Self, it| this.with_values(it, values, done));
                let value = with_stack(|| self.rebuilt(op, parts, part));
                *done.entry(it).or_insert(value)
            }
        }
    }

    /// From now on the letters lie within these bounds. The residuals are simplified for that, and
    /// all others are forgotten.
    pub fn narrow<'r>(&mut self, letters: Bounds, kept: impl Iterator<Item = &'r mut Residual>) {
        let old = take(&mut self.nodes).entries;
        self.letters = letters;
        let mut copies = vec![None; old.len()];
        for residual in kept {
            *residual = self.copied(*residual, &old, &mut copies);
            self.meet(*residual);
        }
    }

    fn copied(&mut self, it: Residual, old: &[Entry], copies: &mut [Option<Residual>]) -> Residual {
        let Node(id) = it else { return it };
        let place = u64::from(id).index();
        if let Some(copy) = copies[place] {
            return copy;
        }
        let Entry { op, parts, .. } = &old[place];
        let copy = with_stack(|| {
            self.rebuilt(*op, parts.to_vec(), |this, it| this.copied(it, old, copies))
        });
        *copies[place].insert(copy)
    }

    #[inline]
    pub(super) fn after(&mut self, pass: Pass, residual: Residual) -> Residual {
        let Node(id) = residual else { return residual };
        let facts = &self.entry(id).facts;
        let is_touched = match pass {
            Pass::Open | Pass::Close | Pass::AtLeast(_) | Pass::Reduce(_) => true,
            Pass::Read { column, .. } => facts.first_cell == i64::from(column),
            Pass::First | Pass::Shift | Pass::Past(_) => facts.is_local,
        };
        if !is_touched {
            return residual;
        }
        if let Some(&done) = self.nodes.done.get(&(pass, id)) {
            return done;
        }
        let done = with_stack(|| self.changed(pass, id));
        self.nodes.done.insert((pass, id), done);
        done
    }

    fn changed(&mut self, pass: Pass, id: u32) -> Residual {
        let (op, mut parts) = (self.entry(id).op, self.entry(id).parts.to_vec());
        match (pass, op) {
            (Pass::AtLeast(least), _) => self.by_parts(Node(id), least),
            (Pass::Reduce(modulus), _) => self.reduced_parts(Node(id), modulus),
            (Pass::Open, Op::Left) => self.plus(Node(id), 1),
            (Pass::Open, Op::Cell(place)) => self.leaf(Op::Cell(place - self.width)),
            (Pass::Read { letter, .. }, Op::Cell(_)) => Known(letter),
            (Pass::Close, Op::Left) => FALSE,
            (Pass::Close, Op::Cell(_)) | (Pass::First, Op::Near(..0)) => Undefined,
            (Pass::Close, Op::Total(monoid)) | (Pass::First, Op::Before(monoid)) => {
                monoid.identity()
            }
            (Pass::First, Op::Near(place)) => self.leaf(Op::Cell(place + self.width)),
            (Pass::First, Op::Register(_)) => parts[2],
            (Pass::Shift, Op::Near(place)) => self.leaf(Op::Near(place + self.width)),
            (Pass::Past(letter), Op::Near(0)) => {
                let further = self.leaf(Op::Any);
                self.linear(letter, [(letter.signum(), further)])
            }
            // They speak of other rows too.
            (Pass::Past(_), Op::Before(_) | Op::Register(_)) => Node(id),
            (Pass::Open | Pass::Shift, Op::Total(monoid) | Op::Before(monoid)) => {
                let first = self.first_round(pass, parts[0]);
                let rest = self.rebuilt(op, parts, |this, it| this.after(pass, it));
                self.join(monoid, &[first, rest])
            }
            (Pass::Open | Pass::Shift, Op::Register(kind)) => {
                let step = [parts[0], parts[1]].map(|it| self.first_round(pass, it));
                parts.iter_mut().for_each(|part| *part = self.after(pass, *part));
                let first = self.stepped(kind, parts[2], step);
                self.register(kind, [parts[0], parts[1]], first)
            }
            _ => self.rebuilt(op, parts, |this, it| this.after(pass, it)),
        }
    }

    fn first_round(&mut self, pass: Pass, body: Residual) -> Residual {
        let first = self.after(Pass::First, body);
        self.after(pass, first)
    }

    #[inline]
    fn rebuilt(
        &mut self,
        op: Op,
        mut parts: Vec<Residual>,
        mut change: impl FnMut(&mut Self, Residual) -> Residual,
    ) -> Residual {
        for place in 0..parts.len() {
            parts[place] = change(self, parts[place]);
            match (op, parts[place]) {
                (Op::Join(Monoid::All), FALSE) => return FALSE,
                (Op::If, Known(holds)) if place == 0 => {
                    return change(self, parts[if holds == 0 { 2 } else { 1 }]);
                }
                _ => {}
            }
        }
        self.make(op, &parts)
    }
}
