//! Directions, each as the offset of one step along it.
//!
//! ```text
//! along   = adverb {("," | "and" | "or") adverb} | "in" ["every" | "any"] lines
//! lines   = ("row" | "column" | "diagonal" | "antidiagonal") {("," | "and" | "or") ...}
//! offsets = pair {[","] ["or"] pair}
//! ```
//!
//! Diagonals and antidiagonals are both read downwards, unless the words say otherwise.

use super::Reader;
use super::grid::Offset;

pub(super) const RIGHT: Offset = [0, 1];
pub(super) const DOWN: Offset = [1, 0];
pub(super) const SOUTHEAST: Offset = [1, 1];
pub(super) const SOUTHWEST: Offset = [1, -1];

const KING: &[Offset] = &[RIGHT, DOWN, SOUTHEAST, SOUTHWEST];
const KNIGHT: &[Offset] = &[[1, 2], [2, 1], [2, -1], [1, -2]];

const BETWEEN: &str = "?, ?and|or";

type Words = [(&'static str, &'static [Offset])];

const ADVERBS: &Words = &[
    ("horizontally|rightwards", &[RIGHT]),
    ("vertically|downwards", &[DOWN]),
    ("diagonally nw to se", &[SOUTHEAST]),
    ("diagonally", &[SOUTHEAST]),
    ("nw ?to se diagonally", &[SOUTHEAST]),
    ("antidiagonally ne to sw", &[SOUTHWEST]),
    ("antidiagonally", &[SOUTHWEST]),
    ("ne ?to sw antidiagonally", &[SOUTHWEST]),
    ("king move", KING),
    ("knight move", KNIGHT),
];

const ADJECTIVES: &Words = &[
    ("horizontal", &[RIGHT]),
    ("vertical", &[DOWN]),
    ("diagonal", &[SOUTHEAST]),
    ("antidiagonal", &[SOUTHWEST]),
    ("king move", KING),
    ("knight move", KNIGHT),
];

/// Each names a single neighbor.
const SIDES: &Words = &[
    ("left upward diagonal", &[[-1, -1]]),
    ("right upward antidiagonal", &[[-1, 1]]),
    ("leftward|west", &[[0, -1]]),
    ("rightward|east", &[RIGHT]),
    ("upward|north", &[[-1, 0]]),
    ("downward|south", &[DOWN]),
    ("northwest", &[[-1, -1]]),
    ("northeast", &[[-1, 1]]),
    ("southwest", &[SOUTHWEST]),
    ("southeast", &[SOUTHEAST]),
];

const LINES: &Words = &[
    ("row|rows", &[RIGHT]),
    ("column|columns", &[DOWN]),
    ("diagonal|diagonals", &[SOUTHEAST]),
    ("nw ?to se diagonal|diagonals", &[SOUTHEAST]),
    ("antidiagonal|antidiagonals", &[SOUTHWEST]),
    ("ne ?to sw antidiagonal|antidiagonals", &[SOUTHWEST]),
];

/// Each step and its opposite.
pub(super) fn both_ways(steps: &[Offset]) -> Vec<Offset> {
    each_once(steps.iter().flat_map(|&[down, right]| [[-down, -right], [down, right]]))
}

pub(super) fn each_once(offsets: impl IntoIterator<Item = Offset>) -> Vec<Offset> {
    let mut offsets = Vec::from_iter(offsets);
    offsets.sort_unstable();
    offsets.dedup();
    offsets
}

impl Reader {
    fn directions(&mut self, words: &Words) -> Option<Vec<Offset>> {
        self.grid.rows.as_ref()?;
        let steps = self.several(BETWEEN, |reader| reader.pick(words))?;
        Some(each_once(steps.concat()))
    }

    pub(super) fn adverbs(&mut self) -> Option<Vec<Offset>> {
        self.directions(ADVERBS)
    }

    pub(super) fn adjectives(&mut self) -> Option<Vec<Offset>> {
        self.directions(ADJECTIVES)
    }

    pub(super) fn sides(&mut self) -> Option<Vec<Offset>> {
        self.directions(SIDES)
    }

    pub(super) fn lines(&mut self) -> Option<Vec<Offset>> {
        self.directions(LINES)
    }

    pub(super) fn along(&mut self) -> Option<Vec<Offset>> {
        self.adverbs().or_else(|| self.following("in|along ?any|every|each|all|the", Self::lines))
    }

    /// The directions of neighbors, where the words name none.
    pub(super) fn usual_directions(&mut self) -> Vec<Offset> {
        if self.grid.rows.is_none() {
            return vec![RIGHT];
        }
        if let Some(steps) = self.said.adjacency.clone() {
            self.by_convention("elements are adjacent in the directions that were named before");
            return steps;
        }
        self.by_convention("elements are adjacent horizontally and vertically");
        vec![RIGHT, DOWN]
    }

    /// `(-1,0) (0,-1) or (-2,-2)`, perhaps without the brackets.
    pub(super) fn offsets(&mut self) -> Option<Vec<Offset>> {
        self.grid.rows.as_ref()?;
        let offsets = self.several(BETWEEN, |reader| {
            let is_bracketed = reader.say("(");
            let offset = [reader.signed_numeral()?, reader.following(",", Self::signed_numeral)?];
            (!is_bracketed || reader.say(")")).then_some(offset)
        });
        offsets.map(each_once)
    }
}
