//! The automata and the endless words that a run has under way, so that a term goes on from the last.

use arith::failure::{Failure, Result};
use arith::math::automata::{Elementary, Letter, LimitWord, Running, Substitution, Totalistic};

use super::{Call, Items, Value};

const MOST_WORDS: usize = 4;

#[derive(Default)]
pub(super) struct Automata {
    elementary: Running<Elementary>,
    totalistic: Running<Totalistic>,
    /// Each with the first word, the rules and the step that it was made from.
    words: Vec<((Items, Items, u64), LimitWord)>,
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
        let (start, rules) = (self.list(0)?, self.list(1)?);
        let memory = &mut *self.interpreter.memory;
        let (words, budget) = (&mut memory.automata.words, &memory.settings.budget);
        for ((own_start, own_rules, own_step), word) in words.iter_mut() {
            if *own_step == step && own_start.equals(&start)? && own_rules.equals(&rules)? {
                return word.letter(place, budget);
            }
        }
        let word = LimitWord::new(&substitution(&rules)?, &letters(&start)?, step, budget)?;
        let word = word.ok_or_else(|| Failure::unable("the iterates show no endless limit"))?;
        words.truncate(MOST_WORDS - 1);
        words.insert(0, ((start, rules, step), word));
        words[0].1.letter(place, budget)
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
