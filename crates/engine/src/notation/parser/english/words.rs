//! Words: patterns of them, those that end a formula, and numbers that are spelled out.

use arith::error::Result;

use crate::notation::ast::Expr;
use crate::notation::parser::{Enclosing, Parser, is_word};
use crate::notation::token::{Token, TokenKind};

/// Words that are no factor of a product, unless the statement uses them as names.
const WORDS: &str = "above add adds after another any appear appears as at average base be before begin \
    beginning begins below between binary bit bits but can cannot closest concatenated \
    concatenation consecutive considered contain containing contains coprime count counted \
    counting cubed decimal defined denotes different digit digital digits distinct divided \
    divisible divisor divisors do each either element elements end ending ends entries entry \
    equal every exactly exceed exceeding exceeds except excluding exclusive exponent exponents expressed \
    expressible factor factors fewer final first form function given gives greater greatest half \
    has have having including inclusive index indices initial integers its larger largest last least less \
    let maximal maximum mean member members minimal minimum minus more multiple multiples \
    multiplied nearest neither next no nonzero nor number numbers occurs ones only other over plus \
    positions previous proper relatively repeated representable representation reversal reversed \
    run runs same sequence smaller smallest squared start starts strictly sums taken term terms \
    ternary than the their times total twice unitary up using values way ways without written \
    zeroes zeros";

/// Those of them that the core notation has too.
const CORE_WORDS: &str = "add at base be binary contains coprime decimal digits distinct divisible \
    divisor divisors do each equal every factor factors first form function gives greater greatest \
    indices integers largest last least less maximal minimal multiple multiples no number numbers \
    positions relatively sequence smallest sums term terms ternary than the values zero";

/// Phrases of those words, and dots, that the core notation lacks.
const BEYOND_CORE: [&str; 8] = [
    "and such that",
    "coefficient [",
    "sum|product|divisors|factors|digits of",
    "prime factor|divisor of",
    "whose",
    "with ?the property that",
    "- th",
    ",|+|* ..",
];

/// Heads of a set that it lacks.
const HEADS_BEYOND_CORE: [&str; 2] = ["values of", "?even triangular|square numbers"];

const CARDINALS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";

const ORDINALS: &str = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth \
    eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth \
    twentieth";

const ORDINAL_ENDINGS: [&str; 4] = ["th", "st", "nd", "rd"];

pub fn is_english_word(token: &Token) -> bool {
    token.kind == TokenKind::Word
        && !token.is_letter()
        && [WORDS, CARDINALS, ORDINALS].iter().any(|words| position(words, token).is_some())
}

/// `3` or `three`.
pub fn is_numeral(token: &Token) -> bool {
    token.kind == TokenKind::Number || position(CARDINALS, token).is_some()
}

/// The 3 of `three`.
pub fn cardinal(token: &Token) -> Option<i64> {
    position(CARDINALS, token)
}

#[cfg(test)]
pub fn english_words() -> impl Iterator<Item = &'static str> {
    [WORDS, CARDINALS, ORDINALS].into_iter().flat_map(str::split_whitespace)
}

fn position(words: &str, token: &Token) -> Option<i64> {
    (0..).zip(words.split(' ')).find(|(_, word)| token.is(word)).map(|(place, _)| place)
}

impl Parser {
    /// How far ahead the words of `pattern` end, if they start `distance` ahead. In a pattern, `a|b`
    /// is either word and `?a` may be left out. A hyphen may join two of the words.
    pub fn reach(&self, mut distance: usize, pattern: &str) -> Option<usize> {
        let start = distance;
        for slot in pattern.split(' ') {
            let (words, is_optional) =
                slot.strip_prefix('?').map_or((slot, false), |it| (it, true));
            let place = distance + usize::from(distance > start && self.is_hyphen(distance));
            let token = self.ahead(place);
            if words.split('|').any(|word| token.is(word)) && !self.own_words.contains(&token.text)
            {
                distance = place + 1;
            } else if !is_optional {
                return None;
            }
        }
        Some(distance)
    }

    pub fn hears(&self, pattern: &str) -> bool {
        self.reach(0, pattern).is_some()
    }

    /// Takes the words of `pattern` if they come next.
    pub fn say(&mut self, pattern: &str) -> bool {
        self.reach(0, pattern).map(|length| self.at += length).is_some()
    }

    pub fn say_any(&mut self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| self.say(pattern))
    }

    /// The meaning of the first of these patterns that comes next.
    pub fn pick<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(pattern, _)| self.say(pattern)).map(|&(_, meaning)| meaning)
    }

    pub fn demand(&mut self, pattern: &str) -> Result<()> {
        let is_said = self.say(pattern);
        let needed = pattern.split(' ').find(|slot| !slot.starts_with('?')).unwrap_or_default();
        self.require(is_said, &format!("`{}`", needed.split('|').next().unwrap_or_default()))
    }

    pub fn demand_any(&mut self, patterns: &[&str]) -> Result<()> {
        if self.say_any(patterns) { Ok(()) } else { self.demand(patterns[0]) }
    }

    pub fn demand_if(&mut self, is_needed: bool, pattern: &str) -> Result<()> {
        if is_needed { self.demand(pattern) } else { Ok(()) }
    }

    pub fn is_hyphen(&self, distance: usize) -> bool {
        let (token, next) = (self.ahead(distance), self.ahead(distance + 1));
        token.is("-") && !token.follows_space && !next.follows_space
    }

    /// Whether a word of English comes next, and not a name.
    pub fn sees_english(&self) -> bool {
        self.is_english(0)
    }

    pub fn is_english(&self, distance: usize) -> bool {
        let (word, next) = (self.ahead(distance), self.ahead(distance + 1));
        let is_called = next.is_any(&["(", "[", "{"]) && !next.follows_space;
        // `at` may be a*t.
        let is_run = word.text.len() <= 3
            && (next.is("^") || !word.follows_space && self.at > 0)
            && !self.tokens[(self.at + distance).saturating_sub(1)].is_any(&["(", "[", "=", "-"]);
        let is_long = word.kind == TokenKind::Word && word.text.len() > 2 && !word.is_oeis_id();
        let is_about_objects = self.discourse.is_about_objects
            && is_long
            && !word.is_keyword()
            && !word.text.ends_with('_');
        (is_english_word(word) || is_about_objects)
            && !is_called
            && !is_run
            && !self.own_words.contains(&word.text)
            || self.reach(distance, "sum to|up").is_some()
    }

    /// Whether the statement that starts here has English that the core notation lacks.
    pub fn sees_more_than_core(&self) -> bool {
        let is_beyond = |at| {
            self.is_english(at) && position(CORE_WORDS, self.ahead(at)).is_none()
                || BEYOND_CORE.iter().any(|words| self.reach(at, words).is_some())
        };
        HEADS_BEYOND_CORE.iter().any(|words| self.hears(words))
            || (0..self.end - self.at).any(is_beyond)
    }

    /// Whether a phrase in words starts here, perhaps in brackets.
    pub fn is_phrase(&self, distance: usize) -> bool {
        let distance = (distance..).find(|&it| !self.ahead(it).is("(")).unwrap_or(distance);
        let word = self.ahead(distance);
        let starts_with_word = word.kind == TokenKind::Word
            && !word.is_letter()
            && !word.is_keyword()
            && (self.is_english(distance)
                || self.ahead(distance + 1).is("of")
                    && self.reach(distance + 1, "of ?the form").is_none()
                    && is_word(&word.text))
            || word.is("all")
                && (self.is_english(distance + 1)
                    || self.ahead(distance + 1).is("of")
                    || self.is_kind(distance + 1));
        starts_with_word || self.ordinal_length(distance).is_some() || self.is_kind(distance)
    }

    /// Whether nothing more belongs to the claim that was just read.
    pub fn sees_end_of_claim(&self) -> bool {
        let next = self.peek();
        next.kind == TokenKind::End
            || next.is_any(&[".", ",", ";", ":", ")", "]", "}", "and", "or", "but", "nor"])
            || next.is_any(&["for", "where", "with", "then", "otherwise", "else", "that", "such"])
            || next.is("(") && next.follows_space
    }

    /// Parses as if the statement ended `distance` ahead.
    pub fn up_to<T>(
        &mut self,
        distance: Option<usize>,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let end = distance.map_or(self.end, |distance| self.end.min(self.at + distance));
        let outer = std::mem::replace(&mut self.end, end);
        let parsed = parse(self);
        self.end = outer;
        parsed
    }

    /// The formula after "of". It ends before `mod`, and before an operator that leads to more words.
    pub fn operand(&mut self) -> Result<Expr> {
        let stop = self.operand_end();
        let enclosing = Enclosing { in_residue: true, in_phrase: true, ..self.enclosing };
        let operand = self.up_to(stop, |it| it.within(enclosing, Self::sum))?.value()?;
        if self.sees_any(&["mod", "modulo"]) {
            self.conventions.push("`mod` applies to the whole phrase before it");
        }
        Ok(operand)
    }

    /// The right side of a bound, which takes the phrases after it unless they have bounds too.
    pub(super) fn bound_value(&mut self) -> Result<Expr> {
        let rest = self.operand_end().into_iter().flat_map(|end| self.level(end));
        let has_bound = rest
            .take_while(|(_, it)| !it.is_any(&[",", ";", "and", "that", "with"]))
            .any(|(_, it)| it.is_comparison() || it.is("than"));
        if has_bound {
            return self.operand();
        }
        self.within(Enclosing { in_residue: true, in_phrase: true, ..self.enclosing }, Self::sum)?
            .value()
    }

    fn operand_end(&self) -> Option<usize> {
        let stop = self.level(0).skip(1).take_while(|(_, token)| !token.is_any(&[",", ";"])).find(
            |&(at, token)| {
                token.is_any(&["+", "-", "*", "/"])
                    && self.is_phrase(at + 1)
                    && !(self.is_hyphen(at) && (self.is_ending(at) || self.is_suffix(at)))
            },
        );
        stop.map(|(distance, _)| distance)
    }

    pub(super) fn spelled_number(&mut self) -> Option<Expr> {
        let value = position(CARDINALS, self.peek()).filter(|_| self.sees_english())?;
        Some(Expr::number(value, self.take().span))
    }

    /// How many: `3`, `three`, `2n+1`.
    pub(super) fn count(&mut self) -> Result<Expr> {
        if let Some(count) = self.spelled_number() {
            return Ok(count);
        }
        let starts_noun = |&(at, token): &(usize, &Token)| {
            at > 0
                && token.follows_space
                && !self.ahead(at - 1).is_any(&["+", "-", "*", "/", "^"])
                && !token.is_any(&["+", "-", "*", "/", "^"])
        };
        let is_word = self.peek().kind == TokenKind::Word
            && !self.peek().is_letter()
            && !self.ahead(1).is("(");
        let is_formula = !is_word && !self.is_phrase(0) && !self.hears("a");
        self.require(is_formula, "a number")?;
        let noun = self.level(0).find(starts_noun).map(|(distance, _)| distance);
        self.up_to(noun, Self::sum)?.value()
    }

    /// How many tokens a short formula has that a hyphen may follow: `n`, `2n`, `(n+1)`, `prime(n)`.
    pub(super) fn stem_length(&self, distance: usize) -> Option<usize> {
        let (first, second) = (self.ahead(distance), self.ahead(distance + 1));
        let end = match first.kind {
            _ if first.is("(") => self.past_brackets(distance),
            TokenKind::Word if second.is("(") && !second.follows_space => {
                self.past_brackets(distance + 1)
            }
            TokenKind::Number if second.is_letter() && !second.follows_space => distance + 2,
            TokenKind::Number => distance + 1,
            _ if first.is_letter() || position(CARDINALS, first).is_some() => distance + 1,
            _ => return None,
        };
        Some(end - distance)
    }

    fn is_ending(&self, distance: usize) -> bool {
        let ending = self.ahead(distance + 1);
        (self.is_hyphen(distance) || self.ahead(distance).is("'"))
            && ending.is_any(&ORDINAL_ENDINGS)
            && !self.own_words.contains(&ending.text)
    }

    /// The tokens of the number in an ordinal, and of its ending.
    fn ordinal_length(&self, distance: usize) -> Option<(usize, usize)> {
        let (first, next) = (self.ahead(distance), self.ahead(distance + 1));
        if first.kind == TokenKind::Number && next.is_any(&ORDINAL_ENDINGS) && !next.follows_space {
            let word = self.ahead(distance + 2);
            return (word.follows_space && word.kind != TokenKind::Symbol).then_some((1, 1));
        }
        let stem = self.stem_length(distance)?;
        self.is_ending(distance + stem).then_some((stem, 2))
    }

    pub fn sees_ordinal(&self) -> bool {
        self.ordinal_length(0).is_some()
    }

    /// An ordinal that is a positive number: `third`, `11th` or `11-th`.
    pub fn rank(&mut self) -> Option<i64> {
        let ending = 1 + usize::from(self.ahead(1).is("-"));
        let (rank, length) = match position(ORDINALS, self.peek()) {
            Some(rank) => (rank, 1),
            None if self.ahead(ending).is_any(&ORDINAL_ENDINGS) => {
                (self.peek().text.parse().ok()?, ending + 1)
            }
            None => return None,
        };
        (rank > 0).then(|| self.at += length).map(|()| rank)
    }

    /// `third`, `4th`, `n-th`, `(n+1)-st`.
    pub fn ordinal(&mut self) -> Result<Option<Expr>> {
        if let Some(place) = position(ORDINALS, self.peek()).filter(|_| self.sees_english()) {
            return Ok(Some(Expr::number(place, self.take().span)));
        }
        let Some((stem, ending)) = self.ordinal_length(0) else { return Ok(None) };
        let sign = self.previous();
        if self.at > 1
            && sign.is_any(&["^", "*", "+", "-", "/"])
            && !sign.follows_space
            && !self.peek().follows_space
            && !self.sees("(")
            && self.tokens[self.at - 2].text.len() == 1
            && !self.tokens[self.at - 2].is(")")
        {
            return Err(self.unclear(self.tokens[self.at - 2].span, "index"));
        }
        let place = self.up_to(Some(stem), Self::sum)?.value()?;
        self.at += ending;
        Ok(Some(place))
    }
}
