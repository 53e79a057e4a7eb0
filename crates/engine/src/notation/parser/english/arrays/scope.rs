//! The places that a clause is about, and how many of them have to pass.
//!
//! ```text
//! scope   = quantity (element | size {("or" | "and") size} "subblock" | window [along])
//! element = [kinds | "interior"] "element" [letter] | digit
//! window  = amounts "consecutive" "terms" | "consecutive" amounts "terms" | "adjacent pair"
//! ```

use super::directions::RIGHT;
use super::grid::{Block, CELL, Offset};
use super::heading::ELEMENTS;
use super::quantity::Quantity;
use super::{Reader, all, senses};

/// Its elements are written out, and so are the ways to choose among those of a window.
const LONGEST_SIDE: i64 = 8;

#[derive(Clone)]
pub(super) struct Scope {
    pub quantity: Quantity,
    pub places: Places,
}

#[derive(Clone, PartialEq)]
pub(super) enum Places {
    /// Perhaps only those that pass this test.
    Elements(Option<String>),
    Subblocks(Vec<Block>),
    /// The directions may be named later in the clause.
    Windows {
        lengths: Vec<i64>,
        steps: Option<Vec<Offset>>,
    },
}

impl Places {
    pub fn pairs(steps: Vec<Offset>) -> Self {
        Self::Windows { lengths: vec![2], steps: Some(steps) }
    }
}

impl Reader {
    /// Reads the scope of this clause, which has only one.
    pub(super) fn scope(&mut self) -> Option<()> {
        self.said.scope.is_none().then_some(())?;
        let (start, quantity) = (self.at, self.quantity()?);
        self.say("of ?the");
        // The two of "at most two consecutive terms" is no number of windows.
        let is_run = self.hears(&format!("consecutive|adjacent {ELEMENTS}|bits"))
            || self.hears(&format!("{ELEMENTS}|bits in a row"));
        let is_open = is_run && matches!(quantity, Quantity::Counted(_));
        self.doubt(is_open, &senses::CONSECUTIVE_TERMS, start)?;
        let places = self.first_of(&[Self::subblocks, Self::windows, Self::elements])?;
        self.said.scope = Some(Scope { quantity, places });
        Some(())
    }

    /// "of every 2 X 2 subblock", after a statistic.
    pub(super) fn later_scope(&mut self) -> Option<()> {
        self.following("of|in", |reader| {
            if reader.hears("every|each|all") {
                return reader.scope();
            }
            let places = reader.subblocks().filter(|_| reader.previous().is("subblocks"))?;
            reader
                .said
                .scope
                .replace(Scope { quantity: Quantity::Every, places })
                .is_none()
                .then_some(())
        })
    }

    pub(super) fn places(&self) -> Option<&Places> {
        self.said.scope.as_ref().map(|scope| &scope.places)
    }

    /// Whether the clause says that no place passes.
    pub(super) fn is_denial(&self) -> bool {
        self.said.scope.as_ref().is_some_and(|scope| scope.quantity == Quantity::No)
    }

    /// Whether the clause says that every place passes.
    pub(super) fn is_universal(&self) -> bool {
        self.said.scope.as_ref().is_some_and(|scope| scope.quantity == Quantity::Every)
    }

    /// How many elements each place has.
    pub(super) fn place_size(&self) -> Option<usize> {
        let sizes = match self.places()? {
            Places::Elements(_) => vec![1],
            Places::Subblocks(blocks) => blocks.iter().map(|block| block.cells().len()).collect(),
            Places::Windows { lengths, .. } => {
                lengths.iter().flat_map(|&it| usize::try_from(it)).collect()
            }
        };
        sizes.first().copied().filter(|first| sizes.iter().all(|size| size == first))
    }

    pub(super) fn short_side(&mut self) -> Option<i64> {
        self.numeral().filter(|side| (1..=LONGEST_SIDE).contains(side))
    }

    pub(super) fn subblocks(&mut self) -> Option<Places> {
        self.grid.rows.as_ref()?;
        let blocks = self.several("?, or|and", |reader| {
            Some(Block::rectangle(reader.short_side()?, reader.following("X|x", Self::short_side)?))
        })?;
        self.need("subblock|subblocks|block|blocks").map(|()| Places::Subblocks(blocks))
    }

    pub(super) fn windows(&mut self) -> Option<Places> {
        let lengths = self.first_of(&[
            |reader| {
                reader
                    .pick(&[("adjacent pair|pairs", 2), ("adjacent triple|triples", 3)])
                    .map(|it| vec![it])
            },
            |reader| reader.need("two neighbors").map(|()| vec![2]),
            |reader| {
                let is_said = reader.say("consecutive|adjacent");
                let lengths = reader.alternatives_of(Self::short_side);
                let is_said = is_said || reader.say("consecutive|adjacent");
                reader.need(&format!("{ELEMENTS}|bits"))?;
                (reader.say("in a row") || is_said).then(|| lengths.unwrap_or(vec![2]))
            },
        ])?;
        Some(Places::Windows { lengths, steps: self.along() })
    }

    fn elements(&mut self) -> Option<Places> {
        let filter = match self.kinds() {
            Some(kinds) => Some(all(kinds.iter().map(|kind| kind.replace('#', CELL)))),
            None if self.grid.rows.is_none() && self.say("interior") => {
                Some(format!("1 < j < {}", self.grid.columns))
            }
            None => None,
        };
        if !self.say(ELEMENTS) {
            let digit = self.digit().filter(|_| filter.is_none())?;
            return Some(Places::Elements(Some(format!("{CELL} = {digit}"))));
        }
        if !self.say("x ( i , j )") && self.say("?value x|z") {
            self.said.element = Some(self.previous().text.clone());
        }
        Some(Places::Elements(filter))
    }

    /// `1`, `1s`, `1's` or `ones`.
    pub(super) fn digit(&mut self) -> Option<i64> {
        let plurals = [("zeros|zeroes", 0), ("ones", 1), ("twos", 2), ("threes", 3)];
        let digit = self.pick(&plurals).or_else(|| self.numeral())?;
        self.say("?' s");
        Some(digit)
    }

    /// Takes the directions of the windows, if they come next.
    pub(super) fn later_directions(&mut self) {
        if let Some(Places::Windows { steps: None, lengths }) = self.places().cloned()
            && let steps @ Some(_) = self.along()
            && let Some(scope) = &mut self.said.scope
        {
            scope.places = Places::Windows { lengths, steps };
        }
    }

    /// The condition that `test` holds as often as the scope says.
    pub(super) fn throughout(&mut self, scope: &Scope, test: &str) -> Option<String> {
        let (blocks, test) = match &scope.places {
            Places::Elements(filter) => {
                let test = match (filter, &scope.quantity) {
                    (None, _) => test.into(),
                    (Some(filter), Quantity::Every) => format!("not ({filter}) or ({test})"),
                    (Some(_), Quantity::Half(_)) => return None,
                    (Some(filter), _) => format!("{filter} and ({test})"),
                };
                (vec![Block::rectangle(1, 1)], test)
            }
            Places::Subblocks(blocks) => (blocks.clone(), test.into()),
            Places::Windows { lengths, steps } => {
                let steps = match steps {
                    Some(steps) => steps.clone(),
                    None if self.grid.rows.is_none() => vec![RIGHT],
                    None => (lengths == &[2]).then(|| self.usual_directions())?,
                };
                let along = |&length| steps.iter().map(move |&step| Block::window(length, step));
                (lengths.iter().flat_map(along).collect(), test.into())
            }
        };
        let case = |block| Some((self.grid.ranges(block), self.grid.filled(&test, block)?));
        Some(scope.quantity.of(&blocks.iter().map(case).collect::<Option<Vec<_>>>()?))
    }
}
