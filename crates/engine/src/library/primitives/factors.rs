//! Functions of the prime factors of a positive integer.

use arith::failure::Result;
use arith::math::arithmetic::{multiplicative, sigma, totient};
use arith::math::combinatorics::binomial;
use arith::math::machine::{self, power};
use arith::math::orders;
use arith::num::{Int, Ratio};

use crate::eval::Call;
use crate::export::{Code, Field, Type, at_least, gp};
use crate::library::Meaning::{self, Integer};
use crate::library::bounds::growing;
use crate::library::machine::MachineFunction::{self, Additive, Multiplicative};
use crate::library::machine::{AtPrimePowers, both_widths};
use crate::library::record::records;
use crate::library::{Bounds, FunctionRecord};

records! {
    OfFactors: FunctionRecord;

    Tau {
        names: "tau, numdiv, d",
        parameters: "n",
        doc: "The number of divisors (A000005).",
        examples: "tau(n) -> 1, 2, 2, 3, 2, 4, 2, 4, 3, 4, 2, 6",
        meaning: Integer(|call| multiplicative(&call.factors(0)?, |_, e| Ok(Int::Small(e + 1)))),
        machine: Multiplicative(AtPrimePowers {
            value: both_widths!(|[_, e, _]| Some(e + 1)),
            at_primes: Some([0, 2]),
        }),
        bounds: Bounds::AtLeast(1),
        analytic: |call| call.at_most_power(1),
        export: |call| call.of_integers(gp("numdiv").py("int(divisor_count($))"), at_least(1)),
    }
    Piltz {
        names: "tau_, d_",
        parameters: "k, n",
        doc: "The number of ways to write n as an ordered product of k >= 0 factors.",
        examples: "tau_3(n) -> 1, 3, 3, 6, 3, 9, 3, 10, 6, 9, 3, 18",
        meaning: Integer(|call| {
            let (k, factors) = (call.natural(0)?, call.factors(1)?);
            multiplicative(&factors, |_, e| binomial(&(&k + (e - 1)), &Int::Small(e), call.budget()))
        }),
        machine: Multiplicative(AtPrimePowers {
            value: both_widths!(|[_, e, k]| machine::binomial(k.checked_add(e - 1)?, e)),
            at_primes: None,
        }),
        export: |call| {
            let helper = "piltz(k, n) = vecprod([binomial(e + k - 1, e) | e <- factor(n)[, 2]]);";
            call.of_integers(gp(helper).py("def piltz(k, n): return prod(comb(e + k - 1, e) for e in factorint(n).values())"), at_least(0))
        },
        convention: "the number of ordered factorizations into so many factors",
    }
    Sigma {
        names: "sigma",
        parameters: "n",
        doc: "The sum of the divisors (A000203).",
        examples: "sigma(n) -> 1, 3, 4, 7, 6, 12, 8, 15, 13, 18, 12, 28",
        meaning: Integer(|call| sigma(&call.factors(0)?, &Int::ONE)),
        machine: Multiplicative(AtPrimePowers {
            value: both_widths!(|[p, e, _]| machine::geometric_sum(p, e)),
            at_primes: Some([1, 1]),
        }),
        bounds: Bounds::OfNumbers(|n| growing(&n[0], Some)),
        analytic: |call| call.at_most_power(2),
        export: |call| call.of_integers(gp("sigma").py("int(divisor_sigma($))"), at_least(1)),
    }
    SigmaK {
        names: "sigma_",
        parameters: "k, n",
        doc: "The sum of the k-th powers of the divisors.",
        examples: "sigma_2(n) -> 1, 5, 10, 21, 26, 50, 50, 85; \
            n*sigma_{-1}(n) -> 1, 3, 4, 7, 6, 12, 8, 15",
        meaning: Meaning::Number(|call| {
            let [k, n] = call.integers()?;
            let sum = sigma(&call.factors_of(n.clone())?, &k.abs())?;
            Ok(if k.is_negative() { Ratio::new(&sum, &n.pow(&-&k)?)?.into() } else { sum.into() })
        }),
        machine: Multiplicative(AtPrimePowers {
            value: both_widths!(|[p, e, k]| machine::geometric_sum(power(p, k)?, e)),
            at_primes: None,
        }),
        export: |call| {
            let arguments = call.integers()?;
            let is_whole = arguments[0].of.is_at_least(0);
            let of = if is_whole { at_least(1) } else { Type::of(Field::Rational) };
            let fractional = "def sigma(n, k): return sum(S(d)**k for d in divisors(n))";
            let routine = gp("sigma").py(if is_whole { "int(divisor_sigma($))" } else { fractional });
            Ok(Code::call(routine, arguments.into_iter().rev(), of))
        },
    }
    UnitarySigma {
        names: "usigma, UnitarySigma",
        parameters: "n",
        doc: "The sum of the unitary divisors (A034448).",
        examples: "usigma(n) -> 1, 3, 4, 5, 6, 12, 8, 9, 10, 18, 12, 20",
        meaning: Integer(|call| multiplicative(&call.factors(0)?, |p, e| Ok(&p.pow(&Int::Small(e))? + 1))),
        machine: Multiplicative(AtPrimePowers {
            value: both_widths!(|[p, e, _]| power(p, e)?.checked_add(1)),
            at_primes: Some([1, 1]),
        }),
        bounds: Bounds::OfNumbers(|n| growing(&n[0], Some)),
        export: |call| {
            call.of_integers(gp("usigma(n) = sumdiv(n, d, d*(gcd(d, n/d) == 1));").py("int(udivisor_sigma($))"), at_least(1))
        },
    }
    Carmichael {
        names: "carmichael, CarmichaelLambda",
        parameters: "n",
        doc: "Carmichael's lambda (A002322): the greatest multiplicative order modulo n.",
        examples: "carmichael(n) -> 1, 1, 2, 2, 4, 2, 6, 2, 6, 4, 10, 2",
        meaning: Integer(|call| orders::carmichael(&call.factors(0)?)),
        machine: MachineFunction::OfFactors(|factors| {
            // It divides phi(n), so nothing overflows.
            factors.iter().fold(1, |lcm, &(p, e)| {
                let part = (1 + i64::from(p == 2 && e > 2)..e).fold(p - 1, |part, _| part * p);
                lcm / machine::gcd(lcm, part).unwrap_or(1) * part
            })
        }),
        bounds: Bounds::AtLeast(1),
        phrases: "Carmichael function of, Carmichael lambda function of, reduced totient of",
        export: |call| call.of_integers(gp("carmichael(n) = lcm(znstar(n)[2]);").py("int(reduced_totient($))"), at_least(1)),
    }
    Phi {
        names: "phi, eulerphi, totient",
        parameters: "n",
        doc: "Euler's totient: how many of 1, ..., n are coprime to n (A000010).",
        examples: "phi(n) -> 1, 1, 2, 2, 4, 2, 6, 4, 6, 4, 10, 4",
        meaning: Integer(|call| totient(&call.factors(0)?, &Int::ONE)),
        machine: Multiplicative(AtPrimePowers {
            value: both_widths!(|[p, e, _]| machine::times_power(p - 1, p, e - 1)),
            at_primes: Some([1, -1]),
        }),
        bounds: Bounds::AtLeast(1),
        analytic: |call| call.at_most_power(1),
        export: |call| call.of_integers(gp("eulerphi").py("int(totient($))"), at_least(1)),
        phrases: "Euler totient function of, Euler totient of, Euler phi function of, totient of, Euler ' s totient of, Euler phi of, Euler ' s phi of",
    }
    Jordan {
        names: "J_",
        parameters: "k, n",
        doc: "Jordan's totient, for k >= 0.",
        examples: "J_2(n) -> 1, 3, 8, 12, 24, 24, 48, 48",
        meaning: Integer(|call| {
            let [k, n] = call.integers()?;
            totient(&call.factors_of(n)?, &call.at_least(0, k)?)
        }),
        machine: Multiplicative(AtPrimePowers {
            value: both_widths!(|[p, e, k]| {
                power(p, k).and_then(|base| machine::times_power(base - 1, base, e - 1))
            }),
            at_primes: None,
        }),
        export: |call| {
            call.of_integers(gp("jordan(k, n) = sumdiv(n, d, moebius(n/d)*d^k);").py("def jordan(k, n): return sum(int(mobius(n//d))*d**k for d in divisors(n))"), at_least(0))
        },
    }
    Psi {
        names: "psi",
        parameters: "n",
        doc: "Dedekind's psi function (A001615): n times the product of 1 + 1/p over the primes \
            that divide n.",
        examples: "psi(n) -> 1, 3, 4, 6, 6, 12, 8, 12, 12, 18, 12, 24",
        meaning: Integer(|call| {
            // Of a fraction or a series, psi is the digamma function or one of Ramanujan's.
            let factors = call.integer_or_unable(0).and_then(|n| call.factors_of(n))?;
            multiplicative(&factors, |p, e| (p + 1).times(&p.pow(&Int::Small(e - 1))?))
        }),
        machine: Multiplicative(AtPrimePowers {
            value: both_widths!(|[p, e, _]| machine::times_power(p + 1, p, e - 1)),
            at_primes: Some([1, 1]),
        }),
        bounds: Bounds::OfNumbers(|n| growing(&n[0], Some)),
        export: |call| {
            call.of_integers(gp("dedekind(n) = sumdiv(n, d, moebius(d)^2*n/d);").py("def dedekind(n): return sum(n//d for d in divisors(n) if mobius(d))"), at_least(1))
        },
        phrases: "Dedekind psi function of",
        convention: "Dedekind's psi function (A001615)",
    }
    Mu {
        names: "mu, moebius, mobius, MoebiusMu",
        parameters: "n",
        doc: "The Moebius function (A008683).",
        examples: "mu(n) -> 1, -1, -1, 0, -1, 1, -1, 0, 0, 1, -1, 0",
        meaning: Integer(|call| {
            multiplicative(&call.factors(0)?, |_, e| Ok(Int::Small(-i64::from(e == 1))))
        }),
        machine: Multiplicative(AtPrimePowers {
            value: both_widths!(|[_, e, _]| Some(if e == 1 { -1 } else { 0 })),
            at_primes: Some([0, -1]),
        }),
        analytic: |call| call.at_most_power(0),
        export: |call| call.of_integers(gp("moebius").py("int(mobius($))"), at_least(-1)),
        phrases: "Moebius function of, Moebius of, Mobius of",
    }
    Omega {
        names: "omega, PrimeNu",
        parameters: "n",
        doc: "The number of distinct prime factors (A001221).",
        examples: "omega(n) -> 0, 1, 1, 1, 1, 2, 1, 1, 1, 2, 1, 2",
        meaning: Integer(|call| additive(call, |_, _| Int::ONE)),
        machine: Additive(AtPrimePowers {
            value: both_widths!(|_| Some(1)),
            at_primes: Some([0, 1]),
        }),
        analytic: |call| call.at_most_power(1),
        export: |call| call.of_integers(gp("omega").py("int(primenu($))"), at_least(0)),
    }
    BigOmega {
        names: "bigomega, Omega, PrimeOmega",
        parameters: "n",
        doc: "The number of prime factors, with repeats (A001222).",
        examples: "bigomega(n) -> 0, 1, 1, 2, 1, 2, 1, 3, 2, 2, 1, 3",
        meaning: Integer(|call| additive(call, |_, e| Int::Small(e))),
        machine: Additive(AtPrimePowers {
            value: both_widths!(|[_, e, _]| Some(e)),
            at_primes: Some([0, 1]),
        }),
        analytic: |call| call.at_most_power(1),
        export: |call| call.of_integers(gp("bigomega").py("int(primeomega($))"), at_least(0)),
    }
    Rad {
        names: "rad",
        parameters: "n",
        doc: "The product of the distinct prime factors (A007947).",
        examples: "rad(n) -> 1, 2, 3, 2, 5, 6, 7, 2, 3, 10, 11, 6",
        meaning: Integer(|call| multiplicative(&call.factors(0)?, |p, _| Ok(p.clone()))),
        machine: Multiplicative(AtPrimePowers {
            value: both_widths!(|[p, _, _]| Some(p)),
            at_primes: Some([1, 0]),
        }),
        bounds: Bounds::AtLeast(1),
        export: |call| call.of_integers(gp("rad(n) = vecprod(factor(n)[, 1]);").py("prod(primefactors($))"), at_least(1)),
        phrases: "squarefree kernel of, radical of",
    }
    Core {
        names: "core",
        parameters: "n",
        doc: "n over the largest square that divides it (A007913).",
        examples: "core(n) -> 1, 2, 3, 1, 5, 6, 7, 2, 1, 10, 11, 3",
        meaning: Integer(|call| multiplicative(&call.factors(0)?, |p, e| p.pow(&Int::Small(e % 2)))),
        machine: Multiplicative(AtPrimePowers {
            value: both_widths!(|[p, e, _]| Some(if e % 2 == 1 { p } else { 1 })),
            at_primes: Some([1, 0]),
        }),
        export: |call| call.of_integers(gp("core").py("core"), at_least(1)),
        phrases: "squarefree part of",
    }
    Gpf {
        names: "gpf",
        parameters: "n",
        doc: "The greatest prime factor, and 1 at 1 (A006530).",
        examples: "gpf(n) -> 1, 2, 3, 2, 5, 3, 7, 2, 3, 5, 11, 3",
        meaning: Integer(|call| Ok(call.factors(0)?.pop().map_or(Int::ONE, |(p, _)| p))),
        machine: MachineFunction::OfFactors(|factors| factors.last().map_or(1, |&(p, _)| p)),
        bounds: Bounds::AtLeast(1),
        export: |call| {
            call.of_integers(gp("gpf(n) = if(n == 1, 1, vecmax(factor(n)[, 1]));").py("max(primefactors($), default=1)"), at_least(1))
        },
    }
    Sopf {
        names: "sopf",
        parameters: "n",
        doc: "The sum of the distinct prime factors (A008472).",
        examples: "sopf(n) -> 0, 2, 3, 2, 5, 5, 7, 2, 3, 7, 11, 5",
        meaning: Integer(|call| additive(call, |p, _| p.clone())),
        machine: Additive(AtPrimePowers {
            value: both_widths!(|[p, _, _]| Some(p)),
            at_primes: Some([1, 0]),
        }),
        export: |call| call.of_integers(gp("sopf(n) = vecsum(factor(n)[, 1]);").py("sum(primefactors($))"), at_least(0)),
    }
    Sopfr {
        names: "sopfr",
        parameters: "n",
        doc: "The sum of the prime factors, with repeats (A001414).",
        examples: "sopfr(n) -> 0, 2, 3, 4, 5, 5, 7, 6, 6, 7, 11, 7",
        meaning: Integer(|call| additive(call, |p, e| p * e)),
        machine: Additive(AtPrimePowers {
            value: both_widths!(|[p, e, _]| p.checked_mul(e)),
            at_primes: Some([1, 0]),
        }),
        export: |call| {
            let helper = "sopfr(n) = my(f = factor(n)); sum(i = 1, #f~, f[i, 1]*f[i, 2]);";
            call.of_integers(gp(helper).py("sum(factorint($, multiple=True))"), at_least(0))
        },
    }
}

/// The sum of `at(p, e)` over the prime powers of the argument.
fn additive(call: &mut Call, at: fn(&Int, i64) -> Int) -> Result<Int> {
    Ok(call.factors(0)?.iter().fold(Int::ZERO, |sum, (p, e)| &sum + &at(p, *e as i64)))
}
