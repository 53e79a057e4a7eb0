//! Loops over the rows of a word, and what they carry from one row to the next.

use super::Residual::Known;
use super::arithmetic::multiples;
use super::derivatives::Pass;
use super::{Bounds, FALSE, Monoid, Op, Register, Residual, Residuals, TRUE};

/// A loop may look back over so many rows.
const LONGEST_LOOK_BACK: i64 = 256;

impl Monoid {
    /// Of any number of values within these bounds, or of none.
    pub(super) fn bounds_of_loop(self, each: Bounds) -> Bounds {
        match self {
            Self::Sum => each.times(Bounds::NATURAL),
            Self::Product if each.is_truth() => Bounds::TRUTH,
            Self::Product if each.low >= 0.0 => Bounds::new(each.low.min(1.0), f64::INFINITY),
            Self::Product => Bounds::ANY,
            Self::Min => Bounds::new(each.low, f64::INFINITY),
            Self::Max => Bounds::new(f64::NEG_INFINITY, each.high),
            Self::Gcd | Self::Lcm => Bounds::NATURAL,
            Self::All => Bounds::TRUTH,
        }
    }
}

impl Residuals {
    /// In a loop: the number of its row, from 1.
    pub fn row(&mut self) -> Residual {
        let gone = self.before(Monoid::Sum, TRUE);
        self.plus(gone, 1)
    }

    /// In a loop: the number of rows after its own.
    pub fn rows_after(&mut self) -> Residual {
        let (left, row) = (self.leaf(Op::Left), self.row());
        self.minus(left, row)
    }

    /// A loop over all the rows of a word that is not yet begun. `None` if it would have to
    /// remember them all.
    ///
    /// A body that looks back is moved on until it only looks ahead, so that each round is taken
    /// up with its first letter, and forgets each letter as it is read.
    pub fn total(&mut self, monoid: Monoid, mut body: Residual) -> Option<Residual> {
        let facts = self.facts(body);
        let rows_back = -facts.first_near.min(0).div_euclid(self.width);
        if facts.is_late || rows_back > LONGEST_LOOK_BACK {
            return None;
        }
        let (left, after, mut parts) = (self.leaf(Op::Left), self.rows_after(), Vec::new());
        let [has_row, has_next] = [left, after].map(|rows| self.at_least(rows, 1));
        for _ in 0..rows_back {
            let [first, next] = [Pass::First, Pass::Shift].map(|pass| self.after(pass, body));
            parts.push(self.choose(has_row, first, monoid.identity()));
            body = self.choose(has_next, next, monoid.identity());
        }
        parts.push(self.loop_ahead(monoid, body));
        Some(self.join(monoid, &parts))
    }

    pub(super) fn loop_ahead(&mut self, monoid: Monoid, body: Residual) -> Residual {
        match (monoid, body) {
            _ if body == monoid.identity() => body,
            (Monoid::Sum, Known(each)) => {
                let left = self.leaf(Op::Left);
                self.linear(0, [(each, left)])
            }
            (Monoid::All, FALSE) => {
                let left = self.leaf(Op::Left);
                self.is_zero(left)
            }
            _ => self.intern(Op::Total(monoid), &[body]),
        }
    }

    pub fn before(&mut self, monoid: Monoid, body: Residual) -> Residual {
        match (monoid, body) {
            _ if body == monoid.identity() => body,
            (Monoid::Sum, Known(each)) => {
                let gone = self.intern(Op::Before(monoid), &[TRUE]);
                self.linear(0, [(each, gone)])
            }
            _ => self.intern(Op::Before(monoid), &[body]),
        }
    }

    pub fn register(&mut self, kind: Register, step: [Residual; 2], first: Residual) -> Residual {
        match (kind, step) {
            (Register::Held, [TRUE, _]) => first,
            (Register::Counter, [TRUE, change]) => {
                let gain = self.before(Monoid::Sum, change);
                self.join(Monoid::Sum, &[first, gain])
            }
            (_, [keeps, change]) => self.intern(Op::Register(kind), &[keeps, change, first]),
        }
    }

    /// What a register with this value has after the step.
    pub fn stepped(&mut self, kind: Register, value: Residual, step: [Residual; 2]) -> Residual {
        let [keeps, change] = step;
        let kept = match kind {
            Register::Held => value,
            Register::Counter => self.join(Monoid::Sum, &[value, change]),
        };
        self.choose(keeps, kept, change)
    }

    /// The least r up to `most` for which the condition fails on any word with a letter past r in
    /// the direction of `sign`, if one of its loops shows that.
    pub fn furthest_letter(&mut self, condition: Residual, sign: i64, most: i64) -> Option<i64> {
        let parts =
            self.parts_of(Op::Join(Monoid::All), condition).unwrap_or(&[condition]).to_vec();
        let loops = parts.iter().filter_map(|&it| self.parts_of(Op::Total(Monoid::All), it));
        let bodies = Vec::from_iter(loops.map(|parts| parts[0]));
        let mut is_bound = |r: i64| {
            bodies.iter().any(|&body| self.after(Pass::Past(sign * (r + 1)), body) == FALSE)
        };
        is_bound(most).then(|| (0..=most).find(|&r| is_bound(r)))?
    }

    /// Whether the rows left, among these multiples, are counted from the loop's own row, and
    /// nothing else is late.
    pub(super) fn counts_down(&self, parts: &[Residual]) -> bool {
        let mut drift = 0i128;
        for (factor, atom) in multiples(parts) {
            match self.node(atom) {
                Some((Op::Left, _) | (Op::Before(Monoid::Sum), [TRUE])) => {
                    drift += i128::from(factor)
                }
                _ if self.facts(atom).is_late => return false,
                _ => {}
            }
        }
        drift == 0
    }

    /// Whether it is the number of rows left, give or take a constant.
    pub(super) fn is_length(&self, value: Residual) -> bool {
        self.as_multiple(value).is_some_and(|(.., atom)| self.parts_of(Op::Left, atom).is_some())
    }

    /// Other than the number of rows left, which has only a few residues.
    pub(super) fn has_late_atom(&self, value: Residual) -> bool {
        let mut atoms = self.as_linear(value).1;
        atoms.any(|(_, atom)| self.facts(atom).is_late && !self.is_length(atom))
    }
}
