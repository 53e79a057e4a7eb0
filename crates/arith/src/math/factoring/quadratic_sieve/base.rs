//! The factor base: the small primes that can divide y^2 - k*n.

use crate::math::{SmallField, primes_up_to};
use crate::num::{Int, ToIndex};

const LARGEST_MULTIPLIER: u32 = 127;

/// The primes by which a multiplier is judged go up to here.
const LARGEST_JUDGE: usize = 300;

pub(super) struct FactorBase {
    /// k*n, which is 1 modulo 4.
    pub multiple: Int,
    /// The odd primes modulo which it is a square.
    pub primes: Vec<u32>,
    pub fields: Vec<SmallField>,
    /// Its square root modulo each.
    pub roots: Vec<u32>,
}

impl FactorBase {
    pub fn new(n: &Int, size: usize) -> Self {
        let multiple = n * i64::from(multiplier(n));
        let (mut primes, mut fields, mut roots) = (Vec::new(), Vec::new(), Vec::new());
        // Half of all primes serve, and there are over 3*size of them up to here.
        for prime in primes_up_to(3 * size * (size.ilog2().index() + 2)).skip(1) {
            let field = SmallField::new(prime as u32);
            if let Some(root) = field.square_root(field.element(&multiple)) {
                primes.push(prime as u32);
                fields.push(field);
                roots.push(root);
            }
            if primes.len() == size {
                break;
            }
        }
        Self { multiple, primes, fields, roots }
    }
}

/// The k for which small primes take most from the values, less what k adds to them, after Knuth
/// and Schroeppel.
fn multiplier(n: &Int) -> u32 {
    let modulo_8 = n.modulo(&Int::Small(8)).clamped() as u32;
    let candidates = (1..=LARGEST_MULTIPLIER).filter(|k| k * modulo_8 % 4 == 1);
    let squarefree = candidates.filter(|k| [9, 25, 49, 121].iter().all(|square| k % square != 0));
    let of_two = |k| if k * modulo_8 % 8 == 1 { 2.0 } else { 0.0 };
    let mut scores = Vec::from_iter(squarefree.map(|k| (k, of_two(k) - f64::from(k).log2() / 2.0)));
    for prime in primes_up_to(LARGEST_JUDGE).skip(1).map(|prime| prime as u32) {
        let (field, bits) = (SmallField::new(prime), f64::from(prime).log2());
        let mut gains = vec![0.0; prime.index()];
        for root in 1..=prime / 2 {
            gains[field.times(root, root).index()] = 2.0 * bits / f64::from(prime - 1);
        }
        gains[0] = bits / f64::from(prime);
        let residue = field.element(n);
        scores.iter_mut().for_each(|(k, score)| *score += gains[field.times(*k, residue).index()]);
    }
    scores.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(1, |(k, _)| k)
}
