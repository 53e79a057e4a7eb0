//! What a job tells the page.

use std::cell::Cell;
use std::sync::{Arc, Mutex};

use arith::error::{Error, Place};
use serde::Serialize;
use terms::sequence::Progress;
use workbench::catalog::Catalog;
use workbench::form::Field;
use workbench::jobs::list::Listing;
use workbench::jobs::{Notice, Observer, Output, PROBABLE_PRIMES};

use crate::{browser, output};

/// So many batches are flushed one by one, since a hard sequence has few terms.
const FIRST_BATCHES: u64 = 64;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    Notice {
        label: Option<&'static str>,
        text: String,
    },
    Reading {
        title: Option<String>,
        definition: Option<String>,
        fields: Vec<(&'static str, String)>,
    },
    Terms {
        terms: Vec<String>,
    },
    Table {
        cells: Vec<Vec<String>>,
    },
    /// The notices that follow are about the plot.
    Plotting,
    Plot {
        svg: String,
    },
    /// What to call the file that is being written.
    File {
        name: String,
    },
    Progress {
        wanted: Option<u64>,
    },
    /// A witness refutes the file.
    Mismatch,
    Form {
        fields: Vec<Field>,
    },
    Report {
        lines: Vec<String>,
    },
    Listings {
        listings: Vec<Listing>,
    },
    Excerpts {
        excerpts: Vec<Excerpt>,
        suggestions: Vec<String>,
    },
    Failure {
        message: String,
        help: Option<String>,
        place: Option<Underline>,
        is_mismatch: bool,
    },
    Done,
}

#[derive(Serialize)]
pub struct Excerpt {
    pub heading: String,
    /// Each is a paragraph, or the cells of a row under their headings.
    pub passages: Vec<Vec<(String, String)>>,
}

/// A text, cut where the fault starts and ends.
#[derive(Serialize)]
pub struct Underline {
    file: String,
    parts: [String; 3],
}

impl Event {
    pub fn send(&self) {
        serde_json::to_string(self).iter().for_each(|json| browser::tell(json));
    }

    pub fn notice(notice: Notice) -> Self {
        let label = match notice {
            Notice::Note(_) => Some("Note"),
            Notice::Warning(_) => Some("Warning"),
            Notice::Error(_) => Some("Error"),
            Notice::Audit(_) | Notice::Missed { .. } | Notice::NoEntry(_) => None,
        };
        Self::Notice { label, text: notice.text() }
    }

    pub fn failure(error: &Error) -> Self {
        Self::Failure {
            message: error.message().into(),
            help: error.help().map(str::to_owned),
            place: error.place().and_then(Underline::of),
            is_mismatch: error.is_mismatch(),
        }
    }
}

impl Underline {
    fn of(Place { file, text, span }: &Place) -> Option<Self> {
        let (start, end) = (span.start.min(text.len()), span.end.min(text.len()));
        let parts = [text.get(..start)?, text.get(start..end)?, text.get(end..)?];
        Some(Self { file: file.clone(), parts: parts.map(str::to_owned) })
    }
}

/// The observer of one job.
pub struct Page {
    progress: Option<Arc<Progress>>,
    batches: Cell<u64>,
    has_told_of_primes: Cell<bool>,
}

impl Page {
    pub fn new(catalog: &Catalog) -> Self {
        let progress = catalog.settings.progress.clone();
        Self { progress, batches: 0.into(), has_told_of_primes: false.into() }
    }
}

impl Observer for Page {
    fn notice(&self, notice: Notice) {
        Event::notice(notice).send();
    }

    fn watch(&self, output: Option<Arc<Mutex<dyn Output>>>) {
        output::watch(output);
    }

    fn has_met_probable_primes(&self) {
        if !self.has_told_of_primes.replace(true) {
            self.notice(Notice::Note(PROBABLE_PRIMES.into()));
        }
    }

    fn has_met_mismatch(&self) {
        Event::Mismatch.send();
    }

    fn output_has_grown(&self) {
        let earlier = self.batches.replace(self.batches.get() + 1);
        if earlier == 0 {
            let wanted = self.progress.as_ref().and_then(|progress| progress.run_state()?.wanted);
            Event::Progress { wanted }.send();
        }
        if earlier < FIRST_BATCHES {
            output::flush();
        }
    }
}
