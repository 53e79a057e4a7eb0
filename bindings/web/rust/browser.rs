//! What the module takes from JavaScript: two clocks, and the way back to the page.

use std::time::Duration;

use arith::context::Host;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::output;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    pub fn milliseconds_since_1970() -> f64;

    /// An event, as JSON.
    #[wasm_bindgen(js_namespace = page)]
    pub fn tell(event: &str);

    /// The next bytes of the file that the job makes.
    #[wasm_bindgen(js_namespace = page)]
    pub fn write(bytes: &[u8]);
}

pub fn now() -> Duration {
    Duration::from_micros((milliseconds() * 1000.0) as u64)
}

/// Threads would need headers that a plain host of static files does not send.
#[derive(Debug)]
pub struct Browser;

impl Host for Browser {
    /// No thread watches over a run, so terms that are held back go out when the work reads the clock.
    fn now(&self) -> Duration {
        let now = now();
        output::flush_if_due(now);
        now
    }

    fn cores(&self) -> usize {
        1
    }

    fn spawn(&self, _: Box<dyn FnOnce() + Send>) -> bool {
        false
    }
}
