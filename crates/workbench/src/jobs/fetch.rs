//! Downloads entries and b-files, or the index for `lookup`, into the cache.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::time::Duration;

use arith::error::{Error, Result};
use serde::Serialize;
use terms::format::entry::Tag;
use terms::lookup::INDEX_FILES;
use terms::sequence::Id;

use super::{Notice, Workbench, json};
use crate::catalog::File;
use crate::oeis::{Client, Download, SERVER};
use crate::run::Target;

/// What the robots.txt of the OEIS asks for.
const LEAST_PAUSE_AT_OEIS: Duration = Duration::from_secs(10);
const USUAL_PAUSE_ELSEWHERE: Duration = Duration::from_secs(1);

pub struct Request {
    pub ids: Vec<Id>,
    /// Whether to get the terms and names of all sequences too.
    pub index: bool,
    /// If the entries that they cite are wanted too, the most of those to ask for.
    pub cited: Option<u64>,
    pub cache: PathBuf,
    /// The address of a server to ask in place of the OEIS.
    pub server: Option<String>,
    /// A PEM file of the authorities to trust, in place of the usual ones.
    pub roots: Option<PathBuf>,
    /// How long a server may be silent.
    pub timeout: Duration,
    /// Between requests.
    pub pause: Option<Duration>,
}

#[derive(Default, Serialize)]
pub struct Report {
    pub written: Vec<PathBuf>,
    /// The numbers of which the server has no entry.
    #[serde(serialize_with = "json::texts")]
    pub missing: Vec<Id>,
}

impl Workbench<'_> {
    /// The first error ends the job, since a server that fails should not be asked again and again.
    pub fn fetch(&self, request: Request) -> Result<Report> {
        let Request { mut ids, index, cited, cache, server, roots, timeout, pause } = request;
        let server = server.as_deref().unwrap_or(SERVER);
        let pause = match server.contains("oeis.org") {
            true => pause.unwrap_or_default().max(LEAST_PAUSE_AT_OEIS),
            false => pause.unwrap_or(USUAL_PAUSE_ELSEWHERE),
        };
        let on_retry = |text: &str| self.note(text);
        let mut client = Client::new(server, pause, timeout, roots.as_deref(), &on_retry)?;
        std::fs::create_dir_all(&cache)
            .map_err(|cause| Error::io(format_args!("create {}", cache.display()), &cause))?;
        let mut report = Report::default();
        ids.sort();
        ids.dedup();
        for &id in &ids {
            let written = self.fetch_entry(id, &mut client, &cache)?;
            if written.is_empty() {
                self.observer.notice(Notice::NoEntry(id));
                report.missing.push(id);
            }
            report.written.extend(written);
        }
        if let Some(most) = cited {
            report.written.extend(self.fetch_cited(&ids, most, &mut client, &cache)?);
        }
        if index {
            let by_hand = "nothing was cached. Local files do as well: save stripped.gz and names.gz in data/";
            let downloads =
                INDEX_FILES.into_iter().map(|name| client.index(name)).collect::<Result<Vec<_>>>();
            let downloads = downloads.map_err(|error| error.with_help(by_hand))?;
            report.written.extend(self.store(&cache, &downloads)?);
        }
        Ok(report)
    }

    /// Returns the files that were written: none if the server has no such entry.
    fn fetch_entry(&self, id: Id, client: &mut Client<'_>, cache: &Path) -> Result<Vec<PathBuf>> {
        let by_hand = format!(
            "nothing of {id} was cached. Local files do as well: save {} and {} in data/, or give --data an oeisdata checkout",
            id.entry_name(),
            id.bfile_name()
        );
        self.store(cache, &client.sequence(id).map_err(|error| error.with_help(by_hand))?)
    }

    /// What the names need comes first, and then what the formula lines do. An entry that is at hand
    /// is not asked for again, so a second run goes on where the limit has stopped the first.
    fn fetch_cited(
        &self,
        ids: &[Id],
        most: u64,
        client: &mut Client<'_>,
        cache: &Path,
    ) -> Result<Vec<PathBuf>> {
        // The cache may be new.
        let mut catalog = self.catalog.clone();
        catalog.data.push(cache.into());
        let entry = |id| catalog.whole_entry(id).ok().flatten();
        let entries = Vec::from_iter(ids.iter().copied().filter_map(entry));
        let cited = [Tag::Name, Tag::Formula]
            .map(|tag| entries.iter().flat_map(move |it| it.cited_in(tag)));
        let mut pending = VecDeque::from_iter(cited.into_iter().flatten());
        let mut seen = BTreeSet::from_iter(ids.iter().copied());
        let (mut written, mut asked, mut left) = (Vec::new(), 0, Vec::new());
        while let Some(id) = pending.pop_front() {
            self.context().check()?;
            if !seen.insert(id) || catalog.defines(id) {
                continue;
            }
            match entry(id) {
                Some(_) => {}
                None if asked == most => left.push(id.to_string()),
                None => {
                    let files = self.fetch_entry(id, client, cache)?;
                    if files.is_empty() {
                        self.warn(format!("{id} is cited, but the server has no such entry"));
                    }
                    written.extend(files);
                    asked += 1;
                }
            }
            let by_name = Vec::from_iter(entry(id).iter().flat_map(|it| it.cited_in(Tag::Name)));
            by_name.into_iter().rev().for_each(|id| pending.push_front(id));
        }
        if !left.is_empty() {
            self.warn(format!(
                "--max-cited {most} leaves out {}; the same command gets more of them",
                left.join(", ")
            ));
        } else if asked == 0 {
            self.note("all that is cited is at hand");
        }
        Ok(written)
    }

    /// All are written before any replaces an older copy.
    fn store(&self, cache: &Path, downloads: &[Download]) -> Result<Vec<PathBuf>> {
        let draft = |it: &Download| Target::file(&cache.join(&it.name))?.with_all(&it.bytes);
        let drafts = downloads.iter().map(draft).collect::<Result<Vec<_>>>()?;
        drafts.into_iter().try_for_each(|draft| draft.commit(self.context()))?;
        for Download { name, summary, warning, .. } in downloads {
            self.note(format!("wrote {}: {summary}", File::Disk(cache.join(name))));
            warning.iter().for_each(|warning| self.warn(format!("{name}: {warning}")));
            let others = self.catalog.data.iter().filter(|folder| *folder != cache);
            if let Some(path) = others.map(|folder| folder.join(name)).find(|path| path.exists()) {
                self.note(format!("{} comes before it as a witness", File::Disk(path)));
            }
        }
        Ok(downloads.iter().map(|download| cache.join(&download.name)).collect())
    }
}
