//! The file that a job makes. The page stops a job by ending its worker, so lines are handed over
//! as soon as that is cheap.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use workbench::jobs::Output;

use crate::browser;

/// The page keeps the file in memory.
const MOST_BYTES: usize = 500_000_000;

/// Each flush is a message, and the page has to keep up with them.
const FLUSHES_APART: Duration = Duration::from_millis(2);

thread_local! {
    static WATCHED: RefCell<Option<Arc<Mutex<dyn Output>>>> = const { RefCell::new(None) };
    static LAST_FLUSH: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

pub fn watch(output: Option<Arc<Mutex<dyn Output>>>) {
    WATCHED.set(output);
}

/// It does nothing while the job itself has the output.
pub fn flush() {
    if let Some(output) = WATCHED.with_borrow(Clone::clone)
        && let Ok(mut output) = output.try_lock()
    {
        output.flush(None);
        LAST_FLUSH.set(browser::now());
    }
}

pub fn flush_if_due(now: Duration) {
    if now >= LAST_FLUSH.get() + FLUSHES_APART {
        flush();
    }
}

#[derive(Default)]
pub struct Download {
    bytes: usize,
}

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes = self.bytes.saturating_add(bytes.len());
        if self.bytes > MOST_BYTES {
            let limit = MOST_BYTES / 1_000_000;
            return Err(io::Error::other(format!("the page keeps a file of at most {limit} MB")));
        }
        browser::write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
