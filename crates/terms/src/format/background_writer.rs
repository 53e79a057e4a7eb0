//! Writes a long b-file with a second thread, which turns terms into text while the first computes
//! the next ones.

use std::io::Write;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use arith::context::Context;
use arith::error::{Error, Result};
use arith::num::Term;

use super::Writer;
use crate::sequence::Settings;

/// A shorter file is done before a thread would pay. In bytes of terms.
const SHORT_FILE: usize = 2 << 20;

/// Enough to hide the cost of waking a thread, and little enough to stay in the L2 cache.
const PARCEL_BYTES: usize = 128 << 10;

const PARCELS: usize = 3;

#[derive(Default)]
struct Parcel {
    first_index: i64,
    /// Those past `count` are left over; their memory is used again.
    terms: Vec<Term>,
    count: usize,
    bytes: usize,
    text: Vec<u8>,
    first_overlong: Option<i64>,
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
    bytes: usize,
    helper: Option<Helper>,
}

impl<W: Write> BackgroundWriter<W> {
    pub fn new(writer: Writer<W>, settings: Settings) -> Self {
        Self { writer, settings, bytes: 0, helper: None }
    }

    pub fn bfile_lines(&mut self, first_index: i64, terms: &[Term]) -> Result<()> {
        let bytes = terms.len() * terms.last().map_or(0, Term::bytes);
        let Some(helper) = &mut self.helper else {
            // Words are formatted faster than another core can fetch them.
            let is_long = terms.last().is_some_and(|term| term.to_i64().is_none());
            let before = self.bytes;
            self.bytes = before.saturating_add(if is_long { bytes } else { 0 });
            if before < SHORT_FILE && self.bytes >= SHORT_FILE && self.settings.threads() > 1 {
                self.helper = Helper::start(self.settings.context());
            }
            return self.writer.bfile_lines(first_index, terms);
        };
        let Parcel { first_index: start, count, .. } = helper.filling;
        // A shard has gaps.
        if count > 0 && start.checked_add(count as i64) != Some(first_index) {
            helper.pass_on(&mut self.writer)?;
        }
        let parcel = &mut helper.filling;
        if parcel.count == 0 {
            parcel.first_index = first_index;
        }
        parcel.terms.resize(parcel.terms.len().max(parcel.count + terms.len()), Term::ZERO);
        parcel.terms[parcel.count..]
            .iter_mut()
            .zip(terms)
            .for_each(|(copy, term)| copy.copy_from(term));
        (parcel.count, parcel.bytes) = (parcel.count + terms.len(), parcel.bytes + bytes);
        if parcel.bytes >= PARCEL_BYTES {
            helper.pass_on(&mut self.writer)?;
        }
        Ok(())
    }

    /// With all its lines handed to the writer.
    pub fn writer(&mut self) -> Result<&mut Writer<W>> {
        if let Some(helper) = &mut self.helper {
            helper.send()?;
            while helper.under_way > 0 {
                helper.receive(&mut self.writer)?;
            }
        }
        Ok(&mut self.writer)
    }
}

impl Helper {
    /// `None` if no thread can be had.
    fn start(context: &Context) -> Option<Self> {
        let ((to_do, taken), (finished, done)) =
            (sync_channel::<Parcel>(PARCELS), sync_channel(PARCELS));
        let format = move || {
            for mut parcel in taken {
                let mut writer = Writer::in_memory(std::mem::take(&mut parcel.text));
                writer.put_lines(parcel.first_index, &parcel.terms[..parcel.count]);
                (parcel.first_overlong, parcel.bytes) =
                    (writer.first_overlong(), writer.text().len());
                parcel.text = writer.into_block();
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
        self.send()?;
        if self.under_way == PARCELS { self.receive(writer) } else { Ok(()) }
    }

    fn send(&mut self) -> Result<()> {
        self.under_way += 1;
        self.to_do.send(std::mem::take(&mut self.filling)).map_err(|_| lost())
    }

    fn receive<W: Write>(&mut self, writer: &mut Writer<W>) -> Result<()> {
        let mut parcel = self.done.recv().map_err(|_| lost())?;
        self.under_way -= 1;
        writer.pass_on(&parcel.text[..parcel.bytes], parcel.first_overlong)?;
        // Or each slot in turn could come to keep the memory of a huge term.
        parcel.terms.truncate(parcel.count);
        self.filling = Parcel { count: 0, bytes: 0, ..parcel };
        Ok(())
    }
}

fn lost() -> Error {
    Error::new("the thread that formats the terms has stopped")
}
