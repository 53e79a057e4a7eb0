//! Linear recurrences with constant coefficients: `signature[i]` multiplies a(n-1-i).

use super::modular::{Field, lift};
use crate::failure::Result;
use crate::num::{Budget, Int, ProductSum, ToIndex, check_bits, polynomial_product};

/// The term after `earlier`, which has at least as many terms as the signature.
pub fn next_term<'a>(signature: &[Int], earlier: impl DoubleEndedIterator<Item = &'a Int>) -> Int {
    dot(signature, earlier.rev())
}

fn dot<'a>(factors: &[Int], terms: impl Iterator<Item = &'a Int>) -> Int {
    let mut sum = ProductSum::default();
    factors.iter().zip(terms).for_each(|(factor, term)| sum.add(factor, term));
    sum.total()
}

/// The shortest signature that all these terms satisfy; it ends in zeros if the first terms are
/// irregular. It holds for ever if the sequence is known to have a recurrence of at most half as
/// many terms. It is found modulo primes, and then verified exactly.
pub fn shortest_signature(terms: &[Int], budget: &Budget) -> Option<Vec<Int>> {
    let image = |field: Field| {
        budget.check().ok()?;
        Some(field.shortest_recurrence(&Vec::from_iter(terms.iter().map(|it| field.element(it)))))
    };
    let most_primes = 12 + terms.iter().map(Int::bits).max()?.index() / 16 + terms.len() / 16;
    let denominator = lift(most_primes, image)?;
    let signature = denominator[1..].iter().map(|it| Some(-it.integer()?));
    let signature = signature.collect::<Option<Vec<_>>>()?;
    let holds =
        |n: usize| budget.check().is_ok() && next_term(&signature, terms[..n].iter()) == terms[n];
    (2 * signature.len() <= terms.len() && (signature.len()..terms.len()).all(holds))
        .then_some(signature)
}

/// The d terms that lie `steps` places after the d terms of `window`, where d is the order.
///
/// Fiduccia's method: if x^steps = Sum r(i) x^i modulo the characteristic polynomial, then
/// a(n + steps) = Sum r(i) a(n + i).
///
/// # Complexity
/// O(d^2 log steps) multiplications; retains O(d) numbers.
pub fn jump(signature: &[Int], window: &[Int], steps: u64, budget: &Budget) -> Result<Vec<Int>> {
    let remainder = power_of_x(signature, steps, budget)?;
    let mut terms = window.to_vec();
    for _ in 1..signature.len() {
        let term = next_term(signature, terms.iter());
        budget.hold("the terms of the recurrence", terms.len() as u64, term.bits().index() / 8)?;
        terms.push(term);
    }
    Ok(terms.windows(signature.len()).map(|terms| dot(&remainder, terms.iter())).collect())
}

/// A jump is some 64 squarings of order^2 products; a step is a product a coefficient.
pub fn jump_is_shorter(signature: &[Int], steps: u64) -> bool {
    let taps = signature.iter().filter(|c| !c.is(0)).count().max(1) as u64;
    steps > 64 * (signature.len() as u64).pow(2) / taps
}

/// The coefficients of x^exponent modulo the characteristic polynomial, lowest first.
fn power_of_x(signature: &[Int], exponent: u64, budget: &Budget) -> Result<Vec<Int>> {
    let order = signature.len() as u64;
    let mut power = vec![Int::ONE];
    for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
        power = polynomial_product(&power, &power, (2 * power.len()).saturating_sub(1), budget)?;
        if exponent >> bit & 1 == 1 {
            power.insert(0, Int::ZERO);
        }
        reduce(&mut power, signature);

        // Repeated roots account for at most 66 bits each. The rest grows in proportion to the
        // exponent, so a result that is too large is known while the numbers are still small.
        let bits = power.iter().map(Int::bits).max().unwrap_or(0);
        let growth = exponent as f64 / (exponent >> bit) as f64;
        let final_bits = bits.saturating_sub(66 * order) as f64 * growth;
        check_bits(final_bits)?;
        budget.hold("the jump to this index", 3 * order, (final_bits as u64).index() / 8)?;
    }
    Ok(power)
}

fn reduce(polynomial: &mut Vec<Int>, signature: &[Int]) {
    while polynomial.len() > signature.len()
        && let Some(top) = polynomial.pop()
    {
        for (lower, coefficient) in polynomial.iter_mut().rev().zip(signature) {
            if !coefficient.is(0) {
                *lower = &*lower + &(&top * coefficient);
            }
        }
    }
}
