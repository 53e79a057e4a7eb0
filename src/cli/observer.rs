//! What the command line does with the news of a job that is still running.

use std::sync::{Arc, Mutex};

use workbench::jobs::{Notice, Observer, Output};

use super::console::{error, note, tell, warning};
use super::{findings, watch};

/// Writes each notice at once, and hands the output of long runs to the watcher.
pub struct Console;

impl Observer for Console {
    fn notice(&self, notice: Notice) {
        match notice {
            Notice::Note(text) => note(text),
            Notice::Warning(text) => warning(text),
            Notice::Error(cause) => error(&cause),
            Notice::Audit(audit) => findings::lines(&audit).iter().for_each(tell),
            Notice::Missed { witness, index, term } => tell(format_args!(
                "{} has a({index}) = {}, which the search did not find",
                findings::witness(witness.role, &witness.place),
                findings::abridged(&term)
            )),
            Notice::NoEntry(id) => tell(format_args!("no match: the server has no entry {id}")),
        }
    }

    fn watch(&self, output: Option<Arc<Mutex<dyn Output>>>) {
        watch::look_after(output);
    }
}
