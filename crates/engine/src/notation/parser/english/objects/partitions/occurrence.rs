//! How often a part occurs: "occurs at most twice", "the multiplicity of the largest part".

use arith::error::Result;

use crate::notation::ast::{Claim, ClaimKind, Expr, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::english::class::with_value;
use crate::notation::parser::english::objects::Thing;
use crate::notation::parser::english::objects::senses;
use crate::notation::parser::english::possession::Quantity;
use crate::notation::parser::english::words::is_numeral;

pub const VERBS: [&str; 4] = [
    "?can|may|must occurs|occur|occurring|appears|appear|appearing",
    "?is|are|being used|repeated",
    "can|may be used|repeated",
    "that|which occurs|occur|appears|appear",
];

const BOUNDS: [(&str, Relation); 6] = [
    ("at least", Relation::AtLeast),
    ("at most", Relation::AtMost),
    ("no|not more than", Relation::AtMost),
    ("more than", Relation::Greater),
    ("less|fewer than", Relation::Less),
    ("?exactly|only|just", Relation::Equal),
];

impl Parser {
    /// What is said of one part: "occurs 2, 3 or 5 times".
    pub(super) fn occurrence(&mut self, part: &Thing) -> Result<Claim> {
        if self.hears("is unique|repeated")
            && (self.ends_at(2) || self.reach(2, "and|or|,").is_some())
        {
            self.take();
            let text = if self.take().is("unique") { "count(o, x) = 1" } else { "count(o, x) > 1" };
            return self.claim_about(part, text, &[]);
        }
        let text = self.pick(&[
            ("?that|which divides|divide|dividing all|every|each", "gcd(o) mod x = 0"),
            ("?that|which ?is|are divisible by all|every|each", "x mod lcm(o) = 0"),
        ]);
        if let Some(text) = text {
            self.demand("?of ?the ?other others|parts|part|factors|factor")?;
            return self.claim_about(part, text, &[]);
        }
        self.occurs(Expr::call("count", [part.owner.clone(), part.itself.clone()]))
    }

    fn occurs(&mut self, count: Expr) -> Result<Claim> {
        let has_verb = self.say_any(&VERBS);
        self.require(has_verb, "`occurs`")?;
        // "Repeated twice" may be three times in all.
        self.require(
            !self.previous().is("repeated") || self.hears("at|more|no|not|an|fewer|less"),
            "`at most`",
        )?;
        // What occurs three times occurs twice, in "no part occurs twice".
        let is_sought =
            self.tokens[..self.at].iter().rev().take(4).any(|it| it.is_any(&["no", "some"]));
        let is_bare = self.hears("twice|thrice") || self.reach(1, "times").is_some();
        self.doubt_if(is_sought && is_bare, &senses::TWICE, self.at - 1)?;
        if self.say("with ?a|an") {
            let claim = self.property_alone(count)?;
            return self.demand("multiplicity").map(|()| claim);
        }
        let in_a_word = self.attempt(|parser| {
            let relation = parser.pick(&BOUNDS).unwrap_or(Relation::Equal);
            let times = parser.pick(&[("once", 1), ("twice", 2), ("thrice", 3)]);
            let times = times.ok_or_else(|| parser.unexpected("`twice`"))?;
            Ok(count.clone().related(relation, parser.integer(times)))
        })?;
        if let Some(claim) = in_a_word {
            return Ok(claim);
        }
        let claim = match self.attempt(Self::several_numbers)? {
            Some(values) => {
                let each = values.into_iter().map(|it| count.clone().related(Relation::Equal, it));
                Claim::joined(ClaimKind::Or, each.collect())
            }
            None => match self.quantity_of_pieces()? {
                Quantity::Counted(variable, claim) => with_value(&claim, &variable, &count),
                _ => return Err(self.unexpected("a number")),
            },
        };
        self.demand("times|time").map(|()| claim)
    }

    /// "2, 3 or 5", "1's and 2's": more than one.
    pub fn several_numbers(&mut self) -> Result<Vec<Expr>> {
        let number = |parser: &mut Self| match parser.attempt(Self::plural_letter)? {
            Some(value) => Ok(value),
            None => {
                let is_alone = !parser.is_kind(0)
                    && !parser
                        .ahead(1)
                        .is_any(&["+", "-", "*", "/", "^", "<", "<=", "kinds", "sorts"]);
                parser.require(is_alone && is_numeral(parser.peek()), "a number")?;
                parser.up_to(Some(1), Self::count)
            }
        };
        let mut values = vec![number(self)?];
        while let Some(value) = self.attempt(|parser| {
            let is_joined = parser.say_any(&["?, and|or", ","]);
            parser.require(is_joined, "`and`").and_then(|()| number(parser))
        })? {
            values.push(value);
        }
        self.require(values.len() > 1, "`and`").map(|()| values)
    }
}
