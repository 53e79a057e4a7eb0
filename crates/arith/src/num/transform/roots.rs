//! Roots of unity, in the order in which a transform meets them.
//!
//! Node j of a transform holds a polynomial modulo x^n - w(j)^2, and splits it into nodes 2j and
//! 2j + 1 by x^(n/2) = w(j) or -w(j). Here w(2^k) is a root of order 2^(k+2), and w(j) is the product
//! of those for the bits of j. So three short tables serve every size.

use super::field::{Field, PRIMES, Point, power_modulo, product_modulo};

pub const TABLE: usize = 256;
pub const MOST_POINTS: usize = 2 * TABLE.pow(3);

/// One for each prime.
const NONRESIDUES: [u64; 4] = [11, 3, 3, 3];

/// w(j) for the values of each byte of j.
pub struct Roots([[Point; TABLE]; 3]);

pub static FORWARD: Roots = Roots::new(false);
pub static INVERSE: Roots = Roots::new(true);

impl Roots {
    const fn new(is_inverse: bool) -> Self {
        let (mut tables, mut byte) = ([[Point::ZERO; TABLE]; 3], 0);
        while byte < 3 {
            let (mut residues, mut entry) = ([[1; 4]; TABLE], 4);
            while entry < 4 * TABLE {
                let (j, lane) = (entry / 4, entry % 4);
                let (prime, others) = (PRIMES[lane], j & (j - 1));
                residues[j][lane] = if others == 0 {
                    let share = (prime - 1) >> (8 * byte as u32 + j.ilog2() + 2);
                    let exponent = if is_inverse { prime - 1 - share } else { share };
                    power_modulo(NONRESIDUES[lane], exponent, prime)
                } else {
                    product_modulo(residues[others][lane], residues[j - others][lane], prime)
                };
                tables[byte][j] = Point::of(residues[j]);
                entry += 1;
            }
            tables[byte][0] = Point([1.0; 4]);
            byte += 1;
        }
        Self(tables)
    }

    #[inline(always)]
    pub fn first(&self) -> &[Point; TABLE] {
        &self.0[0]
    }

    /// At most 0.56*p in size.
    #[inline(always)]
    pub fn of(&self, field: impl Field, node: usize) -> Point {
        let [low, middle, high] = &self.0;
        let above = field.times(middle[node / TABLE % TABLE], high[node / TABLE / TABLE]);
        field.times(low[node % TABLE], above)
    }
}
