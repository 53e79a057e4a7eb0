//! What is said of several numbers together: "p and q are twin primes".

use arith::error::Result;

use super::class::with_value;
use super::noun::Place;
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Relation};
use crate::notation::parser::condition::denied_if;
use crate::notation::parser::{Enclosing, Parser};

const OPENINGS: [&str; 4] = [
    "are ?not ?all|pairwise coprime|equal|distinct|different|consecutive|successive",
    "are ?not ?pairwise relatively prime",
    "are|form ?not ?a ?pair ?of twin primes|prime",
    "have ?exactly ?the same",
];

impl Parser {
    pub(super) fn sees_collective(&self) -> bool {
        let mut ahead = self.level(0).take(60).take_while(|(_, token)| {
            !token.is_comparison() && !token.is_any(&["is", ";", ".", "if", "where"])
        });
        let verb = ahead.find(|(_, token)| token.is_any(&["are", "have", "form"]));
        verb.is_some_and(|(at, _)| OPENINGS.iter().any(|it| self.reach(at, it).is_some()))
    }

    /// "neither k - 1 nor k + 1 is prime".
    pub(super) fn neither(&mut self) -> Result<Claim> {
        self.demand("neither")?;
        let mut subjects = vec![self.number()?];
        while self.say("?, nor") {
            subjects.push(self.number()?);
        }
        let last = subjects[subjects.len() - 1].clone();
        let model = self.verb_phrase(last.clone())?;
        self.require(subjects.len() > 1 && model.bare().is_none(), "`nor`")?;
        subjects.iter().try_for_each(|_| self.copies.add(&model))?;
        let each = subjects.iter().map(|subject| model.said_of(&last, subject));
        self.checked(Claim::joined(ClaimKind::Or, each.collect()).denied())
    }

    /// "exactly one of k - 1 and k + 1 is prime".
    pub(super) fn one_of_several(&mut self) -> Result<Claim> {
        self.demand("exactly one of")?;
        let subjects = self.operands(Self::number)?;
        let last = subjects[subjects.len() - 1].clone();
        let model = self.verb_phrase(last.clone())?;
        self.require(subjects.len() > 1 && model.bare().is_none(), "`and`")?;
        subjects.iter().try_for_each(|_| self.copies.add(&model))?;
        let each = subjects
            .iter()
            .map(|subject| Expr::of(ExprKind::Iverson(model.said_of(&last, subject))));
        self.checked(Expr::sum(Vec::from_iter(each)).holds())
    }

    pub(super) fn collective(&mut self) -> Result<Claim> {
        self.say("both");
        let enclosing = Enclosing { in_subject: true, ..self.enclosing };
        let mut subjects = self.within(enclosing, |parser| parser.operands(Self::number))?;
        if let [only] = &subjects[..] {
            subjects = with_each_sign(only);
        }
        self.require(subjects.len() > 1, "`and`")?;
        subjects.iter().try_for_each(|it| subjects.iter().try_for_each(|_| self.copies.add(it)))?;
        let pairs = || {
            subjects
                .iter()
                .enumerate()
                .flat_map(|(at, x)| subjects[at + 1..].iter().map(move |y| (x, y)))
        };
        let neighbours = || subjects.iter().zip(&subjects[1..]);
        if self.say("have ?exactly ?the same") {
            let owner = self.fresh("k");
            let attribute = self.about(&owner, Self::attribute)?;
            let of = |subject| with_value(&attribute, &owner, subject);
            return Ok(Claim::all(Vec::from_iter(
                neighbours().map(|(x, y)| of(x).related(Relation::Equal, of(y))),
            )));
        }
        self.take();
        let is_denied = self.say("not");
        let is_pairwise = self.say("pairwise") || subjects.len() == 2;
        self.say("all");
        let each = |parser: &mut Self, text, pairs: &mut dyn Iterator<Item = (&Expr, &Expr)>| {
            pairs
                .map(|(x, y)| parser.claim(text, &[("x", x), ("y", y)]))
                .collect::<Result<Vec<_>>>()
        };
        let claims = if self.say_any(&["coprime", "relatively prime"]) {
            self.require(is_pairwise, "`pairwise`")?;
            each(self, "gcd(x, y) = 1", &mut pairs())?
        } else if self.say("equal") {
            each(self, "x = y", &mut neighbours())?
        } else if self.say("?a ?pair ?of twin primes|prime ?pair") {
            self.require(subjects.len() == 2, "two numbers")?;
            let claims = each(self, "x is prime and y is prime and abs(x - y) = 2", &mut pairs())?;
            claims.iter().flat_map(Claim::conjuncts).cloned().collect()
        } else if self.say("distinct|different") {
            let mut claims = each(self, "x != y", &mut pairs())?;
            if !self.sees_end_of_claim() {
                let class = self.class(Place::Bare)?;
                let members = subjects.iter().map(|it| self.is_member(it, &class));
                claims.splice(..0, members.collect::<Result<Vec<_>>>()?);
            }
            claims
        } else {
            self.demand("consecutive|successive")?;
            let class = self.class(Place::Bare)?;
            let mut claims = vec![self.is_member(&subjects[0], &class)?];
            for (x, y) in neighbours() {
                claims.push(y.clone().related(Relation::Equal, self.next_member(&class, x)?));
            }
            claims
        };
        self.require(self.sees_end_of_claim(), "the end of the claim")?;
        self.additions.is_worded = true;
        self.checked(denied_if(is_denied, Claim::all(claims)))
    }

    /// "x, y and z", in which "its" means the first.
    pub(super) fn operands(&mut self, item: fn(&mut Self) -> Result<Expr>) -> Result<Vec<Expr>> {
        let mut items = vec![item(self)?];
        let (first, start) = (items[0].clone(), self.at);
        loop {
            let is_last = self.say("?, and");
            let next = match is_last || !self.enclosing.in_brackets && self.say(",") {
                true => self.attempt(|parser| parser.after(&first, item))?,
                false => None,
            };
            let is_complete = next.is_some() && is_last;
            let is_stopped = next.is_none();
            items.extend(next);
            if is_complete || is_stopped && self.hears("are|have") {
                return Ok(items);
            }
            if is_stopped {
                self.at = start;
                return Ok(vec![first]);
            }
        }
    }
}

/// `k +- 1` as `k - 1` and `k + 1`.
fn with_each_sign(value: &Expr) -> Vec<Expr> {
    let with = |sign: fn(Expr) -> Expr| {
        value.rewritten(&mut |part| match part.kind() {
            ExprKind::PlusOrMinus(size) => Some(sign(size.clone())),
            _ => None,
        })
    };
    match value.exprs().filter(|part| matches!(part.kind(), ExprKind::PlusOrMinus(_))).count() {
        1 => vec![with(Expr::negative), with(|size| size)],
        _ => vec![value.clone()],
    }
}
