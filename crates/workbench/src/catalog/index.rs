//! Looks terms up in all that is at hand: the definitions, the entries, and the server's index.

use std::io::Read;
use std::time::Duration;

use arith::error::{Error, Result};
use arith::num::Term;
use flate2::read::MultiGzDecoder;
use terms::format::SOFT_MAX_DIGITS;
use terms::lookup::{self, INDEX_FILES, MOST_TERMS, Match};
use terms::sequence::{Id, Reader, Sequence};
use terms::text::one_line;

use super::{Catalog, File, Subject};

/// For the terms of a definition that has no entry.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Search {
    /// Each with its name.
    pub matches: Vec<(Match, String)>,
    pub has_more: bool,
    /// The server's index, if it was searched.
    pub index: Option<File>,
}

impl Catalog {
    /// The subject's own definition is no match for it.
    pub fn look_up(&self, subject: &Subject, terms: &[Term], limit: usize) -> Result<Search> {
        let (own_terms, own_names) = self.own_index(subject)?;
        let (index, all_terms) = self.index_file(INDEX_FILES[0])?.unzip();
        let indexes = [own_terms.as_bytes(), all_terms.as_deref().unwrap_or_default()];
        let (matches, has_more) = lookup::search(terms, &indexes, limit, self.settings.threads())?;
        let all_names = if matches.is_empty() { None } else { self.index_file(INDEX_FILES[1])? };
        let names = [all_names.as_ref().map_or(&[][..], |(_, names)| names), own_names.as_bytes()];
        let named = |found: Match| {
            let name = names.iter().find_map(|names| lookup::name_in(names, &found.label));
            (found, one_line(&name.unwrap_or_default()))
        };
        Ok(Search { matches: matches.into_iter().map(named).collect(), has_more, index })
    }

    /// In the forms of the server's two files. A file that cannot be read is `list`'s to report.
    fn own_index(&self, subject: &Subject) -> Result<(String, String)> {
        let entries = self.data_folders().flat_map(|folder| folder.files().unwrap_or_default());
        let entries = entries.filter(|file| Id::parse(&file.stem()).is_some());
        let known = self.definitions()?.into_iter().chain(entries);
        let (mut terms, mut names) = (String::new(), String::new());
        for file in known.filter(|file| !file.is_same(&subject.file) || subject.head.id.is_some()) {
            let Ok(known) = self.load_unchecked(file) else { continue };
            let label = known.head.id.map_or_else(|| known.label(), |id| id.to_string());
            // Published terms are quicker to read than to compute.
            let published = self.entry_terms(&known.head).filter(|_| known.is_defined());
            terms += &lookup::index_line(
                &label,
                &self.first_terms(published.as_ref().map_or(&*known.sequence, |terms| terms)),
            );
            names.extend(known.head.name.map(|name| format!("{label} {}\n", one_line(&name))));
        }
        Ok((terms, names))
    }

    fn first_terms(&self, sequence: &dyn Sequence) -> Vec<Term> {
        let settings = self.settings.within(PATIENCE);
        let first = sequence.shape().offset;
        let reader =
            Reader::open(sequence, first..=first.saturating_add(MOST_TERMS as i64 - 1), settings);
        let terms = reader.into_iter().flatten().map_while(Result::ok);
        terms.take_while(|term| !term.is_longer_than(SOFT_MAX_DIGITS)).collect()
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
            bytes.reserve(source.metadata()?.len().min(budget.memory) as usize);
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
