//! What the command line does with the news of a job that is still running.

use std::sync::{Arc, Mutex};

use workbench::jobs::{Notice, Observer, Output};

use super::console::{error, note, tell, warning};
use super::watch;

/// Writes each notice at once, and hands the output of long runs to the watcher.
pub struct Console;

impl Observer for Console {
    fn notice(&self, notice: Notice) {
        match notice {
            Notice::Note(text) => note(text),
            Notice::Warning(text) => warning(text),
            Notice::Error(cause) => error(&cause),
            Notice::Audit(_) | Notice::Missed { .. } | Notice::NoEntry(_) => {
                notice.text().lines().for_each(tell)
            }
        }
    }

    fn watch(&self, output: Option<Arc<Mutex<dyn Output>>>) {
        watch::look_after(output);
    }
}
