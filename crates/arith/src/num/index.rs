//! From a count or a place to a `usize`, which may have only 32 bits.

pub trait ToIndex {
    /// The same number if it fits. Otherwise `usize::MAX`, which is past the end of every slice and
    /// larger than every allocation; a plain cast would wrap round to a wrong place.
    fn index(self) -> usize;
}

impl<T: num_traits::PrimInt + TryInto<usize>> ToIndex for T {
    #[inline(always)]
    fn index(self) -> usize {
        self.try_into().unwrap_or(usize::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_that_does_not_fit_is_past_every_end() {
        assert_eq!(
            [7u64.index(), (-1i64).index(), (1u128 << 64).index()],
            [7, usize::MAX, usize::MAX]
        );
    }
}
