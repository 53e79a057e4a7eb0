//! The sequences that a formula is made of: each has recurrences, or a definition that gives rules.

use std::rc::Rc;

use arith::algebra::{Declined, OrUnfit, Polynomial, Quotient, Recurrence, Result};
use arith::num::{Int, Ratio};
use arith::real::Number;

use super::reader::{At, HIGHEST_DEGREE, Reader, Scope, as_index, short};
use super::{Description, Reason};
use crate::plan::derived::{self, CountedRecurrence, multiplied_out, plain_range};
use crate::statement::{Builtin, Counting, Expansion, Expr, Fold, FunctionId, Node, Operand};
use crate::statement::{Scaling, Slots, Variable};

pub struct Family {
    pub description: Description,
    pub origin: Origin,
}

pub enum Origin {
    /// They take turns.
    Recurrences(Vec<Recurrence>),
    Function(Rc<Scope>, FunctionId),
    /// A sum or a product as a function of its last index, which alone has the outer variable.
    Running(Rc<Scope>, Expr),
}

/// By the look of it. A binomial coefficient that is a short polynomial does not count.
pub fn is_hypergeometric(expr: &Expr) -> bool {
    use Counting::{Binomial, Catalan, Factorial, Multifactorial, Pochhammer};
    match &expr.node {
        _ if expr.uses.is_empty() => false,
        Node::Builtin(Builtin::Counting(Binomial), parts) => {
            !matches!(&parts[..], [_, k] if matches!(k.literal(), Some(Int::Small(0..=HIGHEST_DEGREE))))
        }
        Node::Builtin(Builtin::Counting(function), _) => {
            [Factorial, Catalan, Multifactorial, Pochhammer].contains(function)
        }
        Node::Power(parts) if parts[1].literal().is_some() => is_hypergeometric(&parts[0]),
        Node::Power(parts) => {
            let is_linear = parts[1]
                .nodes()
                .all(|it| !matches!(it.node, Node::Power(_) | Node::Builtin(..)))
                && parts[1].nodes().filter(|it| matches!(it.node, Node::Variable(_))).count() == 1;
            let base = parts[0].rational().filter(|it| !it.is_zero());
            base.is_some_and(|base| is_linear || base.small() != Some(-1))
        }
        _ => false,
    }
}

/// With constant coefficients, from this index on.
fn of_signature(signature: &[Ratio], from: i64) -> Result<Origin> {
    let scale = signature.iter().try_fold(Int::ONE, |lcm, it| lcm.lcm(it.denominator()));
    let scale = Ratio::from(scale.or_unfit()?);
    let all = [scale.clone()].into_iter().chain(signature.iter().map(|it| -&(it * &scale)));
    let coefficients = all.map(|it| Polynomial::constant(it.numerator().clone())).collect();
    Ok(Origin::Recurrences(vec![Recurrence::new(coefficients, from)?]))
}

/// The text of an expression with one variable, as that of a function of n.
fn as_function(expr: &Expr, at: At<'_>) -> String {
    let text = at.scope.statement.text_of(expr);
    let name = expr.nodes().find_map(|it| match &it.node {
        Node::Variable(Variable { slot, name, .. }) if *slot == at.slot => Some(name),
        _ => None,
    });
    name.filter(|name| *name != "n").map_or(text.clone(), |name| format!("{text}, at {name} = n"))
}

/// What its text leaves out: which variables of one name are the same, and whose functions it calls.
fn context_of(expr: &Expr, at: At<'_>) -> String {
    let mark = |part: &Expr| match &part.node {
        Node::Variable(variable) => Some(variable.slot.wrapping_sub(at.slot).to_string()),
        Node::Call(..) | Node::Solution { .. } => Some(at.scope.key.clone()),
        _ => None,
    };
    Vec::from_iter(expr.nodes().filter_map(mark)).join(" ")
}

impl Reader<'_> {
    /// A term of the family with this context and meaning, which is made if it is new.
    fn member(
        &mut self,
        (context, meaning): (&str, String),
        is_own: bool,
        index: [i64; 2],
        make: &dyn Fn(&Self) -> Result<(Origin, Reason)>,
    ) -> Result<Quotient> {
        let key = format!("{meaning} in {context}");
        if !self.families.contains_key(&key) {
            let (origin, reason) = make(self)?;
            let others = self.families.values().filter(|it| it.description.name != "a").count();
            let name = if is_own { "a".into() } else { format!("f{}", others + 1) };
            let description = Description { name, meaning, reason };
            self.families.insert(key.clone(), Rc::new(Family { description, origin }));
        }
        let family = self.families.get(&key).or_unfit()?.clone();
        self.section(family, index)
    }

    pub(super) fn recursive(
        &mut self,
        scope: &Rc<Scope>,
        id: FunctionId,
        index: [i64; 2],
    ) -> Result<Quotient> {
        let function = &scope.statement.functions[id];
        let is_own = function.is_sequence && Rc::ptr_eq(scope, &self.own);
        let meaning = match is_own {
            true => "the sequence itself".into(),
            false => format!(
                "{}(n), where {}",
                function.name,
                scope.statement.to_string().trim_end_matches('.')
            ),
        };
        let key = format!("function {id} of {}", scope.key);
        self.member((&key, meaning), is_own, index, &|_| {
            Ok((Origin::Function(scope.clone(), id), Reason::Definition))
        })
    }

    pub(super) fn coefficient(
        &mut self,
        scope: &Rc<Scope>,
        expansion: &Expansion,
        [slope, offset]: [i64; 2],
    ) -> Result<Quotient> {
        let [step, shift] =
            [&expansion.step, &expansion.shift].map(|it| short(it.integer().or_unfit()?));
        let (step, shift) = (step?, shift?);
        (step > 0).or_unfit()?;
        let is_own = [step, shift] == [1, 0] && Rc::ptr_eq(scope, &self.own);
        let series = (&expansion.variable, expansion.values.first().or_unfit()?);
        let index = [short(&(step * slope).into())?, short(&(step * offset + shift).into())?];
        self.of_series(scope, series, expansion.scaling, is_own, index)
    }

    fn of_series(
        &mut self,
        scope: &Rc<Scope>,
        (x, series): (&Variable, &Expr),
        scaling: Scaling,
        is_own: bool,
        index: [i64; 2],
    ) -> Result<Quotient> {
        let is_exponential = scaling == Scaling::Exponential;
        let (name, scale) = (&x.name, if is_exponential { "/n!" } else { "" });
        let mut meaning =
            format!("the coefficient of {name}^n{scale} in {}", scope.statement.text_of(series));
        if series.nodes().any(|it| matches!(it.node, Node::Solution { .. })) {
            meaning += &format!(", where {}", scope.statement.to_string().trim_end_matches('.'));
        }
        self.member((&scope.key, meaning), is_own, index, &|this| {
            let (equation, recurrence) = derived::of_series(
                &scope.statement,
                x,
                series,
                is_exponential,
                this.settings,
                this.effort,
            )?;
            Ok((Origin::Recurrences(vec![recurrence]), Reason::Equation(equation, is_exponential)))
        })
    }

    /// `[x^n] f`.
    pub(super) fn extracted(&mut self, expr: &Expr, at: At<'_>) -> Result<Quotient> {
        match &expr.node {
            Node::Coefficient { variable, power, series, .. }
                if series.uses.below(variable.slot).is_empty() =>
            {
                let index = self.index(power, at)?;
                self.of_series(at.scope, (variable, series), Scaling::Ordinary, false, index)
            }
            _ => self.derived(expr.clone(), Reason::Lagrange, at),
        }
    }

    pub(super) fn hypergeometric(&mut self, factors: Vec<Operand>, at: At<'_>) -> Result<Quotient> {
        let first = factors.first().or_unfit()?;
        let product = match factors.len() {
            1 if !first.is_inverse => first.expr.clone(),
            _ => Expr { node: Node::Product(factors.clone()), ..first.expr.clone() },
        };
        self.derived(product, Reason::Ratio, at)
    }

    /// By the derivation that the fast paths use.
    fn derived(&mut self, expr: Expr, reason: Reason, at: At<'_>) -> Result<Quotient> {
        self.member((&context_of(&expr, at), as_function(&expr, at)), false, at.index, &|this| {
            let all = derived::of_product(
                &at.scope.statement,
                &expr,
                at.slot,
                this.settings,
                this.effort,
            )?;
            Ok((Origin::Recurrences(all), reason.clone()))
        })
    }

    pub(super) fn fibonacci(
        &mut self,
        is_lucas: bool,
        index: &Expr,
        at: At<'_>,
    ) -> Result<Quotient> {
        let (index, meaning) =
            (self.index(index, at)?, if is_lucas { "Lucas(n)" } else { "Fibonacci(n)" });
        let signature = [Ratio::ONE, Ratio::ONE];
        self.member(("", meaning.into()), false, index, &|_| {
            Ok((of_signature(&signature, 0)?, Reason::Definition))
        })
    }

    pub(super) fn irrational(
        &mut self,
        expr: &Expr,
        is_inverse: bool,
        at: At<'_>,
    ) -> Result<Quotient> {
        let text = at.scope.statement.text_of(expr);
        let meaning = if is_inverse { format!("1/({text})") } else { text };
        self.member((&at.scope.key, meaning), false, [1, 0], &|_| {
            Ok((of_signature(&[Ratio::ONE], 0)?, Reason::Definition))
        })
    }

    /// A power of 0, of -1, or of a number of degree 1 or 2.
    pub(super) fn exponential(
        &mut self,
        base: &Expr,
        exponent: &Expr,
        at: At<'_>,
    ) -> Result<Quotient> {
        let (value, power) = (at.scope.constant(base)?, self.read(exponent, at)?);
        if value.is(0) {
            let sign = self.sign(&power)?;
            return sign.is_ge().then(|| Quotient::whole(sign.is_eq().into())).or_unfit();
        }
        if value.is(-1) {
            let is_even = self.remainder(&power, &Quotient::whole(2))?.top.is_zero();
            return Ok(Quotient::whole(if is_even { 1 } else { -1 }));
        }
        let signature = match &value {
            Number::Surd(surd) => surd.trace_and_norm().map(|[trace, norm]| vec![trace, -&norm]),
            _ => value.rational().map(|it| vec![it]),
        };
        let (signature, index) = (signature.or_unfit()?, self.index(exponent, at)?);
        let meaning = format!("({})^n", at.scope.statement.text_of(base));
        self.member((&at.scope.key, meaning), false, index, &|_| {
            Ok((of_signature(&signature, 0)?, Reason::Definition))
        })
    }

    pub(super) fn fold(&mut self, expr: &Expr, at: At<'_>) -> Result<Quotient> {
        let Node::Fold(fold @ (Fold::Sum | Fold::Product), domain, body) = &expr.node else {
            return Err(Declined::Unfit);
        };
        let Ok((slot, [Some(low), Some(high)], _)) = plain_range(expr) else {
            return self.counted(expr, at);
        };
        let is_apart = !body.uses.meets(Slots::of(at.slot)) && slot == at.slot + 1;
        if is_apart
            && let Ok([[slope, first], [other, last]]) = self.ends([low, high], at)
            && slope == other
        {
            (last - first <= HIGHEST_DEGREE).or_unfit()?;
            let is_sum = *fold == Fold::Sum;
            return (first..=last).try_fold(Quotient::whole((!is_sum).into()), |total, offset| {
                let next = self.read(body, At { slot, index: [slope, offset], ..at })?;
                if is_sum {
                    total.plus(&next, self.effort)
                } else {
                    total.times(&next, self.effort)
                }
            });
        }
        if is_apart && low.uses.is_empty() {
            let last = self.read(high, at).and_then(|it| self.floor(&it))?;
            let (index, text) = (as_index(&last)?, |it| at.scope.statement.text_of(it));
            let (name, k) =
                (if *fold == Fold::Sum { "Sum" } else { "Product" }, &domain[0].variable.name);
            let meaning = format!("{name}_{{{k}={}..n}} {}", text(low), text(body));
            let make = |_: &Self| {
                Ok((Origin::Running(at.scope.clone(), expr.clone()), Reason::Definition))
            };
            return self.member(
                (&(context_of(low, at) + &context_of(body, at)), meaning),
                false,
                index,
                &make,
            );
        }
        (*fold == Fold::Sum).or_unfit()?;
        let mut total = Quotient::whole(0);
        for (scale, factors) in multiplied_out(body).or_unfit()? {
            let body = Box::new(Expr { node: Node::Product(factors), ..(**body).clone() });
            let sum = Expr { node: Node::Fold(Fold::Sum, domain.clone(), body), ..expr.clone() };
            let sum = self.derived(sum, Reason::Telescoping, at)?;
            total = total.plus(&sum.times(&(&scale).into(), self.effort)?, self.effort)?;
        }
        Ok(total)
    }

    /// Those of a range, if both rise. A failure here asks for no finer class.
    fn ends(&mut self, [low, high]: [&Expr; 2], at: At<'_>) -> Result<[[i64; 2]; 2]> {
        let ends = self.index(low, at).and_then(|low| Ok([low, self.index(high, at)?]));
        (self.finer, self.obstacle) = (None, None);
        ends
    }

    /// A sum over a class, as a function of the size of that.
    fn counted(&mut self, expr: &Expr, at: At<'_>) -> Result<Quotient> {
        let text = as_function(expr, at);
        let counted =
            self.counts.entry(format!("{text} in {}", at.scope.key)).or_insert_with(|| {
                CountedRecurrence::of(&at.scope.statement, expr, &self.settings.budget)
            });
        let CountedRecurrence { signature, size } = counted.as_ref().or_unfit()?;
        let (signature, [scale, shift]) =
            (Vec::from_iter(signature.iter().cloned().map(Ratio::from)), *size);
        let line =
            Polynomial::of(&[shift, scale]).at_line(at.index[0], at.index[1], self.effort)?;
        let index = [short(&line.leading())?, short(&line.coefficient(0))?];
        let meaning = if [scale, shift] == [1, 0] {
            text
        } else {
            format!("{text}, with n for the size of the class")
        };
        let make = |_: &Self| {
            Ok((of_signature(&signature, signature.len() as i64 + 1)?, Reason::Automaton))
        };
        self.member((&at.scope.key, meaning), false, index, &make)
    }
}
