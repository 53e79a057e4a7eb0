//! Two parts of one work, side by side.

use std::sync::{Arc, Mutex, PoisonError};

use super::Context;
use crate::failure::{Failure, Result};

impl Context {
    /// Does both, the second on a thread of its own if one starts in time. They may borrow.
    #[allow(unsafe_code)]
    pub fn join<A, B: Send>(
        &self,
        first: impl FnOnce() -> Result<A>,
        second: impl FnOnce() -> Result<B> + Send,
    ) -> Result<(A, B)> {
        let mut outcome = Err(Failure::Cancelled);
        let work: Work<'_> = Box::new(|| outcome = second());
        // SAFETY: only the lifetime changes. `ours` is dropped before the borrows end, even in a
        // panic, and then the work has been done and dropped.
        let work: Work<'static> = unsafe { std::mem::transmute(work) };
        let ours = Pending(Arc::new(Mutex::new(Some(work))));
        let theirs = Pending(ours.0.clone());
        self.spawn(move || drop(theirs));
        let first = first();
        drop(ours);
        Ok((first?, outcome?))
    }
}

type Work<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Work that is done by whoever first drops a share of it. The other waits for that.
struct Pending(Arc<Mutex<Option<Work<'static>>>>);

impl Drop for Pending {
    fn drop(&mut self) {
        let mut locked = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(work) = locked.take() {
            work();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::context::testing::Cores;

    #[test]
    fn joined_work_borrows_with_or_without_threads() {
        for context in [Context::default(), Context::on(Cores(4))] {
            let [mut a, mut b] = [1, 2];
            let swap = |place: &mut i32, value| Ok(std::mem::replace(place, value));
            let old = context.join(|| swap(&mut a, 3), || swap(&mut b, 4)).unwrap();
            assert_eq!((old, a, b), ((1, 2), 3, 4));
        }
    }
}
