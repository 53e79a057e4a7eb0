//! English about numbers. Every phrase becomes nodes of the core notation.
//!
//! ```text
//! class      = [determiner] ["first" count] {adjective} noun [variable] [owner] {modifier}  noun.rs
//! noun       = "numbers" | kind | "multiples of" operand | "squares of" class | "terms of" sequence
//!            | "divisors" | "prime factors" | "exponents" | "digits" | "runs" | ...       owned.rs
//! owner      = ("of" | "in") (numeral | class | operand)                                 digits.rs
//! modifier   = "such that" condition | "that" verb | "whose" condition | predicate    modifier.rs
//!            | ("with" | "having") possession | "of the form" number                     form.rs
//! verb       = "is" predicate | "has" possession | "can be written as" ...                verb.rs
//! possession = quantity class | [adjective] value [predicate]                       possession.rs
//! predicate  = "a" class | "the sum of" count class ["in" quantity "ways"] | ...  representation.rs
//! value      = ("sum" | "number" | ...) "of" (class | operands)                      aggregate.rs
//!            | ("least" | "last" | ordinal | ...) class                                 choice.rs
//!            | ("reversal of" | "twice" | ...) operand                               function.rs
//!            | ("number of" | statistic "in") objects                                 objects/
//! worded     = number {("plus" | "times" | ...) number | "written in base" b}         operator.rs
//! ```
//!
//! A noun phrase is a [`class::Class`], so each adjective and modifier works with each noun, and
//! each class in every place. This file has what the rules share: what "its" means, the names that
//! they make up, and the way to try a reading.

mod aggregate;
mod arrays;
mod attribute;
mod automata;
mod bounds;
mod capture;
mod choice;
mod class;
mod collective;
mod constant;
mod digit_letters;
mod digits;
mod factorization;
mod form;
mod function;
mod gloss;
mod member;
mod modifier;
mod neighbours;
mod noun;
mod objects;
mod operator;
mod owned;
mod positions;
mod possession;
mod predicate;
mod products;
mod remark;
mod replacement;
mod representation;
mod rule;
mod senses;
mod sequence;
mod side;
mod solvability;
mod start;
mod stretch;
mod tuples;
mod value;
mod verb;
mod words;

use std::collections::HashMap;

use arith::error::{Result, Span};

pub(super) use self::class::with_value;
pub(super) use self::noun::Place;
pub(super) use self::start::is_of_prelude_kind;
#[cfg(test)]
pub use self::words::english_words;
pub(super) use self::words::is_english_word;

use super::Parser;
use crate::notation::ast::{Claim, Definition, Expr, ExprKind, Syntax};
use crate::notation::supplied;
use crate::notation::token::{Token, TokenKind};

/// What the words so far let later ones leave unsaid.
#[derive(Clone, Default)]
pub(super) struct Discourse {
    /// The owner of "the sum of digits", where none is named.
    topic: Option<Expr>,
    /// What "its" means, if that is not the topic.
    antecedent: Option<Expr>,
    /// What "their" may mean.
    plurals: Vec<Expr>,
    /// The unnamed divisors or digits that are spoken of, and the number that has them.
    owned: Option<(Expr, Expr)>,
    /// The last claim, which a bare "is not" takes up if it names a kind.
    last_kind: Option<Claim>,
    system: Option<digits::System>,
    factorization: Option<factorization::Factorization>,
    /// Whether a sequence stands for its n-th term, as in "Catalan numbers minus 2".
    is_termwise: bool,
    /// Whether the words describe the members of the whole sequence, so that n is no index.
    is_in_head: bool,
    is_in_form: bool,
    /// Whether the words describe combinatorial objects, so that every long word is English.
    is_about_objects: bool,
    /// The objects and the pieces that are spoken of, from the outermost in.
    things: Vec<objects::Thing>,
    /// The terms of the tuple that is spoken of, as far as they are named yet.
    tuple: Option<Vec<Expr>>,
}

/// What the phrases add to a statement. The parser may go back, so some of it ends up unused.
#[derive(Default)]
pub(super) struct Additions {
    pub helpers: Vec<Definition>,
    pub sequences: Vec<(String, Syntax)>,
    pub glosses: Vec<String>,
    /// The value of a(n), if the head gives it.
    pub terms: Option<Expr>,
    /// Whether a phrase that is made of the core's words goes beyond its grammar.
    pub is_worded: bool,
    /// What may have been meant on either side of the end of a big operator.
    pub unclear_end: Option<Span>,
    /// Whether a phrase counts combinatorial objects.
    pub has_objects: bool,
    /// Whether a phrase takes its numbers to be positive, as "not the sum of two primes" does.
    is_positive: bool,
    /// The numbers whose least or greatest prime factor is spoken of.
    factored: Vec<Expr>,
    /// The sums and the numbers of prime factors that are spoken of.
    totals: Vec<Expr>,
    /// Where the "in base b" starts that an earlier phrase has taken for its own.
    shared_base: Option<usize>,
    /// The letters that have been the variables of a form.
    pub form_letters: Vec<String>,
    /// The formulas of our own that are parsed already, since a reading may be tried many times.
    templates: HashMap<String, Expr>,
    /// Whether the statement may speak of a morphism, a cellular automaton or a Coxeter group.
    has_automaton: bool,
    names: usize,
}

/// What the parser had before a reading, so that it can go back.
pub(super) struct Mark {
    at: usize,
    discourse: Discourse,
    names: usize,
    lengths: [usize; 5],
}

impl Additions {
    /// Whether a phrase or a gloss has left anything here.
    pub fn has_phrases(&self) -> bool {
        self.is_worded || !self.helpers.is_empty() || !self.glosses.is_empty()
    }

    /// Its names are numbered past the statement's own, such as `k12`, so that the first try is free.
    pub fn after(tokens: &[Token]) -> Self {
        let number = |token: &Token| {
            let digits = token.text.trim_start_matches(|it: char| it.is_ascii_lowercase());
            digits.parse::<u16>().ok().filter(|_| token.kind == TokenKind::Word)
        };
        Self {
            names: tokens.iter().filter_map(number).max().map_or(0, usize::from),
            has_automaton: tokens.iter().any(automata::is_cue),
            ..Self::default()
        }
    }
}

impl Parser {
    /// `None`, with nothing taken, if the words do not fit. Any other error stands.
    pub(super) fn attempt<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let mark = self.mark();
        let error = match self.nested(parse) {
            Err(error) if error.unread_span().is_some() => error,
            parsed => return parsed.map(Some),
        };
        self.dead_ends.add_error(self.tokens[mark.at].span.start, error);
        self.go_back(mark);
        Ok(None)
    }

    pub(super) fn mark(&self) -> Mark {
        let Additions { helpers, sequences, glosses, factored, names, .. } = &self.additions;
        let lengths =
            [self.conventions.len(), helpers.len(), sequences.len(), glosses.len(), factored.len()];
        Mark { at: self.at, discourse: self.discourse.clone(), names: *names, lengths }
    }

    pub(super) fn go_back(&mut self, mark: Mark) {
        let [conventions, helpers, sequences, glosses, factored] = mark.lengths;
        (self.at, self.discourse, self.additions.names) = (mark.at, mark.discourse, mark.names);
        self.conventions.truncate(conventions);
        self.additions.helpers.truncate(helpers);
        self.additions.sequences.truncate(sequences);
        self.additions.glosses.truncate(glosses);
        self.additions.factored.truncate(factored);
    }

    /// Ends a reading here, unless it may go on.
    pub(super) fn require(&self, may_go_on: bool, expected: &str) -> Result<()> {
        if may_go_on { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    fn in_discourse<T>(
        &mut self,
        discourse: Discourse,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.discourse, discourse);
        let parsed = parse(self);
        self.discourse = outer;
        parsed
    }

    /// Parses words that are about `topic`.
    fn about<T>(&mut self, topic: &Expr, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (topic, outer) = (Some(topic.clone()), self.discourse.clone());
        self.in_discourse(Discourse { topic, antecedent: None, is_termwise: false, ..outer }, parse)
    }

    /// Parses words in which "its" means `antecedent`.
    pub(super) fn after<T>(
        &mut self,
        antecedent: &Expr,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        // In "whose sum of digits divides their product of digits", the subject names no one.
        let is_named = |name: &str| {
            self.tokens.iter().any(|it| {
                it.text == name
                    && (antecedent.span.start..antecedent.span.end).contains(&it.span.start)
            })
        };
        let topic = self.discourse.topic.as_ref().and_then(Expr::name);
        let is_attribute = topic.is_some_and(|name| antecedent.mentions(name) && !is_named(name));
        // In "numbers whose square exceeds its reversal", only the square is singular.
        let is_attribute = is_attribute && topic != Some("N");
        let antecedent = Some(antecedent.clone()).filter(|_| !is_attribute);
        self.in_discourse(Discourse { antecedent, ..self.discourse.clone() }, parse)
    }

    /// Parses words in which a sequence stands for its n-th term, or does not.
    pub(super) fn termwise<T>(
        &mut self,
        is_termwise: bool,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        // "Number of divisors" is that of n, in a statement that names no number.
        let n = (is_termwise && !self.has_index).then(|| Expr::named("n", self.peek().span));
        let topic = self.discourse.topic.clone().or(n);

        self.in_discourse(Discourse { is_termwise, topic, ..self.discourse.clone() }, parse)
    }

    pub(super) fn is_termwise(&self) -> bool {
        self.discourse.is_termwise
    }

    /// Takes "its" or "their", and gives what that means.
    fn possessive(&mut self) -> Option<Expr> {
        let Discourse { topic, antecedent, plurals, .. } = &self.discourse;
        let owner = match &plurals[..] {
            [only] if self.sees("their") => only.clone(),
            [_, _, ..] if self.sees("their") => return None,
            _ => antecedent.clone().or(topic.clone())?,
        };
        // In "the divisors of n below its square root", that is the root of n.
        let owner = match &self.discourse.owned {
            Some((member, of)) if *member == owner && self.sees("its") => {
                plurals.contains(member).then(|| of.clone())?
            }
            _ => owner,
        };
        self.say("its|their").then_some(owner)
    }

    /// Parses words in which "their" may mean the members of `class`, if it is a plural.
    fn among<T>(
        &mut self,
        class: &class::Class,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut discourse = self.discourse.clone();
        discourse.plurals.extend(class.is_plural.then(|| class.member()));
        let owner = class.owner.clone().filter(|_| !class.is_named);
        discourse.owned = owner.map(|owner| (class.member(), owner)).or(discourse.owned);
        self.in_discourse(discourse, parse)
    }

    /// Parses the verb of `subject`. In "x and y are below their reversals", "their" means each.
    pub(super) fn with_subject(&mut self, subject: &Expr) -> Result<Claim> {
        let mut discourse = self.discourse.clone();
        if self.hears("are|have") {
            discourse.plurals = vec![subject.clone()];
        }
        let claim = self.in_discourse(discourse, |parser| parser.verb_phrase(subject.clone()))?;
        self.discourse.last_kind = Some(claim.clone());
        Ok(claim)
    }

    /// A name that the statement does not have.
    pub(super) fn fresh(&mut self, stem: &str) -> Expr {
        loop {
            self.additions.names += 1;
            let name = format!("{stem}{}", self.additions.names);
            if self.tokens.iter().all(|token| token.text != name) {
                return Expr::named(&name, self.previous().span);
            }
        }
    }

    /// A formula of our own, with these values for its names.
    pub(super) fn formula(&mut self, text: &str, values: &[(&str, &Expr)]) -> Result<Expr> {
        let span = values.iter().map(|(_, value)| value.span).reduce(Span::to);
        let span = span.unwrap_or(self.previous().span);
        if !self.additions.templates.contains_key(text) {
            self.additions.templates.insert(text.into(), supplied(text, span, true)?);
        }
        let template = self.additions.templates[text].placed_at(span);
        let filled = template.rewritten(&mut |part| {
            let ExprKind::Name(name) = part.kind() else { return None };
            values.iter().find(|(known, _)| known == name).map(|&(_, value)| value.clone())
        });
        self.copies.add(&filled)?;
        self.checked(filled)
    }

    /// As [`Self::formula`], for a condition.
    fn claim(&mut self, text: &str, values: &[(&str, &Expr)]) -> Result<Claim> {
        let bracket = self.formula(&format!("[{text}]"), values)?;
        let claim = bracket.claims().next().cloned();
        claim.ok_or_else(|| self.unexpected("a condition"))
    }

    fn integer(&self, value: i64) -> Expr {
        Expr::number(value, self.previous().span)
    }
}
