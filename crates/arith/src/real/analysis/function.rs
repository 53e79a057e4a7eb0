//! A function of one variable, as a tree of a few operations.

use std::rc::Rc;

use super::{fraction, require, unproved};
use crate::failure::{Failure, Result};
use crate::num::Int;
use crate::real::{Number, Precision, functions};

const MOST_NODES: usize = 20_000;
const MOST_DEPTH: usize = 100;

/// A polynomial of a higher degree is not recognized as one.
const HIGHEST_DEGREE: usize = 8;

/// Its constructors fold constants.
#[derive(Clone)]
pub struct Function {
    node: Rc<Node>,
    nodes: usize,
    depth: usize,
    pub(super) precision: Precision,
}

pub(super) enum Node {
    Constant(Number),
    Variable,
    Sum(Function, Function),
    Product(Function, Function),
    Power(Function, Function),
    Apply(Operation, Function),
    /// Values of which only these two bounds are known.
    Between(Number, Number),
    /// (-1)^k, where k is an integer.
    Alternation,
    /// The product of `factor` from `first` to `last`. The variable of `factor` is its own.
    Running {
        factor: Function,
        first: i64,
        last: Function,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Exp,
    Log,
    Sin,
    Cos,
    /// sin(Pi*x), which has exact zeros and an exact period.
    SinPi,
    Arctan,
    Abs,
    Floor,
    Gamma,
    Harmonic,
    /// x itself, for a formula that holds only from x = 11 on.
    Large,
}

pub(super) const LARGE: i64 = 11;

impl Function {
    pub fn variable(precision: Precision) -> Self {
        Self { node: Rc::new(Node::Variable), nodes: 1, depth: 1, precision }
    }

    pub(super) fn leaf(&self, node: Node) -> Self {
        Self { node: Rc::new(node), nodes: 1, depth: 1, precision: self.precision }
    }

    /// A constant function with the precision of this one.
    pub fn constant(&self, value: impl Into<Number>) -> Self {
        self.leaf(Node::Constant(value.into()))
    }

    pub fn small(&self, value: i64) -> Self {
        self.constant(Int::Small(value))
    }

    /// An unknown function whose values lie from `low/over` to `high/over`.
    pub fn between(&self, low: i64, high: i64, over: i64) -> Result<Self> {
        Ok(self.leaf(Node::Between(fraction(low, over)?, fraction(high, over)?)))
    }

    fn joined(&self, other: &Self, node: Node) -> Result<Self> {
        let (nodes, depth) = (self.nodes + other.nodes + 1, self.depth.max(other.depth) + 1);
        if nodes > MOST_NODES || depth > MOST_DEPTH {
            return Err(Failure::limit("this function is too long to analyze"));
        }
        Ok(Self { nodes, depth, ..self.leaf(node) })
    }

    pub(super) fn node(&self) -> &Node {
        &self.node
    }

    pub fn as_constant(&self) -> Option<&Number> {
        if let Node::Constant(value) = self.node() { Some(value) } else { None }
    }

    fn is(&self, small: i64) -> bool {
        self.as_constant().is_some_and(|value| value.is(small))
    }

    pub fn plus(&self, other: &Self) -> Result<Self> {
        match self.as_constant().zip(other.as_constant()) {
            Some((a, b)) => Ok(self.constant(a.plus(b)?)),
            None if self.is(0) => Ok(other.clone()),
            None if other.is(0) => Ok(self.clone()),
            None => self.joined(other, Node::Sum(self.clone(), other.clone())),
        }
    }

    pub fn minus(&self, other: &Self) -> Result<Self> {
        self.plus(&other.negated()?)
    }

    pub fn negated(&self) -> Result<Self> {
        self.times(&self.small(-1))
    }

    pub fn times(&self, other: &Self) -> Result<Self> {
        match self.as_constant().zip(other.as_constant()) {
            Some((a, b)) => Ok(self.constant(a.times(b)?)),
            None if self.is(1) || other.is(0) => Ok(other.clone()),
            None if other.is(1) || self.is(0) => Ok(self.clone()),
            None if let (Node::Apply(Operation::Exp, a), Node::Apply(Operation::Exp, b)) =
                (self.node(), other.node()) =>
            {
                a.plus(b)?.apply(Operation::Exp)
            }
            None => self.joined(other, Node::Product(self.clone(), other.clone())),
        }
    }

    pub fn over(&self, divisor: &Self) -> Result<Self> {
        self.times(&divisor.inverse()?)
    }

    /// A whole power goes inside, where an upper bound may serve instead of a lower one.
    pub fn pow(&self, exponent: &Self) -> Result<Self> {
        let is_whole = matches!(exponent.as_constant(), Some(Number::Int(_)));
        match (self.node(), exponent.as_constant()) {
            (Node::Constant(base), Some(exponent)) => {
                Ok(self.constant(functions::power(base, exponent, self.precision)?))
            }
            _ if exponent.is(1) || self.is(1) => Ok(self.clone()),
            _ if exponent.is(0) => Ok(self.small(1)),
            (Node::Product(a, b), _) if is_whole => a.pow(exponent)?.times(&b.pow(exponent)?),
            (Node::Power(base, inner), _) if is_whole => base.pow(&inner.times(exponent)?),
            (Node::Apply(Operation::Exp, x), _) => x.times(exponent)?.apply(Operation::Exp),
            (Node::Running { factor, first, last }, _) if is_whole => {
                factor.pow(exponent)?.running_product(*first, last)
            }
            _ => self.joined(exponent, Node::Power(self.clone(), exponent.clone())),
        }
    }

    pub fn apply(&self, operation: Operation) -> Result<Self> {
        match self.as_constant() {
            Some(x) => Ok(self.constant(operation.value(x, self.precision)?)),
            None => self.joined(&self.small(0), Node::Apply(operation, self.clone())),
        }
    }

    pub fn plus_small(&self, value: i64) -> Result<Self> {
        self.plus(&self.small(value))
    }

    pub fn times_small(&self, value: i64) -> Result<Self> {
        self.times(&self.small(value))
    }

    /// To the power `top/bottom`.
    pub fn raised(&self, top: i64, bottom: i64) -> Result<Self> {
        self.pow(&self.constant(fraction(top, bottom)?))
    }

    pub fn inverse(&self) -> Result<Self> {
        self.raised(-1, 1)
    }

    pub fn factorial(&self) -> Result<Self> {
        self.plus_small(1)?.apply(Operation::Gamma)
    }

    pub fn modulo(&self, modulus: &Self) -> Result<Self> {
        self.minus(&self.over(modulus)?.apply(Operation::Floor)?.times(modulus)?)
    }

    /// The quotient, as a sum.
    pub(super) fn each_term_over(&self, divisor: &Self) -> Result<Self> {
        match self.node() {
            Node::Sum(a, b) => a.each_term_over(divisor)?.plus(&b.each_term_over(divisor)?),
            _ => self.over(divisor),
        }
    }

    /// Its logarithm, taken of each factor, so that inexact factors need not cancel.
    pub(super) fn log_by_factors(&self) -> Result<Self> {
        match self.node() {
            Node::Product(a, b) => a.log_by_factors()?.plus(&b.log_by_factors()?),
            Node::Power(base, exponent) => base.log_by_factors()?.times(exponent),
            Node::Apply(Operation::Exp, x) => Ok(x.clone()),
            _ => self.apply(Operation::Log),
        }
    }

    /// The product of its values from `first` to `last`, by Gamma where its factors are linear.
    pub fn running_product(&self, first: i64, last: &Self) -> Result<Self> {
        let count = last.plus(&self.small(1))?.minus(&self.small(first))?;
        match (self.node(), self.polynomial().as_deref()) {
            (Node::Constant(_), _) => self.pow(&count),
            (_, Some([constant, slope])) => {
                let from = self.constant(constant.over(slope)?).plus(&self.small(first))?;
                self.constant(slope.clone()).pow(&count)?.times(&from.pochhammer(&count)?)
            }
            (Node::Product(a, b), _) => {
                a.running_product(first, last)?.times(&b.running_product(first, last)?)
            }
            (Node::Power(base, exponent), _)
                if exponent.as_constant().is_some()
                    && base.polynomial().is_some_and(|it| it.len() == 2) =>
            {
                base.running_product(first, last)?.pow(exponent)
            }
            _ => {
                self.joined(last, Node::Running { factor: self.clone(), first, last: last.clone() })
            }
        }
    }

    /// The sum of its values from `first` to `last`, if it is 1/k.
    pub fn running_sum(&self, first: i64, last: &Self) -> Result<Self> {
        let Node::Power(base, exponent) = self.node() else { return Err(unproved()) };
        require(matches!(base.node(), Node::Variable) && exponent.is(-1) && first == 1)?;
        last.apply(Operation::Harmonic)
    }

    /// The rising product.
    pub fn pochhammer(&self, count: &Self) -> Result<Self> {
        self.plus(count)?.apply(Operation::Gamma)?.over(&self.apply(Operation::Gamma)?)
    }

    /// The same operation, on what `change` makes of each operand.
    fn with_operands(&self, change: impl Fn(&Self) -> Result<Self>) -> Result<Self> {
        match self.node() {
            Node::Constant(_) | Node::Variable | Node::Between(..) | Node::Alternation => {
                Ok(self.clone())
            }
            Node::Sum(a, b) => change(a)?.plus(&change(b)?),
            Node::Product(a, b) => change(a)?.times(&change(b)?),
            Node::Power(a, b) => change(a)?.pow(&change(b)?),
            Node::Apply(operation, x) => change(x)?.apply(*operation),
            Node::Running { factor, first, last } => factor.running_product(*first, &change(last)?),
        }
    }

    /// Builds it again from the leaves up. `change` may see a node twice, so it has to keep its value.
    pub(super) fn rebuilt(&self, change: &impl Fn(Self) -> Result<Self>) -> Result<Self> {
        change(self.with_operands(|operand| operand.rebuilt(change))?)
    }

    /// The function of `inner`.
    pub(super) fn of(&self, inner: &Self) -> Result<Self> {
        match self.node() {
            Node::Variable => Ok(inner.clone()),
            _ => self.with_operands(|operand| operand.of(inner)),
        }
    }

    /// At `point + step/k`.
    pub(super) fn near(&self, point: &Number, step: &Number) -> Result<Self> {
        let offset = self.constant(step.clone()).over(&self.leaf(Node::Variable))?;
        self.of(&self.constant(point.clone()).plus(&offset)?)
    }

    /// At -x.
    pub fn mirrored(&self) -> Result<Self> {
        self.of(&self.leaf(Node::Variable).negated()?)
    }

    /// With no more than this precision.
    pub(super) fn rounded(&self, precision: Precision) -> Result<Self> {
        let precision = precision.min(self.precision);
        self.rebuilt(&|it| {
            let it = it.as_constant().map_or(it.clone(), |x| it.constant(x.rounded(precision)));
            Ok(Self { precision, ..it })
        })
    }

    /// Its coefficients from the constant term up, if it is a short polynomial. The last is not 0.
    pub(super) fn polynomial(&self) -> Option<Vec<Number>> {
        let mut terms = match self.node() {
            Node::Constant(value) => vec![value.clone()],
            Node::Variable => vec![Number::ZERO, Number::ONE],
            Node::Sum(a, b) => {
                let (mut a, b) = (a.polynomial()?, b.polynomial()?);
                a.resize(a.len().max(b.len()), Number::ZERO);
                a.iter_mut().zip(&b).try_for_each(|(a, b)| a.plus(b).map(|sum| *a = sum)).ok()?;
                a
            }
            Node::Product(a, b) => convolved(&a.polynomial()?, &b.polynomial()?)?,
            Node::Power(base, exponent) => {
                let times = exponent.as_constant()?.rational()?.small()?;
                let times = usize::try_from(times).ok().filter(|&it| it <= HIGHEST_DEGREE)?;
                let base = base.polynomial()?;
                (0..times).try_fold(vec![Number::ONE], |power, _| convolved(&power, &base))?
            }
            Node::Apply(..) | Node::Between(..) | Node::Alternation | Node::Running { .. } => {
                return None;
            }
        };
        while terms.pop_if(|term| term.is(0)).is_some() {}
        Some(terms)
    }

    pub(super) fn derivative(&self) -> Result<Self> {
        let one = self.small(1);
        match self.node() {
            Node::Constant(_) => Ok(self.small(0)),
            Node::Variable => Ok(one),
            Node::Sum(a, b) => a.derivative()?.plus(&b.derivative()?),
            Node::Product(a, b) => a.derivative()?.times(b)?.plus(&a.times(&b.derivative()?)?),
            Node::Power(base, exponent) if exponent.as_constant().is_some() => {
                exponent.times(&base.pow(&exponent.minus(&one)?)?)?.times(&base.derivative()?)
            }
            Node::Power(base, exponent) => {
                self.times(&exponent.times(&base.apply(Operation::Log)?)?.derivative()?)
            }
            Node::Apply(operation, x) => x.derivative()?.times(&match operation {
                Operation::Exp => self.clone(),
                Operation::Log => one.over(x)?,
                Operation::Sin => x.apply(Operation::Cos)?,
                Operation::Cos => x.apply(Operation::Sin)?.negated()?,
                Operation::SinPi => (x.plus(&self.constant(fraction(1, 2)?))?.apply(*operation)?)
                    .times(&self.constant(functions::pi(self.precision)?))?,
                Operation::Arctan => one.over(&one.plus(&x.pow(&self.small(2))?)?)?,
                Operation::Abs => self.over(x)?,
                Operation::Floor | Operation::Gamma | Operation::Harmonic | Operation::Large => {
                    return Err(unproved());
                }
            }),
            Node::Between(..) | Node::Alternation | Node::Running { .. } => Err(unproved()),
        }
    }

    /// A numerator and a denominator. The first has the zeros of the function, and fewer poles.
    pub(super) fn fraction(&self) -> Result<[Self; 2]> {
        Ok(match self.node() {
            Node::Sum(a, b) => {
                let ([a, b], [c, d]) = (a.fraction()?, b.fraction()?);
                [a.times(&d)?.plus(&c.times(&b)?)?, b.times(&d)?]
            }
            Node::Product(a, b) => {
                let ([a, b], [c, d]) = (a.fraction()?, b.fraction()?);
                [a.times(&c)?, b.times(&d)?]
            }
            Node::Power(base, exponent)
                if let Some(Number::Int(times)) = exponent.as_constant() =>
            {
                let ([top, bottom], size) = (base.fraction()?, self.constant(times.abs()));
                let [top, bottom] = [top.pow(&size)?, bottom.pow(&size)?];
                if times.is_negative() { [bottom, top] } else { [top, bottom] }
            }
            _ => [self.clone(), self.small(1)],
        })
    }
}

fn convolved(a: &[Number], b: &[Number]) -> Option<Vec<Number>> {
    let mut product = vec![Number::ZERO; a.len() + b.len()];
    for (i, a) in a.iter().enumerate() {
        for (j, b) in b.iter().enumerate() {
            product[i + j] = a.times(b).and_then(|it| it.plus(&product[i + j])).ok()?;
        }
    }
    product.pop();
    (product.len() <= HIGHEST_DEGREE + 1).then_some(product)
}
