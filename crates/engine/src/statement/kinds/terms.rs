//! The statements that give a(n): formulas, multiplicative functions, greedy and derived sequences.

use arith::error::{Result, Span};
use arith::math::Primes;

use crate::notation::{self, Definition, Expr as Syntax, Fold, Form, Relation};
use crate::statement::binder::Binder;
use crate::statement::derived::fill;
use crate::statement::linear::{Side, ends_of};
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
        self.main = Some(main);
        Ok(Kind::Terms(main))
    }

    /// The rules for a(p^e) become those of a helper f(p, e).
    pub(super) fn multiplicative(
        &mut self,
        completely: bool,
        fold: Fold,
        definitions: &[Definition],
        span: Span,
    ) -> Result<Kind> {
        let is_at_power = |definition: &&Definition| {
            definition.left.callee() == Some("a")
                && matches!(&definition.left.parts[..], [index] if !index.literal().is_some_and(|n| n.is(1)))
        };
        let (at_powers, others): (Vec<_>, Vec<_>) = definitions.iter().partition(is_at_power);
        self.declare_all(&Vec::from_iter(others.into_iter().cloned()))?;
        if at_powers.is_empty() {
            return Err(span.error("the statement has no rule for a(p^e)"));
        }
        let helper = self.fresh_name("f");
        for definition in at_powers {
            let index = &definition.left.parts[0];
            let arguments =
                match prime_and_exponent(index)? {
                    [prime, exponent] if !completely => vec![prime, exponent],
                    [prime, exponent] if exponent.literal().is_some_and(|e| e.is(1)) => vec![prime],
                    _ => return Err(index.span.error(
                        "a completely multiplicative or additive function is given at primes only",
                    )),
                };
            self.declare_all(&[Definition {
                left: Syntax::call(&helper, arguments),
                ..definition.clone()
            }])?;
        }
        let body = if completely {
            "{p in factors(n)} f(p)"
        } else {
            "{p|n, p prime} f(p, valuation(n, p))"
        };
        let operator = if fold == Fold::Sum { "Sum" } else { "Product" };
        let value = notation::template(&format!("{operator}_{body}"), span)?;
        self.stated_offset = Some(1);
        self.define_terms(fill(&value, &[("f", &helper)], &[])).map(Kind::Terms)
    }

    pub(super) fn derived(
        &mut self,
        transform: &Syntax,
        definitions: &[Definition],
    ) -> Result<Kind> {
        self.declare_all(definitions)?;
        let source = self.source(transform)?;
        let is_counted = matches!(transform.form, Form::Transform(t) if t.first_index == notation::FirstIndex::Offset);
        self.stated_offset =
            source.has_own_start.then_some(source.first_index).or(is_counted.then_some(1));
        self.define_terms(Syntax::call(&source.name, [Syntax::named("n", transform.span)]))
            .map(Kind::Terms)
    }

    fn define_terms(&mut self, value: Syntax) -> Result<FunctionId> {
        let (left, span) = (Syntax::call("a", [Syntax::named("n", value.span)]), value.span);
        self.declare_all(&[Definition { left, values: vec![value], guards: Vec::new() }])?;
        let main = self.declare_function("a", 1, span);
        self.main = Some(main);
        Ok(main)
    }

    pub(super) fn greedy(
        &mut self,
        distinct: bool,
        least: i64,
        condition: &Syntax,
        syntax: &notation::Syntax,
    ) -> Result<Kind> {
        self.declare_all(&syntax.definitions)?;
        let terms = self.declare_function("a", 1, syntax.span);
        let given = &self.functions[terms].definitions;
        if let Some(rule) = given.iter().find(|rule| rule.left.parts[0].literal().is_none()) {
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
        let (condition, guard) = match (&condition.form, &condition.parts[..]) {
            (Form::Over(Fold::Every), [head, claim])
                if head.subject() == Some("n") && guard.is_none() =>
            {
                let bounds = head.conjuncts().into_iter().filter(|bound| bound.name().is_none());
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
        let index = &definition.left.parts[0];
        let claims = definition.guards.iter().flat_map(|guard| guard.condition.conjuncts());
        let mut lows =
            claims.flat_map(|claim| match (&claim.form, &claim.parts[..], index.name()) {
                (Form::Relation(Relation::Equal), [left, value], Some(name))
                    if left.name() == Some(name) && value.literal().is_some() =>
                {
                    vec![(Side::Low, value.clone())]
                }
                (.., Some(name)) => ends_of(name, claim),
                _ => Vec::new(),
            });
        index.literal().or_else(|| lows.find(|(side, _)| *side == Side::Low)?.1.literal())?.word()
    };
    let stated = definitions.iter().filter_map(lowest_of).min()?;
    // `a(n) = n^2, a(5) = 0` and `n if n < 2, ...` start wherever they have a meaning.
    let is_open = definitions
        .iter()
        .any(|definition| lowest_of(definition).is_none() && !is_recursive(definition));
    Some(stated).filter(|&stated| !is_open || stated <= 1)
}

fn prime_and_exponent(index: &Syntax) -> Result<[Syntax; 2]> {
    let not_a_power = || index.span.error("this is not a prime power such as p^e, 2^e or p");
    let is_prime = |base: &Syntax| {
        base.name().is_some() || base.literal().is_some_and(|p| Primes::default().is_prime(&p))
    };
    match (&index.form, &index.parts[..], index.literal()) {
        (Form::Power, [base, exponent], _) if is_prime(base) => {
            Ok([base.clone(), exponent.clone()])
        }
        (Form::Name(_), ..) => Ok([index.clone(), Syntax::number(1, index.span)]),
        (.., Some(n)) if n.word().is_some_and(|n| n > 1) => {
            match &Primes::default().factors(&n)?[..] {
                [(prime, exponent)] => {
                    Ok([prime.clamped(), *exponent as i64].map(|n| Syntax::number(n, index.span)))
                }
                _ => Err(not_a_power()),
            }
        }
        _ => Err(not_a_power()),
    }
}
