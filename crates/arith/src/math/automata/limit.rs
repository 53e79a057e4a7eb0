//! The endless word that every p-th iterate of a substitution tends to.
//!
//! A prefix of a word settles a prefix of its image. If an iterate starts with u, and u settles after
//! p steps a longer word that starts with u, then every p-th iterate from there on starts with u, and
//! the limit can be read off from its own beginning. So each letter that is given is proved.
//!
//! # Complexity
//! O(p) look-ups among the rules for each letter; p words are kept.

use super::substitution::{Letter, Substitution, append};
use crate::failure::{Failure, Result};
use crate::num::{Budget, ToIndex};

/// A prefix that continues itself is sought among so many iterates, while they are this short.
const MOST_ITERATES: usize = 64;
const LONGEST_ITERATE: usize = 1 << 12;

/// A limit has to go on for so many letters to count as one, and two that agree so far count as one.
const SAMPLE: usize = 200;

const LONGEST_PERIOD: u64 = 64;

pub struct LimitWord {
    rules: Substitution,
    /// The limit and its next p - 1 images, each with how many of its letters have been replaced.
    stages: Vec<(Vec<Letter>, usize)>,
    /// How many letters the last stage has given. The first of them repeat the seed.
    given: usize,
}

impl LimitWord {
    /// Of the iterates number 0, `period`, 2*`period` and so on.
    pub fn new(
        rules: &Substitution,
        start: &[Letter],
        period: u64,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        if !(1..=LONGEST_PERIOD).contains(&period) {
            return Err(Failure::limit(format!("the step is from 1 to {LONGEST_PERIOD}")));
        }
        let mut word = start.to_vec();
        for _ in 0..MOST_ITERATES {
            let mut next = word.clone();
            for _ in 0..period {
                if next.len() > LONGEST_ITERATE {
                    return Ok(None);
                }
                next = rules.image(&next, budget)?;
            }
            word.truncate(word.iter().zip(&next).take_while(|(a, b)| a == b).count());
            let mut stages = vec![(Vec::new(), 0); period.index()];
            let length = word.len() + SAMPLE;
            stages[0].0 = word;
            let mut limit = Self { rules: rules.clone(), stages, given: 0 };
            if limit.extend_to(length, budget)? {
                return Ok(Some(limit));
            }
            word = next;
        }
        Ok(None)
    }

    /// Its first letters, by which it is told from another limit.
    pub fn sample(&self) -> &[Letter] {
        &self.stages[0].0[..SAMPLE]
    }

    /// Counted from 0.
    pub fn letter(&mut self, place: u64, budget: &Budget) -> Result<Letter> {
        budget.hold("this word", place, size_of::<Letter>() * self.stages.len())?;
        if !self.extend_to(place.index().saturating_add(1), budget)? {
            let known = self.stages[0].0.len();
            return Err(Failure::unable(format!("the rules settle only {known} letters")));
        }
        Ok(self.stages[0].0[place.index()])
    }

    /// Whether the letters so far settle that many.
    fn extend_to(&mut self, length: usize, budget: &Budget) -> Result<bool> {
        let mut piece = Vec::new();
        while self.stages[0].0.len() < length {
            // The latest stage that can go on does, so that no stage runs far ahead.
            let ready = self.stages.iter().enumerate().rev().find_map(|(at, (word, read))| {
                Some((at, self.rules.first_piece(&word[*read..], true)?))
            });
            let Some((at, (taken, image))) = ready else { return Ok(false) };
            piece.clear();
            piece.extend_from_slice(image);
            let next = (at + 1) % self.stages.len();
            let repeated = if next == 0 { self.stages[0].0.len() - self.given } else { 0 };
            append(&mut self.stages[next].0, piece.get(repeated..).unwrap_or_default(), budget)?;
            self.given += if next == 0 { piece.len() } else { 0 };
            self.stages[at].1 += taken;
        }
        Ok(true)
    }
}
