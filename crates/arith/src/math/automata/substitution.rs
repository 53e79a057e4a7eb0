//! Rules that replace blocks of letters. A word is read from the left: the first rule whose block
//! stands there applies, and a letter where none does is kept.

use crate::failure::{Failure, Result};
use crate::num::Budget;

pub type Letter = i64;

#[derive(Clone, Debug, PartialEq)]
pub struct Substitution {
    /// Each block, which has a letter at least, and its image.
    rules: Vec<[Vec<Letter>; 2]>,
}

impl Substitution {
    pub fn new(rules: Vec<[Vec<Letter>; 2]>) -> Result<Self> {
        match rules.iter().any(|[block, _]| block.is_empty()) {
            true => Err(Failure::undefined("a rule has to replace at least one letter")),
            false => Ok(Self { rules }),
        }
    }

    pub fn rules(&self) -> &[[Vec<Letter>; 2]] {
        &self.rules
    }

    pub fn longest_block(&self) -> usize {
        self.rules.iter().map(|[block, _]| block.len()).max().unwrap_or(1)
    }

    /// In increasing order.
    pub fn alphabet(&self) -> Vec<Letter> {
        let mut letters = Vec::from_iter(self.rules.iter().flatten().flatten().copied());
        letters.sort_unstable();
        letters.dedup();
        letters
    }

    /// How many letters are replaced first, and by what. Of a word that `goes_on`, `None` if that
    /// depends on the letters still to come.
    pub(super) fn first_piece<'a>(
        &'a self,
        word: &'a [Letter],
        goes_on: bool,
    ) -> Option<(usize, &'a [Letter])> {
        let agrees = |block: &[Letter]| block.iter().zip(word).all(|(a, b)| a == b);
        let mut fitting = self.rules.iter().filter(|[block, _]| agrees(block));
        match fitting.find(|[block, _]| goes_on || block.len() <= word.len()) {
            Some([block, image]) => (block.len() <= word.len()).then_some((block.len(), image)),
            None => Some((1, word.get(..1)?)),
        }
    }

    pub fn image(&self, mut word: &[Letter], budget: &Budget) -> Result<Vec<Letter>> {
        let mut image = Vec::new();
        while let Some((length, piece)) = self.first_piece(word, false) {
            append(&mut image, piece, budget)?;
            word = &word[length..];
        }
        Ok(image)
    }

    pub fn iterate(&self, start: &[Letter], steps: u64, budget: &Budget) -> Result<Vec<Letter>> {
        (0..steps).try_fold(start.to_vec(), |word, _| {
            budget.check()?;
            self.image(&word, budget)
        })
    }
}

pub(super) fn append(word: &mut Vec<Letter>, piece: &[Letter], budget: &Budget) -> Result<()> {
    budget.check()?;
    let length = word.len() + piece.len();
    if length > word.capacity() {
        // Its room doubles, and the word that it comes from is still held.
        budget.hold("this word", length as u64, 3 * size_of::<Letter>())?;
    }
    word.extend_from_slice(piece);
    Ok(())
}
