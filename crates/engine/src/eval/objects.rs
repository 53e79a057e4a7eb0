//! The members of a class, as values.

use arith::failure::Result;
use arith::math::classes::{Class, Prefix};
use arith::num::{Budget, ToIndex};

use super::{Items, Value};

/// A class, and how the letters that spell a member become its value.
#[derive(Clone)]
pub struct Objects {
    pub class: Class,
    pub alphabet: Alphabet,
    pub layout: Layout,
}

/// What each letter stands for.
#[derive(Clone)]
pub enum Alphabet {
    /// Itself plus this number.
    Shifted(i64),
    /// The member at that place, from 0.
    Listed(Vec<Value>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Flat,
    Rows {
        rows: usize,
        columns: usize,
    },
    /// Each letter is the block that its place, from 1, is in.
    Blocks,
}

impl Alphabet {
    pub fn letter(&self, letter: i64) -> Value {
        match self {
            Self::Shifted(shift) => Value::small(letter + shift),
            Self::Listed(values) => values[letter.index()].clone(),
        }
    }
}

impl From<Class> for Objects {
    fn from(class: Class) -> Self {
        Self { class, alphabet: Alphabet::Shifted(0), layout: Layout::Flat }
    }
}

impl Objects {
    /// One member at a time, in the lexicographic order of their letters.
    pub fn stream(self, budget: &Budget) -> Result<impl Iterator<Item = Result<Value>> + use<>> {
        let longest = self.class.longest().max(0).unsigned_abs();
        budget.hold("a member of this class", longest, Prefix::BYTES + size_of::<Value>())?;
        let (mut prefix, budget) = (Prefix::new(self.class.clone()), budget.clone());
        Ok(std::iter::from_fn(move || match prefix.advance(&budget) {
            Ok(has_next) => has_next.then(|| self.member(prefix.letters(), &budget)),
            Err(failure) => Some(Err(failure)),
        }))
    }

    /// The member that these letters spell.
    pub fn member(&self, letters: &[i64], budget: &Budget) -> Result<Value> {
        let list = |members| Items::new(members, budget).map(Value::List);
        let value = |&letter: &i64| self.alphabet.letter(letter);
        let word = |letters: &[i64]| list(letters.iter().map(value).collect());
        match self.layout {
            Layout::Flat => word(letters),
            Layout::Rows { rows, columns } => {
                let row = |row| word(&letters[row * columns..][..columns]);
                list((0..rows).map(row).collect::<Result<_>>()?)
            }
            Layout::Blocks => {
                let count = letters.iter().max().map_or(0, |last| last.index() + 1);
                let mut blocks = vec![Vec::new(); count];
                for (element, block) in (1..).zip(letters) {
                    blocks[block.index()].push(Value::small(element));
                }
                list(blocks.into_iter().map(list).collect::<Result<_>>()?)
            }
        }
    }
}
