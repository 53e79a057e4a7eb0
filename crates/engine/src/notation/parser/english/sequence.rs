//! Other sequences as nouns: "terms of A000045", "positions of 0's in A010060", a bare A-number.

use arith::error::Result;

use super::attribute::Attributes;
use super::class::{Class, Listing, with_value};
use super::constant::is_real;
use super::digits::Numeral;
use super::noun::Place;
use crate::notation::ast::{Claim, Definition, Expr, ExprKind, Head, List, Relation, Syntax};
use crate::notation::offsets;
use crate::notation::parser::Parser;
use crate::notation::parser::ranges::SUCH_THAT;
use crate::notation::token::{Token, TokenKind};

const TERMS: &str = "terms|members|elements|entries|values|numbers|integers";
const TERM: &str = "term|member|element|entry|value|number|integer";
const POSITIONS: &str = "positions|indices|locations|places|position|index";

/// What the description of an entry ends in: "the unitary totient function (A047994)".
const KINDS_OF_ENTRY: &str =
    "numbers|number|function|sequence|triangle|array|table|permutation|word";

impl Parser {
    /// An A-number, perhaps after words that describe it.
    pub fn entry(&mut self) -> Result<Expr> {
        let start = self.at;
        // "the (2,3)-Pascal triangle A029600".
        if self.description_length(self.reach(0, "?the").unwrap_or(0)) == 0
            && let Some(table) = self.cited_table()
        {
            self.remark();
            return Ok(table);
        }
        self.say("the");
        // "array T given by A027948".
        self.at += self.reach(0, "array|triangle T given|defined by|in").unwrap_or(0);
        let length = self.description_length(0);
        let is_bracketed = length > 0 && self.ahead(length).is("(");
        self.at += length + usize::from(is_bracketed);
        self.require(self.peek().is_oeis_id(), "an A-number")?;
        let id = self.take();
        self.demand_if(is_bracketed, ")")?;
        if length > 0 {
            self.note_gloss(start..self.at - 1 - 2 * usize::from(is_bracketed));
        }
        self.remark();
        Ok(Expr::named(&id.text, id.span))
    }

    /// The name of an entry, or of a sequence that is derived from others.
    fn sequence(&mut self) -> Result<Expr> {
        self.attempt(Self::derived_sequence)?.map_or_else(|| self.entry(), Ok)
    }

    pub(super) fn derived_sequence(&mut self) -> Result<Expr> {
        let head = self.derived()?.ok_or_else(|| self.unexpected("a transform"))?;
        Ok(Expr::named(&self.inner_sequence(head)?, self.previous().span))
    }

    /// "the terms of the decimal expansion of Pi", "the entries in row n of A007318".
    fn other_terms(&mut self, class: &mut Class) -> Result<()> {
        class.is_plural = !self.hears(TERM);
        let has_noun = self.say_any(&[TERMS, TERM]) && self.say("of|in");
        if let Some(Numeral { owner, system }) = self.attempt(Self::numeral)? {
            self.require(is_real(&owner.value), "a constant")?;
            return self.take_digits_from(class, owner.value, &system);
        }
        if has_noun && self.hears("?the first") {
            let terms = self.class(Place::Bare)?;
            class.list = Some(terms.as_list());
            return self.require(terms.list.is_some(), "a list");
        }
        // "Sum of the terms in rows of A007318" has one row for each n.
        if has_noun && self.is_termwise() && !self.has_index && self.say("?the rows of") {
            let (number, table) = (Expr::named("n", self.previous().span), Some(self.entry()?));
            class.list = Some(Expr::of(ExprKind::List(List::Row { number, table })));
            return Ok(());
        }
        self.require(
            has_noun
                && (self.hears("?the row") || self.level(0).take(8).any(|(_, it)| it.is("row"))),
            "a sequence",
        )?;
        let row = self.atom()?.value()?;
        self.require(matches!(row.list(), Some(List::Row { .. })), "a row")?;
        class.list = Some(row);
        Ok(())
    }

    /// How many tokens from `distance` on only say what the entry after them is.
    pub(super) fn description_length(&self, distance: usize) -> usize {
        let is_plain = |&at: &usize| {
            let word = self.ahead(at);
            let is_participle = word.text.ends_with("ed") && !word.is("generalized") || word.text.ends_with("ing")
                // "Inverse permutation A054582" may be that entry, or its inverse.
                || word.is("inverse") && self.at + at == 0;
            let is_name = word.kind == TokenKind::Word && !word.is_keyword() && !word.is_oeis_id();
            let is_ours = self.is_english(at)
                && self.reach(at, KINDS_OF_ENTRY).is_none()
                && !word.is("unitary");
            is_name
                && !is_participle
                && !is_ours
                && (!word.is_letter() || self.is_hyphen(at + 1) || word.is("s"))
                || word.kind == TokenKind::Number && self.is_hyphen(at + 1)
                || at > distance && (self.is_hyphen(at) || word.is("'"))
        };
        let length = (distance..distance + 8).take_while(is_plain).count();
        let after = distance + length;
        let is_named = self.ahead(after).is_oeis_id()
            || self.ahead(after).is("(")
                && self.ahead(after + 1).is_oeis_id()
                && self.ahead(after + 2).is(")");
        // "the Lucas Inverse A130247".
        let is_proper = length > 1
            && self.at + distance > 1
            && (distance..after).all(|at| self.ahead(at).text.starts_with(char::is_uppercase));
        // "the central trinomial coefficients (A002426)".
        let last = self.ahead(after.saturating_sub(1));
        let is_plural = length > 1
            && self.ahead(after).is("(")
            && last.text.len() > 4
            && last.text.ends_with('s')
            && self.sighting_at(distance).is_none()
            && self.sighting_at(after - 1).is_none();
        let is_noun =
            is_proper || is_plural || length > 0 && self.reach(after - 1, KINDS_OF_ENTRY).is_some();
        // "Odd numbers A000045" may be the odd ones among them.
        let is_narrowed = self.sighting_at(distance).is_some_and(|it| !it.is_proper_name())
            && self.ahead(after.saturating_sub(1)).is("numbers");
        if is_named && is_noun && !is_narrowed { length } else { 0 }
    }

    /// An entry after words that describe it, with its index if it has one.
    pub(super) fn described_entry(&mut self) -> Result<Expr> {
        let entry = self.entry()?;
        if self.sees("(") && !self.peek().follows_space && self.previous().is_oeis_id() {
            self.at -= 1;
            return self.word();
        }
        Ok(entry)
    }

    /// "terms of A000045", as a noun.
    pub(super) fn members_of(&mut self, class: &mut Class) -> Result<bool> {
        let found = self.attempt(|parser| {
            let is_plural = !parser.hears(TERM);
            let has_noun = parser.say_any(&[TERMS, TERM]);
            let named = (has_noun && parser.peek().is_letter()).then(|| parser.take());
            parser.demand_if(has_noun, "of|in|from")?;
            let entry = if has_noun { parser.sequence()? } else { parser.entry()? };
            parser.require(!parser.sees("(") || parser.peek().follows_space, "a noun")?;
            Ok((entry, is_plural, named))
        })?;
        let Some((entry, is_plural, named)) = found else {
            let mut other = class.clone();
            return Ok(self
                .attempt(|parser| parser.other_terms(&mut other))?
                .map(|()| *class = other)
                .is_some());
        };
        if let Some(name) = named {
            (class.variable, class.is_named) = (Expr::named(&name.text, name.span), true);
        }
        class.is_plural = is_plural;
        self.take_from(class, entry);
        Ok(true)
    }

    /// "in A000045", after a noun.
    pub(super) fn terms_in(&mut self, class: &mut Class) -> Result<bool> {
        let entry = self.attempt(|parser| {
            parser.require(class.image.is_none(), "a noun")?;
            parser.demand("?occurring|appearing|found in|from|among")?;
            parser.entry()
        })?;
        Ok(entry.map(|entry| self.take_from(class, entry)).is_some())
    }

    /// "in both S and T", "not in S or T", after a noun.
    pub(super) fn in_entries(&mut self, class: &mut Class) -> Result<Claim> {
        let is_denied = self.say("not in");
        self.demand_if(!is_denied, "in both")?;
        let first = self.entry()?;
        self.demand(if is_denied { "or|nor ?in" } else { "and" })?;
        let [in_first, in_second] =
            [first.clone(), self.entry()?].map(|it| class.member().related(Relation::In, it));
        if is_denied {
            return Ok(Claim::all([in_first.denied(), in_second.denied()]));
        }
        self.require(class.image.is_none(), "a noun")?;
        self.take_from(class, first);
        Ok(in_second)
    }

    /// Keeps the class to the terms of an entry, and to their order.
    fn take_from(&mut self, class: &mut Class, entry: Expr) {
        let claim = class.variable.clone().related(Relation::In, entry.clone());
        class.range.push(claim.clone());
        if class.listing.as_ref().is_none_or(|known| known.first.literal().is_some()) {
            let (index, first) = (self.fresh("k"), offsets::first_index(entry.clone()));
            let term =
                Expr::call(entry.name().unwrap_or_default(), [index.clone()]).spanning(entry.span);
            let (counted_from, claim) = (first.clone(), Some(claim));
            class.listing =
                Some(Listing { index, term, first, counted_from, claim, is_preferred: true });
        }
    }

    /// "positions of 0's in A010060", "indices of prime Fibonacci numbers", "fixed points of A064413".
    pub(super) fn positions(&mut self) -> Result<Class> {
        let mut class = if self.say("fixed points of|in") {
            let mut class = self.indexed_class(Place::Inner)?;
            let listing = class.listing.as_ref().filter(|_| class.image.is_none());
            let index =
                listing.map(|it| it.index.clone()).ok_or_else(|| self.unexpected("a sequence"))?;
            class.conditions.push(class.variable.clone().related(Relation::Equal, index));
            class
        } else if self.at == 0 && self.say("where") {
            self.occurrences_in()?
        } else {
            self.demand(POSITIONS)?;
            let letter = (self.peek().is_letter() && self.ahead(1).is("of")).then(|| self.take());
            self.demand("of|for")?;
            match (self.attempt(Self::occurrences_in)?, letter) {
                (Some(class), _) => class,
                (None, Some(letter)) => self.class_with_index(&letter)?,
                (None, None) => self.indexed_class(Place::Inner)?,
            }
        };
        self.require(class.plain_listing().is_none() && class.image.is_none(), "`in`")?;
        class.is_plural = true;
        let indexed = class.by_meant_index().ok_or_else(|| self.unexpected("a sequence"))?;
        Ok(Class { image: None, ..indexed })
    }

    /// A class whose members have indices that everyone agrees on.
    fn indexed_class(&mut self, place: Place) -> Result<Class> {
        let class = self.class(place)?;
        let kinds = class.range.iter().filter(|claim| claim.bare().is_none()).count();
        let is_indexed = class.listing.as_ref().is_some_and(|it| it.is_preferred || kinds == 1);
        self.require(class.is_plural && is_indexed, "a sequence").map(|()| class)
    }

    /// "primes p(k) such that C", whose conditions may use the index k, and p(k) for the member.
    fn class_with_index(&mut self, letter: &Token) -> Result<Class> {
        let index = Expr::named(&letter.text, letter.span);
        let mut class = self.indexed_class(Place::Bare)?;
        let is_called =
            self.ahead(1).is("(") && self.ahead(2).text == letter.text && self.ahead(3).is(")");
        let member = (is_called && !self.peek().is_oeis_id()).then(|| self.word()).transpose()?;
        if let Some(listing) = &mut class.listing {
            (listing.term, listing.index) = (listing.at(&index), index);
        }
        self.remark();
        if self.eat_any(&SUCH_THAT) {
            let condition = self.about(&class.member(), Self::condition)?;
            class.conditions.push(condition);
        }
        self.among(&class.clone(), |parser| parser.modifiers(&mut class, Place::Inner))?;
        let (letter, listing) = (member.as_ref().and_then(Expr::callee), class.listing.clone());
        for claim in &mut class.conditions {
            *claim = claim.rewritten(&mut |part| {
                let index =
                    part.argument().filter(|_| letter.is_some() && part.callee() == letter)?;
                Some(listing.as_ref()?.at(index))
            });
        }
        Ok(class)
    }

    /// "all previous terms", in a rule for a(n).
    pub(super) fn previous_terms(&mut self) -> Result<Class> {
        self.demand("previous|earlier|preceding terms")?;
        let (index, n) = (self.fresh("k"), self.own_index()?);
        let list = self.formula(
            "[a(k) : k in f..n - 1]",
            &[("k", &index), ("f", &offsets::after_offset(0, n.span))],
        )?;
        let mut class = self.class_of_list(list);
        self.modifiers(&mut class, Place::Inner).map(|()| class)
    }

    pub(super) fn previous_term(&mut self) -> Result<Expr> {
        self.demand("previous|preceding term")?;
        let n = self.own_index()?;
        self.formula("a(n - 1)", &[("n", &n)])
    }

    /// The n of a(n), if no rule is for another term such as a(n+1).
    fn own_index(&self) -> Result<Expr> {
        let is_shifted = |it: &[Token]| {
            it[0].is("a")
                && it[1].is("(")
                && !it[3].is(")")
                && it[5].is(")")
                && it[6].is_any(&["=", "is"])
        };
        self.require(!self.tokens.windows(7).any(is_shifted), "a rule for a(n)")?;
        Ok(Expr::named("n", self.previous().span))
    }

    /// "0's in S", "-1 in S".
    fn occurrences_in(&mut self) -> Result<Class> {
        let value = match self.attempt(|parser| parser.digit_value(&mut Attributes::default()))? {
            Some(digit) => digit,
            None => {
                self.say("the");
                let value = self.without_words(|parser| parser.signed())?.value()?;
                self.say_any(&["' s", "s"]);
                self.require(value.literal().is_some(), "a number").map(|()| value)?
            }
        };
        self.demand("?occur|occurs in")?;
        let mut class = self.indexed_class(Place::Bare)?;
        class.conditions.push(class.variable.clone().related(Relation::Equal, value));
        Ok(class)
    }

    /// "the position of n^2 in A003136".
    pub(super) fn index_of(&mut self) -> Result<Expr> {
        if !self.hears("first occurrence|appearance of") {
            self.demand("position|index|location of")?;
        }
        if let Some(index) = self.attempt(Self::index_of_member)? {
            return Ok(index);
        }
        self.say("?the first occurrence|appearance of");
        let value = self.without_words(Self::operand)?;
        self.require(!value.free_names().is_empty(), "a formula")?;
        self.demand("in|among")?;
        let class = self.indexed_class(Place::Bare)?;
        let listing = class.plain_listing().ok_or_else(|| self.unexpected("a sequence"))?;
        let values = [
            ("k", &listing.index),
            ("f", &listing.counted_from),
            ("t", &listing.term),
            ("x", &value),
        ];
        self.formula("the least k >= f such that t = x", &values)
    }

    /// After "index of": "the n-th 1 in A010060", "the least triangular number with n digits".
    fn index_of_member(&mut self) -> Result<Expr> {
        self.say("the");
        let is_least = self.say("smallest|least|first");
        let place = if is_least { Some(self.integer(1)) } else { self.ordinal()? };
        let place = place.ok_or_else(|| self.unexpected("`n-th`"))?;
        let class = match self.attempt(Self::occurrences_in)? {
            Some(class) => class,
            None => self.class(Place::Inner)?,
        };
        let is_rising = class.listing.as_ref().is_some_and(|it| {
            it.is_sparse() || it.is_named_sequence() || it.term.callee() == Some("prime")
        });
        let is_indexed = is_rising
            || !self.tokens.iter().any(|it| it.is_any(&["least", "smallest"]))
                && class.listing.as_ref().is_some_and(|it| it.is_preferred);
        let indexed = class
            .by_index(|it| it.counted_from.clone())
            .filter(|_| is_indexed && class.plain_listing().is_none() && class.image.is_none());
        let indexed =
            Class { image: None, ..indexed.ok_or_else(|| self.unexpected("a sequence"))? };
        match is_least {
            true => Ok(indexed.least()),
            false => self.term_of_set(&indexed, Some(&place)),
        }
    }

    /// The n-th member of a set. With no `place`, the members are in line with the statement's terms.
    pub(super) fn term_of_set(&mut self, class: &Class, place: Option<&Expr>) -> Result<Expr> {
        let claims = Claim::all(Vec::from_iter(
            class.claims().cloned().chain([class.variable.clone().bare()]),
        ));
        let is_outer = |name: &&str| {
            *name != class.name()
                && name.len() == 1
                && *name != "e"
                && !self.helpers.contains_key(*name)
        };
        let outer = Vec::from_iter(claims.free_names().into_iter().filter(is_outer));
        let value = match place {
            _ if outer.is_empty() || !class.forms.is_empty() => {
                let set = self.inner_sequence(class.as_head())?;
                match place {
                    Some(place) => Expr::call(&set, [place.clone()]),
                    None => offsets::term_in_line(
                        Expr::named(&set, claims.span),
                        Expr::named("n", claims.span),
                    ),
                }
            }
            Some(place) => self.member_by_search(class, &outer, place)?,
            None => return Err(self.unexpected("`n-th`")),
        };
        Ok(with_value(&class.member(), &class.variable, &value))
    }

    /// For a set that varies with the `outer` variables: a helper finds each member from the last.
    fn member_by_search(&mut self, class: &Class, outer: &[&str], place: &Expr) -> Result<Expr> {
        let (name, j) = (self.fresh("nth"), self.fresh("k"));
        let call = |place: Expr| {
            let others = outer.iter().map(|it| Expr::named(it, place.span));
            Expr::call(
                name.name().unwrap_or_default(),
                Vec::from_iter([place.clone()].into_iter().chain(others)),
            )
        };
        let mut later = class.clone();
        later.add_bound(Relation::Greater, call(self.formula("j - 1", &[("j", &j)])?));
        let values = [("j", &j), ("x", &class.least()), ("y", &later.least())];
        let value = self.formula("(x if j = 1, y if j > 1, otherwise 1/0)", &values)?;
        self.additions.helpers.push(Definition::plain(call(j), value));
        Ok(call(place.clone()))
    }

    /// The name of a new sequence with this head.
    pub fn inner_sequence(&mut self, head: Head) -> Result<String> {
        let name = self.fresh("seq");
        let span = self.previous().span;
        let name = name.name().unwrap_or_default().to_owned();
        self.additions.sequences.push((name.clone(), Syntax::of_head(head, span)));
        Ok(name)
    }
}
