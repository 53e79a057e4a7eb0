//! The shards of a run, as one sequence.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use arith::context::Context;
use arith::error::{Error, Result};
use arith::num::{Budget, Term};
use engine::family::{Defined, Source};
use terms::format::checkpoint::{Checkpoint, Contents, Label, Names, Share, Stage};
use terms::sequence::{
    Batch, Cursor, Description, Flow, Generator, Length, Opened, Sequence, Settings, Shape, Shard,
    Split,
};
use terms::text::counted;

use super::partial::open_checkpoint;
use super::target::beside;

/// The most missing shards that are named.
const MOST_NAMED: usize = 10;

pub struct Merged {
    /// In the order of their numbers.
    shards: Vec<Member>,
    /// The number of terms, from the first index of the run.
    count: u64,
    pub names: Names,
}

struct Member {
    path: PathBuf,
    label: Label,
    share: Share,
    contents: Contents,
}

impl Merged {
    /// Reads every shard to its end, so that nothing is written from a bad set.
    pub fn of(paths: &[PathBuf], context: &Context) -> Result<Self> {
        let mut shards =
            paths.iter().map(|path| Member::read(path, context)).collect::<Result<Vec<_>>>()?;
        let usual = most_usual(&shards).ok_or_else(|| Error::new("no shard was named"))?;
        shards.iter().try_for_each(|shard| shard.check_is_like(usual))?;
        let (of, first) = (usual.share.shard.of, usual.label.first);
        let is_search = usual.share.is_of_candidates;
        let names = names_in(&shards)?;
        shards.sort_by_key(|shard| shard.share.shard.number);
        if let Some([one, other]) = shards.array_windows().find(|[a, b]| a.share == b.share) {
            let (shard, one, other) = (one.share.shard, one.path.display(), other.path.display());
            return Err(Error::new(format!("shard {shard} is repeated: {one} and {other}")));
        }
        let is_missing =
            |number: &u64| shards.binary_search_by_key(number, |it| it.share.shard.number).is_err();
        if let Some((path, shard)) =
            (of > shards.len() as u64).then(|| partial_beside(&shards, is_missing)).flatten()
        {
            return Err(unfinished(&path, &format!("unfinished, so shard {shard} is missing")));
        }
        let mut missing = Vec::from_iter(
            (1..=of).filter(is_missing).take(MOST_NAMED).map(|i| format!("{i}/{of}")),
        );
        if let lacking @ 1.. = of - shards.len() as u64 {
            missing.extend((lacking > MOST_NAMED as u64).then(|| "...".into()));
            return Err(Error::new(format!(
                "{} missing: {}",
                counted(lacking, "shard"),
                missing.join(", ")
            )));
        }
        // Each shard of indices stops at its own first term past the extent; the lowest counts.
        let ends =
            shards.iter().map(|shard| shard.label.index(shard.contents.terms) - i128::from(first));
        let count = match is_search {
            true => shards.iter().map(|shard| shard.contents.terms).sum(),
            false => ends.min().unwrap_or(0) as u64,
        };
        if count == 0 {
            return Err(Error::new("no terms: the shards have none within their extent"));
        }
        Ok(Self { shards, count, names })
    }

    /// Whether the versions that wrote the shards are known to have read the definition alike.
    pub fn has_one_reading(&self) -> bool {
        self.shards
            .array_windows()
            .all(|[a, b]| a.label.fingerprint.reading == b.label.fingerprint.reading)
    }

    /// The label that a single run with the same terms would have.
    pub fn label(&self) -> Label {
        Label { share: None, ..self.shards[0].label.clone() }
    }

    pub fn extent(&self) -> &str {
        &self.shards[0].contents.extent
    }

    /// The `--max-value` of a search.
    pub fn bound(&self) -> Option<Term> {
        self.shards[0].contents.none_up_to.clone().filter(|_| self.is_increasing())
    }

    pub fn comments(&self) -> &[String] {
        &self.shards[0].contents.comments
    }

    fn start(&self) -> Cursor {
        let Label { first, offset, .. } = self.shards[0].label;
        Cursor { position: first.abs_diff(offset) }
    }
}

/// The shard to hold the others against: the first, unless most differ from it. So an error names
/// the odd one out.
fn most_usual(shards: &[Member]) -> Option<&Member> {
    let first = shards.first()?;
    let unlike = shards.iter().filter(|shard| shard.check_is_like(first).is_err());
    let is_outvoted = 2 * unlike.clone().count() > shards.len();
    unlike.into_iter().next().filter(|_| is_outvoted).or(Some(first))
}

/// The names of entries that the shards rest on. Not every shard need have met each.
fn names_in(shards: &[Member]) -> Result<Names> {
    let mut first = BTreeMap::new();
    for shard in shards {
        for (&id, hash) in &shard.contents.names {
            let (theirs, other) = *first.entry(id).or_insert((hash, shard));
            if theirs != hash {
                return Err(shard.foreign_to(other, &format!("rests on another name of {id}")));
            }
        }
    }
    Ok(first.into_iter().map(|(id, (hash, _))| (id, hash.clone())).collect())
}

/// The partial file of a missing shard, if it lies in the folder of the first.
fn partial_beside(
    shards: &[Member],
    is_missing: impl Fn(&u64) -> bool,
) -> Option<(PathBuf, Shard)> {
    let Member { path, label, share, .. } = shards.first()?;
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let paths = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    paths
        .filter(|path| path.extension().is_some_and(|it| it == "partial") && path.is_file())
        .find_map(|path| {
            let theirs = open_checkpoint(&path).ok()??.label;
            let shard = theirs.share?.shard;
            (theirs.difference(label).is_none()
                && shard.of == share.shard.of
                && is_missing(&shard.number))
            .then_some((path, shard))
        })
}

fn unfinished(path: &Path, what: &str) -> Error {
    Error::new(format!("{} is {what}", path.display()))
        .with_help("its command with --resume finishes it")
}

impl Member {
    fn read(path: &Path, context: &Context) -> Result<Self> {
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(Error::new(format!(
                "{} is not a plain file; a shard is read twice",
                path.display()
            )));
        }
        let partial = beside(path, ".partial");
        if !path.exists() && partial.exists() {
            return Err(unfinished(
                path,
                &format!("unfinished: there is only {}", partial.display()),
            ));
        }
        let mut checkpoint = open_checkpoint(path)?
            .ok_or_else(|| unfinished(path, "unfinished: it is empty or cut short"))?;
        let Some(share) = checkpoint.label.share else {
            return Err(unfinished(path, "an unfinished b-file, not a shard"));
        };
        checkpoint.read_to_end(context).map_err(|error| error.within(path.display()))?;
        if checkpoint.stage != Stage::Shard || !checkpoint.contents.has_end {
            return Err(unfinished(path, &format!("unfinished: shard {} has no end", share.shard)));
        }
        Ok(Self {
            path: path.into(),
            label: checkpoint.label,
            share,
            contents: checkpoint.contents,
        })
    }

    fn check_is_like(&self, other: &Self) -> Result<()> {
        let (ours, theirs) = (&self.contents.extent, &other.contents.extent);
        let difference = match self.label.difference(&other.label) {
            Some(difference) => difference,
            None if self.share.shard.of != other.share.shard.of => {
                format!("is shard {}, not one of {}", self.share.shard, other.share.shard.of)
            }
            None if self.share.is_of_candidates != other.share.is_of_candidates => {
                "was split in another way".into()
            }
            None if ours != theirs => format!("has the extent {ours}, not {theirs}"),
            None => return Ok(()),
        };
        Err(self.foreign_to(other, &difference))
    }

    fn foreign_to(&self, other: &Self, difference: &str) -> Error {
        let (ours, theirs) = (self.path.display(), other.path.display());
        Error::new(format!("{ours} does not belong with {theirs}: it {difference}"))
    }
}

impl Defined for Merged {
    fn source(&self) -> Source<'_> {
        Source::Files
    }
}

impl Sequence for Merged {
    fn shape(&self) -> Shape {
        Shape::list(self.shards[0].label.offset)
    }

    fn length(&self) -> Length {
        Length::Known(self.start().position.saturating_add(self.count))
    }

    fn split(&self) -> Split {
        Split::Never("the shards are read in order")
    }

    fn is_increasing(&self) -> bool {
        self.shards[0].share.is_of_candidates
    }

    fn describe(&self) -> Description {
        Description {
            reading: counted(self.shards.len() as u64, "shard"),
            method: "none: the terms are copied",
        }
    }

    fn open(&self, from: Cursor, _: Settings) -> Result<Opened> {
        if from.position < self.start().position {
            return Err(Error::new("the shards start later"));
        }
        let mut merger = Merger {
            checkpoints: Vec::new(),
            heads: BinaryHeap::new(),
            is_search: self.shards[0].share.is_of_candidates,
            is_probable: self.shards.iter().any(|shard| shard.contents.is_probable),
            left: self.count,
        };
        for Member { path, .. } in &self.shards {
            let checkpoint =
                Checkpoint::open(BufReader::new(Reopening { path: path.clone(), place: 0 }))?;
            merger.checkpoints.push(checkpoint.ok_or_else(changed)?);
            merger.advance(merger.checkpoints.len() - 1)?;
        }
        Ok(Opened::at(self.start(), merger))
    }
}

struct Merger {
    checkpoints: Vec<Checkpoint<BufReader<Reopening>>>,
    /// The next index and term of each checkpoint. In a search, the term alone decides the order.
    heads: BinaryHeap<Reverse<(i64, Term, usize)>>,
    is_search: bool,
    is_probable: bool,
    left: u64,
}

impl Merger {
    fn advance(&mut self, checkpoint: usize) -> Result<()> {
        let head = self.checkpoints[checkpoint].next_term()?;
        self.heads.extend(head.map(|(index, term)| {
            Reverse((if self.is_search { 0 } else { index }, term, checkpoint))
        }));
        Ok(())
    }
}

impl Generator for Merger {
    fn fill(&mut self, batch: &mut Batch, _: &Budget) -> Result<Flow> {
        batch.rests_on_probable_primes = self.is_probable;
        while batch.has_room() {
            let Some(left) = self.left.checked_sub(1) else { return Ok(Flow::Ended) };
            let Reverse((_, term, checkpoint)) = self.heads.pop().ok_or_else(changed)?;
            self.left = left;
            self.advance(checkpoint)?;
            if self.is_search
                && self.heads.peek().is_some_and(|Reverse((_, next, _))| *next <= term)
            {
                return Err(Error::new(
                    "two shards have the same term, so one of them is mislabelled",
                ));
            }
            batch.push(&term)?;
        }
        Ok(Flow::More)
    }
}

fn changed() -> Error {
    Error::new("a shard has changed while it was being read")
}

/// Opens its file for each read, since there may be more shards than a process may have open files.
struct Reopening {
    path: PathBuf,
    place: u64,
}

impl Read for Reopening {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.place))?;
        file.read(buffer).inspect(|&length| self.place += length as u64)
    }
}
