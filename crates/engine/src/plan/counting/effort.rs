//! How much work a table of counts may take, before enumeration would have been the better way.

use std::f64::consts::{E, PI};

use arith::failure::{Failure, Result};
use arith::num::Budget;

use super::keys::Key;
use super::spelling::{Labels, Spelling};

/// One step of a residual takes about as long as so many members take to enumerate.
const MEMBERS_FOR_A_STEP: f64 = 100.0;

/// The steps that a table gets however small the class is, if it serves one term, and if many.
const SPARE_STEPS: [f64; 2] = [500.0, 50_000.0];

pub struct Effort {
    pub budget: Budget,
    steps: f64,
}

impl Effort {
    pub fn endless(budget: &Budget) -> Self {
        Self { budget: budget.clone(), steps: f64::INFINITY }
    }

    /// For members of this size, with at most `longest` letters.
    pub fn for_size(key: &Key, size: u64, longest: Option<i32>, budget: &Budget) -> Self {
        let terms = match key.spelling {
            _ if !key.is_shared() => 1.0,
            // Its states only begin to merge after some rows.
            Spelling::Rows { .. } | Spelling::Columns { .. } => f64::INFINITY,
            _ => size as f64,
        };
        let steps = terms * members(&key.spelling, size, longest) / MEMBERS_FOR_A_STEP;
        Self { budget: budget.clone(), steps: steps + SPARE_STEPS[usize::from(key.is_shared())] }
    }

    #[inline]
    pub fn spend(&mut self) -> Result<()> {
        self.steps -= 1.0;
        if self.steps < 0.0 {
            return Err(Failure::unable("too few prefixes have the same future"));
        }
        self.budget.check()
    }

    /// Refuses so many states, if they take more bytes than the limit.
    #[inline]
    pub fn hold(&self, states: f64, bytes: f64) -> Result<()> {
        self.budget.hold("", bytes as u64, 1).map_err(|_| {
            let count = if states < 1e9 { format!("{states:.0}") } else { format!("{states:.1e}") };
            self.budget.exceeded(&format!("an automaton of {count} or more states"))
        })
    }
}

/// Roughly how many members of this size there are, with at most `longest` letters. It only ever
/// chooses between two methods.
pub fn members(spelling: &Spelling, size: u64, longest: Option<i32>) -> f64 {
    let (size, factorial) = (size as f64, |n: f64| (2.0 * PI * n).sqrt() * (n / E).powf(n));
    let orders = |parts: i32| factorial(f64::from(parts.max(1)));
    let compositions = |parts: i32| size.powi(parts - 1) / orders(parts - 1);
    match spelling {
        Spelling::Parts(Labels::None) => {
            let all = (PI * (2.0 * size / 3.0).sqrt()).exp() / (7.0 * size);
            longest.map_or(all, |parts| all.min(compositions(parts) / orders(parts)))
        }
        Spelling::Compositions => longest.map_or(size.exp2(), compositions),
        Spelling::Parts(_) | Spelling::Moves => factorial(size),
        _ => {
            let letters = spelling.letters().map_or(1, |letters| letters.len());
            (letters as f64).powf(size * spelling.width() as f64)
        }
    }
}
