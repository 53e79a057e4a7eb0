//! Comparisons of integers. Each forgets what can no longer change its outcome, which is what makes
//! the states of a bounded count finite.

use super::Residual::{Known, Node, Undefined, Unknown};
use super::derivatives::Pass;
use super::{FALSE, Monoid, Op, Register, Residual, Residuals, TRUE};

const COUNTER: Op = Op::Register(Register::Counter);

impl Residuals {
    pub fn equal(&mut self, left: Residual, right: Residual) -> Residual {
        let difference = self.minus(left, right);
        self.is_zero(difference)
    }

    pub fn in_order(&mut self, low: Residual, high: Residual) -> Residual {
        let difference = self.minus(high, low);
        self.at_least(difference, 0)
    }

    pub fn is_zero(&mut self, value: Residual) -> Residual {
        let bounds = self.bounds(value);
        match (value, self.as_multiple(value)) {
            (Known(value), _) => Known((value == 0).into()),
            (Undefined, _) => Undefined,
            _ if value.is_foreign() => Unknown,
            _ if bounds.low > 0.0 || bounds.high < 0.0 => FALSE,
            (_, Some((constant, factor, _))) if constant.wrapping_rem(factor) != 0 => FALSE,
            (_, Some((_, _, atom))) if self.is_compared_by_parts(atom) => {
                let [reached, passed] = [0, 1].map(|least| self.at_least(value, least));
                let is_within = self.not(passed);
                self.all(&[reached, is_within])
            }
            _ if bounds.high == 0.0 => self.at_least(value, 0),
            _ if bounds.low == 0.0 => self.in_order(value, FALSE),
            _ => {
                let sign = self.as_linear(value).1.next().map_or(1, |(factor, _)| factor.signum());
                match self.linear(0, [(sign, value)]) {
                    Unknown => Unknown,
                    value => self.intern(Op::IsZero, &[value]),
                }
            }
        }
    }

    pub fn at_least(&mut self, value: Residual, least: i64) -> Residual {
        let (bounds, bound) = (self.bounds(value), self.bounds(Known(least)));
        match value {
            Known(value) => Known((value >= least).into()),
            Undefined => Undefined,
            _ if value.is_foreign() => Unknown,
            _ if self.is_compared_by_parts(value) => self.after(Pass::AtLeast(least), value),
            _ if bounds.low >= bound.high => TRUE,
            _ if bounds.high < bound.low => FALSE,
            _ => self.undecided(value, least).unwrap_or(Unknown),
        }
    }

    fn undecided(&mut self, value: Residual, least: i64) -> Option<Residual> {
        match self.as_multiple(value) {
            Some((constant, factor @ 1.., atom)) if atom != value => {
                let least = constant.checked_sub(least)?.div_euclid(factor).checked_neg()?;
                return Some(self.at_least(atom, least));
            }
            Some((constant, factor @ ..=-1, atom)) => {
                let most = constant.checked_sub(least)?.div_euclid(factor.checked_neg()?);
                let is_more = self.at_least(atom, most.checked_add(1)?);
                return Some(self.not(is_more));
            }
            _ => {}
        }
        let excess = self.plus(value, least.checked_neg()?);
        Some(match self.bounds(excess).within(1) {
            Some((-1, 0)) => self.plus(excess, 1),
            _ if excess.is_foreign() => Unknown,
            _ => self.intern(Op::NotNegative, &[excess]),
        })
    }

    fn is_compared_by_parts(&self, atom: Residual) -> bool {
        let is_plain =
            |&it: &Residual| !matches!(it, Node(_)) || self.parts_of(COUNTER, it).is_some();
        match self.node(atom) {
            Some((Op::Join(monoid) | Op::Total(monoid) | Op::Before(monoid), _)) => {
                matches!(monoid, Monoid::Min | Monoid::Max)
            }
            Some((Op::If, parts)) => parts[1..].iter().any(is_plain),
            Some((op, _)) => op == COUNTER,
            None => false,
        }
    }

    pub(super) fn by_parts(&mut self, atom: Residual, least: i64) -> Residual {
        match self.node(atom) {
            Some((Op::If, &[condition, then, otherwise])) => {
                let [then, otherwise] = [then, otherwise].map(|it| self.at_least(it, least));
                self.choose(condition, then, otherwise)
            }
            Some((COUNTER, &[_, change, _])) if least <= 0 && self.bounds(change).low >= 0.0 => {
                TRUE
            }
            // A counter that has come so far stays there until it starts again.
            Some((COUNTER, &[keeps, change, first])) => {
                let is_rising = self.bounds(change).low >= 0.0;
                let first =
                    first.known().filter(|_| is_rising).map_or(first, |it| Known(it.min(least)));
                let counter = self.register(Register::Counter, [keeps, change], first);
                self.undecided(counter, least).unwrap_or(Unknown)
            }
            Some((op @ (Op::Join(monoid) | Op::Total(monoid) | Op::Before(monoid)), parts)) => {
                // The least reaches a bound if all do, and the greatest misses it if all do.
                let turned =
                    |this: &mut Self, it| if monoid == Monoid::Max { this.not(it) } else { it };
                let mut parts = parts.to_vec();
                for part in &mut parts {
                    let reaches = self.at_least(*part, least);
                    *part = turned(self, reaches);
                }
                let all = match op {
                    Op::Total(_) => self.make(Op::Total(Monoid::All), &parts),
                    Op::Before(_) => self.make(Op::Before(Monoid::All), &parts),
                    _ => self.all(&parts),
                };
                turned(self, all)
            }
            _ => Unknown,
        }
    }
}
