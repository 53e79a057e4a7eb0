//! "Of the form E", at the head of a statement and as a test of one number.

use arith::error::Result;

use super::Discourse;
use super::class::{Class, with_value};
use crate::library::constant_named;
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Head, Relation, Set};
use crate::notation::parser::Parser;
use crate::notation::parser::condition::Setting;
use crate::notation::share_bounds;
use crate::notation::token::TokenKind;

impl Parser {
    /// The forms whose values the statement lists.
    pub(super) fn forms(&mut self, class: &mut Class) -> Result<()> {
        self.require(class.forms.is_empty() && class.list.is_none(), "`and`")?;
        // "of the form p = x^2 + y^2".
        if self.peek().is_letter() && self.ahead(1).is("=") {
            let name = self.take();
            self.require(!class.is_named || name.text == class.name(), "a form")?;
            *class = Class { is_named: true, ..class.renamed(Expr::named(&name.text, name.span)) };
            self.take();
        }
        class.forms = self.written_forms()?;
        let letters = class.forms.iter().flat_map(Expr::free_names).map(String::from);
        self.additions.form_letters.extend(letters);
        Ok(())
    }

    fn written_forms(&mut self) -> Result<Vec<Expr>> {
        self.eat(":");
        let has_signs = self.level(0).any(|(at, it)| it.is("-") && self.ahead(at + 1).is("+"));
        self.require(!has_signs, "`+-`")?;
        let mut forms = vec![self.in_discourse(
            Discourse { is_in_form: true, ..self.discourse.clone() },
            Self::number,
        )?];
        while self.sees_another_form() {
            self.eat(",");
            self.eat_any(&["or", "and"]);
            self.say("of ?the form");
            forms.push(self.number()?);
        }
        Ok(forms)
    }

    /// The "prime" of "of the form prime + 2", as a letter that stands for one.
    pub(super) fn some_prime(&mut self) -> Option<Expr> {
        let is_bare = self.sees("prime")
            && self.ahead(1).kind != TokenKind::Word
            && !self.ahead(1).is_any(&["(", "[", "#"]);
        let once = || self.tokens.iter().filter(|it| it.is("prime")).count() == 1;
        let is_free = || self.tokens.iter().all(|token| !token.is("p"));
        (self.discourse.is_in_form && is_bare && once() && is_free())
            .then(|| Expr::named("p", self.take().span))
    }

    /// "or E", or ", E" in a list that ends with "or".
    fn sees_another_form(&self) -> bool {
        let rest = self.level(1).take_while(|(_, token)| {
            !token.is_comparison() && !token.is("prime") && !token.is("with")
        });
        let goes_on =
            self.sees("or") || self.sees(",") && rest.into_iter().any(|(_, token)| token.is("or"));
        let next = self.reach(0, "?, ?or").unwrap_or(0);
        goes_on && !self.is_phrase(next) && !self.ahead(next).is_any(&["a", "an", "is", "not", ","])
            || self.hears("or of ?the form")
    }

    /// That `value` has one of the forms that come next, for some values of their own variables.
    pub fn of_form(&mut self, value: &Expr) -> Result<Claim> {
        let start = self.at;
        let forms = self.without_words(Self::written_forms)?;
        let is_outer = |name: &&str| {
            let is_earlier = self.tokens[..start].iter().any(|token| token.text == *name);
            is_earlier && !self.additions.form_letters.iter().any(|it| it == name)
                || *name == "n"
                    && !self.discourse.is_in_head
                    && forms.iter().any(|form| form.free_names().len() > 1)
                || self.helpers.contains_key(*name)
                || constant_named(name).is_some() && name.len() > 1
        };
        let names = Vec::from_iter(forms.iter().flat_map(Expr::free_names));
        let (outer, own): (Vec<&str>, Vec<&str>) = names.into_iter().partition(is_outer);
        self.require(!own.is_empty() && own.iter().all(|name| name.len() == 1), "a form")?;
        let own = Vec::from_iter(own.into_iter().map(String::from));
        let conditions = self.conditions_on(&own)?;
        self.additions.form_letters.extend(own.iter().cloned());
        if let Some(each) = forms
            .iter()
            .map(|form| self.has_linear_form(value, form, &own, &conditions))
            .collect::<Result<Option<Vec<_>>>>()?
        {
            return Ok(Claim::joined(ClaimKind::Or, each));
        }
        self.require(
            outer.iter().all(|name| constant_named(name).is_some()),
            "a form with no other variable",
        )?;
        let member = self.fresh("k");
        let (variable, span) = (member.name().unwrap_or_default().into(), self.since(start));
        let set = Set { variable, span, range: Vec::new(), forms, conditions };
        let set = self.inner_sequence(Head::Set(set))?;
        Ok(value.clone().related(Relation::In, Expr::named(&set, span)))
    }

    /// ", where x > 0 and y > 0", "for some k", "with p prime".
    fn conditions_on(&mut self, own: &[String]) -> Result<Vec<Claim>> {
        let mut conditions = Vec::new();
        while let Some(more) = self.attempt(|parser| {
            let is_linked = parser.say("?, and|with|where|for ?some|any") || parser.say(",");
            parser.require(is_linked, "`with`")?;
            let claims = match parser.sees_adjective() {
                true => parser.variables_of_a_kind()?,
                false => vec![parser.condition_in(Setting::Range)?],
            };
            let claims = Vec::from_iter(claims.iter().flat_map(Claim::conjuncts).cloned());
            let is_own = |claim: &Claim| {
                let names = claim.free_names();
                !names.is_empty() && names.iter().all(|name| own.iter().any(|it| it == name))
            };
            parser
                .require(claims.iter().all(is_own), "a condition on the variables of the form")?;
            Ok(claims)
        })? {
            conditions.extend(more);
        }
        let mut conditions = share_bounds(conditions);
        conditions.retain(|claim| claim.bare().is_none());
        Ok(conditions)
    }

    /// `None` unless the form is a*k + b for one variable k, which can then be solved for.
    fn has_linear_form(
        &mut self,
        value: &Expr,
        form: &Expr,
        own: &[String],
        conditions: &[Claim],
    ) -> Result<Option<Claim>> {
        let [name] = Vec::from_iter(
            form.free_names().into_iter().filter(|it| own.iter().any(|own| own == it)),
        )[..] else {
            return Ok(None);
        };
        if !is_linear(form, name) || ["p", "q"].contains(&name) {
            return Ok(None);
        }
        let variable = Expr::named(name, form.span);
        let [at_zero, at_one] =
            [0, 1].map(|it| with_value(form, &variable, &Expr::number(it, form.span)));
        let solved =
            self.formula("(x - b)/(c - b)", &[("x", value), ("b", &at_zero), ("c", &at_one)])?;
        let said = conditions.iter().filter(|claim| claim.mentions(name));
        let mut claims = Vec::from_iter(said.map(|claim| with_value(claim, &variable, &solved)));
        if claims.is_empty() {
            self.conventions.push("the variable of a form is at least 0");
            claims.push(solved.clone().at_least(0));
            // Whether n*0 + 1 has the form n*k + 1 is open.
            if form.free_names().len() > 1 {
                claims.push(Expr::call("reached", [self.integer(1), solved.clone()]).at_least(1));
            }
        }
        claims.insert(
            0,
            self.claim("c - b divides x - b", &[("x", value), ("b", &at_zero), ("c", &at_one)])?,
        );
        Ok(Some(Claim::all(claims)))
    }
}

fn is_linear(form: &Expr, name: &str) -> bool {
    match form.kind() {
        _ if !form.mentions(name) => true,
        ExprKind::Name(_) => true,
        ExprKind::Negative(size) => is_linear(size, name),
        ExprKind::Sum(terms) => terms.iter().all(|term| is_linear(term, name)),
        ExprKind::Product(factors) => {
            let is_whole = |factor: &Expr| !matches!(factor.kind(), ExprKind::Reciprocal(_));
            factors.iter().filter(|factor| factor.mentions(name)).count() == 1
                && factors.iter().all(|factor| is_linear(factor, name) && is_whole(factor))
        }
        _ => false,
    }
}
