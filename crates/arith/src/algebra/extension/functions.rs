//! The functions that an extension can be given.

use super::{Element, Extension, Generator, HIGHEST_DIMENSION, Kind};
use crate::algebra::multivariate::{MOST_VARIABLES, power_of};
use crate::algebra::{Multivariate, OrUnfit, Polynomial, Result};

impl Extension<'_> {
    /// A y with y^degree = radicand.
    pub fn root(&mut self, radicand: &Element, degree: i16) -> Result<Element> {
        let scaled = self.times(radicand, &Element::whole(degree.into()))?;
        let rate = self.over(&self.derivative(radicand)?, &scaled)?;
        let kind = if self.is_algebraic(radicand) { Kind::Algebraic } else { Kind::Other };
        self.with_rate(kind, Some((degree, radicand.clone())), &rate)
    }

    pub fn exp(&mut self, exponent: &Element) -> Result<Element> {
        self.with_rate(Kind::Exponential, None, &self.derivative(exponent)?)
    }

    /// A y with y' = rate*y.
    fn with_rate(
        &mut self,
        kind: Kind,
        rule: Option<(i16, Element)>,
        rate: &Element,
    ) -> Result<Element> {
        self.is_algebraic(rate).or_unfit()?;
        let y = self.upcoming(0)?;
        let derivative = self.times(rate, &y)?;
        self.generators.push(Generator { kind, rule, derivative });
        Ok(y)
    }

    /// A function with this derivative.
    pub fn integral(&mut self, derivative: Element) -> Result<Element> {
        let y = self.upcoming(0)?;
        self.generators.push(Generator { kind: Kind::Other, rule: None, derivative });
        Ok(y)
    }

    pub fn sin_cos(&mut self, angle: &Element) -> Result<[Element; 2]> {
        let (rate, sin, cos) = (self.derivative(angle)?, self.upcoming(0)?, self.upcoming(1)?);
        self.is_algebraic(&rate).or_unfit()?;
        let square = self.plus(&Element::whole(1), &self.times(&sin, &sin)?.negated())?;
        for (rule, derivative) in [
            (None, self.times(&rate, &cos)?),
            (Some((2, square)), self.times(&rate, &sin)?.negated()),
        ] {
            self.generators.push(Generator { kind: Kind::Other, rule, derivative });
        }
        Ok([sin, cos])
    }

    /// The sum of c(k)*z^k, where bottom(k)*c(k) = top(k)*c(k - 1) at every integer k. It gets a
    /// generator for each power of k that the equation does not reduce.
    pub fn power_series(
        &mut self,
        [top, bottom]: &[Polynomial; 2],
        z: &Element,
    ) -> Result<Element> {
        let (rate, top) = (self.over(&self.derivative(z)?, z)?, top.at_line(1, 1, self.effort)?);
        let order = top.degree().max(bottom.degree());
        (order > 0 && self.is_algebraic(z)).or_unfit()?;
        let coefficient = |power| {
            let [top, bottom] =
                [&top, bottom].map(|it| Element::from(&it.coefficient(power).into()));
            self.plus(&self.times(&top, z)?, &bottom.negated())
        };
        let mut moments =
            (0..order).map(|power| self.upcoming(power)).collect::<Result<Vec<_>>>()?;
        let (mut highest, leading) = (Element::whole(0), coefficient(order)?.negated());
        for (power, moment) in moments.iter().enumerate() {
            highest = self.plus(
                &highest,
                &self.times(&self.over(&coefficient(power)?, &leading)?, moment)?,
            )?;
        }
        moments.push(highest);
        for next in &moments[1..] {
            self.integral(self.times(&rate, next)?)?;
        }
        Ok(moments.swap_remove(0))
    }

    /// A function at which the polynomial in x and variable 0 vanishes.
    pub fn solution(&mut self, equation: &Multivariate) -> Result<Element> {
        let (y, number, degree) = (self.upcoming(0)?, self.generators.len(), equation.degree(0));
        (1..=HIGHEST_DIMENSION as i16).contains(&degree).or_unfit()?;
        let equation =
            equation.over(&equation.content(&Polynomial::ZERO, self.effort)?, self.effort)?;
        let term = |power| (power_of(number, power), equation.coefficient(power));
        let lower = Multivariate::from_iter((0..degree).map(term));
        let rule = Element { top: lower.negated(), bottom: equation.coefficient(degree) };
        let (kind, derivative) = (Kind::Algebraic, Element::whole(0));
        self.generators.push(Generator { kind, rule: Some((degree, rule)), derivative });

        let whole = Multivariate::from_iter((0..=degree).map(term));
        let in_x = self.reduced(whole.mapped(Polynomial::derivative), Polynomial::one())?;
        self.generators[number].derivative =
            self.over(&in_x.negated(), &whole.partial(number).into())?;
        self.reduced(y.top, y.bottom)
    }

    /// The variable of the next generator, or of a later one.
    fn upcoming(&self, later: usize) -> Result<Element> {
        let number = self.generators.len() + later;
        (number < MOST_VARIABLES).then(|| Multivariate::variable(number).into()).or_unfit()
    }
}
