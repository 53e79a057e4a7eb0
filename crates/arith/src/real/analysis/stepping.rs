//! The terms of a sum in order, with each factorial and power found from the one before. A
//! hypergeometric term then costs a few products by small numbers.

use super::function::{Function, Node, Operation};
use crate::failure::Result;
use crate::num::Int;
use crate::real::ball::Ball;
use crate::real::{Number, functions};

/// Gamma(a*k + b) is stepped only up to this a.
const STEEPEST: i64 = 64;

pub struct Stepping {
    k: i64,
    /// The product of the stepped factors at k.
    stepped: Ball,
    /// That product at k + 1, over that at k, is the product of these.
    ratios: Vec<Function>,
    /// The factors that are computed anew for each k.
    others: Vec<Function>,
}

impl Stepping {
    /// It fails if the function has a part of which only bounds are known.
    pub fn new(function: &Function, k: i64) -> Result<Self> {
        let stepped = Ball::of_int(&Int::ONE, function.precision);
        let mut terms = Self { k, stepped, ratios: Vec::new(), others: Vec::new() };
        terms.take(function)?;
        Ok(terms)
    }

    fn take(&mut self, factor: &Function) -> Result<()> {
        if let Node::Product(a, b) = factor.node() {
            return self.take(a).and_then(|()| self.take(b));
        }
        let value = factor.value(&Number::small(self.k))?;
        match ratio(factor)? {
            Some(ratio) => {
                self.stepped = scaled(&self.stepped, &value)?;
                self.ratios.push(ratio);
            }
            None => self.others.push(factor.clone()),
        }
        Ok(())
    }

    pub fn next(&mut self) -> Result<Number> {
        let k = Number::small(self.k);
        let times = |factors: &[Function]| {
            factors
                .iter()
                .try_fold(self.stepped.clone(), |product, it| scaled(&product, &it.value(&k)?))
        };
        let (term, next) = (times(&self.others)?, times(&self.ratios)?);
        (self.k, self.stepped) = (self.k + 1, next);
        Ok(term.into())
    }
}

/// f(k + 1)/f(k), where that is simpler than f.
fn ratio(factor: &Function) -> Result<Option<Function>> {
    let slope = |line: &Function| match line.polynomial().as_deref() {
        Some([_, slope]) => Some(slope.clone()),
        _ => None,
    };
    Ok(match factor.node() {
        Node::Constant(_) => Some(factor.small(1)),
        Node::Apply(Operation::Exp, x) if let Some(slope) = slope(x) => {
            Some(factor.constant(functions::exp(&slope, factor.precision)?))
        }
        Node::Apply(Operation::Gamma, x)
            if let Some(Number::Int(Int::Small(steps @ 1..=STEEPEST))) = slope(x) =>
        {
            Some(
                (0..steps)
                    .try_fold(factor.small(1), |product, i| product.times(&x.plus_small(i)?))?,
            )
        }
        Node::Power(base, exponent) => match (base.as_constant(), exponent.as_constant()) {
            (Some(_), _) => {
                slope(exponent).map(|slope| base.pow(&base.constant(slope))).transpose()?
            }
            (_, Some(Number::Int(_))) => {
                ratio(base)?.map(|ratio| ratio.pow(exponent)).transpose()?
            }
            _ => None,
        },
        _ => None,
    })
}

/// The parts of a fraction are short, where its interval would be as long as the precision.
fn scaled(x: &Ball, factor: &Number) -> Result<Ball> {
    let ball = |n: &Int| Ball::of_int(n, x.precision);
    match factor.rational() {
        _ if factor.is(1) => Ok(x.clone()),
        Some(ratio) => x.times(&ball(ratio.numerator()))?.over(&ball(ratio.denominator())),
        None => x.times(&factor.enclosed(x.precision)?),
    }
}
