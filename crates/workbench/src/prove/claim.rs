//! Reads a claim as identities in n, each between the sequence and a formula that may cite it.

use std::sync::Arc;

use arith::context::Context;
use arith::error::{Error, Quotation, Result};
use engine::family::{Defined, Formula, Resolver};
use engine::notation::ast::{Definition, Expr, Guard};
use engine::notation::{self, Head, Syntax};
use engine::statement::Kind;
use terms::sequence::Id;

use super::Prover;
use crate::review::own::{cited_in, cited_in_guards, is_own, uses_own};

/// What a claim calls the sequence once it is read. No entry has this number.
const OWN: &str = "A999999";

pub struct Identity {
    pub formula: Formula,
    /// Whether the formula is the difference of two sides, and so should be 0, and not a(n).
    pub is_difference: bool,
    /// It has a value at just the n that the identity speaks of. With `None`, the formula is a whole
    /// sequence.
    pub range: Option<Formula>,
    /// Whether the claim leaves its start open. It then starts once it has values.
    pub is_open: bool,
}

impl Prover<'_> {
    pub(super) fn identities(&self, text: &str) -> Result<Vec<Identity>> {
        let quotation = Quotation::of("claim", text);
        let offset = Some(self.sequence.shape().offset);
        let syntax = notation::parse(text).ok().filter(|it| {
            let speaks_of_own =
                |it: &Definition| uses_own(&it.left) || it.values.iter().any(uses_own);
            matches!(it.head, Head::Formula) && it.definitions.iter().any(speaks_of_own)
        });
        let Some(syntax) = syntax else {
            let formula = Formula::read_whole(text, quotation, offset, self)?;
            return Ok(vec![Identity {
                formula,
                is_difference: false,
                range: None,
                is_open: false,
            }]);
        };
        // In `F(n) = a(n) + a(n-1)` nothing else uses F, so that is an equation.
        let is_helper = |helper: &&Definition| {
            let others = syntax.definitions.iter().filter(|it| !std::ptr::eq(*it, *helper));
            !uses_own(&helper.left) && is_used(helper, others, &syntax.guards)
        };
        let is_rule = |it: &&Definition| is_own(&it.left) && !it.left.exprs().skip(1).any(is_own);
        let (helpers, claims): (Vec<_>, Vec<_>) = syntax.definitions.iter().partition(is_helper);
        let (rules, equations): (Vec<_>, Vec<_>) = claims.into_iter().partition(is_rule);

        let identity = |own: Vec<Definition>, is_difference| {
            let is_general = |it: &Definition| !it.left.free_names().is_empty();
            let guards = if own.iter().any(is_general) {
                cited_in_guards(&syntax.guards, OWN)
            } else {
                Vec::new()
            };
            let is_open =
                guards.is_empty() && own.iter().any(|it| is_general(it) && it.guards.is_empty());
            let bind = |own: Vec<Definition>| {
                let definitions = with_helpers(own, &helpers, &guards);
                let syntax = Syntax { definitions, guards: guards.clone(), ..syntax.clone() };
                let formula = Formula::of_syntax(&syntax, quotation.clone(), offset, self)?;
                let is_list = matches!(formula.statement().kind, Kind::Terms(_));
                is_list.then_some(formula).ok_or_else(|| Error::new("a claim has to be about a(n)"))
            };
            let one = |it: &Definition| Definition {
                values: vec![Expr::number(1, syntax.span)],
                ..it.clone()
            };
            let range = Some(bind(own.iter().map(one).collect())?);
            Ok(Identity { formula: bind(own)?, is_difference, range, is_open })
        };
        // Each side of `a(n) = X = Y` is a claim of its own.
        let ways = rules.iter().map(|it| it.values.len()).max().unwrap_or(0);
        let as_rules = (0..ways).map(|way| {
            let rule = |it: &&Definition| Definition {
                left: it.left.clone(),
                values: Vec::from_iter(
                    it.values.get(way).or(it.values.first()).map(|it| cited_in(it, OWN)),
                ),
                guards: cited_in_guards(&it.guards, OWN),
            };
            identity(rules.iter().map(rule).collect(), false)
        });
        let sides = equations.iter().flat_map(|it| it.values.iter().map(move |right| (it, right)));
        let as_equations = sides.map(|(equation, right)| {
            let difference = Expr::sum([equation.left.clone(), right.clone().negative()]);
            let variable = difference.exprs().filter(|it| is_own(it)).find_map(|call| {
                call.free_names().into_iter().find(|name| difference.mentions(name))
            });
            let no_identity =
                || quotation.locate(equation.left.span.error("this is no identity in n"));
            let definition = Definition {
                left: Expr::call(
                    "a",
                    [Expr::named(variable.ok_or_else(no_identity)?, syntax.span)],
                ),
                values: vec![cited_in(&difference, OWN)],
                guards: cited_in_guards(&equation.guards, OWN),
            };
            identity(vec![definition], true)
        });
        as_equations.chain(as_rules).collect()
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

/// With those helpers that they need, since a statement may have no others.
fn with_helpers(
    mut all: Vec<Definition>,
    helpers: &[&Definition],
    guards: &[Guard],
) -> Vec<Definition> {
    let mut unused = helpers.to_vec();
    while let Some(place) = unused.iter().position(|it| is_used(it, all.iter(), guards)) {
        let helper = unused.remove(place);
        all.push(Definition {
            left: helper.left.clone(),
            values: helper.values.iter().map(|value| cited_in(value, OWN)).collect(),
            guards: cited_in_guards(&helper.guards, OWN),
        });
    }
    all
}

impl Resolver for Prover<'_> {
    fn resolve(&self, name: &str) -> Result<Arc<dyn Defined>> {
        match name == OWN || self.id.is_some() && Id::parse(name) == self.id {
            true => Ok(self.sequence.clone()),
            false => self.others.resolve(name),
        }
    }

    fn context(&self) -> Context {
        self.settings.context().clone()
    }
}
