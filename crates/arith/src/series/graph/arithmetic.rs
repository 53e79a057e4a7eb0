//! Sums, products and quotients of parts.

use num_integer::Integer;

use super::nodes::{Mapping, NodeId, Operation, Product, Recurrence, Sum};
use super::part::{Body, Strided, steps_between};
use super::{Basis, Coefficient, Graph, Part, Result, declined, factorial_ratio, sparse};
use crate::num::{Int, Ratio, ToIndex};
use crate::real::Number;

/// Fractions are combined as formulas while they have no more terms than this between them. Past
/// that, a node for each costs less than their product, whose coefficients grow long.
pub(super) const MOST_TERMS: usize = 24;

/// More polynomials than this are not brought over one denominator.
const MOST_POLYNOMIALS: usize = 1000;

/// A node does not start with more zeros than this.
const LATEST_START: i64 = 1 << 12;

impl Graph {
    pub fn sum(&mut self, mut parts: Vec<Part>) -> Result<Part> {
        parts.retain(|part| !part.is_zero());
        if parts.len() <= 1 {
            return Ok(parts.pop().unwrap_or(Part::ZERO));
        }
        if let Some(formula) = sum_of_fractions(&parts)? {
            return Ok(formula);
        }
        let shift = self.common_shift(&parts).unwrap_or(Ratio::ZERO);
        let distance = |part: &Part| (&part.shift - &shift).floor().clamped();
        let stride = parts.iter().fold(0, |it, part| it.gcd(&part.stride()).gcd(&distance(part)));
        let node =
            Strided { id: self.gathered(&parts, &shift, stride.max(1))?, stride: stride.max(1) };
        Part::of_node(node).scaled(&Number::ONE, &shift)
    }

    /// The power of x to take out of their sum. To divide an exponential by x would make fractions.
    pub(super) fn common_shift(&self, parts: &[Part]) -> Option<Ratio> {
        let least = parts.iter().map(|part| &part.shift).min()?;
        let stays = self.basis == Basis::Exponential && least.small().is_some_and(|it| it > 0);
        Some(if stays { Ratio::ZERO } else { least.clone() })
    }

    /// The node N for which the parts add up to x^shift*N(x^stride). None has a power below the shift.
    pub(super) fn gathered(
        &mut self,
        parts: &[Part],
        shift: &Ratio,
        stride: i64,
    ) -> Result<NodeId> {
        if let [part] = parts
            && part.scale.is(1)
            && part.shift == *shift
            && part.stride() == stride
        {
            return Ok(self.node(part)?.id);
        }
        let mut sum = Sum::new(shift.clone(), stride);
        parts.iter().try_for_each(|part| self.include(&mut sum, part))?;
        let valuation = sum.valuation();
        self.add(Operation::Sum(Box::new(sum)), valuation)
    }

    pub(super) fn include(&mut self, sum: &mut Sum, part: &Part) -> Result<()> {
        match part.polynomial() {
            _ if part.is_zero() => {}
            Some(polynomial) => sum.add_polynomial(&part.scale, &part.shift, polynomial)?,
            None => {
                let (node, scale, shift) = match self.own_node(part, sum.is_plain())? {
                    Some((node, shift)) => (node, &Number::ONE, shift),
                    None => (self.node(part)?, &part.scale, part.shift.clone()),
                };
                let is_free = self.waits_for_nothing(node.id);
                let add = if is_free { Sum::add_free_node } else { Sum::add_node };
                add(sum, scale, &shift, node, self.terms[node.id].valuation)?;
            }
        }
        self.charge(Sum::SUMMAND_BYTES + part.scale.heap_bytes())
    }

    /// A node for a summand that has a recurrence, with the summand's long factor in its first
    /// coefficient. The sum then needs no long products, and the node keeps only its last
    /// coefficients. It comes with its shift.
    fn own_node(&mut self, part: &Part, is_plain_sum: bool) -> Result<Option<(Strided, Ratio)>> {
        let start = match (self.basis, part.shift.small()) {
            (Basis::Ordinary, _) if matches!(part.scale, Number::Int(Int::Big(_))) => 0,
            (Basis::Ordinary, _) if matches!(&part.body, Body::Exponential(it) if it.node.get().is_none()) => {
                0
            }
            (Basis::Exponential, Some(shift @ 2..LATEST_START))
                if is_plain_sum && part.stride() == 1 =>
            {
                shift
            }
            _ => return Ok(None),
        };
        if !part.has_recurrence() {
            return Ok(None);
        }
        let (part, first) = self.normalized(part)?;
        let (slope, first) = (self.slope(&part)?, first.times(&factorial_ratio(start, 0)?)?);
        let stride = if start == 0 { slope.whole_stride() } else { 1 };
        let (Some(fraction), Some(scale), Coefficient::Number(Number::Int(_))) =
            (slope.polynomials(), slope.scale.rational(), &first)
        else {
            return Ok(None);
        };
        if slope.is_zero() || stride % part.stride() != 0 {
            return Ok(None);
        }
        let recurrence =
            Recurrence::exponential(start, (&scale, slope.whole_shift()?, fraction), stride);
        let mut values = vec![Coefficient::ZERO; start.index()];
        values.push(first);
        let id = self.starting_with(Operation::Recurrence(recurrence.forgetful()), values)?;
        Ok(Some((Strided { id, stride }, &part.shift - &Ratio::whole(start))))
    }

    /// The node of its body, as a series in x^stride.
    fn spread(&mut self, part: &Part, stride: i64) -> Result<NodeId> {
        self.gathered(&[part.unscaled()], &Ratio::ZERO, stride)
    }

    pub fn times(&mut self, a: &Part, b: &Part) -> Result<Part> {
        let body = match (&a.body, &b.body) {
            _ if a.is_zero() || b.is_zero() => return Ok(Part::ZERO),
            (Body::One, _) => return b.clone().scaled(&a.scale, &a.shift),
            (_, Body::One) => return a.clone().scaled(&b.scale, &b.shift),
            (Body::Exponential(first), Body::Exponential(second)) => {
                Part::exponential(self.sum(vec![first.slope.clone(), second.slope.clone()])?)
            }
            (Body::Fraction(_), Body::Exponential(_) | Body::Node(_)) => return self.times(b, a),
            (_, Body::Fraction(_)) => self.times_fraction(a, b)?,
            _ => {
                let stride = a.stride().gcd(&b.stride());
                let factors = [self.spread(a, stride)?, self.spread(b, stride)?];
                Part::of_node(Strided { id: self.product_node(factors)?, stride })
            }
        };
        body.scaled(&a.scale, &a.shift)?.scaled(&b.scale, &b.shift)
    }

    pub(super) fn product_node(&mut self, factors: [NodeId; 2]) -> Result<NodeId> {
        let starts = factors.map(|id| self.known_valuation(id));
        let product = Box::new(Product::new(factors, starts));
        self.add(Operation::Product(product), starts[0].saturating_add(starts[1]))
    }

    /// The product of the two bodies, of which the second is a fraction.
    fn times_fraction(&mut self, a: &Part, b: &Part) -> Result<Part> {
        let [top, bottom] = b.polynomials().ok_or_else(declined)?;
        if let Some([own_top, own_bottom]) = a.polynomials()
            && [(own_top, top), (own_bottom, bottom)].iter().all(|(a, b)| is_short_product(a, b))
        {
            return Part::fraction(
                sparse::product(own_top, top),
                sparse::product(own_bottom, bottom),
            );
        }
        if let Body::Exponential(exponential) = &a.body
            && is_short_product(top, bottom)
            && let Some(slope) = sum_of_fractions(&[exponential.slope.clone(), self.slope(b)?])?
        {
            let constant = Ratio::new(&top[0].1, &bottom[0].1)?;
            return Part::exponential(slope).scaled(&constant.into(), &Ratio::ZERO);
        }
        let stride = a.stride().gcd(&b.stride());
        let input = self.spread(a, stride)?;
        let recurrence = Recurrence::filter(Some(input), [top, bottom], stride);
        let id = self.add(Operation::Recurrence(recurrence), self.terms[input].valuation)?;
        Ok(Part::of_node(Strided { id, stride }))
    }

    pub fn over(&mut self, dividend: &Part, divisor: &Part) -> Result<Part> {
        if !matches!(divisor.body, Body::Node(_)) || matches!(dividend.body, Body::One) {
            let inverse = self.power(divisor, &Ratio::whole(-1))?;
            return self.times(dividend, &inverse);
        }
        let (divisor, _) = self.normalized(divisor)?;
        let stride = dividend.stride().gcd(&divisor.stride());
        let [top, bottom] = [self.spread(dividend, stride)?, self.spread(&divisor, stride)?];
        let quotient = Part::of_node(Strided { id: self.quotient_node(top, bottom)?, stride });
        quotient.scaled(&dividend.scale.over(&divisor.scale)?, &(&dividend.shift - &divisor.shift))
    }

    /// With d the constant term of the divisor, d*q = dividend - (divisor - d)*q.
    pub(super) fn quotient_node(&mut self, dividend: NodeId, divisor: NodeId) -> Result<NodeId> {
        let constant = self.settled(divisor, 0)?.clone();
        let factor = constant.fraction().map_or(Ok(Number::ONE), Number::inverse)?;
        let valuation = self.known_valuation(dividend);
        let quotient = self.add(Operation::Reserved, valuation)?;
        let rest = Product::new([divisor, quotient], [1, valuation]);
        let rest = self.add(Operation::Product(Box::new(rest)), valuation.saturating_add(1))?;
        let mut sum = Sum::new(Ratio::ZERO, 1);
        for (id, scale) in [(dividend, factor.clone()), (rest, factor.negated()?)] {
            let node = Strided { id, stride: 1 };
            sum.add_node(&scale, &Ratio::ZERO, node, self.terms[id].valuation)?;
        }
        let sum = Operation::Sum(Box::new(sum));
        self.operations[quotient] = match constant.fraction() {
            Some(_) => sum,
            None => Operation::Mapping(self.add(sum, valuation)?, Mapping::Quotient(constant)),
        };
        Ok(quotient)
    }
}

pub(super) fn is_short_product(a: &sparse::Sparse, b: &sparse::Sparse) -> bool {
    a.len().min(b.len()) == 1 || a.len() + b.len() <= MOST_TERMS
}

/// `None` unless they are all formulas, and their sum is a short one or a polynomial.
fn sum_of_fractions(parts: &[Part]) -> Result<Option<Part>> {
    let is_possible =
        parts.len() <= MOST_POLYNOMIALS && parts.iter().all(|part| part.polynomials().is_some());
    let Some(shift) = parts.iter().map(|part| &part.shift).min().filter(|_| is_possible) else {
        return Ok(None);
    };
    let mut denominator = Int::ONE;
    for part in parts {
        if let Number::Ratio(scale) = &part.scale {
            denominator = denominator.lcm(scale.denominator())?;
        }
    }
    let denominator = Number::from(denominator);
    let (mut top, mut bottom) = (Vec::new(), sparse::ONE.to_vec());
    for part in parts {
        let [own_top, own_bottom] = part.polynomials().ok_or_else(declined)?;
        let distance = steps_between(shift, &part.shift).ok_or_else(declined)?;
        let scale = part.scale.times(&denominator)?.into_integer()?;
        let own = own_top.iter().map(|(exponent, it)| (exponent + distance, it * &scale));
        if *own_bottom == *bottom {
            top.extend(own);
        } else if top.len() + bottom.len() + own_top.len() + own_bottom.len() <= MOST_TERMS {
            top = sparse::product(&top, own_bottom);
            top.extend(sparse::product(&Vec::from_iter(own), &bottom));
            bottom = sparse::product(&bottom, own_bottom);
        } else {
            return Ok(None);
        }
    }
    Part::fraction(sparse::collected(top), bottom)?.scaled(&denominator.inverse()?, shift).map(Some)
}
