//! The words of the lexicon, wherever they stand: after "is", after a value, or before a variable.
//!
//! The lexicon grows, and a statement must keep its meaning when it does. So a statement may use
//! such a word as a name of its own. The word then means a property only after "is".

use arith::error::Result;

use super::Parser;
use super::english::is_english_word;
use crate::library::{Home, Lexeme, Property, Sense, constant_named, lexicon};
use crate::notation::ast::{Claim, ClaimKind, Expr, Relation};
use crate::notation::token::{Token, TokenKind, is_spelled};

const NUMBER: [&str; 2] = ["number", "numbers"];

const INTEGER: Sense = Sense::Has(Home::Primitive(Property::Integer));

/// The link of a property whose second argument may stand before it, as in "7-smooth".
const PREFIXED: &str = "of order";

/// Words of the lexicon that come next.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub lexeme: &'static Lexeme,
    /// In tokens.
    pub length: usize,
    pub is_plural: bool,
    /// Whether a second argument follows.
    pub is_linked: bool,
    /// Whether it starts with "non".
    pub is_denied: bool,
}

impl Sighting {
    pub fn sense(self) -> Sense {
        match self.lexeme.sense {
            Sense::Has(property) if self.is_denied => Sense::Lacks(property),
            sense => sense,
        }
    }

    /// Whether it is named for a person, as the Fibonacci numbers are.
    pub fn is_proper_name(self) -> bool {
        self.lexeme.words.iter().any(|word| word.starts_with(char::is_uppercase))
    }
}

/// The words that narrow a variable, as in "odd primes p".
#[derive(Default)]
pub(super) struct Adjectives {
    kinds: Vec<Sighting>,
    /// Whether the last is a plural, and so needs no "numbers" after it.
    pub ends_in_noun: bool,
}

impl Adjectives {
    pub fn is_empty(&self) -> bool {
        self.kinds.iter().all(|kind| kind.sense() == INTEGER)
    }

    pub fn of(&self, variable: &Expr) -> impl Iterator<Item = Claim> {
        self.kinds.iter().filter_map(|&kind| range_claim(kind, variable.clone()))
    }
}

/// What a word says of the variable of a range, which is an integer already.
pub(super) fn range_claim(kind: Sighting, variable: Expr) -> Option<Claim> {
    match kind.sense() {
        INTEGER => None,
        // This gives the range its start.
        Sense::Positive | Sense::Natural => Some(variable.at_least(1)),
        Sense::Has(_) | Sense::Lacks(_) | Sense::Nonnegative => {
            Some(claim_of(kind, variable, None))
        }
    }
}

impl Parser {
    /// A property that is said of `subject`, with its second argument if it has one.
    pub(super) fn property(&mut self, subject: Expr) -> Result<Claim> {
        let found = self.sighting(0, |_| true);
        let found =
            found.ok_or_else(|| self.expected("a property such as `prime` or `a square`"))?;
        let parameter = self.take_sighting(found)?;
        self.eat_any(&NUMBER);
        Ok(claim_of(found, subject, parameter))
    }

    /// An adjective with nothing after it.
    pub(super) fn property_alone(&mut self, subject: Expr) -> Result<Claim> {
        let found = self.sighting_at(0).filter(|found| !found.is_linked && !found.is_plural);
        let found = found.ok_or_else(|| self.unexpected("a property such as `odd`"))?;
        self.at += found.length;
        Ok(claim_of(found, subject, None))
    }

    /// Takes its words, and gives its second argument.
    pub(super) fn take_sighting(&mut self, found: Sighting) -> Result<Option<Expr>> {
        self.at += found.length;
        let Some(link) = found.lexeme.link.filter(|_| found.is_linked) else { return Ok(None) };
        self.eat_any(&NUMBER);
        if link == "mod" {
            return self.modulus().map(Some);
        }
        self.expect(link)?;
        // In "a power of a prime", the a is no variable.
        self.require(!self.sees_article(), "a number")?;
        self.product()?.value().map(Some)
    }

    /// Takes the "perfect" of "a perfect power of 2", which adds nothing.
    pub(super) fn skip_perfect(&mut self) {
        if self
            .sighting(0, |_| true)
            .is_none_or(|found| found.length == 1 && self.reach(1, "power|square|cube").is_some())
        {
            self.eat("perfect");
        }
    }

    /// Whether a property comes next, in a place where a name could stand too.
    pub(super) fn sees_property(&self) -> bool {
        self.sighting_at(0).is_some()
    }

    pub(super) fn sighting_at(&self, distance: usize) -> Option<Sighting> {
        self.sighting(distance, |found| !self.is_name(distance, found))
    }

    /// The "smooth" of "7-smooth".
    pub(super) fn prefixed_sighting(&self, distance: usize) -> Option<Sighting> {
        let prefixed = lexicon().iter().filter(|lexeme| lexeme.link == Some(PREFIXED));
        prefixed
            .filter_map(|lexeme| self.sighting_of(distance, lexeme))
            .find(|found| !self.is_name(distance, *found))
    }

    /// The "powers" of "4th powers".
    pub(super) fn powers_with_exponent(&self) -> Option<Sighting> {
        let lexeme = lexicon().iter().find(|lexeme| lexeme.link == Some("with exponent"))?;
        let is_plural = self.sees("powers");
        self.hears("powers|power").then_some(Sighting {
            lexeme,
            length: 1,
            is_plural,
            is_linked: false,
            is_denied: false,
        })
    }

    pub(super) fn sees_adjective(&self) -> bool {
        self.adjective().is_some()
    }

    pub(super) fn adjectives(&mut self) -> Adjectives {
        let mut adjectives = Adjectives::default();
        while let Some(found) = self.adjective().filter(|_| !adjectives.ends_in_noun) {
            self.at += found.length;
            adjectives.ends_in_noun = found.is_plural;
            adjectives.kinds.push(found);
        }
        adjectives
    }

    fn adjective(&self) -> Option<Sighting> {
        self.sighting(0, |found| !found.lexeme.needs_link && !self.is_name(0, found))
    }

    /// The longest reading among the allowed ones.
    fn sighting(&self, distance: usize, is_allowed: impl Fn(Sighting) -> bool) -> Option<Sighting> {
        let first = self.ahead(distance);
        if first.kind != TokenKind::Word || first.is_letter() {
            return None;
        }
        let seen = lexicon().iter().filter_map(|lexeme| self.sighting_of(distance, lexeme));
        seen.filter(|&found| (found.is_linked || !found.lexeme.needs_link) && is_allowed(found))
            .max_by_key(|found| (found.length, found.is_linked, !found.is_denied))
    }

    fn sighting_of(&self, start: usize, lexeme: &'static Lexeme) -> Option<Sighting> {
        let is_apart = self.ahead(start).is("non") && self.is_hyphen(start + 1);
        let (mut end, mut is_plural, mut is_denied) =
            (start + 2 * usize::from(is_apart), false, is_apart);
        for (place, word) in lexeme.words.iter().enumerate() {
            end += usize::from(place > 0 && self.is_hyphen(end));
            let mut text = &*self.ahead(end).text;
            if end == start
                && !word.starts_with("non")
                && let Some(rest) = text.strip_prefix("non").or(text.strip_prefix("Non"))
            {
                (text, is_denied) = (rest, true);
            }
            let is_noun = lexeme.words.get(place + 1).is_none_or(|next| *next == "of");
            let has_ending =
                is_noun && text.strip_suffix('s').is_some_and(|it| is_spelled(it, word));
            if !has_ending && !is_spelled(text, word) {
                return None;
            }
            is_plural |= has_ending;
            end += 1 + usize::from(*word == "of" && self.ahead(end + 1).is("a"));
        }
        if is_denied && !matches!(lexeme.sense, Sense::Has(_)) {
            return None;
        }
        let after = end + usize::from(self.ahead(end).is_any(&NUMBER));
        let is_linked = lexeme.link.is_some_and(|link| match link {
            "mod" => ["mod", "modulo", "( mod"].iter().any(|link| self.sees_at(after, link)),
            _ => self.sees_at(after, link),
        });
        Some(Sighting { lexeme, length: end - start, is_plural, is_linked, is_denied })
    }

    /// Whether one of these words is a variable, a constant or a function here.
    fn is_name(&self, start: usize, found: Sighting) -> bool {
        (start..start + found.length).any(|distance| {
            let (word, next) = (self.ahead(distance), self.ahead(distance + 1));
            let is_called = next.is_any(&["(", "[", "{"])
                && (!next.follows_space
                    || word.is("prime")
                        && !self.is_remark(distance + 1)
                        && !self.ahead(distance + 2).is_any(&["with", "counted"]));
            let is_constant =
                found.length == 1 && !next.is_any(&NUMBER) && constant_named(&word.text).is_some();
            is_called && (!word.is_keyword() || word.is("composite"))
                || is_constant
                || self.own_words.contains(&word.text)
        })
    }

    /// The words of the lexicon that a statement uses as names. It does if it can be read so, and
    /// then defines the name, or says something of it as `w` in `w < n` and in `w is odd`.
    ///
    /// A word that stands only once, as in "the number of cubes < n", is no variable.
    pub(super) fn own_words(tokens: &[Token]) -> Vec<String> {
        let (mut own, mut doubtful) = (declared_words(tokens), Vec::new());
        for (at, (word, next)) in tokens.iter().zip(tokens.iter().skip(1)).enumerate() {
            // In "the number of digits = 3", the word ends a phrase.
            let ends_phrase = at > 0 && (tokens[at - 1].is("of") || may_be_name(&tokens[at - 1]));
            let is_defined = next.is_any(&["=", "->"]) && !ends_phrase;
            let list = if is_defined { &mut own } else { &mut doubtful };
            if may_be_name(word) && !list.contains(&word.text) {
                list.push(word.text.clone());
            }
        }
        let is_variable = |word: &String| {
            let mut places = (0..tokens.len() - 1).filter(|&at| tokens[at].text == *word);
            // "Squares in A000203" has no variable.
            let has_range = |at: usize| at > 0 && tokens[at + 1].is("in");
            places.next().is_some_and(has_range) || places.next().is_some()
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

/// The words that are plainly names: those on the left side of a rule, and the variables of a sum.
fn declared_words(tokens: &[Token]) -> Vec<String> {
    let mut words = Vec::new();
    for (at, window) in tokens.windows(3).enumerate() {
        let starts_clause = at == 0 || tokens[at - 1].is_any(&["where", ";"]);
        let left = tokens[at..].iter().take(12).take_while(|it| {
            it.kind == TokenKind::Word && !it.is_keyword() || it.is_any(&["(", ","])
        });
        let length = left.count();
        let is_rule = starts_clause
            && window[1].is("(")
            && tokens.get(at + length..).is_some_and(
                |it| matches!(it, [closing, sign, ..] if closing.is(")") && sign.is("=")),
            );
        if is_rule {
            words.extend(&tokens[at..at + length]);
        } else if window[0].is("{") && window[2].is_any(&["=", "|"])
            || window[0].is_any(&["<=", "<"]) && window[2].is_any(&["<=", "<"])
        {
            words.push(&window[1]);
        }
    }
    words.retain(|it| {
        it.kind == TokenKind::Word
            && !it.is_letter()
            && !it.is_oeis_id()
            && !it.is_keyword()
            && !it.is("prime")
            && !it.text.ends_with('_')
    });
    let mut words = Vec::from_iter(words.into_iter().map(|it| it.text.clone()));
    words.sort_unstable();
    words.dedup();
    words
}

/// Whether it is a word of the lexicon, and not one of those that are never a variable.
fn may_be_name(token: &Token) -> bool {
    let mut words = lexicon().iter().flat_map(|lexeme| &lexeme.words);
    token.kind == TokenKind::Word
        && !token.is_letter()
        && (is_english_word(token)
            || words.any(|word| {
                token.is(word)
                    || token.is_plural_of(word)
                    || token.text.strip_prefix("non") == Some(word)
            }))
        && !token.is_keyword()
        && !token.is("prime")
}

pub(super) fn claim_of(kind: Sighting, value: Expr, parameter: Option<Expr>) -> Claim {
    let zero = Expr::number(0, value.span);
    match kind.sense() {
        Sense::Has(property) => Claim::of(ClaimKind::Is { value, property, parameter }),
        Sense::Lacks(property) => Claim::of(ClaimKind::Is { value, property, parameter }).denied(),
        Sense::Positive => value.related(Relation::Greater, zero),
        Sense::Nonnegative => value.related(Relation::AtLeast, zero),
        Sense::Natural => Claim::all([value.clone().at_least(1), value.is(Property::Integer)]),
    }
}
