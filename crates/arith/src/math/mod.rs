//! Pure mathematics on integers and fractions.

pub mod arithmetic;
pub mod automata;
mod binomial;
pub mod bits;
pub mod classes;
pub mod combinatorics;
pub mod digits;
mod factoring;
mod linear_recurrence;
pub mod machine;
pub mod matrices;
pub mod modular;
mod moebius;
mod montgomery;
pub mod numeration;
pub mod orders;
pub mod patterns;
mod primality;
mod primes;
pub mod residues;
mod sieve;
mod small_field;
mod tables;
mod trial;

pub use binomial::binomial;
pub use factoring::Factors;
pub use linear_recurrence::{jump, jump_is_shorter, next_term, shortest_signature};
pub use moebius::{inverse_euler_transform, moebius_transform};
pub use primality::is_prime_u64;
pub use primes::{Primes, primes_up_to};
pub use sieve::PrimeWindow;
pub use small_field::SmallField;
pub use tables::{Atom, Step, Stirling, Tables};
