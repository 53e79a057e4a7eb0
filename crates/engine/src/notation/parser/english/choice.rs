//! One member of a class: "the least prime > n", "the last digit of n", "the n-th cube".

use std::cmp::Ordering;

use arith::error::Result;

use super::class::{Class, with_value};
use super::noun::Place;
use super::senses::HIGHEST_POWER;
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Relation};
use crate::notation::parser::{Enclosing, Parser};
use crate::notation::token::TokenKind;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    /// `Less` is the least.
    BySize(Ordering),
    First,
    Last,
}

const CHOICES: [(&str, Choice); 8] = [
    ("most significant", Choice::First),
    ("least significant", Choice::Last),
    ("least|smallest|minimal|minimum|lowest|shortest", Choice::BySize(Ordering::Less)),
    ("greatest|largest|maximal|maximum|highest|biggest|longest", Choice::BySize(Ordering::Greater)),
    ("first|initial|leading|leftmost", Choice::First),
    ("last|final|rightmost|units", Choice::Last),
    ("next", Choice::BySize(Ordering::Less)),
    ("previous", Choice::BySize(Ordering::Greater)),
];

impl Parser {
    /// A superlative and its class. The words are known to be that, so an error is the user's.
    pub(super) fn superlative(&mut self) -> Result<Expr> {
        let start = self.at;
        let choice = self.pick(&CHOICES).ok_or_else(|| self.unexpected("a phrase"))?;
        let word = self.previous().clone();
        // In "the first n primes", n is a count.
        let words = (1..5).map(|at| self.ahead(at)).take_while(|it| {
            it.kind == TokenKind::Word
                && !it.is_any(&["such", "that", "with", "for", "in", "dividing"])
        });
        let is_count = self.peek().is_letter()
            && self.is_kind(1)
            && words.into_iter().any(|it| {
                it.text.len() > 3
                    && it.text.ends_with('s')
                    && !it.is("odious")
                    && !it.is("zeroless")
            });
        self.require(!is_count, "a singular")?;
        let enclosing = Enclosing { needs_bound: true, ..self.enclosing };
        let mut class = self.within(enclosing, |parser| parser.class(Place::Range))?;
        let is_each = self.discourse.is_termwise && class.owner.is_some() && !self.has_index;
        self.require(!class.is_plural || class.is_named || is_each, "a singular")?;
        let is_about_runs =
            class.list.as_ref().is_some_and(|it| it.calls("runs") || it.calls("runlengths"));
        self.require(!word.is_any(&["longest", "shortest"]) || is_about_runs, "`run`")?;
        // The "next part" is the one beside a part, and not the next in size.
        let is_of_pieces =
            self.discourse.things.iter().any(|it| class.owner.as_ref() == Some(&it.itself));
        self.require(!is_of_pieces || !word.is_any(&["next", "previous"]), "a kind of number")?;
        if word.is_any(&["next", "previous"]) && class.bound(word.is("previous")).is_none() {
            let start = self.discourse.antecedent.clone().or(self.discourse.topic.clone());
            let start = start.ok_or_else(|| self.unexpected("`after`"))?;
            class
                .add_bound(if word.is("next") { Relation::Greater } else { Relation::Less }, start);
        }
        self.require(!class.is_listed, "a kind of number")?;
        let if_none = self.value_if_none()?;
        let toward = match choice {
            Choice::BySize(toward) => toward,
            Choice::First if class.list.is_none() && word.is("first") => Ordering::Less,
            Choice::First | Choice::Last => {
                self.require(class.list.is_some() && if_none.is_none(), "a noun such as `digit`")?;
                let end = if choice == Choice::First { "first" } else { "last" };
                return Ok(end_of(&class, end));
            }
        };
        let name = if toward.is_lt() { "min" } else { "max" };
        if let Some(value) =
            self.extreme_by_formula(&class, toward).filter(|_| if_none.is_none() && !class.is_named)
        {
            let is_of_index = class.owner_of("divisors").is_some_and(|it| it.name().is_some());
            let is_open =
                word.is_any(&["highest", "maximal"]) && self.is_termwise() && !is_of_index;
            return HIGHEST_POWER.refuse_if(is_open, self.since(start)).map(|()| value);
        }
        let is_plain = class.plain_list().is_some() && !class.is_named;
        if if_none.is_none() && (is_plain || class.image.is_some() || !class.owners.is_empty()) {
            return self.aggregate_of(name, &class);
        }
        self.require(class.image.is_none() && class.owners.is_empty(), "the end of the phrase")?;
        if toward.is_gt() {
            self.imply_end(&mut class)?;
        } else {
            self.check_least(&class)?;
        }
        self.keep_positive(&mut class);
        match if_none {
            None => self.search(&class, toward),
            _ => self.node(ExprKind::Search { toward, ranges: class.ranges(), if_none }, start),
        }
    }

    /// "the smallest and the largest prime factor of n", "the first and last digits of n".
    pub(super) fn two_extremes(&mut self) -> Result<[Expr; 2]> {
        let is_plain = !self.hears("?the next|previous|shortest|longest");
        self.say("the");
        let first = self.pick(&CHOICES).filter(|_| is_plain && self.say("and ?the"));
        let is_plain = !self.hears("next|previous|shortest|longest");
        let choices = first.zip(first.and_then(|_| self.pick(&CHOICES))).filter(|_| is_plain);
        let (first, second) = choices.ok_or_else(|| self.unexpected("a phrase"))?;
        let class = self.class(Place::Inner)?;
        self.require(class.list.is_some() && !class.is_named, "a noun such as `digit`")?;
        let [first, second] = [first, second].map(|choice| match choice {
            Choice::BySize(Ordering::Less) => self.aggregate_of("min", &class),
            Choice::BySize(_) => self.aggregate_of("max", &class),
            Choice::First => Ok(end_of(&class, "first")),
            Choice::Last => Ok(end_of(&class, "last")),
        });
        Ok([first?, second?])
    }

    /// By index, if the members rise and are far apart.
    fn rising_by_index(&self, class: &Class) -> Option<Class> {
        let mut class = class.clone();
        if class.bound(false).is_none() {
            class.add_bound(Relation::AtLeast, self.integer(1));
        }
        class.by_index(|it| it.first.clone()).filter(|_| {
            class.listing.as_ref().is_some_and(|it| it.is_sparse() || it.is_named_sequence())
        })
    }

    /// The greatest power of b that divides n needs no list of divisors.
    fn extreme_by_formula(&mut self, class: &Class, toward: Ordering) -> Option<Expr> {
        let multiple =
            class.owner_of("divisors").filter(|_| toward.is_gt() && class.image.is_none())?;
        let listing = class.listing.as_ref().filter(|it| class.claims().eq(&it.claim))?;
        let ExprKind::Power { base, exponent } = listing.term.kind() else { return None };
        let valuation = Expr::call("valuation", [multiple.clone(), base.clone()]);
        (*exponent == listing.index).then(|| base.clone().power(valuation))
    }

    /// "the n-th prime", "the second largest divisor of n".
    pub(super) fn ordinal_member(&mut self) -> Result<Expr> {
        let place = self.ordinal()?.ok_or_else(|| self.unexpected("a phrase"))?;
        for reading in [Self::ordinal_value, Self::digit_after_point] {
            if let Some(value) = self.attempt(|parser| reading(parser, &place))? {
                return Ok(value);
            }
        }
        let toward = self
            .pick(&[("smallest|least", Ordering::Less), ("largest|greatest", Ordering::Greater)]);
        let class = self.class(Place::Inner)?;
        self.require(!class.is_plural, "a singular")?;
        let Some(toward) = toward.filter(|&toward| class.list.is_some() || toward.is_gt()) else {
            // Digits may be counted from either end.
            self.require(
                class.list.as_ref().is_none_or(|it| it.callee() != Some("digits")),
                "another noun",
            )?;
            let member = self.nth(&class, &place)?;
            // "the n-th prime power A000961(n)" is that term, whatever the words leave open.
            if self.peek().is_oeis_id() && self.ahead(1).is("(") && !self.ahead(1).follows_space {
                let term = self.word()?;
                self.require(term.argument() == Some(&place), "the same index")?;
                return Ok(term);
            }
            return self.check_ordinal(&class).map(|()| member);
        };
        self.require(class.is_finite() && class.owner_of("factors").is_none(), "`distinct`")?;
        let text = if toward.is_lt() { "sort(L)[k]" } else { "reverse(sort(L))[k]" };
        self.formula(text, &[("L", &class.as_list()), ("k", &place)])
    }

    /// "the square nearest to x", "the nearest prime to x".
    pub(super) fn nearest(&mut self) -> Result<Expr> {
        let is_first = self.say("nearest|closest");
        let class = self.class(Place::Bare)?;
        self.demand_if(!is_first, "nearest|closest")?;
        self.demand("to")?;
        self.require(
            !class.is_plural && class.list.is_none() && class.image.is_none() && !class.is_listed,
            "a kind of number",
        )?;
        let value = self.operand()?;
        let mut neighbour = |toward, relation| {
            let mut class = class.clone();
            class.add_bound(Relation::AtLeast, self.integer(0));
            class.add_bound(relation, value.clone());
            self.search(&class, toward)
        };
        let (below, above) = (
            neighbour(Ordering::Greater, Relation::AtMost)?,
            neighbour(Ordering::Less, Relation::AtLeast)?,
        );
        Ok(Expr::call("nearer", [value, below, above]))
    }

    /// The least or the greatest member, by index where that is faster.
    fn search(&mut self, class: &Class, toward: Ordering) -> Result<Expr> {
        let indexed = match toward {
            Ordering::Less if class.bound(true).is_none() => self.rising_by_index(class),
            _ => Some(self.sped_up(class)?),
        };
        let class = indexed.as_ref().unwrap_or(class);
        let found = Expr::of(ExprKind::Search { toward, ranges: class.ranges(), if_none: None });
        self.checked(with_value(&class.member(), &class.variable, &found))
    }

    /// The end that a condition such as `k/n < x` or `k^2 divides n` gives a search for the greatest.
    fn imply_end(&mut self, class: &mut Class) -> Result<()> {
        let k = class.variable.clone();
        for claim in class.conditions.clone().iter().flat_map(Claim::conjuncts) {
            let ClaimKind::Relation { left, relation, right } = claim.kind() else { continue };
            match (relation, left.kind()) {
                _ if right.mentions(class.name()) || class.is_finite() => {}
                (Relation::Divides, ExprKind::Power { base, exponent })
                    if *base == k && exponent.literal().is_some_and(|it| it.sign().is_gt()) =>
                {
                    self.dividing(class, right.clone());
                }
                (Relation::Divides, ExprKind::Power { base, exponent })
                    if *exponent == k && !base.mentions(class.name()) =>
                {
                    class.range.push(k.clone().related(
                        Relation::AtMost,
                        Expr::call("valuation", [right.clone(), base.clone()]),
                    ));
                }
                (Relation::Less | Relation::AtMost, ExprKind::Product(factors)) => {
                    let (own, others): (Vec<_>, Vec<_>) =
                        factors.iter().cloned().partition(|it| it.mentions(class.name()));
                    if own == [k.clone()] {
                        // With a factor that is not positive, there is no greatest.
                        let end = self.formula(
                            "floor(x/(c*[c > 0]))",
                            &[("x", right), ("c", &Expr::product(others))],
                        )?;
                        class.range.push(k.clone().related(Relation::AtMost, end));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The least member above `value`.
    pub(super) fn next_member(&mut self, class: &Class, value: &Expr) -> Result<Expr> {
        self.require(class.list.is_none() && class.image.is_none(), "a kind of number")?;
        if matches!(&class.range[..], [only] if only.prime().is_some())
            && class.conditions.is_empty()
        {
            return Ok(Expr::call("nextprime", [value.clone()]));
        }
        // The value may have the class's own variable, so the search gets another.
        let [before, sought] = std::array::from_fn(|_| self.fresh("k"));
        let mut above = class.clone();
        above.add_bound(Relation::Greater, before.clone());
        let mut ranges = above.ranges();
        for claim in &mut ranges.0 {
            *claim = with_value(&with_value(claim, &class.variable, &sought), &before, value);
        }
        let search = ExprKind::Search { toward: Ordering::Less, ranges, if_none: None };
        self.checked(Expr::of(search))
    }

    /// `, or E if none`.
    fn value_if_none(&mut self) -> Result<Option<Expr>> {
        self.attempt(|parser| {
            let is_bracketed = parser.say("(");
            parser.demand(if is_bracketed { "?or" } else { "?,|; or" })?;
            parser.say("a ( n ) =");
            let value = parser.number()?;
            if !parser.say_any(&[
                "if none ?exists|exist",
                "if there is|are none",
                "if it does not exist",
            ]) {
                parser.demand("if|when ?there ?is|are no such")?;
                parser.require(parser.peek().kind == TokenKind::Word, "a noun")?;
                parser.take();
                parser.say("exists|exist");
            }
            parser.demand_if(is_bracketed, ")").map(|()| value)
        })
    }
}

/// The first or the last member.
fn end_of(class: &Class, end: &str) -> Expr {
    let list = class.as_list();
    match (end, list.callee(), list.arguments()) {
        ("last", Some("digits"), [value]) => {
            let (size, ten) = (Expr::call("abs", [value.clone()]), Expr::number(10, list.span));
            Expr::of(ExprKind::Mod { value: size, modulus: ten })
        }
        _ => Expr::call(end, [list]),
    }
}
