//! Subsets.
//!
//! ```text
//! subsets = {k "-element" | adjective} ("subsets" | k "-subsets") [name] "of" (set | class)
//! ```

use arith::error::Result;

use super::blocks::Window;
use super::vocabulary::{Piece, Vocabulary};
use super::{Objects, Species, Thing, senses};
use crate::notation::ast::{Claim, Expr, ExprKind, Quantifier, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::condition::denied_if;
use crate::notation::parser::english::noun::Place;

pub const SUBSETS: Species = Species { nouns: "subsets", read: Parser::subsets };

const ELEMENTS: &str = "elements|element|members|member|numbers|number|integers|integer|terms|term";

static SUBSET: Vocabulary = Vocabulary {
    adjectives: &[
        ("nonempty", "length(p) > 0"),
        ("non empty", "length(p) > 0"),
        ("relatively prime", "gcd(p) = 1"),
        ("sum free", "not ((i + j is in p for some i in p) for some j in p)"),
    ],
    statistics: &[
        ("size|sizes|cardinality|cardinalities", "length(p)"),
        ("?element sum|sums", "sum(p)"),
        ("product|products", "product(p)"),
        ("?arithmetic mean|average", "mean(p)"),
        ("maximum", "max(p)"),
        ("minimum", "min(p)"),
    ],
    pieces: &[Piece::numbers(ELEMENTS, "p")],
    has_letters: true,
    claim: Some(Parser::subset_claim),
    statistic: Some(Parser::sum_of_extremes),
    ..Vocabulary::EMPTY
};

impl Parser {
    fn subsets(&mut self) -> Result<Objects> {
        let mut objects = self.new_objects(&SUBSET);
        self.object_adjectives(&mut objects)?;
        let mut size = self.prefix("element|member")?;
        if size.is_none() && !self.hears("subsets") {
            size = self.prefix("subsets")?;
            self.require(size.is_some(), "`subsets`")?;
        } else {
            self.demand("subsets")?;
        }
        self.object_name(&mut objects);
        if let Some(size) = size {
            objects.narrow(
                Expr::call("length", [objects.thing.itself.clone()]).related(Relation::Equal, size),
            );
        }
        self.demand("of")?;
        let members = match self.attempt(Self::ground_set)? {
            Some(size) => {
                objects.thing.size = size.clone();
                // The set {1, ..., n - 10} is empty for small n.
                match size.exprs().any(|it| matches!(it.kind(), ExprKind::Negative(_))) {
                    true => Expr::call("max", [size.clone(), self.integer(0)]),
                    false => size.clone(),
                }
            }
            None => self.members_of_ground_set()?,
        };
        objects.class.list = Some(Expr::call("subsets", [members]));
        Ok(objects)
    }

    /// "the divisors of n", "the first n primes", `{0, ..., n}`.
    fn members_of_ground_set(&mut self) -> Result<Expr> {
        if self.sees("{") {
            let range = self.up_to(Some(self.past_brackets(0)), Self::number)?;
            return self.require(range.is_range(), "a range").map(|()| range);
        }
        let end = self.level(0).find(|(_, it)| {
            it.is_any(&["whose", "with", "that", "which", "having", "such", "containing"])
        });
        let class = self.up_to(end.map(|it| it.0), |parser| parser.class(Place::Bare))?;
        // The first Fibonacci numbers have 1 twice.
        let is_rising =
            |it: &Expr| it.exprs().all(|part| part.callee().is_none_or(|name| name == "prime"));
        let is_set = class
            .list
            .as_ref()
            .is_none_or(|it| it.is_range() || class.owner_of("divisors").is_some())
            && class.image.as_ref().is_none_or(is_rising);
        self.require(class.is_plural && class.is_finite() && is_set, "a set")
            .map(|()| class.as_list())
    }

    fn subset_claim(&mut self, thing: &Thing) -> Result<Claim> {
        if self.say("summing|sum|sums|adding|add ?up to") {
            let sum = Expr::call("sum", [thing.itself.clone()]);
            return self.said_of_value(&sum);
        }
        if self.say("containing|contain|contains|with|having only") {
            let (member, class) = (self.fresh("k"), self.class(Place::Bare)?);
            let claim = self.is_member(&member, &class)?;
            return Ok(self
                .class_of_list(thing.itself.clone())
                .renamed(member)
                .quantified(Quantifier::Every, claim));
        }
        let is_denied = self.say("no|without");
        if is_denied
            && self.say_any(&[
                "differences ?equal ?to|of",
                "?two elements|members differ|differing by",
            ])
        {
            return self.without_differences(thing);
        }
        // A set "of consecutive integers" has no gap.
        if self.hears("of consecutive|successive") {
            self.take();
        }
        let is_whole =
            self.previous().is_any(&["of", "with"]) && self.hears("consecutive|successive");
        self.doubt_if(is_whole, &senses::CONSECUTIVE_MEMBERS, self.at)?;
        self.say("at least");
        let count =
            if self.hears("consecutive|successive") { self.integer(2) } else { self.count()? };
        self.demand("consecutive|successive")?;
        self.demand("integers|numbers|elements")?;
        self.require(self.sees_end_of_claim(), "the end of the clause")?;
        let count = count.literal().map(|it| it.clamped()).filter(|it| (2..=10).contains(it));
        let count = count.ok_or_else(|| self.unexpected("a small number"))?;
        let Window { mut pieces, letters } =
            self.window(thing, usize::try_from(count).unwrap_or(2), false)?;
        let steps = letters
            .windows(2)
            .map(|pair| self.claim("y = x + 1", &[("x", &pair[0]), ("y", &pair[1])]));
        pieces.said = steps.collect::<Result<_>>()?;
        Ok(denied_if(is_denied, pieces.exists()))
    }

    /// After "without differences equal to": "2, 4 or 6".
    fn without_differences(&mut self, thing: &Thing) -> Result<Claim> {
        let mut claims = Vec::new();
        while claims.is_empty() || self.say_any(&["?, or", ","]) {
            let difference = self.up_to(Some(1), Self::number)?;
            let text = "not (y + d is in p for some y in p)";
            claims.push(self.claim_about(thing, text, &[("d", &difference)])?);
        }
        self.require(self.sees_end_of_claim(), "the end of the clause").map(|()| Claim::all(claims))
    }

    /// "sum of least three elements", "difference between greatest two elements".
    fn sum_of_extremes(&mut self, thing: &Thing) -> Result<Expr> {
        let is_sum = self.say("sum of ?the");
        self.demand_if(!is_sum, "difference between ?the")?;
        let ends = [("least|smallest", true), ("greatest|largest", false)];
        let before = self.pick(&ends);
        let count = self.spelled_number().and_then(|it| it.literal()).map_or(0, |it| it.clamped());
        let is_least =
            before.or_else(|| self.pick(&ends)).filter(|_| count == 2 || is_sum && count > 2);
        let is_least = is_least.ok_or_else(|| self.unexpected("`least two`"))?;
        self.demand("elements|members")?;
        let member = |place: i64| match is_least {
            true => format!("p[{}]", count - place),
            false => format!("p[length(p) - {place}]"),
        };
        let text = Vec::from_iter((0..count).map(member)).join(if is_sum { " + " } else { " - " });
        self.formula_about(thing, &text, &[])
    }
}
