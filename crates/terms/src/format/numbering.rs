//! The rule for the indices of a b-file, which the reader and `lint` share.
//!
//! Each index is one more than the last, or each is one less. The first two show which, but two
//! alone that count down may as well be swapped lines, so counting down takes at least three.

pub(super) const MAY_BE_SWAPPED: &str = "the only two indices count down, so they may be swapped";

#[derive(Clone, Copy)]
pub(super) struct Numbering {
    first: i64,
    last: i64,
    /// 1 or -1, once two indices have shown it.
    step: Option<i8>,
}

impl Numbering {
    pub fn starting_at(first: i64) -> Self {
        Self { first, last: first, step: None }
    }

    /// Goes on to `index`, and returns the index that was due there.
    #[inline]
    pub fn advance(&mut self, index: i64) -> i128 {
        let last = std::mem::replace(&mut self.last, index);
        let shown = || if last.checked_sub(1) == Some(index) { -1 } else { 1 };
        i128::from(last) + i128::from(*self.step.get_or_insert_with(shown))
    }

    /// After a wrong index, a file that seemed to count down has to show that again.
    pub fn recover(&mut self) {
        self.step = self.step.filter(|&step| step > 0);
    }

    pub fn step(&self) -> i128 {
        self.step.unwrap_or(1).into()
    }

    pub fn counts_down(&self) -> bool {
        self.step() < 0
    }

    pub fn lowest(&self) -> i64 {
        self.first.min(self.last)
    }

    /// Whether a file that ends here, after so many terms, leaves its order in doubt.
    pub fn may_be_swapped(&self, terms: u64) -> bool {
        terms == 2 && self.counts_down()
    }
}

pub(super) fn wrong_index(due: i128, found: i64) -> String {
    format!("expected index {due}, found {found}")
}
