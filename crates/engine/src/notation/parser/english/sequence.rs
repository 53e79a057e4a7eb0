//! Other sequences as nouns: "terms of A000045", "all previous terms", a bare A-number.

use arith::error::Result;

use super::class::{Class, Listing, with_value};
use super::constant::is_real;
use super::digits::Numeral;
use super::noun::Place;
use crate::notation::ast::{Claim, Definition, Expr, ExprKind, Head, List, Relation, Syntax};
use crate::notation::offsets;
use crate::notation::parser::Parser;
use crate::notation::token::{Token, TokenKind};

const TERMS: &str = "terms|members|elements|entries|values|numbers|integers";
const TERM: &str = "term|member|element|entry|value|number|integer";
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
