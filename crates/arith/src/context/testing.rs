//! A host for unit tests. It is always compiled, since the crates above cannot see test items.

use std::time::Duration;

use super::Host;

/// So many cores, and no clock.
#[derive(Debug)]
pub struct Cores(pub usize);

impl Host for Cores {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn cores(&self) -> usize {
        self.0
    }

    fn spawn(&self, work: Box<dyn FnOnce() + Send>) -> bool {
        std::thread::Builder::new().spawn(work).is_ok()
    }
}
