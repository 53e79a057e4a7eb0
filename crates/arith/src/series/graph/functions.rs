//! Functions of a part, each by its differential equation; composition; and unknown series.

use super::arithmetic::is_short_product;
use super::nodes::{Composition, Mapping, NodeId, Operation, Recurrence, Unknown};
use super::part::{Body, Strided};
use super::{Coefficient, Graph, Part, Result, declined, factorial_ratio, sparse};
use crate::num::Ratio;
use crate::real::Number;

impl Graph {
    /// x*f'.
    pub(super) fn derivative_times_x(&mut self, part: &Part) -> Result<Part> {
        if let Some([top, bottom]) = part.polynomials()
            && is_short_product(top, bottom)
            && is_short_product(bottom, bottom)
        {
            let slope = sparse::slope(part.whole_shift()?, top, bottom);
            let fraction = Part::fraction(slope, sparse::product(bottom, bottom))?;
            return fraction.scaled(&part.scale, &part.shift);
        }
        let stride = part.whole_stride();
        let (whole, scale) = match part.whole_shift()? {
            0 => (part.unscaled(), part.scale.clone()),
            _ => (part.clone(), Number::ONE),
        };
        let source = self.power_series(&whole, stride)?;
        let valuation = self.terms[source].valuation.saturating_sub(1);
        let id = self.add(Operation::Mapping(source, Mapping::Derivative), valuation)?;
        let scale = scale.times(&Number::small(stride))?;
        Part::of_node(Strided { id, stride }).scaled(&scale, &Ratio::whole(stride))
    }

    pub fn derivative(&mut self, part: &Part) -> Result<Part> {
        self.derivative_times_x(part)?.scaled(&Number::ONE, &Ratio::whole(-1))
    }

    /// The node N with N(x^stride) = part. A pole is declined.
    fn power_series(&mut self, part: &Part, stride: i64) -> Result<NodeId> {
        if part.whole_shift()? < 0 && self.lowest_power(part).sign().is_lt() {
            return Err(declined());
        }
        self.gathered(std::slice::from_ref(part), &Ratio::ZERO, stride)
    }

    /// x*f'/f of the body f of a [normalized](Self::normalized) part.
    pub(super) fn slope(&mut self, part: &Part) -> Result<Part> {
        match (&part.body, part.polynomials()) {
            (Body::Exponential(exponential), _) => Ok(exponential.slope.clone()),
            (_, Some([top, bottom])) if is_short_product(top, bottom) => {
                Part::fraction(sparse::slope(0, top, bottom), sparse::product(top, bottom))
            }
            _ => {
                let body = self.stored(&part.unscaled())?;
                let derivative = self.derivative_times_x(&body)?;
                self.over(&derivative, &body)
            }
        }
    }

    /// The series f in x^stride with this constant term, for which x*f' is `slope(f)`.
    pub(super) fn integrated(
        &mut self,
        stride: i64,
        constant: Coefficient,
        slope: impl FnOnce(&mut Self, &Part) -> Result<Part>,
    ) -> Result<Strided> {
        let node = Strided { id: self.starting_with(Operation::Reserved, vec![constant])?, stride };
        let slope = slope(self, &Part::of_node(node))?;
        let derivative = slope.scaled(&Number::small(stride).inverse()?, &Ratio::whole(-stride))?;
        let source = self.power_series(&derivative, stride)?;
        self.operations[node.id] = Operation::Mapping(source, Mapping::Integral);
        Ok(node)
    }

    pub(super) fn exponential_node(&mut self, slope: &Part) -> Result<Strided> {
        let stride = slope.whole_stride();
        let Some(fraction) = slope.polynomials() else {
            return self.integrated(stride, Coefficient::ONE, |graph, own| graph.times(slope, own));
        };
        let scale = slope.scale.rational().ok_or_else(declined)?;
        let recurrence =
            Recurrence::exponential(0, (&scale, slope.whole_shift()?, fraction), stride);
        let id = self.starting_with(Operation::Recurrence(recurrence), vec![Coefficient::ONE])?;
        Ok(Strided { id, stride })
    }

    /// x*f' of an argument f. Where f(0) is not 0, its functions as a rule have no exact coefficients.
    fn slope_from_zero(&mut self, argument: &Part) -> Result<Part> {
        if !argument.is_zero() && self.lowest_power(argument).sign().is_le() {
            return Err(declined());
        }
        self.derivative_times_x(argument)
    }

    pub fn exp(&mut self, argument: &Part) -> Result<Part> {
        if argument.is_zero() || !self.lowest_power(argument).is_zero() {
            return self.slope_from_zero(argument).map(Part::exponential);
        }
        let constant = self.coefficient(argument, &Ratio::ZERO, 0)?.exp()?;
        let (first, slope) = (self.constant(constant)?, self.derivative_times_x(argument)?);
        self.times(&first, &Part::exponential(slope))
    }

    pub fn log(&mut self, argument: &Part) -> Result<Part> {
        let (argument, first) = self.normalized(argument)?;
        if !argument.shift.is_zero() {
            return Err(declined());
        }
        let slope = self.slope(&argument)?;
        self.integrated(slope.whole_stride(), first.log()?, |_, _| Ok(slope)).map(Part::of_node)
    }

    /// The integral of f'/(1 + sign*f^2)^exponent, which is arcsin, arctan or a hyperbolic twin.
    pub fn inverse_function(
        &mut self,
        argument: &Part,
        sign: i64,
        exponent: &Ratio,
    ) -> Result<Part> {
        let (slope, square) = (self.slope_from_zero(argument)?, self.times(argument, argument)?);
        let base = self.sum(vec![Part::ONE, square.scaled(&Number::small(sign), &Ratio::ZERO)?])?;
        let divisor = self.power(&base, exponent)?;
        let slope = self.over(&slope, &divisor)?;
        self.integrated(slope.whole_stride(), Coefficient::ZERO, |_, _| Ok(slope))
            .map(Part::of_node)
    }

    pub fn sin_cos(&mut self, argument: &Part) -> Result<[Part; 2]> {
        let slope = self.slope_from_zero(argument)?;
        let (stride, mut sine) = (slope.whole_stride(), Part::ZERO);
        let cosine = self.integrated(stride, Coefficient::ONE, |graph, cosine| {
            let node =
                graph.integrated(stride, Coefficient::ZERO, |it, _| it.times(&slope, cosine))?;
            sine = Part::of_node(node);
            graph.times(&slope, &sine)?.negated()
        })?;
        Ok([sine, Part::of_node(cosine)])
    }

    /// The W with W = f*exp(-W).
    pub fn lambert_w(&mut self, argument: &Part) -> Result<Part> {
        self.slope_from_zero(argument)?;
        let w = self.unknown(&[Number::ZERO])?;
        let inverse = self.exp(&w.clone().negated()?)?;
        let right = self.times(argument, &inverse)?;
        self.equate(&w, [w.clone(), right])?;
        Ok(w)
    }

    /// A series that starts with these coefficients, and whose equation is yet to be [given](Self::equate).
    pub fn unknown(&mut self, first: &[Number]) -> Result<Part> {
        let stored = (0..).zip(first).map(|(n, coefficient)| {
            Coefficient::from(coefficient.clone()).times(&factorial_ratio(self.basis.weight(n), 0)?)
        });
        let stored = stored.collect::<Result<_>>()?;
        Ok(Part::of_node(Strided {
            id: self.starting_with(Operation::Reserved, stored)?,
            stride: 1,
        }))
    }

    /// Each further coefficient of the unknown is the only one that makes the sides agree.
    pub fn equate(&mut self, unknown: &Part, [left, right]: [Part; 2]) -> Result<()> {
        let difference = self.sum(vec![left, right.negated()?])?;
        let (Body::Node(unknown), Body::Node(difference)) = (&unknown.body, &difference.body)
        else {
            return Err(declined());
        };
        self.operations[unknown.id] = Operation::Unknown(Unknown::new(difference.id));
        Ok(())
    }

    /// outer(inner), where the inner series has no constant term.
    ///
    /// # Complexity
    /// Linear for a monomial. Otherwise each coefficient takes another power of the inner series.
    pub fn composed(&mut self, outer: &Part, inner: &Part) -> Result<Part> {
        let outer = self.power_series(outer, 1)?;
        if inner.is_zero() {
            let constant = self.settled(outer, 0)?.clone();
            return self.constant(constant);
        }
        let (normal, first) = self.normalized(inner)?;
        let (step, first) = (normal.whole_shift()?, first.into_number()?);
        let node = match &inner.body {
            _ if step < 1 => return Err(declined()),
            Body::One if first.is(1) => Strided { id: outer, stride: step },
            Body::One => {
                let dilation = Operation::Mapping(outer, Mapping::Dilation(first));
                Strided { id: self.add(dilation, self.terms[outer].valuation)?, stride: step }
            }
            _ => {
                let composition = Composition::new(outer, inner.clone(), first, step);
                Strided {
                    id: self.add(Operation::Composition(Box::new(composition)), 0)?,
                    stride: 1,
                }
            }
        };
        Ok(Part::of_node(node))
    }
}
