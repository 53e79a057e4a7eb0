//! `seqgen fetch`

use std::time::Duration;

use arith::error::{Error, Result};
use clap::Args;
use terms::sequence::Id;
use workbench::catalog::places::{cache_folder, variable};
use workbench::jobs::Workbench;
use workbench::jobs::fetch::Request;

use super::Status;
use super::values::{a_number, count};

/// Download entries and b-files, or the index for `lookup`, into the cache
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen fetch A000108 A001006\n  seqgen fetch A014137 --cited\n  seqgen fetch --index\n\nSEQGEN_OEIS_URL sets the server, and SEQGEN_CACHE the folder."
)]
pub struct Fetch {
    /// The sequences
    #[arg(value_name = "A-NUMBER", value_parser = a_number, required_unless_present = "index")]
    ids: Vec<Id>,
    /// Also the entries that their names and formula lines cite, and those that those names cite
    #[arg(long, requires = "ids")]
    cited: bool,
    /// Ask for at most this many cited entries
    #[arg(long, value_name = "N", value_parser = count, default_value = "20", requires = "cited")]
    max_cited: u64,
    /// The terms and names of all sequences: tens of MB
    #[arg(long)]
    index: bool,
    /// Give up on a server that is silent for so long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "20")]
    timeout: Duration,
    /// Wait so long between requests [default and least for the OEIS: 10; elsewhere 1]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pause: Option<Duration>,
}

impl Fetch {
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let Self { ids, cited, max_cited, index, timeout, pause } = self;
        let cited = cited.then_some(max_cited);
        let cache = cache_folder().ok_or_else(|| {
            Error::new("there is no home folder to keep the cache in").with_help("set SEQGEN_CACHE")
        })?;
        let server = variable("SEQGEN_OEIS_URL").map(|address| address.to_string_lossy().into());
        let roots = variable("SSL_CERT_FILE");
        let report =
            bench.fetch(Request { ids, index, cited, cache, server, roots, timeout, pause })?;
        Ok(if report.missing.is_empty() { Status::Done } else { Status::Negative })
    }
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds =
        text.trim_end_matches('s').parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| Error::new("it is a number of seconds, up to 3600"))
}
