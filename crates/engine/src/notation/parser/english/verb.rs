//! Verbs, and the subjects that are no plain numbers: "its digits", "the binary expansion of n".

use arith::error::Result;

use super::class::Class;
use super::digits::Numeral;
use super::noun::Place;
use super::owned::FACTORIZATION;
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, List, Quantifier, Relation};
use crate::notation::parser::condition::denied_if;
use crate::notation::parser::{Enclosing, Parser};
use crate::notation::token::TokenKind;

pub(super) const VERBS: &str =
    "is|are|has|have|contains|contain|can|cannot|does|do|divides|divide|equals";

impl Parser {
    /// What is said of `subject`: one verb, or several that "and" or "or" joins. With no verb, the
    /// claim is a bare one.
    pub fn verb_phrase(&mut self, subject: Expr) -> Result<Claim> {
        self.after(&subject.clone(), |parser| {
            let first = parser.verb(subject.clone())?;
            if first.bare().is_some() {
                return Ok(first);
            }
            parser.joined(first, |parser| {
                parser.require(parser.hears(VERBS), "a verb")?;
                parser.verb(subject.clone())
            })
        })
    }

    /// `first`, and the claims that follow it after "and", or after "or".
    pub fn joined(
        &mut self,
        first: Claim,
        mut next: impl FnMut(&mut Self) -> Result<Claim>,
    ) -> Result<Claim> {
        let is_choice = self.hears("?, or");
        let (joint, join): (_, fn(Vec<Claim>) -> ClaimKind) =
            if is_choice { ("?, or", ClaimKind::Or) } else { ("?, and|but", ClaimKind::And) };
        let mut claims = vec![first];
        while self.hears(joint)
            && let Some(claim) = self.attempt(|parser| {
                parser.say(joint);
                let claim = next(parser)?;
                parser.require(parser.sees_end_of_claim(), "the end of the claim").map(|()| claim)
            })?
        {
            self.copies.add(&claim)?;
            claims.push(claim);
            // The core notation names the subject of each claim.
            self.additions.is_worded = true;
        }
        self.checked(Claim::joined(join, claims))
    }

    fn verb(&mut self, subject: Expr) -> Result<Claim> {
        if self.sees("also") && self.reach(1, VERBS).is_some() {
            self.take();
        }
        if self.peek().kind == TokenKind::Word
            && let Some(claim) = self.attempt(|parser| parser.worded_verb(&subject))?
        {
            return Ok(claim);
        }
        self.symbolic_verb(subject)
    }

    fn worded_verb(&mut self, subject: &Expr) -> Result<Claim> {
        let is_denied = self.say("does|do not");
        let claim = if self.hears("has|have|contains|contain") {
            self.about(subject, |parser| parser.possession(subject))?
        } else if self.say("divides both") {
            let multiples = self.operands(Self::operand)?;
            self.require(multiples.len() == 2, "`and`")?;
            let each =
                multiples.into_iter().map(|it| subject.clone().related(Relation::Divides, it));
            Claim::all(Vec::from_iter(each))
        } else if self.say("exceeds|exceed") {
            subject.clone().related(Relation::Greater, self.operand()?)
        } else if let Some(can) = self.pick(&[
            ("can not be", false),
            ("cannot be", false),
            ("can ' t be", false),
            ("can be", true),
        ]) {
            self.demand("written|expressed|represented")?;
            self.additions.is_positive |= !can;
            let first = denied_if(!can, self.written_as(subject)?);
            match can && self.say("?, but not") {
                true => Claim::all([first, self.written_as(subject)?.denied()]),
                false => first,
            }
        } else {
            self.end_digits(subject)?.ok_or_else(|| self.unexpected("a verb"))?
        };
        Ok(denied_if(is_denied, claim))
    }

    /// After "can be written": "as the sum of two squares", "in the form 2*x^2 + y^2".
    pub(super) fn written_as(&mut self, subject: &Expr) -> Result<Claim> {
        if !self.say("in ?the form") {
            self.demand("as")?;
            if let Some(claim) = self.attempt(|parser| parser.representation(subject))? {
                return Ok(claim);
            }
        }
        self.of_form(subject)
    }

    /// "ends in 7", "starting with an even digit".
    pub(super) fn end_digits(&mut self, subject: &Expr) -> Result<Option<Claim>> {
        self.attempt(|parser| {
            let is_end = parser.say("ends|end|ending in|with");
            if !is_end {
                // "Primes starting with 7" may give the first term.
                let is_verb = parser.hears("begins|begin|starts|start");
                parser.demand("begins|begin|beginning|starts|start|starting with")?;
                parser.require(
                    is_verb || parser.hears("?the digit") || parser.hears("a|an"),
                    "`digit`",
                )?;
            }
            let end = if is_end { "last" } else { "first" };
            let is_indefinite = parser.hears("a|an") && parser.is_phrase(1);
            if is_indefinite {
                parser.take();
                let class = parser.about(subject, |parser| parser.class(Place::Bare))?;
                let digits = class.list.clone().filter(|list| list.callee() == Some("digits"));
                let digits = digits.ok_or_else(|| parser.unexpected("`digit`"))?;
                return parser.is_member(&Expr::call(end, [digits]), &class);
            }
            parser.say("?the|a|an ?digit|digits");
            let first = parser.operand()?;
            let ends = parser.alternatives(subject, first, &["or"])?;
            let system = parser.system_after()?;
            let system = parser.system_or_decimal(system, false)?;
            let is_plain = system.base(parser)?.is_none()
                || ends.iter().all(|it| it.is_literal(0) || it.is_literal(1));
            parser.require(is_plain, "a decimal number")?;
            let text = match is_end {
                true => "take(reverse(L), min(length(K), length(L))) = reverse(K)",
                false => "take(L, min(length(K), length(L))) = K",
            };
            let digits = system.digits(subject.clone());
            let each = ends
                .into_iter()
                .map(|end| parser.claim(text, &[("L", &digits), ("K", &system.digits(end))]));
            Ok(Claim::joined(ClaimKind::Or, each.collect::<Result<_>>()?))
        })
    }

    /// A claim whose subject is words that stand for no single number.
    pub fn sentence(&mut self) -> Result<Option<Claim>> {
        if let Some(claim) = self.sentence_about_pieces()? {
            return Ok(Some(claim));
        }
        if self.hears("exactly one of")
            && let Some(claim) = self.attempt(Self::one_of_several)?
        {
            return Ok(Some(claim));
        }
        if self.sees("if")
            && self.ahead(1).is_letter()
            && self.sees_any_at(2, &["is a", "is an", "is the"])
        {
            return self.attempt(Self::supposition);
        }
        if self.sees_solvability() {
            return self.attempt(Self::solvability);
        }
        if self.hears("neither") {
            return self.attempt(Self::neither);
        }
        if self.sees_collective()
            && let Some(claim) = self.attempt(Self::collective)?
        {
            return Ok(Some(claim));
        }
        if !self.is_phrase(0) && !self.hears("all|some|there|none") && !self.sees_article() {
            return Ok(None);
        }
        for reading in [Self::about_numeral, Self::about_factorization, Self::there_is] {
            if let Some(claim) = self.attempt(reading)? {
                return Ok(Some(claim));
            }
        }
        self.attempt(Self::about_members)
    }

    /// "if p is a prime dividing k then C", "if q is the next prime after p then C".
    fn supposition(&mut self) -> Result<Claim> {
        self.demand("if")?;
        let name = self.take();
        let is_new = self.tokens[..self.at - 1].iter().all(|it| it.text != name.text);
        self.require(is_new, "a new letter")?;
        let letter = Expr::named(&name.text, name.span);
        self.demand("is")?;
        let class = match self.say("a|an") {
            true => self.class(Place::Inner)?.renamed(letter),
            false => {
                let only = Expr::of(ExprKind::List(List::Members(vec![self.operand()?])));
                Class { list: Some(only), ..Class::of(letter) }
            }
        };
        self.require(class.is_finite() && class.image.is_none(), "a range with an end")?;
        self.demand("?, then")?;
        Ok(class.quantified(Quantifier::Every, self.nested(Self::condition)?))
    }

    /// "its prime factorization has an even exponent".
    fn about_factorization(&mut self) -> Result<Claim> {
        self.say("the");
        let given = self.possessive();
        self.demand(FACTORIZATION)?;
        let owner = self.owner(given, "of")?;
        self.require(owner.among.is_none() && self.hears("has|contains"), "`has`")?;
        self.worded_verb(&owner.value)
    }

    /// "the binary expansion of n has three 1's".
    fn about_numeral(&mut self) -> Result<Claim> {
        let numeral = self.numeral()?;
        self.require(numeral.owner.among.is_none(), "a singular")?;
        self.in_numeral(&numeral, |parser| {
            let first = parser.said_of_numeral(&numeral)?;
            parser.joined(first, |parser| parser.said_of_numeral(&numeral))
        })
    }

    fn said_of_numeral(&mut self, Numeral { owner, system }: &Numeral) -> Result<Claim> {
        if !self.say("is|are") {
            self.require(!self.hears("exceeds|exceed|can|cannot"), "`has`")?;
            return self.worded_verb(&owner.value);
        }
        let is_denied = self.say("not");
        self.demand("?a palindromic|palindrome|palindromes")?;
        let digits = system.digits(owner.value.clone());
        Ok(denied_if(is_denied, self.claim("reverse(L) = L", &[("L", &digits)])?))
    }

    /// "there is a prime p < n such that C", "there are no ...".
    fn there_is(&mut self) -> Result<Claim> {
        self.demand("there is|are|exists|exist")?;
        let quantity = self.quantity()?;
        let class = self.class(Place::Range)?;
        self.require(class.is_finite(), "a range with an end")?;
        self.has_quantity(&class, &quantity)
    }

    /// "all prime factors of n are odd", "its digits sum to 7", "no digit of n is 0".
    fn about_members(&mut self) -> Result<Claim> {
        let quantifier = self.pick(&[
            ("every|each ?of", Some(true)),
            ("no|none ?of", None),
            ("a|an|some", Some(false)),
            ("at least one ?of", Some(false)),
        ]);
        let enclosing = Enclosing { in_subject: true, ..self.enclosing };
        let class = self.within(enclosing, |parser| parser.class(Place::Inner))?;
        self.require(
            class.list.is_some() && (class.is_plural || quantifier.is_some()),
            "a plural",
        )?;
        if quantifier.is_none() {
            if self.say("sum|add ?up to") {
                let sum = self.aggregate_of("sum", &class)?;
                return self.value_or_predicate(&sum);
            }
            if let Some(claim) = self.attempt(|parser| parser.said_of_list(&class))? {
                return Ok(claim);
            }
        }
        self.say("all");
        self.require(self.hears(VERBS), "a verb")?;
        let every = |parser: &mut Self| {
            let claim = parser.among(&class, |it| it.predicate(class.member()))?;
            Ok(class.quantified(Quantifier::Every, claim))
        };
        if quantifier.is_none() && self.say("are not all") {
            return every(self).map(Claim::denied);
        }
        if quantifier.is_none() && self.say("are ?either all") {
            let mut claims = vec![every(self)?];
            while self.say("?, or all") {
                claims.push(every(self)?);
            }
            return Ok(Claim::joined(ClaimKind::Or, claims));
        }
        let claim = self.among(&class, |it| it.verb_phrase(class.member()))?;
        Ok(match quantifier.unwrap_or(Some(true)) {
            Some(true) => class.quantified(Quantifier::Every, claim),
            Some(false) => class.quantified(Quantifier::Some, claim),
            None => class.quantified(Quantifier::Some, claim).denied(),
        })
    }

    /// "are all distinct", "are in increasing order".
    fn said_of_list(&mut self, class: &Class) -> Result<Claim> {
        self.demand("are|appear")?;
        self.list_predicate(class)
    }

    pub(super) fn list_predicate(&mut self, class: &Class) -> Result<Claim> {
        let is_denied = self.say("not all");
        self.require(!self.hears("all|pairwise relatively"), "`distinct`")?;
        self.say("all|pairwise");
        let text = self.pick(&[
            ("distinct|different", "length(distinct(L)) = length(L)"),
            ("equal|identical", "length(distinct(L)) <= 1"),
            ("relatively prime", "gcd(L) = 1"),
            ("the same", "length(distinct(L)) <= 1"),
            ("?in strictly increasing|ascending ?order", "sort(distinct(L)) = L"),
            ("?in strictly decreasing|descending ?order", "reverse(sort(distinct(L))) = L"),
            ("?in nondecreasing ?order", "sort(L) = L"),
            ("?in nonincreasing ?order", "reverse(sort(L)) = L"),
            ("?in weakly increasing ?order", "sort(L) = L"),
            ("?in weakly decreasing ?order", "reverse(sort(L)) = L"),
        ]);
        let text = text.filter(|_| self.sees_end_of_claim());
        let text = text.ok_or_else(|| self.unexpected("`distinct`"))?;
        Ok(denied_if(is_denied, self.claim(text, &[("L", &class.as_list())])?))
    }
}
