//! A whole OEIS entry: its terms, and the text of its other fields.

mod formulas;
mod links;

pub use formulas::{FormulaLine, is_marked_unproved, sentences};
pub use links::{BFileLink, escape_html};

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

    /// Its terms have the shape of a triangle even if it is an array, as the keywords say no more.
    pub fn array_shape(&self) -> Option<Shape> {
        Some(Shape::new(self.terms.shape().offset, Layout::Antidiagonals(self.direction()?)))
    }

    pub fn formulas(&self) -> Vec<FormulaLine> {
        formulas::read(self.lines(Tag::Formula))
    }

    pub fn bfile_link(&self) -> Option<BFileLink> {
        let name = self.id?.bfile_name();
        self.lines(Tag::Link).find_map(|line| BFileLink::read(line, &name))
    }
}
