//! Builds expressions on machine integers, and finds their linear form and size.

use arith::num::Ratio;

use super::{IntExpr, Pair, SieveKind, Test};
use crate::statement::LinearForm;

/// A common denominator copies subtrees, so the size of a sum of fractions is limited.
const MOST_SUM_NODES: usize = 400;

/// A value that need not be an integer.
#[derive(Clone, Debug)]
pub struct Fraction {
    pub top: IntExpr,
    pub bottom: IntExpr,
}

pub fn pair(first: IntExpr, second: IntExpr) -> Pair {
    Box::new([first, second])
}

impl IntExpr {
    pub const ZERO: Self = Self::Constant(0);
    pub const ONE: Self = Self::Constant(1);

    pub fn times(self, other: Self) -> Self {
        match (self, other) {
            (Self::Constant(1), only) | (only, Self::Constant(1)) => only,
            (Self::Constant(a), Self::Constant(b)) if let Some(product) = a.checked_mul(b) => {
                Self::Constant(product)
            }
            (a, b) => Self::Multiply(pair(a, b)),
        }
    }

    pub fn plus(self, other: Self, is_subtracted: bool) -> Self {
        match (self, other, is_subtracted) {
            (only, Self::Constant(0), _) | (Self::Constant(0), only, false) => only,
            (Self::Constant(0), Self::Constant(b), true) if b != i64::MIN => Self::Constant(-b),
            (a, b, false) => Self::Add(pair(a, b)),
            (a, b, true) => Self::Subtract(pair(a, b)),
        }
    }

    pub fn raised(self, exponent: i64) -> Self {
        if exponent == 1 || self == Self::ONE {
            self
        } else {
            Self::Power(pair(self, Self::Constant(exponent)))
        }
    }

    /// The same for every n from some point on, without the cases for smaller n; and that point.
    pub fn eventually(&self) -> (&Self, i64) {
        let Self::If(test, parts) = self else { return (self, i64::MIN) };
        let (test, is_denied) =
            if let Test::Not(test) = &**test { (&**test, true) } else { (&**test, false) };
        match test {
            Test::Compare(ordering, sides)
                if let [Self::Variable(0), Self::Constant(bound)] = **sides =>
            {
                let holds_for_large_n = ordering.is_gt() != is_denied;
                let (rule, from) = parts[usize::from(!holds_for_large_n)].eventually();
                (rule, from.max(bound.saturating_add(1)))
            }
            _ => (self, i64::MIN),
        }
    }

    /// As a linear function of the variable in this slot, if it is written as one.
    pub fn linear_in(&self, slot: usize) -> Option<LinearForm> {
        let both = |parts: &Pair| Some((parts[0].linear_in(slot)?, parts[1].linear_in(slot)?));
        match self {
            Self::Constant(value) => Some(LinearForm::constant(Ratio::whole(*value))),
            Self::NonZero(inner) if matches!(**inner, Self::Constant(_)) => inner.linear_in(slot),
            Self::Variable(variable) if *variable == slot => Some(LinearForm::VARIABLE),
            Self::Variable(_) => Some(LinearForm::UNKNOWN),
            Self::Add(parts) => both(parts).map(|(a, b)| a.plus(&b)),
            Self::Subtract(parts) => both(parts).map(|(a, b)| a.plus(&b.negated())),
            Self::Multiply(parts) => both(parts).and_then(|(a, b)| a.times(&b)),
            Self::Floor(parts) | Self::Power(parts) => both(parts)
                .filter(|(a, b)| a.slope.is_zero() && b.slope.is_zero())
                .map(|_| LinearForm::UNKNOWN),
            _ => None,
        }
    }

    /// Whether its sums and products have a power whose exponent is no constant.
    pub(super) fn has_growing_power(&self) -> bool {
        match self {
            Self::Add(parts) | Self::Subtract(parts) | Self::Multiply(parts) => {
                parts.iter().any(Self::has_growing_power)
            }
            Self::Power(parts) => !matches!(parts[1], Self::Constant(_)),
            _ => false,
        }
    }

    /// Whether it has no search and no long loop, so that little is lost if many values are computed ahead or twice.
    pub(super) fn is_quick(&self) -> bool {
        match self {
            Self::Constant(_) | Self::Variable(_) | Self::Back(_) => true,
            Self::Add(parts)
            | Self::Subtract(parts)
            | Self::Multiply(parts)
            | Self::Divide(parts)
            | Self::Floor(parts)
            | Self::Mod(parts)
            | Self::Power(parts)
            | Self::Min(parts)
            | Self::Max(parts)
            | Self::Narrow(_, parts)
            | Self::Wide(_, parts)
            | Self::Let(_, parts) => parts.iter().all(Self::is_quick),
            Self::Abs(inner) | Self::Root(inner) | Self::NonZero(inner) | Self::Own(inner) => {
                inner.is_quick()
            }
            Self::Sieved(sieved) => {
                sieved.kind != SieveKind::DivisorSum && sieved.argument.is_quick()
            }
            // The window of primes cannot go back far.
            Self::Prime(n) => n.keeps_near_index(),
            _ => false,
        }
    }

    /// Whether it changes little from one term to the next.
    fn keeps_near_index(&self) -> bool {
        match self {
            Self::Constant(_) | Self::Variable(0 | 1) => true,
            Self::Add(parts) | Self::Subtract(parts) => parts.iter().all(Self::keeps_near_index),
            Self::Multiply(parts) => {
                matches!(**parts, [Self::Constant(..=8), Self::Variable(0 | 1)])
            }
            _ => false,
        }
    }

    /// Of its arithmetic; anything else counts for several nodes.
    pub fn size(&self) -> usize {
        match self {
            Self::Constant(_) | Self::Variable(_) => 1,
            Self::Add(parts)
            | Self::Subtract(parts)
            | Self::Multiply(parts)
            | Self::Power(parts) => 1 + parts[0].size() + parts[1].size(),
            Self::NonZero(inner) => 1 + inner.size(),
            _ => 20,
        }
    }
}

impl Fraction {
    pub fn whole(top: IntExpr) -> Self {
        Self { top, bottom: IntExpr::ONE }
    }

    pub fn times(self, other: Self) -> Self {
        Self { top: self.top.times(other.top), bottom: self.bottom.times(other.bottom) }
    }

    pub(super) fn has_varying_bottom(&self) -> bool {
        !matches!(self.bottom, IntExpr::Constant(_))
    }

    pub fn inverse(self) -> Self {
        let top = if self.bottom == IntExpr::ONE {
            self.bottom
        } else {
            IntExpr::NonZero(Box::new(self.bottom))
        };
        Self { top, bottom: self.top }
    }

    pub fn plus(self, other: Self, is_subtracted: bool) -> Option<Self> {
        if self.bottom == other.bottom {
            return Some(Self {
                top: self.top.plus(other.top, is_subtracted),
                bottom: self.bottom,
            });
        }
        let top = self
            .top
            .times(other.bottom.clone())
            .plus(other.top.times(self.bottom.clone()), is_subtracted);
        Some(Self { top, bottom: self.bottom.times(other.bottom) })
            .filter(|sum| sum.top.size() < MOST_SUM_NODES)
    }

    /// `divide` is `IntExpr::Floor`, or `IntExpr::Divide` if nothing may be left over.
    pub(super) fn rounded(self, divide: fn(Pair) -> IntExpr) -> IntExpr {
        if self.bottom == IntExpr::ONE { self.top } else { divide(pair(self.top, self.bottom)) }
    }

    /// As -floor(-x).
    pub(super) fn ceiling(self) -> IntExpr {
        match self.bottom {
            IntExpr::Constant(1) => self.top,
            _ => IntExpr::ZERO.plus(
                Self { top: IntExpr::ZERO.plus(self.top, true), ..self }.rounded(IntExpr::Floor),
                true,
            ),
        }
    }
}
