//! One exact term, kept in the form that is quickest to print.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::Int;
use super::budget::check_digits;
use super::decimal::Decimal;
use super::digits::{SMALL_ROOM, put_small};
use crate::error::{Error, Result, quoted};

/// An integer of any size, which prints and parses in time proportional to its length.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Term(Form);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Form {
    Small(i64),
    /// Only for values that are not small, so that equal terms have equal forms.
    Long(Decimal),
}

use Form::{Long, Small};

thread_local! {
    /// Spares `add_multiple` an allocation.
    static PRODUCT: RefCell<Decimal> = RefCell::default();
}

impl Term {
    pub const ZERO: Self = Self(Small(0));

    /// The value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Small(small) => Some(small),
            Long(_) => None,
        }
    }

    #[inline]
    pub fn from_i128(value: i128) -> Self {
        Self(i64::try_from(value).map_or_else(|_| Long(value.into()), Small))
    }

    #[inline]
    pub fn from_decimal(value: Decimal) -> Self {
        Self(value.to_small().map_or(Long(value), Small))
    }

    #[inline]
    pub(super) fn to_int(&self) -> Int {
        match &self.0 {
            Small(small) => Int::Small(*small),
            Long(long) => long.to_int(),
        }
    }

    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Small(small) => *small < 0,
            Long(long) => long.is_negative(),
        }
    }

    /// Not counting a minus sign.
    #[inline]
    pub fn digits(&self) -> u64 {
        match &self.0 {
            Small(small) => u64::from(small.unsigned_abs().checked_ilog10().unwrap_or(0)) + 1,
            Long(long) => long.digits(),
        }
    }

    /// Quicker than counting its digits.
    #[inline]
    pub fn is_longer_than(&self, digits: u64) -> bool {
        let at_most = match &self.0 {
            Small(_) => 19,
            Long(long) => 2 * long.heap_bytes() as u64,
        };
        at_most > digits && self.digits() > digits
    }

    /// The memory that it takes.
    #[inline]
    pub fn bytes(&self) -> usize {
        match &self.0 {
            Small(_) => size_of::<Self>(),
            Long(long) => size_of::<Self>() + long.heap_bytes(),
        }
    }

    /// The bytes that `put` needs.
    #[inline(always)]
    pub fn room(&self) -> usize {
        match &self.0 {
            Small(_) => SMALL_ROOM,
            Long(long) => SMALL_ROOM + 2 * long.heap_bytes(),
        }
    }

    /// Writes it in decimal at the start of `out`, and returns its length.
    #[inline(always)]
    pub fn put(&self, out: &mut [u8]) -> usize {
        match &self.0 {
            Small(small) => put_small(out, *small),
            Long(long) => long.put(out),
        }
    }

    /// Takes the other's value, reusing this one's memory.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        match (&mut self.0, &other.0) {
            (Small(ours), Small(theirs)) => *ours = *theirs,
            (Long(ours), Long(theirs)) => ours.copy_from(theirs),
            _ => self.clone_from(other),
        }
    }

    #[inline(always)]
    pub fn scale(&mut self, factor: i64) {
        match &mut self.0 {
            _ if factor == 1 => {}
            Small(small) if let Some(product) = small.checked_mul(factor) => *small = product,
            _ => self.scale_long(factor),
        }
    }

    /// Where the product is no machine word.
    #[inline(never)]
    fn scale_long(&mut self, factor: i64) {
        match self.0 {
            Small(small) => *self = Self::from_i128(i128::from(small) * i128::from(factor)),
            Long(_) => self.in_limbs(|product| product.scale(factor)),
        }
    }

    /// `None`, with the value lost, unless the division is exact.
    #[inline(always)]
    pub fn divide(&mut self, divisor: i64) -> Option<()> {
        if divisor == 1 { Some(()) } else { self.divide_by_other(divisor) }
    }

    /// By any divisor but 1.
    fn divide_by_other(&mut self, divisor: i64) -> Option<()> {
        let mut is_exact = divisor != 0;
        match self.0 {
            _ if divisor == 0 => {}
            _ if divisor == -1 => self.scale(-1),
            Small(small) if divisor > 0 => {
                (self.0, is_exact) = (Small(small / divisor), small % divisor == 0)
            }
            _ => self.in_limbs(|quotient| {
                is_exact = quotient.divide(divisor.unsigned_abs()) == 0;
                if divisor < 0 {
                    quotient.scale(-1);
                }
            }),
        }
        is_exact.then_some(())
    }

    pub fn from_int(value: &Int) -> Self {
        Self(value.small().map_or_else(|| Long(value.into()), Small))
    }

    pub fn from_int_within<L: super::Limits>(value: &Int, limits: L) -> Result<Self, L::Stop> {
        let long = || Decimal::from_int_within(value, limits).map(Long);
        value.small().map_or_else(long, |small| Ok(Small(small))).map(Self)
    }

    /// Adds `other * factor`.
    #[inline(always)]
    pub fn add_multiple(&mut self, other: &Self, factor: i64) {
        if let (Small(sum), Small(small)) = (&mut self.0, &other.0)
            && let Some(total) = small.checked_mul(factor).and_then(|it| it.checked_add(*sum))
        {
            *sum = total;
        } else {
            self.add_long_multiple(other, factor);
        }
    }

    /// Where not all are machine words.
    #[inline(never)]
    fn add_long_multiple(&mut self, other: &Self, factor: i64) {
        let times = |small: &i64| i128::from(*small) * i128::from(factor);
        match (&self.0, &other.0, factor) {
            (Small(sum), Small(small), _) => {
                *self = Self::from_i128(i128::from(*sum) + times(small))
            }
            (_, Small(small), _) => self.in_limbs(|sum| sum.add(&times(small).into())),
            (_, Long(long), 1) => self.in_limbs(|sum| sum.add(long)),
            (_, Long(long), -1) => self.in_limbs(|sum| sum.subtract(long)),
            (_, Long(long), _) => PRODUCT.with_borrow_mut(|product| {
                product.copy_from(long);
                product.scale(factor);
                self.in_limbs(|sum| sum.add(product));
            }),
        }
    }

    #[inline]
    fn in_limbs(&mut self, change: impl FnOnce(&mut Decimal)) {
        if let Small(small) = self.0 {
            self.0 = Long(i128::from(small).into());
        }
        if let Long(long) = &mut self.0 {
            change(long);
            if let Some(small) = long.to_small() {
                self.0 = Small(small);
            }
        }
    }
}

impl From<i64> for Term {
    #[inline]
    fn from(small: i64) -> Self {
        Self(Small(small))
    }
}

/// Reads decimal digits with an optional sign, up to 10 million of them.
impl FromStr for Term {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Ok(small) = text.parse() {
            return Ok(Self(Small(small)));
        }
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text).as_bytes();
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Err(Error::new(format!("{} is not an integer", quoted(text))));
        }
        check_digits(digits.len() as u64)?;
        Ok(Self::from_decimal(Decimal::from_digits(text.starts_with('-'), digits)))
    }
}

impl Ord for Term {
    fn cmp(&self, other: &Self) -> Ordering {
        let away_from_zero = |term: &Self, order: Ordering| {
            if term.is_negative() { order.reverse() } else { order }
        };
        match (&self.0, &other.0) {
            (Small(a), Small(b)) => a.cmp(b),
            (Small(_), Long(_)) => away_from_zero(other, Ordering::Less),
            (Long(a), Long(b)) if a.is_negative() == b.is_negative() => {
                away_from_zero(self, a.compare_magnitude(b))
            }
            (Long(_), _) => away_from_zero(self, Ordering::Greater),
        }
    }
}

impl PartialOrd for Term {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = vec![0; self.room()];
        let length = self.put(&mut text);
        let text = String::from_utf8_lossy(&text[..length]);
        f.pad_integral(!self.is_negative(), "", text.trim_start_matches('-'))
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;
    use num_traits::ToPrimitive;
    use proptest::prelude::*;
    use test_support::{edgy_i64, seeded};

    use super::*;

    fn term_of(value: &BigInt) -> Term {
        Term::from_int(&value.into())
    }

    /// Runs of 9s and 0s make carries and borrows travel; the ends of `i64` change the form.
    fn edgy_integer() -> impl Strategy<Value = BigInt> {
        let base = 10u64.pow(16);
        let edges = vec![0, 1, 99_999_999, 100_000_000, base / 3, base / 2, base - 1];
        let limb = prop_oneof![prop::sample::select(edges), 0..base];
        let long = (prop::collection::vec(limb, 0..15), prop_oneof![Just(1), Just(-1)]).prop_map(
            move |(limbs, sign)| limbs.iter().fold(BigInt::ZERO, |sum, l| sum * base + l) * sign,
        );
        prop_oneof![3 => long, 1 => (edgy_i64(), -2..=2).prop_map(|(w, d)| BigInt::from(w) + d)]
    }

    /// Checks the text, and that the form is the one that parsing gives.
    fn assert_is(term: &Term, value: &BigInt) {
        let text = value.to_string();
        assert_eq!(term.to_string(), text);
        assert_eq!(*term, text.parse().unwrap());
        assert_eq!(*term.to_int().big(), *value);
        assert_eq!(term.to_i64(), value.to_i64());
        let digits = value.magnitude().to_string().len() as u64;
        assert!(term.is_longer_than(digits - 1) && !term.is_longer_than(digits));
    }

    /// Of every length, since the length chooses the method.
    fn factor() -> impl Strategy<Value = i64> {
        let near_power = (0..63, -2..=2i64).prop_map(|(bits, step)| (1i64 << bits) + step);
        let any_length = (any::<i64>(), 0..64).prop_map(|(word, shift)| word >> shift);
        prop_oneof![edgy_i64(), near_power, any_length]
    }

    proptest! {
        #![proptest_config(seeded(5000))]

        #[test]
        fn arithmetic_agrees_with_num_bigint(a in edgy_integer(), b in edgy_integer(), factor in factor()) {
            let (mut sum, mut product) = (term_of(&a), term_of(&b));
            prop_assert_eq!(sum.cmp(&product), a.cmp(&b));
            sum.add_multiple(&product, factor);
            assert_is(&sum, &(&a + &b * factor));
            product.scale(factor);
            assert_is(&product, &(&b * factor));
            prop_assert_eq!(product.divide(factor).is_some(), factor != 0);
            if factor != 0 {
                assert_is(&product, &b);
                prop_assert_eq!(product.divide(factor).is_some(), &b % factor == BigInt::ZERO);
            }
            product.copy_from(&term_of(&a));
            assert_is(&product, &a);
        }

        #[test]
        fn near_cancellation_leaves_the_small_rest(a in edgy_integer(), rest in edgy_i64()) {
            let mut difference = term_of(&(&a + rest));
            difference.add_multiple(&term_of(&a), -1);
            assert_is(&difference, &rest.into());
        }
    }

    #[test]
    fn every_length_prints() {
        for power in (0..70).chain([4096, 4097, 20_000]) {
            for step in [-1, 0, 1] {
                let value = BigInt::from(10).pow(power) + step;
                assert_is(&term_of(&value), &value);
                assert_is(&term_of(&-&value), &-value);
            }
        }
    }

    #[test]
    fn signs_and_leading_zeros_are_dropped() {
        let zeros = "0".repeat(40);
        assert_eq!(format!("-{zeros}").parse::<Term>().unwrap(), Term::ZERO);
        assert_eq!(format!("+{zeros}7").parse::<Term>().unwrap(), Term::from(7));
        for text in ["", "-", "--1", "1.0", "1 2", "1_0"] {
            assert!(text.parse::<Term>().is_err(), "{text}");
        }
    }
}
