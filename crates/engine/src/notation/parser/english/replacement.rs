//! A number with its parts replaced: its digits, its prime factors, or the powers of its base.

use arith::error::Result;

use super::class::Class;
use super::digits::System;
use super::noun::Place;
use super::owned::FACTORIZATION;
use crate::notation::ast::{Claim, Expr, ExprKind, Fold, Ranges, Relation};
use crate::notation::parser::{Enclosing, Parser};

impl Parser {
    pub(super) fn with_parts_replaced(&mut self) -> Result<Expr> {
        self.require(self.is_termwise(), "a phrase")?;
        let n = Expr::named("n", self.peek().span);
        if self.say("in") {
            let is_decimal = self.say("?the decimal representation|expansion of n");
            self.demand_if(!is_decimal, &format!("?the {FACTORIZATION} of n"))?;
            self.say(",|:");
        }
        self.demand("replace")?;
        let enclosing = Enclosing { in_subject: false, ..self.enclosing };
        self.within(enclosing, |parser| {
            parser.about(&n, |parser| match parser.say("n with|by") {
                true => parser.number(),
                false if parser.hears("each|every|all") => parser.members_replaced(&n),
                false => parser.powers_replaced(),
            })
        })
    }

    /// "each odd digit d of n with (d-1)/2 and each even digit d with d/2".
    fn members_replaced(&mut self, n: &Expr) -> Result<Expr> {
        let (first, value) = self.one_replacement(n)?;
        let mut cases = vec![(first.clone(), value)];
        while self.reach(0, "?, and each|every|all").is_some() && self.say("?, and") {
            let (class, value) = self.one_replacement(n)?;
            self.require(class.list == first.list, "the same noun")?;
            let value = super::with_value(&value, &class.variable, &first.variable);
            cases.push((class.renamed(first.variable.clone()), value));
        }
        let case = |otherwise, (class, then): (Class, Expr)| {
            let said = Vec::from_iter(class.claims().filter(|it| it.bare().is_none()).cloned());
            match said.is_empty() {
                true => then,
                false => Expr::of(ExprKind::If { condition: Claim::all(said), then, otherwise }),
            }
        };
        let image = Some(cases.into_iter().rev().fold(first.variable.clone(), case));
        let is_of_digits = first.owner_of("digits").is_some();
        // A prime is replaced as often as it divides.
        let list = Expr::call(if is_of_digits { "digits" } else { "factors" }, [n.clone()]);
        let all = Class { list: Some(list), image, ..Class::of(first.variable) };
        Ok(match is_of_digits {
            true => Expr::call("fromdigits", [self.one_digit_each(&all)?]),
            false => all.fold(Fold::Product, all.member()),
        })
    }

    /// The digits of all its members, in one list.
    fn one_digit_each(&mut self, class: &Class) -> Result<Expr> {
        let digits = self.formula("digits(reached(0, x))", &[("x", &class.member())])?;
        Ok(Expr::call("flatten", [digits.for_each(class.ranges())]))
    }

    fn one_replacement(&mut self, n: &Expr) -> Result<(Class, Expr)> {
        self.demand("each|every|all")?;
        let link = self.level(0).find(|(_, it)| it.is_any(&["with", "by"])).map(|(at, _)| at);
        // The d of "each digit d with", but not the n of "of n with".
        let has_letter =
            |at: &usize| *at > 1 && self.ahead(at - 1).is_letter() && !self.ahead(at - 1).is("n");
        let end = link.map(|at| at - usize::from(has_letter(&at)));
        let mut class = self.up_to(end, |parser| parser.class(Place::Inner))?;
        if self.peek().is_letter() && !class.is_named {
            let name = self.take();
            class = class.renamed(Expr::named(&name.text, name.span));
        }
        let is_in_factorization = self.tokens.iter().any(|it| it.text.starts_with("factori"));
        if class.list.is_none()
            && is_in_factorization
            && class.claims().any(|it| it.prime().is_some())
        {
            self.dividing(&mut class, n.clone());
        }
        // In another base, the result may be meant to be read in that base, or to be written in it.
        let is_decimal = class.list == Some(Expr::call("digits", [n.clone()]));
        let is_prime = class.owner_of("factors").or(class.owner_of("primedivisors")) == Some(n);
        let is_plain = class.image.is_none() && !class.is_distinct;
        self.require(is_plain && (is_decimal || is_prime), "`digit` or `prime factor`")?;
        self.demand("with|by")?;
        let value = self.about(&class.variable, Self::number)?;
        Ok((class, value))
    }

    /// "2^k in the binary expansion of n with k^2".
    fn powers_replaced(&mut self) -> Result<Expr> {
        let power = self.signed()?.value()?;
        self.demand("in")?;
        let numeral = self.numeral()?;
        let (ExprKind::Power { base, exponent }, System::Base(own)) =
            (power.kind(), &numeral.system)
        else {
            return Err(self.unexpected("a base"));
        };
        self.require(base == own && exponent.name().is_some(), "a power of the base")?;
        self.demand("with|by")?;
        let (value, digits) = (self.number()?, numeral.system.digits(numeral.owner.value));
        let values = [("L", &digits), ("k", exponent), ("x", &value)];
        let last = self.formula("length(L) - 1", &values)?;
        let body =
            self.formula("(0 if L[length(L) - k] = 0, otherwise L[length(L) - k]*x)", &values)?;
        let ranges =
            Ranges(vec![exponent.clone().related(Relation::In, self.integer(0).up_to(last))]);
        Ok(Expr::of(ExprKind::Fold { fold: Fold::Sum, ranges, body }))
    }
}
