//! `[take_ends]`: two players in turn take the number at either end of a row.
//!
//! Each plays for the largest total. The N-th term is the first player's total when the row is the
//! first N numbers of `values`, or the first N terms of the sequence `of`.

mod fast;
mod plain;

use std::sync::Arc;

use arith::error::Result;
use arith::num::{Budget, Term};
use terms::sequence::{
    Batch, Cursor, Description, Flow, Generator, Length, Listed, Opened, Paths, Reader, Sequence,
    Settings, Shape, Split,
};

use super::{Defined, Family, Source, Surroundings};
use crate::fields::{Key, Kind, Presence, Table};

pub const FAMILY: Family = Family {
    name: "take_ends",
    description: "A generator: the first player's total when two players take numbers from the \
                  ends of a row of n. Give `of` or `values`. The default offset is 1.",
    keys: &[OF, VALUES],
    constraints: None,
    read,
};

const OF: Key = Key {
    name: "of",
    presence: Presence::Alternative,
    kind: Kind::Text,
    description: "The sequence whose terms are the row: an A-number, an alias, or a path from \
                  this file's folder.",
};

const VALUES: Key = Key {
    name: "values",
    presence: Presence::Alternative,
    kind: Kind::Integers,
    description: "The row itself. The sequence ends with it.",
};

pub struct TakeEnds {
    pub offset: i64,
    pub row: Arc<dyn Defined>,
    pub row_name: String,
}

fn read(table: &Table<'_>, outside: &Surroundings<'_>) -> Result<Arc<dyn Defined>> {
    let (row, row_name): (Arc<dyn Defined>, _) = match (table.get(&OF), table.get(&VALUES)) {
        (Some(of), None) => {
            let name = of.text()?;
            (outside.resolver.resolve(name).map_err(|error| of.blame(error))?, name)
        }
        (None, Some(values)) => {
            let terms = values.integers()?.iter().map(Term::from_int).collect();
            (Arc::new(Listed::new(Shape::list(1), terms)?.complete()), "`values`")
        }
        (Some(_), Some(values)) => return Err(values.key_error("give `of` or `values`, not both")),
        (None, None) => {
            return Err(table
                .error("the row of numbers is missing")
                .with_help("add of = \"NAME\" or values = [1, 2, 10, 3]"));
        }
    };
    Ok(Arc::new(TakeEnds { offset: outside.offset_or(1)?, row, row_name: row_name.into() }))
}

impl Defined for TakeEnds {
    fn source(&self) -> Source<'_> {
        Source::TakeEnds(self)
    }
}

impl Sequence for TakeEnds {
    fn shape(&self) -> Shape {
        Shape::list(self.offset)
    }

    fn length(&self) -> Length {
        self.row.length()
    }

    fn split(&self) -> Split {
        Split::Never("each total depends on the whole row before it")
    }

    fn describe(&self) -> Description {
        let count = match 1 - i128::from(self.offset) {
            0 => "n".into(),
            shift => format!("n{shift:+}"),
        };
        Description {
            reading: format!(
                "a(n) is the first player's total in taking ends from the first {count} terms of {}",
                self.row_name
            ),
            method: "[take_ends]: peaks merged on a stack, at most logarithmic time a term",
        }
    }

    fn open(&self, _: Cursor, settings: Settings) -> Result<Opened> {
        let row = Reader::open(&*self.row, self.row.shape().offset..=i64::MAX, settings.clone())?;
        let row_name = self.row_name.clone();
        Ok(match settings.paths {
            Paths::Fast => {
                Opened::at(Cursor::START, Totals { row, row_name, game: fast::Stack::default() })
            }
            Paths::Plain => {
                let game = plain::Intervals::default();
                Opened::at(Cursor::START, Totals { row, row_name, game })
            }
        })
    }
}

trait Game: Send {
    /// Lengthens the row, and returns the first player's total.
    fn extend(&mut self, number: &Term, budget: &Budget) -> Result<Term>;
}

struct Totals<G> {
    row: Reader,
    row_name: String,
    game: G,
}

impl<G: Game> Generator for Totals<G> {
    fn fill(&mut self, batch: &mut Batch, budget: &Budget) -> Result<Flow> {
        while batch.has_room() {
            let Some(number) = self.row.next_term().map_err(|e| e.within(&self.row_name))? else {
                return Ok(Flow::Ended);
            };
            batch.push(&self.game.extend(number, budget)?)?;
        }
        Ok(Flow::More)
    }
}

#[cfg(test)]
mod tests {
    use arith::num::Int;
    use proptest::collection::vec;
    use proptest::prelude::*;
    use test_support::{edgy_i64, seeded};

    use crate::testing::{terms_on_both_paths, texts};

    /// The totals of the player to move and of the other, over every line of play.
    fn play(row: &[i128]) -> (Int, Int) {
        let Some(last) = row.len().checked_sub(1) else { return (Int::ZERO, Int::ZERO) };
        let take = |number: i128, rest| {
            let (theirs, ours) = play(rest);
            (&ours + &Int::from(number), theirs)
        };
        take(row[0], &row[1..]).max(take(row[last], &row[..last]))
    }

    fn definition(row: &[i128]) -> String {
        format!("[take_ends]\nvalues = {:?}", texts(row))
    }

    fn number() -> impl Strategy<Value = i128> {
        prop_oneof![20 => -4..=4i128, 5 => edgy_i64().prop_map(i128::from), 1 => any::<i128>()]
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn agrees_with_playing_every_game(row in vec(number(), 1..11)) {
            let expected: Vec<_> = (1..=row.len()).map(|n| play(&row[..n]).0).collect();
            prop_assert_eq!(terms_on_both_paths(&definition(&row), 0, 20), texts(&expected));
        }

        /// Sorted stretches make the stack deep, which random rows do not.
        #[test]
        fn the_paths_agree_on_slopes(slopes in vec((vec(-99..99i128, 1..30), any::<bool>()), 1..5)) {
            let mut row = Vec::new();
            for (mut slope, falling) in slopes {
                slope.sort_by_key(|&number| if falling { -number } else { number });
                row.extend(slope);
            }
            prop_assert_eq!(terms_on_both_paths(&definition(&row), 0, 200).len(), row.len());
        }
    }
}
