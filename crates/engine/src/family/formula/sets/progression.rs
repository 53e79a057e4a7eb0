//! The values of a form that is a polynomial in one variable, any of which can be had at once.

use std::collections::BTreeSet;

use arith::algebra::{RationalPolynomial, WordPolynomial};
use arith::num::{Int, ToIndex};

use crate::plan::polynomial_at;
use crate::statement::{Forms, List};

/// So many values may come before the polynomial has risen above them for good.
const LONGEST_HEAD: i64 = 10_000;

/// Positions are sought below this.
const FAR: u64 = 1 << 62;

/// Those that are not negative, in increasing order and each once.
pub(super) struct Progression {
    pub polynomial: RationalPolynomial,
    pub words: WordPolynomial,
    head: Vec<Int>,
    /// The argument of the first value after the head.
    first: i64,
}

impl Progression {
    /// `None` also if a value is not whole, since those are passed over and have no position.
    pub fn of(forms: &Forms) -> Option<Self> {
        let [(domain, form)] = &forms.forms[..] else { return None };
        let [only] = &domain[..] else { return None };
        let List::Range { low: Some(low), high: None, .. } = &only.list else { return None };
        let low = low.literal()?.small().filter(|_| only.condition.is_trivial())?;
        let polynomial = polynomial_at(form, &RationalPolynomial::x())?;
        let words = WordPolynomial::of(&polynomial)
            .filter(|it| it.grows() && polynomial.is_integer_valued())?;
        // Past this, the leading term outweighs the negative ones, in the value and in its derivative.
        let negative =
            words.coefficients.iter().try_fold(0i64, |sum, &c| sum.checked_sub(c.min(0)))?;
        let rising = (negative / words.coefficients.last()?).checked_add(1)?;
        let mut head = BTreeSet::new();
        for first in low..low.checked_add(LONGEST_HEAD)? {
            let value = words.at(&first.into());
            if first >= rising && head.last().is_none_or(|last| value > *last) {
                return Some(Self { polynomial, words, head: head.into_iter().collect(), first });
            }
            head.extend(Some(value).filter(|value| !value.is_negative()));
        }
        None
    }

    /// Of the value at this position, if that is past the head.
    #[inline]
    pub fn argument(&self, position: u64) -> Option<i64> {
        self.first.checked_add_unsigned(position.checked_sub(self.head.len() as u64)?)
    }

    pub fn get(&self, position: u64) -> Int {
        let before = self.head.len() as u64;
        let beyond = || self.words.at(&(&Int::from(position - before) + self.first));
        self.head.get(position.index()).cloned().unwrap_or_else(beyond)
    }

    /// How many are at most this; `None` if they are too many to go through.
    pub fn count(&self, up_to: &Int) -> Option<u64> {
        let places = (0..FAR.ilog2() + 1).rev().map(|bit| 1 << bit);
        let add =
            |count, more| if self.get(count + more - 1) <= *up_to { count + more } else { count };
        Some(places.fold(0, add)).filter(|&count| count < FAR)
    }
}
