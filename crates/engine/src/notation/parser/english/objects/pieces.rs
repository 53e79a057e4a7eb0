//! What a noun phrase for pieces means, and the claims and numbers that are made of them.

use super::Thing;
use super::vocabulary::Vocabulary;
use crate::notation::ast::{Claim, Expr, ExprKind, Fold, Quantifier};
use crate::notation::parser::Parser;
use crate::notation::parser::english::class::Class;

/// Some of the pieces of one thing.
#[derive(Clone)]
pub struct Pieces {
    /// All that the noun means.
    pub class: Class,
    /// What the adjectives and the clauses say.
    pub said: Vec<Claim>,
    /// One of them.
    pub thing: Thing,
    /// As in [`Piece`](super::vocabulary::Piece).
    pub summary: Option<(Expr, Expr)>,
}

impl Pieces {
    /// Those of which all is true that is said, each standing for its value.
    pub fn class(&self) -> Class {
        let mut class = self.class.clone();
        class.conditions.extend(self.said.iter().cloned());
        class.image = self.thing.value.clone().filter(|value| *value != class.variable);
        if class.is_distinct && class.image.is_none() {
            class.list = class.list.map(|list| Expr::call("distinct", [list]));
        }
        class
    }

    /// The class and `body` over the summary, if they ask for no more than that.
    fn summarized(&self, body: Expr) -> (Class, Expr) {
        let class = self.class();
        let Some((measure, list)) = &self.summary else { return (class, body) };
        let whole = class.fold(Fold::Sum, body.clone());
        let uses = |sought: &Expr| whole.exprs().filter(|part| *part == sought).count();
        // The range has the variable once more.
        if uses(measure) == 0 || uses(&class.variable) > uses(measure) + 1 {
            return (class, body);
        }
        let replace = &mut |part: &Expr| (part == measure).then(|| class.variable.clone());
        let conditions = class.conditions.iter().map(|it| it.rewritten(replace)).collect();
        let body = body.rewritten(replace);
        (Class { list: Some(list.clone()), conditions, image: None, ..class.clone() }, body)
    }

    pub fn quantified(&self, quantifier: Quantifier, claim: Claim) -> Claim {
        let (class, bracket) = self.summarized(Expr::of(ExprKind::Iverson(claim.clone())));
        class.quantified(quantifier, bracket.claims().next().cloned().unwrap_or(claim))
    }

    pub fn exists(&self) -> Claim {
        let mut others = self.clone();
        match others.said.pop() {
            Some(last) => others.quantified(Quantifier::Some, last),
            None if self.class.conditions.is_empty() => {
                Expr::call("length", [self.values()]).at_least(1)
            }
            None => self.class.exists(),
        }
    }

    /// The list of their values.
    pub fn values(&self) -> Expr {
        let class = self.class();
        let is_once = class.is_distinct && class.image.is_some();
        let values = match &self.summary {
            Some((measure, list))
                if class.conditions.is_empty() && class.image.as_ref() == Some(measure) =>
            {
                list.clone()
            }
            _ => class.as_list(),
        };
        if is_once { Expr::call("distinct", [values]) } else { values }
    }

    /// What is said of how often a letter occurs is said once for all its copies.
    pub fn take_repeats_once(&mut self) {
        let is_count = |part: &Expr| {
            part.callee() == Some("count") && part.arguments().last() == Some(&self.class.variable)
        };
        if self.said.iter().flat_map(Claim::exprs).any(is_count)
            && self.class.list.as_ref() == Some(&self.thing.owner)
        {
            self.class.list = Some(Expr::call("distinct", [self.thing.owner.clone()]));
        }
    }

    /// Whether each is a list whose value is its size, so that two with one value may differ.
    pub fn stand_for_sizes(&self) -> bool {
        let is_size = self.thing.value.as_ref().is_some_and(|it| it.callee() == Some("length"));
        is_size && !self.thing.vocabulary.statistics.is_empty()
    }

    /// The same with another value, of which nothing else can be said.
    pub fn with_value(mut self, value: Expr) -> Self {
        (self.thing.value, self.thing.vocabulary) = (Some(value), &Vocabulary::EMPTY);
        self
    }
}

impl Parser {
    pub(super) fn count_of(&mut self, pieces: &Pieces) -> Expr {
        let mut pieces = pieces.clone();
        pieces.take_repeats_once();
        let class = pieces.class();
        if class.is_distinct && class.image.is_some() {
            return Expr::call("length", [pieces.values()]);
        }
        match (&class.list, &pieces.summary) {
            (Some(list), Some((measure, sizes))) if class.conditions.is_empty() => Expr::call(
                "length",
                [if measure.callee() == Some("length") { sizes } else { list }.clone()],
            ),
            (Some(list), _) if class.conditions.is_empty() => Expr::call("length", [list.clone()]),
            _ => {
                let (class, one) = pieces.summarized(self.integer(1));
                class.fold(Fold::Sum, one)
            }
        }
    }
}
