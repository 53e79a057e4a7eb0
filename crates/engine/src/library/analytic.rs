//! Built-in names as functions that can be analyzed: the longer `analytic` fields of the records.

use arith::failure::Result;
use arith::num::Ratio;
use arith::real::analysis::{Function, Operation};

use crate::eval::analysis::Call;

/// `(e^x + sign*e^-x)/2`.
pub fn hyperbolic(call: &mut Call, sign: i64) -> Result<Function> {
    let power = call.apply(Operation::Exp)?;
    power.plus(&power.inverse()?.times_small(sign)?)?.over(&power.small(2))
}

/// In powers of e^-x, so that nothing large has to cancel.
pub fn tanh(call: &mut Call) -> Result<Function> {
    let power = call.apply(Operation::Exp)?.raised(-2, 1)?;
    power.negated()?.plus_small(1)?.over(&power.plus_small(1)?)
}

pub fn arcsin(x: &Function) -> Result<Function> {
    let cosine = x.raised(2, 1)?.negated()?.plus_small(1)?.raised(1, 2)?;
    x.over(&cosine.plus_small(1)?)?.apply(Operation::Arctan)?.times_small(2)
}

pub fn arccos(call: &mut Call) -> Result<Function> {
    let x = call.function(0)?;
    call.pi()?.over(&x.small(2))?.minus(&arcsin(&x)?)
}

/// `log(x + sqrt(x^2 + sign))`.
pub fn area(call: &mut Call, sign: i64) -> Result<Function> {
    let x = call.function(0)?;
    x.plus(&x.raised(2, 1)?.plus_small(sign)?.raised(1, 2)?)?.apply(Operation::Log)
}

pub fn arctanh(call: &mut Call) -> Result<Function> {
    let x = call.function(0)?;
    x.plus_small(1)?.over(&x.negated()?.plus_small(1)?)?.apply(Operation::Log)?.over(&x.small(2))
}

/// From s = 11 on, the terms after 2^-s add up to less than 3^-s*2.
pub fn zeta(call: &mut Call) -> Result<Function> {
    let s = call.function(0)?;
    let power = |base| s.small(base).pow(&s.negated()?);
    // This factor is 1, and makes sure that s is large.
    let guard = call.large(0)?.over(&s)?;
    power(2)?.plus(&power(3)?.times(&s.between(1, 2, 1)?)?.times(&guard)?)?.plus_small(1)
}

/// With a constant top it is a rising product, which has no poles of Gamma to pass.
pub fn binomial(call: &mut Call) -> Result<Function> {
    let (n, k) = (call.function(0)?, call.integer(1)?);
    if n.as_constant().is_some() {
        return n.small(-1).pow(&k)?.times(&n.negated()?.pochhammer(&k)?)?.over(&k.factorial()?);
    }
    n.factorial()?.over(&k.factorial()?)?.over(&n.minus(&k)?.factorial()?)
}

pub fn catalan(call: &mut Call) -> Result<Function> {
    let n = call.integer(0)?;
    n.times_small(2)?.factorial()?.over(&n.factorial()?)?.over(&n.plus_small(1)?.factorial()?)
}

/// With r the least positive residue of n modulo the step s, it is the product of r, r + s, ..., n.
pub fn multifactorial(call: &mut Call) -> Result<Function> {
    let (n, step) = (call.integer(0)?, call.integer(1)?);
    let count = n.plus_small(-1)?.over(&step)?.apply(Operation::Floor)?.plus_small(1)?;
    let first = n.over(&step)?.minus(&count)?.plus_small(1)?;
    let last = n.over(&step)?.factorial()?;
    step.pow(&count)?.times(&last)?.over(&first.apply(Operation::Gamma)?)
}

/// `phi^n + sign*(-1/phi)^n`.
pub fn binet(call: &mut Call, sign: i64) -> Result<Function> {
    let n = call.integer(0)?;
    let phi = n.small(5).raised(1, 2)?.plus_small(1)?.times(&n.constant(Ratio::HALF))?;
    phi.pow(&n)?.plus(&phi.inverse()?.negated()?.pow(&n)?.times_small(sign)?)
}

pub fn fibonacci(call: &mut Call) -> Result<Function> {
    let difference = binet(call, -1)?;
    difference.over(&difference.small(5).raised(1, 2)?)
}

/// From n = 6 on, prime(n)/n lies between log(n) and log(n) + log(log(n)) (Rosser).
pub fn prime(call: &mut Call) -> Result<Function> {
    let n = call.large(0)?;
    n.times(&n.apply(Operation::Log)?)?.times(&n.between(8, 11, 8)?)
}

/// From n = 11 on, log(n#)/n lies between 1/2 and 1.02 (Rosser and Schoenfeld).
pub fn primorial(call: &mut Call) -> Result<Function> {
    let n = call.large(0)?;
    n.times(&n.between(25, 51, 50)?)?.apply(Operation::Exp)
}
