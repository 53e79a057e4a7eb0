//! Claims about letters that stand side by side, in a word, a necklace or a permutation.
//!
//! ```text
//! repeats    = ("no" | "without" | "at least" | ...) [count] "consecutive" ("1's" | "equal" letters)
//! neighbours = ["no" ["two"] | "all"] "adjacent" [adjective] letters [verb] ("equal" | "differing by" ...)
//!            | "no" ["two"] adjective letters ["are"] "adjacent"
//! ```

use arith::error::Result;

use super::blocks::{LONGEST_BLOCK, Window};
use super::{Thing, senses};
use crate::notation::ast::{Claim, Expr, Quantifier, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::condition::denied_if;
use crate::notation::parser::english::class::with_value;

pub const ADJACENT: &str = "consecutive|adjacent|successive|neighboring|neighbouring";

const LETTERS: &str = "letters|digits|terms|entries|elements|symbols|characters|numbers|integers|values\
                       |beads|bits";

const EQUAL: [&str; 3] =
    ["equal|identical|alike", "the same", "?of|having|with|have the same color|colour"];

/// After these words, "adjacent letters" are all such pairs.
const ASSERTING: [&str; 9] =
    ["with", "having", "have", "has", "which", "where", "that", "whose", "and"];

impl Parser {
    pub(super) fn neighbour_claim(&mut self, thing: &Thing, is_circular: bool) -> Result<Claim> {
        let readings = [Self::repeated_letter, Self::adjacent_letters, Self::letters_kept_apart];
        for reading in readings {
            if let Some(claim) = self.attempt(|parser| reading(parser, thing, is_circular))? {
                return self
                    .require(self.sees_end_of_clause(), "the end of the clause")
                    .map(|()| claim);
            }
        }
        Err(self.unexpected("`adjacent`"))
    }

    /// "no three consecutive 1's", "at least two consecutive 0's", "no 3 consecutive equal letters".
    fn repeated_letter(&mut self, thing: &Thing, is_circular: bool) -> Result<Claim> {
        let (is_denied, extra) = self
            .pick(&[
                ("no|without|avoiding|avoid|avoids more than", (true, 1)),
                ("at most", (true, 1)),
                ("more than", (false, 1)),
                ("fewer|less than", (true, 0)),
                ("no|without|avoiding|avoid|avoids ?any", (true, 0)),
                ("at least", (false, 0)),
            ])
            .unwrap_or((false, 0));
        let is_pair = self.say("?a pair|pairs of") || self.hears(ADJACENT) && extra == 0;
        self.require(!is_pair || is_denied || self.hears(ADJACENT), "a number")?;
        let count = if is_pair { self.integer(2) } else { self.count()? };
        self.say("or more");
        let letter = self.letter_in_a_row()?;
        let length =
            count.literal().and_then(|it| usize::try_from(it.clamped().saturating_add(extra)).ok());
        let has_run = match length.filter(|it| (2..=LONGEST_BLOCK).contains(it)) {
            Some(length) => {
                let Window { mut pieces, letters } = self.window(thing, length, is_circular)?;
                let model = letter.unwrap_or(letters[0].clone());
                let others = letters.into_iter().filter(|it| *it != model);
                pieces.said.extend(others.map(|it| it.related(Relation::Equal, model.clone())));
                pieces.exists()
            }
            None => {
                self.require(!is_circular, "a small number")?;
                let least = Expr::sum([count, self.integer(extra)]);
                let (text, letter) = match letter {
                    Some(letter) => {
                        ("(first(y) = v and length(y) >= m) for some y in runs(p)", letter)
                    }
                    None => ("y >= m for some y in runlengths(p)", self.integer(0)),
                };
                self.claim_about(thing, text, &[("v", &letter), ("m", &least)])?
            }
        };
        Ok(denied_if(is_denied, has_run))
    }

    /// The letter of "consecutive 1's" or "0's in a row", and none for "consecutive equal letters".
    fn letter_in_a_row(&mut self) -> Result<Option<Expr>> {
        let any = [
            format!("equal|identical {ADJACENT} {LETTERS}"),
            format!("{ADJACENT} equal|identical {LETTERS}"),
            format!("{LETTERS} in a row equal"),
        ];
        if any.iter().any(|words| self.say(words)) {
            return Ok(None);
        }
        let is_adjacent = self.say(ADJACENT);
        let letter = self.lone_letter()?;
        self.demand_if(!is_adjacent, "in a row").map(|()| Some(letter))
    }

    /// "no two consecutive terms equal", "adjacent letters differ by at most 1", "no adjacent even numbers".
    fn adjacent_letters(&mut self, thing: &Thing, is_circular: bool) -> Result<Claim> {
        let is_denied = self.say("no|without|avoiding|avoid|avoids");
        // "Two adjacent letters" may be some, and so may those that an object contains or lacks.
        let is_asserted =
            self.previous().is_any(&ASSERTING) && !self.tokens[self.at.saturating_sub(2)].is("not");
        let is_every = !is_denied && self.say("all|any ?two");
        let is_open = !is_denied && !is_every && (!is_asserted || self.hears("two|2"));
        let is_named = self.hears(&format!("?two|2 {ADJACENT} {LETTERS}"));
        self.doubt_if(is_open && is_named, &senses::ADJACENT_LETTERS, self.at)?;
        self.require(!is_open, "`all`")?;
        if is_denied {
            self.say("?any ?two|2");
        }
        self.demand(ADJACENT)?;
        let Window { pieces, letters } = self.window(thing, 2, is_circular)?;
        let (x, y) = (&letters[0], &letters[1]);
        let claim = if let Some(both) = self.attempt(|parser| parser.both_of_a_kind(x, y))? {
            self.require(is_denied, "`no`").map(|()| both)?
        } else {
            self.demand(LETTERS)?;
            self.say("?that|which ?are|being|is");
            self.said_of_neighbours(x, y, is_denied)?
        };
        Ok(pieces.quantified(Quantifier::Every, denied_if(is_denied, claim)))
    }

    fn said_of_neighbours(&mut self, x: &Expr, y: &Expr, is_denied: bool) -> Result<Claim> {
        let values = [("x", x), ("y", y)];
        if self.say_any(&EQUAL) {
            return self.claim("x = y", &values);
        }
        if self.say_any(&[
            "distinct|different|unequal",
            "have|having different|distinct colors|colours",
        ]) {
            return self.claim("x != y", &values);
        }
        if self.say_any(&["coprime", "relatively prime"]) {
            return self.claim("gcd(x, y) = 1", &values);
        }
        // The letters i and i + 1 of "avoiding consecutive letters a_i, a_{i+1}".
        if is_denied && self.eat_any(&["a_i , a_ { i + 1 }", "a ( i ) , a ( i + 1 )"]) {
            return self.claim("y = x + 1", &values);
        }
        let measure = self.pick(&[
            ("differ|differs|differing by", "abs(x - y)"),
            ("have|having|at|with distance", "abs(x - y)"),
            ("sum|sums|summing|add|adding ?up to", "x + y"),
        ]);
        let measure = measure.ok_or_else(|| self.unexpected("`equal`"))?;
        let value = self.formula(measure, &values)?;
        self.said_of_value(&value)
    }

    /// "no two even numbers are adjacent", "no two 1's adjacent".
    fn letters_kept_apart(&mut self, thing: &Thing, is_circular: bool) -> Result<Claim> {
        self.demand("no ?two|2")?;
        let Window { pieces, letters } = self.window(thing, 2, is_circular)?;
        let (x, y) = (&letters[0], &letters[1]);
        let both = if self.say("equal|identical") {
            self.demand(LETTERS).map(|()| x.clone().related(Relation::Equal, y.clone()))?
        } else if let Some(letter) = self.attempt(Self::plural_letter)? {
            Claim::all([x, y].map(|it| it.clone().related(Relation::Equal, letter.clone())))
        } else {
            self.both_of_a_kind(x, y)?
        };
        self.say("are|being");
        self.demand("adjacent|neighbors|neighbours")?;
        Ok(pieces.quantified(Quantifier::Every, both.denied()))
    }

    /// "even numbers".
    fn both_of_a_kind(&mut self, x: &Expr, y: &Expr) -> Result<Claim> {
        let value = self.fresh("k");
        let claim = self.up_to(Some(1), |parser| parser.property_alone(value.clone()))?;
        self.demand(LETTERS)?;
        Ok(Claim::all([x, y].map(|it| with_value(&claim, &value, it))))
    }
}
