//! The rational functions of x, extended by roots, solutions of equations, exponentials and integrals.
//!
//! Each new function is a variable, with its derivative and perhaps a rule that lowers its powers.
//! What follows from those holds for every branch, so no branch is ever chosen. Nor need a rule be
//! the shortest: then some quotients are declined, and none is wrong.

mod functions;

use std::collections::BTreeSet;

use super::multivariate::{Monomial, ONE, by_squaring};
use super::relation::{Column, relation};
use super::{Effort, Multivariate, OrUnfit, Polynomial, Result};
use crate::num::{Int, Ratio};

/// The most monomials that a quotient, or the derivatives of a function, may need.
const HIGHEST_DIMENSION: usize = 32;

/// A longer denominator is not searched for common factors.
const LONGEST_CANCELLED: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub(super) top: Multivariate,
    /// Not 0.
    pub(super) bottom: Polynomial,
}

impl From<Multivariate> for Element {
    fn from(top: Multivariate) -> Self {
        Self { top, bottom: Polynomial::one() }
    }
}

impl From<&Ratio> for Element {
    fn from(value: &Ratio) -> Self {
        let [top, bottom] =
            [value.numerator(), value.denominator()].map(|n| Polynomial::constant(n.clone()));
        Self { top: top.into(), bottom }
    }
}

impl Element {
    pub fn x() -> Self {
        Multivariate::from(Polynomial::of(&[0, 1])).into()
    }

    pub fn whole(value: i64) -> Self {
        Self::from(&Ratio::whole(value))
    }

    /// The numerator and the denominator, if it is a rational function.
    pub fn rational(&self) -> Option<[&Polynomial; 2]> {
        Some([self.top.in_x()?, &self.bottom])
    }

    /// The numerator and the denominator.
    pub fn parts(&self) -> (&Multivariate, &Polynomial) {
        (&self.top, &self.bottom)
    }

    pub fn constant(&self) -> Option<Ratio> {
        let [top, bottom] = self.rational().filter(|all| all.iter().all(|it| it.degree() == 0))?;
        Ratio::new(&top.leading(), &bottom.leading()).ok()
    }

    pub fn negated(&self) -> Self {
        Self { top: self.top.negated(), bottom: self.bottom.clone() }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Algebraic,
    /// It may have a negative exponent.
    Exponential,
    Other,
}

struct Generator {
    kind: Kind,
    /// An exponent, and the value of that power.
    rule: Option<(i16, Element)>,
    derivative: Element,
}

pub struct Extension<'a> {
    generators: Vec<Generator>,
    pub(super) effort: &'a Effort,
}

impl<'a> Extension<'a> {
    pub fn new(effort: &'a Effort) -> Self {
        Self { generators: Vec::new(), effort }
    }

    /// Whether nothing has been added to the rational functions.
    pub fn is_trivial(&self) -> bool {
        self.generators.is_empty()
    }

    pub fn plus(&self, a: &Element, b: &Element) -> Result<Element> {
        if a.bottom == b.bottom {
            return self.cancelled(a.top.plus(&b.top), a.bottom.clone());
        }
        let top =
            a.top.scaled(&b.bottom, self.effort)?.plus(&b.top.scaled(&a.bottom, self.effort)?);
        self.cancelled(top, a.bottom.times(&b.bottom, self.effort)?)
    }

    pub fn times(&self, a: &Element, b: &Element) -> Result<Element> {
        self.reduced(a.top.times(&b.top, self.effort)?, a.bottom.times(&b.bottom, self.effort)?)
    }

    /// The divisor has to be algebraic, but for a factor of exponentials.
    pub fn over(&self, a: &Element, divisor: &Element) -> Result<Element> {
        let first = divisor.top.0.keys().next().or_unfit()?;
        let mut inverse = ONE;
        for (number, generator) in self.generators.iter().enumerate() {
            inverse[number] = if generator.kind == Kind::Exponential { -first[number] } else { 0 };
        }
        let scale = Multivariate::from_iter([(inverse, divisor.bottom.clone())]);
        let top = a.top.times(&scale, self.effort)?;
        let rest = divisor.top.times(&Multivariate::monomial(inverse), self.effort)?;
        let (top, bottom) = match rest.in_x() {
            Some(bottom) => (top, bottom.clone()),
            None => self.quotient(top, &rest.into())?,
        };
        self.cancelled(top, bottom.times(&a.bottom, self.effort)?)
    }

    /// Solves a linear system for it, in the monomials that multiplying by the divisor leads to.
    fn quotient(&self, top: Multivariate, divisor: &Element) -> Result<(Multivariate, Polynomial)> {
        self.is_algebraic(divisor).or_unfit()?;
        let images = self.closure(&top, |monomial| self.times(monomial, divisor))?;
        let tops = images.iter().map(|(_, image)| image.top.clone()).chain([top]);
        let columns = Vec::from_iter(tops.map(Column::from));
        let mut factors = relation(&columns, self.effort)?.or_unfit()?;
        let bottom = factors.pop().or_unfit()?.negated();
        let term = |((monomial, image), factor): (&(Monomial, Element), Polynomial)| {
            Ok((*monomial, factor.times(&image.bottom, self.effort)?))
        };
        Ok((images.iter().zip(factors).map(term).collect::<Result<_>>()?, bottom))
    }

    /// The monomials that a map leads to from those of `start`, each with its image.
    pub(super) fn closure(
        &self,
        start: &Multivariate,
        map: impl Fn(&Element) -> Result<Element>,
    ) -> Result<Vec<(Monomial, Element)>> {
        let mut pending = BTreeSet::from_iter(start.0.keys().copied());
        let mut images = Vec::new();
        while let Some(monomial) = pending.pop_first() {
            (images.len() + pending.len() < HIGHEST_DIMENSION).or_unfit()?;
            let image = map(&Multivariate::monomial(monomial).into())?;
            pending.extend(image.top.0.keys());
            images.push((monomial, image));
            pending.retain(|next| images.iter().all(|(done, _)| done != next));
        }
        Ok(images)
    }

    pub fn pow(&self, base: &Element, exponent: i64) -> Result<Element> {
        let one = Element::whole(1);
        let base = if exponent < 0 { &self.over(&one, base)? } else { base };
        by_squaring(base, exponent.unsigned_abs(), one, |a, b| self.times(a, b))
    }

    pub fn derivative(&self, of: &Element) -> Result<Element> {
        let Element { top, bottom } = of;
        let in_x = top.mapped(Polynomial::derivative).scaled(bottom, self.effort)?;
        let in_x = in_x.plus(&top.scaled(&bottom.derivative().negated(), self.effort)?);
        let mut sum = self.cancelled(in_x, bottom.times(bottom, self.effort)?)?;
        for (number, generator) in self.generators.iter().enumerate() {
            let partial = Element { top: top.partial(number), bottom: bottom.clone() };
            if !partial.top.is_zero() {
                sum = self.plus(&sum, &self.times(&partial, &generator.derivative)?)?;
            }
        }
        Ok(sum)
    }

    fn is_algebraic(&self, element: &Element) -> bool {
        let mut used = element.top.0.keys().flat_map(|it| it.iter().zip(&self.generators));
        used.all(|(exponent, generator)| *exponent == 0 || generator.kind == Kind::Algebraic)
    }

    /// Applies the rules. That of a generator has only earlier ones, and its own lower powers.
    fn reduced(&self, mut top: Multivariate, mut bottom: Polynomial) -> Result<Element> {
        for (number, generator) in self.generators.iter().enumerate().rev() {
            let Some((degree, value)) = &generator.rule else { continue };
            while top.degree(number) >= *degree {
                let (high, low): (Vec<_>, _) =
                    top.0.into_iter().partition(|(monomial, _)| monomial[number] >= *degree);
                let high = Multivariate::from_iter(high.into_iter().map(|(mut monomial, it)| {
                    monomial[number] -= degree;
                    (monomial, it)
                }));
                let (low, scale) = (Multivariate::from_iter(low), value.bottom.clone().into());
                top = Multivariate::dot(&[(&high, &value.top), (&low, &scale)], self.effort)?;
                bottom = bottom.times(&value.bottom, self.effort)?;
            }
        }
        self.cancelled(top, bottom)
    }

    fn cancelled(&self, top: Multivariate, bottom: Polynomial) -> Result<Element> {
        if bottom.is_one() || bottom.degree() > LONGEST_CANCELLED {
            return Ok(Element { top, bottom });
        }
        let common = top.content(&bottom, self.effort)?;
        let common = common.scaled(&Int::Small(bottom.leading().sign() as i64));
        let short = bottom.over(&common, self.effort)?;
        // The denominator of (1 - x)/(1 - x^100) is a quicker recurrence than that of lowest terms.
        if top.in_x().is_some() && short.terms().count() > bottom.terms().count() {
            return Ok(Element { top, bottom });
        }
        Ok(Element { top: top.over(&common, self.effort)?, bottom: short })
    }
}
