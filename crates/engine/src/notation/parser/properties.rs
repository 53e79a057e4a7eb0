//! The words of the lexicon, wherever they stand: after "is", after a value, or before a variable.
//!
//! The lexicon grows, and a statement must keep its meaning when it does. So a statement may use
//! such a word as a name of its own. The word then means a property only after "is".

use arith::error::Result;

use super::Parser;
use crate::library::{Home, Lexeme, Property, Sense, lexicon};
use crate::notation::ast::{Claim, ClaimKind, Expr, Relation};
use crate::notation::token::{Token, TokenKind};

const NUMBER: [&str; 2] = ["number", "numbers"];

/// Words of the lexicon that come next.
#[derive(Clone, Copy)]
struct Sighting {
    lexeme: &'static Lexeme,
    is_plural: bool,
    /// Whether a second argument follows.
    is_linked: bool,
}

/// The words that narrow a variable, as in "odd primes p".
#[derive(Default)]
pub(super) struct Adjectives {
    senses: Vec<Sense>,
    /// Whether the last is a plural, and so needs no "numbers" after it.
    pub ends_in_noun: bool,
}

impl Adjectives {
    pub fn is_empty(&self) -> bool {
        self.senses.is_empty()
    }

    pub fn of(&self, variable: &Expr) -> impl Iterator<Item = Claim> {
        self.senses.iter().map(|&sense| match sense {
            // The variable of a range is an integer, and this gives the range its start.
            Sense::Positive | Sense::Natural => variable.clone().at_least(1),
            Sense::Has(_) | Sense::Lacks(_) | Sense::Nonnegative => {
                claim(sense, variable.clone(), None)
            }
        })
    }
}

impl Parser {
    /// A property that is said of `subject`, with its second argument if it has one.
    pub(super) fn property(&mut self, subject: Expr) -> Result<Claim> {
        let found = self.sighting(|_| true);
        let found =
            found.ok_or_else(|| self.expected("a property such as `prime` or `a square`"))?;
        self.at += found.lexeme.words.len();
        self.eat_any(&NUMBER);
        let parameter = match found.lexeme.link.filter(|_| found.is_linked) {
            Some("mod") => Some(self.modulus()?),
            Some(link) => Some(self.expect(link).and_then(|()| self.product()?.value())?),
            None => None,
        };
        Ok(claim(found.lexeme.sense, subject, parameter))
    }

    /// Takes the "perfect" of "a perfect power of 2", which adds nothing.
    pub(super) fn skip_perfect(&mut self) {
        if self.sighting(|_| true).is_none() {
            self.eat("perfect");
        }
    }

    /// Whether a property comes next, in a place where a name could stand too.
    pub(super) fn sees_property(&self) -> bool {
        self.sighting(|lexeme| !self.is_name(lexeme)).is_some()
    }

    pub(super) fn sees_adjective(&self) -> bool {
        self.adjective().is_some()
    }

    pub(super) fn adjectives(&mut self) -> Adjectives {
        let mut adjectives = Adjectives::default();
        while let Some(found) = self.adjective().filter(|_| !adjectives.ends_in_noun) {
            self.at += found.lexeme.words.len();
            adjectives.ends_in_noun = found.is_plural;
            // "Integers k" says no more than "numbers k" does.
            if found.lexeme.sense != Sense::Has(Home::Primitive(Property::Integer)) {
                adjectives.senses.push(found.lexeme.sense);
            }
        }
        adjectives
    }

    fn adjective(&self) -> Option<Sighting> {
        self.sighting(|lexeme| !lexeme.needs_link && !self.is_name(lexeme))
    }

    /// The longest reading among the allowed lexemes.
    fn sighting(&self, is_allowed: impl Fn(&Lexeme) -> bool) -> Option<Sighting> {
        if self.peek().kind != TokenKind::Word || self.peek().is_letter() {
            return None;
        }
        let seen = lexicon().iter().filter_map(|lexeme| self.sighting_of(lexeme));
        seen.filter(|found| is_allowed(found.lexeme))
            .max_by_key(|found| (found.lexeme.words.len(), found.is_linked))
    }

    fn sighting_of(&self, lexeme: &'static Lexeme) -> Option<Sighting> {
        let (last, others) = lexeme.words.split_last()?;
        let is_plural = self.ahead(others.len()).is_plural_of(last);
        let is_seen = (is_plural || self.ahead(others.len()).is(last))
            && others.iter().enumerate().all(|(distance, word)| self.ahead(distance).is(word));
        if !is_seen {
            return None;
        }
        let end = lexeme.words.len() + usize::from(self.ahead(lexeme.words.len()).is_any(&NUMBER));
        let is_linked = lexeme.link.is_some_and(|link| match link {
            "mod" => ["mod", "modulo", "( mod"].iter().any(|link| self.sees_at(end, link)),
            _ => self.sees_at(end, link),
        });
        (is_linked || !lexeme.needs_link).then_some(Sighting { lexeme, is_plural, is_linked })
    }

    /// Whether one of these words, which come next, is a variable or a function here.
    fn is_name(&self, lexeme: &Lexeme) -> bool {
        (0..lexeme.words.len()).any(|distance| {
            let (word, next) = (self.ahead(distance), self.ahead(distance + 1));
            let is_called = next.is_any(&["(", "["]) && (!next.follows_space || word.is("prime"));
            is_called && (!word.is_keyword() || word.is("composite"))
                || self.own_words.contains(&word.text)
        })
    }

    /// The words of the lexicon that a statement uses as names. It does if it can be read so, and
    /// then defines the name, or says something of it as `w` in `w < n` and in `w is odd`.
    ///
    /// A word that stands only once, as in "the number of cubes < n", is no variable.
    pub(super) fn own_words(tokens: &[Token]) -> Vec<String> {
        let (mut own, mut doubtful) = (Vec::new(), Vec::new());
        for (word, next) in tokens.iter().zip(tokens.iter().skip(1)) {
            let list = if next.is_any(&["=", "->"]) { &mut own } else { &mut doubtful };
            if may_be_name(word) && !list.contains(&word.text) {
                list.push(word.text.clone());
            }
        }
        let is_variable = |word: &String| {
            let mut places = tokens.windows(2).filter(|pair| pair[0].text == *word);
            places.next().is_some_and(|pair| pair[1].is("in")) || places.next().is_some()
        };
        let is_before_symbol = |word: &String| {
            tokens.windows(2).any(|pair| pair[0].text == *word && pair[1].kind == TokenKind::Symbol)
        };
        doubtful
            .retain(|word| !own.contains(word) && (is_variable(word) || is_before_symbol(word)));
        let bound_among = |names: &[String]| {
            let parser = Self::with_own_words(tokens.to_vec(), [&own, names].concat());
            let Ok(syntax) = parser.statement() else { return Vec::new() };
            let is_bound = |word: &&String| {
                syntax.defines(word) || is_variable(word) && syntax.speaks_of(word)
            };
            Vec::from_iter(names.iter().filter(is_bound).cloned())
        };
        let mut bound = if doubtful.is_empty() { Vec::new() } else { bound_among(&doubtful) };
        // One word may be a name and another a property.
        if doubtful.len() > 1 && bound.len() < doubtful.len() {
            bound.extend(doubtful.chunks(1).flat_map(bound_among));
        }
        [own, bound].concat()
    }
}

/// Whether it is a word of the lexicon, and not one of those that are never a variable.
fn may_be_name(token: &Token) -> bool {
    let mut words = lexicon().iter().flat_map(|lexeme| &lexeme.words);
    token.kind == TokenKind::Word
        && !token.is_letter()
        && words.any(|word| token.is(word) || token.is_plural_of(word))
        && !token.is_keyword()
        && !token.is("prime")
}

fn claim(sense: Sense, value: Expr, parameter: Option<Expr>) -> Claim {
    let zero = Expr::number(0, value.span);
    match sense {
        Sense::Has(property) => Claim::of(ClaimKind::Is { value, property, parameter }),
        Sense::Lacks(property) => Claim::of(ClaimKind::Is { value, property, parameter }).denied(),
        Sense::Positive => value.related(Relation::Greater, zero),
        Sense::Nonnegative => value.related(Relation::AtLeast, zero),
        Sense::Natural => Claim::all([value.clone().at_least(1), value.is(Property::Integer)]),
    }
}
