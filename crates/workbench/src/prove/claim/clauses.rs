//! A claim that is made of rules for a(n), equations in it, and helpers.

use arith::error::{Error, Quotation, Result};
use engine::family::Formula;
use engine::notation::Syntax;
use engine::notation::ast::{Definition, Expr, ExprKind, Guard, Relation};
use engine::statement::Kind;

use super::whole::several_forms;
use super::{Form, Identity};
use crate::prove::{FIRST_TERMS, Prover};
use crate::review::own::{OWN, cited_in, cited_in_guards, is_own, uses_own};

struct Clauses<'a> {
    prover: &'a Prover<'a>,
    text: &'a str,
    syntax: &'a Syntax,
    helpers: Vec<&'a Definition>,
    offset: i64,
}

fn is_given(rule: &Definition) -> bool {
    rule.left.free_names().is_empty()
}

/// As in "for n < 3".
fn is_for_first_terms(rule: &Definition) -> bool {
    let bounds = |guard: &Guard, relation| {
        guard
            .condition
            .sides(relation)
            .is_some_and(|(n, bound)| n.name().is_some() && bound.free_names().is_empty())
    };
    let relations = [Relation::Less, Relation::AtMost, Relation::Equal, Relation::In];
    is_given(rule) || rule.guards.iter().any(|guard| relations.iter().any(|it| bounds(guard, *it)))
}

impl Prover<'_> {
    pub(super) fn clauses(&self, text: &str, syntax: &Syntax) -> Result<Vec<Identity>> {
        let is_helper = |helper: &&Definition| {
            let others = syntax.definitions.iter().filter(|it| !std::ptr::eq(*it, *helper));
            let is_apart = !uses_own(&helper.left) && !helper.values.iter().any(uses_own);
            is_apart && is_used(helper, others, &syntax.guards)
        };
        let is_rule = |it: &&Definition| is_own(&it.left) && !it.left.exprs().skip(1).any(is_own);
        let (helpers, claims): (Vec<_>, Vec<_>) = syntax.definitions.iter().partition(is_helper);
        if helpers.iter().any(|it| it.values.len() > 1) {
            return Err(several_forms());
        }
        let clauses =
            Clauses { prover: self, text, syntax, helpers, offset: self.sequence.shape().offset };
        claims.iter().flat_map(|it| &it.values).try_for_each(|it| clauses.refuse_congruence(it))?;
        let mut guards = syntax.guards.iter().chain(claims.iter().flat_map(|it| &it.guards));
        if let Some(guard) = guards.find(|it| !it.is_case && uses_own(&it.condition)) {
            let error = guard.condition.span.error("a claim has to be an equation");
            return Err(clauses.quotation().locate(error));
        }
        let (rules, equations): (Vec<_>, Vec<_>) = claims.into_iter().partition(is_rule);
        let mut all = Vec::new();
        for equation in equations {
            for right in &equation.values {
                all.push(clauses.equation(equation, right)?);
            }
        }
        for rule in rules.iter().filter(|it| !is_given(it)) {
            for value in &rule.values {
                all.push(clauses.rule(rule, value, &rules)?);
            }
        }
        all.extend(clauses.given(&rules)?);
        Ok(all)
    }
}

/// With this value, and with the sequence cited wherever it is used.
fn cited(rule: &Definition, value: &Expr) -> Definition {
    Definition {
        left: rule.left.clone(),
        values: vec![cited_in(value, OWN)],
        guards: cited_in_guards(&rule.guards, OWN),
    }
}

impl Clauses<'_> {
    fn quotation(&self) -> Quotation {
        Quotation::of("claim", self.text)
    }

    fn refuse_congruence(&self, value: &Expr) -> Result<()> {
        let text = self.text.get(value.span.start..value.span.end).unwrap_or_default();
        if text.contains("(mod") && !matches!(value.kind(), ExprKind::If { .. }) {
            return Err(self
                .quotation()
                .locate(value.span.error("a claim cannot be a congruence")));
        }
        Ok(())
    }

    fn equation(&self, equation: &Definition, right: &Expr) -> Result<Identity> {
        let difference = Expr::sum([equation.left.clone(), right.clone().negative()]);
        let variable = difference
            .exprs()
            .filter(|it| is_own(it))
            .find_map(|call| call.free_names().into_iter().find(|name| difference.mentions(name)));
        let no_identity =
            || self.quotation().locate(equation.left.span.error("this is no identity in n"));
        let left =
            Expr::call("a", [Expr::named(variable.ok_or_else(no_identity)?, self.syntax.span)]);
        let is_open = self.is_open(equation);
        // "For n >= 0" may speak of a(n + 2) in a sequence that starts at 1.
        let first = if is_open { self.offset } else { self.offset.min(0) };
        let rule = Definition { left, ..cited(equation, &difference) };
        self.identity(vec![rule], Form::Difference, first, is_open.then_some(0))
    }

    /// A rule with no condition leaves the first terms to the others, or after "otherwise" all of theirs.
    fn rule(&self, rule: &Definition, value: &Expr, all: &[&Definition]) -> Result<Identity> {
        let has_otherwise = self
            .text
            .to_lowercase()
            .split(|c: char| !c.is_alphabetic())
            .any(|it| ["otherwise", "else"].contains(&it));
        let is_open = self.is_open(rule);
        let comes_first = |it: &&&Definition| {
            let is_plain =
                it.guards.is_empty() && it.left.argument().is_some_and(|it| it.name().is_some());
            is_open
                && !std::ptr::eq(**it, rule)
                && (is_for_first_terms(it) || has_otherwise && !is_plain)
        };
        let earlier = Vec::from_iter(all.iter().filter(comes_first));
        let waits_after = earlier.iter().map(|it| if is_given(it) { 1 } else { FIRST_TERMS }).sum();
        let earlier = earlier.iter().filter_map(|it| Some(cited(it, it.values.first()?)));
        let rules = earlier.chain([cited(rule, value)]).collect();
        self.identity(rules, Form::Rule, self.offset, is_open.then_some(waits_after))
    }

    /// One identity for all, unless a term has several values.
    fn given(&self, rules: &[&Definition]) -> Result<Vec<Identity>> {
        let mut groups: Vec<Vec<Definition>> = Vec::new();
        for rule in rules.iter().filter(|it| is_given(it)) {
            let index = |it: &Definition| it.left.argument().and_then(Expr::literal);
            if index(rule).is_some_and(|it| it < self.offset.into()) {
                let message = format!("this term is below the offset, which is {}", self.offset);
                return Err(self.quotation().locate(rule.left.span.error(message)));
            }
            let is_other =
                |it: &Definition| index(it).zip(index(rule)).is_some_and(|(a, b)| a != b);
            for value in &rule.values {
                match groups.iter_mut().find(|group| group.iter().all(is_other)) {
                    Some(group) => group.push(cited(rule, value)),
                    None => groups.push(vec![cited(rule, value)]),
                }
            }
        }
        groups
            .into_iter()
            .map(|group| self.identity(group, Form::Given, self.offset, None))
            .collect()
    }

    fn is_open(&self, clause: &Definition) -> bool {
        clause.guards.is_empty() && self.syntax.guards.is_empty()
    }

    fn identity(
        &self,
        rules: Vec<Definition>,
        form: Form,
        first: i64,
        waits_after: Option<i64>,
    ) -> Result<Identity> {
        let guards = if form == Form::Given {
            Vec::new()
        } else {
            cited_in_guards(&self.syntax.guards, OWN)
        };
        let bind = |rules: Vec<Definition>| {
            let definitions = self.with_helpers(rules, &guards);
            let syntax = Syntax { definitions, guards: guards.clone(), ..self.syntax.clone() };
            let formula = Formula::of_syntax(&syntax, self.quotation(), Some(first), self.prover)?;
            let is_list = matches!(formula.statement().kind, Kind::Terms(_));
            is_list.then_some(formula).ok_or_else(|| Error::new("a claim has to be about a(n)"))
        };
        let one = |it: &Definition| Definition {
            values: vec![Expr::number(1, self.syntax.span)],
            ..it.clone()
        };
        let range = Some(bind(rules.iter().map(one).collect())?);
        Ok(Identity { formula: bind(rules)?, form, range, waits_after })
    }

    /// With those that they need, since a statement may have no others.
    fn with_helpers(&self, mut all: Vec<Definition>, guards: &[Guard]) -> Vec<Definition> {
        let mut unused = self.helpers.clone();
        while let Some(place) = unused.iter().position(|it| is_used(it, all.iter(), guards)) {
            let helper = unused.remove(place);
            all.extend(helper.values.iter().map(|value| cited(helper, value)));
        }
        all
    }
}

fn is_used<'a>(
    helper: &Definition,
    by: impl Iterator<Item = &'a Definition>,
    guards: &'a [Guard],
) -> bool {
    let name = helper.left.name().or(helper.left.callee());
    let roots =
        by.flat_map(Definition::roots).chain(guards.iter().map(|it| (&it.condition).into()));
    name.is_some() && roots.flat_map(|it| it.exprs()).any(|it| it.name().or(it.callee()) == name)
}
