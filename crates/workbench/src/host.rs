//! The clock and the threads of the operating system.

use std::num::NonZero;
use std::thread;
use std::time::{Duration, Instant};

use arith::context::{Context, Host};

const STACK_BYTES: usize = 4 << 20;

#[derive(Debug)]
struct System {
    started: Instant,
}

/// A new context for work in an ordinary process.
pub fn system_context() -> Context {
    Context::on(System { started: Instant::now() })
}

impl Host for System {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn cores(&self) -> usize {
        thread::available_parallelism().map_or(1, NonZero::get)
    }

    fn spawn(&self, work: Box<dyn FnOnce() + Send>) -> bool {
        thread::Builder::new().stack_size(STACK_BYTES).spawn(work).is_ok()
    }
}
