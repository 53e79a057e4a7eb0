//! What is said of two pieces: "no two adjacent parts are equal", "parts differ by at least 2".
//!
//! ```text
//! pairs = [quantifier] ["two"] ["adjacent"] pieces ["are"] relation
//!       | [quantifier] ["two"] ["adjacent"] "equal" ["adjacent"] pieces
//! ```

use arith::error::Result;

use super::Thing;
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Quantifier, Ranges, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::condition::denied_if;
use crate::notation::parser::english::class::with_value;

const ADJACENT: &str = "adjacent|consecutive|successive|neighboring|neighbouring";

/// Each with whether it is denied.
const QUANTIFIERS: [(&str, (Quantifier, bool)); 4] = [
    ("no", (Quantifier::Some, true)),
    ("all|any|every|each", (Quantifier::Every, false)),
    ("at least ?one", (Quantifier::Some, false)),
    ("some", (Quantifier::Some, false)),
];

/// Claims about u and v, which hold in either order.
const RELATIONS: [(&str, &str); 8] = [
    ("?have|having|has|of ?the same|equal parity", "(u - v) mod 2 = 0"),
    ("?have|having|has|of opposite|different parity|parities", "(u - v) mod 2 = 1"),
    ("equal|identical", "u = v"),
    ("the same", "u = v"),
    ("distinct|different|unequal", "u != v"),
    ("relatively prime", "gcd(u, v) = 1"),
    ("coprime", "gcd(u, v) = 1"),
    ("?have|having|has a common divisor|factor ?> ?1", "gcd(u, v) > 1"),
];

impl Parser {
    /// `bare` is what the words mean with no quantifier.
    pub(super) fn about_pairs(&mut self, thing: &Thing, bare: Option<Quantifier>) -> Result<Claim> {
        let said = self.pick(&QUANTIFIERS);
        let is_two = self.say_any(&["two|2", "pair|pairs of"]);
        let mut is_adjacent = self.say(ADJACENT);
        let is_equal = (is_adjacent || self.reach(1, ADJACENT).is_some() || is_two)
            && self.say("equal|identical");
        is_adjacent |= self.say(ADJACENT);
        let pieces = self.bare_pieces(thing)?;
        // "no consecutive 1's".
        if is_adjacent
            && !is_equal
            && !pieces.said.is_empty()
            && said == Some((Quantifier::Some, true))
            && self.sees_end_of_claim()
            && self.previous().is("s")
            && let Some(list) = pieces.class.list.clone().filter(|it| *it == thing.itself)
        {
            let (i, is_one) = (self.fresh("k"), Claim::all(pieces.said.clone()));
            let at = |place| {
                with_value(
                    &is_one,
                    &pieces.class.variable,
                    &Expr::of(ExprKind::Member { list: list.clone(), place }),
                )
            };
            let claim = Claim::all([at(i.clone()), at(Expr::sum([i.clone(), self.integer(1)]))]);
            let ranges =
                Ranges(vec![self.claim("i in 1..length(L)-1", &[("i", &i), ("L", &list)])?]);
            return Ok(Claim::of(ClaimKind::Quantified {
                quantifier: Quantifier::Some,
                ranges,
                claim,
            })
            .denied());
        }
        let is_plain = pieces.thing.value.is_some()
            && pieces.class.is_plural
            && (!is_adjacent || pieces.said.is_empty() && !pieces.class.is_distinct);
        self.require(
            is_plain && (is_adjacent || is_two || self.hears("differ|differing")),
            "`two`",
        )?;
        // "With two equal parts" may have no third.
        let (quantifier, is_denied) = match (said, bare) {
            (Some(said), _) => said,
            (None, Some(bare)) if !is_two && is_equal == (bare == Quantifier::Some) => {
                (bare, false)
            }
            _ => return Err(self.unexpected("`no`")),
        };
        let (list, [i, j]) = (pieces.class().as_list(), [self.fresh("k"), self.fresh("k")]);
        let values = [("L", &list), ("i", &i), ("j", &j)];
        let (range, next) = match is_adjacent {
            true => ("i in 1..length(L)-1", "i + 1"),
            false => ("i in 1..length(L)-1 and j in i+1..length(L)", "j"),
        };
        let at = |place| Expr::of(ExprKind::Member { list: list.clone(), place });
        let (u, v) = (at(i.clone()), at(self.formula(next, &values)?));
        let claim =
            if is_equal { u.related(Relation::Equal, v) } else { self.relation_of_two(&u, &v)? };
        let ranges = Ranges(self.claim(range, &values)?.conjuncts().into_iter().cloned().collect());
        Ok(denied_if(is_denied, Claim::of(ClaimKind::Quantified { quantifier, ranges, claim })))
    }

    fn relation_of_two(&mut self, u: &Expr, v: &Expr) -> Result<Claim> {
        let values = [("u", u), ("v", v)];
        if self.hears("(")
            && self.reach(2, ",").is_some()
            && self.reach(4, ") satisfying|satisfy|satisfies|with|having|have").is_some()
        {
            let [x, y] = [1, 3].map(|at| Expr::named(&self.ahead(at).text, self.ahead(at).span));
            self.require(
                self.ahead(1).is_letter()
                    && self.ahead(3).is_letter()
                    && self.tokens[..self.at]
                        .iter()
                        .rev()
                        .take(3)
                        .any(|it| ADJACENT.split('|').any(|word| it.is(word))),
                "`adjacent`",
            )?;
            self.at += 6;
            return Ok(with_value(&with_value(&self.condition()?, &x, u), &y, v));
        }
        if self.say("?that|which differ|differs|differing by") {
            let distance = self.formula("abs(u - v)", &values)?;
            return self.said_of_value(&distance);
        }
        if self.say("?that|which sum|summing|add|adding ?up to") {
            let sum = self.formula("u + v", &values)?;
            return self.said_of_value(&sum);
        }
        self.say("are|is|being");
        let is_denied = self.say("not");
        let text = self.pick(&RELATIONS).ok_or_else(|| self.unexpected("`equal`"))?;
        self.require(!self.hears("to|from|as"), "the end of the claim")?;
        Ok(denied_if(is_denied, self.claim(text, &values)?))
    }
}
