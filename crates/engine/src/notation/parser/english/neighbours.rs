//! Members of a class that follow each other: "the sum of 5 consecutive primes", "the smallest of
//! three consecutive squares whose sum is prime", "where p and q are consecutive primes".

use arith::error::Result;

use super::class::{Class, with_value};
use super::noun::Place;
use super::representation::Parts;
use crate::notation::ast::{Claim, Definition, Expr, Relation, Set};
use crate::notation::parser::Parser;

/// Each is found from the one before it, so the formula nests this deep.
const MOST_NEIGHBOURS: i64 = 12;

impl Parser {
    /// The first of the neighbours is the greatest member whose sum is not too large.
    pub(super) fn sum_of_neighbours(
        &mut self,
        value: &Expr,
        class: &Class,
        count: i64,
    ) -> Result<Claim> {
        let (first, place) = (self.fresh("k"), self.fresh("k"));
        let member = self.nth(class, &place)?;
        let start = self.first_place(class);
        let values =
            [("j", &place), ("i", &first), ("m", &member), ("c", &self.integer(count - 1))];
        let sum = self.formula("Sum_{j = i..i + c} m", &values)?;
        let values = [("i", &first), ("s", &start), ("t", &sum), ("x", value)];
        let found = self.formula("the least i >= s such that t >= x", &values)?;
        Ok(with_value(&sum, &first, &found).related(Relation::Equal, value.clone()))
    }

    fn first_place(&self, class: &Class) -> Expr {
        let listing = class.plain_listing().filter(|_| class.bound(false).is_none());
        listing.map_or(self.integer(1), |listing| listing.first.clone())
    }

    /// After "the average of": "two consecutive primes".
    pub(super) fn mean_of_neighbours(&mut self, value: &Expr) -> Result<Claim> {
        let Parts { count, class, are_consecutive } = self.parts()?;
        self.require(are_consecutive && count > 1, "`consecutive`")?;
        self.sum_of_neighbours(&Expr::product([self.integer(count), value.clone()]), &class, count)
    }

    /// After "the sum of": "two or more consecutive primes".
    pub(super) fn sum_of_a_run(&mut self, value: &Expr) -> Result<Claim> {
        let count = self.up_to(Some(1), Self::count)?;
        self.demand("or more consecutive|successive")?;
        let class = self.class(Place::Bare)?;
        // What follows may be said of the summands or of their sum.
        self.require(self.sees_end_of_claim(), "the end of the claim")?;
        let is_plain = class.is_plural && class.list.is_none() && class.image.is_none();
        // With 0 among them, any member would be such a sum.
        let is_positive = class.bound(false).is_some() || self.first_place(&class).is_literal(1);
        let is_counted = count.literal().is_some_and(|it| it.clamped() > 0);
        self.require(is_plain && is_positive && is_counted, "`positive`")?;
        let [i, j, last, top] = std::array::from_fn(|_| self.fresh("k"));
        let member = self.nth(&class, &j)?;
        let sum = self
            .formula("Sum_{j = i..l} m", &[("j", &j), ("i", &i), ("l", &last), ("m", &member)])?;
        let values = [("l", &last), ("i", &i), ("c", &count), ("t", &sum), ("x", value)];
        let end = self.formula("the least l >= i + c - 1 such that t >= x", &values)?;
        let (sum, large) = (with_value(&sum, &last, &end), with_value(&member, &j, &top));
        let values =
            [("t", &sum), ("x", value), ("i", &i), ("h", &top), ("m", &large), ("c", &count)];
        self.claim("t = x for some i in 1..(the least h >= 1 such that c*m >= x)", &values)
    }

    /// "Smallest of three consecutive primes whose sum is a square", as the head of a statement.
    pub(super) fn first_of_neighbours(&mut self) -> Result<Class> {
        self.demand("smaller|smallest|lesser|least|first of")?;
        let count = self.count()?.literal().map_or(0, |it| it.clamped());
        self.demand("consecutive|successive")?;
        let mut class = self.class(Place::Bare)?;
        let is_plain = class.is_plural && class.listing.as_ref().is_none_or(|it| !it.is_preferred);
        self.require(is_plain && (2..=MOST_NEIGHBOURS).contains(&count), "a kind of number")?;
        let mut members = vec![class.variable.clone()];
        for _ in 1..count {
            members.push(self.next_member(&class, &members[members.len() - 1].clone())?);
        }
        let join = self.pick(&[("whose sum", true), ("whose product", false)]);
        let is_sum = join.ok_or_else(|| self.unexpected("`whose sum`"))?;
        self.require(self.hears("is"), "`is`")?;
        let total = if is_sum { Expr::sum(members) } else { Expr::product(members) };
        class.conditions.push(self.verb_phrase(total)?);
        self.keep_positive(&mut class);
        Ok(class)
    }

    /// After a set of primes p, the letters of "where p, q and r are consecutive primes" and of
    /// "where p is the k-th prime".
    pub(super) fn letters_beside_prime(&mut self, set: &Set) -> Result<Vec<Definition>> {
        let mut last = Expr::named(&set.variable, set.span);
        let is_of_primes = set.range.iter().any(|it| it.prime() == Some(&last));
        self.require(is_of_primes && set.forms.is_empty(), "a set of primes")?;
        self.demand("where")?;
        let first = self.name()?;
        self.require(first.text == set.variable, "the variable of the set")?;
        if self.say("is the") {
            let place = self.ordinal()?.filter(|it| it.name().is_some() && *it != last);
            let place = place.ok_or_else(|| self.unexpected("`k-th`"))?;
            self.demand("prime")?;
            self.require(self.sees_end_of_claim(), "the end of the clause")?;
            return Ok(vec![Definition::plain(place, Expr::call("primepi", [last]))]);
        }
        let mut rules = Vec::new();
        while self.say_any(&[", ?and", "and", "<"]) {
            let name = self.name()?;
            let letter = Expr::named(&name.text, name.span);
            let before = std::mem::replace(&mut last, letter.clone());
            rules.push(Definition::plain(letter, Expr::call("nextprime", [before])));
        }
        self.demand("are consecutive|successive primes")?;
        self.require(!rules.is_empty() && self.sees_end_of_claim(), "`and`").map(|()| rules)
    }
}
