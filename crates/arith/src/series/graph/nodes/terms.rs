//! The coefficients of a node. While an equation is solved for a coefficient t, the last one of each
//! node may be of the form value + slope*t.

use crate::failure::Result;
use crate::num::Int;
use crate::real::Number;
use crate::series::Dot;

pub struct Terms {
    pub values: Vec<Number>,
    /// That of the last value.
    pub slope: Number,
    /// How many equations were being solved when the last value came. Its slope is for the latest of them.
    pub depth: usize,
    /// The values before this index are 0.
    pub valuation: usize,
    pub is_sparse: bool,
}

pub struct Affine {
    pub value: Number,
    pub slope: Number,
}

/// A sum of multiples of coefficients.
pub struct Combination {
    value: Dot,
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
            *last = last.plus(&self.slope.times(unknown)?)?;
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
        self.value.add(weight, &terms.values[index])
    }

    #[inline]
    pub fn add_constant(&mut self, constant: &Number) -> Result<()> {
        self.value.add(&Number::ONE, constant)
    }

    /// The sum is then 0, and keeps its memory.
    #[inline]
    pub fn total(&mut self) -> Result<Affine> {
        let slope = std::mem::replace(&mut self.slope, Number::ZERO);
        Ok(Affine { value: self.value.total()?, slope })
    }
}

impl Default for Combination {
    fn default() -> Self {
        Self { value: Dot::default(), slope: Number::ZERO }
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
        Self { value: Number::ZERO, slope: Number::ZERO }
    }
}
