//! The terms of other sequences.

use arith::failure::{Failure, Result};
use arith::num::{Int, ToIndex};
use rustc_hash::FxHashMap;
use terms::sequence::{Layout, Length, Reader};

use super::{Interpreter, Value};
use crate::notation::with_stack;
use crate::statement::Reference;

/// A term this far past those at hand is jumped to, if the sequence can jump.
const LONGEST_WALK: u64 = 1000;

#[derive(Default)]
pub(super) struct Terms {
    /// From the offset on.
    first: Vec<Int>,
    /// Where those end, or why it cannot go on.
    reader: Option<Result<Reader>>,
    far: FxHashMap<i64, Int>,
    offset: Option<i64>,
}

impl Interpreter<'_> {
    pub(super) fn call_reference(&mut self, id: usize, arguments: &[Value]) -> Result<Int> {
        let Reference { name, sequence } = &self.statement.references[id];
        let small = |value: &Value| {
            let index = value.clone().into_number()?.into_integer()?;
            index
                .small()
                .ok_or_else(|| Failure::limit(format!("an index of {name} is at most 2^63 - 1")))
        };
        let [n, k] = arguments else { return self.term_of(id, small(&arguments[0])?) };
        let (shape, n, k) = (sequence.shape(), small(n)?, small(k)?);
        match shape.index_of(n, k).map_err(Failure::relying_on)? {
            Some(index) => self.term_of(id, index),
            None if matches!(shape.layout, Layout::Antidiagonals(_)) => {
                Err(Failure::undefined(format!("{name}({n}, {k}) is outside the array")))
            }
            None => Ok(Int::ZERO),
        }
    }

    pub(super) fn term_of(&mut self, id: usize, index: i64) -> Result<Int> {
        let Reference { name, sequence } = &self.statement.references[id];
        let terms = &mut self.memory.references[id];
        let offset = *terms.offset.get_or_insert_with(|| sequence.shape().offset);
        if index < offset {
            return Err(Failure::undefined(format!(
                "{name}({index}) is below the offset of {name}, which is {offset}"
            )));
        }
        if let Some(known) =
            terms.first.get(index.abs_diff(offset).index()).or_else(|| terms.far.get(&index))
        {
            return Ok(known.clone());
        }
        let term = self
            .fetch(id, index, offset)
            .map_err(|error| error.within(format_args!("it needs {name}({index})")))?;
        term.ok_or_else(|| {
            let message = format!("{name} ends before {name}({index})");
            match sequence.length() {
                // Only the terms at hand have ended.
                Length::Known(_) => Failure::unable(message),
                Length::Endless | Length::MayEnd | Length::Complete(_) => {
                    Failure::undefined(message)
                }
            }
        })
    }

    /// `None` past the end. It computes no term beyond the one wanted, which might be hard.
    pub(super) fn fetch(&mut self, id: usize, index: i64, offset: i64) -> Result<Option<Int>> {
        let (sequence, settings) =
            (&*self.statement.references[id].sequence, self.memory.settings.clone());
        let (position, terms) = (index.abs_diff(offset), &mut self.memory.references[id]);
        if position > terms.first.len() as u64 + LONGEST_WALK && sequence.split().can_jump() {
            let mut reader =
                Reader::open(sequence, index..=index, settings).map_err(Failure::relying_on)?;
            let Some(term) = reader.next_term().map_err(Failure::relying_on)?.map(Int::from) else {
                return Ok(None);
            };
            terms.far.insert(index, term.clone());
            self.memory.primes.probable |= reader.rests_on_probable_primes();
            return self
                .memory
                .charge("the terms that are referred to", 80 + term.heap_bytes() as u64)
                .map(|()| Some(term));
        }
        settings.budget.hold("the terms that are referred to", position, size_of::<Int>())?;
        while self.memory.references[id].first.len() as u64 <= position {
            let terms = &mut self.memory.references[id];
            let state = terms.reader.get_or_insert_with(|| {
                Reader::open(sequence, offset..=offset, settings.clone())
                    .map_err(Failure::relying_on)
            });
            let reader = state.as_mut().map_err(|error| error.clone())?;
            reader.extend_to(index);
            let term = with_stack(|| {
                reader.next_term().map(|term| term.map(Int::from)).map_err(Failure::relying_on)
            });
            self.memory.primes.probable |= reader.rests_on_probable_primes();
            let Some(term) = term.inspect_err(|error| *state = Err(error.clone()))? else {
                return Ok(None);
            };
            let bytes = 2 * size_of::<Int>() + term.heap_bytes();
            terms.first.push(term);
            self.memory.charge("the terms that are referred to", bytes as u64)?;
        }
        Ok(Some(self.memory.references[id].first[position.index()].clone()))
    }
}
