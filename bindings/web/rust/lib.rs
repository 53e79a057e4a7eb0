//! The jobs of the workbench, for the page's worker. Requests and events are JSON, and
//! `src/engine/protocol.ts` has their types.

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod browser;
mod events;
mod jobs;
mod output;
mod request;
mod search;
mod view;

use arith::context::Context;
use arith::error::Error;
use seqgen::for_bindings::BUILT_IN;
use wasm_bindgen::prelude::wasm_bindgen;
use workbench::catalog::{Catalog, File, NameLog};
use workbench::jobs::{Notice, Workbench};

use self::events::{Event, Page};

/// A module has 4 GB of addresses at most, and never gives memory back.
const MEMORY_BYTES: u64 = 1_000_000_000;

/// The built-in catalog, and the files that the user has added.
#[wasm_bindgen]
pub struct Bench(Catalog);

#[wasm_bindgen]
impl Bench {
    pub fn open() -> Self {
        std::panic::set_hook(Box::new(|panic| {
            wasm_bindgen::throw_str(&format!("seqgen has a fault: {panic}"))
        }));
        let mut catalog = Catalog::new(&BUILT_IN, Context::default());
        catalog.settings.budget.memory = MEMORY_BYTES;
        Self(catalog)
    }

    pub fn hold(&mut self, name: &str, bytes: &[u8]) {
        self.0.held.push(File::held(name, bytes));
    }

    pub fn forget_files(&mut self) {
        self.0.held.clear();
    }

    /// Does one job. Its last event is `done` or `failure`.
    pub fn run(&self, request: &str) {
        let mut catalog = self.0.in_context(Context::on(browser::Browser));
        catalog.name_log = NameLog::telling(|text| Event::notice(Notice::Note(text.into())).send());
        let page = Page::new(&catalog);
        let bench = Workbench { catalog: &catalog, observer: &page, deadline: None };
        let request = serde_json::from_str(request).map_err(|cause| Error::new(cause.to_string()));
        match request.and_then(|request| jobs::run(bench, request)) {
            Ok(()) => Event::Done.send(),
            Err(error) => Event::failure(&error).send(),
        }
    }
}
