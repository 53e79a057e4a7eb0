//! Nouns for what a number has: its divisors, prime factors, exponents and digits.

use arith::error::Result;

use super::attribute::Attributes;
use super::class::Class;
use super::noun::Place;
use super::senses::PERFECT_DIVISORS;
use crate::library::{Home, Property, Sense};
use crate::notation::ast::{Expr, Relation};
use crate::notation::parser::Parser;

/// A noun, the list that it means of a number n, and what it asks of a member x.
const NOUNS: [(&str, &str, Option<&str>); 11] = [
    ("proper|aliquot divisors|divisor|factors|factor|parts", "divisors(n)", Some("x < n")),
    ("unitary divisors|divisor", "divisors(n)", Some("gcd(x, n/x) = 1")),
    ("non unitary divisors|divisor", "divisors(n)", Some("gcd(x, n/x) > 1")),
    ("nonunitary divisors|divisor", "divisors(n)", Some("gcd(x, n/x) > 1")),
    ("nontrivial divisors|divisor", "divisors(n)", Some("1 < x < n")),
    ("divisors|divisor|factors|factor", "divisors(n)", None),
    ("non divisors", "(1..n)", Some("x does not divide n")),
    ("nondivisors", "(1..n)", Some("x does not divide n")),
    ("totatives|totative", "(1..n)", Some("gcd(x, n) = 1")),
    ("exponents|exponent", "exponents(n)", None),
    ("indices|index", "primeindices(n)", None),
];

pub(super) const WITH_REPEATS: &str = "prime factors are counted with multiplicity";
pub(super) const WITHOUT_REPEATS: &str = "each prime divisor is counted once";

pub(super) const FACTORIZATION: &str =
    "?canonical ?prime ?power factorization|factorisation|decomposition";

/// Whose divisors or digits they are.
pub(super) struct Owner {
    pub value: Expr,
    /// The class whose members are each an owner.
    pub among: Option<Class>,
}

impl Parser {
    /// Reads such a noun into `class`, with its variable and its owner, if one comes next.
    pub(super) fn owned_noun(&mut self, class: &mut Class, all: &mut Attributes) -> Result<bool> {
        if all.kinds.last().is_some_and(|last| last.sighting.is_plural) {
            return Ok(false);
        }
        if self.digit_noun(class, all)? {
            return Ok(true);
        }
        let prime = Sense::Has(Home::Primitive(Property::Prime));
        let prime = all.kinds.iter().position(|kind| kind.sighting.sense() == prime);
        // "Unitary prime divisors" has an adjective inside the noun.
        let start = self.at;
        if self.say("common divisors|divisor|factors of") {
            class.is_plural = self.tokens[self.at - 2].text.ends_with('s');
            let owners = self.operands(Self::operand)?;
            self.require(owners.len() > 1 && !all.is_distinct, "`and`")?;
            Owner { value: Expr::call("gcd", owners.clone()), among: None }
                .give(class, Expr::call("divisors", [Expr::call("gcd", owners)]));
            return Ok(true);
        }
        let is_unitary_prime = self.say("unitary prime divisors|divisor|factors|factor");
        let nouns =
            NOUNS.iter().filter(|(_, list, _)| *list != "primeindices(n)" || prime.is_some());
        let found = match is_unitary_prime {
            true => Some(("primedivisors(n)", Some("x^2 does not divide n"))),
            false => nouns.copied().find(|(noun, ..)| self.say(noun)).map(|it| (it.1, it.2)),
        };
        let Some((mut list, claim)) = found else { return Ok(false) };
        class.is_plural = self.previous().text.ends_with('s');
        let is_perfect = self.tokens[start.saturating_sub(1)].is("perfect");
        PERFECT_DIVISORS.refuse_if(is_perfect, self.since(start.saturating_sub(1)))?;
        let says_factor = self.previous().text.starts_with("factor");
        self.name_member(class)?;
        if let Some(place) = prime.filter(|_| list != "(1..n)") {
            all.kinds.remove(place);
            if list == "divisors(n)" {
                let has_repeats = says_factor && !all.is_distinct && !class.is_named;
                list = if has_repeats { "factors(n)" } else { "primedivisors(n)" };
            }
        }
        let repeats = self.multiplicity();
        let is_in_factorization = self.say(&format!("in|of ?the {FACTORIZATION}"));
        let owner = match self.attempt(|it| it.possessed_factorization())? {
            Some(value) => Owner { value, among: None },
            None => self.owner(all.owner.take(), "of|in")?,
        };
        self.require(
            list != "exponents(n)"
                || prime.is_some()
                || self.tokens[..self.at].iter().any(|it| it.text.starts_with("factori"))
                || is_in_factorization,
            "`in the prime factorization of`",
        )?;
        self.require(owner.among.is_none() || !all.is_distinct, "one owner")?;
        let (n, x) = (owner.value.clone(), class.variable.clone());
        let mut list = self.formula(list, &[("n", &n)])?.spanning(self.since(start));
        if all.is_distinct && matches!(list.callee(), Some("exponents" | "primeindices")) {
            list = Expr::call("distinct", [list]);
        }
        if let Some(claim) = claim {
            class.range.push(self.claim(claim, &[("n", &n), ("x", &x)])?);
        }
        owner.give(class, list);
        if let Some(repeats) = repeats {
            self.count_primes(class, repeats)?;
        }
        Ok(true)
    }

    /// The d of "divisors d of n".
    pub(super) fn name_member(&mut self, class: &mut Class) -> Result<()> {
        let (has_owner, next) = (self.ahead(1).is_any(&["of", "in"]), self.ahead(1));
        let is_letter = self.peek().is_letter()
            && !self.sees_article()
            && (next.follows_space || next.is_comparison());
        if has_owner && self.sees_variable() || is_letter && self.discourse.topic.is_some() {
            let name = self.name()?;
            (class.variable, class.is_named) = (Expr::named(&name.text, name.span), true);
        }
        Ok(())
    }

    /// "in its prime factorization".
    fn possessed_factorization(&mut self) -> Result<Expr> {
        self.demand("in|of")?;
        let owner = self.possessive().ok_or_else(|| self.unexpected("`its`"))?;
        self.demand(FACTORIZATION).map(|()| owner)
    }

    /// The owner that follows one of these words. With none, it is `given` or else the topic.
    pub(super) fn owner(&mut self, given: Option<Expr>, links: &str) -> Result<Owner> {
        if let Some(value) = given {
            return Ok(Owner { value, among: None });
        }
        let is_other_phrase = self.hears("of ?the form")
            || self.hears("of length|odd|even length")
            || self.sees("in") && self.sees_system(1);
        if self.sees("(")
            && !self.sees_aside()
            && !self.is_remark(0)
            && !self.is_phrase(1)
            && !self.sees_two_arguments(0)
            && !self.sees_bracketed_modulus()
        {
            return Ok(Owner { value: self.atom()?.value()?, among: None });
        }
        if is_other_phrase || !self.say(links) {
            // In `sin x`, the word is a function with no brackets.
            let is_factor = self.sees_factor() && !self.enclosing.in_attribute || self.sees("^");
            let value = self
                .discourse
                .topic
                .clone()
                .filter(|_| !is_factor)
                .ok_or_else(|| self.unexpected("`of`"))?;
            return Ok(Owner { value, among: None });
        }
        self.owners()
    }

    /// A number, or each member of a class.
    pub(super) fn owners(&mut self) -> Result<Owner> {
        let among = self.attempt(|parser| {
            parser.require(parser.is_phrase(0), "a plural")?;
            let class = parser.class(Place::Inner)?;
            parser.require(class.is_plural && class.is_finite(), "a finite class").map(|()| class)
        })?;
        let value = among.as_ref().map_or_else(|| self.operand(), |class| Ok(class.member()))?;
        Ok(Owner { value, among })
    }

    /// "counted with multiplicity" gives true, and "without multiplicity" false.
    pub(super) fn multiplicity(&mut self) -> Option<bool> {
        let start = self.at;
        let is_bracketed = self.say("(");
        self.say("?, ?when ?counted|taken|counting");
        let repeats = self.pick(&[
            ("with|including ?their multiplicity|multiplicities|repetition|repetitions", true),
            ("without multiplicity|multiplicities|repetition|repetitions", false),
        ]);
        let repeats = repeats.filter(|_| !is_bracketed || self.say(")"));
        if repeats.is_none() {
            self.at = start;
        }
        repeats
    }

    /// Makes the prime factors of the class repeat, or not.
    pub(super) fn count_primes(&mut self, class: &mut Class, repeats: bool) -> Result<()> {
        if class.owner_of("primeindices").is_some() && repeats {
            return Ok(());
        }
        let owner = class.owner_of("factors").or(class.owner_of("primedivisors")).cloned();
        let owner = owner.filter(|_| !(repeats && class.is_distinct));
        let owner = owner.ok_or_else(|| self.unexpected("`prime factors`"))?;
        class.list = Some(Expr::call(if repeats { "factors" } else { "primedivisors" }, [owner]));
        class.is_distinct = !repeats;
        class.counts_repeats = repeats;
        Ok(())
    }

    /// "dividing n", which makes the class one of divisors.
    pub(super) fn dividing(&mut self, class: &mut Class, multiple: Expr) {
        if class.list.is_some()
            || class.image.is_some()
            || multiple.mentions(class.name())
            || class
                .bound(false)
                .is_some_and(|low| low.literal().is_none_or(|low| !low.sign().is_gt()))
        {
            return class.conditions.push(class.member().related(Relation::Divides, multiple));
        }
        let prime = class.range.iter().position(|claim| claim.prime() == Some(&class.variable));
        let list = if prime.is_some() { "primedivisors" } else { "divisors" };
        prime.map(|place| class.range.remove(place));
        class.range.retain(|claim| claim.bare().is_none());
        class.list = Some(Expr::call(list, [multiple]));
    }

    /// Says what "prime factors" was taken to mean, where repeats would matter.
    pub(super) fn note_repeats(&mut self, class: &Class) {
        if class.is_distinct || class.counts_repeats || class.is_named {
        } else if class.owner_of("factors").is_some() {
            self.conventions.push(WITH_REPEATS);
        } else if class.owner_of("primedivisors").is_some() {
            self.conventions.push(WITHOUT_REPEATS);
        }
    }
}

impl Owner {
    pub fn give(self, class: &mut Class, list: Expr) {
        class.owners = self.among.map(|among| among.ranges().0).unwrap_or_default();
        (class.owner, class.list) = (Some(self.value), Some(list));
    }
}
