//! Permutations of the elements of an array, in which each has only a few moves.
//!
//! ```text
//! permuted = interval "with each element" ("having" change offsets | "moved" distance)
//! change   = "directed index change" | "index change" ("+-(.,.)" | "(+-,+-)")
//! ```
//!
//! Such a permutation is counted as the matrix of the moves that the elements make. Its letters are
//! then few, and each condition looks only at nearby elements.

use super::Reader;
use super::directions::{both_ways, each_once};
use super::grid::Offset;
use super::quantity::Quantity;
use super::scope::{Places, Scope};

const FURTHEST_MOVE: i64 = 4;

impl Reader {
    /// After "of permutations of".
    pub(super) fn permuted(&mut self) -> Option<String> {
        let [first, last] = self.interval()?;
        let count = last.add(&first.negated()).plus(1);
        self.need("with each element")?;
        let moves = self.first_of(&[Self::index_changes, Self::moves_by_distance])?;
        (self.said.least.is_none() && self.sees_end_of_phrase()).then_some(())?;
        (self.said.least, self.said.greatest) =
            (Some(1.into()), Some(i64::try_from(moves.len()).ok()?.into()));
        let moves = self.grid.offsets(&moves);
        let test = format!("staysinside(M, i, j, {moves}) = 1 and arrivals(M, i, j, {moves}) = 1");
        let scope = Scope { quantity: Quantity::Every, places: Places::Elements(None) };
        Some(format!("{count} = {} and {}", self.grid.size(), self.throughout(&scope, &test)?))
    }

    fn index_changes(&mut self) -> Option<Vec<Offset>> {
        if let Some(moves) = self.following("having directed index change", Self::offsets) {
            return Some(moves);
        }
        let has_free_signs = self.pick(&[
            ("having index change ( +- , +- )", true),
            ("having index change +- ( . , . )", false),
        ])?;
        let moves = self.offsets()?;
        let mirrored = moves.iter().filter(|_| has_free_signs).map(|&[down, right]| [down, -right]);
        Some(both_ways(&each_once(mirrored.chain(moves.iter().copied()))))
    }

    /// "moved a city block distance of no more than 2".
    fn moves_by_distance(&mut self) -> Option<Vec<Offset>> {
        self.grid.rows.as_ref()?;
        self.need("moved|moving a city block distance of")?;
        let is_limit = self.say_any(&["no|not more than", "at most"]);
        let distances =
            self.following("?exactly", |reader| reader.alternatives_of(Self::numeral))?;
        let furthest = distances.iter().copied().max().filter(|&it| it <= FURTHEST_MOVE)?;
        let offsets =
            (-furthest..=furthest).flat_map(|i| (-furthest..=furthest).map(move |j| [i, j]));
        let is_allowed = |[i, j]: &Offset| {
            let distance = i.abs() + j.abs();
            distances.contains(&distance) || is_limit && distance < furthest
        };
        Some(offsets.filter(is_allowed).collect())
    }
}
