//! Linear relations with polynomial coefficients: the one solver behind quotients of algebraic
//! functions, differential equations and telescoping.
//!
//! Elimination on the polynomials themselves would swell them far beyond the result. So the relation
//! is found modulo primes, lifted to the integers, and then verified exactly.

mod field;
mod image;

use std::collections::BTreeSet;

use self::field::Field;
use self::image::Image;
use super::{Declined, Effort, Multivariate, OrUnfit, Polynomial, Result};
use crate::num::{Int, ToIndex};

/// A residue is believed to be an integer or a fraction once the modulus has so many bits to spare.
const MARGIN: u64 = 22;

/// A vector, with an entry for each monomial.
pub struct Column {
    pub entries: Multivariate,
    /// It divides this column and all later ones.
    pub divisor: Polynomial,
}

impl From<Multivariate> for Column {
    fn from(entries: Multivariate) -> Self {
        Self { entries, divisor: Polynomial::one() }
    }
}

/// Polynomials in x, the last not 0, by which the columns add up to 0. `None` if there are none.
///
/// # Complexity
/// For each word in the result's coefficients, and twice for each power in it, one evaluation and
/// elimination of the matrix on machine words.
pub fn relation(columns: &[Column], effort: &Effort) -> Result<Option<Vec<Polynomial>>> {
    let zero = Polynomial::ZERO;
    let monomials = BTreeSet::from_iter(columns.iter().flat_map(|it| it.entries.0.keys()));
    let row =
        |monomial| columns.iter().map(|it| it.entries.0.get(monomial).unwrap_or(&zero)).collect();
    let rows: Vec<Vec<_>> = monomials.into_iter().map(row).collect();
    let size = rows.iter().flatten().map(|entry| entry.coefficients().len() + 3).sum();

    let (mut residues, mut modulus) = (Vec::new(), Int::ONE);
    for field in Field::all() {
        effort.spend(size, Effort::INT / 2)?;
        let Some(image) = Image::new(field, &rows, columns).relation(effort)? else {
            return Ok(None);
        };
        if modulus.is(1) {
            residues = vec![Int::ZERO; image.len()];
        }
        (image.len() == residues.len()).or_unfit()?;
        let words = modulus.bits().index() / 64 + 1;
        effort.spend(image.len() + 100 * words, 3 * Effort::INT + 4 * words)?;
        let inverse = field.invert(field.of(&modulus));
        for (residue, element) in residues.iter_mut().zip(image) {
            let digit = field.times(field.minus(element, field.of(residue)), inverse);
            *residue = &*residue + &(&modulus * &Int::from(field.residue(digit)));
        }
        modulus = &modulus * &Int::from(field.prime);
        if let Some(lifted) = lifted(&residues, &modulus) {
            let polynomials = lifted.chunks((lifted.len() / columns.len()).max(1));
            let found = Vec::from_iter(polynomials.map(|it| Polynomial::new(it.to_vec())));
            if found.len() == columns.len() && holds(&found, &rows, columns, effort)? {
                return Ok(Some(found));
            }
        }
    }
    Err(Declined::Costly)
}

/// The fractions with these residues, times their common denominator.
fn lifted(residues: &[Int], modulus: &Int) -> Option<Vec<Int>> {
    let short = |value: &Int| {
        let low = value.modulo(modulus);
        let is_short = |it: &Int| it.bits() + MARGIN <= modulus.bits();
        if is_short(&low) { Some(low) } else { Some(&low - modulus).filter(is_short) }
    };
    let (mut denominator, mut whole, mut stale) = (Int::ONE, Vec::new(), 0);
    for residue in residues {
        let mut value = residue * &denominator;
        if short(&value).is_none() {
            let more = denominator_of(value.modulo(modulus), modulus)?;
            (value, denominator, stale) = (&value * &more, &denominator * &more, whole.len());
            (denominator.bits() + MARGIN <= modulus.bits()).then_some(())?;
        }
        whole.push(short(&value)?);
    }
    for (value, residue) in whole.iter_mut().zip(&residues[..stale]) {
        *value = short(&(residue * &denominator))?;
    }
    Some(whole)
}

/// Monagan's rational reconstruction: Euclid's algorithm, stopped at a quotient too large for chance.
fn denominator_of(residue: Int, modulus: &Int) -> Option<Int> {
    let (mut large, mut small) = ((modulus.clone(), Int::ZERO), (residue, Int::ONE));
    while !small.0.is(0) {
        let (quotient, rest) = large.0.div_mod(&small.0);
        if quotient.bits() > MARGIN + 1 {
            return Some(small.1.abs());
        }
        let next = (rest, &large.1 - &(&quotient * &small.1));
        large = std::mem::replace(&mut small, next);
    }
    None
}

fn holds(
    relation: &[Polynomial],
    rows: &[Vec<&Polynomial>],
    columns: &[Column],
    effort: &Effort,
) -> Result<bool> {
    let one = Polynomial::one();
    for row in rows {
        // Horner's rule clears the divisors. Columns between two of them are added at once.
        let (mut sum, mut divisor, mut pairs) = (Polynomial::ZERO, &one, Vec::new());
        for ((factor, entry), column) in relation.iter().zip(row).zip(columns) {
            if !column.divisor.is_one() {
                sum = Polynomial::dot(&[&pairs[..], &[(&sum, divisor)]].concat(), effort)?;
                (divisor, pairs) = (&column.divisor, Vec::new());
            }
            pairs.push((factor, *entry));
        }
        if !Polynomial::dot(&[&pairs[..], &[(&sum, divisor)]].concat(), effort)?.is_zero() {
            return Ok(false);
        }
    }
    Ok(relation.last().is_some_and(|last| !last.is_zero()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(entries: [&Polynomial; 2]) -> Column {
        let [first, second] = entries.map(|it| Multivariate::from(it.clone()));
        first.plus(&second.times(&Multivariate::variable(0), &Effort::ample()).unwrap()).into()
    }

    #[test]
    fn it_finds_cramers_solution_whatever_the_size_of_the_coefficients() {
        let effort = Effort::ample();
        for bits in [1, 17, 38, 60, 200] {
            let long = Int::from(2i64).pow(&Int::Small(bits)).unwrap();
            let a = Polynomial::new(vec![&long + 1, Int::ZERO, -&long]);
            let [b, c, d] = [&[3, 1][..], &[0, 0, 0, 5], &[-7]].map(Polynomial::of);
            let (one, zero) = (Polynomial::one(), Polynomial::ZERO);
            let columns = [column([&a, &b]), column([&c, &d]), column([&one, &zero])];
            let determinant = Polynomial::dot(&[(&a, &d), (&b.negated(), &c)], &effort).unwrap();
            let expected = vec![d, b.negated(), determinant.negated()];
            assert_eq!(relation(&columns, &effort), Ok(Some(expected)));
            assert_eq!(relation(&columns[..2], &effort), Ok(None));
        }
    }

    #[test]
    fn a_column_of_zeros_is_its_own_relation() {
        let columns = [Multivariate::one().into(), Multivariate::default().into()];
        let expected = vec![Polynomial::ZERO, Polynomial::one()];
        assert_eq!(relation(&columns, &Effort::ample()), Ok(Some(expected)));
    }
}
