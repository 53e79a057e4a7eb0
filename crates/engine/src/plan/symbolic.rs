//! Reads expressions in n, and perhaps the index k of a sum, as polynomials and hypergeometric terms.
//!
//! A term is read only up to a constant factor, which no recurrence needs. No divisor is ever
//! cancelled, so what is read has a value only where the expression has one.

use std::cell::Cell;

use arith::algebra::{Declined, Effort, Element, Extension, Factor, Hypergeometric};
use arith::algebra::{HypergeometricSum, Linear, Multivariate, OrUnfit, Polynomial, Result};
use arith::num::{Int, Ratio};

use crate::statement::{Builtin, Counting, Expr, Fold, List, Node, Rounding, Selection};

const HIGHEST_EXPONENT: i64 = 64;

/// A binomial coefficient with a fixed lower index up to this is a polynomial.
const LARGEST_FIXED_INDEX: i64 = 12;

pub struct Symbols<'a> {
    /// That of n. The next is that of k.
    pub slot: usize,
    /// The variable stands for period*n + residue.
    class: [i64; 2],
    /// By how much the period has to grow for a floor or a remainder to be read.
    finer: Cell<i64>,
    ring: Extension<'a>,
    effort: &'a Effort,
}

/// Whether its values outgrow every polynomial, by the look of it.
pub fn grows(term: &Hypergeometric) -> bool {
    let moves = |form: Linear| form.slopes() != [0, 0];
    term.factors.iter().any(|(factor, _)| match factor {
        Factor::Factorial { argument, .. } => moves(*argument),
        Factor::Binomial(top, bottom) => moves(*bottom) && moves(top.minus(*bottom)),
        Factor::Power(base, form) => moves(*form) && !matches!(base.small(), Some(1 | -1)),
        Factor::Linear(_) => false,
    })
}

/// The limits and the body of a fold over one range, with no condition.
pub fn plain_range(expr: &Expr) -> Result<(usize, [Option<&Expr>; 2], &Expr)> {
    match &expr.node {
        Node::Fold(_, domain, body)
            if let [Selection { variable, list: List::Range { low, high, .. }, condition, .. }] =
                &domain[..]
                && condition.is_trivial() =>
        {
            Ok((variable.slot, [low.as_ref(), high.as_ref()], body))
        }
        _ => Err(Declined::Unfit),
    }
}

impl<'a> Symbols<'a> {
    pub fn new(slot: usize, class: [i64; 2], effort: &'a Effort) -> Self {
        Self { slot, class, finer: Cell::new(1), ring: Extension::new(effort), effort }
    }

    /// After a refusal: the factor by which a longer period might help.
    pub fn finer_classes(&self) -> Option<i64> {
        Some(self.finer.get()).filter(|times| *times > 1)
    }

    /// Its coefficients may be fractions.
    fn polynomial(&self, expr: &Expr) -> Result<Element> {
        let ring = &self.ring;
        match &expr.node {
            Node::Variable(variable) if variable.slot == self.slot => {
                Ok(Multivariate::from(Polynomial::of(&[self.class[1], self.class[0]])).into())
            }
            Node::Variable(variable) if variable.slot == self.slot + 1 => {
                Ok(Multivariate::variable(0).into())
            }
            Node::Sum(terms) => terms.iter().try_fold(Element::whole(0), |sum, term| {
                let next = self.polynomial(&term.expr)?;
                ring.plus(&sum, &if term.is_inverse { next.negated() } else { next })
            }),
            Node::Product(factors) => {
                factors.iter().try_fold(Element::whole(1), |total, factor| {
                    let next = self.polynomial(&factor.expr)?;
                    match factor.is_inverse {
                        true => ring.times(
                            &total,
                            &(&next.constant().or_unfit()?.inverse().or_unfit()?).into(),
                        ),
                        false => ring.times(&total, &next),
                    }
                })
            }
            Node::Power(parts)
                if let Some(Int::Small(times @ 1..=HIGHEST_EXPONENT)) = parts[1].literal() =>
            {
                ring.pow(&self.polynomial(&parts[0])?, *times)
            }
            Node::Builtin(Builtin::Rounding(Rounding::Floor), inner) => {
                self.floor(&self.polynomial(&inner[0])?)
            }
            Node::Builtin(Builtin::Rounding(Rounding::Ceiling), inner) => {
                Ok(self.floor(&self.polynomial(&inner[0])?.negated())?.negated())
            }
            Node::Mod(parts) if let Some(Int::Small(modulus @ 1..)) = parts[1].literal() => {
                let (value, modulus) = (self.polynomial(&parts[0])?, Element::whole(*modulus));
                let multiple = ring.times(&self.floor(&ring.over(&value, &modulus)?)?, &modulus)?;
                ring.plus(&value, &multiple.negated())
            }
            _ => Ok((&expr.rational().or_unfit()?).into()),
        }
    }

    fn floor(&self, value: &Element) -> Result<Element> {
        let (top, bottom) = value.parts();
        let (rest, divisor) = (top.coefficient(0).coefficient(0), bottom.leading());
        let moving = top.plus(&Polynomial::constant(-&rest).into());
        let whole = moving.over(bottom, self.effort);
        if whole.is_err() && moving.in_x().is_some() {
            self.finer
                .set(divisor.div_floor(&moving.coefficient(0).content(divisor.clone())).clamped());
        }
        Ok(whole?.plus(&Polynomial::constant(rest.div_floor(&divisor)).into()).into())
    }

    /// With integer coefficients.
    pub fn linear(&self, expr: &Expr) -> Result<Linear> {
        let value = self.polynomial(expr)?;
        Linear::of(value.parts().0).filter(|_| value.parts().1.is_one()).or_unfit()
    }

    /// The product of the expressions; each comes with whether it is a divisor.
    pub fn term<'e>(
        &self,
        factors: impl IntoIterator<Item = (&'e Expr, bool)>,
    ) -> Result<Hypergeometric> {
        let mut term = Hypergeometric { polynomial: Multivariate::one(), factors: Vec::new() };
        for (expr, is_inverse) in factors {
            self.include(&mut term, expr, if is_inverse { -1 } else { 1 })?;
        }
        Ok(term)
    }

    fn include(&self, term: &mut Hypergeometric, expr: &Expr, exponent: i64) -> Result<()> {
        // A divisor within a divisor would become a factor, which may be 0.
        let raised = |times: i64| {
            let is_fit = times != 0
                && times.unsigned_abs() <= HIGHEST_EXPONENT as u64
                && (times > 0 || exponent > 0);
            is_fit.then(|| exponent * times).filter(|it| it.abs() <= HIGHEST_EXPONENT).or_unfit()
        };
        let factors = match &expr.node {
            Node::Product(factors) => {
                return factors.iter().try_for_each(|factor| match factor.expr.rational() {
                    Some(value) => (!value.is_zero()).or_unfit(),
                    None => self.include(
                        term,
                        &factor.expr,
                        raised(if factor.is_inverse { -1 } else { 1 })?,
                    ),
                });
            }
            Node::Sum(terms) if let [only] = &terms[..] => {
                return self.include(term, &only.expr, exponent);
            }
            Node::Power(parts) if let Some(times) = parts[1].literal() => {
                return self.include(term, &parts[0], raised(times.clamped())?);
            }
            Node::Power(parts) => {
                let base = parts[0].rational().filter(|base| !base.is_zero()).or_unfit()?;
                vec![(Factor::Power(base, self.linear(&parts[1])?), 1)]
            }
            Node::Builtin(Builtin::Counting(function), arguments) => {
                self.counting(*function, arguments)?
            }
            _ => {
                let value = self.polynomial(expr)?;
                let polynomial = value.parts().0;
                (!polynomial.is_zero()).or_unfit()?;
                match value.constant() {
                    Some(_) => Vec::new(),
                    None if exponent < 0 => {
                        vec![(Factor::Linear(Linear::of(polynomial).or_unfit()?), 1)]
                    }
                    None => return self.scale(term, polynomial, exponent),
                }
            }
        };
        for (factor, sign) in factors {
            match factor {
                Factor::Binomial(top, bottom)
                    if sign * exponent > 0
                        && let Some(length @ 0..=LARGEST_FIXED_INDEX) = bottom.fixed() =>
                {
                    (0..length)
                        .try_for_each(|i| self.scale(term, &top.plus(-i).into(), sign * exponent))?
                }
                factor => term.factors.push((factor, sign * exponent)),
            }
        }
        Ok(())
    }

    fn scale(&self, term: &mut Hypergeometric, factor: &Multivariate, exponent: i64) -> Result<()> {
        let power = factor.pow(exponent.unsigned_abs(), self.effort)?;
        term.polynomial = term.polynomial.times(&power, self.effort)?;
        Ok(())
    }

    fn counting(&self, function: Counting, arguments: &[Expr]) -> Result<Vec<(Factor, i64)>> {
        let factorial = |argument| Factor::Factorial { argument, step: 1 };
        let linear = |place: usize| self.linear(arguments.get(place).or_unfit()?);
        Ok(match function {
            Counting::Factorial => vec![(factorial(linear(0)?), 1)],
            Counting::Binomial => vec![(Factor::Binomial(linear(0)?, linear(1)?), 1)],
            Counting::Catalan => {
                let m = linear(0)?;
                vec![(factorial(m.scaled(2)), 1), (factorial(m), -1), (factorial(m.plus(1)), -1)]
            }
            Counting::Multifactorial => {
                let (argument, step) =
                    (linear(0)?, linear(1)?.fixed().filter(|step| *step > 0).or_unfit()?);
                if argument.slopes().iter().any(|slope| slope % step != 0) {
                    self.finer.set(if argument.slopes()[1] % step == 0 { step } else { 1 });
                    return Err(Declined::Unfit);
                }
                vec![(Factor::Factorial { argument, step }, 1)]
            }
            Counting::Pochhammer => {
                let length = linear(1)?;
                let mut factors = match arguments[0].rational().filter(|start| start.sign().is_gt())
                {
                    Some(start) => {
                        let small =
                            |n: &Int| n.small().filter(|n| *n <= HIGHEST_EXPONENT).or_unfit();
                        let (top, step) = (small(start.numerator())?, small(start.denominator())?);
                        vec![
                            (
                                Factor::Factorial {
                                    argument: length.scaled(step).plus(top - step),
                                    step,
                                },
                                1,
                            ),
                            (Factor::Power(Ratio::whole(step), length), -1),
                            (factorial(length), -1),
                        ]
                    }
                    None => vec![(
                        Factor::Binomial(linear(0)?.minus(length.scaled(-1)).plus(-1), length),
                        1,
                    )],
                };
                factors.push((factorial(length), 1));
                factors
            }
            _ => return Err(Declined::Unfit),
        })
    }

    pub fn sum(&self, sum: &Expr) -> Result<HypergeometricSum> {
        let (slot, [low, high], body) = plain_range(sum)?;
        (slot == self.slot + 1).or_unfit()?;
        let limits = [self.limit(low.or_unfit()?, -1)?, self.limit(high.or_unfit()?, 1)?];
        Ok(HypergeometricSum { term: self.term([(body, false)])?, limits })
    }

    /// A form that is not negative just where sign*k <= sign*limit. A floor here splits no class.
    fn limit(&self, limit: &Expr, sign: i64) -> Result<Linear> {
        let (inner, is_outward) = match &limit.node {
            Node::Builtin(Builtin::Rounding(Rounding::Floor), inner) => (&inner[0], sign < 0),
            Node::Builtin(Builtin::Rounding(Rounding::Ceiling), inner) => (&inner[0], sign > 0),
            _ => (limit, false),
        };
        let gap = self
            .ring
            .plus(&self.polynomial(inner)?, &Multivariate::variable(0).negated().into())?;
        let form = Linear::of(gap.parts().0).or_unfit()?.scaled(sign);
        Ok(form.plus(if is_outward { form.slopes()[1].abs() - 1 } else { 0 }))
    }

    /// As [`Hypergeometric::ratio_in_n`], for a product of a polynomial in k up to a rising limit.
    pub fn ratio_of_product(&self, product: &Expr) -> Result<([Polynomial; 2], i64)> {
        let (slot, [low, high], body) = plain_range(product)?;
        let [low, high] = [self.linear(low.or_unfit()?)?, self.linear(high.or_unfit()?)?];
        let (factor, slope) =
            (Self::new(slot, [1, 0], self.effort).polynomial(body)?, high.slopes()[0]);
        let ([top, bottom], mut ratio) =
            (factor.rational().or_unfit()?, [0; 2].map(|_| Polynomial::one()));
        (matches!(product.node, Node::Fold(Fold::Product, ..)) && slope > 0).or_unfit()?;
        for back in 0..slope {
            ratio[0] = ratio[0]
                .times(&top.at_line(slope, high.intercept() - back, self.effort)?, self.effort)?;
            ratio[1] = ratio[1].times(bottom, self.effort)?;
        }
        Ok((ratio, (low.fixed().or_unfit()? - high.intercept()).max(0) + 1))
    }
}
