//! Words that name a function: "the reversal of n", "the difference between p and q".

use arith::error::Result;

use super::constant::is_real;
use super::digits::Numeral;
use crate::library::function_phrases;
use crate::notation::ast::Expr;
use crate::notation::parser::Parser;
use crate::notation::parser::arithmetic::INVERSE;
use crate::notation::token::TokenKind;

/// Words before one operand x. Those that end in "of" may leave it to the topic.
const OF_ONE: [(&str, &str); 15] = [
    ("square|squares of", "x^2"),
    ("cube|cubes of", "x^3"),
    ("factorial|factorials of", "x!"),
    ("reciprocal|reciprocals of", "1/x"),
    ("absolute value of", "abs(x)"),
    ("integer part of", "floor(x)"),
    ("integer square root of", "floor(sqrt(x))"),
    ("floor of", "floor(x)"),
    ("ceiling of", "ceiling(x)"),
    ("fractional part of", "frac(x)"),
    ("parity of", "x mod 2"),
    ("binary|hamming weight of", "hammingweight(x)"),
    ("nearest|closest integer to", "round(x)"),
    ("integer nearest|closest ?to", "round(x)"),
    ("half ?of", "x/2"),
];

/// Words for a function of the digits L of a number x in base b.
const OF_DIGITS: [(&str, &str); 5] = [
    ("digit|digital|digits sum|sums", "digitsum(x, b)"),
    ("digit|digital product", "product(L)"),
    ("?digit|digital reversal|reverse", "reverse(x, b)"),
    ("digital root", "digitalroot(x, b)"),
    ("?digit length", "length(L)"),
];

impl Parser {
    /// The operand after `words`, or "its" before them, or else the topic.
    fn operand_of(&mut self, words: &str) -> Result<Option<Expr>> {
        let start = self.at;
        let given = self.possessive();
        let (noun, link) = words.strip_suffix(" of").map_or((words, ""), |noun| (noun, "of"));
        let noun = noun.strip_suffix(" function").unwrap_or(noun);
        if !self.say(noun) || link.is_empty() && given.is_some() {
            self.at = start;
            return Ok(None);
        }
        if link.is_empty() {
            return self.operand().map(Some);
        }
        let is_function = self.say("function");
        if !self.has_index && self.ahead(1).is_oeis_id() {
            self.remark();
        }
        if is_function
            && self.peek().kind == TokenKind::Word
            && self.ahead(1).is("(")
            && !self.ahead(1).follows_space
        {
            return self
                .word()
                .and_then(|call| {
                    call.argument().cloned().ok_or_else(|| self.unexpected("one argument"))
                })
                .map(Some);
        }
        self.require(
            is_function || !words.ends_with("function of") || given.is_some() || self.sees("of"),
            "`function`",
        )?;
        // After "whose", a bare "square" is the topic's; elsewhere it is a kind of number.
        let is_owned = given.is_some()
            || is_function
            || self.sees("of")
            || !self.is_kind_at(start)
            || self.tokens[start.saturating_sub(1)].is("whose");
        self.require(is_owned && !self.hears("of a|an"), "`of`")?;
        let owner = self.owner(given, "of")?;
        self.require(owner.among.is_none(), "a singular").map(|()| Some(owner.value))
    }

    pub(super) fn is_kind_at(&mut self, at: usize) -> bool {
        let here = std::mem::replace(&mut self.at, at);
        let is_kind = self.is_kind(0);
        self.at = here;
        is_kind
    }

    pub(super) fn function_of_operand(&mut self) -> Result<Expr> {
        if self.say("twice") {
            let operand = self.signed()?.value()?;
            return self.formula("2*x", &[("x", &operand)]);
        }
        // The longest phrase wins: "squarefree part of" before "squarefree".
        let mut phrases = Vec::from_iter(function_phrases());
        phrases.retain(|(phrase, _)| phrase.ends_with(" of") && !self.sees_fraction_phrase(phrase));
        phrases.sort_by_key(|(phrase, _)| std::cmp::Reverse(phrase.len()));
        for (phrase, name) in phrases {
            if let Some(operand) = self.operand_of(phrase)? {
                return Ok(Expr::call(name, [operand]));
            }
        }
        for (words, text) in OF_ONE {
            if let Some(operand) = self.operand_of(words)? {
                return self.formula(text, &[("x", &operand)]);
            }
        }
        Err(self.unexpected("a phrase"))
    }

    /// In "numerator of x mod 3", `mod` belongs to the operand, so these are read as formulas are.
    fn sees_fraction_phrase(&self, phrase: &str) -> bool {
        self.sees(phrase)
            && self.level(0).any(|(_, token)| token.is("mod"))
            && ["numerator of", "denominator of"].contains(&phrase)
    }

    pub(super) fn function_of_digits(&mut self) -> Result<Expr> {
        let (given, system) = (self.possessive(), self.system_before()?);
        let text = self.pick(&OF_DIGITS).ok_or_else(|| self.unexpected("a phrase"))?;
        let is_bare_length = self.previous().is("length")
            && system.is_none()
            && !self.tokens[self.at.saturating_sub(2)].is("digit");
        self.require(
            !is_bare_length
                || self.hears("of ?the n th term")
                || self.hears("of ?the ?its|their binary|decimal|ternary|base")
                || self.discourse.system.is_some(),
            "a base",
        )?;
        self.say("of ?the digits");
        let Numeral { owner, system } = self.numeral_after(given, system)?;
        self.require(owner.among.is_none() && !is_real(&owner.value), "a singular")?;
        let digits = system.digits(owner.value.clone());
        let base = match system.base(self) {
            Ok(base) => base.unwrap_or(self.integer(10)),
            Err(_) if text.starts_with("digitsum") => return Ok(Expr::call("sum", [digits])),
            Err(error) if !text.contains('L') => return Err(error),
            Err(_) => self.integer(10),
        };
        let text = if base.is_literal(10) { &text.replace(", b", "") } else { text };
        self.formula(text, &[("x", &owner.value), ("b", &base), ("L", &digits)])
    }

    pub(super) fn function_of_two(&mut self) -> Result<Expr> {
        let found = self.pick(&[
            ("absolute difference between|of", ("and", "abs(x - y)")),
            ("distance between", ("and", "abs(x - y)")),
            ("difference between|of", ("and", "abs(x - y)")),
            ("ratio of", ("and|to", "x/y")),
            ("residue mod|modulo", ("of", "y mod x")),
            ("remainder when|of", ("?is divided by", "x mod y")),
            ("?multiplicative order of", ("mod|modulo", "znorder(x, y)")),
            (
                "exponent of ?the highest|largest|greatest power of",
                ("?that|which dividing|divides", "valuation(y, x)"),
            ),
            ("?multiplicative|modular inverse of", ("mod|modulo", INVERSE)),
            ("exponent|multiplicity of", ("in ?the ?prime ?factorization ?of", "valuation(y, x)")),
        ]);
        let (link, text) = found.ok_or_else(|| self.unexpected("a phrase"))?;
        let is_difference = text.starts_with("abs")
            && self.tokens[self.at - 2].is("difference")
            && !self.tokens[self.at.saturating_sub(3)].is("absolute");
        let both = if link.starts_with("and") { self.attempt(Self::two_extremes)? } else { None };
        let [first, second] = match both {
            Some(both) => both,
            None => {
                let first = self.without_words(Self::operand)?;
                self.demand(link)?;
                [first.clone(), self.after(&first, Self::operand)?]
            }
        };
        if is_difference {
            self.conventions.push("a difference between two numbers is not negative");
        }
        self.formula(text, &[("x", &first), ("y", &second)])
    }
}
