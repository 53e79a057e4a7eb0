//! Reads the name of an entry as its definition, and holds it against the published terms.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use arith::error::{Error, Result};
use engine::family::{Formula, as_formula};
use engine::notation;
use terms::format::checkpoint::Names;
use terms::format::entry::{Entry, is_marked_unproved};
use terms::sequence::{Id, Length, Listed, Reader, Sequence, Settings};
use terms::text::{counted, one_line, quoted};

use super::{Catalog, Subject};

/// How many names may stand on one another, and how many one entry may lead to.
const MAX_DEPTH: usize = 20;
const MAX_NAMES: usize = 1000;

/// After this the user is told what the wait is for.
const LONG_COMPARISON: Duration = Duration::from_secs(2);

/// The names that terms have been computed from. That happens in the middle of a run, far from the
/// job and perhaps on another thread. A clone is the same log.
#[derive(Clone, Debug, Default)]
pub struct NameLog {
    entries: Arc<Mutex<Logged>>,
    on_note: Option<fn(&str)>,
}

#[derive(Debug, Default)]
struct Logged {
    names: Names,
    notes: HashSet<String>,
    untold: Vec<String>,
}

impl NameLog {
    /// One that hands each note to this function, once.
    pub fn telling(on_note: fn(&str)) -> Self {
        Self { on_note: Some(on_note), ..Self::default() }
    }

    /// The notes that no function was there to tell, each once.
    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut self.lock().untold)
    }

    pub fn names(&self) -> Names {
        self.lock().names.clone()
    }

    /// For names that stored terms rest on.
    pub fn add(&self, names: Names) {
        self.lock().names.extend(names);
    }

    fn note(&self, text: String) {
        let is_new = self.lock().notes.insert(text.clone());
        match self.on_note {
            _ if !is_new => {}
            Some(tell) => tell(&text),
            None => self.lock().untold.push(text),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Logged> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The entries whose names have led to a catalog's references, the outermost first.
#[derive(Clone, Debug, Default)]
pub(super) struct Citations {
    chain: Vec<Id>,
    /// Of the names that were read for the outermost.
    count: Arc<AtomicUsize>,
}

impl Citations {
    fn and(&self, id: Id) -> Result<Self> {
        let chain = [&self.chain[..], &[id]].concat();
        if let Some(start) = self.chain.iter().position(|&earlier| earlier == id) {
            let cycle = Vec::from_iter(chain[start..].iter().map(Id::to_string)).join(" -> ");
            return Err(Error::new(format!("the names cite each other in a cycle: {cycle}")));
        }
        let count = if self.chain.is_empty() { Arc::default() } else { self.count.clone() };
        if chain.len() > MAX_DEPTH || count.fetch_add(1, Relaxed) >= MAX_NAMES {
            return Err(Error::limit(format!(
                "names may cite names at most {MAX_DEPTH} deep, and {MAX_NAMES} in all"
            )));
        }
        Ok(Self { chain, count })
    }
}

impl Catalog {
    /// The name of the entry as a statement that gives all of `published`; `None` if no name is at hand.
    pub(super) fn formula_of_name(
        &self,
        id: Id,
        published: &Listed,
        settings: &Settings,
    ) -> Result<Option<Formula>> {
        let Some(entry) = self.whole_entry(id)? else { return Ok(None) };
        let name = self.read_name(id, &entry)?;
        let Some(formula) = as_formula(&*name.sequence) else { return Ok(None) };
        let sources = [&entry.terms, published];
        let formula = self
            .reading_that_gives(id, formula, sources, settings)
            .map_err(|error| error.with_help(other_ways(id)))?;
        if entry.is_finite() && formula.length() == Length::Endless && !formula.is_increasing() {
            return Err(Error::new("the entry is finite, and its name does not say where it ends"));
        }
        self.name_log.add([(id, self.hash_of_name(&name, published)?)].into());
        let (last, count) = (*published.indices().end(), counted(published.count(), "term"));
        self.name_log.note(format!(
            "past a({last}), {id} is computed from its name, which gives the published {count}: {}",
            one_line(&formula.text)
        ));
        let remarks = formula.conventions.iter().chain(&formula.warnings);
        let notes = remarks.map(|remark| format!("in {id}, {remark}")).chain(name.notes);
        notes.for_each(|note| self.name_log.note(note));
        Ok(Some(formula))
    }

    /// Refuses names that no longer mean what they did when terms were computed from them.
    pub fn require_same_names(&self, stored: &Names) -> Result<()> {
        for (&id, hash) in stored {
            let now = self.present_hash_of_name(id);
            self.settings.context().check()?;
            if now.as_ref() != Some(hash) {
                return Err(Error::new(format!(
                    "its terms rest on the name of {id}, and that entry, or one that it cites, has changed"
                )));
            }
        }
        self.name_log.add(stored.clone());
        Ok(())
    }

    fn present_hash_of_name(&self, id: Id) -> Option<String> {
        let name = self.read_name(id, &self.whole_entry(id).ok()??).ok()?;
        self.hash_of_name(&name, &*self.load_published(id).ok()??.sequence).ok()
    }

    pub(super) fn read_name(&self, id: Id, entry: &Entry) -> Result<Subject> {
        let name = entry.name().unwrap_or_default();
        if let Some(why) = entry.inactive() {
            return Err(Error::new(why.to_string()));
        }
        if is_marked_unproved(name) {
            return Err(Error::new("its name is a conjecture").with_help(other_ways(id)));
        }
        let inner = Self { citations: self.citations.and(id)?, ..self.clone() };
        let (label, offset) = (format!("the name of {id}"), entry.terms.shape().offset);
        inner.load_formula(name, &label, Some(offset)).map_err(|error| {
            if error.is_out_of_time() {
                return error;
            }
            let lacks_cited =
                notation::parse(name).is_ok() && Id::all_in(name).any(|cited| !self.has(cited));
            let help = match lacks_cited {
                true => format!("`seqgen fetch {id} --cited` gets what it cites"),
                false => other_ways(id),
            };
            // The advice of the parser is for one who can change the text.
            let unread = Error::new(error.message()).within("its name cannot be read");
            error.place().cloned().into_iter().fold(unread.with_help(help), Error::at)
        })
    }

    /// The formula, or else the first other choice of its conventions that gives these terms.
    fn reading_that_gives(
        &self,
        id: Id,
        formula: Formula,
        sources: [&Listed; 2],
        settings: &Settings,
    ) -> Result<Formula> {
        let longest =
            if sources[1].count() > sources[0].count() { &sources[..] } else { &sources[1..] };
        let gives =
            |it: &Formula| longest.iter().try_for_each(|terms| self.hold(id, it, terms, settings));
        let error = match gives(&formula) {
            Ok(()) => return Ok(formula),
            Err(error) if error.is_limit_or_time() => return Err(error),
            Err(error) => error,
        };
        for other in formula.other_readings(self.settings.context()) {
            match gives(&other) {
                Ok(()) => return Ok(other),
                Err(stop) if stop.is_out_of_time() => return Err(stop),
                Err(_) => {}
            }
        }
        Err(error)
    }

    fn hold(&self, id: Id, formula: &Formula, terms: &Listed, settings: &Settings) -> Result<()> {
        let (context, indices) = (settings.context(), terms.indices());
        let (started, mut is_told) = (context.now(), false);
        let failed = |error: Error| error.within("its name does not give them all");
        let mut ours = Reader::open(formula, indices.clone(), settings.clone()).map_err(failed)?;
        for (index, theirs) in indices.clone().zip(Reader::open(terms, indices, settings.clone())?)
        {
            context.check()?;
            let (ours, theirs) = (ours.next_term().map_err(failed)?, theirs?);
            if ours != Some(&theirs) {
                let ours = ours.map_or("no term".into(), |term| quoted(&term.to_string()));
                return Err(Error::new(format!(
                    "its name disagrees with them at a({index}): it gives {ours}, not {}",
                    quoted(&theirs.to_string())
                )));
            }
            if !is_told && context.since(started) > LONG_COMPARISON {
                self.name_log.note(format!("the name of {id} is being held against its terms"));
                is_told = true;
            }
        }
        Ok(())
    }
}

fn other_ways(id: Id) -> String {
    format!("`seqgen new {id}` tries its formula lines too, or takes a --formula of your own")
}
