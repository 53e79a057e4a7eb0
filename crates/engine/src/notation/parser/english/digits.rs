//! Digits: the systems that numbers are written in, and the nouns for what is written.

use arith::error::Result;

use super::Discourse;
use super::attribute::Attributes;
use super::class::Class;
use super::constant::is_real;
use super::noun::{Place, is_written_list};
use super::owned::Owner;
use crate::notation::ast::{Claim, Expr, ExprKind, Head, List, Relation};
use crate::notation::parser::Parser;
use crate::notation::token::{TokenKind, is_oeis_id};

#[derive(Clone, PartialEq)]
pub enum System {
    Base(Expr),
    /// The function that lists the digits.
    Named(&'static str),
}

/// A number as it is written.
pub(super) struct Numeral {
    pub owner: Owner,
    pub system: System,
}

const BASES: [(&str, i64); 7] = [
    ("decimal", 10),
    ("binary", 2),
    ("ternary", 3),
    ("quaternary", 4),
    ("octal", 8),
    ("hexadecimal", 16),
    ("negabinary", -2),
];

const SYSTEMS: [(&str, &str); 4] = [
    ("factorial base", "factorialdigits"),
    ("primorial base", "primorialdigits"),
    ("zeckendorf", "zeckendorf"),
    ("balanced ternary", "balancedternary"),
];

const REPRESENTATION: &str =
    "representation|representations|expansion|expansions|notation|form|system";

const DIGIT_NAMES: [&str; 10] = [
    "zeros|zeroes",
    "ones",
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
    "sevens",
    "eights",
    "nines",
];

impl System {
    pub fn digits(&self, value: Expr) -> Expr {
        match self {
            Self::Base(base) if base.is_literal(10) => Expr::call("digits", [value]),
            Self::Base(base) => Expr::call("digits", [value, base.clone()]),
            Self::Named(function) => Expr::call(function, [value]),
        }
    }

    /// As the optional argument of a function, so `None` for 10.
    pub fn base(&self, parser: &Parser) -> Result<Option<Expr>> {
        match self {
            Self::Base(base) => Ok(Some(base.clone()).filter(|base| !base.is_literal(10))),
            Self::Named(_) => Err(parser.unexpected("a base")),
        }
    }
}

impl Parser {
    pub(super) fn sees_system(&self, distance: usize) -> bool {
        let distance = self.reach(distance, "?the|its|their").unwrap_or(distance);
        let names = BASES.iter().map(|it| it.0).chain(SYSTEMS.map(|it| it.0)).chain(["base"]);
        let is_called =
            |end: &usize| self.ahead(*end).is_any(&["(", "["]) && !self.ahead(*end).follows_space;
        let mut ends =
            names.filter_map(|name| self.reach(distance, name)).filter(|end| !is_called(end));
        // "in the binary expansion of n" names an owner.
        ends.next().is_some_and(|end| {
            let mut rest = (end..end + 6).take_while(|&it| !self.ahead(it).is_keyword());
            !rest.any(|it| self.reach(it, &format!("{REPRESENTATION} of")).is_some())
        })
    }

    /// "binary", "base-3", "factorial base".
    pub(super) fn system_before(&mut self) -> Result<Option<System>> {
        if let Some(function) = self.pick(&SYSTEMS) {
            return Ok(Some(System::Named(function)));
        }
        if let Some(base) = self.pick(&BASES) {
            return Ok(Some(System::Base(self.integer(base))));
        }
        if !self.say("base") {
            return Ok(None);
        }
        self.at += usize::from(self.is_hyphen(0));
        let space = self.level(0).find(|(at, token)| *at > 0 && token.follows_space);
        let space = space.map(|(distance, _)| distance);
        Ok(Some(System::Base(self.up_to(space, Self::sum)?.value()?)))
    }

    /// "in base 3", "(base 3)", "when written in binary", "in its binary expansion".
    pub(super) fn system_after(&mut self) -> Result<Option<System>> {
        self.attempt(|parser| {
            let is_bracketed = parser.say("(");
            parser.say("?when ?written|expressed|represented");
            let has_in = parser.say("in");
            parser.require((has_in || is_bracketed) && parser.sees_system(0), "a base")?;
            parser.say("?the|its|their");
            let system = parser.system_before()?.ok_or_else(|| parser.unexpected("a base"))?;
            parser.say(REPRESENTATION);
            if is_bracketed {
                parser.demand(")")?;
            }
            Ok(system)
        })
    }

    /// With no system given, digits are decimal, unless the statement speaks of another system. If
    /// `may_look_ahead`, one that follows holds here too, as in "with two 0's and one 1 in base 3".
    pub(super) fn system_or_decimal(
        &mut self,
        given: Option<System>,
        may_look_ahead: bool,
    ) -> Result<System> {
        if let Some(system) = given.or(self.discourse.system.clone()) {
            return Ok(system);
        }
        let start = self.at;
        let is_other = |at: &usize| {
            let (word, rest) = (&self.tokens[*at], &self.tokens[at + 1..]);
            let is_ten = rest.iter().find(|it| !it.is("-")).is_some_and(|it| it.is("10"));
            word.is("base") && !is_ten && !self.own_words.contains(&word.text)
                || word.is("zeckendorf")
                || BASES[1..].iter().any(|(name, _)| word.is(name))
        };
        let Some(other) = (0..self.tokens.len()).rev().find(is_other) else {
            return Ok(System::Base(self.integer(10)));
        };
        for at in (start.max(other.saturating_sub(6))..other).filter(|_| may_look_ahead) {
            self.at = at;
            let later = self.system_after()?.filter(|_| self.at > other);
            self.at = start;
            if let Some(system) = later {
                self.additions.shared_base = Some(at);
                return Ok(system);
            }
        }
        let message = "it is not clear which base this is in";
        Err(self.previous().span.error(message).with_help("add `in base 10`, or the other base"))
    }

    /// Whether the "in base b" comes next that an earlier phrase has taken for its own.
    pub fn sees_shared_base(&self) -> bool {
        self.additions.shared_base == Some(self.at) && self.at < self.end
    }

    /// "the binary expansion of n", "its base-3 representation".
    pub(super) fn numeral(&mut self) -> Result<Numeral> {
        self.say("the");
        let (given, system) = (self.possessive(), self.system_before()?);
        self.demand(REPRESENTATION)?;
        let owner = self.owner(given, "of")?;
        let system = system.map(Ok).or_else(|| self.system_after().transpose()).transpose()?;
        self.require(system.is_some(), "a base")?;
        Ok(Numeral { owner, system: self.system_or_decimal(system, false)? })
    }

    /// Parses words that are about the digits of `numeral`.
    pub(super) fn in_numeral<T>(
        &mut self,
        numeral: &Numeral,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let discourse =
            Discourse { system: Some(numeral.system.clone()), ..self.discourse.clone() };
        self.in_discourse(discourse, |parser| parser.about(&numeral.owner.value, parse))
    }

    /// What follows a noun such as "digits" or "reversal": whose they are, and in which system.
    pub(super) fn numeral_after(
        &mut self,
        given: Option<Expr>,
        system: Option<System>,
    ) -> Result<Numeral> {
        let mut system = system.map(Ok).or_else(|| self.system_after().transpose()).transpose()?;
        if given.is_none() && system.is_none() {
            let numeral = self.attempt(|it| it.demand("of|in").and_then(|()| it.numeral()))?;
            if let Some(numeral) = numeral {
                return Ok(numeral);
            }
        }
        let start = self.at;
        let mut owner = self.owner(given, "of|in")?;
        let is_topic = self.at == start;
        if let Some((value, written)) = as_written(&owner.value).filter(|_| system.is_none()) {
            (owner.value, system) = (value, Some(written));
        }
        if system.is_none() {
            system = self.system_after()?;
        }
        Ok(Numeral { owner, system: self.system_or_decimal(system, is_topic)? })
    }

    /// "digits", "bits", "1's", "runs of 0's" or "run lengths", with its owner.
    pub(super) fn digit_noun(&mut self, class: &mut Class, all: &mut Attributes) -> Result<bool> {
        let has_runs = self.hears("runs|run");
        let is_length = has_runs && self.say("run length|lengths");
        let digit = match has_runs {
            true if is_length => None,
            true => {
                self.take();
                class.is_plural = self.previous().is("runs");
                self.say("of ?equal|identical digits|bits");
                self.attempt(|it| it.demand("of ?consecutive").and_then(|()| it.digit_value(all)))?
            }
            false => self.attempt(|parser| parser.digit_value(all))?,
        };
        if !has_runs && digit.is_none() {
            if self.hears("digit|bit sum|sums|product|reversal")
                || !self.say("digits|digit|bits|bit")
            {
                return Ok(false);
            }
            self.read_bits(all);
        }
        if is_length || !has_runs {
            let last = self.previous();
            class.is_plural = last.kind == TokenKind::Word && last.text.ends_with('s');
        }
        self.name_member(class)?;
        let x = class.variable.clone();
        let length = if has_runs && !is_length { self.run_length(&x)? } else { None };
        let among = self.attempt(|parser| {
            parser.require(digit.is_some() && all.owner.is_none() && !has_runs, "a digit")?;
            parser.demand("in|among")?;
            parser.finite_members()
        })?;
        if let (Some(among), Some(digit)) = (among, &digit) {
            class.list = Some(among.as_list());
            class.range.push(x.related(Relation::Equal, digit.clone()));
            return Ok(true);
        }
        let Numeral { owner, system } = self.numeral_after(all.owner.take(), all.system.take())?;
        self.require(owner.among.is_none() || !all.is_distinct, "one owner")?;
        if is_real(&owner.value) {
            self.require(!has_runs && !all.is_distinct, "an integer")?;
            class.range.extend(digit.map(|digit| x.related(Relation::Equal, digit)));
            return self.take_digits_from(class, owner.value, &system).map(|()| true);
        }
        let mut list = system.digits(owner.value.clone());
        match digit {
            None if has_runs => list = Expr::call("runlengths", [list]),
            Some(digit) if has_runs => {
                let run = self.fresh("run");
                let text = "[length(r) : r in runs(L), first(r) = d]";
                list = self.formula(text, &[("r", &run), ("L", &list), ("d", &digit)])?;
            }
            Some(digit) => class.range.push(x.related(Relation::Equal, digit)),
            None if all.is_distinct => list = Expr::call("distinct", [list]),
            None => {}
        }
        self.require(
            !has_runs || !all.is_distinct && (is_length || all.kinds.is_empty()),
            "`digits`",
        )?;
        class.range.extend(length);
        owner.give(class, list);
        Ok(true)
    }

    /// "Bits" are binary.
    fn read_bits(&mut self, all: &mut Attributes) {
        let is_said = self.hears("of|in ?the ?its|their binary|base");
        if self.previous().is_any(&["bit", "bits"]) && !is_said {
            all.system.get_or_insert(System::Base(self.integer(2)));
        }
    }

    /// "of length 2", "of even length".
    fn run_length(&mut self, run: &Expr) -> Result<Option<Claim>> {
        self.attempt(|parser| {
            parser.demand("of")?;
            if parser.say("length") {
                return parser.value_or_predicate(run);
            }
            let claim = parser.property(run.clone())?;
            parser.demand("length").map(|()| claim)
        })
    }

    /// A digit as a noun: `1's`, `zeros`, `1-bits`, `digit 7`.
    pub(super) fn digit_value(&mut self, all: &mut Attributes) -> Result<Expr> {
        if let Some(digit) = (0..).zip(DIGIT_NAMES).find(|(_, name)| self.say(name)) {
            return Ok(self.integer(digit.0));
        }
        let is_announced = self.say("digit|digits ?equal ?to");
        let is_quoted = self.say("'");
        let digit = match self.peek().kind {
            TokenKind::Number => self.up_to(Some(1), Self::sum)?.value()?,
            _ => self.spelled_number().ok_or_else(|| self.unexpected("a digit"))?,
        };
        let is_plural = self.say_any(&["' s", "s"]);
        self.demand_if(is_quoted && !is_plural, "'")?;
        self.at +=
            usize::from(self.is_hyphen(0) && self.reach(1, "bits|bit|digits|digit").is_some());
        let has_noun = !is_announced && self.say("digits|digit|bits|bit");
        if has_noun {
            self.read_bits(all);
        }
        let is_counted = self.tokens[..self.at - 1]
            .last()
            .is_some_and(|it| it.is_any(&["no", "a", "one", "single"]));
        let is_single = is_counted && (self.sees_end_of_claim() || self.sees("in"));
        let is_digit = digit.literal().is_some_and(|it| it.clamped() < 10);
        let is_noun = is_announced || is_plural || has_noun || is_quoted || is_single;
        self.require(is_noun && is_digit, "a digit")?;
        Ok(digit)
    }

    /// A list, or a class that has an end: "row n of A007318", "the first n terms of A000002".
    fn finite_members(&mut self) -> Result<Class> {
        if let Some(class) = self.attempt(|parser| parser.class(Place::Inner))? {
            // "The 2's in the first n primes" may be digits.
            let is_of_terms = class.as_list().exprs().any(|it| {
                it.callee().is_some_and(|name| {
                    is_oeis_id(name)
                        || self.additions.sequences.iter().any(|(known, syntax)| {
                            known == name && !matches!(syntax.head, Head::Set(_))
                        })
                }) || matches!(it.list(), Some(List::Row { .. }))
            });
            return self
                .require(
                    class.is_plural && class.list.is_some() && class.owner.is_none() && is_of_terms,
                    "a list",
                )
                .map(|()| class);
        }
        let list = self.operand()?;
        self.require(is_written_list(&list), "a list")?;
        Ok(self.class_of_list(list))
    }

    /// Bounds the class to the numbers with so many digits.
    pub(super) fn bound_length(
        &mut self,
        class: &mut Class,
        length: &Expr,
        system: &System,
    ) -> Result<()> {
        let base = system.base(self)?.unwrap_or(self.integer(10));
        self.require(base.literal().is_none_or(|base| base.clamped() > 1), "a positive base")?;
        let values = [("b", &base), ("n", length)];
        class.add_bound(Relation::Less, self.formula("b^n", &values)?);
        let least = self.formula("b^(n - 1)", &values)?;
        class.add_bound(Relation::AtLeast, least.clone());
        class.least_of_length = Some(least);
        Ok(())
    }

    /// The number whose decimal digits are those of `value` in the system.
    pub(super) fn written_in(&self, value: Expr, system: &System) -> Expr {
        match system.base(self) {
            Ok(None) => value,
            _ => Expr::call("concat", [system.digits(value)]),
        }
    }
}

/// The n and the system of "(n written in base 7)".
fn as_written(value: &Expr) -> Option<(Expr, System)> {
    let list = value.argument().filter(|_| value.callee() == Some("concat"))?;
    let ExprKind::Call { name, arguments } = list.kind() else { return None };
    match &arguments[..] {
        [value, base] if name == "digits" => Some((value.clone(), System::Base(base.clone()))),
        [value] => {
            let (_, function) = SYSTEMS.iter().find(|(_, function)| function == name)?;
            Some((value.clone(), System::Named(function)))
        }
        _ => None,
    }
}
