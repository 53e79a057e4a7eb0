//! Where the lines of a b-file go while it is computed: to a stream, or to a partial file.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use arith::context::Context;
use arith::error::{Error, Result};
use arith::num::{Term, ToIndex};
use terms::format::checkpoint::{Contents, Note};
use terms::format::{BackgroundWriter, SOFT_MAX_DIGITS, Writer};
use terms::sequence::{RunState, Settings};

use super::Partial;
use crate::catalog::{Catalog, NameLog};

/// The least and the most time between two notes of how far a search has got. Within these, the gap is a
/// twentieth of the time that the run has taken.
const MARKS_APART: [Duration; 2] = [Duration::from_millis(200), Duration::from_secs(60)];

type Stream = Box<dyn Write + Send>;

pub struct Sink {
    output: BackgroundWriter<Stream>,
    /// After a failed write nothing more is written, or the file could get a gap.
    failure: Option<Error>,
    comments: Vec<String>,
    /// The terms of this run so far, and the first that is longer than the OEIS likes.
    count: u64,
    first_overlong: Option<i64>,
    pub partial: Option<Partial>,
    /// What the partial file has now.
    kept: Contents,
    name_log: NameLog,
    /// When the partial file last got a note of how far a search had got.
    marked: Duration,
    context: Context,
}

impl Sink {
    pub fn to_stream(stream: Stream, comments: &[String], settings: &Settings) -> Result<Self> {
        let mut sink = Self::new(stream, comments, settings);
        comments
            .iter()
            .try_for_each(|comment| sink.output.writer()?.comment(comment))
            .map(|()| sink)
    }

    pub fn to_partial(partial: Partial, comments: &[String], catalog: &Catalog) -> Result<Self> {
        let sink = Self::new(Box::new(partial.appender()), comments, &catalog.settings);
        // A comment that cannot be written is to fail the run now, and not at its end.
        sink.header()?;
        let (kept, name_log) = (partial.found.contents.clone(), catalog.name_log.clone());
        Ok(Self { kept, name_log, partial: Some(partial), ..sink })
    }

    fn new(stream: Stream, comments: &[String], settings: &Settings) -> Self {
        let (failure, count, first_overlong, partial, kept, name_log) = Default::default();
        let (output, comments) =
            (BackgroundWriter::new(Writer::new(stream), settings.clone()), comments.to_vec());
        Self {
            output,
            failure,
            comments,
            count,
            first_overlong,
            partial,
            kept,
            name_log,
            marked: settings.context().now(),
            context: settings.context().clone(),
        }
    }

    /// The next terms of the run. Those that the partial file has already are not written again.
    pub fn take(&mut self, first: i64, terms: &[Term], is_probable: bool) -> Result<()> {
        if is_probable && self.partial.is_some() && !self.kept.is_probable {
            self.kept.is_probable = true;
            self.write(|output| output.writer()?.comment(&Note::Probable.to_string()))?;
        }
        let (old, new) = terms.split_at((self.kept.terms - self.count).index().min(terms.len()));
        if let Some(place) = old.iter().position(|term| term.is_longer_than(SOFT_MAX_DIGITS)) {
            self.first_overlong.get_or_insert(first + place as i64);
        }
        self.count += terms.len() as u64;
        if new.is_empty() {
            return Ok(());
        }
        self.note_names()?;
        (self.kept.terms, self.kept.none_up_to) = (self.count, None);
        self.write(|output| output.bfile_lines(first + old.len() as i64, new))
    }

    /// Says which names of entries the next line may rest on, unless the partial file has that.
    fn note_names(&mut self) -> Result<()> {
        for (id, hash) in self.name_log.names() {
            if !self.kept.names.contains_key(&id) {
                self.write(|output| output.writer()?.comment(&Note::Name(id, &hash).to_string()))?;
                self.kept.names.insert(id, hash);
            }
        }
        Ok(())
    }

    /// Writes out what is held back, and now and then how far the search has got.
    pub fn write_out(&mut self, run_state: Option<&RunState>) -> Result<()> {
        let is_due = |run_state: &&RunState| {
            let apart =
                ((run_state.now - run_state.started) / 20).clamp(MARKS_APART[0], MARKS_APART[1]);
            self.context.since(self.marked) > apart
        };
        self.mark(run_state.filter(is_due))?;
        self.write(|output| output.writer()?.flush())
    }

    fn mark(&mut self, run_state: Option<&RunState>) -> Result<()> {
        let Some((run_state, partial)) = run_state.zip(self.partial.as_ref()) else {
            return Ok(());
        };
        let label = &partial.found.label;
        let is_next = label.index(self.kept.terms)
            == i128::from(label.offset) + i128::from(run_state.position);
        let is_further =
            |candidate: &&Term| is_next && self.kept.none_up_to.as_ref() < Some(candidate);
        let Some(candidate) = run_state.none_up_to.as_ref().filter(is_further) else {
            return Ok(());
        };
        (self.kept.none_up_to, self.marked) = (Some(candidate.clone()), self.context.now());
        let mark = Note::NoneUpTo(self.kept.terms, candidate).to_string();
        self.note_names()?;
        self.write(|output| output.writer()?.comment(&mark))
    }

    /// Ends a run that has not finished. Returns what the partial file has.
    pub fn abandon(&mut self, run_state: Option<&RunState>) -> Result<Contents> {
        match (self.mark(run_state).and_then(|()| self.write_out(None)), &self.partial) {
            (Err(_), Some(partial)) => partial.mend(),
            (_, Some(partial)) if self.kept.terms == 0 && self.kept.none_up_to.is_none() => {
                partial.discard();
                Ok(Contents::default())
            }
            _ => Ok(self.kept.clone()),
        }
    }

    /// Ends a run whose terms are in doubt, and keeps none of them.
    pub fn retract(&mut self) {
        self.failure = Some(Error::new("the run has ended"));
        if let Some(partial) = self.partial.take() {
            let _ = partial.roll_back();
        }
    }

    /// Keeps a copy of the file that `finish` would replace, if something of it would be lost.
    /// Returns what that file is, and where the copy is.
    pub fn keep_replaced(
        &mut self,
        searched: Option<&Term>,
    ) -> Result<Option<(&'static str, PathBuf)>> {
        self.write_out(None)?;
        self.partial.as_ref().map_or(Ok(None), |partial| partial.keep_target(self.count, searched))
    }

    /// Ends a finished run; only a shard records `extent` and `searched`. Returns the index of the first term that is
    /// longer than the OEIS likes.
    pub fn finish(&mut self, extent: &str, searched: Option<&Term>) -> Result<Option<i64>> {
        self.write_out(None)?;
        if let Some(partial) = &self.partial {
            let names = self.name_log.names();
            let mut notes = Vec::from_iter(self.kept.is_probable.then_some(Note::Probable));
            notes.extend(names.iter().map(|(&id, hash)| Note::Name(id, hash)));
            notes.extend(searched.map(|bound| Note::NoneUpTo(self.count, bound)));
            notes.push(Note::Extent(extent));
            let comments =
                Vec::from_iter(self.comments.iter().map(|text| text.replace("\r\n", "\n")));
            notes.extend(
                comments.iter().flat_map(|text| text.split(['\n', '\r'])).map(Note::Comment),
            );
            let header = match partial.found.label.share {
                Some(_) => partial.found.label.text(true).into_bytes(),
                None => self.header()?,
            };
            partial.publish(self.count, &header, &notes)?;
        }
        // A partial file that reaches further than this run is still of use.
        let is_covered = |partial: &mut Partial| {
            let Contents { terms, none_up_to, .. } = &partial.found.contents;
            *terms < self.count || *terms == self.count && none_up_to.as_ref() <= searched
        };
        self.partial.take_if(is_covered).iter().for_each(Partial::discard);
        Ok(self.first_overlong.or(self.output.writer()?.first_overlong()))
    }

    fn header(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut writer = Writer::new(&mut bytes);
        self.comments.iter().try_for_each(|comment| writer.comment(comment))?;
        writer.finish().map(|()| bytes)
    }

    fn write(
        &mut self,
        step: impl FnOnce(&mut BackgroundWriter<Stream>) -> Result<()>,
    ) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)?;
        step(&mut self.output).inspect_err(|error| self.failure = Some(error.clone()))
    }
}
