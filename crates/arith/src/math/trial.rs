//! Trial division by the odd primes. It multiplies by inverses modulo 2^64, and never divides.

use std::ops::Range;
use std::sync::OnceLock;

use super::arithmetic::valuation;
use super::primes_up_to;
use crate::num::{Int, ToIndex, inverse_of_odd};

/// The primes up to each of these are listed when they are first needed.
const TIERS: [u64; 5] = [1 << 10, 1 << 13, 1 << 16, 1 << 19, 1 << 22];

/// So many remainders are taken side by side, since each waits on its own multiplications.
const LANES: usize = 4;

/// From so many limbs on, a high power is removed by long divisions, which are subquadratic.
const LONG_DIVIDEND: usize = 512;

/// An odd number, with its inverse.
#[derive(Clone, Copy)]
pub(super) struct Divisor {
    pub value: u64,
    inverse: u64,
}

impl Divisor {
    fn new(value: u64) -> Self {
        Self { value, inverse: inverse_of_odd(value) }
    }

    /// `None` if something is left over.
    #[inline(always)]
    pub fn quotient(self, n: u64) -> Option<u64> {
        Some(n.wrapping_mul(self.inverse)).filter(|it| it.checked_mul(self.value).is_some())
    }

    /// One limb of Hensel's division, which starts at the low end: that of the quotient, and what
    /// the next limb owes. The last debt is the remainder times a unit, and is 0 if the division is exact.
    #[inline(always)]
    fn step(self, limb: u64, debt: u64) -> (u64, u64) {
        let (rest, borrow) = limb.overflowing_sub(debt);
        let quotient = rest.wrapping_mul(self.inverse);
        (quotient, quotient.carrying_mul(self.value, 0).1 + u64::from(borrow))
    }
}

struct Tier {
    primes: Vec<Divisor>,
    /// Runs of primes whose product is a word.
    groups: Vec<(Divisor, Range<usize>)>,
}

impl Tier {
    fn get(number: usize) -> &'static Self {
        static ALL: [OnceLock<Tier>; TIERS.len()] = [const { OnceLock::new() }; TIERS.len()];
        ALL[number].get_or_init(|| {
            let primes = primes_up_to(TIERS[number].index());
            let primes = primes.filter(|&prime| prime > Self::floor(number));
            let primes = Vec::from_iter(primes.map(Divisor::new));
            let mut groups: Vec<(Divisor, Range<usize>)> = Vec::new();
            for (place, prime) in primes.iter().enumerate() {
                if let Some((product, members)) = groups.last_mut()
                    && let Some(value) = product.value.checked_mul(prime.value)
                {
                    let inverse = product.inverse.wrapping_mul(prime.inverse);
                    (*product, members.end) = (Divisor { value, inverse }, place + 1);
                } else {
                    groups.push((*prime, place..place + 1));
                }
            }
            Self { primes, groups }
        })
    }

    /// All its primes are above this.
    fn floor(number: usize) -> u64 {
        number.checked_sub(1).map_or(2, |lower| TIERS[lower])
    }
}

/// The odd primes in lists, which go at least to `limit` or to 2^22.
pub(super) fn odd_primes(limit: u64) -> impl Iterator<Item = &'static [Divisor]> {
    let numbers = (0..TIERS.len()).take_while(move |&number| Tier::floor(number) < limit);
    numbers.map(|number| &Tier::get(number).primes[..])
}

/// The absolute value of a number other than 0, from which factors are removed.
pub(super) struct Dividend(Vec<u64>);

impl Dividend {
    pub fn new(n: &Int) -> Self {
        Self(n.magnitude().to_vec())
    }

    pub fn value(&self) -> Int {
        Int::from_limbs(false, &self.0)
    }

    pub fn to_u64(&self) -> Option<u64> {
        if let [word] = self.0[..] { Some(word) } else { None }
    }

    /// Its least odd prime factor above `tried`, if that is at most `limit` and 2^22. It takes a
    /// pass over the limbs for every three to ten primes.
    pub fn next_factor(&self, tried: u64, limit: u64) -> Option<u64> {
        let tiers = (0..TIERS.len()).filter(|&it| TIERS[it] > tried && Tier::floor(it) < limit);
        tiers.map(Tier::get).find_map(|Tier { primes, groups }| {
            let start = groups.partition_point(|(_, run)| primes[run.end - 1].value <= tried);
            let batches = groups[start..].chunks(LANES);
            batches.take_while(|batch| primes[batch[0].1.start].value <= limit).find_map(|batch| {
                let products = std::array::from_fn(|lane| batch[lane.min(batch.len() - 1)].0);
                batch.iter().zip(self.debts::<LANES>(products)).find_map(|((_, run), debt)| {
                    let factors =
                        primes[run.clone()].iter().filter(|it| it.quotient(debt).is_some());
                    factors.map(|it| it.value).find(|&prime| tried < prime && prime <= limit)
                })
            })
        })
    }

    #[inline(always)]
    fn debts<const N: usize>(&self, divisors: [Divisor; N]) -> [u64; N] {
        let mut debts = [0; N];
        for &limb in &self.0 {
            for lane in 0..N {
                debts[lane] = divisors[lane].step(limb, debts[lane]).1;
            }
        }
        debts
    }

    /// Divides by an odd prime as often as it goes, and returns how often that is.
    pub fn remove(&mut self, prime: u64) -> u64 {
        let (mut power, mut degree) = (prime, 1);
        while let Some(higher) = power.checked_mul(prime) {
            (power, degree) = (higher, degree + 1);
        }
        let (single, power, mut times) = (Divisor::new(prime), Divisor::new(power), 0);
        let mut debt = loop {
            match self.debts([power]) {
                [0] if self.0.len() >= LONG_DIVIDEND => {
                    let (times, rest) = valuation(&self.value(), &prime.into());
                    *self = Self::new(&rest);
                    return times;
                }
                [0] => self.divide(power),
                [debt] => break debt,
            }
            times += degree;
        };
        let mut last = Divisor { value: 1, inverse: 1 };
        while let Some(quotient) = single.quotient(debt) {
            let inverse = last.inverse.wrapping_mul(single.inverse);
            (debt, last) = (quotient, Divisor { value: last.value * prime, inverse });
            times += 1;
        }
        self.divide(last);
        times
    }

    /// As `remove`, for 2.
    pub fn remove_twos(&mut self) -> u64 {
        let zeros = self.0.iter().take_while(|&&limb| limb == 0).count();
        self.0.drain(..zeros);
        let (bits, mut above) = (self.0.first().map_or(0, |limb| limb.trailing_zeros()), 0);
        for limb in self.0.iter_mut().rev() {
            (*limb, above) = (((above << 64 | u128::from(*limb)) >> bits) as u64, (*limb).into());
        }
        self.0.pop_if(|top| *top == 0);
        64 * zeros as u64 + u64::from(bits)
    }

    fn divide(&mut self, divisor: Divisor) {
        let mut debt = 0;
        self.0.iter_mut().for_each(|limb| (*limb, debt) = divisor.step(*limb, debt));
        self.0.pop_if(|top| *top == 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_primes_at_the_ends_of_the_tiers_are_found_and_removed() {
        let primes = [3, 5, 1021, 1031, 8191, 8209, 65_521, 65_537, 524_287, 524_309, 4_194_301];
        let rest = &Int::Small(2).pow(&Int::Small(127)).unwrap() - 1;
        for exponent in [1, 2, 3, 40, 41, 64, 200] {
            let power = |prime: u64| Int::from(prime).pow(&exponent.into()).unwrap();
            let n = primes.iter().fold(&rest * &power(2), |n, &prime| &n * &power(prime));
            let (mut dividend, mut tried) = (Dividend::new(&n), 2);
            assert_eq!(dividend.remove_twos(), exponent);
            for prime in primes {
                assert_eq!(dividend.next_factor(tried, prime - 1), None);
                assert_eq!(dividend.next_factor(tried, u64::MAX), Some(prime));
                assert_eq!((dividend.remove(prime), dividend.remove(7)), (exponent, 0));
                tried = prime;
            }
            assert_eq!(dividend.value(), rest);
        }
    }
}
