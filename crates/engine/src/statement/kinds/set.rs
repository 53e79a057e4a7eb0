//! Numbers with a property, and numbers of a form.

use arith::error::Result;

use crate::notation::{Expr as Syntax, Form, Guard, Property, Relation, share_bounds};
use crate::statement::binder::Binder;
use crate::statement::conditions::with_each_sign;
use crate::statement::linear::{Side, ends_of};
use crate::statement::{Condition, Forms, Kind, List};

impl Binder<'_> {
    /// The first `range` claims came with the variable; the others came after "such that".
    pub(super) fn set(
        &mut self,
        variable: &Syntax,
        claims: Vec<&Syntax>,
        range: usize,
        guards: &[Guard],
    ) -> Result<Kind> {
        let name = variable.name().unwrap_or_default();
        let (range, tests) = claims.split_at(range);
        let range = range.iter().copied().chain(guards.iter().map(|guard| &guard.condition));
        let range = Vec::from_iter(
            range.flat_map(Syntax::conjuncts).filter(|claim| claim.name().is_none()),
        );
        let has_start = |claim: &&Syntax| {
            matches!(claim.form, Form::Relation(Relation::In | Relation::Divides))
                || ends_of(name, claim).iter().any(|(side, _)| *side == Side::Low)
        };
        let has_usual_start = !range.iter().any(has_start);
        let starts_above_zero =
            tests.iter().flat_map(|test| test.nodes()).any(|claim| is_divisor(name, claim));
        let start = self.choices.first_candidate.max(starts_above_zero.into());
        let is_of_primes = range.iter().any(|claim| claim.form == Form::Is(Property::Prime));
        if has_usual_start && !is_of_primes {
            self.assume(format!("the numbers start at {start}"));
        }
        // The bare variable holds the start, so that a later bound can only narrow the range.
        let bare = has_usual_start.then_some(variable);
        let claims =
            bare.into_iter().chain(range).chain(tests.iter().flat_map(|test| test.conjuncts()));
        let members = self.loops(claims.collect(), vec![name], start)?.remove(0);
        if matches!(members.list, List::Range { low: None, .. }) {
            return Err(members.span.error("these numbers have no least one"));
        }
        Ok(Kind::Set { members, has_usual_start })
    }

    pub(super) fn forms(
        &mut self,
        member: &Syntax,
        claims: Vec<&Syntax>,
        forms: &[Syntax],
        guards: &[Guard],
    ) -> Result<Kind> {
        let member = member.name().unwrap_or_default();
        let mut forms =
            Vec::from_iter(forms.iter().flat_map(with_each_sign).map(|form| split_products(&form)));
        let all = claims
            .into_iter()
            .chain(guards.iter().map(|guard| &guard.condition))
            .flat_map(Syntax::conjuncts);
        let (of_member, of_variables): (Vec<_>, Vec<_>) =
            all.cloned().partition(|claim| self.variables_of([claim]) == [member]);
        let mut of_variables = share_bounds(of_variables);
        if let [form] = &forms[..]
            && of_variables.is_empty()
            && has_cross_term(form)
            && !form.free_names().into_iter().any(is_prime_letter)
        {
            self.assume("the variables take either sign");
            let y = form.free_names()[1];
            let mirror = form.rewritten(&mut |node| {
                (node.name() == Some(y)).then(|| Syntax::of(Form::Negative, [node.clone()]))
            });
            let from_zero = |name| {
                Syntax::named(name, form.span)
                    .related(Relation::AtLeast, Syntax::number(0, form.span))
            };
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
            let is_own = |claim: &&Syntax| {
                self.variables_of([*claim])
                    .iter()
                    .all(|name| own.contains(name) || !in_some_form.contains(name))
            };
            let mut claims = Vec::from_iter(of_variables.iter().filter(is_own).cloned());
            let variables = self.variables_of([form].into_iter().chain(&claims));
            if let Some(word) = variables.iter().find(|name| name.len() > 1 && !name.contains('_'))
            {
                self.name(word, form.span)?;
            }
            for name in &own {
                let says_what_it_is = |claim: &Syntax| {
                    claim.mentions(name)
                        && (!is_prime_letter(name)
                            || matches!(
                                claim.form,
                                Form::Is(_) | Form::Relation(Relation::In | Relation::Equal)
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
            self.conditions(of_member.iter().filter(|claim| claim.name().is_none()))?,
        );
        Ok(Kind::Forms(Forms { forms: bound, member, condition }))
    }

    fn usual_range(&mut self, name: &str, form: &Syntax) -> Syntax {
        let variable = Syntax::named(name, form.span);
        if is_prime_letter(name) {
            self.assume(format!("{name} is a prime"));
            Syntax::of(Form::Is(Property::Prime), [variable])
        } else {
            self.assume(format!("{name} >= 0"));
            variable.related(Relation::AtLeast, Syntax::number(0, form.span))
        }
    }
}

/// Whether the claim is that a multiple or power of the variable divides something.
fn is_divisor(name: &str, claim: &Syntax) -> bool {
    fn has_factor(name: &str, divisor: &Syntax) -> bool {
        match divisor.form {
            Form::Product => divisor.parts.iter().any(|factor| has_factor(name, factor)),
            Form::Power => has_factor(name, &divisor.parts[0]),
            _ => divisor.name() == Some(name),
        }
    }
    claim.form == Form::Relation(Relation::Divides) && has_factor(name, &claim.parts[0])
}

fn is_prime_letter(name: &str) -> bool {
    matches!(name, "p" | "q")
}

/// `xy` is x*y.
fn split_products(form: &Syntax) -> Syntax {
    let is_run = |name: &&str| {
        name.len() == 2 && name.chars().all(|letter| form.mentions(&letter.to_string()))
    };
    form.rewritten(&mut |node| match node.form {
        Form::Power => Some(node.clone()),
        _ => {
            let letters = node
                .name()
                .filter(is_run)?
                .chars()
                .map(|letter| Syntax::named(&letter.to_string(), node.span));
            Some(Syntax::of(Form::Product, Vec::from_iter(letters)))
        }
    })
}

/// Whether it is a*x^2 + b*x*y + c*y^2, whose variables take either sign by custom.
fn has_cross_term(form: &Syntax) -> bool {
    let has_square = |term: &&Syntax| {
        term.nodes().any(|node| {
            node.form == Form::Power && node.parts[1].literal().is_some_and(|e| e.is(2))
        })
    };
    let (squares, others): (Vec<_>, Vec<_>) = form.parts.iter().partition(has_square);
    let counts =
        |terms: &[&Syntax]| Vec::from_iter(terms.iter().map(|term| term.free_names().len()));
    form.form == Form::Sum
        && form.free_names().len() == 2
        && counts(&squares) == [1, 1]
        && counts(&others) == [2]
}
