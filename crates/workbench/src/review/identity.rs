//! Tests a formula at each index by itself, with the published terms wherever it uses `a`. So it
//! needs no first terms, and need not determine the sequence.

use arith::error::{Error, Quotation, Result};
use arith::num::Int;
use engine::eval::{Memory, Value};
use engine::family::Formula;
use engine::notation::ast::{Claim, Definition, Expr, ExprKind, Guard, Head, Relation, Syntax};
use engine::statement::{Callee, Kind};
use terms::sequence::{Sequence, Settings};

use super::own::{cited_in, cited_in_claim, cited_in_guards, is_own, uses_own};
use super::{Reviewer, Tested};

impl Reviewer<'_> {
    /// For rules such as `a(2n) = a(n) + 1`. `None` for a statement of another kind.
    pub(super) fn as_rules(&self, syntax: &Syntax, settings: Settings) -> Option<Result<Tested>> {
        if !matches!(syntax.head, Head::Formula | Head::Triangle | Head::Array(_)) {
            return None;
        }
        let is_rule = |it: &Definition| !it.left.exprs().skip(1).any(is_own);
        if !syntax.definitions.iter().all(is_rule) {
            return Some(self.as_equation(syntax, settings));
        }
        // Each side of `a(n) = X = Y` is a claim of its own.
        let ways = syntax.definitions.iter().map(|it| it.values.len()).max().unwrap_or(1);
        let test = |way: usize| {
            let rule = |it: &Definition| Definition {
                left: it.left.clone(),
                values: Vec::from_iter(
                    it.values.get(way).or(it.values.first()).map(|value| self.published_in(value)),
                ),
                guards: self.guards(&it.guards),
            };
            let (definitions, guards) =
                (syntax.definitions.iter().map(rule).collect(), self.guards(&syntax.guards));
            self.at_each_index(
                &Syntax { definitions, guards, ..syntax.clone() },
                settings.clone(),
                None,
            )
        };
        let worst = |all: Vec<Tested>| {
            all.into_iter().min_by_key(|it| (it.failing.is_none(), it.count)).unwrap_or_default()
        };
        Some((0..ways).map(test).collect::<Result<_>>().map(worst))
    }

    /// For any equation in `a` and one variable, which then runs over the indices.
    pub(super) fn as_equation(&self, syntax: &Syntax, settings: Settings) -> Result<Tested> {
        let (claims, helpers): (Vec<_>, Vec<_>) =
            syntax.definitions.iter().partition(|it| uses_own(&it.left));
        let loose = syntax.guards.iter().chain(claims.iter().flat_map(|it| &it.guards)).cloned();
        let is_claim =
            |guard: &Guard| claims.is_empty() && !guard.is_case && uses_own(&guard.condition);
        let (conditions, guards): (Vec<_>, Vec<_>) = loose.partition(is_claim);
        let equations = claims.iter().flat_map(|it| {
            it.values.iter().map(|value| it.left.clone().related(Relation::Equal, value.clone()))
        });
        let all =
            Vec::from_iter(equations.chain(conditions.into_iter().map(|guard| guard.condition)));
        let general = Vec::from_iter(all.iter().filter(|claim| !claim.free_names().is_empty()));
        let variable = general.first().and_then(|claim| {
            claim
                .exprs()
                .filter(|it| is_own(it))
                .find_map(|call| call.free_names().into_iter().find(|name| claim.mentions(name)))
        });
        let is_one_claim = claims.iter().filter(|it| !it.left.free_names().is_empty()).count() <= 1;
        let variable = variable
            .filter(|_| is_one_claim)
            .ok_or_else(|| Error::new("it is not one identity in n"))?;

        // The claims become a(n) = 1 if they all hold, and otherwise 0.
        let [then, otherwise] = [1, 0].map(|value| Expr::number(value, syntax.span));
        let condition = cited_in_claim(&Claim::all(all.clone()), &self.own_name());
        let truth = Definition {
            left: Expr::call("a", [Expr::named(variable, syntax.span)]),
            values: vec![Expr::of(ExprKind::If { condition, then, otherwise })],
            guards: self.guards(&guards),
        };
        let helper = |it: &Definition| Definition {
            values: it.values.iter().map(|value| self.published_in(value)).collect(),
            ..it.clone()
        };
        let definitions = [truth].into_iter().chain(helpers.into_iter().map(helper)).collect();
        let syntax =
            Syntax { head: Head::Formula, definitions, guards: Vec::new(), ..syntax.clone() };
        self.at_each_index(&syntax, settings, Some(Int::ONE))
    }

    fn published_in(&self, expr: &Expr) -> Expr {
        cited_in(expr, &self.own_name())
    }

    fn guards(&self, guards: &[Guard]) -> Vec<Guard> {
        cited_in_guards(guards, &self.own_name())
    }

    /// It should give `expected`, or else the published term. Where it has no value, it claims nothing.
    fn at_each_index(
        &self,
        syntax: &Syntax,
        settings: Settings,
        expected: Option<Int>,
    ) -> Result<Tested> {
        let formula = Formula::of_syntax(
            syntax,
            Quotation::of("formula", ""),
            Some(self.published.shape().offset),
            self,
        )?;
        let (statement, shape) = (formula.statement(), formula.shape());
        let (Kind::Terms(id) | Kind::Triangle { cell: id, .. } | Kind::Array { cell: id, .. }) =
            statement.kind
        else {
            return Err(Error::new("it gives no single terms"));
        };
        let mut memory = Memory::new(statement, settings);
        let (mut tested, mut failure) = (Tested::of(&formula), None);
        for (index, term) in self.published.indices().zip(self.published.terms()) {
            let place = shape.cell(index).map_or(vec![index.into()], |(n, k)| vec![n, k]);
            let arguments =
                Vec::from_iter(place.into_iter().map(|number| Value::from(Int::from(number))));
            let wanted = expected.clone().unwrap_or_else(|| term.into()).into();
            let holds = memory.run(statement, |interpreter| {
                Ok(interpreter
                    .call(Callee::Function(id), &arguments)?
                    .into_number()?
                    .compare(&wanted)?
                    .is_eq())
            });
            match holds {
                Ok(holds) => tested.add(index, holds),
                Err(error) if error.is_cancelled() => {
                    failure.get_or_insert(error);
                    break;
                }
                Err(error) => failure = Some(error),
            }
        }
        failure.filter(|_| tested.count == 0).map_or(Ok(tested), |failure| Err(failure.into()))
    }
}
