//! The least of the last few values, in constant time a value.

/// Above every value.
pub const NONE: u64 = u64::MAX;

pub trait Window: Send {
    fn clear(&mut self);

    /// Adds a value in place of the oldest, and returns the least.
    fn push(&mut self, value: u64) -> u64;
}

/// A short window stays in registers.
impl<const WIDTH: usize> Window for [u64; WIDTH] {
    #[inline]
    fn clear(&mut self) {
        *self = [NONE; WIDTH];
    }

    #[inline]
    fn push(&mut self, value: u64) -> u64 {
        *self = std::array::from_fn(|i| if i == 0 { value } else { self[i - 1] });
        self.iter().copied().fold(NONE, u64::min)
    }
}

/// A window of any width, by the blocks of van Herk, and of Gil and Werman.
pub struct Blocks {
    /// Before `next`, the values of this block. From there, the least of the last block's rest.
    slots: Vec<u64>,
    next: usize,
    least_of_block: u64,
}

impl Blocks {
    pub fn new(width: usize) -> Self {
        Self { slots: vec![NONE; width], next: 0, least_of_block: NONE }
    }
}

impl Window for Blocks {
    fn clear(&mut self) {
        self.slots.fill(NONE);
        (self.next, self.least_of_block) = (0, NONE);
    }

    #[inline]
    fn push(&mut self, value: u64) -> u64 {
        self.slots[self.next] = value;
        self.least_of_block = self.least_of_block.min(value);
        self.next += 1;
        if self.next == self.slots.len() {
            let mut least = NONE;
            for slot in self.slots.iter_mut().rev() {
                least = least.min(*slot);
                *slot = least;
            }
            (self.next, self.least_of_block) = (0, NONE);
        }
        self.least_of_block.min(self.slots[self.next])
    }
}
