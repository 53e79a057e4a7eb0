//! The ways to try a reading and go back, which all the rules share.

use super::{Reader, Rule};
use crate::notation::parser::english::senses::Senses;
use crate::notation::with_stack;

/// Going back can double the work at every level. The names in the OEIS take a few thousand tries.
const MOST_TRIES: usize = 1 << 16;

impl Reader {
    /// `None`, with nothing taken, if the words do not fit.
    pub(super) fn maybe<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.tries += 1;
        let (at, said) = (self.at, self.said.clone());
        let read = if self.tries > MOST_TRIES { None } else { with_stack(|| rule(self)) };
        self.furthest = self.furthest.max(self.at);
        if read.is_none() {
            (self.words.at, self.said) = (at, said);
        }
        // Past the limit a shorter reading might fit, so none does.
        read.filter(|_| self.tries <= MOST_TRIES)
    }

    /// What the rule would read, with nothing taken.
    pub(super) fn looking<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (mut read, furthest) = (None, self.furthest);
        self.maybe(|reader| {
            read = rule(reader);
            None::<()>
        });
        self.furthest = furthest;
        read
    }

    pub(super) fn first_of<T>(&mut self, rules: &[Rule<T>]) -> Option<T> {
        rules.iter().find_map(|rule| self.maybe(rule))
    }

    /// What the rule reads after these words, if both fit.
    pub(super) fn following<T>(
        &mut self,
        words: &str,
        rule: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        self.hears(words).then_some(())?;
        self.maybe(|reader| reader.need(words).and_then(|()| rule(reader)))
    }

    /// One item or more, with these words between them.
    pub(super) fn several<T>(
        &mut self,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = vec![self.maybe(&mut item)?];
        while let Some(next) = self.following(separator, &mut item) {
            items.push(next);
        }
        Some(items)
    }

    /// Claims that are all joined by "and", or all by "or".
    pub(super) fn joined(
        &mut self,
        mut claim: impl FnMut(&mut Self) -> Option<String>,
    ) -> Option<String> {
        let mut claims = vec![claim(self)?];
        for word in ["and", "or"] {
            while let Some(next) = self.following(word, &mut claim) {
                claims.push(next);
            }
            if claims.len() > 1 {
                return Some(format!("({})", claims.join(&format!(" {word} "))));
            }
        }
        claims.pop()
    }

    pub(super) fn need(&mut self, words: &str) -> Option<()> {
        self.say(words).then_some(())
    }

    /// As [`Parser::doubt_if`](crate::notation::parser::Parser::doubt_if).
    pub(super) fn doubt(&mut self, is_open: bool, senses: &Senses, start: usize) -> Option<()> {
        self.words.doubt_if(is_open, senses, start).ok()
    }

    /// A variable that no other fold has.
    pub(super) fn variable(&mut self) -> String {
        self.said.variables += 1;
        format!("v{}", self.said.variables)
    }

    pub(super) fn by_convention(&mut self, convention: &'static str) {
        if !self.said.conventions.contains(&convention) {
            self.said.conventions.push(convention);
        }
    }
}
