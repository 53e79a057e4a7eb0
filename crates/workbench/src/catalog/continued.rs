//! An entry that has no definition: its published terms, and past them what its name gives.

use std::sync::{Arc, OnceLock};

use arith::error::{Error, Result};
use arith::num::Budget;
use engine::family::{Defined, Formula, Source};
use terms::format::entry::Entry;
use terms::sequence::{
    Batch, Cursor, Description, Flow, Generator, Id, Layout, Length, Listed, Opened, Reader,
    Sequence, Settings, Shape, Split,
};

use super::{Catalog, File};

/// For a name to give the published terms, if it is wanted only for a program or for its rows. A
/// few seconds.
const BRIEF_STEPS: u64 = 50_000_000;

/// A triangle whose first rows have 1, 2, 3, ... terms is taken to be regular.
const TELLING_ROWS: u64 = 6;

/// Its length is that of the published terms, so only an extent or a reference that asks for more
/// has the name read.
#[derive(Clone)]
pub(super) struct Continued {
    id: Id,
    published: Listed,
    file: File,
    catalog: Catalog,
    /// A failure is not kept, since it may be due to the limits of one trial.
    by_name: Arc<OnceLock<Formula>>,
}

impl Continued {
    pub fn new(id: Id, published: Listed, file: File, catalog: Catalog) -> Self {
        Self { id, published, file, catalog, by_name: Default::default() }
    }

    fn formula(&self, settings: &Settings) -> Result<&Formula> {
        if let Some(formula) = self.by_name.get() {
            return Ok(formula);
        }
        let Self { id, published, file, catalog, by_name } = self;
        let last = *published.indices().end();
        let ended = format!("{id} has no definition, and the terms in {file} end at a({last})");
        let formula = catalog.formula_of_name(*id, published, settings);
        let formula = formula.map_err(|error| error.within(&ended))?;
        let formula = formula.ok_or_else(|| Error::new(ended))?;
        Ok(by_name.get_or_init(|| formula))
    }

    fn brief_settings(&self) -> Settings {
        let settings = &self.catalog.settings;
        settings.in_context(settings.context().within_steps(BRIEF_STEPS))
    }

    /// Those of its name, if that gives every published term.
    fn irregular_rows(&self, entry: &Entry) -> Option<Shape> {
        let shape = self.catalog.read_name(self.id, entry).ok()?.sequence.shape();
        let is_odd = |row| shape.layout.row_length(row).is_ok_and(|length| length != row + 1);
        let is_ragged = shape.has_rows() && (0..TELLING_ROWS).any(is_odd);
        Some(is_ragged.then(|| self.formula(&self.brief_settings()))?.ok()?.shape())
    }
}

impl Sequence for Continued {
    fn shape(&self) -> Shape {
        self.published.shape()
    }

    fn length(&self) -> Length {
        self.published.length()
    }

    /// A reference asks this for each far term, and walks if jumps have turned out to be dear.
    fn split(&self) -> Split {
        match self.by_name.get() {
            Some(formula) if !formula.split().can_jump() => {
                Split::Never("its name gives the terms in order")
            }
            _ => Split::ByIndex,
        }
    }

    fn describe(&self) -> Description {
        self.published.describe()
    }

    fn open(&self, from: Cursor, settings: Settings) -> Result<Opened> {
        let copier = self.published.open(from, settings.clone())?.generator;
        let first_computed = from.position.max(self.published.count());
        let stage = Stage::Copying(copier);
        Ok(Opened::at(from, Continuing { entry: self.clone(), settings, first_computed, stage }))
    }
}

impl Defined for Continued {
    fn source(&self) -> Source<'_> {
        match self.formula(&self.brief_settings()) {
            Ok(formula) if has_cells_of(&formula.shape(), &self.shape()) => {
                Source::Formula(formula)
            }
            _ => Source::Listed(&self.published),
        }
    }

    fn as_table(&self) -> Option<(Arc<dyn Defined>, &'static str)> {
        let entry = self.catalog.first_entry(self.id)?;
        let (shape, why) = match self.irregular_rows(&entry) {
            Some(shape) => (shape, "has the rows that its name gives"),
            None if !self.shape().has_rows() && is_called_triangle(&entry) => {
                let shape = Shape::new(self.shape().offset, Layout::Triangle);
                (shape, "is a regular triangle, though it lacks the keyword `tabl`")
            }
            None => return None,
        };
        let published = self.published.clone().shaped_like(shape);
        Some((Arc::new(Self { published, ..self.clone() }), why))
    }
}

fn is_called_triangle(entry: &Entry) -> bool {
    let name = entry.name().unwrap_or_default().to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| name.contains(word));
    says(&["triangle", "triangular array", "matri", "<=k<=n", "<= k <= n"])
        && !says(&["irregular", "antidiagonal", "sums of", "numbers in"])
        && !entry.has_keyword("tabf")
}

/// Whether T(n,k) means in `ours` what a reference means by it.
fn has_cells_of(ours: &Shape, cited: &Shape) -> bool {
    match (&ours.layout, &cited.layout) {
        (_, Layout::List) => true,
        (Layout::Triangle, Layout::Triangle) => ours.corner == cited.corner,
        (Layout::Antidiagonals(a), Layout::Antidiagonals(b)) => {
            a == b && ours.corner == cited.corner
        }
        _ => false,
    }
}

struct Continuing {
    entry: Continued,
    settings: Settings,
    /// A position.
    first_computed: u64,
    stage: Stage,
}

enum Stage {
    Copying(Box<dyn Generator>),
    Computing(Box<Reader>),
}

impl Generator for Continuing {
    fn fill(&mut self, batch: &mut Batch, budget: &Budget) -> Result<Flow> {
        match &mut self.stage {
            Stage::Computing(reader) => reader.pass_on(batch, budget),
            Stage::Copying(copier) => {
                // The last published terms go out before the name takes its time.
                if copier.fill(batch, budget)? == Flow::More || !batch.terms().is_empty() {
                    return Ok(Flow::More);
                }
                let formula = self.entry.formula(&self.settings)?;
                let first = self.entry.shape().offset.saturating_add_unsigned(self.first_computed);
                let indices = first..=first.saturating_add_unsigned(batch.horizon - 1);
                let reader = Reader::open(formula, indices, self.settings.clone())?;
                self.stage = Stage::Computing(reader.into());
                Ok(Flow::More)
            }
        }
    }
}
