//! Analysis with proved error bounds: infinite sums and products, integrals, limits and roots.
//!
//! All rest on one method. A [`Function`] is expanded for all k from some N on, as a sum of parts
//! `scale(k)*model(N/k)`. A *scale* is a product such as `k^k*3^k*k^2*log(k)`, and a *model* is a
//! polynomial with a bound on what it leaves out. The tail of a sum or an integral then has a closed
//! form. Near a finite point c, the substitution x = c + 1/k gives the same kind of expansion.
//!
//! An expansion that fails proves nothing, and the caller tries a larger N.

mod classes;
mod expansion;
mod frame;
mod function;
mod growth;
mod integral;
mod limit;
mod model;
mod primes;
mod products;
mod root;
mod scale;
mod size;
mod stepping;
mod stirling;
mod sum;
mod tail;
mod values;

pub use function::{Function, Operation};
pub use integral::integral;
pub use limit::limit;
pub(crate) use products::Products;
pub use root::{Which, lambert_w, root};
pub use sum::{Indices, product, sum};

use super::Number;
use crate::failure::{Failure, Result};
use crate::num::Ratio;

/// The ends of an open interval; `None` is no end.
pub type Ends = [Option<Number>; 2];

/// For a step that does not hold from this N on. The user never sees it.
fn unproved() -> Failure {
    Failure::unable("no bound is proved")
}

fn require(holds: bool) -> Result<()> {
    if holds { Ok(()) } else { Err(unproved()) }
}

/// `None` for any failure that another try may avoid.
fn tried<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Failure::Undefined(_) | Failure::Unable(_)) => Ok(None),
        Err(failure @ Failure::Cancelled) => Err(failure),
    }
}

fn fraction(top: i64, bottom: i64) -> Result<Number> {
    Ratio::new(&top.into(), &bottom.into()).map(Number::from)
}
