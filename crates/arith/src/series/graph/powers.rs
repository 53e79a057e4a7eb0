//! Powers of parts, and products of several powers.

use super::arithmetic::{MOST_TERMS, is_short_product};
use super::nodes::NodeId;
use super::part::{Body, Strided};
use super::{Coefficient, Graph, Part, Result, declined, sparse};
use crate::num::Ratio;
use crate::real::Number;

/// Up to here a power takes no more products by squaring than by its differential equation, about.
const HIGHEST_SQUARED: i64 = 8;

/// A power of a sparse series up to this one is applied a factor at a time. A dense product of
/// 10000 short terms costs about as much as so many pentagonal ones.
const MOST_SPARSE_FACTORS: i64 = 12;

/// Past the cube of a binomial, the recurrence of a quotient is longer than its differential equation.
const LOWEST_EXPANDED: i64 = -3;

impl Graph {
    pub fn power(&mut self, base: &Part, exponent: &Ratio) -> Result<Part> {
        let whole = exponent.small();
        let body = match (&base.body, whole) {
            (_, Some(0)) => return Ok(Part::ONE),
            (_, Some(1)) => return Ok(base.clone()),
            _ if base.is_zero() && exponent.sign().is_gt() => return Ok(Part::ZERO),
            _ if base.is_variable() => return Part::monomial(Number::ONE, exponent.clone()),
            (Body::One, Some(_)) => Some(Part::ONE),
            (Body::Fraction(both), Some(times)) => short_power(both, times)?,
            (&Body::Node(node), Some(times @ 2..)) => {
                self.by_products(node.id, times)?.map(|id| Part::of_node(Strided { id, ..node }))
            }
            _ => None,
        };
        match body {
            Some(body) => {
                body.scaled(&base.scale.pow(exponent.numerator())?, &(&base.shift * exponent))
            }
            None => self.normalized_power(base, exponent),
        }
    }

    /// A power that needs the first term of its base.
    fn normalized_power(&mut self, base: &Part, exponent: &Ratio) -> Result<Part> {
        let (base, first) = self.normalized(base)?;
        let shift = &base.shift * exponent;
        let body = base.unscaled();
        if let (&Body::Node(node), Some(times @ ..0)) = (&base.body, exponent.small())
            && let Some(id) = self.of_inverse(node.id, times.saturating_neg())?
        {
            let scale = base.scale.pow(exponent.numerator())?;
            return Part::of_node(Strided { id, ..node }).scaled(&scale, &shift);
        }
        let factor = Number::from(exponent.clone());
        let first = self.constant(first.pow(exponent)?)?.scaled(&Number::ONE, &shift)?;
        let rest = match body.body {
            // f'/f may have far longer coefficients than f and its power, so it is not formed.
            Body::Node(node) => {
                let slope = self.derivative_times_x(&body)?.scaled(&factor, &Ratio::ZERO)?;
                let power = self.integrated(node.stride, Coefficient::ONE, |graph, power| {
                    let product = graph.times(&slope, power)?;
                    graph.over(&product, &body)
                })?;
                Part::of_node(power)
            }
            _ => Part::exponential(self.slope(&body)?.scaled(&factor, &Ratio::ZERO)?),
        };
        self.times(&first, &rest)
    }

    fn of_inverse(&mut self, base: NodeId, exponent: i64) -> Result<Option<NodeId>> {
        let inverse = match self.powers.get(&(base, -1)) {
            Some(inverse) => *inverse,
            None => {
                let one = self.node(&Part::ONE)?.id;
                let inverse = self.quotient_node(one, base)?;
                *self.powers.entry((base, -1)).or_insert(inverse)
            }
        };
        self.by_products(inverse, exponent)
    }

    /// `None` unless a few products give it, from the powers that there are already.
    fn by_products(&mut self, base: NodeId, exponent: i64) -> Result<Option<NodeId>> {
        let known = |exponent: i64| match exponent {
            1 => Some(base),
            _ => self.powers.get(&(base, exponent)).copied(),
        };
        if let Some(power) = known(exponent) {
            return Ok(Some(power));
        }
        let below = self.powers.range((base, 1)..(base, exponent)).next_back();
        let first = match below.map_or(1, |((_, below), _)| *below) {
            below if known(exponent - below).is_some() => below,
            _ if exponent <= HIGHEST_SQUARED => 2 * (exponent / 2) / (2 - exponent % 2),
            below if exponent - below <= HIGHEST_SQUARED => below,
            _ => return Ok(None),
        };
        let first_power = self.by_products(base, first)?.ok_or_else(declined)?;
        let second_power = self.by_products(base, exponent - first)?.ok_or_else(declined)?;
        let power = self.product_node([first_power, second_power])?;
        self.powers.insert((base, exponent), power);
        Ok(Some(power))
    }

    /// The same as [`product`](Self::product), for one of many summands. A power of a fraction is not
    /// multiplied out there, since its differential equation has fewer terms.
    pub fn summand(&mut self, mut factors: Vec<(Part, i64)>) -> Result<Part> {
        if factors.iter().all(|(base, _)| base.polynomials().is_some()) {
            for (base, exponent) in &mut factors {
                if *exponent < LOWEST_EXPANDED && base.has_recurrence() {
                    *base = self.normalized_power(base, &Ratio::whole(*exponent))?;
                    *exponent = 1;
                }
            }
        }
        self.product(&factors)
    }

    /// The product of powers, in the order that keeps the work small. Division comes last, since
    /// an inverse may have much longer coefficients than the quotient.
    pub fn product(&mut self, factors: &[(Part, i64)]) -> Result<Part> {
        if factors.iter().all(|(base, _)| base.degree().is_some()) {
            return factors.iter().try_fold(Part::ONE, |product, (base, exponent)| {
                let power = self.power(base, &Ratio::whole(*exponent))?;
                product.scaled(&power.scale, &power.shift)
            });
        }
        let mut factors =
            if self.thetas.is_empty() { factors.to_vec() } else { self.with_thetas(factors)? };
        factors.sort_by_key(|(base, exponent)| match base.body {
            Body::One | Body::Exponential(_) => (false, 0),
            Body::Node(node) => (*exponent < 0, 1 + u8::from(self.terms[node.id].is_sparse)),
            Body::Fraction(_) => (false, 3),
        });
        let mut product = Part::ONE;
        for (base, exponent) in factors {
            let size = exponent.saturating_abs();
            let (is_first, is_node) =
                (product.degree().is_some(), matches!(base.body, Body::Node(_)));
            let is_sparse = matches!(base.body, Body::Node(node) if self.terms[node.id].is_sparse);
            let (factor, count) = match () {
                () if is_sparse && size <= if is_first { 3 } else { MOST_SPARSE_FACTORS } => {
                    (base, size)
                }
                () if is_first || !is_node => {
                    let power = self.power(&base, &Ratio::whole(exponent))?;
                    product = self.times(&product, &power)?;
                    continue;
                }
                () => (self.power(&base, &Ratio::whole(size))?, 1),
            };
            for _ in 0..count {
                let apply = if exponent < 0 { Self::over } else { Self::times };
                product = apply(self, &product, &factor)?;
            }
        }
        Ok(product)
    }
}

/// The power of a fraction as a formula, if that is short.
fn short_power(fraction: &[Vec<(i64, crate::num::Int)>; 2], exponent: i64) -> Result<Option<Part>> {
    if exponent.unsigned_abs() > MOST_TERMS as u64 {
        return Ok(None);
    }
    let mut powers = fraction.clone();
    for _ in 1..exponent.abs() {
        for (power, base) in powers.iter_mut().zip(fraction) {
            if !is_short_product(power, base) {
                return Ok(None);
            }
            *power = sparse::product(power, base);
        }
    }
    let [top, bottom] = powers;
    if exponent < 0 { Part::fraction(bottom, top) } else { Part::fraction(top, bottom) }.map(Some)
}
