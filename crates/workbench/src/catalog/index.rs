//! Looks terms up in all that is at hand: the definitions, the entries, and the server's index.

use std::io::Read;
use std::time::Duration;

use arith::error::{Error, Result};
use arith::num::{Term, ToIndex};
use flate2::read::MultiGzDecoder;
use serde::Serialize;
use terms::format::SOFT_MAX_DIGITS;
use terms::lookup::{self, INDEX_FILES, MOST_TERMS, Match, Way};
use terms::sequence::{Id, Reader, Sequence};
use terms::text::one_line;

use super::{Catalog, File, NameLog, Subject};

/// Entries and built-in definitions are known to be quick, and get their time on a busy machine too.
const TIME_FOR_THE_QUICK: Duration = Duration::from_secs(1);

/// For one of the user's definitions. Each that runs out of it halves the time of the later ones,
/// so that a folder of hard searches holds nobody up.
const MOST_TIME: Duration = Duration::from_millis(120);
const LEAST_TIME: Duration = Duration::from_millis(20);

/// It stands before the name of a dead entry.
const DEAD: &str = "(dead) ";

#[derive(Serialize)]
pub struct Search {
    /// The best first.
    pub matches: Vec<Known>,
    pub has_more: bool,
    /// The file of the server's index, if that was searched.
    pub index: Option<String>,
    /// The definitions that ran out of time, and so were searched on fewer terms.
    pub too_slow: Vec<String>,
}

/// A sequence that matches.
#[derive(Serialize)]
pub struct Known {
    pub sequence: String,
    pub name: String,
    /// In words, how the terms come from it.
    pub relation: String,
    /// Whether it has the same terms, signs aside.
    pub may_be_duplicate: bool,
    pub compared: u64,
    #[serde(skip)]
    pub way: Way,
}

impl Known {
    /// As far as its name shows.
    pub fn is_live(&self) -> bool {
        let marks = [DEAD, "Duplicate of", "Erroneous version"];
        !marks.iter().any(|mark| self.name.starts_with(mark))
    }

    fn new(Match { label, way, how, count }: Match, all_names: &[u8], own: &OwnIndex) -> Self {
        let name = [all_names, own.names.as_bytes()]
            .into_iter()
            .find_map(|names| lookup::name_in(names, &label));
        Self {
            sequence: label,
            name: one_line(&name.unwrap_or_default()),
            relation: how,
            may_be_duplicate: matches!(way, Way::Same | Way::Unsigned),
            compared: count as u64,
            way,
        }
    }
}

/// The sequences of the catalog, in the forms of the server's two files.
#[derive(Default)]
struct OwnIndex {
    terms: String,
    names: String,
    too_slow: Vec<String>,
}

impl Catalog {
    /// The subject's own definition is no match for it.
    pub fn look_up(&self, subject: &Subject, terms: &[Term], limit: usize) -> Result<Search> {
        let own = self.own_index(subject)?;
        let (index, all_terms) = self.index_file(INDEX_FILES[0])?.unzip();
        let indexes = [own.terms.as_bytes(), all_terms.as_deref().unwrap_or_default()];
        let (matches, has_more) = lookup::search(terms, &indexes, limit, &self.settings)?;
        let names = self.all_names(!matches.is_empty())?;
        let matches = matches.into_iter().map(|it| Known::new(it, &names, &own)).collect();
        let index = index.map(|file| file.to_string());
        Ok(Search { matches, has_more, index, too_slow: own.too_slow })
    }

    /// For each list, the entry that has most of its terms, unless that is dead or the subject's.
    pub fn identify(&self, subject: &Subject, lists: &[&[Term]]) -> Result<Vec<Option<Known>>> {
        let (own, all) = (self.own_index(subject)?, self.index_file(INDEX_FILES[0])?);
        let indexes = [own.terms.as_bytes(), all.as_ref().map_or(&[], |(_, terms)| terms)];
        let is_wanted = |label: &str| {
            Id::parse(label).is_some_and(|id| subject.head.id != Some(id))
                && !own.names.contains(&format!("{label} {DEAD}"))
        };
        let found = lookup::identify(lists, &indexes, &is_wanted, &self.settings)?;
        let names = self.all_names(found.iter().any(Option::is_some))?;
        let live = |it: Option<Match>| Some(Known::new(it?, &names, &own)).filter(Known::is_live);
        Ok(found.into_iter().map(live).collect())
    }

    /// The server's file of names. It is long, so it is read only if there is a match to name.
    fn all_names(&self, has_match: bool) -> Result<Vec<u8>> {
        let file = if has_match { self.index_file(INDEX_FILES[1])? } else { None };
        Ok(file.map(|(_, names)| names).unwrap_or_default())
    }

    /// A file that cannot be read is `list`'s to report.
    fn own_index(&self, subject: &Subject) -> Result<OwnIndex> {
        let entries = self.data_folders().flat_map(|folder| folder.files().unwrap_or_default());
        let entries = entries.filter(|file| Id::parse(&file.stem()).is_some());
        let known = self.definitions()?.into_iter().chain(entries);
        let (mut own, mut share) = (OwnIndex::default(), MOST_TIME);
        for file in known.filter(|file| !file.is_same(&subject.file) || subject.head.id.is_some()) {
            let is_own = file.is_definition() && !matches!(file, File::BuiltIn(_));
            let time = if is_own { share } else { TIME_FOR_THE_QUICK };
            // Loading counts too, since it may search for an offset.
            let (settings, name_log) = (self.settings.within(time), NameLog::default());
            let hurried = Self { settings, name_log, ..self.clone() };
            let (label, is_too_slow) = match hurried.load_unchecked(file.clone()) {
                Ok(known) => hurried.add_to_index(&known, &mut own),
                Err(error) => (file.stem(), error.is_out_of_time()),
            };
            if is_too_slow {
                own.too_slow.push(label);
                share = LEAST_TIME.max(share / 2);
            }
        }
        Ok(own)
    }

    /// Returns its label, and whether the time ran out.
    fn add_to_index(&self, known: &Subject, own: &mut OwnIndex) -> (String, bool) {
        let label = known.head.id.map_or_else(|| known.label(), |id| id.to_string());
        // Published terms are quicker to read than to compute.
        let id = known.head.id.filter(|_| known.is_defined());
        let entry = known.entry.clone().or_else(|| self.first_entry(id?));
        let (terms, is_too_slow) = match &entry {
            Some(entry) => (entry.terms.terms().to_vec(), false),
            None => self.first_terms(&*known.sequence),
        };
        own.terms += &lookup::index_line(&label, &terms);
        let is_dead = entry.is_some_and(|entry| entry.inactive().is_some());
        let mark = if is_dead { DEAD } else { "" };
        let name = known.head.name.as_deref().map(one_line);
        own.names.extend(name.map(|name| format!("{label} {mark}{name}\n")));
        (label, is_too_slow)
    }

    /// Its terms up to the first that is long or fails, and whether the time ran out before that.
    fn first_terms(&self, sequence: &dyn Sequence) -> (Vec<Term>, bool) {
        let (first, mut terms) = (sequence.shape().offset, Vec::new());
        let indices = first..=first.saturating_add(MOST_TERMS as i64 - 1);
        let mut read = || -> Result<()> {
            for term in Reader::open(sequence, indices.clone(), self.settings.clone())? {
                match term? {
                    long if long.is_longer_than(SOFT_MAX_DIGITS) => break,
                    term => terms.push(term),
                }
            }
            Ok(())
        };
        let is_too_slow = read().is_err_and(|error| error.is_out_of_time());
        (terms, is_too_slow)
    }

    /// The file of this name, or that with `.gz` after it.
    fn index_file(&self, name: &str) -> Result<Option<(File, Vec<u8>)>> {
        let found = self
            .data
            .iter()
            .flat_map(|folder| [name.into(), format!("{name}.gz")].map(|name| folder.join(name)));
        let Some(path) = found.into_iter().find(|path| path.is_file()) else { return Ok(None) };
        let (file, budget) = (File::Disk(path.clone()), self.settings.budget.clone());
        let read = || {
            let (source, mut bytes) = (std::fs::File::open(&path)?, Vec::new());
            bytes.reserve(source.metadata()?.len().min(budget.memory).index());
            match path.extension() {
                Some(_) => MultiGzDecoder::new(source).take(budget.memory).read_to_end(&mut bytes),
                None => source.take(budget.memory).read_to_end(&mut bytes),
            }
            .map(|_| bytes)
        };
        let bytes = read().map_err(|cause| Error::io(format_args!("read {file}"), &cause))?;
        budget.hold("the index", bytes.len() as u64 + 1, 1)?;
        if !lookup::is_index(&bytes) {
            return Err(Error::new(format!("{file} is not an index of the OEIS"))
                .with_help("`seqgen fetch --index` downloads it again"));
        }
        Ok(Some((file, bytes)))
    }
}
