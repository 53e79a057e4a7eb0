//! The statements that give a(n): formulas, multiplicative functions, greedy and derived sequences.

use arith::error::{Result, Span};
use arith::math::Primes;

use crate::notation;
use crate::notation::ast::{
    self, Claim, ClaimKind, Definition, Derivation, ExprKind, Quantifier, Relation, Syntax,
};
use crate::statement::binder::Binder;
use crate::statement::binder::bounds::{Side, ends_of};
use crate::statement::binder::derived::fill;
use crate::statement::{FunctionId, Greedy, Kind};

impl Binder<'_> {
    pub(super) fn formula(&mut self, definitions: &[Definition], span: Span) -> Result<Kind> {
        self.declare_all(definitions)?;
        let first = self.functions.iter().position(|f| f.arity == 1 && f.implied.is_none());
        let main = self.function("a", 1).or(first).ok_or_else(|| {
            span.error("the statement has no rule for a(n)")
                .with_help("write it like a(n) = n^2 + 1")
        })?;
        self.stated_offset = first_index(&self.functions[main].definitions);
        self.require_first_value(main, self.choices.offset);
        self.main = Some(main);
        Ok(Kind::Terms(main))
    }

    /// The rules for a(p^e) become those of a helper f(p, e).
    pub(super) fn multiplicative(
        &mut self,
        completely: bool,
        is_additive: bool,
        definitions: &[Definition],
        span: Span,
    ) -> Result<Kind> {
        let others = definitions.iter().filter(|rule| prime_power_in(rule).is_none());
        self.declare_all(&Vec::from_iter(others.cloned()))?;
        let at_powers = Vec::from_iter(
            definitions.iter().filter_map(|rule| Some((rule, prime_power_in(rule)?))),
        );
        if at_powers.is_empty() {
            return Err(span.error("the statement has no rule for a(p^e)"));
        }
        let helper = self.fresh_name("f");
        for (definition, index) in at_powers {
            let arguments =
                match prime_and_exponent(index)? {
                    [prime, exponent] if !completely => vec![prime, exponent],
                    [prime, exponent] if exponent.is_literal(1) => vec![prime],
                    _ => return Err(index.span.error(
                        "a completely multiplicative or additive function is given at primes only",
                    )),
                };
            self.declare_all(&[Definition {
                left: ast::Expr::call(&helper, arguments),
                ..definition.clone()
            }])?;
        }
        let body = if completely {
            "{p in factors(n)} f(p)"
        } else {
            "{p|n, p prime} f(p, valuation(n, p))"
        };
        let operator = if is_additive { "Sum" } else { "Product" };
        let value = notation::template(&format!("{operator}_{body}"), span)?;
        self.stated_offset = Some(1);
        self.define_terms(fill(&value, &[("f", &helper)], &[])).map(Kind::Terms)
    }

    pub(super) fn derived(&mut self, derivation: &Derivation, syntax: &Syntax) -> Result<Kind> {
        // Names that describe their source take the differences backwards as often as forwards.
        if derivation.transform.is_differences()
            && !syntax.glosses.is_empty()
            && let ast::Input::Formula(source) = &derivation.source
            && let Some(entry) = source
                .exprs()
                .find_map(|it| it.name().or(it.callee()).filter(|it| notation::is_oeis_id(it)))
        {
            let error = derivation.span.error("these differences may look ahead, or look back");
            return Err(error.with_help(format!(
                "write {entry}(n + 1) - {entry}(n), or {entry}(n) - {entry}(n - 1)"
            )));
        }
        self.declare_all(&syntax.definitions)?;
        let source = self.derivation(derivation)?;
        let (first, offset) = (source.first_index, self.choices.offset);
        if first < offset {
            if self.is_worded && derivation.transform.is_often_renumbered() {
                let message = format!(
                    "the derived terms start at a({first}): they may be renumbered, or those before \
                     a({offset}) left out"
                );
                let help = format!("give the offset {first}, or write a formula for a(n)");
                return Err(derivation.span.error(message).with_help(help));
            }
            self.assume(format!(
                "the derived terms start at a({first}), and those before a({offset}) are left out"
            ));
        }
        self.stated_offset = source.usual_offset;
        self.define_terms(ast::Expr::call(&source.name, [ast::Expr::named("n", derivation.span)]))
            .map(Kind::Terms)
    }

    fn define_terms(&mut self, value: ast::Expr) -> Result<FunctionId> {
        let (left, span) = (ast::Expr::call("a", [ast::Expr::named("n", value.span)]), value.span);
        self.declare_all(&[Definition::plain(left, value)])?;
        let main = self.declare_function("a", 1, span);
        self.main = Some(main);
        Ok(main)
    }

    pub(super) fn greedy(
        &mut self,
        distinct: bool,
        least: i64,
        condition: &Claim,
        syntax: &Syntax,
    ) -> Result<Kind> {
        self.declare_all(&syntax.definitions)?;
        let terms = self.declare_function("a", 1, syntax.span);
        let given = &self.functions[terms].definitions;
        if let Some(rule) =
            given.iter().find(|rule| rule.left.argument().and_then(ast::Expr::literal).is_none())
        {
            return Err(rule
                .left
                .span
                .error("only single terms can be given here, such as a(1) = 1"));
        }
        self.stated_offset = Some(first_index(given).unwrap_or(1).min(1));
        (self.main, self.current) = (Some(terms), Some(terms));
        self.note_call(terms, None);
        self.assume("lexicographically earliest means greedy: each term is the least that fits, and is never revised");
        self.declare("n");
        let guard = self.guard(syntax.guards.iter().map(|guard| &guard.condition))?;
        // "C for all n > 1" is a guard too.
        let (condition, guard) = match condition.kind() {
            ClaimKind::Quantified { quantifier: Quantifier::Every, ranges, claim }
                if ranges.subject() == Some("n") && guard.is_none() =>
            {
                let bounds =
                    ranges.conjuncts().into_iter().filter(|bound| bound.bare_name().is_none());
                (claim, self.guard(bounds)?)
            }
            _ => (condition, guard),
        };
        Ok(Kind::Greedy(Greedy {
            terms,
            distinct,
            least,
            condition: self.condition(condition)?,
            guard,
        }))
    }
}

/// The lowest index that the rules speak of, unless one has no bound.
fn first_index(definitions: &[Definition]) -> Option<i64> {
    let is_recursive = |definition: &Definition| {
        definition
            .values
            .iter()
            .any(|value| definition.left.callee().is_some_and(|name| value.calls(name)))
    };
    let lowest_of = |definition: &Definition| {
        let index = definition.left.argument()?;
        let mut claims = definition.guards.iter().flat_map(|guard| guard.condition.conjuncts());
        index
            .literal()
            .or_else(|| claims.find_map(|claim| low_end(index.name()?, claim))?.literal())?
            .small()
    };
    let stated = definitions.iter().filter_map(lowest_of).min()?;
    // `a(n) = n^2, a(5) = 0` and `n if n < 2, ...` start wherever they have a meaning.
    let is_open = definitions
        .iter()
        .any(|definition| lowest_of(definition).is_none() && !is_recursive(definition));
    Some(stated).filter(|&stated| !is_open || stated <= 1)
}

/// The least value that a claim such as `n > 1` or `n = 2` leaves to the variable.
fn low_end(name: &str, claim: &Claim) -> Option<ast::Expr> {
    if let ClaimKind::Or(alternatives) = claim.kind() {
        let ends =
            alternatives.iter().map(|it| low_end(name, it).filter(|end| end.literal().is_some()));
        return ends.collect::<Option<Vec<_>>>()?.into_iter().min_by_key(ast::Expr::literal);
    }
    match claim.sides(Relation::Equal) {
        Some((left, value)) if left.name() == Some(name) && value.literal().is_some() => {
            Some(value.clone())
        }
        _ => ends_of(name, claim)
            .into_iter()
            .find_map(|(side, end)| (side == Side::Low).then_some(end)),
    }
}

/// The index of a rule for a(p^e), which is any rule for `a` but that for a(1).
fn prime_power_in(rule: &Definition) -> Option<&ast::Expr> {
    rule.left.argument().filter(|index| rule.left.callee() == Some("a") && !index.is_literal(1))
}

fn prime_and_exponent(index: &ast::Expr) -> Result<[ast::Expr; 2]> {
    let not_a_power = || index.span.error("this is not a prime power such as p^e, 2^e or p");
    let is_prime = |base: &ast::Expr| {
        base.name().is_some() || base.literal().is_some_and(|p| Primes::default().is_prime(&p))
    };
    match (index.kind(), index.literal()) {
        (ExprKind::Power { base, exponent }, _) if is_prime(base) => {
            Ok([base.clone(), exponent.clone()])
        }
        (ExprKind::Name(_), _) => Ok([index.clone(), ast::Expr::number(1, index.span)]),
        (_, Some(n)) if n.small().is_some_and(|n| n > 1) => {
            match &Primes::default().factors(&n)?[..] {
                [(prime, exponent)] => {
                    Ok([prime.clamped(), *exponent as i64]
                        .map(|n| ast::Expr::number(n, index.span)))
                }
                _ => Err(not_a_power()),
            }
        }
        _ => Err(not_a_power()),
    }
}
