//! Pure mathematics on integers and fractions.

pub mod arithmetic;
mod binomial;
pub mod bits;
pub mod combinatorics;
mod convolution;
pub mod digits;
mod interval;
mod linear_recurrence;
pub mod machine;
pub mod matrices;
pub mod modular;
pub mod numeration;
pub mod orders;
pub mod patterns;
mod polynomial;
mod primes;
pub mod residues;
mod rho;
mod sieve;
mod tables;

pub use binomial::binomial;
pub use convolution::{BinomialConvolution, SeriesTerms};
pub use interval::Interval;
pub use linear_recurrence::{jump, jump_is_shorter, next_term};
pub use primes::{Factors, Primes, is_prime_u64, primes_up_to};
pub use sieve::PrimeWindow;
pub use tables::{Stirling, Tables};
