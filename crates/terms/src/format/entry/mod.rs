//! A whole OEIS entry: its terms, and the text of its other fields.

mod formulas;
mod links;
mod standing;

pub use formulas::{FormulaLine, bare_formula, is_marked_unproved, sentences};
pub use links::{BFileLink, escape_html};
pub use standing::Inactive;

use arith::num::Int;

use crate::sequence::{Direction, Id, Layout, Listed, Sequence, Shape};

#[derive(Clone)]
pub struct Entry {
    pub id: Option<Id>,
    pub terms: Listed,
    pub(super) lines: Vec<(char, String)>,
}

/// The fields that are used, by their tags in the internal format.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Tag {
    Name = b'N',
    Link = b'H',
    Formula = b'F',
    Example = b'e',
    Program = b'o',
    CrossReferences = b'Y',
    Keywords = b'K',
    Offset = b'O',
}

impl Entry {
    pub fn lines(&self, tag: Tag) -> impl Iterator<Item = &str> {
        let tagged = self.lines.iter().filter(move |(own, _)| *own == char::from(tag as u8));
        tagged.map(|(_, text)| text.as_str())
    }

    pub fn name(&self) -> Option<&str> {
        self.lines(Tag::Name).next()
    }

    /// Every real entry has a name. The built-in ones are cut down to their terms.
    pub fn is_whole(&self) -> bool {
        self.name().is_some()
    }

    pub fn keywords(&self) -> impl Iterator<Item = &str> {
        self.lines(Tag::Keywords).flat_map(|line| line.split(',')).map(str::trim)
    }

    pub fn has_keyword(&self, word: &str) -> bool {
        self.keywords().any(|own| own == word)
    }

    pub fn inactive(&self) -> Option<Inactive> {
        self.keywords().find_map(Inactive::of_keyword)
    }

    pub fn is_finite(&self) -> bool {
        self.has_keyword("fini") || self.has_keyword("full")
    }

    /// Whether so many terms are all that there are. `full` says that DATA or the b-file has them.
    pub fn ends_after(&self, count: u64) -> bool {
        let shown = self.terms.count();
        let is_all_of = |link: BFileLink| match link.count(&self.terms.shape()) {
            Some(linked) => count >= linked,
            None => count > shown,
        };
        self.has_keyword("full") && count >= shown && self.bfile_link().is_none_or(is_all_of)
    }

    /// If it is an array. Only its name tells that from a triangle.
    pub fn direction(&self) -> Option<Direction> {
        let name = self.name()?.to_lowercase();
        let is_array = self.keywords().any(|word| word == "tabl")
            && name.contains("diagonals")
            && !name.contains("by rows");
        let is_ascending = ["ascending", "upward", "rising", "diagonals up"]
            .iter()
            .any(|word| name.contains(word));
        is_array.then_some(if is_ascending { Direction::Ascending } else { Direction::Descending })
    }

    /// Whether it is an array whose antidiagonals descend only by custom.
    pub fn leaves_direction_open(&self) -> bool {
        let name = self.name().unwrap_or_default().to_lowercase();
        let words = ["descending", "downward", "falling", "diagonals down"];
        self.direction() == Some(Direction::Descending) && !words.iter().any(|it| name.contains(it))
    }

    /// Its terms have the shape of a triangle even if it is an array, as the keywords say no more.
    /// In "Also the array ...", the name has given other rows first.
    pub fn array_shape(&self) -> Option<Shape> {
        let name = self.name()?.to_lowercase();
        if name.split("diagonals").next()?.contains("also ") {
            return None;
        }
        Some(Shape::new(self.terms.shape().offset, Layout::Antidiagonals(self.direction()?)))
    }

    pub fn formulas(&self) -> Vec<FormulaLine> {
        formulas::read(self.lines(Tag::Formula))
    }

    /// The coefficients of the linear recurrence that a link gives, that of a(n-1) first.
    pub fn signature(&self) -> Option<Vec<Int>> {
        self.lines(Tag::Link).find_map(links::signature_in)
    }

    /// The A-numbers that the lines of this field mention.
    pub fn cited_in(&self, tag: Tag) -> impl Iterator<Item = Id> {
        self.lines(tag).flat_map(Id::all_in)
    }

    pub fn bfile_link(&self) -> Option<BFileLink> {
        let name = self.id?.bfile_name();
        self.lines(Tag::Link).find_map(|line| BFileLink::read(line, &name))
    }
}
