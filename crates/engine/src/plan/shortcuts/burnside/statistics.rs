//! The statistics of a word that no rotation changes.

use arith::failure::{Failure, Result};
use arith::num::ToIndex;

use super::tally::{Gather, Tallies, Tally, checked, last_first};
use crate::eval::{Alphabet, Interpreter, Items, Value};
use crate::statement::{Expr, Selection};

/// Of one width.
const MOST_WINDOWS: u64 = 1 << 20;

/// A condition and a summand in which the variable of the word lists its statistics.
pub struct Summand {
    pub selection: Selection,
    pub body: Expr,
    pub statistics: Vec<Statistic>,
}

pub enum Statistic {
    Length,
    Period,
    Distinct,
    Local(Box<Local>),
}

/// What is gathered from the letters, or from the cyclic windows of a width.
pub struct Local {
    pub gather: Gather,
    pub width: Option<Expr>,
    pub test: Test,
    /// Of one that passes; 1 if there is none.
    pub value: Option<Expr>,
}

pub enum Test {
    Equals(Box<Expr>),
    Passes(Box<Selection>),
}

impl Summand {
    pub fn tallies(
        &self,
        interpreter: &mut Interpreter<'_>,
        alphabet: &Alphabet,
        letters: u64,
    ) -> Result<Tallies> {
        let mut tallies = Tallies { letters, all: Vec::new(), has_distinct: false };
        for statistic in &self.statistics {
            match statistic {
                Statistic::Local(local) => {
                    tallies.all.push(local.tally(interpreter, alphabet, letters)?)
                }
                Statistic::Distinct => tallies.has_distinct = true,
                Statistic::Length | Statistic::Period => {}
            }
        }
        Ok(tallies)
    }
}

impl Local {
    fn tally(&self, it: &mut Interpreter<'_>, alphabet: &Alphabet, letters: u64) -> Result<Tally> {
        let width = self.width.as_ref().map_or(Ok(1), |width| small(it, width))?;
        let count = u32::try_from(width).ok().filter(|width| (1..=20).contains(width));
        let count = count.and_then(|it| letters.checked_pow(it)).filter(|&it| it <= MOST_WINDOWS);
        let count = count.ok_or_else(|| Failure::limit("the windows are too many"))?;
        it.budget().hold("the windows", count, size_of::<i64>())?;
        let value_at = |place| {
            let letter = |letter: u64| alphabet.letter(letter as i64);
            let mut window = Vec::from_iter(last_first(place, letters, width.index()).map(letter));
            window.reverse();
            let member = match self.width {
                Some(_) => Value::List(Items::new(window, it.budget())?),
                None => window.remove(0),
            };
            let passes = match &self.test {
                Test::Equals(value) => it.value(value)?.equals(&member)?,
                Test::Passes(selection) => it.passes(selection, member)?,
            };
            match passes {
                true => self.value.as_ref().map_or(Ok(1), |value| small(it, value)),
                false => Ok(self.gather.of_none()),
            }
        };
        let values = (0..count).map(value_at).collect::<Result<_>>()?;
        Ok(Tally { gather: self.gather, width: width.index(), values })
    }
}

fn small(interpreter: &mut Interpreter<'_>, expr: &Expr) -> Result<i64> {
    checked(interpreter.integer(expr)?.small())
}
