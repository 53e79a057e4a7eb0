//! The automata and the endless words that a run has under way, so that a term goes on from the last.

use arith::failure::{Failure, Result};
use arith::math::automata::{
    Elementary, Lengths, Letter, LimitWord, Running, Substitution, Totalistic,
};
use arith::num::Int;

use super::{Call, Items, Value};

const MOST_KEPT: usize = 4;

#[derive(Default)]
pub(super) struct Automata {
    elementary: Running<Elementary>,
    totalistic: Running<Totalistic>,
    limits: Vec<(Origin, LimitWord)>,
    lengths: Vec<(Origin, Lengths)>,
}

/// A first word, its rules, and how many passes of them make a step.
struct Origin {
    start: Items,
    rules: Items,
    step: u64,
}

impl Call<'_, '_> {
    /// Of the rule and at the stage that the first two arguments give.
    pub fn elementary(&mut self) -> Result<&Elementary> {
        let (rule, stage) = (self.rule_below(256)?, self.count(1)?);
        let memory = &mut *self.interpreter.memory;
        memory.automata.elementary.at(rule, stage, &memory.settings.budget)
    }

    pub fn totalistic(&mut self) -> Result<&Totalistic> {
        let (rule, stage) = (self.rule_below(1024)?, self.count(1)?);
        let memory = &mut *self.interpreter.memory;
        memory.automata.totalistic.at(rule, stage, &memory.settings.budget)
    }

    pub fn rule_below(&mut self, end: u16) -> Result<u16> {
        let rule = u16::try_from(self.integer(0)?.clamped()).ok().filter(|&rule| rule < end);
        rule.ok_or_else(|| Failure::undefined(format!("the rules are from 0 to {}", end - 1)))
    }

    /// The first two arguments, as a word and the rules for it.
    pub fn word_and_rules(&mut self) -> Result<(Vec<Letter>, Substitution)> {
        Ok((letters(&self.list(0)?)?, substitution(&self.list(1)?)?))
    }

    /// A letter, counted from 0, of the limit of that word under those rules.
    pub fn letter_of_limit(&mut self, place: u64, step: u64) -> Result<Letter> {
        let origin = Origin { start: self.list(0)?, rules: self.list(1)?, step };
        let memory = &mut *self.interpreter.memory;
        let budget = &memory.settings.budget;
        let word = origin.among(&mut memory.automata.limits, |rules, start| {
            let word = LimitWord::new(&rules, &start, step, budget)?;
            word.ok_or_else(|| Failure::unable("the iterates show no endless limit"))
        });
        word?.letter(place, budget)
    }

    pub fn length_of_iterate(&mut self, steps: u64) -> Result<Int> {
        let origin = Origin { start: self.list(0)?, rules: self.list(1)?, step: 1 };
        let memory = &mut *self.interpreter.memory;
        let lengths = origin
            .among(&mut memory.automata.lengths, |rules, start| Ok(Lengths::new(rules, start)));
        lengths?.after(steps, &memory.settings.budget)
    }
}

impl Origin {
    /// What is kept for it, which is made if there is none.
    fn among<T>(
        self,
        kept: &mut Vec<(Self, T)>,
        make: impl FnOnce(Substitution, Vec<Letter>) -> Result<T>,
    ) -> Result<&mut T> {
        for (at, (Self { start, rules, step }, _)) in kept.iter().enumerate() {
            if *step == self.step && start.equals(&self.start)? && rules.equals(&self.rules)? {
                return Ok(&mut kept[at].1);
            }
        }
        let made = make(substitution(&self.rules)?, letters(&self.start)?)?;
        kept.truncate(MOST_KEPT - 1);
        kept.insert(0, (self, made));
        Ok(&mut kept[0].1)
    }
}

fn letters(word: &Items) -> Result<Vec<Letter>> {
    let letters: Option<_> = word.integers()?.iter().map(|letter| letter.small()).collect();
    letters.ok_or_else(|| Failure::limit("a letter has at most 63 bits"))
}

fn substitution(rules: &Items) -> Result<Substitution> {
    let rule = |rule: &Value| match rule {
        Value::List(pair) if let [Value::List(block), Value::List(image)] = &pair[..] => {
            Ok([letters(block)?, letters(image)?])
        }
        _ => Err(Failure::undefined("a rule is a list of two: a block, and its image")),
    };
    Substitution::new(rules.iter().map(rule).collect::<Result<_>>()?)
}
