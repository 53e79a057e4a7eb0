//! The terms of one sum as machine integers, over one denominator.

use arith::failure::Result;
use arith::math::Atom;
use arith::math::combinatorics::factorial;
use arith::num::Int;

use super::layout::{AtomKind, Layout};
use crate::eval::room_to_keep;
use crate::plan::machine::{Frame, for_each_round};

#[derive(Default)]
pub struct Rows {
    /// The value of each index, term after term.
    pub indices: Vec<i64>,
    /// The product of the short factors of each term. `None` if an atom has no value as an integer.
    pub coefficients: Vec<Option<Int>>,
    /// What each is still to be divided by, if any is.
    divisors: Vec<Int>,
    /// The atoms, term after term.
    pub atoms: Vec<Atom>,
}

/// Why there are no rows.
pub enum Obstacle {
    /// The factor at this place has no value on machine integers.
    Factor(usize),
    Loops,
}

impl Rows {
    pub fn fill(
        &mut self,
        layout: &Layout,
        frame: &mut Frame,
        first_slot: usize,
    ) -> Result<(), Obstacle> {
        self.indices.clear();
        self.coefficients.clear();
        self.divisors.clear();
        self.atoms.clear();
        let most = room_to_keep(&frame.budget) / (64 + 32 * layout.atoms.len() as u64);
        let mut obstacle = Obstacle::Loops;
        let is_whole = for_each_round(&layout.loops, frame, &mut |frame| {
            self.indices.extend(&frame.variables[first_slot..][..layout.loops.len()]);
            self.push(layout, frame).map_err(|place| obstacle = Obstacle::Factor(place)).ok()?;
            (self.coefficients.len() as u64 <= most).then_some(())
        });
        is_whole.ok_or(obstacle)
    }

    /// The error is the place of a factor that does not fit.
    #[inline]
    fn push(&mut self, layout: &Layout, frame: &mut Frame) -> Result<(), usize> {
        let (mut top, mut bottom, mut is_regular) = (Int::ONE, Int::ONE, true);
        for short in &layout.shorts {
            let value = Int::from(short.value.either_width(frame).ok_or(short.place)?);
            let power = match short.exponent.abs() {
                1 => value,
                exponent => value.pow(&exponent.into()).map_err(|_| short.place)?,
            };
            let side = if short.exponent > 0 { &mut top } else { &mut bottom };
            *side = if side.is(1) { power } else { &*side * &power };
        }
        for form in &layout.atoms {
            let mut argument = |which: usize| {
                let value = form.arguments[which].value::<i64>(frame);
                value.filter(|it| it.unsigned_abs() < 1 << 62).ok_or(form.place)
            };
            let (first, second) = (argument(0)?, argument(1)?);
            let (atom, has_value) = match form.kind {
                AtomKind::FixedBase => {
                    let exponent = second * form.exponent.signum();
                    (
                        Atom::Power { base: first, exponent },
                        first != 0 || second >= 0 && exponent >= 0,
                    )
                }
                AtomKind::Power => (Atom::Power { base: first, exponent: second }, second >= 0),
                AtomKind::Factorial => (Atom::Falling { top: first, bottom: 0 }, first >= 0),
                AtomKind::Binomial => (Atom::Binomial { n: first, k: second }, true),
            };
            self.atoms.push(atom);
            is_regular &= has_value;
        }
        is_regular &= !bottom.is(0);
        if is_regular && !bottom.is(1) {
            let common = top.gcd(&bottom);
            top = top.div_floor(&common);
            self.divisors.resize(self.coefficients.len(), Int::ONE);
            self.divisors.push(bottom.div_floor(&common));
        }
        // A term with the same atoms as the last only adds to its coefficient.
        let (width, count) = (layout.atoms.len(), self.atoms.len());
        if is_regular
            && self.divisors.is_empty()
            && layout.kept.len() + layout.others.len() == 0
            && let Some(Some(last)) = self.coefficients.last_mut()
            && self.atoms[count - 2 * width..count - width] == self.atoms[count - width..]
        {
            *last = &*last + &top;
            self.atoms.truncate(count - width);
            self.indices.truncate(self.coefficients.len() * layout.loops.len());
        } else {
            self.coefficients.push(is_regular.then_some(top));
        }
        Ok(())
    }

    /// Multiplies every term by one number, which makes its factors integers, and returns that.
    pub fn clear_denominators(&mut self, layout: &Layout, frame: &Frame) -> Result<Int> {
        let mut common = Int::ONE;
        for divisor in self.divisors.iter().filter(|divisor| !divisor.is(1)) {
            frame.budget.check()?;
            if !divisor.divides(&common) {
                common = common.lcm(divisor)?;
            }
        }
        if !self.divisors.is_empty() {
            let bytes = common.heap_bytes();
            frame.budget.hold("the terms of a sum", self.coefficients.len() as u64, 16 * bytes)?;
            let divisors = self.divisors.iter().chain(std::iter::repeat(&Int::ONE));
            for (coefficient, divisor) in self.coefficients.iter_mut().zip(divisors) {
                frame.budget.check()?;
                *coefficient = coefficient.as_ref().map(|it| it * &common.div_floor(divisor));
            }
        }
        for (column, form) in layout.atoms.iter().enumerate() {
            let atoms = self.atoms.iter_mut().skip(column).step_by(layout.atoms.len());
            let regular = atoms.zip(&self.coefficients).filter(|(_, it)| it.is_some());
            let divisor = match form.kind {
                AtomKind::FixedBase => shift_exponents(regular.map(|(atom, _)| atom).collect())?,
                AtomKind::Factorial if form.exponent < 0 => {
                    invert_factorials(regular.map(|(atom, _)| atom).collect())?
                }
                _ => continue,
            };
            common = common.times(&divisor.pow(&form.exponent.abs().into())?)?;
        }
        Ok(common)
    }
}

/// Raises powers of one base until no exponent is negative, and returns the factor that this took.
fn shift_exponents(mut atoms: Vec<&mut Atom>) -> Result<Int> {
    let powers = atoms.iter().filter_map(|atom| match **atom {
        Atom::Power { base, exponent: exponent @ ..0 } => Some((exponent, base)),
        _ => None,
    });
    let Some((least, base)) = powers.min() else { return Ok(Int::ONE) };
    for atom in &mut atoms {
        if let Atom::Power { exponent, .. } = atom {
            *exponent -= least;
        }
    }
    Int::Small(base).pow(&(-least).into())
}

/// Turns each m! into M!/m!, where M is the greatest m, and returns M!.
fn invert_factorials(mut atoms: Vec<&mut Atom>) -> Result<Int> {
    let argument = |atom: &Atom| if let Atom::Falling { top, .. } = *atom { top } else { 0 };
    let top = atoms.iter().map(|atom| argument(atom)).max().unwrap_or(0);
    for atom in &mut atoms {
        **atom = Atom::Falling { top, bottom: argument(atom) };
    }
    factorial(top.unsigned_abs(), 1)
}
