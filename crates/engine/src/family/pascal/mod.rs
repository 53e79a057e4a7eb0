//! `[pascal]`: the binomial coefficients, in one of three arrangements.

mod cells;
mod sums;

use std::sync::Arc;

use arith::error::Result;
use terms::sequence::{
    Cursor, Description, Layout, Opened, Paths, Sequence, Settings, Shape, Split,
};

use super::{Defined, Family, Source, Surroundings};
use crate::fields::{Key, Kind, Presence, Table};

pub const FAMILY: Family = Family {
    name: "pascal",
    description: "A generator: binomial coefficients as a triangle. Rows and columns are \
                  numbered from the offset, which is 0 by default.",
    keys: &[LAYOUT],
    constraints: None,
    read,
};

const LAYOUT: Key = Key {
    name: "layout",
    presence: Presence::Required,
    kind: Kind::Choice(&["rows", "parity", "diagonals"]),
    description: "\"rows\": binomial(n, k), as in A007318. \"parity\": binomial((n+k)/2, k) if \
                  n+k is even, otherwise 0, as in A168561. \"diagonals\": binomial(n-k, k), as \
                  in A011973.",
};

/// Adding up this many rows takes about 50 ms; a later start computes its cells one by one.
const ROWS_WORTH_REPLAYING: u64 = 1500;

#[derive(Clone, Copy)]
enum Arrangement {
    Rows,
    Parity,
    Diagonals,
}

use Arrangement::{Diagonals, Parity, Rows};

/// Rows and columns count from 0 here.
impl Arrangement {
    fn layout(self) -> Layout {
        match self {
            Rows | Parity => Layout::Triangle,
            Diagonals => Layout::HalfTriangle,
        }
    }

    /// The arguments of the binomial coefficient in a cell; `None` if the cell is 0.
    fn binomial(self, n: u64, k: u64) -> Option<(u64, u64)> {
        match self {
            Rows => Some((n, k)),
            Parity => (n + k).is_multiple_of(2).then_some(((n + k) / 2, k)),
            Diagonals => Some((n - k, k)),
        }
    }

    /// The two cells whose sum a cell is, each as (rows up, columns left).
    fn parents(self) -> [(usize, usize); 2] {
        match self {
            Rows => [(1, 0), (1, 1)],
            Parity => [(1, 1), (2, 0)],
            Diagonals => [(1, 0), (2, 1)],
        }
    }
}

pub struct Pascal {
    offset: i64,
    arrangement: Arrangement,
}

fn read(table: &Table<'_>, outside: &Surroundings<'_>) -> Result<Arc<dyn Defined>> {
    let choice = table.require(&LAYOUT)?.choice()?;
    let arrangement = [Rows, Parity, Diagonals][choice];
    Ok(Arc::new(Pascal { offset: outside.offset_or(0)?, arrangement }))
}

impl Defined for Pascal {
    fn source(&self) -> Source<'_> {
        Source::Stated(self.describe().reading)
    }
}

impl Sequence for Pascal {
    fn shape(&self) -> Shape {
        Shape::new(self.offset, self.arrangement.layout())
    }

    fn split(&self) -> Split {
        Split::ByIndex
    }

    fn describe(&self) -> Description {
        let first = self.offset;
        let [n, k] = ["n", "k"].map(|name| match first {
            0 => name.into(),
            _ => format!("({name}{:+})", -i128::from(first)),
        });
        let half = if first == 0 { "n".into() } else { format!("(n{first:+})") };
        let (rule, last) = match self.arrangement {
            Rows => (format!("binomial({n}, {k})"), "n".into()),
            Parity => {
                (format!("(binomial(({n}+{k})/2, {k}) if n+k is even, otherwise 0)"), "n".into())
            }
            Diagonals => (format!("binomial(n-k, {k})"), format!("floor({half}/2)")),
        };
        let reading = format!("T(n,k) = {rule}, {first} <= k <= {last}");
        Description { reading, method: "[pascal]: sums of earlier rows in decimal limbs" }
    }

    fn open(&self, from: Cursor, settings: Settings) -> Result<Opened> {
        let (row, column) = self.arrangement.layout().locate(from.position)?;
        Ok(if settings.paths == Paths::Fast && row <= ROWS_WORTH_REPLAYING {
            Opened::at(Cursor::START, sums::Sums::new(self.arrangement))
        } else {
            Opened::at(from, cells::Cells::new(self.arrangement, row, column, settings.paths))
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use test_support::seeded;

    use crate::testing::{terms_on_both_paths, texts};

    /// Counts, by their length, the ways that the odd/even game can go on after the call `last`.
    fn play(n: usize, last: usize, calls: usize, games: &mut [u64]) {
        if last == n {
            games[calls - 1] += 1;
        }
        for call in (last + 1..=n).step_by(2) {
            play(n, call, calls + 1, games);
        }
    }

    #[test]
    fn parity_counts_the_games_of_odd_and_even() {
        let mut expected = Vec::new();
        for n in 1..=22 {
            let mut games = vec![0; n];
            play(n, 0, 0, &mut games);
            expected.extend(games);
        }
        let terms = terms_on_both_paths("[pascal]\nlayout = 'parity'", 0, expected.len());
        assert_eq!(terms, texts(&expected));
    }

    proptest! {
        #![proptest_config(seeded(60))]

        /// The far starts run over the end of row 3000 (of row 4242 in the diagonals).
        #[test]
        fn the_paths_agree(
            layout in prop::sample::select(vec!["rows", "parity", "diagonals"]),
            offset in -3..3,
            skip in prop_oneof![0..20_000usize, 4_500_500..4_504_600usize, 4_504_450..4_504_510usize],
        ) {
            let definition = format!("offset = {offset}\n[pascal]\nlayout = '{layout}'");
            prop_assert_eq!(terms_on_both_paths(&definition, skip, 60).len(), 60);
        }
    }
}
