//! `seqgen fetch`

use std::path::Path;
use std::time::Duration;

use arith::error::{Error, Result};
use clap::Args;
use terms::lookup::INDEX_FILES;
use terms::sequence::Id;
use workbench::catalog::{Catalog, File};
use workbench::oeis::{Client, Download, SERVER};
use workbench::run::Target;

use super::arguments::{a_number, cache_folder, variable};
use super::{Status, console};

/// What the robots.txt of the OEIS asks for.
const PAUSE: Duration = Duration::from_secs(10);
const PAUSE_ELSEWHERE: Duration = Duration::from_secs(1);

/// Download entries and b-files, or the index for `lookup`, into the cache
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen fetch A000108 A001006\n  seqgen fetch --index\n\nSEQGEN_OEIS_URL sets the server, and SEQGEN_CACHE the folder."
)]
pub struct Fetch {
    /// The sequences
    #[arg(value_name = "A-NUMBER", value_parser = a_number, required_unless_present = "index")]
    ids: Vec<Id>,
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
    pub fn run(mut self, catalog: &Catalog) -> Result<Status> {
        let cache = cache_folder().ok_or_else(|| {
            Error::new("there is no home folder to keep the cache in").with_help("set SEQGEN_CACHE")
        })?;
        let server = variable("SEQGEN_OEIS_URL")
            .map_or(SERVER.into(), |address| address.to_string_lossy().into_owned());
        let pause = match server.contains("oeis.org") {
            true => self.pause.unwrap_or(PAUSE).max(PAUSE),
            false => self.pause.unwrap_or(PAUSE_ELSEWHERE),
        };
        let roots = variable("SSL_CERT_FILE");
        let mut client = Client::new(&server, pause, self.timeout, roots.as_deref(), |text| {
            console::note(text)
        })?;
        std::fs::create_dir_all(&cache)
            .map_err(|cause| Error::io(format_args!("create {}", cache.display()), &cause))?;
        let mut status = Status::Done;
        self.ids.sort();
        self.ids.dedup();
        // An error ends the batch: a server that refuses or fails should not be asked again and again.
        for id in self.ids {
            let by_hand = format!(
                "nothing of {id} was cached. Local files do as well: save {} and {} in data/, or give --data an oeisdata checkout",
                id.entry_name(),
                id.bfile_name()
            );
            let downloads = client.sequence(id).map_err(|error| error.with_help(by_hand))?;
            if downloads.is_empty() {
                console::tell(format_args!("no match: the server has no entry {id}"));
                status = Status::Negative;
            }
            store(catalog, &cache, &downloads)?;
        }
        if self.index {
            let by_hand = "nothing was cached. Local files do as well: save stripped.gz and names.gz in data/";
            let downloads =
                INDEX_FILES.into_iter().map(|name| client.index(name)).collect::<Result<Vec<_>>>();
            store(catalog, &cache, &downloads.map_err(|error| error.with_help(by_hand))?)?;
        }
        Ok(status)
    }
}

/// All are written before any replaces an older copy.
fn store(catalog: &Catalog, cache: &Path, downloads: &[Download]) -> Result<()> {
    let draft = |it: &Download| Target::file(&cache.join(&it.name))?.with_all(&it.bytes);
    let drafts = downloads.iter().map(draft).collect::<Result<Vec<_>>>()?;
    drafts.into_iter().try_for_each(|draft| draft.commit(&crate::cli::watch::CONTEXT))?;
    for Download { name, summary, warning, .. } in downloads {
        console::note(format_args!("wrote {}: {summary}", File::Disk(cache.join(name))));
        warning.iter().for_each(|warning| console::warning(format_args!("{name}: {warning}")));
        let others = catalog.data.iter().filter(|folder| *folder != cache);
        if let Some(earlier) = others.map(|folder| folder.join(name)).find(|path| path.exists()) {
            console::note(format_args!("{} comes before it as a witness", File::Disk(earlier)));
        }
    }
    Ok(())
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds =
        text.trim_end_matches('s').parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| Error::new("it is a number of seconds, up to 3600"))
}
