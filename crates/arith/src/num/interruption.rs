//! Asks long work to stop: all of it in the process, or that of one thread.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use crate::error::{Error, Result};

static CAUSE: OnceLock<Interruption> = OnceLock::new();
static WAS_HEEDED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IS_ABANDONED: OnceCell<Arc<AtomicBool>> = const { OnceCell::new() };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interruption {
    TimeLimit,
    CtrlC,
    Terminate,
}

impl Interruption {
    /// Only the first counts.
    pub fn raise(self) {
        CAUSE.get_or_init(|| self);
    }

    #[inline]
    pub fn raised() -> Option<Self> {
        CAUSE.get().copied()
    }

    /// The one that was raised, if it has cut any work short.
    pub fn heeded() -> Option<Self> {
        Self::raised().filter(|_| WAS_HEEDED.load(Relaxed))
    }

    /// Fails if the work of this thread is to stop.
    #[inline]
    pub fn check() -> Result<()> {
        if IS_ABANDONED.with(|flag| flag.get().is_some_and(|flag| flag.load(Relaxed))) {
            return Err(Error::out_of_time());
        }
        if Self::raised().is_some() {
            WAS_HEEDED.store(true, Relaxed);
            return Err(Error::out_of_time());
        }
        Ok(())
    }

    /// Makes the work of this thread stop once the flag is set.
    pub fn abandon_thread_on(flag: Arc<AtomicBool>) {
        IS_ABANDONED.with(|own| drop(own.set(flag)));
    }
}
