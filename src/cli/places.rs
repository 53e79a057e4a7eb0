//! The arguments of every command: where to look for files, and what to spend.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use arith::error::Result;
use arith::num::Budget;
use clap::Args;
use terms::sequence::{Paths, Settings};
use workbench::catalog::places::variable;
use workbench::catalog::{Catalog, NameLog};
use workbench::values::MOST_THREADS;

use super::values::{count, duration, size};
use super::{console, watch};

#[derive(Args)]
#[command(next_help_heading = "Places and limits")]
pub struct Places {
    /// Look here for definitions, before ./sequences [env: SEQGEN_SEQUENCES]
    #[arg(long, global = true, value_name = "DIR")]
    sequences: Option<PathBuf>,
    /// Look here for entries and b-files, before ./data [env: SEQGEN_DATA]
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Stop after this long, as in 90s, 45m or 2h30m, and keep the terms so far
    #[arg(long, global = true, value_name = "TIME", value_parser = duration)]
    pub time_limit: Option<Duration>,
    /// Refuse work that would keep more than this in memory [default: 2GB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    max_memory: Option<u64>,
    /// Give up a search that has tried this many candidates for one term [default: 10^8; none with --time-limit]
    #[arg(long, global = true, value_name = "N", value_parser = count)]
    max_search: Option<u64>,
    /// Compute on this many threads; the output is the same [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MOST_THREADS)))]
    threads: Option<u16>,
    /// Use only the slow methods that follow the rules literally
    #[arg(long, global = true)]
    no_fast_paths: bool,
}

impl Places {
    /// Where a new definition goes.
    pub fn own_sequences(&self) -> PathBuf {
        self.sequences
            .clone()
            .or_else(|| variable("SEQGEN_SEQUENCES"))
            .unwrap_or("sequences".into())
    }

    pub fn catalog(self) -> Result<Catalog> {
        let usual = Budget::default();
        let settings = Settings {
            threads: self.threads.and_then(|threads| NonZero::new(threads.into())),
            paths: if self.no_fast_paths { Paths::Plain } else { Paths::Fast },
            budget: Budget {
                memory: self.max_memory.unwrap_or(usual.memory),
                search: self
                    .max_search
                    .unwrap_or(self.time_limit.map_or(usual.search, |_| u64::MAX)),
                context: watch::CONTEXT.clone(),
            },
            progress: Some(watch::PROGRESS.clone()),
            is_kept: false,
        };
        let mut catalog = Catalog::new(&crate::built_in::BUILT_IN, watch::CONTEXT.clone());
        catalog.settings = settings;
        catalog.name_log = NameLog::telling(|text| console::note(text));
        catalog.with_folders(self.sequences, self.data)
    }
}
