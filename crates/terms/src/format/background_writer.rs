//! Writes a long b-file of machine words with a second thread, which turns terms into text while the
//! first computes the next ones. Longer terms are printed about as fast as they could be handed over.

use std::io::Write;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use arith::context::Context;
use arith::error::{Error, Result};
use arith::num::{LINE_ROOM, Term, put_numbered};

use super::Writer;
use super::write::room;
use crate::sequence::Settings;

/// A shorter run of words is done before a thread would pay.
const SHORT_RUN: usize = 1 << 16;

/// Enough to hide the cost of waking a thread, and few enough to stay in the L2 cache.
const PARCEL_WORDS: usize = 1 << 13;

const PARCELS: usize = 4;

const FEW_WORDS: usize = 256;

#[derive(Default)]
struct Parcel {
    first_index: i64,
    words: Vec<i64>,
    /// The first `length` bytes are its lines; the rest is room.
    text: Vec<u8>,
    length: usize,
}

struct Helper {
    to_do: SyncSender<Parcel>,
    done: Receiver<Parcel>,
    under_way: usize,
    filling: Parcel,
}

pub struct BackgroundWriter<W> {
    writer: Writer<W>,
    settings: Settings,
    /// How many words have come since the last long term, or gap in a shard.
    run: usize,
    next_index: Option<i64>,
    helper: Option<Helper>,
}

impl<W: Write> BackgroundWriter<W> {
    pub fn new(writer: Writer<W>, settings: Settings) -> Self {
        Self { writer, settings, run: 0, next_index: None, helper: None }
    }

    pub fn bfile_lines(&mut self, first_index: i64, terms: &[Term]) -> Result<()> {
        if terms.is_empty() {
            return Ok(());
        }
        let expected = self.next_index;
        self.next_index = first_index.checked_add(terms.len() as i64);
        let before = if expected == Some(first_index) { self.run } else { 0 };
        let mut count = 0;
        if let Some(helper) = self.helper.as_mut().filter(|_| before >= SHORT_RUN) {
            count = helper.filling.take_words(first_index, terms);
            if helper.filling.words.len() >= PARCEL_WORDS {
                helper.pass_on(&mut self.writer)?;
            }
        }
        if let rest @ [.., last] = &terms[count..] {
            self.writer()?.bfile_lines(first_index + count as i64, rest)?;
            let goes_on = last.to_i64().is_some() && (before < SHORT_RUN || self.helper.is_none());
            self.run = if goes_on { before.saturating_add(terms.len()) } else { 0 };
        }
        let has_grown_long = before < SHORT_RUN && self.run >= SHORT_RUN;
        if has_grown_long && self.helper.is_none() && self.settings.threads() > 1 {
            self.helper = Helper::start(self.settings.context());
        }
        Ok(())
    }

    /// With all its lines handed to the writer.
    pub fn writer(&mut self) -> Result<&mut Writer<W>> {
        if let Some(helper) = &mut self.helper {
            while helper.under_way > 0 {
                helper.receive(&mut self.writer)?;
            }
            if !helper.filling.words.is_empty() {
                helper.filling.format();
                self.writer.pass_on(helper.filling.lines())?;
            }
        }
        Ok(&mut self.writer)
    }
}

impl Parcel {
    /// Takes the terms before the first long one, and returns their number.
    fn take_words(&mut self, first_index: i64, terms: &[Term]) -> usize {
        let before = self.words.len();
        if before == 0 {
            self.first_index = first_index;
        }
        let count = terms.iter().take_while(|term| term.to_i64().is_some()).count();
        self.words.extend(terms[..count].iter().map(|term| term.to_i64().unwrap_or(0)));
        count
    }

    /// Turns its words into lines.
    fn format(&mut self) {
        self.length = 0;
        // A few at a time, so that the text needs little more room than it fills.
        for (done, words) in (0..).step_by(FEW_WORDS).zip(self.words.chunks(FEW_WORDS)) {
            let out = room(&mut self.text, self.length, FEW_WORDS * LINE_ROOM);
            self.length += put_numbered(out, self.first_index + done, words, |it| Some(*it)).1;
        }
        self.words.clear();
    }

    fn lines(&self) -> &[u8] {
        &self.text[..self.length]
    }
}

impl Helper {
    /// `None` if no thread can be had.
    fn start(context: &Context) -> Option<Self> {
        let ((to_do, taken), (finished, done)) =
            (sync_channel::<Parcel>(PARCELS), sync_channel(PARCELS));
        let format = move || {
            for mut parcel in taken {
                parcel.format();
                if finished.send(parcel).is_err() {
                    break;
                }
            }
        };
        context.spawn(format).then(|| Self {
            to_do,
            done,
            under_way: 0,
            filling: Parcel::default(),
        })
    }

    /// Sends the parcel that is being filled, and makes room for the next.
    fn pass_on<W: Write>(&mut self, writer: &mut Writer<W>) -> Result<()> {
        self.under_way += 1;
        self.to_do.send(std::mem::take(&mut self.filling)).map_err(|_| lost())?;
        if self.under_way == PARCELS {
            self.filling = self.receive(writer)?;
        }
        Ok(())
    }

    /// Writes the oldest parcel, and returns it empty.
    fn receive<W: Write>(&mut self, writer: &mut Writer<W>) -> Result<Parcel> {
        let parcel = self.done.recv().map_err(|_| lost())?;
        self.under_way -= 1;
        writer.pass_on(parcel.lines()).map(|()| parcel)
    }
}

fn lost() -> Error {
    Error::new("the thread that formats the terms has stopped")
}

#[cfg(test)]
mod tests {
    use std::num::NonZero;

    use arith::context::testing::Cores;

    use super::*;

    #[test]
    fn lines_keep_their_order_across_long_terms_gaps_and_flushes() {
        let mut settings = Settings { threads: NonZero::new(2), ..Settings::default() };
        settings.budget.context = Context::on(Cores(2));
        let value = |n: i64| i128::from(n - 999).pow(if n % 120_011 == 0 { 5 } else { 2 });
        let (mut text, mut expected) = (Vec::new(), String::new());
        let mut writer = BackgroundWriter::new(Writer::new(&mut text), settings);
        for first in (-500..440_000).step_by(500).filter(|&first| first != 340_000) {
            let indices = first..first + 500;
            expected.extend(indices.clone().map(|n| format!("{n} {}\n", value(n))));
            let terms = Vec::from_iter(indices.map(value).map(Term::from_i128));
            writer.bfile_lines(first, &terms).unwrap();
            if first == 210_000 {
                writer.writer().unwrap().flush().unwrap();
            }
        }
        assert!(writer.helper.as_ref().is_some_and(|helper| helper.under_way > 0));
        writer.writer().unwrap().finish().unwrap();
        assert!(text == expected.as_bytes());
    }
}
