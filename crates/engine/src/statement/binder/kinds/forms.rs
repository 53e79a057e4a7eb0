//! The values of an expression, in order: "Numbers of the form E".

use arith::error::Result;

use crate::notation::ast::{
    self, Claim, ClaimKind, ExprKind, Guard, Part, Property, Relation, Set,
};
use crate::notation::share_bounds;
use crate::statement::binder::Binder;
use crate::statement::binder::conditions::with_each_sign;
use crate::statement::{Condition, Forms, Kind};

impl Binder<'_> {
    pub(super) fn forms(&mut self, set: &Set, guards: &[Guard]) -> Result<Kind> {
        let member = &*set.variable;
        let mut forms = Vec::from_iter(
            set.forms.iter().flat_map(with_each_sign).map(|form| split_products(&form)),
        );
        let guards = guards.iter().map(|guard| &guard.condition);
        let all = set.range.iter().chain(&set.conditions).chain(guards).flat_map(Claim::conjuncts);
        let (of_member, of_variables): (Vec<_>, Vec<_>) =
            all.cloned().partition(|claim| self.variables_of([claim]) == [member]);
        let mut of_variables = share_bounds(of_variables);
        if let [form] = &forms[..]
            && of_variables.is_empty()
            && has_cross_term(form)
            && !form.free_names().into_iter().any(is_prime_letter)
        {
            self.assume("the variables take either sign");
            // Changing both signs changes no value, so it is enough to change that of y.
            let y = form.free_names()[1];
            let mirror = form
                .rewritten(&mut |node| (node.name() == Some(y)).then(|| node.clone().negative()));
            let from_zero = |name| ast::Expr::named(name, form.span).at_least(0);
            of_variables.extend(form.free_names().into_iter().map(from_zero));
            forms.push(mirror);
        }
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
            let mut claims = Vec::from_iter(of_variables.iter().filter(is_own).cloned());
            let variables = self
                .variables_of([Part::from(form)].into_iter().chain(claims.iter().map(Part::from)));
            // A word is no variable: looking it up gives the error that names it.
            if let Some(word) = variables.iter().find(|name| name.len() > 1 && !name.contains('_'))
            {
                self.name(word, form.span)?;
            }
            for name in &own {
                let says_what_it_is = |claim: &Claim| {
                    claim.mentions(name)
                        && (!is_prime_letter(name)
                            || matches!(
                                claim.kind(),
                                ClaimKind::Is { .. }
                                    | ClaimKind::Relation {
                                        relation: Relation::In | Relation::Equal,
                                        ..
                                    }
                            ))
                };
                if !claims.iter().any(says_what_it_is) {
                    claims.push(self.usual_range(name, form));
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

    fn usual_range(&mut self, name: &str, form: &ast::Expr) -> Claim {
        let variable = ast::Expr::named(name, form.span);
        if is_prime_letter(name) {
            self.assume(format!("{name} is a prime"));
            variable.is(Property::Prime)
        } else {
            self.assume(format!("{name} >= 0"));
            variable.at_least(0)
        }
    }
}

fn is_prime_letter(name: &str) -> bool {
    matches!(name, "p" | "q")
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
fn has_cross_term(form: &ast::Expr) -> bool {
    let ExprKind::Sum(terms) = form.kind() else { return false };
    let is_square = |factor: &ast::Expr| matches!(factor.kind(), ExprKind::Power { exponent, .. } if exponent.is_literal(2));
    let (squares, others): (Vec<_>, Vec<_>) =
        terms.iter().partition(|term| term.exprs().any(is_square));
    let counts =
        |terms: &[&ast::Expr]| Vec::from_iter(terms.iter().map(|term| term.free_names().len()));
    form.free_names().len() == 2 && counts(&squares) == [1, 1] && counts(&others) == [2]
}
