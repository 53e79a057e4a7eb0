//! The limits that long work checks before it allocates.

use std::f64::consts::LOG10_2;

use crate::context::Context;
use crate::failure::{Failure, Result};

/// The most digits of a term or an intermediate value.
const MAX_DIGITS: u64 = 10_000_000;

/// What a run may spend.
#[derive(Clone, Debug)]
pub struct Budget {
    /// In bytes.
    pub memory: u64,
    /// The candidates that an endless search tries, or the steps that an iteration takes.
    pub search: u64,
    pub context: Context,
}

impl Default for Budget {
    fn default() -> Self {
        Self { memory: 2_000_000_000, search: 100_000_000, context: Context::default() }
    }
}

impl Budget {
    /// Refuses to keep `count` items of `size` bytes if they would not fit.
    #[inline]
    pub fn hold(&self, what: &str, count: u64, size: usize) -> Result<()> {
        // On 32 bits, the address space is a limit too.
        let room = self.memory.min(isize::MAX as u64);
        let fits = u128::from(count) * size as u128 <= u128::from(room);
        if fits { Ok(()) } else { Err(self.exceeded(what)) }
    }

    /// Counts a step, and fails if the work is to stop.
    #[inline]
    pub fn check(&self) -> Result<()> {
        self.context.check()
    }

    /// `progress` says how far the search got.
    #[cold]
    pub fn search_exceeded(&self, progress: &str) -> Failure {
        Failure::search_limit(format!("the search gave up after {} tries: {progress}", self.search))
            .with_help("--max-search raises the limit")
    }

    #[cold]
    pub fn exceeded(&self, what: &str) -> Failure {
        let limit = match self.memory {
            ..10_000_000 => format!("{} bytes", self.memory),
            _ => format!("{} MB", self.memory / 1_000_000),
        };
        Failure::limit(format!("{what} would take more memory than the limit of {limit}"))
            .with_help("--max-memory raises the limit")
    }
}

pub fn check_digits(digits: u64) -> Result<()> {
    if digits <= MAX_DIGITS {
        return Ok(());
    }
    Err(Failure::limit("it needs a number of over 10 million digits, which is the limit"))
}

/// Refuses a number of at least this many bits if it has too many digits.
#[inline]
pub fn check_bits(bits: f64) -> Result<()> {
    if bits < 3.0 * MAX_DIGITS as f64 {
        return Ok(());
    }
    // The rounding of the logarithms must not let 10^(10^7) through.
    check_digits((bits * LOG10_2 + 1.000_001) as u64)
}
