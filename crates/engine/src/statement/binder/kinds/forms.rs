//! The values of an expression, in order: "Numbers of the form E".

use arith::error::Result;

use crate::notation::ast::{self, Claim, ExprKind, Guard, Part, Property, Set};
use crate::notation::{share_bounds, with_stack};
use crate::statement::binder::conditions::with_each_sign;
use crate::statement::binder::{Binder, prime_letters};
use crate::statement::{Condition, Forms, Kind};

/// Each variable of either sign doubles the number of forms.
const MOST_SIGNED: usize = 4;

impl Binder<'_> {
    pub(super) fn forms(&mut self, set: &Set, guards: &[Guard]) -> Result<Kind> {
        let member = &*set.variable;
        let mut forms = Vec::from_iter(
            set.forms.iter().flat_map(with_each_sign).map(|form| split_products(&form)),
        );
        // A value of a form is an integer, so outside a function the letter e is a variable.
        self.has_variable_e = forms.iter().any(has_bare_e);
        let guards = guards.iter().map(|guard| &guard.condition);
        let all = set.range.iter().chain(&set.conditions).chain(guards).flat_map(Claim::conjuncts);
        let (of_member, of_variables): (Vec<_>, Vec<_>) =
            all.cloned().partition(|claim| self.variables_of([claim]) == [member]);
        let mut of_variables = share_bounds(of_variables);
        self.give_signs(&mut forms, &mut of_variables);
        let in_some_form = self.variables_of(&forms);
        let (mut bound, mut unused) = (Vec::new(), of_variables.clone());
        for form in &forms {
            let own = self.variables_of([form]);
            if own.is_empty() {
                return Err(form.span.error("this form has no variable"));
            }
            let is_own = |claim: &&Claim| {
                self.variables_of([*claim])
                    .iter()
                    .all(|name| own.contains(name) || !in_some_form.contains(name))
            };
            // In "n = k^2 + 1 such that n divides 2^k", n is the value of the form.
            let in_form = |claim: &Claim| {
                let is_member =
                    |part: &ast::Expr| part.name() == Some(member) && !form.mentions(member);
                claim.rewritten(&mut |part| is_member(part).then(|| form.clone()))
            };
            let mut claims = Vec::from_iter(of_variables.iter().filter(is_own).map(in_form));
            let variables = self
                .variables_of([Part::from(form)].into_iter().chain(claims.iter().map(Part::from)));
            // A word is no variable: looking it up gives the error that names it.
            if let Some(word) = variables.iter().find(|name| name.len() > 1 && !name.contains('_'))
            {
                self.name(word, form.span)?;
            }
            for name in &own {
                let variable = ast::Expr::named(name, form.span);
                if prime_letters::is_in_form(name, form) {
                    if !claims.iter().any(|claim| prime_letters::says_what_it_is(name, claim)) {
                        self.assume(format!("{name} is a prime"));
                        claims.push(variable.is(Property::Prime));
                    }
                } else if !claims.iter().any(|claim| claim.mentions(name)) {
                    self.assume(format!("{name} >= 0"));
                    claims.push(variable.at_least(0));
                }
            }
            unused.retain(|claim| !claims.iter().any(|used| used.span == claim.span));
            bound.push(self.scoped(|binder| {
                let domain = binder.loops(
                    claims.iter().collect(),
                    variables.iter().map(String::as_str).collect(),
                    0,
                )?;
                Ok((domain, binder.number(form)?))
            })?);
        }
        if let Some(claim) = unused.first() {
            return Err(claim.span.error("this condition mixes the variables of different forms"));
        }
        let member = self.declare(member);
        let condition = Condition::all(
            self.conditions(of_member.iter().filter(|claim| claim.bare_name().is_none()))?,
        );
        Ok(Kind::Forms(Forms { forms: bound, member, condition }))
    }

    /// Lets variables take either sign: those that are only said to be integers, and those of a
    /// quadratic form. Each choice of signs becomes a form of its own, in variables from 0 on.
    fn give_signs(&mut self, forms: &mut Vec<ast::Expr>, claims: &mut Vec<Claim>) {
        let is_only_claim = |name: &&str| claims.iter().filter(|it| it.mentions(name)).count() == 1;
        let integers = claims.iter().filter_map(|claim| claim.integer()?.name());
        let mut signed = Vec::from_iter(integers.filter(is_only_claim).map(String::from));
        let mut from_zero = signed.clone();
        // A negative exponent gives fractions.
        for name in signed
            .extract_if(.., |name| forms.iter().any(|form| prime_letters::is_exponent(name, form)))
        {
            self.assume(format!("{name} >= 0"));
            claims.push(ast::Expr::named(&name, forms[0].span).at_least(0));
            from_zero.retain(|other| *other != name);
        }
        if let [form] = &forms[..]
            && claims.is_empty()
            && is_quadratic_with_cross_term(form)
            && !form.free_names().into_iter().any(|name| prime_letters::is_in_form(name, form))
        {
            self.assume("the variables take either sign");
            from_zero = Vec::from_iter(form.free_names().into_iter().map(String::from));
            // Changing both signs changes no value, so it is enough to change the second.
            signed = from_zero[1..].to_vec();
        } else if !(2..=MOST_SIGNED).contains(&signed.len()) {
            return;
        }
        for name in &signed {
            let mirror = |form: &ast::Expr| {
                form.rewritten(&mut |node| {
                    (node.name() == Some(name)).then(|| node.clone().negative())
                })
            };
            let mirrors =
                Vec::from_iter(forms.iter().filter(|form| form.mentions(name)).map(mirror));
            forms.extend(mirrors);
        }
        let span = forms[0].span;
        claims.extend(from_zero.iter().map(|name| ast::Expr::named(name, span).at_least(0)));
    }
}

fn has_bare_e(form: &ast::Expr) -> bool {
    match form.kind() {
        ExprKind::Name(name) => name == "e",
        ExprKind::Call { .. } | ExprKind::SquareBrackets(_) | ExprKind::Fold { .. } => false,
        _ => with_stack(|| {
            let mut parts = Part::from(form).children().into_iter();
            parts.any(|part| matches!(part, Part::Expr(part) if has_bare_e(part)))
        }),
    }
}

/// `xy` is x*y.
fn split_products(form: &ast::Expr) -> ast::Expr {
    let is_run = |name: &&str| {
        name.len() == 2 && name.chars().all(|letter| form.mentions(&letter.to_string()))
    };
    form.rewritten(&mut |node| match node.kind() {
        ExprKind::Power { .. } => Some(node.clone()),
        _ => {
            let letters = node
                .name()
                .filter(is_run)?
                .chars()
                .map(|letter| ast::Expr::named(&letter.to_string(), node.span));
            Some(ast::Expr::product(Vec::from_iter(letters)))
        }
    })
}

/// Whether it is a*x^2 + b*x*y + c*y^2, whose variables take either sign by custom.
fn is_quadratic_with_cross_term(form: &ast::Expr) -> bool {
    let (ExprKind::Sum(terms), [x, y]) = (form.kind(), &form.free_names()[..]) else {
        return false;
    };
    let mut degrees =
        Vec::from_iter(terms.iter().map(|term| [x, y].map(|name| degree(name, term))));
    degrees.sort_unstable();
    degrees == [[0, 2], [1, 1], [2, 0]].map(|pair| pair.map(Some))
}

/// The power of the variable in a monomial.
fn degree(name: &str, term: &ast::Expr) -> Option<i64> {
    match term.kind() {
        _ if !term.mentions(name) => Some(0),
        ExprKind::Name(_) => Some(1),
        ExprKind::Negative(size) => degree(name, size),
        ExprKind::Product(factors) => factors.iter().map(|factor| degree(name, factor)).sum(),
        ExprKind::Power { base, exponent } if base.name().is_some() && exponent.is_literal(2) => {
            Some(2)
        }
        _ => None,
    }
}
