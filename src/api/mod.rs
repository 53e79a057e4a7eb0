//! The public library. It is thin on purpose: what is here is kept for good.

mod error;
mod term;

use std::fmt;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use terms::compare::{self, Pair};
use terms::format::Writer;
use terms::sequence::{Reader, Settings};
use workbench::catalog::{self, Subject};
use workbench::run::{self, Extent};

pub use self::error::Error;
pub use self::term::Term;
use crate::built_in::BUILT_IN;

/// Where definitions and published terms are looked for.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    sequences: Vec<PathBuf>,
    data: Vec<PathBuf>,
}

impl Catalog {
    /// The built-in sequences. Unlike the command, it reads no folder that it is not given.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also looks for definitions here: after the folders added earlier, before those built in.
    #[must_use]
    pub fn with_sequences(mut self, folder: impl Into<PathBuf>) -> Self {
        self.sequences.push(folder.into());
        self
    }

    /// Also looks for entries and b-files here, in the same order.
    #[must_use]
    pub fn with_data(mut self, folder: impl Into<PathBuf>) -> Self {
        self.data.push(folder.into());
        self
    }

    /// Loads an A-number, an alias, a `.toml` file, or a b-file, entry or plain list.
    ///
    /// A plain list starts at index 1.
    ///
    /// # Errors
    /// If there is no such sequence, or its file cannot be read or has a mistake.
    ///
    /// ```
    /// let catalog = seqgen::Catalog::new();
    /// assert_eq!(catalog.load("fibonacci")?.offset(), 0);
    /// assert!(catalog.load("fibonaci").unwrap_err().to_string().contains("`fibonacci`"));
    /// # Ok::<(), seqgen::Error>(())
    /// ```
    pub fn load(&self, name: impl AsRef<Path>) -> Result<Sequence, Error> {
        self.open().load(name.as_ref(), None).map(Sequence).map_err(Error)
    }

    /// Loads a definition from its TOML text.
    ///
    /// # Errors
    /// If the definition has a mistake, or refers to a sequence that cannot be loaded.
    ///
    /// ```
    /// let game = seqgen::Catalog::new().parse("[take_ends]\nvalues = [1, 2, 10, 3]")?;
    /// assert_eq!(game.term(4)?, Some(11.into()));
    /// # Ok::<(), seqgen::Error>(())
    /// ```
    pub fn parse(&self, definition: &str) -> Result<Sequence, Error> {
        self.open().parse(definition).map(Sequence).map_err(Error)
    }

    fn open(&self) -> catalog::Catalog {
        let mut catalog = catalog::Catalog::new(&BUILT_IN, workbench::host::system_context());
        Self { sequences: catalog.sequences, data: catalog.data } = self.clone();
        catalog
    }
}

/// A sequence of integers with consecutive indices. A triangle is read by rows.
pub struct Sequence(Subject);

impl Sequence {
    /// The index of the first term.
    pub fn offset(&self) -> i64 {
        self.0.sequence.shape().offset
    }

    /// The terms from the first on.
    ///
    /// ```
    /// let lucas = seqgen::Catalog::new().load("A000032")?;
    /// let terms = lucas.terms().take(4).collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(terms, [2, 1, 3, 4].map(seqgen::Term::from));
    /// # Ok::<(), seqgen::Error>(())
    /// ```
    pub fn terms(&self) -> Terms {
        self.terms_from(self.offset())
    }

    /// The terms from this index on, reached by a jump where the sequence allows one.
    pub fn terms_from(&self, index: i64) -> Terms {
        Terms(self.read(index..=i64::MAX).map_err(Some))
    }

    /// The term with this index, or `None` if the sequence or file ends before it.
    ///
    /// # Errors
    /// If the index is below the offset, or the term cannot be computed.
    ///
    /// ```
    /// let fibonacci = seqgen::Catalog::new().load("A45")?;
    /// assert_eq!(fibonacci.term(100)?, Some("354224848179261915075".parse()?));
    /// assert!(fibonacci.term(i64::MAX).unwrap_err().is_limit());
    /// # Ok::<(), seqgen::Error>(())
    /// ```
    pub fn term(&self, index: i64) -> Result<Option<Term>, Error> {
        self.read(index..=index)?.next().transpose().map(|term| term.map(Term)).map_err(Error)
    }

    /// Writes these terms as a strict b-file, and returns how many there were.
    ///
    /// It does not compare them with published terms; [`Sequence::compare`] does.
    ///
    /// # Errors
    /// If the range starts below the offset or holds no term, a term cannot be computed, or
    /// writing fails.
    pub fn write_bfile(&self, indices: RangeInclusive<i64>, out: impl Write) -> Result<u64, Error> {
        let (from, to) = (Some(*indices.start()), Some(*indices.end()));
        let (extent, mut writer) = (Extent { from, to, ..Extent::default() }, Writer::new(out));
        let write = |first, terms: &[_]| writer.bfile_lines(first, terms);
        let outcome = run::drive(&*self.0.sequence, &extent, &settings(), write).map_err(Error)?;
        writer.finish().map(|()| outcome.count()).map_err(Error)
    }

    /// Compares the terms that both sequences have in this range.
    ///
    /// # Errors
    /// If they have none in common there, or a term cannot be computed.
    ///
    /// ```
    /// let catalog = seqgen::Catalog::new();
    /// let comparison = catalog.load("A102849")?.compare(&catalog.load("A088333")?, 1..=20)?;
    /// assert_eq!((comparison.compared(), comparison.differences()), (20, 2));
    /// assert_eq!(comparison.first_difference(), Some(15));
    /// # Ok::<(), seqgen::Error>(())
    /// ```
    pub fn compare(&self, other: &Self, indices: RangeInclusive<i64>) -> Result<Comparison, Error> {
        let (left, right) = (&*self.0.sequence, &*other.0.sequence);
        let compare::Comparison { compared, differences, first, .. } =
            Pair { left, right, indices, settings: settings() }.compare().map_err(Error)?;
        if compared == 0 {
            let message = "nothing to compare: the sequences have no index in common";
            return Err(Error(arith::error::Error::new(message)));
        }
        Ok(Comparison { compared, differences, first_difference: first.map(|first| first.index) })
    }

    fn read(&self, indices: RangeInclusive<i64>) -> Result<Reader, Error> {
        Reader::open(&*self.0.sequence, indices, settings()).map_err(Error)
    }
}

impl fmt::Debug for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sequence").field(&self.0.label()).finish()
    }
}

/// An iterator over terms. It ends with a finite sequence, or after its first error.
pub struct Terms(Result<Reader, Option<Error>>);

impl Iterator for Terms {
    type Item = Result<Term, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.0 {
            Ok(reader) => reader.next().map(|term| term.map(Term).map_err(Error)),
            Err(error) => error.take().map(Err),
        }
    }
}

impl fmt::Debug for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terms").finish_non_exhaustive()
    }
}

/// The result of [`Sequence::compare`].
#[derive(Clone, Debug)]
pub struct Comparison {
    compared: u64,
    differences: u64,
    first_difference: Option<i64>,
}

impl Comparison {
    /// How many terms were compared; never 0.
    pub fn compared(&self) -> u64 {
        self.compared
    }

    /// How many of them differ.
    pub fn differences(&self) -> u64 {
        self.differences
    }

    /// The lowest index at which the terms differ.
    pub fn first_difference(&self) -> Option<i64> {
        self.first_difference
    }
}

/// Each call has a context of its own. The library handles no signal, so nothing interrupts it.
fn settings() -> Settings {
    Settings::of(workbench::host::system_context())
}
