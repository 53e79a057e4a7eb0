//! The coefficients of a node. While an equation is solved for a coefficient t, the last one of each
//! node may be of the form value + slope*t.

use crate::failure::Result;
use crate::num::Int;
use crate::real::Number;
use crate::series::graph::{Coefficient, declined};
use crate::series::series_dot::SeriesDot;
use crate::series::{Dot, Series};

pub struct Terms {
    pub values: Vec<Coefficient>,
    /// That of the last value.
    pub slope: Number,
    /// How many equations were being solved when the last value came. Its slope is for the latest of them.
    pub depth: usize,
    /// The values before this index are 0.
    pub valuation: usize,
    pub is_sparse: bool,
}

pub struct Affine {
    pub value: Coefficient,
    pub slope: Number,
}

/// A sum of multiples of coefficients.
pub struct Combination {
    value: Dot,
    /// The rest of the value, if that has a second variable.
    series: Option<Box<SeriesDot>>,
    slope: Number,
}

impl Terms {
    /// `None` if the coefficient is settled.
    #[inline]
    pub fn slope_at(&self, index: usize) -> Option<&Number> {
        (index + 1 == self.values.len() && !self.slope.is(0)).then_some(&self.slope)
    }

    pub fn affine(&self, index: usize) -> Affine {
        let slope = self.slope_at(index).cloned().unwrap_or(Number::ZERO);
        Affine { value: self.values[index].clone(), slope }
    }

    pub fn settle(&mut self, unknown: &Number) -> Result<()> {
        if let Some(last) = self.values.last_mut() {
            *last = last.number()?.plus(&self.slope.times(unknown)?)?.into();
        }
        self.slope = Number::ZERO;
        Ok(())
    }

    pub fn retract(&mut self) {
        self.values.pop();
        self.slope = Number::ZERO;
    }
}

impl Affine {
    pub fn times(self, factor: &Number) -> Result<Self> {
        Ok(Self { value: self.value.times(factor)?, slope: self.slope.times(factor)? })
    }

    #[inline]
    pub fn over(self, divisor: Int) -> Result<Self> {
        if divisor.is(1) {
            return Ok(self);
        }
        let divisor = Number::from(divisor);
        let slope = if self.slope.is(0) { self.slope } else { self.slope.over(&divisor)? };
        Ok(Self { value: self.value.over(&divisor)?, slope })
    }
}

impl Combination {
    #[inline]
    pub fn add(&mut self, weight: &Number, terms: &Terms, index: usize) -> Result<()> {
        if let Some(slope) = terms.slope_at(index) {
            self.slope = self.slope.plus(&slope.times(weight)?)?;
        }
        match &terms.values[index] {
            Coefficient::Number(number) => self.value.add(weight, number),
            Coefficient::Series(series) => self.series(series).add_multiple(weight, series),
        }
    }

    #[inline]
    pub fn add_product(&mut self, weight: &Coefficient, terms: &Terms, index: usize) -> Result<()> {
        match (weight, &terms.values[index]) {
            (Coefficient::Number(weight), _) => self.add(weight, terms, index),
            _ if terms.slope_at(index).is_some() => Err(declined()),
            (Coefficient::Series(a), Coefficient::Number(b)) => self.series(a).add_multiple(b, a),
            (Coefficient::Series(a), Coefficient::Series(b)) => self.series(a).add_product(a, b),
        }
    }

    fn series(&mut self, model: &Series) -> &mut SeriesDot {
        self.series.get_or_insert_with(|| Box::new(SeriesDot::new(model.room())))
    }

    #[inline]
    pub fn add_constant(&mut self, constant: &Number) -> Result<()> {
        self.value.add(&Number::ONE, constant)
    }

    #[inline]
    pub fn total_over(&mut self, divisor: Int) -> Result<Affine> {
        if !divisor.is(1)
            && self.slope.is(0)
            && self.series.is_none()
            && let Some(quotient) = self.value.exact_quotient(&divisor)?
        {
            return Ok(Affine { value: Number::Int(quotient).into(), slope: Number::ZERO });
        }
        self.total()?.over(divisor)
    }

    /// The sum is then 0, and keeps its memory.
    #[inline]
    pub fn total(&mut self) -> Result<Affine> {
        let slope = std::mem::replace(&mut self.slope, Number::ZERO);
        let value = match (self.value.total()?, self.series.take()) {
            (number, None) => number.into(),
            (number, Some(series)) => Coefficient::total(*series, &number)?,
        };
        Ok(Affine { value, slope })
    }
}

impl Default for Combination {
    fn default() -> Self {
        Self { value: Dot::default(), series: None, slope: Number::ZERO }
    }
}

impl Default for Terms {
    fn default() -> Self {
        let (values, slope) = (Vec::new(), Number::ZERO);
        Self { values, slope, depth: 0, valuation: 0, is_sparse: false }
    }
}

impl Default for Affine {
    fn default() -> Self {
        Self { value: Coefficient::ZERO, slope: Number::ZERO }
    }
}
