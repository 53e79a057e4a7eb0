//! A row of integers in one allocation, for tables that are filled by additions.

use std::iter::repeat_n;
use std::ops::Range;

use super::{Int, limbs};

/// An integer at every place, of which all outside a window are 0. Each is in two's complement,
/// with a spare limb that only repeats its sign, so that no addition of a multiple can overflow.
#[derive(Clone, Debug, Default)]
pub struct Counts {
    window: Range<usize>,
    width: usize,
    limbs: Vec<u64>,
}

impl Counts {
    /// The places that may have a number other than 0.
    pub fn window(&self) -> Range<usize> {
        self.window.clone()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of::<u64>() * self.limbs.capacity()
    }

    #[inline]
    pub fn is_zero_at(&self, place: usize) -> bool {
        self.at(place).iter().all(|&limb| limb == 0)
    }

    pub fn get(&self, place: usize) -> Int {
        let mut magnitude = self.at(place).to_vec();
        let is_negative = sign_of(&magnitude) != 0;
        if is_negative {
            limbs::negate(&mut magnitude);
        }
        Int::from_limbs(is_negative, &magnitude)
    }

    /// A copy of these places alone.
    pub fn part(&self, places: Range<usize>) -> Self {
        let window = places.start.max(self.window.start)..places.end.min(self.window.end);
        if window.is_empty() {
            return Self::default();
        }
        let limbs = self.limbs[self.offset(window.start)..self.offset(window.end)].to_vec();
        Self { window, width: self.width, limbs }
    }

    pub fn add(&mut self, place: usize, value: &Int) {
        let limbs = [&value.magnitude()[..], &[0, 0]].concat();
        self.add_limbs(place, &limbs, if value.is_negative() { -1 } else { 1 });
    }

    /// Adds a multiple of the number that `other` has at the place `from`.
    #[inline]
    pub fn add_from(&mut self, place: usize, other: &Self, from: usize, factor: i64) {
        self.add_limbs(place, other.at(from), factor);
    }

    /// Adds a multiple of each number of `other`, so many places further on.
    pub fn add_shifted(&mut self, other: &Self, shift: usize, factor: i64) {
        if other.window.is_empty() {
            return;
        }
        let places = other.window.start + shift..other.window.end + shift;
        self.make_room(places.clone(), other.width);
        let (start, end) = (self.offset(places.start), self.offset(places.end));
        let sums = self.limbs[start..end].chunks_exact_mut(self.width);
        let pairs = sums.zip(other.limbs.chunks_exact(other.width));
        // Apart, so that the commonest factor costs no multiplication.
        let have_spare = match factor {
            1 => pairs.fold(true, |all, (sum, value)| add_multiple(sum, value, 1) & all),
            _ => pairs.fold(true, |all, (sum, value)| add_multiple(sum, value, factor) & all),
        };
        if !have_spare {
            self.widen(self.width + 1);
        }
    }

    #[inline]
    fn offset(&self, place: usize) -> usize {
        (place - self.window.start) * self.width
    }

    #[inline]
    fn at(&self, place: usize) -> &[u64] {
        match self.window.contains(&place) {
            true => &self.limbs[self.offset(place)..][..self.width],
            false => &[],
        }
    }

    #[inline]
    fn add_limbs(&mut self, place: usize, value: &[u64], factor: i64) {
        if !self.window.contains(&place) || self.width < value.len() {
            // Doubling keeps the cost linear where the places come in falling order.
            let lower = self.window.start.saturating_sub(self.window.len());
            let start = if place < self.window.start { place.min(lower) } else { place };
            self.make_room(start..place + 1, value.len());
        }
        let offset = self.offset(place);
        if !add_multiple(&mut self.limbs[offset..offset + self.width], value, factor) {
            self.widen(self.width + 1);
        }
    }

    #[cold]
    fn widen(&mut self, width: usize) {
        let mut limbs = Vec::with_capacity(self.window.len() * width);
        for place in self.window() {
            limbs.extend_from_slice(self.at(place));
            limbs.resize(limbs.len() + width - self.width, sign_of(self.at(place)));
        }
        (self.width, self.limbs) = (width, limbs);
    }

    fn make_room(&mut self, places: Range<usize>, width: usize) {
        if self.width < width.max(2) {
            self.widen(width.max(2));
        }
        if self.window.is_empty() {
            self.window = places.start..places.start;
        }
        if let missing @ 1.. = self.window.start.saturating_sub(places.start) {
            self.limbs.splice(..0, repeat_n(0, missing * self.width));
        }
        self.window = self.window.start.min(places.start)..self.window.end.max(places.end);
        self.limbs.resize(self.window.len() * self.width, 0);
    }
}

/// Returns whether the sum still has a spare limb.
#[inline(always)]
fn add_multiple(sum: &mut [u64], value: &[u64], factor: i64) -> bool {
    let (low, high) = sum.split_at_mut(value.len());
    let (sign, mut carry) = (sign_of(value), 0i128);
    let mut add = |limb: &mut u64, other: u64| {
        // The carry fits in an i64, so this fits in an i128.
        let total = i128::from(other) * i128::from(factor) + carry + i128::from(*limb);
        (*limb, carry) = (total as u64, total >> 64);
    };
    low.iter_mut().zip(value).for_each(|(limb, &other)| add(limb, other));
    high.iter_mut().for_each(|limb| add(limb, sign));
    sum.split_last().is_some_and(|(&top, rest)| top == sign_of(rest))
}

/// The limb that would follow these.
#[inline]
fn sign_of(limbs: &[u64]) -> u64 {
    limbs.last().map_or(0, |&top| (top as i64 >> 63) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_adds_multiples_as_integers_do() {
        let factors = [1, -1, 2, i64::MAX, 3, i64::MIN, -7, 1, 1 << 40, i64::MAX, i64::MAX];
        let (mut counts, mut plain) = (Counts::default(), vec![Int::ZERO; 13]);
        counts.add(6, &Int::Small(-5));
        plain[6] = Int::Small(-5);
        for round in 0..400 {
            let (to, from, factor) = (round * 5 % 13, round * round % 7, factors[round % 11]);
            let part = counts.part(from..from + 1);
            match to.checked_sub(from) {
                Some(shift) => counts.add_shifted(&part, shift, factor),
                None => counts.add_from(to, &part, from, factor),
            }
            plain[to] = &plain[to] + &(&plain[from] * &Int::from(factor));
            counts.add(from, &Int::from(round));
            plain[from] = &plain[from] + &Int::from(round);
            assert_eq!(Vec::from_iter((0..13).map(|place| counts.get(place))), plain);
        }
        assert!(plain.iter().any(|it| it.bits() > 500 && it.is_negative()));
    }
}
