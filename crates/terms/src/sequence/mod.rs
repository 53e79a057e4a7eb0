//! The vocabulary that generators, writers and comparisons share.

mod batch;
mod id;
mod listed;
mod progress;
mod reader;
mod renumbered;
mod shape;
mod shard;

use std::num::NonZero;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

pub use batch::Batch;
pub use id::Id;
pub use listed::{Listed, Store};
pub use progress::{Progress, RunState, SearchProgress};
pub use reader::{MAX_WALK, Reader};
pub use renumbered::Renumbered;
pub use shape::{Direction, Layout, Rows, Shape};
pub use shard::Shard;

use arith::context::Context;
use arith::error::{Error, Result};
use arith::num::{Budget, Term};

/// Indices of terms, both ends included.
pub type Indices = RangeInclusive<i64>;

pub trait Sequence: Send + Sync {
    fn shape(&self) -> Shape;

    fn length(&self) -> Length {
        Length::Endless
    }

    fn split(&self) -> Split;

    /// Whether its terms are known to increase.
    fn is_increasing(&self) -> bool {
        false
    }

    /// What the terms are and how they are computed, for `show`.
    fn describe(&self) -> Description;

    /// That of its description, without the work of finding the method.
    fn reading(&self) -> String {
        self.describe().reading
    }

    /// A generator at `from` if it can jump there, else at some place before.
    fn open(&self, from: Cursor, settings: Settings) -> Result<Opened>;

    /// Like `open`, for a sequence that can leave out what is not in this part.
    fn open_part(&self, from: Cursor, part: &Part, settings: Settings) -> Result<Opened> {
        if !part.shard.is_whole() {
            return Err(Error::new("this sequence cannot be split"));
        }
        self.open(from, settings)
    }

    /// The indices that have a term.
    fn indices(&self) -> Indices {
        let shape = self.shape();
        match self.length() {
            Length::Endless | Length::MayEnd => shape.offset..=i64::MAX,
            Length::Complete(count) | Length::Known(count) => {
                shape.offset..=shape.offset.saturating_add_unsigned(count - 1)
            }
        }
    }
}

pub trait Generator: Send {
    /// Appends terms while the batch has room. Those appended before an error stay valid.
    fn fill(&mut self, batch: &mut Batch, budget: &Budget) -> Result<Flow>;
}

/// A place in a sequence.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    /// The number of terms before it.
    pub position: u64,
}

impl Cursor {
    pub const START: Self = Self { position: 0 };
}

/// What a run need not compute.
#[derive(Default)]
pub struct Part {
    /// Of the indices or of the candidates, as `Split` says.
    pub shard: Shard,
    /// How many terms the run has already.
    pub copied: u64,
    /// If the term at the cursor is searched for, it is above this.
    pub above: Option<Term>,
    /// No candidate above this one is wanted.
    pub at_most: Option<Term>,
    /// All the terms before the cursor, or none.
    pub earlier: Vec<Term>,
}

pub struct Opened {
    pub generator: Box<dyn Generator>,
    pub at: Cursor,
}

impl Opened {
    pub fn at(at: Cursor, generator: impl Generator + 'static) -> Self {
        Self { generator: Box::new(generator), at }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flow {
    More,
    /// There is no further term. A generator that cannot go on returns an error instead.
    Ended,
    /// There is no further term up to `Part::at_most`.
    Bounded,
}

/// A count is never 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    Endless,
    /// Only computing the sequence shows whether it ends.
    MayEnd,
    /// The sequence is finite.
    Complete(u64),
    /// This many terms are at hand; the sequence may have more.
    Known(u64),
}

/// Whether one part of a sequence can be computed without the parts before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Split {
    ByIndex,
    /// The terms are the candidates that pass a test.
    ByCandidate,
    /// Each term comes from those before it, but a far one can be jumped to.
    OnlyJumps,
    /// Each term is searched for, given those before it.
    AfterEarlier,
    /// With the reason.
    Never(&'static str),
}

impl Split {
    pub fn can_jump(self) -> bool {
        matches!(self, Self::ByIndex | Self::OnlyJumps)
    }

    /// Why it cannot be computed in shards, if so.
    pub fn obstacle(self) -> Option<&'static str> {
        match self {
            Self::ByIndex | Self::ByCandidate => None,
            Self::OnlyJumps | Self::AfterEarlier => Some("a term needs earlier ones"),
            Self::Never(reason) => Some(reason),
        }
    }
}

pub struct Description {
    pub reading: String,
    pub method: &'static str,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub paths: Paths,
    pub budget: Budget,
    /// `None` is one for each core.
    pub threads: Option<NonZero<usize>>,
    /// Where a run that the user waits for tells how far it is.
    pub progress: Option<Arc<Progress>>,
    /// Whether the run's terms are to survive a kill.
    pub is_kept: bool,
}

impl Settings {
    /// The usual limits, in this context.
    pub fn of(context: Context) -> Self {
        Self::default().in_context(context)
    }

    pub fn in_context(&self, context: Context) -> Self {
        Self { budget: Budget { context, ..self.budget }, ..self.clone() }
    }

    /// With a deadline this far from now.
    pub fn within(&self, time: Duration) -> Self {
        self.in_context(self.context().within(time))
    }

    pub fn context(&self) -> &Context {
        &self.budget.context
    }

    pub fn threads(&self) -> usize {
        self.context().threads(self.threads.map(NonZero::get))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Paths {
    #[default]
    Fast,
    /// Only the slow twins that follow the rules literally.
    Plain,
}

/// The indices in both; `None` if there are none.
pub fn overlap(a: &Indices, b: &Indices) -> Option<Indices> {
    Some(*a.start().max(b.start())..=*a.end().min(b.end())).filter(|both| !both.is_empty())
}
