//! What an integer may be said to be. A number that is not an integer has none of these properties.

use arith::failure::{Failure, Result};
use arith::math::arithmetic::{is_square_modulo, valuation};
use arith::math::{digits, is_prime_u64, machine};
use arith::num::Int;

use crate::export::{Code, Expression, Routine, gp};
use crate::library::Fact;
use crate::library::machine::MachineProperty::{OfMagnitude, OfPair, OfPositive, OfValue, Parity};
use crate::library::record::{PropertyRecord, records};

records! {
    Property: PropertyRecord;

    Prime {
        names: "prime",
        parameters: "n",
        doc: "Above 1, with no divisor but 1 and itself (A000040).",
        examples: "n is prime -> 2, 3, 5, 7, 11, 13, 17, 19",
        meaning: |n, _, primes| primes.test(n),
        machine: OfValue(|n| Some(n > 1 && is_prime_u64(n.try_into().ok()?))),
        export: |call| call.property(gp("ispseudoprime").py("isprime")),
    }
    Composite {
        names: "composite",
        parameters: "n",
        doc: "Above 1, and not prime (A002808).",
        examples: "n is composite -> 4, 6, 8, 9, 10, 12, 14, 15",
        meaning: |n, _, primes| Ok(*n > Int::ONE && !primes.test(n)?),
        machine: OfValue(|n| Some(n > 1 && !is_prime_u64(n.try_into().ok()?))),
        export: |call| call.property(gp("iscomposite(n) = n > 1 && !ispseudoprime(n);").py("def iscomposite(n): return n > 1 and not isprime(n)")),
    }
    Semiprime {
        names: "a semiprime",
        parameters: "n",
        doc: "A product of two primes, which may be equal (A001358).",
        examples: "n is a semiprime -> 4, 6, 9, 10, 14, 15, 21, 22",
        meaning: |n, _, primes| primes.is_semiprime(n),
        machine: OfPositive(|factors| matches!(factors, [(_, 2)] | [(_, 1), (_, 1)])),
        export: |call| call.property(gp("issemiprime(n) = n > 1 && bigomega(n) == 2;").py("def issemiprime(n): return n > 1 and primeomega(n) == 2")),
    }
    PrimePower {
        names: "a prime power",
        parameters: "n",
        doc: "p^e for a prime p and e >= 1. So 1 is not one (A246655).",
        examples: "n is a prime power -> 2, 3, 4, 5, 7, 8, 9, 11",
        meaning: |n, _, primes| primes.is_prime_power(n),
        machine: OfPositive(|factors| factors.len() == 1),
        export: |call| call.property(gp("isprimepower").py("def isprimepower(n): return n > 1 and len(factorint(n)) == 1")),
    }
    Squarefree {
        names: "squarefree",
        parameters: "n",
        doc: "No square above 1 divides it (A005117).",
        examples: "n is squarefree -> 1, 2, 3, 5, 6, 7, 10, 11",
        meaning: |n, _, primes| {
            Ok(!n.is(0) && primes.factors(&n.abs())?.iter().all(|(_, e)| *e == 1))
        },
        machine: OfMagnitude(|factors| factors.iter().all(|&(_, e)| e == 1)),
        export: |call| call.property(gp("issquarefree").py("def issquarefree(n): return n != 0 and mobius(abs(n)) != 0")),
    }
    Even {
        names: "even",
        parameters: "n",
        doc: "A multiple of 2.",
        examples: "n is even -> 2, 4, 6, 8",
        meaning: |n, _, _| Ok(!n.is_odd()),
        machine: Parity(0),
        export: |call| call.property_by(|n, _| Some(has_parity(n, 0))),
    }
    Odd {
        names: "odd",
        parameters: "n",
        doc: "One more than a multiple of 2.",
        examples: "n is odd -> 1, 3, 5, 7",
        meaning: |n, _, _| Ok(n.is_odd()),
        machine: Parity(1),
        export: |call| call.property_by(|n, _| Some(has_parity(n, 1))),
        facts: &[Fact::NarrowsPrimes],
    }
    Integer {
        names: "an integer",
        parameters: "n",
        doc: "A whole number of either sign.",
        examples: "2*n/3 is an integer -> 3, 6, 9, 12",
        meaning: |_, _, _| Ok(true),
        machine: OfValue(|_| Some(true)),
        export: |call| call.property_by(|_, _| None),
    }
    Square {
        names: "a square, a perfect square",
        parameters: "n",
        doc: "k^2 for an integer k (A000290).",
        examples: "n is a square -> 1, 4, 9, 16, 25, 36, 49, 64",
        meaning: |n, _, _| Ok(!n.is_negative() && n.exact_root(2).is_some()),
        machine: OfValue(|n| Some(machine::is_square(n))),
        export: |call| call.property(gp("issquare").py("is_square")),
    }
    SquareModulo {
        names: "a square, a perfect square",
        parameters: "n, m",
        doc: "Congruent to a square, which may be 0.",
        examples: "n is a square mod 7 -> 1, 2, 4, 7, 8, 9, 11, 14",
        meaning: |n, m, primes| Ok(is_square_modulo(n, &primes.factors(at_least(1, m)?)?)),
        link: "mod",
        export: |call| call.property(gp("issquaremod(n, m) = issquare(Mod(n, m));").py("is_quad_residue")),
        facts: &[Fact::NarrowsPrimes],
    }
    Cube {
        names: "a cube, a perfect cube",
        parameters: "n",
        doc: "k^3 for an integer k of either sign.",
        examples: "n is a cube -> 1, 8, 27, 64, 125; n - 9 is a cube -> 1, 8, 9, 10, 17, 36",
        meaning: |n, _, _| Ok(n.abs().exact_root(3).is_some()),
        machine: OfValue(|n| Some(machine::is_cube(n))),
        export: |call| call.property_by(|n, _| Some(with_three(gp("ispower").py("integer_nthroot(abs($0), $1)[1]"), n))),
    }
    Triangular {
        names: "triangular",
        parameters: "n",
        doc: "k*(k + 1)/2 for an integer k (A000217).",
        examples: "n is triangular -> 1, 3, 6, 10, 15, 21, 28, 36",
        meaning: |n, _, _| Ok(!n.is_negative() && (&(n * 8) + 1).exact_root(2).is_some()),
        machine: OfValue(|n| Some(machine::is_square(n.checked_mul(8)? + 1))),
        export: |call| call.property_by(|n, _| Some(with_three(gp("ispolygonal").py("is_square(8*$0 + 1)"), n))),
    }
    PowerOf {
        names: "a power, a perfect power",
        parameters: "n, b",
        doc: "b^e for an integer e >= 0.",
        examples: "n is a power of 3 -> 1, 3, 9, 27, 81",
        meaning: |n, b, _| Ok(n.sign().is_gt() && valuation(n, at_least(2, b)?).1.is(1)),
        machine: OfPair(|n, b| {
            let b = Some(i128::from(b)).filter(|&b| b > 1)?;
            Some(n > 0 && b.pow(n.ilog(b)) == n)
        }),
        link: "of",
        export: |call| call.property(gp("ispowerof(n, b) = n > 0 && n == b^valuation(n, b);").py("def ispowerof(n, b): return n > 0 and n == b**multiplicity(b, n)")),
    }
    Palindrome {
        names: "a palindrome, palindromic",
        parameters: "n, b = 10",
        doc: "Not negative, and its digits read the same backwards.",
        examples: "n^2 is a palindrome -> 1, 2, 3, 11, 22, 26, 101, 111; \
            n is a palindrome in base 2 -> 1, 3, 5, 7, 9, 15, 17, 21",
        meaning: |n, b, _| Ok(!n.is_negative() && digits::reverse(n, at_least(2, b)?) == *n),
        machine: OfPair(|n, b| {
            let reversal = machine::reverse(n.max(0).try_into().ok()?, b)?;
            Some(n == reversal.into())
        }),
        link: "in base",
        export: |call| {
            call.property(gp(
                "ispalindrome(n, b = 10) = n >= 0 && digits(n, b) == Vecrev(digits(n, b));",
            ).py("def ispalindrome(n, b=10): return n >= 0 and digits(n, b)[1:] == digits(n, b)[:0:-1]"))
        },
        facts: &[Fact::NarrowsPrimes],
    }
}

/// The second argument, which is 10 if it is left out.
fn at_least(least: i64, base: Option<&Int>) -> Result<&Int> {
    static TEN: Int = Int::Small(10);
    match base.unwrap_or(&TEN) {
        base if *base >= Int::Small(least) => Ok(base),
        base => Err(Failure::undefined(format!(
            "a base or modulus here is at least {least}, not {base:#}"
        ))),
    }
}

fn has_parity(n: Code, parity: i64) -> Expression {
    n.has_remainder(Code::integer(2i64), Code::integer(parity))
}

fn with_three(routine: Routine, n: Code) -> Expression {
    Expression::call(routine, [n.expression, Code::integer(3i64).expression])
}
