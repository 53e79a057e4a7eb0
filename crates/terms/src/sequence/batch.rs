//! The terms that a generator hands over at one time.

use arith::failure::Result;
use arith::num::{Int, Limits, Term, Unlimited, check_bits, check_digits};

use super::SearchProgress;

/// A batch of long terms is cut at this size, so that it is still in the L1 cache when printed.
const FULL_BYTES: usize = 16 << 10;

#[derive(Default)]
pub struct Batch {
    /// Those past `len` are left over from earlier batches; their memory is used again.
    slots: Vec<Term>,
    len: usize,
    want: usize,
    long_bytes: usize,
    /// How many terms the reader may still ask for, from this batch's first on.
    pub horizon: u64,
    /// Whether a term so far rests on a number that only passed a probable-prime test.
    pub rests_on_probable_primes: bool,
    /// The number of further terms that are to be handed over one by one.
    pub singly: u64,
    /// If the user waits for these terms.
    pub search_progress: Option<SearchProgress>,
}

impl Batch {
    /// Empties it, and asks for at most `want` terms.
    pub fn reset(&mut self, want: usize) {
        if self.long_bytes > 4 * FULL_BYTES {
            // Or each slot in turn could come to keep the memory of a huge term.
            self.slots.clear();
        }
        self.slots.resize(want.max(self.slots.len()), Term::ZERO);
        (self.len, self.want, self.long_bytes) = (0, want, 0);
    }

    #[inline]
    pub fn has_room(&self) -> bool {
        self.len < self.want
    }

    /// How many more terms it takes.
    #[inline]
    pub fn room(&self) -> usize {
        self.want - self.len
    }

    #[inline]
    pub fn terms(&self) -> &[Term] {
        &self.slots[..self.len]
    }

    #[inline]
    pub fn push_small(&mut self, small: i64) {
        self.slots[self.len] = Term::from(small);
        self.len += 1;
    }

    /// There is room for them all.
    pub fn extend_small(&mut self, words: &[i64]) {
        let slots = &mut self.slots[self.len..][..words.len()];
        slots.iter_mut().zip(words).for_each(|(slot, &small)| *slot = Term::from(small));
        self.len += words.len();
    }

    #[inline]
    pub fn push(&mut self, term: &Term) -> Result<()> {
        let Some(small) = term.to_i64() else { return self.push_long(term) };
        self.push_small(small);
        Ok(())
    }

    fn push_long(&mut self, term: &Term) -> Result<()> {
        // A term that is near the limit on digits fills a batch.
        if term.bytes() >= FULL_BYTES {
            check_digits(term.digits())?;
        }
        self.slots[self.len].copy_from(term);
        self.len += 1;
        self.long_bytes += term.bytes();
        if self.long_bytes >= FULL_BYTES {
            self.want = self.len;
        }
        Ok(())
    }

    #[inline]
    pub fn push_int(&mut self, value: &Int) -> Result<()> {
        self.push_int_within(value, Unlimited)
    }

    #[inline]
    pub fn push_int_within<L: Limits>(&mut self, value: &Int, limits: L) -> Result<()> {
        if let Int::Small(small) = value {
            self.push_small(*small);
            return Ok(());
        }
        check_bits(value.bits() as f64)?;
        self.push(&Term::from_int_within(value, limits).map_err(L::failure)?)
    }
}
